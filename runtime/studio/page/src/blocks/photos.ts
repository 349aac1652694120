/** Makes an object from a photo of the therapist's. */

import type { serialization } from "blockly/core";
import { chooseFiles, dialog } from "../dialogs";
import { h, labelled } from "../dom";
import { Refusal } from "../engine";
import { addFiles } from "../files";
import type { Project } from "../project";
import { menus, photoBlock, photoName } from "./kinds";

type Choice = { name: string; stands: boolean };

/** Asks for a photo and its name, and adds it to the game's files. Returns the block of an object that shows it. */
export async function addPhoto(project: Project): Promise<serialization.blocks.State | undefined> {
  if (!menus.offers?.library.some((entry) => entry.is_photo)) {
    throw new Refusal(
      "this game's copy of the library is too old to show a photo. " +
        "Under Files, remove objects.world.ron, and today's library takes its place",
    );
  }
  const [file] = await chooseFiles(false);
  if (!file) return undefined;
  const [, stem = "", ending = ""] = /^(.*?)(\.[^.]*)?$/.exec(file.name) ?? [];
  if (!file.type.startsWith("image/")) {
    throw new Refusal(`${file.name} is not a picture that the wall can show; choose a PNG or JPEG`);
  }
  const choice = await askWhatItIs(photoName(stem));
  if (!choice) return undefined;
  await addFiles([new File([file], choice.name + ending, { type: file.type })], project);
  const wasAdded = menus.offers.photos.includes(photoName(choice.name));
  return wasAdded ? photoBlock(choice.name, choice.stands) : undefined;
}

function askWhatItIs(suggested: string): Promise<Choice | undefined> {
  const title = "Use letters, numbers and spaces, as in: toothbrush";
  const name = h("input", { value: suggested, required: true, pattern: String.raw`\s*[\p{L}\p{N}][^,.:\/\\]*`, title });
  const thing = h("input", { type: "radio", name: "kind", checked: true });
  const box = h("input", { type: "radio", name: "kind" });
  const asked = dialog<Choice>("What is in the photo?", (close) => {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      close({ name: name.value.trim(), stands: box.checked });
    };
    const form = h(
      "form",
      { onsubmit },
      h("p", {}, labelled("Max calls it the", name)),
      h("p", {}, h("label", {}, thing, " A thing to use or carry, such as a toothbrush")),
      h("p", {}, h("label", {}, box, " A place to put things in, such as a laundry basket")),
      h("button", { class: "main" }, "Add it"),
    );
    return [form];
  });
  name.select();
  return asked;
}
