// Takes the symbols that the studio offers from their package, as `symbols.json` selects them.

import { readFileSync } from "node:fs";
import type { LibrarySymbol } from "./src/pictures/symbols";

/** The folders of the packages that the symbols and their names come from. */
export const SYMBOL_PACKAGES = ["node_modules/openmoji", "node_modules/emojibase-data"];

/** What `symbols.json` says of OpenMoji's pictures, each of which it knows by its annotation. */
type Selection = {
  /** The subgroups that are offered, under each topic. */
  topics: Record<string, string[]>;
  /** Patterns for the pictures to take from outside Unicode's emoji. */
  extras: string[];
  /** Patterns for the pictures to leave out, under each reason. */
  leftOut: Record<string, string[]>;
  /** The people who are offered in every skin tone. */
  inEveryTone: string[];
  /** What a family would call a picture. The first word becomes its name. */
  everyday: Record<string, string>;
  /** Everyday things that have no picture, under the nearest one. */
  near: Record<string, string>;
};
type Emoji = Record<"hexcode" | "group" | "subgroups" | "annotation" | "tags" | "openmoji_tags" | "skintone", string>;

function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8")) as T;
}

/** A symbol's drawing, with a size and with the credit that must go wherever it goes. */
function credited(hexcode: string, name: string): string {
  const original = readFileSync(`node_modules/openmoji/color/svg/${hexcode}.svg`, "utf8");
  const drawing = original.replace(/>\s+/g, ">");
  const credit =
    `<title>${name}</title><desc>Designed by OpenMoji (https://openmoji.org/), the open-source emoji and icon ` +
    "project. Licence: CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). The drawing is unchanged.</desc>";
  return drawing.replace(/^<svg([^>]*)>/, `<svg width="768" height="768"$1>${credit}`);
}

export function symbols(): LibrarySymbol[] {
  const { topics, extras, leftOut, inEveryTone, everyday, near } = readJson<Selection>("symbols.json");
  const anyOf = (patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})$`);
  const [wantedExtra, unwanted] = [anyOf(extras), anyOf(Object.values(leftOut).flat())];
  const untoned = (annotation: string): string => annotation.replace(/: [\w-]+ skin tone$/, "");
  const isOffered = ({ group, annotation, skintone }: Emoji): boolean => {
    if (skintone !== "") return inEveryTone.includes(untoned(annotation));
    return group.startsWith("extras") ? wantedExtra.test(annotation) : !unwanted.test(annotation);
  };
  const offered = readJson<Emoji[]>("node_modules/openmoji/data/openmoji.json").filter(isOffered);
  const translations = ["es", "fr"].map((language) => {
    const labels = readJson<{ hexcode: string; label: string }[]>(
      `node_modules/emojibase-data/${language}/compact.json`,
    );
    return new Map(labels.map(({ hexcode, label }) => [hexcode, label]));
  });

  const symbolOf = ({ hexcode, annotation, tags, openmoji_tags }: Emoji, topic: string): LibrarySymbol => {
    const plain = untoned(annotation).replace("keycap: ", "").replace(":", ",");
    const [name = plain, ...others] = everyday[untoned(annotation)]?.split(", ") ?? [];
    return {
      name,
      topic,
      otherNames: [...others, plain],
      translations: translations.flatMap((labels) => labels.get(hexcode.replace(/-1F3F[B-F]$/, "")) ?? []),
      tags: `${tags} ${openmoji_tags} ${near[annotation] ?? ""}`,
      svg: credited(hexcode, name),
    };
  };
  return Object.entries(topics).flatMap(([topic, subgroups]) => {
    const inTopic = subgroups.flatMap((subgroup) => offered.filter((emoji) => emoji.subgroups === subgroup));
    return inTopic.map((emoji) => symbolOf(emoji, topic));
  });
}
