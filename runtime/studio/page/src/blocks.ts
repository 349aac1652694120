/** The block editor, in which a task is put together from the actions that its objects allow. */

import * as Blockly from "blockly/core";
import * as english from "blockly/msg/en";
import { toBlocks, toNodes } from "./blocks/convert";
import { type Action, defineBlocks, menus, toolbox } from "./blocks/kinds";
import { dialog } from "./dialogs";
import { button, fill, h, labelled, sentence } from "./dom";
import { isTask, Refusal } from "./engine";
import { editAsText } from "./files";
import { Surface } from "./paint/surface";
import type { Project } from "./project";
import type { LibraryEntry, TaskNode } from "./protocol";
import type { Panel } from "./tabs";

/** How much of the room the picture shows, and how far below its top the room's origin is, in metres. */
const ROOM = { across: 12, up: 6.4, origin: 6.3 };
const ADVICE =
  "Choose furniture, then things, then actions. Opening, fetching and putting down need no block: Max works them out.";

export class Blocks implements Panel {
  readonly label = "Task";
  readonly dom: HTMLElement;
  private readonly board = h("div", { id: "blocks", role: "application", "aria-label": "The task's blocks" });
  private readonly room: Surface;
  private readonly remark = h("div", { id: "task-remark", role: "status" });
  private readonly side: HTMLElement;
  private workspace: Blockly.WorkspaceSvg | undefined;
  /** The task's file, and its text as the blocks have it. */
  private task: { file: string; text: string } | undefined;
  /** The toolbox as Blockly last had it, in JSON. */
  private toolboxJson = "";
  private isShown = false;
  /** The ids of the blocks that have been added since the last save. */
  private readonly newBlockIds = new Set<string>();

  constructor(
    private readonly project: Project,
    tryIt: () => void,
  ) {
    const asText = (): unknown => editAsText([...project.files.keys()].find(isTask) ?? "", project);
    const buttons = h(
      "p",
      { class: "row" },
      button("Try the task", tryIt, { class: "main" }),
      button("Edit as text", asText),
    );
    this.room = new Surface(project.engine, ROOM.across / ROOM.up, { role: "img", "aria-label": "The scene" });
    this.side = h("div", {}, this.room.dom, buttons, h("p", {}, ADVICE));
    this.dom = h("div", { class: "task" }, this.board, h("aside", {}, this.side, this.remark));
    project.filesChanged.on(() => this.shown(this.isShown));
    project.opened.on(() => {
      this.task = undefined;
    });
    menus.askOther = (field) => void askOther(field);
  }

  shown(isShown: boolean): void {
    this.isShown = isShown;
    const hasTask = [...this.project.files.keys()].some(isTask);
    document.body.classList.toggle("blocks", isShown && hasTask);
    if (!isShown) {
      this.workspace?.hideChaff();
      return;
    }
    this.board.hidden = !hasTask;
    this.side.hidden = !hasTask;
    if (!hasTask) {
      fill(this.remark, "This game has no task. To make one, choose New, and then a task.");
      return;
    }
    try {
      this.load();
      const [error] = this.project.checked.errors;
      if (error) fill(this.remark, h("p", { class: "error" }, causeAndRemedy(error)));
      else fill(this.remark, h("p", { class: "sound" }, "This task can be done."));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.board.hidden = true;
      this.task = undefined;
      fill(this.remark, h("p", { class: "error" }, sentence(error.message)));
    }
  }

  private load(): void {
    const task = this.project.engine.ask("task", {});
    this.workspace ??= this.createWorkspace();
    const { workspace } = this;
    Blockly.svgResize(workspace);
    if (!task) return;
    this.updateOffers(task.nodes);
    if (task.text === this.task?.text) return;
    const block = toBlocks(task.nodes);
    this.task = task;
    const blocks = block ? [{ ...block, x: 24, y: 24 }] : [];
    Blockly.Events.disable();
    try {
      Blockly.serialization.workspaces.load({ blocks: { blocks } }, workspace);
    } finally {
      Blockly.Events.enable();
    }
    workspace.clearUndo();
    for (const loaded of workspace.getAllBlocks()) loaded.setDeletable(!["Task", "Scene"].includes(loaded.type));
  }

  private createWorkspace(): Blockly.WorkspaceSvg {
    Blockly.setLocale(english as unknown as Record<string, string>);
    defineBlocks();
    const workspace = Blockly.inject(this.board, {
      toolbox: toolbox(),
      renderer: "thrasos",
      // Whatever would need a file of Blockly's is switched off, since the page fetches nothing.
      media: "data:,",
      sounds: false,
      trashcan: false,
      comments: false,
      disable: false,
      collapse: false,
      zoom: { startScale: 0.95 },
      move: { scrollbars: true, drag: true, wheel: true },
    });
    workspace.addChangeListener((event) => {
      if (event instanceof Blockly.Events.BlockCreate && event.recordUndo && event.blockId) {
        this.newBlockIds.add(event.blockId);
      }
      if (!event.isUiEvent && !workspace.isDragging()) this.save(workspace);
    });
    return workspace;
  }

  private save(workspace: Blockly.WorkspaceSvg): void {
    const newBlocks = [...this.newBlockIds].flatMap((id) => workspace.getBlockById(id) ?? []);
    this.newBlockIds.clear();
    for (const block of newBlocks) {
      attachIfLoose(block, workspace);
      if (block.type === "Object") setUpObject(block, workspace);
    }
    const nodes = this.nodes(workspace);
    const text = this.project.engine.ask("write-task", { nodes });
    if (!this.task || text === this.task.text) return;
    this.task.text = text;
    void this.project.setFile(this.task.file, new TextEncoder().encode(text));
  }

  /** Reads the task from the blocks. Separate stacks are read from the top of the workspace down. */
  private nodes(workspace: Blockly.WorkspaceSvg): TaskNode[] {
    const stacks = workspace.getTopBlocks(true);
    return stacks.flatMap((first) => toNodes(Blockly.serialization.blocks.save(first) ?? undefined));
  }

  /** Updates the menus, the toolbox and the picture to match the task's scene. */
  private updateOffers(nodes: TaskNode[]): void {
    const { engine } = this.project;
    const offers = engine.ask("offers", { nodes });
    menus.offers = offers;
    menus.postures = engine.ask("postures", {}).map((posture) => posture.name);
    const definition = toolbox();
    if (JSON.stringify(definition) !== this.toolboxJson) this.workspace?.updateToolbox(definition);
    this.toolboxJson = JSON.stringify(definition);
    this.room.show((painter, context) => {
      const scale = context.canvas.width / ROOM.across;
      painter.paintStill(context, { room: { solids: offers.solids, origin: [0, ROOM.origin * scale], scale } });
    });
  }
}

/** Joins a block that was dropped in empty space to the end of the scene's objects, or of the steps. */
function attachIfLoose(block: Blockly.BlockSvg, workspace: Blockly.WorkspaceSvg): void {
  const [scene] = workspace.getBlocksByType("Scene");
  if (!scene || !block.previousConnection) return;
  if (block.getParent() || block.getRootBlock() === scene.getRootBlock()) return;
  if (block.type === "Object") {
    const inside = scene.getInput("inside")?.connection;
    const end = inside?.targetBlock()?.lastConnectionInStack(true) ?? inside;
    end?.connect(block.previousConnection);
  } else {
    scene.lastConnectionInStack(true)?.connect(block.previousConnection);
  }
}

/** Gives a new object a place if it needs one, and a name of its own if the scene has another of its kind. */
function setUpObject(block: Blockly.BlockSvg, workspace: Blockly.WorkspaceSvg): void {
  const kind = menus.offers?.library.find((entry) => entry.name === block.getFieldValue("text"));
  if (!kind) return;
  const others = workspace.getBlocksByType("Object").filter((other) => other !== block);
  if (!kind.stands && !block.getFieldValue("In")) block.setFieldValue(defaultPlace(kind, others), "In");

  const sameKindCount = others.filter((other) => other.getFieldValue("text") === kind.name).length;
  const settings = block.getInput("settings")?.connection;
  if (sameKindCount === 0 || !settings || settings.isConnected()) return;
  const name = `${kind.name} ${sameKindCount + 1}`;
  const nameBlock = Blockly.serialization.blocks.append({ type: "called", fields: { value: name } }, workspace);
  if (nameBlock.outputConnection) settings.connect(nameBlock.outputConnection);
}

/** Of the places that still have room, this prefers the usual one for `kind`, and then any surface. */
function defaultPlace(kind: LibraryEntry, others: Blockly.Block[]): string {
  if (kind.usually_in === "hand") return "hand";
  const { library = [], objects = [] } = menus.offers ?? {};
  const free = objects.filter(([name, [family]]) => {
    const held = others.filter((other) => other.getFieldValue("In") === name).length;
    const capacity = library.find((entry) => entry.name === family)?.room ?? 0;
    return held < capacity;
  });
  const freeOfFamily = (family: string) => free.find(([, families]) => families.includes(family));
  const place = freeOfFamily(kind.usually_in ?? "") ?? freeOfFamily("surface") ?? free[0];
  return place?.[0] ?? "";
}

/** Lets the therapist type a step with lists, exceptions or references, which no menu could hold. */
async function askOther(field: Blockly.Field): Promise<void> {
  const before = JSON.parse(String(field.getValue() || "[]")) as Partial<Action>;
  const inputs = ["Action", "To", "Using"].map(
    (label, at) => [label, h("input", { value: before[at] ?? "", size: 36 })] as const,
  );
  const isDone = await dialog<true>("A step", (close) => [
    h(
      "p",
      {},
      "Objects can be named as: apple, banana · fruit · food except cheese · target of a step's name · tool of a step's name.",
    ),
    ...inputs.map(([label, input]) => h("p", {}, labelled(label, input))),
    button("OK", () => close(true), { class: "main" }),
  ]);
  const [verb, target, tool] = inputs.map(([, input]) => input.value.trim());
  if (isDone) field.setValue(JSON.stringify([verb, target, tool || null]));
}

/** A problem's cause and remedy, without the line of text that it points into. */
function causeAndRemedy(error: string): string {
  const cause = /^error: (.*)/.exec(error)?.[1] ?? "";
  const remedy = /\^+ (.*)/.exec(error)?.[1] ?? "";
  if (/has no step/.test(cause)) return "Now add the steps, from Actions and Carrying.";
  if (/has nowhere to be/.test(cause)) {
    return `${sentence(cause)} Add some furniture, and choose it in the thing's block.`;
  }
  return `${sentence(cause)} ${remedy && sentence(remedy)}`;
}
