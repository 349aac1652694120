/** Planning a session: goals in, and a preview of what they give. */

import { button, fill, h, labelled, sentence } from "./dom";
import { Refusal } from "./engine";
import type { Play } from "./play";
import { formatClock } from "./play/inspector";
import type { Project } from "./project";
import type { Aim, Plan, Wish } from "./protocol";
import type { Panel } from "./tabs";

const USUAL_SKILL = 2.5;

export function planner(project: Project, play: Play): Panel {
  const [sliders, preview] = [h("div", { class: "goals" }), h("div", { id: "plan", "aria-live": "polite" })];
  let wish: Wish = { goals: {}, skills: {}, minutes: null };
  let [seed, isShown] = [1, false];
  const attempt = (act: () => void): void => {
    try {
      act();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(preview, h("p", { class: "error" }, sentence(error.message)));
    }
  };
  const update = (): void =>
    attempt(() => {
      const { plan, text } = project.engine.ask("plan", { wish, seed, name: project.game.name });
      const begin = () => project.engine.ask("begin", { how: { planned: plan } });
      const download = h("a", {
        download: `${project.game.name}.plan`,
        href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`,
      });
      const buttons = [
        button("Play this plan", () => play.watch("an able child, with the plan", begin), { class: "main" }),
        button("Another", () => [(seed += 1), update()]),
        button("Save it", () => download.click()),
      ];
      fill(
        preview,
        h("h2", {}, "Wanted and planned"),
        intensities(plan),
        h("h2", {}, "Timeline"),
        timeline(plan),
        h("p", { class: "row" }, ...buttons),
      );
    });
  const slider = (
    label: string,
    range: { min: number; max: number; step: number; value: number },
    set: (value: number) => void,
    lowest?: string,
  ): Node => {
    const input = h("input", { type: "range", ...range, "aria-label": label, onchange: update });
    const shown = h("output");
    const follow = (): string => (shown.value = lowest && input.valueAsNumber === range.min ? lowest : input.value);
    input.addEventListener("input", () => [set(input.valueAsNumber), follow()]);
    follow();
    return h("span", {}, input, " ", shown);
  };
  const row = (name: string): Node[] => {
    const setGoal = (value: number): unknown =>
      value < 0 ? Reflect.deleteProperty(wish.goals, name) : (wish.goals[name] = value);
    return [
      h("b", {}, name),
      slider(`Goal: ${name}`, { min: -1, max: 10, step: 1, value: wish.goals[name] ?? -1 }, setGoal, "any"),
      slider(
        `Skill: ${name}`,
        { min: 1, max: 5, step: 0.5, value: wish.skills[name] ?? USUAL_SKILL },
        (it) => (wish.skills[name] = it),
      ),
    ];
  };
  const show = (): void => {
    if (!isShown) return;
    fill(sliders);
    attempt(() => {
      const names = project.engine.ask("objectives", {});
      const minutes: HTMLInputElement = h("input", {
        type: "number",
        min: 1,
        max: 60,
        step: 0.5,
        value: wish.minutes ?? "",
        placeholder: "usual",
      });
      minutes.addEventListener("change", () => [
        (wish.minutes = minutes.value ? minutes.valueAsNumber : null),
        update(),
      ]);
      fill(
        sliders,
        h("span"),
        h("b", {}, "How much"),
        h("b", {}, "The child's skill"),
        ...names.flatMap(row),
        labelled("Minutes", minutes),
      );
      update();
    });
  };
  project.opened.on(() => (wish = { goals: {}, skills: {}, minutes: null }));
  project.wasChecked.on(show);
  const about = h("p", {}, "On the wall, each skill comes from the child's own record. With no goal set, each is 5.");
  return {
    label: "Plan",
    dom: h("div", { class: "prose" }, h("h2", {}, "Goals"), about, sliders, preview),
    shown: (now) => (isShown = now) && show(),
  };
}

function intensities({ objectives }: Plan): Node {
  const aims = Object.entries(objectives);
  const top = Math.max(1, ...aims.flatMap(([, it]) => [it.desired ?? 0, it.achieved]));
  const bar = (kind: string, value: number): Node =>
    h("span", { class: kind, style: `width: ${(100 * value) / top}%` });
  const row = ([name, { desired, achieved }]: [string, Aim]): Node[] => [
    h("span", {}, name),
    h("span", { class: "bars" }, bar("wanted", desired ?? 0), bar("planned", achieved)),
    h("span", {}, desired === null ? `${achieved}` : `${achieved} of ${desired} wanted`),
  ];
  return h("div", { class: "goals" }, ...aims.flatMap(row));
}

function timeline({ beats, length_s }: Plan): Node {
  const row = ({ at_s, name, events }: Plan["beats"][number]): Node[] => [
    h("span", {}, `${formatClock(at_s).replace(/\.\d+$/, "")} ${name}`),
    h(
      "span",
      { class: "moments" },
      ...events.map(([second, event, amount]) =>
        h("span", { title: `${event} × ${amount}`, style: `left: ${(100 * second) / length_s}%` }),
      ),
    ),
    h("span"),
  ];
  return h("div", { class: "goals" }, ...beats.flatMap(row));
}
