/** The row of plain controls above the board. They do all that dragging does, so a task needs no mouse. */

import * as Blockly from "blockly/core";
import { dialog } from "../dialogs";
import { button, type Child, fill, h, labelled, options, refill } from "../dom";
import { isSetting, toolbox } from "./kinds";
import { joinBeside, moveBlock } from "./moving";

type Block = Blockly.BlockSvg;
type State = Blockly.serialization.blocks.State;
type Drawer = { name: string; contents: (State & { kind: string })[] };

const INDENT = "\u2003";
const FIELD_LABELS: Record<string, string> = { action: "Action", In: "Where", name: "Setting", value: "Value" };

export class BlockControls {
  private readonly list = h("select", { id: "chosen-block", onchange: () => this.choose(this.chosen) });
  private readonly buttons = {
    change: button("Change", () => this.change()),
    up: button("Move up", () => this.move(-1)),
    down: button("Move down", () => this.move(1)),
    remove: button("Remove", () => this.remove()),
  };
  readonly dom = h(
    "div",
    { class: "row", role: "group", "aria-label": "Arrange the blocks" },
    labelled("Block", this.list),
    button("Add a block", () => this.add()),
    ...Object.values(this.buttons),
  );
  /** The drawer from which the last block was taken. */
  private drawerName = "";

  constructor(private readonly workspace: Blockly.WorkspaceSvg) {
    workspace.addChangeListener((event) => {
      if (event instanceof Blockly.Events.Selected) this.show(workspace.getBlockById(event.newElementId ?? ""));
    });
    // Blockly makes these stops for the Tab key, but offers nothing to do at them.
    for (const tree of [workspace, workspace.getToolbox(), workspace.getFlyout()?.getWorkspace()]) {
      if (!tree) continue;
      Blockly.getFocusManager().unregisterTree(tree);
      Blockly.getFocusManager().registerTree(tree, false);
    }
  }

  /** Lists the blocks as they now are. If the chosen one has gone, the one in its place is chosen. */
  show(wanted: Block | null = null): void {
    const blocks = this.workspace.getTopBlocks(true).flatMap((first) => first.getDescendants(true));
    const lines = blocks.filter((block) => !block.isInsertionMarker());
    const place = Math.min(Math.max(this.list.selectedIndex, 0), lines.length - 1);
    const chosen = wanted ?? this.chosen ?? lines[place];
    const choices = lines.map((block): [string, string] => [block.id, INDENT.repeat(depthOf(block)) + wordsOf(block)]);
    refill(this.list, choices, () => options(choices));
    this.list.value = chosen?.id ?? "";
    for (const block of lines) block.getSvgRoot().classList.toggle("chosen", block === chosen);

    // A disabled button would drop the keyboard's focus.
    const { change, up, down, remove } = this.buttons;
    change.setAttribute("aria-disabled", String(!chosen || fieldsOf(chosen).length === 0));
    for (const it of [up, down, remove]) it.setAttribute("aria-disabled", String(!chosen?.isMovable()));
  }

  private get chosen(): Block | null {
    return this.workspace.getBlockById(this.list.value);
  }

  private choose(block: Block | null): void {
    this.show(block);
    if (block) void bringIntoView(block);
  }

  private async add(): Promise<void> {
    const state = await this.askForBlock();
    if (!state) return;
    const neighbour = this.chosen;
    const block = Blockly.serialization.blocks.append(state, this.workspace, { recordUndo: true }) as Block;
    // A setting that is left loose joins the nearest block that it suits.
    if (neighbour) block.moveTo(neighbour.getRelativeToSurfaceXY());
    if (neighbour) joinBeside(block, neighbour);
    this.choose(block);
  }

  private askForBlock(): Promise<State | undefined> {
    const drawers = toolbox().contents as unknown as Drawer[];
    const drawer = h("select", {}, ...options(drawers.map(({ name }) => [name, name])));
    const offered = h("select", { size: 12, required: true, class: "offered" });
    const empty = h("p", {}, "First put some furniture and things in the room.");
    let states: State[] = [];
    const open = (): void => {
      this.drawerName = drawer.value;
      states = drawers[drawer.selectedIndex]?.contents.filter(({ kind }) => kind === "block") ?? [];
      fill(offered, ...options(wordsOfStates(states).map((words) => [words, words])));
      offered.selectedIndex = 0;
      empty.hidden = states.length > 0;
    };
    drawer.value = this.drawerName || drawer.value;
    drawer.addEventListener("change", open);
    open();
    const rows = [h("p", {}, labelled("From", drawer)), h("p", {}, labelled("New block", offered)), empty];
    return askInForm("Add a block", rows, "Add it", () => states[offered.selectedIndex]);
  }

  private async change(): Promise<void> {
    const block = this.chosen;
    const fields = block ? fieldsOf(block) : [];
    if (!block || fields.length === 0) return;
    const inputs = fields.map((field) => ({ field, input: inputFor(field) }));
    const rows = inputs.map(({ field, input }) =>
      h("p", {}, labelled(FIELD_LABELS[field.name ?? ""] ?? "What", input)),
    );
    const isWanted = await askInForm(`Change “${wordsOf(block)}”`, rows, "OK", () => true);
    if (!isWanted) return;
    for (const { field, input } of inputs) field.setValue(input.value);
  }

  private move(by: -1 | 1): void {
    const block = this.chosen;
    if (!block?.isMovable()) return;
    moveBlock(block, by);
    this.choose(block);
  }

  private remove(): void {
    const block = this.chosen;
    if (block?.isDeletable()) block.dispose(true);
  }
}

/** Scrolls to where a block has gone, if that is out of sight. */
export async function bringIntoView(block: Block): Promise<void> {
  await Blockly.renderManagement.finishQueuedRenders();
  if (!block.disposed) block.workspace.scrollBoundsIntoView(block.getBoundingRectangleWithoutChildren());
}

function askInForm<T>(title: string, rows: Child[], okLabel: string, result: () => T): Promise<T | undefined> {
  return dialog<T>(title, (close) => {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      close(result());
    };
    const form = h("form", { onsubmit }, ...rows, h("button", { class: "main" }, okLabel));
    // Browsers differ in whether Enter in a list sends its form.
    form.querySelector("select[size]")?.addEventListener("keydown", (event) => {
      if ((event as KeyboardEvent).key !== "Enter") return;
      event.preventDefault();
      form.requestSubmit();
    });
    return [form];
  });
}

function fieldsOf(block: Block): Blockly.Field[] {
  return [...block.getFields()].filter((field) => field.EDITABLE);
}

function inputFor(field: Blockly.Field): HTMLInputElement | HTMLSelectElement {
  const value = String(field.getValue());
  if (field instanceof Blockly.FieldNumber) return h("input", { type: "number", step: "any", required: true, value });
  if (!(field instanceof Blockly.FieldDropdown)) return h("input", { value, size: 40 });
  const choices = field.getOptions() as [label: string, value: string][];
  const menu = h("select", {}, ...options(choices.map(([label, choice]) => [choice, label])));
  menu.value = value;
  return menu;
}

/** What a block itself says, without the blocks that are joined to it. */
function wordsOf(block: Blockly.Block): string {
  const words = [...block.getFields()].map((field) => field.getText());
  return words.join(" ").trim();
}

/** What blocks would say, found by making them out of sight. */
function wordsOfStates(states: State[]): string[] {
  const hidden = new Blockly.Workspace();
  Blockly.Events.disable();
  try {
    const blocks = states.map((state) => Blockly.serialization.blocks.append(state, hidden));
    return blocks.map((block) => block.getDescendants(true).map(wordsOf).join(", "));
  } finally {
    hidden.dispose();
    Blockly.Events.enable();
  }
}

function depthOf(block: Block): number {
  const parent = block.getSurroundParent();
  if (!parent) return 0;
  return depthOf(parent) + (isSetting(parent.type) ? 0 : 1);
}
