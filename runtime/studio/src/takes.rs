//! Makes a small sound file from a take, which is all that the microphone heard between the presses
//! of Record and Stop.

use std::io::Cursor;
use std::ops::Range;

/// The page gives a take at this rate, which is also that of Max's English voice.
const SAMPLE_RATE: u32 = 22_050;
/// A take is measured in steps of this many samples, which is 10 ms.
const STEP: usize = 220;

/// Speech stays near its loudest for at least this many steps. A click dies away sooner.
const SHORTEST_SPEECH_STEPS: usize = 7;
/// "Near" is within 12 dB.
const NEAR_LOUDEST: f32 = 0.25;
/// A short sound this close to speech is part of it, as is the "t" of "great".
const LONGEST_GAP_STEPS: usize = 15;
/// This much is kept on either side, for the soft beginnings and endings of words.
const MARGIN_STEPS: usize = 12;

/// A sound stands out if it is this many times as loud as the room.
const ABOVE_ROOM: f32 = 3.0;
/// Whatever is 30 dB under the speech counts as silence.
const UNDER_SPEECH: f32 = 0.03;
/// Nothing quieter than this is speech.
const QUIETEST_SPEECH: f32 = 0.002;
/// A steady sound that is quieter than this is the noise of the room.
const LOUDEST_ROOM: f32 = 0.02;
/// The file's highest sample, so that it is easily heard in the studio. The wall sets its own level.
const PEAK: f32 = 0.7;

const NO_SPEECH: &str = "no speech was heard; speak up close to the microphone, and check that it \
                         is not muted and is the one chosen in your computer's sound settings";

/// A WAV file of the speech in a take. `bytes` has one channel of little-endian 32-bit floats.
pub fn trimmed_wav(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let (floats, _) = bytes.as_chunks();
    let samples: Vec<f32> = floats.iter().copied().map(f32::from_le_bytes).collect();
    let levels: Vec<f32> = samples.chunks_exact(STEP).map(root_mean_square).collect();
    let steps = spoken_steps(&levels).ok_or(NO_SPEECH)?;
    wav(&samples[steps.start * STEP..steps.end * STEP]).map_err(|cause| cause.to_string())
}

/// The steps from just before the first word to just after the last.
fn spoken_steps(levels: &[f32]) -> Option<Range<usize>> {
    let sounds = sounds(levels, threshold(levels)?);
    let is_speech = |sound: &Range<usize>| is_sustained(&levels[sound.clone()]);
    let mut first = sounds.iter().position(is_speech)?;
    let mut last = sounds.iter().rposition(is_speech)?;

    let is_close_to_next = |at: usize| sounds[at + 1].start - sounds[at].end <= LONGEST_GAP_STEPS;
    if first > 0 && is_close_to_next(first - 1) {
        first -= 1;
    }
    if last + 1 < sounds.len() && is_close_to_next(last) {
        last += 1;
    }
    let start = sounds[first].start.saturating_sub(MARGIN_STEPS);
    let end = (sounds[last].end + MARGIN_STEPS).min(levels.len());
    Some(start..end)
}

/// The level above which a step counts as sound, or `None` if the take has only the room's noise.
fn threshold(levels: &[f32]) -> Option<f32> {
    let mut loudest_first = levels.to_vec();
    loudest_first.sort_by(|one, other| other.total_cmp(one));
    // The very loudest steps may be clicks.
    let speech = *loudest_first.get(SHORTEST_SPEECH_STEPS)?;
    let room = loudest_first[levels.len() * 9 / 10];
    let stands_out = speech > room * ABOVE_ROOM || speech > LOUDEST_ROOM;
    if speech < QUIETEST_SPEECH || !stands_out {
        return None;
    }
    let wanted = (room * ABOVE_ROOM).max(speech * UNDER_SPEECH);
    Some(wanted.min(speech / 2.0))
}

/// Each run of steps that are above `threshold`.
fn sounds(levels: &[f32], threshold: f32) -> Vec<Range<usize>> {
    let mut sounds = Vec::new();
    let mut start = 0;
    for run in levels.split(|&level| level <= threshold) {
        if !run.is_empty() {
            sounds.push(start..start + run.len());
        }
        start += run.len() + 1;
    }
    sounds
}

fn is_sustained(levels: &[f32]) -> bool {
    let near_loudest = peak(levels) * NEAR_LOUDEST;
    let loud_steps = levels.iter().filter(|&&level| level > near_loudest);
    loud_steps.count() >= SHORTEST_SPEECH_STEPS
}

/// The first and last steps are faded, so that the cuts do not click.
fn wav(samples: &[f32]) -> Result<Vec<u8>, hound::Error> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let gain = PEAK / peak(samples) * f32::from(i16::MAX);
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    for (at, sample) in samples.iter().enumerate() {
        let from_edge = at.min(samples.len() - 1 - at);
        let fade = (from_edge as f32 / STEP as f32).min(1.0);
        writer.write_sample((sample * gain * fade).round() as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

fn root_mean_square(samples: &[f32]) -> f32 {
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    (energy / samples.len() as f32).sqrt()
}

fn peak(samples: &[f32]) -> f32 {
    let sizes = samples.iter().map(|sample| sample.abs());
    sizes.fold(0.0, f32::max)
}
