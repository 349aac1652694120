//! A game's pictures and music, as the form lists them.
//!
//! A script may put a picture's name together during play. So the form changes a picture by storing
//! another under the same name, and leaves the script alone.

use game::{GameFiles, PICTURE_ENDINGS, SOUND_ENDINGS, Words, content, normalise_path};
use serde::Serialize;
use ts_rs::TS;

use super::field::FormField;
use super::script::Script;
use super::uses::Role;

/// A picture whose name is another's with one of these endings is its twin: the same character in
/// another mood.
const MOODS: [&str; 3] = ["-happy", "-asleep", "-dancing"];

#[derive(Serialize, TS)]
pub struct FormPicture {
    purpose: PicturePurpose,
    /// The names under which a new picture is stored. Those after the first are its twins.
    names: Vec<String>,
    /// The file that the first name stands for now.
    path: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum PicturePurpose {
    Backdrop,
    Thing,
    Answer,
    Cover,
}

/// A tune that a built-in game plays as music.
#[derive(Serialize, TS)]
pub struct BuiltInTune {
    game: &'static str,
    name: String,
    text: String,
}

/// The pictures that the game has, and those that it would show if it had them.
pub fn pictures(script: &Script, files: &GameFiles) -> Vec<FormPicture> {
    let named = |role| script.uses.texts_used_as(role).map(|it| it.text.as_str());
    let words = Words::usual();
    let answers = named(Role::Answer).filter(|word| *word != words.stop);
    let has_file = |name: &&str| files.find(name, &PICTURE_ENDINGS).is_some();
    // A text that reaches a picture by way of a variable may be only a part of the picture's name.
    let texts = script.uses.texts.iter();
    let direct = texts.filter(|it| it.role == Role::Picture && !it.text.is_empty());
    let missing = direct.map(|it| it.text.as_str()).filter(|it| !has_file(it));

    let mut wanted = vec![(PicturePurpose::Cover, "cover")];
    wanted.extend(named(Role::Backdrop).map(|name| (PicturePurpose::Backdrop, name)));
    wanted.extend(answers.map(|word| (PicturePurpose::Answer, word)));
    let things = files.picture_paths().into_iter().chain(missing);
    wanted.extend(things.map(|name| (PicturePurpose::Thing, name)));

    let mut pictures: Vec<FormPicture> = Vec::new();
    for (purpose, name) in wanted {
        let path = files.find(name, &PICTURE_ENDINGS).map(|(path, _)| path);
        let name = normalise_path(path.unwrap_or(name));
        let name = without_ending(&name, &PICTURE_ENDINGS);
        if !pictures.iter().any(|known| known.names[0] == name) {
            pictures.push(FormPicture {
                purpose,
                names: vec![name.into()],
                path: path.map(String::from),
            });
        }
    }
    with_twins_joined(pictures)
}

/// The paths of the sounds that are neither effects nor recordings of lines.
pub fn possible_music(script: &Script, fields: &[FormField], files: &GameFiles) -> Vec<String> {
    let lines = fields.iter().filter_map(FormField::whole_line);
    let mut taken: Vec<&str> = lines.filter_map(|it| files.recording_path(it)).collect();
    taken.extend(sounds_used_as(Role::Sound, script, files));
    let paths = files.with_endings(&SOUND_ENDINGS).map(|(path, _)| path);
    let free = paths.filter(|path| !taken.contains(path));
    free.map(String::from).collect()
}

/// Whether the script plays this file as an effect or as music.
pub fn is_played(path: &str, script: &Script, files: &GameFiles) -> bool {
    let plays_as = |role| sounds_used_as(role, script, files).contains(&path);
    plays_as(Role::Sound) || plays_as(Role::Music)
}

pub fn built_in_tunes() -> Vec<BuiltInTune> {
    let mut tunes: Vec<BuiltInTune> = Vec::new();
    for name in content::game_names() {
        let Some(files) = content::game(name) else {
            continue;
        };
        let source = String::from_utf8_lossy(&files.script);
        for path in sounds_used_as(Role::Music, &Script::parse(&source), &files) {
            let Some((_, bytes)) = files.find(path, &["tune"]) else {
                continue;
            };
            let text = String::from_utf8_lossy(bytes).into_owned();
            if !tunes.iter().any(|known| known.text == text) {
                tunes.push(BuiltInTune {
                    game: name,
                    name: without_ending(path, &SOUND_ENDINGS).into(),
                    text,
                });
            }
        }
    }
    tunes
}

fn sounds_used_as<'a>(role: Role, script: &Script, files: &'a GameFiles) -> Vec<&'a str> {
    let names = script.uses.texts_used_as(role);
    let found = names.filter_map(|quoted| files.find(&quoted.text, &SOUND_ENDINGS));
    found.map(|(path, _)| path).collect()
}

fn with_twins_joined(pictures: Vec<FormPicture>) -> Vec<FormPicture> {
    let is_twin = |picture: &FormPicture| without_mood(&picture.names[0]).is_some();
    let (twins, mut joined): (Vec<_>, Vec<_>) = pictures.into_iter().partition(is_twin);
    for twin in twins {
        let plain = without_mood(&twin.names[0]);
        let is_plain = |other: &&mut FormPicture| Some(other.names[0].as_str()) == plain;
        match joined.iter_mut().find(is_plain) {
            Some(other) => other.names.extend(twin.names),
            None => joined.push(twin),
        }
    }
    joined
}

fn without_mood(name: &str) -> Option<&str> {
    MOODS.iter().find_map(|mood| name.strip_suffix(*mood))
}

fn without_ending<'a>(path: &'a str, endings: &[&str]) -> &'a str {
    match path.rsplit_once('.') {
        Some((stem, ending)) if endings.contains(&ending) => stem,
        _ => path,
    }
}
