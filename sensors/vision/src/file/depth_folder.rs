//! A folder of colour frames with the depth frames that go with them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec2;
use image::{DynamicImage, ExtendedColorType, ImageBuffer, Luma};
use tracking::{Frame, Lens, quantile};

use super::{open_ordinary, picture};
use crate::{Error, FileFault, Next, Source};

/// A folder that holds `color/`, `depth/` and a JSON file of intrinsics. Frames are paired by the
/// numbers in their names.
#[derive(Debug)]
pub struct DepthFolder {
    /// Each colour frame, and its depth if it has any.
    frames: Vec<(PathBuf, Option<PathBuf>)>,
    /// The lens, and the width of picture that it is given for.
    lens: Option<(Lens, Option<f32>)>,
    mm_per_unit: f32,
    next_frame: usize,
}

const RATE_HZ: u32 = 30;
const MAX_FRAMES: usize = 100_000;
const MAX_JSON_BYTES: u64 = 1 << 20;

impl DepthFolder {
    /// Opens the folder at `path`, and makes sure that its first frame can be used.
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let fault = |fault| Error::File {
            path: path.into(),
            fault,
        };
        let entries = visible_entries(path).map_err(fault)?;
        let part = |names: &[&str]| {
            let folder = entries
                .iter()
                .find(|entry| names.contains(&lower_case_name(entry).as_str()) && entry.is_dir());
            numbered_pictures(folder.ok_or(FileFault::Folder)?)
        };
        let colour = part(&["color", "colour", "rgb"]).map_err(fault)?;
        let depth = part(&["depth"]).map_err(fault)?;
        let frames: Vec<_> = colour
            .into_iter()
            .map(|(key, colour)| (colour, depth.get(&key).cloned()))
            .collect();
        let Some(first) = frames.iter().position(|(_, depth)| depth.is_some()) else {
            return Err(fault(FileFault::Layout(
                "no depth frame has the number of a colour frame; name each pair alike".into(),
            )));
        };
        let lacking = frames.iter().filter(|(_, depth)| depth.is_none()).count();
        if lacking > 0 {
            log::warn!(
                "{lacking} colour frames in \"{}\" have no depth frame, and are used without",
                path.display()
            );
        }
        let mut folder = Self {
            frames,
            lens: None,
            mm_per_unit: 1.0,
            next_frame: 0,
        };
        match entries
            .iter()
            .find(|entry| lower_case_name(entry).ends_with(".json"))
        {
            Some(json) => folder.read_intrinsics(json).map_err(|fault| Error::File {
                path: json.clone(),
                fault,
            })?,
            None => log::warn!(
                "\"{}\" has no JSON file of intrinsics, so a usual lens is assumed",
                path.display()
            ),
        }
        let first_frame = folder.frame(first)?;
        let all_mm = first_frame.depth.as_deref().unwrap_or_default();
        let measured_mm = all_mm.iter().filter(|mm| **mm != 0);
        let mut depths: Vec<f32> = measured_mm.map(|&mm| mm.into()).collect();
        if quantile(&mut depths, 0.1).is_some_and(|near_mm| !(100.0..6000.0).contains(&near_mm)) {
            let remedy = "its depths are not millimetres; convert them, or add \"depth_scale\" (units a metre) to the JSON file";
            return Err(fault(FileFault::Layout(remedy.into())));
        }
        Ok(folder)
    }

    /// The folder's frame, if it has only one.
    pub(super) fn lone_frame(&self) -> Option<Result<Frame, Error>> {
        if self.frames.len() == 1 {
            Some(self.frame(0))
        } else {
            None
        }
    }

    /// Goes back to the first frame.
    pub fn rewind(&mut self) {
        self.next_frame = 0;
    }

    /// Adds `frame` to the folder at `path`, in the layout that is read here.
    pub fn write(path: &Path, number: u32, frame: &Frame) -> Result<(), image::ImageError> {
        let file = |part: &str| {
            fs::create_dir_all(path.join(part))
                .map(|()| path.join(format!("{part}/{number:05}.png")))
        };
        image::save_buffer(
            file("color")?,
            &frame.rgb(),
            frame.width,
            frame.height,
            ExtendedColorType::Rgb8,
        )?;
        let depth = frame
            .depth
            .as_deref()
            .and_then(|mm| ImageBuffer::<Luma<u16>, _>::from_raw(frame.width, frame.height, mm));
        if let Some(depth) = depth {
            depth.save(file("depth")?)?;
        }
        let Lens { focal, centre } = frame.lens;
        let matrix = [focal, 0.0, 0.0, 0.0, focal, 0.0, centre.x, centre.y, 1.0];
        let json = serde_json::json!({ "width": frame.width, "height": frame.height, "intrinsic_matrix": matrix });
        Ok(fs::write(path.join("camera.json"), json.to_string())?)
    }

    fn read_intrinsics(&mut self, path: &Path) -> Result<(), FileFault> {
        let wrong = |why: &str| {
            FileFault::Layout(format!(
                "{why}; it should hold \"intrinsic_matrix\": [fx, 0, 0, 0, fy, 0, cx, cy, 1]"
            ))
        };
        let metadata = open_ordinary(path)?
            .metadata()
            .map_err(FileFault::Unreadable)?;
        if metadata.len() > MAX_JSON_BYTES {
            return Err(wrong("it is larger than 1 MiB"));
        }
        let bytes = fs::read(path).map_err(FileFault::Unreadable)?;
        let json: serde_json::Value = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .map_err(|cause| wrong(&cause.to_string()))?;
        let number = |value: &serde_json::Value| value.as_f64().map(|number| number as f32);
        let matrix = json["intrinsic_matrix"]
            .as_array()
            .and_then(|all| all.iter().map(number).collect::<Option<Vec<_>>>());
        // The matrix may be given by rows or by columns. Each order has zeros where the other has
        // the centre, so adding both places reads either.
        let lens = match matrix.as_deref() {
            Some(&[fx, _, x, _, fy, y, cx, cy, _]) if fx > 1.0 && fy > 1.0 => Lens {
                focal: fx.midpoint(fy),
                centre: Vec2::new(x + cx, y + cy),
            },
            _ => return Err(wrong("it has no matrix of nine numbers")),
        };
        let width = number(&json["width"]).filter(|width| *width >= 1.0);
        self.lens = Some((lens, width));
        let units_per_m = number(&json["depth_scale"]).filter(|scale| *scale >= 1.0);
        self.mm_per_unit = 1000.0 / units_per_m.unwrap_or(1000.0);
        Ok(())
    }

    fn frame(&self, at: usize) -> Result<Frame, Error> {
        let decode = |path: &Path| {
            let picture = open_ordinary(path)
                .and_then(|file| picture::decode(&file)?.ok_or(FileFault::NotMedia));
            picture.map_err(|fault| Error::File {
                path: path.into(),
                fault,
            })
        };
        let (colour, depth) = &self.frames[at];
        let mut frame = picture::frame(decode(colour)?);
        frame.time = Duration::from_secs(at as u64) / RATE_HZ;
        if let Some((lens, width)) = self.lens {
            let scale = width.map_or(1.0, |width| frame.width as f32 / width);
            frame.lens = Lens {
                focal: lens.focal * scale,
                centre: lens.centre * scale,
            };
        }
        let Some(path) = depth else { return Ok(frame) };
        let problem = match decode(path)? {
            DynamicImage::ImageLuma16(depth)
                if depth.dimensions() == (frame.width, frame.height) =>
            {
                let mm = depth
                    .iter()
                    .map(|&units| (f32::from(units) * self.mm_per_unit) as u16);
                frame.depth = Some(Vec::from_iter(mm).into());
                return Ok(frame);
            }
            DynamicImage::ImageLuma16(_) => {
                "it is not the size of its colour frame; export depth aligned to colour"
            }
            _ => "it is not a 16-bit grey PNG; export the raw depth, not a picture of it",
        };
        Err(Error::File {
            path: path.clone(),
            fault: FileFault::Layout(problem.into()),
        })
    }
}

impl Source for DepthFolder {
    fn next(&mut self) -> Result<Next, Error> {
        if self.next_frame == self.frames.len() {
            return Ok(Next::Ended);
        }
        self.next_frame += 1;
        self.frame(self.next_frame - 1).map(Next::Frame)
    }
}

fn lower_case_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The entries of `folder` in order, without the hidden files that macOS and others leave there.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>, FileFault> {
    let entries = fs::read_dir(folder)
        .map_err(FileFault::Unreadable)?
        .flatten()
        .map(|entry| entry.path());
    let mut paths: Vec<_> = entries
        .filter(|path| !lower_case_name(path).starts_with('.'))
        .take(MAX_FRAMES + 1)
        .collect();
    if paths.len() > MAX_FRAMES {
        return Err(FileFault::Layout(format!(
            "it has more than {MAX_FRAMES} frames; split it into shorter takes"
        )));
    }
    paths.sort();
    Ok(paths)
}

/// The pictures in `folder` by the numbers in their names, so that 10 follows 9 and "rgb_7" goes
/// with "007".
fn numbered_pictures(folder: &Path) -> Result<BTreeMap<Vec<u128>, PathBuf>, FileFault> {
    let is_picture = |path: &PathBuf| image::ImageFormat::from_path(path).is_ok();
    let numbers = |path: &Path| {
        lower_case_name(path)
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect()
    };
    Ok(visible_entries(folder)?
        .into_iter()
        .filter(is_picture)
        .map(|path| (numbers(&path), path))
        .collect())
}
