//! The time axis of a chart. It has a period for each visit, or for each day, week or month once
//! there are too many visits.

use jiff::civil::Date;

use super::teaching::Mark;
use super::words;
use crate::{Attendance, Tally};

pub struct TimeAxis<'a> {
    /// What each period is, such as "visit" or "week".
    pub unit: &'static str,
    pub periods: Vec<Period<'a>>,
}

pub struct Period<'a> {
    pub date: Date,
    pub tally: Tally,
    /// The changes that came just before one of its sessions.
    pub marks: &'a [Mark],
    /// The game of a session outside a visit, if the period before was such a session of another
    /// game.
    pub other_game: Option<String>,
}

const FEWEST_PERIODS: usize = 6;
const MOST_PERIODS: usize = 72;

impl<'a> TimeAxis<'a> {
    /// Both `visits` and `marks` are oldest first.
    pub fn of(visits: &[Attendance<'a>], marks: &'a [Mark]) -> Self {
        let (unit, sizes) = choose_periods(visits);
        let mut periods = Vec::new();
        let mut later_visits = visits;
        // What changed before the first session that is shown has no place on the axis.
        let mut later_marks = &marks[marks.partition_point(|mark| mark.sessions_before == 0)..];
        let mut sessions_so_far = 0;
        let mut previous_game: Option<String> = None;
        for size in sizes {
            let in_period = later_visits.split_off(..size).unwrap_or_default();
            let sessions = in_period.iter().flat_map(|visit| &visit.sessions);
            sessions_so_far += sessions.clone().count();
            let marked = later_marks.partition_point(|mark| mark.sessions_before < sessions_so_far);
            let game = match in_period {
                [alone] if alone.first().visit.is_none() => Some(words::game(alone.first())),
                _ => None,
            };
            let is_another_game = previous_game.is_some() && previous_game != game;
            periods.push(Period {
                date: in_period[0].date(),
                tally: Tally::of(sessions.copied()),
                marks: later_marks.split_off(..marked).unwrap_or_default(),
                other_game: game.clone().filter(|_| is_another_game),
            });
            previous_game = game;
        }
        Self { unit, periods }
    }
}

impl Period<'_> {
    /// Whether what came before this period was not measured as it was.
    pub fn begins_anew(&self) -> bool {
        !self.marks.is_empty() || self.other_game.is_some()
    }
}

/// Chooses the finest unit that gives neither too many periods nor too few. Returns its name, and
/// the number of visits in each period.
fn choose_periods(visits: &[Attendance]) -> (&'static str, Vec<usize>) {
    if visits.len() <= MOST_PERIODS {
        return (words::entry(visits), vec![1; visits.len()]);
    }
    for (unit, pattern) in [("day", "%F"), ("week", "%G%V"), ("month", "%Y%m")] {
        let keys: Vec<_> = visits
            .iter()
            .map(|visit| visit.date().strftime(pattern).to_string())
            .collect();
        let sizes: Vec<usize> = keys.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        if (FEWEST_PERIODS..=MOST_PERIODS).contains(&sizes.len()) {
            return (unit, sizes);
        }
    }
    let size = visits.len().div_ceil(MOST_PERIODS);
    (
        "run of sessions",
        visits.chunks(size).map(<[_]>::len).collect(),
    )
}
