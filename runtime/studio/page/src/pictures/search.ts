/** Finds pictures by everyday words, whatever their letter case, accents and plurals. */

export type Named = {
  name: string;
  otherNames?: string[];
  /** Its names in the wall's other languages. */
  translations?: string[];
  /** Words that have to do with it. */
  tags?: string;
};

const SMALL_WORDS = ["a", "an", "the", "my", "of", "to", "some"];
const ODD_PLURALS = new Map([
  ["mice", "mouse"],
  ["geese", "goose"],
  ["leaves", "leaf"],
  ["knives", "knife"],
  ["wolves", "wolf"],
  ["scarves", "scarf"],
  ["elves", "elf"],
  ["men", "man"],
  ["women", "woman"],
]);
/** A single letter begins too many words to be of use. */
const SHORTEST_BEGINNING = 2;
/** The rank of a picture that only has to do with what is wanted. */
const BY_TAGS = 4;

/** The pictures that match `query`, best first. */
export function search<T extends Named>(pictures: T[], query: string): T[] {
  const wanted = wantedBy(query);
  if (wanted.length === 0) return [];
  const ranked = pictures.map((picture) => ({ picture, rank: rankOf(picture, wanted) }));
  const found = ranked.filter(({ rank }) => rank >= 0).sort((one, other) => one.rank - other.rank);
  return found.map(({ picture }) => picture);
}

/** Whether a picture that `query` has found is not of that thing, but has to do with it. */
export function isOnlyNear(picture: Named, query: string): boolean {
  return rankOf(picture, wantedBy(query)) === BY_TAGS;
}

function wantedBy(query: string): string[] {
  const asked = wordsOf(query);
  return asked.length > 1 ? asked.filter((word) => !SMALL_WORDS.includes(word)) : asked;
}

/** The place of the first test that the picture passes, or -1. */
function rankOf({ name, otherNames = [], translations = [], tags = "" }: Named, wanted: string[]): number {
  const names = [name, ...otherNames];
  const has = (text: string): boolean => {
    const words = wordsOf(text);
    return wanted.every((one) => words.some((word) => areAlike(word, one)));
  };
  // "Lunchbox" and "lunch box" are the same.
  const isJust = (text: string): boolean => areAlike(wordsOf(text).join(""), wanted.join(""));
  const begins = (text: string): boolean => {
    const words = wordsOf(text);
    return wanted.every((one) => one.length >= SHORTEST_BEGINNING && words.some((word) => word.startsWith(one)));
  };
  const tests = [
    () => isJust(name),
    () => otherNames.some(isJust),
    () => translations.some(isJust),
    () => names.some(has),
    () => has([...names, tags].join(" ")),
    () => translations.some(has),
    () => names.some(begins),
  ];
  return tests.findIndex((passes) => passes());
}

const knownWords = new Map<string, string[]>();

function wordsOf(text: string): string[] {
  let words = knownWords.get(text);
  if (!words) {
    const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("œ", "oe");
    words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
    knownWords.set(text, words);
  }
  return words;
}

function areAlike(one: string, other: string): boolean {
  return (
    one === other || isPluralOf(one, other) || isPluralOf(other, one) || isDoing(one, other) || isDoing(other, one)
  );
}

/** Whether `word` is to `verb` as "eating" is to "eat", "dancing" to "dance" or "sitting" to "sit". */
function isDoing(word: string, verb: string): boolean {
  if (!word.endsWith("ing") || verb.length < 3) return false;
  const stem = word.slice(0, -3);
  return [stem, `${stem}e`, stem.replace(/(.)\1$/, "$1")].includes(verb);
}

function isPluralOf(plural: string, word: string): boolean {
  if (ODD_PLURALS.get(plural) === word) return true;
  if (word.length < 3) return false;
  const ending = plural.slice(word.length);
  if (!plural.startsWith(word)) return plural.endsWith("ies") && word === `${plural.slice(0, -3)}y`;
  // "Planes" are not plans, but "buses" and the Spanish "flores" are plurals.
  return ending === "s" || (ending === "es" && /([sxzor]|[cs]h)$/.test(word)) || (ending === "x" && word.endsWith("u"));
}
