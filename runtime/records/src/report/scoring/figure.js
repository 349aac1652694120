// Draws Max and the child's figure on a canvas. All lengths are in centimetres.
/* exported CHILD, MAX, decodeFilm, drawViews, secondsOf */
"use strict";

/**
 * @typedef {{ frames: string, has_depth: boolean }} StoredFilm As `film.rs` writes it.
 * @typedef {{ bytes: Uint8Array, frameCount: number, hasDepth: boolean }} Film
 * @typedef {{ x: number, y: number, z: number }} Point
 * @typedef {(Point | undefined)[]} Pose Each joint, unless it was not seen.
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {typeof MAX} Look
 */

const FRAMES_PER_S = 15;
const ORIGIN = { x: 128, y: 32, z: 128 };
const JOINT_COUNT = 20;
// These are the places of `body::Joint`. A joint on the right comes just after its twin on the left.
const [HEAD, NOSE, NECK, PELVIS] = [0, 1, 2, 3];
const [SHOULDER, ELBOW, WRIST, HAND, HIP, KNEE, ANKLE, FOOT] = [4, 6, 8, 10, 12, 14, 16, 18];
const [LEFT, RIGHT] = [0, 1];

const FRONT_WIDTH = 145;
const SIDE_WIDTH = 125;
/** Seen from the side, a figure stands this far back from the middle, because it bends and reaches forward. */
const SIDE_SHIFT = 18;
const ABOVE_FLOOR = 158;
const BELOW_FLOOR = 16;
const OUTLINE = 0.7;

const MAX = {
  isMax: true,
  isSeated: false,
  headRadius: 16,
  outline: "#4a2c1a",
  skin: "#f2b789",
  arms: "#eeae7f",
  legs: "#eeae7f",
  trunk: "#2479e8",
  feet: "#1f63dc",
  top: "#734023",
};

/** @type {Look} */
const CHILD = {
  isMax: false,
  isSeated: false,
  headRadius: 11,
  outline: "#3d2380",
  skin: "#cdb8ff",
  arms: "#b99cfb",
  legs: "#8a62e6",
  trunk: "#7a4fdc",
  feet: "#cdb8ff",
  top: "#3fae5a",
};

/**
 * @param {StoredFilm} stored
 * @returns {Film}
 */
function decodeFilm(stored) {
  const bytes = Uint8Array.from(atob(stored.frames), (letter) => letter.charCodeAt(0));
  return { bytes, frameCount: bytes.length / (3 * JOINT_COUNT), hasDepth: stored.has_depth };
}

/** @param {Film} film */
function secondsOf(film) {
  return film.frameCount / FRAMES_PER_S;
}

/**
 * Fills the canvas with the figure at one moment: from the front, and from the side if there is depth.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 * @param {number} seconds
 * @param {Look} look
 */
function drawViews(canvas, film, seconds, look) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  // Setting the size also clears the canvas.
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const width = FRONT_WIDTH + (film.hasDepth ? SIDE_WIDTH : 0);
  const scale = Math.min(canvas.width / width, canvas.height / (ABOVE_FLOOR + BELOW_FLOOR));
  const floor = canvas.height - BELOW_FLOOR * scale;
  const margin = (canvas.width - width * scale) / (film.hasDepth ? 3 : 2);
  pen.fillStyle = "#dcefd6";
  pen.fillRect(0, floor - 3 * scale, canvas.width, canvas.height);
  pen.lineCap = pen.lineJoin = "round";

  const pose = poseAt(film, seconds);
  pen.setTransform(scale, 0, 0, scale, margin + (FRONT_WIDTH / 2) * scale, floor);
  drawFromFront(pen, pose, look);
  write(pen, film.hasDepth ? "From the front" : "From the front. This camera gave no side view.", 0, 10, 6);
  if (pose.every((joint) => !joint)) write(pen, "Out of view", 0, -60, 9);
  if (!film.hasDepth) return;
  pen.translate((FRONT_WIDTH + SIDE_WIDTH) / 2 - SIDE_SHIFT + margin / scale, 0);
  drawFromSide(pen, pose, look);
  write(pen, "From the side", 0, 10, 6);
}

/**
 * The pose at a moment, which may lie between two frames. Y is turned to point down, as it does on a canvas.
 *
 * @param {Film} film
 * @param {number} seconds
 * @returns {Pose}
 */
function poseAt(film, seconds) {
  const frame = Math.min(seconds * FRAMES_PER_S, film.frameCount - 1);
  /** @type {(whole: number, joint: number) => Point | undefined} */
  const stored = (whole, joint) => {
    const [x, y, z] = film.bytes.subarray((whole * JOINT_COUNT + joint) * 3);
    return x && y && z ? { x: x - ORIGIN.x, y: ORIGIN.y - y, z: z - ORIGIN.z } : undefined;
  };
  return Array.from({ length: JOINT_COUNT }, (_, joint) => {
    const before = stored(Math.floor(frame), joint);
    return between(before, stored(Math.ceil(frame), joint), frame % 1) ?? before;
  });
}

/** @type {(from: Point | undefined, to: Point | undefined, share: number) => Point | undefined} */
function between(from, to, share) {
  if (!from || !to) return undefined;
  /** @param {keyof Point} axis */
  const along = (axis) => from[axis] + (to[axis] - from[axis]) * share;
  return { x: along("x"), y: along("y"), z: along("z") };
}

/** @type {(pen: Pen, pose: Pose, look: Look) => void} */
function drawFromFront(pen, pose, look) {
  const isLeftNearer = (pose[ANKLE + LEFT]?.z ?? 0) > (pose[ANKLE + RIGHT]?.z ?? 0);
  drawSupport(pen, pose, look);
  drawLeg(pen, pose, isLeftNearer ? RIGHT : LEFT, look);
  drawLeg(pen, pose, isLeftNearer ? LEFT : RIGHT, look);
  drawTrunk(pen, pose, look);
  drawHead(pen, pose, look);
  drawArm(pen, pose, LEFT, look);
  drawArm(pen, pose, RIGHT, look);
}

/** @type {(pen: Pen, facing: Pose, look: Look) => void} */
function drawFromSide(pen, facing, look) {
  const pose = facing.map((joint) => joint && { x: joint.z, y: joint.y, z: -joint.x });
  drawSupport(pen, pose, look);
  drawArm(pen, pose, LEFT, look);
  drawLeg(pen, pose, LEFT, look);
  drawLeg(pen, pose, RIGHT, look);
  drawTrunk(pen, pose, look);
  drawHead(pen, pose, look);
  drawArm(pen, pose, RIGHT, look);
}

/**
 * Draws the figure's shadow, and its stool if it has one.
 *
 * @type {(pen: Pen, pose: Pose, look: Look) => void}
 */
function drawSupport(pen, pose, look) {
  const pelvis = pose[PELVIS];
  if (!pelvis) return;
  pen.fillStyle = "#1c27331f";
  pen.beginPath();
  pen.ellipse(pelvis.x, 1, 24, 3, 0, 0, 2 * Math.PI);
  pen.fill();
  if (!look.isSeated) return;
  pen.fillStyle = "#b7c3cf";
  pen.fillRect(pelvis.x - 15, pelvis.y + 5, 30, -pelvis.y - 4);
}

/** @type {(pen: Pen, pose: Pose, side: number, look: Look) => void} */
function drawLeg(pen, pose, side, look) {
  const [hip, knee, ankle, foot] = [HIP, KNEE, ANKLE, FOOT].map((joint) => pose[joint + side]);
  drawLimb(pen, [hip, knee, ankle], 8.5, look.legs, look);
  drawLimb(pen, [ankle, foot], 7.5, look.feet, look);
  if (look.isMax) drawLimb(pen, [hip, between(hip, knee, 0.45)], 12, "#f0533f", look);
}

/** @type {(pen: Pen, pose: Pose, side: number, look: Look) => void} */
function drawArm(pen, pose, side, look) {
  const [shoulder, elbow, wrist, knuckles] = [SHOULDER, ELBOW, WRIST, HAND].map((joint) => pose[joint + side]);
  drawLimb(pen, [shoulder, elbow, wrist, knuckles], 6, look.arms, look);
  if (look.isMax) drawLimb(pen, [shoulder, between(shoulder, elbow, 0.3)], 9, look.trunk, look);
  const hand = knuckles ?? wrist;
  if (!hand) return;
  drawDisc(pen, hand, 4.4, look.isMax ? look.skin : "#fff", look.outline);
  write(pen, side === LEFT ? "L" : "R", hand.x, hand.y + 0.4, 5.5, look.outline);
}

/** @type {(pen: Pen, pose: Pose, look: Look) => void} */
function drawTrunk(pen, pose, look) {
  drawLimb(pen, [pose[NECK], pose[HEAD]], 6, look.skin, look);
  const corners = [SHOULDER + LEFT, SHOULDER + RIGHT, HIP + RIGHT, HIP + LEFT, SHOULDER + LEFT];
  // The thick line round the corners gives the trunk its bulk, so they are moved toward its middle.
  const middle = between(pose[NECK], pose[PELVIS], 0.5);
  const inset = corners.map((joint) => between(pose[joint], middle, 0.24));
  drawLimb(pen, inset, 14, look.trunk, look);
  pen.fillStyle = look.trunk;
  pen.fill();
  const isFacingUs = (pose[SHOULDER + LEFT]?.x ?? 0) - (pose[SHOULDER + RIGHT]?.x ?? 0) > 16;
  if (!middle || !isFacingUs) return;
  if (look.isMax) write(pen, "★", middle.x, middle.y - 2, 15, "#ffd23c");
  else drawDisc(pen, middle, 5.5, "#a07ff0");
}

/** @type {(pen: Pen, pose: Pose, look: Look) => void} */
function drawHead(pen, pose, look) {
  const [head, nose, neck] = [pose[HEAD], pose[NOSE], pose[NECK]];
  if (!head) return;
  // Seen from the front, the head of somebody who bows is too near the neck to say which way is up.
  const isClearOfNeck = neck && Math.hypot(head.x - neck.x, head.y - neck.y) > 6;
  const tilt = isClearOfNeck ? Math.atan2(head.x - neck.x, neck.y - head.y) : 0;
  const toNose = nose ? { x: nose.x - head.x, y: nose.y - head.y, z: nose.z - head.z } : { x: 0, y: 0, z: 1 };
  const turn = Math.atan2(toNose.x * Math.cos(tilt) + toNose.y * Math.sin(tilt), Math.abs(toNose.z));
  pen.save();
  pen.translate(head.x, head.y);
  pen.rotate(tilt);
  // From here on, the head's radius is 10.
  pen.scale(look.headRadius / 10, look.headRadius / 10);
  drawDisc(pen, { x: 0, y: 0 }, 10, look.skin, look.outline);
  pen.fillStyle = look.top;
  pen.fill(look.isMax ? HAIR : LEAVES);
  drawFace(pen, turn, look);
  pen.restore();
}

const HAIR = new Path2D(
  "M-10.4 0C-12-9-6-11.5-1-11L-3-14L1-12L4-14L3-10.8C9-10 11.5-6 10.4 0C8-2 6-4 4-6.5C0-4-6-4-10.4 0",
);
const LEAVES = new Path2D("M-.5-10V-13C-4-12-6-14-7-16C-4-17-1-16 0-14C1-17 4-18 7-17C6-14 3-12 .5-13V-10");

/** @type {(pen: Pen, turn: number, look: Look) => void} */
function drawFace(pen, turn, look) {
  for (const angle of [turn - 0.42, turn + 0.42]) {
    if (Math.abs(angle) < Math.PI / 2) drawDisc(pen, { x: 8.5 * Math.sin(angle), y: 0 }, 1.3, look.outline);
  }
  drawDisc(pen, { x: 10 * Math.sin(turn), y: 2.6 }, 1.1, look.arms, look.outline);
  pen.beginPath();
  pen.ellipse(6.5 * Math.sin(turn), 4.6, 1.4 + 1.6 * Math.cos(turn), 2, 0, 0.15 * Math.PI, 0.85 * Math.PI);
  pen.stroke();
}

/**
 * Draws a thick line with an outline through those of `joints` that were seen.
 *
 * @type {(pen: Pen, joints: Pose, width: number, colour: string, look: Look) => void}
 */
function drawLimb(pen, joints, width, colour, look) {
  pen.beginPath();
  joints.forEach((joint, at) => {
    if (joint && joints[at - 1]) pen.lineTo(joint.x, joint.y);
    else if (joint) pen.moveTo(joint.x, joint.y);
  });
  pen.strokeStyle = look.outline;
  pen.lineWidth = width + 2 * OUTLINE;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(pen: Pen, at: { x: number, y: number }, radius: number, colour: string, outline?: string) => void} */
function drawDisc(pen, at, radius, colour, outline) {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
  if (!outline) return;
  pen.strokeStyle = outline;
  pen.lineWidth = OUTLINE * 0.8;
  pen.stroke();
}

/** @type {(pen: Pen, text: string, x: number, y: number, size: number, colour?: string) => void} */
function write(pen, text, x, y, size, colour = "#46525e") {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}
