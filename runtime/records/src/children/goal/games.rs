//! Which games and postures give evidence for a goal.

use body::{Limb, Posture, Side};
use game::Profile;
use game::content::{self, Library};
use measures::Direction;

use super::{Bend, Goal, Measure};

impl Goal {
    /// The games that can measure the goal, the best first. That is the game which it names, or
    /// else some of the built-in ones.
    pub fn games(&self) -> Vec<&str> {
        if let Some(game) = &self.game {
            return vec![game.as_str()];
        }
        let games: &[&str] = match self.measure {
            Measure::Success if self.postures.is_empty() && self.kind.is_none() => {
                &["mimesis", "max-says", "copy-me", "animal-moves", "flamingo"]
            }
            Measure::Success if self.postures == ["one-leg"] => {
                &["flamingo", "mimesis", "max-says"]
            }
            Measure::Success => &["mimesis", "max-says"],
            Measure::Hold => &["flamingo"],
            Measure::Repetitions | Measure::Sequence => &["safari"],
            Measure::Reach(Direction::Across) => &["bubbles"],
            Measure::Reach(Direction::Forward) | Measure::Range(Bend::Elbow | Bend::Knee) => {
                &["mimesis", "max-says"]
            }
            Measure::Reach(_) | Measure::Range(Bend::Shoulder) => {
                &["bubbles", "mimesis", "max-says"]
            }
            Measure::ArmUse => &["copy-me", "paint"],
            Measure::Steps => &["washing-hands", "school-bag", "macaroni"],
            Measure::Following => &["dance"],
        };
        games.to_vec()
    }

    /// Whether `game` is one of [`Goal::games`].
    pub fn is_measured_by(&self, game: &str) -> bool {
        let game = content::alias(game).map_or(game, |alias| alias.game);
        let is_it = |name: &str| {
            let name = content::alias(name).map_or(name, |alias| alias.game);
            acta::same_text(name, game)
        };
        self.games().into_iter().any(is_it)
    }

    /// Whether the child's limits let them work on the goal.
    pub fn suits(&self, profile: &Profile) -> bool {
        let library = Library::builtin();
        // Only a clinic's own game knows whether its own postures suit the child.
        let suits = |name: &String| library.posture(name).is_none_or(|it| profile.suits(it));
        let postures = self.postures_to_ask(library);
        // Mimesis shows only what the profile says to practise, if it says.
        let is_narrowed = self.games()[0] == "mimesis" && !profile.postures.is_empty();
        let is_asked =
            |name: &String| suits(name) && (!is_narrowed || profile.postures.contains(name));
        let has_a_posture = postures.is_empty() || postures.iter().any(is_asked);
        let can_use = |limb: Limb| {
            let is_a_leg = matches!(limb, Limb::LeftLeg | Limb::RightLeg);
            !(profile.leave_out.contains(&limb) || is_a_leg && profile.seated)
        };
        has_a_posture && self.limbs().into_iter().all(can_use)
    }

    /// The postures and movements that a game should ask for, to bring out what is measured. It is
    /// empty if any will do.
    pub(crate) fn postures_to_ask(&self, library: &Library) -> Vec<String> {
        if !self.postures.is_empty() {
            return self.postures.clone();
        }
        if let Some(kind) = &self.kind {
            let is_of_kind = |it: &&Posture| it.kinds().contains(kind) && !it.by_name_only;
            let of_kind = library.postures().filter(is_of_kind);
            return of_kind.map(|posture| posture.name.clone()).collect();
        }
        let names: &[&str] = match self.measure {
            Measure::Reach(Direction::Up | Direction::UpOut) | Measure::Range(Bend::Shoulder) => {
                &["arms-up", "one-arm-up"]
            }
            Measure::Repetitions => &["clap", "wave"],
            Measure::Hold if self.side.is_some() => &["one-leg"],
            Measure::Reach(Direction::Out) => &["arms-out", "one-arm-out"],
            Measure::Reach(Direction::Forward) => &["point", "punch"],
            Measure::Range(Bend::Elbow) => &["hands-on-head", "hand-on-nose"],
            Measure::Range(Bend::Knee) => &["squat", "march"],
            _ => &[],
        };
        names.iter().map(|name| (*name).into()).collect()
    }

    /// The limbs that are measured.
    fn limbs(&self) -> Vec<Limb> {
        match (self.measure, self.side) {
            (Measure::ArmUse, _) => vec![Limb::LeftArm, Limb::RightArm],
            (Measure::Range(Bend::Knee), Some(Side::Left)) => vec![Limb::LeftLeg],
            (Measure::Range(Bend::Knee), Some(Side::Right)) => vec![Limb::RightLeg],
            (Measure::Reach(_) | Measure::Range(_), Some(Side::Left)) => vec![Limb::LeftArm],
            (Measure::Reach(_) | Measure::Range(_), Some(Side::Right)) => vec![Limb::RightArm],
            (Measure::Hold, Some(side)) => {
                let library = Library::builtin();
                let postures = self.postures.iter().filter_map(|it| library.posture(it));
                let on_side = |limb: Limb| match side {
                    Side::Left => limb,
                    Side::Right => limb.opposite(),
                };
                postures.flat_map(Posture::limbs).map(on_side).collect()
            }
            _ => Vec::new(),
        }
    }
}
