//! The interface through which a game plays its lines, effects and music.

mod loader;
mod sound_files;
mod voice_thread;
mod voices;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::TryRecvError;
use kira::sound::static_sound::StaticSoundData;
use tune::{Playing, Tune};

use self::loader::{Loader, Loading};
use self::voices::Voices;
use crate::mixer::{LineSender, Mixer};
use crate::notices::Notices;
use crate::output::Playback;
use crate::{Effect, Mouth, SAMPLE_RATE, StoredLines, tunes};

/// Plays Max's lines, effects and music. Nothing here fails: trouble comes out as
/// [`Status::notices`]. Only [`render`](Self::render) and [`length_of`](Self::length_of) ever wait.
pub struct Speaker {
    mixer: Mixer,
    notices: Notices,
    voices: Voices,
    /// Music has a loader of its own, so that a long song does not hold up a short sound.
    sound_loader: Loader,
    music_loader: Loader,
    loading_sounds: Vec<Loading>,
    loading_music: Option<Loading>,
    /// The name and file of the music that was last asked for.
    music: Option<(String, Option<Arc<[u8]>>)>,
    effects: BTreeMap<Effect, StaticSoundData>,
    /// The single notes that have been played, by their step and instrument.
    notes: BTreeMap<(u8, String), StaticSoundData>,
    /// The threads that play the mix on a device, or `None` when capturing.
    playback: Option<Playback>,
    /// How much of a captured mix has been rendered.
    rendered: Duration,
}

/// Where the mix goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// The sound device with this ID, in real time, whether or not it is there.
    Device(String),
    /// Nowhere, until [`Speaker::render`] asks for it. The same calls always give the same samples.
    Capture,
}

/// What has happened since the last [`Speaker::poll`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Lines that were played, stopped or skipped, in order. Each is reported exactly once.
    pub finished: Vec<u64>,
    /// Whether any line is playing or waiting to.
    pub speaking: bool,
    /// Whether one of the game's own sounds is playing, which may have words in it.
    pub sounding: bool,
    /// Max's mouth now.
    pub mouth: Mouth,
    /// Troubles with their cause and remedy, and the return of sound, each said once.
    pub notices: Vec<String>,
}

/// The most sounds that may wait to be decoded. A script that asks for more in a burst loses the
/// rest.
const MOST_LOADING: usize = 16;

impl Speaker {
    /// Returns at once: the voice loads, and the device opens, on other threads.
    pub fn new(output: Output, store: nets::Store, language: &str) -> Self {
        Self::with_stored_lines(output, store, language, None)
    }

    /// The same for a language that has a voice of its own. A line that is not among the `stored`
    /// ones is said by the quick voice, and is left waiting to be made.
    pub fn with_stored_lines(
        output: Output,
        store: nets::Store,
        language: &str,
        stored: Option<StoredLines>,
    ) -> Self {
        let mixer = Mixer::new(output == Output::Capture);
        let notices = Notices::default();
        Self {
            playback: match &output {
                Output::Device(id) => Some(Playback::start(&mixer.shared_mix, id, &notices)),
                Output::Capture => None,
            },
            voices: Voices::start(store, language, stored, &notices),
            sound_loader: Loader::start("sound-files", Playing::Once, &notices),
            music_loader: Loader::start("sound-music", Playing::Looped, &notices),
            loading_sounds: Vec::new(),
            loading_music: None,
            music: None,
            effects: BTreeMap::new(),
            notes: BTreeMap::new(),
            rendered: Duration::ZERO,
            mixer,
            notices,
        }
    }

    /// Makes these lines in advance, whenever no line is wanted now, so that they start at once
    /// when they are said.
    pub fn prepare(&mut self, texts: Vec<String>) {
        self.voices.prepare(texts);
    }

    /// Decodes the short ones among these sounds and recordings in advance, so that they start at
    /// once when they are played.
    pub fn prepare_files(&mut self, files: Vec<Arc<[u8]>>) {
        self.sound_loader.prepare(files, &self.notices);
    }

    /// The same for the files of tunes.
    pub fn prepare_tunes(&mut self, files: Vec<Arc<[u8]>>) {
        self.sound_loader.prepare_tunes(files, &self.notices);
    }

    /// Says a line after those that are playing or waiting.
    pub fn say(&mut self, id: u64, text: &str) {
        self.voices.say(text, self.mixer.lines.enqueue(id));
    }

    /// As [`say`](Self::say), with a recording in place of the voice. If the recording cannot be
    /// read, the voice says `text` after all.
    pub fn say_recording(&mut self, id: u64, text: &str, bytes: Arc<[u8]>) {
        let voices = self.voices.clone();
        let text = text.to_owned();
        let speak = move |line_sender| voices.say(&text, line_sender);
        self.sound_loader
            .recording(bytes, self.mixer.lines.enqueue(id), speak);
    }

    /// Ends every line, playing or waiting. The next poll reports them all.
    pub fn stop_speaking(&mut self) {
        self.mixer.lines.stop();
    }

    /// How long a line will last, found by making and caching it. `None` with [`Output::Device`].
    pub fn length_of(&mut self, text: &str) -> Option<Duration> {
        if self.playback.is_some() {
            return None;
        }
        let (line_sender, chunks) = LineSender::unqueued();
        self.voices.say(text, line_sender);
        let samples = chunks.iter().map(|chunk| chunk.samples.len()).sum();
        Some(crate::duration_of(samples))
    }

    /// Plays one of our own sounds.
    pub fn effect(&mut self, effect: Effect) {
        let sound = self
            .effects
            .entry(effect.canonical())
            .or_insert_with(|| effect.synthesise());
        self.mixer.play_sound(sound.clone());
    }

    /// Plays one note at once: a step from 1 to 15 of the pentatonic scale from middle C, on one of
    /// the instruments of a tune.
    pub fn play_note(&mut self, step: u8, instrument: &str) {
        let make = || tunes::synthesise(&Tune::single_note(step, instrument), Playing::Once);
        let note = self
            .notes
            .entry((step, instrument.to_owned()))
            .or_insert_with(make);
        self.mixer.play_note(note.clone());
    }

    /// Plays a file once. It starts at the first poll or render after it is decoded. `name` is for
    /// notices, and its ending tells a tune from other files.
    pub fn play_sound(&mut self, name: &str, bytes: Arc<[u8]>) {
        if tune::is_tune(name)
            && let Some(sound) = self.sound_loader.ready(&bytes)
        {
            self.mixer.play_sound(sound);
        } else if self.loading_sounds.len() < MOST_LOADING {
            self.loading_sounds
                .push(self.sound_loader.load(name, Some(bytes)));
        }
    }

    /// Loops a file, or with `None` our own tune, in place of any other music. Asking for the music
    /// that is already playing does not restart it.
    pub fn play_music(&mut self, name: &str, bytes: Option<Arc<[u8]>>) {
        let music = Some((name.to_owned(), bytes.clone()));
        if self.music != music {
            self.stop_music();
            self.music = music;
            self.loading_music = Some(self.music_loader.load(name, bytes));
        }
    }

    /// Whether the music that was last asked for is still being decoded.
    pub fn is_loading_music(&self) -> bool {
        self.loading_music.is_some()
    }

    /// Stops the music, even if it is still being decoded.
    pub fn stop_music(&mut self) {
        self.music = None;
        self.loading_music = None;
        self.mixer.stop_music();
    }

    /// Scales everything, from 0 to 1. No sample exceeds 0.89 times this, however much plays at
    /// once.
    pub fn set_volume(&mut self, volume: f32) {
        if !volume.is_nan() {
            self.mixer.set_volume(volume.clamp(0.0, 1.0));
        }
    }

    /// Starts the sounds that have been decoded, and reports what has happened. Call this every
    /// game step.
    pub fn poll(&mut self) -> Status {
        if self.playback.is_some() {
            self.start_loaded(Loading::try_take);
        }
        let finished = self.mixer.lines.take_finished();
        let mouth = self.mixer.lines.mouth();
        Status {
            finished,
            speaking: mouth.is_some(),
            sounding: self.mixer.is_sounding(),
            mouth: mouth.unwrap_or_default(),
            notices: self.notices.take(),
        }
    }

    /// What the device has been given since the last call, as one channel, and its rate. The ears
    /// need this to cancel its echo.
    pub fn take_played(&self) -> Option<(Vec<f32>, u32)> {
        self.mixer.shared_mix.take_played()
    }

    /// Advances a captured mix and returns its left and right samples, waiting for any speech or
    /// file that is due. Fractions of a frame carry over to the next call. Empty with
    /// [`Output::Device`].
    pub fn render(&mut self, duration: Duration) -> Vec<[f32; 2]> {
        if self.playback.is_some() {
            return Vec::new();
        }
        self.start_loaded(Loading::wait);
        let before = crate::frames_in(self.rendered);
        self.rendered += duration;
        let mut frames = vec![[0.0; 2]; (crate::frames_in(self.rendered) - before) as usize];
        self.mixer
            .shared_mix
            .render(frames.as_flattened_mut(), 2, SAMPLE_RATE);
        frames
    }

    /// Plays each sound that `take` can get from its loader, and forgets each that failed to load.
    fn start_loaded(&mut self, take: fn(&Loading) -> Result<StaticSoundData, TryRecvError>) {
        for loading in std::mem::take(&mut self.loading_sounds) {
            match take(&loading) {
                Ok(sound) if loading.is_tune => self.mixer.play_sound(sound),
                Ok(sound) => self.mixer.play_file(sound),
                Err(TryRecvError::Empty) => self.loading_sounds.push(loading),
                Err(TryRecvError::Disconnected) => {}
            }
        }
        if let Some(loading) = self.loading_music.take() {
            match take(&loading) {
                Ok(music) => self.mixer.play_music(music),
                Err(TryRecvError::Empty) => self.loading_music = Some(loading),
                Err(TryRecvError::Disconnected) => {}
            }
        }
    }
}
