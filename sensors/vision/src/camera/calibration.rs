//! Reads a RealSense's factory calibration, and checks it against its model's nominal values.

mod tables;

use std::io;

use glam::{Mat3, Vec2, Vec3};

use self::tables::Table;
use super::command::{Command, Message};
use super::optics::{Intrinsics, Optics};

/// The lenses that are in use, and where their values came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    pub source: CalibrationSource,
    pub optics: Optics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CalibrationSource {
    /// This unit's own values.
    Factory,
    /// A profile that the user wrote.
    OwnProfile,
    /// The model's nominal values, since the unit's own could not be used.
    Nominal(CalibrationFault),
}

/// Why a unit's own calibration cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CalibrationFault {
    #[error("the camera did not answer")]
    NoAnswer,
    #[error("the camera refused to give its {0} table")]
    Refused(&'static str),
    #[error("its {0} table is cut short")]
    CutShort(&'static str),
    #[error("its {0} table has a wrong checksum")]
    Checksum(&'static str),
    #[error("it gives an impossible {0}")]
    Impossible(&'static str),
}

/// The sizes of the two pictures, in pixels.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub depth: Vec2,
    pub colour: Vec2,
}

// Units differ from their model by a few percent, a few pixels and under a degree. These limits are
// far wider, since they only have to tell a calibration from something that is not one.
/// A share of the nominal focal length.
const FOCAL_TOLERANCE: f32 = 0.2;
/// A share of the picture's width or height.
const CENTRE_TOLERANCE: f32 = 0.1;
/// How far from square a pixel may be, as a share of its side.
const SQUARENESS_TOLERANCE: f32 = 0.05;
/// A share of the distance from the picture's centre to its corner.
const DISTORTION_TOLERANCE: f32 = 0.1;
/// The largest change to any number of the rotation matrix, which is a turn of about 5 degrees.
const TURN_TOLERANCE: f32 = 0.09;
const PLACE_TOLERANCE_MM: f32 = 25.0;

impl Calibration {
    /// Asks the camera through `send`. On any failure the `nominal` values are used, all of them.
    pub(super) fn read(
        send: impl Fn(Command) -> io::Result<Message>,
        sizes: Sizes,
        nominal: Optics,
    ) -> Self {
        match factory_optics(send, sizes, &nominal) {
            Ok(optics) => Self {
                source: CalibrationSource::Factory,
                optics,
            },
            Err(fault) => Self {
                source: CalibrationSource::Nominal(fault),
                optics: nominal,
            },
        }
    }
}

fn factory_optics(
    send: impl Fn(Command) -> io::Result<Message>,
    sizes: Sizes,
    nominal: &Optics,
) -> Result<Optics, CalibrationFault> {
    let read_table = |command: Command, name| {
        let reply = send(command).map_err(|_| CalibrationFault::NoAnswer)?;
        let content = command.content(&reply);
        Table::checked(name, content.ok_or(CalibrationFault::Refused(name))?)
    };
    let depth_table = read_table(Command::DepthTable, "depth")?;
    let colour_table = read_table(Command::ColourTable, "colour")?;

    // Newer firmware lists sizes that the table lacks. The list has no checksum, so a lens in it
    // that cannot be right gives way to the table's.
    let listed = send(Command::DepthSizes).ok().and_then(|reply| {
        tables::listed_depth_lens(Command::DepthSizes.content(&reply)?, sizes.depth)
    });
    let depth = match listed {
        Some(lens) if is_possible_lens(&lens, &nominal.depth, sizes.depth) => lens,
        _ => depth_table.depth_lens(sizes.depth)?,
    };
    let (colour_from_depth, depth_lens_mm) = colour_table.placement()?;
    let optics = Optics {
        depth,
        colour: colour_table.colour_lens(sizes.colour)?,
        distortion: colour_table.distortion()?,
        colour_from_depth,
        depth_lens_mm,
    };
    match impossible_part(&optics, nominal, sizes) {
        Some(part) => Err(CalibrationFault::Impossible(part)),
        None => Ok(optics),
    }
}

/// Every comparison here is written so that a value that is not a number fails it.
fn impossible_part(optics: &Optics, nominal: &Optics, sizes: Sizes) -> Option<&'static str> {
    if !is_possible_lens(&optics.depth, &nominal.depth, sizes.depth) {
        return Some("depth lens");
    }
    if !is_possible_lens(&optics.colour, &nominal.colour, sizes.colour) {
        return Some("colour lens");
    }
    let corner = sizes.colour / 2.0 / optics.colour.focal;
    let shift = optics.distortion.apply(corner).distance(corner);
    let is_slightly_distorted = shift <= DISTORTION_TOLERANCE * corner.length();
    if !is_slightly_distorted {
        return Some("distortion");
    }
    let turn = optics.colour_from_depth;
    let is_rotation = (turn * turn.transpose()).abs_diff_eq(Mat3::IDENTITY, 0.01);
    if !is_rotation || !turn.abs_diff_eq(Mat3::IDENTITY, TURN_TOLERANCE) {
        return Some("angle between the lenses");
    }
    let misplacement = (optics.depth_lens_mm - nominal.depth_lens_mm).abs();
    if !misplacement.cmple(Vec3::splat(PLACE_TOLERANCE_MM)).all() {
        return Some("distance between the lenses");
    }
    None
}

fn is_possible_lens(lens: &Intrinsics, nominal: &Intrinsics, size: Vec2) -> bool {
    (lens.focal / nominal.focal).abs_diff_eq(Vec2::ONE, FOCAL_TOLERANCE)
        && (lens.focal.x / lens.focal.y - 1.0).abs() <= SQUARENESS_TOLERANCE
        && (lens.centre / size).abs_diff_eq(Vec2::splat(0.5), CENTRE_TOLERANCE)
}
