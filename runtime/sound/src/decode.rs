//! Decodes sound files, within a limit on their length.

mod ffmpeg;

use std::time::Duration;

use audio::Downmix;
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use self::ffmpeg::Ffmpeg;
use crate::{Error, SAMPLE_RATE};

/// Decodes a sound file, or a film's first sound track, to its end without keeping the samples.
/// Returns how long it lasts. A file that passes this check will play.
pub fn check_audio(bytes: impl AsRef<[u8]>) -> Result<Duration, Error> {
    let mut reader = Reader::open(bytes.as_ref(), LONGEST_SECONDS)?;
    while reader.next_block()?.is_some() {}
    Ok(Duration::from_secs(reader.frames_read as u64) / reader.ffmpeg.rate)
}

/// Decodes a file that [`check_audio`] accepts. Returns its samples as one channel, and their rate.
pub fn decode_mono(bytes: &[u8]) -> Result<(Vec<f32>, u32), Error> {
    let mut reader = Reader::open(bytes, LONGEST_SECONDS)?;
    let Ffmpeg { channels, rate, .. } = reader.ffmpeg;
    let mut downmix = Downmix::new(channels, rate);
    let mut samples = Vec::new();
    while let Some(block) = reader.next_block()? {
        samples.extend(downmix.mix(&block));
    }
    Ok((samples, rate))
}

/// Decodes a file for the mixer. Two channels stay apart, and any more become one.
pub(crate) fn decode(bytes: &[u8], longest_seconds: usize) -> Result<StaticSoundData, Error> {
    let mut reader = Reader::open(bytes, longest_seconds)?;
    let Ffmpeg { channels, rate, .. } = reader.ffmpeg;
    let mut downmix = Downmix::new(channels, rate);
    let mut frames = Vec::new();
    while let Some(mut block) = reader.next_block()? {
        if channels == 2 {
            downmix.align(&mut block);
            let (pairs, _) = block.as_chunks();
            frames.extend(pairs.iter().map(|&[left, right]| Frame::new(left, right)));
        } else {
            frames.extend(downmix.mix(&block).into_iter().map(Frame::from_mono));
        }
    }
    Ok(StaticSoundData {
        sample_rate: rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}

/// The limit leaves room for any song, and takes 138 MB once decoded at 48 kHz. A file at a higher
/// rate gets the same memory, and so less time.
pub(crate) const LONGEST_SECONDS: usize = 360;
/// A block is ten seconds of stereo, so the channels of a short sound are compared over all of it.
const BLOCK_SAMPLES: usize = 10 * 2 * SAMPLE_RATE as usize;
const MOST_CHANNELS: usize = 64;

/// Reads a sound block by block. It stops at the limit, whatever the file's header says, so a small
/// file that holds hours of silence costs no more than a song.
struct Reader {
    ffmpeg: Ffmpeg,
    frames_read: usize,
    most_frames: usize,
}

impl Reader {
    fn open(bytes: &[u8], longest_seconds: usize) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(empty());
        }
        let ffmpeg = Ffmpeg::start(bytes)?;
        let Ffmpeg { channels, rate, .. } = ffmpeg;
        if !(4_000..=384_000).contains(&rate) {
            return Err(Error::Unreadable(format!("its sample rate is {rate} Hz")));
        }
        if !(1..=MOST_CHANNELS).contains(&channels) {
            return Err(Error::Unreadable(format!("it has {channels} channels")));
        }
        Ok(Self {
            ffmpeg,
            frames_read: 0,
            most_frames: longest_seconds * rate.min(SAMPLE_RATE) as usize,
        })
    }

    /// The next frames, interleaved, or `None` after the last.
    fn next_block(&mut self) -> Result<Option<Vec<f32>>, Error> {
        let Ffmpeg { channels, rate, .. } = self.ffmpeg;
        let block = self.ffmpeg.read(BLOCK_SAMPLES / channels)?;
        self.frames_read += block.len() / channels;
        if self.frames_read > self.most_frames {
            return Err(Error::TooLong {
                seconds: self.most_frames / rate as usize,
            });
        }
        if !block.is_empty() {
            return Ok(Some(block));
        }
        self.ffmpeg.finish()?;
        if self.frames_read == 0 {
            return Err(empty());
        }
        Ok(None)
    }
}

fn empty() -> Error {
    Error::Unreadable("it is empty".into())
}
