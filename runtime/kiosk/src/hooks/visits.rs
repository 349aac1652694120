//! Begins and ends visits on the kiosk.

use game::{Brief, Logged};
use runner::Runner;
use runner::visit::{Settings, Visit};

use super::KioskHooks;
use crate::channels::VisitStart;
use crate::memory::Memory;

impl KioskHooks {
    /// Begins the visit of whoever is playing. If it cannot be played, they get the wall's own game.
    pub(super) fn begin_visit(&mut self, start: VisitStart, runner: &mut Runner) {
        runner.logbook.set_group(Vec::new());
        let wall = Memory::load(&self.data);
        let failing = wall.failures.keys().filter(|game| wall.is_set_aside(game));
        let settings = Settings {
            adjust: Box::new(|_| {}),
            wall_language: wall.language().into(),
            is_aloud: !self.is_silent,
            is_simulated: runner.people.source().is_simulated(),
            seed: Some(self.seeds.draw()),
            takes_up: start == VisitStart::TakeUp,
            left_out: failing.cloned().collect(),
            store: self.store.clone(),
        };
        match Visit::new(&runner.player, &self.data, settings) {
            Ok(mut visit) => {
                visit.begin(runner);
                self.visit = Some(visit);
                // The voice is now the visit's, so the wall's own game will need another.
                self.played = None;
            }
            Err(error) => {
                log::warn!("{error}");
                self.new_game(true, runner);
            }
        }
    }

    /// Takes in what a visit has just logged. When it is over, the wall goes back to its own game,
    /// and a child who was not to be kept becomes a guest.
    pub(super) fn observe_visit(&mut self, events: &[Logged], runner: &mut Runner) {
        self.report_sessions(events, runner);
        let ended = self.visit.take_if(|visit| visit.outcome().is_some());
        if ended.is_none() {
            return;
        }
        if !self.is_kept {
            runner.player.become_guest();
            self.brief = Brief::default();
            self.brief_for = None;
        }
        self.report_player(runner);
        self.new_game(false, runner);
    }

    /// Cuts short the visit that is being played, if one is. Its session is left open.
    pub(super) fn drop_visit(&mut self, runner: &mut Runner) {
        if let Some(mut visit) = self.visit.take() {
            visit.abandon(runner);
        }
    }

    /// Ends any open session, and gives its last lines. A visit goes on with a new one.
    pub(super) fn stop_session(&mut self, reason: &str, runner: &mut Runner) -> Vec<Logged> {
        match &mut self.visit {
            Some(visit) => visit.interrupt(reason, runner),
            None => runner.stop(reason),
        }
    }
}
