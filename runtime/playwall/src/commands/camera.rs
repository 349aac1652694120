//! `camera`: what a camera gives, second by second.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use glam::Vec2;
use records::DataFolder;
use runner::messages;
use serde_json::json;
use vision::{CameraInfo, DepthFolder, Next, Source, monotonic_now};

use crate::cli::TryCamera;

/// Prints one JSON line a second.
pub fn camera(args: &TryCamera, data: &DataFolder) -> Result<()> {
    if let Some(out) = &args.out
        && has_entries(out)
    {
        bail!(
            "{} is not empty; give a new folder with --out",
            out.display()
        );
    }
    let mut camera = runner::people::open_camera(args.id.as_deref(), data)?;
    list_cameras(camera.info());
    let began = monotonic_now();
    let mut total = 0;
    for second in 1..=args.seconds {
        let mut frames = 0;
        let mut with_depth = 0;
        let mut middle_m = None;
        while monotonic_now() < began + Duration::from_secs(second.into()) {
            let Next::Frame(frame) = camera.next()? else {
                continue;
            };
            frames += 1;
            total += 1;
            with_depth += u32::from(frame.depth.is_some());
            middle_m = frame.depth_m(Vec2::new(frame.width as f32, frame.height as f32) / 2.0);
            if let Some(out) = &args.out {
                DepthFolder::write(out, total, &frame).map_err(|cause| {
                    anyhow!(
                        "cannot write in {} ({cause}); give another folder",
                        out.display()
                    )
                })?;
            }
        }
        let middle_m = middle_m.map(|metres| (f64::from(metres) * 1000.0).round() / 1000.0);
        messages::result(json!({
            "t": second,
            "frames": frames,
            "with_depth": with_depth,
            "middle_m": middle_m,
            "damaged": camera.damaged_frames(),
        }))?;
    }
    if total == 0 {
        bail!("the camera gave no frame; try another USB socket or cable");
    }
    Ok(())
}

fn has_entries(folder: &Path) -> bool {
    folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some())
}

fn list_cameras(in_use: &CameraInfo) {
    for camera in vision::cameras() {
        let mark = if camera == *in_use {
            "using"
        } else {
            "also found"
        };
        log::info!(
            "{mark} \"{}\" on {} ({})",
            camera.name,
            camera.bus,
            camera.path.display()
        );
    }
}
