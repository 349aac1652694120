//! A plan or a visit as a file, on its way from the studio to the wall.
//!
//! By itself it is a text that ends in `.plan` or `.visit`. If it needs games of the therapist's
//! own, it is a `.plan.zip` or a `.visit.zip`, which has that text and each game's zip. A browser
//! that unpacks such a zip leaves files that the wall still finds.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;

use game::GameFiles;
use game::plan::Plan;
use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::visit::VisitList;
use crate::{Error, archive, game_name, is_junk};

/// What a therapist has prepared, to give to a child.
#[derive(Clone, Debug, PartialEq)]
pub enum Programme {
    Plan(Plan),
    Visit(VisitList),
}

/// A programme, and the games that travel with it.
pub struct ProgrammeFile {
    /// The file's name without its endings.
    pub name: String,
    pub programme: Programme,
    pub games: Vec<GameFiles>,
}

/// The JSON of a `.visit` file.
#[derive(Serialize, Deserialize)]
struct VisitText {
    format: u32,
    #[serde(flatten)]
    list: VisitList,
}

/// The one field that every format of a `.visit` file has.
#[derive(Deserialize)]
struct Format {
    format: u32,
}

const VISIT_FORMAT: u32 = 1;
const PLAN: &str = ".plan";
const VISIT: &str = ".visit";
const ZIP: &str = ".zip";
const MAX_TEXT_BYTES: u64 = 1 << 20;
const MAX_GAMES: usize = 60;
/// The limit on all of a file's games together.
const MAX_MEGABYTES: u64 = 300;

/// Whether a file is named as a plan or a visit, with or without games.
pub fn is_programme(file_name: &str) -> bool {
    let name = file_name.to_lowercase();
    let name = name.strip_suffix(ZIP).unwrap_or(&name);
    without_copy_number(name).ends_with(PLAN) || without_copy_number(name).ends_with(VISIT)
}

/// A browser saves a second `today.visit.zip` as `today.visit (1).zip`, or in a like way.
fn without_copy_number(stem: &str) -> &str {
    stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ()-".contains(letter))
}

impl Programme {
    /// The names of the games that it needs.
    pub fn games(&self) -> Vec<&str> {
        match self {
            Self::Plan(plan) => vec![plan.game.as_str()],
            Self::Visit(list) => list.games(),
        }
    }

    fn read(file: impl Read, file_name: &str) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes);
        read.map_err(damaged)?;
        let text = acta::text::decode(file_name, &bytes).map_err(|error| error.to_string())?;
        if without_copy_number(&file_name.to_lowercase()).ends_with(PLAN) {
            let plan = Plan::read(&text)?;
            if plan.game.is_empty() || plan.beats.is_empty() {
                return Err(damaged("it has no game, or no beats"));
            }
            return Ok(Self::Plan(plan));
        }
        let Format { format } = serde_json::from_str(&text).map_err(damaged)?;
        if format > VISIT_FORMAT {
            return Err("it is for a newer Playwall; update this one".into());
        }
        let VisitText { list, .. } = serde_json::from_str(&text).map_err(damaged)?;
        list.check_for_giving()?;
        Ok(Self::Visit(list))
    }

    /// The ending and the text of its file.
    fn text(&self) -> io::Result<(&'static str, String)> {
        match self {
            Self::Plan(plan) => Ok((PLAN, plan.text())),
            Self::Visit(list) => {
                let text = serde_json::to_string_pretty(&VisitText {
                    format: VISIT_FORMAT,
                    list: list.clone(),
                })?;
                Ok((VISIT, text + "\n"))
            }
        }
    }
}

impl ProgrammeFile {
    /// Reads the file that is called `file_name`.
    pub fn read(file: impl Read + Seek, file_name: &str) -> Result<Self, Error> {
        let read = if file_name.to_lowercase().ends_with(ZIP) {
            Self::read_zip(file)
        } else {
            Self::read_text(file, file_name)
        };
        read.map_err(|problem| Error::Unusable(format!("{file_name} cannot be used: {problem}")))
    }

    /// The name and the bytes of the file.
    pub fn write(&self) -> io::Result<(String, Vec<u8>)> {
        let (ending, text) = self.programme.text()?;
        let file_name = format!("{}{ending}", self.name);
        if self.games.is_empty() {
            return Ok((file_name, text.into_bytes()));
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(file_name.as_str(), options)?;
        zip.write_all(text.as_bytes())?;
        for game in &self.games {
            zip.start_file(format!("{}{ZIP}", game.name).as_str(), options)?;
            zip.write_all(&archive::write(game, &[])?)?;
        }
        Ok((format!("{file_name}{ZIP}"), zip.finish()?.into_inner()))
    }

    fn read_text(file: impl Read, file_name: &str) -> Result<Self, String> {
        let (name, _) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        Ok(Self {
            name: name.into(),
            programme: Programme::read(file, file_name)?,
            games: Vec::new(),
        })
    }

    fn read_zip(file: impl Read + Seek) -> Result<Self, String> {
        let mut zip = ZipArchive::new(file).map_err(damaged)?;
        let mut found = None;
        let mut games = Vec::new();
        let mut room = MAX_MEGABYTES * 1_000_000;
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(damaged)?;
            let path = entry.name().map_err(damaged)?.to_string();
            let name = path.rsplit(['/', '\\']).next().unwrap_or(&path);
            if is_junk(name) {
                continue;
            }
            if name.to_lowercase().ends_with(ZIP) {
                games.push(read_game(entry, name, &mut room)?);
            } else if is_programme(name) {
                found = Some(Self::read_text(entry, name)?);
            }
            if games.len() > MAX_GAMES {
                return Err(format!("it has more than {MAX_GAMES} games; use fewer"));
            }
        }
        let found = found.ok_or_else(|| damaged("it has no plan or visit"))?;
        Ok(Self { games, ..found })
    }
}

/// Reads a game's zip, and takes the game's size out of the `room` that is left.
fn read_game(file: impl Read, file_name: &str, room: &mut u64) -> Result<GameFiles, String> {
    let too_large = || format!("its games have more than {MAX_MEGABYTES} MB; use fewer of them");
    let mut bytes = Vec::new();
    let read = file.take(*room + 1).read_to_end(&mut bytes);
    read.map_err(damaged)?;
    if bytes.len() as u64 > *room {
        return Err(too_large());
    }
    let place = Path::new(file_name);
    let game = archive::read(Cursor::new(bytes), place)
        .and_then(|contents| contents.into_game(place, &game_name(file_name)))
        .map_err(|error| error.to_string())?;
    let size: usize = game.all().map(|(_, bytes)| bytes.len()).sum();
    *room = room.checked_sub(size as u64).ok_or_else(too_large)?;
    Ok(game.brought())
}

fn damaged(cause: impl Display) -> String {
    format!("it is damaged ({cause}); save it again in the studio, and copy it whole")
}
