/** `build.ts` defines these: the engine (gzipped, in base 64), the worker's script, and the tutorial's HTML. */
declare const WASM: string;
declare const WORKER: string;
declare const TUTORIAL: string;
/** The topics of the library of symbols, which are shown before it is unpacked. */
declare const SYMBOL_TOPICS: string[];
/** It also defines the script of the tracker's worker, and the SHA-256 of the tracker's module, in base 64. */
declare const TRACKER_WORKER: string;
declare const TRACKER_HASH: string;
