//! The crate through its public interface. Needs the fetched voice, espeak-ng and ffmpeg.

mod built_in_tunes;
mod files;
mod lines;
mod machine;
mod mix;
mod tunes;
mod voice;

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use sound::{Output, Speaker, Status};

const STEP: Duration = Duration::from_millis(20);

fn store() -> nets::Store {
    nets::Store::new(nets::Store::default_dir())
}

/// A speaker whose store is empty, and whose notice about that has been read.
fn voiceless() -> Speaker {
    let mut speaker = Speaker::new(
        Output::Capture,
        nets::Store::new(tempfile::tempdir().unwrap().path().into()),
        "en",
    );
    speaker.length_of("");
    assert!(matches!(&speaker.poll().notices[..], [only] if only.contains("models fetch")));
    speaker
}

fn wav(rate: u32, samples: impl IntoIterator<Item = f32>) -> Arc<[u8]> {
    let format = hound::SampleFormat::Float;
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 32,
        sample_format: format,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for sample in samples {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner().into()
}

/// 400 Hz at 16 kHz.
fn tone(seconds: f32, level: f32) -> impl Iterator<Item = f32> {
    (0..(seconds * 16_000.0) as u32)
        .map(move |i| level * ((i % 40) as f32 / 40.0 * std::f32::consts::TAU).sin())
}

/// The left channel of the next `seconds`.
fn listen(speaker: &mut Speaker, seconds: f32) -> Vec<f32> {
    speaker
        .render(Duration::from_secs_f32(seconds))
        .iter()
        .map(|frame| frame[0])
        .collect()
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|x| x.is_finite()));
    samples.iter().fold(0.0, |peak, x| x.abs().max(peak))
}

/// Steps as a game does until nothing is being said, and returns the left channel and each step's
/// status.
fn play_out(speaker: &mut Speaker) -> (Vec<f32>, Vec<Status>) {
    let mut left = Vec::new();
    let mut statuses = Vec::<Status>::new();
    while statuses.last().is_none_or(|status| status.speaking) {
        assert!(statuses.len() < 20_000, "a line never ended");
        left.extend(speaker.render(STEP).iter().map(|frame| frame[0]));
        statuses.push(speaker.poll());
    }
    (left, statuses)
}

fn finished(statuses: &[Status]) -> Vec<u64> {
    statuses
        .iter()
        .flat_map(|status| status.finished.clone())
        .collect()
}

fn notices(statuses: &[Status]) -> Vec<String> {
    statuses
        .iter()
        .flat_map(|status| status.notices.clone())
        .collect()
}
