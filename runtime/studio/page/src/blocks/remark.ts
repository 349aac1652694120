/** Says whether the task can be done, in the words that the blocks show. */

import { type Child, h, sentence } from "../dom";
import type { Finding, TaskRemark } from "../protocol";
import { wordsOnBlock } from "./kinds";

/** A problem in the game that the task's own check does not find, such as an unknown posture. */
export function remarkFrom(error: string): TaskRemark {
  const cause = /^error: (.*)/.exec(error)?.[1] ?? error;
  const remedy = /\^+ (.*)/.exec(error)?.[1] ?? "";
  return { cause, remedy, is_error: true, line: null };
}

/** What has gone wrong with the task as a whole for a simulated child, such as running out of time. */
export function remarkOnPlay(findings: Finding[]): TaskRemark | undefined {
  const finding = findings.find(({ problem, story }) => story !== null && problem.range[1] === 0);
  if (!finding) return undefined;
  const { message, remedy, isError } = finding.problem;
  return { cause: message, remedy, is_error: isError, line: null };
}

export function paragraphs(remark: TaskRemark | undefined): Child[] {
  if (!remark) return [h("p", { class: "sound" }, "This task can be done.")];
  if (isUnbegun(remark)) return [h("p", {}, "Now add the steps, from Actions and Carrying.")];
  return [
    h("p", { class: remark.is_error ? "error" : "warning" }, inBlockWords(remark.cause)),
    remark.remedy && h("p", {}, inBlockWords(remark.remedy)),
  ];
}

/** A task with no step has no mistake to point at. */
export function isUnbegun(remark: TaskRemark): boolean {
  return remark.cause === "this task has no step";
}

/** The checker puts the text's own words in backticks, and any example of text after ", as in: ". */
function inBlockWords(message: string): string {
  const [withoutExample = ""] = message.split(", as in: ");
  const worded = withoutExample.replace(/`(\w+)`/g, (_, word: string) => wordsOnBlock(word));
  return sentence(worded.replaceAll("the scene", "the room"));
}
