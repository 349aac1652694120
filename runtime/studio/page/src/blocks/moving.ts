/** Puts blocks in their places without a drag. */

import type * as Blockly from "blockly/core";
import { lineBlocks, settingsOf } from "./joining";
import { fitsOn, isSetting } from "./kinds";

type Block = Blockly.BlockSvg;

/** Moves a block one place up (-1) or down (1). A step goes into each group that it meets, and out at its far end. */
export function moveBlock(block: Block, by: -1 | 1): void {
  if (isSetting(block.type)) {
    const home = lineOf(block);
    const homes = lineBlocks(block.workspace).filter((line) => line === home || fitsOn(block.type, line.type));
    const next = homes[homes.indexOf(home) + by];
    if (!next) return;
    block.unplug(true);
    joinSetting(block, next);
    return;
  }
  const now = block.previousConnection?.targetConnection;
  const places = placesFor(block);
  const at = places.findIndex((place) => place === now);
  const next = at < 0 ? undefined : places[at + by];
  if (!next || !block.previousConnection) return;
  block.unplug(true);
  next.connect(block.previousConnection);
}

/** Joins a new block to `neighbour`, or into it if that is a group. One that does not fit there is left loose. */
export function joinBeside(block: Block, neighbour: Block): void {
  const line = lineOf(neighbour);
  if (isSetting(block.type)) {
    if (fitsOn(block.type, line.type)) joinSetting(block, line);
    return;
  }
  const inside = line.getInput("inside")?.connection;
  const end = inside?.targetBlock()?.lastConnectionInStack(true) ?? inside ?? line.nextConnection;
  const place = placesFor(block).find((it) => it === end);
  if (place && block.previousConnection) place.connect(block.previousConnection);
}

/** The block itself, or the one that a setting is joined to. */
function lineOf(block: Block): Block {
  const parent = block.getParent();
  return parent && isSetting(block.type) ? lineOf(parent) : block;
}

function joinSetting(setting: Block, line: Block): void {
  const last = settingsOf(line).at(-1) ?? line;
  if (setting.outputConnection) last.getInput("settings")?.connection?.connect(setting.outputConnection);
}

/** Where a block could hang, from the top down. An object stays in the scene, and a step stays below it. */
function placesFor(block: Block): Blockly.Connection[] {
  const [scene] = block.workspace.getBlocksByType("Scene");
  const isOfScene = block.type === "Object" || block.getSurroundParent() === scene;
  return placesFrom(isOfScene ? scene?.getInput("inside")?.connection : scene?.nextConnection, block);
}

/** `first` and every place below it, apart from those on `moved` itself. */
function placesFrom(first: Blockly.Connection | null | undefined, moved: Block): Blockly.Connection[] {
  if (!first) return [];
  const places = [first];
  for (let block = first.targetBlock(); block; block = block.getNextBlock()) {
    if (block === moved) continue;
    places.push(...placesFrom(block.getInput("inside")?.connection, moved));
    if (block.nextConnection) places.push(block.nextConnection);
  }
  return places;
}
