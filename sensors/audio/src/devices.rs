//! Finds the machine's loudspeakers and microphones, and says what is wrong with them.

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait};

/// Whether a device plays or records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    Speaker,
    Microphone,
}

/// The ID of whichever device the system prefers.
pub const DEFAULT_DEVICE: &str = "default";

/// The message for a device that is open already.
pub const DEVICE_BUSY: &str = "another program holds the sound device";

/// The message for a device that is absent.
pub const NO_DEVICE: &str = "no sound device was found";

impl DeviceKind {
    /// The ID and name of each device that a user may choose.
    pub fn devices(self) -> Vec<(String, String)> {
        let id_and_name = |device: cpal::Device| {
            let id = id_of(&device)?;
            let description = device.description().ok()?;
            Some((id, description.name().to_owned()))
        };
        let mut devices: Vec<_> = self.all().into_iter().filter_map(id_and_name).collect();
        devices.retain(|(id, _)| is_worth_offering(id));
        devices
    }

    /// The ID and name of the device that `setting` means now, if there is one.
    pub fn chosen(self, setting: &str) -> Option<(String, String)> {
        let device = self.find(setting)?;
        let name = device.description().ok()?.name().to_owned();
        Some((id_of(&device)?, name))
    }

    /// The device whose ID is `wanted`, if it is present.
    pub fn find(self, wanted: &str) -> Option<cpal::Device> {
        silence_alsa();
        match (self, wanted) {
            (Self::Speaker, DEFAULT_DEVICE) => cpal::default_host().default_output_device(),
            (Self::Microphone, DEFAULT_DEVICE) => cpal::default_host().default_input_device(),
            _ => self
                .all()
                .into_iter()
                .find(|device| id_of(device).as_deref() == Some(wanted)),
        }
    }

    /// Briefly opens the device whose ID is `wanted`. Returns its sample rate, or what is wrong.
    pub fn probe(self, wanted: &str) -> Result<u32, String> {
        let device = self.find(wanted).ok_or(NO_DEVICE)?;
        let config = match self {
            Self::Speaker => device.default_output_config(),
            Self::Microphone => device.default_input_config(),
        };
        config
            .map(|config| config.sample_rate())
            .map_err(|error| describe_error(&error))
    }

    fn all(self) -> Vec<cpal::Device> {
        silence_alsa();
        let host = cpal::default_host();
        let devices = match self {
            Self::Speaker => host.output_devices().map(Vec::from_iter),
            Self::Microphone => host.input_devices().map(Vec::from_iter),
        };
        devices.unwrap_or_default()
    }
}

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

/// ALSA lists every card under a dozen IDs. This picks one for each card, and the sound servers.
fn is_worth_offering(id: &str) -> bool {
    const CARD_PREFIX: &str = "plughw:CARD=";
    if !id.starts_with(CARD_PREFIX) {
        return ["pulse", "pipewire"].contains(&id);
    }
    // A card is also listed by its number, which changes from one start to the next.
    let card = id.trim_start_matches(CARD_PREFIX);
    !card.starts_with(|c: char| c.is_ascii_digit())
}

fn id_of(device: &cpal::Device) -> Option<String> {
    let id = device.id().ok()?.to_string();
    Some(id.trim_start_matches("alsa:").to_owned())
}
