/** Sets and paints text in the browser's own fonts. */

import type { PlacedText, BrowserParagraph } from "../protocol";

export type Context2D = CanvasRenderingContext2D;
export type Lines = { lines: string[]; widest: number };

/** The wall looks for the first four too, in the same order. */
const FAMILIES = 'Quicksand, Nunito, "Noto Sans", "DejaVu Sans", ui-rounded, system-ui, sans-serif';
const STARTS_ON_THE_RIGHT = /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;
/** The cache of paragraphs is emptied when it holds this many. */
const MOST_KEPT = 128;

const cache = new Map<string, Lines>();
let measuringContext: OffscreenCanvasRenderingContext2D | undefined;

/** Breaks a paragraph into lines. Text that does not fit in them is replaced by an ellipsis. */
export function layOut(paragraph: BrowserParagraph): Lines {
  const key = JSON.stringify(paragraph);
  const known = cache.get(key);
  if (known) return known;

  measuringContext ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  const context = measuringContext;
  context.font = font(paragraph);
  const widthOf = (text: string): number => context.measureText(text).width;
  const fits = (text: string): boolean => widthOf(text) <= paragraph.width;
  const all = wrap(paragraph.text, fits);
  const lines = all.slice(0, Math.max(paragraph.most_lines, 1));
  if (lines.length < all.length) {
    const last = lines.pop() ?? "";
    lines.push(withEllipsis(last, fits));
  }

  const laidOut = { lines, widest: Math.max(...lines.map(widthOf)) };
  if (cache.size >= MOST_KEPT) cache.clear();
  cache.set(key, laidOut);
  return laidOut;
}

export function paintLabel(context: Context2D, { paragraph, at, colour }: PlacedText): void {
  const [left, top] = at;
  const [red, green, blue, alpha] = colour;
  context.font = font(paragraph);
  context.fillStyle = `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha})`;
  context.direction = STARTS_ON_THE_RIGHT.test(paragraph.text) ? "rtl" : "ltr";
  context.textAlign = paragraph.is_centred ? "center" : "left";
  context.textBaseline = "middle";
  const x = paragraph.is_centred ? left + paragraph.width / 2 : left;
  for (const [row, line] of layOut(paragraph).lines.entries()) {
    context.fillText(line, x, top + (row + 0.54) * paragraph.line_height);
  }
}

function font(paragraph: BrowserParagraph): string {
  return `bold ${paragraph.font_size}px ${FAMILIES}`;
}

/** Breaks between words, and within a word only if it is longer than a line. */
function wrap(text: string, fits: (line: string) => boolean): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ")) {
    const longer = line ? `${line} ${word}` : word;
    if (fits(longer)) {
      line = longer;
      continue;
    }
    if (line) lines.push(line);
    line = "";
    for (const letter of letters(word)) {
      if (line && !fits(line + letter)) {
        lines.push(line);
        line = "";
      }
      line += letter;
    }
  }
  return [...lines, line];
}

function withEllipsis(line: string, fits: (line: string) => boolean): string {
  const kept = letters(line);
  while (kept.length > 0 && !fits(`${kept.join("")}…`)) kept.pop();
  return `${kept.join("")}…`;
}

/** Splits text into letters, each with its combining accents. */
function letters(text: string): string[] {
  return text.match(/.\p{M}*/gu) ?? [];
}
