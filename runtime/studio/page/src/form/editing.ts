/** Turns a change to a field into a change to the game. */

import { sentence } from "../dom";
import { type Files, fileEntries, Refusal, withoutMedia } from "../engine";
import { FORBIDDEN } from "../pictures/chooser";
import { picturesCalled } from "../pictures/sources";
import { type FileChanges, type Project, withChanges } from "../project";
import type { FormField, FormValue } from "../protocol";
import { Signal } from "../signal";

/** What is said beside a field about the last change to it. */
export type Remark = { text: string; isRefusal: boolean };

type Game = { source: string; files: Files };

const RECORDING_REMOVED = "The recording had the old words, so it is removed. Record the new ones, or press Undo.";
const PICTURE_REMOVED = "A word with that punctuation cannot have a picture, so it is removed.";

export class Editing {
  /** A field has been changed, or has refused a change. */
  readonly done = new Signal<void>();
  /** The fields that the form is showing. */
  fields: FormField[] = [];
  /** The remarks, by their fields' ids. */
  readonly remarks = new Map<string, Remark>();
  /**
   * The field that is being typed in, with the game as it was before the first key. Each key is applied to that
   * game, so what is typed on the way, such as the 2 of 25, leaves no trace.
   */
  private typing: { id: string; before: Game } | undefined;

  private isRevising = false;

  constructor(private readonly project: Project) {
    // Anything else that is done to the game, such as recording the new words, ends the typing and its remarks.
    for (const signal of [project.opened, project.restored, project.recorded]) {
      signal.on(() => {
        if (this.isRevising) return;
        this.typing = undefined;
        this.remarks.clear();
      });
    }
  }

  /** The id of the field that is being typed in. */
  get typedId(): string | undefined {
    return this.typing?.id;
  }

  /** Sets a field in one step. `changes` bring the file that the value needs. Returns why it was refused, if it was. */
  set(id: string, value: FormValue, changes: FileChanges = new Map()): string | undefined {
    const { source, files } = this.game;
    this.typing = undefined;
    this.project.history.endStep();
    const refusal = this.change(id, value, { source, files: withChanges(files, changes) });
    this.done.emit();
    return refusal;
  }

  /** Sets a field to what has been typed so far. If that is refused, the field has the value that it began with. */
  type(id: string, value: FormValue): void {
    const before = this.typing?.id === id ? this.typing.before : this.game;
    this.typing = { id, before };
    const refusal = this.change(id, value, before);
    if (refusal) this.revise(id, before);
    this.done.emit();
  }

  endTyping(): void {
    if (!this.typing) return;
    this.typing = undefined;
    this.done.emit();
  }

  private get game(): Game {
    return { source: this.project.game.source, files: this.project.files };
  }

  private change(id: string, value: FormValue, game: Game): string | undefined {
    this.remarks.delete(id);
    try {
      this.revise(id, this.changed(id, value, game));
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const text = sentence(error.message);
      this.remarks.set(id, { text, isRefusal: true });
      return text;
    }
  }

  private changed(id: string, value: FormValue, game: Game): Game {
    const sent = withoutMedia(game.files);
    const request = { source: game.source, files: fileEntries(sent), field: id, value };
    const { file, text, staleRecordings, unusedFile } = this.project.engine.ask("change-form", request, [
      ...sent.values(),
    ]);
    const files = new Map(game.files);
    if (file) files.set(file, new TextEncoder().encode(text));
    if (unusedFile) files.delete(unusedFile);
    if (unusedFile && this.typing && typeof value === "string") {
      const word = value.trim().toLowerCase().normalize();
      const picture = game.files.get(unusedFile);
      // The picture of an answer follows its word, unless the game has another for the new word.
      if (FORBIDDEN.test(word)) this.remarks.set(id, { text: PICTURE_REMOVED, isRefusal: false });
      else if (picture && word && picturesCalled(word, game).length === 0) {
        files.set(word + unusedFile.slice(unusedFile.lastIndexOf(".")), picture.slice());
      }
    }
    for (const path of staleRecordings) {
      files.delete(path);
      this.remarks.set(id, { text: RECORDING_REMOVED, isRefusal: false });
    }
    return { source: file ? game.source : text, files };
  }

  private revise(id: string, { source, files }: Game): void {
    this.isRevising = true;
    const field = this.fields.find((it) => it.id === id);
    this.project.revise(source, files, {
      subject: `form ${id}`,
      what: `a change to ${field ? nameOf(field) : "the form"}`,
    });
    this.isRevising = false;
  }
}

function nameOf({ is_setting, label, control }: FormField): string {
  if (is_setting) return `“${label}”`;
  return `${control.kind === "line" ? "Max's words" : `the ${control.kind}`} in “${label}”`;
}
