/** The posture editor. */

import { confirm } from "./dialogs";
import { button, fill, h, labelled, options, refill, sentence } from "./dom";
import { Refusal } from "./engine";
import { DraggableFigure } from "./postures/draggable";
import { Portrait } from "./postures/portrait";
import type { Project } from "./project";
import type { Judged, Limb, Sketch, Stance } from "./protocol";
import type { Panel } from "./tabs";

const LIMBS: Limb[] = ["left-arm", "right-arm", "left-leg", "right-leg", "trunk"];
const SCORES = ["✕ missed", "≈ near enough", "✓ correct"];

export function postures(project: Project): Panel {
  const { engine } = project;
  let sketch: Sketch = engine.ask("sketch", { from: "" });
  /** While the therapist poses a child against it. */
  let child: Stance | null = null;

  const from = h("select", { onchange: () => start() });
  const both = h("input", { type: "checkbox" });
  const testing: HTMLInputElement = h("input", {
    type: "checkbox",
    onchange: () => [(child = testing.checked ? sketch.stance : null), show()],
  });
  const field = (name: "name" | "description" | "command", placeholder: string): HTMLInputElement =>
    h("input", {
      name,
      placeholder,
      oninput: (event: Event) => change({ [name]: (event.target as HTMLInputElement).value }),
    });
  const fields = [
    field("name", "teapot"),
    field("description", "I am a teapot."),
    field("command", "Be a teapot!"),
  ] as const;
  const room: HTMLInputElement = h("input", {
    type: "range",
    min: 0.5,
    max: 1.8,
    step: 0.1,
    oninput: () => change({ room: Number(room.value) }),
  });
  const ticks: HTMLInputElement[] = LIMBS.map(() =>
    h("input", { type: "checkbox", onchange: () => change({ matters: LIMBS.filter((_, at) => ticks[at]?.checked) }) }),
  );
  const [remark, verdict, examples] = [
    h("p", { role: "status", id: "remark" }),
    h("b", { role: "status", id: "verdict" }),
    h("div", { class: "examples" }),
  ];
  /** The pictures of the examples are kept, so that they do not flicker during a drag. */
  const portraits: Portrait[] = [];
  const dolls = [false, true].map(
    (from_side) =>
      new DraggableFigure(engine, from_side, (joint, to) => {
        const stance = engine.ask("drag", { stance: child ?? sketch.stance, joint, to, from_side, both: both.checked });
        if (child) child = stance;
        change(child ? {} : { stance });
      }),
  );

  const draft = () => engine.ask("posture", { sketch, child: child ?? sketch.stance });
  function change(part: Partial<Sketch>): void {
    sketch = { ...sketch, ...part };
    project.storeSketch(sketch);
    show();
  }
  function start(next = engine.ask("sketch", { from: from.value })): void {
    [sketch, child, testing.checked, room.value] = [next, null, false, `${next.room}`];
    [fields[0].value, fields[1].value, fields[2].value] = [next.name, next.description, next.command];
    show();
  }
  function show(): void {
    const drafted = draft();
    const { figure, matters, doubt } = drafted;
    for (const doll of dolls) {
      if (child) doll.show({ figure: drafted.child.figure, is_max: false, glowing: [] }, figure);
      else doll.show({ figure, is_max: true, glowing: matters });
    }
    ticks.forEach((tick, at) => (tick.checked = matters.some((limb) => limb === LIMBS[at])));
    [remark.className, remark.textContent] = ["warning", doubt ? sentence(doubt) : ""];
    const { score, limb } = drafted.child;
    verdict.textContent =
      child && score !== null ? `${SCORES[score]}${score < 2 ? `: move the ${limb?.replace("-", " ")}` : ""}` : "";
    fill(examples, ...drafted.examples.map((judged, at) => example(judged, (portraits[at] ??= new Portrait(engine)))));
  }
  async function save(): Promise<void> {
    const { name, text, problem } = draft();
    if (problem || !name || !text) throw new Refusal(problem ?? "the posture is not finished");
    const file = [...project.files.keys()].find((it) => it.replace(/^.*\/|\.txt$/g, "") === `${name}.ron`);
    const isKnown = engine.ask("postures", {}).some((posture) => posture.name === name);
    const warning = file
      ? "Its file is written anew, without any checks that were written by hand."
      : "In this game, yours takes the place of the built-in one.";
    if (isKnown && !(await confirm(`Replace ${name}?`, warning, "Replace it"))) return;
    await project.setFile(file ?? `${name}.ron`, new TextEncoder().encode(text));
    [remark.className, from.value] = ["good", name];
    fill(remark, "It is in the game. Ask for it with ", h("code", {}, `DemonstrateAnimatedPose("${name}");`));
  }

  project.opened.on(() => start(project.game.sketch ?? engine.ask("sketch", { from: "" })));
  project.filesChanged.on(() => {
    const names = engine
      .ask("postures", {})
      .filter((it) => !it.isMovement)
      .map((it) => it.name);
    refill(from, names, () =>
      options([["", "standing at ease"], ...names.map((name): [string, string] => [name, name])]),
    );
  });
  const form = h(
    "div",
    { class: "form" },
    labelled("Name", fields[0]),
    labelled("Max says of himself", fields[1]),
    labelled("Max tells the child", fields[2]),
    h(
      "fieldset",
      {},
      h("legend", {}, "What matters"),
      ...LIMBS.map((limb, at) => labelled(limb.replace("-", " "), ticks[at] as HTMLElement)),
    ),
    labelled("From strict to generous", room),
    button("Add to the game", save, { class: "main" }),
  );
  const dom = h(
    "div",
    { class: "postures" },
    h(
      "div",
      { class: "row" },
      labelled("Start from", from),
      labelled("Move both sides", both),
      labelled("Pose a child against it", testing),
    ),
    h("div", { class: "bench" }, ...dolls.map((doll) => doll.dom), form),
    remark,
    h("h2", {}, "What would pass ", verdict),
    examples,
  );
  return { label: "Postures", dom };
}

function example({ figure, score }: Judged, portrait: Portrait): Node {
  portrait.show({ figure, is_max: false, glowing: [] });
  return h("figure", { class: `score-${score}` }, portrait.dom, h("figcaption", {}, SCORES[score ?? 0]));
}
