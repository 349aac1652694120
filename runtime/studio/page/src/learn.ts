/** The tutorial, and the reference that lists every word of the language. */

import { showMessage } from "./dialogs";
import { button, fill, h, labelled } from "./dom";
import { unusedName } from "./drafts";
import type { Project } from "./project";
import type { Panel } from "./tabs";
import { setView } from "./view";

const EXAMPLES = "code.language-acta";
const SCRIPTING_HEADING = "Writing a script";

function tutorial(): HTMLElement {
  const dom = h("div", { class: "prose" });
  dom.innerHTML = TUTORIAL;
  return dom;
}

export function firstExample(): string {
  return tutorial().querySelector(EXAMPLES)?.textContent ?? "";
}

export function learn(project: Project): Panel {
  const dom = tutorial();
  for (const code of dom.querySelectorAll(EXAMPLES)) {
    const use = button("Open this example", () => project.create(unusedName("example"), code.textContent ?? ""));
    code.parentElement?.after(h("p", {}, use, " Your own game stays in My games."));
  }
  // While the form is in use, the tutorial stops before its first script.
  const scripting = [...dom.querySelectorAll("h3")].find((heading) => heading.textContent === SCRIPTING_HEADING);
  const showScript = button("show the script", () => setView("script"), { class: "link" });
  scripting?.before(h("p", { class: "not-scripting" }, "To write a game of your own, ", showScript, " and read on."));
  for (let it: Element | null = scripting ?? null; it; it = it.nextElementSibling) it.classList.add("scripting");
  return { label: "Learn", dom };
}

export function words({ engine }: Project): Panel {
  const { version, words: sections } = engine.ask("about", {});
  const list = h("div");
  const show = (): void => {
    const wanted = filter.value.trim().toLowerCase();
    const found = sections.flatMap(([title, all]) => {
      const words = all.filter((word) => word.join(" ").toLowerCase().includes(wanted));
      const entries = words.flatMap(([name, help]) => [h("dt", {}, h("code", {}, name)), h("dd", {}, help)]);
      return words.length > 0 ? [h("h2", {}, title), h("dl", {}, ...entries)] : [];
    });
    if (found.length > 0) fill(list, ...found);
    else fill(list, h("p", {}, "No word mentions that."));
  };
  const filter = h("input", { type: "search", oninput: show });
  const showLicences = (): Promise<void> => {
    const text = document.querySelector<HTMLTemplateElement>("template#licences")?.content.textContent ?? "";
    return showMessage("Licences", h("pre", { tabindex: 0 }, text));
  };
  // The list is long, so it is in the page only while it is in view.
  const shown = (isShown: boolean): void => (isShown ? show() : fill(list));
  const footer = h("p", {}, `Playwall ${version} `, button("Licences", showLicences, { class: "link" }));
  return { label: "Words", dom: h("div", { class: "prose" }, labelled("Look for", filter), list, footer), shown };
}
