//! Carries out what the therapist asks of a visit, and what the machine forces on it.

use game::{Action, Logged};
use records::Activity;

use super::state::{Command, Due, Outcome, Part, Visit};
use crate::runner::Runner;

impl Visit {
    /// Has `command` carried out at the end of the next step, even if play is paused.
    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Ends any open session for this `reason`, and gives its last lines. The visit goes on with
    /// what was left of that activity, if the same child is still the one who plays.
    pub fn interrupt(&mut self, reason: &str, runner: &mut Runner) -> Vec<Logged> {
        self.stop_part(reason, runner);
        self.drop_plans();
        if runner.player.identity() != self.identity.as_deref() {
            self.end_visit(Outcome::CutShort, runner);
        }
        self.go_on(runner);
        std::mem::take(&mut self.closing_events)
    }

    /// Ends the visit at once, so that it can be taken up later. The runner is left with the game
    /// whose session is open, if one is, and it is for the caller to stop that.
    pub fn abandon(&mut self, runner: &mut Runner) {
        self.stop_interlude(runner);
        self.return_to_game(runner);
        self.store_place();
        self.ending.get_or_insert(Outcome::CutShort);
        self.is_over = true;
    }

    pub(super) fn obey(&mut self, command: Command, runner: &mut Runner) {
        match command {
            Command::Skip => self.skip(runner),
            Command::Lengthen => self.lengthen(runner),
            Command::PlayNext(place) => self.play_next(place),
            Command::Break if self.ending.is_some() => {}
            Command::Break => {
                self.take_a_break(runner);
                self.go_on(runner);
            }
            Command::End => {
                self.end_visit(Outcome::Finished, runner);
                self.agenda.push_back(Due::Part(Part::Goodbye));
                self.go_on(runner);
            }
        }
    }

    pub(super) fn skip(&mut self, runner: &mut Runner) {
        if !self.is_in_interlude() && runner.logbook.is_open() {
            return self.actions.push(Action::EndActivity);
        }
        self.stop_interlude(runner);
        if matches!(
            self.now.part,
            Part::Announcement | Part::Choice | Part::Game(_)
        ) {
            self.drop_plans();
            self.next_activity();
        }
        self.go_on(runner);
    }

    fn lengthen(&mut self, runner: &Runner) {
        let is_in_game = self.set_aside.is_some() || !self.is_in_interlude();
        if is_in_game && runner.logbook.is_open() {
            self.actions.push(Action::MoreTime);
        }
        match self.now.part {
            Part::Favourite(_) => return,
            Part::Rest => {
                self.now.age_s -= game::MORE_TIME_S;
                return;
            }
            _ => {}
        }
        if let Some(activity) = self.place.activities.get_mut(self.place.now)
            && let Some(minutes) = activity.minutes()
        {
            let longer = minutes + game::MORE_TIME_S / 60.0;
            activity.set_minutes(longer.min(*Activity::MINUTES.end()));
        }
        self.now.has_counted_down = false;
        self.store_place();
    }

    fn play_next(&mut self, place: usize) {
        let next = self.place.now + 1;
        let activities = &mut self.place.activities;
        if place >= activities.len() || next > activities.len() {
            return;
        }
        let activity = if place >= next {
            activities.remove(place)
        } else {
            activities[place].clone()
        };
        activities.insert(next, activity);
        self.store_place();
    }
}
