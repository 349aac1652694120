//! The games that a child played, as their family sees them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use game::{PICTURE_ENDINGS, content};

use super::home::{GameWords, Home};
use crate::report::words::{capital, spaced};
use crate::translation::tr;
use crate::{DataFolder, Session};

pub struct PlayedGame {
    pub title: String,
    /// What the child does in it, if it is built in.
    pub about: &'static str,
    /// The address of its picture.
    pub cover: Option<String>,
}

/// The games of `sessions`, with the longest played first.
pub fn played(
    data: &DataFolder,
    sessions: &[&Session],
    retell: &dyn Fn(&str) -> String,
) -> Vec<PlayedGame> {
    let mut minutes = BTreeMap::<&str, f64>::new();
    for session in sessions {
        *minutes.entry(without_alias(&session.game)).or_default() += session.minutes();
    }
    let mut games: Vec<_> = minutes.into_iter().collect();
    games.sort_by(|a, b| b.1.total_cmp(&a.1));
    let describe = |(name, _): (&str, f64)| PlayedGame {
        title: title(name, retell),
        about: words_for(name).map_or("", |words| tr(&words.about)),
        cover: cover(data, name),
    };
    games.into_iter().map(describe).collect()
}

/// What the family calls the game. A clinic's own game keeps its name.
pub fn title(name: &str, retell: &dyn Fn(&str) -> String) -> String {
    match words_for(name) {
        Some(words) => tr(&words.title).into(),
        None => capital(&spaced(&retell(name))),
    }
}

/// An address that holds the picture itself. `ending` is that of its file.
pub fn picture_address(ending: &str, bytes: &[u8]) -> String {
    let kind = match ending {
        "svg" => "svg+xml",
        "jpg" => "jpeg",
        other => other,
    };
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn words_for(name: &str) -> Option<&'static GameWords> {
    Home::builtin().games.get(without_alias(name))
}

fn without_alias(name: &str) -> &str {
    content::alias(name).map_or(name, |alias| alias.game)
}

fn cover(data: &DataFolder, name: &str) -> Option<String> {
    let installed = data.game(name).ok().flatten();
    let files = installed.or_else(|| content::game(name))?;
    let (path, bytes) = files.find("cover", &PICTURE_ENDINGS)?;
    Some(picture_address(path.rsplit_once('.')?.1, bytes))
}
