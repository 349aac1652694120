/** The game's pictures in the form. A new one is stored under the old one's name, so the script does not change. */

import { keepPicture, pickPicture } from "../pictures/chooser";
import { picturesCalled } from "../pictures/sources";
import { grid, tile } from "../pictures/tiles";
import type { Project } from "../project";
import type { FormPicture } from "../protocol";

export function pictureGrid(title: string, pictures: FormPicture[], project: Project): HTMLElement {
  return grid(
    title,
    pictures.map((picture) => tileOf(picture, project)),
  );
}

function tileOf(picture: FormPicture, project: Project): HTMLButtonElement {
  const { names, path, purpose } = picture;
  const [name = ""] = names;
  const captions = {
    backdrop: `Backdrop: ${name}`,
    thing: name.replaceAll("-", " "),
    answer: `The answer “${name}”`,
    cover: "The game's cover",
  };
  const caption = captions[purpose];
  const replace = async (): Promise<void> => {
    const word = purpose === "answer" ? name : "";
    const chosen = await pickPicture(project, { title: caption, word, isBackdrop: purpose === "backdrop" });
    if (!chosen) return;
    const kept = names.map((it) => keepPicture(chosen, it, project));
    if (purpose !== "cover") project.pictureChosen.emit(name);
    await Promise.all(kept);
  };
  const dom = tile(caption, path ? picturesCalled(path, project)[0] : undefined, replace);
  dom.classList.add(purpose);
  return dom;
}
