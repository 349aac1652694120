// Plays each try, takes its score, remembers the scores in the browser, and saves them as a CSV file.
"use strict";

/**
 * @typedef {{ name: string, description: string, rules: string[], max: StoredFilm, is_in_step: boolean }} Asked
 * @typedef {{ trial: number, asked: number, child: StoredFilm }} Try
 * @typedef {{ session: string, is_seated: boolean, asked: Asked[], tries: Try[] }} Deck As `scoring.rs` writes it.
 *
 * @typedef {object} Work All that a reload must not lose.
 * @property {string} scorer
 * @property {Record<number, string>} scores By the trials' numbers: "2", "1", "0", or "" for cannot tell.
 * @property {number} place The try that is showing. One past the last is the finish.
 * @property {boolean} isSaved Whether the saved file has everything.
 */

const SLOW_SPEED = 0.3;
/** A clip stays on its last frame for this long before it starts again. */
const REST_S = 0.8;

const deck = /** @type {Deck} */ (parse(element("deck").textContent));
const storageKey = `playwall-scores-${deck.session}`;
const choices = [...document.querySelectorAll("button.choice")].filter((it) => it instanceof HTMLButtonElement);
const scorerField = find("scorer", HTMLInputElement);
const momentSlider = find("moment", HTMLInputElement);
const player = { seconds: 0, maxSeconds: 0, isPaused: false, isSlow: false };
let work = recall();
/** @type {{ child: Film, max: Film, isInStep: boolean } | undefined} */
let showing;

/** @type {(json: string | null) => unknown} */
function parse(json) {
  return JSON.parse(json ?? "null");
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
function element(id) {
  return find(id, HTMLElement);
}

/** @returns {Work} */
function newWork() {
  return { scorer: "", scores: {}, place: 0, isSaved: true };
}

/** @returns {Work} */
function recall() {
  try {
    return { ...newWork(), .../** @type {Partial<Work>} */ (parse(localStorage.getItem(storageKey))) };
  } catch {
    element("forgetful").hidden = false;
    return newWork();
  }
}

function remember() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(work));
  } catch {
    element("forgetful").hidden = false;
  }
}

/** @param {Try} shown */
function isScored(shown) {
  return shown.trial in work.scores;
}

/** @param {number} place */
function goTo(place) {
  work.place = Math.max(0, Math.min(place, deck.tries.length));
  element("previous").textContent = "";
  remember();
  show();
}

/** @param {string} value */
function score(value) {
  const shown = deck.tries[work.place];
  if (!shown) return;
  work.scores[shown.trial] = value;
  work.isSaved = false;
  const said = `You gave try ${work.place + 1} a ${value || "?"}. Press ← to change it.`;
  goTo(work.place + 1);
  element("previous").textContent = said;
}

function show() {
  const scored = deck.tries.filter(isScored).length;
  const progress = find("progress", HTMLProgressElement);
  progress.max = deck.tries.length;
  progress.value = scored;
  element("count").textContent = `${scored} of ${deck.tries.length} scored`;
  find("save", HTMLButtonElement).disabled = scored === 0;
  scorerField.value = work.scorer;

  const shown = deck.tries[work.place];
  const asked = shown && deck.asked[shown.asked];
  element("scoring").hidden = !asked;
  element("finish").hidden = Boolean(asked);
  showing = undefined;
  if (asked) showTry(shown, asked);
  else showFinish(scored);
}

/** @type {(shown: Try, asked: Asked) => void} */
function showTry(shown, asked) {
  element("place").textContent = `Try ${work.place + 1} of ${deck.tries.length}`;
  element("name").textContent = asked.name;
  element("description").textContent = asked.description;
  const rules = asked.rules.map((rule) => Object.assign(document.createElement("li"), { textContent: rule }));
  element("rules").replaceChildren(...rules);
  for (const choice of choices) choice.setAttribute("aria-pressed", String(choice.value === work.scores[shown.trial]));
  find("back", HTMLButtonElement).disabled = work.place === 0;
  showing = { child: decodeFilm(shown.child), max: decodeFilm(asked.max), isInStep: asked.is_in_step };
  momentSlider.max = String(secondsOf(showing.child));
  replay();
}

/** @param {number} scored */
function showFinish(scored) {
  const left = deck.tries.length - scored;
  const stillToScore = left === 1 ? "1 try is still to be scored" : `${left} tries are still to be scored`;
  element("summary").textContent = left === 0 ? "Every try is scored. Thank you!" : stillToScore;
  element("advice").textContent =
    work.isSaved && scored > 0
      ? `Your scores are among this browser's downloads, as ${fileName()}. Take that file to the wall on a stick.`
      : "Put your name at the top, and save your scores. The wall can then compare them with the judge's.";
  element("resume").hidden = left === 0;
  element("download").hidden = scored === 0;
}

function replay() {
  player.seconds = player.maxSeconds = 0;
  setPaused(false);
}

/** @param {boolean} isPaused */
function setPaused(isPaused) {
  player.isPaused = isPaused;
  element("pause").setAttribute("aria-pressed", String(isPaused));
}

function toggleSlow() {
  player.isSlow = !player.isSlow;
  element("slow").setAttribute("aria-pressed", String(player.isSlow));
}

/** @param {number} elapsedS */
function play(elapsedS) {
  if (!showing) return;
  const { child, max, isInStep } = showing;
  if (!player.isPaused) {
    const stepS = elapsedS * (player.isSlow ? SLOW_SPEED : 1);
    player.seconds = (player.seconds + stepS) % (secondsOf(child) + REST_S);
    player.maxSeconds = (player.maxSeconds + stepS) % secondsOf(max);
  }
  const seconds = Math.min(player.seconds, secondsOf(child));
  const isSeated = deck.is_seated;
  drawViews(find("child", HTMLCanvasElement), child, seconds, { ...CHILD, isSeated });
  drawViews(find("max", HTMLCanvasElement), max, isInStep ? seconds : player.maxSeconds, { ...MAX, isSeated });
  momentSlider.value = String(seconds);
  element("seconds").textContent = `${seconds.toFixed(1)} s`;
}

/** @param {number} beforeMs */
function keepPlaying(beforeMs) {
  requestAnimationFrame((nowMs) => {
    play(Math.max(0, nowMs - beforeMs) / 1000);
    keepPlaying(nowMs);
  });
}

function fileName() {
  const scorer = work.scorer.match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${["scores", deck.session, ...scorer].join("-")}.csv`;
}

/** @param {string} text */
function csvCell(text) {
  // The apostrophe keeps a spreadsheet from running the text as a formula.
  const safe = text.trim().replace(/^[=+\-@]/, "'$&");
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function save() {
  const scores = Object.entries(work.scores);
  if (scores.length === 0) return;
  const rows = scores.map(([trial, value]) => [trial, value, deck.session, work.scorer].map(csvCell).join(","));
  const csv = ["trial,score,session,scorer", ...rows, ""].join("\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = fileName();
  link.click();
  work.isSaved = true;
  remember();
  show();
}

function startAfresh() {
  if (!work.isSaved && !confirm("These scores have not been saved. Throw them away?")) return;
  work = newWork();
  goTo(0);
}

/**
 * What a key does, if anything.
 *
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor({ key, code, target }) {
  if (target === scorerField) return key === "Enter" ? () => scorerField.blur() : undefined;
  // A French keyboard's top row gives digits only with Shift, and the number pad only with Num Lock.
  const digit = /^[012]$/.exec(key)?.[0] ?? /^(?:Digit|Numpad)([012])$/.exec(code)?.[1];
  if (digit) return () => score(digit);
  if (key === "?" || code === "NumpadDecimal") return () => score("");
  const isForButton = target instanceof HTMLButtonElement && [" ", "Enter"].includes(key);
  const isForSlider = target === momentSlider && key.startsWith("Arrow");
  if (isForButton || isForSlider) return undefined;
  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: () => goTo(work.place - 1),
    backspace: () => goTo(work.place - 1),
    arrowright: () => goTo(work.place + 1),
    r: replay,
    s: toggleSlow,
    " ": () => setPaused(!player.isPaused),
    enter: () => (showing ? replay() : save()),
  };
  return actions[key.toLowerCase()];
}

function listen() {
  const buttons = {
    back: () => goTo(work.place - 1),
    next: () => goTo(work.place + 1),
    replay,
    pause: () => setPaused(!player.isPaused),
    slow: toggleSlow,
    save,
    download: save,
    resume: () => goTo(deck.tries.findIndex((shown) => !isScored(shown))),
    review: () => goTo(0),
    clear: startAfresh,
  };
  for (const [id, action] of Object.entries(buttons)) element(id).addEventListener("click", action);
  for (const choice of choices) choice.addEventListener("click", () => score(choice.value));
  // A control that kept the focus after the mouse had used it would take the space bar or the arrows for itself.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused !== scorerField && focused instanceof HTMLElement) focused.blur();
  });
  addEventListener("keydown", (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A key that is held down must not score one try after another.
    if (!event.repeat) action();
  });
  momentSlider.addEventListener("input", () => {
    player.seconds = momentSlider.valueAsNumber;
    setPaused(true);
  });
  scorerField.addEventListener("input", () => {
    work.scorer = scorerField.value;
    work.isSaved = false;
    remember();
  });
  // The same page may be open in another tab.
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey) return;
    work = recall();
    show();
  });
}

listen();
show();
keepPlaying(performance.now());
