/** Calls the engine: the wall's own Rust code, compiled to WebAssembly, which checks, plays and draws games. */

import { layOut } from "./paint/text";
import type { Checked, FileEntry, BrowserParagraph, Answer, Question, Reply, Request, TextAnswer } from "./protocol";

export type Bytes = Uint8Array<ArrayBuffer>;
/** A game's files besides its script, by their paths. */
export type Files = Map<string, Bytes>;

/** The fields of the request called `Name`, among the requests `All`. */
type Fields<All, Name> = Omit<Extract<All, { ask: Name }>, "ask">;
/** What the answer called `Name` holds, among the answers `All`. */
type Contents<All extends { answer: unknown }, Name> = Extract<All, { ask: Name }>["answer"];

type Exports = {
  memory: WebAssembly.Memory;
  playwall_buffer(length: number): number;
  playwall_ask(length: number): number;
};

/** An error that the therapist can correct. Its message says how. */
export class Refusal extends Error {
  override name = "Refusal";
}

export class Engine {
  /** The bytes of the files or the drawing that came with the last answer. */
  bytes: Bytes = new Uint8Array();

  private constructor(
    readonly module: WebAssembly.Module,
    private readonly exports: Exports,
  ) {}

  static async start(module: WebAssembly.Module): Promise<Engine> {
    // This is the one thing that the engine asks of the page. Its arguments are addresses and a length.
    const measure_text = (json: number, length: number, linesAt: number, widestAt: number): void => {
      const { buffer } = exports.memory;
      const text = new TextDecoder().decode(new Uint8Array(buffer, json >>> 0, length));
      const { lines, widest } = layOut(JSON.parse(text) as BrowserParagraph);
      const memory = new DataView(buffer);
      memory.setUint32(linesAt >>> 0, lines.length, true);
      memory.setFloat32(widestAt >>> 0, widest, true);
    };
    const exports = (await WebAssembly.instantiate(module, { page: { measure_text } })).exports as Exports;
    return new Engine(module, exports);
  }

  ask<Name extends Request["ask"]>(
    ask: Name,
    fields: Fields<Request, Name>,
    files: Bytes[] = [],
  ): Contents<Answer, Name> {
    const reply = this.call({ ask, ...fields }, files);
    if ("refused" in reply) throw new Refusal(reply.refused);
    return contents(reply.answered, ask);
  }

  /** Asks a question about the script's text. */
  text<Name extends Question["ask"]>(ask: Name, fields: Fields<Question, Name>): Contents<TextAnswer, Name> {
    const question = { ask, ...fields } as Question;
    return contents(this.ask("text", { question }), ask);
  }

  /** Tells the engine about the game's files, and checks the game again. */
  useFiles(files: Files): Checked {
    const textOnly = withoutMedia(files);
    return this.ask("files", { files: fileEntries(textOnly) }, [...textOnly.values()]);
  }

  /** Cuts the bytes of the last answer into the files that it listed. */
  takeFiles(listed: FileEntry[]): Files {
    const files: Files = new Map();
    let offset = 0;
    for (const { name, size } of listed) {
      files.set(name, this.bytes.slice(offset, offset + size));
      offset += size;
    }
    return files;
  }

  /** A request is JSON followed by files. A reply is the length of its JSON in four bytes, the JSON, and then bytes. */
  private call(request: object, files: Bytes[]): Reply {
    const { exports } = this;
    const json = new TextEncoder().encode(JSON.stringify(request));
    const requestLength = files.reduce((sum, file) => sum + file.length, json.length);
    // WebAssembly returns an address as a signed number, and `>>> 0` makes it unsigned.
    let address = exports.playwall_buffer(requestLength) >>> 0;
    for (const part of [json, ...files]) {
      new Uint8Array(exports.memory.buffer).set(part, address);
      address += part.length;
    }
    const length = exports.playwall_ask(json.length);
    const start = exports.playwall_buffer(length) >>> 0;
    const answer = new Uint8Array(exports.memory.buffer, start, length);
    const jsonEnd = 4 + new DataView(answer.buffer, start).getUint32(0, true);
    this.bytes = answer.slice(jsonEnd);
    return JSON.parse(new TextDecoder().decode(answer.subarray(4, jsonEnd))) as Reply;
  }
}

function contents<All extends { ask: string; answer: unknown }, Name extends string>(
  answer: All,
  asked: Name,
): Contents<All, Name> {
  if (answer.ask !== asked) throw new Error(`the engine answered "${answer.ask}" when it was asked "${asked}"`);
  return answer.answer;
}

export function fileEntries(files: Files): FileEntry[] {
  return [...files].map(([name, bytes]) => ({ name, size: bytes.length }));
}

export function isTask(name: string): boolean {
  return /\.task(\.txt)?$/i.test(name);
}

export function isText(name: string): boolean {
  return /\.((ron|task)(\.txt)?|csv|ttl|owl|owx|rdf)$/.test(name);
}

/** Checking and playing need only the names of sounds and pictures. */
export function withoutMedia(files: Files): Files {
  return new Map([...files].map(([name, bytes]) => [name, isText(name) ? bytes : new Uint8Array()]));
}
