/** The kinds of block, and what their menus offer. */

import * as Blockly from "blockly/core";
import type { LibraryEntry, Offers, Plain } from "../protocol";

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
  Music: { before: "with the music", initial: "a tune" },
  Reward: { before: "at the end, show the picture", initial: "a picture" },
};

/** The words with which each other kind of block begins. */
const WORDS = {
  Task: "Shall we try",
  Scene: "There is",
  Copy: "Copy Max:",
  InOrder: "In this order",
  AnyOrder: "In any order",
  Panel: "On the panel",
  Is: "its own name is",
};

/** What a message calls the block that stands for a word of the text. */
export function wordsOnBlock(word: string): string {
  if (word === "Do") return "an action";
  if (word === "Object") return "an object";
  const setting = SETTINGS[word];
  const words = setting
    ? [setting.before, ...(setting.after ? ["…", setting.after] : [])].join(" ")
    : (WORDS as Record<string, string>)[word];
  return words ? `“${words.replace(/:$/, "")}”` : word;
}

export function isSetting(type: string): boolean {
  return type === "setting" || type === "called" || type in SETTINGS;
}

/** Whether a setting's block belongs on a block of the type `line`. */
export function fitsOn(setting: string, line: string): boolean {
  if (!(setting in SETTINGS)) return line === "Object";
  return menus.offers?.settings.some(([word, settings]) => word === line && settings.includes(setting)) ?? false;
}

/** The kind that an object's block shows. If that is the name of a photo, the kind is a photo that can be carried. */
export function libraryEntry(kind: string): LibraryEntry | undefined {
  const { library = [], photos = [] } = menus.offers ?? {};
  const inLibrary = library.find((entry) => entry.name === kind);
  if (inLibrary || !photos.includes(photoName(kind))) return inLibrary;
  return library.find((entry) => entry.is_photo && !entry.stands);
}

/** The form in which the engine lists the names of photos. */
export function photoName(name: string): string {
  return name.replace(/[-_]/g, " ").trim().toLowerCase().normalize();
}

/** The block of an object that shows a photo. With `stands` it is a piece of furniture. */
export function photoBlock(name: string, stands: boolean): Blockly.serialization.blocks.State {
  const library = menus.offers?.library ?? [];
  const isInLibrary = library.some((entry) => entry.name === name.toLowerCase());
  if (!stands && !isInLibrary) return { type: "Object", fields: { text: name, In: "" } };
  const kind = library.find((entry) => entry.is_photo && entry.stands === stands);
  const called = { type: "called", fields: { value: name } };
  return { type: "Object", fields: { text: kind?.name, In: "" }, inputs: { settings: { block: called } } };
}

/** What the menus show now. */
export const menus: { offers: Offers | undefined; postures: string[]; askOther?: (field: Blockly.Field) => void } = {
  offers: undefined,
  postures: [],
};

/** A menu that keeps its value even when that is no longer on offer, so that nothing is lost while a scene changes. */
export class Menu extends Blockly.FieldDropdown {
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

  /** Shows the words that the value has in the scene as it now is. */
  relabel(): void {
    this.doValueUpdate_(this.getValue() ?? "");
    this.forceRerender();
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

/** The library's objects that have a look of their own. */
function readyMade(): LibraryEntry[] {
  return (menus.offers?.library ?? []).filter((entry) => !entry.is_photo);
}

/** The names of the photos that can be objects. The game's cover is for the wall's menu. */
function ownPhotos(): string[] {
  const { library = [], photos = [] } = menus.offers ?? {};
  return library.some((entry) => entry.is_photo) ? photos.filter((name) => name !== "cover") : [];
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
      if (isSetting(type)) {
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
  const library = (): Option[] => optionsOf([...new Set([...ownPhotos(), ...readyMade().map(({ name }) => name)])]);
  const places = (): Option[] => [
    NOWHERE,
    ...objectsWith("room").map((place): Option => [`at the ${place}`, place]),
    ["in the hand", "hand"],
  ];
  defineBlock("Task", COLOURS.task, () => [WORDS.Task, ["text", text("my task")], "?"]);
  defineBlock("Scene", COLOURS.object, () => [WORDS.Scene], "object");
  defineBlock("comment", "#6b6b6b", () => ["Note:", ["text", text("")]]);
  defineBlock("Object", COLOURS.object, () => [
    ["text", new Menu(library)],
    ["In", new Menu(places, (place) => `at the ${place}`)],
  ]);
  defineBlock("Do", COLOURS.step, () => [
    ["action", new Menu(() => [...actions(), ["Something else…", OTHER]], describe)],
  ]);
  defineBlock("Copy", COLOURS.step, () => [WORDS.Copy, ["text", new Menu(() => optionsOf(menus.postures))]]);
  defineBlock("InOrder", COLOURS.group, () => [WORDS.InOrder], "step");
  defineBlock("AnyOrder", COLOURS.group, () => [WORDS.AnyOrder], "step");
  defineBlock(
    "Panel",
    COLOURS.group,
    () => [WORDS.Panel, ["text", new Menu(() => optionsOf(objectsWith("is_panel")))]],
    "step",
  );
  defineBlock("called", COLOURS.setting, () => [WORDS.Is, ["value", text("a name")]]);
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
    readyMade()
      .filter((entry) => entry.stands === stands)
      .map((entry) => block("Object", { text: entry.name, In: "" }));
  const photos = (stands: boolean) => ownPhotos().map((name) => ({ kind: "block", ...photoBlock(name, stands) }));
  const steps = (carrying: boolean) => actions(carrying).map(([, action]) => block("Do", { action }));
  const panel = objectsWith("is_panel").length > 0 ? ["Panel"] : [];
  const groups = ["AnyOrder", "InOrder", ...panel, "comment"].map((type) => block(type));
  const settings = [...Object.keys(SETTINGS), "called", "setting"].map((type) => block(type));
  return {
    kind: "categoryToolbox",
    contents: [
      category("Furniture", COLOURS.object, [...objects(true), ...photos(true)]),
      category("Things", COLOURS.object, [...photos(false), ...objects(false)]),
      category("Actions", COLOURS.step, [...steps(false), block("Copy", { text: "clap" })]),
      category("Carrying", COLOURS.step, steps(true)),
      category("Order", COLOURS.group, groups),
      category("Settings", COLOURS.setting, settings),
    ],
  };
}
