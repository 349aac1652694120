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

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "give a number of seconds, such as 3.5".into())
}

pub fn hours(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|hours| (0.0..=1e6).contains(hours))
        .ok_or_else(|| "give a number of hours, such as 24".into())
}

/// A day, in any order that leaves no doubt. A time after it is dropped.
pub fn date(text: &str) -> Result<Date, String> {
    let day = text.trim().split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<i16> = day
        .split(['-', '/', '.'])
        .map(|part| part.parse().unwrap_or(0))
        .collect();
    let of = |year, month: i16, day: i16| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let readings = match parts[..] {
        [year @ 1900..=9999, month, day] => [of(year, month, day), None],
        // Nobody puts the month first between full stops.
        [first @ 1..=31, second @ 1..=31, year @ 1900..=9999] if day.contains('.') => {
            [of(year, second, first), None]
        }
        [first @ 1..=31, second @ 1..=31, year @ 1900..=9999] => {
            [of(year, second, first), of(year, first, second)]
        }
        _ => ["%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%B %d, %Y", "%b %d, %Y"]
            .iter()
            .find_map(|pattern| {
                Date::strptime(pattern, text.trim())
                    .ok()
                    .filter(|date| date.year() >= 1900)
            })
            .map_or([None; 2], |date| [Some(date), None]),
    };
    match readings {
        [Some(one), Some(other)] if one != other => Err(format!(
            "it could be {one} or {other}; write it as one of those"
        )),
        [one, other] => one
            .or(other)
            .ok_or_else(|| "write the date as year-month-day, such as 2026-03-31".into()),
    }
}

/// A name and a number, as in balance=8.
pub fn setting(text: &str) -> Result<(String, f64), String> {
    let parts = text
        .rsplit_once('=')
        .and_then(|(name, number)| Some((acta::fold(name), number.trim().parse().ok()?)));
    parts.ok_or("give a name, = and a number, as in balance=8".into())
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
