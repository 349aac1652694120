//! What the menu calls a group's players, and how it shows their colours.

use game::Team;
use records::translation::tr;
use runner::group::Entrant;
use stage::{Detail, Emblem};

use crate::labels::name_of;
use crate::menu::Menu;

/// A place's colour and pattern, in words.
pub fn team_label(team: Team) -> &'static str {
    match team {
        Team::Blue => tr("Blue, with stars"),
        Team::Orange => tr("Orange, with stripes"),
        Team::Green => tr("Green, with dots"),
        Team::Purple => tr("Purple, with zigzags"),
    }
}

/// A place's colour and pattern, to stand before its row.
pub fn swatch(team: Team) -> Detail {
    Detail {
        emblem: Emblem::Team(team),
        ..Detail::default()
    }
}

impl Menu {
    /// A player as the screens behind the PIN list them.
    pub(super) fn entrant_label(&self, entrant: &Entrant) -> String {
        match entrant {
            Entrant::Child(id) => self.child_label(id),
            Entrant::Guest | Entrant::Partner => self.entrant_name(entrant),
        }
    }

    /// A player as the corner of the screen names them. The pause card has no PIN, and says no more.
    pub(super) fn entrant_name(&self, entrant: &Entrant) -> String {
        let child = entrant.child().and_then(|id| self.readable_child(id));
        name_of(entrant, child.and_then(|child| child.profile.name))
    }

    pub(in crate::menu) fn names_of(&self, entrants: &[Entrant]) -> String {
        let names: Vec<_> = entrants.iter().map(|it| self.entrant_name(it)).collect();
        names.join(", ")
    }
}
