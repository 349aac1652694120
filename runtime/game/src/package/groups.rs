//! How many players a script is for.

use std::ops::RangeInclusive;

use acta::Script;

use crate::vocabulary::Name;

/// The range that the script's first `ForPlayers` declares, or else one player.
pub(super) fn players(script: &Script) -> RangeInclusive<usize> {
    let uses = script.uses_of(Name::ForPlayers as usize);
    let number = |at: usize| Some(uses.first()?.arguments.get(at)?.1?.as_number()? as usize);
    number(0).unwrap_or(1)..=number(1).unwrap_or(1)
}
