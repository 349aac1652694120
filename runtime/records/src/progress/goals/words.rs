//! Where a goal stands, in the wall's language.

use super::{Apart, Probe, Review, Standing};
use crate::calendar::{date, day_and_month};
use crate::progress::Change;
use crate::translation::tr;
use crate::{Goal, tr_count, tr_format};

impl Standing {
    /// One sentence on where the goal stands, and on any change that is more than noise.
    pub fn sentence(&self, goal: &Goal) -> String {
        let mut parts = vec![self.mastery(goal)];
        if let Some(since) = self.unmeasured_since {
            parts.push(tr_format!("not measured since {date}", date = date(since)));
        }
        parts.extend(self.change_in_words(goal));
        if let Some(level) = self.attainment {
            parts.push(tr_format!(
                "attainment {level}",
                level = Self::level_name(level)
            ));
        }
        if self.started_with_help > 0 {
            let sessions = tr_count!(self.started_with_help, "1 session", "{count} sessions");
            parts.push(tr_format!(
                "a start level above 1 kept {sessions} from counting",
                sessions
            ));
        }
        if let Some(review @ (Review::DateNear(_) | Review::DatePassed(_))) = self.review {
            parts.push(review.in_words());
        }
        parts.join("; ") + "."
    }

    /// A few words, for a row of a list.
    pub fn summary(&self, goal: &Goal) -> String {
        match (self.probe, self.mastered, self.days.last()) {
            (Some(Probe::Due(_)), ..) => tr("mastered; probe due").into(),
            (Some(Probe::Kept(_)), ..) => tr("mastered and kept").into(),
            (Some(Probe::Lost(on)), ..) => tr_format!("lost on {date}", date = day_and_month(on)),
            (_, Some(on), _) => tr_format!("mastered on {date}", date = date(on)),
            (_, None, None) => tr("no session counts yet").into(),
            (_, None, Some(day)) => {
                let value = goal.measure.format(day.value);
                if self.is_stalled {
                    return tr_format!("stalled; latest {value}", value);
                }
                tr_format!(
                    "{value}; met {count} of {total}",
                    value,
                    count = self.run,
                    total = goal.sessions
                )
            }
        }
    }

    /// A level of attainment with its sign, as in "−1", "0" or "+2".
    pub fn level_name(level: i8) -> String {
        match level {
            ..0 => format!("−{}", -level),
            0 => "0".into(),
            1.. => format!("+{level}"),
        }
    }

    fn mastery(&self, goal: &Goal) -> String {
        let (count, total) = (self.run, goal.sessions);
        let Some(mastered) = self.mastered.map(date) else {
            return match self.days.last() {
                None => tr("No session counts yet").into(),
                Some(day) if day.apart == Some(Apart::Leaned) => tr_format!(
                    "Not yet mastered: {value} on the latest day, with too much lean, and {count} of {total} days met",
                    value = goal.measure.format(day.value),
                    count,
                    total
                ),
                Some(day) => tr_format!(
                    "Not yet mastered: {value} on the latest day, and {count} of {total} days met",
                    value = goal.measure.format(day.value),
                    count,
                    total
                ),
            };
        };
        let is_below = self.days.last().is_some_and(|day| !day.is_met);
        match self.probe {
            Some(Probe::Lost(on)) => tr_format!(
                "Mastered on {mastered}, but lost at the probe on {date}",
                mastered,
                date = date(on)
            ),
            Some(Probe::Due(on)) => tr_format!(
                "Mastered on {mastered}, and a probe has been due since {date}",
                mastered,
                date = date(on)
            ),
            _ if is_below => tr_format!(
                "Mastered on {mastered}, but below the target on the latest day",
                mastered
            ),
            Some(Probe::Kept(on)) => tr_format!(
                "Mastered on {mastered}, and kept at the probe on {date}",
                mastered,
                date = date(on)
            ),
            Some(Probe::Waiting(on)) => tr_format!(
                "Mastered on {mastered}, to be probed from {date}",
                mastered,
                date = date(on)
            ),
            None => tr_format!("Mastered on {mastered}", mastered),
        }
    }

    fn change_in_words(&self, goal: &Goal) -> Option<String> {
        let Some(comparison) = self.change.comparison() else {
            let is_worth_saying = self.is_open() && !self.days.is_empty();
            return is_worth_saying.then(|| tr("too early to tell a change").into());
        };
        let first = goal.measure.format(comparison.first);
        let latest = goal.measure.format(comparison.latest);
        Some(match self.change {
            Change::Rose(_) if self.is_stalled => tr_format!(
                "rose from {first} to {latest}, but has stalled",
                first,
                latest
            ),
            Change::Rose(_) => tr_format!("rose from {first} to {latest}", first, latest),
            Change::Fell(_) => tr_format!("fell from {first} to {latest}", first, latest),
            _ if self.is_stalled => {
                tr("stalled, with no change beyond day-to-day variation").into()
            }
            _ => tr("no change beyond day-to-day variation").into(),
        })
    }
}

impl Review {
    /// The reason, as a part of a sentence.
    pub fn in_words(self) -> String {
        match self {
            Self::DateNear(by) => tr_format!("review is due by {date}", date = date(by)),
            Self::DatePassed(by) => tr_format!("review was due on {date}", date = date(by)),
            Self::ProbeDue(since) => {
                tr_format!("a probe has been due since {date}", date = date(since))
            }
            Self::ProbeLost(on) => tr_format!("lost at the probe on {date}", date = date(on)),
        }
    }
}
