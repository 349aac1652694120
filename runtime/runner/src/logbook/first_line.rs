//! Makes the first line of each child's log.

use game::{Game, NAME_PLACEHOLDER, Names, OTHER_NAME_PLACEHOLDER, Profile, replace_exactly};
use records::{ChildId, Details, GUEST, Header};
use serde_json::json;

use crate::people::SourceName;

/// What a log's first line says that the game does not know.
pub struct LogHeader {
    pub child: Option<ChildId>,
    pub identity: Option<String>,
    pub source: SourceName,
    pub seed: u64,
    pub details: Details,
    /// The ID of the visit that the session is part of.
    pub visit: Option<String>,
}

/// Whose sessions those of one place in a group are. The default is a guest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attendee {
    pub child: Option<ChildId>,
    pub identity: Option<String>,
}

impl LogHeader {
    /// The first line for a child who plays alone.
    pub(super) fn alone(&self, game: &Game) -> Header {
        let name = game.profile().name.as_deref().unwrap_or_default();
        Header {
            source: game::without_name(&self.source.to_string(), name),
            ..self.of(self.child.as_ref(), game.profile(), game)
        }
    }

    /// The first line for the player at `place` among `attendees`, in the group with this `id`.
    pub(super) fn in_group(
        &self,
        game: &Game,
        attendees: &[Attendee],
        place: usize,
        id: &str,
    ) -> Header {
        let child = attendees.get(place).and_then(|it| it.child.as_ref());
        let filtered = |text: &str| without_players(text, game, attendees, place);
        let source = match self.source.of_player(place) {
            SourceName::Recording(path) => filtered(&path.to_string_lossy()),
            other => other.to_string(),
        };
        Header {
            source,
            note: self.details.note.as_deref().map(filtered),
            group: Some(id.into()),
            player: Some(place as u32 + 1),
            players: Some(game.player_count() as u32),
            ..self.of(child, game.profile_of(place), game)
        }
    }

    /// All but the source and the group.
    fn of(&self, child: Option<&ChildId>, profile: &Profile, game: &Game) -> Header {
        let package = game.package();
        let profile = Profile {
            name: None,
            language: Some(package.words.language.clone()),
            ..profile.clone()
        };
        Header {
            game: package.files.name.clone(),
            game_hash: package.hash.clone(),
            child: Some(child.map_or(GUEST, ChildId::as_str).into()),
            simulated: self.source.is_simulated(),
            seed: self.seed,
            profile: json!(profile),
            therapist: self.details.therapist.clone(),
            note: self.details.note.clone(),
            judge: game::judge_version().into(),
            version: env!("CARGO_PKG_VERSION").into(),
            visit: self.visit.clone(),
            ..Header::default()
        }
    }
}

/// `text` without the name of the player at `own`, and without any other player's name or ID.
fn without_players(text: &str, game: &Game, attendees: &[Attendee], own: usize) -> String {
    let name = |place: usize| game.profile_of(place).name.as_deref();
    let others = (0..game.player_count()).filter(|place| *place != own);
    let text = Names::new(name(own)).replace(text, NAME_PLACEHOLDER);
    let other_names = Names::new(others.clone().filter_map(name));
    let mut text = other_names.replace(&text, OTHER_NAME_PLACEHOLDER);
    for id in others.filter_map(|place| attendees.get(place)?.child.as_ref()) {
        text = replace_exactly(&text, id.as_str(), OTHER_NAME_PLACEHOLDER);
    }
    text
}
