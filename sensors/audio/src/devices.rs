//! Lists the machine's loudspeakers and microphones, and says which of them a setting means.

use std::path::PathBuf;

use cpal::traits::{DeviceTrait, HostTrait};

use crate::cards::read_cards;
use crate::errors::{NO_DEVICE, describe_error, silence_alsa};
use crate::kind::DeviceKind;
use crate::mixer::read_sockets;
use crate::ports::{Port, Ports, Role};
use crate::system_default::{SystemDefault, has_sound_server};

/// The setting that leaves the choice to the desktop or the user's ALSA configuration, and where
/// there is neither, to Playwall.
pub const DEFAULT_DEVICE: &str = "default";

/// The variable that names a folder to read in place of `/`, for the cards in `proc` and `sys`.
const ROOT_VARIABLE: &str = "PLAYWALL_SOUND_ROOT";

/// The sound servers' IDs. PipeWire answers to both.
const SERVERS: [&str; 2] = ["pipewire", "pulse"];
const SERVER_NAME: &str = "The desktop's sound";

/// What a setting means at one moment.
pub enum Target {
    Port(Port),
    /// A name that is left to ALSA, such as a sound server's. There may be no such device.
    Named(String),
}

impl DeviceKind {
    /// The ID and name of each device that a user may choose, the best first.
    pub fn devices(self) -> Vec<(String, String)> {
        let mut devices = Vec::new();
        if has_sound_server()
            && let Some(server) = SERVERS.iter().find(|id| self.chosen(id).is_some())
        {
            devices.push((server.to_string(), SERVER_NAME.to_owned()));
        }
        for port in self.ports().offered() {
            devices.push((port.id.clone(), port.name.clone()));
        }
        devices
    }

    /// The ID and name of the device that `setting` means now, if there is one.
    pub fn chosen(self, setting: &str) -> Option<(String, String)> {
        match self.targets(setting).into_iter().next()? {
            Target::Port(port) => Some((port.id, port.name)),
            named => {
                let device = self.device(&named)?;
                Some((setting.to_owned(), named.name(&device)))
            }
        }
    }

    /// Whether `setting` means a socket that the card knows to be empty.
    pub fn is_empty_socket(self, setting: &str) -> bool {
        let Some(Target::Port(port)) = self.targets(setting).into_iter().next() else {
            return false;
        };
        matches!(port.role, Role::EmptyHeadphoneSocket | Role::EmptyHdmi)
    }

    /// Briefly opens the device that `setting` means. Returns its sample rate, or what is wrong.
    pub fn probe(self, setting: &str) -> Result<u32, String> {
        let targets = self.targets(setting);
        self.sample_rate(targets.first().ok_or(NO_DEVICE)?)
            .map_err(|error| describe_error(&error))
    }

    /// What `setting` means, and then what to fall back on. This opens no device, and is quick
    /// enough to be asked again and again during play.
    pub(crate) fn targets(self, setting: &str) -> Vec<Target> {
        let named = Target::Named(setting.to_owned());
        if setting != DEFAULT_DEVICE {
            let port = self.ports().find(setting).cloned();
            return vec![port.map_or(named, Target::Port)];
        }
        if SystemDefault::get() == SystemDefault::Chosen {
            return vec![named];
        }
        self.ports().offered().cloned().map(Target::Port).collect()
    }

    /// Opens the device for a moment to find out.
    pub(crate) fn sample_rate(self, target: &Target) -> Result<u32, cpal::Error> {
        let device = self.device(target).ok_or_else(|| target.why_unlisted())?;
        let config = match self {
            Self::Speaker => device.default_output_config()?,
            Self::Microphone => device.default_input_config()?,
        };
        Ok(config.sample_rate())
    }

    pub(crate) fn device(self, target: &Target) -> Option<cpal::Device> {
        silence_alsa();
        // ALSA keeps the configuration of the cards that it first saw, until it is told to forget.
        #[cfg(target_os = "linux")]
        alsa::config::update_free_global().ok();
        let host = cpal::default_host();
        let names = match (target, self) {
            (Target::Port(port), _) => port.alsa_names().to_vec(),
            (Target::Named(name), _) if name != DEFAULT_DEVICE => vec![name.clone()],
            (Target::Named(_), Self::Speaker) => return host.default_output_device(),
            (Target::Named(_), Self::Microphone) => return host.default_input_device(),
        };
        let is_wanted = |device: &cpal::Device| {
            let id = device.id();
            id.is_ok_and(|id| names.iter().any(|name| name == id.id()))
        };
        match self {
            Self::Speaker => host.output_devices().ok()?.find(is_wanted),
            Self::Microphone => host.input_devices().ok()?.find(is_wanted),
        }
    }

    fn ports(self) -> Ports {
        silence_alsa();
        if SystemDefault::get() == SystemDefault::Undefined {
            return Ports::of(self, &[]);
        }
        Ports::of(self, &read_cards(&root(), read_sockets))
    }
}

impl Target {
    /// What a caretaker would call it, where `device` is the one that it led to.
    pub fn name(&self, device: &cpal::Device) -> String {
        match self {
            Self::Port(port) => port.name.clone(),
            Self::Named(id) if id == DEFAULT_DEVICE => "The system's own choice".to_owned(),
            Self::Named(id) if SERVERS.contains(&id.as_str()) => SERVER_NAME.to_owned(),
            Self::Named(id) => match device.description() {
                Ok(description) => description.name().to_owned(),
                Err(_) => id.clone(),
            },
        }
    }

    /// Whether both lead to the same device, with the same thing plugged into it.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Port(a), Self::Port(b)) => a.alsa_names() == b.alsa_names() && a.name == b.name,
            (Self::Named(a), Self::Named(b)) => a == b,
            _ => false,
        }
    }

    /// Why ALSA does not list it. ALSA silently leaves out a card that this user may not open.
    pub fn why_unlisted(&self) -> cpal::Error {
        if let Self::Port(port) = self {
            let controls = root().join(format!("dev/snd/controlC{}", port.card_number));
            if let Err(error) = std::fs::File::open(controls)
                && error.kind() == std::io::ErrorKind::PermissionDenied
            {
                return cpal::ErrorKind::PermissionDenied.into();
            }
        }
        cpal::ErrorKind::DeviceNotAvailable.into()
    }
}

fn root() -> PathBuf {
    std::env::var_os(ROOT_VARIABLE).map_or_else(|| "/".into(), PathBuf::from)
}
