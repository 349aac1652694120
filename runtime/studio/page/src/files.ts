/** The game's sounds, pictures and posture files. */

import { askForText, chooseFiles, confirm, showMessage } from "./dialogs";
import { button, count, fill, h, sentence } from "./dom";
import { type Bytes, fileEntries, isText, Refusal } from "./engine";
import { choicePictures } from "./pictures/choices";
import { choosePicture } from "./pictures/chooser";
import type { Project } from "./project";
import { LineList } from "./recorder/lines";
import type { Panel } from "./tabs";
import type { FileEntry } from "./protocol";
import { editTune, isTune, tuneUrl, writeTune } from "./tunes";

const MOST_BYTES = 200e6;
/** The wall plays no sound that is longer. */
const LONGEST_SOUND_MINUTES = 6;
export const PICTURE = /\.(png|jpe?g|jfif|webp|gif|bmp|svg)$/;
/** Max's lines are listed anew once typing in the script has paused this long, in milliseconds. */
const TYPING_PAUSE_MS = 600;
/** The first character of a drawing is looked for among this many bytes. */
const OPENING_BYTES = 1024;
const urls = new WeakMap<Bytes, string>();

/**
 * A browser tells every kind of picture and sound by its bytes, except a drawing in SVG. The wall tells that too by its
 * first character, so a picture that replaces another can keep that one's name.
 */
export function blobOf(bytes: Bytes): Blob {
  const opening = new TextDecoder().decode(bytes.subarray(0, OPENING_BYTES));
  const isDrawing = opening.trimStart().startsWith("<");
  return new Blob([bytes], { type: isDrawing ? "image/svg+xml" : "" });
}

/** Returns a URL from which an image or audio element can load one of the game's files. */
export function urlOf(name: string, { files }: Project): string {
  const bytes = files.get(name);
  return bytes ? urlOfBytes(bytes) : "";
}

/** The same for a file that need not be in the game. */
export function urlOfBytes(bytes: Bytes): string {
  const url = urls.get(bytes) ?? URL.createObjectURL(blobOf(bytes));
  urls.set(bytes, url);
  return url;
}

/** The same for a sound or for music. A tune with a mistake has no URL, and the Files panel says why. */
export function soundUrlOf(name: string, looped: boolean, project: Project): string {
  const bytes = project.files.get(name);
  if (!bytes || !isTune(name)) return urlOf(name, project);
  try {
    return tuneUrl(bytes, looped, project.engine);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return "";
  }
}

export async function bytesOf(file: File): Promise<Bytes> {
  checkRoom(file, MOST_BYTES);
  return new Uint8Array(await file.arrayBuffer());
}

function checkRoom(file: File, bytesLeft: number): void {
  if (file.size > bytesLeft) {
    throw new Refusal(`With ${file.name}, the game would be over 200 MB; choose a smaller file`);
  }
}

/**
 * Adds each file that the wall can use, and then says why any other was left out.
 * `recording` is the name that the recording of one of Max's lines must have.
 */
export async function addFiles(chosen: File[], project: Project, recording?: string): Promise<void> {
  const refusals: string[] = [];
  for (const file of chosen) {
    try {
      const { name, bytes } = await admit(file, project, recording);
      if (await mayStore(name, project)) await project.setFile(name, bytes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error.message);
    }
  }
  if (refusals.length === 0) return;
  await showMessage(`${count(refusals.length, "file")} could not be added`, ...refusals.map(fullStopped));
}

/** The name and the bytes that one of the therapist's files would have in the game. It is not yet added. */
export async function admit(file: File, project: Project, recording?: string): Promise<{ name: string; bytes: Bytes }> {
  const name = project.engine.ask("admit", { name: file.name, recording: recording ?? null }, [await bytesOf(file)]);
  // A photo comes back upright, small and without its notes.
  const { bytes } = project.engine;
  const kept = fileEntries(project.files).filter((entry) => entry.name !== name);
  const used = kept.reduce((sum, entry) => sum + entry.size, 0);
  checkRoom(file, MOST_BYTES - used);
  const isSound = !isText(name) && !isTune(name) && !PICTURE.test(name);
  if (isSound && (await secondsOf(file)) > LONGEST_SOUND_MINUTES * 60) {
    throw new Refusal(`${file.name} lasts over ${LONGEST_SOUND_MINUTES} minutes; cut it shorter for the wall`);
  }
  return { name, bytes };
}

/** Asks first if the game has a file of that name. */
export async function mayStore(name: string, project: Project): Promise<boolean> {
  return !project.files.has(name) || confirm(`Replace ${name}?`, "The game has a file of that name.", "Replace it");
}

/** How long a sound lasts, or 0 if the browser cannot tell. */
async function secondsOf(sound: Blob): Promise<number> {
  const audio = h("audio", { preload: "metadata", src: URL.createObjectURL(sound) });
  await new Promise((resolve) => {
    audio.addEventListener("loadedmetadata", resolve);
    audio.addEventListener("error", resolve);
  });
  URL.revokeObjectURL(audio.src);
  return Number.isFinite(audio.duration) ? audio.duration : 0;
}

/** Ends a message that begins with a file's name, which must not be given a capital letter. */
export function fullStopped(message: string): string {
  return /[.?!]$/.test(message) ? message : `${message}.`;
}

export function files(project: Project): Panel {
  const fileList = h("ul", { class: "files" });
  const recordingList = h("ul", { class: "files" });
  const recordings = h("details", {}, h("summary", {}, "Recordings of Max's lines"), recordingList);
  const lines = new LineList(project, async (name) => addFiles(await chooseFiles(false), project, name));
  const choices = choicePictures(project);
  let isShown = false;
  let timer = 0;
  const show = (): void => {
    clearTimeout(timer);
    if (!isShown) return;
    choices.show();
    lines.show();
    const recorded = lines.recordings;
    const names = [...project.files.keys()].sort();
    fill(fileList, ...names.filter((name) => !recorded.has(name)).map((name) => fileRow(name, project)));
    fill(recordingList, ...[...recorded].map((name) => fileRow(name, project)));
    recordings.hidden = recorded.size === 0;
  };
  project.filesChanged.on(show);
  project.changed.on(() => clearTimeout(timer));
  project.wasChecked.on(() => (timer = window.setTimeout(show, TYPING_PAUSE_MS)));
  const dom = h(
    "div",
    { class: "prose" },
    h("h2", {}, "Sounds and pictures"),
    h(
      "p",
      {},
      "They are saved with the game. A picture that is named after a word, such as dog.png, appears in that word's bubble.",
    ),
    button("Add files", async () => addFiles(await chooseFiles(true), project), { class: "main" }),
    " ",
    button("Find a picture", () => choosePicture(project)),
    " ",
    button("Write a tune", () => writeTune(project)),
    fileList,
    choices.dom,
    lines.dom,
    recordings,
    h(
      "div",
      { class: "scripting" },
      h("h2", {}, "Tracing"),
      h("p", {}, "Runs the script against a file of timed inputs, with no game behind it."),
      button("Trace with a file of inputs", () => trace(project)),
    ),
  );
  const shown = (isNowShown: boolean): void => {
    isShown = isNowShown;
    show();
  };
  return { label: "Files", dom, shown };
}

export function editAsText(name: string, project: Project): Promise<unknown> {
  const bytes = project.files.get(name) ?? new Uint8Array();
  const text = h("textarea", { rows: 16, spellcheck: "false" }, project.engine.ask("decode", { name }, [bytes]));
  return askForText(name, "Its text", text, (edited) => project.setFile(name, new TextEncoder().encode(edited)));
}

function fileRow(name: string, project: Project): Node {
  const remove = (): Promise<void> => project.setFile(name);
  return h(
    "li",
    {},
    h("span", {}, h("b", {}, name), " ", h("code", {}, commandFor(name))),
    isTune(name) ? tunePreview(name, project) : preview(name, project),
    button("Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

/** The command with which a script shows a picture or plays a sound. */
function commandFor(name: string): string {
  if (isText(name)) return "";
  const stem = JSON.stringify(name.replace(/\.\w+$/, ""));
  return PICTURE.test(name) ? `ShowPicture(${stem});` : `PlaySound(${stem});`;
}

/** A picture, a player for a sound, or a button that opens a text. */
function preview(name: string, project: Project): Node {
  if (isText(name)) {
    return button("Edit as text", () => editAsText(name, project), { "aria-label": `Edit ${name} as text` });
  }
  const src = urlOf(name, project);
  // The wall reads more kinds of sound than a browser does, such as Apple Lossless and AMR.
  const problem = PICTURE.test(name)
    ? "This browser cannot read it."
    : "This browser cannot play it. The wall may: it checks each sound when the game is added.";
  const onerror = (event: Event): void => (event.target as Element).replaceWith(h("span", { class: "error" }, problem));
  if (PICTURE.test(name)) return h("img", { src, alt: "", onerror });
  return h("audio", { src, controls: true, "aria-label": name, onerror });
}

/** A player for the tune, or else its mistake, and a button that opens its text. */
function tunePreview(name: string, project: Project): Node {
  const edit = button("Edit as text", () => editTune(name, project), { "aria-label": `Edit ${name} as text` });
  try {
    const src = tuneUrl(project.files.get(name) ?? new Uint8Array(), false, project.engine);
    return h("span", { class: "row" }, h("audio", { src, controls: true, "aria-label": name }), edit);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("span", { class: "row" }, h("span", { class: "error" }, sentence(error.message)), edit);
  }
}

async function trace({ engine, game }: Project): Promise<void> {
  const [inputs] = await chooseFiles(false);
  if (!inputs) return;
  const script = new TextEncoder().encode(game.source);
  const changes = await bytesOf(inputs);
  const files: [FileEntry, FileEntry] = [
    { name: "game.acta", size: script.length },
    { name: inputs.name, size: changes.length },
  ];
  const { lines, problems } = engine.ask("trace", { files }, [script, changes]);
  await showMessage(
    "Trace",
    h("pre", { tabindex: 0 }, lines),
    problems !== "" && h("pre", { tabindex: 0, class: "error" }, problems),
  );
}
