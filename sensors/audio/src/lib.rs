//! What playback and recording have in common: choosing a sound device, setting its level, keeping
//! it to real time, mixing channels down, and converting between sample rates.
//!
//! `cards` reads what the machine has. `ports` turns that into the loudspeakers and microphones
//! that a person would recognise, best first. `devices` says which of them a setting means, and
//! `selection` opens that one and watches for a better.

mod cards;
mod devices;
mod downmix;
mod errors;
mod kind;
mod levels;
mod mixer;
mod ports;
mod resample;
mod selection;
mod system_default;
mod throttle;

pub use devices::DEFAULT_DEVICE;
pub use downmix::Downmix;
pub use errors::{DEVICE_BUSY, NO_DEVICE, describe_error, silence_alsa};
pub use kind::DeviceKind;
pub use resample::Resampler;
pub use selection::Selection;
pub use throttle::Throttle;
