/** A picture of one figure, as the wall would draw it. */

import type { Engine } from "../engine";
import { Surface } from "../paint/surface";
import type { Figure, Limb, Subject } from "../protocol";

/** Who is drawn, and which of their limbs are lit. */
export type Sitter = { figure: Figure; is_max: boolean; glowing: Limb[] };

/** How much of the room a portrait shows, and how far its floor is from its bottom, in metres. */
export const ACROSS = 1.5;
export const UP = 1.7;
export const FLOOR = 0.14;
const GHOST_OPACITY = 0.3;

export class Portrait {
  readonly dom: HTMLCanvasElement;
  private readonly surface: Surface;

  /** The figure is turned by `turn` radians toward the viewer's right. */
  constructor(
    engine: Engine,
    private readonly turn = 0,
  ) {
    this.surface = new Surface(engine, ACROSS / UP, { "aria-hidden": "true" });
    this.dom = this.surface.dom;
  }

  /** Shows `sitter`, with Max faintly behind them in the pose of any `ghost`. */
  show(sitter: Sitter, ghost?: Figure): void {
    this.surface.show((painter, pen) => {
      if (ghost) {
        pen.globalAlpha = GHOST_OPACITY;
        painter.still(pen, this.subject({ figure: ghost, is_max: true, glowing: [] }));
        pen.globalAlpha = 1;
      }
      painter.still(pen, this.subject(sitter));
    });
  }

  private subject(sitter: Sitter): Subject {
    const { width, height } = this.dom;
    const scale = width / ACROSS;
    return { portrait: { ...sitter, turn: this.turn, origin: [width / 2, height - FLOOR * scale], scale } };
  }
}
