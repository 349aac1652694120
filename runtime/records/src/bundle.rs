//! A set of files that leaves the data folder, either loose or in an encrypted zip.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::encrypted_zip::write_encrypted_zip;
use crate::files::{private_folder, replace};
use crate::{Error, Password};

/// Some files, each with its path inside a folder.
#[derive(Default)]
pub struct ExportBundle(Vec<(String, Content)>);

/// What a file is to hold. It is read only when the file is written, so a large export is never in
/// memory.
pub(crate) enum Content {
    Stream(Box<dyn Read>),
    CopyOf(PathBuf),
}

impl ExportBundle {
    /// Adds a file of text.
    pub fn add(&mut self, name: String, text: String) {
        self.add_content(name, Content::Stream(Box::new(io::Cursor::new(text))));
    }

    pub(crate) fn add_content(&mut self, name: String, content: Content) {
        self.0.push((name, content));
    }

    /// Writes the files into `folder`, and gives their paths.
    pub fn write(self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut paths = Vec::new();
        for (name, content) in self.0 {
            let path = folder.join(name);
            let parent = path.parent().unwrap_or(folder);
            private_folder()
                .recursive(true)
                .create(parent)
                .map_err(Error::writing(&path))?;
            let fill = |file: &mut File| io::copy(&mut content.open()?, file).map(drop);
            replace(&path, fill).map_err(Error::writing(&path))?;
            paths.push(path);
        }
        Ok(paths)
    }

    /// Writes the files as one encrypted zip.
    pub fn write_encrypted(self, path: &Path, password: &Password) -> Result<(), Error> {
        write_encrypted_zip(path, password, |zip| {
            for (name, content) in self.0 {
                zip.add(&name, content.open()?)?;
            }
            Ok(())
        })
    }
}

impl Content {
    fn open(self) -> io::Result<Box<dyn Read>> {
        match self {
            Self::Stream(stream) => Ok(stream),
            Self::CopyOf(path) => match File::open(&path) {
                Ok(file) => Ok(Box::new(file)),
                Err(cause) => Err(io::Error::other(format!(
                    "{} cannot be read: {cause}",
                    path.display()
                ))),
            },
        }
    }
}
