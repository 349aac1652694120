// `make docs` writes this file from the types of `runtime/studio/src/protocol.rs`.

export type About = { version: string,
/**
 * The name and summary of each built-in game that a new one can start from.
 */
templates: Array<[string, string]>,
/**
 * The title of each section of words, with each word's signature and help.
 */
words: Array<[string, Array<[string, string]>]>, };

/**
 * What a therapist can do during play.
 */
export type Action = "pause" | "resume" | "repeat" | "skip" | "right" | "helped" | "stop" | "more-time" | "end-activity" | "swap";

/**
 * One item of a visit's list.
 */
export type Activity = { "kind": "game", game: string, minutes: number, } | { "kind": "choice", games: Array<string>, minutes: number, } | { "kind": "break", minutes: number, } | { "kind": "reward" };

/**
 * What was asked of one objective, and what the plan gives it.
 */
export type Aim = { goal: number | null, skill: number, desired: number | null, achieved: number, };

export type Answer = { "ask": "about", "answer": About } | { "ask": "template", "answer": OpenedGame } | { "ask": "open", "answer": Opened } | { "ask": "session", "answer": OpenedGame } | { "ask": "save", "answer": Saved } | { "ask": "opens", "answer": boolean } | { "ask": "admit", "answer": string } | { "ask": "decode", "answer": string } | { "ask": "tune", "answer": null } | { "ask": "note", "answer": null } | { "ask": "files", "answer": Checked } | { "ask": "trace", "answer": Trace } | { "ask": "lines", "answer": Array<ListedLine> } | { "ask": "line-recording", "answer": LineRecording } | { "ask": "trim-take", "answer": null } | { "ask": "answers", "answer": Array<string> } | { "ask": "pictures", "answer": Array<FileEntry> } | { "ask": "gallery", "answer": Array<GameCard> } | { "ask": "posture-cards", "answer": Array<PostureCard> } | { "ask": "built-in-tunes", "answer": Array<BuiltInTune> } | { "ask": "form", "answer": Form } | { "ask": "change-form", "answer": FormChange } | { "ask": "needed-rows", "answer": Array<NeededRows> } | { "ask": "translate", "answer": null } | { "ask": "task", "answer": TaskFile | null } | { "ask": "write-task", "answer": string } | { "ask": "offers", "answer": Offers } | { "ask": "objectives", "answer": Array<string> } | { "ask": "plan", "answer": Plan } | { "ask": "save-plan", "answer": SavedProgramme } | { "ask": "visit-parts", "answer": VisitParts } | { "ask": "cover", "answer": { is_svg: boolean, } } | { "ask": "check-visit", "answer": { minutes: number, } } | { "ask": "save-visit", "answer": SavedProgramme } | { "ask": "is-programme", "answer": boolean } | { "ask": "open-programme", "answer": OpenedProgramme } | { "ask": "matrix", "answer": Matrix } | { "ask": "set-row", "answer": string } | { "ask": "begin", "answer": Frame } | { "ask": "watch", "answer": Frame } | { "ask": "act", "answer": null } | { "ask": "advance", "answer": Frame } | { "ask": "framing", "answer": Framing } | { "ask": "sense", "answer": null } | { "ask": "paint-kit", "answer": PaintKit } | { "ask": "draw-still", "answer": Drawing } | { "ask": "draw-stage", "answer": StageDrawing } | { "ask": "choice-at", "answer": string | null } | { "ask": "prove", "answer": ProofProgress } | { "ask": "proving", "answer": ProofProgress } | { "ask": "postures", "answer": Array<ListedPosture> } | { "ask": "sketch", "answer": Sketch } | { "ask": "drag", "answer": Stance } | { "ask": "posture", "answer": Drafted } | { "ask": "perform", "answer": Performance | null } | { "ask": "begin-tryout", "answer": null } | { "ask": "tryout", "answer": TryoutVerdict } | { "ask": "seen-clip", "answer": ClipChart } | { "ask": "open-clip", "answer": OpenedClip } | { "ask": "session-clip", "answer": ClipChart } | { "ask": "clip-figure", "answer": Figure | null } | { "ask": "clip-sketch", "answer": SketchFromClip } | { "ask": "close-clip", "answer": null } | { "ask": "text", "answer": TextAnswer };

/**
 * Parts that one call draws.
 */
export type Batch = {
/**
 * The entry point of the shader that colours the parts.
 */
shader: string,
/**
 * The range of the meshes' indices that each part is made of.
 */
indices: [number, number], parts: Span,
/**
 * This is empty unless the part is a head.
 */
face: Span, };

/**
 * A [`Paragraph`], as the page is given it both to measure and to paint. Lengths are in pixels.
 */
export type BrowserParagraph = { text: string, font_size: number, line_height: number, width: number, most_lines: number, is_centred: boolean, };

/**
 * A tune that a built-in game plays as music.
 */
export type BuiltInTune = { game: string, name: string, text: string, };

export type Cell = { row: Row, isImported: boolean, file: string,
/**
 * The row's index in the file's matrix.
 */
at: number, };

/**
 * A replacement of part of the script.
 */
export type Change = { from: number, to: number, insert: string, };

/**
 * The problems of the script, and the errors and warnings of the game's other files.
 */
export type Checked = { problems: Array<Problem>, errors: Array<string>, warnings: Array<string>,
/**
 * The fewest and the most who can play, unless the script has a mistake.
 */
players: [number, number] | null, };

/**
 * An overview of a clip, to choose a stretch by.
 */
export type ClipChart = { length_s: number,
/**
 * How much the body moves in each equal part of the clip, from 0 to 1.
 */
activity: Array<number>,
/**
 * The stretch to offer first: the whole of a short clip, and the liveliest part of a long one.
 */
stretch_s: [number, number],
/**
 * The longest stretch that can be used.
 */
longest_s: number, };

/**
 * What a token is coloured as.
 */
export type Colour = "comment" | "keyword" | "text" | "number" | "state" | "variable" | "command" | "value";

/**
 * One thing that could be written.
 */
export type Completion = { label: string, kind: CompletionKind,
/**
 * What to write in place of the label, with `${1:…}` for each part to fill in.
 */
snippet: string | null, help: string, };

/**
 * What a [`Completion`] is.
 */
export type CompletionKind = "keyword" | "command" | "value" | "variable" | "text";

export type Diagram = { states: Array<DiagramState>, ways: Array<DiagramWay>, };

export type DiagramState = { name: string, range: Range, };

export type DiagramWay = { from: Endpoint, to: Endpoint, conditions: Array<string>, range: Range, };

/**
 * What a sketch comes to.
 */
export type Drafted = { figure: Figure,
/**
 * The near end, if it is a movement.
 */
from: Figure | null, matters: Array<Limb>,
/**
 * The name as a script would write it.
 */
name: string | null,
/**
 * The posture's file.
 */
text: string | null,
/**
 * Why the posture cannot be saved yet.
 */
problem: string | null,
/**
 * Why it may not work well in play.
 */
doubt: string | null,
/**
 * What saving would lose of the file that the sketch started from.
 */
loss: string | null, examples: Array<Judged>, child: Judged, };

/**
 * A joint pulled toward a point.
 */
export type Drag = { stance: Stance,
/**
 * The joint's index in [`Joint::ALL`].
 */
joint: number,
/**
 * The point, in metres. Its axes are right and up in the front view, and forward and up in the
 * side view.
 */
to: [number, number], from_side: boolean,
/**
 * Whether the limb on the other side of the body mirrors this one.
 */
both: boolean, };

export type Drawing = { behind: Layer, batches: Array<Batch>, front: Layer, };

/**
 * An end of a [`Transition`].
 */
export type Endpoint = "anywhere" | "back" | "worked-out" | "end" | number;

/**
 * A posed body with every joint known, standing on the floor at the origin and facing +Z.
 */
export type Figure = { joints: Array<[number, number, number]>, };

/**
 * One of the files whose bytes follow a request or an answer, one after another.
 */
export type FileEntry = { name: string, size: number, };

export type Finding = { problem: Problem, steps: Array<string>, story: Story | null, };

export type Form = { fields: Array<FormField>, pictures: Array<FormPicture>,
/**
 * The paths of the game's sounds that could be its music.
 */
music: Array<string>,
/**
 * What the form cannot show and why, each with its place in the script if it has one.
 */
unshown: Array<[string, Range | null]>, };

/**
 * What a change to one field makes of the game.
 */
export type FormChange = {
/**
 * The path of the task, if the change is there and not in the script.
 */
file: string | null,
/**
 * The whole of the new script or task.
 */
text: string,
/**
 * The paths of the recordings whose words Max no longer says.
 */
staleRecordings: Array<string>,
/**
 * The path of the picture or the music that the game no longer uses.
 */
unusedFile: string | null, };

export type FormControl = { "kind": "number", value: number, low: number, high: number, is_whole: boolean, unit: string, } | { "kind": "switch", value: boolean, } | { "kind": "choice", value: string, choices: Array<string>, } | { "kind": "text", value: string, } | { "kind": "line", value: string, before: string, after: string, } | { "kind": "music", value: string, } | { "kind": "picture", value: string, } | { "kind": "answer", value: string, } | { "kind": "posture", value: string, } | { "kind": "postures", value: PostureList, allowed: Array<string>, most: number, };

export type FormField = {
/**
 * This stays the same while any field's value changes.
 */
id: string,
/**
 * What a setting is for. For any other field, the part of the game that first uses it.
 */
label: string, is_setting: boolean,
/**
 * Empty text means that the game does without, or does as it usually would.
 */
is_optional: boolean,
/**
 * Whether it is a picture that fills the screen behind the game.
 */
is_backdrop: boolean,
/**
 * The line that Max says, or the picture that is shown, while the field is empty.
 */
usual: string | null,
/**
 * The id of a switch that must be on for this field to matter.
 */
needs: string | null, control: FormControl,
/**
 * Where the value is in the script, so that a problem there can be shown beside the field.
 */
ranges: Array<Range>, };

export type FormPicture = { purpose: PicturePurpose,
/**
 * The names under which a new picture is stored. Those after the first are its twins.
 */
names: Array<string>,
/**
 * The file that the first name stands for now.
 */
path: string | null, };

/**
 * What the therapist has put in a field.
 */
export type FormValue = boolean | number | string | PostureList;

/**
 * How things stand, and what has happened since the last frame.
 */
export type Frame = { caption: string | null, badge: string | null,
/**
 * The words of the bubbles.
 */
words: Array<string>, hasWorld: boolean,
/**
 * The seconds since play began.
 */
clock: number, state: string | null,
/**
 * The script's `Time`, in seconds.
 */
time: number,
/**
 * The script's `Count`.
 */
count: number,
/**
 * Each variable's name, and its value as a script would write it.
 */
variables: Array<[string, string]>,
/**
 * Each posture or movement that the script is counting, and how often it has been done.
 */
repetitions: Array<[string, number]>,
/**
 * The posture that Max is asking for, and the level of help.
 */
asking: [string, number] | null,
/**
 * One for each player of a group.
 */
players: Array<PlayerState>,
/**
 * The keys that the script is waiting for.
 */
keys: Array<string>, language: string, isInSession: boolean, isOver: boolean, happenings: Array<Happening>, sounds: Array<Sound>, };

/**
 * How well the camera sees the player.
 */
export type Framing = "too-dark" | "lens-covered" | "nobody" | "motionless" | "too-close" | "head-hidden" | "feet-hidden" | "whole";

export type GameCard = { name: string, title: string, sentence: string,
/**
 * The cover, as SVG.
 */
cover: string, isTask: boolean,
/**
 * The fewest and the most who can play.
 */
players: [number, number], };

/**
 * One line of the page's account of play.
 */
export type Happening = {
/**
 * The seconds since play began.
 */
at: number, kind: HappeningKind, text: string, why: string | null,
/**
 * The part of the script that it comes from.
 */
range: Range | null, };

export type HappeningKind = "child" | "max" | "state" | "rule" | "error" | "log";

export type Help = { range: Range, title: string, text: string, };

/**
 * Something that the child or their therapist is told to do. In a group, every child is told.
 */
export type Instruction = { "behave": Temper } | "copy" | { "do": string } | { "go": Whereabouts } | { "say": string } | { "press": string } | { "choose": string } | { "therapist": Action } | { "vocalise": number } | { "for": [number, Instruction] };

/**
 * A piece of behaviour, which belongs to no family until a matrix gives it to one. Each field is
 * ACTA.
 */
export type Interaction = {
/**
 * When the source wants to act. A trigger cannot name the target, `it`.
 */
trigger?: string,
/**
 * When the source is able to act on a given target.
 */
condition?: string, actions: string, };

/**
 * A figure, and what the judge makes of it.
 */
export type Judged = { figure: Figure, score: number | null,
/**
 * The limb that is furthest from the posture.
 */
limb: Limb | null,
/**
 * How this copy of a movement differs from Max's, which one picture cannot show.
 */
how: string | null, };

/**
 * A [`Canvas`].
 */
export type Layer = { vertices: Span, indices: Span,
/**
 * The layer's triangles, in the order in which they are painted.
 */
runs: Array<Run>, labels: Array<PlacedText>, };

/**
 * A family that can be an object.
 */
export type LibraryEntry = { name: string,
/**
 * The object usually stands by itself, and is not in or on another.
 */
stands: boolean,
/**
 * The family that the object is usually in.
 */
usually_in: string | null,
/**
 * How many things the object can hold.
 */
room: number, is_panel: boolean,
/**
 * The object shows the picture that has the object's own name.
 */
is_photo: boolean, };

/**
 * A part of the body that can be right or wrong by itself.
 */
export type Limb = "left-arm" | "right-arm" | "left-leg" | "right-leg" | "trunk";

/**
 * Where a game keeps the recording of a line.
 */
export type LineRecording = {
/**
 * What a recording must be called, without its ending. It is empty if the line has no words.
 */
name: string,
/**
 * The game's recording, if it has one.
 */
file: string | null, };

export type LineSource = "task" | "script" | "posture" | "assembled" | "hint";

export type ListedLine = { text: string, source: LineSource, };

export type ListedPosture = { name: string, isMovement: boolean, };

export type Matrix = { cells: Array<Cell>,
/**
 * Where a new row goes.
 */
end: RowPlace | null, families: Array<string>, interactions: { [key in string]: Interaction }, };

/**
 * The variable or state under the cursor.
 */
export type NameAt = { name: string, declared: Range, };

/**
 * What a game needs if it is to be played in one language.
 */
export type NeededRows = {
/**
 * The path of the game's own spreadsheet for the language.
 */
file: string, code: string,
/**
 * Each English text, with the game's own translation or else empty text.
 */
rows: Array<[string, string]>, };

/**
 * One thing that can be done in a scene.
 */
export type Offer = { verb: string, target: string, tool: string | null, say: string,
/**
 * The action is picking up or putting down.
 */
is_carrying: boolean, };

/**
 * What can go into a task, given its scene so far.
 */
export type Offers = { library: Array<LibraryEntry>,
/**
 * The scene's objects, each with the families that it belongs to, its own first.
 */
objects: Array<[string, Array<string>]>, actions: Array<Offer>,
/**
 * The names of the game's pictures, each of which can be an object.
 */
photos: Array<string>,
/**
 * The word of each kind of line, with the settings that it may have.
 */
settings: Array<[string, Array<string>]>,
/**
 * The scene as it begins, in metres.
 */
solids: Array<Solid>,
/**
 * How many of the first solids are the room itself.
 */
ground: number,
/**
 * The paths of the pictures among the solids.
 */
pictures: Array<string>, };

/**
 * What a file turned out to be.
 */
export type Opened = { "kind": "game" } & OpenedGame | { "kind": "locked" } | { "kind": "sessions", sessions: Array<SessionEntry>, };

/**
 * What a file that was offered as a clip turned out to be.
 */
export type OpenedClip = { "kind": "clip" } & ClipChart | { "kind": "locked" } | { "kind": "sessions", sessions: Array<SessionEntry>, };

export type OpenedGame = { name: string, source: string, files: Array<FileEntry>,
/**
 * What had to be guessed in opening it, and which of its files the wall cannot use.
 */
warnings: Array<string>, };

/**
 * A plan or a visit. The contents of its games' files follow the answer, game after game.
 */
export type OpenedProgramme = { "kind": "plan", game: string, wish: Wish, seed: number, games: Array<OpenedGame>, } | { "kind": "visit", name: string, list: VisitList, games: Array<OpenedGame>, };

/**
 * One of the therapist's games. The contents of its files follow the request, game after game.
 */
export type OwnGame = {
/**
 * What stands for the game in the request's activities.
 */
id: string, name: string, source: string, files: Array<FileEntry>, };

/**
 * How quickly Max makes a movement, and how often.
 */
export type Pace = {
/**
 * How long he takes over a stroke.
 */
beat_s: number,
/**
 * How long he rests at the near end.
 */
pause_s: number,
/**
 * How many times the child must go there and back.
 */
times: number, };

/**
 * What a painter needs once, before its first picture.
 */
export type PaintKit = { shaders: { [key in string]: string }, points: Span, indices: Span, };

/**
 * Max going there and back once.
 */
export type Performance = { length_s: number,
/**
 * The figures are evenly spread over that time.
 */
figures: Array<Figure>, };

export type PicturePurpose = "backdrop" | "thing" | "answer" | "cover";

export type PlacedText = { paragraph: BrowserParagraph,
/**
 * The paragraph's top left pixel.
 */
at: [number, number], colour: [number, number, number, number], };

/**
 * A value as RON writes it, with `()` for nothing.
 */
export type Plain = null | boolean | number | string;

/**
 * A scenario, as it is saved, played and logged.
 */
export type Plan = { format: number, game: string, seed: number, length_s: number, objectives: { [key in string]: Aim }, beats: Array<PlannedBeat>, };

/**
 * One beat, with its time.
 */
export type PlannedBeat = { at_s: number, name: string,
/**
 * Each event's second in the session, its name and its amount.
 */
events: Array<[number, string, number]>, };

/**
 * One simulated player.
 */
export type PlayerChoice = { temper: Temper, profile: ProfileChoice, };

/**
 * How things stand for one player.
 */
export type PlayerState = { colour: string, hasJoined: boolean, isHere: boolean, hasTurn: boolean,
/**
 * The posture that they are being asked for, and the level of help.
 */
asking: [string, number] | null, };

export type PostureCard = { name: string, isMovement: boolean,
/**
 * A movement is shown at its far end.
 */
figure: Figure, };

export type PostureList = { names: Array<string>, is_shuffled: boolean, };

/**
 * A mistake or a doubt in the script.
 */
export type Problem = { range: Range, isError: boolean, message: string, remedy: string, notes: Array<[Range, string]>, fix: Array<Change> | null, };

/**
 * The profiles that the page offers.
 */
export type ProfileChoice = "standing" | "seated" | "no-jumping" | "one-arm" | "more-time" | "partner";

export type ProofProgress = { summary: string,
/**
 * There are no findings until every run has been played.
 */
findings: Array<Finding> | null, };

/**
 * The variant of [`TextAnswer`] with the same name answers each question.
 */
export type Question = { "ask": "edit", source: string, } | { "ask": "paste", text: string, } | { "ask": "check" } | { "ask": "colours", from: number, to: number, } | { "ask": "complete", at: number, } | { "ask": "help", at: number, } | { "ask": "name", at: number, } | { "ask": "rename", at: number, name: string, } | { "ask": "format" } | { "ask": "diagram" };

/**
 * The start and the end of a part of the script, in UTF-16 units.
 */
export type Range = [number, number];

/**
 * What the page is sent for one request.
 */
export type Reply = { "answered": Answer } | { "refused": string };

/**
 * What the page asks. The variant of [`Answer`] with the same name answers it.
 */
export type Request = { "ask": "about" } | { "ask": "template", name: string, } | { "ask": "open", name: string, password: string, } | { "ask": "session", id: string, } | { "ask": "save", name: string, files: Array<FileEntry>, } | { "ask": "opens", name: string, } | { "ask": "admit", name: string, recording: string | null, } | { "ask": "decode", name: string, } | { "ask": "tune", looped: boolean, } | { "ask": "note", pitch: number, instrument: string, } | { "ask": "files", files: Array<FileEntry>, } | { "ask": "trace", files: [FileEntry, FileEntry], } | { "ask": "lines" } | { "ask": "line-recording", line: string, } | { "ask": "trim-take" } | { "ask": "answers" } | { "ask": "pictures" } | { "ask": "gallery" } | { "ask": "posture-cards" } | { "ask": "built-in-tunes" } | { "ask": "form" } | { "ask": "change-form", source: string, files: Array<FileEntry>, field: string, value: FormValue, } | { "ask": "needed-rows" } | { "ask": "translate", file: string, row: [string, string], } | { "ask": "task" } | { "ask": "write-task", nodes: Array<TaskNode>, } | { "ask": "offers", nodes: Array<TaskNode>, } | { "ask": "objectives" } | { "ask": "plan", wish: Wish, seed: number, } | { "ask": "save-plan", plan: Plan, game: OwnGame, } | { "ask": "visit-parts" } | { "ask": "cover", game: OwnGame, } | { "ask": "check-visit", list: VisitList, } | { "ask": "save-visit", name: string, list: VisitList, games: Array<OwnGame>, } | { "ask": "is-programme", name: string, } | { "ask": "open-programme", name: string, } | { "ask": "matrix" } | { "ask": "set-row", file: string, at: number, row: Row | null, } | { "ask": "begin", how: StartOptions, } | { "ask": "watch", id: string, } | { "ask": "act", instruction: Instruction, } | { "ask": "advance", ms: number, speaking: boolean, until_rule: boolean, } | { "ask": "framing", sighting: Sighting, } | { "ask": "sense", sighting: Sighting, lag_ms: number, } | { "ask": "paint-kit" } | { "ask": "draw-still", subject: Subject, size: [number, number], } | { "ask": "draw-stage", size: [number, number], pictures: { [key in string]: [number, number] }, } | { "ask": "choice-at", size: [number, number], pixel: [number, number], } | { "ask": "prove" } | { "ask": "proving" } | { "ask": "postures" } | { "ask": "sketch", from: string, } | { "ask": "drag" } & Drag | { "ask": "posture", sketch: Sketch, child: Stance, } | { "ask": "perform", sketch: Sketch, } | { "ask": "begin-tryout", sketch: Sketch, } | { "ask": "tryout", sighting: Sighting, } | { "ask": "seen-clip", sightings: Array<Sighting>, } | { "ask": "open-clip", name: string, password: string, } | { "ask": "session-clip", id: string, } | { "ask": "clip-figure", at_s: number, } | { "ask": "clip-sketch", stretch_s: [number, number], wanted: Wanted | null, } | { "ask": "close-clip" } | { "ask": "text", question: Question, };

/**
 * One cell of the interaction matrix.
 */
export type Row = { source: string, does: string, target: string | null, priority: number,
/**
 * The greatest distance between the middles of source and target, in metres. If it is left
 * out, there is no limit.
 */
distance: number | null,
/**
 * The interaction is done to every target in reach, and does not use up the source's turn.
 */
in_passing: boolean, };

export type RowPlace = { file: string,
/**
 * The row's index in the file's matrix.
 */
at: number, };

/**
 * A range of a layer's indices, whose triangles all show one picture or none.
 */
export type Run = { indices: [number, number], picture: string | null, };

export type Saved = { fileName: string,
/**
 * Why the wall will refuse the game. What the proof finds is not among these.
 */
errors: Array<string>,
/**
 * What else may go wrong there, apart from what the list of problems shows.
 */
warnings: Array<string>, };

/**
 * A file to save, whose bytes follow the answer.
 */
export type SavedProgramme = { fileName: string,
/**
 * The names that the wall will give to the games inside the file.
 */
carries: Array<string>,
/**
 * The names of all the games that it is for.
 */
games: Array<string>,
/**
 * What may go wrong on the wall with the games inside it.
 */
warnings: Array<string>, };

export type SessionEntry = { id: string, start: string | null, game: string | null, child: string | null, };

/**
 * What the tracker made of one frame.
 */
export type Sighting = {
/**
 * When the frame was captured.
 */
time_ms: number, player: unknown,
/**
 * While there is no player, a figure that has not yet moved.
 */
motionless: unknown, trouble: "too-dark" | "lens-covered" | null, };

/**
 * A posture or a movement that is being drawn. Browsers have stored sketches with these fields, so
 * their names must not change.
 */
export type Sketch = { name: string,
/**
 * The posture, or the far end of the movement.
 */
stance: Stance, movement?: SketchedMovement,
/**
 * The text of the file that the sketch started from. It may say more than a sketch can.
 */
file?: string, description: string, command: string,
/**
 * The limbs to judge. With `None`, those that have moved.
 */
matters: Array<Limb> | null,
/**
 * Multiplies the margin of error that each check allows.
 */
room: number, };

/**
 * What was made of a stretch.
 */
export type SketchFromClip = { sketch: Sketch, summary: string, };

export type SketchedMovement = {
/**
 * The near end.
 */
from: Stance, pace: Pace, };

/**
 * A ball, a box, a tube or a picture.
 */
export type Solid = { readonly opaque: 'solid' };

/**
 * Something for the page to play or to stop. A `file` is a path in the game.
 */
export type Sound = { "kind": "say", text: string, file: string | null, } | { "kind": "stop-speaking" } | { "kind": "chime" } | { "kind": "note", pitch: number, instrument: string, } | { "kind": "effect", file: string | null, } | { "kind": "music", file: string | null, } | { "kind": "stop-music" };

/**
 * The start and the end of some of the bytes that follow an answer.
 */
export type Span = [number, number];

/**
 * One frame of play.
 */
export type StageDrawing = { drawing: Drawing,
/**
 * The picture files that the frame shows, or would show if the page had decoded them.
 */
wanted: Array<string>, };

/**
 * The directions of a body's bones. Pairs are stored as left, right.
 */
export type Stance = { readonly opaque: 'stance' };

/**
 * Who plays the game when the page starts it.
 */
export type StartOptions = { "child": { temper: Temper, seated: boolean, seed: number, } } | { "webcam": { seated: boolean, seed: number, } } | { "group": { players: Array<PlayerChoice>, webcam: number | null, seed: number, } } | { "story": Story } | { "planned": Plan };

/**
 * All that it takes to play one run again.
 */
export type Story = { readonly opaque: 'story' };

/**
 * What the page wants a picture of. An `origin` is a pixel, and a `scale` is in pixels to the
 * metre.
 */
export type Subject = "meadow" | { "portrait": { figure: Figure, is_max: boolean, glowing: Array<Limb>, turn: number, origin: [number, number], scale: number, } } | { "room": { solids: Array<Solid>,
/**
 * The size of each picture that the page has decoded.
 */
pictures: { [key in string]: [number, number] }, origin: [number, number], scale: number, } };

export type TaskFile = { file: string, nodes: Array<TaskNode>,
/**
 * The task as the block editor would write it.
 */
text: string, remark: TaskRemark | null, };

/**
 * One line, with the lines inside it. A comment is a line whose word is [`COMMENT`].
 */
export type TaskNode = { word: string, texts: Array<string>, settings: Array<[string, Plain]>, inside: Array<TaskNode> | null, };

/**
 * What the checker has against a task.
 */
export type TaskRemark = { cause: string, remedy: string,
/**
 * Otherwise it is a warning, and the task can be played.
 */
is_error: boolean,
/**
 * The line that it is about, counting every line but the comments, from 0.
 */
line: number | null, };

/**
 * How a simulated child behaves.
 */
export type Temper = "able" | "needs-help" | "still" | "wanders" | "silent" | "visitors" | "weak-left" | "mover" | "leaves" | "takes-a-break" | "late" | "out-of-turn";

export type TextAnswer = { "ask": "edit", "answer": Array<Range> } | { "ask": "paste", "answer": string } | { "ask": "check", "answer": Checked } | { "ask": "colours", "answer": Array<[Range, Colour]> } | { "ask": "complete", "answer": { range: Range, items: Array<Completion>, } } | { "ask": "help", "answer": Help | null } | { "ask": "name", "answer": NameAt | null } | { "ask": "rename", "answer": Array<Change> } | { "ask": "format", "answer": Array<Change> } | { "ask": "diagram", "answer": Diagram };

/**
 * What a script did when it was run on a file of inputs.
 */
export type Trace = { lines: string, problems: string, failed: boolean, };

/**
 * What the judge makes of the player now.
 */
export type TryoutVerdict = {
/**
 * The camera sees the limbs that matter.
 */
isInView: boolean,
/**
 * How much of the hold or the movement has been done, from 0 to 1.
 */
progress: number,
/**
 * The score of a posture that has been held long enough, or of a movement that was just made.
 */
score: number | null,
/**
 * The player's own limb that is furthest from a posture.
 */
limb: Limb | null,
/**
 * How many times it has been done in all.
 */
repetitions: number, };

/**
 * A visit's activities and its token board.
 */
export type VisitList = { activities: Array<Activity>,
/**
 * How many tokens fill the board. With 0 there is no board.
 */
tokens: number, };

/**
 * What a visit can be made of.
 */
export type VisitParts = {
/**
 * The SVG of each built-in game's cover, by the game's name.
 */
covers: { [key in string]: string },
/**
 * The SVG of a "break", a "choice" and a "reward".
 */
art: { [key in string]: string }, readyMade: Array<[string, Array<Activity>]>, usualGameMinutes: number, usualBreakMinutes: number, usualTokens: number, mostTokens: number, mostActivities: number, mostChoices: number, };

/**
 * The two kinds of file that a clip can give.
 */
export type Wanted = "hold" | "movement";

/**
 * Where a simulated child is.
 */
export type Whereabouts = "in-place" | "too-far" | "too-close" | "half-hidden" | "away";

/**
 * What a therapist asks for.
 */
export type Wish = {
/**
 * Each objective's intensity, from 0 to 10. An objective that is left out may come to
 * anything. If all are left out, each is 5.
 */
goals: { [key in string]: number },
/**
 * Skills from 1 to 5, which overrule what the child's record says.
 */
skills: { [key in string]: number }, minutes: number | null, };
