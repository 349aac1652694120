//! Runs the two networks together to find who is in a frame. It remembers nothing of earlier
//! frames.

use glam::Vec2;
use nets::PoseModels;

use super::{
    candidate::Candidate,
    detector::{Detector, View},
    features::Features,
    landmarker::Landmarker,
    lift,
    mask::Mask,
    outline::Outline,
    region::Region,
    relief,
    track::Track,
    zone::PlayArea,
};
use crate::{Error, Frame};

pub struct PersonFinder {
    detector: Detector,
    pub landmarker: Landmarker,
}

/// How many of the detector's faces are tried in one frame. Each costs a run of the landmark
/// network.
const MAX_CANDIDATES: usize = 3;
/// The most extra runs of the landmark network on a still picture.
const STILL_PASSES: usize = 3;
/// A face within this many of its own widths of the player's nose is the player's.
const OWN_FACE: f32 = 0.9;

impl PersonFinder {
    pub fn load(models: Box<dyn PoseModels>) -> Result<Self, Error> {
        Ok(Self {
            detector: Detector::load(&*models)?,
            landmarker: Landmarker::load(models)?,
        })
    }

    /// The person in `region`, if there is one. The network looks at `shown`, which is `frame` or a
    /// masked copy of it.
    pub fn read(
        &mut self,
        frame: &Frame,
        shown: &Frame,
        region: Region,
    ) -> Result<Option<Candidate>, Error> {
        let Some(landmarks) = self.landmarker.read(shown, region)? else {
            return Ok(None);
        };
        let skeleton = lift::skeleton(&landmarks, frame);
        let features = Features::of(&landmarks, &skeleton, frame);
        Ok(Some(Candidate {
            outline: Outline::of(&landmarks, frame),
            is_solid: landmarks.is_clear() && relief::stands_out(&landmarks, frame),
            landmarks,
            skeleton,
            features,
        }))
    }

    /// Everybody whose face shows in `searched`, each seen with the others' faces hidden. Those who
    /// are `known` already are painted out, and are not found again.
    pub fn find_all(
        &mut self,
        frame: &Frame,
        searched: Region,
        known: &[&Candidate],
    ) -> Result<Vec<Candidate>, Error> {
        let without_known = Mask {
            faces: known
                .iter()
                .map(|found| found.landmarks.head_and_trunk())
                .collect(),
            player_m: None,
        };
        let rest = if known.is_empty() {
            frame
        } else {
            &without_known.applied_to(frame)
        };
        let faces = self.detector.find(rest, searched)?;
        let mut candidates: Vec<Candidate> = Vec::new();
        for (at, face) in faces.iter().enumerate().take(MAX_CANDIDATES) {
            let others = faces.iter().enumerate().filter(|(other, _)| *other != at);
            let mask = Mask {
                faces: others.map(|(_, other)| other.corners).collect(),
                player_m: None,
            };
            let shown = if faces.len() > 1 {
                &mask.applied_to(rest)
            } else {
                rest
            };
            if let Some(found) = self.read(frame, shown, face.body)?
                && !candidates.iter().any(|other| other.is_same_person(&found))
                && !known.iter().any(|other| other.is_same_person(&found))
            {
                candidates.push(found);
            }
        }
        Ok(candidates)
    }

    /// Other people's faces in and near the player's region.
    pub fn faces_around(&mut self, frame: &Frame, player: &Track) -> Result<Vec<[Vec2; 2]>, Error> {
        let region = player.region();
        let centre = region.centre.midpoint(player.nose());
        let searched = Region {
            centre,
            side: 1.3 * region.side,
            across: Vec2::X,
        };
        let faces = self.detector.find(frame, searched)?;
        let is_other = |&[least, greatest]: &[Vec2; 2]| {
            least.midpoint(greatest).distance(player.nose()) > OWN_FACE * (greatest.x - least.x)
        };
        Ok(faces
            .into_iter()
            .map(|face| face.corners)
            .filter(is_other)
            .collect())
    }

    /// The person in a still picture who has the best claim to be the player. The landmark network
    /// is run again until it has them well framed.
    pub fn best_in_still(&mut self, frame: &Frame) -> Result<Option<Candidate>, Error> {
        let mut candidates = self.find_all(frame, View::Whole.region(frame), &[])?;
        if candidates.is_empty() {
            candidates = self.find_all(frame, View::Middle.region(frame), &[])?;
        }
        let area = PlayArea::default();
        let best = candidates
            .into_iter()
            .min_by(|a, b| area.rank(&a.skeleton).total_cmp(&area.rank(&b.skeleton)));
        let Some(mut found) = best else {
            return Ok(None);
        };
        for _ in 0..STILL_PASSES {
            if found.landmarks.was_well_framed() {
                break;
            }
            let Some(better) = self.read(frame, frame, found.landmarks.region())? else {
                break;
            };
            found = better;
        }
        Ok(Some(found))
    }
}
