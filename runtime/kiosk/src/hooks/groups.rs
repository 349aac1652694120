//! Keeps a group on the kiosk for one session, and no longer.

use std::time::Duration;

use game::{Action, Game};
use runner::Runner;

use super::KioskHooks;
use crate::channels::GroupGame;

/// The group that is playing, or is about to.
pub(super) struct ChosenGroup {
    pub game: GroupGame,
    /// How long it has gone without a session, unpaused.
    waited: Duration,
    /// The therapist has stopped it.
    is_stopped: bool,
}

/// A group that has not begun after this long has been forgotten. Whoever comes next must not play
/// under its names.
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

impl ChosenGroup {
    /// Calls a group to its spots. Nobody keeps a place from the last, which may have had other
    /// children.
    pub fn call(game: GroupGame, runner: &mut Runner) -> Self {
        runner.people.seat_anew();
        // The game that is played succeeds this one, in its own language and with its own seed.
        runner.game = Game::for_group(game.package.clone(), game.members(), 0);
        Self {
            game,
            waited: Duration::ZERO,
            is_stopped: false,
        }
    }
}

impl KioskHooks {
    /// Takes in one of the therapist's actions. Stop also ends a group that has no session yet.
    pub(super) fn note_action(&mut self, action: Action) {
        if let Some(group) = &mut self.group {
            group.is_stopped |= action == Action::Stop;
        }
    }

    /// Goes back to the wall's own game if the group has been stopped, or has not come.
    pub(super) fn follow_group(&mut self, dt: Duration, runner: &mut Runner) {
        let Some(group) = &mut self.group else { return };
        if runner.logbook.is_open() {
            group.waited = Duration::ZERO;
            return;
        }
        if !runner.game.is_paused() {
            group.waited += dt;
        }
        if group.is_stopped || group.waited >= LONGEST_WAIT {
            // Max may still be calling the players to their spots.
            runner.stop("therapist");
            self.end_group(runner);
            self.new_game(false, runner);
        }
    }

    /// Forgets the group. The runner's player is already a guest with the limits of them all.
    pub(super) fn end_group(&mut self, runner: &Runner) {
        if self.group.take().is_some() {
            log::info!("the group has finished");
            self.report_player(runner);
        }
    }
}
