//! The players of a group, as the page chooses them and shows them.

use body::Limb;
use game::{Game, Member, Package, Team, Temper};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One simulated player.
#[derive(Deserialize, TS)]
pub struct PlayerChoice {
    temper: Temper,
    profile: ProfileChoice,
}

/// The profiles that the page offers.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
enum ProfileChoice {
    Standing,
    Seated,
    NoJumping,
    OneArm,
    MoreTime,
    Partner,
}

/// How things stand for one player.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlayerState {
    colour: &'static str,
    has_joined: bool,
    is_here: bool,
    has_turn: bool,
    /// The posture that they are being asked for, and the level of help.
    asking: Option<(String, u32)>,
}

/// The group as a rehearsal takes it, if the game is for that many.
pub fn members(
    choices: &[PlayerChoice],
    package: &Package,
) -> Result<Vec<(Member, Temper)>, String> {
    let count = choices.len();
    if !package.players().contains(&count) {
        return Err(format!(
            "this game is not for a group of {count}; choose another number, or change the script's ForPlayers"
        ));
    }
    let member = |choice: &PlayerChoice| (choice.profile.member(), choice.temper);
    Ok(choices.iter().map(member).collect())
}

/// One for each player of a group. It is empty in a game for one.
pub fn states(game: &Game) -> Vec<PlayerState> {
    if game.player_count() == 1 {
        return Vec::new();
    }
    let state = |place| PlayerState {
        colour: Team::of(place).word(),
        has_joined: game.has_joined(place),
        is_here: game.is_here(place),
        has_turn: game.turn() == Some(place),
        asking: game
            .asking_of(place)
            .map(|(ask, level)| (ask.posture.clone(), level)),
    };
    (0..game.player_count()).map(state).collect()
}

impl ProfileChoice {
    fn member(self) -> Member {
        let mut member = Member::default();
        let profile = &mut member.profile;
        match self {
            Self::Standing => {}
            Self::Seated => profile.seated = true,
            Self::NoJumping => profile.forbid.push("jump".into()),
            Self::OneArm => profile.leave_out.push(Limb::LeftArm),
            Self::MoreTime => profile.wait_s *= 2.0,
            Self::Partner => member.is_partner = true,
        }
        member
    }
}
