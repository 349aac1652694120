/** The game's sounds, pictures and posture files. */

import { askForText, chooseFiles, confirm, showMessage } from "./dialogs";
import { button, fill, h, sentence } from "./dom";
import { type Bytes, fileEntries, isText, Refusal } from "./engine";
import type { Project } from "./project";
import type { Panel } from "./tabs";
import type { FileEntry } from "./protocol";
import { editTune, isTune, tuneUrl, writeTune } from "./tunes";

const MOST_BYTES = 200e6;
const PICTURE = /\.(png|jpe?g|webp|gif|bmp|svg)$/;
const urls = new WeakMap<Bytes, string>();

/** A browser tells every kind of picture and sound by its bytes, except a drawing in SVG. */
export function blobOf(name: string, bytes: Bytes): Blob {
  return new Blob([bytes], { type: name.endsWith(".svg") ? "image/svg+xml" : "" });
}

/** Returns a URL from which an image or audio element can load one of the game's files. */
export function urlOf(name: string, { files }: Project): string {
  const bytes = files.get(name);
  if (!bytes) return "";
  const url = urls.get(bytes) ?? URL.createObjectURL(blobOf(name, bytes));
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

export async function bytesOf(file: File, bytesLeft = MOST_BYTES): Promise<Bytes> {
  if (file.size > bytesLeft) {
    throw new Refusal(`with ${file.name}, the game would be over 200 MB; choose a smaller file`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** With `stem`, the file is given that name in place of its own. */
export async function addFiles(chosen: File[], project: Project, stem?: string): Promise<void> {
  for (const file of chosen) {
    const extension = file.name.slice(file.name.lastIndexOf("."));
    const name = (stem ? stem + extension : file.name).toLowerCase().replace(".tune.txt", ".tune");
    if (!project.engine.ask("uses", { name })) {
      throw new Refusal(
        `the wall cannot use ${file.name}; save a picture as PNG or JPEG, and a sound as MP3, M4A, WAV or Ogg`,
      );
    }
    if (project.files.has(name)) {
      const isConfirmed = await confirm(`Replace ${name}?`, "The game has a file of that name.", "Replace it");
      if (!isConfirmed) continue;
    }
    const kept = fileEntries(project.files).filter((entry) => entry.name !== name);
    const used = kept.reduce((sum, entry) => sum + entry.size, 0);
    const bytes = await bytesOf(file, MOST_BYTES - used);
    await project.setFile(name, bytes);
  }
}

export function files(project: Project): Panel {
  const fileList = h("ul", { class: "files" });
  const lineList = h("ul", { class: "files" });
  let isShown = false;
  const show = (): void => {
    if (!isShown) return;
    const sorted = [...project.files].sort(([name], [other]) => (name < other ? -1 : 1));
    fill(fileList, ...sorted.map(([name]) => fileRow(name, project)));
    if (project.hasErrors) fill(lineList, h("li", {}, "Mend the script to see them."));
    else fill(lineList, ...lineRows(project));
  };
  project.wasChecked.on(show);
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
    button("Write a tune", () => writeTune(project)),
    fileList,
    h("h2", {}, "Max's lines"),
    h("p", {}, "A recording of your own can take the place of any of them."),
    lineList,
    h("h2", {}, "Tracing"),
    h("p", {}, "Runs the script against a file of timed inputs, with no game behind it."),
    button("Trace with a file of inputs", () => trace(project)),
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
  const remove = async (): Promise<void> => {
    const isConfirmed = await confirm(`Remove ${name}?`, "Undo does not bring it back.", "Remove it");
    if (isConfirmed) await project.setFile(name);
  };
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

function lineRows(project: Project): Node[] {
  return project.engine.ask("lines", {}).map(({ text, name, file }) => {
    const record = async (): Promise<void> => addFiles(await chooseFiles(false), project, name);
    const row = h("li", {}, h("span", {}, text));
    if (file) row.append("recorded");
    else if (name) row.append(button("Use a recording", record));
    return row;
  });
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
