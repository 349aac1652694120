//! What has to be known of a depth camera, since Video4Linux does not say.

use std::{fs, path::Path};

use glam::Vec2;
use serde::Deserialize;
use tracking::Lens;

use super::{CameraInfo, device::Encoding};
use crate::Error;

/// One model of depth camera.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraProfile {
    pub(super) name: String,
    identity: Identity,
    pub(super) depth_format: Encoding,
    /// The lens's field of view from top to bottom. A 4:3 mode is the middle of a 16:9 one, so the
    /// same angle holds for both.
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
        let mut profiles = Vec::new();
        for path in paths {
            let profile =
                Self::read(&path).map_err(|problem| Error::CameraProfile { path, problem })?;
            profiles.push(profile);
        }
        for text in BUILT_IN {
            profiles.push(Self::parse(text).expect("the built-in profiles are valid"));
        }
        Ok(profiles)
    }

    fn read(path: &Path) -> Result<Self, String> {
        let bytes = fs::read(path).map_err(|cause| cause.to_string())?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let profile: Self = ron::from_str(text).map_err(|cause| cause.to_string())?;
        let is_valid = [profile.depth_view_deg, profile.colour_view_deg]
            .iter()
            .all(|view| (20.0..=120.0).contains(view))
            && profile.colour_left_mm.abs() <= 300.0
            && profile.depth_format.is_depth();
        if !is_valid {
            let problem = "views must be 20 to 120 degrees, the lenses at most 300 mm apart, \
                           and the format Z16 or Y16";
            return Err(problem.into());
        }
        Ok(profile)
    }

    /// If the camera `colour` is of this model, the bus of its depth node.
    pub(super) fn depth_bus<'a>(&'a self, colour: &'a CameraInfo) -> Option<&'a str> {
        match &self.identity {
            Identity::Usb(id) if colour.usb.as_ref()?.eq_ignore_ascii_case(id) => Some(&colour.bus),
            Identity::Buses { colour: bus, depth } if *bus == colour.bus => Some(depth),
            _ => None,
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
