/** The kinds of block, and what their menus offer. */

import * as Blockly from "blockly/core";
import type { Offers, Plain } from "../protocol";

/** A step's verb, target and tool. */
export type Action = [verb: string, target: string, tool: string | null];
type Option = [label: string, value: string];

export const OTHER = "other";
const NOWHERE: Option = ["in the room", ""];
const COLOURS = { task: "#4a4468", object: "#1b6e3c", step: "#1a5fc8", group: "#7a3fc0", setting: "#8a5200" };

/** Each setting's initial value, and the words that its block shows before and after the value. */
export const SETTINGS: Record<string, { before: string; initial: Plain; after?: string }> = {
  Say: { before: "Max says", initial: "Your turn!" },
  Praise: { before: "and afterwards", initial: "Well done!" },
  Name: { before: "called", initial: "a name" },
  Need: { before: "any", initial: 2, after: "of them" },
  MaxTime: { before: "within", initial: 30, after: "seconds" },
  InitialTime: { before: "only after", initial: 5, after: "seconds" },
  Points: { before: "worth", initial: 10, after: "points" },
  Automatic: { before: "Max does it if time runs out:", initial: false },
  Permanent: { before: "must stay done:", initial: true },
  Force: { before: "again, if done early:", initial: true },
  NeededBy: { before: "stays done for", initial: "a name" },
  By: { before: "done by", initial: "Max" },
  TotalTime: { before: "all within", initial: 600, after: "seconds" },
  FreeTime: { before: "free play for", initial: 30, after: "seconds" },
  Slow: { before: "times are", initial: 2, after: "× as long" },
  MostErrors: { before: "Max helps after", initial: 3, after: "mistakes" },
  Score: { before: "score", initial: "100 * Points / MostPoints" },
};

/** What the menus show now. */
export const menus: { offers: Offers | undefined; postures: string[]; askOther?: (field: Blockly.Field) => void } = {
  offers: undefined,
  postures: [],
};

/** A menu that keeps its value even when that is no longer on offer, so that nothing is lost while a scene changes. */
class Menu extends Blockly.FieldDropdown {
  constructor(offered: () => Option[], label: (value: string) => string = String) {
    super(function (this: Blockly.FieldDropdown) {
      const all = offered();
      const value = this.getValue();
      const isMissing = value !== null && !all.some(([, offeredValue]) => offeredValue === value);
      if (isMissing) return [[label(value), value], ...all];
      // Blockly does not allow an empty menu.
      if (all.length === 0) return [["…", ""]];
      return all;
    });
  }

  protected override doClassValidation_(value?: string): string | null {
    if (value !== OTHER) return value ?? null;
    // In a scene that allows nothing, this is the menu's first entry, which nobody has chosen.
    if (!this.getSourceBlock()) return "";
    menus.askOther?.(this);
    return null;
  }

  protected override doValueUpdate_(value: string): void {
    this.value_ = value;
    // This rebuilds Blockly's cached options, so that they include the new value.
    this.getOptions();
    super.doValueUpdate_(value);
  }
}

/**
 * Lists every action that the scene allows. If several objects are of a tool's kind, the action is also listed with
 * any object of that kind. With `carrying`, it lists only the actions that carry, or only those that do not.
 */
export function actions(carrying?: boolean): Option[] {
  const all = menus.offers?.actions ?? [];
  const wanted = all.filter((action) => carrying === undefined || action.is_carrying === carrying);
  const withOneTool = wanted.map(({ verb, target, tool, say }): Option => [say, JSON.stringify([verb, target, tool])]);
  const withAnyTool = wanted.flatMap(({ verb, target, tool, say }) =>
    sharedKinds(tool).map((kind): Option => [
      say.replace(`the ${tool}`, `any ${kind}`),
      JSON.stringify([verb, target, kind]),
    ]),
  );
  const byValue = new Map<string, Option>();
  for (const [label, value] of [...withOneTool, ...withAnyTool]) byValue.set(value, [label, value]);
  return [...byValue.values()];
}

/** The kinds that an object shares with another object of the scene. */
function sharedKinds(objectName: string | null): string[] {
  const objects = menus.offers?.objects ?? [];
  const ownKinds = objects.find(([name]) => name === objectName)?.[1] ?? [];
  const countOf = (kind: string): number => objects.filter(([, kinds]) => kinds.includes(kind)).length;
  return ownKinds.filter((kind) => kind !== "carried" && countOf(kind) > 1);
}

function describe(value: string): string {
  const [verb, target, tool] = (value ? JSON.parse(value) : ["…", ""]) as Action;
  const using = tool ? `, using ${tool}` : "";
  return `${verb} ${target}${using}`;
}

function optionsOf(names: string[]): Option[] {
  return names.map((name) => [name, name]);
}

/** The names of the scene's objects that can hold things, or of those that are panels. */
function objectsWith(property: "room" | "is_panel"): string[] {
  const { library = [], objects = [] } = menus.offers ?? {};
  const found = objects.filter(([, [kind]]) => library.find((entry) => entry.name === kind)?.[property]);
  return found.map(([name]) => name);
}

/** Says where in a task a block fits. A comment fits anywhere. */
function connectionCheck(type: string): string | null {
  if (type === "comment") return null;
  return type === "Object" ? "object" : "step";
}

/** A block shows a row of fixed words and named fields. */
type BlockPart = string | [name: string, field: Blockly.Field];

/** With `holds`, the block has room inside it for blocks of that connection check. */
function defineBlock(type: string, colour: string, parts: () => BlockPart[], holds?: string): void {
  Blockly.Blocks[type] = {
    init(this: Blockly.Block) {
      const input = ["comment", "Scene"].includes(type) ? this.appendDummyInput() : this.appendValueInput("settings");
      for (const part of parts()) {
        if (typeof part === "string") {
          input.appendField(part);
        } else {
          const [name, field] = part;
          input.appendField(field, name);
        }
      }
      if (holds) this.appendStatementInput("inside").setCheck(holds);
      const isSetting = type === "setting" || type in SETTINGS || type === "called";
      if (isSetting) {
        this.setOutput(true);
      } else {
        this.setPreviousStatement(true, connectionCheck(type));
        this.setNextStatement(true, connectionCheck(type));
      }
      this.setInputsInline(false);
      this.setColour(colour);
    },
  };
}

export function defineBlocks(): void {
  const text = (initial: string): Blockly.Field => new Blockly.FieldTextInput(initial);
  const library = (): Option[] => optionsOf((menus.offers?.library ?? []).map((entry) => entry.name));
  const places = (): Option[] => [
    NOWHERE,
    ...objectsWith("room").map((place): Option => [`at the ${place}`, place]),
    ["in the hand", "hand"],
  ];
  defineBlock("Task", COLOURS.task, () => ["Shall we try", ["text", text("my task")], "?"]);
  defineBlock("Scene", COLOURS.object, () => ["There is"], "object");
  defineBlock("comment", "#6b6b6b", () => ["Note:", ["text", text("")]]);
  defineBlock("Object", COLOURS.object, () => [
    ["text", new Menu(library)],
    ["In", new Menu(places, (place) => `at the ${place}`)],
  ]);
  defineBlock("Do", COLOURS.step, () => [
    ["action", new Menu(() => [...actions(), ["Something else…", OTHER]], describe)],
  ]);
  defineBlock("Copy", COLOURS.step, () => ["Copy Max:", ["text", new Menu(() => optionsOf(menus.postures))]]);
  defineBlock("InOrder", COLOURS.group, () => ["In this order"], "step");
  defineBlock("AnyOrder", COLOURS.group, () => ["In any order"], "step");
  defineBlock(
    "Panel",
    COLOURS.group,
    () => ["On the panel", ["text", new Menu(() => optionsOf(objectsWith("is_panel")))]],
    "step",
  );
  defineBlock("called", COLOURS.setting, () => ["its own name is", ["value", text("a name")]]);
  defineBlock("setting", COLOURS.setting, () => [["name", text("open")], "=", ["value", text("true")]]);
  for (const [name, { before, initial, after = "" }] of Object.entries(SETTINGS)) {
    const field = (): Blockly.Field => {
      if (typeof initial === "number") return new Blockly.FieldNumber(initial);
      if (typeof initial !== "boolean") return text(String(initial));
      return new Blockly.FieldDropdown(
        [initial, !initial].map((value): Option => [value ? "yes" : "no", String(value)]),
      );
    };
    defineBlock(name, COLOURS.setting, () => [before, ["value", field()], after]);
  }
}

/** Makes the toolbox for the scene as it now is. */
export function toolbox(): Blockly.utils.toolbox.ToolboxInfo {
  const block = (type: string, fields = {}): Blockly.utils.toolbox.BlockInfo => ({ kind: "block", type, fields });
  const category = (name: string, colour: string, blocks: Blockly.utils.toolbox.FlyoutItemInfo[]) => {
    const contents =
      blocks.length > 0 ? blocks : [{ kind: "label", text: "First put some furniture and things in the room." }];
    return { kind: "category", name, colour, contents };
  };
  const objects = (stands: boolean) =>
    (menus.offers?.library ?? [])
      .filter((entry) => entry.stands === stands)
      .map((entry) => block("Object", { text: entry.name, In: "" }));
  const steps = (carrying: boolean) => actions(carrying).map(([, action]) => block("Do", { action }));
  const groups = ["AnyOrder", "InOrder", "Panel", "comment"].map((type) => block(type));
  const settings = [...Object.keys(SETTINGS), "called", "setting"].map((type) => block(type));
  return {
    kind: "categoryToolbox",
    contents: [
      category("Furniture", COLOURS.object, objects(true)),
      category("Things", COLOURS.object, objects(false)),
      category("Actions", COLOURS.step, [...steps(false), block("Copy", { text: "clap" })]),
      category("Carrying", COLOURS.step, steps(true)),
      category("Order", COLOURS.group, groups),
      category("Settings", COLOURS.setting, settings),
    ],
  };
}
