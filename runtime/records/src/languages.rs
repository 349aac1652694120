//! The clinic's own languages, and its corrections to those that are built in.

use std::io::ErrorKind;

use game::{Language, LanguageFiles};

use crate::files::{self, names_in};
use crate::{DataFolder, Error};

pub(crate) const LANGUAGES: &str = "languages";

impl DataFolder {
    /// The codes of the languages of which the clinic has any file.
    pub fn own_languages(&self) -> Vec<String> {
        let mut codes = names_in(&self.join(LANGUAGES)).unwrap_or_default();
        codes.retain(|code| {
            let folder = self.join(LANGUAGES).join(code);
            Language::is_code(code)
                && Language::FILES
                    .iter()
                    .any(|name| folder.join(name).exists())
        });
        codes
    }

    /// The clinic's files for the language with this `code`. There may be none.
    pub fn language_files(&self, code: &str) -> Result<LanguageFiles, Error> {
        check_code(code)?;
        let mut found = LanguageFiles::new();
        for name in Language::FILES {
            let path = self.join(LANGUAGES).join(code).join(name);
            match files::read(&path, game::sheet::MOST_BYTES as u64) {
                Ok(bytes) => {
                    found.insert(name.into(), bytes);
                }
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(Error::reading(&path)(cause)),
            }
        }
        Ok(found)
    }

    /// Stores `files` in place of those of the same names. If any has a mistake, none is stored.
    pub fn store_language(&self, code: &str, files: &LanguageFiles) -> Result<(), Error> {
        check_code(code)?;
        Language::new(code, files).map_err(Error::Refused)?;
        let _lock = self.lock()?;
        let folder = self.make(&format!("{LANGUAGES}/{code}"))?;
        for name in Language::FILES {
            if let Some(bytes) = files.get(name) {
                self.store(&folder.join(name), bytes)?;
            }
        }
        Ok(())
    }

    /// Takes away the clinic's files for a language. What is built in stays.
    pub fn remove_language(&self, code: &str) -> Result<(), Error> {
        check_code(code)?;
        let _lock = self.lock()?;
        let folder = self.join(LANGUAGES).join(code);
        files::remove(&folder).map_err(Error::writing(&folder))
    }
}

fn check_code(code: &str) -> Result<(), Error> {
    if Language::is_code(code) {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "\"{code}\" is not a language's code; use one in small letters, such as de or pt-br"
    )))
}
