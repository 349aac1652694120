/** Joins every loose block to the task, so that all that is on the board is also in the file. */

import type * as Blockly from "blockly/core";
import { fitsOn, isSetting } from "./kinds";

type Block = Blockly.Block;

/** Returns the blocks that it has moved. */
export function joinLooseBlocks(workspace: Blockly.WorkspaceSvg): Blockly.BlockSvg[] {
  const [scene] = workspace.getBlocksByType("Scene");
  const [heading = scene] = workspace.getBlocksByType("Task");
  if (!scene || !heading) return [];
  const loose = workspace.getTopBlocks(true).filter((block) => block !== heading.getRootBlock());
  const settings = loose.filter((block) => isSetting(block.type));
  // The settings go first, while every other block is still where the therapist sees it.
  for (const first of settings) joinSettings(first, workspace);
  for (const first of loose) {
    if (!settings.includes(first)) joinStack(first, heading, scene);
  }
  return loose;
}

/** The blocks that are lines of the task, in the order of its text. Notes are left out. */
export function lineBlocks(workspace: Blockly.WorkspaceSvg): Blockly.BlockSvg[] {
  const all = workspace.getTopBlocks(true).flatMap((first) => first.getDescendants(true));
  return all.filter((block) => !isSetting(block.type) && block.type !== "comment");
}

/** The settings that are joined to the right of a block, from left to right. */
export function settingsOf(block: Block): Block[] {
  const next = block.getInputTargetBlock("settings");
  return next ? [next, ...settingsOf(next)] : [];
}

/** Objects go to the end of the scene, and steps to the end of the task. */
function joinStack(first: Block, heading: Block, scene: Block): void {
  let lead: Block | null = first;
  while (lead?.type === "comment") lead = lead.getNextBlock();
  const inside = scene.getInput("inside")?.connection;
  const endOfScene = inside?.targetBlock()?.lastConnectionInStack(true) ?? inside;
  const end = lead?.type === "Object" ? endOfScene : heading.lastConnectionInStack(true);
  if (first.previousConnection) end?.connect(first.previousConnection);
}

/**
 * Each setting joins the nearest block that it suits. If it suits none, it joins the nearest of all, and the checker
 * then says where it belongs.
 */
function joinSettings(first: Block, workspace: Blockly.WorkspaceSvg): void {
  const droppedAt = heightOf(first);
  const distance = (block: Block): number => Math.abs(heightOf(block) - droppedAt);
  const lines = lineBlocks(workspace).filter((line) => line.getInput("settings"));
  lines.sort((a, b) => distance(a) - distance(b));
  const settings = [first, ...settingsOf(first)];
  for (const setting of settings) setting.unplug();
  for (const setting of settings) {
    const suited = lines.filter((line) => fitsOn(setting.type, line.type));
    const lacksIt = (line: Block): boolean => settingsOf(line).every((other) => other.type !== setting.type);
    const home = (setting.type === "setting" ? undefined : suited.find(lacksIt)) ?? suited[0] ?? lines[0];
    if (!home || !setting.outputConnection) continue;
    const last = settingsOf(home).at(-1) ?? home;
    last.getInput("settings")?.connection?.connect(setting.outputConnection);
  }
}

/** How far down the board a block's first row is. */
function heightOf(block: Block): number {
  return block.getRelativeToSurfaceXY().y;
}
