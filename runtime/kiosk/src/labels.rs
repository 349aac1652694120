//! What the wall calls whoever is playing, where anybody in the room can read it.

use records::translation::tr;
use runner::group::{Entrant, Group};
use runner::player::Player;

/// A guest, and whose limits they have.
pub fn guest_label(guest: &Player) -> &'static str {
    if guest.companions().next().is_some() {
        tr("Guest, with the last group's limits")
    } else if guest.limits_of().is_some() {
        tr("Guest, with the last child's limits")
    } else {
        tr("Guest")
    }
}

/// Each player of a group, from the screen's left.
pub fn names_in(group: &Group) -> Vec<String> {
    let places = group.entrants().into_iter().zip(group.players());
    places
        .map(|(entrant, player)| name_of(&entrant, player.profile().name))
        .collect()
}

/// One player of a group, whose profile has this `name`.
pub fn name_of(entrant: &Entrant, name: Option<String>) -> String {
    match entrant {
        Entrant::Child(id) => name.unwrap_or(id.to_string()),
        Entrant::Guest => tr("Guest").into(),
        Entrant::Partner => tr("Partner").into(),
    }
}
