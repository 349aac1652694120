/** One attempt at recording a line, from the press of Record until the game has the file. */

import { showMessage } from "../dialogs";
import { sentence } from "../dom";
import { familyOf } from "../drafts";
import { type Bytes, Refusal } from "../engine";
import type { Project } from "../project";
import { Microphone } from "./microphone";

export const LONGEST_SECONDS = 30;

export class Take {
  /** It is undefined until the browser has allowed it. */
  microphone: Microphone | undefined;
  isOver = false;
  private isWanted = true;

  constructor(
    private readonly project: Project,
    readonly line: string,
  ) {}

  /** Records until `stop` or `cancel`. If nothing can be kept, it says why. */
  async run(): Promise<void> {
    const warnOfLoss = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warnOfLoss);
    try {
      await this.record();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.isWanted) void showMessage("Nothing was recorded", sentence(error.message));
    } finally {
      this.isOver = true;
      removeEventListener("beforeunload", warnOfLoss);
    }
  }

  /** Lets go of the microphone, and keeps what it has heard. */
  stop(): void {
    if (!this.microphone) this.isWanted = false;
    this.microphone?.stop();
    this.isOver = true;
  }

  cancel(): void {
    this.isWanted = false;
    this.stop();
  }

  private async record(): Promise<void> {
    const { project } = this;
    const game = familyOf(project.game);
    this.microphone = await Microphone.open();
    if (this.isOver) this.microphone.stop();
    const heard = await this.microphone.heard;
    if (!this.isWanted) return;
    if (familyOf(project.game) !== game) {
      throw new Refusal("another game was opened meanwhile. Open the first one again, and record the line there");
    }
    project.engine.ask("trim-take", {}, [heard]);
    await this.keep(project.engine.bytes);
  }

  /** The file takes the place of any recording that the line had, as a step of its own. */
  private keep(wav: Bytes): Promise<void> {
    const { project, line } = this;
    const { name, file } = project.engine.ask("line-recording", { line });
    const changes = new Map<string, Bytes | undefined>();
    if (file) changes.set(file, undefined);
    changes.set(`${name}.wav`, wav);
    project.history.endStep();
    const written = project.changeFiles(`recording “${line}”`, changes);
    project.history.endStep();
    return written;
  }
}
