//! A game in a zip. It is read in memory, and never unpacked onto the disk.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use game::GameFiles;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Contents, Error, is_junk, is_script};

/// What a game's script is called in its folder or zip.
pub const SCRIPT: &str = "game.acta";

/// The useful files of the zip that messages will call `path`.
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
        let name = str::from_utf8(entry.name_raw())
            .map(str::to_owned)
            .or_else(|_| entry.name().map(Into::into));
        let name: String = name.map_err(unusable)?;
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
    ZipArchive::new(file).ok().is_none_or(|archive| {
        archive
            .file_names()
            .flatten()
            .any(|name| is_script(&name) && !name.split('/').any(is_junk))
    })
}

/// A game as a zip, with some `extra` files. Sounds and pictures are packed already, so nothing is.
pub fn write(files: &GameFiles, extra: &[(&str, &[u8])]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in extra
        .iter()
        .copied()
        .chain([(SCRIPT, &*files.script)])
        .chain(files.all())
    {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
