//! `compare`: how closely recordings copy the movement in a model.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use body::{Comparison, Likeness, Limb, Normaliser, Take, Timing};
use nets::Store;
use records::DataFolder;
use runner::recording::{PeopleFinder, Recording};
use runner::{messages, player::Player};
use serde::Serialize;

use crate::cli::Compare;

/// The line that is printed for one copy.
#[derive(Default, Serialize)]
struct CopyReport {
    file: String,
    similarity: f64,
    lag_s: Option<f64>,
    mirrored: Option<bool>,
    limb: Option<Limb>,
    in_view: f64,
}

/// Only the start of a longer recording is compared.
const LONGEST_MINUTES: u64 = 10;

/// Prints one line for each copy that can be read.
pub fn compare(args: &Compare, data: &DataFolder, store: &Store) -> Result<()> {
    let profile = Player::named(args.child.as_ref(), data)?.profile();
    let comparison = Comparison {
        allowance: profile.allowance(None),
        mirrored: profile.must_mirror(),
        timing: Timing::Apart,
    };
    let mut finder = PeopleFinder::new(store);
    let model = read_take(&args.model, &mut finder)?;
    let model_name = args.model.display();
    if !model.shows_somebody() {
        bail!(
            "nobody was found in \"{model_name}\"; the model must show one person from the front, head to hips at least"
        );
    }
    if !comparison.has_something_to_copy(&model) {
        bail!(
            "there is nothing to copy in \"{model_name}\": the limbs that are compared stay at rest; give the recording of the movement first"
        );
    }
    messages::each(&args.copies, |path| {
        let copy = read_take(path, &mut finder)?;
        let likeness = comparison.likeness(&model, &copy);
        if !copy.shows_somebody() {
            log::warn!("nobody was found in \"{}\", so it scores 0", path.display());
        } else if !likeness.is_some_and(|likeness| likeness.is_telling()) {
            log::warn!(
                "the limbs that the model moves can hardly be seen in \"{}\", so its score says little; record it again with the whole body in view",
                path.display()
            );
        }
        let report = CopyReport {
            file: path.to_string_lossy().into(),
            ..likeness.map(CopyReport::from).unwrap_or_default()
        };
        messages::result(serde_json::to_string(&report)?)
    })
}

/// What the player does in the recording at `path`.
fn read_take(path: &Path, finder: &mut PeopleFinder) -> Result<Take> {
    let mut recording = Recording::open(path)?;
    finder.prepare_for(&recording)?;
    let mut normaliser = Normaliser::default();
    let mut take = Take::default();
    let mut previous_time = None;
    while let Some(moment) = recording.next_moment()? {
        if moment.time() > Duration::from_secs(60 * LONGEST_MINUTES) {
            log::warn!(
                "only the first {LONGEST_MINUTES} minutes of \"{}\" are compared",
                path.display()
            );
            break;
        }
        // The first frame counts as a whole moment, so that a lone picture is a take too.
        let dt = match previous_time.replace(moment.time()) {
            Some(previous_time) => moment.time().saturating_sub(previous_time),
            None => Take::MOMENT,
        };
        let player = finder.track(&moment)?.player;
        let skeleton = player.as_ref().map(|person| &person.skeleton);
        let body = skeleton.and_then(|skeleton| normaliser.see(dt, skeleton));
        take.see(dt, skeleton.zip(body.as_ref()));
    }
    Ok(take.without_opening_signal())
}

impl From<Likeness> for CopyReport {
    fn from(likeness: Likeness) -> Self {
        let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
        Self {
            file: String::new(),
            similarity: rounded(likeness.similarity),
            lag_s: likeness.lag_s.map(rounded),
            mirrored: likeness.is_mirrored,
            limb: likeness.limb,
            in_view: rounded(likeness.in_view),
        }
    }
}
