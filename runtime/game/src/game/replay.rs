//! Saves and restores a game, so that a stored session can be played again.

use std::sync::{Arc, LazyLock};

use super::{Game, GameState};
use crate::name::{NAME_PLACEHOLDER, replace_exactly};
use crate::{Cue, Package, TrialRecord, TrialSnapshot, content};

/// Raise this with any change to the code that could give the same senses another verdict.
const JUDGE_REVISION: u32 = 1;

/// Names the judge: its code's revision and its built-in postures.
pub fn judge_version() -> &'static str {
    static VERSION: LazyLock<String> =
        LazyLock::new(|| format!("j{JUDGE_REVISION}-{}", &content::postures_hash()[..8]));
    &VERSION
}

impl Game {
    /// The state, and the `cues` of the step that led to it, as text without the child's name.
    pub fn save(&self, cues: &[Cue]) -> Result<String, String> {
        let text = ron::to_string(&(&self.state, cues)).map_err(|cause| cause.to_string())?;
        let Some(name) = &self.profile().name else {
            return Ok(text);
        };
        change_texts(&text, |text| replace_exactly(text, name, NAME_PLACEHOLDER))
    }

    /// Goes on from what [`Game::save`] gave for the same package, with the child's `name` if it is
    /// known.
    pub fn restore(
        package: Arc<Package>,
        saved: &str,
        name: Option<&str>,
    ) -> Result<(Self, Vec<Cue>), String> {
        let name = name.unwrap_or(&package.words.guest);
        let text = change_texts(saved, |text| text.replace(NAME_PLACEHOLDER, name))?;
        let (state, cues): (GameState, _) =
            ron::from_str(&text).map_err(|cause| cause.to_string())?;
        Ok((Self::resume(package, state), cues))
    }

    /// Makes each later trial end as it was logged, whatever the judge makes of it. Each record
    /// comes with its time in seconds.
    pub fn force_logged_outcomes(&mut self, logged: impl IntoIterator<Item = (f64, TrialRecord)>) {
        let trials = &mut self.state.play.trials;
        trials.logged = logged
            .into_iter()
            .filter(|(_, record)| record.number >= trials.number())
            .collect();
    }

    /// How the open trial is going, once it has been shown.
    pub fn attempt(&self) -> Option<TrialSnapshot> {
        self.state.play.attempt(&self.package)
    }
}

/// Applies `change` to each quoted string in `ron`. RON writes the names of fields and variants
/// without quotation marks, so a child called Happy is not taken for a mood.
fn change_texts(ron: &str, change: impl Fn(&str) -> String) -> Result<String, String> {
    let mut changed = String::new();
    let mut rest = ron;
    while let Some(start) = rest.find('"') {
        changed.push_str(&rest[..start]);
        rest = &rest[start..];
        let end = quoted_length(rest).ok_or("a text is not closed")?;
        let text: String = ron::from_str(&rest[..end]).map_err(|cause| cause.to_string())?;
        changed.push_str(&ron::to_string(&change(&text)).map_err(|cause| cause.to_string())?);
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
