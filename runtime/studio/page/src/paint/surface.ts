/** A canvas that is painted only while it is in view, at the size that it has on the screen. */

import { type Attributes, h } from "../dom";
import type { Engine } from "../engine";
import { Painter } from "./painter";
import { paintLabel, type Context2D } from "./text";

type Paint = (painter: Painter, context: Context2D) => void;

const NO_WEBGL =
  "This picture needs WebGL 2. Turn on graphics acceleration in the browser's settings, or use another browser.";
const MOST_PIXELS_ACROSS = 1920;
/** The message above does not fit in a canvas that is narrower than this, in CSS pixels. */
const LEAST_WIDTH_FOR_MESSAGE = 140;
/** Painting that takes longer than this is followed by a rest of the same length, so that play keeps its pace. */
const SLOW_MS = 12;

export class Surface {
  private static readonly outdated = new Set<Surface>();
  private static isScheduled = false;
  private static restUntil = 0;

  readonly dom: HTMLCanvasElement;
  private paint: Paint | undefined;

  /** `aspect` is the width divided by the height. */
  constructor(
    private readonly engine: Engine,
    private readonly aspect: number,
    attributes: Attributes,
  ) {
    this.dom = h("canvas", attributes);
    this.dom.style.aspectRatio = `${aspect}`;
    // A canvas also changes its size when its panel comes into view.
    new ResizeObserver(() => this.refresh()).observe(this.dom);
  }

  /** Has `paint` fill the canvas soon, and again whenever that is needed. */
  show(paint: Paint): void {
    this.paint = paint;
    this.refresh();
  }

  refresh(): void {
    if (!this.paint) return;
    Surface.outdated.add(this);
    Surface.schedule();
  }

  private static schedule(): void {
    if (!Surface.isScheduled) requestAnimationFrame(() => Surface.paintOutdated());
    Surface.isScheduled = true;
  }

  private static paintOutdated(): void {
    Surface.isScheduled = false;
    const start = performance.now();
    if (start < Surface.restUntil) {
      Surface.schedule();
      return;
    }
    const surfaces = [...Surface.outdated];
    Surface.outdated.clear();
    surfaces.forEach((surface) => surface.paintNow());
    const took = performance.now() - start;
    if (took > SLOW_MS) Surface.restUntil = performance.now() + took;
  }

  private paintNow(): void {
    const { dom } = this;
    const width = Math.min(Math.round(dom.clientWidth * devicePixelRatio), MOST_PIXELS_ACROSS);
    const height = Math.round(width / this.aspect);
    if (height === 0) return;
    if (dom.width !== width || dom.height !== height) {
      dom.width = width;
      dom.height = height;
    }
    const context = dom.getContext("2d") as Context2D;
    context.clearRect(0, 0, width, height);
    const painter = Painter.shared(this.engine);
    dom.classList.toggle("unpainted", !painter);
    if (painter) this.paint?.(painter, context);
    else this.paintNoWebGlMessage(context);
  }

  private paintNoWebGlMessage(context: Context2D): void {
    const { dom } = this;
    dom.title = NO_WEBGL;
    if (dom.clientWidth < LEAST_WIDTH_FOR_MESSAGE) return;
    const font_size = 13 * devicePixelRatio;
    const paragraph = {
      text: NO_WEBGL,
      font_size,
      line_height: font_size * 1.3,
      width: dom.width * 0.9,
      most_lines: 9,
      is_centred: true,
    };
    paintLabel(context, { paragraph, at: [dom.width * 0.05, dom.height * 0.2], colour: [0.17, 0.13, 0.25, 1] });
  }
}
