//! Draws and mixes a session off screen, on a thread of its own.

mod encoder;

use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Result;
use crossbeam_channel::{Receiver, Sender};
use game::{Cue, Package, Photos, Profile};
use indicatif::{ProgressBar, ProgressStyle};
use nets::Store;
use records::DataFolder;
use sound::{LineMaker, Output, Speaker, StoredLines};
use stage::{Offscreen, View};

pub(crate) use self::encoder::Encoder;
use crate::clock::STEP;
use crate::{native_voices, voice};

/// A film in the making. Drawing may fall behind play, and catches up afterwards.
pub struct Film {
    shots: Sender<Shot>,
    /// The cues since the last shot.
    cues: Vec<Cue>,
    /// The game that has taken over since the last shot, if one has.
    new_game: Option<NewGame>,
    /// The time since the last shot.
    unfilmed: Duration,
    /// A film is a stored copy, so it shows photos only with consent to keep them.
    shows_photos: bool,
    progress: ProgressBar,
    thread: JoinHandle<Result<()>>,
}

struct Shot {
    view: View,
    cues: Vec<Cue>,
    new_game: Option<NewGame>,
}

/// A game that takes over in the middle of a film.
struct NewGame {
    package: Arc<Package>,
    /// If the game needs a voice of its own, the child's settings for that.
    new_voice: Option<Profile>,
}

/// Makes the film's sound.
struct Soundtrack {
    package: Arc<Package>,
    speaker: Speaker,
    native: Option<(LineMaker, StoredLines)>,
    data: DataFolder,
    store: Store,
}

const SIZE: (u32, u32) = (960, 540);
/// Half an hour of shots, at about a kilobyte each. Only past that does play wait for the film.
const BACKLOG: usize = 30 * 60 * 30;
/// The last scene stays this long, so that the last word is not cut off.
const CLOSING_SHOTS: usize = 20;

impl Film {
    /// Fails at once if the film could not be drawn or saved.
    pub fn start(
        out: &Path,
        package: &Arc<Package>,
        profile: &Profile,
        data: &DataFolder,
        store: &Store,
    ) -> Result<Self> {
        let encoder = Encoder::start(out, SIZE)?;
        let stage = Offscreen::new(SIZE.0, SIZE.1, crate::games::pictures(package))?;
        let (shots, queue) = crossbeam_channel::unbounded();
        let progress = ProgressBar::hidden();
        let soundtrack = Soundtrack::new(package.clone(), profile, data, store);
        let bar = progress.clone();
        let work = move || shoot(queue, stage, soundtrack, encoder, &bar);
        let thread = std::thread::Builder::new()
            .name("film".into())
            .spawn(work)?;
        Ok(Self {
            shots,
            cues: Vec::new(),
            new_game: None,
            unfilmed: Duration::ZERO,
            shows_photos: profile.photos == Photos::Keep,
            progress,
            thread,
        })
    }

    /// Takes the sounds of the shots to come from `package`, whose pictures come with their views.
    pub(crate) fn change_game(
        &mut self,
        package: &Arc<Package>,
        profile: &Profile,
        needs_new_voice: bool,
    ) {
        let still_needed = self.new_game.take().and_then(|game| game.new_voice);
        self.new_game = Some(NewGame {
            package: package.clone(),
            new_voice: needs_new_voice.then(|| profile.clone()).or(still_needed),
        });
    }

    /// Adds the last `dt` of play.
    pub fn add(&mut self, dt: Duration, view: &View, cues: Vec<Cue>) {
        self.cues.extend(cues);
        self.unfilmed += dt;
        while self.unfilmed >= STEP {
            self.unfilmed -= STEP;
            while self.shots.len() >= BACKLOG && !self.thread.is_finished() {
                std::thread::sleep(STEP);
            }
            let mut view = view.clone();
            if !self.shows_photos {
                view.photo = None;
            }
            self.shots
                .send(Shot {
                    view,
                    cues: std::mem::take(&mut self.cues),
                    new_game: self.new_game.take(),
                })
                .ok();
        }
    }

    /// Waits until the film is saved.
    pub fn finish(self) -> Result<()> {
        let Self {
            shots,
            progress,
            thread,
            ..
        } = self;
        progress.set_style(ProgressStyle::with_template(
            "filming {wide_bar} {eta} left",
        )?);
        progress.set_length(progress.position() + shots.len() as u64);
        progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        drop(shots);
        let saved = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        progress.finish_and_clear();
        saved
    }
}

impl Soundtrack {
    fn new(package: Arc<Package>, profile: &Profile, data: &DataFolder, store: &Store) -> Self {
        Self {
            speaker: voice::speaker(Output::Capture, &package, profile, data, store),
            native: native_voices::stored_lines(&package, data, store)
                .map(|lines| (LineMaker::new(store), lines)),
            package,
            data: data.clone(),
            store: store.clone(),
        }
    }

    fn change_game(&mut self, NewGame { package, new_voice }: NewGame) {
        match new_voice {
            Some(profile) => *self = Self::new(package, &profile, &self.data, &self.store),
            None => self.package = package,
        }
    }

    fn perform(&mut self, cue: &Cue) {
        let package = &self.package;
        // A film can wait, so all of its lines are in the language's own voice.
        if let (Cue::Say { text, .. }, Some((maker, lines))) = (cue, &mut self.native)
            && package.files.recording_of(text).is_none()
            && let Err(error) = maker.make(lines, &package.pronunciations().respell(text))
        {
            log::warn!("the film goes on with an English accent: {error}");
            self.native = None;
        }
        voice::perform(&mut self.speaker, cue, package);
    }
}

fn shoot(
    queue: Receiver<Shot>,
    mut stage: Offscreen,
    mut soundtrack: Soundtrack,
    mut encoder: Encoder,
    progress: &ProgressBar,
) -> Result<()> {
    let mut take = |view: &View, speaker: &mut Speaker| {
        let sound = speaker.render(STEP);
        let view = View {
            mouth: voice::mouth(&voice::poll(speaker)),
            ..view.clone()
        };
        encoder.add(stage.draw(&view)?, &sound)
    };
    let mut last = None;
    for shot in queue {
        if let Some(game) = shot.new_game {
            soundtrack.change_game(game);
        }
        for cue in &shot.cues {
            soundtrack.perform(cue);
        }
        take(&shot.view, &mut soundtrack.speaker)?;
        progress.inc(1);
        last = Some(shot.view);
    }
    if let Some(view) = last {
        for _ in 0..CLOSING_SHOTS {
            take(&view, &mut soundtrack.speaker)?;
        }
    }
    encoder.finish()
}
