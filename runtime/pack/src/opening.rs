//! The first line of a recording, which says how the session started.

use std::cmp::Reverse;

use game::saved::SessionStart;
use game::{Cue, Game, Logged, NAME_PLACEHOLDER, Team, replace_exactly};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, v1};

/// The start of a recording. It is taken just after the step that began the session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    format: u32,
    /// A [`SessionStart`] and the first step's cues, without the child's name. The text is RON,
    /// which can hold every number that a script can make, and in which a name is easily told from
    /// the names of fields.
    state: String,
    /// The events that the first step logged.
    pub(crate) events: Vec<Logged>,
}

/// The format in which the recording of a child who plays alone is written.
const FORMAT: u32 = 2;
/// A Playwall that knows no groups would play one wrongly, so their recordings have a later format.
const GROUP_FORMAT: u32 = 3;

impl Opening {
    /// The opening of the session that `game` has just begun, in a step that gave these `events`
    /// and `cues`.
    pub fn new(game: &Game, events: &[Logged], cues: &[Cue]) -> Result<Self, Error> {
        let mut state = ron::to_string(&(game.session_start(), cues)).map_err(unusable)?;
        if let Some(name) = &game.profile().name {
            state = change_texts(&state, |text| replace_exactly(text, name, NAME_PLACEHOLDER))?;
        }
        Ok(Self {
            format: FORMAT,
            state,
            events: events.into(),
        })
    }

    /// The same for the player at `place` of a group. The others are called by their colours.
    pub fn of_player(
        game: &Game,
        place: usize,
        events: &[Logged],
        cues: &[Cue],
    ) -> Result<Self, Error> {
        let state = ron::to_string(&(game.session_start_of(place), cues)).map_err(unusable)?;
        let names = names_to_replace(game, place);
        let without_names = |text: &str| {
            let mut text = text.to_owned();
            for (name, replacement) in &names {
                text = replace_exactly(&text, name, replacement);
            }
            text
        };
        let own_lines = events.iter().filter_map(|line| game.line_for(place, line));
        Ok(Self {
            format: GROUP_FORMAT,
            state: change_texts(&state, without_names)?,
            events: own_lines.collect(),
        })
    }

    pub(crate) fn parse(line: &[u8]) -> Result<Self, Error> {
        let fields: serde_json::Value = serde_json::from_slice(line).map_err(unusable)?;
        // A later format may have other fields, so its number is looked at first.
        if fields["format"].as_u64() > Some(GROUP_FORMAT.into()) {
            return Err(Error::Newer);
        }
        serde_json::from_value(fields).map_err(unusable)
    }

    /// The session's start and its first cues, with `name` wherever the child's name stood.
    pub(crate) fn start(&self, name: &str) -> Result<(SessionStart, Vec<Cue>), Error> {
        let text = change_texts(&self.state, |text| text.replace(NAME_PLACEHOLDER, name))?;
        if self.format == 1 {
            let (state, cues): (v1::GameState, _) = from_ron(&text)?;
            return Ok((state.into(), cues));
        }
        from_ron(&text)
    }
}

/// Each name in a group, with what stands for it in the recording of the player at `own`. The
/// longest comes first, since it may have another inside it. Of two that are alike, their own does.
fn names_to_replace(game: &Game, own: usize) -> Vec<(&str, String)> {
    let mut names = Vec::new();
    for place in 0..game.player_count() {
        let Some(name) = game.profile_of(place).name.as_deref() else {
            continue;
        };
        if place == own {
            names.insert(0, (name, NAME_PLACEHOLDER.to_owned()));
        } else {
            let colour = game.package().team_word(Team::of(place));
            names.push((name, colour.to_owned()));
        }
    }
    names.sort_by_key(|(name, _)| Reverse(name.len()));
    names
}

fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    ron::from_str(text).map_err(unusable)
}

fn unusable(cause: impl ToString) -> Error {
    Error::Unusable(cause.to_string())
}

/// Applies `change` to each quoted string in `ron`. RON writes the names of fields and variants
/// without quotation marks, so a child called Happy is not taken for a mood.
fn change_texts(ron: &str, change: impl Fn(&str) -> String) -> Result<String, Error> {
    let mut changed = String::new();
    let mut rest = ron;
    while let Some(start) = rest.find('"') {
        changed.push_str(&rest[..start]);
        rest = &rest[start..];
        let end = quoted_length(rest).ok_or_else(|| unusable("a text is not closed"))?;
        let text: String = from_ron(&rest[..end])?;
        changed.push_str(&ron::to_string(&change(&text)).map_err(unusable)?);
        rest = &rest[end..];
    }
    Ok(changed + rest)
}

/// The length in bytes of the string that `ron` begins with, including both quotation marks.
fn quoted_length(ron: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (at, letter) in ron.char_indices().skip(1) {
        if letter == '"' && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}
