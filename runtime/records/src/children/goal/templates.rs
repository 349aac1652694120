//! The goals that a therapist can start from.

use body::{Limb, Side};
use game::{Profile, WorkArm};
use jiff::ToSpan;
use jiff::civil::Date;
use measures::Direction;

use super::{Bend, Goal, Help, Measure};
use crate::translation::tr;

/// A goal to start from.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    /// Its name on the command line.
    pub id: &'static str,
    /// The goal, with a name in the wall's language.
    pub goal: Goal,
}

/// How long a new goal is given.
const WEEKS: i32 = 12;

impl Goal {
    /// Every template, as a goal that begins `today` for the child with this `profile`. Their limits
    /// may [rule out](Goal::suits) some.
    pub fn templates(profile: &Profile, today: Date) -> Vec<Template> {
        let template = |id, name: &str, measure: Measure, target| {
            let mut goal = Goal {
                name: name.into(),
                measure,
                side: measure.is_of_the_body().then(|| weaker_side(profile)),
                from: Some(today),
                by: Some(today.saturating_add(WEEKS.weeks())),
                on_any_days: true,
                ..Goal::default()
            };
            goal.set_target(target);
            Template { id, goal }
        };

        let mut balance = template("one-leg", tr("Standing on one leg"), Measure::Hold, 5.0);
        balance.goal.postures = vec!["one-leg".into()];
        balance.goal.side = Some(weaker_side(profile));
        balance.goal.help = Help::Spoken;
        let mut arms_out = template("arms-out", tr("Holding the arms out"), Measure::Hold, 10.0);
        arms_out.goal.postures = vec!["arms-out".into()];
        let mut jumping = template("jumping", tr("Jumping"), Measure::Repetitions, 10.0);
        jumping.goal.postures = vec!["jump".into()];
        let mut clapping = template("clapping", tr("Clapping"), Measure::Repetitions, 10.0);
        clapping.goal.postures = vec!["clap".into()];
        let reach =
            |id, name, direction, target| template(id, name, Measure::Reach(direction), target);
        let mut reach_out = reach(
            "reach-out",
            tr("Reaching to the side"),
            Direction::Out,
            35.0,
        );
        reach_out.goal.most_lean = Some(15.0);
        let mut washing = template("washing-hands", tr("Washing hands"), Measure::Steps, 80.0);
        washing.goal.game = Some("washing-hands".into());

        vec![
            template("copying", tr("Copying postures"), Measure::Success, 80.0),
            balance,
            arms_out,
            jumping,
            clapping,
            reach_out,
            reach("reach-up", tr("Reaching up"), Direction::Up, 30.0),
            reach(
                "reach-across",
                tr("Crossing the midline"),
                Direction::Across,
                25.0,
            ),
            template(
                "lifting",
                tr("Lifting the arm"),
                Measure::Range(Bend::Shoulder),
                140.0,
            ),
            template(
                "knee",
                tr("Bending the knee"),
                Measure::Range(Bend::Knee),
                70.0,
            ),
            template(
                "weaker-arm",
                tr("Using the weaker arm"),
                Measure::ArmUse,
                40.0,
            ),
            washing,
            template(
                "sequence",
                tr("Remembering a sequence"),
                Measure::Sequence,
                3.0,
            ),
            template("following", tr("Dancing along"), Measure::Following, 60.0),
        ]
    }
}

/// The side that a goal is most likely to be about: the arm to work, or else one that is not left
/// out.
fn weaker_side(profile: &Profile) -> Side {
    let usable = if profile.leave_out.contains(&Limb::LeftArm) {
        Side::Right
    } else {
        Side::Left
    };
    profile.work_arm.and_then(WorkArm::side).unwrap_or(usable)
}
