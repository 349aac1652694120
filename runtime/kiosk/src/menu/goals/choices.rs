//! What each part of a goal can be changed to. A choice is the whole goal as it would then be, so
//! that its sentence can be shown, and so that it can be held against the child's limits.

use std::mem::discriminant;

use body::{Posture, Side};
use game::Profile;
use game::content::Library;
use jiff::civil::Date;
use records::{Goal, Help, Measure, Scale};

use super::part::can_have_a_side;

/// The counts and the seconds on offer. Other measures go up in fives.
const COUNTS: [u32; 20] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 45, 50, 60,
];
const LEANS_DEGREES: [f64; 6] = [5.0, 10.0, 15.0, 20.0, 25.0, 30.0];
const MOST_DAYS: u32 = 10;
const PROBE_WEEKS: [u32; 8] = [0, 1, 2, 4, 6, 8, 12, 26];

/// A copy of `goal` for each of `values`, which `set` puts into it.
pub fn varied<T>(
    goal: &Goal,
    values: impl IntoIterator<Item = T>,
    set: impl Fn(&mut Goal, T),
) -> Vec<Goal> {
    let with = |value| {
        let mut goal = goal.clone();
        set(&mut goal, value);
        goal
    };
    values.into_iter().map(with).collect()
}

/// `goal` if the child's limits allow it, or else the same on the other side if they allow that.
pub fn on_a_usable_side(mut goal: Goal, profile: &Profile) -> Option<Goal> {
    if !goal.suits(profile) {
        goal.side = goal.side.map(Side::other);
    }
    goal.suits(profile).then_some(goal)
}

/// Each measure takes its subject and its target from the one of `templates` that is most like it.
pub fn measures(goal: &Goal, templates: &[Goal], profile: &Profile) -> Vec<Goal> {
    let measured_by = |measure: Measure| {
        if measure == goal.measure {
            return Some(goal.clone());
        }
        let is_alike = |it: &&Goal| discriminant(&it.measure) == discriminant(&measure);
        let same = templates.iter().find(|it| it.measure == measure);
        let template = same.or(templates.iter().rfind(is_alike))?;
        let mut changed = Goal {
            measure,
            postures: template.postures.clone(),
            kind: None,
            game: None,
            side: template.side.map(|side| goal.side.unwrap_or(side)),
            most_lean: template.most_lean,
            baseline: None,
            ..goal.clone()
        };
        if !measure.helps().contains(&goal.help) {
            changed.help = Help::None;
        }
        set_target(&mut changed, template.target());
        on_a_usable_side(changed, profile)
    };
    Measure::all().into_iter().filter_map(measured_by).collect()
}

/// Every posture, then each kind, then each of the postures that the measure can be taken in.
pub fn subjects(goal: &Goal, library: &Library) -> Vec<Goal> {
    let mut subjects = vec![(None, Vec::new())];
    if goal.measure == Measure::Success {
        subjects.extend(Posture::KINDS.map(|kind| (Some(kind.to_owned()), Vec::new())));
    }
    for posture in library.postures() {
        let can_be_measured = match goal.measure {
            Measure::Hold => !posture.is_movement(),
            Measure::Repetitions => posture.is_movement(),
            _ => true,
        };
        if can_be_measured {
            subjects.push((None, vec![posture.name.clone()]));
        }
    }
    varied(goal, subjects, |goal, (kind, postures)| {
        goal.kind = kind;
        goal.postures = postures;
        if !can_have_a_side(goal) {
            goal.side = None;
        }
    })
}

pub fn sides(goal: &Goal) -> Vec<Goal> {
    let sides = [Some(Side::Left), Some(Side::Right), None];
    varied(goal, sides, |goal, side| goal.side = side)
}

pub fn targets(goal: &Goal) -> Vec<Goal> {
    let values = values(goal.measure, goal.target());
    varied(goal, values, |goal, target| {
        if target != goal.target() {
            set_target(goal, target);
        }
    })
}

/// Raises a target that the child has reached already to one that is clearly beyond `latest`, if
/// the measure goes so far.
pub fn aim_above(goal: &mut Goal, latest: f64) {
    if latest < goal.target() {
        return;
    }
    let clearly_beyond = latest + goal.measure.noise()..=goal.measure.most();
    let mut values = values(goal.measure, goal.target()).into_iter();
    if let Some(target) = values.find(|value| clearly_beyond.contains(value)) {
        goal.set_target(target);
    }
}

/// Levels that were set by hand belong to the old target, so the usual ones take their place.
fn set_target(goal: &mut Goal, target: f64) {
    goal.set_target(target);
    if matches!(goal.scale, Scale::Levels(_)) {
        goal.scale = Scale::Usual;
    }
}

pub fn baselines(goal: &Goal) -> Vec<Goal> {
    let values = values(goal.measure, goal.baseline.unwrap_or(0.0));
    let baselines = [None].into_iter().chain(values.into_iter().map(Some));
    varied(goal, baselines, |goal, baseline| goal.baseline = baseline)
}

/// Each value for the one of `levels` at `place`, with the others as they are.
pub fn levels(goal: &Goal, levels: [f64; 5], place: usize) -> Vec<Goal> {
    varied(goal, values(goal.measure, levels[place]), |goal, value| {
        if value != levels[place] {
            let mut changed = levels;
            changed[place] = value;
            goal.scale = Scale::Levels(changed);
        }
    })
}

pub fn scales(goal: &Goal) -> Vec<Goal> {
    varied(goal, [Scale::None, Scale::Usual], |goal, scale| {
        goal.scale = scale;
    })
}

pub fn leans(goal: &Goal) -> Vec<Goal> {
    let leans = [None].into_iter().chain(LEANS_DEGREES.map(Some));
    varied(goal, leans, |goal, lean| goal.most_lean = lean)
}

pub fn helps(goal: &Goal) -> Vec<Goal> {
    varied(goal, goal.measure.helps(), |goal, &help| goal.help = help)
}

pub fn days(goal: &Goal) -> Vec<Goal> {
    varied(goal, 1..=MOST_DAYS, |goal, days| goal.sessions = days)
}

pub fn runs(goal: &Goal) -> Vec<Goal> {
    varied(goal, [true, false], |goal, on_any_days| {
        goal.on_any_days = on_any_days;
    })
}

pub fn probes(goal: &Goal) -> Vec<Goal> {
    varied(goal, PROBE_WEEKS, |goal, weeks| goal.probe_weeks = weeks)
}

/// Every day of the month that `day` is in.
pub fn days_in_month_of(day: Date) -> impl Iterator<Item = Date> {
    let first = day.first_of_month();
    first
        .series(jiff::Span::new().days(1))
        .take_while(move |day| day.month() == first.month())
}

/// The values on offer, in order. `present` is among them, even if a command gave an odd one.
fn values(measure: Measure, present: f64) -> Vec<f64> {
    let mut values: Vec<f64> = match measure {
        Measure::Hold | Measure::Repetitions | Measure::Sequence => COUNTS.map(f64::from).into(),
        _ => (0..=measure.most() as u32)
            .step_by(5)
            .map(f64::from)
            .collect(),
    };
    // A value that would read the same as the present one is left out.
    values.retain(|&value| measure.format(value) != measure.format(present));
    values.insert(values.partition_point(|&value| value < present), present);
    values
}
