//! From a microphone, or a recording in its place, to the words that the game is waiting for.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, Sender, bounded};
use game::{Game, Input, Words};
use hearing::{Answer, Answers, Ears, Microphone};
use nets::Store;

use crate::eyes::Pace;
use crate::games;

pub struct Listener {
    source: Source,
    way: Way,
    /// How long Max has been quiet.
    quiet_for: Duration,
}

/// Where sound comes from.
pub enum Source {
    Microphone(Microphone),
    /// One channel and its rate, the time since play began, and when it begins to play.
    Recording {
        sound: (Vec<f32>, u32),
        now: Duration,
        begins: Duration,
    },
}

enum Way {
    Lockstep(Box<Ears>),
    Threaded(Sender<Stretch>, Receiver<String>),
}

/// A moment of sound, and what to listen for in it: with `None`, nothing.
struct Stretch(Vec<f32>, u32, Option<Answers>);

/// A television plays sound late, and a room rings on, so Max is still heard for this long after he stops.
const ECHO: Duration = Duration::from_millis(250);
/// Steps of sound that may wait while the models load or an utterance is scored.
const BACKLOG: usize = 128;
/// Tracking outranks hearing, and hearing outranks the voice.
const NICENESS: i32 = 16;
/// A sound file that is larger than this cannot be within its limit of minutes.
const MOST_BYTES: u64 = 300 << 20;

impl Listener {
    /// In real time this returns at once, and a missing model is only a warning.
    pub fn start(source: Source, pace: Pace, store: &Store) -> Result<Self> {
        let way = match pace {
            Pace::Simulated => Way::Lockstep(Box::new(Ears::load(store)?)),
            Pace::Real => {
                let ((stretches, inbox), (outbox, words), store) =
                    (bounded(BACKLOG), bounded(BACKLOG), store.clone());
                let work = move || {
                    rustix::process::nice(NICENESS).ok();
                    let heard = Ears::load(&store).and_then(|mut ears| {
                        inbox.iter().try_for_each(|it| {
                            Ok(listen(&mut ears, it)?.for_each(|word| _ = outbox.try_send(word)))
                        })
                    });
                    heard
                        .inspect_err(|error| {
                            log::warn!("Max cannot hear, but hands and keys still answer: {error}")
                        })
                        .ok();
                };
                std::thread::Builder::new()
                    .name("hearing".into())
                    .spawn(work)?;
                Way::Threaded(stretches, words)
            }
        };
        Ok(Self {
            source,
            way,
            quiet_for: ECHO,
        })
    }

    /// The answers given in the last `dt`. With `is_sounding`, the game is playing a sound of its own.
    pub fn advance(&mut self, dt: Duration, game: &Game, is_sounding: bool) -> Result<Vec<Input>> {
        let wanted = game.listening_for();
        self.quiet_for = if game.max_is_speaking() || is_sounding {
            Duration::ZERO
        } else {
            self.quiet_for + dt
        };
        let is_listening = self.quiet_for > ECHO && !wanted.is_empty();
        let stretch = self.source.take(dt).map(|(samples, rate)| {
            Stretch(
                samples,
                rate,
                is_listening.then(|| answers(&wanted, &game.package().words)),
            )
        });
        let words: Vec<String> = match (&mut self.way, stretch) {
            (Way::Lockstep(ears), Some(stretch)) => listen(ears, stretch)?.collect(),
            (Way::Lockstep(_), None) => Vec::new(),
            (Way::Threaded(stretches, words), stretch) => {
                stretch.map(|stretch| stretches.try_send(stretch).is_ok());
                words.try_iter().collect()
            }
        };
        Ok(words.into_iter().map(Input::Heard).collect())
    }
}

impl Source {
    fn take(&mut self, dt: Duration) -> Option<(Vec<f32>, u32)> {
        match self {
            Self::Microphone(microphone) => microphone.take(),
            Self::Recording {
                sound: (samples, rate),
                now,
                begins,
            } => {
                let place =
                    |time: Duration| (time.as_nanos() * u128::from(*rate) / 1_000_000_000) as usize;
                let sample = |at: usize| {
                    at.checked_sub(place(*begins))
                        .and_then(|at| samples.get(at).copied())
                };
                let span = place(*now)..place(*now + dt);
                *now += dt;
                Some((span.map(|at| sample(at).unwrap_or(0.0)).collect(), *rate))
            }
        }
    }
}

/// A sound file as one channel, and its rate.
pub fn read_sound(path: &Path) -> Result<(Vec<f32>, u32)> {
    sound::decode_mono(&games::read_at_most(path, MOST_BYTES)?)
        .map_err(|error| anyhow!("{}: {error}", path.display()))
}

/// The `wanted` words with their variants, and the language's other common answers to tell them from.
pub fn answers(wanted: &[&str], known: &Words) -> Answers {
    let is_wanted = |word: &str| wanted.iter().any(|it| acta::fold(it) == acta::fold(word));
    let answer = |word: &str, variants: Vec<String>| Answer {
        word: word.into(),
        variants,
    };
    // A variant that is on offer in its own right, as "okay" may be, is not also a "yes".
    let with_variants = |word: &&str| {
        answer(
            word,
            known
                .variants_of(word)
                .into_iter()
                .filter(|it| !is_wanted(it))
                .collect(),
        )
    };
    let wanted: Vec<Answer> = wanted.iter().map(with_variants).collect();
    let is_other = |word: &&String| {
        !is_wanted(word) && !wanted.iter().any(|answer| answer.variants.contains(word))
    };
    let others = known
        .common
        .iter()
        .filter(is_other)
        .take(Answers::FEWEST.saturating_sub(wanted.len()));
    let prompts = known
        .prompts
        .iter()
        .filter(|it| !is_wanted(it))
        .map(|phrase| answer(phrase, Vec::new()))
        .collect();
    Answers {
        prompts,
        language: known.language.clone(),
        others: others.map(|word| answer(word, Vec::new())).collect(),
        wanted,
    }
}

fn listen(
    ears: &mut Ears,
    Stretch(samples, rate, answers): Stretch,
) -> Result<impl Iterator<Item = String>, hearing::Error> {
    let guesses = answers
        .map(|answers| ears.hear(&samples, rate, &answers))
        .transpose()?
        .unwrap_or_else(|| {
            ears.cover();
            Vec::new()
        });
    Ok(guesses
        .into_iter()
        .filter(|guess| guess.is_accepted)
        .map(|guess| guess.word))
}
