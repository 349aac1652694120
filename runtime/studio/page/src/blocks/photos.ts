/** Makes an object from a photo of the therapist's, or from a symbol. */

import type { serialization } from "blockly/core";
import { h } from "../dom";
import { Refusal } from "../engine";
import { askName, keepPicture, pickPicture } from "../pictures/chooser";
import type { Project } from "../project";
import { menus, photoBlock } from "./kinds";

/** Asks for a picture and its name, and adds it to the game's files. Returns the block of an object that shows it. */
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
  await keepPicture(picture, name, project);
  return photoBlock(name, box.checked);
}
