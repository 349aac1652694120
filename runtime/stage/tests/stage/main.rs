//! The stage through its public interface, judged by its pixels. Needs a Vulkan driver, Xvfb and
//! xdotool.

mod characters;
mod comfort;
mod groups;
mod guidance;
mod pictures;
mod window;
mod words;

use body::{Build, Figure, Side, Stance};
use game::{
    content::{Library, max_build},
    scene::{Bubble, Icon, Max, Mood, Reflection, Scene},
};
use glam::{Vec2, vec2};
use image::RgbaImage;
use stage::{Mouth, Offscreen, Pictures, View};

const WIDE: [u32; 2] = [640, 360];
/// 16:9, 4:3 and upright.
const SCREENS: [[u32; 2]; 3] = [WIDE, [480, 360], [360, 640]];

/// A stage, and the size of its frames.
struct Camera(Offscreen, [u32; 2]);

/// Some of a frame's pixels, as shares of its width and height.
struct Patch(Vec<Vec2>);

impl Camera {
    fn new(size: [u32; 2]) -> Self {
        Self::with_pictures(size, Pictures::new())
    }

    fn with_pictures([width, height]: [u32; 2], pictures: Pictures) -> Self {
        Self(
            Offscreen::new(width, height, pictures).unwrap(),
            [width, height],
        )
    }

    /// Max and the child standing at ease, but for `change`.
    fn shoot(&mut self, change: impl FnOnce(&mut View)) -> RgbaImage {
        let mut view = at_ease();
        change(&mut view);
        RgbaImage::from_raw(self.1[0], self.1[1], self.0.draw(&view).unwrap().to_vec()).unwrap()
    }

    /// The pixels that `change` changes.
    fn effect_of(&mut self, change: impl FnOnce(&mut View)) -> Patch {
        Patch::between(&self.shoot(|_| ()), &self.shoot(change))
    }
}

impl Patch {
    fn between(before: &RgbaImage, after: &RgbaImage) -> Self {
        Self::of(after, |x, y| !alike(before[(x, y)].0, after[(x, y)].0))
    }

    fn coloured(frame: &RgbaImage, hex: u32) -> Self {
        let colour = (hex << 8 | 0xff).to_be_bytes();
        Self::of(frame, |x, y| alike(frame[(x, y)].0, colour))
    }

    fn of(frame: &RgbaImage, belongs: impl Fn(u32, u32) -> bool) -> Self {
        let size = vec2(frame.width() as f32, frame.height() as f32);
        let chosen = frame.enumerate_pixels().filter(|&(x, y, _)| belongs(x, y));
        Self(
            chosen
                .map(|(x, y, _)| (vec2(x as f32, y as f32) + 0.5) / size)
                .collect(),
        )
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn min(&self) -> Vec2 {
        self.0.iter().copied().reduce(Vec2::min).expect("no pixels")
    }

    fn max(&self) -> Vec2 {
        self.0.iter().copied().reduce(Vec2::max).expect("no pixels")
    }

    fn size(&self) -> Vec2 {
        self.max() - self.min()
    }

    fn middle(&self) -> Vec2 {
        self.min().midpoint(self.max())
    }

    fn is_clear_of_the_edges(&self) -> bool {
        self.min().min_element() > 0.004 && self.max().max_element() < 0.996
    }
}

/// Near enough to allow for another driver's rounding.
fn alike(a: [u8; 4], b: [u8; 4]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 12)
}

fn at_ease() -> View {
    let figure = Figure::new(&child_build(), &Stance::rest());
    let child = Reflection {
        figure,
        seated: false,
        hold: None,
        hint: None,
        nudge: None,
    };
    let figure = Figure::new(&max_build(), &Stance::rest());
    let scene = Scene {
        time_s: 0.0,
        max: Max {
            figure,
            mood: Mood::Calm,
            seated: false,
            demonstrating: true,
        },
        child: Some(child),
        group: None,
        caption: None,
        bubbles: Vec::new(),
        trail: None,
        celebration: None,
        picture: None,
        sign: None,
        album: None,
        world: None,
        playfield: Default::default(),
        badge: None,
        calm: false,
        resting: 0.0,
    };
    View::from(scene)
}

fn child_build() -> Build {
    Build::human(Reflection::HEIGHT_M)
}

fn child(view: &mut View) -> &mut Reflection {
    view.scene.child.as_mut().unwrap()
}

fn posed(build: &Build, posture: &str) -> Figure {
    Figure::new(
        build,
        &Library::builtin()
            .posture(posture)
            .unwrap()
            .stance(build, Side::Left),
    )
}

fn bubble(word: &str, icon: Icon) -> Bubble {
    let centre = vec2(0.55, 1.1);
    Bubble {
        word: word.into(),
        icon,
        centre,
        radius: 0.15,
        key: None,
        dwell: 0.0,
        focused: false,
        suggested: false,
        age_s: 1.0,
    }
}

/// Fails if any two frames are much the same.
fn assert_all_differ<T: std::fmt::Debug>(frames: &[(T, RgbaImage)], by_pixels: usize) {
    for (at, (one, frame)) in frames.iter().enumerate() {
        for (other, earlier) in &frames[..at] {
            let count = Patch::between(frame, earlier).count();
            assert!(
                count >= by_pixels,
                "{one:?} and {other:?} differ in only {count} pixels"
            );
        }
    }
}
