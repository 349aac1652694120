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
        if self.was_met_at_baseline() {
            parts.push(tr("already met at the baseline").into());
        }
        parts.extend(revision_in_words(goal));
        if let Some(on) = self.mastered_before_revision {
            parts.push(tr_format!(
                "mastered on {date} under an earlier rule",
                date = date(on)
            ));
        }
        if let Some(since) = self.unmeasured_since {
            parts.push(tr_format!("not measured since {date}", date = date(since)));
        }
        parts.extend(self.why_unmeasured(goal));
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

    /// Why play has not been measuring the goal, with the remedy, as a part of a sentence.
    pub fn why_unmeasured(&self, goal: &Goal) -> Option<String> {
        Some(self.unmeasured?.in_words(goal))
    }

    /// A few words, for a row of a list.
    pub fn summary(&self, goal: &Goal) -> String {
        if let Some(since) = self.unmeasured_since {
            return tr_format!("not measured since {date}", date = day_and_month(since));
        }
        match (self.probe, self.mastered, self.days.last()) {
            (.., Some(day)) if !self.is_open() && !day.is_met => {
                tr("mastered; now below it").into()
            }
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
        let Some(day) = self.days.last() else {
            return tr("No session counts yet").into();
        };
        let when = if Some(day.date) == self.last_played {
            tr("on the latest day").into()
        } else {
            tr_format!("on {date}", date = date(day.date))
        };
        let Some(mastered) = self.mastered.map(date) else {
            let value = goal.measure.format(day.value);
            return match day.apart {
                Some(Apart::Leaned) => tr_format!(
                    "Not yet mastered: {value} {when}, with too much lean, and {count} of {total} days met",
                    value,
                    when,
                    count,
                    total
                ),
                _ => tr_format!(
                    "Not yet mastered: {value} {when}, and {count} of {total} days met",
                    value,
                    when,
                    count,
                    total
                ),
            };
        };
        match self.probe {
            Some(Probe::Lost(on)) => tr_format!(
                "Mastered on {mastered}, but lost at the probe on {date}",
                mastered,
                date = date(on)
            ),
            Some(Probe::Due(on)) if !day.is_met => tr_format!(
                "Mastered on {mastered}, but below the rule {when}, and a probe has been due since {date}",
                mastered,
                when,
                date = date(on)
            ),
            Some(Probe::Due(on)) => tr_format!(
                "Mastered on {mastered}, and a probe has been due since {date}",
                mastered,
                date = date(on)
            ),
            _ if !day.is_met => tr_format!(
                "Mastered on {mastered}, but below the rule {when}",
                mastered,
                when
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
        let means = tr_format!(
            "from {first} to {latest} (means of the first and latest {days} days)",
            first,
            latest,
            days = comparison.days
        );
        Some(match self.change {
            Change::Rose(_) if self.is_stalled => {
                tr_format!("rose {means}, but has stalled", means)
            }
            Change::Rose(_) => tr_format!("rose {means}", means),
            Change::Fell(_) => tr_format!("fell {means}", means),
            _ if self.is_stalled => {
                tr("stalled, with no change beyond day-to-day variation").into()
            }
            _ => tr("no change beyond day-to-day variation").into(),
        })
    }
}

/// The latest revision, as a part of a sentence.
fn revision_in_words(goal: &Goal) -> Option<String> {
    let (revision, after) = goal.changes().last()?;
    let before = &revision.before;
    let date = date(revision.on);
    Some(
        if before.measure == after.measure && before.target() != after.target() {
            let target = before.measure.format(before.target());
            tr_format!("revised on {date} from a target of {target}", date, target)
        } else {
            tr_format!("revised on {date}", date)
        },
    )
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
