//! Chooses which video node to open, and in which mode.

use std::{fs, path::Path};

use super::{
    CameraInfo, CameraProfile,
    device::{Mode, Node},
};
use crate::Error;

const WANTED_PIXELS: f32 = 640.0 * 480.0;
const WANTED_RATE_HZ: f32 = 30.0;

/// The camera that `id` names. Without an `id`, the first depth camera, or else the first of all.
pub fn choose(
    nodes: Vec<Node>,
    id: Option<&str>,
    profiles: &[CameraProfile],
) -> Result<(CameraInfo, Mode), Error> {
    let forbidden = nodes.iter().find_map(|node| match node {
        Node::Forbidden(path) => Some(path.clone()),
        Node::Readable { .. } => None,
    });
    // A name may match a metadata node. The camera that is meant is then the one on the same bus.
    let named = id.and_then(|id| {
        let infos = nodes.iter().filter_map(|node| match node {
            Node::Readable { info, .. } => Some(info),
            Node::Forbidden(_) => None,
        });
        infos
            .filter_map(|info| Some((match_rank(info, id)?, info)))
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, info)| info.clone())
    });
    let cameras = usable(nodes);
    let chosen = match (id, named) {
        (None, _) => cameras.iter().min_by_key(|(info, _)| {
            profiles
                .iter()
                .all(|profile| profile.depth_bus(info).is_none())
        }),
        (Some(_), None) => None,
        (Some(_), Some(named)) => {
            let same_node = cameras.iter().find(|(info, _)| *info == named);
            same_node.or_else(|| cameras.iter().find(|(info, _)| info.bus == named.bus))
        }
    };
    match (chosen, forbidden, id) {
        (Some(chosen), ..) => Ok(chosen.clone()),
        (None, Some(path), _) => Err(Error::CameraForbidden(path)),
        (None, None, Some(id)) if !cameras.is_empty() => {
            let others = cameras
                .iter()
                .map(|(info, _)| format!("\"{}\" ({})", info.name, info.path.display()));
            Err(Error::NoSuchCamera {
                id: id.into(),
                others: others.collect(),
            })
        }
        (None, None, _) => Err(Error::NoCamera),
    }
}

/// Finds the `known` camera again, wherever it is now. A camera of the same name in another socket
/// is taken for it, unless that is one of the `other_cameras` that were there all along.
pub fn find_again(
    nodes: Vec<Node>,
    known: &CameraInfo,
    other_cameras: &[CameraInfo],
) -> Option<(CameraInfo, Mode)> {
    let is_other_camera = |info: &CameraInfo| {
        other_cameras
            .iter()
            .any(|other| other.bus == info.bus && other.name == info.name)
    };
    let alike = usable(nodes)
        .into_iter()
        .filter(|(info, _)| info.name == known.name);
    alike
        .filter(|(info, _)| info.bus == known.bus || !is_other_camera(info))
        .min_by_key(|(info, _)| (info.bus != known.bus, info.by_id != known.by_id))
}

/// The nodes that give colour pictures, each with its best mode.
pub fn usable(nodes: Vec<Node>) -> Vec<(CameraInfo, Mode)> {
    let with_best_mode = |node| match node {
        Node::Readable { info, modes } => {
            Some((info, best_mode(modes, |mode| !mode.encoding.is_depth())?))
        }
        Node::Forbidden(_) => None,
    };
    nodes.into_iter().filter_map(with_best_mode).collect()
}

/// The node that has the depth for `colour`, and its best mode.
pub fn depth(
    nodes: Vec<Node>,
    colour: &CameraInfo,
    profile: &CameraProfile,
) -> Option<(CameraInfo, Mode)> {
    nodes.into_iter().find_map(|node| match node {
        Node::Readable { info, modes }
            if profile.depth_bus(colour) == Some(&info.bus) && info != *colour =>
        {
            Some((
                info,
                best_mode(modes, |mode| mode.encoding == profile.depth_format)?,
            ))
        }
        _ => None,
    })
}

fn best_mode(modes: Vec<Mode>, fits: impl Fn(&Mode) -> bool) -> Option<Mode> {
    modes
        .into_iter()
        .filter(fits)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// How well `id` names a node: 0 if exactly, 1 if by part of its name, and `None` if not at all.
fn match_rank(info: &CameraInfo, id: &str) -> Option<u8> {
    if id.parse::<u32>().is_ok() {
        let number = info.path.file_name()?.to_str()?.strip_prefix("video")?;
        return if number == id { Some(0) } else { None };
    }
    let path = Path::new(id);
    let name = info.name.to_lowercase();
    let id_in_lower_case = id.to_lowercase();
    let is_exact = name == id_in_lower_case
        || info.bus == id
        || info.path == path
        || info.by_id.as_ref().is_some_and(|link| link.ends_with(path))
        || path.is_absolute() && fs::canonicalize(path).is_ok_and(|target| target == info.path);
    if is_exact {
        Some(0)
    } else if name.contains(&id_in_lower_case) {
        Some(1)
    } else {
        None
    }
}

/// How far a mode is from the wanted one. Being too slow costs most, then being too small. The
/// encoding breaks ties.
fn cost(mode: &Mode) -> f32 {
    let rate = (mode.rate_hz() / WANTED_RATE_HZ).log2();
    let size = (mode.width as f32 * mode.height as f32 / WANTED_PIXELS).log2();
    (-6.0 * rate).max(0.5 * rate) + (-2.0 * size).max(size) + 0.05 * f32::from(mode.encoding as u8)
}
