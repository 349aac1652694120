/** The form, which changes a game without showing its script. It keeps nothing: the engine reads it from the game. */

import { button, type Child, count, fill, h, labelled, refill } from "./dom";
import { urlOf } from "./files";
import { Editing } from "./form/editing";
import { languageRows, neededKey } from "./form/languages";
import { stopListening } from "./form/music";
import { pictureGrid } from "./form/pictures";
import { type Row, rowFor } from "./form/rows";
import { type Trouble, troublesOf } from "./form/troubles";
import type { Play } from "./play";
import type { Project } from "./project";
import type { Form, FormField, FormPicture, Range } from "./protocol";
import { isFormInUse, viewChanged } from "./view";

/** More of a kind than this are folded away, so that a large game still has a short form. */
const MOST_UNFOLDED = { pictures: 6, music: 2, lines: 4 };

export class FormView {
  readonly dom: HTMLElement;
  private readonly editing: Editing;
  private readonly cover = h("img", { alt: "" });
  private readonly name: HTMLInputElement;
  private readonly nameRemark = h("p", { id: "remark-name", class: "remark", role: "status" });
  private readonly sections = h("div", { class: "sections" });
  private readonly verdict = h("h2", { role: "status" });
  private readonly troubleList = h("ul");
  private readonly builtInNames: string[];
  /** The rows that have been made, by their fields' ids. */
  private readonly rows = new Map<string, Row>();
  /** The titles of the folds that are open. */
  private readonly openFolds = new Set<string>();
  /** What shows the parts that are not rows as they are now. */
  private updates: (() => void)[] = [];
  private form: Form = { fields: [], pictures: [], music: [], unshown: [] };
  /** Which fields the sections were made for. */
  private shape = "";
  /** How often Undo or Redo has changed the game. Translations that were typed are then shown afresh. */
  private restorations = 0;

  constructor(
    private readonly project: Project,
    private readonly play: Play,
    showScript: HTMLElement,
  ) {
    this.editing = new Editing(project);
    this.builtInNames = project.engine.ask("about", {}).templates.map(([name]) => name);
    const oninput = (): void => {
      project.rename(this.name.value);
      this.showName();
    };
    const onfocus = (): void => this.name.select();
    this.name = h("input", { maxlength: 60, "aria-describedby": this.nameRemark.id, oninput, onfocus });
    const naming = h("div", {}, labelled("Its name on the wall", this.name), this.nameRemark);
    this.dom = h(
      "section",
      { id: "form", "aria-label": "Form" },
      h("div", { class: "top" }, this.cover, naming, showScript),
      this.sections,
      h("section", { id: "troubles", "aria-label": "How the game plays", tabindex: 0 }, this.verdict, this.troubleList),
    );
    project.opened.on(() => {
      stopListening();
      this.openFolds.clear();
      this.shape = "";
    });
    project.restored.on(() => {
      this.restorations += 1;
      this.showName();
    });
    for (const signal of [project.wasChecked, project.proved, this.editing.done]) signal.on(() => this.show());
    project.clashed.on(() => this.showName());
    viewChanged.on(() => {
      stopListening();
      this.show();
    });
  }

  private show(): void {
    if (!isFormInUse()) return;
    this.form = this.project.engine.ask("form", {});
    const { fields, pictures } = this.form;
    this.editing.fields = fields;
    const shape = JSON.stringify([fields.map(({ id, label, control }) => [id, label, control.kind]), pictures.length]);
    // A line that is being typed may for a moment be the same as another, and so share its field.
    if (shape !== this.shape && this.editing.typedId === undefined) {
      if (this.shape === "") this.sections.scrollTop = 0;
      this.shape = shape;
      this.makeSections();
    }
    this.update();
  }

  private update(): void {
    const { fields, pictures } = this.form;
    const troubles = troublesOf(this.project, fields);
    for (const field of fields) {
      const row = this.rows.get(field.id);
      if (!row) continue;
      const own = troubles.filter((trouble) => trouble.field === field.id).map(({ text }) => text);
      row.dom.hidden = fields.some(({ id, control }) => id === field.needs && control.value === false);
      row.show(field, own);
    }
    for (const update of this.updates) update();
    const cover = pictures.find(({ purpose }) => purpose === "cover")?.path;
    this.cover.hidden = !cover;
    if (cover) this.cover.src = urlOf(cover, this.project);
    this.showName();
    this.showTroubles(troubles);
  }

  private showName(): void {
    const { name } = this.project.game;
    if (this.name.value !== name) {
      this.name.value = name;
      if (this.name === document.activeElement) this.name.select();
    }
    const onWall = name.trim().toLowerCase();
    let remark = onWall === name.trim() ? "" : `The wall writes it in small letters: ${onWall}`;
    if (this.builtInNames.includes(onWall)) remark = "The wall has a game of this name. Yours would take its place.";
    this.nameRemark.textContent = remark;
  }

  private makeSections(): void {
    this.rows.clear();
    this.updates = [];
    const { fields } = this.form;
    const ofKind = (...kinds: string[]): FormField[] => fields.filter(({ control }) => kinds.includes(control.kind));
    const isNeeded = (field: FormField): boolean => fields.some(({ needs }) => needs === field.id);
    const postures = [...ofKind("switch").filter(isNeeded), ...ofKind("postures", "posture")];
    const others = ofKind("number", "switch", "choice", "text").filter((field) => !isNeeded(field));
    fill(
      this.sections,
      section("postures", "Postures", this.rowsFor(postures)),
      section("choices", "Choices", this.rowsFor(ofKind("answer"))),
      section("counts", "How it plays", this.rowsFor(others)),
      section("pictures", "Pictures", [...this.rowsFor(ofKind("picture")), ...this.pictureGrids()]),
      section("words", "Max's words", [...this.lineRows(ofKind("line")), this.languageFold()]),
      section("music", "Music", this.musicRows(ofKind("music"))),
      this.unshownList(),
    );
  }

  private rowsFor(fields: FormField[], labelOf = usualLabel): Node[] {
    return fields.map((field) => {
      const row = rowFor(field, labelOf(field), this.editing, this.project);
      this.rows.set(field.id, row);
      return row.dom;
    });
  }

  private pictureGrids(): Child[] {
    const gridOf = (title: string, pick: (pictures: FormPicture[]) => FormPicture[]): Node => {
      const dom = h("div");
      this.updates.push(() => {
        const pictures = pick(this.replaceablePictures());
        const key = pictures.map(({ names, path }) => [names, path && urlOf(path, this.project)]);
        refill(dom, key, () => [pictureGrid(title, pictures, this.project)]);
      });
      return dom;
    };
    const advice = h("p", { class: "context" }, "Click one to put your own photo, or a symbol, in its place.");
    if (this.form.fields.some(({ control }) => control.kind === "picture")) {
      return [this.fold("The cover, and the game's other pictures", () => [advice, gridOf("Pictures", (all) => all)])];
    }
    const most = MOST_UNFOLDED.pictures;
    const more = this.replaceablePictures().length - most;
    return [
      advice,
      gridOf("Pictures", (all) => all.slice(0, most)),
      more > 0 && this.fold(count(more, "more picture"), () => [gridOf("More pictures", (all) => all.slice(most))]),
    ];
  }

  /** A picture that is a setting, or belongs to one, has a row of its own. */
  private replaceablePictures(): FormPicture[] {
    const controls = this.form.fields.map(({ control }) => control);
    const inRows = controls.flatMap(({ kind, value }) =>
      kind === "answer" || kind === "picture" ? [value.toLowerCase()] : [],
    );
    const ranks = { backdrop: 0, cover: 1, thing: 2, answer: 3 };
    const others = this.form.pictures.filter(({ names: [name = ""] }) => !inRows.includes(name));
    return others.toSorted((one, other) => ranks[one.purpose] - ranks[other.purpose]);
  }

  private lineRows(lines: FormField[]): Child[] {
    const inScript = lines.filter((line) => !line.is_setting);
    const byPart = (some: FormField[]): Node[] =>
      [...new Set(some.map(({ label }) => label))].flatMap((part) => {
        const own = some.filter(({ label }) => label === part);
        const rows = this.rowsFor(own, (line) => `Max's line ${inScript.indexOf(line) + 1}, in “${part}”`);
        return [h("h3", {}, part), ...rows];
      });
    const settings = lines.filter((line) => line.is_setting);
    const most = settings.length > MOST_UNFOLDED.lines ? 0 : MOST_UNFOLDED.lines;
    const more = inScript.slice(most);
    return [
      ...this.rowsFor(settings),
      ...byPart(inScript.slice(0, most)),
      more.length > 0 && this.fold(count(more.length, "more line"), () => byPart(more)),
    ];
  }

  private musicRows(music: FormField[]): Child[] {
    const settings = music.filter((it) => it.is_setting);
    const most = settings.length > 0 ? settings.length : MOST_UNFOLDED.music;
    const [first, more] = [music.slice(0, most), music.slice(most)];
    return [
      ...this.rowsFor(first),
      more.length > 0 && this.fold(count(more.length, "more tune"), () => this.rowsFor(more)),
    ];
  }

  private languageFold(): Node {
    return this.fold("Spanish and French, for lines that you have changed", () => {
      const dom = h("div");
      this.updates.push(() => {
        // Finding the rows takes a whole check of the game, which is too slow for each key.
        if (dom.closest("details")?.open === false || this.editing.typedId !== undefined) return;
        const needed = this.project.engine.ask("needed-rows", {});
        refill(dom, [neededKey(needed), this.restorations], () => languageRows(needed, this.project));
      });
      return [dom];
    });
  }

  private unshownList(): Node {
    const dom = h("div");
    this.updates.push(() => {
      const { unshown } = this.form;
      refill(dom, unshown, () => {
        const items = unshown.map(([why, range]) => h("li", {}, why, " ", range && this.scriptLink(range)));
        return [section("unshown", "What the form cannot change", items.length > 0 ? [h("ul", {}, ...items)] : [])];
      });
    });
    return dom;
  }

  /** What a fold holds is made when it is first opened. */
  private fold(title: string, content: () => Child[]): Node {
    const inside = h("div");
    const isOpen = this.openFolds.has(title);
    const dom = h("details", { open: isOpen }, h("summary", {}, title), inside);
    if (isOpen) fill(inside, ...content());
    dom.addEventListener("toggle", () => {
      if (!dom.open) return void this.openFolds.delete(title);
      this.openFolds.add(title);
      if (!inside.hasChildNodes()) fill(inside, ...content());
      this.update();
    });
    return dom;
  }

  private showTroubles(troubles: Trouble[]): void {
    const { project, play } = this;
    const item = ({ text, isError, range, story }: Trouble): Node => {
      const watch = (): void => {
        if (story) play.watch("a simulated child's story", () => project.engine.ask("begin", { how: { story } }));
      };
      return h(
        "li",
        { class: isError ? "error" : "warning" },
        `${text} `,
        story && button("Watch it happen", watch, { class: "link" }),
        " ",
        range && this.scriptLink(range),
      );
    };
    refill(this.troubleList, troubles, () => troubles.map(item));
    let verdict = "Simulated children are trying it…";
    if (troubles.some(({ isError }) => isError)) verdict = "The wall will not take it yet.";
    else if (troubles.length > 0) verdict = "It can be played, but check this.";
    else if (project.findings) verdict = "Ready for the wall. Simulated children have played it.";
    if (this.verdict.textContent !== verdict) this.verdict.textContent = verdict;
    this.verdict.className = troubles.length === 0 && project.findings ? "good" : "";
  }

  private scriptLink(range: Range): Node {
    return button("See it in the script", () => this.project.reveal.emit(range), { class: "link" });
  }
}

function section(kind: string, title: string, content: Child[]): Child {
  return content.some(Boolean) && h("div", { class: `section for-${kind}` }, h("h2", {}, title), ...content);
}

function usualLabel({ label, is_setting }: FormField): string {
  return is_setting ? label : `In “${label}”`;
}
