//! The tunes of the built-in games and of visits.

use std::fs;
use std::path::Path;

use tune::{Playing, SAMPLE_RATE, Tune};

use crate::voice::VOICE;

/// Every built-in tune that lasts this long is music, and every shorter one is a sound.
const SHORTEST_MUSIC_S: u64 = 5;

fn tunes_in(folder: &Path) -> Vec<(String, Tune)> {
    let mut tunes = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.display().to_string();
        if path.is_dir() {
            tunes.extend(tunes_in(&path));
        } else if tune::is_tune(&name) {
            let tune = Tune::read(&fs::read(&path).unwrap());
            let tune = tune.unwrap_or_else(|mistake| panic!("{name}: {mistake}"));
            tunes.push((name, tune));
        }
    }
    tunes
}

/// The name and the left channel of each tune that is played in this way.
fn built_in(playing: Playing) -> impl Iterator<Item = (String, Vec<f32>)> {
    let mut tunes = tunes_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content"));
    let wants_music = playing == Playing::Looped;
    tunes.retain(|(_, tune)| (tune.length().as_secs() >= SHORTEST_MUSIC_S) == wants_music);
    assert!(tunes.len() >= 20);
    tunes.into_iter().map(move |(name, tune)| {
        let frames = tune.render(playing);
        (name, frames.iter().map(|[left, _]| *left).collect())
    })
}

fn root_mean_square(samples: &[f32]) -> f32 {
    (samples.iter().map(|x| x * x).sum::<f32>() / samples.len() as f32).sqrt()
}

fn loudest_tenth(samples: &[f32]) -> f32 {
    let tenths = samples.chunks_exact(SAMPLE_RATE as usize / 10);
    tenths.map(root_mean_square).fold(0.0, f32::max)
}

#[test]
fn all_music_is_about_as_loud_and_is_unclipped_and_loops_without_a_click() {
    for (name, samples) in built_in(Playing::Looped) {
        assert!(crate::peak(&samples) < 0.35, "{name}");
        let loudness = root_mean_square(&samples);
        assert!((0.035..0.06).contains(&loudness), "{name}: {loudness}");
        let [.., before, last] = samples[..] else {
            panic!("{name} is empty");
        };
        let bend_at_seam = (before - 2.0 * last + samples[0]).abs();
        assert!(bend_at_seam < 0.0025, "{name}: {bend_at_seam}");
    }
}

#[test]
fn every_sound_is_heard_under_max_and_begins_and_ends_in_silence() {
    let line = VOICE.speak("Hello! I'm Max. Will you dance with me?");
    let max = loudest_tenth(&line.unwrap().samples);
    for (name, samples) in built_in(Playing::Once) {
        assert!(crate::peak(&samples) < 0.35, "{name}");
        let loudest = loudest_tenth(&samples);
        assert!((0.03..max).contains(&loudest), "{name}: {loudest}");
        let ends = [samples[0], samples[samples.len() - 1]];
        assert!(crate::peak(&ends) < 0.001, "{name}");
    }
}
