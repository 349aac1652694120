/** The gallery, in which a new game is begun from a built-in one, or from nothing. */

import { dialog } from "./dialogs";
import { type Child, h, sentence } from "./dom";
import { unusedName } from "./drafts";
import { firstExample } from "./learn";
import { create } from "./open";
import type { Project } from "./project";
import type { GameCard } from "./protocol";
import { Signal } from "./signal";
import { suggestView } from "./view";

/** What a button of the gallery does, once the gallery has closed. */
type Start = () => Promise<void>;

/** The tutorial's first script has been opened as a new game. */
export const scriptBegun = new Signal<void>();

/** `openFile` is offered too, since the gallery covers the page's own button for that. */
export async function showGallery(project: Project, openFile: Start): Promise<void> {
  const cards = project.engine.ask("gallery", {});
  const start = await dialog<Start>("Choose a game to make your own", (close) => {
    const gameButton = ({ name, title, sentence: summary, cover, players }: GameCard): Node => {
      const picture = h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(cover)}` });
      const start = (): void => close(() => startFromGame(name, project));
      return card(picture, title, sentence(summary), start, groupMark(players));
    };
    const otherButton = (sign: string, title: string, summary: string, begin: Start): Node =>
      card(h("span", { class: "sign", "aria-hidden": "true" }, sign), title, summary, () => close(begin));
    return [
      h(
        "div",
        { id: "gallery" },
        h("p", {}, "Give it your own postures, pictures, words and voice. There is nothing to program."),
        ...shelf("Games", cards.filter((it) => !it.isTask).map(gameButton)),
        ...shelf("Everyday tasks", cards.filter((it) => it.isTask).map(gameButton)),
        ...shelf("Something else", [
          otherButton("▦", "A new task", "A routine of your own, put together from blocks.", () =>
            startFromGame("task", project),
          ),
          otherButton("✎", "A new script", "A small game to write yourself, with the tutorial.", () =>
            startScript(project),
          ),
          otherButton("↥", "A saved game", "Open one that you or a colleague have saved.", openFile),
        ]),
      ),
    ];
  });
  await start?.();
}

/** A game may be opened from outside the gallery, as when a file is dropped on it. */
export function closeGallery(): void {
  document.getElementById("gallery")?.closest("dialog")?.close();
}

export async function startScript(project: Project): Promise<void> {
  suggestView("visiting");
  await project.create(unusedName("my-game"), firstExample());
  scriptBegun.emit();
}

function shelf(title: string, buttons: Node[]): Child[] {
  return [h("h3", {}, title), h("div", { class: "shelf" }, ...buttons)];
}

function card(picture: Node, title: string, summary: string, onclick: () => void, mark?: Child): Node {
  return h("button", { type: "button", onclick }, picture, h("span", {}, h("b", {}, title), " ", summary, " ", mark));
}

/** Says how many can play, if a group can. */
function groupMark([fewest, most]: [number, number]): Child {
  const numbers = fewest === most ? `${most}` : `${fewest} to ${most}`;
  return most > 1 && h("span", { class: "for-group" }, `${numbers} players`);
}

/** The copy has a name of its own, so that the wall installs it beside the built-in game. */
function startFromGame(name: string, project: Project): Promise<void> {
  suggestView("form");
  const template = project.engine.ask("template", { name });
  return create(project, { ...template, name: unusedName(`my-${name}`) });
}
