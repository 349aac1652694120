//! Setting the play zone on a live picture from the camera.

use std::cell::RefCell;
use std::io::Cursor;

use anyhow::{Result, bail};
use image::{ImageFormat, Rgb, RgbImage};
use records::tr_format;
use records::translation::{tenths, tr};
use runner::device::{Device, Zone};
use stage::Panel;
use tracking::Frame;

use super::Menu;
use super::page::Page;
use crate::channels::SharedStatus;

/// The width of the live picture, in pixels.
const PREVIEW_WIDTH: u32 = 400;
const EDGE_COLOUR: [u8; 3] = [255, 201, 49];

impl Menu {
    pub(super) fn show_zone(&mut self) -> Result<()> {
        self.show_zone_after(|| Page::new(tr("Play zone"), &[]), &|_, _| {})
    }

    /// Shows the rows that move the zone below those of `first_rows`. `amend` may change the panel
    /// after each new picture, and is told whether there is one.
    pub(super) fn show_zone_after(
        &mut self,
        first_rows: fn() -> Page<'static>,
        amend: &dyn Fn(&mut Panel, bool),
    ) -> Result<()> {
        let status = self.prompter.channels.status.clone();
        // The preview cannot borrow the menu while the page is up, so it has its own copy of the
        // settings. The copy is renewed whenever the page is.
        let device = RefCell::new(self.device.clone());
        let make_page = |menu: &mut Self| {
            device.replace(menu.device.clone());
            let mut page = first_rows();
            add_zone_rows(&mut page, menu.device.zone);
            Ok(page)
        };
        let mut refresh = |panel: &mut Panel| {
            update_preview(panel, &status, &device.borrow());
            amend(panel, status.lock().photo.is_some());
            Ok(())
        };
        let outcome = self.show_live_page(&make_page, &mut refresh);
        status.lock().photo = None;
        outcome
    }

    fn set_zone(&mut self, zone: Option<Zone>) -> Result<()> {
        if zone.is_some_and(|zone| !zone.is_valid()) {
            bail!(tr("the zone cannot be narrower than that"));
        }
        self.save_device(Device {
            zone,
            ..self.device.clone()
        })
    }
}

/// The edges of a zone, as shares of the picture's width.
pub fn edges_label(zone: Zone) -> String {
    tr_format!("{left}% to {right}%", left = zone.left, right = zone.right)
}

fn add_zone_rows(page: &mut Page<'static>, present: Option<Zone>) {
    let zone = present.unwrap_or(Zone::USUAL);
    let mut add_row = |label: &str, value: &str, new_zone: Option<Zone>| {
        page.row(label, value, move |menu| menu.set_zone(new_zone));
    };
    let (edges, depth, whole) = match present {
        Some(zone) => (
            edges_label(zone),
            tr_format!("to {metres} m", metres = tenths(zone.furthest_m)),
            "",
        ),
        None => (String::new(), String::new(), tr("now")),
    };
    add_row(tr("Narrower"), &edges, Some(move_edges(zone, 5, -5)));
    add_row(tr("Wider"), "", Some(move_edges(zone, -5, 5)));
    add_row(tr("To the left"), "", Some(move_edges(zone, -5, -5)));
    add_row(tr("To the right"), "", Some(move_edges(zone, 5, 5)));
    add_row(tr("Less deep"), &depth, Some(deepen(zone, -2.0)));
    add_row(tr("Deeper"), "", Some(deepen(zone, 2.0)));
    add_row(tr("The whole picture"), whole, None);
}

/// Moves each edge to the right by a percentage of the picture's width.
fn move_edges(zone: Zone, left: i8, right: i8) -> Zone {
    Zone {
        left: zone.left.saturating_add_signed(left),
        right: zone.right.saturating_add_signed(right).min(100),
        ..zone
    }
}

/// Moves the far side of the zone away from the camera, by tenths of a metre.
fn deepen(zone: Zone, by_tenths: f32) -> Zone {
    let tenths = (zone.furthest_m * 10.0).round() + by_tenths;
    Zone {
        furthest_m: (tenths / 10.0).clamp(1.5, 3.8),
        ..zone
    }
}

/// Shows the camera's latest picture, and says whether anybody is in the zone.
fn update_preview(panel: &mut Panel, shared_status: &SharedStatus, device: &Device) {
    let status = shared_status.lock();
    let frame = status.frame.clone();
    let player_m = status.player_m;
    drop(status);

    let line = match (&frame, player_m) {
        (None, _) => tr("There is no camera picture.").into(),
        (Some(_), None) => tr("Nobody is in the zone.").into(),
        (Some(_), Some(metres)) => {
            tr_format!("A player is {metres} m away.", metres = tenths(metres))
        }
    };
    panel.lines = vec![line];
    let picture = frame.and_then(|frame| preview_file(&frame, device));
    let photo = picture.map(Into::into);
    shared_status.lock().photo = photo;
}

/// The preview as the bytes of a BMP file. It is only ever in memory.
pub fn preview_file(frame: &Frame, device: &Device) -> Option<Vec<u8>> {
    let height = frame.height * PREVIEW_WIDTH / frame.width;
    let picture = RgbImage::from_fn(PREVIEW_WIDTH, height, |x, y| {
        Rgb(preview_pixel(frame, device, x, y))
    });
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Bmp).ok()?;
    Some(file.into_inner())
}

/// One pixel of the camera's picture as a mirror would show it, dimmed if it is outside the zone.
fn preview_pixel(frame: &Frame, device: &Device, x: u32, y: u32) -> [u8; 3] {
    let camera_x = if device.mirrored {
        x
    } else {
        PREVIEW_WIDTH - 1 - x
    };
    let column = camera_x * frame.width / PREVIEW_WIDTH;
    let row = y * frame.width / PREVIEW_WIDTH;
    let colour = frame.pixel(column, row);
    let Some(zone) = device.zone else {
        return colour;
    };
    let left = u32::from(zone.left) * PREVIEW_WIDTH / 100;
    let right = u32::from(zone.right) * PREVIEW_WIDTH / 100;
    let is_too_far = frame.depth.as_ref().is_some_and(|depth| {
        let depth_mm = depth[(row * frame.width + column) as usize];
        f32::from(depth_mm) > zone.furthest_m * 1000.0
    });
    if left.abs_diff(x) < 2 || right.abs_diff(x) < 2 {
        EDGE_COLOUR
    } else if x < left || x > right {
        colour.map(|channel| channel / 4)
    } else if is_too_far {
        colour.map(|channel| channel / 2)
    } else {
        colour
    }
}
