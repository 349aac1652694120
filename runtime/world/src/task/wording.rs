//! Phrases that several of a task's messages share.
//!
//! A message must suit someone who writes the text, and someone who only sees the blocks. So a word
//! of the text, such as `Need`, stands in backticks, and the studio shows its block's words in its
//! place. An example of text comes last, after ", as in: ", and the studio leaves it out.

use crate::definition::task::Object;
use crate::definition::{Definition, Family};

/// Joins the items with commas, and the last two with `conjunction`.
pub(super) fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
        None => String::new(),
    }
}

/// One of Max's sentences, as it is quoted inside another.
pub(super) fn quoted(sentence: &str) -> String {
    format!("\"{}\"", sentence.trim_end_matches('.'))
}

/// Says how many things an object has room for.
pub(super) fn capacity(holder: &Object) -> String {
    match holder.places.len() {
        1 => format!("the {} holds only 1 thing", holder.name),
        room => format!("the {} holds only {room} things", holder.name),
    }
}

/// The remedy for a holder that is too small. It begins with the library's objects that could take
/// its place, if there are any, and ends with `otherwise`.
pub(super) fn more_room(holder: &Object, world: &Definition, otherwise: &str) -> String {
    let verb = putting_verb(&world.families[holder.family]);
    let roomier = world.families.iter().enumerate().filter(|&(id, family)| {
        let is_alike = verb.is_some() && putting_verb(family) == verb;
        let is_ready = family.is_object(world) && !family.is_photo(world);
        let is_in_scene = world.placements.iter().any(|placed| placed.family == id);
        is_alike && is_ready && !is_in_scene && family.places.len() > holder.places.len()
    });
    let choices = roomier
        .map(|(_, family)| format!("the {} (room for {})", family.name, family.places.len()));
    let choices = list(choices, "or");
    if choices.is_empty() {
        return otherwise.into();
    }
    format!("change the {} for {choices}, or {otherwise}", holder.name)
}

/// The verb with which things are put in or on an object of this family.
fn putting_verb(family: &Family) -> Option<&str> {
    let action = family.actions.iter().find(|action| action.puts)?;
    Some(&action.verb)
}
