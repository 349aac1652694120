//! The settings that every camera is given, if it has them.

use std::path::Path;

use super::device::Devices;

/// The frequency of the mains. Lamps flicker with it, which draws bands across the picture unless
/// the camera times its exposure to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mains {
    Hz50,
    Hz60,
    /// The camera finds it out, if it can.
    Unknown,
}

/// Which of the settings a camera took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Controls {
    /// `None` if the camera has no such setting.
    pub anti_flicker: Option<Mains>,
    /// The camera will not slow down in dim light.
    pub holds_its_rate: bool,
}

const V4L2_CID_POWER_LINE_FREQUENCY: u32 = 0x0098_0918;
const V4L2_CID_EXPOSURE_AUTO_PRIORITY: u32 = 0x009A_0903;

impl Controls {
    /// Sets up the node at `path`. Many cameras lack a setting, so a refusal is no failure.
    pub(super) fn set(devices: &impl Devices, path: &Path, mains: Mains) -> Self {
        let frequency = match mains {
            Mains::Hz50 => 1,
            Mains::Hz60 => 2,
            Mains::Unknown => 3,
        };
        let flicker = devices.set_control(path, V4L2_CID_POWER_LINE_FREQUENCY, frequency);
        let priority = devices.set_control(path, V4L2_CID_EXPOSURE_AUTO_PRIORITY, 0);
        Self {
            anti_flicker: flicker.is_ok().then_some(mains),
            holds_its_rate: priority.is_ok(),
        }
    }
}
