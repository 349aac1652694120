//! The loop that steps a game. Each step gathers the senses, runs the game, and sends what it gives
//! to the log, the loudspeaker, the film and the screen.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use game::{Cue, Event, Input, Output, Percepts, Senses};
use records::Step;
use stage::{Display, View, WindowOptions};
use vision::monotonic_now;

use crate::clock::{Pace, STEP};
use crate::controls::Controls;
use crate::film::Film;
use crate::hooks::{Flow, LoopHooks, QUIT, SOURCE_ENDED};
use crate::people::{Sighting, Timing};
use crate::photos::Photos;
use crate::player::PROFILE_CHANGED;
use crate::runner::Runner;
use crate::speed::SpeedMonitor;
use crate::{games, messages};

/// How play went. There may be a log even after a failure.
pub struct PlayResult {
    /// The last of `logs`.
    pub log: Option<PathBuf>,
    /// The log of each session, in turn.
    pub logs: Vec<PathBuf>,
    pub outcome: Result<()>,
}

/// What the loop carries from one step to the next.
struct PlayLoop<'a> {
    runner: Runner,
    hooks: Box<dyn LoopHooks>,
    controls: &'a Controls,
    speed: SpeedMonitor,
    /// How old the latest frame was when it reached the game.
    lag: Duration,
}

/// The longest wait between two steps in real time.
const TICK: Duration = Duration::from_micros(16_667);
/// Drawing has a lower priority than tracking, which matters when the processor does the drawing.
const DRAWING_NICENESS: i32 = 16;
/// It swaps two players of a group. With one player, it has the next person followed.
pub const SWAP_KEY: &str = "F2";
const SPEED_KEY: &str = "F3";
const QUIT_KEY: &str = "ESCAPE";

impl Runner {
    /// Plays to the end. With a display, this thread draws and the game has a thread of its own.
    pub fn run(
        self,
        hooks: Box<dyn LoopHooks>,
        controls: &Controls,
        display: Option<Display>,
        fullscreen: bool,
    ) -> PlayResult {
        let play_loop = PlayLoop {
            runner: self,
            hooks,
            controls,
            speed: SpeedMonitor::new(display.is_some()),
            lag: Duration::ZERO,
        };
        let Some(display) = display else {
            return play_loop.play();
        };
        let options = WindowOptions {
            fullscreen,
            pictures: games::pictures(play_loop.runner.game.package()),
        };
        controls.expect_window();
        std::thread::scope(|threads| {
            let game = threads.spawn(|| {
                let _closes_the_window = controls.window_guard();
                play_loop.play()
            });
            // The graphics driver's threads start after this and inherit it. The game's does not.
            rustix::process::nice(DRAWING_NICENESS).ok();
            if let Err(error) = display.run(options, &mut &*controls) {
                log::warn!("{error}. Play goes on without a picture");
            }
            controls.lose_window();
            game.join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

impl PlayLoop<'_> {
    /// Steps until play is over, and then closes the log and the film, even after a failure.
    fn play(mut self) -> PlayResult {
        let stopped = self.step_until_stopped();
        let reason = *stopped.as_ref().unwrap_or(&"source-failed");
        let was_a_visit = self.hooks.visit().is_some();
        if let Some(visit) = self.hooks.visit() {
            visit.abandon(&mut self.runner);
        }
        let events = self.runner.stop_with_speed(reason, Some(&self.speed));
        let hooks_finished = self.hooks.finish(&events, &self.runner);

        let Runner {
            game,
            mut logbook,
            film,
            people,
            ..
        } = self.runner;
        if stopped.is_ok() && !was_a_visit && ![QUIT, PROFILE_CHANGED].contains(&reason) {
            logbook.log_if_never_begun(&game, reason, people.has_had_view_trouble());
        }
        let (logs, logged) = match logbook.finish() {
            Ok(paths) => (paths, Ok(())),
            Err(error) => (Vec::new(), Err(error.into())),
        };
        let filmed = film.map_or(Ok(()), Film::finish);
        let results = [stopped.map(drop), logged, filmed, hooks_finished];
        PlayResult {
            log: logs.last().cloned(),
            logs,
            outcome: messages::each(results, |result| result),
        }
    }

    /// Gives the reason why play is over.
    fn step_until_stopped(&mut self) -> Result<&'static str> {
        let mut last_step = Instant::now();
        while !self.controls.should_quit() {
            let mut tracked = Ok(());
            let mut dt = STEP;
            if self.runner.pace == Pace::Real {
                tracked = self.runner.people.wait(last_step + TICK);
                let now = Instant::now();
                dt = now - last_step;
                last_step = now;
            }
            if let Flow::Stop(reason) = self.step(dt, tracked)? {
                return Ok(reason);
            }
        }
        Ok(QUIT)
    }

    /// Plays the next `dt`. `tracked` is an error if the tracker failed while the loop waited for
    /// it.
    fn step(&mut self, dt: Duration, tracked: Result<()>) -> Result<Flow> {
        let flow = self
            .hooks
            .before_step(dt, &mut self.runner, self.controls)?;
        if flow != Flow::Continue {
            return Ok(flow);
        }
        let mut senses = Senses {
            inputs: self.take_inputs(),
            ..Senses::default()
        };
        let mut new_frame = None;
        let runner = &mut self.runner;
        match tracked.and_then(|()| runner.people.look(dt, &runner.game)) {
            Ok(Sighting::People { people, timing, .. }) => {
                senses.people.clone_from(people);
                new_frame = timing.take();
            }
            Ok(Sighting::CameraFailed) => senses.camera_failed = true,
            Ok(Sighting::Ended) => return Ok(Flow::Stop(SOURCE_ENDED)),
            Err(error) => self.hooks.source_failed(error, runner)?,
        }
        if let Some(frame) = new_frame {
            self.lag = monotonic_now().saturating_sub(frame.arrival.captured);
        }
        let mut senses = self.complete(senses, dt)?;
        if let Some(visit) = self.hooks.visit() {
            visit.take_inputs(&mut senses.inputs, &mut self.runner);
        }

        let mut percepts = self.runner.game.perceive(dt, &senses);
        if let Some(visit) = self.hooks.visit() {
            visit.limit_percepts(&mut percepts);
        }
        self.measure_player(dt, &senses, &percepts);
        let output = self.runner.game.respond(dt, &percepts);

        if self.is_recording() {
            self.runner.logbook.step(Step::Played {
                dt,
                senses,
                percepts: percepts.players,
                course: self.runner.game.course().clone(),
            });
        }
        self.measure_speed(dt, new_frame);
        let Runner { game, voice, .. } = &mut self.runner;
        let is_in_use = game.is_in_session() || game.sees_somebody();
        voice.use_idle_time(dt, game.is_paused() || !is_in_use);
        Ok(self.present(dt, output))
    }

    /// Has the log measure each child in each new frame, unless play is paused.
    fn measure_player(&mut self, dt: Duration, senses: &Senses, percepts: &Percepts) {
        let is_new_frame = std::mem::take(&mut self.runner.people.is_fresh);
        if !self.is_recording() {
            return;
        }
        let Runner { game, logbook, .. } = &mut self.runner;
        logbook.pass_time(dt, game);
        if is_new_frame && !game.is_paused() {
            logbook.measure(senses, percepts);
        }
    }

    /// Nothing is kept of a visit's interludes, even while a session waits for one to end.
    fn is_recording(&mut self) -> bool {
        let visit = self.hooks.visit();
        visit.is_none_or(|visit| !visit.is_in_interlude())
    }

    /// Takes the keys and clicks since the last step, and gives those that are the game's.
    fn take_inputs(&mut self) -> Vec<Input> {
        let Runner {
            device,
            game,
            people,
            ..
        } = &mut self.runner;
        let mut inputs = Vec::new();
        for input in self.controls.take_inputs() {
            match self.hooks.route(input, device, game.package()) {
                Some(stage::Input::Pressed(key)) if key == QUIT_KEY => self.controls.quit(),
                Some(stage::Input::Pressed(key)) if key == SWAP_KEY && game.player_count() > 1 => {
                    inputs.push(Input::Therapist(game::Action::Swap));
                }
                Some(stage::Input::Pressed(key)) => {
                    if key == SWAP_KEY {
                        people.hand_over = true;
                    }
                    if key == SPEED_KEY {
                        self.speed.is_shown = !self.speed.is_shown;
                    }
                    inputs.extend(device.inputs(key, game.is_paused()));
                }
                Some(stage::Input::Released(key)) if device.action(&key).is_none() => {
                    inputs.push(Input::Released(key));
                }
                Some(stage::Input::Clicked(word)) => inputs.push(Input::Clicked(word)),
                _ => {}
            }
        }
        for (place, action) in self.hooks.take_actions_for_one() {
            inputs.push(Input::TherapistFor(place, action));
        }
        inputs.extend(self.hooks.take_actions().into_iter().map(Input::Therapist));
        inputs
    }

    /// Adds all that does not come from the camera or the keys. The result is rounded to what a
    /// recording can hold, so that a replay gives the game exactly the same senses.
    fn complete(&mut self, mut senses: Senses, dt: Duration) -> Result<Senses> {
        let runner = &mut self.runner;
        if runner.device.mirrored {
            for person in &mut senses.people {
                person.skeleton = person.skeleton.mirrored();
            }
        }
        runner.people.seat(dt, &mut senses, &runner.game);
        senses.view_trouble = runner.people.view_trouble();
        senses.lag_ms = self.lag.as_millis().try_into().unwrap_or(u16::MAX);
        senses.inputs.extend(runner.voice.advance(dt));
        if let Some(listener) = &mut runner.listener {
            let heard = listener.advance(dt, &runner.game, &runner.voice)?;
            senses.inputs.extend(heard);
        }
        senses.log_is_behind = runner.logbook.is_behind(dt, runner.pace);
        Ok(senses.rounded())
    }

    /// Times the step, and sets how finely the next is tracked and drawn.
    fn measure_speed(&mut self, dt: Duration, new_frame: Option<Timing>) {
        let runner = &mut self.runner;
        let late_pictures = self.controls.take_late_pictures();
        let level_has_changed = self
            .speed
            .step(dt, monotonic_now(), new_frame, late_pictures);
        if level_has_changed {
            self.controls.set_detail(self.speed.level().detail);
            let visit = self.hooks.visit();
            let waiting_at_s = visit.and_then(|visit| visit.waiting_session_time_s());
            let time_s = waiting_at_s.unwrap_or(runner.game.session_time_s());
            runner.logbook.append(self.speed.level_line(time_s));
        }
        runner.people.lite = self.speed.level().lite;
        runner.people.zone = runner.device.tracker_zone();
    }

    fn present(&mut self, dt: Duration, mut output: Output) -> Flow {
        if self.is_recording() {
            // Photos are taken before the log is written, since this step may close their session.
            for cue in &output.cues {
                self.photograph(cue);
            }
            self.log(&output);
        }
        if let Some(problem) = &output.problem {
            messages::problem(problem);
        }
        self.runner
            .voice
            .play(&output.cues, self.runner.game.package());
        if let Some(visit) = self.hooks.visit() {
            visit.follow_step(dt, &mut output, &mut self.runner);
        }
        let mut view = self.view();
        if let Some(visit) = self.hooks.visit() {
            visit.decorate(&mut view, &self.runner);
        }
        if let Some(film) = &mut self.runner.film {
            film.add(dt, &view, output.cues);
        }
        let flow = self.hooks.after_step(dt, &output.events, &mut self.runner);
        let view = self
            .hooks
            .decorate(view, self.speed.latest(), &self.runner, self.controls);
        self.controls.show(view);
        flow
    }

    fn view(&self) -> View {
        let Runner {
            game,
            people,
            photos,
            voice,
            ..
        } = &self.runner;
        let mut remarks = Vec::new();
        if people.source().is_simulated() {
            remarks.push(game.package().words.simulated.clone());
        }
        if game.is_paused() {
            remarks.push(game.package().remark("Paused"));
        }
        remarks.extend(people.remark().map(String::from));
        if self.speed.is_shown {
            remarks.push(self.speed.latest().into());
        }
        let mut scene = game.scene();
        scene.badge = if remarks.is_empty() {
            None
        } else {
            Some(remarks.join(". "))
        };
        let photo = scene.album.as_ref().and_then(|page| photos.get(page.photo));
        View {
            mouth: voice.mouth(),
            photo,
            ..View::from(scene)
        }
    }

    fn log(&mut self, Output { events, cues, .. }: &Output) {
        let Runner { game, logbook, .. } = &mut self.runner;
        for (place, line) in events.iter().enumerate() {
            if line.event != Event::Session {
                logbook.write_for_each(game, line, || self.speed.summary());
                continue;
            }
            logbook.begin(game, &events[place..], cues);
            self.speed.restart();
            if self.speed.has_stepped_down() {
                logbook.append(self.speed.level_line(0.0));
            }
        }
    }

    fn photograph(&mut self, cue: &Cue) {
        let runner = &mut self.runner;
        match (cue, runner.people.picture()) {
            (&Cue::Photo(number), Some(picture)) => {
                let photo = runner.photos.take(number, picture, runner.device.mirrored);
                if let Some(photo) = photo
                    && runner.game.profile().photos == game::Photos::Keep
                {
                    runner
                        .logbook
                        .attach(format!("photo-{number:04}.jpg"), photo);
                }
            }
            (Cue::DropPhotos, _) => runner.photos = Photos::default(),
            _ => {}
        }
    }
}
