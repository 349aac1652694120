//! A therapist's own voice, from the laptop's microphone to the wall.

use std::f32::consts::TAU;
use std::io::Cursor;

use serde_json::{Value, json};

use crate::dice::Dice;
use crate::studio_files::Page;
use crate::support::Room;

pub const RATE: f32 = 22_050.0;
/// The pitch of the browsers' fake microphones, in hertz.
const FAKE_PITCH: f32 = 1000.0;

/// What a microphone hears in a quiet room.
struct Take {
    samples: Vec<f32>,
    dice: Dice,
}

impl Take {
    fn new(seconds: f32, noise: f32, seed: u64) -> Self {
        let mut take = Self {
            samples: vec![0.0; (seconds * RATE) as usize],
            dice: Dice::new(seed),
        };
        take.hiss(0.0, seconds, |_| noise);
        take
    }

    /// `level` is given the seconds since the hiss began.
    fn hiss(&mut self, start_s: f32, seconds: f32, level: impl Fn(f32) -> f32) {
        let from_start = self.samples.iter_mut().skip((start_s * RATE) as usize);
        for (at, sample) in from_start.take((seconds * RATE) as usize).enumerate() {
            let random = self.dice.below(2001) as f32 / 1000.0 - 1.0;
            *sample += random * level(at as f32 / RATE);
        }
    }

    /// A button goes down and comes up again.
    fn click(&mut self, start_s: f32) {
        for delay_s in [0.0, 0.08] {
            self.hiss(start_s + delay_s, 0.1, |since| 0.9 * (-since / 0.01).exp());
        }
    }

    fn vowel(&mut self, start_s: f32, seconds: f32, level: f32) {
        let from_start = self.samples.iter_mut().skip((start_s * RATE) as usize);
        for (at, sample) in from_start.take((seconds * RATE) as usize).enumerate() {
            *sample += level * (TAU * 200.0 * at as f32 / RATE).sin();
        }
    }

    /// The samples of the file that the studio makes.
    fn trimmed(&self, page: &mut Page) -> Result<Vec<i16>, String> {
        let samples = self.samples.iter();
        let bytes: Vec<u8> = samples.flat_map(|sample| sample.to_le_bytes()).collect();
        page.ask(json!({"ask": "trim-take"}), &bytes)?;
        let mut wav = hound::WavReader::new(Cursor::new(&page.bytes)).unwrap();
        Ok(wav.samples().map(Result::unwrap).collect())
    }
}

#[test]
fn a_take_keeps_its_words_whole_and_loses_its_silences_and_clicks() {
    let mut page = Page::default();
    let mut dice = Dice::new(22);
    for seed in 0..20 {
        let level = dice.pick(&[0.02, 0.1, 0.6]).unwrap();
        let start_s = 0.5 + dice.below(100) as f32 / 100.0;
        let mut take = Take::new(4.0, level / 40.0, seed);
        take.click(0.0);
        take.vowel(start_s, 0.3, level);
        take.vowel(start_s + 0.8, 0.4, level / 3.0);
        // The line ends in a "t", 1.33 s after it began.
        take.hiss(start_s + 1.3, 0.03, |_| level / 2.0);
        take.click(3.8);

        let samples = take.trimmed(&mut page).unwrap();
        let seconds = samples.len() as f32 / RATE;
        assert!((1.55..1.62).contains(&seconds), "{seconds} s in {seed}");
        let first_loud = samples.iter().position(|sample| sample.abs() > 10_000);
        let first_loud_s = first_loud.unwrap() as f32 / RATE;
        assert!((0.1..0.14).contains(&first_loud_s), "{first_loud_s} s");
        assert_eq!([samples[0], samples[samples.len() - 1]], [0, 0]);
    }
}

#[test]
fn a_take_with_no_speech_is_refused_with_a_remedy() {
    let mut clicks = Take::new(2.0, 0.001, 1);
    clicks.click(0.1);
    clicks.click(1.7);
    let [empty, muted, fan] = [(0.0, 0.0), (2.0, 0.0), (2.0, 0.02)];
    let others = [empty, muted, fan].map(|(seconds, noise)| Take::new(seconds, noise, 2));
    for take in others.iter().chain([&clicks]) {
        let refusal = take.trimmed(&mut Page::default()).unwrap_err();
        assert!(refusal.contains("not muted"), "{refusal}");
    }
}

/// The lines that the studio lists for a built-in game.
fn lines_of(game: &str) -> Vec<Value> {
    let mut page = Page::default();
    let template = json!({"ask": "template", "name": game});
    let opened = page.ask(template, &[]).unwrap();
    let bytes = page.bytes.clone();
    page.write(opened["source"].as_str().unwrap());
    let files = json!({"ask": "files", "files": opened["files"]});
    page.ask(files, &bytes).unwrap();
    let lines = page.ask(json!({"ask": "lines"}), &[]).unwrap();
    lines.as_array().unwrap().clone()
}

#[test]
fn all_that_a_child_hears_in_a_task_can_be_recorded_and_so_can_a_postures_lines() {
    let listed = lines_of("washing-hands");
    let log = Room::new().play("washing-hands", "puppet:able", &[]);
    assert_eq!(log.reason(), "finished");
    for said in log.said() {
        assert!(listed.iter().any(|line| line["text"] == said), "{said}");
    }
    let invitation = "Hello! I'm Max. Shall we try washing our hands?";
    assert_eq!(listed[0], json!({"text": invitation, "source": "task"}));

    let listed = lines_of("mimesis");
    let of_postures = listed.iter().filter(|line| line["source"] == "posture");
    assert!(of_postures.count() > 40);
}

/// How loud the fake microphone's tone is in `block`, if there is little else in it.
pub fn level_of_fake_tone(block: &[f32]) -> Option<f32> {
    let mut along = [0.0, 0.0];
    let mut energy = 0.0;
    for (at, sample) in block.iter().enumerate() {
        let (sine, cosine) = (TAU * FAKE_PITCH * at as f32 / RATE).sin_cos();
        along = [along[0] + sample * sine, along[1] + sample * cosine];
        energy += sample * sample;
    }
    let count = block.len() as f32;
    let tone_energy = 2.0 * (along[0] * along[0] + along[1] * along[1]) / count;
    (tone_energy > 0.8 * energy).then(|| (tone_energy / count).sqrt())
}

/// Checks the game that `voice_scenes.py` has made, once it is installed.
pub fn recorded_line_is_played_as_loud_as_max(room: &Room) {
    assert!(room.does("lines my-game").starts_with("recorded\t"));

    let log = room.play("my-game", "puppet:silent", &["--film", "film.mp4"]);
    assert_eq!(log.said()[0], "Here we go!");
    let bytes = room.tool("ffmpeg -i film.mp4 -af pan=mono|c0=c0 -ar 22050 -f f32le -");
    let (floats, _) = bytes.as_chunks();
    let samples: Vec<f32> = floats.iter().copied().map(f32::from_le_bytes).collect();
    let levels = samples.chunks_exact(220).filter_map(level_of_fake_tone);
    let as_loud_as_max = levels.filter(|level| (0.04..0.1).contains(level));
    assert!(as_loud_as_max.count() >= 7);
}
