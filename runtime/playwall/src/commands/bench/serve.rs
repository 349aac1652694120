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

use super::{network_with_input, paint_simulated_play, timing::timed};

const MAX_FRAMES: usize = 300;

/// Writes the frames of `clip`, or of a drawn child, to `raw` as RGB, and prints their size and
/// number. Then answers each line of standard input with the CPU and wall nanoseconds that it took,
/// and a count.
pub fn serve(raw: &Path, clip: Option<&Path>, store: &Store) -> Result<()> {
    let mut frames = match clip {
        Some(clip) => frames_of(clip)?,
        None => paint_simulated_play(MAX_FRAMES as u32, |_, _| Ok(()))?,
    };
    let Some(&Frame { width, height, .. }) = frames.first() else {
        bail!("the clip has no pictures; name a video")
    };
    let mut file = std::fs::File::create(raw)?;
    for frame in &frames {
        file.write_all(&frame.rgb())?;
    }
    let mut tracker = Tracker::new(store)?;
    let mut landmarks = network_with_input(store, Model::PoseFull, Engine::Tuned)?;
    let mut detector = network_with_input(store, Model::PoseDetector, Engine::Tuned)?;
    messages::result(format_args!(
        "{width} {height} {} {}",
        frames.len(),
        nets::isa_name()
    ))?;

    let mut turn = 0;
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        let frame = frame_number(&line).and_then(|number| frames.get_mut(number));
        let (count, timing) = match frame {
            Some(frame) => {
                // The other engines get no depth, and their clock never goes back. The tracker is
                // given the same.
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
            timing.cpu.as_nanos(),
            timing.elapsed.as_nanos(),
            count?
        ))?;
    }
    Ok(())
}

/// The first frames of `clip`, up to any that cannot be read.
fn frames_of(clip: &Path) -> Result<Vec<Frame>> {
    let mut recording = Recording::open(clip)?;
    let mut frames = Vec::new();
    for _ in 0..MAX_FRAMES {
        let Ok(Some(moment)) = recording.next_moment() else {
            break;
        };
        if let Some(frame) = moment.frame() {
            frames.push(Arc::unwrap_or_clone(frame));
        }
    }
    Ok(frames)
}

/// The number in a request such as `frame 12`.
fn frame_number(line: &str) -> Option<usize> {
    let (_, number) = line.split_once(' ')?;
    number.parse().ok()
}
