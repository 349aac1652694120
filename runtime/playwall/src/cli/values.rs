//! Values as people type them.

use std::time::Duration;

use jiff::civil::Date;
use serde::de::{DeserializeOwned, IntoDeserializer, value::Error};

/// A choice by the name that profiles and logs give it.
pub fn named<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let name = text.trim().to_lowercase().replace([' ', '_'], "-");
    T::deserialize(name.into_deserializer())
        .map_err(|error: Error| error.to_string().replace("variant", "choice"))
}

/// A setting, or "none" to take it away.
#[derive(Clone, Copy)]
pub struct OrNone<T>(pub Option<T>);

/// Reads "none", or else what `read` reads.
pub fn or_none<T>(
    read: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<OrNone<T>, String> + Clone {
    move |text| {
        if means_none(text) {
            return Ok(OrNone(None));
        }
        Ok(OrNone(Some(read(text)?)))
    }
}

pub fn means_none(text: &str) -> bool {
    ["", "none", "any", "either"].contains(&acta::fold(text).as_str())
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match acta::fold(text).as_str() {
        "yes" | "y" | "true" | "on" | "1" => Ok(true),
        "no" | "n" | "false" | "off" | "0" => Ok(false),
        _ => Err("give yes or no".into()),
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) if (0.0..=86_400.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, such as 3.5".into()),
    }
}

/// How many people to follow at once.
pub fn people(text: &str) -> Result<usize, String> {
    let most = game::Team::ALL.len();
    match text.parse() {
        Ok(people) if (1..=most).contains(&people) => Ok(people),
        _ => Err(format!(
            "Playwall follows 1 to {most} players; give a number in that range"
        )),
    }
}

pub fn hours(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(hours) if (0.0..=1e6).contains(&hours) => Ok(hours),
        _ => Err("give a number of hours, such as 24".into()),
    }
}

/// A day, in any order that leaves no doubt. A time after it is dropped.
pub fn date(text: &str) -> Result<Date, String> {
    let day = text.trim().split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<i16> = day
        .split(['-', '/', '.'])
        .map(|part| part.parse().unwrap_or(0))
        .collect();
    let date = match parts[..] {
        [year @ 1900..=9999, month, day] => valid_date(year, month, day),
        [first @ 1..=31, second @ 1..=31, year @ 1900..=9999] => {
            let day_first = valid_date(year, second, first);
            // Nobody puts the month first between full stops.
            let month_first = if day.contains('.') {
                None
            } else {
                valid_date(year, first, second)
            };
            if let (Some(one), Some(other)) = (day_first, month_first)
                && one != other
            {
                return Err(format!(
                    "it could be {one} or {other}; write it as one of those"
                ));
            }
            day_first.or(month_first)
        }
        _ => date_with_month_name(text.trim()),
    };
    date.ok_or_else(|| "write the date as year-month-day, such as 2026-03-31".into())
}

fn valid_date(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn date_with_month_name(text: &str) -> Option<Date> {
    ["%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%B %d, %Y", "%b %d, %Y"]
        .iter()
        .filter_map(|pattern| Date::strptime(pattern, text).ok())
        .find(|date| date.year() >= 1900)
}

/// A name and a number, as in balance=8.
pub fn setting(text: &str) -> Result<(String, f64), String> {
    if let Some((name, number)) = text.rsplit_once('=')
        && let Ok(number) = number.trim().parse()
    {
        return Ok((acta::fold(name), number));
    }
    Err("give a name, = and a number, as in balance=8".into())
}

#[cfg(test)]
mod tests {
    use super::date;

    #[test]
    fn a_date_is_read_in_any_order_that_leaves_no_doubt() {
        let forms = [
            "2026-03-31",
            "2026/3/31",
            "31/03/2026",
            "3/31/2026 0:00",
            "31.03.2026",
            "31-Mar-2026",
            "March 31, 2026",
        ];
        assert_eq!(
            forms.map(date),
            forms.map(|_| Ok(jiff::civil::date(2026, 3, 31)))
        );
        assert_eq!(date("01.02.2026"), Ok(jiff::civil::date(2026, 2, 1)));
        assert!(
            date("01/02/2026")
                .unwrap_err()
                .contains("2026-02-01 or 2026-01-02")
        );
        for doubtful in ["31/03/26", "46112", "2026-02-30", ""] {
            assert!(
                date(doubtful).unwrap_err().contains("year-month-day"),
                "{doubtful}"
            );
        }
    }
}
