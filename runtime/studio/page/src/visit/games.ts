/** The games that a visit can have, with the covers that the wall shows for them. */

import { dialog } from "../dialogs";
import { h } from "../dom";
import * as drafts from "../drafts";
import { forEngine } from "../programmes";
import type { Project } from "../project";
import type { VisitParts } from "../protocol";
import { draftOf, keyOf, titleOf } from "./activities";

export class Catalogue {
  readonly parts: VisitParts;
  /** The address of each own game's cover, and the time of the draft that it was made from. */
  private readonly ownCovers = new Map<string, { changed: number; url: Promise<string> }>();

  constructor(readonly project: Project) {
    this.parts = project.engine.ask("visit-parts", {});
  }

  /** The picture of a "break", a "choice" or a "reward". */
  art(kind: string): HTMLImageElement {
    return svgImage(this.parts.art[kind]);
  }

  titleOf(key: string): string {
    return titleOf(key, this.project.engine);
  }

  cover(key: string): HTMLImageElement {
    const draft = draftOf(key);
    if (!draft) return svgImage(this.parts.covers[key] ?? this.parts.art.choice);
    const image = h("img", { alt: "" });
    void this.ownCover(draft).then((url) => (image.src = url));
    return image;
  }

  /** Asks for a game, other than those that are `taken`. */
  pick(title: string, taken: string[] = []): Promise<string | undefined> {
    const summaries = new Map(this.project.engine.ask("about", {}).templates);
    return dialog<string>(title, (close) => {
      const tile = (key: string): Node =>
        h(
          "button",
          { onclick: () => close(key), title: summaries.get(key) ?? false },
          this.cover(key),
          this.titleOf(key),
        );
      const gallery = (heading: string, keys: string[]): Node[] => {
        const free = keys.filter((key) => !taken.includes(key));
        return free.length > 0 ? [h("h3", {}, heading), h("div", { class: "gallery" }, ...free.map(tile))] : [];
      };
      return [...gallery("Built in", [...summaries.keys()]), ...gallery("My games", drafts.all().map(keyOf))];
    });
  }

  private ownCover(draft: drafts.Draft): Promise<string> {
    const known = this.ownCovers.get(draft.id);
    if (known?.changed === draft.changed) return known.url;
    void known?.url.then((url) => URL.revokeObjectURL(url));
    const url = this.drawCover(draft);
    this.ownCovers.set(draft.id, { changed: draft.changed, url });
    return url;
  }

  private async drawCover(draft: drafts.Draft): Promise<string> {
    const files = await drafts.filesOf(draft);
    const { game, bytes } = forEngine(draft, new Map([...files].filter(([name]) => name.includes("cover"))));
    const { is_svg } = this.project.engine.ask("cover", { game }, bytes);
    return URL.createObjectURL(new Blob([this.project.engine.bytes], { type: is_svg ? "image/svg+xml" : "" }));
  }
}

function svgImage(text = ""): HTMLImageElement {
  return h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(text)}` });
}
