//! From a microphone, or a recording in its place, to the words that the game is waiting for.

mod answers;
mod echo_note;
mod level;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossbeam_channel::{Receiver, Sender, bounded};
use game::{Game, Input};
use hearing::{Answers, Microphone, Recogniser};
use nets::Store;
use records::DataFolder;

pub use self::answers::answers;
use self::echo_note::EchoNote;
pub use self::echo_note::last_echo;
use self::level::LevelMeter;
use crate::clock::Pace;
use crate::files;
use crate::voice::Voice;

pub struct Listener {
    source: SoundSource,
    hearing: Hearing,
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
        inputs: Receiver<Input>,
    },
}

/// The sound of one step.
struct Chunk {
    /// The samples that came from the microphone, and their rate.
    heard: Option<(Vec<f32>, u32)>,
    /// The samples that went to the loudspeaker, and their rate.
    played: Option<(Vec<f32>, u32)>,
    /// Whether the loudspeaker may be playing words.
    is_max_speaking: bool,
    answers: Answers,
}

/// Steps of sound that may wait while the models load or an utterance is scored.
const BACKLOG: usize = 128;
/// Hearing has a lower priority than tracking, and a higher one than the voice.
const NICENESS: i32 = 16;
/// A sound file that is larger than this cannot be within its limit of minutes.
const MOST_BYTES: u64 = 300 << 20;

impl Listener {
    /// In real time this returns at once, and a missing model is only a warning.
    pub fn start(
        source: SoundSource,
        pace: Pace,
        store: &Store,
        data: &DataFolder,
    ) -> Result<Self> {
        let is_in_room = matches!(source, SoundSource::Microphone(_));
        let hearing = match pace {
            Pace::Simulated => Hearing::Lockstep(Box::new(Recogniser::load(store)?)),
            Pace::Real => start_thread(store.clone(), is_in_room.then(|| data.clone()))?,
        };
        Ok(Self {
            source,
            hearing,
            meter: LevelMeter::default(),
        })
    }

    /// How loud the room is, in decibels from full scale. `None` while no sound is arriving.
    pub fn level_db(&self) -> Option<f32> {
        self.meter.level_db()
    }

    /// What the child has said in the last `dt`, while the game's `voice` played.
    pub fn advance(&mut self, dt: Duration, game: &Game, voice: &Voice) -> Result<Vec<Input>> {
        // The microphone is read first, so that it holds no echo of samples that are still to come.
        let heard = self.source.take(dt);
        let samples = heard.as_ref().map_or(&[][..], |(samples, _)| samples);
        self.meter.advance(dt, samples);
        let chunk = Chunk {
            heard,
            played: voice.take_played(),
            is_max_speaking: game.max_is_speaking() || voice.is_sounding(),
            answers: answers(&game.listening_for(), &game.package().words),
        };
        let inputs = match &mut self.hearing {
            Hearing::Lockstep(recogniser) => listen(recogniser, chunk)?,
            Hearing::Threaded { chunks, inputs } => {
                // If the thread has fallen far behind, the sound is dropped. Play never waits.
                chunks.try_send(chunk).ok();
                inputs.try_iter().collect()
            }
        };
        let timed = |input| match input {
            Input::Heard(word) => game.hearing(word),
            other => other,
        };
        Ok(inputs.into_iter().map(timed).collect())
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

/// With `data`, the thread notes there what it finds out about the echo.
fn start_thread(store: Store, data: Option<DataFolder>) -> Result<Hearing> {
    let (chunks, inbox) = bounded(BACKLOG);
    let (outbox, inputs) = bounded(BACKLOG);
    let hear_all = move || -> Result<(), hearing::Error> {
        let mut recogniser = Recogniser::load(&store)?;
        let mut note = data.map(EchoNote::new);
        for chunk in inbox {
            for input in listen(&mut recogniser, chunk)? {
                outbox.try_send(input).ok();
            }
            if let Some(note) = &mut note {
                note.update(recogniser.echo());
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
    Ok(Hearing::Threaded { chunks, inputs })
}

/// The answers that were finished in `chunk`, and any other sound of the child's voice.
fn listen(recogniser: &mut Recogniser, chunk: Chunk) -> Result<Vec<Input>, hearing::Error> {
    if let Some((samples, rate)) = &chunk.played {
        recogniser.play(samples, *rate);
    }
    recogniser.set_max_speaking(chunk.is_max_speaking);
    let Some((samples, rate)) = &chunk.heard else {
        return Ok(Vec::new());
    };
    // Spelling new answers takes a moment, which is best spent before the child has given one.
    if !chunk.answers.wanted.is_empty() {
        recogniser.prepare(&chunk.answers)?;
    }
    let guesses = recogniser.hear(samples, *rate, &chunk.answers)?;
    let accepted = guesses.into_iter().filter(|guess| guess.is_accepted);
    let words = accepted.map(|guess| Input::Heard(guess.word));
    let percent = |loudness: f32| (loudness * 100.0).round() as u8;
    let sound = recogniser
        .take_vocalised()
        .map(percent)
        .map(Input::Vocalised);
    Ok(words.chain(sound).collect())
}
