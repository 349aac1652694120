//! `hear`: which of some words is said in recordings.

use anyhow::Result;
use game::Words;
use hearing::Recogniser;
use nets::Store;
use records::DataFolder;
use runner::{answers, languages, messages, read_sound};
use serde_json::json;

use crate::cli::{Hear, wrong_call};

/// Prints one line for each file that can be read.
pub fn hear(args: &Hear, data: &DataFolder, store: &Store) -> Result<()> {
    let wanted: Vec<&str> = args
        .words
        .iter()
        .map(|word| word.trim())
        .filter(|word| !word.is_empty())
        .collect();
    if wanted.is_empty() {
        wrong_call("--words needs the words to listen for, such as --words yes,no");
    }
    let language = acta::fold(&args.language);
    let words = if languages::codes(data).contains(&language) {
        languages::load(&language, data)?.words
    } else {
        Words::builtin(&language).unwrap_or(Words {
            language,
            ..Words::default()
        })
    };
    let answers = answers(&wanted, &words);
    let played = args.played.as_deref().map(read_sound).transpose()?;
    let mut recogniser = Recogniser::load(store)?;
    recogniser.prepare(&answers)?;
    messages::each(&args.files, |path| {
        let (samples, rate) = read_sound(path)?;
        let guesses = match &played {
            Some((played, played_rate)) => recogniser.hear_recording_over(
                (&samples, rate),
                (played, *played_rate),
                &answers,
            )?,
            None => recogniser.hear_recording(&samples, rate, &answers)?,
        };
        let accepted = guesses.iter().find(|guess| guess.is_accepted);
        let best = guesses.iter().max_by(|a, b| a.score.total_cmp(&b.score));
        let nearest = accepted.or(best);
        let loudness = recogniser.take_vocalised();
        let mut line = json!({
            "file": path.to_string_lossy(),
            "heard": accepted.map(|guess| &guess.word),
            "nearest": nearest.map(|guess| &guess.word),
            "score": nearest.map(|guess| (f64::from(guess.score) * 10.0).round() / 10.0),
            "loudness": loudness.map(|loudness| (f64::from(loudness) * 100.0).round() / 100.0),
        });
        if played.is_some() {
            line["echo"] = json!(recogniser.echo());
        }
        messages::result(line)
    })
}
