/** What the WebAssembly can be asked, and what it answers. The studio crate's `lib.rs` is the other end. */

export type Range = [from: number, to: number];
export type Point = [x: number, y: number, z: number];
export type Limb = "left-arm" | "right-arm" | "left-leg" | "right-leg" | "trunk";
export type Temper = "able" | "needs-help" | "still" | "wanders" | "silent";
export type Whereabouts = "in-place" | "too-far" | "too-close" | "half-hidden" | "away";
/** These only go back to where they came from. */
export type Stance = { readonly opaque: "stance" };
export type Story = { readonly opaque: "story" };
export type Solid = { readonly opaque: "solid" };

export type Change = { from: number; to: number; insert: string };
export type Listed = { name: string; size: number };
export type Problem = {
  range: Range;
  isError: boolean;
  message: string;
  remedy: string;
  notes: [Range, string][];
  fix: Change[] | null;
};
export type Checked = { problems: Problem[]; errors: string[]; warnings: string[] };
export type Completion = { label: string; kind: string; snippet: string | null; help: string };
export type Place = number | "anywhere" | "back" | "worked-out" | "end";
export type Diagram = {
  states: { name: string; range: Range }[];
  ways: { from: Place; to: Place; conditions: string[]; range: Range }[];
};
export type OpenedGame = { kind: "game"; name: string; source: string; files: Listed[] };
export type SessionEntry = { id: string; start: string; game: string; child: string };
export type Finding = { problem: Problem; steps: string[]; story: Story | null };
export type Proof = { summary: string; findings: Finding[] | null };

export type Deed =
  | "copy"
  | { behave: Temper }
  | { do: string }
  | { go: Whereabouts }
  | { say: string }
  | { press: string }
  | { choose: string }
  | { therapist: "repeat" | "skip" | "right" };
export type Figure = { joints: Point[] };
export type Happening = { at: number; kind: string; text: string; why: string | null; range: Range | null };
export type Sound =
  | { kind: "say"; text: string; file: string | null }
  | { kind: "sound" | "music"; file: string | null }
  | { kind: "hush" | "quiet" | "chime" };
export type Frame = {
  caption: string | null;
  badge: string | null;
  /** The words of the bubbles. */
  words: string[];
  hasWorld: boolean;
  clock: number;
  state: string | null;
  time: number;
  count: number;
  variables: [name: string, value: string][];
  asking: [posture: string, level: number] | null;
  keys: string[];
  language: string;
  isOver: boolean;
  happenings: Happening[];
  sounds: Sound[];
};

export type Sketch = {
  name: string;
  stance: Stance;
  description: string;
  command: string;
  matters: Limb[] | null;
  room: number;
};
export type Judged = { figure: Figure; score: number | null; limb: Limb | null };
export type Drafted = {
  figure: Figure;
  matters: Limb[];
  name: string | null;
  text: string | null;
  problem: string | null;
  doubt: string | null;
  examples: Judged[];
  child: Judged;
};

export type Row = {
  source: string;
  does: string;
  target: string | null;
  priority: number;
  distance: number | null;
  in_passing: boolean;
};
export type Cell = { file: string; at: number; row: Row; isImported: boolean };
export type Matrix = {
  cells: Cell[];
  /** Where a new row goes. */
  end: { file: string; at: number } | null;
  families: string[];
  interactions: Record<string, Record<string, string>>;
};

export type Plain = string | number | boolean;
export type TaskNode = { word: string; texts: string[]; settings: [string, Plain][]; inside: TaskNode[] | null };
export type Offers = {
  library: { name: string; stands: boolean; usually_in: string | null; room: number; is_panel: boolean }[];
  objects: [name: string, families: string[]][];
  actions: { verb: string; target: string; tool: string | null; say: string; is_carrying: boolean }[];
  solids: Solid[];
};

export type Wish = { goals: Record<string, number>; skills: Record<string, number>; minutes: number | null };
export type Aim = { desired: number | null; achieved: number };
export type Plan = {
  length_s: number;
  objectives: Record<string, Aim>;
  beats: { at_s: number; name: string; events: [second: number, name: string, amount: number][] }[];
};

export type Size = [width: number, height: number];
export type Pixel = [x: number, y: number];
/** Some of the bytes that follow an answer. */
export type Span = [start: number, end: number];
export type Subject =
  | "meadow"
  | { portrait: { figure: Figure; is_max: boolean; glowing: Limb[]; turn: number; origin: Pixel; scale: number } }
  | { room: { solids: Solid[]; origin: Pixel; scale: number } };
export type PaintKit = { shaders: Record<string, string>; points: Span; indices: Span };
export type Paragraph = {
  text: string;
  font_size: number;
  line_height: number;
  width: number;
  most_lines: number;
  is_centred: boolean;
};
export type Label = {
  paragraph: Paragraph;
  at: Pixel;
  colour: [red: number, green: number, blue: number, alpha: number];
};
export type Layer = {
  vertices: Span;
  indices: Span;
  runs: { indices: Range; picture: string | null }[];
  labels: Label[];
};
export type Batch = { shader: string; indices: Range; parts: Span; face: Span };
export type Drawing = { behind: Layer; batches: Batch[]; front: Layer };

type Nothing = Record<string, never>;

/** Each request's fields, and its answer. */
export type Requests = {
  about: [Nothing, { version: string; templates: [string, string][]; words: [string, [string, string][]][] }];
  template: [{ name: string }, OpenedGame];
  open: [
    { name: string; password: string },
    OpenedGame | { kind: "locked" } | { kind: "sessions"; sessions: SessionEntry[] },
  ];
  session: [{ id: string }, OpenedGame];
  save: [{ files: Listed[] }, null];
  uses: [{ name: string }, boolean];
  decode: [{ name: string }, string];
  files: [{ files: Listed[] }, Checked];
  trace: [{ files: Listed[] }, { lines: string; problems: string; failed: boolean }];
  lines: [Nothing, { text: string; name: string; file: string | null }[]];
  task: [Nothing, { file: string; nodes: TaskNode[]; text: string } | null];
  "write-task": [{ nodes: TaskNode[] }, string];
  offers: [{ nodes: TaskNode[] }, Offers];
  objectives: [Nothing, string[]];
  plan: [{ wish: Wish; seed: number; name: string }, { plan: Plan; text: string }];
  matrix: [Nothing, Matrix];
  "set-row": [{ file: string; at: number; row: Row | null }, string];
  begin: [
    { how: { child: { temper: Temper; seated: boolean; seed: number } } | { story: Story } | { planned: Plan } },
    Frame,
  ];
  watch: [{ id: string }, Frame];
  act: [{ deed: Deed }, null];
  advance: [{ ms: number; speaking: boolean; until_rule: boolean }, Frame];
  "paint-kit": [Nothing, PaintKit];
  "draw-still": [{ subject: Subject; size: Size }, Drawing];
  "draw-stage": [{ size: Size; pictures: Record<string, Size> }, { drawing: Drawing; wanted: string[] }];
  "choice-at": [{ size: Size; pixel: Pixel }, string | null];
  prove: [Nothing, Proof];
  proving: [Nothing, Proof];
  postures: [Nothing, { name: string; isMovement: boolean }[]];
  sketch: [{ from: string }, Sketch];
  drag: [{ stance: Stance; joint: number; to: [number, number]; from_side: boolean; both: boolean }, Stance];
  posture: [{ sketch: Sketch; child: Stance }, Drafted];
};

/** The same for questions about the script's text. */
export type Questions = {
  edit: [{ source: string }, Range[]];
  paste: [{ text: string }, string];
  check: [Nothing, Checked];
  colours: [{ from: number; to: number }, [Range, string][]];
  complete: [{ at: number }, { range: Range; items: Completion[] }];
  help: [{ at: number }, { range: Range; title: string; text: string } | null];
  name: [{ at: number }, { name: string; declared: Range } | null];
  rename: [{ at: number; name: string }, Change[]];
  format: [Nothing, Change[]];
  diagram: [Nothing, Diagram];
};
