/** The dialog in which a picture is found: by a word, by a topic, or among the therapist's files. */

import { chooseFiles, dialog } from "../dialogs";
import { button, type Child, fill, h } from "../dom";
import { Refusal } from "../engine";
import { fullStopped } from "../files";
import type { Project } from "../project";
import { isOnlyNear, search } from "./search";
import { builtInPictures, gamePictures, isBackdrop, type Picture, pictureIn, symbolPictures } from "./sources";
import { grid, tile } from "./tiles";

/** A search shows no more than this many pictures of each kind. */
const MOST_FOUND = 96;
const CREDIT =
  "The symbols are designed by OpenMoji (openmoji.org), under the licence CC BY-SA 4.0. Each carries this credit with it.";

/** Lets the therapist pick a picture, and adds nothing to the game. `word` is searched for at once. */
export function pickPicture(
  project: Project,
  wish: { title?: string; word?: string; isBackdrop?: boolean } = {},
): Promise<Picture | undefined> {
  return dialog<Picture>(wish.title ?? "Choose a picture", (close) => [
    new Browser(project, wish.word ?? "", wish.isBackdrop ?? false, close).dom,
  ]);
}

/** `best` has the first picture of each kind that `query` has found. */
function adviceOn(best: Picture[], query: string): string {
  if (best.length === 0) return `There is no picture of “${query}”. Try another word, or use a photo of your own.`;
  if (!best.every((picture) => isOnlyNear(picture, query))) return "";
  return `These only have to do with “${query}”. A photo of your own may be clearer.`;
}

function painted(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

class Browser {
  readonly dom: HTMLElement;
  private readonly field = h("input", {
    type: "search",
    "aria-label": "Search for a picture",
    placeholder: "Search, as in: toothbrush, juice, happy",
    autocomplete: "off",
  });
  private readonly topics = h("div", { class: "row topics", role: "group", "aria-label": "Topics" });
  private readonly found = h("div", { class: "found" });
  private readonly remark = h("p", { role: "status" });
  /** The topic whose symbols are shown, in place of a search. */
  private topic = "";
  private hasShown = false;

  constructor(
    private readonly project: Project,
    word: string,
    private readonly wantsBackdrop: boolean,
    private readonly close: (picture: Picture) => void,
  ) {
    const { field } = this;
    field.value = word;
    field.addEventListener("focus", () => field.select());
    field.addEventListener("input", () => void this.showTopic(""));
    field.addEventListener("keydown", (event) => void this.onSearchKey(event));
    const ownPhoto = button("Use my own photo", async () => this.takeFile(await chooseFiles(false)), { class: "main" });
    const ondrop = (event: DragEvent): void => {
      void this.takeFile([...(event.dataTransfer?.files ?? [])]);
    };
    this.dom = h(
      "div",
      { class: "picture-chooser", ondrop },
      h("div", { class: "row" }, field, " or ", ownPhoto),
      this.topics,
      this.found,
      this.remark,
      h("small", {}, CREDIT),
    );
    const topicButton = (topic: string): Node => {
      const toggle = (): Promise<void> => {
        field.value = "";
        return this.showTopic(topic === this.topic ? "" : topic);
      };
      return button(topic, toggle);
    };
    fill(this.topics, ...SYMBOL_TOPICS.map(topicButton));
    void this.showAtFirst();
  }

  /** The dialog opens empty, and its pictures follow. */
  private async showAtFirst(): Promise<void> {
    await painted();
    if (!this.hasShown) await this.showTopic("");
  }

  private async showTopic(topic: string): Promise<void> {
    this.topic = topic;
    for (const it of this.topics.children) it.setAttribute("aria-pressed", String(it.textContent === topic));
    await this.show();
  }

  private async show(): Promise<void> {
    this.hasShown = true;
    const isBrowsing = this.topic === "" && this.field.value.trim() === "";
    const symbols = isBrowsing ? [] : await symbolPictures();
    // The therapist may have typed more while the symbols were being unpacked.
    const query = this.field.value.trim();
    const matching = (all: Picture[]): Picture[] => (query ? search(all, query).slice(0, MOST_FOUND) : all);
    const builtIn = builtInPictures(this.project.engine);
    const backdrops = this.wantsBackdrop ? builtIn.filter(isBackdrop) : [];
    const sections: [string, Picture[]][] = this.topic
      ? [["Symbols", symbols.filter(({ topic }) => topic === this.topic)]]
      : [
          ["Backdrops", matching(backdrops)],
          ["In this game", matching(gamePictures(this.project))],
          ["Symbols", query ? matching(symbols) : []],
          ["From Playwall's games", matching(builtIn.filter((it) => !backdrops.includes(it)))],
        ];
    fill(this.found, ...sections.flatMap(([heading, pictures]) => this.section(heading, pictures)));
    this.found.scrollTop = 0;
    const best = sections.flatMap(([, pictures]) => pictures.slice(0, 1));
    this.say(query && adviceOn(best, query));
  }

  private section(heading: string, pictures: Picture[]): Child[] {
    if (pictures.length === 0) return [];
    const tiles = pictures.map((it) => tile(it.name.replaceAll("-", " "), it, () => this.close(it)));
    return [h("h3", {}, heading), grid(heading, tiles)];
  }

  /** Enter and the down arrow go to the first picture. */
  private async onSearchKey(event: KeyboardEvent): Promise<void> {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    await this.show();
    this.found.querySelector("button")?.focus();
  }

  private async takeFile([file]: File[]): Promise<void> {
    if (!file) return;
    this.say("Getting the photo ready…");
    // The engine holds the page up while it shrinks a photo, so the remark must be painted first.
    await painted();
    try {
      this.close(await pictureIn(file, this.project.engine));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(h("b", { class: "error" }, fullStopped(error.message)));
    }
  }

  private say(remark: Child): void {
    fill(this.remark, remark);
  }
}
