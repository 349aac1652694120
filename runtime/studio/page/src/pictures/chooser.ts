/** The page's one way to give a game a picture. */

import { dialog } from "../dialogs";
import { type Child, h, labelled } from "../dom";
import { type Bytes, Refusal } from "../engine";
import type { Project } from "../project";
import { pickPicture } from "./browser";
import { addressOf, type Picture, picturesCalled } from "./sources";

export { pickPicture };

export type PictureWish = {
  title?: string;
  /** What to search for at first. */
  word?: string;
  /** The picture takes this name, in place of any that has it. An answer's picture has the answer's name. */
  name?: string;
  /** The therapist is asked for that name, once the picture has been chosen. */
  asksName?: boolean;
};

/** No file can have these in its name. */
const FORBIDDEN = /[\\/:*?"<>|]|^[.~$]/;

/** Lets the therapist choose a picture, and adds it to the game in one step. Returns a script's name for it. */
export async function choosePicture(project: Project, wish: PictureWish = {}): Promise<string | undefined> {
  if (wish.name && FORBIDDEN.test(wish.name)) {
    throw new Refusal(
      `“${wish.name}” cannot have a picture, since no file can be called that; take out its punctuation`,
    );
  }
  const picture = await pickPicture(project, wish);
  if (!picture) return undefined;
  const name = wish.asksName ? await askName(picture, "It is called") : (wish.name ?? freeName(picture, project));
  if (name) await keepPicture(picture, name, project);
  return name;
}

/** A URL for the game's picture that a script would mean by `name`. It is empty if there is none. */
export function pictureUrl(name: string, project: Project): string {
  const [picture] = picturesCalled(name, project);
  return picture ? addressOf(picture) : "";
}

/** Makes `picture` the game's only picture called `name`. */
export async function keepPicture(picture: Picture, name: string, project: Project): Promise<void> {
  const namesakes = picturesCalled(name, project);
  if (namesakes[0] && areSame(namesakes[0], picture)) return;
  // A script may name a picture with its ending, which then has to stay.
  const path = name.trim().toLowerCase().normalize();
  const file = namesakes.some((it) => it.path === path) ? path : `${path}.${picture.ending}`;
  const changes = new Map<string, Bytes | undefined>(namesakes.map((it) => [it.path ?? "", undefined]));
  await project.changeFiles(`choosing the picture “${name}”`, changes.set(file, picture.bytes));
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
