/** The buttons with which the therapist plays the child, or one player of a group. */

import { button, fill, h, options, refill } from "../dom";
import type { Instruction, Frame, Whereabouts } from "../protocol";
import { COLOURS } from "./cast";

const OTHER_INSTRUCTIONS: [label: string, instruction: Instruction][] = [
  ["The child goes too far back", { go: "too-far" }],
  ["The child comes too close", { go: "too-close" }],
  ["The child is half hidden", { go: "half-hidden" }],
  ["The child makes a soft sound", { vocalise: 30 }],
  ["The child makes a loud sound", { vocalise: 90 }],
  ["The therapist repeats", { therapist: "repeat" }],
  ["The therapist skips", { therapist: "skip" }],
  ["The therapist says that was right", { therapist: "right" }],
];

export class ChildButtons {
  /** Where each player has been told to be. */
  private whereabouts: Whereabouts[] = [];
  private readonly steered = h("select", { "aria-label": "The player to steer", onchange: () => this.showWalk() });
  private instructions: Instruction[] = [];
  private readonly copy = button("Do the posture", () => this.act("copy"));
  private readonly walk = button("", () => this.act({ go: this.isInPlace ? "away" : "in-place" }));
  private readonly answers = h("span", { class: "row" });
  private readonly other = h("select", { "aria-label": "Something else to do" });
  private readonly doOther = button("Do it", () => this.act(this.instructions[Number(this.other.value)] ?? "copy"));
  readonly dom = h(
    "div",
    { class: "row", role: "group", "aria-label": "As the child" },
    this.steered,
    this.copy,
    this.answers,
    this.walk,
    this.other,
    this.doOther,
  );

  constructor(private readonly perform: (instruction: Instruction) => void) {}

  /** Prepares the buttons for a new game that has these postures and so many players, of whom one is steered. */
  reset(postures: string[], players: number, place: number): void {
    const all = [...postures.map((name): [string, Instruction] => [name, { do: name }]), ...OTHER_INSTRUCTIONS];
    const chosen = this.other.value || "0";
    const colours = COLOURS.slice(0, players);
    this.whereabouts = colours.map(() => "in-place");
    fill(this.steered, ...options(colours.map((colour, at) => [`${at}`, `As ${colour}`])));
    this.steered.selectedIndex = place;
    this.steered.hidden = players === 1;
    this.instructions = all.map(([, instruction]) => instruction);
    fill(this.other, ...options(all.map(([label], at) => [`${at}`, label])));
    this.other.value = chosen;
  }

  show({ words, hasWorld, keys, asking }: Frame): void {
    this.copy.classList.toggle("main", asking !== null);
    this.copy.textContent = hasWorld ? "Make the right choice" : "Do the posture";
    this.showWalk();
    const hadFocus = this.answers.contains(document.activeElement);
    refill(this.answers, [words, keys], () => [
      ...words.map((word) => button(`Say “${word}”`, () => this.act({ say: word }))),
      ...keys.map((key) => button(`Press ${inWords(key)}`, () => this.act({ press: key }))),
    ]);
    if (hadFocus && !this.answers.contains(document.activeElement)) this.copy.focus();
  }

  private get isInPlace(): boolean {
    return this.whereabouts[this.steered.selectedIndex] === "in-place";
  }

  private showWalk(): void {
    this.walk.textContent = this.isInPlace ? "Walk away" : "Come back";
  }

  private act(instruction: Instruction): void {
    const place = this.steered.selectedIndex;
    if (typeof instruction === "object" && "go" in instruction) this.whereabouts[place] = instruction.go;
    this.perform(this.whereabouts.length > 1 ? { for: [place, instruction] } : instruction);
  }
}

/** A script calls the up arrow "ARROWUP". */
function inWords(key: string): string {
  const [, direction] = /^ARROW(\w+)$/i.exec(key) ?? [];
  return direction ? `the ${direction.toLowerCase()} arrow` : key;
}
