//! The words, counts and lists that messages are made of.

use serde::Serialize;
use serde_json::Value;

/// The name that logs give to a variant of an enum, such as "keep-photos".
pub fn word(choice: impl Serialize) -> String {
    match serde_json::to_value(choice) {
        Ok(Value::String(name)) => name,
        _ => String::new(),
    }
}

/// A number with its noun, as in "1 session" or "2 sessions".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Joins `items` as in "a, b and c".
pub fn list(items: &[String]) -> String {
    match items {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// Lists the first few `items` and counts the rest. Returns `None` if there are none.
pub(crate) fn some_of(mut items: Vec<String>) -> Option<String> {
    const MOST_NAMED: usize = 10;
    if items.len() > MOST_NAMED {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    if items.is_empty() {
        return None;
    }
    Some(list(&items))
}

/// Names lines, as in "line 4" or "lines 4, 9 and 12". Returns `None` if there are none.
pub fn line_numbers(numbers: &[u32]) -> Option<String> {
    let named = some_of(numbers.iter().map(u32::to_string).collect())?;
    let noun = if numbers.len() == 1 { "line" } else { "lines" };
    Some(format!("{noun} {named}"))
}

/// The warning for children whose families have not been recorded as agreeing. `None` if there are
/// none.
pub fn no_consent(ids: impl IntoIterator<Item = impl std::fmt::Display>) -> Option<String> {
    let named = some_of(ids.into_iter().map(|id| format!("\"{id}\"")).collect())?;
    Some(format!(
        "no consent to keeping records is on record for {named}; enter it under Consent in the menu, or with `playwall child consent`"
    ))
}
