/** Where pictures come from: the game, Playwall's games, the library of symbols, and the therapist's files. */

import { type Bytes, type Engine, Refusal } from "../engine";
import { bytesOf, PICTURE, urlOfBytes } from "../files";
import type { Project } from "../project";
import type { Named } from "./search";
import { symbols } from "./symbols";

export type Picture = Named & {
  /** Its file's ending, without the dot. */
  ending: string;
  bytes: Bytes;
  /** Its path among the game's files, if it is one of them. */
  path?: string;
};

let builtIn: Picture[] | undefined;
let library: Promise<(Picture & { topic: string })[]> | undefined;

/** A URL from which an image can load the picture. */
export function addressOf({ bytes }: Picture): string {
  return urlOfBytes(bytes);
}

export function gamePictures({ files }: Pick<Project, "files">): Picture[] {
  const pictures = [...files].filter(([path]) => PICTURE.test(path));
  return pictures.map(([path, bytes]) => ({ ...partsOf(path), bytes, path }));
}

/** The game's pictures that a script would mean by `name`. The one that the wall would show is first. */
export function picturesCalled(name: string, project: Pick<Project, "files">): Picture[] {
  const wanted = name.trim().toLowerCase().normalize();
  const isMeant = ({ name, ending, path }: Picture): boolean =>
    [name, `${name}.${ending}`, path, path?.replace(PICTURE, "")].includes(wanted);
  const rankOf = ({ ending, path }: Picture): number =>
    2 * Number(["svg", "jfif"].includes(ending)) + Number(path?.includes("/"));
  return gamePictures(project)
    .filter(isMeant)
    .sort((one, other) => rankOf(one) - rankOf(other));
}

/** The stickers, and the pictures of the built-in games. A game's cover is named after the game. */
export function builtInPictures(engine: Engine): Picture[] {
  builtIn ??= [...engine.takeFiles(engine.ask("pictures", {}))].map(([path, bytes]) => {
    const [place = ""] = path.split("/");
    const { name, ending } = partsOf(path);
    return { name: name === "cover" ? place : name, tags: place, ending, bytes };
  });
  return builtIn;
}

/** Whether it is a drawing in the shape of the screen. */
export function isBackdrop({ bytes }: Picture): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 300));
  const [, width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(start) ?? [];
  return Number(width) * 9 === Number(height) * 16;
}

export function symbolPictures(): Promise<(Picture & { topic: string })[]> {
  const encoder = new TextEncoder();
  library ??= symbols().then((all) =>
    all.map(({ svg, ...names }) => ({ ...names, ending: "svg", bytes: encoder.encode(svg) })),
  );
  return library;
}

/** The picture in one of the therapist's files. A photo comes out upright, small and without its notes. */
export async function pictureIn(file: File, engine: Engine): Promise<Picture> {
  const path = engine.ask("admit", { name: file.name, recording: null }, [await bytesOf(file)]);
  if (!PICTURE.test(path)) throw new Refusal(`${file.name} is not a picture; choose a photo, such as a JPEG or PNG`);
  const { bytes } = engine;
  const { name, ending } = partsOf(path);
  // The small copy of a screenshot is a JPEG, and the stage frames a photo only if its name says so.
  const isJpeg = bytes[0] === 0xff && bytes[1] === 0xd8;
  return { name, ending: isJpeg ? "jpg" : ending, bytes };
}

function partsOf(path: string): { name: string; ending: string } {
  const [, name = "", ending = ""] = /([^/]*)\.(\w+)$/.exec(path) ?? [];
  return { name, ending };
}
