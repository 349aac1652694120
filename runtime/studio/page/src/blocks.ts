/** The block editor: a task, snapped together from what its objects allow. */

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
import type { TaskNode } from "./protocol";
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
  private offered = "";
  private isShown = false;
  /** Blocks that have just come out of a drawer. */
  private readonly fresh = new Set<string>();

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
    project.opened.on(() => (this.task = undefined));
    menus.askOther = (field) => void askOther(field);
  }

  shown(isShown: boolean): void {
    this.isShown = isShown;
    const hasTask = [...this.project.files.keys()].some(isTask);
    document.body.classList.toggle("blocks", isShown && hasTask);
    if (!isShown) return this.workspace?.hideChaff();
    this.side.hidden = this.board.hidden = !hasTask;
    if (!hasTask) return fill(this.remark, "This game has no task. To make one, choose New, and then a task.");
    try {
      this.load();
      const [error] = this.project.checked.errors;
      fill(
        this.remark,
        error ? h("p", { class: "error" }, plainly(error)) : h("p", { class: "sound" }, "This task can be done."),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [this.board.hidden, this.task] = [true, undefined];
      fill(this.remark, h("p", { class: "error" }, sentence(error.message)));
    }
  }

  private load(): void {
    const task = this.project.engine.ask("task", {});
    const workspace = (this.workspace ??= this.start());
    Blockly.svgResize(workspace);
    if (!task) return;
    this.offer(task.nodes);
    if (task.text === this.task?.text) return;
    const block = toBlocks(task.nodes);
    this.task = task;
    Blockly.Events.disable();
    try {
      Blockly.serialization.workspaces.load(
        { blocks: { blocks: block ? [{ ...block, x: 24, y: 24 }] : [] } },
        workspace,
      );
    } finally {
      Blockly.Events.enable();
    }
    workspace.clearUndo();
    workspace.getAllBlocks().forEach((it) => it.setDeletable(!["Task", "Scene"].includes(it.type)));
  }

  private start(): Blockly.WorkspaceSvg {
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
      if (event instanceof Blockly.Events.BlockCreate && event.recordUndo && event.blockId)
        this.fresh.add(event.blockId);
      if (!event.isUiEvent && !workspace.isDragging()) this.save(workspace);
    });
    return workspace;
  }

  private save(workspace: Blockly.WorkspaceSvg): void {
    const fresh = [...this.fresh].flatMap((id) => workspace.getBlockById(id) ?? []);
    this.fresh.clear();
    fresh.forEach((block) => settle(block, workspace));
    const nodes = this.nodes(workspace);
    const text = this.project.engine.ask("write-task", { nodes });
    if (!this.task || text === this.task.text) return;
    this.task.text = text;
    void this.project.setFile(this.task.file, new TextEncoder().encode(text));
  }

  /** Stacks count from the top down. */
  private nodes(workspace: Blockly.WorkspaceSvg): TaskNode[] {
    return workspace.getTopBlocks(true).flatMap((it) => toNodes(Blockly.serialization.blocks.save(it) ?? undefined));
  }

  private offer(nodes: TaskNode[]): void {
    const { engine } = this.project;
    const offers = (menus.offers = engine.ask("offers", { nodes }));
    menus.postures = engine.ask("postures", {}).map((it) => it.name);
    const drawers = toolbox();
    if (JSON.stringify(drawers) !== this.offered) this.workspace?.updateToolbox(drawers);
    this.offered = JSON.stringify(drawers);
    this.room.show((painter, context) => {
      const scale = context.canvas.width / ROOM.across;
      painter.paintStill(context, { room: { solids: offers.solids, origin: [0, ROOM.origin * scale], scale } });
    });
  }
}

/** A new block that was dropped anywhere goes to the end of where it belongs, and a new object gets a name and a place. */
function settle(block: Blockly.BlockSvg, workspace: Blockly.WorkspaceSvg): void {
  const [scene] = workspace.getBlocksByType("Scene");
  const inside = scene?.getInput("inside")?.connection;
  const objects = workspace.getBlocksByType("Object").filter((it) => it !== block);
  const last =
    block.type === "Object"
      ? (inside?.targetBlock()?.lastConnectionInStack(true) ?? inside)
      : scene?.lastConnectionInStack(true);
  if (block.previousConnection && !block.getParent() && block.getRootBlock() !== scene?.getRootBlock())
    last?.connect(block.previousConnection);
  const { library = [], objects: placed = [] } = menus.offers ?? {};
  const kind = library.find((it) => block.type === "Object" && it.name === block.getFieldValue("text"));
  if (!kind) return;
  const hasRoom = ([name, [family]]: [string, string[]]): boolean =>
    objects.filter((it) => it.getFieldValue("In") === name).length <
    (library.find((it) => it.name === family)?.room ?? 0);
  const free = placed.filter(hasRoom);
  const home =
    free.find((it) => it[1].includes(kind.usually_in ?? "")) ?? free.find((it) => it[1].includes("surface")) ?? free[0];
  if (!kind.stands && !block.getFieldValue("In"))
    block.setFieldValue(kind.usually_in === "hand" ? "hand" : (home?.[0] ?? ""), "In");
  const twins = objects.filter((it) => it.getFieldValue("text") === kind.name).length;
  const settings = block.getInput("settings")?.connection;
  if (twins === 0 || !settings || settings.isConnected()) return;
  const name = Blockly.serialization.blocks.append(
    { type: "called", fields: { value: `${kind.name} ${twins + 1}` } },
    workspace,
  );
  if (name.outputConnection) settings.connect(name.outputConnection);
}

/** For lists, exceptions and references, which no menu could hold. */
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
    ...inputs.map((it) => h("p", {}, labelled(...it))),
    button("OK", () => close(true), { class: "main" }),
  ]);
  const [verb, target, tool] = inputs.map(([, input]) => input.value.trim());
  if (isDone) field.setValue(JSON.stringify([verb, target, tool || null]));
}

/** A problem's cause and remedy, without the line of text that it points into. */
function plainly(error: string): string {
  const [cause = "", remedy = ""] = [/^error: (.*)/.exec(error)?.[1], /\^+ (.*)/.exec(error)?.[1]];
  if (/has no step/.test(cause)) return "Now add the steps, from Actions and Carrying.";
  if (/has nowhere to be/.test(cause))
    return `${sentence(cause)} Add some furniture, and choose it in the thing's block.`;
  return `${sentence(cause)} ${remedy && sentence(remedy)}`;
}
