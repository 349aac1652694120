//! Where things go on a screen of any shape. Pixels count from the top left.

mod row;

use game::scene::{Bubble, Playfield, Scene, Target, WorldScene};
use glam::{FloatExt, Vec2, vec2};

/// The place of each thing on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: Vec2,
    /// A hundredth of the shorter side, by which everything but the figures is sized.
    pub unit: f32,
    pub max: Spot,
    pub child: Spot,
    /// The room for `ShowPicture`.
    pub picture: Area,
    /// The room for `ShowSign`: high up, where no posture reaches.
    pub sign: Area,
    pub caption: Area,
    pub trail: Area,
    /// Where the meadow meets the hills.
    pub horizon: f32,
}

/// Where a figure stands.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub origin: Vec2,
    /// Pixels to the metre.
    pub scale: f32,
}

/// An upright box.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub centre: Vec2,
    pub half: Vec2,
}

/// The width and height that Max needs with his arms out or up, in metres.
pub const MAX_ROOM_M: Vec2 = vec2(1.5, 1.46);
/// The width and height that the reflection needs with its ring and its bubbles, in metres.
pub const CHILD_ROOM_M: Vec2 = vec2(1.94, 1.64);
/// A screen narrower than this, for its height, has Max above the child and not beside.
const STACKED_BELOW: f32 = 0.9;

impl Layout {
    /// The layout for a screen of `size`. `picture_room` is how far the figures have moved aside
    /// for a picture, from 0 to 1.
    pub fn new(size: Vec2, picture_room: f32) -> Self {
        let unit = size.min_element() / 100.0;
        let stacked = is_stacked(size);
        let caption_half_height = if stacked { 8.0 } else { 6.0 };
        let caption_half = vec2(
            (size.x / 2.0 - 3.0 * unit).min(75.0 * unit),
            caption_half_height * unit,
        );
        let caption = Area {
            centre: vec2(size.x / 2.0, size.y - caption_half.y - 1.5 * unit),
            half: caption_half,
        };
        let floor = size.y - 2.0 * caption_half.y - 7.0 * unit;
        let spot = |left: f32, right: f32, top: f32, floor: f32, room: Vec2| Spot {
            origin: vec2(size.x * (left + right) / 2.0, floor),
            scale: (vec2(size.x * (right - left), floor - top) / room).min_element(),
        };
        let share = |without: f32, with: f32| without.lerp(with, picture_room);

        let (max, child, picture, sign, trail, horizon);
        if stacked {
            let top = 11.0 * unit;
            let upper_floor = floor * 0.57;
            max = spot(0.0, share(1.0, 0.56), top, upper_floor, MAX_ROOM_M);
            child = spot(0.0, 1.0, upper_floor + 4.0 * unit, floor, CHILD_ROOM_M);
            picture = Area::between(
                vec2(size.x * 0.57, top + 6.0 * unit),
                vec2(size.x * 0.97, upper_floor - 4.0 * unit),
            );
            trail = Area {
                centre: vec2(size.x / 2.0, 6.5 * unit),
                half: vec2(30.0, 3.6) * unit,
            };
            sign = Area {
                centre: vec2(size.x - 14.0 * unit, 25.0 * unit),
                half: Vec2::splat(12.5 * unit),
            };
            horizon = upper_floor - (upper_floor - top) * 0.17;
        } else {
            // On a very wide screen, Max and the child keep together in the middle.
            let margin = (1.0 - 2.0 * size.y / size.x).max(0.02) / 2.0;
            let across = |share: f32| margin.lerp(1.0 - margin, share);
            max = spot(
                across(0.0),
                across(share(0.48, 0.34)),
                unit,
                floor,
                MAX_ROOM_M,
            );
            child = spot(
                across(share(0.48, 0.64)),
                across(1.0),
                11.0 * unit,
                floor,
                CHILD_ROOM_M,
            );
            picture = Area::between(
                vec2(size.x * across(0.34), 13.0 * unit),
                vec2(size.x * across(0.64), floor - 10.0 * unit),
            );
            let middle = size.x * across(0.74);
            trail = Area {
                centre: vec2(middle, 6.5 * unit),
                half: vec2((size.x * 0.24).min(36.0 * unit), 3.6 * unit),
            };
            let half = (size.x * 0.083).min(15.0 * unit);
            sign = Area {
                centre: vec2(size.x * across(0.485), 11.0 * unit + half),
                half: Vec2::splat(half),
            };
            horizon = floor - 12.0 * unit;
        }
        Self {
            size,
            unit,
            max,
            child,
            picture,
            sign,
            caption,
            trail,
            horizon,
        }
    }

    /// The layout with the child's figure large in the middle, and Max small at the left.
    pub fn centred(size: Vec2) -> Self {
        let [least, most] = Playfield::CENTRED;
        let scale = (size / (most - least)).min_element();
        let child = Spot {
            origin: size / 2.0 + Vec2::Y * least.midpoint(most).y * scale,
            scale,
        };
        let max = Spot {
            origin: child.pixel(Playfield::MAX.0),
            scale: Playfield::MAX.1 * scale,
        };
        let square = |centre: Vec2, half: f32| Area {
            centre: child.pixel(centre),
            half: Vec2::splat(half * scale),
        };
        let usual = Self::new(size, 0.0);
        Self {
            max,
            child,
            picture: square(vec2(1.17, 0.92), 0.36),
            sign: square(vec2(-0.85, 1.0), 0.2),
            trail: Area {
                centre: usual.trail.centre.with_x(size.x / 2.0),
                ..usual.trail
            },
            ..usual
        }
    }

    /// The layout round a world. Its board takes the place of the child's spot.
    pub fn for_world(size: Vec2) -> Self {
        let usual = Self::new(size, 0.0);
        let scale = (size / WorldScene::BOARD).min_element();
        let board = Spot {
            origin: (size + WorldScene::BOARD * vec2(-scale, scale)) / 2.0,
            scale,
        };
        let max = Spot {
            origin: board.pixel(WorldScene::MAX.0),
            scale: WorldScene::MAX.1 * scale,
        };
        let square = |(centre, half): (Vec2, f32)| Area {
            centre: board.pixel(centre),
            half: Vec2::splat(half * scale),
        };
        let trail = Area {
            centre: board.pixel(vec2(9.3, 8.5)),
            half: vec2(3.2, 0.32) * scale,
        };
        Self {
            max,
            child: board,
            sign: square(WorldScene::CARD),
            picture: square(WorldScene::CARD),
            trail,
            ..usual
        }
    }

    /// The name of the bubble or the thing under a pixel.
    pub fn choice_at<'a>(&self, scene: &'a Scene, pixel: Vec2) -> Option<&'a str> {
        if let Some(bubble) = self.bubble_at(&scene.bubbles, pixel) {
            return Some(&bubble.word);
        }
        let radii_away = |target: &Target| {
            self.child.pixel(target.centre).distance(pixel) / (target.radius * self.child.scale)
        };
        let targets = &scene.world.as_ref()?.targets;
        let nearest = targets
            .iter()
            .filter(|target| radii_away(target) <= 1.0)
            .min_by(|a, b| radii_away(a).total_cmp(&radii_away(b)))?;
        Some(&nearest.name)
    }

    /// The bubble under a pixel. Where several overlap, this is the nearest.
    fn bubble_at<'a>(&self, bubbles: &'a [Bubble], pixel: Vec2) -> Option<&'a Bubble> {
        let radii_away = |bubble: &Bubble| {
            self.child.pixel(bubble.centre).distance(pixel) / (bubble.radius * self.child.scale)
        };
        bubbles
            .iter()
            .filter(|bubble| radii_away(bubble) <= 1.0)
            .min_by(|a, b| radii_away(a).total_cmp(&radii_away(b)))
    }
}

fn is_stacked(size: Vec2) -> bool {
    size.x < size.y * STACKED_BELOW
}

impl Spot {
    /// The spot that is so many metres to the right of this one and above it.
    pub fn moved(&self, metres: Vec2) -> Self {
        Self {
            origin: self.pixel(metres),
            scale: self.scale,
        }
    }

    /// The pixel that is so many metres to the right of the origin and above it.
    pub fn pixel(&self, metres: Vec2) -> Vec2 {
        self.origin + vec2(metres.x, -metres.y) * self.scale
    }

    /// The box that something `room` metres wide and high takes up when it stands here.
    pub fn area(&self, room: Vec2) -> Area {
        Area {
            centre: self.pixel(vec2(0.0, room.y / 2.0)),
            half: room * self.scale / 2.0,
        }
    }
}

impl Area {
    fn between(min: Vec2, max: Vec2) -> Self {
        Self {
            centre: min.midpoint(max),
            half: (max - min) / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use game::scene::Icon;

    use super::*;

    pub const SCREENS: [Vec2; 7] = [
        vec2(960.0, 540.0),
        vec2(3840.0, 2160.0),
        vec2(1024.0, 768.0),
        vec2(800.0, 800.0),
        vec2(768.0, 1024.0),
        vec2(2160.0, 3840.0),
        vec2(3440.0, 1080.0),
    ];

    #[test]
    fn everything_is_on_the_screen_and_nothing_much_overlaps() {
        for (size, with_picture) in SCREENS
            .into_iter()
            .flat_map(|size| [(size, false), (size, true)])
        {
            let layout = Layout::new(size, f32::from(with_picture));
            let mut areas = vec![
                layout.max.area(MAX_ROOM_M),
                layout.child.area(CHILD_ROOM_M),
                layout.caption,
                layout.trail,
            ];
            if with_picture {
                areas.push(layout.picture);
            }
            for (i, area) in areas.iter().enumerate() {
                let outside =
                    ((area.centre - size / 2.0).abs() + area.half - size / 2.0).max_element();
                assert!(
                    outside < 0.01 && area.half.min_element() > 0.0,
                    "area {i} on {size}"
                );
                for (j, other) in areas[..i].iter().enumerate() {
                    let overlap =
                        (area.half + other.half - (area.centre - other.centre).abs()).min_element();
                    assert!(overlap <= 2.1 * layout.unit, "areas {i} and {j} on {size}");
                }
            }
        }
    }

    #[test]
    fn max_is_the_larger_figure() {
        for layout in SCREENS.map(|size| Layout::new(size, 0.0)) {
            assert!(layout.max.scale > layout.child.scale, "{layout:?}");
        }
    }

    #[test]
    fn a_click_finds_the_nearer_of_two_bubbles_and_misses_outside_them() {
        let bubble = |word: &str, x: f32| Bubble {
            word: word.into(),
            icon: Icon::Letter,
            centre: vec2(x, 1.0),
            radius: 0.2,
            key: None,
            dwell: 0.0,
            focused: false,
            suggested: false,
            age_s: 1.0,
        };
        let bubbles = [bubble("a", 0.0), bubble("b", 0.3)];
        let layout = Layout::new(SCREENS[0], 0.0);
        let word_at = |x: f32| {
            layout
                .bubble_at(&bubbles, layout.child.pixel(vec2(x, 1.0)))
                .map(|bubble| &*bubble.word)
        };
        assert_eq!(
            [-0.25, 0.12, 0.18, 0.55].map(word_at),
            [None, Some("a"), Some("b"), None]
        );
    }
}
