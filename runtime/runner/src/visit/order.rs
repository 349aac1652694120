//! Decides which part of a visit comes after which.

use records::{Activity, Reward};

use super::interludes::CHOICE_WORDS;
use super::keeper::Job;
use super::state::{Due, Outcome, Part, Visit};
use crate::runner::Runner;

/// With less of a game's time left than this, it is not begun again.
const WORTH_RETURNING_S: f64 = 10.0;
/// A session that ends at once uses up this much of its activity's time, so that the activity
/// cannot be begun for ever.
const SHORTEST_SESSION_S: f64 = 5.0;

impl Visit {
    /// Takes the place of the runner's game. No session may be open.
    pub fn begin(&mut self, runner: &mut Runner) {
        let is_taken_up = self.place.now > 0 || self.place.played_s > 0.0;
        if !is_taken_up {
            self.keep(Job::Place(None));
        }
        let greeting = if self.profile(runner).invite && !is_taken_up {
            Part::Invitation
        } else {
            Part::Hello
        };
        self.agenda.push_back(Due::Part(greeting));
        self.go_on(runner);
    }

    /// Begins whatever is due, or ends the visit if nothing is.
    pub(super) fn go_on(&mut self, runner: &mut Runner) {
        loop {
            match self.agenda.pop_front() {
                Some(Due::NextActivity) => self.next_activity(),
                Some(Due::Part(part)) => {
                    if self.begin_part(part, runner) {
                        return;
                    }
                }
                None => {
                    if self.ending.is_some() {
                        self.is_over = true;
                        return;
                    }
                    self.board.is_being_spent = false;
                    if self.set_aside.is_some() {
                        return self.return_to_game(runner);
                    }
                    self.plan_ahead();
                }
            }
        }
    }

    /// Goes on from a part whose session has ended for this `reason`.
    pub(super) fn end_part(&mut self, reason: &str, runner: &mut Runner) {
        match (&self.now.part, reason) {
            (_, "therapist") => self.end_visit(Outcome::CutShort, runner),
            (Part::Goodbye, _) => {}
            (Part::Game(_), _) => self.end_game(reason, runner),
            (_, "stopped") if self.is_in_interlude() => {
                self.end_visit(Outcome::CutShort, runner);
                self.agenda.push_back(Due::Part(Part::Goodbye));
            }
            (_, game::BREAK) if self.ending.is_none() => self.take_a_break(runner),
            (Part::Choice, _) => self.settle_choice(reason),
            _ => {}
        }
        self.go_on(runner);
    }

    /// Drops all that is due. The visit is over once the agenda is empty again.
    pub(super) fn end_visit(&mut self, outcome: Outcome, runner: &mut Runner) {
        self.stop_part("therapist", runner);
        self.agenda.clear();
        // A visit whose list has been played is finished, however its goodbye ends.
        if self.ending != Some(Outcome::Finished) {
            self.ending = Some(outcome);
        }
        self.store_place();
    }

    /// Puts a break before whatever was being played.
    pub(super) fn take_a_break(&mut self, runner: &mut Runner) {
        self.stop_part(game::BREAK, runner);
        self.drop_plans();
        self.agenda.push_front(Due::Part(Part::Rest));
    }

    /// Forgets what was planned for the activity under way, so that it is planned afresh. A reward
    /// that has been earned is still given.
    pub(super) fn drop_plans(&mut self) {
        let is_a_reward = self.activity() == Some(&Activity::Reward);
        self.agenda.retain(|due| match due {
            Due::Part(part) => matches!(
                part,
                Part::Sticker | Part::Reward(_) | Part::Favourite(_) | Part::Goodbye
            ),
            Due::NextActivity => is_a_reward,
        });
    }

    pub(super) fn next_activity(&mut self) {
        self.place.now += 1;
        self.place.played_s = 0.0;
        self.store_place();
    }

    /// Empties the board, and plans the sticker and the reward that it buys.
    pub(super) fn spend_board(&mut self) {
        self.place.tokens = 0;
        self.board.is_being_spent = true;
        self.store_place();
        self.plan_reward();
    }

    /// Stores how far the visit has got, once there is something to take up.
    pub(super) fn store_place(&mut self) {
        self.unstored_s = 0.0;
        self.place.at = jiff::Timestamp::now();
        if self.ending == Some(Outcome::Finished) || self.activity().is_none() {
            self.keep(Job::Place(None));
        } else if self.has_played {
            self.keep(Job::Place(Some(self.place.clone())));
        }
    }

    pub(super) fn keep(&self, job: Job) {
        if let Some(keeper) = &self.keeper {
            keeper.keep(job);
        }
    }

    /// The games of the activity under way that can be played.
    pub(super) fn playable_games(&self) -> Vec<&str> {
        let games = self.activity().map_or(&[][..], Activity::games);
        let playable = games
            .iter()
            .filter(|name| self.library.game(name).is_some());
        playable.map(String::as_str).collect()
    }

    /// Fills the empty agenda from the list.
    fn plan_ahead(&mut self) {
        if self.board_is_full() {
            return self.spend_board();
        }
        let Some(activity) = self.activity().cloned() else {
            return self.plan_goodbye();
        };
        let is_nearly_over =
            self.place.played_s > 0.0 && self.activity_left_s() < WORTH_RETURNING_S;
        let games: Vec<String> = self.playable_games().into_iter().map(Into::into).collect();
        match (activity, games.as_slice()) {
            (Activity::Reward, _) => {
                self.plan_reward();
                self.agenda.push_back(Due::NextActivity);
            }
            _ if is_nearly_over => self.next_activity(),
            (Activity::Break { .. }, _) => {
                self.agenda
                    .extend([Due::Part(Part::Break), Due::NextActivity]);
            }
            (_, []) => self.next_activity(),
            (_, [game]) => {
                self.choose(game);
                let parts = [Part::Announcement, Part::Game(game.clone())];
                self.agenda.extend(parts.map(Due::Part));
            }
            _ => self.agenda.push_back(Due::Part(Part::Choice)),
        }
    }

    /// No child who has played to the end goes home without a reward.
    fn plan_goodbye(&mut self) {
        self.ending = Some(Outcome::Finished);
        if self.has_played && !self.board.has_paid {
            self.spend_board();
        }
        self.agenda.push_back(Due::Part(Part::Goodbye));
    }

    /// Plans a sticker, and then the child's own reward if they have one. The two always go
    /// together, so the album tells the next visit whose turn it is.
    fn plan_reward(&mut self) {
        self.board.has_paid = true;
        self.agenda.push_back(Due::Part(Part::Sticker));
        let Some(place) = self.board.next_reward() else {
            return;
        };
        self.board.turn += 1;
        self.agenda
            .push_back(Due::Part(match &self.board.rewards[place].0 {
                Reward::Game { game } => Part::Favourite(game.clone()),
                Reward::File { .. } => Part::Reward(place),
            }));
    }

    fn end_game(&mut self, reason: &str, runner: &mut Runner) {
        self.place.played_s += (SHORTEST_SESSION_S - self.now.age_s).max(0.0);
        self.store_place();
        let has_time_left = runner.game.seconds_left() > Some(WORTH_RETURNING_S);
        let has_gone = reason == "left" || !runner.game.sees_somebody();
        if reason == game::BREAK {
            self.take_a_break(runner);
        } else if !(has_gone && has_time_left) {
            self.next_activity();
        }
    }

    /// `reason` is the choice's word for a game. If the child has given none, chance chooses.
    fn settle_choice(&mut self, reason: &str) {
        let by_chance = self.seeds.draw() as usize;
        let games = self.playable_games();
        let place = CHOICE_WORDS.iter().position(|word| *word == reason);
        let place = place.or(by_chance.checked_rem(games.len()));
        if let Some(game) = place.and_then(|place| games.get(place)) {
            let game = (*game).to_owned();
            self.choose(&game);
        }
    }

    /// Makes `game` the activity under way, for as long as that was to last.
    fn choose(&mut self, game: &str) {
        if let Some(activity) = self.place.activities.get_mut(self.place.now)
            && let Some(minutes) = activity.minutes()
        {
            let game = game.into();
            *activity = Activity::Game { game, minutes };
        }
    }
}
