//! The loop that steps a game: senses in; sound, log, screen and film out.

mod commentary;
mod controls;
mod film;
mod governor;
mod listener;
mod logbook;
mod meter;
mod photos;
mod speed;
mod voice;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use game::{Cue, Event, Game, Input, Logged, Output, PICTURE_ENDINGS, Package, Senses};
use records::{DataFolder, Step};
use stage::{Display, Pictures, View, WindowOptions};
use vision::monotonic_now;

pub use self::commentary::{commentary, span_of};
pub use self::listener::{Listener, Source, answers, read_sound};
pub use self::{controls::Controls, film::Film, logbook::About, logbook::Logbook, voice::Voice};
use self::{photos::Photos, speed::Speed};
use crate::device::Device;
use crate::eyes::{Eyes, Pace, STEP, Sighting, Timing};
use crate::kiosk::Post;
use crate::messages::{self, Reported};
use crate::player::{PROFILE_CHANGED, Player};

/// A game with everything that it is joined to.
pub struct Session {
    pub game: Game,
    pub player: Player,
    pub data: DataFolder,
    pub eyes: Eyes,
    pub listener: Option<Listener>,
    pub voice: Voice,
    pub logbook: Logbook,
    pub photos: Photos,
    pub film: Option<Film>,
    pub pace: Pace,
    pub device: Device,
}

/// How play went. There may be a log even after a failure.
pub struct Ended {
    pub log: Option<PathBuf>,
    pub outcome: Result<()>,
}

/// What the loop carries from one step to the next.
struct Round<'a> {
    controls: &'a Controls,
    /// With one, play goes on for child after child, and outlasts whatever fails.
    post: Option<Post>,
    speed: Speed,
    lag: Duration,
}

/// The longest wait between two steps in real time.
const TICK: Duration = Duration::from_micros(16_667);
/// Tracking outranks drawing, which matters when the processor does the drawing.
const DRAWING_NICENESS: i32 = 16;
/// A simulated child goes home after this long with nothing logged, or this long in all.
const SIMULATED_PATIENCE: Duration = Duration::from_secs(120);
const SIMULATED_STAMINA: Duration = Duration::from_secs(20 * 60);
const NEXT_PLAYER_KEY: &str = "F2";
const SPEED_KEY: &str = "F3";
const QUIT_KEY: &str = "ESCAPE";
const QUIT: &str = "quit";
const SOURCE_ENDED: &str = "source-ended";

impl Session {
    /// Plays to the end. With a display, this thread draws and the game has one of its own.
    pub fn run(
        self,
        controls: &Controls,
        post: Option<Post>,
        display: Option<Display>,
        fullscreen: bool,
    ) -> Ended {
        let round = Round {
            controls,
            post,
            speed: Speed::new(display.is_some()),
            lag: Duration::ZERO,
        };
        let Some(display) = display else {
            return self.play(round);
        };
        let options = WindowOptions {
            fullscreen,
            pictures: pictures(self.game.package()),
        };
        controls.expect_window();
        std::thread::scope(|threads| {
            let game = threads.spawn(|| {
                let _closes_the_window = controls.until_dropped();
                self.play(round)
            });
            // Threads that the graphics driver starts from here on inherit this, and the others do not.
            rustix::process::nice(DRAWING_NICENESS).ok();
            if let Err(error) = display.run(options, &mut &*controls) {
                log::warn!("{error}. Play goes on without a picture");
            }
            controls.lose_window();
            game.join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    /// Ends any open session at once, and gives what that logged.
    pub fn stop(&mut self, reason: &str) -> Vec<Logged> {
        self.stop_with(reason, None)
    }

    fn stop_with(&mut self, reason: &str, speed: Option<&Speed>) -> Vec<Logged> {
        self.logbook.step(Step::Stopped(reason.into()));
        let Output { cues, events, .. } = self.game.stop(reason);
        self.voice.play(&cues, self.game.package());
        self.photos = Photos::default();
        events
            .iter()
            .for_each(|line| self.logbook.write(line, || speed?.summary()));
        events
    }

    fn play(mut self, mut round: Round) -> Ended {
        let reason = self.steps(&mut round);
        let events = self.stop_with(
            reason.as_ref().map_or("source-failed", |reason| reason),
            Some(&round.speed),
        );
        let is_kiosk = round
            .post
            .take()
            .map(|post| post.finish(&events, &self))
            .is_some();
        let script = if self.logbook.script_failed() && !is_kiosk {
            Err(Reported.into())
        } else {
            Ok(())
        };
        let log = self.logbook.finish(
            &self.game,
            reason
                .as_ref()
                .ok()
                .copied()
                .filter(|reason| ![QUIT, PROFILE_CHANGED].contains(reason)),
        );
        let film = self.film.map_or(Ok(()), Film::finish);
        let (log, logged) =
            log.map_or_else(|error| (None, Err(error.into())), |path| (path, Ok(())));
        Ended {
            log,
            outcome: messages::each([reason.map(drop), logged, film, script], |result| result),
        }
    }

    /// Steps until play is over, and says why, in case the session is still open.
    fn steps(&mut self, round: &mut Round) -> Result<&'static str> {
        let (mut stepped, mut age, mut quiet) = (Instant::now(), Duration::ZERO, Duration::ZERO);
        while !round.controls.should_quit() {
            let waited = if self.pace == Pace::Real {
                self.eyes.wait(stepped + TICK)
            } else {
                Ok(())
            };
            let before = std::mem::replace(&mut stepped, Instant::now());
            let dt = if self.pace == Pace::Real {
                stepped - before
            } else {
                STEP
            };
            if let Some(post) = &mut round.post
                && !post.prepare(dt, self, round.controls)?
            {
                break;
            }
            // The kiosk has done this already, and begins another session instead.
            if round.post.is_none()
                && self.player.is_stale(&self.data)
                && self.player.refresh(&self.data)
            {
                log::warn!(
                    "the child's profile has been changed, so play has ended; start it again"
                );
                return Ok(PROFILE_CHANGED);
            }
            let mut senses = Senses {
                inputs: self.inputs(round),
                ..Senses::default()
            };
            let frame = match (
                waited.and_then(|()| self.see(dt, &mut senses)),
                &mut round.post,
            ) {
                (Ok(Some(frame)), _) => frame,
                (Ok(None), _) => return Ok(SOURCE_ENDED),
                (Err(error), None) => return Err(error),
                (Err(error), Some(post)) => {
                    post.lose_eyes(&error, self);
                    None
                }
            };
            round.lag = frame.map_or(round.lag, |frame| {
                monotonic_now().saturating_sub(frame.captured)
            });
            senses.lag_ms = round.lag.as_millis().try_into().unwrap_or(u16::MAX);
            senses.inputs.extend(self.voice.advance(dt));
            if let Some(listener) = &mut self.listener {
                senses
                    .inputs
                    .extend(listener.advance(dt, &self.game, self.voice.is_sounding())?);
            }
            senses.log_is_behind = self.logbook.is_behind(dt, self.pace);
            let senses = senses.rounded();
            let output = self.game.step(dt, &senses);
            self.logbook.step(Step::Played(dt, senses));
            let is_lively = !output.events.is_empty() || self.game.is_paused();
            (age, quiet) = (
                age + dt,
                if is_lively {
                    Duration::ZERO
                } else {
                    quiet + dt
                },
            );
            if round.speed.step(
                dt,
                monotonic_now(),
                frame,
                round.controls.take_late_pictures(),
            ) {
                round.controls.set_detail(round.speed.level().detail);
                self.logbook
                    .append(round.speed.level_line(self.game.session_time_s()));
            }
            (self.eyes.lite, self.eyes.zone) =
                (round.speed.level().lite, self.device.tracker_zone());
            self.present(dt, output, round);

            let tired = self.eyes.source().is_simulated()
                && (quiet >= SIMULATED_PATIENCE || age >= SIMULATED_STAMINA);
            if round.post.is_none() && (self.logbook.has_ended() || tired) {
                return Ok(SOURCE_ENDED);
            }
        }
        Ok(QUIT)
    }

    /// The keys and clicks that are the game's.
    fn inputs(
        &mut self,
        Round {
            controls,
            post,
            speed,
            ..
        }: &mut Round,
    ) -> Vec<Input> {
        let mut inputs = Vec::new();
        for input in controls.take_inputs() {
            let input = match post {
                Some(post) => post.route(input, &self.device),
                None => Some(input),
            };
            match input {
                Some(stage::Input::Pressed(key)) if key == QUIT_KEY => controls.quit(),
                Some(stage::Input::Pressed(key)) => {
                    self.eyes.hand_over |= key == NEXT_PLAYER_KEY;
                    speed.is_shown ^= key == SPEED_KEY;
                    inputs.extend(self.device.inputs(key, self.game.is_paused()));
                }
                Some(stage::Input::Released(key)) if self.device.action(&key).is_none() => {
                    inputs.push(Input::Released(key))
                }
                Some(stage::Input::Clicked(word)) => inputs.push(Input::Clicked(word)),
                _ => {}
            }
        }
        inputs.extend(
            post.iter_mut()
                .flat_map(Post::take_actions)
                .map(Input::Therapist),
        );
        inputs
    }

    /// Adds who is in view, and gives the timing of any new frame. `None` once the source has ended.
    fn see(&mut self, dt: Duration, senses: &mut Senses) -> Result<Option<Option<Timing>>> {
        Ok(match self.eyes.look(dt, &self.game)? {
            Sighting::People { people, timing, .. } => {
                senses.people.clone_from(people);
                if self.device.mirrored {
                    senses
                        .people
                        .iter_mut()
                        .for_each(|person| person.skeleton = person.skeleton.mirrored());
                }
                Some(timing.take())
            }
            Sighting::CameraFailed => {
                senses.camera_failed = true;
                Some(None)
            }
            Sighting::Ended => None,
        })
    }

    fn present(
        &mut self,
        dt: Duration,
        output: Output,
        Round {
            controls,
            post,
            speed,
            ..
        }: &mut Round,
    ) {
        // A photo belongs to the session that this step may end.
        output.cues.iter().for_each(|cue| self.photograph(cue));
        self.log(&output, speed);
        let Output {
            cues,
            problem,
            events,
            ..
        } = output;
        problem.inspect(|problem| messages::problem(problem));
        self.voice.play(&cues, self.game.package());
        let mut scene = self.game.scene();
        let simulated = self
            .eyes
            .source()
            .is_simulated()
            .then(|| self.game.package().words.simulated.clone());
        let paused = self.game.is_paused().then(|| "Paused".into());
        scene.badge = [simulated, paused, speed.line()]
            .into_iter()
            .flatten()
            .reduce(|first, second| format!("{first}. {second}"));
        let photo = scene
            .album
            .as_ref()
            .and_then(|page| self.photos.get(page.photo));
        let mut view = View {
            scene,
            mouth: self.voice.mouth(),
            photo,
            panel: None,
        };
        if let Some(film) = &mut self.film {
            film.add(dt, &view, cues);
        }
        if let Some(post) = post {
            post.observe(&events, self);
            view = post.dress(view, speed.latest(), self, controls);
        }
        controls.show(view);
    }

    fn log(&mut self, Output { events, cues, .. }: &Output, speed: &mut Speed) {
        for (at, line) in events.iter().enumerate() {
            if line.event != Event::Session {
                self.logbook.write(line, || speed.summary());
                continue;
            }
            self.logbook.begin(&self.game, &events[at..], cues);
            speed.restart();
            if speed.has_stepped_down() {
                self.logbook.append(speed.level_line(0.0));
            }
        }
    }

    fn photograph(&mut self, cue: &Cue) {
        match (cue, self.eyes.picture()) {
            (&Cue::Photo(number), Some(picture)) => {
                let photo = self.photos.take(number, picture, self.device.mirrored);
                if let Some(photo) =
                    photo.filter(|_| self.game.profile().photos == game::Photos::Keep)
                {
                    self.logbook.attach(format!("photo-{number:04}.jpg"), photo);
                }
            }
            (Cue::DropPhotos, _) => self.photos = Photos::default(),
            _ => {}
        }
    }
}

fn pictures(package: &Package) -> Pictures {
    package
        .files
        .with_endings(&PICTURE_ENDINGS)
        .map(|(name, bytes)| (name.into(), bytes.clone()))
        .collect()
}
