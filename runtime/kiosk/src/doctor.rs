//! Whether each part of the machine is fit to play, and what to do if it is not.

mod camera;
mod devices;
mod encryption;
mod finding;
mod hardware;
mod history;
mod page;
mod sound;
mod table;
mod voices;

use std::path::Path;

use audio::DeviceKind;
use jiff::Timestamp;
use nets::Store;
use records::translation::{tenths, tr};
use records::{DataFolder, tr_format};
use runner::device::Device;
use runner::faults::fixed_text;

pub use self::camera::{CameraReport, no_picture, try_camera};
use self::finding::Check;
pub use self::finding::{Finding, State};
pub use self::page::HelperPage;

const LOW_DISK_MEGABYTES: u64 = 500;
/// This program did not exist before this time, so a clock that says an earlier one is wrong.
const EARLIEST: Timestamp = Timestamp::constant(1_790_000_000, 0);

/// Checks every part. The caller reports on the `camera`, since it may have the camera open
/// already, and a camera cannot be opened twice.
pub fn examine(camera: &CameraReport, data: &DataFolder, store: &Store) -> Vec<Finding> {
    let (device, mistake_in_settings) = Device::load(data);
    let mut findings = vec![check_models(store).of(tr("models"))];
    findings.extend(voices::check(data, store).map(|check| check.of(tr("voices"))));
    findings.extend(camera::findings(camera));
    findings.extend([
        sound::check(DeviceKind::Speaker, &device.speaker).of(tr("sound")),
        sound::check(DeviceKind::Microphone, &device.microphone).of(tr("microphone")),
        sound::check_echo(&device.microphone, runner::last_echo(data)).of(tr("echo")),
        check_gpu().of(tr("GPU")),
        check_disk(data).of(tr("disk")),
        encryption::check(Path::new(encryption::PROTECTION_FILE)).of(tr("encryption")),
        check_clock(Timestamp::now(), data.latest_start()).of(tr("clock")),
        check_settings(mistake_in_settings).of(tr("settings")),
    ]);
    findings
}

fn check_models(store: &Store) -> Check {
    let missing = store.missing();
    if missing.is_empty() {
        return Check::good(tr("all there, and whole"));
    }
    let state = if missing.iter().all(|model| model.is_optional()) {
        State::Warning
    } else {
        State::Problem
    };
    let count = missing.len();
    let folder = store.dir().display();
    let remedy = tr(
        "upgrade from the installer's stick, or run `playwall models fetch`, with \
         `--from BUNDLE` if there is no network",
    );
    Check::new(
        state,
        tr_format!("{count} missing or damaged; {remedy}", count, remedy),
    )
    .privately(tr_format!(
        "{count} missing or damaged in {folder}; {remedy}",
        count,
        folder,
        remedy
    ))
}

fn check_gpu() -> Check {
    let name = match stage::Offscreen::new(16, 16, Default::default()) {
        Ok(stage) => stage.adapter_name(),
        Err(error) => return Check::problem(error.to_string()),
    };
    // llvmpipe is Mesa's software renderer.
    if name.contains("llvmpipe") {
        return Check::warning(tr(
            "none, so the processor draws, small and slowly; upgrade from a newer installer's \
             stick, or install the Vulkan driver and firmware for this machine's graphics",
        ));
    }
    Check::good(name)
}

fn check_disk(data: &DataFolder) -> Check {
    let probe = data.join(".probe");
    if let Err(error) = data.store(&probe, b"") {
        return Check::problem(fixed_text(&error)).privately(error.to_string());
    }
    std::fs::remove_file(&probe).ok();
    let free_megabytes = data.free_bytes().map(|bytes| bytes / 1_000_000);
    if let Some(free) = free_megabytes
        && free < LOW_DISK_MEGABYTES
    {
        return Check::warning(tr_format!(
            "only {free} MB free; make a backup, then erase old sessions or photos",
            free
        ));
    }
    let gigabytes = tenths(free_megabytes.unwrap_or(0) as f64 / 1000.0);
    Check::good(tr_format!("{gigabytes} GB free", gigabytes))
}

fn check_clock(now: Timestamp, latest_session: Option<Timestamp>) -> Check {
    let time = history::local_time(now);
    let remedy =
        tr("set the date in the computer's firmware, and change its battery if this comes back");
    if now < EARLIEST {
        Check::problem(tr_format!(
            "it says {time}, which is in the past; {remedy}",
            time,
            remedy
        ))
    } else if latest_session.is_some_and(|latest| now < latest) {
        Check::warning(tr_format!(
            "it says {time}, which is before the latest session; {remedy}",
            time,
            remedy
        ))
    } else {
        Check::good(time)
    }
}

fn check_settings(mistake: Option<String>) -> Check {
    match mistake {
        Some(mistake) => Check::problem(tr(
            "device.ron has a mistake; Machine's health, in the menu, says where",
        ))
        .privately(mistake),
        None => Check::good(tr("no mistake in device.ron")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_has_lost_its_date_or_gone_back_is_noticed() {
        let day = |year: i16| {
            jiff::civil::date(year, 1, 1)
                .in_tz("UTC")
                .unwrap()
                .timestamp()
        };
        let states = [(2012, None), (2030, Some(2031)), (2030, Some(2029))]
            .map(|(now, latest)| check_clock(day(now), latest.map(day)).state);
        assert_eq!(states, [State::Problem, State::Warning, State::Good]);
    }
}
