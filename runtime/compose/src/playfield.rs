//! Draws what a script has put round the child: the backdrop, sprites, paint and bursts.

mod effects;

use std::f32::consts::{PI, TAU};

use body::{Figure, Joint, Side};
use game::scene::{Animation, Playfield, Sprite};
use glam::{Vec2, Vec3Swizzles, vec2};

pub use self::effects::{bursts, paint};
use crate::{
    animation::{ease_out_back, pseudo_random, sine_wave, smoothstep},
    canvas::{Canvas, outline},
    kit::Kit,
    layout::{Area, Layout},
    palette::{CREAM, WHITE, rgb},
    picture::LoadPicture,
};

/// All that is needed to draw one frame's playfield.
pub struct Field<'a> {
    pub playfield: &'a Playfield,
    pub layout: &'a Layout,
    pub time_s: f64,
    pub calm: bool,
}

/// How a lively sprite departs from its place at one moment.
struct Liveliness {
    /// In heights of the sprite.
    rise: f32,
    /// Clockwise, in radians, about a point that is so many heights below its middle.
    turn: f32,
    pivot: f32,
    stretch: Vec2,
}

/// A backdrop has its floor this far down. On a screen of another shape it is cropped, with that
/// floor kept as near as can be to the figures' feet.
const FLOOR_SHARE: f32 = 0.825;
/// In calm mode a veil pales the backdrop by this much, and sprites move this share as far.
const CALM_VEIL: f32 = 0.5;
const CALM_MOTION: f32 = 0.35;
/// A touched sprite bounces for this many seconds.
const BOUNCE_S: f32 = 0.4;
/// A taller sprite than this fades in, where a smaller one springs up.
const TALLEST_TO_SPRING_M: f32 = 0.6;
/// The radius of a photo's corners, and the width of its rim, in halves of its shorter side.
const PHOTO_CORNER: f32 = 0.22;
const PHOTO_RIM: f32 = 0.08;

impl Field<'_> {
    /// Draws the backdrop, if there is one. Returns whether it hides the meadow.
    pub fn backdrop(&self, canvas: &mut Canvas, load: &mut LoadPicture) -> bool {
        let Playfield {
            backdrop,
            old_backdrop,
            old_share,
            ..
        } = self.playfield;
        let old_share = smoothstep(0.0, 1.0, *old_share);
        // The old one stays whole under the new, unless the new one is the meadow.
        let old_opacity = if backdrop.is_some() { 1.0 } else { old_share };
        let screen = rectangle(self.layout.size / 2.0, self.layout.size / 2.0 + 2.0);
        let mut is_drawn = false;
        for (name, opacity) in [(old_backdrop, old_opacity), (backdrop, 1.0 - old_share)] {
            if let Some((name, area)) = self.placed(name, load) {
                canvas.faded_picture(&screen, name, area.centre, area.half, opacity);
                is_drawn = true;
            }
        }
        if is_drawn && self.calm {
            canvas.fill(&screen, rgb(0xe4e6e1).with_w(CALM_VEIL));
        }
        is_drawn
    }

    /// Draws the sprites that are in front of the figures, or those that are behind them.
    pub fn sprites(&self, canvas: &mut Canvas, in_front: bool, load: &mut LoadPicture) {
        for sprite in &self.playfield.sprites {
            if sprite.is_in_front == in_front
                && let Some(pixels) = load(&sprite.picture)
            {
                self.sprite(canvas, sprite, pixels.x / pixels.y);
                if let Some(figure) = &sprite.hole {
                    self.hole(canvas, sprite, figure, load);
                }
            }
        }
    }

    /// A backdrop's name and its place on the screen, which it covers.
    fn placed<'n>(
        &self,
        name: &'n Option<String>,
        load: &mut LoadPicture,
    ) -> Option<(&'n str, Area)> {
        let name = name.as_deref()?;
        let pixels = load(name)?;
        let screen = self.layout.size;
        let size = pixels * (screen / pixels).max_element();
        let top = self.layout.child.origin.y - FLOOR_SHARE * size.y;
        let top = top.max(screen.y - size.y).min(0.0);
        let area = Area {
            centre: vec2(screen.x / 2.0, top + size.y / 2.0),
            half: size / 2.0,
        };
        Some((name, area))
    }

    fn sprite(&self, canvas: &mut Canvas, sprite: &Sprite, aspect: f32) {
        let spot = self.layout.child;
        let opacity = opacity_of(sprite);
        let lively = self.liveliness(sprite);
        let mut size = lively.stretch * self.bounce(sprite);
        if sprite.height <= TALLEST_TO_SPRING_M && !self.calm {
            size *= (0.4 + 0.6 * ease_out_back(sprite.appeared)) * (1.0 - 0.3 * sprite.faded);
        }
        let height = sprite.height * spot.scale;
        let middle = spot.pixel(sprite.centre) - Vec2::Y * lively.rise * height;
        if sprite.is_target {
            canvas.with_transform(middle, height, 0.0, |canvas| {
                let radius = 0.85 + 0.06 * sine_wave(self.time_s, 1.6);
                canvas.fading_ellipse(Vec2::splat(radius), WHITE.with_w(0.9 * opacity));
                // A target that waits for one player of a group has a hoop of their colour.
                if let Some(place) = sprite.player {
                    let hoop = canvas.arc(Vec2::ZERO, 0.82, 0.0, 1.0);
                    canvas.stroke(&hoop, 0.18, WHITE.with_w(opacity));
                    canvas.stroke(&hoop, 0.12, Kit::at(place).colour.with_w(opacity));
                }
            });
        }
        let pivot = middle + Vec2::Y * lively.pivot * height;
        canvas.with_transform(pivot, height, lively.turn, |canvas| {
            let centre = vec2(0.0, -lively.pivot * size.y);
            let half = vec2(aspect, 1.0) * size / 2.0;
            let facing = vec2(if sprite.is_flipped { -1.0 } else { 1.0 }, 1.0);
            let mut edge = rectangle(centre, half).to_vec();
            if is_photo(&sprite.picture) {
                let radius = PHOTO_CORNER * half.min_element();
                let rim = PHOTO_RIM * half.min_element();
                let card = outline::rounded_box(centre, half + rim, radius + rim);
                canvas.fill(&card, WHITE.with_w(opacity));
                edge = outline::rounded_box(centre, half, radius);
            }
            canvas.faded_picture(&edge, &sprite.picture, centre, half * facing, opacity);
        });
    }

    fn liveliness(&self, sprite: &Sprite) -> Liveliness {
        let strength = if self.calm { CALM_MOTION } else { 1.0 };
        let time_s = self.time_s + 10.0 * f64::from(pseudo_random(sprite.serial, 0));
        let wave = |period_s: f64| strength * sine_wave(time_s, period_s);
        let mut lively = Liveliness {
            rise: 0.0,
            turn: 0.0,
            pivot: 0.0,
            stretch: Vec2::ONE,
        };
        match sprite.animation {
            Animation::Still => {}
            Animation::Float => {
                lively.rise = 0.06 * wave(2.8);
                lively.turn = 0.05 * wave(4.1);
            }
            Animation::Sway => {
                lively.pivot = 0.5;
                lively.turn = 0.07 * wave(3.0);
            }
            Animation::Pulse => lively.stretch += 0.06 * wave(1.3),
            Animation::Hop => {
                let up = wave(1.8).abs();
                lively.pivot = 0.5;
                lively.rise = 0.12 * up;
                lively.stretch += vec2(-0.08, 0.1) * (up - 0.4 * strength);
            }
            Animation::Spin => {
                let period_s = f64::from(4.0 / strength);
                lively.turn = TAU * (time_s / period_s).fract() as f32;
            }
            Animation::Wiggle => lively.turn = 0.12 * wave(1.0),
        }
        lively
    }

    /// How much a sprite has swollen since it was touched. It is already larger in the first frame.
    fn bounce(&self, sprite: &Sprite) -> f32 {
        let Some(touched_s) = sprite.touched_s.filter(|seconds| *seconds < BOUNCE_S) else {
            return 1.0;
        };
        let most = if self.calm { 0.12 } else { 0.3 };
        1.0 + most * (PI * (0.3 + 0.7 * touched_s / BOUNCE_S)).sin()
    }

    /// Draws a hole with a pale rim, through which the backdrop is seen.
    fn hole(&self, canvas: &mut Canvas, sprite: &Sprite, figure: &Figure, load: &mut LoadPicture) {
        const RIM_M: f32 = 0.022;
        let spot = self.layout.child;
        let scale = sprite.height / Sprite::HOLE_HEIGHT_M;
        let foot = sprite.centre - Vec2::Y * sprite.height / 2.0;
        let capsule = |(from, to, radius): (Joint, Joint, f32), rim_m: f32| {
            let ends = [from, to].map(|joint| spot.pixel(foot + figure.at(joint).xy() * scale));
            outline::stroke_outline(&ends, (radius + rim_m) * scale * spot.scale, 6)
        };
        // Overlapping parts would show through each other, so a fading wall loses its hole early.
        let opacity = opacity_of(sprite).powi(3);
        for part in silhouette() {
            canvas.fill(&capsule(part, RIM_M), WHITE.with_w(opacity));
        }
        let beyond = self.placed(&self.playfield.backdrop, load);
        for part in silhouette() {
            let inside = capsule(part, 0.0);
            match beyond.filter(|_| !self.calm) {
                Some((name, area)) => {
                    canvas.faded_picture(&inside, name, area.centre, area.half, opacity)
                }
                None => canvas.fill(&inside, (CREAM * 0.88).with_w(opacity)),
            }
        }
    }
}

/// Whether a picture is a JPEG. That cannot have a clear background, so it is shown as a card.
fn is_photo(path: &str) -> bool {
    let endings = [".jpg", ".jpeg", ".jfif"];
    endings.iter().any(|ending| path.ends_with(ending))
}

fn opacity_of(sprite: &Sprite) -> f32 {
    smoothstep(0.0, 1.0, sprite.appeared) * (1.0 - smoothstep(0.0, 1.0, sprite.faded))
}

/// The parts of a hole for a figure: each one's two ends, and its radius in metres.
pub fn silhouette() -> Vec<(Joint, Joint, f32)> {
    let mut parts = vec![
        (Joint::Head, Joint::Head, 0.165),
        (Joint::Pelvis, Joint::Neck, 0.15),
    ];
    for side in Side::BOTH {
        parts.extend([
            (Joint::Shoulder(side), Joint::Elbow(side), 0.08),
            (Joint::Elbow(side), Joint::Hand(side), 0.08),
            (Joint::Hand(side), Joint::Hand(side), 0.1),
            (Joint::Hip(side), Joint::Knee(side), 0.09),
            (Joint::Knee(side), Joint::Ankle(side), 0.085),
        ]);
    }
    parts
}

fn rectangle(centre: Vec2, half: Vec2) -> [Vec2; 4] {
    let corners = [Vec2::NEG_ONE, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0)];
    corners.map(|corner| centre + corner * half)
}
