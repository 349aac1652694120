//! What the menu calls a group's players, and how it shows their colours.

use game::Team;
use records::translation::tr;
use runner::group::Entrant;
use stage::Detail;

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

/// A picture of a place's colour and pattern, with `text` beside it.
pub fn swatch(team: Team, text: &str) -> Detail {
    let tile = match team {
        Team::Blue => r#"<path d="m10 2 2 6h6l-5 4 2 6-5-4-5 4 2-6-5-4h6z"/>"#,
        Team::Orange => r#"<path d="M7 0h6v20H7z"/>"#,
        Team::Green => r#"<circle cx="10" cy="10" r="5"/>"#,
        Team::Purple => r#"<path d="M0 12 10 3l10 9v6L10 9l-10 9z"/>"#,
    };
    let [red, green, blue] = team.colour();
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" width="400" height="400">
        <pattern id="tile" width="20" height="20" patternUnits="userSpaceOnUse" fill="white">{tile}</pattern>
        <rect width="40" height="40" fill="#{red:02x}{green:02x}{blue:02x}"/>
        <rect width="40" height="40" fill="url(#tile)"/>
        </svg>"##
    );
    Detail::pictured(Some(svg.into_bytes().into()), text)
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

    /// These players as the group's page lists them.
    pub(super) fn labels_of(&self, entrants: &[Entrant]) -> String {
        let labels: Vec<_> = entrants.iter().map(|it| self.entrant_label(it)).collect();
        labels.join(", ")
    }

    /// A whole group, in as few words as tell its children apart.
    pub(in crate::menu) fn names_of(&self, entrants: &[Entrant]) -> String {
        let names: Vec<_> = entrants.iter().map(|it| self.entrant_name(it)).collect();
        let is_shared = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
        let mut named = entrants.iter().zip(&names);
        if named.any(|(entrant, name)| entrant.child().is_some() && is_shared(name)) {
            return self.labels_of(entrants);
        }
        names.join(", ")
    }
}
