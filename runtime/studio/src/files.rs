//! Opening and saving: scripts, games' zips, and zips of sessions from a clinic.

use std::io::{Cursor, Read};
use std::path::Path;

use game::{GameFiles, Logged, Package};
use pack::{GAME, LOG, Playback, SENSES, archive};
use serde::Deserialize;
use serde_json::{Value, json};
use zip::{ZipArchive, result::ZipError};

use crate::Answer;

/// One of the files whose bytes follow a request, one after another.
#[derive(Deserialize)]
pub struct FileEntry {
    pub name: String,
    pub size: usize,
}

/// What `export --format studio` writes.
pub struct SessionArchive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    password: String,
}

const MAX_FILE_BYTES: u64 = 256 << 20;

pub fn game_files(source: &str, listed: &[FileEntry], mut bytes: &[u8]) -> GameFiles {
    let mut files = GameFiles::new("game", archive::SCRIPT, source.as_bytes());
    for FileEntry { name, size } in listed {
        files.add(name, bytes.split_off(..*size).unwrap_or_default().into());
    }
    files
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<String, String> {
    acta::text::decode(name, bytes).map_err(|error| error.to_string())
}

/// A game for the page. Its files' bytes go into `out`.
pub fn describe(game: &GameFiles, out: &mut Vec<u8>) -> Answer {
    let source = decode(&game.script_path, &game.script)?;
    let files = game.all().map(|(name, bytes)| {
        out.extend(bytes);
        json!({ "name": name, "size": bytes.len() })
    });
    Ok(
        json!({ "kind": "game", "name": game.name, "source": source, "files": files.collect::<Value>() }),
    )
}

/// Gives a game, or a list of sessions, or says that a password is needed.
pub fn open(
    name: &str,
    bytes: Vec<u8>,
    password: String,
    sessions: &mut Option<SessionArchive>,
    out: &mut Vec<u8>,
) -> Answer {
    if !name.to_lowercase().ends_with(".zip") {
        return describe(
            &pack::single_file_game(&pack::game_name(name), name, &bytes),
            out,
        );
    }
    let names = ZipArchive::new(Cursor::new(&bytes))
        .map(|zip| zip.file_names().flatten().map(String::from).collect());
    let names: Vec<String> = names.unwrap_or_default();
    let ids: Vec<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix(SENSES))
        .collect();
    if ids.is_empty() {
        return describe(&unzip(bytes, name, &pack::game_name(name))?, out);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| cause.to_string())?;
    let tried = zip
        .by_name_decrypt(&format!("{}{SENSES}", ids[0]), password.as_bytes())
        .map(drop);
    if matches!(tried, Err(ZipError::InvalidPassword)) {
        return Ok(json!({ "kind": "locked" }));
    }
    let sessions = sessions.insert(SessionArchive { zip, password });
    let listed = ids.iter().map(|id| {
        let first = sessions.log(id)?.into_iter().next().unwrap_or_default();
        Ok(json!({ "id": id, "start": first["start"], "game": first["game"], "child": first["child"] }))
    });
    Ok(json!({ "kind": "sessions", "sessions": listed.collect::<Answer>()? }))
}

/// Puts the game's zip into `out`, unless the wall would refuse it.
pub fn save(source: &str, listed: &[FileEntry], bytes: &[u8], out: &mut Vec<u8>) -> Answer {
    *out = archive::write(&game_files(source, listed, bytes), &[])
        .map_err(|cause| cause.to_string())?;
    archive::read(Cursor::new(out), Path::new("the game")).map_err(|error| error.to_string())?;
    Ok(Value::Null)
}

fn unzip(bytes: Vec<u8>, place: &str, name: &str) -> Result<GameFiles, String> {
    let place = Path::new(place);
    archive::read(Cursor::new(bytes), place)
        .and_then(|it| it.into_game(place, name))
        .map_err(|error| error.to_string())
}

impl SessionArchive {
    /// The game that a session played.
    pub fn game(&mut self, id: &str) -> Result<GameFiles, String> {
        let first = self.log(id)?.into_iter().next().unwrap_or_default();
        unzip(
            self.read(id, GAME)?,
            GAME,
            first["game"].as_str().unwrap_or("game"),
        )
    }

    /// Its trials end as they were logged.
    pub fn playback(&mut self, id: &str) -> Result<Playback, String> {
        let failed = |cause: String| {
            format!("this session cannot be shown ({cause}); get a new studio from the same kiosk")
        };
        let checked = Package::check(self.game(id)?);
        let package = checked
            .package
            .ok_or_else(|| failed(checked.errors.concat()))?;
        let playback = Playback::new(package.into(), Cursor::new(self.read(id, SENSES)?), None);
        let mut playback = playback.map_err(|cause| failed(cause.to_string()))?;
        playback
            .game
            .keep_verdicts(self.log(id)?.into_iter().filter_map(
                |line| match serde_json::from_value(line) {
                    Ok(Logged {
                        t,
                        event: game::Event::Trial(record),
                    }) => Some((t, record)),
                    _ => None,
                },
            ));
        Ok(playback)
    }

    fn log(&mut self, id: &str) -> Result<Vec<Value>, String> {
        Ok(self
            .read(id, LOG)?
            .split(|&byte| byte == b'\n')
            .flat_map(serde_json::from_slice)
            .collect())
    }

    fn read(&mut self, id: &str, file: &str) -> Result<Vec<u8>, String> {
        let (name, mut bytes) = (format!("{id}{file}"), Vec::new());
        let entry = self.zip.by_name_decrypt(&name, self.password.as_bytes());
        let read =
            entry.and_then(|entry| Ok(entry.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?));
        read.map_err(|cause| {
            format!("cannot read {name} ({cause}); export the session again, from its own page of the menu")
        })?;
        Ok(bytes)
    }
}
