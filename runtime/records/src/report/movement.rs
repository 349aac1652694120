//! What reports say of reach, of the range of each joint, and of left against right.

use body::Side;
use maud::{Markup, html};
use measures::{Angle, Direction, Reach};

use super::page::{table, text};
use super::{reach_map, words};
use crate::{Bend, Change, Movement, Series, Session, word};

/// The order of the columns, which is that of the arms of the child who faces the reader.
const RIGHT_AND_LEFT: [Side; 2] = [Side::Right, Side::Left];

/// A section for each kind of camera that has measured the child.
pub fn of_child(movements: &[Movement]) -> Markup {
    html! {
        @for movement in movements {
            @let days = words::count(movement.days.len(), "day");
            (section(movement, html! {
                "Measured in play on " (days) ", " (words::span(movement.days.clone(), false)) ". "
                @if has_first(movement) {
                    "Each pair of figures is the mean of the first days and then of the latest, taking the best of each day. "
                    "A single figure is the latest. "
                } @else {
                    "These are the best of the latest day. It takes " (Change::LEAST_DAYS) " days to tell a change. "
                }
                @if movements.len() > 1 { "Days with the other kind of camera are never compared with these." }
            }))
        }
    }
}

pub fn of_session(session: &Session) -> Markup {
    html! {
        @if let Some(movement) = Movement::of_session(session) {
            (section(&movement, html! {
                "This is the most that the child did in this game, which may be less than they can do."
            }))
        }
    }
}

/// For the case notes: each clear change in reach or at the shoulder, or else that there was none.
pub fn sentence(movement: &Movement) -> Option<String> {
    if !has_first(movement) {
        return None;
    }
    let mut changes = Vec::new();
    for (reach, series) in &movement.reaches {
        let way = words::direction(reach.direction).to_lowercase();
        let name = format!("{} arm {way}", word(reach.side));
        changes.extend(clear_change(&name, series, " cm"));
    }
    for side in Side::BOTH {
        if let Some(series) = movement.angles.get(&Angle::Shoulder(side)) {
            changes.extend(clear_change(
                &format!("{} shoulder", word(side)),
                series,
                "°",
            ));
        }
    }
    let camera = if movement.is_flat {
        ", by a flat camera,"
    } else {
        ""
    };
    if changes.is_empty() {
        return Some(format!("Reach and range{camera} showed no clear change."));
    }
    Some(format!(
        "Reach and range{camera} showed these clear changes: {}.",
        changes.join("; ")
    ))
}

fn clear_change(name: &str, series: &Series, unit: &str) -> Option<String> {
    let (verb, comparison) = match series.change {
        Change::Rose(comparison) => ("rose", comparison),
        Change::Fell(comparison) => ("fell", comparison),
        Change::Steady(_) | Change::TooEarly => return None,
    };
    let first = words::whole(comparison.first);
    let latest = words::whole(comparison.latest);
    Some(format!("{name} {verb} from {first} to {latest}{unit}"))
}

fn has_first(movement: &Movement) -> bool {
    let mut all = movement.reaches.values().chain(movement.angles.values());
    all.any(|series| series.first.is_some())
}

fn section(movement: &Movement, introduction: Markup) -> Markup {
    let camera = if movement.is_flat {
        " (flat camera)"
    } else {
        ""
    };
    let sides_table = |name: &str, rows: Vec<Vec<Markup>>| {
        let first = words::capital(name) + camera;
        table(
            name,
            &[
                &first,
                "Child's right",
                "Child's left",
                "Left against right",
            ],
            rows,
        )
    };
    let reaches = Direction::ALL.map(|direction| reach_row(movement, direction));
    let mut joints: Vec<_> = Bend::ALL.map(|bend| joint_row(movement, bend)).into();
    joints.extend(arm_use_row(movement));
    html! {
        section.long.movement {
            div.together {
                h2 { "Reach and range" (camera) }
                p { (introduction) }
                @if movement.is_flat {
                    p.notice { strong { "Flat camera." } " It has no depth, so it measures only what lies in the plane of its picture. A limb that points toward it looks shorter than it is." }
                }
                (reach_map::map(movement))
            }
            (sides_table("reach", reaches.into()))
            div.together {
                (sides_table("range", joints))
                @if let Some(side) = movement.work_arm {
                    p { "The " (word(side)) " arm is the arm to work. Games do not ask for the " (word(side.other())) ", so its figures may be far less than it can do." }
                }
                p.quiet {
                    @if let Some(lean) = movement.angles.get(&Angle::TrunkLean) {
                        "The leans in the table are those at each reach. At any moment of play, including postures that call for bending over, the trunk's greatest lean was " (words::whole(lean.latest)) "°. "
                    }
                    "The elbows, knees and trunk bend only as far as the postures that were copied call for. " @if has_first(movement) { "So only their latest figures are given. " }
                    "Left is set against right only where the games asked for that movement on both sides. "
                    "The least difference that counts is " (Reach::NOISE_CM) " cm for a reach, and " (Angle::Shoulder(Side::Left).noise_degrees()) "° at the shoulder, which allows for the camera's error."
                    @if has_first(movement) { " It must also be more than the child's own variation from day to day." }
                }
            }
        }
    }
}

fn reach_row(movement: &Movement, direction: Direction) -> Vec<Markup> {
    let reaches = RIGHT_AND_LEFT.map(|side| Reach { side, direction });
    let sides = reaches.map(|reach| movement.reaches.get(&reach));
    let mut row = vec![text(words::direction(direction))];
    for (reach, series) in reaches.iter().zip(sides) {
        row.push(html! {
            (cell(series, " cm"))
            @if let Some(lean) = movement.leans.get(reach) {
                div.quiet {
                    "trunk's lean " (words::first_and_latest(lean, "°"))
                    @match lean.change { Change::Rose(_) => ", clearly more", Change::Fell(_) => ", clearly less", _ => {} }
                }
            }
        });
    }
    row.push(text(left_against_right(sides, 1.0, " cm")));
    row
}

fn joint_row(movement: &Movement, bend: Bend) -> Vec<Markup> {
    let name = match bend {
        Bend::Shoulder => "Shoulder lift",
        Bend::Elbow => "Elbow bend",
        Bend::Knee => "Knee bend",
    };
    let [right, left] = RIGHT_AND_LEFT.map(|side| movement.angles.get(&bend.angle(side)));
    let degrees = |series: Option<&Series>| match series {
        Some(series) if bend != Bend::Shoulder => text(format!("{}°", words::whole(series.latest))),
        _ => cell(series, "°"),
    };
    vec![
        text(name),
        degrees(right),
        degrees(left),
        text(left_against_right([right, left], 1.0, "°")),
    ]
}

fn arm_use_row(movement: &Movement) -> Option<Vec<Markup>> {
    let [left, right] = movement.arm_use.each_ref().map(Option::as_ref);
    left?;
    Some(vec![
        text("Share of arm use"),
        cell(right, "%"),
        cell(left, "%"),
        // A point that one arm gains is lost by the other, so the gap has twice the noise.
        text(left_against_right([right, left], 2.0, " points")),
    ])
}

fn cell(series: Option<&Series>, unit: &str) -> Markup {
    match series {
        Some(series) => with_change(series, unit),
        None => html! { span.quiet { "not measured" } },
    }
}

fn with_change(series: &Series, unit: &str) -> Markup {
    html! {
        (words::first_and_latest(series, unit))
        @match series.change {
            Change::Rose(_) => { ", " strong { "rose" } }
            Change::Fell(_) => { ", " strong { "fell" } }
            Change::Steady(_) => { span.quiet { ", no clear change" } }
            Change::TooEarly => { @if series.is_unasked { span.quiet { ", not asked for" } } }
        }
    }
}

/// Compares the latest figures of the right side and the left. The gap must be more than
/// `margins` times what noise would explain in either.
fn left_against_right(sides: [Option<&Series>; 2], margins: f64, unit: &str) -> String {
    let [Some(right), Some(left)] = sides else {
        return words::NOTHING.into();
    };
    if left.is_unasked || right.is_unasked {
        return "Not asked of both".into();
    }
    // One day's value cannot be set against the mean of several.
    if left.first.is_some() != right.first.is_some() {
        return "Too early to tell".into();
    }
    let gap = words::whole(left.latest) - words::whole(right.latest);
    if f64::from(gap.abs()) <= margins * left.margin.max(right.margin) {
        return "No clear difference".into();
    }
    let lesser = if gap < 0 { "Left" } else { "Right" };
    format!("{lesser} {}{unit} less", gap.abs())
}
