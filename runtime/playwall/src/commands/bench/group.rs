//! Times following a group.

use anyhow::Result;
use body::Figure;
use glam::{Affine3A, Vec3};
use nets::Store;
use runner::{STEP, messages};
use tracking::{Frame, Tracker};
use vision::{CameraSetup, Look, Painter};

use super::play_simulated;
use super::timing::{Samples, process_cpu_time};

/// Each row's name, how many players it has, and whether it uses the lite network.
const ROWS: [(&str, usize, bool); 3] = [
    ("two players", 2, false),
    ("four players", 4, false),
    ("four players, lite", 4, true),
];
/// The players have this many frames in which to be found, before the timing starts.
const JOINING_FRAMES: usize = 30;
/// The players stand this far apart, and this much further back than one would, in metres.
const APART_M: f32 = 0.8;
const BACK_M: f32 = 0.6;

/// Prints a row for each size of group. A frame's time includes the search for other people.
pub fn bench_groups(store: &Store, rounds: u32) -> Result<()> {
    let mut poses = Vec::new();
    play_simulated(JOINING_FRAMES as u32 + rounds, |_, _, child, _| {
        poses.push(child.figure());
        Ok(())
    })?;
    let mut tracker = Tracker::new(store)?;
    let mut painter = Painter::new(640, 480, CameraSetup::default(), 1);
    for (name, players, lite) in ROWS {
        tracker.reset();
        tracker.use_lite(lite);
        tracker.follow_up_to(players + 1);
        let mut frames = (0..)
            .zip(&poses)
            .map(|(at, pose)| paint_row(&mut painter, pose, players, at));
        for frame in frames.by_ref().take(JOINING_FRAMES) {
            let people = tracker.track(&frame)?.people;
            if people.len() == players {
                let ids: Vec<u32> = people.iter().map(|followed| followed.person.id).collect();
                tracker.set_players(&ids);
                break;
            }
        }
        let figures = time_frames(&mut tracker, frames.take(rounds as usize))?;
        messages::result(format_args!("{name:<28}{figures}"))?;
    }
    Ok(())
}

/// Frame number `at`, in which all the `players` stand side by side in one pose.
fn paint_row(painter: &mut Painter, pose: &(Figure, Affine3A), players: usize, at: u32) -> Frame {
    let (figure, camera_from_figure) = pose;
    let player = |place: usize| {
        let x = APART_M * (place as f32 - (players - 1) as f32 / 2.0);
        let step_aside = Affine3A::from_translation(Vec3::new(x, 0.0, -BACK_M));
        (figure, *camera_from_figure * step_aside, Look::ALL[place])
    };
    let row: Vec<_> = (0..players).map(player).collect();
    painter.paint(&row, STEP * at)
}

/// Tracks `frames`, and returns the figures of their row.
fn time_frames(tracker: &mut Tracker, frames: impl Iterator<Item = Frame>) -> Result<String> {
    let mut times = Samples::default();
    let mut cpu_times = Samples::default();
    let mut followed = 0;
    let mut frame_count = 0;
    for frame in frames {
        let cpu_before = process_cpu_time();
        let result = times.measure_elapsed(|| tracker.track(&frame))?;
        cpu_times.add(process_cpu_time() - cpu_before);
        followed += result.people.len();
        frame_count += 1;
    }
    let median = times.median_ms();
    let p99 = times.quantile_ms(0.99);
    let rate = 1000.0 / times.mean_ms();
    let cpu_ms = cpu_times.mean_ms();
    let people = followed as f64 / f64::from(frame_count);
    Ok(format!(
        "{median:>9.2}{p99:>9.2}  elapsed; {rate:.0} frames a second, {cpu_ms:.1} ms of CPU each, {people:.2} followed"
    ))
}
