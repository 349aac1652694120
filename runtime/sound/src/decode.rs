use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::{Error, SAMPLE_RATE};

/// Decodes a WAV, MP3, Ogg Vorbis or M4A file to its end without keeping it, and tells how long it lasts.
/// What passes this check will play.
pub fn check_audio(bytes: impl AsRef<[u8]>) -> Result<Duration, Error> {
    let mut frames = 0_u32;
    let rate = read(bytes.as_ref(), |_| frames += 1)?;
    Ok(Duration::from_secs(frames.into()) / rate)
}

/// The samples of such a file as one channel, and their rate.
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

/// Room for any song; decoded at 48 kHz it takes 138 MB. Higher rates get the same memory, so less time.
const LONGEST_SECONDS: usize = 360;

/// Hands over each frame and returns the sample rate. Unlike kira's loader it stops at the limit, so that
/// a small file holding hours of silence cannot exhaust memory, and it plays what a cut-off file holds.
fn read(bytes: &[u8], take: impl FnMut(Frame)) -> Result<u32, Error> {
    // The decoders assert on some damaged headers.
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
    let (track, encoding) = file
        .default_track(TrackType::Audio)
        .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
        .ok_or_else(|| unreadable("it has no sound track"))?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(encoding, &Default::default())
        .map_err(|_| unreadable("its encoding is not supported"))?;

    let (mut first_rate, mut frames, mut samples) = (None, 0, Vec::<f32>::new());
    while let Ok(Some(packet)) = file.next_packet() {
        if packet.track_id != track {
            continue;
        }
        let buffer = match decoder.decode(&packet) {
            Ok(buffer) => buffer,
            Err(Fault::DecodeError(_)) => continue,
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
        samples.iter_mut().for_each(|x| {
            *x = if x.is_finite() {
                x.clamp(-1.0, 1.0)
            } else {
                0.0
            }
        });
        for channels in samples.chunks_exact(buffer.spec().channels().count().max(1)) {
            take(match *channels {
                [left, right] => Frame::new(left, right),
                _ => Frame::from_mono(channels.iter().sum::<f32>() / channels.len() as f32),
            });
        }
    }
    first_rate
        .filter(|_| frames > 0)
        .ok_or_else(|| unreadable("it is empty"))
}

fn unreadable(cause: &str) -> Error {
    Error::Unreadable(cause.to_owned())
}
