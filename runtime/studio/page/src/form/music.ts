/** Music in the form: listening to it, and choosing other music. */

import { playAloud } from "../aloud";
import { chooseFiles, dialog } from "../dialogs";
import { button, type Child, h } from "../dom";
import { type Files, isText, Refusal } from "../engine";
import { admit, mayStore, PICTURE, soundUrlOf } from "../files";
import type { Project } from "../project";
import type { FormField } from "../protocol";
import { tuneUrl } from "../tunes";
import type { Editing } from "./editing";

/** Music by the name that the script is to have for it, with the file that the game must gain. */
type Choice = { name: string; added?: Files };

const player = new Audio();
/** The button whose music is playing. */
let pressed: HTMLElement | undefined;
player.addEventListener("ended", stopListening);

export function musicControls(
  { id, is_optional }: FormField,
  name: string,
  label: string,
  editing: Editing,
  project: Project,
): Child[] {
  const path = [...project.files.keys()].find((it) => isSound(it) && [it, stemOf(it)].includes(name.toLowerCase()));
  const change = async (): Promise<void> => {
    const choice = await chooseMusic(project);
    if (choice) editing.set(id, choice.name, choice.added);
  };
  let usual = is_optional ? "The game's own" : "Playwall's own tune";
  if (id.startsWith("task")) usual = "No music";
  return [
    h("b", {}, name === "" ? usual : stemOf(name)),
    path && listenButton(name, () => soundUrlOf(path, false, project)),
    button("Choose music", change, { "aria-label": `Choose music: ${label}` }),
  ];
}

export function stopListening(): void {
  player.pause();
  pressed?.setAttribute("aria-pressed", "false");
  pressed = undefined;
}

async function chooseMusic(project: Project): Promise<Choice | undefined> {
  const { engine } = project;
  const choice = await dialog<Choice>("Choose music", (close) => {
    const item = (title: string, url: () => string, chosen: Choice): Node =>
      h(
        "li",
        {},
        listenButton(title, url),
        button(title, () => close(chosen)),
      );
    const own = engine.ask("form", {}).music.map((path) => {
      const name = path.replace(/\.tune$/, "");
      return item(stemOf(path), () => soundUrlOf(path, false, project), { name });
    });
    const builtIn = engine.ask("built-in-tunes", {}).map(({ game, name, text }) => {
      const bytes = new TextEncoder().encode(text);
      const title = `${name} from ${game}`;
      const added = new Map([[`${title}.tune`, project.files.get(`${title}.tune`) ?? bytes]]);
      return item(title, () => tuneUrl(bytes, false, engine), { name: title, added });
    });
    const bringFile = async (): Promise<void> => {
      const chosen = await chooseOwnMusic(project);
      if (chosen) close(chosen);
    };
    return [
      h("p", {}, button("Use my own music", bringFile, { class: "main" }), " such as an MP3, of up to six minutes."),
      own.length > 0 && h("h3", {}, "In this game"),
      own.length > 0 && h("ul", { class: "tunes" }, ...own),
      h("h3", {}, "From Playwall's games"),
      h("ul", { class: "tunes" }, ...builtIn),
    ];
  });
  stopListening();
  return choice;
}

async function chooseOwnMusic(project: Project): Promise<Choice | undefined> {
  const [file] = await chooseFiles(false);
  if (!file) return undefined;
  const { name, bytes } = await admit(file, project);
  if (!isSound(name)) throw new Refusal(`${file.name} is not music; choose a sound such as an MP3, M4A or WAV file`);
  return (await mayStore(name, project)) ? { name, added: new Map([[name, bytes]]) } : undefined;
}

function listenButton(title: string, url: () => string): HTMLElement {
  const toggle = async (): Promise<void> => {
    const wasPlaying = pressed === listen;
    stopListening();
    if (wasPlaying) return;
    pressed = listen;
    listen.setAttribute("aria-pressed", "true");
    try {
      await playAloud(player, url());
    } catch (error) {
      stopListening();
      throw error;
    }
  };
  const attributes = { class: "hear", title: "Listen", "aria-label": `Listen to ${title}`, "aria-pressed": "false" };
  const listen = button("", toggle, attributes);
  return listen;
}

function isSound(path: string): boolean {
  return !isText(path) && !PICTURE.test(path);
}

function stemOf(path: string): string {
  return path.replace(/^.*\/|\.\w+$/g, "");
}
