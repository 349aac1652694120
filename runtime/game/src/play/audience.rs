//! What Max may show to those who are to copy him.

use body::{Allowance, Posture, Side};

use super::player::Player;
use crate::Profile;

/// One player, or all of a group.
#[derive(Clone, Copy)]
pub(crate) struct Audience<'a> {
    pub players: &'a [Player],
    /// The settings that hold for all of them at once.
    pub profile: &'a Profile,
}

impl Audience<'_> {
    /// Whether every one of them may be shown `posture`, and can do it as Max shows it.
    pub fn suits(&self, posture: &Posture) -> bool {
        let suits_each = self.profiles().all(|profile| profile.suits(posture));
        suits_each && (self.players.len() == 1 || !self.sides(posture).is_empty())
    }

    /// Whether every one of them can do `posture`, led by their `own` side if that is given.
    pub fn can_lead_with(&self, posture: &Posture, own: Option<Side>) -> bool {
        self.profiles().all(|profile| {
            let allowance = Allowance {
                side: own,
                ..profile.allowance(None)
            };
            posture.sides(&allowance).next().is_some()
        })
    }

    /// Max's own sides with which he may lead `posture`: those that all can answer.
    pub fn sides(&self, posture: &Posture) -> Vec<Side> {
        let can_answer = |profile: &Profile, shown: Side| {
            let answer = profile.corresponding_side(shown);
            let allowance = profile.allowance(None);
            posture.sides(&allowance).any(|usable| usable == answer)
        };
        let mut sides = Side::BOTH.to_vec();
        sides.retain(|&shown| self.profiles().all(|it| can_answer(it, shown)));
        if sides.is_empty() && !posture.has_a_side() {
            return Side::BOTH.to_vec();
        }
        sides
    }

    fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.players.iter().map(|player| &player.profile)
    }
}
