//! What a simulated child does in a timed hold, in a sequence, and when following Max.

use std::time::Duration;

use body::{Posture, Routine, Side, Stance};

use super::{Puppet, Temper, answering_side};
use crate::SideRule;
use crate::game::PlayerView;
use crate::play::{Form, Trial};

/// How far behind Max the child follows.
const LAG: Duration = Duration::from_millis(500);
/// A child who needs help decides to let go of a hold after this long, and soon does.
const SHORT_HOLD: Duration = Duration::from_millis(300);

impl Puppet {
    /// The stance in which the child follows Max now. `None` unless they are following him.
    pub(super) fn following(&self, view: PlayerView) -> Option<Stance> {
        let trial = view.long_trial()?;
        let Form::Following { choreography, .. } = &trial.ask.form else {
            return None;
        };
        if !self.can_do(trial) || self.is_wandering() || self.order.is_some() {
            return None;
        }
        let mut stance = choreography.at(trial.age?.saturating_sub(LAG));
        if let Some(learner) = &self.learner {
            stance = learner.follow(&stance);
        }
        Some(if view.profile().side == SideRule::Anatomical {
            stance
        } else {
            stance.mirrored()
        })
    }

    /// What the child wants to be doing in `trial`. `None` if they are content to stand.
    pub(super) fn wish_in_long_trial(&self, trial: &Trial, view: PlayerView) -> Option<Routine> {
        // A posture that is held already counts only once it has been left and taken again.
        if trial.reading.already_held || !(self.can_do(trial) || self.makes_a_start(trial)) {
            return None;
        }
        let posture = trial.judged_posture(&view.package().library)?;
        self.copy_of(posture, view)
    }

    /// How the child does `posture`, on a side that they can use.
    pub(super) fn copy_of(&self, posture: &Posture, view: PlayerView) -> Option<Routine> {
        let usable: Vec<Side> = posture.sides(&view.profile().allowance(None)).collect();
        let side = Some(answering_side(view)).filter(|side| usable.contains(side));
        Some(posture.routine(&self.build, side.or(usable.first().copied())?))
    }

    fn can_do(&self, trial: &Trial) -> bool {
        self.copies_trial == Some(trial.serial)
            || self.copies_from().is_some_and(|level| trial.level >= level)
    }

    /// A child who needs help remembers the first step of a sequence, and soon lets go of a hold.
    fn makes_a_start(&self, trial: &Trial) -> bool {
        let is_at_the_start = match &trial.ask.form {
            Form::Sequence { steps } => trial.steps_done() == 0 && steps.len() > 1,
            Form::Hold { .. } => trial.time_held() < SHORT_HOLD,
            Form::Once | Form::Following { .. } => false,
        };
        self.temper == Temper::NeedsHelp && is_at_the_start
    }
}
