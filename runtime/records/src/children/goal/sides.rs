//! A therapist names the leg that a child stands on, but a trial names the leg that is lifted.

use body::{Build, Figure, Limb, Posture, Side};
use game::content::Library;

use super::Goal;

/// A posture is done on one leg if one ankle is this much higher than the other, in metres.
const LIFTED_M: f32 = 0.08;

impl Goal {
    /// The side that must lead in the posture called `name`, as trials name it.
    pub fn leading_side(&self, name: &str) -> Option<Side> {
        let side = self.side?;
        Some(if is_on_one_leg(name) {
            side.other()
        } else {
            side
        })
    }

    /// Whether the goal's side is a leg that is stood on.
    pub fn is_on_one_leg(&self) -> bool {
        !self.postures.is_empty() && self.postures.iter().all(|name| is_on_one_leg(name))
    }
}

fn is_on_one_leg(name: &str) -> bool {
    Library::builtin().posture(name).is_some_and(lifts_a_foot)
}

fn lifts_a_foot(posture: &Posture) -> bool {
    let build = Build::standard();
    let figure = Figure::new(&build, &posture.stance(&build, Side::Left));
    let ankle_height = |leg: Limb| figure.at(leg.joints()[2]).y;
    posture.has_a_side() && ankle_height(Limb::LeftLeg) > ankle_height(Limb::RightLeg) + LIFTED_M
}
