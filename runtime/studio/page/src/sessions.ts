/** The questions that come with a zip of sessions: its password, and which session is meant. */

import { askForText, pick } from "./dialogs";
import { h } from "./dom";
import { Refusal } from "./engine";
import type { SessionEntry } from "./protocol";

type Unlocked<Opened> = Exclude<Opened, { kind: "locked" }>;

/** Opens a file with `attempt`. If it is locked, this asks until a password opens it or the therapist cancels. */
export async function unlock<Opened extends { kind: string }>(
  attempt: (password: string) => Opened,
): Promise<Unlocked<Opened> | undefined> {
  const isUnlocked = (opened: Opened): opened is Unlocked<Opened> => opened.kind !== "locked";
  const opened = attempt("");
  if (isUnlocked(opened)) return opened;
  return askForText("This zip is locked", "Its password", h("input", { type: "password" }), (password) => {
    const opened = attempt(password);
    if (!isUnlocked(opened)) throw new Refusal("that is not its password");
    return opened;
  });
}

export async function chooseSession(sessions: SessionEntry[]): Promise<SessionEntry | undefined> {
  const choices = sessions.map((session): [string, string, SessionEntry] => [
    startOf(session),
    `${session.child} plays ${session.game}`,
    session,
  ]);
  return sessions.length > 1 ? pick("Which session?", choices) : sessions[0];
}

export function startOf({ start }: SessionEntry): string {
  return String(start).slice(0, 16).replace("T", " ");
}
