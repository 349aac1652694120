/** Shows the state and the variables during play, and lists what has happened and why. */

import { button, fill, h, refill } from "../dom";
import type { Frame, Happening, PlayerState, Range } from "../protocol";

const MOST_ROWS = 400;

export function formatClock(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  const remainder = Math.floor(seconds % 60);
  return `${minutes}:${String(remainder).padStart(2, "0")}`;
}

export class Inspector {
  private readonly values = h("dl", { id: "values", tabindex: 0, "aria-label": "The state and the variables" });
  private readonly list = h("ol", { id: "happenings", tabindex: 0, "aria-label": "What has happened, latest first" });
  readonly dom = h("div", { class: "account" }, this.values, this.list);

  constructor(private readonly showLine: (range: Range) => void) {}

  clear(): void {
    fill(this.list);
  }

  show({ state, time, count, variables, repetitions, asking, players, happenings }: Frame): void {
    const asked = asking && players.length === 0 ? [["Asking for", tryInWords(asking)]] : [];
    const counted = repetitions.map(([name, times]) => [`Repetitions of ${name}`, `${times}`]);
    const rows = [
      ...players.map((player) => [player.colour, standing(player)]),
      ["State", state ?? "none"],
      ["Time", time.toFixed(1)],
      ["Count", `${count}`],
      ...asked,
      ...counted,
      ...variables,
    ];
    refill(this.values, rows, () => rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
    const latestFirst = happenings.slice(-MOST_ROWS).reverse();
    this.list.prepend(...latestFirst.map((happening) => this.row(happening)));
    while (this.list.children.length > MOST_ROWS) this.list.lastChild?.remove();
  }

  private row({ at, kind, text, why, range }: Happening): Node {
    const what = range ? button(text, () => this.showLine(range), { class: "link", tabindex: -1 }) : text;
    return h(
      "li",
      { class: kind },
      h("span", { class: "when" }, formatClock(at)),
      h("span", {}, what, why && h("small", {}, why)),
    );
  }
}

function tryInWords([posture, level]: [string, number]): string {
  return `${posture}, try ${level}`;
}

/** How things stand for one player of a group. */
function standing({ hasJoined, isHere, hasTurn, asking }: PlayerState): string {
  if (!hasJoined) return "not joined";
  if (!isHere) return "away";
  if (!asking) return hasTurn ? "their turn" : "here";
  return hasTurn ? `their turn: ${tryInWords(asking)}` : tryInWords(asking);
}
