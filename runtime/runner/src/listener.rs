//! From a microphone, or a recording in its place, to the words that the game is waiting for.

mod level;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, Sender, bounded};
use game::{Game, Input, Words};
use hearing::{Answer, Answers, Microphone, Recogniser};
use nets::Store;

use self::level::LevelMeter;
use crate::clock::Pace;
use crate::files;

pub struct Listener {
    source: SoundSource,
    hearing: Hearing,
    /// How long Max has been quiet.
    quiet_for: Duration,
    meter: LevelMeter,
}

/// Where sound comes from.
pub enum SoundSource {
    Microphone(Microphone),
    Recording {
        /// The samples of one channel, and their rate.
        sound: (Vec<f32>, u32),
        /// The time since play began.
        now: Duration,
        /// When the recording begins to play.
        begins: Duration,
    },
}

/// Where the speech models run.
enum Hearing {
    /// They run on the game's thread, on the simulated clock.
    Lockstep(Box<Recogniser>),
    /// They run on a thread of their own, which takes sound and gives back words.
    Threaded {
        chunks: Sender<Chunk>,
        words: Receiver<String>,
    },
}

/// The sound of one step.
struct Chunk {
    samples: Vec<f32>,
    rate: u32,
    /// What to listen for. `None` while no answer is expected, or Max can still be heard.
    answers: Option<Answers>,
}

/// A television plays sound late, and a room rings on, so Max is still heard for this long after he
/// stops.
const ECHO: Duration = Duration::from_millis(250);
/// Steps of sound that may wait while the models load or an utterance is scored.
const BACKLOG: usize = 128;
/// Hearing has a lower priority than tracking, and a higher one than the voice.
const NICENESS: i32 = 16;
/// A sound file that is larger than this cannot be within its limit of minutes.
const MOST_BYTES: u64 = 300 << 20;

impl Listener {
    /// In real time this returns at once, and a missing model is only a warning.
    pub fn start(source: SoundSource, pace: Pace, store: &Store) -> Result<Self> {
        let hearing = match pace {
            Pace::Simulated => Hearing::Lockstep(Box::new(Recogniser::load(store)?)),
            Pace::Real => start_thread(store.clone())?,
        };
        Ok(Self {
            source,
            hearing,
            quiet_for: ECHO,
            meter: LevelMeter::default(),
        })
    }

    /// How loud the room is, in decibels from full scale. `None` while no sound is arriving.
    pub fn level_db(&self) -> Option<f32> {
        self.meter.level_db()
    }

    /// The answers given in the last `dt`. With `is_sounding`, the game is playing a sound of its
    /// own.
    pub fn advance(&mut self, dt: Duration, game: &Game, is_sounding: bool) -> Result<Vec<Input>> {
        let wanted = game.listening_for();
        self.quiet_for = if game.max_is_speaking() || is_sounding {
            Duration::ZERO
        } else {
            self.quiet_for + dt
        };
        let is_listening = self.quiet_for > ECHO && !wanted.is_empty();
        let chunk = self.source.take(dt).map(|(samples, rate)| {
            let answers = is_listening.then(|| answers(&wanted, &game.package().words));
            Chunk {
                samples,
                rate,
                answers,
            }
        });
        let samples = chunk.as_ref().map_or(&[][..], |chunk| &chunk.samples);
        self.meter.advance(dt, samples);
        let words = match (&mut self.hearing, chunk) {
            (Hearing::Lockstep(recogniser), Some(chunk)) => listen(recogniser, chunk)?,
            (Hearing::Lockstep(_), None) => Vec::new(),
            (Hearing::Threaded { chunks, words }, chunk) => {
                if let Some(chunk) = chunk {
                    // If the thread has fallen far behind, the sound is dropped. Play never waits.
                    chunks.try_send(chunk).ok();
                }
                words.try_iter().collect()
            }
        };
        Ok(words.into_iter().map(Input::Heard).collect())
    }
}

impl SoundSource {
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
    sound::decode_mono(&files::read_at_most(path, MOST_BYTES)?)
        .map_err(|error| anyhow!("{}: {error}", path.display()))
}

/// The `wanted` words with their variants, and the language's other common answers to tell them
/// from.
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

fn start_thread(store: Store) -> Result<Hearing> {
    let (chunks, inbox) = bounded(BACKLOG);
    let (outbox, words) = bounded(BACKLOG);
    let hear_all = move || -> Result<(), hearing::Error> {
        let mut recogniser = Recogniser::load(&store)?;
        for chunk in inbox {
            for word in listen(&mut recogniser, chunk)? {
                outbox.try_send(word).ok();
            }
        }
        Ok(())
    };
    let work = move || {
        rustix::process::nice(NICENESS).ok();
        if let Err(error) = hear_all() {
            log::warn!("Max cannot hear, but hands and keys still answer: {error}");
        }
    };
    std::thread::Builder::new()
        .name("hearing".into())
        .spawn(work)?;
    Ok(Hearing::Threaded { chunks, words })
}

/// The answers that were finished in `chunk`.
fn listen(recogniser: &mut Recogniser, chunk: Chunk) -> Result<Vec<String>, hearing::Error> {
    let Some(answers) = chunk.answers else {
        recogniser.cover();
        return Ok(Vec::new());
    };
    let guesses = recogniser.hear(&chunk.samples, chunk.rate, &answers)?;
    let accepted = guesses.into_iter().filter(|guess| guess.is_accepted);
    Ok(accepted.map(|guess| guess.word).collect())
}
