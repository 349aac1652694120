/** The file beside the page, which holds the tracker. A page cannot read such a file, but may run it as a script. */

import { Refusal } from "../engine";

/** The tracker's WebAssembly, and its two models. Each is in base 64. */
export type TrackerFile = { module: string; detector: string; landmarks: string };

declare global {
  /** The file sets this. If it was cut short, it sets only some of the fields, or nothing. */
  var playwallTrackerFile: Partial<TrackerFile> | undefined;
}

const NAME = "playwall-studio-tracker.js";
const REMEDY =
  "On the wall, choose “Put the studio on the stick”. Keep the two files that it writes in one folder, and open " +
  "the page from there.";

export function unfitFile(): Refusal {
  return new Refusal(`The file ${NAME} is damaged, or belongs to another version of the studio. ${REMEDY}`);
}

export function loadTrackerFile(): Promise<TrackerFile> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = NAME;
    script.onload = () => {
      script.remove();
      const { module, detector, landmarks } = globalThis.playwallTrackerFile ?? {};
      globalThis.playwallTrackerFile = undefined;
      if (module && detector && landmarks) resolve({ module, detector, landmarks });
      else reject(unfitFile());
    };
    script.onerror = () => {
      script.remove();
      reject(new Refusal(`The webcam needs the file ${NAME}, which is not beside this page. ${REMEDY}`));
    };
    document.head.append(script);
  });
}
