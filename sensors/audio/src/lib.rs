//! What playback and recording have in common: finding a sound device, keeping it to real time,
//! and converting between sample rates.

mod devices;
mod resample;
mod throttle;

pub use devices::{
    DEFAULT_DEVICE, DEVICE_BUSY, DeviceKind, NO_DEVICE, describe_error, silence_alsa,
};
pub use resample::Resampler;
pub use throttle::Throttle;
