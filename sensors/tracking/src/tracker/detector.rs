//! The network that finds people anywhere in a frame, by their faces.

use glam::Vec2;
use nets::{Model, Network, PoseModels};

use super::{
    cover::Cover,
    region::{InputFormat, Region},
    sigmoid,
};
use crate::{Error, Frame};

pub struct Detector {
    network: Network,
    /// The anchor point of each of the network's detections, from (0, 0) to (1, 1).
    anchors: Vec<Vec2>,
}

/// The part of a frame to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Whole,
    /// The square in the middle, where a small or distant face is larger.
    Middle,
    /// A square round a movement, which is given by its least and greatest corner.
    Around([Vec2; 2]),
    /// The whole frame, as it would be if the camera were turned over.
    UpsideDown,
}

/// A person whom the detector has found.
pub struct Face {
    /// The least and greatest corner of the face, in pixels.
    pub corners: [Vec2; 2],
    /// Where the rest of the body should be.
    pub body: Region,
}

/// One raw detection, in the units of the anchors. A face usually gives several.
struct Detection {
    score: f32,
    face: [Vec2; 2],
    hips: Vec2,
    top: Vec2,
}

const INPUT_SIZE: usize = 224;
/// For each grid of anchors, the cells along a side and the anchors in a cell.
const GRIDS: [(usize, usize); 3] = [(28, 2), (14, 2), (7, 6)];
/// Faces that overlap by more than this share of their union are one face.
const SAME_FACE_OVERLAP: f32 = 0.3;
/// The square that is searched round a movement is this many times as large as the movement.
const MOVEMENT_MARGIN: f32 = 1.5;

impl Detector {
    pub fn load(models: &dyn PoseModels) -> Result<Self, Error> {
        let grid = |(cells, per_cell): (usize, usize)| {
            (0..cells * cells * per_cell).map(move |index| {
                let cell = index / per_cell;
                (Vec2::new((cell % cells) as f32, (cell / cells) as f32) + 0.5) / cells as f32
            })
        };
        let anchors = GRIDS.into_iter().flat_map(grid).collect();
        Ok(Self {
            network: models.load(Model::PoseDetector)?,
            anchors,
        })
    }

    /// The people whose faces are in `searched`, the surest first.
    pub fn find(&mut self, frame: &Frame, searched: Region) -> Result<Vec<Face>, Error> {
        self.find_uncovered(frame, searched, &Cover::default())
    }

    /// The same, apart from those under `cover`.
    pub fn find_uncovered(
        &mut self,
        frame: &Frame,
        searched: Region,
        cover: &Cover,
    ) -> Result<Vec<Face>, Error> {
        let input = self.network.input_mut();
        searched.sample(frame, InputFormat::Letterbox, INPUT_SIZE, input);
        cover.paint(frame, searched, InputFormat::Letterbox, INPUT_SIZE, input);
        self.network.run()?;

        let mut detections = self.detections();
        detections.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut faces = Vec::new();
        // The best remaining detection absorbs those that overlap it, each weighted by its score.
        while !detections.is_empty() {
            let best = detections.remove(0);
            let mut hips = best.hips * best.score;
            let mut top = best.top * best.score;
            let mut total = best.score;
            for same in detections.extract_if(.., |detection| {
                overlap(detection.face, best.face) > SAME_FACE_OVERLAP
            }) {
                hips += same.hips * same.score;
                top += same.top * same.score;
                total += same.score;
            }
            let body = Region::around(searched.pixel(hips / total), searched.pixel(top / total));
            faces.push(Face {
                corners: best.face.map(|corner| searched.pixel(corner)),
                body,
            });
        }
        Ok(faces)
    }

    /// The detections that are more likely right than wrong.
    fn detections(&self) -> Vec<Detection> {
        let (boxes, _) = self.network.output(0).as_chunks::<12>();
        let all = boxes.iter().zip(self.network.output(1)).zip(&self.anchors);
        let decode = |((values, &logit), &anchor): ((&[f32; 12], &f32), &Vec2)| {
            let [centre, size, hips, top] =
                [0, 2, 4, 6].map(|at| Vec2::from_slice(&values[at..]) / INPUT_SIZE as f32);
            let face = [anchor + centre - size / 2.0, anchor + centre + size / 2.0];
            Detection {
                score: sigmoid(logit),
                face,
                hips: anchor + hips,
                top: anchor + top,
            }
        };
        all.filter(|((_, logit), _)| **logit >= 0.0)
            .map(decode)
            .collect()
    }
}

impl View {
    pub fn region(self, frame: &Frame) -> Region {
        let whole = Region {
            centre: frame.size() / 2.0,
            side: frame.size().max_element(),
            across: Vec2::X,
        };
        let shorter_side = frame.size().min_element();
        match self {
            View::Whole => whole,
            View::Middle => Region {
                side: shorter_side,
                ..whole
            },
            View::Around([least, greatest]) => Region {
                centre: least.midpoint(greatest),
                side: (MOVEMENT_MARGIN * (greatest - least).max_element())
                    .clamp(shorter_side / 2.0, whole.side),
                ..whole
            },
            View::UpsideDown => Region {
                across: Vec2::NEG_X,
                ..whole
            },
        }
    }

    pub fn other(self) -> Self {
        if self == View::Whole {
            View::Middle
        } else {
            View::Whole
        }
    }
}

/// Intersection over union of two boxes, each given by its least and greatest corner.
fn overlap(a: [Vec2; 2], b: [Vec2; 2]) -> f32 {
    let area = |least: Vec2, greatest: Vec2| (greatest - least).max(Vec2::ZERO).element_product();
    let shared = area(a[0].max(b[0]), a[1].min(b[1]));
    shared / (area(a[0], a[1]) + area(b[0], b[1]) - shared)
}
