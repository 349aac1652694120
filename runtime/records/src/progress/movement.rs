//! How a child's reach and the range of their joints have gone, from their first days to their
//! latest.

use std::collections::{BTreeMap, BTreeSet};

use body::Side;
use jiff::civil::Date;
use measures::{Angle, Measures, Reach};

use super::Change;
use super::asked::goal_of;
use super::goals::arm_share;
use crate::{Bend, Measure, Session, word};

/// What one kind of camera, flat or with depth, has measured of a child.
#[derive(Clone, Debug)]
pub struct Movement {
    pub is_flat: bool,
    /// The child played their latest session sitting down.
    pub is_seated: bool,
    /// The one arm that games asked for in the latest session, if they left the other out.
    pub work_arm: Option<Side>,
    /// The days on which anything was measured.
    pub days: BTreeSet<Date>,
    /// In centimetres.
    pub reaches: BTreeMap<Reach, Series>,
    /// The trunk's lean at each day's greatest reach, in degrees.
    pub leans: BTreeMap<Reach, Series>,
    /// In degrees.
    pub angles: BTreeMap<Angle, Series>,
    /// Each arm's percentage of the time for which the arms were in use, the left first. It
    /// comes only from games that leave the choice of arm to the child.
    pub arm_use: [Option<Series>; 2],
}

/// One measure over the days on which it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series {
    pub change: Change,
    /// The mean of the first days. `None` if it is too early to tell a change.
    pub first: Option<f64>,
    /// The mean of the latest days, or the latest day's value if it is too early.
    pub latest: f64,
    /// The greatest difference that noise would explain.
    pub margin: f64,
    /// No try called for this on this side, so the child may be able to do far more.
    pub is_unasked: bool,
}

/// A session in which the child was measured.
type Measured<'a> = (&'a Session, &'a Measures);

impl Movement {
    /// What the kind of camera that was last used has measured. `sessions` are one child's, oldest
    /// first.
    pub fn of(sessions: &[&Session]) -> Option<Self> {
        Self::by_camera(sessions).into_iter().next()
    }

    /// The same for each kind of camera, with the one that was last used first. A child in a group
    /// has less room and fewer tries, so those sessions are used only if there are no others.
    pub fn by_camera(sessions: &[&Session]) -> Vec<Self> {
        let mut all: Vec<Measured> = sessions.iter().copied().filter_map(measured).collect();
        if all.iter().any(|(session, _)| !session.is_in_group()) {
            all.retain(|(session, _)| !session.is_in_group());
        }
        let is_flat_now = all.last().is_some_and(|(_, measures)| measures.flat);
        let (now, before): (Vec<_>, Vec<_>) = all
            .into_iter()
            .partition(|(_, measures)| measures.flat == is_flat_now);
        [now, before]
            .iter()
            .filter_map(|sessions| Self::of_one_camera(sessions))
            .collect()
    }

    /// What was measured in one session.
    pub fn of_session(session: &Session) -> Option<Self> {
        Self::of_one_camera(&[measured(session)?])
    }

    fn of_one_camera(sessions: &[Measured]) -> Option<Self> {
        let (latest, latest_measures) = sessions.last()?;
        let mut using_arms = sessions.to_vec();
        using_arms.retain(|(session, _)| session.leaves_arms_free());
        let mut movement = Self {
            is_flat: latest_measures.flat,
            is_seated: latest.profile["seated"] == true,
            work_arm: Side::BOTH
                .into_iter()
                .find(|side| latest.profile["work_arm"] == word(side)),
            days: sessions.iter().map(|(session, _)| session.date()).collect(),
            reaches: BTreeMap::new(),
            leans: BTreeMap::new(),
            angles: BTreeMap::new(),
            arm_use: Side::BOTH.map(|side| arm_use(side, &using_arms)),
        };
        for reach in Reach::all() {
            let (asking, is_unasked) =
                asking_for(Measure::Reach(reach.direction), reach.side, sessions);
            let best = best_of_each_day(&asking, |measures| measures.reach(reach));
            if let Some(series) = series(&best, |it| it.reach(reach), Reach::NOISE_CM) {
                movement
                    .reaches
                    .insert(reach, series.unasked_if(is_unasked));
            }
            let noise = Angle::TrunkLean.noise_degrees();
            if let Some(series) = series(&best, |it| it.lean_at(reach), noise) {
                movement.leans.insert(reach, series);
            }
        }
        for bend in Bend::ALL {
            for side in Side::BOTH {
                let (asking, is_unasked) = asking_for(Measure::Range(bend), side, sessions);
                movement.add_angle(bend.angle(side), &asking, is_unasked);
            }
        }
        movement.add_angle(Angle::TrunkLean, sessions, false);
        Some(movement)
    }

    fn add_angle(&mut self, angle: Angle, sessions: &[Measured], is_unasked: bool) {
        let degrees = |measures: &Measures| measures.angle(angle);
        let best = best_of_each_day(sessions, degrees);
        if let Some(series) = series(&best, degrees, angle.noise_degrees()) {
            self.angles.insert(angle, series.unasked_if(is_unasked));
        }
    }
}

impl Series {
    /// `days` come oldest first. `None` if there are none.
    fn of(days: &[(Date, f64)], noise: f64) -> Option<Self> {
        let (_, latest_value) = *days.last()?;
        let change = Change::of(days, noise);
        let comparison = change.comparison();
        Some(Self {
            change,
            first: comparison.map(|it| it.first),
            latest: comparison.map_or(latest_value, |it| it.latest),
            margin: comparison.map_or(noise, |it| it.margin),
            is_unasked: false,
        })
    }

    /// What a child happened to do unasked shows no change in what they can do.
    fn unasked_if(mut self, is_unasked: bool) -> Self {
        if is_unasked {
            self.is_unasked = true;
            self.change = Change::TooEarly;
        }
        self
    }
}

fn measured(session: &Session) -> Option<Measured<'_>> {
    let measures = session.measures.as_ref()?;
    (!measures.is_empty()).then_some((session, measures))
}

/// The sessions that best show how far a child can go in `measure` on one side, and whether no try
/// in them called for it. The games that count for a goal come before others, and among those, the
/// sessions with such a try.
fn asking_for<'a>(
    measure: Measure,
    side: Side,
    sessions: &[Measured<'a>],
) -> (Vec<Measured<'a>>, bool) {
    let goal = goal_of(measure);
    let mut of_games = sessions.to_vec();
    of_games.retain(|(session, _)| goal.is_measured_by(&session.game));
    if of_games.is_empty() {
        of_games = sessions.to_vec();
    }
    let mut asking = of_games.clone();
    asking.retain(|(session, _)| session.asks(measure, side));
    if asking.is_empty() {
        return (of_games, true);
    }
    (asking, false)
}

/// For each day, the measures of the session in which `value_of` was greatest.
fn best_of_each_day<'a>(
    sessions: &[Measured<'a>],
    value_of: impl Fn(&Measures) -> Option<f64>,
) -> BTreeMap<Date, &'a Measures> {
    let mut days = BTreeMap::new();
    for &(session, measures) in sessions {
        let best = days.entry(session.date()).or_insert(measures);
        if value_of(measures) > value_of(best) {
            *best = measures;
        }
    }
    days
}

fn series(
    days: &BTreeMap<Date, &Measures>,
    value_of: impl Fn(&Measures) -> Option<f64>,
    noise: f64,
) -> Option<Series> {
    let values = days
        .iter()
        .filter_map(|(date, measures)| Some((*date, value_of(measures)?)));
    Series::of(&values.collect::<Vec<_>>(), noise)
}

fn arm_use(side: Side, sessions: &[Measured]) -> Option<Series> {
    let mut days = BTreeMap::<Date, Vec<&Measures>>::new();
    for &(session, measures) in sessions {
        days.entry(session.date()).or_default().push(measures);
    }
    let shares = days
        .iter()
        .filter_map(|(date, measures)| Some((*date, arm_share(side, measures)?)));
    Series::of(&shares.collect::<Vec<_>>(), Measure::ArmUse.noise())
}
