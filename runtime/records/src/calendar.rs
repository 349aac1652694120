//! Dates in words, in the wall's language.

use jiff::civil::Date;

use crate::tr_format;
use crate::translation::tr;

/// As in "7 Mar".
pub fn day_and_month(date: Date) -> String {
    let month = short_month(date.month());
    tr_format!("{day} {month}", day = date.day(), month)
}

/// As in "7 Mar 2031".
pub fn date(date: Date) -> String {
    let month = short_month(date.month());
    tr_format!(
        "{day} {month} {year}",
        day = date.day(),
        month,
        year = date.year()
    )
}

/// As in "Friday 7 March 2031".
pub fn long_date(date: Date) -> String {
    let weekdays = [
        tr("Monday"),
        tr("Tuesday"),
        tr("Wednesday"),
        tr("Thursday"),
        tr("Friday"),
        tr("Saturday"),
        tr("Sunday"),
    ];
    tr_format!(
        "{weekday} {day} {month} {year}",
        weekday = weekdays[date.weekday().to_monday_zero_offset() as usize],
        day = date.day(),
        month = month(date.month()),
        year = date.year(),
    )
}

/// The name of a month. January is 1.
pub fn month(number: i8) -> &'static str {
    let names = [
        tr("January"),
        tr("February"),
        tr("March"),
        tr("April"),
        tr("May"),
        tr("June"),
        tr("July"),
        tr("August"),
        tr("September"),
        tr("October"),
        tr("November"),
        tr("December"),
    ];
    names[number as usize - 1]
}

fn short_month(number: i8) -> &'static str {
    let names = [
        tr("Jan"),
        tr("Feb"),
        tr("Mar"),
        tr("Apr"),
        tr("May"),
        tr("Jun"),
        tr("Jul"),
        tr("Aug"),
        tr("Sep"),
        tr("Oct"),
        tr("Nov"),
        tr("Dec"),
    ];
    names[number as usize - 1]
}
