//! Hearing, on real speech.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use game::Words;
use hearing::{Guess, Recogniser, Terms};
use nets::Store;

use super::shared;
use crate::support::{Room, binary};

#[test]
#[ignore = "needs the shared folder"]
fn children_are_heard_over_a_real_echo() {
    let mut overtalk = Command::new(shared("tools/overtalk"));
    assert!(
        overtalk
            .arg("--bin")
            .arg(binary())
            .status()
            .unwrap()
            .success()
    );
}

/// The talk is every recording of the echo set, each at three speeds and pitches.
#[test]
#[ignore = "needs the shared folder"]
fn ten_minutes_of_talk_end_no_session_and_answer_no_question() {
    let room = Room::new();
    let recordings = std::fs::read_dir(shared("data/sound/echo")).unwrap();
    let mut paths: Vec<_> = recordings.map(|entry| entry.unwrap().path()).collect();
    paths.push(shared("data/sound/rooms/ami_array1_ch1.wav").into());
    paths.sort();
    let list: Vec<_> = paths
        .iter()
        .map(|path| format!("file '{}'\n", path.display()))
        .collect();
    room.write("talk.txt", list.concat());
    room.write(
        "ask.acta",
        r#"State "Ask" {
            when (SpeechRecognized == "yes" || SpeechRecognized == "no") { Note("answered"); }
            when (Time == 215) { EndSession(); }
        }"#,
    );
    let mut heard = Vec::new();
    for rate in [15_000, 16_000, 17_500] {
        room.tool(&format!(
            "ffmpeg -f concat -safe 0 -i talk.txt -af asetrate={rate} {rate}.wav"
        ));
        let log = room.play(
            "ask.acta",
            "puppet:silent",
            &["--mic", &format!("{rate}.wav")],
        );
        heard.extend(log.all("heard").into_iter().cloned());
    }
    assert!(heard.is_empty(), "{heard:?}");
}

struct Clip {
    group: String,
    speaker: String,
    /// The word that is said, or nothing if it is not on offer.
    word: String,
    guesses: Vec<Guess>,
}

/// The weights of the rival, the prior and the lead, and the threshold.
type Weights = [f32; 4];

/// A word that is wrongly accepted costs as much as this many that are missed.
const COST_OF_WRONG: i32 = 2;

/// Fits the score's weights and threshold without each speaker in turn, and tries them on that
/// speaker.
#[test]
#[ignore = "needs the shared folder"]
fn speakers_who_are_left_out_of_the_fitting_are_heard() {
    let clips = clips();
    let grid = grid();
    let merit = |clip: &Clip, weights: &Weights| match heard(clip, weights) {
        Some(word) if word == clip.word => 1,
        Some(_) => -COST_OF_WRONG,
        None => 0,
    };
    // For each group: the clips that are heard right, those that are heard wrong, and all.
    let mut tally = BTreeMap::<&str, [usize; 3]>::new();
    let speakers: BTreeSet<&str> = clips.iter().map(|clip| clip.speaker.as_str()).collect();
    for speaker in &speakers {
        let (own, others): (Vec<_>, Vec<_>) = clips.iter().partition(|it| it.speaker == *speaker);
        let total =
            |weights: &&Weights| others.iter().map(|clip| merit(clip, weights)).sum::<i32>();
        let fitted = grid.iter().max_by_key(total).unwrap();
        for clip in own {
            let [right, wrong, all] = tally.entry(&clip.group).or_default();
            *right += usize::from(merit(clip, fitted) > 0);
            *wrong += usize::from(merit(clip, fitted) < 0);
            *all += 1;
        }
    }
    println!("with each of {} speakers left out in turn:", speakers.len());
    for (group, [right, wrong, all]) in &tally {
        println!("{group}: {right} of {all} right, {wrong} wrong");
    }
    let [right, wrong, all] = tally["child-speech"];
    assert!(right * 100 >= all * 80 && wrong * 100 <= all * 4);
}

fn grid() -> Vec<Weights> {
    let mut grid = Vec::new();
    for rival in [0.4, 0.7, 1.0] {
        for prior in [0.2, 0.4, 0.6] {
            for lead in [0.0, 0.2, 0.4] {
                grid.extend((-8..=20).map(|step| [rival, prior, lead, step as f32 / 4.0]));
            }
        }
    }
    grid
}

/// The first word of `clip` that these weights would accept.
fn heard<'a>(clip: &'a Clip, &[rival, prior, lead, threshold]: &Weights) -> Option<&'a str> {
    let is_enough =
        |it: Terms| it.own - rival * it.rival - prior * it.prior + lead * it.lead >= threshold;
    let accepted = clip
        .guesses
        .iter()
        .find(|guess| guess.terms.is_some_and(is_enough))?;
    Some(&accepted.word)
}

fn clips() -> Vec<Clip> {
    let mut recogniser = Recogniser::load(&Store::new(Store::default_dir())).unwrap();
    let mut clips = Vec::new();
    for row in csv::Reader::from_path(shared("data/expected.csv"))
        .unwrap()
        .records()
    {
        let row = row.unwrap();
        let [group, file, words, word] = [0, 1, 2, 3].map(|column| &row[column]);
        if words.is_empty() {
            continue;
        }
        let language = match group {
            "french-speech" => "fr",
            "spanish-speech" => "es",
            _ => "en",
        };
        let wanted: Vec<&str> = words.split(',').collect();
        let answers = runner::answers(&wanted, &Words::builtin(language).unwrap());
        let path = shared(&format!("data/{file}"));
        let (samples, rate) = runner::read_sound(Path::new(&path)).unwrap();
        clips.push(Clip {
            group: group.into(),
            speaker: speaker_of(group, file),
            word: word.into(),
            guesses: recogniser.hear_recording(&samples, rate, &answers).unwrap(),
        });
    }
    clips
}

/// Each collection has its speakers in its files' names, in a way of its own.
fn speaker_of(group: &str, file: &str) -> String {
    let name = file.rsplit(['/', '-']).next().unwrap();
    let parts: Vec<&str> = name.split('_').collect();
    match group {
        "child-speech" | "room-speech" => &name[..5],
        "other-speech" => parts[1],
        "spanish-speech" | "noise" => group,
        _ => parts[0],
    }
    .into()
}
