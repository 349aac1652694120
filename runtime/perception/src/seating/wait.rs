//! The moment for which somebody must stand on a spot.

use std::time::Duration;

use super::spots::Standing;

/// Somebody who has a claim to a spot in this step, and how long they must keep it up.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub standing: Standing,
    pub needs: Duration,
}

/// How far somebody has got with waiting on one spot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wait {
    /// Who is waiting, and where they began to.
    began: Option<Standing>,
    /// From 0 to 1.
    pub progress: f32,
}

/// A child may sway and shuffle this far. Somebody who goes further is walking past.
const SHUFFLE_M: f32 = 0.25;
/// A wait that is left runs down in this long, so that a frame in which the child is missed costs
/// little.
const RUNNING_DOWN: Duration = Duration::from_millis(500);

impl Wait {
    /// Moves on by `dt`. Gives the person who has now waited for long enough, if there is one.
    pub fn advance(&mut self, dt: Duration, claim: Option<Claim>) -> Option<u32> {
        let Some(Claim { standing, needs }) = claim else {
            self.progress = (self.progress - dt.div_duration_f32(RUNNING_DOWN)).max(0.0);
            return None;
        };
        let has_stayed = self.began.is_some_and(|began| {
            began.person == standing.person && (began.x - standing.x).abs() <= SHUFFLE_M
        });
        if !has_stayed {
            self.began = Some(standing);
            self.progress = 0.0;
        }
        self.progress += dt.div_duration_f32(needs);
        if self.progress < 1.0 {
            return None;
        }
        *self = Self::default();
        Some(standing.person)
    }
}
