//! The values that move smoothly toward the scene's, and do not jump to them.

use game::scene::{Mood, Scene};
use glam::FloatExt;

use crate::figure::{Expression, Looks, showing_turn};

/// What carries over from one frame to the next.
#[derive(Clone, Copy, Default)]
pub struct Eased {
    /// The scene's time in the previous frame.
    time_s: Option<f64>,
    pub max: Expression,
    pub child: Expression,
    /// How far the figures have moved aside for a picture, from 0 to 1.
    pub picture_room: f32,
    /// How far Max is turned aside, in radians.
    pub turn: f32,
}

/// The time in which an eased value goes two thirds of the way.
pub const EASING_S: f32 = 0.09;
/// Views further apart than this are unrelated, and nothing eases between them.
pub const CUT_S: f32 = 0.5;

impl Eased {
    /// Moves each value toward that of `scene`, by as much as the time since the last call allows.
    pub fn follow(&mut self, scene: &Scene, has_picture: bool) {
        let passed_s = match self.time_s {
            Some(before) => (scene.time_s - before) as f32,
            None => CUT_S,
        };
        self.time_s = Some(scene.time_s);
        // While the game is paused its time stands still. The values then jump, or a change would
        // never show.
        let amount = if passed_s > 0.0 && passed_s < CUT_S {
            1.0 - (-passed_s / EASING_S).exp()
        } else {
            1.0
        };
        let max = Looks::builtin().expression(scene.max.mood);
        let child = Looks::builtin().expression(child_mood(scene));
        let room = f32::from(has_picture);
        let turn = showing_turn(&scene.max.figure, scene.max.seated);
        if amount == 1.0 {
            self.max = max;
            self.child = child;
            self.picture_room = room;
            self.turn = turn;
            return;
        }
        // While Max shows a movement he keeps the turn that shows its deepest bend. Otherwise he
        // would swivel with every stroke.
        let least_turn = if scene.max.demonstrating {
            self.turn
        } else {
            self.turn.lerp(turn, amount)
        };
        self.turn = turn.max(least_turn);
        self.max = self.max.toward(max, amount);
        self.child = self.child.toward(child, amount);
        self.picture_room = self.picture_room.lerp(room, amount);
        if (self.picture_room - room).abs() < 0.002 {
            self.picture_room = room;
        }
    }
}

/// The mood on the face of the child's reflection.
fn child_mood(scene: &Scene) -> Mood {
    let hold = scene.child.as_ref().and_then(|child| child.hold);
    if scene.celebration.is_some() || !scene.playfield.bursts.is_empty() {
        Mood::Excited
    } else if hold.is_some_and(|hold| hold > 0.0) || !scene.playfield.paint.is_empty() {
        Mood::Happy
    } else {
        Mood::Calm
    }
}
