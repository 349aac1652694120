//! Reads and writes a game as a zip. The zip is read in memory, and never unpacked onto the disk.

use std::borrow::Cow;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use game::{BuiltIn, GameFiles};
use yore::code_pages::CP850;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Contents, Error, is_junk, is_script, v1};

/// What a game's script is called in its folder or zip.
pub const SCRIPT: &str = "game.acta";

/// The file in a session's zip that holds the postures and words that were built in when it was
/// played. It is of no kind that a game uses, so the zip can still be played like any other.
pub const BUILT_IN: &str = "built-in.json";
const MAX_BUILT_IN_BYTES: u64 = 16 << 20;

/// Reads the files that a game could use from a zip. Messages call the zip `path`.
pub fn read(file: impl Read + Seek, path: &Path) -> Result<Contents, Error> {
    let unusable = |cause| {
        Error::Unusable(format!(
            "cannot open {} ({cause}); zip the game's folder again, without a password",
            path.display()
        ))
    };
    let mut archive = ZipArchive::new(file).map_err(unusable)?;
    let mut contents = Contents::new(path);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unusable)?;
        // Zips made on a Mac hold UTF-8 names without saying so. Windows uses the code page of its
        // country, and does not say which. This one is Western Europe's.
        let utf8 = str::from_utf8(entry.name_raw());
        let is_guessed = utf8.is_err();
        let name = utf8.map_or_else(|_| CP850.decode(entry.name_raw()), Cow::Borrowed);
        let name = name.replace('\\', "/").trim_start_matches("./").to_owned();
        if game::leaves_folder(&name) {
            return Err(contents.escapes(&name, "points outside the zip"));
        }
        if name.split('/').any(is_junk) {
            continue;
        }
        if entry.is_symlink() {
            return Err(contents.escapes(&name, "is a link"));
        }
        if contents.meet(&name)? && entry.is_file() {
            contents.add(&name, entry.size(), entry)?;
            if is_guessed {
                contents.guessed_names.push(name);
            }
        }
    }
    Ok(contents)
}

/// The postures and words with which the session that has this zip was played.
pub fn built_in(file: impl Read + Seek) -> io::Result<Arc<BuiltIn>> {
    let mut archive = ZipArchive::new(file)?;
    let entry = match archive.by_name(BUILT_IN) {
        Err(ZipError::FileNotFound) => return Ok(v1::built_in()),
        entry => entry?,
    };
    let mut text = Vec::new();
    entry.take(MAX_BUILT_IN_BYTES).read_to_end(&mut text)?;
    Ok(Arc::new(serde_json::from_slice(&text)?))
}

/// Whether a zip names a script, or is too damaged to tell. Only its list of names is read.
pub fn may_hold_a_game(file: impl Read + Seek) -> bool {
    let Ok(archive) = ZipArchive::new(file) else {
        return true;
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_script(&name) && !name.split('/').any(is_junk))
}

/// Writes a game and some `extra` files as a zip. Nothing is compressed, because sounds and
/// pictures are compressed already.
pub fn write(files: &GameFiles, extra: &[(&str, &[u8])]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let script = [(SCRIPT, &*files.script)];
    for (name, bytes) in extra.iter().copied().chain(script).chain(files.all()) {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
