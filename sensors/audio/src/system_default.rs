//! Finds out whether somebody else has already decided where sound goes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

/// What ALSA's device "default" is on this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemDefault {
    /// Nobody has chosen, so it is merely the first card. Playwall chooses instead.
    FirstCard,
    /// A sound server is running, or the user has configured ALSA.
    Chosen,
    /// ALSA's configuration is missing or empty, so no card can be opened.
    Undefined,
}

impl SystemDefault {
    /// This is worked out once, before any device is opened. Opening a device can change ALSA's
    /// configuration, which must not happen while another thread reads it.
    pub fn get() -> Self {
        static FOUND: OnceLock<SystemDefault> = OnceLock::new();
        *FOUND.get_or_init(|| {
            let names_a_card = ["ALSA_CARD", "ALSA_PCM_CARD"].into_iter().any(is_set);
            match alsa_configuration() {
                Some(text) => Self::from_configuration(&text, names_a_card || has_sound_server()),
                None if cfg!(target_os = "linux") => Self::Undefined,
                None => Self::Chosen,
            }
        })
    }

    fn from_configuration(text: &str, is_chosen_elsewhere: bool) -> Self {
        let settings = flatten(text);
        let value = |key: &str| settings.get(key).copied();
        let default = value("pcm.default");
        let default_type = value("pcm.default.type");
        if default.is_none() && default_type.is_none() {
            return Self::Undefined;
        }
        // Installing PipeWire makes it the default even for a user who has no server, such as the
        // kiosk's.
        let is_as_installed =
            default == Some("cards.pcm.default") || default_type == Some("pipewire");
        let is_moved = ["defaults.pcm.card", "defaults.pcm.device"]
            .into_iter()
            .any(|key| value(key).is_some_and(|number| number != "0"));
        if is_chosen_elsewhere || !is_as_installed || is_moved {
            Self::Chosen
        } else {
            Self::FirstCard
        }
    }
}

/// Whether PulseAudio or PipeWire is there for this user.
pub fn has_sound_server() -> bool {
    if ["PULSE_SERVER", "PIPEWIRE_REMOTE", "PIPEWIRE_RUNTIME_DIR"]
        .into_iter()
        .any(is_set)
    {
        return true;
    }
    let Some(folder) = std::env::var_os("XDG_RUNTIME_DIR") else {
        return false;
    };
    ["pulse/native", "pipewire-0"]
        .iter()
        .any(|socket| Path::new(&folder).join(socket).exists())
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// All of ALSA's configuration files, merged and printed by ALSA itself.
#[cfg(target_os = "linux")]
fn alsa_configuration() -> Option<String> {
    crate::errors::silence_alsa();
    let mut text = alsa::Output::buffer_open().ok()?;
    alsa::config::update_ref().ok()?.save(&mut text).ok()?;
    Some(text.to_string())
}

#[cfg(not(target_os = "linux"))]
fn alsa_configuration() -> Option<String> {
    None
}

/// Each value under its whole key, such as "pcm.default.type". ALSA prints one key a line, with a
/// tab for each group that it is inside. A key may have dots of its own.
fn flatten(text: &str) -> BTreeMap<String, &str> {
    let mut settings = BTreeMap::new();
    let mut keys = Vec::new();
    for line in text.lines() {
        let entry = line.trim_start_matches('\t');
        let (key, value) = entry.split_once(' ').unwrap_or((entry, ""));
        keys.truncate(line.len() - entry.len());
        keys.push(key);
        settings.insert(keys.join("."), value.trim_matches(['\'', '"']));
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::SystemDefault::{self, *};

    /// The text is laid out as alsa-lib prints it.
    fn with(default: &str, card: &str, has_server: bool) -> SystemDefault {
        let text = format!(
            "defaults.pcm.card {card}\ndefaults.pcm.device 0\n\
             pcm.hw {{\n\t@args.CARD {{\n\t\tdefault 1\n\t}}\n\ttype hw\n}}\n\
             {default}\nctl.default 'cards.ctl.default'\n"
        );
        SystemDefault::from_configuration(&text, has_server)
    }

    #[test]
    fn playwall_chooses_only_where_nobody_else_has() {
        let stock = "pcm.default 'cards.pcm.default'";
        assert_eq!(with(stock, "0", false), FirstCard);
        assert_eq!(with(stock, "0", true), Chosen);
        assert_eq!(with(stock, "1", false), Chosen);
        for own in [
            "pcm.default {\n\ttype plug\n}",
            "pcm.default.type null",
            "pcm {\n\tdefault 'plughw:1'\n}",
        ] {
            assert_eq!(with(own, "0", false), Chosen, "{own}");
        }
        assert_eq!(with("", "0", false), Undefined);
    }

    #[test]
    fn pipewire_counts_only_while_its_server_is_there() {
        let pipewire = "pcm.default {\n\ttype pipewire\n}";
        assert_eq!(with(pipewire, "0", true), Chosen);
        assert_eq!(with(pipewire, "0", false), FirstCard);
    }
}
