//! The settings for sound and the camera.

use anyhow::Result;
use audio::{DEFAULT_DEVICE, DeviceKind};
use records::tr_format;
use records::translation::{percentage, tr};
use runner::device::{Device, NO_MICROPHONE};
use runner::people::SourceName;

use super::Menu;
use super::page::Page;
use super::zone::edges_label;
use crate::channels::Order;

impl Menu {
    pub(super) fn show_settings(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.settings_page()))
    }

    fn settings_page(&self) -> Page<'static> {
        let device = &self.device;
        let volume = percentage((device.volume * 100.0).round());
        let zone = match device.zone {
            Some(zone) => edges_label(zone),
            None => tr("the whole picture").into(),
        };
        let mirrored = if device.mirrored { tr("yes") } else { tr("no") };

        let speaker = sound_device_label(DeviceKind::Speaker, &device.speaker);
        let microphone = sound_device_label(DeviceKind::Microphone, &device.microphone);

        let mut page = Page::new(tr("Sound and camera"), &[]);
        page.row(tr("Volume"), volume, Self::choose_volume);
        page.row(tr("Play zone"), zone, Self::show_zone);
        page.row(tr("Camera"), camera_label(device), |menu| {
            menu.pick_camera(tr("Camera"))
        });
        page.row(
            tr("The camera gives a mirror image"),
            mirrored,
            Self::toggle_mirror,
        );
        page.row(tr("Loudspeaker"), speaker, Self::choose_speaker);
        page.row(tr("Microphone"), microphone, |menu| {
            menu.pick_microphone(tr("Microphone"))
        });
        page.row(tr("Play a test sound"), "", |menu| {
            menu.prompter.order(Order::Chime);
            Ok(())
        });
        page
    }

    pub(super) fn save_device(&mut self, device: Device) -> Result<()> {
        device.save(&self.data)?;
        self.use_device(device);
        Ok(())
    }

    pub(super) fn use_device(&mut self, device: Device) {
        // A session cannot change its camera midway, so one that is paused is ended first.
        if device.source != self.device.source {
            if self.prompter.status().in_session {
                self.choice_has_changed = true;
            }
            self.apply_choice();
        }
        self.device = device.clone();
        self.prompter.key_reader.use_device(&device);
        self.prompter.order(Order::UseDevice(Box::new(device)));
    }

    pub(super) fn choose_volume(&mut self) -> Result<()> {
        let options = (0..=10u8)
            .rev()
            .map(|tenths| (percentage(tenths * 10), f32::from(tenths) / 10.0))
            .collect();
        let current = self.device.volume;
        let volume = self
            .prompter
            .pick(tr("Volume"), &[], options, |option| *option == current)?;
        self.save_device(Device {
            volume,
            ..self.device.clone()
        })?;
        self.prompter.order(Order::Chime);
        Ok(())
    }

    pub(super) fn pick_camera(&mut self, title: &str) -> Result<()> {
        let mut options = vec![(tr("Whichever is best").into(), "camera".into())];
        for camera in vision::cameras() {
            let label = format!("{} ({})", camera.name, camera.bus);
            options.push((label, format!("camera:{}", camera.bus)));
        }
        let label = tr("None: simulated children, for a demonstration");
        options.push((label.into(), "puppet:visitors".into()));
        let current = self.device.source.clone();
        let source = self
            .prompter
            .pick(title, &[], options, |option| *option == current)?;
        self.save_device(Device {
            source,
            ..self.device.clone()
        })
    }

    fn toggle_mirror(&mut self) -> Result<()> {
        self.save_device(Device {
            mirrored: !self.device.mirrored,
            ..self.device.clone()
        })
    }

    fn choose_speaker(&mut self) -> Result<()> {
        let current = self.device.speaker.clone();
        let speaker = self.pick_sound_device(tr("Loudspeaker"), DeviceKind::Speaker, &current)?;
        self.save_device(Device {
            speaker,
            ..self.device.clone()
        })
    }

    pub(super) fn pick_microphone(&mut self, title: &str) -> Result<()> {
        let current = self.device.microphone.clone();
        let microphone = self.pick_sound_device(title, DeviceKind::Microphone, &current)?;
        self.save_device(Device {
            microphone,
            ..self.device.clone()
        })
    }

    /// Asks for a loudspeaker or a microphone, and returns its ID.
    fn pick_sound_device(
        &mut self,
        title: &str,
        kind: DeviceKind,
        current: &str,
    ) -> Result<String> {
        let usual = match kind.chosen(DEFAULT_DEVICE) {
            Some((_, name)) => tr_format!("The usual one: {name}", name),
            None => tr("The usual one").into(),
        };
        let mut options = vec![(usual, DEFAULT_DEVICE.to_owned())];
        for (id, name) in kind.devices() {
            options.push((name, id));
        }
        if kind == DeviceKind::Microphone {
            options.push((tr("None").into(), NO_MICROPHONE.into()));
        }
        self.prompter
            .pick(title, &[], options, |option| option == current)
    }
}

fn camera_label(device: &Device) -> String {
    match device.source() {
        SourceName::Camera(None) => tr("whichever is best").into(),
        SourceName::Camera(Some(id)) => {
            let camera = vision::cameras().into_iter().find(|it| it.bus == id);
            camera.map_or(id, |camera| camera.name)
        }
        source if source.is_simulated() => tr("none: simulated children").into(),
        _ => device.source.clone(),
    }
}

/// The name of the device that `setting` means now.
pub fn sound_device_label(kind: DeviceKind, setting: &str) -> String {
    if kind == DeviceKind::Microphone && setting == NO_MICROPHONE {
        return tr("off").into();
    }
    match kind.chosen(setting) {
        Some((_, name)) => name,
        None if setting == DEFAULT_DEVICE => tr("none found").into(),
        None => tr_format!("not found: {setting}", setting),
    }
}
