//! The machine's loudspeakers and microphones.

use cpal::traits::{DeviceTrait, HostTrait};

use crate::output::{describe, silence_alsa};

/// Which way sound goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Speaker,
    Microphone,
}

/// The ID of whichever device the system prefers.
pub const DEFAULT_DEVICE: &str = "default";

/// What is wrong with a device that is open already.
pub const DEVICE_BUSY: &str = "another program holds the sound device";

impl Port {
    /// The ID and name of each device that is worth offering: ALSA lists every card in a dozen guises.
    pub fn devices(self) -> Vec<(String, String)> {
        let named = |device: cpal::Device| {
            Some((id(&device)?, device.description().ok()?.name().to_owned()))
        };
        let mut devices: Vec<_> = self.all().into_iter().filter_map(named).collect();
        devices.retain(|(id, _)| {
            id.starts_with("plughw:CARD=") || ["pulse", "pipewire"].contains(&id.as_str())
        });
        // A card goes by its number too, which changes from one start to the next.
        devices.retain(|(id, _)| {
            !id.trim_start_matches("plughw:CARD=")
                .starts_with(|c: char| c.is_ascii_digit())
        });
        devices
    }

    /// The device with this ID, if it is there.
    pub fn find(self, wanted: &str) -> Option<cpal::Device> {
        silence_alsa();
        match (self, wanted) {
            (Self::Speaker, DEFAULT_DEVICE) => cpal::default_host().default_output_device(),
            (Self::Microphone, DEFAULT_DEVICE) => cpal::default_host().default_input_device(),
            _ => self
                .all()
                .into_iter()
                .find(|device| id(device).as_deref() == Some(wanted)),
        }
    }

    /// Opens the device with this ID for a moment, and gives its rate, or what is wrong.
    pub fn probe(self, wanted: &str) -> Result<u32, String> {
        let device = self.find(wanted).ok_or("no sound device was found")?;
        let config = if self == Self::Speaker {
            device.default_output_config()
        } else {
            device.default_input_config()
        };
        config
            .map(|config| config.sample_rate())
            .map_err(|error| describe(&error))
    }

    fn all(self) -> Vec<cpal::Device> {
        silence_alsa();
        let host = cpal::default_host();
        let devices = if self == Self::Speaker {
            host.output_devices().map(Vec::from_iter)
        } else {
            host.input_devices().map(Vec::from_iter)
        };
        devices.unwrap_or_default()
    }
}

fn id(device: &cpal::Device) -> Option<String> {
    Some(
        device
            .id()
            .ok()?
            .to_string()
            .trim_start_matches("alsa:")
            .to_owned(),
    )
}
