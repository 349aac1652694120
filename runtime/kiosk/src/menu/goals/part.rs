//! The parts of a goal that can be changed, in the therapist's words.

use body::{Posture, Side};
use game::content::Library;
use records::report::words;
use records::translation::{decimal, tr};
use records::{Goal, Measure, Scale, calendar, tr_count, tr_format};

/// One row of a goal's page.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Measure,
    About,
    Side,
    Target,
    Lean,
    Help,
    Days,
    InARow,
    Date,
    Baseline,
    Game,
    Scale,
    Probe,
    FirstDay,
}

impl Part {
    /// In the order in which the goal's sentence has them.
    pub const ALL: [Self; 14] = [
        Self::Measure,
        Self::About,
        Self::Side,
        Self::Target,
        Self::Game,
        Self::Lean,
        Self::Help,
        Self::Days,
        Self::InARow,
        Self::Date,
        Self::Baseline,
        Self::Scale,
        Self::Probe,
        Self::FirstDay,
    ];

    pub fn is_in(self, goal: &Goal) -> bool {
        match self {
            Self::About => goal.measure.has_postures(),
            Self::Side => goal.side.is_some() || can_have_a_side(goal),
            Self::Lean => matches!(goal.measure, Measure::Reach(_)),
            Self::Help => goal.measure.helps().len() > 1,
            Self::InARow => goal.sessions > 1,
            _ => true,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Measure => tr("What is measured"),
            Self::About => tr("About"),
            Self::Side => tr("Side"),
            Self::Target => tr("Target"),
            Self::Lean => tr("Most lean of the trunk"),
            Self::Help => tr("Most help"),
            Self::Days => tr("Days to master it"),
            Self::InARow => tr("Those days must be in a row"),
            Self::Date => tr("Master it by"),
            Self::Baseline => tr("Baseline"),
            Self::Game => tr("Game"),
            Self::Scale => tr("Attainment scale"),
            Self::Probe => tr("Probe after mastery"),
            Self::FirstDay => tr("Sessions count from"),
        }
    }

    /// A sentence or two on what this part does.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Measure => tr("Another measure brings its own target, and clears the baseline."),
            Self::About => tr("Only tries at this posture, or this kind of posture, count."),
            Self::Side => tr("The child's own side. On one leg, it is the leg that they stand on."),
            Self::Target => tr("The value that a day must reach. It must be above the baseline."),
            Self::Lean => tr("A reach with more lean than this does not meet the target."),
            Self::Help => tr("A try with more help than this does not meet the target."),
            Self::Days => tr("The sessions of one day count as one."),
            Self::InARow => tr("If so, a day of play below the target starts the count again."),
            Self::Date => tr("The aim line runs to this day, and a review falls due before it."),
            Self::Baseline => tr("Where the child began. It must be below the target."),
            Self::Game => tr("If you name a game, only that game's sessions count."),
            Self::Scale => tr("Five levels of attainment, with the target in the middle."),
            Self::Probe => {
                tr("Max tries the goal again then, to see whether the skill has lasted.")
            }
            Self::FirstDay => tr("Earlier sessions do not count toward this goal."),
        }
    }

    /// What `goal` has for this part.
    pub fn value(self, goal: &Goal) -> String {
        match self {
            Self::Measure => goal.measure.label().into(),
            Self::About => subject(goal),
            Self::Side => match goal.side {
                None => tr("either").into(),
                Some(Side::Left) => tr("the left").into(),
                Some(Side::Right) => tr("the right").into(),
            },
            Self::Target => goal.measure.format(goal.target()),
            Self::Lean => match goal.most_lean {
                Some(degrees) => format!("{}°", decimal(degrees)),
                None => tr("no limit").into(),
            },
            Self::Help => goal.help.label().into(),
            Self::Days => tr_count!(goal.sessions, "1 day", "{count} days"),
            Self::InARow if goal.on_any_days => tr("no").into(),
            Self::InARow => tr("yes").into(),
            Self::Date => goal.by.map_or(tr("no date").into(), calendar::date),
            Self::Baseline => match goal.baseline {
                Some(value) => goal.measure.format(value),
                None => tr("from the first three days").into(),
            },
            Self::Game => match &goal.game {
                Some(game) => game.clone(),
                None => tr("any that measures it").into(),
            },
            Self::Scale => match goal.scale {
                Scale::None => tr("no scale").into(),
                Scale::Usual => tr("from the baseline and the target").into(),
                Scale::Levels(_) => tr("your own levels").into(),
            },
            Self::Probe => match goal.probe_weeks {
                0 => tr("never").into(),
                weeks => tr_count!(weeks, "after 1 week", "after {count} weeks"),
            },
            Self::FirstDay => goal
                .from
                .map_or(tr("the first session").into(), calendar::date),
        }
    }
}

/// A hold of a posture that is alike on both sides has no side.
pub fn can_have_a_side(goal: &Goal) -> bool {
    let has_a_side = |name: &String| {
        let posture = Library::builtin().posture(name);
        posture.is_none_or(Posture::has_a_side)
    };
    goal.measure.has_a_side() && goal.postures.iter().all(has_a_side)
}

fn subject(goal: &Goal) -> String {
    if !goal.postures.is_empty() {
        let names = goal.postures.iter().map(|name| words::posture(name));
        return words::spaced(&names.collect::<Vec<_>>().join(", "));
    }
    match &goal.kind {
        Some(kind) => tr_format!("Kind: {kind}", kind = kind_label(kind)),
        None => tr("Every posture").into(),
    }
}

/// What the therapist reads for one of [`Posture::KINDS`].
fn kind_label(kind: &str) -> &str {
    match kind {
        "one-sided" => tr("one-sided"),
        "two-sided" => tr("two-sided"),
        "crosses-midline" => tr("crosses-midline"),
        "touches-body" => tr("touches-body"),
        "balance" => tr("balance"),
        "movement" => tr("movement"),
        other => other,
    }
}
