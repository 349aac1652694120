//! Opens and saves scripts, games' zips, and zips of sessions from a clinic.

use std::io::{Cursor, Read};
use std::path::Path;

use game::{GameFiles, Package};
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

/// A zip of sessions, as `export --format studio` writes it.
pub struct SessionArchive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    password: String,
}

const MAX_FILE_BYTES: u64 = 256 << 20;

/// Makes a game from a script and the files of a request, whose contents are in `bytes`.
pub fn game_files(source: &str, listed: &[FileEntry], mut bytes: &[u8]) -> GameFiles {
    let mut files = GameFiles::new("game", archive::SCRIPT, source.as_bytes());
    for FileEntry { name, size } in listed {
        files.add(name, bytes.split_off(..*size).unwrap_or_default().into());
    }
    files.with_detected_encodings()
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<String, String> {
    acta::text::decode(name, bytes).map_err(|error| error.to_string())
}

/// Describes a game for the page, and appends the contents of its files to `out`.
pub fn describe(game: &GameFiles, out: &mut Vec<u8>) -> Answer {
    let source = acta::text::decode_stored(&game.script_path, &game.script)
        .map_err(|error| error.to_string())?;
    let mut files = Vec::new();
    for (name, bytes) in game.all() {
        out.extend(bytes);
        files.push(json!({ "name": name, "size": bytes.len() }));
    }
    Ok(json!({ "kind": "game", "name": game.name, "source": source, "files": files }))
}

/// Opens a file. The answer is a game, a list of sessions, or the news that a password is needed.
pub fn open(
    name: &str,
    bytes: Vec<u8>,
    password: String,
    sessions: &mut Option<SessionArchive>,
    out: &mut Vec<u8>,
) -> Answer {
    if !name.to_lowercase().ends_with(".zip") {
        let game = pack::single_file_game(&pack::game_name(name), name, &bytes);
        return describe(&game.with_detected_encodings(), out);
    }
    // A damaged zip is treated as a game's, whose reader explains what is wrong.
    let names: Vec<String> = match ZipArchive::new(Cursor::new(&bytes)) {
        Ok(zip) => zip.file_names().flatten().map(String::from).collect(),
        Err(_) => Vec::new(),
    };
    let ids: Vec<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix(SENSES))
        .collect();
    if ids.is_empty() {
        let game = unzip(bytes, name, &pack::game_name(name))?;
        return describe(&game.with_detected_encodings(), out);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| cause.to_string())?;
    let tried = zip
        .by_name_decrypt(&format!("{}{SENSES}", ids[0]), password.as_bytes())
        .map(drop);
    if matches!(tried, Err(ZipError::InvalidPassword)) {
        return Ok(json!({ "kind": "locked" }));
    }
    let sessions = sessions.insert(SessionArchive { zip, password });
    let mut listed = Vec::new();
    for id in ids {
        let first = sessions.first_log_line(id)?;
        listed.push(json!({
            "id": id,
            "start": first["start"],
            "game": first["game"],
            "child": first["child"],
        }));
    }
    Ok(json!({ "kind": "sessions", "sessions": listed }))
}

/// Writes the game's zip into `out`. The zip is then read back, so that a game which the wall would
/// refuse is refused here.
pub fn save(source: &str, listed: &[FileEntry], bytes: &[u8], out: &mut Vec<u8>) -> Answer {
    let game = game_files(source, listed, bytes);
    *out = archive::write(&game, &[]).map_err(|cause| cause.to_string())?;
    archive::read(Cursor::new(out), Path::new("the game")).map_err(|error| error.to_string())?;
    Ok(Value::Null)
}

fn unzip(bytes: Vec<u8>, place: &str, name: &str) -> Result<GameFiles, String> {
    let place = Path::new(place);
    archive::read(Cursor::new(bytes), place)
        .and_then(|contents| contents.into_game(place, name))
        .map_err(|error| error.to_string())
}

impl SessionArchive {
    /// The game that a session played.
    pub fn game(&mut self, id: &str) -> Result<GameFiles, String> {
        let first = self.first_log_line(id)?;
        let name = first["game"].as_str().unwrap_or("game");
        unzip(self.read(id, GAME)?, GAME, name)
    }

    /// Prepares a session for replay. It is shown as it happened, whatever today's judge would say.
    pub fn playback(&mut self, id: &str) -> Result<Playback, String> {
        let failed = |cause: String| {
            format!("this session cannot be shown ({cause}); get a new studio from the same kiosk")
        };
        let mut files = self.game(id)?;
        let built_in = archive::built_in(Cursor::new(self.read(id, GAME)?));
        files.built_in = built_in.map_err(|cause| failed(cause.to_string()))?;
        let checked = Package::check(files);
        let package = checked
            .package
            .ok_or_else(|| failed(checked.errors.concat()))?;
        let recording = Cursor::new(self.read(id, SENSES)?);
        let playback = Playback::new(package.into(), recording, None)
            .map_err(|cause| failed(cause.to_string()))?;
        Ok(playback.as_it_happened(Cursor::new(self.read(id, LOG)?)))
    }

    fn first_log_line(&mut self, id: &str) -> Result<Value, String> {
        Ok(self.log(id)?.into_iter().next().unwrap_or_default())
    }

    /// The lines of a session's log, without any that are damaged.
    fn log(&mut self, id: &str) -> Result<Vec<Value>, String> {
        let bytes = self.read(id, LOG)?;
        let lines = bytes.split(|&byte| byte == b'\n');
        Ok(lines.flat_map(serde_json::from_slice).collect())
    }

    fn read(&mut self, id: &str, file: &str) -> Result<Vec<u8>, String> {
        let name = format!("{id}{file}");
        let mut bytes = Vec::new();
        let entry = self.zip.by_name_decrypt(&name, self.password.as_bytes());
        let read =
            entry.and_then(|entry| Ok(entry.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?));
        read.map_err(|cause| {
            format!("cannot read {name} ({cause}); export the session again, from its own page of the menu")
        })?;
        Ok(bytes)
    }
}
