//! A visit's share of each step of the loop.

use std::time::Duration;

use game::{Action, Chime, Cue, Event, Input, Logged, Output, Percepts, Praise};
use records::Reward;

use super::parts::REWARD_SOUND;
use super::state::{Command, Outcome, Part, REST_S, Visit};
use crate::runner::Runner;

/// A visit is cut short once the child has been away for this long.
const PATIENCE_S: f64 = 300.0;
/// Max says goodbye only to a child who is there within this time.
const GOODBYE_PATIENCE_S: f64 = 10.0;
/// A game that has not begun its session after this long with the child there is passed over.
const LONGEST_UNBEGUN_S: f64 = 30.0;
/// A script that keeps beginning new sessions never runs out of time, so it is stopped this late.
const LONGEST_OVERRUN_S: f64 = 30.0;
/// The most play that a power cut can cause to be played again.
const STORE_EVERY_S: f64 = 5.0;
/// The last token has reached the board this long after it was earned.
const TOKEN_LANDS_S: f64 = 2.0;
/// So near the end of a game, a reward waits for that end.
const NEARLY_OVER_S: f64 = 20.0;

impl Visit {
    /// Sees a step's inputs before the game does, and adds the visit's own.
    pub(crate) fn take_inputs(&mut self, inputs: &mut Vec<Input>, runner: &mut Runner) {
        if std::mem::take(&mut self.has_just_changed) {
            inputs.retain(|input| !matches!(input, Input::Finished(_)));
        }
        let has = |action: Action| inputs.contains(&Input::Therapist(action));
        if has(Action::Skip) && self.is_in_interlude() {
            self.command(Command::Skip);
        }
        // A game that is waiting for the child has no session for this key to stop.
        if has(Action::Stop) && !runner.game.is_in_session() {
            self.end_visit(Outcome::CutShort, runner);
            self.is_over = true;
        }
        if !self.is_in_interlude() {
            inputs.splice(..0, self.actions.drain(..).map(Input::Therapist));
        } else if self.set_aside.is_none() {
            self.actions.clear();
        }
    }

    /// A hand cannot choose a bubble that the child cannot see.
    pub(crate) fn limit_percepts(&self, percepts: &mut Percepts) {
        if self
            .feature()
            .is_some_and(|feature| feature.hides_the_child())
        {
            for player in &mut percepts.players {
                player.hands = Default::default();
            }
        }
    }

    /// Takes in what a step of `dt` gave, and goes on to the next part if this one is over. It adds
    /// its own cues to `output`, and the last lines of any session that it has ended.
    pub(crate) fn follow_step(&mut self, dt: Duration, output: &mut Output, runner: &mut Runner) {
        let was_in_interlude = self.is_in_interlude();
        if !self.is_over {
            self.follow(dt.as_secs_f64(), output, runner);
        }
        for command in std::mem::take(&mut self.commands) {
            if !self.is_over {
                self.obey(command, runner);
            }
        }
        if was_in_interlude {
            output.events.clear();
        }
        output.events.append(&mut self.closing_events);
        output.cues.append(&mut self.cues);
    }

    /// How long it is until the part that is being played ends, if that is known.
    pub(super) fn part_left_s(&self, runner: &Runner) -> Option<f64> {
        match self.now.part {
            Part::Game(_) | Part::Favourite(_) if runner.logbook.is_open() => {
                runner.game.seconds_left()
            }
            Part::Break => Some(self.activity_left_s()),
            Part::Rest => Some(REST_S - self.now.age_s),
            _ => Some(self.now.show.as_ref()?.seconds_left()),
        }
    }

    fn follow(&mut self, dt_s: f64, output: &Output, runner: &mut Runner) {
        for cue in &output.cues {
            match cue {
                Cue::Music(_) => self.now.music = Some(cue.clone()),
                Cue::StopMusic => self.now.music = None,
                _ => {}
            }
        }
        if !self.is_in_interlude() && runner.logbook.is_open() {
            self.has_played = true;
        }
        let is_paused = runner.game.is_paused();
        let was_paused = std::mem::replace(&mut self.now.was_paused, is_paused);
        if let Some(reason) = end_among(&output.events) {
            self.has_met_a_mistake |= reason == "script-error";
            return self.end_part(reason, runner);
        }
        if is_paused {
            return;
        }
        self.count_time(dt_s, runner);
        self.earn(dt_s, &output.events, runner);
        self.play_reward(dt_s, was_paused, runner);
        self.sound_countdown(runner);

        let patience_s = if self.ending.is_some() {
            GOODBYE_PATIENCE_S
        } else {
            PATIENCE_S
        };
        let is_up = self.part_left_s(runner).is_some_and(|left_s| left_s <= 0.0);
        if self.now.alone_s >= patience_s {
            self.stop_part("left", runner);
            self.end_visit(Outcome::NobodyThere, runner);
            self.is_over = true;
        } else if self.now.unbegun_s >= LONGEST_UNBEGUN_S {
            log::warn!(
                "{} never began a session, so the visit goes on without it",
                runner.game.package().files.name
            );
            self.skip(runner);
        } else if self.place.played_s > self.activity_length_s() + LONGEST_OVERRUN_S {
            self.stop_part("finished", runner);
            self.drop_plans();
            self.next_activity();
            self.go_on(runner);
        } else if is_up && self.is_in_interlude() {
            self.stop_interlude(runner);
            self.go_on(runner);
        } else if self.can_spend_board_now(runner) {
            self.set_game_aside(runner);
            self.spend_board();
            self.go_on(runner);
        }
    }

    fn count_time(&mut self, dt_s: f64, runner: &Runner) {
        let game = &runner.game;
        // A break goes by whether or not the child stays for it.
        let is_a_break = matches!(self.now.part, Part::Break | Part::Rest);
        let is_under_way = is_a_break || game.is_in_session() || game.max_is_busy();
        self.board.since_token_s += dt_s;
        if is_under_way {
            self.now.age_s += dt_s;
        } else if game.sees_somebody() {
            self.now.unbegun_s += dt_s;
            self.now.alone_s = 0.0;
        } else {
            self.now.alone_s += dt_s;
        }
        if is_under_way && matches!(self.now.part, Part::Game(_) | Part::Break) {
            self.place.played_s += dt_s;
            self.unstored_s += dt_s;
        }
        if self.unstored_s >= STORE_EVERY_S {
            self.store_place();
        }
    }

    fn earn(&mut self, dt_s: f64, events: &[Logged], runner: &mut Runner) {
        let is_taking_part = matches!(self.now.part, Part::Game(_))
            && runner.game.is_in_session()
            && runner.game.sees_somebody();
        if !is_taking_part || self.place.tokens >= self.board.size {
            return;
        }
        let trials = events.iter().filter_map(|line| match &line.event {
            Event::Trial(trial) => Some(trial),
            _ => None,
        });
        if !self.board.earnings.take_in(dt_s, trials) {
            return;
        }
        self.place.tokens += 1;
        self.board.since_token_s = 0.0;
        self.store_place();
        if runner.game.profile().praise != Praise::None {
            self.cue(Cue::Chime(Chime::Select), runner);
        }
    }

    /// A reward never cuts into a try or into Max's words. A favourite game needs a session of its
    /// own, so it waits for the end of this one.
    fn can_spend_board_now(&self, runner: &Runner) -> bool {
        let game = &runner.game;
        let next_reward = self.board.next_reward();
        let is_a_game = |place: usize| matches!(self.board.rewards[place].0, Reward::Game { .. });
        matches!(self.now.part, Part::Game(_))
            && self.board_is_full()
            && self.board.since_token_s >= TOKEN_LANDS_S
            && !next_reward.is_some_and(is_a_game)
            && game.is_in_session()
            && game.sees_somebody()
            && game.seconds_left() > Some(NEARLY_OVER_S)
            && game.asking().is_none()
            && !game.max_is_busy()
    }

    /// Begins the reward's picture, song or film once Max has announced it, and moves it on.
    fn play_reward(&mut self, dt_s: f64, was_paused: bool, runner: &mut Runner) {
        let (Some(show), &Part::Reward(place)) = (&mut self.now.show, &self.now.part) else {
            return;
        };
        if show.played_s().is_none() {
            if runner.game.is_in_session() && !runner.game.max_is_busy() {
                show.begin();
                if show.has_sound() {
                    self.cue(Cue::Music(Some(REWARD_SOUND.into())), runner);
                }
            }
        } else if was_paused && show.has_sound() {
            // A pause has stopped its sound, which can only be played from the start.
            self.begin_part(Part::Reward(place), runner);
        } else if !runner.voice.is_loading_music() {
            show.advance(dt_s, runner.pace);
        }
    }

    fn sound_countdown(&mut self, runner: &mut Runner) {
        if self.countdown_s(runner).is_some() && !self.now.has_counted_down {
            self.now.has_counted_down = true;
            if !runner.game.profile().calm {
                self.cue(Cue::Chime(Chime::Appear), runner);
            }
        }
    }
}

/// Why a session ended among these events, unless its script has begun another at once.
fn end_among(events: &[Logged]) -> Option<&str> {
    events.iter().rev().find_map(|line| match &line.event {
        Event::Session => Some(None),
        Event::End { reason } => Some(Some(reason.as_str())),
        _ => None,
    })?
}
