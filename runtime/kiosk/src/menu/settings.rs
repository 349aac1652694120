//! Volume, devices, and the play zone on a live picture.

use std::io::Cursor;

use anyhow::{Result, bail};
use audio::{DEFAULT_DEVICE, DeviceKind};
use image::{ImageFormat, Rgb, RgbImage};
use runner::device::{Device, NO_MICROPHONE, Zone};
use tracking::Frame;

use super::Menu;
use super::page::Page;
use crate::channels::Order;

const VIEW_WIDTH: u32 = 400;

impl Menu {
    pub(super) fn settings(&mut self) -> Result<()> {
        self.browse(|menu| {
            let device = &menu.device;
            let mut page = Page::new("Sound and camera", &[]);
            let zone = device.zone.map_or("the whole picture".into(), |it| {
                format!("{}% to {}%", it.left, it.right)
            });
            page.row(
                "Volume",
                format!("{:.0}%", device.volume * 100.0),
                Self::volume,
            )
            .row("Play zone", zone, Self::zone)
            .row("Camera", &device.source, Self::camera)
            .row(
                "The camera gives a mirror image",
                if device.mirrored { "yes" } else { "no" },
                |menu| {
                    menu.save_device(Device {
                        mirrored: !menu.device.mirrored,
                        ..menu.device.clone()
                    })
                },
            )
            .row("Loudspeaker", &device.speaker, |menu| {
                let speaker = menu.port(
                    "Loudspeaker",
                    DeviceKind::Speaker,
                    menu.device.speaker.clone(),
                )?;
                menu.save_device(Device {
                    speaker,
                    ..menu.device.clone()
                })
            })
            .row("Microphone", &device.microphone, |menu| {
                let microphone = menu.port(
                    "Microphone",
                    DeviceKind::Microphone,
                    menu.device.microphone.clone(),
                )?;
                menu.save_device(Device {
                    microphone,
                    ..menu.device.clone()
                })
            })
            .row("Play a test sound", "", |menu| {
                menu.prompter.order(Order::Chime);
                Ok(())
            });
            Ok(page)
        })
    }

    pub(super) fn save_device(&mut self, device: Device) -> Result<()> {
        device.save(&self.data)?;
        self.use_device(device);
        Ok(())
    }

    pub(super) fn use_device(&mut self, device: Device) {
        // One session is one camera's, so any that is paused behind the menu ends first.
        if device.source != self.device.source {
            if self.prompter.status().in_session {
                self.has_changed = true;
            }
            self.apply_choice();
        }
        self.device = device.clone();
        self.prompter.order(Order::UseDevice(Box::new(device)));
    }

    fn volume(&mut self) -> Result<()> {
        let options = (0..=10u8)
            .rev()
            .map(|tenths| (format!("{}%", tenths * 10), f32::from(tenths) / 10.0))
            .collect();
        let now = self.device.volume;
        let volume = self
            .prompter
            .pick("Volume", &[], options, |it| *it == now)?;
        self.save_device(Device {
            volume,
            ..self.device.clone()
        })?;
        self.prompter.order(Order::Chime);
        Ok(())
    }

    fn camera(&mut self) -> Result<()> {
        let cameras = vision::cameras().into_iter().map(|it| {
            (
                format!("{} ({})", it.name, it.bus),
                format!("camera:{}", it.bus),
            )
        });
        let options = [("Whichever is best".into(), "camera".into())]
            .into_iter()
            .chain(cameras);
        let options = options
            .chain([(
                "None: simulated children, for a demonstration".into(),
                "puppet:visitors".into(),
            )])
            .collect();
        let now = self.device.source.clone();
        let source = self
            .prompter
            .pick("Camera", &[], options, |it| *it == now)?;
        self.save_device(Device {
            source,
            ..self.device.clone()
        })
    }

    fn port(&mut self, title: &str, port: DeviceKind, now: String) -> Result<String> {
        let mut options = vec![("The usual one".to_owned(), DEFAULT_DEVICE.to_owned())];
        options.extend(port.devices().into_iter().map(|(id, name)| (name, id)));
        if port == DeviceKind::Microphone {
            options.push(("None".into(), NO_MICROPHONE.into()));
        }
        self.prompter.pick(title, &[], options, |it| *it == now)
    }

    fn zone(&mut self) -> Result<()> {
        let shared_status = self.prompter.channels.status.clone();
        let shown = std::cell::RefCell::new(self.device.clone());
        let fill = |menu: &mut Self| {
            shown.replace(menu.device.clone());
            let mut page = Page::new("Play zone", &[""]);
            let now = menu.device.zone.unwrap_or(Zone::USUAL);
            let edges = |left: i8, right: i8| Zone {
                left: now.left.saturating_add_signed(left),
                right: now.right.saturating_add_signed(right).min(100),
                ..now
            };
            let reach = |tenths: f32| Zone {
                furthest_m: (((now.furthest_m * 10.0).round() + tenths) / 10.0).clamp(1.5, 3.8),
                ..now
            };
            let moves = [
                ("Narrower", Some(edges(5, -5))),
                ("Wider", Some(edges(-5, 5))),
                ("To the left", Some(edges(-5, -5))),
                ("To the right", Some(edges(5, 5))),
                ("Less deep", Some(reach(-2.0))),
                ("Deeper", Some(reach(2.0))),
                ("The whole picture", None),
            ];
            for (label, zone) in moves {
                let value = match label {
                    "Narrower" => format!("{}% to {}%", now.left, now.right),
                    "Less deep" => format!("to {:.1} m", now.furthest_m),
                    _ => String::new(),
                };
                page.row(label, value, move |menu| {
                    if zone.is_some_and(|zone| !zone.is_valid()) {
                        bail!("the zone cannot be narrower than that");
                    }
                    menu.save_device(Device {
                        zone,
                        ..menu.device.clone()
                    })
                });
            }
            Ok(page)
        };
        let browsed = self.browse_live(fill, |panel| {
            let status = shared_status.lock();
            let frame = status.frame.clone();
            let player_m = status.player_m;
            drop(status);
            panel.lines = vec![match (&frame, player_m) {
                (None, _) => "There is no camera picture.".into(),
                (_, None) => "Nobody is in the zone.".into(),
                (_, Some(metres)) => format!("A player is {metres:.1} m away."),
            }];
            shared_status.lock().photo = frame
                .and_then(|frame| picture(&frame, &shown.borrow()))
                .map(Into::into);
            Ok(())
        });
        shared_status.lock().photo = None;
        browsed
    }
}

/// The camera's picture as in a mirror, dimmed outside the zone. It is only ever in memory.
fn picture(frame: &Frame, device: &Device) -> Option<Vec<u8>> {
    let edges = device
        .zone
        .map(|zone| [zone.left, zone.right].map(|percent| u32::from(percent) * VIEW_WIDTH / 100));
    let pixel = |x: u32, y: u32| {
        let column = if device.mirrored {
            x
        } else {
            VIEW_WIDTH - 1 - x
        };
        let [column, row] = [column, y].map(|it| it * frame.width / VIEW_WIDTH);
        let at = (row * frame.width + column) as usize;
        let is_too_far = device
            .zone
            .zip(frame.depth.as_ref())
            .is_some_and(|(zone, depth)| f32::from(depth[at]) > zone.furthest_m * 1000.0);
        let colour = frame.pixel(column, row);
        Rgb(match edges {
            Some(edges) if edges.iter().any(|edge| edge.abs_diff(x) < 2) => [255, 201, 49],
            Some([left, right]) if x < left || x > right => colour.map(|it| it / 4),
            _ if is_too_far => colour.map(|it| it / 2),
            _ => colour,
        })
    };
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(VIEW_WIDTH, frame.height * VIEW_WIDTH / frame.width, pixel)
        .write_to(&mut file, ImageFormat::Bmp)
        .ok()?;
    Some(file.into_inner())
}
