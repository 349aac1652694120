/** Paints draw lists onto the page's canvases. They all share one WebGL context, because a browser allows few. */

import { h } from "../dom";
import type { Engine } from "../engine";
import type { Drawing, Subject } from "../protocol";
import { type Pictures, Renderer, type Size } from "./renderer";
import { paintLabel, type Context2D } from "./text";

/** This is undefined until a painter is first needed, and null if the browser has no WebGL 2. */
let current: Painter | null | undefined;

export class Painter {
  private constructor(
    private readonly engine: Engine,
    private readonly renderer: Renderer,
  ) {}

  /** The page's painter, or null if the browser has no WebGL 2. */
  static shared(engine: Engine): Painter | null {
    if (current === undefined || current?.renderer.isLost) current = Painter.open(engine);
    return current;
  }

  private static open(engine: Engine): Painter | null {
    // The first picture must differ in size from this, so that the renderer sizes its buffers.
    const canvas = h("canvas", { width: 0, height: 0 });
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) return null;
    const kit = engine.ask("paint-kit", {});
    return new Painter(engine, new Renderer(gl, kit, engine.bytes));
  }

  /** Paints `subject` over what `context` has already drawn. */
  paintStill(context: Context2D, subject: Subject): void {
    this.paint(context, this.engine.ask("draw-still", { subject, size: sizeOf(context.canvas) }), new Map());
  }

  /** Paints a drawing from the engine's last answer over what `context` has already drawn. */
  paint(context: Context2D, { behind, batches, front }: Drawing, pictures: Pictures): void {
    const { renderer } = this;
    const { bytes } = this.engine;
    const size = sizeOf(context.canvas);
    if (behind.runs.length > 0) {
      renderer.clear(size);
      renderer.drawLayer(behind, bytes, pictures);
      context.drawImage(renderer.canvas, 0, 0);
    }
    behind.labels.forEach((label) => paintLabel(context, label));
    if (batches.length > 0 || front.runs.length > 0) {
      renderer.clear(size);
      renderer.drawParts(batches, bytes);
      renderer.drawLayer(front, bytes, pictures);
      context.drawImage(renderer.canvas, 0, 0);
    }
    front.labels.forEach((label) => paintLabel(context, label));
  }
}

export function sizeOf({ width, height }: HTMLCanvasElement): Size {
  return [width, height];
}
