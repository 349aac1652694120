//! What has to be known of a depth camera, since Video4Linux does not say.

use std::{fs, path::Path};

use glam::Vec2;
use serde::Deserialize;

use super::{CameraInfo, device::Encoding};
use crate::{Error, Lens};

/// One model of depth camera.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraProfile {
    pub(super) name: String,
    identity: Identity,
    pub(super) depth_format: Encoding,
    /// From top to bottom. A 4:3 mode is the middle of a 16:9 one, so this holds for both.
    depth_view_deg: f32,
    colour_view_deg: f32,
    pub(super) colour_left_mm: f32,
}

#[derive(Clone, Debug, Deserialize)]
enum Identity {
    /// Vendor and product, as `lsusb` gives them. Colour and depth share a socket.
    Usb(String),
    /// The two halves are separate devices.
    Buses { colour: String, depth: String },
}

const BUILT_IN: [&str; 4] = [
    include_str!("../../../../firmware-config/cameras/d415.ron"),
    include_str!("../../../../firmware-config/cameras/d435.ron"),
    include_str!("../../../../firmware-config/cameras/d435i.ron"),
    include_str!("../../../../firmware-config/cameras/d455.ron"),
];

impl CameraProfile {
    /// The profiles in `folder`, which need not exist, and after them the built-in ones.
    pub fn all(folder: &Path) -> Result<Vec<Self>, Error> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let is_profile = |name: String| name.ends_with(".ron") && !name.starts_with('.');
        let entries =
            entries.filter(|entry| is_profile(entry.file_name().to_string_lossy().to_lowercase()));
        let mut paths: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file())
            .collect();
        paths.sort();
        let own = paths.into_iter().map(|path| {
            let text =
                fs::read(&path).map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned());
            let profile = text
                .map_err(|cause| cause.to_string())
                .and_then(|text| Self::parse(&text));
            profile.map_err(|problem| Error::CameraProfile { path, problem })
        });
        own.chain(
            BUILT_IN.map(|text| Ok(Self::parse(text).expect("the built-in profiles are valid"))),
        )
        .collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        let profile: Self = ron::from_str(text).map_err(|cause| cause.to_string())?;
        let is_sound = [profile.depth_view_deg, profile.colour_view_deg]
            .iter()
            .all(|it| (20.0..=120.0).contains(it))
            && profile.colour_left_mm.abs() <= 300.0
            && profile.depth_format.is_depth();
        is_sound.then_some(profile).ok_or_else(|| {
            "views must be 20 to 120 degrees, the lenses at most 300 mm apart, and the format Z16 or Y16"
                .into()
        })
    }

    /// If `colour` is this model, the bus on which its depth is.
    pub(super) fn depth_bus<'a>(&'a self, colour: &'a CameraInfo) -> Option<&'a str> {
        match &self.identity {
            Identity::Usb(id) => colour
                .usb
                .as_ref()
                .filter(|usb| usb.eq_ignore_ascii_case(id))
                .map(|_| &*colour.bus),
            Identity::Buses { colour: bus, depth } => (*bus == colour.bus).then_some(depth),
        }
    }

    pub(super) fn colour_lens(&self, width: u32, height: u32) -> Lens {
        lens(width, height, self.colour_view_deg)
    }

    pub(super) fn depth_lens(&self, width: u32, height: u32) -> Lens {
        lens(width, height, self.depth_view_deg)
    }
}

fn lens(width: u32, height: u32, view_deg: f32) -> Lens {
    let size = Vec2::new(width as f32, height as f32);
    Lens {
        focal: size.y / 2.0 / (view_deg / 2.0).to_radians().tan(),
        centre: (size - 1.0) / 2.0,
    }
}
