//! Advice on the camera's light, height and tilt, worked out from one picture.
//!
//! With depth, the floor gives the height and the tilt. Without, only a person in the picture shows
//! whether the camera is well aimed. `docs/hardware.md` has the placing that is aimed at.

use std::ops::RangeInclusive;

use body::Floor;
use records::tr_format;
use records::translation::{tenths, tr};
use stage::Mark;
use tracking::Frame;

type Finding = (Mark, String);
/// A person's landmarks, in pixels and in BlazePose's order.
type Person = [[f32; 2]; 33];

/// Just above or below a screen whose middle is 1 m from the floor.
const GOOD_HEIGHT_M: RangeInclusive<f32> = 0.5..=1.6;
/// Play corrects for 20°, and this leaves a margin.
const MOST_TILT_DEG: f32 = 15.0;
const MOST_LEAN_DEG: f32 = 5.0;
/// How high the hands of a child of 120 cm reach.
const REACH_M: f32 = 1.5;
/// The tracker reaches 3.8 m, and a child needs room to step back.
const FURTHEST_MAT_M: f32 = 3.4;

// Brightness is from 0 to 255. These limits are estimates, and were not tuned in real rooms.
const DIM_BELOW: f32 = 60.0;
const GLARE_FROM: f32 = 250.0;
const MOST_GLARE_SHARE: f32 = 0.1;
/// Light is measured at every so many pixels, across and down.
const SAMPLE_STEP: usize = 8;

const NOSE: usize = 0;
const SHOULDERS: [usize; 2] = [11, 12];
const HIPS: [usize; 2] = [23, 24];
const ANKLES: [usize; 2] = [27, 28];
/// How far raised hands reach above the nose, in lengths of the trunk.
const REACH_ABOVE_NOSE: f32 = 0.8;

/// A sentence on each thing that can be judged from `frame`, and from `person` if one is in it.
pub fn advice(frame: &Frame, person: Option<&Person>) -> Vec<Finding> {
    let mut findings = vec![light(frame)];
    if let Some(floor) = tracking::find_floor(frame) {
        findings.extend([height(floor), tilt(floor), place_for_mat(floor, frame)]);
        return findings;
    }
    findings.push(if frame.depth.is_some() {
        poor(tr(
            "The floor is not in view. Clear it, or tilt the camera down.",
        ))
    } else {
        unknown(tr(
            "A webcam cannot tell its height. Fix it level, about 1 m up.",
        ))
    });
    findings.push(match person {
        Some(person) => framing(person, frame),
        None => unknown(tr("Stand where the child will play, to check the tilt.")),
    });
    findings
}

fn light(frame: &Frame) -> Finding {
    let mut samples = Vec::new();
    for y in (0..frame.height).step_by(SAMPLE_STEP) {
        for x in (0..frame.width).step_by(SAMPLE_STEP) {
            let [red, green, blue] = frame.pixel(x, y).map(f32::from);
            samples.push(0.299 * red + 0.587 * green + 0.114 * blue);
        }
    }
    let count = samples.len() as f32;
    let glaring = samples
        .iter()
        .filter(|&&sample| sample >= GLARE_FROM)
        .count();
    if glaring as f32 > MOST_GLARE_SHARE * count {
        poor(tr(
            "A window or lamp glares. Shade it, or keep it out of view.",
        ))
    } else if samples.iter().sum::<f32>() < DIM_BELOW * count {
        poor(tr("It is too dark. Light the child from the front."))
    } else {
        good(tr("The light is good."))
    }
}

fn height(floor: Floor) -> Finding {
    let metres = tenths(floor.below_m);
    if floor.below_m < *GOOD_HEIGHT_M.start() {
        poor(tr_format!(
            "The camera is {metres} m up, which is low. Raise it to about 1 m.",
            metres
        ))
    } else if floor.below_m > *GOOD_HEIGHT_M.end() {
        poor(tr_format!(
            "The camera is {metres} m up, which is high. Lower it to about 1 m.",
            metres
        ))
    } else {
        good(tr_format!(
            "The camera is {metres} m up, a good height.",
            metres
        ))
    }
}

fn tilt(floor: Floor) -> Finding {
    let down_deg = looks_down_by(floor).to_degrees();
    let lean_deg = floor.up.x.asin().to_degrees().abs();
    if down_deg > MOST_TILT_DEG {
        poor(tr_format!(
            "It looks {degrees}° down. Tilt it up.",
            degrees = down_deg.round()
        ))
    } else if down_deg < -MOST_TILT_DEG {
        poor(tr_format!(
            "It looks {degrees}° up. Tilt it down.",
            degrees = -down_deg.round()
        ))
    } else if lean_deg > MOST_LEAN_DEG {
        poor(tr_format!(
            "It leans {degrees}° to one side. Set it straight.",
            degrees = lean_deg.round()
        ))
    } else {
        good(tr("It is level enough."))
    }
}

/// In radians.
fn looks_down_by(floor: Floor) -> f32 {
    floor.up.z.asin()
}

/// Says from what distance the camera sees both a child's feet and their raised hands.
fn place_for_mat(floor: Floor, frame: &Frame) -> Finding {
    let lens = frame.lens;
    let top_angle = (lens.centre.y / lens.focal).atan() - looks_down_by(floor);
    let foot_angle =
        ((frame.height as f32 - lens.centre.y) / lens.focal).atan() + looks_down_by(floor);
    let hands_from_m = distance_to_cover(REACH_M - floor.below_m, top_angle);
    let feet_from_m = distance_to_cover(floor.below_m, foot_angle);
    if hands_from_m > FURTHEST_MAT_M {
        poor(tr("A child's raised hands would be cut off. Tilt it up."))
    } else if feet_from_m > FURTHEST_MAT_M {
        poor(tr("A child's feet would be cut off. Tilt it down."))
    } else {
        let metres = tenths(hands_from_m.max(feet_from_m));
        good(tr_format!(
            "Put the mat over {metres} m away, so that a child fits in the picture.",
            metres
        ))
    }
}

/// How far out an edge of the view, at `angle` from the level, has risen or dropped by `height_m`.
fn distance_to_cover(height_m: f32, angle: f32) -> f32 {
    if angle > 0.0 {
        height_m / angle.tan()
    } else {
        f32::INFINITY
    }
}

/// Says whether the person fits in the picture with their hands raised. The network also places
/// the landmarks that lie outside it.
fn framing(person: &Person, frame: &Frame) -> Finding {
    let level_of = |[left, right]: [usize; 2]| person[left][1].midpoint(person[right][1]);
    let trunk = level_of(HIPS) - level_of(SHOULDERS);
    let room_above = person[NOSE][1] - REACH_ABOVE_NOSE * trunk;
    let room_below = frame.height as f32 - level_of(ANKLES);
    if room_above + room_below < 0.0 {
        poor(tr(
            "You do not fit with your hands up. Step back, and put the mat there.",
        ))
    } else if room_below < 0.0 {
        poor(tr("Your feet are cut off. Tilt the camera down."))
    } else if room_above < 0.0 {
        poor(tr("Raised hands would be cut off. Tilt the camera up."))
    } else {
        good(tr(
            "The tilt is good: you fit in the picture from feet to raised hands.",
        ))
    }
}

fn good(text: impl Into<String>) -> Finding {
    (Mark::Good, text.into())
}

fn poor(text: impl Into<String>) -> Finding {
    (Mark::Poor, text.into())
}

fn unknown(text: impl Into<String>) -> Finding {
    (Mark::Unknown, text.into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use vision::{CameraSetup, Painter};

    use super::*;

    fn room(height_m: f32, tilt_deg: f32, light: f32) -> Frame {
        let setup = CameraSetup {
            height_m,
            tilt_deg,
            light,
            depth: true,
        };
        Painter::new(640, 480, setup, 1).paint(&[], Duration::ZERO)
    }

    fn complaints(frame: &Frame, person: Option<&Person>) -> String {
        let findings = advice(frame, person).into_iter();
        let poor = findings.filter(|(mark, _)| *mark == Mark::Poor);
        poor.map(|(_, text)| text).collect()
    }

    #[test]
    fn the_floor_gives_the_height_and_the_tilt() {
        assert_eq!(complaints(&room(1.0, 0.0, 1.0), None), "");
        for (height_m, tilt_deg, expected) in [
            (0.3, 0.0, "0.3 m up, which is low"),
            (2.0, 14.0, "2.0 m up, which is high"),
            (1.0, 25.0, "25° down. Tilt it up"),
            (1.0, 25.0, "raised hands would be cut off"),
            (1.0, -25.0, "floor is not in view"),
        ] {
            let said = complaints(&room(height_m, tilt_deg, 1.0), None);
            assert!(said.contains(expected), "{expected}: {said}");
        }
    }

    #[test]
    fn the_mats_distance_follows_from_the_lens() {
        let mut frame = room(0.85, 0.0, 1.0);
        let floor = tracking::find_floor(&frame).unwrap();
        frame.lens.focal = 240.0 / 21f32.to_radians().tan();
        assert!(place_for_mat(floor, &frame).1.contains("over 2.2 m"));
    }

    #[test]
    fn darkness_and_a_window_are_noticed() {
        assert!(complaints(&room(1.0, 0.0, 0.1), None).contains("too dark"));
        let mut pixels = vec![40; 64 * 48 * 3];
        pixels[..64 * 12 * 3].fill(255);
        let against_the_light = Frame::new(64, 48, pixels, Duration::ZERO);
        assert!(complaints(&against_the_light, None).contains("glares"));
    }

    #[test]
    fn without_depth_a_person_shows_which_way_to_tilt() {
        let frame = Frame::new(640, 480, vec![128; 640 * 480 * 3], Duration::ZERO);
        let said_of = |nose: f32, trunk: f32| {
            let mut person = [[320.0, nose]; 33];
            for (pair, trunks_below) in [(SHOULDERS, 0.3), (HIPS, 1.3), (ANKLES, 3.0)] {
                for landmark in pair {
                    person[landmark][1] += trunks_below * trunk;
                }
            }
            complaints(&frame, Some(&person))
        };
        assert_eq!(said_of(130.0, 100.0), "");
        assert!(said_of(220.0, 100.0).contains("camera down"));
        assert!(said_of(40.0, 100.0).contains("camera up"));
        assert!(said_of(60.0, 160.0).contains("Step back"));
    }
}
