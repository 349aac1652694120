//! The two kinds of sound device.

/// Whether a device plays or records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Speaker,
    Microphone,
}
