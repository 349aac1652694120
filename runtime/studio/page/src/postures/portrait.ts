/** A picture of one figure, as the wall would draw it. */

import type { Engine } from "../engine";
import { Surface } from "../paint/surface";
import type { Figure, Limb, Subject } from "../protocol";

/** Who is drawn, and which of their limbs are lit. */
export type Character = { figure: Figure; is_max: boolean; glowing: Limb[] };

/** How much of the room a portrait shows, and how far its floor is from its bottom, in metres. */
export const WIDTH_M = 1.5;
export const HEIGHT_M = 1.7;
export const FLOOR_M = 0.14;
const REFERENCE_OPACITY = 0.3;

export class Portrait {
  readonly dom: HTMLCanvasElement;
  private readonly surface: Surface;

  /** The figure is turned by `turn` radians toward the viewer's right. */
  constructor(
    engine: Engine,
    private readonly turn = 0,
  ) {
    this.surface = new Surface(engine, WIDTH_M / HEIGHT_M, { "aria-hidden": "true" });
    this.dom = this.surface.dom;
  }

  /** Shows `character`, with Max faintly behind them in the `reference` pose, if there is one. */
  show(character: Character, reference?: Figure): void {
    this.surface.show((painter, context) => {
      if (reference) {
        context.globalAlpha = REFERENCE_OPACITY;
        painter.paintStill(context, this.subject({ figure: reference, is_max: true, glowing: [] }));
        context.globalAlpha = 1;
      }
      painter.paintStill(context, this.subject(character));
    });
  }

  private subject(character: Character): Subject {
    const { width, height } = this.dom;
    const scale = width / WIDTH_M;
    return { portrait: { ...character, turn: this.turn, origin: [width / 2, height - FLOOR_M * scale], scale } };
  }
}
