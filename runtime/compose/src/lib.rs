//! Turns a [`View`] into a [`DrawList`] of flat shapes, solid parts and labels. Max, the child's
//! figure, the scenery and the overlays are defined here and nowhere else.
//!
//! The wall paints the list with wgpu, and the studio's page with WebGL. So this crate must build
//! for WebAssembly, and it has no GPU, fonts or picture decoders. The painter lends it a
//! [`Typesetter`], and tells it how large each picture is.

mod animation;
mod canvas;
mod composer;
mod detail;
mod diorama;
mod draw_list;
mod figure;
mod kit;
mod layout;
mod meshes;
mod overlay;
mod palette;
mod picture;
mod playfield;
mod scenery;
pub mod shaders;
mod still;
mod svg;
mod typeset;
mod view;
mod visit_view;

pub use canvas::{Canvas, Label, Vertex};
pub use composer::Composer;
pub use detail::{Detail, Emblem};
pub use draw_list::DrawList;
pub use figure::{Face, Mesh, Models, Part};
pub use meshes::{Meshes, Point};
pub use picture::{LoadPicture, PHOTO, loose_name};
pub use still::Portrait;
pub use svg::max_svg;
pub use typeset::{Align, LINE_HEIGHT, Paragraph, TextBlock, Typesetter};
pub use view::{Mark, Mouth, Panel, View};
pub use visit_view::{Feature, TokenBoard, VisitView};
