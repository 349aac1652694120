//! What the start of a group's session has beyond that of a child who plays alone.

use perception::{Perceiver, PlayerPercept};
use serde::{Deserialize, Serialize};

use super::stage::SavedBubbles;
use crate::output::HintLevel;
use crate::play::Play;
use crate::play::group::GroupState;
use crate::vocabulary::Name;
use crate::{Brief, Package, Profile};

/// The group, as one child's recording has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGroup {
    /// The place of that child.
    own: usize,
    turn: Option<usize>,
    last_turn: Option<usize>,
    members: Vec<SavedMember>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedMember {
    brief: Brief,
    is_partner: bool,
    percept: PlayerPercept,
    hints: Option<HintLevel>,
    ring: Option<(f32, f32)>,
    bubbles: SavedBubbles,
}

/// Takes away whatever the recording of the player at `own` may not hold of the others.
pub(super) fn forget_others(
    play: &mut Play,
    perceivers: &mut [Perceiver],
    own: usize,
    package: &Package,
) {
    // Max calls two players who have one name by their colours, and so must the replay.
    let name = &play.players[own].profile.name;
    let namesakes = play.players.iter().filter(|it| it.profile.name == *name);
    if namesakes.count() > 1 {
        play.players[own].profile.name = None;
    }
    let count = play.players.len();
    let own_profile = play.players[own].profile.clone();
    for (place, player) in play.players.iter_mut().enumerate() {
        if place == own {
            continue;
        }
        play.stage.props.playfield.forget_body(place, count);
        perceivers[place] = Perceiver::default();
        player.percept = player.percept.stand_in();
        player.profile = steering_part(&player.profile, &own_profile, &play.group.profile, package);
    }
}

/// The settings of an `other` player that can change the course of this game, beside a child's
/// `own` and those that hold for `all`. The rest are as a guest has them.
fn steering_part(other: &Profile, own: &Profile, all: &Profile, package: &Package) -> Profile {
    // The tolerance is not among these, since the judge's readings are stored as they came out.
    let mut kept = Profile {
        seated: other.seated,
        leave_out: other.leave_out.clone(),
        forbid: other.forbid.clone(),
        wait_s: other.wait_s,
        hold_s: other.hold_s,
        side: other.side,
        work_arm: other.work_arm,
        start_level: other.start_level,
        prompting: other.prompting,
        praise: other.praise,
        calm: other.calm,
        ..Profile::default()
    };
    let shuffles = package.uses(Name::ShufflePoses);
    if shuffles {
        kept.mix = other.mix;
    }
    if shuffles || package.uses(Name::UsePoses) {
        kept.postures.clone_from(&other.postures);
    }
    if other.longest_min == all.longest_min && own.longest_min != all.longest_min {
        kept.longest_min = other.longest_min;
    }
    if !own.invite {
        kept.invite = other.invite;
    }
    kept
}

impl SavedGroup {
    pub(super) fn of(play: &Play, own: usize) -> Self {
        let rings = play.stage.props.rings;
        let members = play.players.iter().zip(rings);
        let members = members.map(|(player, ring)| SavedMember {
            brief: player.brief.clone(),
            is_partner: player.is_partner,
            percept: player.percept.clone(),
            hints: player.hints,
            ring,
            bubbles: player.bubbles.clone().into(),
        });
        Self {
            own,
            turn: play.group.turn,
            last_turn: play.group.last_turn,
            members: members.collect(),
        }
    }

    /// Makes `play` the group's again. `None` if its places do not fit, which only damage can cause.
    pub(super) fn restore(self, play: &mut Play) -> Option<()> {
        let count = play.players.len();
        let places = [Some(self.own), self.turn, self.last_turn];
        let has_places = places.into_iter().flatten().all(|place| place < count);
        if !has_places || self.members.len() != count {
            return None;
        }
        for (place, member) in self.members.into_iter().enumerate() {
            let player = &mut play.players[place];
            player.brief = member.brief;
            player.is_partner = member.is_partner;
            player.percept = member.percept;
            player.hints = member.hints;
            player.bubbles = member.bubbles.into();
            player.trials.owner = Some(place);
            play.stage.props.rings[place] = member.ring;
        }
        play.group = GroupState {
            turn: self.turn,
            last_turn: self.last_turn,
            replayed: Some(self.own),
            ..GroupState::new(&play.players)
        };
        Some(())
    }
}
