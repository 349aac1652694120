/** The page's one way to give a game a picture. */

import { dialog } from "../dialogs";
import { type Child, h, labelled } from "../dom";
import { isText, Refusal } from "../engine";
import type { FileChanges, Project } from "../project";
import { pickPicture } from "./browser";
import { addressOf, type Picture, picturesCalled } from "./sources";

export { pickPicture };

export type PictureWish = {
  title?: string;
  /** What to search for at first. */
  word?: string;
  /** Backdrops are offered first. */
  isBackdrop?: boolean;
  /** The picture takes this name, in place of any that has it. An answer's picture has the answer's name. */
  name?: string;
  /** The therapist is asked for that name, once the picture has been chosen. */
  asksName?: boolean;
};

/** No file can have these in its name. */
export const FORBIDDEN = /[\\/:*?"<>|]|^[.~$]/;

/** Lets the therapist choose a picture, and adds it to the game in one step. */
export async function choosePicture(project: Project, wish: PictureWish = {}): Promise<void> {
  const chosen = await pickNamedPicture(project, wish);
  if (chosen) await keepPicture(chosen.picture, chosen.name, project);
}

/** Lets the therapist choose a picture, and adds nothing to the game. `name` is to be a script's name for it. */
export async function pickNamedPicture(
  project: Project,
  wish: PictureWish,
): Promise<{ picture: Picture; name: string } | undefined> {
  if (wish.name && FORBIDDEN.test(wish.name)) {
    throw new Refusal(
      `“${wish.name}” cannot have a picture, since no file can be called that; take out its punctuation`,
    );
  }
  const picture = await pickPicture(project, wish);
  if (!picture) return undefined;
  const name = wish.asksName ? await askName(picture, "It is called") : (wish.name ?? freeName(picture, project));
  return name ? { picture, name } : undefined;
}

/** A URL for the game's picture that a script would mean by `name`. It is empty if there is none. */
export function pictureUrl(name: string, project: Project): string {
  const [picture] = picturesCalled(name, project);
  return picture ? addressOf(picture) : "";
}

/** Makes `picture` the game's only picture called `name`. */
export async function keepPicture(picture: Picture, name: string, project: Project): Promise<void> {
  const changes = changesToKeep(picture, name, project);
  if (changes.size > 0) await project.changeFiles(`choosing the picture “${name}”`, changes);
}

/** What must change for `picture` to be the game's only picture called `name`. */
export function changesToKeep(picture: Picture, name: string, project: Project): FileChanges {
  const namesakes = picturesCalled(name, project);
  if (namesakes[0] && areSame(namesakes[0], picture)) return new Map();
  // A script may name a picture with its ending, which then has to stay.
  const path = name.trim().toLowerCase().normalize();
  const named = namesakes.find((it) => it.path === path || isMentioned(`${it.name}.${it.ending}`, project));
  const file = named?.path ?? `${path}.${picture.ending}`;
  const removals: FileChanges = new Map(namesakes.map((it) => [it.path ?? "", undefined]));
  return removals.set(file, picture.bytes);
}

/** Whether the script, or another text of the game, has this file's name in it. */
function isMentioned(fileName: string, { game, files }: Project): boolean {
  const texts = [...files].filter(([path]) => isText(path)).map(([, bytes]) => new TextDecoder().decode(bytes));
  return [game.source, ...texts].some((text) => text.toLowerCase().includes(fileName));
}

/** Asks what a picture shows. `more` has further questions, which go under that one. */
export function askName(picture: Picture, label: string, ...more: Child[]): Promise<string | undefined> {
  const title = "Use letters, numbers and spaces, as in: toothbrush";
  const pattern = String.raw`\s*[\p{L}\p{N}][^,.:\/\\*?"<>\|]*`;
  // A camera's name for a photo says nothing, and Max would read it out.
  const value = /\d{3}/.test(picture.name) ? "" : plainName(picture).replaceAll(/[-_]/g, " ");
  const field = h("input", { value, required: true, pattern, title });
  const asked = dialog<string>("What is in the picture?", (close) => {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      close(field.value.trim().normalize());
    };
    const preview = h("img", { class: "picture-preview", alt: "", src: addressOf(picture) });
    const question = h("p", {}, labelled(label, field));
    return [h("form", { onsubmit }, preview, question, ...more, h("button", { class: "main" }, "Add it"))];
  });
  field.select();
  return asked;
}

/** The picture's own name, with a number if the game has another picture of that name. */
function freeName(picture: Picture, project: Project): string {
  const base = picture.path ? picture.name : plainName(picture).toLowerCase();
  for (let number = 1; ; number += 1) {
    const name = number === 1 ? base : `${base} ${number}`;
    const [namesake] = picturesCalled(name, project);
    if (!namesake || areSame(namesake, picture)) return name;
  }
}

function plainName({ name }: Picture): string {
  return name.replace(/[,.]/g, "").trim() || "picture";
}

function areSame({ bytes }: Picture, other: Picture): boolean {
  return bytes.length === other.bytes.length && bytes.every((byte, at) => byte === other.bytes[at]);
}
