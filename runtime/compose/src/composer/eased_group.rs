//! What moves smoothly in a group. A script may change the turn at every step, and the camera may
//! change its mind at every frame, but the screen must not flicker.

use game::{
    Team,
    scene::{Group, GroupPlayer, Mood, Scene},
};
use glam::FloatExt;

use super::eased::{CUT_S, EASING_S};
use crate::{
    animation::smoothstep,
    figure::{Expression, Looks},
    overlay::group::spotlight::Beam,
};

const PLACES: usize = Team::ALL.len();

/// What carries over from one of a group's frames to the next. Each share runs from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct EasedGroup {
    /// The scene's time in the previous frame.
    time_s: Option<f64>,
    glide: Glide,
    /// How far Max has turned to the player whose turn it is.
    pub attention: f32,
    pub players: [EasedPlayer; PLACES],
    /// For each two places, with the lower first: how far their sparkles have grown.
    pub touching: [[f32; PLACES]; PLACES],
    pub matching: [[f32; PLACES]; PLACES],
}

#[derive(Clone, Copy, Default)]
pub struct EasedPlayer {
    pub expression: Expression,
    pub waiting: f32,
    pub unsure: f32,
}

/// The spotlight on its way. It always arrives before it sets out again.
#[derive(Clone, Copy, Default)]
struct Glide {
    from: Beam,
    to: Beam,
    left_s: f32,
}

/// How long the spotlight takes, however far it goes.
const GLIDE_S: f32 = 0.7;
/// The time in which a sign grows two thirds of the way.
const SIGN_S: f32 = 0.25;

impl EasedGroup {
    /// Moves each value toward that of `group`, by as much as the time since the last call allows.
    pub fn follow(&mut self, scene: &Scene, group: &Group) {
        let since_s = self.time_s.map(|before| (scene.time_s - before) as f32);
        self.time_s = Some(scene.time_s);
        let passed_s = since_s.filter(|seconds| (0.0..CUT_S).contains(seconds));
        let amount = |easing_s: f32| passed_s.map_or(1.0, |it| 1.0 - (-it / easing_s).exp());
        let ease = |share: &mut f32, is_on: bool| {
            *share = share.lerp(f32::from(is_on), amount(SIGN_S));
        };

        let count = group.players.len();
        let lit_x = group.turn.map(|place| Group::spot(place, count).x);
        self.glide.follow(lit_x, passed_s);
        ease(
            &mut self.attention,
            lit_x.is_some() && !scene.max.demonstrating,
        );
        for (place, (eased, player)) in self.players.iter_mut().zip(&group.players).enumerate() {
            let is_waiting = group.turn.is_some_and(|turn| turn != place);
            ease(&mut eased.waiting, is_waiting && !player.is_plain);
            ease(&mut eased.unsure, player.is_unsure);
            let expression = Looks::builtin().expression(mood(scene, player));
            eased.expression = eased.expression.toward(expression, amount(EASING_S));
        }
        for [a, b] in pairs(count) {
            let has = |pairs: &[[usize; 2]]| pairs.contains(&[a, b]) || pairs.contains(&[b, a]);
            ease(&mut self.touching[a][b], has(&group.touching));
            ease(&mut self.matching[a][b], has(&group.matching));
        }
    }

    /// Where the spotlight is now.
    pub fn beam(&self) -> Beam {
        let Glide { from, to, left_s } = self.glide;
        let to_go = smoothstep(0.0, GLIDE_S, left_s);
        Beam {
            x: to.x.lerp(from.x, to_go),
            strength: to.strength.lerp(from.strength, to_go),
        }
    }
}

impl Glide {
    /// Heads for `lit_x`, or fades where it is if nobody is lit. With no `passed_s`, it jumps.
    fn follow(&mut self, lit_x: Option<f32>, passed_s: Option<f32>) {
        let wanted = Beam {
            x: lit_x.unwrap_or(self.to.x),
            strength: f32::from(lit_x.is_some()),
        };
        let Some(passed_s) = passed_s else {
            self.to = wanted;
            self.left_s = 0.0;
            return;
        };
        self.left_s = (self.left_s - passed_s).max(0.0);
        if self.left_s > 0.0 || wanted == self.to {
            return;
        }
        self.from = self.to;
        // A light that was out comes up on the player, and does not cross the stage first.
        if self.from.strength == 0.0 {
            self.from.x = wanted.x;
        }
        self.to = wanted;
        self.left_s = GLIDE_S;
    }
}

/// Each two places among `count`, with the lower first.
pub fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// The mood on a player's face. Those who wait share in every celebration.
fn mood(scene: &Scene, player: &GroupPlayer) -> Mood {
    let hold = player.reflection.as_ref().and_then(|it| it.hold);
    if player.is_plain {
        Mood::Calm
    } else if player.is_unsure {
        Mood::Curious
    } else if scene.celebration.is_some() || player.celebration.is_some() {
        Mood::Excited
    } else if hold.is_some_and(|hold| hold > 0.0) || !scene.playfield.bursts.is_empty() {
        Mood::Happy
    } else {
        Mood::Calm
    }
}
