/** A figure whose joints can be dragged, or moved with the arrow keys. */

import { h } from "../dom";
import type { Engine } from "../engine";
import type { Figure } from "../protocol";
import { type Character, FLOOR_M, HEIGHT_M, Portrait, WIDTH_M } from "./portrait";

type Point = [x: number, y: number, z: number];

/** Indices into a figure's `joints`. Each pair is given by its left joint, and the right one has the next index. */
const JOINT = { head: 0, elbow: 6, wrist: 8, knee: 14, ankle: 16 };
const NUDGE_M = 0.04;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const HANDLES: [string, number][] = [
  ["Head", JOINT.head],
  ...(["elbow", "wrist", "knee", "ankle"] as const).flatMap((name): [string, number][] => [
    [`Left ${name}`, JOINT[name]],
    [`Right ${name}`, JOINT[name] + 1],
  ]),
];

/** A joint, as it is seen when the figure is turned by `turn` toward the viewer's right. */
function turnedJoint(figure: Figure, joint: number, turn: number): Point {
  const [x, y, z] = figure.joints[joint] ?? [0, 0, 0];
  return [x * Math.cos(turn) + z * Math.sin(turn), y, z * Math.cos(turn) - x * Math.sin(turn)];
}

export class DraggableFigure {
  private readonly portrait: Portrait;
  private readonly handles = HANDLES.map(([name, joint]) => this.handle(name, joint));
  readonly dom: HTMLElement;
  private figure: Figure | undefined;

  constructor(
    engine: Engine,
    private readonly isFromSide: boolean,
    private readonly drag: (joint: number, to: [number, number]) => void,
  ) {
    this.portrait = new Portrait(engine, this.turn);
    const label = isFromSide ? "From the side" : "From the front";
    this.dom = h(
      "div",
      { class: "doll", role: "group", "aria-label": label },
      this.portrait.dom,
      h("small", {}, label),
      ...this.handles,
    );
  }

  show(character: Character, reference?: Figure): void {
    const { figure } = character;
    this.figure = figure;
    this.portrait.show(character, reference);
    HANDLES.forEach(([, joint], at) => {
      const [x, y, z] = turnedJoint(figure, joint, this.turn);
      const style = this.handles[at]?.style;
      if (!style) return;
      style.left = `${(x / WIDTH_M + 0.5) * 100}%`;
      style.bottom = `${((y + FLOOR_M) / HEIGHT_M) * 100}%`;
      style.zIndex = z > 0 ? "2" : "1";
    });
  }

  private get turn(): number {
    return this.isFromSide ? Math.PI / 2 : 0;
  }

  private handle(name: string, joint: number): HTMLElement {
    const onpointerdown = (event: PointerEvent): void => handle.setPointerCapture(event.pointerId);
    const onpointermove = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const { left, bottom, width, height } = this.portrait.dom.getBoundingClientRect();
      const x = ((clientX - left) / width - 0.5) * WIDTH_M;
      const y = ((bottom - clientY) / height) * HEIGHT_M - FLOOR_M;
      if (handle.hasPointerCapture(pointerId)) this.drag(joint, [x, y]);
    };
    const onkeydown = (event: KeyboardEvent): void => {
      const direction = ARROWS[event.key];
      if (!direction || !this.figure) return;
      event.preventDefault();
      const [x, y] = turnedJoint(this.figure, joint, this.turn);
      this.drag(joint, [x + direction[0] * NUDGE_M, y + direction[1] * NUDGE_M]);
    };
    const handle = h("button", {
      class: "handle",
      "aria-label": name,
      title: name,
      onpointerdown,
      onpointermove,
      onkeydown,
    });
    return handle;
  }
}
