//! Ribbons of paint, which follow the parts of the child's figure and drift out across the stage.

use std::collections::VecDeque;
use std::time::Duration;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::body_parts::BodyParts;
use super::places::is_first;
use crate::scene::Dab;
use crate::vocabulary::Part;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Paint {
    brushes: Vec<Brush>,
    /// The oldest is first. They are only drawn, and decide nothing.
    #[serde(skip)]
    strokes: VecDeque<Stroke>,
}

/// A part of the body that paints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Brush {
    /// The place of the player whose part it is.
    #[serde(default, skip_serializing_if = "is_first")]
    player: usize,
    part: Part,
    /// `None` is each colour of the rainbow in turn.
    colour: Option<[u8; 3]>,
    width: f32,
    /// While it is painting a ribbon: where that ends, and where the part was last. The ribbon
    /// stays half a stroke behind the part, so that it can round each corner.
    tip: Option<[Drifting; 2]>,
    /// How far it has painted, in metres.
    painted: f32,
}

#[derive(Clone, Debug, PartialEq)]
struct Stroke {
    ends: [Drifting; 2],
    width: f32,
    colour: [u8; 3],
}

/// A spot of paint on its way out from the child.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Drifting {
    start: Vec2,
    /// How far it will have drifted in the end.
    drift: Vec2,
    age_s: f32,
}

/// A part that moves more slowly than this is keeping still, in metres a second.
const SLOWEST: f32 = 0.13;
/// A ribbon grows by strokes of about these lengths, in metres.
const SHORTEST_STROKE: f32 = 0.018;
const LONGEST_STROKE: f32 = 0.04;
const MOST_STROKES: usize = 900;
/// Paint lasts this long, and thins away over the last part of it.
const LIFE_S: f32 = 7.0;
const THINNING_S: f32 = 3.0;
/// Paint drifts this many times as far as it began from the chest: sideways, and up or down.
const DRIFT: Vec2 = Vec2::new(1.9, 0.55);
/// The time in which it goes two thirds of the way.
const DRIFTING_S: f32 = 2.6;
/// The rainbow's colours, and the length of ribbon over which each turns into the next.
const RAINBOW: [[u8; 3]; 7] = [
    [255, 94, 110],
    [255, 159, 56],
    [255, 216, 59],
    [92, 209, 104],
    [49, 190, 235],
    [129, 118, 245],
    [243, 118, 214],
];
const COLOUR_LENGTH_M: f32 = 0.3;

impl Paint {
    /// Gives a part a brush, or changes the one that it has without breaking its ribbon.
    pub fn take_up(&mut self, brush: Brush) {
        let mut brushes = self.brushes.iter_mut();
        match brushes.find(|it| it.is_on(brush.player, brush.part)) {
            Some(held) => (held.colour, held.width) = (brush.colour, brush.width),
            None => self.brushes.push(brush),
        }
    }

    pub fn put_down(&mut self, player: usize, part: Part) {
        self.brushes.retain(|brush| !brush.is_on(player, part));
    }

    /// Forgets where a player's brushes are.
    pub(super) fn lift_brushes_of(&mut self, player: usize) {
        for brush in self.brushes.iter_mut().filter(|it| it.player == player) {
            brush.tip = None;
        }
    }

    pub fn has_brushes(&self) -> bool {
        !self.brushes.is_empty()
    }

    /// In calm mode the paint drifts half as far.
    pub fn advance(&mut self, dt: Duration, bodies: &[&BodyParts], is_calm: bool) {
        let dt_s = dt.as_secs_f32();
        for end in self.strokes.iter_mut().flat_map(|it| &mut it.ends) {
            end.age_s += dt_s;
        }
        let drift = if is_calm { DRIFT / 2.0 } else { DRIFT };
        for brush in &mut self.brushes {
            if let Some(body) = bodies.get(brush.player) {
                self.strokes.extend(brush.paint(dt_s, body, drift));
            }
        }
        while self.strokes.len() > MOST_STROKES
            || self.strokes.front().is_some_and(|it| it.age_s() > LIFE_S)
        {
            self.strokes.pop_front();
        }
    }

    pub fn scene(&self) -> Vec<Dab> {
        let dab = |stroke: &Stroke| Dab {
            from: stroke.ends[0].place(),
            to: stroke.ends[1].place(),
            width: stroke.width * ((LIFE_S - stroke.age_s()) / THINNING_S).min(1.0),
            colour: stroke.colour,
        };
        self.strokes.iter().map(dab).collect()
    }
}

impl Brush {
    pub fn new(player: usize, part: Part, colour: Option<[u8; 3]>, width: f32) -> Self {
        Self {
            player,
            part,
            colour,
            width,
            tip: None,
            // Each part begins at another colour of the rainbow.
            painted: part.index() as f32 * 3.0 * COLOUR_LENGTH_M,
        }
    }

    fn is_on(&self, player: usize, part: Part) -> bool {
        self.player == player && self.part == part
    }

    /// The strokes that the part has painted in the last `dt_s`.
    fn paint(&mut self, dt_s: f32, body: &BodyParts, drift: Vec2) -> Vec<Stroke> {
        let (Some(start), Some(chest)) = (body.place(self.part), body.place(Part::Chest)) else {
            self.tip = None;
            return Vec::new();
        };
        let here = Drifting {
            start,
            drift: (start - chest) * drift,
            age_s: 0.0,
        };
        let [mut from, mut corner] = self.tip.unwrap_or([here; 2]);
        from.age_s += dt_s;
        corner.age_s += dt_s;
        if body.speed(self.part) < SLOWEST {
            self.tip = Some([here; 2]);
            return Vec::new();
        }
        if corner.start.distance(start) < SHORTEST_STROKE {
            self.tip = Some([from, corner]);
            return Vec::new();
        }
        let to = corner.lerp(here, 0.5);
        self.tip = Some([to, here]);
        self.curve(from, corner, to)
    }

    /// Paints from one spot to another, bending toward the `corner` between them.
    fn curve(&mut self, from: Drifting, corner: Drifting, to: Drifting) -> Vec<Stroke> {
        let length = from.start.distance(corner.start) + corner.start.distance(to.start);
        let count = (length / LONGEST_STROKE).ceil().clamp(1.0, 5.0);
        let spot = |step: u8| {
            let share = f32::from(step) / count;
            from.lerp(corner, share).lerp(corner.lerp(to, share), share)
        };
        let mut strokes = Vec::new();
        for step in 0..count as u8 {
            self.painted += length / count;
            strokes.push(Stroke {
                ends: [spot(step), spot(step + 1)],
                width: self.width,
                colour: self.colour.unwrap_or_else(|| rainbow(self.painted)),
            });
        }
        strokes
    }
}

impl Stroke {
    fn age_s(&self) -> f32 {
        self.ends[1].age_s
    }
}

impl Drifting {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            start: self.start.lerp(other.start, share),
            drift: self.drift.lerp(other.drift, share),
            age_s: self.age_s + (other.age_s - self.age_s) * share,
        }
    }

    fn place(&self) -> Vec2 {
        self.start + self.drift * (1.0 - libm::expf(-self.age_s / DRIFTING_S))
    }
}

/// The colour of a rainbow ribbon, so many metres along it.
fn rainbow(painted: f32) -> [u8; 3] {
    let steps = painted / COLOUR_LENGTH_M;
    let colour = |step: usize| Vec3::from(RAINBOW[step % RAINBOW.len()].map(f32::from));
    let mixed = colour(steps as usize).lerp(colour(steps as usize + 1), steps.fract());
    mixed.to_array().map(|channel| channel as u8)
}
