/** Modal dialogs. */

import { button, type Child, h, labelled, sentence } from "./dom";
import { Refusal } from "./engine";
import { markFocus } from "./focus";

/** Shows what `content` makes, until that calls `close` or the therapist cancels, which gives undefined. */
export function dialog<T>(
  title: string,
  content: (close: (result: T) => void) => Child[],
  cancelLabel = "Cancel",
): Promise<T | undefined> {
  return new Promise((resolve) => {
    let result: T | undefined;
    // The browser gives the focus back to the control that had it, unless that has been drawn afresh.
    const restoreFocus = markFocus();
    const box = h("dialog", { "aria-label": title });
    const close = (given?: T): void => {
      result = given;
      box.close();
    };
    const cancel = button(cancelLabel, () => close());
    const footer = h("p", { class: "row end" }, cancel);
    box.append(h("div", {}, h("h2", {}, title), ...content(close), footer));
    box.addEventListener("close", () => {
      box.remove();
      restoreFocus();
      resolve(result);
    });
    document.body.append(box);
    box.showModal();
  });
}

export async function showMessage(title: string, ...lines: Child[]): Promise<void> {
  await dialog(title, () => lines.map((line) => (typeof line === "string" ? h("p", {}, line) : line)), "Close");
}

export async function confirm(title: string, line: string, yesLabel: string): Promise<boolean> {
  const answer = await dialog<true>(title, (close) => [
    h("p", {}, line),
    button(yesLabel, () => close(true), { class: "grave" }),
  ]);
  return answer ?? false;
}

export function pick<T>(title: string, choices: [label: string, detail: string, value: T][]): Promise<T | undefined> {
  const choiceButton = (close: (value: T) => void, [label, detail, value]: [string, string, T]): Node =>
    h("button", { class: "choice", onclick: () => close(value) }, h("b", {}, label), " ", h("span", {}, detail));
  return dialog<T>(title, (close) => choices.map((choice) => choiceButton(close, choice)));
}

/** Asks for text, and returns what `accept` makes of it. If that throws a `Refusal`, the dialog shows it and stays. */
export function askForText<T>(
  title: string,
  label: string,
  field: HTMLInputElement | HTMLTextAreaElement,
  accept: (text: string) => T,
): Promise<T | undefined> {
  const problem = h("p", { class: "error", role: "alert" });
  const asked = dialog<T>(title, (close) => {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      try {
        close(accept(field.value));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problem.textContent = sentence(error.message);
      }
    };
    return [h("form", { onsubmit }, labelled(label, field), " ", h("button", { class: "main" }, "OK"), problem)];
  });
  if (field instanceof HTMLInputElement) field.select();
  // What is typed here is not stored until OK is pressed, so the browser is told to ask before it leaves the page.
  const warnOfLoss = (event: Event): void => {
    if (field.value !== field.defaultValue) event.preventDefault();
  };
  addEventListener("beforeunload", warnOfLoss);
  return asked.finally(() => removeEventListener("beforeunload", warnOfLoss));
}

/** Lets the therapist choose files from their computer. */
export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", multiple });
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.click();
  });
}
