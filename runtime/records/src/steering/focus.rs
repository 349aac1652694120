//! What a game is to bring up for one goal.

use game::{Focus, Package, Practice};
use measures::Direction;

use crate::{Bend, Goal, Help, Measure, Scale};

/// A game asks for this many times the child's latest value, so that they have room to do better.
const ROOM_TO_GROW: f64 = 1.5;

impl Goal {
    /// What `package` is to ask for, if the child's `latest` value was this.
    pub(super) fn focuses(&self, package: &Package, latest: f64) -> Vec<Focus> {
        if !self.allows_game(&package.files.name) {
            return Vec::new();
        }
        let focus = |practice, subject: &str, side| Focus {
            practice,
            subject: subject.into(),
            side,
            amount: self.amount_to_ask(latest),
            allows_only_words: self.help == Help::Spoken,
        };
        let practice = match self.measure {
            Measure::Hold => Practice::Hold,
            Measure::Repetitions => Practice::Repetitions,
            Measure::Sequence => Practice::Sequence,
            _ => Practice::Copying,
        };
        let mut focuses = Vec::new();
        for name in self.postures_to_ask(&package.library) {
            focuses.push(focus(practice, &name, self.leading_side(&name)));
        }
        if focuses.is_empty() && practice != Practice::Copying {
            focuses.push(focus(practice, "", None));
        }
        let way = match self.measure {
            Measure::Reach(direction) if direction != Direction::Forward => direction,
            Measure::Range(Bend::Shoulder) => Direction::Up,
            _ => return focuses,
        };
        focuses.push(focus(Practice::Reach, way.name(), self.side));
        focuses
    }

    /// Whether the goal names `game`, or names none.
    pub(super) fn allows_game(&self, game: &str) -> bool {
        self.game.is_none() || self.is_measured_by(game)
    }

    /// A hold or a count ends at what was asked for, so that is never less than the target.
    fn amount_to_ask(&self, latest: f64) -> f64 {
        let target = self.target();
        if !matches!(self.measure, Measure::Hold | Measure::Repetitions) {
            return target;
        }
        let highest = match self.scale {
            Scale::Levels([.., highest]) => highest.max(2.0 * target),
            _ => 2.0 * target,
        };
        let amount = (ROOM_TO_GROW * latest).ceil().clamp(target, highest);
        amount.min(self.measure.most())
    }
}
