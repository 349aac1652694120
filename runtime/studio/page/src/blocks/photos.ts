/** Makes an object from a photo of the therapist's, or from a symbol. */

import type { serialization } from "blockly/core";
import { dialog } from "../dialogs";
import { button, h } from "../dom";
import { Refusal } from "../engine";
import { askName, changesToKeep, keepPicture, pickPicture } from "../pictures/chooser";
import type { Picture } from "../pictures/sources";
import type { Project } from "../project";
import { menus, photoBlock, photoName } from "./kinds";

/** Asks for a picture and its name, and adds it to the game's files. Returns the block of any new object. */
export async function addPhoto(project: Project): Promise<serialization.blocks.State | undefined> {
  if (!menus.offers?.library.some((entry) => entry.is_photo)) {
    throw new Refusal(
      "this game's copy of the library is too old to show a photo. " +
        "Under Files, remove objects.world.ron, and today's library takes its place",
    );
  }
  const picture = await pickPicture(project, { title: "A picture for your object" });
  if (!picture) return undefined;
  const thing = h("input", { type: "radio", name: "kind", checked: true });
  const box = h("input", { type: "radio", name: "kind" });
  const name = await askName(
    picture,
    "Max calls it the",
    h("p", {}, h("label", {}, thing, " A thing to use or carry, such as a toothbrush")),
    h("p", {}, h("label", {}, box, " A place to put things in, such as a laundry basket")),
  );
  if (!name) return undefined;
  const [namesake] = menus.offers.objects.find(([other]) => photoName(other) === photoName(name)) ?? [];
  if (namesake) {
    await offerToObject(picture, namesake, project);
    return undefined;
  }
  await keepPicture(picture, name, project);
  return photoBlock(name, box.checked);
}

/** Asks whether the object that is called `name` already should show the picture, and makes it so in one step. */
async function offerToObject(picture: Picture, name: string, project: Project): Promise<void> {
  const isWanted = await dialog<true>(`The task already has the ${name}`, (close) => [
    h("p", {}, "It can show your picture, and keep all of its steps. To have two, give yours another name."),
    button(`Use my picture for the ${name}`, () => close(true), { class: "main" }),
  ]);
  const task = project.engine.ask("task", {});
  const lines = task?.nodes.flatMap((node) => node.inside ?? []);
  const object = lines?.find(({ word, texts }) => word.toLowerCase() === "object" && texts[0]?.trim() === name);
  if (!isWanted || !task || !object) return;

  const photo = `own ${name}`;
  object.settings = [...object.settings.filter(([setting]) => setting.toLowerCase() !== "photo"), ["Photo", photo]];
  const text = project.engine.ask("write-task", { nodes: task.nodes });
  const changes = changesToKeep(picture, photo, project).set(task.file, new TextEncoder().encode(text));
  await project.changeFiles(`choosing a picture for the ${name}`, changes);
}
