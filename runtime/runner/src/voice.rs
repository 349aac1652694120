//! Plays the game's cues, and tells it when a line is over.

mod sound_check;

use std::time::Duration;

use game::{Chime, Cue, Input, Package, Profile, SOUND_ENDINGS, TimedVoice};
use nets::Store;
use records::DataFolder;
use sound::{Effect, Output, Speaker, Status};

pub use self::sound_check::SoundCheck;
use crate::device::Device;
use crate::native_voices::{self, BackgroundMaker};

pub enum Voice {
    /// Nothing is played. Each line is taken to last as long as its length suggests.
    Timed(TimedVoice),
    /// The speaker, what it last reported, and what makes lines for the languages' own voices.
    Aloud(Box<Speaker>, Status, Option<BackgroundMaker>),
}

impl Voice {
    pub fn timed() -> Self {
        Self::Timed(TimedVoice::default())
    }

    pub fn aloud(
        package: &Package,
        profile: &Profile,
        device: &Device,
        data: &DataFolder,
        store: &Store,
    ) -> Self {
        let mut speaker = speaker(
            Output::Device(device.speaker.clone()),
            package,
            profile,
            data,
            store,
        );
        speaker.set_volume(profile.loudness() * device.volume);
        let mut voice = Self::Aloud(
            Box::new(speaker),
            Default::default(),
            BackgroundMaker::new(data, store),
        );
        voice.prepare(package);
        voice
    }

    /// Has a game's lines and short sounds made ahead.
    pub fn prepare(&mut self, package: &Package) {
        let Self::Aloud(speaker, ..) = self else {
            return;
        };
        let pronunciations = package.pronunciations();
        let spoken = package
            .fixed_lines()
            .into_iter()
            .filter(|line| package.files.recording_of(line).is_none())
            .map(|line| pronunciations.respell(&line));
        speaker.prepare(spoken.collect());
        prepare_sounds(speaker, package);
    }

    /// Music has been asked for, and has not begun because it is still being decoded.
    pub fn is_loading_music(&self) -> bool {
        matches!(self, Self::Aloud(speaker, ..) if speaker.is_loading_music())
    }

    pub fn set_volume(&mut self, profile: &Profile, device: &Device) {
        if let Self::Aloud(speaker, ..) = self {
            speaker.set_volume(profile.loudness() * device.volume);
        }
    }

    /// Reports the lines that ended in the last `dt`.
    pub fn advance(&mut self, dt: Duration) -> Vec<Input> {
        match self {
            Self::Timed(voice) => {
                voice.advance(dt);
                voice.finished().into_iter().collect()
            }
            Self::Aloud(speaker, status, _) => {
                *status = poll(speaker);
                status.finished.drain(..).map(Input::Finished).collect()
            }
        }
    }

    /// Makes lines ahead for as long as the wall is idle.
    pub fn use_idle_time(&mut self, dt: Duration, is_idle: bool) {
        if let Self::Aloud(.., Some(maker)) = self {
            maker.advance(dt, is_idle);
        }
    }

    pub fn play(&mut self, cues: &[Cue], package: &Package) {
        for cue in cues {
            match self {
                Self::Aloud(speaker, ..) => perform(speaker, cue, package),
                Self::Timed(voice) => voice.play(cue),
            }
        }
    }

    pub fn mouth(&self) -> stage::Mouth {
        match self {
            Self::Timed(_) => Default::default(),
            Self::Aloud(_, status, _) => mouth(status),
        }
    }

    /// What has gone to the loudspeaker since the last call, and its rate.
    pub(crate) fn take_played(&self) -> Option<(Vec<f32>, u32)> {
        match self {
            Self::Timed(_) => None,
            Self::Aloud(speaker, ..) => speaker.take_played(),
        }
    }

    /// One of the game's own sounds is playing.
    pub fn is_sounding(&self) -> bool {
        matches!(self, Self::Aloud(_, status, _) if status.sounding)
    }
}

/// A speaker in the game's language, at the child's loudness.
pub fn speaker(
    output: Output,
    package: &Package,
    profile: &Profile,
    data: &DataFolder,
    store: &Store,
) -> Speaker {
    let language = &package.words.language;
    native_voices::warn_if_not_installed(language, store);
    let stored = native_voices::stored_lines(package, data, store);
    let mut speaker = Speaker::with_stored_lines(output, store.clone(), language, stored);
    speaker.set_volume(profile.loudness());
    speaker
}

/// Has the game's short sounds made ready, so that they start at once.
fn prepare_sounds(speaker: &mut Speaker, package: &Package) {
    let (mut tunes, mut files) = (Vec::new(), Vec::new());
    for (name, bytes) in package.files.with_endings(&SOUND_ENDINGS) {
        if sound::is_tune(name) {
            tunes.push(bytes.clone());
        } else {
            files.push(bytes.clone());
        }
    }
    speaker.prepare_tunes(tunes);
    speaker.prepare_files(files);
}

/// Gives the speaker's status, and logs any warnings in it.
pub fn poll(speaker: &mut Speaker) -> Status {
    let status = speaker.poll();
    for notice in status.notices.iter() {
        log::warn!("{notice}");
    }
    status
}

pub fn mouth(status: &Status) -> stage::Mouth {
    let sound::Mouth { open, wide, round } = status.mouth;
    stage::Mouth { open, wide, round }
}

pub fn perform(speaker: &mut Speaker, cue: &Cue, package: &Package) {
    let file = |name: &str| {
        package
            .files
            .find(name, &SOUND_ENDINGS)
            .map(|(_, bytes)| bytes.clone())
    };
    match cue {
        Cue::Say { id, text } => {
            let spoken = package.pronunciations().respell(text);
            match package.files.recording_of(text) {
                Some(recording) => speaker.say_recording(*id, &spoken, recording.clone()),
                None => speaker.say(*id, &spoken),
            }
        }
        Cue::StopSpeaking => speaker.stop_speaking(),
        Cue::Chime(chime) => speaker.effect(match *chime {
            Chime::Appear => Effect::Appear,
            Chime::Select => Effect::Select,
            Chime::Match => Effect::Match,
            Chime::Celebrate(variation) => Effect::Celebrate(variation),
        }),
        Cue::Sound(name) => {
            if let Some(bytes) = file(name) {
                speaker.play_sound(name, bytes);
            }
        }
        Cue::Music(Some(name)) => speaker.play_music(name, file(name)),
        Cue::Music(None) => speaker.play_music("", None),
        Cue::StopMusic => speaker.stop_music(),
        Cue::Note { pitch, instrument } => speaker.play_note(*pitch, instrument.name()),
        Cue::Photo(_) | Cue::DropPhotos => {}
    }
}
