/** The game's sounds, pictures and posture files. */

import { askForText, chooseFiles, confirm, showMessage } from "./dialogs";
import { button, fill, h } from "./dom";
import { type Bytes, isText, fileEntries, Refusal } from "./engine";
import type { Project } from "./project";
import type { Panel } from "./tabs";
import type { FileEntry } from "./protocol";

const MOST_BYTES = 200e6;
const PICTURE = /\.(png|jpe?g|webp|gif|bmp)$/;
const addresses = new WeakMap<Bytes, string>();

/** Where an image or a player can fetch one of the game's files. */
export function urlOf(name: string, { files }: Project): string {
  const bytes = files.get(name);
  if (bytes && !addresses.has(bytes)) addresses.set(bytes, URL.createObjectURL(new Blob([bytes])));
  return (bytes && addresses.get(bytes)) ?? "";
}

export async function bytesOf(file: File, room = MOST_BYTES): Promise<Bytes> {
  if (file.size > room) throw new Refusal(`with ${file.name}, the game would be over 200 MB; choose a smaller file`);
  return new Uint8Array(await file.arrayBuffer());
}

/** With `stem`, the file is given that name in place of its own. */
export async function addFiles(chosen: File[], project: Project, stem?: string): Promise<void> {
  for (const file of chosen) {
    const name = (stem ? stem + file.name.slice(file.name.lastIndexOf(".")) : file.name).toLowerCase();
    if (!project.engine.ask("uses", { name })) {
      throw new Refusal(
        `the wall cannot use ${file.name}; save a picture as PNG or JPEG, and a sound as MP3, M4A, WAV or Ogg`,
      );
    }
    if (
      project.files.has(name) &&
      !(await confirm(`Replace ${name}?`, "The game has a file of that name.", "Replace it"))
    )
      continue;
    const used = fileEntries(project.files).reduce((sum, it) => sum + it.size, 0);
    await project.setFile(name, await bytesOf(file, MOST_BYTES - used));
  }
}

export function files(project: Project): Panel {
  const [table, lines] = [h("ul", { class: "files" }), h("ul", { class: "files" })];
  let isShown = false;
  const show = (): void => {
    if (!isShown) return;
    fill(table, ...[...project.files].sort().map(([name, bytes]) => fileRow(name, bytes, project)));
    fill(lines, ...(project.hasErrors ? [h("li", {}, "Mend the script to see them.")] : lineRows(project)));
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
    table,
    h("h2", {}, "Max's lines"),
    h("p", {}, "A recording of your own can take the place of any of them."),
    lines,
    h("h2", {}, "Tracing"),
    h("p", {}, "Runs the script against a file of timed inputs, with no game behind it."),
    button("Trace with a file of inputs", () => trace(project)),
  );
  return { label: "Files", dom, shown: (now) => (isShown = now) && show() };
}

export function editAsText(name: string, project: Project): Promise<unknown> {
  const bytes = project.files.get(name) ?? new Uint8Array();
  const text = h("textarea", { rows: 16, spellcheck: "false" }, project.engine.ask("decode", { name }, [bytes]));
  return askForText(name, "Its text", text, (edited) => project.setFile(name, new TextEncoder().encode(edited)));
}

function fileRow(name: string, bytes: Bytes, project: Project): Node {
  const stem = JSON.stringify(name.replace(/\.\w+$/, ""));
  const remove = async (): Promise<unknown> =>
    (await confirm(`Remove ${name}?`, "Undo does not bring it back.", "Remove it")) && project.setFile(name);
  const edit = (): Promise<unknown> => editAsText(name, project);
  const src = isText(name) ? "" : urlOf(name, project);
  const onerror = (event: Event): void =>
    (event.target as Element).replaceWith(h("span", { class: "error" }, "This browser cannot read it."));
  const [sample, use] = isText(name)
    ? [button("Edit as text", edit, { "aria-label": `Edit ${name} as text` }), ""]
    : PICTURE.test(name)
      ? [h("img", { src, alt: "", onerror }), `ShowPicture(${stem});`]
      : [h("audio", { src, controls: true, "aria-label": name, onerror }), `PlaySound(${stem});`];
  return h(
    "li",
    {},
    h("span", {}, h("b", {}, name), " ", h("code", {}, use)),
    sample,
    button("Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

function lineRows(project: Project): Node[] {
  return project.engine.ask("lines", {}).map(({ text, name, file }) => {
    const record = async (): Promise<void> => addFiles(await chooseFiles(false), project, name);
    return h("li", {}, h("span", {}, text), file ? "recorded" : name && button("Use a recording", record));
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
