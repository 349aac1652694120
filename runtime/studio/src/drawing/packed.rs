//! A draw list as the page takes it. The triangles and parts go as the bytes that the wall gives
//! its GPU, and the JSON says where those are.

use compose::{Canvas, DrawList, Label, Mesh, Meshes, Models};
use glam::{Vec2, Vec4};
use serde::Serialize;
use ts_rs::TS;

use super::typeset::BrowserParagraph;

/// The start and the end of some of the bytes that follow an answer.
#[derive(Default, Serialize, TS)]
pub struct Span(usize, usize);

#[derive(Serialize, TS)]
pub struct Drawing {
    behind: Layer,
    batches: Vec<Batch>,
    front: Layer,
}

/// A [`Canvas`].
#[derive(Serialize, TS)]
struct Layer {
    vertices: Span,
    indices: Span,
    /// The layer's triangles, in the order in which they are painted.
    runs: Vec<Run>,
    labels: Vec<PlacedText>,
}

/// A range of a layer's indices, whose triangles all show one picture or none.
#[derive(Serialize, TS)]
struct Run {
    indices: [u32; 2],
    picture: Option<String>,
}

#[derive(Serialize, TS)]
struct PlacedText {
    paragraph: BrowserParagraph,
    /// The paragraph's top left pixel.
    #[ts(as = "[f32; 2]")]
    at: Vec2,
    #[ts(as = "[f32; 4]")]
    colour: Vec4,
}

/// Parts that one call draws.
#[derive(Serialize, TS)]
struct Batch {
    /// The entry point of the shader that colours the parts.
    shader: &'static str,
    /// The range of the meshes' indices that each part is made of.
    indices: [u32; 2],
    parts: Span,
    /// This is empty unless the part is a head.
    face: Span,
}

/// Appends things to an answer's bytes.
pub struct Packer<'a> {
    bytes: &'a mut Vec<u8>,
}

impl<'a> Packer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes }
    }

    pub fn span<T: bytemuck::Pod>(&mut self, items: &[T]) -> Span {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        Span(start, self.bytes.len())
    }

    pub fn drawing(&mut self, list: &DrawList, meshes: &Meshes, size: Vec2) -> Drawing {
        Drawing {
            behind: self.layer(&list.behind),
            batches: self.batches(&list.models, meshes, size),
            front: self.layer(&list.front),
        }
    }

    fn layer(&mut self, canvas: &Canvas) -> Layer {
        let mut runs = Vec::new();
        let mut add_run = |start: u32, end: u32, picture: Option<&String>| {
            if start < end {
                runs.push(Run {
                    indices: [start, end],
                    picture: picture.cloned(),
                });
            }
        };
        let mut drawn = 0;
        for (indices, name) in &canvas.pictures {
            add_run(drawn, indices.start, None);
            add_run(indices.start, indices.end, Some(name));
            drawn = indices.end;
        }
        add_run(drawn, canvas.indices.len() as u32, None);
        Layer {
            vertices: self.span(&canvas.vertices),
            indices: self.span(&canvas.indices),
            runs,
            labels: canvas.labels.iter().filter_map(PlacedText::new).collect(),
        }
    }

    fn batches(&mut self, models: &Models, meshes: &Meshes, size: Vec2) -> Vec<Batch> {
        let mut batches = Vec::new();
        for (mesh, parts) in Mesh::ALL.into_iter().zip(&models.parts) {
            let range = meshes.range(mesh, size);
            let indices = [range.start, range.end];
            if mesh == Mesh::Head {
                for (head, face) in parts.iter().zip(&models.faces) {
                    batches.push(Batch {
                        shader: "head",
                        indices,
                        parts: self.span(&[*head]),
                        face: self.span(&[*face]),
                    });
                }
            } else if !parts.is_empty() {
                batches.push(Batch {
                    shader: if mesh == Mesh::Chest {
                        "chest"
                    } else {
                        "plain"
                    },
                    indices,
                    parts: self.span(parts),
                    face: Span::default(),
                });
            }
        }
        batches
    }
}

impl PlacedText {
    fn new(label: &Label) -> Option<Self> {
        let paragraph: &BrowserParagraph = label.block.shaped.downcast_ref()?;
        Some(Self {
            paragraph: paragraph.clone(),
            at: label.at,
            colour: label.colour,
        })
    }
}
