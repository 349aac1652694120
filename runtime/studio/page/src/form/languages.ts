/** Asks for the Spanish and French of the lines that Playwall has no translation of. */

import { type Child, h, sentence } from "../dom";
import { Refusal } from "../engine";
import type { Project } from "../project";
import type { NeededRows } from "../protocol";

const NAMES = new Intl.DisplayNames(["en"], { type: "language" });

/** The rows that the game needs, as a key that does not change while translations are typed. */
export function neededKey(needed: NeededRows[]): unknown {
  return needed.map(({ code, rows }) => [code, rows.map(([english]) => english)]);
}

export function languageRows(needed: NeededRows[], project: Project): Child[] {
  if (needed.length === 0) return [h("p", {}, "This game is written for one language, or has a mistake.")];
  const english = [...new Set(needed.flatMap(({ rows }) => rows.map(([line]) => line)))];
  if (english.length === 0) return [h("p", { class: "good" }, "Max can say all of this game in Spanish and French.")];
  const advice =
    "The game's own lines are translated already. Max plays in English until these have a translation too. " +
    "Keep any {} where the part that varies belongs.";
  const item = (line: string): Node =>
    h("div", { class: "field" }, h("b", {}, line), ...needed.map((language) => boxFor(line, language, project)));
  return [h("p", {}, advice), ...english.map(item)];
}

function boxFor(english: string, { file, code, rows }: NeededRows, project: Project): Child {
  const row = rows.find(([line]) => line === english);
  if (!row) return false;
  const language = NAMES.of(code) ?? code;
  const remark = h("span", { class: "remark error", role: "status" });
  const oninput = (): void => {
    remark.textContent = "";
    try {
      project.engine.ask("translate", { file, row: [english, box.value] });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark.textContent = sentence(error.message.replace(/^row \d+: /, ""));
      return;
    }
    void project.changeFiles(`a change to the ${language}`, new Map([[file, project.engine.bytes]]));
  };
  const box = h("input", { lang: code, value: row[1], "aria-label": `${language} for “${english}”`, oninput });
  return h("label", { class: "translation" }, h("span", {}, language), box, remark);
}
