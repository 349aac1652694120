//! Reads and writes a game as a zip. The zip is read in memory, and never unpacked onto the disk.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use game::GameFiles;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Contents, Error, is_junk, is_script};

/// What a game's script is called in its folder or zip.
pub const SCRIPT: &str = "game.acta";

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
        // Zips made on a Mac hold UTF-8 names without saying so.
        let name: String = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => entry.name().map_err(unusable)?.into(),
        };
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
        }
    }
    Ok(contents)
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
