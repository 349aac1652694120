//! What the players have in common: whose turn it is, and the settings that hold for all.

use super::course::CourseKeeper;
use super::player::Player;
use crate::Profile;

/// What the players have in common.
#[derive(Clone, Debug)]
pub(crate) struct GroupState {
    /// The player whom a rule, a question or a piece of work is about for the moment.
    pub singled_out: Option<usize>,
    /// `None` is everyone's turn.
    pub turn: Option<usize>,
    /// The player who last had a turn of their own.
    pub last_turn: Option<usize>,
    /// The game waits for the players to step on to their spots.
    pub is_joining: bool,
    /// Max has asked them to.
    pub has_called: bool,
    /// Where along the row of spots each person stands who has not joined. It is only drawn.
    pub newcomers: Vec<f32>,
    /// The settings that hold for all of the players at once.
    pub profile: Profile,
    pub course: CourseKeeper,
    /// In a replay of a group's game, the place of the child whose recording it is.
    pub replayed: Option<usize>,
}

impl GroupState {
    /// Everyone's turn, with the joining over.
    pub fn new(players: &[Player]) -> Self {
        let profiles: Vec<&Profile> = players.iter().map(|player| &player.profile).collect();
        let mut profile = Profile::shared(&profiles);
        if players.len() > 1 {
            let mut children = players.iter().filter(|player| !player.is_partner);
            profile.invite = children.any(|child| child.profile.invite);
        }
        Self {
            singled_out: None,
            turn: None,
            last_turn: None,
            is_joining: false,
            has_called: false,
            newcomers: Vec::new(),
            profile,
            course: CourseKeeper::default(),
            replayed: None,
        }
    }
}
