/** A row of the form for each kind of field. */

import { button, type Child, h, labelled, options, refill } from "../dom";
import { changesToKeep, pickNamedPicture, pictureUrl } from "../pictures/chooser";
import type { Project } from "../project";
import type { FormControl, FormField } from "../protocol";
import { recorder } from "../recorder";
import type { Editing } from "./editing";
import { musicControls } from "./music";
import { postureButton, postureList } from "./postures";

export type Row = {
  dom: HTMLElement;
  /** Shows the field as the game now has it, with the checker's `problems` there. */
  show(field: FormField, problems: string[]): void;
};

type Typed = Extract<FormControl, { kind: "number" | "text" | "line" | "answer" }>;

/** `label` is what the row is called, which for a line is not written beside it. */
export function rowFor(first: FormField, label: string, editing: Editing, project: Project): Row {
  const { id } = first;
  const remark = h("p", { id: `remark-${id}`, class: "remark", role: "status" });
  const beside = h("span", { class: "row beside" });
  const before = h("span", { class: "context" });
  const box = isTyped(first.control) ? typingBox(first, first.control, label, editing) : undefined;
  const hasHeading = first.control.kind !== "switch" && (first.is_setting || first.control.kind !== "line");
  const heading = hasHeading && h(box ? "label" : "span", { class: "label", for: box ? box.id : false }, label);
  const controls = h("div", { class: "controls" }, before, box, beside);
  const dom = h("div", { class: `field of-${first.control.kind}` }, heading, controls, remark);
  // A take is stored under the words that it began with, so they must not change until it ends.
  box?.addEventListener("beforeinput", (event) => {
    if (beside.querySelector("line-recorder .stop")) event.preventDefault();
  });

  const show = (field: FormField, problems: string[]): void => {
    const { control } = field;
    const said = editing.remarks.get(id);
    const isBeingTyped = editing.typedId === id;
    if (box && isTyped(control) && !isBeingTyped) setText(box, String(control.value));
    if (box && field.is_optional) box.placeholder = placeholderOf(field);
    box?.setAttribute("aria-invalid", String(isBeingTyped && !!said?.isRefusal));
    before.textContent = control.kind === "line" ? control.before : "";
    refill(beside, [control, field.usual, pictureOf(field, project)], () => controlsOf(field, label, editing, project));
    const kept = said?.isRefusal && box ? "The game keeps what it had." : "";
    const text = [said?.text ?? "", kept, ...problems].join(" ").trim();
    if (remark.textContent !== text) remark.textContent = text;
    remark.classList.toggle("error", !!said?.isRefusal);
  };
  return { dom, show };
}

function placeholderOf({ id, usual }: FormField): string {
  if (!id.startsWith("task")) return "None";
  return usual ?? (id.endsWith("Praise") ? "A cheer of Max's choosing" : "Max's usual words");
}

function isTyped(control: FormControl): control is Typed {
  return ["number", "text", "line", "answer"].includes(control.kind);
}

function typingBox(
  { id }: FormField,
  control: Typed,
  label: string,
  editing: Editing,
): HTMLInputElement | HTMLTextAreaElement {
  const box = control.kind === "number" ? numberBox(control) : h("textarea", { rows: 1, dir: "auto" });
  box.id = `field-${id}`;
  box.setAttribute("aria-label", label);
  box.setAttribute("aria-describedby", `remark-${id}`);
  box.addEventListener("input", () => {
    const isNumber = control.kind === "number" && box.value !== "";
    editing.type(id, isNumber ? Number(box.value) : box.value);
    fitRows(box);
  });
  box.addEventListener("blur", () => editing.endTyping());
  return box;
}

function numberBox({ low, high, is_whole }: Extract<Typed, { kind: "number" }>): HTMLInputElement {
  return h("input", { type: "number", min: low, max: high, step: is_whole ? 1 : "any" });
}

function setText(box: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (box.value !== text) box.value = text;
  fitRows(box);
}

/** This is for browsers that cannot yet size a box by its text. */
function fitRows(box: HTMLInputElement | HTMLTextAreaElement): void {
  if (!(box instanceof HTMLTextAreaElement)) return;
  const LETTERS_IN_ROW = 56;
  const rows = box.value.split("\n").map((line) => Math.max(1, Math.ceil(line.length / LETTERS_IN_ROW)));
  box.rows = rows.reduce((sum, count) => sum + count);
}

function pictureOf({ control, usual }: FormField, project: Project): string {
  if (control.kind !== "picture" && control.kind !== "answer") return "";
  const name = control.value || usual;
  return name ? pictureUrl(name, project) : "";
}

/** All of a row's controls, apart from the box that is typed in. */
function controlsOf(field: FormField, label: string, editing: Editing, project: Project): Child[] {
  const { id, control } = field;
  const none =
    field.is_optional &&
    control.value !== "" &&
    button("None", () => editing.set(id, ""), { "aria-label": `None: ${label}` });
  switch (control.kind) {
    case "number":
      return [h("span", { class: "context" }, `${control.low} to ${control.high} ${control.unit}`)];
    case "switch": {
      const onchange = (): unknown => editing.set(id, !control.value);
      return [labelled(label, h("input", { type: "checkbox", checked: control.value, onchange }))];
    }
    case "choice": {
      const menu = h("select", { "aria-label": label }, ...options(control.choices.map((it) => [it, it])));
      menu.value = control.value;
      menu.addEventListener("change", () => editing.set(id, menu.value));
      return [menu];
    }
    case "text":
      return [];
    case "line": {
      const isWhole = control.before === "" && control.after === "";
      const words = control.value || (field.usual ?? "");
      return [isWhole ? recorder(project, words) : h("span", { class: "context" }, control.after)];
    }
    case "picture":
    case "answer": {
      const wish =
        control.kind === "answer" ? { word: control.value, asksName: true } : { isBackdrop: field.is_backdrop };
      const choose = async (): Promise<void> => {
        const chosen = await pickNamedPicture(project, { title: label, ...wish });
        if (!chosen) return;
        const refusal = editing.set(id, chosen.name, changesToKeep(chosen.picture, chosen.name, project));
        if (!refusal) project.pictureChosen.emit(chosen.name);
      };
      const src = pictureOf(field, project);
      const emptyFrame = control.kind === "answer" && h("span", { class: "no-picture" }, "No picture");
      const picture = src === "" ? emptyFrame : h("img", { alt: "", src });
      return [picture, button("Choose a picture", choose, { "aria-label": `Choose a picture: ${label}` }), none];
    }
    case "music":
      return [...musicControls(field, control.value, label, editing, project), none];
    case "posture":
      return [postureButton(id, control.value, label, editing, project), none];
    case "postures":
      return postureList(id, control, label, editing, project);
  }
}
