/** The wall's screen. The engine composes each frame with the wall's own code, and this only paints it. */

import { h } from "../dom";
import { type Painter, sizeOf } from "../paint/painter";
import { Surface } from "../paint/surface";
import type { Context2D } from "../paint/text";
import type { Project } from "../project";
import type { Instruction, Frame } from "../protocol";
import { PictureCache } from "./pictures";

const LABEL = "Max and the child";

export class Screen {
  readonly dom: HTMLCanvasElement;
  private readonly surface: Surface;
  private readonly pictures = new PictureCache(() => this.surface.refresh());
  /** The meadow never moves, so it is painted once for each size. */
  private readonly meadow = h("canvas", { width: 0 });
  private frame: Frame | undefined;

  constructor(
    private readonly project: Project,
    private readonly act: (instruction: Instruction) => void,
  ) {
    const onclick = (event: MouseEvent): void => this.click(event);
    this.surface = new Surface(project.engine, 16 / 9, { role: "img", "aria-label": LABEL, onclick });
    this.surface.show((painter, context) => this.paint(painter, context));
    this.dom = this.surface.dom;
  }

  show(frame: Frame): void {
    if (frame.badge !== this.frame?.badge) {
      this.dom.setAttribute("aria-label", frame.badge ? `${LABEL}. ${frame.badge}` : LABEL);
    }
    this.frame = frame;
    this.surface.refresh();
  }

  /** Whether the picture at `path` is on the screen at the moment that play has reached. */
  isShowing(path: string): boolean {
    return this.project.engine.ask("draw-stage", { size: [1280, 720], pictures: {} }).wanted.includes(path);
  }

  private paint(painter: Painter, context: Context2D): void {
    const { engine, files } = this.project;
    const { width, height } = this.dom;
    if (this.meadow.width !== width) {
      this.meadow.width = width;
      this.meadow.height = height;
      painter.paintStill(this.meadow.getContext("2d") as Context2D, "meadow");
    }
    context.drawImage(this.meadow, 0, 0);
    if (!this.frame) return;
    const ready = this.pictures.ready(files);
    const pictures = Object.fromEntries([...ready].map(([name, picture]) => [name, sizeOf(picture)]));
    const { drawing, wanted } = engine.ask("draw-stage", { size: [width, height], pictures });
    painter.paint(context, drawing, ready);
    this.pictures.want(wanted, files);
  }

  private click({ offsetX, offsetY }: MouseEvent): void {
    if (!this.frame) return;
    const { clientWidth, clientHeight } = this.dom;
    const name = this.project.engine.ask("choice-at", { size: [clientWidth, clientHeight], pixel: [offsetX, offsetY] });
    if (name === null) return;
    const isWord = this.frame.words.includes(name);
    this.act(isWord ? { say: name } : { choose: name });
  }
}
