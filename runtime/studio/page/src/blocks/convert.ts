/** Converts between a task's tree and Blockly's saved form. Neither direction loses anything. */

import type { serialization } from "blockly/core";
import { Refusal } from "../engine";
import type { Plain, TaskNode } from "../protocol";
import { type Action, SETTINGS } from "./kinds";

type State = serialization.blocks.State;
type Setting = [name: string, value: Plain];
type SettingFields = { name?: string; value: string | number };

const COMMENT = "//";
/** How many texts each line has, and whether there are lines inside it. */
const SHAPES: Record<string, { texts: number; hasInside: boolean }> = {
  [COMMENT]: { texts: 1, hasInside: false },
  Task: { texts: 1, hasInside: false },
  Scene: { texts: 0, hasInside: true },
  Object: { texts: 1, hasInside: false },
  Do: { texts: 2, hasInside: false },
  Copy: { texts: 1, hasInside: false },
  InOrder: { texts: 0, hasInside: true },
  AnyOrder: { texts: 0, hasInside: true },
  Panel: { texts: 1, hasInside: true },
};

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Converts lines into one stack of blocks, and returns its first block. */
export function toBlocks(nodes: TaskNode[]): State | undefined {
  let first: State | undefined;
  for (const node of nodes.toReversed()) {
    const block = toBlock(node);
    if (first) block.next = { block: first };
    first = block;
  }
  return first;
}

function toBlock(node: TaskNode): State {
  const word = Object.keys(SHAPES).find((name) => same(name, node.word));
  if (!word || !hasShapeOf(word, node)) {
    throw new Refusal(`no block looks like the line that begins with ${node.word}; mend it as text`);
  }
  const [text = "", target = ""] = node.texts;
  // Some settings are shown in the block's own fields. Each of the others gets a block of its own.
  const settings = [...node.settings];
  const settingBlocks: State[] = [];
  const fields: Record<string, string> = {};
  if (word === "Do") {
    const tool = takeSetting(settings, "Using");
    fields.action = JSON.stringify([text, target, tool]);
  } else if (word === "Object") {
    const kind = takeSetting(settings, "Is");
    fields.text = kind ?? text;
    fields.In = takeSetting(settings, "In") ?? "";
    if (kind !== null) settingBlocks.push({ type: "called", fields: { value: text } });
  } else if (node.texts.length === 1) {
    fields.text = text;
  }
  settingBlocks.push(...settings.map(settingBlock));

  const inputs: State["inputs"] = {};
  const firstSetting = chainSettings(settingBlocks);
  if (firstSetting) inputs.settings = { block: firstSetting };
  const firstInside = toBlocks(node.inside ?? []);
  if (firstInside) inputs.inside = { block: firstInside };
  return { type: word === COMMENT ? "comment" : word, fields, inputs };
}

function hasShapeOf(word: string, node: TaskNode): boolean {
  if (word === "Scene" && node.settings.length > 0) return false;
  const shape = SHAPES[word];
  return shape?.texts === node.texts.length && shape.hasInside === Boolean(node.inside);
}

/** Removes the setting called `wanted` and returns its value, provided that this is a text and is not empty. */
function takeSetting(settings: Setting[], wanted: string): string | null {
  const at = settings.findIndex(([name, value]) => same(name, wanted) && typeof value === "string" && value !== "");
  if (at < 0) return null;
  const [taken] = settings.splice(at, 1);
  return String(taken?.[1]);
}

/** Plugs each block into the one before it, and returns the first. */
function chainSettings(blocks: State[]): State | undefined {
  let first: State | undefined;
  for (const block of blocks.toReversed()) {
    if (first) block.inputs = { settings: { block: first } };
    first = block;
  }
  return first;
}

function settingBlock([name, value]: Setting): State {
  const known = Object.entries(SETTINGS).find(
    ([type, { initial }]) => same(type, name) && typeof initial === typeof value,
  );
  if (!known) return { type: "setting", fields: { name, value: JSON.stringify(value) } };
  const [type] = known;
  return { type, fields: { value: typeof value === "boolean" ? String(value) : value } };
}

/** Converts one stack of blocks into lines. */
export function toNodes(first: State | undefined): TaskNode[] {
  const stack: State[] = [];
  for (let block = first; block; block = block.next?.block) stack.push(block);
  return stack.filter(({ type }) => type in SHAPES || type === "comment").map(toNode);
}

function toNode({ type, fields = {}, inputs }: State): TaskNode {
  const word = type === "comment" ? COMMENT : type;
  const [verb, target, tool] = (fields.action ? JSON.parse(String(fields.action)) : []) as Partial<Action>;
  let texts: string[] = [];
  if (type === "Do") texts = [verb ?? "", target ?? ""];
  else if ("text" in fields) texts = [String(fields.text)];

  const settings: Setting[] = [];
  if (tool) settings.push(["Using", tool]);
  if (fields.In) settings.push(["In", String(fields.In)]);
  for (let block = inputs?.settings?.block; block; block = block.inputs?.settings?.block) {
    if (block.type === "called" && type === "Object") {
      // The line of an object that has its own name begins with that name, and gives its kind in the setting `Is`.
      settings.unshift(["Is", texts[0] ?? ""]);
      texts = [String((block.fields as SettingFields).value)];
    } else {
      settings.push(toSetting(block));
    }
  }
  const inside = SHAPES[word]?.hasInside ? toNodes(inputs?.inside?.block) : null;
  return { word, texts, settings, inside };
}

function toSetting(block: State): Setting {
  const { name = block.type, value } = block.fields as SettingFields;
  if (block.type === "setting") {
    const identifier = name.replace(/[^\p{L}\p{N}_]/gu, "") || "unnamed";
    return [identifier, parseValue(String(value))];
  }
  const isBoolean = typeof SETTINGS[name]?.initial === "boolean";
  return [name === "called" ? "Name" : name, isBoolean ? value === "true" : value];
}

/** Reads a number, true, false or a text in quotation marks. Anything else is taken as a text, just as it is. */
function parseValue(text: string): Plain {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? text : (value as Plain);
  } catch {
    return text;
  }
}
