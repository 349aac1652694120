//! The date and the time.

use std::ops::RangeInclusive;

use anyhow::Result;
use jiff::ZonedDateTime;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use records::calendar;
use records::translation::tr;
use stage::Panel;

use super::{unless_back, went_on};
use crate::guide_step::GuideStep;
use crate::menu::Menu;
use crate::prompter::{Exit, panel};
use crate::service;

/// A date and time that is being chosen, one part after another.
#[derive(Clone, Copy)]
struct Draft {
    year: i16,
    month: i16,
    day: i16,
    hour: i16,
    minute: i16,
}

#[derive(Clone, Copy)]
enum Part {
    Year,
    Month,
    Day,
    Hour,
    Minute,
}

const PARTS: [Part; 5] = [Part::Year, Part::Month, Part::Day, Part::Hour, Part::Minute];
const YEARS: RangeInclusive<i16> = 2025..=2075;

impl Menu {
    pub(super) fn check_clock(&mut self) -> Result<()> {
        if !service::is_running() {
            return self.leave_to_desktop(GuideStep::Clock);
        }
        let line = tr("Every session is stored with its date and time. The wall's clock says:");
        let mut show_time = |panel: &mut Panel| {
            let now = ZonedDateTime::now();
            let date = calendar::long_date(now.date());
            panel.lines = vec![line.into(), format!("{date}, {}", now.strftime("%H:%M"))];
            Ok(())
        };
        loop {
            self.prompter.forget_rows();
            let rows = [(tr("That is right"), ""), (tr("Set the clock"), "")];
            let question = panel(tr("Date and time"), &[], rows);
            if self
                .prompter
                .choose_live_or_back(question, &mut show_time)?
                == 0
            {
                return Ok(());
            }
            went_on(self.set_clock())?;
        }
    }

    fn set_clock(&mut self) -> Result<()> {
        let time = TimeZone::system().to_timestamp(self.ask_for_time()?)?;
        // Old sessions are erased by their age, so the clock is not for a passer-by to change.
        self.check_pin_again()?;
        self.prompter
            .show_busy(tr("Setting the clock"), tr("One moment."));
        if self.prompter.status().in_session {
            self.end_open_session();
        }
        service::set_clock(time)
    }

    fn ask_for_time(&mut self) -> Result<DateTime> {
        let mut draft = Draft::of(ZonedDateTime::now().datetime());
        let mut at = 0;
        while let Some(&part) = PARTS.get(at) {
            let range = draft.range(part)?;
            let present = (*draft.part(part)).clamp(*range.start(), *range.end());
            let options = range.map(|value| (part.label(value), value)).collect();
            let answer = self
                .prompter
                .pick(part.title(), &[], options, |&value| value == present);
            match unless_back(answer)? {
                Some(value) => {
                    *draft.part(part) = value;
                    at += 1;
                }
                None => at = at.checked_sub(1).ok_or(Exit::Back)?,
            }
        }
        draft.finished()
    }
}

impl Draft {
    fn of(time: DateTime) -> Self {
        Self {
            year: time.year(),
            month: time.month().into(),
            day: time.day().into(),
            hour: time.hour().into(),
            minute: time.minute().into(),
        }
    }

    fn part(&mut self, part: Part) -> &mut i16 {
        match part {
            Part::Year => &mut self.year,
            Part::Month => &mut self.month,
            Part::Day => &mut self.day,
            Part::Hour => &mut self.hour,
            Part::Minute => &mut self.minute,
        }
    }

    /// The values that `part` can have, given the parts before it.
    fn range(self, part: Part) -> Result<RangeInclusive<i16>> {
        Ok(match part {
            Part::Year => YEARS,
            Part::Month => 1..=12,
            Part::Day => {
                1..=Date::new(self.year, self.month as i8, 1)?
                    .days_in_month()
                    .into()
            }
            Part::Hour => 0..=23,
            Part::Minute => 0..=59,
        })
    }

    fn finished(self) -> Result<DateTime> {
        let [month, day, hour, minute] =
            [self.month, self.day, self.hour, self.minute].map(|value| value as i8);
        Ok(DateTime::new(self.year, month, day, hour, minute, 0, 0)?)
    }
}

impl Part {
    fn title(self) -> &'static str {
        match self {
            Self::Year => tr("Which year?"),
            Self::Month => tr("Which month?"),
            Self::Day => tr("Which day?"),
            Self::Hour => tr("Which hour?"),
            Self::Minute => tr("Which minute?"),
        }
    }

    fn label(self, value: i16) -> String {
        match self {
            Self::Year | Self::Day => value.to_string(),
            Self::Month => calendar::month(value as i8).into(),
            Self::Hour | Self::Minute => format!("{value:02}"),
        }
    }
}
