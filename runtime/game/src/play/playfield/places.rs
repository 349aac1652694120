//! The players' places, as a playfield stores them. What is stored of a child who plays alone never
//! names a place, so the first player's part of anything is kept apart from the others'.

use crate::Team;

/// How many players there can be besides the first.
pub(super) const MOST_OTHERS: usize = Team::ALL.len() - 1;

pub(super) fn is_first(place: &usize) -> bool {
    *place == 0
}

/// Whether nothing has been noted of any of the other players.
pub(super) fn are_unused<T: Default + PartialEq>(others: &[T; MOST_OTHERS]) -> bool {
    others.iter().all(|other| *other == T::default())
}
