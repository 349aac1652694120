/** The pictures that the stage is showing, decoded by the browser. */

import { h } from "../dom";
import type { Bytes, Files } from "../engine";
import { blobOf } from "../files";
import type { Pictures } from "../paint/renderer";

/** A larger picture is shrunk to this many pixels a side, as it is on the wall. */
const KEPT_SIDE = 1536;
/** Beyond this many, the pictures that are out of sight are dropped. */
const MOST_KEPT = 40;

type Entry = { bytes: Bytes; decoded?: HTMLCanvasElement };

export class PictureCache {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly onDecoded: () => void) {}

  /** The pictures that can be painted now. One whose file has since changed is forgotten. */
  ready(files: Files): Pictures {
    const pictures: Pictures = new Map();
    for (const [name, { bytes, decoded }] of this.entries) {
      if (files.get(name) !== bytes) this.entries.delete(name);
      else if (decoded) pictures.set(name, decoded);
    }
    return pictures;
  }

  /** Starts to decode any of these pictures that is new. */
  want(names: string[], files: Files): void {
    for (const name of this.entries.keys()) {
      if (this.entries.size > MOST_KEPT && !names.includes(name)) this.entries.delete(name);
    }
    for (const name of names) {
      const bytes = files.get(name);
      if (!bytes || this.entries.has(name)) continue;
      const entry = { bytes };
      this.entries.set(name, entry);
      void this.decode(entry);
    }
  }

  private async decode(entry: Entry): Promise<void> {
    const image = new Image();
    image.src = URL.createObjectURL(blobOf(entry.bytes));
    try {
      await image.decode();
    } catch {
      // A damaged picture is left out, as it is on the wall.
      return;
    } finally {
      URL.revokeObjectURL(image.src);
    }
    const scale = Math.min(1, KEPT_SIDE / Math.max(image.width, image.height));
    const canvas = h("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    entry.decoded = canvas;
    this.onDecoded();
  }
}
