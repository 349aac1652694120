//! The children whose visit can be started, with those who are likely to be next at the top.

use jiff::ZonedDateTime;
use records::translation::tr;
use records::{Activity, ChildId, Unfinished};
use stage::Detail;

use super::details::ListDetails;
use super::wording;
use crate::alphabet::simplified;
use crate::menu::Menu;

pub struct Visitor {
    pub id: ChildId,
    pub label: String,
    pub unfinished: Option<Unfinished>,
    activities: Vec<Activity>,
    /// They have goals and no list of their own. Working out the games would take reading all
    /// their sessions, which is too slow for a list of every child.
    is_led_by_goals: bool,
    lacks_consent: bool,
    likelihood: Likelihood,
}

/// Why a child may be next, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    WasCutShort,
    CameAtThisTimeOfTheWeek,
    CameAtThisTimeOfDay,
    Unknown,
}

/// A child is expected if their last visit ended so many minutes later in the day than it is now.
const EXPECTED_END_MIN: std::ops::Range<i64> = 0..50;

impl Menu {
    /// The children who are neither archived nor damaged. Those who are not expected are in order
    /// of name.
    pub(super) fn visitors(&self) -> Vec<Visitor> {
        let now = ZonedDateTime::now();
        let mut visitors = Vec::new();
        for id in self.data.children() {
            let Some(child) = self.readable_child(&id).filter(|child| !child.archived) else {
                continue;
            };
            let unfinished = self.unfinished_visit(&id);
            let last_visit = child
                .identity
                .as_ref()
                .and_then(|it| self.data.last_visit(it));
            let likelihood = match last_visit {
                _ if unfinished.is_some() => Likelihood::WasCutShort,
                Some(end) => likelihood(&end.to_zoned_datetime(now.time_zone().clone()), &now),
                None => Likelihood::Unknown,
            };
            visitors.push(Visitor {
                label: self.child_label(&id),
                id,
                unfinished,
                activities: child.visit.list(),
                is_led_by_goals: child.visit.activities.is_empty() && !child.goals.is_empty(),
                lacks_consent: child.lacks_consent(),
                likelihood,
            });
        }
        visitors.sort_by_key(|it| (it.likelihood, simplified(&it.label)));
        visitors
    }

    /// The child's visit that was cut short. The one that is paused behind the menu is not.
    pub(super) fn unfinished_visit(&self, id: &ChildId) -> Option<Unfinished> {
        if self.is_visiting(id) {
            return None;
        }
        self.data.unfinished_visit(id)
    }

    /// Whether this child's visit is paused behind the menu.
    pub(in crate::menu) fn is_visiting(&self, id: &ChildId) -> bool {
        self.prompter.status().visit.is_some() && self.playing.player.child() == Some(id)
    }
}

/// Clinics see a child at the same hour each week, so the last visit is a guide to the next.
fn likelihood(last_end: &ZonedDateTime, now: &ZonedDateTime) -> Likelihood {
    let later_min = last_end.time().duration_since(now.time()).as_mins();
    if last_end.date() == now.date() || !EXPECTED_END_MIN.contains(&later_min) {
        Likelihood::Unknown
    } else if last_end.weekday() == now.weekday() {
        Likelihood::CameAtThisTimeOfTheWeek
    } else {
        Likelihood::CameAtThisTimeOfDay
    }
}

impl Visitor {
    pub fn is_expected(&self) -> bool {
        self.likelihood != Likelihood::Unknown
    }

    /// What stands to the right of their name.
    pub fn mark(&self) -> String {
        match &self.unfinished {
            Some(unfinished) => wording::minutes_left(unfinished.minutes_left()),
            None if self.is_expected() => tr("came at this time before").into(),
            None => wording::total(&self.activities),
        }
    }

    pub fn detail(&self, lists: &mut ListDetails) -> Detail {
        let warning = tr("No consent to keeping records is on record.");
        let warning = self.lacks_consent.then_some(warning);
        if self.is_led_by_goals {
            let remark = tr("Their open goals choose the games.");
            let lines: Vec<_> = warning.into_iter().chain([remark]).collect();
            return Detail::explained(lines.join("\n"));
        }
        lists.of_list(&self.activities, warning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_is_expected_at_the_hour_of_their_last_visit() {
        let at = |time: &str| format!("{time}[UTC]").parse::<ZonedDateTime>().unwrap();
        let now = at("2026-03-10T10:00");
        for (last_end, expected) in [
            ("2026-03-03T10:25", Likelihood::CameAtThisTimeOfTheWeek),
            ("2026-03-09T10:25", Likelihood::CameAtThisTimeOfDay),
            ("2026-03-03T09:40", Likelihood::Unknown),
            ("2026-03-03T14:25", Likelihood::Unknown),
            ("2026-03-10T10:00", Likelihood::Unknown),
        ] {
            assert_eq!(likelihood(&at(last_end), &now), expected, "{last_end}");
        }
    }
}
