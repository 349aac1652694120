/** Gives one of a visit's games the picture by which the child will choose it. */

import { pick } from "../dialogs";
import { unusedName } from "../drafts";
import { create } from "../open";
import { programmeOpened } from "../programmes";
import type { Project } from "../project";
import { draftOf, isOwn, keyOf, titleOf } from "../visit/activities";
import { keepPicture, pickPicture } from "./chooser";

/**
 * Asks which of `games` is meant, and for its picture. A built-in game cannot change, so a copy of it gets the picture.
 * Returns what stood for the game in the visit, and what stands for it now.
 */
export async function changeCover(games: string[], project: Project): Promise<[string, string] | undefined> {
  const choiceOf = (key: string): [string, string, string] => [titleOf(key, project.engine), "", key];
  const key = games.length > 1 ? await pick("Which game's picture?", games.map(choiceOf)) : games[0];
  if (!key) return undefined;
  const picture = await pickPicture(project, { title: `A picture for ${titleOf(key, project.engine)}` });
  if (!picture) return undefined;
  if (isOwn(key)) {
    const draft = draftOf(key);
    if (!draft) return undefined;
    await project.open(draft);
  } else {
    await create(project, { ...project.engine.ask("template", { name: key }), name: unusedName(`my-${key}`) });
  }
  await keepPicture(picture, "cover", project);
  // Opening a game may have brought another panel into view.
  programmeOpened.emit("visit");
  return [key, keyOf(project.game)];
}
