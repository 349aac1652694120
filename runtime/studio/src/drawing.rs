//! Composes the page's pictures, and packs their draw lists for `page/src/paint/painter.ts`.

mod packed;
mod typeset;

use std::collections::BTreeMap;

use body::{Figure, Limb};
use compose::{Composer, DrawList, Meshes, Portrait, View};
use game::scene::{Scene, Solid};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::packed::Drawing;
use self::packed::{Packer, Span};
use self::typeset::BrowserFonts;

/// Each entry point of the wall's shaders, with its GLSL.
const SHADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

/// What the page wants a picture of. An `origin` is a pixel, and a `scale` is in pixels to the
/// metre.
#[derive(Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Meadow,
    Portrait {
        figure: Box<Figure>,
        is_max: bool,
        glowing: Vec<Limb>,
        turn: f32,
        #[ts(as = "[f32; 2]")]
        origin: Vec2,
        scale: f32,
    },
    Room {
        solids: Vec<Solid>,
        /// The size of each picture that the page has decoded.
        #[ts(as = "BTreeMap<String, [f32; 2]>")]
        pictures: BTreeMap<String, Vec2>,
        #[ts(as = "[f32; 2]")]
        origin: Vec2,
        scale: f32,
    },
}

/// What a painter needs once, before its first picture.
#[derive(Serialize, TS)]
pub struct PaintKit {
    shaders: BTreeMap<&'static str, &'static str>,
    points: Span,
    indices: Span,
}

/// One frame of play.
#[derive(Serialize, TS)]
pub struct StageDrawing {
    drawing: Drawing,
    /// The picture files that the frame shows, or would show if the page had decoded them.
    wanted: Vec<String>,
}

/// Makes every picture that the page shows. Each method appends the bytes that its answer refers
/// to, to `bytes`.
pub struct Drawer {
    composer: Composer,
    meshes: Meshes,
}

impl Default for Drawer {
    fn default() -> Self {
        Self {
            composer: Composer::default(),
            meshes: Meshes::new(),
        }
    }
}

impl Drawer {
    pub fn kit(&self, bytes: &mut Vec<u8>) -> PaintKit {
        let mut packer = Packer::new(bytes);
        PaintKit {
            shaders: SHADERS.iter().copied().collect(),
            points: packer.span(&self.meshes.points),
            indices: packer.span(&self.meshes.indices),
        }
    }

    /// Draws something that does not move, in a picture of `size`.
    pub fn still(&self, subject: Subject, size: Vec2, bytes: &mut Vec<u8>) -> Drawing {
        let list = match subject {
            Subject::Meadow => DrawList::meadow(size),
            Subject::Portrait {
                figure,
                is_max,
                glowing,
                turn,
                origin,
                scale,
            } => {
                let portrait = Portrait {
                    figure: &figure,
                    is_max,
                    glowing: &glowing,
                    turn,
                };
                DrawList::portrait(&portrait, origin, scale)
            }
            Subject::Room {
                solids,
                pictures,
                origin,
                scale,
            } => DrawList::room(&solids, origin, scale, &mut |path| {
                pictures.get(path).copied()
            }),
        };
        Packer::new(bytes).drawing(&list, &self.meshes, size)
    }

    /// Draws `scene` as the wall would. `pictures` has the size of each picture that the page has
    /// decoded.
    pub fn stage(
        &mut self,
        scene: Scene,
        size: Vec2,
        pictures: &BTreeMap<String, Vec2>,
        bytes: &mut Vec<u8>,
    ) -> StageDrawing {
        let mut view = View::from(scene);
        // The browser's voice does not say how it shapes its lips, so they only open and close.
        if view.scene.caption.is_some() {
            view.mouth.open = 0.6 * (view.scene.time_s * 9.0).sin().abs() as f32;
        }
        let mut wanted = Vec::new();
        self.composer
            .compose(&view, size, &mut BrowserFonts, &mut |name| {
                wanted.push(name.to_owned());
                pictures.get(name).copied()
            });
        let drawing = Packer::new(bytes).drawing(&self.composer.list, &self.meshes, size);
        StageDrawing { drawing, wanted }
    }

    /// The word of the bubble, or the name of the thing, at `pixel` in a frame of `size`.
    pub fn choice_at<'a>(&self, scene: &'a Scene, size: Vec2, pixel: Vec2) -> Option<&'a str> {
        self.composer.choice_at(scene, size, pixel)
    }
}
