//! What has to be known of a depth camera, since Video4Linux does not say.

use std::{fs, path::Path};

use glam::{Mat3, Vec3};
use serde::Deserialize;

use super::calibration::Sizes;
use super::optics::{Distortion, Intrinsics, Optics};
use super::{CameraInfo, device::Encoding};
use crate::Error;

/// One model of depth camera.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraProfile {
    pub(super) name: String,
    identity: Identity,
    pub(super) depth_format: Encoding,
    /// The lens's field of view from top to bottom.
    depth_view_deg: f32,
    /// The same for pictures of 4:3, if they show more than the middle of a 16:9 one.
    #[serde(default)]
    depth_view_4_3_deg: Option<f32>,
    colour_view_deg: f32,
    colour_left_mm: f32,
    /// The built-in profiles are all of D400 cameras, and give way to each unit's own calibration.
    /// A user's profile never does, and its camera is sent no vendor's command.
    #[serde(skip)]
    pub(super) is_built_in: bool,
}

#[derive(Clone, Debug, Deserialize)]
enum Identity {
    /// Vendor and product, as `lsusb` gives them. Colour and depth share a socket.
    Usb(String),
    /// The two halves are separate devices.
    Buses { colour: String, depth: String },
}

const BUILT_IN: [&str; 5] = [
    include_str!("../../../../firmware-config/cameras/d415.ron"),
    include_str!("../../../../firmware-config/cameras/d435.ron"),
    include_str!("../../../../firmware-config/cameras/d435i.ron"),
    include_str!("../../../../firmware-config/cameras/d436.ron"),
    include_str!("../../../../firmware-config/cameras/d455.ron"),
];

/// Depth cameras that have no built-in profile on purpose, each with the reason.
const UNSUITABLE: [(&str, &str); 2] = [
    (
        "8086:0b5b",
        "the RealSense D405 is made for things within arm's length",
    ),
    (
        "8086:0b56",
        "the RealSense D555 is made for Ethernet, and Playwall cannot read its depth",
    ),
];

/// If `camera` is a depth camera that has no built-in profile on purpose, the reason.
pub fn why_unsuitable(camera: &CameraInfo) -> Option<&'static str> {
    let usb = camera.usb.as_ref()?;
    let (_, reason) = UNSUITABLE
        .into_iter()
        .find(|(id, _)| usb.eq_ignore_ascii_case(id))?;
    Some(reason)
}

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
            profiles.push(Self {
                is_built_in: true,
                ..Self::parse(text).expect("the built-in profiles are valid")
            });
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
            .chain(&profile.depth_view_4_3_deg)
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

    /// The lenses as this profile describes them.
    pub(super) fn optics(&self, sizes: Sizes) -> Optics {
        let is_4_3 = sizes.depth.x * 3.0 == sizes.depth.y * 4.0;
        let depth_view_deg = match self.depth_view_4_3_deg {
            Some(view_deg) if is_4_3 => view_deg,
            _ => self.depth_view_deg,
        };
        Optics {
            depth: Intrinsics::nominal(sizes.depth, depth_view_deg),
            colour: Intrinsics::nominal(sizes.colour, self.colour_view_deg),
            distortion: Distortion::default(),
            colour_from_depth: Mat3::IDENTITY,
            depth_lens_mm: Vec3::X * self.colour_left_mm,
        }
    }
}
