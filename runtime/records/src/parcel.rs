//! Files that leave the data folder: loose, or in an AES-256 zip.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use zip::{AesMode, ZipWriter, write::SimpleFileOptions};

use crate::Error;
use crate::data::{private_folder, replace};

/// Some files, each with its path inside a folder.
#[derive(Default)]
pub struct Parcel(Vec<(String, Content)>);

/// What a file is to hold. It is read only when the file is written, so a large export is never in memory.
pub(crate) enum Content {
    Stream(Box<dyn Read>),
    CopyOf(PathBuf),
}

/// A password that 7-Zip can be given on any computer.
pub struct Password(pub(crate) String);

const SHORTEST: usize = 8;
/// 7-Zip takes no longer one for a zip.
const LONGEST: usize = 99;

impl Password {
    /// A zip does not say how its password was encoded, so only plain letters are safe.
    pub fn new(text: &str) -> Result<Self, Error> {
        if (SHORTEST..=LONGEST).contains(&text.len())
            && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        {
            return Ok(Self(text.into()));
        }
        Err(Error::Refused(format!(
            "a password is {SHORTEST} to {LONGEST} letters, digits, spaces and signs, without accents; four unrelated \
             words make a good one"
        )))
    }
}

impl Parcel {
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
            let made = private_folder()
                .recursive(true)
                .create(path.parent().unwrap_or(folder));
            let fill = |file: &mut File| io::copy(&mut content.open()?, file).map(drop);
            made.and_then(|()| replace(&path, fill))
                .map_err(Error::writing(&path))?;
            paths.push(path);
        }
        Ok(paths)
    }

    /// Writes them as one encrypted zip.
    pub fn seal(self, path: &Path, password: &Password) -> Result<(), Error> {
        seal(path, password, |zip| {
            self.0
                .into_iter()
                .try_for_each(|(name, content)| zip.add(&name, content.open()?))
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

/// An encrypted zip in the making.
pub(crate) struct Sealer<'a> {
    zip: ZipWriter<BufWriter<&'a mut File>>,
    password: &'a Password,
}

impl Sealer<'_> {
    pub fn add(&mut self, name: &str, mut content: impl Read) -> io::Result<()> {
        let now = jiff::ZonedDateTime::now()
            .datetime()
            .try_into()
            .unwrap_or_default();
        let mut options = SimpleFileOptions::default()
            .unix_permissions(0o600)
            .last_modified_time(now);
        if [".gz", ".jpg", ".zip"]
            .iter()
            .any(|ending| name.ends_with(ending))
        {
            options = options.compression_method(zip::CompressionMethod::Stored);
        }
        self.zip.start_file(
            name,
            options.with_aes_encryption(AesMode::Aes256, &self.password.0),
        )?;
        io::copy(&mut content, &mut self.zip).map(drop)
    }
}

/// Makes the zip at `path` from what `fill` adds. A stick that is pulled out half-way keeps any earlier one.
pub(crate) fn seal(
    path: &Path,
    password: &Password,
    fill: impl FnOnce(&mut Sealer) -> io::Result<()>,
) -> Result<(), Error> {
    let write = |file: &mut File| {
        let mut sealer = Sealer {
            zip: ZipWriter::new(BufWriter::new(file)),
            password,
        };
        fill(&mut sealer)?;
        sealer.zip.finish()?.flush()
    };
    let made = path
        .parent()
        .into_iter()
        .try_for_each(|folder| private_folder().recursive(true).create(folder));
    made.and_then(|()| replace(path, write))
        .map_err(Error::writing(path))
}

/// Whether `path`, which need not exist, is where removable disks are mounted or on a stick's kind of file system.
pub fn is_on_a_stick(path: &Path) -> bool {
    /// FAT, exFAT, the two NTFS drivers, and FUSE, through which the last two are often mounted.
    const KINDS: [rustix::fs::FsWord; 5] =
        [0x4d44, 0x2011_bab0, 0x5346_544e, 0x7366_746e, 0x6573_5546];
    let path = std::path::absolute(path).unwrap_or_default();
    path.ancestors()
        .find_map(|folder| folder.canonicalize().ok())
        .is_some_and(|folder| {
            ["/media", "/run/media"]
                .iter()
                .any(|mounts| folder.starts_with(mounts))
                || rustix::fs::statfs(&folder).is_ok_and(|disk| KINDS.contains(&disk.f_type))
        })
}
