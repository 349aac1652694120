//! What stands on the stage besides the players: Max, the bubbles and the script's props.

use std::collections::BTreeMap;
use std::time::Duration;

use body::Figure;

use super::bubbles::Bubbles;
use super::performer::Performer;
use super::props::Props;
use crate::Profile;
use crate::output::HintLevel;

#[derive(Clone, Debug)]
pub(crate) struct StageState {
    pub max: Performer,
    pub bubbles: Bubbles,
    pub props: Props,
    pub hints: HintLevel,
    /// How fast Max moves when the child follows him, if the script has set that.
    pub follow_speed: Option<f32>,
    /// The beats a minute that he then keeps time with, if the script has given them.
    pub follow_tempo: Option<f32>,
    /// The pages of the closing film: by place the players who matched a trial, then Max at that
    /// moment, and the trial's serial number.
    pub album: Vec<(BTreeMap<usize, Figure>, Figure, u64)>,
    /// The index of the last word of praise, which is not used twice running.
    pub last_praise: Option<usize>,
    /// No rule of the script is waiting for "stop", so Playwall offers that word itself.
    pub offers_own_stop: bool,
    /// How long there has been neither a child nor a session.
    pub alone_for: Duration,
}

/// The closing film shows at most this many matches, the latest ones.
const ALBUM_PAGES: usize = 8;

impl StageState {
    /// An empty stage, with Max as the child with this `profile` should see him.
    pub fn new(profile: &Profile) -> Self {
        Self {
            max: Performer::new(profile),
            bubbles: Bubbles::default(),
            props: Props::default(),
            hints: HintLevel::default(),
            follow_speed: None,
            follow_tempo: None,
            album: Vec::new(),
            last_praise: None,
            offers_own_stop: false,
            alone_for: Duration::ZERO,
        }
    }

    /// Counts the time for which Max has had nothing to do in an empty room.
    pub fn count_time_alone(&mut self, dt: Duration, room_is_empty: bool) {
        if room_is_empty && !self.max.is_busy() {
            self.alone_for += dt;
        } else {
            self.alone_for = Duration::ZERO;
        }
        self.max.avatar.idle(self.alone_for);
    }

    /// Keeps the moment of a match for the closing film. Those who match together share a page.
    pub fn add_to_album(&mut self, place: usize, child: Figure, serial: u64) {
        if let Some((children, ..)) = self.album.last_mut().filter(|page| page.2 == serial) {
            children.insert(place, child);
            return;
        }
        let max = self.max.avatar.scene().figure;
        self.album.push(([(place, child)].into(), max, serial));
        let surplus = self.album.len().saturating_sub(ALBUM_PAGES);
        self.album.drain(..surplus);
    }

    /// Takes the script's props away, and brings Max to rest.
    pub fn clear(&mut self) {
        self.props.clear();
        self.max.avatar.come_to_rest();
    }
}
