/** The control with which a therapist records one of Max's lines in their own voice. */

import { playAloud } from "./aloud";
import { button, h } from "./dom";
import type { Bytes } from "./engine";
import type { Project } from "./project";
import { LONGEST_SECONDS, Take } from "./recorder/take";

/** The meter moves this often, in milliseconds. */
const METER_MS = 60;

/** The recorders that are in the page. A panel may make its own anew at any time, even during a take. */
const recorders = new Set<Recorder>();
const followedProjects = new WeakSet<Project>();
/** The latest take. Only one runs at a time. */
let take: Take | undefined;
const player = new Audio();

/** `line` is just what Max says. `alternative` is shown beside Record while the line has no recording. */
export function recorder(project: Project, line: string, alternative?: HTMLElement): HTMLElement {
  if (!followedProjects.has(project)) project.filesChanged.on(showAll);
  followedProjects.add(project);
  return new Recorder(project, line, alternative);
}

class Recorder extends HTMLElement {
  private readonly toggle = button("", () => this.startOrStop());
  private readonly meter = h("meter", { "aria-label": "Level of the microphone" });
  private readonly progress = h("span", { class: "progress" });
  private readonly listen = button("Listen", () => this.play(), { class: "listen" });
  private readonly discard = button("Remove", () => this.removeRecording());
  private readonly status = h("span", { class: "unseen", role: "status" });
  /** The name of the game's recording of the line. */
  private file: string | null = null;

  constructor(
    private readonly project: Project,
    readonly line: string,
    private readonly alternative?: HTMLElement,
  ) {
    super();
    this.setAttribute("role", "group");
    this.setAttribute("aria-label", `Your own voice for “${line}”`);
    this.append(this.meter, this.progress, this.listen, this.discard, alternative ?? "", this.toggle, this.status);
  }

  connectedCallback(): void {
    recorders.add(this);
    this.show();
  }

  disconnectedCallback(): void {
    recorders.delete(this);
  }

  private get take(): Take | undefined {
    return take?.line === this.line && !take.isOver ? take : undefined;
  }

  show(): void {
    const { name, file } = this.project.engine.ask("line-recording", { line: this.line });
    const isRecording = this.take !== undefined;
    this.file = file;
    // The wall finds a recording by its line's letters and digits, so a line without any cannot have one.
    this.hidden = name === "";
    this.listen.hidden = this.discard.hidden = isRecording || !file;
    if (this.alternative) this.alternative.hidden = isRecording || !!file;
    this.toggle.className = isRecording ? "stop grave" : "record";
    this.toggle.textContent = isRecording ? "Stop" : file ? "Record again" : "Record";
    this.toggle.title = isRecording ? "Esc throws this take away" : `Up to ${LONGEST_SECONDS} seconds`;
    this.showProgress();
  }

  showProgress(): void {
    const microphone = this.take?.microphone;
    this.meter.hidden = !microphone;
    this.meter.value = microphone?.level ?? 0;
    this.progress.hidden = !this.take;
    this.progress.textContent = microphone
      ? `${Math.floor(microphone.seconds)} of ${LONGEST_SECONDS} s`
      : "Allow the microphone…";
    const status = microphone ? "Recording. Speak now." : "";
    if (this.status.textContent !== status) this.status.textContent = status;
  }

  private async startOrStop(): Promise<void> {
    const wasRecording = this.take !== undefined;
    take?.stop();
    if (wasRecording) return showAll();
    player.pause();
    await run(new Take(this.project, this.line));
  }

  private play(): void {
    const bytes = this.project.files.get(this.file ?? "") ?? new Uint8Array();
    void listenTo(bytes);
  }

  private async removeRecording(): Promise<void> {
    if (!this.file) return;
    player.pause();
    this.toggle.focus();
    await this.project.changeFiles(`removing the recording of “${this.line}”`, new Map([[this.file, undefined]]));
  }
}
customElements.define("line-recorder", Recorder);

function showAll(): void {
  for (const it of recorders) it.show();
}

/** Keeps the meter moving while `started` lasts. It is stopped at the limit, or when Stop is out of reach. */
async function run(started: Take): Promise<void> {
  take = started;
  const timer = setInterval(() => {
    if (started.isOver) return;
    const inView = [...recorders].filter((it) => it.line === started.line && it.offsetParent !== null);
    for (const it of inView) it.showProgress();
    const dialog = document.querySelector("dialog");
    const isInReach = inView.some((it) => !dialog || dialog.contains(it));
    if (isInReach && (started.microphone?.seconds ?? 0) < LONGEST_SECONDS) return;
    started.stop();
    showAll();
  }, METER_MS);
  const cancelOnEscape = ({ key }: KeyboardEvent): void => {
    if (key !== "Escape" || started.isOver) return;
    started.cancel();
    showAll();
  };
  addEventListener("keydown", cancelOnEscape);
  showAll();
  try {
    await started.run();
  } finally {
    clearInterval(timer);
    removeEventListener("keydown", cancelOnEscape);
    showAll();
  }
}

function listenTo(sound: Bytes): Promise<void> {
  URL.revokeObjectURL(player.src);
  return playAloud(player, URL.createObjectURL(new Blob([sound])));
}
