//! Joins the playfield to the rest of play: to the child's body, to Max, and to the open trial.

use std::time::Duration;

use acta::Value;
use body::{Posture, Stance};
use glam::Vec2;

use super::Play;
use super::playfield::Touch;
use crate::Package;
use crate::output::{Chime, Cue, HintLevel, Shown};
use crate::scene::Hint;
use crate::vocabulary::{Name, Part};

/// A travelling figure would rest a hand in "stop", so that bubble moves out of its way.
const STOP_WHILE_TRAVELLING: Vec2 = Vec2::new(1.28, 1.05);
/// A shape that fits this well needs no hint.
const WELL_FITTED: f32 = 0.5;
/// The child has this long to try a shape for themselves before a limb glows.
const BEFORE_HINTS: Duration = Duration::from_millis(1500);

impl Play {
    /// Moves the playfield on, and adds what has happened in it to the script's `events`.
    pub(super) fn advance_playfield(
        &mut self,
        dt: Duration,
        events: &mut Vec<(usize, Value)>,
        package: &Package,
    ) {
        let players = self.players.iter();
        let bodies: Vec<_> = players
            .map(|it| (it.percept.body.as_ref(), &it.profile))
            .collect();
        let touches = self.stage.props.playfield.advance(dt, &bodies);
        let sprites = &self.stage.props.playfield.sprites;
        let touches = self.group.course.touch(touches, sprites);
        self.award_touches(touches);
        let sprites = &mut self.stage.props.playfield.sprites;
        if let Some(name) = sprites.next_touched() {
            events.push((Name::SpriteTouched as usize, name));
        }
        if let Some(name) = sprites.next_arrived() {
            events.push((Name::SpriteArrived as usize, name));
        }
        for place in 0..self.players.len() {
            if self.shape_hint(place).is_some() {
                let hints = self.hints_of(place);
                self.players[place].trials.note_hints(hints);
            }
        }
        let copied = self.stance_to_copy(package);
        self.stage.max.avatar.copy(dt, copied);
    }

    /// Lets each touch win its target, unless that is another's.
    fn award_touches(&mut self, touches: Vec<Touch>) {
        let mut won = Vec::new();
        for touch in touches {
            if self.stage.props.playfield.award(&touch) {
                won.push(touch);
            } else if touch.owner.is_some() && touch.owner == self.turn() {
                self.note_out_of_turn(touch.player);
            }
        }
        if !won.is_empty() {
            self.cue(Cue::Chime(Chime::Select));
        }
        // A trial has one reach, which is the first of those that its player has made at once.
        won.dedup_by_key(|touch| touch.player);
        for touch in &won {
            self.note_reach(touch);
        }
    }

    /// Puts on the screen what the script has done to the playfield in this step.
    pub fn show_playfield(&mut self) {
        let is_alone = !self.is_group();
        let playfield = &mut self.stage.props.playfield;
        playfield.sprites.show_changes();
        let mut bubbles = self.stage.bubbles.shown.iter_mut();
        if is_alone
            && playfield.body_of(0).gain().is_some()
            && let Some(stop) = bubbles.find(|bubble| bubble.is_stop())
        {
            stop.centre = STOP_WHILE_TRAVELLING;
        }
    }

    /// How far the figure of the player at `place` has travelled from its spot.
    pub(super) fn travelled(&self, place: usize) -> Vec2 {
        Vec2::X * self.stage.props.playfield.body_of(place).travelled()
    }

    /// The limb to move, in a trial of the script's own in which the child is to make a shape.
    pub(super) fn shape_hint(&self, place: usize) -> Option<Hint> {
        let playfield = &self.stage.props.playfield;
        let shape = playfield.asked_shape()?;
        let player = &self.players[place];
        let trial = player.trials.under_way()?;
        let is_due = trial.ask.shown == Shown::Script && trial.age? >= BEFORE_HINTS;
        if !is_due || self.hints_of(place) == HintLevel::None {
            return None;
        }
        let (fit, limb) = shape.fit(playfield.body_of(place).reading()?, &player.profile);
        if fit >= WELL_FITTED {
            return None;
        }
        let toward = (self.hints_of(place) == HintLevel::Guide).then(|| {
            let goal = shape.figure(&player.profile);
            let [root, ..] = limb.joints();
            let shift =
                player.figure().at(root) - goal.at(root) + self.travelled(place).extend(0.0);
            limb.joints().map(|joint| goal.at(joint) + shift)
        });
        Some(Hint { limb, toward })
    }

    /// Tells the toucher's open trial which hand has touched a target, and how far off that was.
    fn note_reach(&mut self, touch: &Touch) {
        let (Part::Hand(side), true) = (touch.part, touch.is_direct) else {
            return;
        };
        let body = self.stage.props.playfield.body_of(touch.player);
        let (Some(shoulder), Some(reading)) = (body.place(Part::Shoulder(side)), body.reading())
        else {
            return;
        };
        let reach_m = shoulder.distance(touch.centre) * reading.scale();
        if let Some(trial) = self.players[touch.player].trials.open_mut()
            && trial.ask.shown == Shown::Script
        {
            trial.reach = Some((side, reach_m));
        }
    }

    /// The child's stance, while Max is to copy it. He does not copy what the profile forbids,
    /// or on everyone's turn, what does not suit another player.
    fn stance_to_copy(&self, package: &Package) -> Option<Stance> {
        let player = self.player();
        let audience = self.audience();
        let profile = audience.profile;
        let is_judged = player.is_here() && !player.percept.is_unsure;
        if !self.stage.props.playfield.max_mirrors || !is_judged {
            return None;
        }
        let mut forbidden = profile.forbid.iter();
        if forbidden.any(|name| player.percept.posture(name).is_doing) {
            return None;
        }
        let is_only_theirs = |posture: &Posture| {
            player.percept.posture(&posture.name).is_doing
                && player.profile.suits(posture)
                && !audience.suits(posture)
        };
        if self.is_group() && package.library.postures().any(is_only_theirs) {
            return None;
        }
        let mut stance = player.percept.mirror.stance();
        if profile.seated && !player.profile.seated {
            stance = stance.seated();
        }
        if !profile.may_jump() {
            stance.lift = 0.0;
        }
        Some(stance)
    }
}
