//! Runs the two networks together to find who is in a frame. It remembers nothing of earlier
//! frames.

use glam::Vec2;
use nets::PoseModels;

use super::{
    candidate::Candidate,
    cover::Cover,
    detector::{Detector, View},
    landmarker::Landmarker,
    mask::Mask,
    region::Region,
    silhouette::Silhouette,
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
/// The same beside a group, where time is shorter. Two cores try this many at once.
const MAX_OTHERS: usize = 2;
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
        let landmarks = self.landmarker.read(shown, region)?;
        Ok(landmarks.map(|landmarks| Candidate::new(landmarks, frame)))
    }

    /// The person in each of several regions, which are each seen under their own cover.
    pub fn read_each(
        &mut self,
        frame: &Frame,
        looks: &[(Region, Cover)],
    ) -> Result<Vec<Option<Candidate>>, Error> {
        let readings = self.landmarker.read_each(frame, looks)?;
        let candidate = |landmarks: Option<_>| Some(Candidate::new(landmarks?, frame));
        Ok(readings.into_iter().map(candidate).collect())
    }

    /// Whoever can clearly be seen in `searched` once those who are `known` have been painted out.
    /// The landmark network also tries `likely_body`, where no face need show.
    pub fn find_others(
        &mut self,
        frame: &Frame,
        searched: Region,
        likely_body: Option<Region>,
        known: &[&Candidate],
    ) -> Result<Vec<Candidate>, Error> {
        let shapes: Vec<_> = known
            .iter()
            .map(|it| Silhouette::of(&it.landmarks))
            .collect();
        let faces = self
            .detector
            .find_uncovered(frame, searched, &Cover::over(&shapes))?;
        let bodies = faces.iter().map(|face| face.body).chain(likely_body);
        let look = |body| (body, Cover::over(&shapes));
        let looks: Vec<_> = bodies.take(MAX_OTHERS).map(look).collect();
        // The first region is only a guess, so a figure that lies badly in it gets a second look.
        let (mut found, ill_framed): (Vec<_>, Vec<_>) = self
            .read_each(frame, &looks)?
            .into_iter()
            .flatten()
            .partition(|found| found.landmarks.was_well_framed());
        let looks: Vec<_> = ill_framed
            .iter()
            .map(|it| look(it.landmarks.region()))
            .collect();
        found.extend(self.read_each(frame, &looks)?.into_iter().flatten());

        let mut others: Vec<Candidate> = Vec::new();
        for found in found {
            let mut everybody = known.iter().copied().chain(&others);
            let is_new = !everybody.any(|other| other.landmarks.is_same_body(&found.landmarks));
            let is_in_the_open = !Silhouette::of(&found.landmarks).is_mostly_behind(shapes.iter());
            if is_new && is_in_the_open && found.landmarks.is_clear() {
                others.push(found);
            }
        }
        Ok(others)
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
