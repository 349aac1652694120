/** Keeps the objects' blocks in order: each has a name of its own and a place, and its steps follow its name. */

import * as Blockly from "blockly/core";
import type { LibraryEntry } from "../protocol";
import { settingsOf } from "./joining";
import { type Action, libraryEntry, menus } from "./kinds";

type Block = Blockly.Block;

/** Gives a new object a name of its own, if another object has its name. */
export function nameApart(block: Block): void {
  const name = nameOf(block);
  const taken = otherNames(block);
  if (!taken.includes(name) || nameBlockOf(block)) return;
  let number = 2;
  while (taken.includes(`${name} ${number}`)) number += 1;
  const state = { type: "called", fields: { value: `${name} ${number}` } };
  const { outputConnection } = Blockly.serialization.blocks.append(state, block.workspace);
  const last = settingsOf(block).at(-1) ?? block;
  if (outputConnection) last.getInput("settings")?.connection?.connect(outputConnection);
}

/** Puts each thing that is nowhere on furniture that has room. */
export function placeThings(workspace: Blockly.WorkspaceSvg): void {
  const objects = workspace.getBlocksByType("Object", true);
  for (const block of objects) {
    const kind = libraryEntry(String(block.getFieldValue("text")));
    if (kind && !kind.stands && !block.getFieldValue("In")) block.setFieldValue(defaultPlace(kind, objects), "In");
  }
}

/** If `change` has given an object another name, the things at it and the steps with it take that name. */
export function followRenaming(change: Blockly.Events.BlockChange, workspace: Blockly.WorkspaceSvg): void {
  const changed = workspace.getBlockById(change.blockId ?? "");
  const objects = workspace.getBlocksByType("Object");
  const object = objects.find((block) => (nameBlockOf(block) ?? block) === changed);
  if (!object || change.name === "In") return;
  const oldName = String(change.oldValue);
  const newName = nameOf(object);
  const taken = otherNames(object);
  if (newName === "" || taken.includes(oldName) || taken.includes(newName)) return;

  for (const block of objects) {
    if (block.getFieldValue("In") === oldName) block.setFieldValue(newName, "In");
  }
  for (const step of workspace.getBlocksByType("Do")) {
    const [verb, ...names] = JSON.parse(String(step.getFieldValue("action") || "[]")) as Action;
    if (!names.includes(oldName)) continue;
    const renamed = names.map((name) => (name === oldName ? newName : name));
    step.setFieldValue(JSON.stringify([verb, ...renamed]), "action");
  }
}

function nameBlockOf(object: Block): Block | undefined {
  return settingsOf(object).find((setting) => setting.type === "called");
}

function nameOf(object: Block): string {
  return String(nameBlockOf(object)?.getFieldValue("value") ?? object.getFieldValue("text"));
}

function otherNames(object: Block): string[] {
  const others = object.workspace.getBlocksByType("Object").filter((other) => other !== object);
  return others.map(nameOf);
}

/** Of the places that still have room, this prefers the usual one for `kind`, and then any surface. */
function defaultPlace(kind: LibraryEntry, blocks: Block[]): string {
  if (kind.usually_in === "hand") return "hand";
  const free = (menus.offers?.objects ?? []).filter(([name, [family = ""]]) => {
    const held = blocks.filter((block) => block.getFieldValue("In") === name).length;
    return held < (libraryEntry(family)?.room ?? 0);
  });
  const freeOfFamily = (family: string) => free.find(([, families]) => families.includes(family));
  const place = freeOfFamily(kind.usually_in ?? "") ?? freeOfFamily("surface") ?? free[0];
  return place?.[0] ?? "";
}
