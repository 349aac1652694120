//! Whether a game has anything in it for a child with certain limits.

use body::{Limb, Posture, Side};

use super::Package;
use crate::Profile;
use crate::vocabulary::Name;

/// Why a game does not suit a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misfit {
    /// The profile rules out every posture and movement that the game asks for.
    NoPosture,
    /// The game's targets or shapes need an arm, and the profile leaves out both.
    NoArm,
}

impl Package {
    /// Why this game does not suit a child with `profile`, as far as its script's words show.
    pub fn misfit(&self, profile: &Profile) -> Option<Misfit> {
        let has_targets = self.uses(Name::MakeTarget) || self.uses(Name::MakeTargetFor);
        if has_targets || self.uses(Name::MakeShape) {
            return self.lacks_an_arm(profile).then_some(Misfit::NoArm);
        }
        let has_a_list = self.uses(Name::ShufflePoses) || self.uses(Name::UsePoses);
        let postures = self.postures_asked_for(profile);
        if has_a_list && !postures.iter().any(|posture| profile.suits(posture)) {
            return Some(Misfit::NoPosture);
        }
        None
    }

    fn lacks_an_arm(&self, profile: &Profile) -> bool {
        let is_left_out = |side| profile.leave_out.contains(&Limb::arm(side));
        let texts = self.script.texts();
        let has_other_targets = ["foot", "head", "body", "carried"]
            .iter()
            .any(|toucher| texts.contains(toucher));
        Side::BOTH.into_iter().all(is_left_out) && !has_other_targets
    }

    /// The postures in the script's lists. A script that lists none takes the child's, or else any.
    fn postures_asked_for(&self, profile: &Profile) -> Vec<&Posture> {
        let lists = [Name::ShufflePoses, Name::UsePoses]
            .map(|name| self.script.texts_passed_to(name as usize));
        let named: Vec<_> = lists
            .iter()
            .flatten()
            .filter_map(|text| self.library.posture(text))
            .collect();
        if !named.is_empty() {
            return named;
        }
        let is_practised = |posture: &&Posture| {
            profile.postures.is_empty() || profile.postures.contains(&posture.name)
        };
        self.library.postures().filter(is_practised).collect()
    }
}
