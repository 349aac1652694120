//! What the game asks to be told.

use std::time::Duration;

use body::{Allowance, Build, Choreography, Comparison, Posture, Side};

/// What the game wants to know of one player in the next step, and how they are to be judged.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// Every posture and movement that the game knows, in the order of their names.
    pub postures: Vec<&'a Posture>,
    /// What the judge allows this player, with no side asked for.
    pub allowance: Allowance,
    /// The postures that count only when one side leads, in a trial or not, each with that side.
    pub led_by: Vec<(&'a str, Side)>,
    /// How long a posture must be held.
    pub hold: Duration,
    pub seated: bool,
    /// A hand steers a cursor. Otherwise the figure's hands touch bubbles.
    pub wants_cursor: bool,
    /// The script reads qualities. They change in every frame, so they are left out unless needed.
    pub wants_qualities: bool,
    /// The script looks at where the parts of the body are. They too are left out unless needed.
    pub wants_body: bool,
    pub trial: Option<TrialRequest<'a>>,
    pub following: Option<FollowRequest<'a>>,
}

/// A stretch of movement that Max has begun, and that the player is to follow.
#[derive(Clone, Debug)]
pub struct FollowRequest<'a> {
    /// A new number means that Max has just begun.
    pub serial: u64,
    pub choreography: &'a Choreography,
    /// Max's proportions.
    pub build: Build,
    pub comparison: Comparison,
}

/// A trial that has been put to the player.
#[derive(Clone, Debug)]
pub struct TrialRequest<'a> {
    /// A new number starts the judging afresh.
    pub serial: u64,
    /// `None` if the script is the judge. Then all that is wanted is whether the player is in view.
    pub posture: Option<&'a Posture>,
    /// What the judge allows in this trial, which may include the side that must lead.
    pub allowance: Allowance,
    /// The last try showed the same posture. If the player is already in it, that is a late answer,
    /// and counts.
    pub follows_on: bool,
}
