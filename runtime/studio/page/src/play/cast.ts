/** Choosing how many play a game for a group, and who each of them is. */

import { fill, h, labelled, options } from "../dom";
import type { PlayerChoice, ProfileChoice, Temper } from "../protocol";

/** By place, from the screen's left. */
export const COLOURS = ["Blue", "Orange", "Green", "Purple"];
/** A child who does nothing unless they are told to, and so stands for the therapist. */
const ME: Temper = "silent";
const TEMPERS: [Temper, string][] = [
  [ME, "me"],
  ["able", "able"],
  ["needs-help", "needs help"],
  ["still", "never copies"],
  ["out-of-turn", "out of turn"],
  ["wanders", "wanders off"],
  ["takes-a-break", "takes a break"],
  ["leaves", "leaves"],
  ["late", "comes late"],
  ["weak-left", "weak left arm"],
  ["mover", "only moves"],
];
const PROFILES: [ProfileChoice, string][] = [
  ["standing", "standing"],
  ["seated", "seated"],
  ["no-jumping", "no jumps"],
  ["one-arm", "one arm"],
  ["more-time", "more time"],
  ["partner", "an adult"],
];

type Row = { dom: HTMLElement; temper: HTMLSelectElement; profile: HTMLSelectElement };

export class Cast {
  /** The menu of how many play, which is hidden in a game for one. */
  readonly counter: HTMLElement;
  /** A row for each player. */
  readonly dom: HTMLElement;
  private readonly number: HTMLSelectElement;
  private readonly rows: Row[];

  constructor(changed: () => void) {
    const onchange = (): void => {
      this.showRows();
      changed();
    };
    this.number = h("select", { onchange });
    this.counter = labelled("Players", this.number);
    this.rows = COLOURS.map((colour, place) => row(colour, place === 0 ? ME : "able", onchange));
    this.dom = h("div", { class: "cast" }, ...this.rows.map(({ dom }) => dom));
    this.allow([1, 1]);
  }

  get count(): number {
    return Number(this.number.value);
  }

  get players(): PlayerChoice[] {
    return this.rows
      .slice(0, this.count)
      .map(({ temper, profile }) => ({ temper: temper.value as Temper, profile: profile.value as ProfileChoice }));
  }

  /** The place of the first player who is the therapist, or else of the first. */
  get ownPlace(): number {
    const place = this.players.findIndex(({ temper }) => temper === ME);
    return Math.max(place, 0);
  }

  /** Offers these numbers of players, and keeps the choice as near to what it was as they allow. */
  allow([fewest, most]: [number, number]): void {
    const count = Math.min(Math.max(this.count, fewest), most);
    const numbers = COLOURS.map((_, place) => `${place + 1}`).slice(fewest - 1, most);
    fill(this.number, ...options(numbers.map((number) => [number, number])));
    this.number.value = `${count}`;
    this.counter.hidden = most === 1;
    this.showRows();
  }

  private showRows(): void {
    this.rows.forEach(({ dom }, place) => (dom.hidden = place >= this.count));
  }
}

function row(colour: string, firstTemper: Temper, onchange: () => void): Row {
  const temper = h("select", { "aria-label": `Who ${colour} is`, onchange }, ...options(TEMPERS));
  const profile = h("select", { "aria-label": `${colour}'s profile`, onchange }, ...options(PROFILES));
  temper.value = firstTemper;
  const name = h("span", { class: `team ${colour.toLowerCase()}` }, colour);
  return { dom: h("div", {}, name, temper, profile), temper, profile };
}
