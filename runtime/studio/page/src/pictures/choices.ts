/** The pictures by which a child chooses: the game's own cover, and one for each answer. */

import { fill, h } from "../dom";
import type { Project } from "../project";
import { choosePicture, type PictureWish } from "./chooser";
import { picturesCalled } from "./sources";
import { grid, tile } from "./tiles";

/** The part of the Files panel that shows them, and the function that brings it up to date. */
export function choicePictures(project: Project): { dom: HTMLElement; show: () => void } {
  const tiles = h("div");
  const tileFor = (label: string, name: string, wish: PictureWish): HTMLButtonElement =>
    tile(label, picturesCalled(name, project)[0], () => choosePicture(project, { ...wish, name }));
  const show = (): void => {
    const answers = project.hasErrors ? [] : project.engine.ask("answers", {});
    const focusedAt = [...tiles.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
    const buttons = [
      tileFor("The game itself", "cover", { title: "A picture for the game" }),
      ...answers.map((word) => tileFor(`“${word}”`, word, { title: `A picture for “${word}”`, word })),
    ];
    fill(tiles, grid("Pictures for choices", buttons));
    buttons[focusedAt]?.focus();
  };
  const about = "Give an answer your own photo or a symbol. The game's picture stands for it in a visit and the menu.";
  return { dom: h("div", {}, h("h2", {}, "Pictures for choices"), h("p", {}, about), tiles), show };
}
