//! `device.ron`: the settings of this machine.

mod clicker;

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use game::{Action, Input};
use records::DataFolder;
use serde::{Deserialize, Serialize};

pub use self::clicker::ClickerButton;
use crate::files;
use crate::people::SourceName;

/// `firmware-config/device.ron` describes each setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Device {
    pub format: u32,
    pub source: String,
    pub mirrored: bool,
    pub zone: Option<Zone>,
    pub speaker: String,
    pub microphone: String,
    pub volume: f32,
    pub menu_keys: Vec<String>,
    pub pause_keys: Vec<String>,
    pub repeat_keys: Vec<String>,
    pub skip_keys: Vec<String>,
    pub right_keys: Vec<String>,
    pub helped_keys: Vec<String>,
    pub stop_keys: Vec<String>,
    pub clicker_forward_keys: Vec<String>,
    pub clicker_back_keys: Vec<String>,
    pub clicker_choose_keys: Vec<String>,
}

/// The play zone. Its edges are percentages of the picture's width, as the child sees it mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub left: u8,
    pub right: u8,
    pub furthest_m: f32,
}

pub const DEVICE: &str = "device.ron";
pub const NO_MICROPHONE: &str = "off";
const LAST_GOOD: &str = "device.good.ron";
const SET_ASIDE: &str = "device.bad.ron";
const TEMPLATE: &str = include_str!("../../../firmware-config/device.ron");
const FORMAT: u32 = 1;
/// Keys with names that are neither one character nor F and a number.
const NAMED_KEYS: [&str; 14] = [
    "SPACE",
    "ENTER",
    "TAB",
    "BACKSPACE",
    "INSERT",
    "DELETE",
    "HOME",
    "END",
    "PAGEUP",
    "PAGEDOWN",
    "ARROWUP",
    "ARROWDOWN",
    "ARROWLEFT",
    "ARROWRIGHT",
];

impl Default for Device {
    fn default() -> Self {
        let keys = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        Self {
            format: FORMAT,
            source: "camera".into(),
            mirrored: false,
            zone: None,
            speaker: audio::DEFAULT_DEVICE.into(),
            microphone: audio::DEFAULT_DEVICE.into(),
            volume: 1.0,
            menu_keys: keys(&["F1"]),
            pause_keys: keys(&["F5", "."]),
            repeat_keys: keys(&["F6"]),
            skip_keys: keys(&["F7"]),
            right_keys: keys(&["F8"]),
            helped_keys: keys(&["F9"]),
            stop_keys: keys(&["F10"]),
            clicker_forward_keys: Vec::new(),
            clicker_back_keys: Vec::new(),
            clicker_choose_keys: Vec::new(),
        }
    }
}

impl Device {
    /// The settings to use, and what is wrong with the file if they are not its own.
    pub fn load(data: &DataFolder) -> (Self, Option<String>) {
        let Some(path) = Self::find_in(&data.join("")) else {
            return (Self::default(), None);
        };
        let last_good = Self::read(&data.join(LAST_GOOD)).ok();
        match Self::read(&path) {
            Ok(device) => {
                if last_good.as_ref() != Some(&device) {
                    data.store(&data.join(LAST_GOOD), device.text().as_bytes())
                        .ok();
                }
                (device, None)
            }
            Err(error) => {
                let used = if last_good.is_some() {
                    "last good"
                } else {
                    "usual"
                };
                (
                    last_good.unwrap_or_default(),
                    Some(format!("{error}. The {used} settings are in use")),
                )
            }
        }
    }

    /// The settings file in `folder`, under any name that Windows may have given it.
    pub fn find_in(folder: &Path) -> Option<std::path::PathBuf> {
        let usual = folder.join(DEVICE);
        if usual.exists() {
            return Some(usual);
        }
        for entry in fs::read_dir(folder).ok()?.flatten() {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.trim_end_matches(".txt") == DEVICE {
                return Some(entry.path());
            }
        }
        None
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let text = acta::text::decode(&name, &files::read_text(path)?)?;
        let mut device: Self = body::parse_ron(&text).map_err(|(line, column, problem)| {
            anyhow!("{name}:{line}:{column}: {problem}; mend that line")
        })?;
        let key_lists = [
            &mut device.menu_keys,
            &mut device.pause_keys,
            &mut device.repeat_keys,
            &mut device.skip_keys,
            &mut device.right_keys,
            &mut device.helped_keys,
            &mut device.stop_keys,
        ];
        let mut keys = Vec::new();
        for key in key_lists.into_iter().flatten() {
            *key = key_name(key);
            keys.push(key.clone());
        }
        for button in ClickerButton::ALL {
            for key in device.clicker_keys_mut(button) {
                *key = key_name(key);
            }
        }
        device
            .check(&keys)
            .and_then(|()| device.check_clicker())
            .map_err(|problem| anyhow!("{name}: {problem}"))?;
        Ok(device)
    }

    /// Stores the settings. A file with a mistake in it is kept under another name.
    pub fn save(&self, data: &DataFolder) -> Result<()> {
        if let Some(bad) = Self::find_in(&data.join("")).filter(|path| Self::read(path).is_err()) {
            fs::rename(bad, data.join(SET_ASIDE)).ok();
        }
        for name in [DEVICE, LAST_GOOD] {
            data.store(&data.join(name), self.text().as_bytes())?;
        }
        Ok(())
    }

    pub fn source(&self) -> SourceName {
        self.source.parse().unwrap_or(SourceName::Camera(None))
    }

    /// The zone in the camera's own picture.
    pub fn tracker_zone(&self) -> Option<tracking::Zone> {
        let share = |percent: u8| {
            f32::from(if self.mirrored {
                percent
            } else {
                100 - percent
            }) / 100.0
        };
        self.zone.map(|zone| tracking::Zone {
            edges: [zone.left, zone.right].map(share),
            furthest_m: zone.furthest_m,
        })
    }

    /// The keys for each of the therapist's actions.
    pub fn actions(&self) -> [(Action, &[String]); 6] {
        [
            (Action::Pause, &self.pause_keys),
            (Action::Repeat, &self.repeat_keys),
            (Action::Skip, &self.skip_keys),
            (Action::Right, &self.right_keys),
            (Action::Helped, &self.helped_keys),
            (Action::Stop, &self.stop_keys),
        ]
    }

    pub fn action(&self, key: &String) -> Option<Action> {
        self.actions()
            .into_iter()
            .find(|(_, keys)| keys.contains(key))
            .map(|(action, _)| action)
    }

    /// What a key that was pressed is to the game. Whatever the therapist does during a pause ends
    /// it.
    pub fn inputs(&self, key: String, is_paused: bool) -> Vec<Input> {
        match self.action(&key) {
            None => vec![Input::Pressed(key)],
            Some(Action::Pause) if is_paused => vec![Input::Therapist(Action::Resume)],
            Some(action @ (Action::Pause | Action::Helped)) => vec![Input::Therapist(action)],
            Some(action) => [action, Action::Resume].map(Input::Therapist).into(),
        }
    }

    fn check(&self, keys: &[String]) -> Result<()> {
        let is_key = |key: &str| {
            let number = key.strip_prefix('F').and_then(|number| number.parse().ok());
            key.chars().count() == 1
                || NAMED_KEYS.contains(&key)
                || number.is_some_and(|it| (1..=24).contains(&it))
        };
        if self.format > FORMAT {
            bail!("it was written by a newer Playwall; update this one");
        } else if !(0.0..=1.0).contains(&self.volume) {
            bail!("the volume is {}; give a number from 0 to 1", self.volume);
        } else if self.zone.is_some_and(|zone| !zone.is_valid()) {
            bail!(
                "the zone's edges are from 0 to 100 and at least 10 apart, and furthest_m is from 1.5 to 3.8"
            );
        } else if let Some(key) = keys.iter().find(|key| !is_key(key)) {
            bail!(
                "there is no key called \"{key}\"; give one character, F1 to F24, or one of {}",
                NAMED_KEYS.join(", ")
            );
        } else if let Some((_, key)) = keys
            .iter()
            .enumerate()
            .find(|(at, key)| keys[..*at].contains(key))
        {
            bail!("the key \"{key}\" is given twice; take one away");
        } else if self.menu_keys.is_empty() {
            bail!("there is no key for the menu; give one");
        }
        match self
            .source
            .parse()
            .map_err(|problem: String| anyhow!(problem))?
        {
            SourceName::Recording(path) if !path.exists() => {
                bail!(
                    "the source \"{}\" is no camera or file; write \"camera\"",
                    self.source
                )
            }
            _ => Ok(()),
        }
    }

    /// The documented file, with these values in it.
    fn text(&self) -> String {
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(1)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME);
        let values = ron::ser::to_string_pretty(self, style).unwrap_or_default();
        let own = |line: &str| {
            let (name, _) = line.split_once(':')?;
            values
                .lines()
                .find(|own| own.split_once(':').is_some_and(|(it, _)| it == name))
        };
        TEMPLATE
            .lines()
            .flat_map(|line| [own(line).unwrap_or(line), "\n"])
            .collect()
    }
}

/// A key's name as the window gives it, however the file spells it.
fn key_name(written: &str) -> String {
    written.replace(' ', "").to_uppercase()
}

impl Zone {
    pub const USUAL: Self = Self {
        left: 20,
        right: 80,
        furthest_m: 3.8,
    };

    pub fn is_valid(self) -> bool {
        self.right <= 100
            && self.right.saturating_sub(self.left) >= 10
            && (1.5..=3.8).contains(&self.furthest_m)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_file_holds_the_usual_settings_and_any_others_survive_being_saved() {
        assert_eq!(Device::default().text(), TEMPLATE);
        let device = Device {
            zone: Some(Zone::USUAL),
            speaker: "plughw:CARD=\"a\",DEV=3".into(),
            volume: 0.3,
            clicker_choose_keys: vec!["F5".into(), "ESCAPE".into()],
            ..Device::default()
        };
        assert_eq!(body::parse_ron(&device.text()), Ok(device));
    }
}
