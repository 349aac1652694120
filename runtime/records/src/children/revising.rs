//! Keeps the earlier rule of each goal that an edit revises.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::{Child, ChildId, DataFolder, Error, Filter, Goal, Revision, Session};

impl DataFolder {
    /// Gives each of the `child`'s goals the revisions that it had `before`, and one for `today` if
    /// it has been revised.
    pub(super) fn note_revisions(
        &self,
        id: &ChildId,
        before: &Child,
        child: &mut Child,
        today: Date,
    ) -> Result<(), Error> {
        // An edit changes a goal in its place. Adding or removing one revises none.
        if before.goals.len() != child.goals.len() {
            return Ok(());
        }
        let pairs = before.goals.iter().zip(&mut child.goals);
        for (old, goal) in pairs.filter(|(old, goal)| **old != **goal) {
            goal.revisions.clone_from(&old.revisions);
            let is_settled = match old.revisions.last() {
                Some(latest) => latest.on < today,
                None => day_of_last_edit(before, old) != Some(today),
            };
            let is_as_released = old.is_of_the_first_release() && goal.is_of_the_first_release();
            if is_settled && !is_as_released && self.has_days_before(id, old, today)? {
                goal.revisions.push(Revision {
                    on: today,
                    before: old.rule(),
                });
            }
        }
        Ok(())
    }

    fn has_days_before(&self, id: &ChildId, goal: &Goal, today: Date) -> Result<bool, Error> {
        if !goal.revisions.is_empty() {
            return Ok(true);
        }
        let filter = Filter {
            child: Some(id.to_string()),
            ..Filter::default()
        };
        let sessions = self.sessions(&filter)?.sessions;
        let sessions: Vec<&Session> = sessions.iter().collect();
        let days = goal.standing(&sessions, today).days;
        Ok(days.iter().any(|day| day.date < today))
    }
}

/// A goal that has no revision and was last edited today was made today, or has no days behind it.
fn day_of_last_edit(child: &Child, goal: &Goal) -> Option<Date> {
    let edited = child.last_edit_of_goal(&goal.name)?;
    Some(edited.to_zoned_datetime(TimeZone::system()).date())
}
