//! What a simulated child does while the script counts their repetitions.

use std::time::Duration;

use body::{Posture, Routine, Stance};

use super::Puppet;
use crate::game::PlayerView;
use crate::vocabulary::Name;

/// How far the child has got with doing something again and again.
#[derive(Clone, Debug, Default)]
pub(super) struct Repeating {
    /// What the child has been told to do, and has not yet done.
    owed: Option<Owed>,
    /// How much longer they will stand at ease, before they take the posture again.
    rest_left: Duration,
}

#[derive(Clone, Debug)]
struct Owed {
    posture: String,
    repetitions: u32,
    /// The child gives up if no repetition is counted in this time, as when they are out of view.
    patience: Duration,
}

/// A posture counts again only after it has been left. The child stays out of it for this long.
const REST: Duration = Duration::from_millis(400);
const PATIENCE: Duration = Duration::from_secs(8);

impl Repeating {
    /// Has the child do one more repetition of `posture`, after any that they owe already.
    pub fn owe(&mut self, posture: &str) {
        let earlier = self.owed.take().filter(|owed| owed.posture == posture);
        self.owed = Some(Owed {
            posture: posture.into(),
            repetitions: 1 + earlier.map_or(0, |owed| owed.repetitions),
            patience: PATIENCE,
        });
    }

    /// Takes off what the child has just done, and forgets what can no longer be counted.
    fn settle(&mut self, dt: Duration, view: PlayerView) {
        let Some(owed) = &mut self.owed else { return };
        let done = view.reading_of(&owed.posture).new_repetitions;
        owed.repetitions = owed.repetitions.saturating_sub(done);
        owed.patience = if done > 0 {
            PATIENCE
        } else {
            owed.patience.saturating_sub(dt)
        };
        if owed.repetitions == 0 || owed.patience.is_zero() || !view.is_counting(&owed.posture) {
            self.owed = None;
        }
    }
}

impl Puppet {
    /// What the child does now toward their next repetition. `None` if they are making none.
    pub(super) fn repeat(&mut self, dt: Duration, view: PlayerView) -> Option<Routine> {
        self.repeating.settle(dt, view);
        self.repeating.rest_left = self.repeating.rest_left.saturating_sub(dt);
        let posture = match &self.repeating.owed {
            Some(owed) => view.package().library.posture(&owed.posture)?,
            None => self.repeated_unbidden(view)?,
        };
        let reading = view.reading_of(&posture.name);
        let is_leaving = reading.is_doing && !self.repeating.rest_left.is_zero();
        if !posture.is_movement() && (reading.is_done || is_leaving) {
            self.repeating.rest_left = REST;
        }
        if self.repeating.rest_left.is_zero() {
            self.copy_of(posture, view)
        } else {
            Some(Routine::holding(Stance::rest()))
        }
    }

    /// What a child who joins in repeats without being told to. A trial that Max judges, and a
    /// question, come first.
    fn repeated_unbidden<'a>(&self, view: PlayerView<'a>) -> Option<&'a Posture> {
        let posture = view.counted_posture()?;
        let copies_from = self.copies_from().filter(|&level| level < u32::MAX)?;
        let is_elsewhere = self.is_wandering() || view.waiting_for().is_some();
        if self.has_question || is_elsewhere || !view.profile().suits(posture) {
            return None;
        }
        let repeats = match view.asking() {
            // A script with trials of its own counts in those, and the child rests between them.
            None => !view.package().uses(Name::BeginTrial),
            // There, copying Max is enough to repeat a movement, but a posture must be let go of.
            Some((ask, level)) => {
                let is_scripts_own = view.package().library.posture(&ask.posture).is_none();
                is_scripts_own && level >= copies_from && !posture.is_movement()
            }
        };
        repeats.then_some(posture)
    }
}
