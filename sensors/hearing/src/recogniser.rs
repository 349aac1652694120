//! Turns samples into the answer that was given, if one was.

use nets::Store;

use crate::choice::{Chooser, Guess};
use crate::converter::Converter;
use crate::echo::{Canceller, Echo, SILENT};
use crate::moments::Moments;
use crate::utterances::{Pause, UtteranceFinder};
use crate::vocalising::Vocalising;
use crate::whisper::{Phrases, Whisper};
use crate::{Answers, BLOCK, Error, RATE, model_error, power};

/// Cancels the loudspeaker's echo, finds utterances in what is left, and scores them with Whisper.
pub struct Recogniser {
    stream: Stream,
    moments: Moments,
    whisper: Whisper,
    /// The last answers that were scored, and their spellings in tokens.
    prepared: Option<(Answers, Phrases)>,
}

/// What is known of the sound so far.
struct Stream {
    from_microphone: Converter,
    from_loudspeaker: Converter,
    /// The samples that do not yet fill a block.
    pending: Vec<f32>,
    canceller: Canceller,
    finder: UtteranceFinder,
    /// An answer that has been accepted, and the pause that must still follow it.
    held: Option<(Guess, Pause)>,
    vocalising: Vocalising,
    is_max_speaking: bool,
    /// For how many more samples Max's voice is taken to be in the room.
    max_lingers: usize,
    /// The loudness of the loudest sound of a voice that has not been reported.
    vocalised: Option<f32>,
}

/// A television plays sound late, and a room rings on, so Max is still heard for at least this many
/// samples after he stops.
const LINGERING: usize = RATE as usize / 4;
/// A room rings for about this long after a loudspeaker whose delay is known.
const RINGING: usize = RATE as usize / 10;
/// A recording is taken in this many steps a second, as a microphone's sound is.
const STEPS_A_SECOND: usize = 50;

impl Recogniser {
    /// Loads both networks.
    pub fn load(store: &Store) -> Result<Self, Error> {
        Ok(Self {
            stream: Stream::new(),
            moments: Moments::load(store)?,
            whisper: Whisper::load(store)?,
            prepared: None,
        })
    }

    /// Drops all that has been heard, and all that has been learnt of the echo.
    pub fn cover(&mut self) {
        self.stream = Stream::new();
        self.moments.reset();
    }

    /// Takes the next samples that went to the loudspeaker, so that their echo can be cancelled.
    /// They must be given before the microphone's samples that hold that echo.
    pub fn play(&mut self, samples: &[f32], rate: u32) {
        let converted = self.stream.from_loudspeaker.convert(samples, rate);
        self.stream.canceller.play(&converted);
    }

    /// Says whether the loudspeaker is playing words. While it is, nothing is heard unless its echo
    /// is being cancelled.
    pub fn set_max_speaking(&mut self, is_speaking: bool) {
        self.stream.is_max_speaking = is_speaking;
    }

    pub fn echo(&self) -> Echo {
        self.stream.canceller.echo()
    }

    /// If the child's voice has made a sound since the last call, its loudness from 0 to 1.
    pub fn take_vocalised(&mut self) -> Option<f32> {
        self.stream.vocalised.take()
    }

    /// Takes in the next samples of one channel, and scores each utterance that they end.
    pub fn hear(
        &mut self,
        samples: &[f32],
        rate: u32,
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        let converted = self.stream.from_microphone.convert(samples, rate);
        let mut waiting = std::mem::take(&mut self.stream.pending);
        waiting.extend(converted);
        let (blocks, rest) = waiting.as_chunks::<BLOCK>();
        self.stream.pending = rest.to_vec();
        let mut guesses = Vec::new();
        for block in blocks {
            self.take_in(block)?;
            guesses.extend(self.release());
            guesses.extend(self.guess(answers)?);
        }
        Ok(guesses)
    }

    /// Scores each utterance in a whole recording.
    pub fn hear_recording(
        &mut self,
        samples: &[f32],
        rate: u32,
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        self.hear_recording_over((samples, rate), (&[], RATE), answers)
    }

    /// Scores each utterance in a recording that was made while a loudspeaker `played`. Both have
    /// their rates with them, and begin at the same time.
    pub fn hear_recording_over(
        &mut self,
        (samples, rate): (&[f32], u32),
        (played, played_rate): (&[f32], u32),
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        self.cover();
        // Silence comes before the recording, and after it to end the last utterance.
        let steps = samples.len() * STEPS_A_SECOND / rate as usize + STEPS_A_SECOND;
        let mut guesses = Vec::new();
        let silence = [0.0; RATE as usize / 4];
        self.play(&silence, RATE);
        self.hear(&silence, RATE, answers)?;
        self.play(&step_of(played, played_rate, 0), played_rate);
        for step in 0..steps {
            // A sound card takes its samples a little before it plays them.
            let ahead = step_of(played, played_rate, step + 1);
            self.set_max_speaking(power(&ahead) > 100.0 * SILENT);
            self.play(&ahead, played_rate);
            guesses.extend(self.hear(&step_of(samples, rate, step), rate, answers)?);
        }
        Ok(guesses)
    }

    /// Spells the answers in tokens, unless that has been done. This fails if their language is
    /// unknown.
    pub fn prepare(&mut self, answers: &Answers) -> Result<(), Error> {
        if let Some((known, _)) = &self.prepared
            && known == answers
        {
            return Ok(());
        }
        let phrases = self.whisper.spell(answers)?;
        self.prepared = Some((answers.clone(), phrases));
        Ok(())
    }

    /// Cancels the echo in a block, and describes what is left.
    fn take_in(&mut self, block: &[f32]) -> Result<(), Error> {
        let stream = &mut self.stream;
        let cleaned = stream.canceller.clean(block);
        stream.max_lingers = if stream.is_max_speaking {
            LINGERING.max(stream.canceller.delay().unwrap_or(0) + RINGING)
        } else {
            stream.max_lingers.saturating_sub(BLOCK)
        };
        // Music that cannot be cancelled is listened through, but is never taken for a voice.
        let is_in_music = cleaned.ceiling.is_none() && stream.canceller.is_sounding();
        let ceiling = cleaned.ceiling.or((stream.max_lingers == 0).then_some(0.0));
        self.moments.push(&cleaned.samples, ceiling)?;
        if let Some(loudness) = stream.vocalising.follow(self.moments.all())
            && !is_in_music
        {
            stream.vocalised = Some(stream.vocalised.unwrap_or(0.0).max(loudness));
        }
        Ok(())
    }

    /// Scores the utterance that the last block has ended, if there is one.
    fn guess(&mut self, answers: &Answers) -> Result<Option<Guess>, Error> {
        let Some(utterance) = self.stream.finder.follow(self.moments.all()) else {
            return Ok(None);
        };
        if answers.wanted.is_empty() {
            return Ok(None);
        }
        self.prepare(answers)?;
        let Some((_, phrases)) = &self.prepared else {
            return Ok(None);
        };
        let samples = self.moments.samples(utterance.span.clone());
        let ago = (self.moments.all().len() - utterance.span.end) * BLOCK;
        if self.stream.canceller.is_played(&samples, ago) {
            return Ok(None);
        }
        let chooser = Chooser {
            whisper: &self.whisper,
            answers,
            phrases,
        };
        let guess = chooser.choose(&samples, &utterance).map_err(model_error)?;
        let Some(guess) = guess else {
            return Ok(None);
        };
        if !guess.is_accepted {
            return Ok(Some(guess));
        }
        // "Stop" waits for nothing.
        if answers.is_stop(&guess.word) {
            self.stream.held = None;
            self.stream.finder.note_answer();
            return Ok(Some(guess));
        }
        self.stream.held = Some((guess, utterance.pause));
        Ok(None)
    }

    /// Gives out the answer that is being held, once its pause is over. If the last block has
    /// broken the pause, the answer is no longer accepted.
    fn release(&mut self) -> Option<Guess> {
        let (guess, pause) = self.stream.held.take()?;
        let Some(pause) = pause.after(self.moments.all().last()?) else {
            return Some(guess.refused());
        };
        if pause.is_over() {
            return Some(guess);
        }
        self.stream.held = Some((guess, pause));
        None
    }
}

impl Stream {
    fn new() -> Self {
        Self {
            from_microphone: Converter::default(),
            from_loudspeaker: Converter::default(),
            pending: Vec::new(),
            canceller: Canceller::new(),
            finder: UtteranceFinder::default(),
            held: None,
            vocalising: Vocalising::default(),
            is_max_speaking: false,
            max_lingers: 0,
            vocalised: None,
        }
    }
}

/// The samples of one step of a recording, which silence follows.
fn step_of(samples: &[f32], rate: u32, step: usize) -> Vec<f32> {
    let [start, end] = [step, step + 1].map(|step| step * rate as usize / STEPS_A_SECOND);
    (start..end)
        .map(|at| samples.get(at).copied().unwrap_or(0.0))
        .collect()
}
