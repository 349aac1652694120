//! Pictures, videos and depth folders on disk.

mod depth_folder;
mod ffmpeg;
mod matroska;
mod picture;
mod video;

use std::{fs, io, path::Path};

use tracking::Frame;

pub use self::{depth_folder::DepthFolder, video::Video};
use crate::{Error, FileFault};

/// What a file turned out to hold.
#[derive(Debug)]
pub enum File {
    /// A still picture, upright and at its full size.
    Picture(Frame),
    /// A video with at least one frame.
    Video(Box<Video>),
    /// Several frames of colour and depth.
    Frames(DepthFolder),
}

/// Opens a picture, a video or a depth folder, told apart by content and not by name.
pub fn open_file(path: &Path) -> Result<File, Error> {
    if path.is_dir() {
        let folder = DepthFolder::open(path)?;
        return match folder.lone_frame() {
            Some(frame) => Ok(File::Picture(frame?)),
            None => Ok(File::Frames(folder)),
        };
    }
    let open = || {
        let file = open_ordinary(path)?;
        match picture::decode(&file)? {
            Some(picture) => Ok(File::Picture(picture::frame(picture))),
            None => Video::open(path, file).map(|video| File::Video(Box::new(video))),
        }
    };
    open().map_err(|fault| Error::File {
        path: path.into(),
        fault,
    })
}

/// Opens an ordinary file. Its kind is checked first, because opening a pipe would wait for ever.
fn open_ordinary(path: &Path) -> Result<fs::File, FileFault> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FileFault::Missing),
        Err(error) => Err(FileFault::Unreadable(error)),
        Ok(metadata) if metadata.is_dir() => Err(FileFault::Folder),
        Ok(metadata) if !metadata.is_file() => Err(FileFault::Special),
        Ok(metadata) if metadata.len() == 0 => Err(FileFault::Empty),
        Ok(_) => fs::File::open(path).map_err(FileFault::Unreadable),
    }
}
