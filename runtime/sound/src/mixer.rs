//! Mixes spoken lines, effects and music. The music is turned down under speech, and everything
//! passes through a limiter.

mod ducker;
mod limiter;
mod lines;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};

use self::ducker::Ducker;
use self::limiter::Limiter;
pub(crate) use self::lines::{LineQueue, LineSender};
use crate::output::{SharedMix, SharedMixBackend};

pub(crate) struct Mixer {
    pub lines: LineQueue,
    pub shared_mix: SharedMix,
    sounds: TrackHandle,
    notes: TrackHandle,
    music: TrackHandle,
    playing_music: Option<StaticSoundHandle>,
    playing_files: Vec<StaticSoundHandle>,
    /// The bits of an `f32` from 0 to 1, which the limiter reads.
    volume: Arc<AtomicU32>,
    _manager: AudioManager<SharedMixBackend>,
}

/// The most sounds that play at once. More would only be a din, and are dropped.
const MOST_SOUNDS: usize = 16;
/// Single notes ring on over one another. They have their own room, so they never crowd out a sound.
const MOST_NOTES: usize = 48;
/// Songs are mastered much louder than speech.
const MUSIC_DECIBELS: f32 = -7.0;
/// The fade is short, because a game of statues needs the music to stop at a clear moment.
const MUSIC_FADE: Duration = Duration::from_millis(120);

impl Mixer {
    /// With `waits_for_speech`, the mix blocks until speech that is still being made arrives.
    /// Without, it plays silence meanwhile.
    pub fn new(waits_for_speech: bool) -> Self {
        const ROOM: &str = "a new manager has room for three tracks and a sound";
        let volume = Arc::new(AtomicU32::new(1.0_f32.to_bits()));
        let main_track_builder =
            MainTrackBuilder::new().with_built_effect(Box::new(Limiter::new(volume.clone())));
        let Ok(mut manager) = AudioManager::<SharedMixBackend>::new(AudioManagerSettings {
            main_track_builder,
            ..Default::default()
        });
        let (lines, player) = LineQueue::new(waits_for_speech);
        let ducker = Box::new(Ducker::new(lines.progress()));
        let music = TrackBuilder::new()
            .volume(MUSIC_DECIBELS)
            .with_built_effect(ducker);
        manager.play(player).expect(ROOM);
        Self {
            lines,
            shared_mix: manager.backend_mut().shared_mix(),
            sounds: manager
                .add_sub_track(TrackBuilder::new().sound_capacity(MOST_SOUNDS))
                .expect(ROOM),
            notes: manager
                .add_sub_track(TrackBuilder::new().sound_capacity(MOST_NOTES))
                .expect(ROOM),
            music: manager.add_sub_track(music).expect(ROOM),
            playing_music: None,
            playing_files: Vec::new(),
            volume,
            _manager: manager,
        }
    }

    pub fn play_sound(&mut self, sound: StaticSoundData) {
        let _dropped_if_full = self.sounds.play(sound);
    }

    pub fn play_note(&mut self, note: StaticSoundData) {
        let _dropped_if_full = self.notes.play(note);
    }

    /// Plays one of the game's own sounds, and keeps track of it for [`Self::is_sounding`].
    pub fn play_file(&mut self, sound: StaticSoundData) {
        if let Ok(handle) = self.sounds.play(sound) {
            self.playing_files.push(handle);
        }
    }

    /// Whether any sound that [`play_file`](Self::play_file) began is still playing.
    pub fn is_sounding(&mut self) -> bool {
        self.playing_files
            .retain(|file| file.state() != PlaybackState::Stopped);
        !self.playing_files.is_empty()
    }

    pub fn play_music(&mut self, music: StaticSoundData) {
        self.stop_music();
        let looped = music.loop_region(..).fade_in_tween(fade());
        self.playing_music = self.music.play(looped).ok();
    }

    pub fn stop_music(&mut self) {
        if let Some(mut playing) = self.playing_music.take() {
            playing.stop(fade());
        }
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume.store(volume.to_bits(), Ordering::Relaxed);
    }
}

fn fade() -> Tween {
    Tween {
        duration: MUSIC_FADE,
        ..Tween::default()
    }
}
