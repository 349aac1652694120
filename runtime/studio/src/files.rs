//! Opens scripts, games' zips, and zips of sessions from a clinic.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::Path;

use game::{GameFiles, Package};
use pack::{GAME, LOG, Playback, SENSES, archive};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zip::{ZipArchive, result::ZipError};

use crate::admission;

/// One of the files whose bytes follow a request or an answer, one after another.
#[derive(Serialize, Deserialize, TS)]
pub struct FileEntry {
    pub name: String,
    pub size: usize,
}

/// What a file turned out to be.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Opened {
    Game(OpenedGame),
    /// A zip of sessions that needs another password.
    Locked,
    Sessions {
        sessions: Vec<SessionEntry>,
    },
}

#[derive(Serialize, TS)]
pub struct OpenedGame {
    name: String,
    source: String,
    files: Vec<FileEntry>,
    /// What had to be guessed in opening it, and which of its files the wall cannot use.
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct SessionEntry {
    id: String,
    #[serde(flatten)]
    heading: SessionHeading,
}

/// What the studio reads of the first line of a session's log.
#[derive(Default, Serialize, Deserialize, TS)]
struct SessionHeading {
    start: Option<String>,
    game: Option<String>,
    child: Option<String>,
}

/// What a script did when it was run on a file of inputs.
#[derive(Serialize, TS)]
pub struct Trace {
    lines: String,
    problems: String,
    failed: bool,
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
    // An earlier release kept photos in its drafts just as they came.
    let files = files.with_copied_pictures(picture::small_copy);
    files.with_detected_encodings()
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<String, String> {
    acta::text::decode(name, bytes).map_err(|error| error.to_string())
}

/// Describes a game for the page, and appends the contents of its files to `out`.
pub fn describe(game: &GameFiles, out: &mut Vec<u8>) -> Result<OpenedGame, String> {
    let source = acta::text::decode_stored(&game.script_path, &game.script)
        .map_err(|error| error.to_string())?;
    let mut files = Vec::new();
    for (name, bytes) in game.all() {
        out.extend(bytes);
        files.push(FileEntry {
            name: name.to_string(),
            size: bytes.len(),
        });
    }
    Ok(OpenedGame {
        name: game.name.clone(),
        source,
        files,
        warnings: Vec::new(),
    })
}

/// Opens a file. A game's files are appended to `out`, and a zip of sessions is kept in `sessions`.
pub fn open(
    name: &str,
    bytes: Vec<u8>,
    password: String,
    sessions: &mut Option<SessionArchive>,
    out: &mut Vec<u8>,
) -> Result<Opened, String> {
    if !is_zip(name) {
        return open_game(name, &bytes, out);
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
        return open_game(name, &bytes, out);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| cause.to_string())?;
    let tried = zip
        .by_name_decrypt(&format!("{}{SENSES}", ids[0]), password.as_bytes())
        .map(drop);
    if matches!(tried, Err(ZipError::InvalidPassword)) {
        return Ok(Opened::Locked);
    }
    let sessions = sessions.insert(SessionArchive { zip, password });
    let mut listed = Vec::new();
    for id in ids {
        listed.push(SessionEntry {
            id: id.into(),
            heading: sessions.heading(id)?,
        });
    }
    Ok(Opened::Sessions { sessions: listed })
}

/// The game in a script, task or zip called `name`, read as the wall reads it from a stick.
pub fn read_game(name: &str, bytes: &[u8]) -> Result<GameFiles, String> {
    let game = if is_zip(name) {
        unzip(bytes, name, &pack::game_name(name))?
    } else {
        pack::single_file_game(&pack::game_name(name), name, bytes)
    };
    Ok(game.brought())
}

/// Runs a script on a file of inputs. `bytes` has the contents of the one and then of the other.
pub fn trace([script, inputs]: &[FileEntry; 2], bytes: &[u8]) -> Trace {
    let (source, changes) = bytes.split_at(script.size.min(bytes.len()));
    let mut lines = String::new();
    let outcome = acta::trace::run(&script.name, source, &inputs.name, changes, &mut |line| {
        lines += &format!("{line}\n")
    });
    Trace {
        lines,
        problems: outcome.problems,
        failed: outcome.failed,
    }
}

fn open_game(name: &str, bytes: &[u8], out: &mut Vec<u8>) -> Result<Opened, String> {
    let game = read_game(name, bytes)?.with_copied_pictures(picture::small_copy);
    let mut opened = describe(&game, out)?;
    opened.warnings.extend(game.guesses.iter().cloned());
    opened.warnings.extend(admission::damaged_pictures(&game));
    opened.warnings.extend(admission::damaged_sounds(&game));
    Ok(Opened::Game(opened))
}

fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

fn unzip(bytes: &[u8], place: &str, name: &str) -> Result<GameFiles, String> {
    let place = Path::new(place);
    archive::read(Cursor::new(bytes), place)
        .and_then(|contents| contents.into_game(place, name))
        .map_err(|error| error.to_string())
}

impl SessionArchive {
    /// The game that a session played.
    pub fn game(&mut self, id: &str) -> Result<GameFiles, String> {
        let heading = self.heading(id)?;
        let name = heading.game.as_deref().unwrap_or("game");
        unzip(&self.read(id, GAME)?, GAME, name)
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

    /// The bytes of a session's recording.
    pub fn recording(&mut self, id: &str) -> Result<Vec<u8>, String> {
        self.read(id, SENSES)
    }

    /// Reads the first line of a session's log that is not damaged.
    fn heading(&mut self, id: &str) -> Result<SessionHeading, String> {
        let bytes = self.read(id, LOG)?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let heading = lines.find_map(|line| serde_json::from_slice(line).ok());
        Ok(heading.unwrap_or_default())
    }

    fn read(&mut self, id: &str, file: &str) -> Result<Vec<u8>, String> {
        let name = format!("{id}{file}");
        let failed = |cause: &dyn Display| {
            format!(
                "cannot read {name} ({cause}); export the session again, from its own page of the menu"
            )
        };
        let entry = self.zip.by_name_decrypt(&name, self.password.as_bytes());
        let entry = entry.map_err(|cause| failed(&cause))?;
        if entry.size() > MAX_FILE_BYTES {
            let limit_mb = MAX_FILE_BYTES / 1_000_000;
            return Err(format!(
                "{name} is larger than the studio's limit of {limit_mb} MB; watch this session on the wall"
            ));
        }
        let mut bytes = Vec::new();
        let mut entry = entry.take(MAX_FILE_BYTES);
        entry
            .read_to_end(&mut bytes)
            .map_err(|cause| failed(&cause))?;
        Ok(bytes)
    }
}
