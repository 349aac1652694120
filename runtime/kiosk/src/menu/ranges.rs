//! How far the child moved in a session or a visit, in plain words.

use anyhow::Result;
use body::Side;
use measures::{Angle, Direction, Measures, Reach};
use records::report::words;
use records::translation::tr;
use records::{Attendance, Bend, Measure, tr_format};
use stage::{Detail, Panel};

use super::Menu;
use super::page::Page;
use crate::prompter::panel;

impl Menu {
    /// Nothing can be done with a row but to read it, so choosing one leaves the list as it is.
    fn show_ranges(&mut self, list: &Panel) -> Result<()> {
        self.prompter.start_at(&list.title, 0);
        loop {
            self.prompter.choose_or_back(list.clone())?;
        }
    }
}

/// Adds the row that opens the measures of `play`, if anything was measured.
pub fn add_row(page: &mut Page, play: &Attendance) {
    let measures = play.measures();
    if !measures.is_empty() {
        let list = list(play, &measures);
        page.row(tr("Range and reach"), "", move |menu| {
            menu.show_ranges(&list)
        });
    }
}

/// One sentence on the arms, as far as the same was asked of both.
pub fn summary(play: &Attendance) -> Option<String> {
    let measures = play.measures();
    let lift = of_joint(&measures, Bend::Shoulder)
        .filter(|_| play.asks_both_sides(Measure::Range(Bend::Shoulder)))?;
    let reach = of_reach(&measures, Direction::Out)
        .filter(|_| play.asks_both_sides(Measure::Reach(Direction::Out)));
    Some(match reach {
        Some(reach) => tr_format!(
            "Arms lifted: {lift}. Reach to the side: {reach}.",
            lift,
            reach
        ),
        None => tr_format!("Arms lifted: {lift}.", lift),
    })
}

fn list(play: &Attendance, measures: &Measures) -> Panel {
    let mut lines = vec![tr(
        "The most that the child did. They may be able to do more.",
    )];
    if measures.flat {
        lines.push(tr(
            "The camera had no depth, so only sideways movement was measured.",
        ));
    }
    lines.push(tr(
        "* The games did not ask this of both sides, so do not compare them.",
    ));
    let marked = |measure, value: Option<String>| {
        let mark = if play.asks_both_sides(measure) {
            ""
        } else {
            " *"
        };
        Some(value? + mark)
    };
    let mut list = panel(tr("Range and reach"), &lines, []);
    let mut add = |label: &str, value: Option<String>, meaning: &str| {
        if let Some(value) = value {
            list.rows.push((label.into(), value));
            list.details.push(Detail::explained(meaning));
        }
    };
    for bend in Bend::ALL {
        let meaning = match bend {
            Bend::Shoulder => {
                tr("How high the arm was lifted. 90° is level, and 180° is straight up.")
            }
            Bend::Elbow | Bend::Knee => tr("How far it was bent. 0° is straight."),
        };
        let measure = Measure::Range(bend);
        add(
            measure.label(),
            marked(measure, of_joint(measures, bend)),
            meaning,
        );
    }
    for direction in Direction::ALL {
        let lean = by_side(|side| measures.lean_at(Reach { side, direction }).map(degrees));
        let meaning = lean.map(|lean| tr_format!("The trunk's lean to get there: {lean}.", lean));
        let measure = Measure::Reach(direction);
        let reach = marked(measure, of_reach(measures, direction));
        add(measure.label(), reach, &meaning.unwrap_or_default());
    }
    add(
        tr("Most lean of the trunk"),
        measures.angle(Angle::TrunkLean).map(degrees),
        tr("0° is upright."),
    );
    let free = play.free_measures();
    add(
        tr("Use of each arm"),
        by_side(|side| free.arm_use(side).map(words::clock)),
        tr("For how long each arm was in use, in minutes and seconds."),
    );
    list
}

fn of_joint(measures: &Measures, bend: Bend) -> Option<String> {
    by_side(|side| measures.angle(bend.angle(side)).map(degrees))
}

fn of_reach(measures: &Measures, direction: Direction) -> Option<String> {
    let in_words = |cm| Measure::Reach(direction).format(cm);
    by_side(|side| measures.reach(Reach { side, direction }).map(in_words))
}

/// An angle is written as a goal's is, so that the two never differ by rounding.
fn degrees(angle: f64) -> String {
    Measure::Range(Bend::Shoulder).format(angle)
}

/// As in "left 150°, right not seen". `None` if neither side was seen.
fn by_side(value: impl Fn(Side) -> Option<String>) -> Option<String> {
    let [left, right] = [Side::Left, Side::Right].map(value);
    if left.is_none() && right.is_none() {
        return None;
    }
    let [left, right] = [left, right].map(|value| value.unwrap_or(tr("not seen").into()));
    Some(tr_format!("left {left}, right {right}", left, right))
}
