//! The pose models as the page has them: the bytes of their makers' files.

use std::sync::Arc;

use nets::{Error, Model, Network, PoseModels};

#[derive(Clone)]
pub struct Originals {
    detector: Arc<[u8]>,
    landmarks: Arc<[u8]>,
}

impl Originals {
    /// Takes the detector's file from the start of `bytes`, and the landmark network's from the
    /// rest.
    pub fn split(bytes: &[u8], detector_length: usize) -> Self {
        let (detector, landmarks) = bytes.split_at(detector_length);
        Self {
            detector: detector.into(),
            landmarks: landmarks.into(),
        }
    }
}

impl PoseModels for Originals {
    fn load(&self, model: Model) -> Result<Network, Error> {
        let file = match model {
            Model::PoseDetector => &self.detector,
            _ => &self.landmarks,
        };
        Network::from_original(model, file)
    }
}
