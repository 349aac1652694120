//! How long sessions are kept.

use anyhow::Result;
use jiff::{Timestamp, ZonedDateTime};
use records::translation::tr;
use records::{calendar, tr_count, tr_format};

use super::Menu;
use super::sessions::session_count;

/// The periods on offer, in years.
const YEARS: [u32; 9] = [1, 2, 3, 5, 7, 10, 15, 20, 25];
/// A year is rounded up, so that no session goes before its time for want of a leap day.
const DAYS_A_YEAR: u32 = 366;

impl Menu {
    /// The period that is in force. It is empty if the kiosk's record cannot be read.
    pub(super) fn retention_label(&self) -> String {
        let days = self.data.retention_days();
        days.map(period_label).unwrap_or_default()
    }

    pub(super) fn choose_retention(&mut self) -> Result<()> {
        let present = self.data.retention_days()?;
        let mut periods = vec![None];
        periods.extend(YEARS.map(|years| Some(years * DAYS_A_YEAR)));
        // A command may have set any number of days.
        if !periods.contains(&present) {
            periods.insert(periods.partition_point(|&it| it < present), present);
        }
        let options = periods.into_iter().map(|days| (period_label(days), days));
        let lines = [tr(
            "Older sessions are erased for good. Follow your clinic's own rule for children's records.",
        )];
        let chosen = self
            .prompter
            .pick(tr("Keep sessions"), &lines, options.collect(), |&it| {
                it == present
            })?;
        if let Some(days) = chosen {
            self.erase_older_than(days)?;
        }
        if chosen != present {
            self.data.set_retention(chosen, &self.author())?;
        }
        Ok(())
    }

    /// Asks first, and shows the date, since a wrong clock would make sessions seem older.
    fn erase_older_than(&mut self, days: u32) -> Result<()> {
        let erasure = self.data.erasure_of_old(days, Timestamp::now())?;
        if erasure.sessions.is_empty() {
            return Ok(());
        }
        let warning = tr_format!(
            "This erases {sessions} now. It cannot be undone. The wall's date is {date}.",
            sessions = session_count(erasure.sessions.len()),
            date = calendar::date(ZonedDateTime::now().date())
        );
        self.prompter
            .confirm(tr("Erase for good?"), &[&warning], tr("Yes, erase"))?;
        Ok(self.data.erase(&erasure, &self.author())?)
    }
}

fn period_label(days: Option<u32>) -> String {
    match days {
        None => tr("until they are erased").into(),
        Some(days) if days.is_multiple_of(DAYS_A_YEAR) => {
            tr_count!(days / DAYS_A_YEAR, "for 1 year", "for {count} years")
        }
        Some(days) => tr_count!(days, "for 1 day", "for {count} days"),
    }
}
