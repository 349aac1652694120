//! Opens the device that a setting means, and notices when the setting comes to mean another.

use std::time::Duration;

use cpal::ErrorKind;

use crate::devices::Target;
use crate::kind::DeviceKind;
use crate::levels::Route;
use crate::mixer::open_route;
use crate::system_default::SystemDefault;

/// The device that a setting meant when it was opened.
pub struct Selection {
    kind: DeviceKind,
    setting: String,
    target: Target,
    /// How many more checks will set the levels again.
    settling_checks: u32,
}

/// When a card appears, udev has `alsactl` set its levels, and that may happen after Playwall has
/// set them. So they are set again at this many checks. After that they are left alone, so that a
/// device's own volume and mute buttons work.
const SETTLING_CHECKS: u32 = 4;

/// A card takes one stream at a time. When a setting changes, the thread that had the card needs a
/// moment to let go of it.
const TRIES_WHILE_BUSY: u32 = 10;
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

impl Selection {
    /// Has `start` make a stream on the device that `setting` means, and sets the card's levels. If
    /// Playwall is choosing and the best device is faulty, it takes the next.
    pub fn open<S>(
        kind: DeviceKind,
        setting: &str,
        start: impl Fn(&cpal::Device) -> Result<S, cpal::Error>,
    ) -> Result<(Self, S), cpal::Error> {
        let mut first_error = None;
        for target in kind.targets(setting) {
            let Some(device) = kind.device(&target) else {
                first_error.get_or_insert(target.why_unlisted());
                continue;
            };
            match once_free(|| start(&device)) {
                Ok(stream) => {
                    let selection = Self {
                        kind,
                        setting: setting.to_owned(),
                        target,
                        settling_checks: SETTLING_CHECKS,
                    };
                    selection.set_levels();
                    selection.log(&device);
                    return Ok((selection, stream));
                }
                // It is not faulty, and a second Playwall should not speak from somewhere else.
                Err(error) if error.kind() == ErrorKind::DeviceBusy => return Err(error),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(ErrorKind::DeviceNotAvailable.into()))
    }

    /// Looks at the cards again, and returns whether the open device is still the best that works.
    /// Call this every few seconds.
    pub fn check(&mut self) -> bool {
        let is_open = |target: &Target| target.is_same_as(&self.target);
        let best = self
            .kind
            .targets(&self.setting)
            .into_iter()
            .find(|target| is_open(target) || self.kind.sample_rate(target).is_ok());
        let is_best = best.as_ref().is_some_and(is_open);
        if is_best && self.settling_checks > 0 {
            self.settling_checks -= 1;
            self.set_levels();
        }
        is_best
    }

    fn log(&self, device: &cpal::Device) {
        let label = match self.kind {
            DeviceKind::Speaker => "loudspeaker",
            DeviceKind::Microphone => "microphone",
        };
        log::debug!(target: "playwall::sound", "{label}: {}", self.target.name(device));
    }

    fn set_levels(&self) {
        let Target::Port(port) = &self.target else {
            return;
        };
        let route = Route::to(self.kind, port);
        // On a desktop the levels are the user's. But no HDMI port makes a sound with its switch off.
        if route == Route::Hdmi || SystemDefault::get() == SystemDefault::FirstCard {
            open_route(port.card_number, route);
        }
    }
}

/// Calls `start`, and calls it again for a short while if the device is busy.
fn once_free<S>(start: impl Fn() -> Result<S, cpal::Error>) -> Result<S, cpal::Error> {
    for _ in 1..TRIES_WHILE_BUSY {
        match start() {
            Err(error) if error.kind() == ErrorKind::DeviceBusy => {
                std::thread::sleep(BETWEEN_TRIES)
            }
            outcome => return outcome,
        }
    }
    start()
}
