//! The first line of a recording, which says how the session started.

use game::saved::SessionStart;
use game::{Cue, Game, Logged, NAME_PLACEHOLDER, replace_exactly};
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

    /// The opening of one child's session in a group. `events` are already their own, and
    /// `without_names` takes every player's name out of a text.
    pub(crate) fn in_group(
        start: &SessionStart,
        events: Vec<Logged>,
        cues: &[Cue],
        without_names: impl Fn(&str) -> String,
    ) -> Result<Self, Error> {
        let state = ron::to_string(&(start, cues)).map_err(unusable)?;
        Ok(Self {
            format: GROUP_FORMAT,
            state: change_texts(&state, without_names)?,
            events,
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
