//! Decodes a game's sound files.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::errors::Error as DecoderError;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::{Error, SAMPLE_RATE};

/// Decodes a WAV, MP3, Ogg Vorbis or M4A file to its end without keeping the samples, and returns
/// how long it lasts. A file that passes this check will play.
pub fn check_audio(bytes: impl AsRef<[u8]>) -> Result<Duration, Error> {
    let mut frames = 0_u32;
    let rate = read(bytes.as_ref(), |_| frames += 1)?;
    Ok(Duration::from_secs(frames.into()) / rate)
}

/// Decodes a file that [`check_audio`] accepts. Returns its samples as one channel, and their rate.
pub fn decode_mono(bytes: &[u8]) -> Result<(Vec<f32>, u32), Error> {
    let mut samples = Vec::new();
    let rate = read(bytes, |frame| {
        samples.push(frame.left.midpoint(frame.right))
    })?;
    Ok((samples, rate))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<StaticSoundData, Error> {
    let mut frames = Vec::new();
    let sample_rate = read(bytes, |frame| frames.push(frame))?;
    Ok(StaticSoundData {
        sample_rate,
        frames: frames.into(),
        settings: Default::default(),
        slice: None,
    })
}

/// The limit leaves room for any song, and takes 138 MB once decoded at 48 kHz. A file at a higher
/// rate gets the same memory, and so less time.
const LONGEST_SECONDS: usize = 360;

/// Passes each frame to `take` and returns the sample rate. Unlike kira's loader, this stops at the
/// limit, so that a small file holding hours of silence cannot exhaust memory. It also accepts as
/// much as a truncated file holds.
fn read(bytes: &[u8], take: impl FnMut(Frame)) -> Result<u32, Error> {
    // The decoders panic on some damaged headers.
    catch_unwind(AssertUnwindSafe(|| read_packets(bytes, take)))
        .unwrap_or_else(|_| Err(unreadable("it is damaged")))
}

fn read_packets(bytes: &[u8], mut take: impl FnMut(Frame)) -> Result<u32, Error> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file = symphonia::default::get_probe()
        .probe(
            &Default::default(),
            source,
            Default::default(),
            Default::default(),
        )
        .map_err(|_| unreadable("it is damaged, or not in a known format"))?;
    let no_track = || unreadable("it has no sound track");
    let track = file.default_track(TrackType::Audio).ok_or_else(no_track)?;
    let track_id = track.id;
    let parameters = track.codec_params.as_ref().ok_or_else(no_track)?;
    let encoding = parameters.audio().ok_or_else(no_track)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(encoding, &Default::default())
        .map_err(|_| unreadable("its encoding is not supported"))?;

    let mut first_rate = None;
    let mut frames = 0;
    let mut samples = Vec::<f32>::new();
    while let Ok(Some(packet)) = file.next_packet() {
        if packet.track_id != track_id {
            continue;
        }
        let buffer = match decoder.decode(&packet) {
            Ok(buffer) => buffer,
            Err(DecoderError::DecodeError(_)) => continue,
            Err(_) => break,
        };
        let rate = *first_rate.get_or_insert(buffer.spec().rate());
        if !(4_000..=384_000).contains(&rate) {
            return Err(unreadable(&format!("its sample rate is {rate} Hz")));
        }
        frames += buffer.frames();
        let limit = LONGEST_SECONDS * rate.min(SAMPLE_RATE) as usize;
        if frames > limit {
            return Err(Error::TooLong {
                seconds: limit / rate as usize,
            });
        }
        samples.resize(buffer.samples_interleaved(), 0.0);
        buffer.copy_to_slice_interleaved(&mut samples);
        // A floating-point WAV can hold anything, and one NaN would silence the whole mix.
        for sample in &mut samples {
            *sample = if sample.is_finite() {
                sample.clamp(-1.0, 1.0)
            } else {
                0.0
            };
        }
        for channels in samples.chunks_exact(buffer.spec().channels().count().max(1)) {
            take(match *channels {
                [left, right] => Frame::new(left, right),
                _ => Frame::from_mono(channels.iter().sum::<f32>() / channels.len() as f32),
            });
        }
    }
    match first_rate {
        Some(rate) if frames > 0 => Ok(rate),
        _ => Err(unreadable("it is empty")),
    }
}

fn unreadable(cause: &str) -> Error {
    Error::Unreadable(cause.to_owned())
}
