//! The network that places landmarks on the person in a region.

use std::{panic::resume_unwind, sync::LazyLock, thread};

use glam::{Vec2, Vec3};
use nets::{Model, Network, PoseModels};

use super::{
    cover::Cover,
    landmarks::{COUNT, Landmark, Landmarks},
    region::{InputFormat, Region},
    sigmoid,
};
use crate::{Error, Frame};

pub struct Landmarker {
    network: Network,
    /// The model that `network` runs.
    model: Model,
    /// A copy of the network for a second core. It is loaded when it is first needed.
    twin: Option<Network>,
    models: Box<dyn PoseModels>,
    is_lite: bool,
}

/// WebAssembly has no threads, and so counts as having one core.
static HAS_SECOND_CORE: LazyLock<bool> =
    LazyLock::new(|| thread::available_parallelism().is_ok_and(|cores| cores.get() > 1));

const INPUT_SIZE: usize = 256;
const HEATMAP_SIZE: usize = 64;
/// How many heatmap cells on each side of a landmark refine it.
const REFINE_RADIUS: usize = 3;
/// A region under this many pixels across holds nothing to see.
const SMALLEST_SIDE: f32 = 16.0;

impl Landmarker {
    pub fn load(models: Box<dyn PoseModels>) -> Result<Self, Error> {
        Ok(Self {
            network: models.load(Model::PoseFull)?,
            model: Model::PoseFull,
            twin: None,
            models,
            is_lite: false,
        })
    }

    /// Whether the lite network has been asked for.
    pub fn is_lite(&self) -> bool {
        self.is_lite
    }

    /// Changes to the lite network or back. If that one cannot be loaded, the present one stays.
    pub fn use_lite(&mut self, lite: bool) {
        if self.is_lite == lite {
            return;
        }
        self.is_lite = lite;
        let model = if lite {
            Model::PoseLite
        } else {
            Model::PoseFull
        };
        match self.models.load(model) {
            Ok(network) => {
                self.network = network;
                self.model = model;
                self.twin = None;
            }
            Err(error) => log::warn!("{error}"),
        }
    }

    /// The landmarks of the person in `region`, if somebody is there.
    pub fn read(&mut self, frame: &Frame, region: Region) -> Result<Option<Landmarks>, Error> {
        read(&mut self.network, frame, region, &Cover::default())
    }

    /// The same for several regions, each under its own cover. A second core takes half of them, if
    /// there is one.
    pub fn read_each(
        &mut self,
        frame: &Frame,
        looks: &[(Region, Cover)],
    ) -> Result<Vec<Option<Landmarks>>, Error> {
        let read_all = |network: &mut Network, looks: &[(Region, Cover)]| {
            let readings = looks
                .iter()
                .map(|(region, cover)| read(network, frame, *region, cover));
            readings.collect::<Result<Vec<_>, Error>>()
        };
        if looks.len() < 2 || !*HAS_SECOND_CORE {
            return read_all(&mut self.network, looks);
        }
        let twin = match &mut self.twin {
            Some(twin) => twin,
            none => none.insert(self.models.load(self.model)?),
        };
        let (first, second) = looks.split_at(looks.len().div_ceil(2));
        thread::scope(|scope| {
            let helper = scope.spawn(|| read_all(twin, second));
            let mut readings = read_all(&mut self.network, first)?;
            readings.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            Ok(readings)
        })
    }
}

/// Runs `network` on `region` of `frame`, less what is under `cover`.
fn read(
    network: &mut Network,
    frame: &Frame,
    region: Region,
    cover: &Cover,
) -> Result<Option<Landmarks>, Error> {
    if !(region.centre.is_finite() && region.side.is_finite()) || region.side < SMALLEST_SIDE {
        return Ok(None);
    }
    let input = network.input_mut();
    region.sample(frame, InputFormat::Extended, INPUT_SIZE, input);
    cover.paint(frame, region, InputFormat::Extended, INPUT_SIZE, input);
    network.run()?;
    let [image, person_score, world] = [0, 1, 3].map(|index| network.output(index));
    if person_score[0] < 0.5 {
        return Ok(None);
    }
    let place = |index: usize| {
        let rough = Vec2::from_slice(&image[index * 5..]) / INPUT_SIZE as f32;
        let refined = refine(|cell| network.heat(cell, index), rough);
        let (point, heat) = refined.unwrap_or((rough, 0.0));
        (region.pixel(point), heat)
    };
    let points: [Landmark; COUNT] = std::array::from_fn(|index| {
        let turned = region.across.rotate(Vec2::from_slice(&world[index * 3..]));
        let (pixel, heat) = place(index);
        Landmark {
            pixel,
            heat,
            world: Vec3::new(turned.x, -turned.y, -world[index * 3 + 2]),
            visibility: sigmoid(image[index * 5 + 3]),
            presence: sigmoid(image[index * 5 + 4]),
        }
    });
    let landmarks = Landmarks {
        points,
        framing: [COUNT, COUNT + 1].map(|index| place(index).0),
        seen_in: region,
    };
    if !landmarks.is_in_view(frame) {
        return Ok(None);
    }
    Ok(Some(landmarks))
}

/// Refines a `rough` landmark to the centroid of the heatmap round it, unless the heatmap is weak
/// there. Both positions run from (0, 0) to (1, 1). It also gives the greatest heat that it met.
fn refine(heat_at: impl Fn(usize) -> f32, rough: Vec2) -> Option<(Vec2, f32)> {
    let cells_round = |share: f32| {
        if !(0.0..1.0).contains(&share) {
            return None;
        }
        let cell = (share * HEATMAP_SIZE as f32) as usize;
        Some(cell.saturating_sub(REFINE_RADIUS)..(cell + REFINE_RADIUS + 1).min(HEATMAP_SIZE))
    };
    let columns = cells_round(rough.x)?;
    let rows = cells_round(rough.y)?;
    let mut moment = Vec2::ZERO;
    let mut total = 0.0;
    let mut peak = 0.0f32;
    for row in rows {
        for column in columns.clone() {
            let heat = sigmoid(heat_at(row * HEATMAP_SIZE + column));
            moment += Vec2::new(column as f32, row as f32) * heat;
            total += heat;
            peak = peak.max(heat);
        }
    }
    if peak >= 0.5 {
        Some((moment / total / HEATMAP_SIZE as f32, peak))
    } else {
        Some((rough, peak))
    }
}
