/** The block editor, in which a task is put together from the actions that its objects allow. */

import * as Blockly from "blockly/core";
import * as english from "blockly/msg/en";
import { BlockControls, bringIntoView } from "./blocks/controls";
import { toBlocks, toNodes } from "./blocks/convert";
import { joinLooseBlocks, lineBlocks } from "./blocks/joining";
import { type Action, defineBlocks, type Menu, menus, toolbox } from "./blocks/kinds";
import { followRenaming, nameApart, placeThings } from "./blocks/objects";
import { addPhoto } from "./blocks/photos";
import { isUnbegun, paragraphs, remarkFrom, remarkOnPlay } from "./blocks/remark";
import { dialog } from "./dialogs";
import { button, fill, h, labelled, sentence } from "./dom";
import { isTask, Refusal } from "./engine";
import { editAsText } from "./files";
import { sizeOf } from "./paint/painter";
import { Surface } from "./paint/surface";
import { PictureCache } from "./play/pictures";
import type { Project } from "./project";
import type { Subject, TaskFile, TaskNode, TaskRemark } from "./protocol";
import type { Panel } from "./tabs";

/** How much of the room the picture shows, and how far below its top the room's origin is, in metres. */
const ROOM = { across: 12, up: 6.4, origin: 6.3 };
const ADVICE =
  "Choose furniture, then things, then actions. Opening, fetching and putting down need no block: Max works them out.";

export class Blocks implements Panel {
  readonly label = "Task";
  readonly dom: HTMLElement;
  private readonly board = h("div", { id: "blocks", role: "application", "aria-label": "The task's blocks" });
  private readonly bench = h("div", { class: "block-bench" }, this.board);
  private controls: BlockControls | undefined;
  private readonly room: Surface;
  private readonly photos = new PictureCache(() => this.room.refresh());
  private readonly remark = h("div", { id: "task-remark", role: "status" });
  private readonly side: HTMLElement;
  private readonly advice = h("p", {}, ADVICE);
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
      button("Add my own object", () => this.addPhoto()),
      button("Edit as text", asText),
    );
    this.room = new Surface(project.engine, ROOM.across / ROOM.up, { role: "img", "aria-label": "The scene" });
    this.side = h("div", {}, this.room.dom, buttons);
    this.dom = h("div", { class: "task" }, this.bench, h("aside", {}, this.side, this.remark, this.advice));
    project.filesChanged.on(() => this.shown(this.isShown));
    project.proved.on((findings) => {
      const remark = remarkOnPlay(findings ?? []);
      if (remark && this.task && this.workspace) this.showRemark(remark, this.workspace);
    });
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
    this.bench.hidden = !hasTask;
    this.side.hidden = !hasTask;
    this.advice.hidden = !hasTask;
    if (!hasTask) {
      fill(this.remark, "This game has no task. To make one, choose New, and then a task.");
      return;
    }
    try {
      this.load();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.bench.hidden = true;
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
    if (task.text !== this.task?.text) this.rebuild(task, workspace);
    this.controls?.show();
    const [otherError] = this.project.checked.errors;
    const isOtherFirst = otherError !== undefined && !task.remark?.is_error;
    const own = task.remark ?? remarkOnPlay(this.project.findings ?? []);
    this.showRemark(isOtherFirst ? remarkFrom(otherError) : own, workspace);
  }

  /** Makes the blocks afresh from the file. After an undo, the board stays scrolled as it was. */
  private rebuild(task: TaskFile, workspace: Blockly.WorkspaceSvg): void {
    const block = toBlocks(task.nodes);
    const { scrollX, scrollY } = workspace;
    const isSameTask = this.task !== undefined;
    this.task = task;
    const blocks = block ? [{ ...block, x: 24, y: 24 }] : [];
    Blockly.Events.disable();
    try {
      Blockly.serialization.workspaces.load({ blocks: { blocks } }, workspace);
    } finally {
      Blockly.Events.enable();
    }
    if (isSameTask) workspace.scroll(scrollX, scrollY);
    for (const fixed of ["Task", "Scene"].flatMap((type) => workspace.getBlocksByType(type))) {
      fixed.setDeletable(false);
      fixed.setMovable(false);
    }
  }

  /** Says whether the task can be done, and marks the block that stands in the way. */
  private showRemark(remark: TaskRemark | undefined, workspace: Blockly.WorkspaceSvg): void {
    const lines = lineBlocks(workspace);
    const faulty = remark && remark.line !== null && !isUnbegun(remark) ? lines[remark.line] : undefined;
    for (const line of lines) line.removeClass("faulty");
    faulty?.addClass("faulty");
    const showIt = faulty && button("Show the block", () => workspace.centerOnBlock(faulty.id, true));
    fill(this.remark, ...paragraphs(remark), showIt);
  }

  private async addPhoto(): Promise<void> {
    const state = await addPhoto(this.project);
    if (state && this.workspace) Blockly.serialization.blocks.append(state, this.workspace, { recordUndo: true });
  }

  private createWorkspace(): Blockly.WorkspaceSvg {
    Blockly.setLocale(english as unknown as Record<string, string>);
    defineBlocks();
    // The project has one history for all of its panels, and Blockly's own would fall out of step with it.
    for (const item of ["undoWorkspace", "redoWorkspace"]) Blockly.ContextMenuRegistry.registry.unregister(item);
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
      if (event instanceof Blockly.Events.BlockChange && event.element === "field") {
        followRenaming(event, workspace);
        // An object of another kind is as good as new.
        if (event.name === "text" && event.blockId) this.newBlockIds.add(event.blockId);
      }
      if (!event.isUiEvent && !workspace.isDragging()) this.save(workspace);
    });
    this.controls = new BlockControls(workspace);
    this.bench.prepend(this.controls.dom);
    return workspace;
  }

  private save(workspace: Blockly.WorkspaceSvg): void {
    const newBlocks = [...this.newBlockIds].flatMap((id) => workspace.getBlockById(id) ?? []);
    this.newBlockIds.clear();
    const [joined] = joinLooseBlocks(workspace);
    if (joined) void bringIntoView(joined);
    const newObjects = newBlocks.filter((block) => block.type === "Object");
    newObjects.forEach(nameApart);
    if (newObjects.length > 0) {
      // The new object may be furniture, with room for a thing that had none.
      this.updateOffers(this.nodes(workspace));
      placeThings(workspace);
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
    if (JSON.stringify(definition) !== this.toolboxJson) {
      this.workspace?.updateToolbox(definition);
      for (const step of this.workspace?.getBlocksByType("Do") ?? []) (step.getField("action") as Menu).relabel();
    }
    this.toolboxJson = JSON.stringify(definition);
    this.room.show((painter, context) => {
      const scale = context.canvas.width / ROOM.across;
      const ready = this.photos.ready(this.project.files);
      const pictures = Object.fromEntries([...ready].map(([path, picture]) => [path, sizeOf(picture)]));
      const subject: Subject = { room: { solids: offers.solids, pictures, origin: [0, ROOM.origin * scale], scale } };
      painter.paint(context, engine.ask("draw-still", { subject, size: sizeOf(context.canvas) }), ready);
      this.photos.want(offers.pictures, this.project.files);
    });
  }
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
