/** Tunes, which are music and effects written as text. The engine makes them into files that the browser can play. */

import { askForText } from "./dialogs";
import { h } from "./dom";
import { type Bytes, type Engine, Refusal } from "./engine";
import type { Project } from "./project";

const FIRST_TUNE = `tempo 100
marimba: C5 E5 G5:2 | A5 G5 E5:2
bass: C3:4 | G2:4
`;
const soundUrls = new WeakMap<Bytes, string>();
const musicUrls = new WeakMap<Bytes, string>();
const noteUrls = new Map<string, string>();

export function isTune(name: string): boolean {
  return name.endsWith(".tune");
}

/** Throws a `Refusal` if the tune has a mistake. */
export function tuneUrl(tune: Bytes, looped: boolean, engine: Engine): string {
  const urls = looped ? musicUrls : soundUrls;
  let url = urls.get(tune);
  if (!url) {
    engine.ask("tune", { looped }, [tune]);
    url = urlOfAnswer(engine);
    urls.set(tune, url);
  }
  return url;
}

export function noteUrl(pitch: number, instrument: string, engine: Engine): string {
  const key = `${instrument} ${pitch}`;
  let url = noteUrls.get(key);
  if (!url) {
    engine.ask("note", { pitch, instrument });
    url = urlOfAnswer(engine);
    noteUrls.set(key, url);
  }
  return url;
}

/** Asks for a name, and then opens the tune of that name or a new one. */
export async function writeTune(project: Project): Promise<void> {
  const name = await askForText("Write a tune", "Its name", h("input", {}), (text) => {
    const stem = text.trim().toLowerCase();
    if (!/^[\p{L}\d][\p{L}\d -]*$/u.test(stem)) throw new Refusal("give the tune a name of letters and digits");
    return `${stem}.tune`;
  });
  if (name) await editTune(name, project);
}

/** The dialog stays open for as long as the tune has a mistake. */
export function editTune(name: string, project: Project): Promise<unknown> {
  const { engine } = project;
  const bytes = project.files.get(name);
  const source = bytes ? engine.ask("decode", { name }, [bytes]) : FIRST_TUNE;
  const text = h("textarea", { rows: 16, spellcheck: "false" }, source);
  return askForText(name, "Its text", text, (edited) => {
    const tune = new TextEncoder().encode(edited);
    tuneUrl(tune, false, engine);
    return project.setFile(name, tune);
  });
}

function urlOfAnswer(engine: Engine): string {
  return URL.createObjectURL(new Blob([engine.bytes], { type: "audio/wav" }));
}
