//! `bench --serve`: one piece of work at a time, on request, so that `make bench` can take turns
//! with other engines.

use std::io::{BufRead, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use nets::{Engine, Model, Store};
use runner::STEP;
use runner::messages;
use runner::recording::Recording;
use tracking::{Frame, Tracker};

use super::{filled, laps::timed, rehearsal};

const MOST_FRAMES: usize = 300;

/// Writes the frames of `clip`, or of a drawn child, to `raw` as RGB, and prints their size and
/// number. Then answers each line of standard input with the CPU and wall nanoseconds that it took,
/// and a count.
pub fn serve(raw: &Path, clip: Option<&Path>, store: &Store) -> Result<()> {
    let mut frames: Vec<Frame> = match clip {
        None => rehearsal(MOST_FRAMES as u32, |_, _| Ok(()))?,
        Some(clip) => {
            let mut recording = Recording::open(clip)?;
            let moments = std::iter::from_fn(|| recording.next_moment().ok()?).take(MOST_FRAMES);
            moments
                .filter_map(|moment| moment.frame())
                .map(Arc::unwrap_or_clone)
                .collect()
        }
    };
    let Some(&Frame { width, height, .. }) = frames.first() else {
        bail!("the clip has no pictures; name a video")
    };
    let mut file = std::fs::File::create(raw)?;
    frames
        .iter()
        .try_for_each(|frame| file.write_all(&frame.rgb()))?;
    let mut tracker = Tracker::new(store)?;
    let [mut landmarks, mut detector] = [
        filled(store, Model::PoseFull, Engine::Tuned)?,
        filled(store, Model::PoseDetector, Engine::Tuned)?,
    ];
    messages::result(format_args!(
        "{width} {height} {} {}",
        frames.len(),
        nets::isa_name()
    ))?;

    let mut turn = 0;
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        let (count, times) = match line
            .split_once(' ')
            .and_then(|(_, number)| frames.get_mut(number.parse::<usize>().ok()?))
        {
            Some(frame) => {
                // The peers get no depth, and their clock never goes back.
                frame.depth = None;
                frame.time = STEP * turn;
                turn += 1;
                timed(|| Ok(tracker.track(frame)?.player.is_some().into()))
            }
            None if line == "landmarks" => timed(|| Ok(landmarks.run().map(|()| 1)?)),
            None if line == "detector" => timed(|| Ok(detector.run().map(|()| 1)?)),
            None if line == "peak" => timed(|| anyhow::Ok(nets::multiply_adds())),
            None => bail!("\"{line}\" is not frame N, landmarks, detector or peak"),
        };
        messages::result(format_args!(
            "{} {} {}",
            times[0].as_nanos(),
            times[1].as_nanos(),
            count?
        ))?;
    }
    Ok(())
}
