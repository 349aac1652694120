//! Says what is wrong with a sound device.

use cpal::ErrorKind;

/// The message for a device that is open already.
pub const DEVICE_BUSY: &str = "another program holds the sound device";

/// The message for a device that is absent.
pub const NO_DEVICE: &str = "no sound device was found";

/// Puts a device's error in words for the person who runs the machine.
pub fn describe_error(error: &cpal::Error) -> String {
    match error.kind() {
        ErrorKind::DeviceNotAvailable => NO_DEVICE.to_owned(),
        ErrorKind::DeviceBusy => DEVICE_BUSY.to_owned(),
        ErrorKind::PermissionDenied => "this user is not in the `audio` group".to_owned(),
        _ => error.to_string(),
    }
}

/// Sends ALSA's messages from the calling thread into a fresh buffer that nobody reads. Otherwise
/// ALSA prints several lines for each failed attempt to use a device.
pub fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _unread = alsa::Output::local_error_handler();
}
