//! A game, together with everything that it is joined to.

use game::{Game, Logged, Output};
use records::{DataFolder, Step};

use crate::clock::Pace;
use crate::device::Device;
use crate::film::Film;
use crate::listener::Listener;
use crate::logbook::Logbook;
use crate::people::PeopleSource;
use crate::photos::Photos;
use crate::player::Player;
use crate::speed::SpeedMonitor;
use crate::voice::Voice;

/// The parts are public because the kiosk replaces them between steps: the game for each new child,
/// and a device when it fails or the therapist chooses another.
pub struct Runner {
    pub game: Game,
    pub player: Player,
    pub data: DataFolder,
    pub people: PeopleSource,
    /// `None` when there is no microphone.
    pub listener: Option<Listener>,
    pub voice: Voice,
    pub logbook: Logbook,
    pub photos: Photos,
    pub film: Option<Film>,
    pub pace: Pace,
    pub device: Device,
}

impl Runner {
    /// Ends any open session at once, and gives the events that this logged.
    pub fn stop(&mut self, reason: &str) -> Vec<Logged> {
        self.stop_with_speed(reason, None)
    }

    /// Does the same as [`Runner::stop`], and puts the session's `speed` in the log's last line.
    pub(crate) fn stop_with_speed(
        &mut self,
        reason: &str,
        speed: Option<&SpeedMonitor>,
    ) -> Vec<Logged> {
        self.logbook.step(Step::Stopped(reason.into()));
        let Output { cues, events, .. } = self.game.stop(reason);
        self.voice.play(&cues, self.game.package());
        self.photos = Photos::default();
        for line in &events {
            self.logbook
                .write_for_each(&self.game, line, || speed?.summary());
        }
        events
    }
}
