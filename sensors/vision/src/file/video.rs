//! Videos, frame by frame.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use tracking::Frame;

use super::ffmpeg::Ffmpeg;
use crate::{Error, FileFault, Next, Source};

/// A video file, upright and with square pixels. Its first frame is at time zero.
#[derive(Debug)]
pub struct Video {
    path: PathBuf,
    file: fs::File,
    /// `None` after the last frame.
    ffmpeg: Option<Ffmpeg>,
    /// The first frame, until it is given. It is read on opening, so that a useless file is refused
    /// then.
    first: Option<Frame>,
    /// The first frame's time in the file.
    start: Duration,
    damage: Option<String>,
}

impl Video {
    pub(super) fn open(path: &Path, file: fs::File) -> Result<Self, FileFault> {
        let (ffmpeg, first) = Ffmpeg::start(&file)?;
        let start = first.time;
        Ok(Self {
            path: path.into(),
            file,
            ffmpeg: Some(ffmpeg),
            first: Some(first),
            start,
            damage: None,
        })
    }

    /// Goes back to the first frame, and to time zero.
    pub fn rewind(&mut self) -> Result<(), Error> {
        self.ffmpeg = None;
        let (ffmpeg, first) = Ffmpeg::start(&self.file).map_err(|fault| Error::File {
            path: self.path.clone(),
            fault,
        })?;
        self.ffmpeg = Some(ffmpeg);
        self.first = Some(first);
        Ok(())
    }

    /// What was wrong with the file, once it has been read to its end. It has been logged already.
    pub fn damage(&self) -> Option<&str> {
        self.damage.as_deref()
    }

    fn finish(&mut self) {
        let Some(ffmpeg) = self.ffmpeg.take() else {
            return;
        };
        let errors = ffmpeg.finish();
        if self.damage.is_none()
            && let Some(cause) = errors.into_iter().next()
        {
            log::warn!(
                "\"{}\" is damaged or cut short ({cause}), so only its readable frames are used; \
                 copy it again from the original",
                self.path.display()
            );
            self.damage = Some(cause);
        }
    }
}

impl Source for Video {
    fn next(&mut self) -> Result<Next, Error> {
        let Some(mut frame) = self.first.take().or_else(|| self.ffmpeg.as_mut()?.frame()) else {
            self.finish();
            return Ok(Next::Ended);
        };
        frame.time = frame.time.saturating_sub(self.start);
        Ok(Next::Frame(frame))
    }
}
