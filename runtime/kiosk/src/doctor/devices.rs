//! The cameras and sound devices, as tables for the helper's page.

use audio::DeviceKind;
use runner::device::Device;
use vision::{CameraDetails, Intrinsics, Mains, Mode, Node, Optics};

use super::camera::CameraReport;
use super::table::Table;

pub(super) fn camera_in_use(report: &CameraReport) -> Table {
    let mut table = Table::new("The camera in use", &[]);
    table.if_empty = "None is running.";
    let CameraReport::Running(details) = report else {
        return table;
    };
    let CameraDetails { info, controls, .. } = &**details;
    let anti_flicker = match controls.anti_flicker {
        Some(Mains::Hz50) => "50 Hz",
        Some(Mains::Hz60) => "60 Hz",
        Some(Mains::Unknown) => "left to the camera",
        None => "the camera refused the setting",
    };
    let rate = if controls.holds_its_rate {
        "held, even in dim light"
    } else {
        "the camera refused to hold it"
    };
    table.add(&["Camera", &format!("{} on {}", info.name, info.bus)]);
    table.add(&["Colour", &details.colour.to_string()]);
    if let Some((mode, calibration)) = &details.depth {
        let Optics { depth, colour, .. } = &calibration.optics;
        table.add(&["Depth", &mode.to_string()]);
        table.add(&["Colour lens", &describe_lens(colour, &details.colour)]);
        table.add(&["Depth lens", &describe_lens(depth, mode)]);
        table.add(&[
            "Between the lenses",
            &describe_placement(&calibration.optics),
        ]);
    }
    table.add(&["Anti-flicker", anti_flicker]);
    table.add(&["Frame rate", rate]);
    table.add(&["Damaged frames", &details.damaged_frames.to_string()]);
    table
}

fn describe_lens(Intrinsics { focal, centre }: &Intrinsics, mode: &Mode) -> String {
    let view_deg = 2.0 * (mode.height as f32 / 2.0 / focal.y).atan().to_degrees();
    format!(
        "{view_deg:.1}° from top to bottom; focal lengths {:.1} and {:.1} px; centre {:.1}, {:.1}",
        focal.x, focal.y, centre.x, centre.y
    )
}

fn describe_placement(optics: &Optics) -> String {
    let [x, y, z] = optics.depth_lens_mm.to_array();
    let turn = optics.colour_from_depth;
    let trace = turn.x_axis.x + turn.y_axis.y + turn.z_axis.z;
    let turn_deg = ((trace - 1.0) / 2.0).min(1.0).acos().to_degrees();
    format!("{x:.1} mm across, {y:.1} mm down and {z:.1} mm forward; turned by {turn_deg:.1}°")
}

pub(super) fn video_devices(nodes: &[Node]) -> Table {
    let headings = &["Device", "Camera", "Modes that Playwall can read (fps)"];
    let mut table = Table::new("Video devices", headings);
    for node in nodes {
        match node {
            Node::Readable { info, modes } => {
                let usb = info.usb.as_deref().unwrap_or("not USB");
                let camera = format!("{}\n{usb}, on {}", info.name, info.bus);
                table.add(&[
                    &info.path.to_string_lossy(),
                    &camera,
                    &describe_modes(modes),
                ]);
            }
            Node::Forbidden(path) => {
                table.add(&[&path.to_string_lossy(), "Playwall may not open it", ""]);
            }
        }
    }
    table
}

/// A line for each encoding, such as "YUYV: 640×480 (30, 15), 1280×720 (10)".
fn describe_modes(modes: &[Mode]) -> String {
    let describe_size = |alike: &[Mode]| {
        let rates: Vec<_> = alike
            .iter()
            .map(|mode| format!("{:.0}", mode.rate_hz()))
            .collect();
        format!(
            "{}×{} ({})",
            alike[0].width,
            alike[0].height,
            rates.join(", ")
        )
    };
    let mut lines = Vec::new();
    for alike in modes.chunk_by(|a, b| a.encoding == b.encoding) {
        let by_size = alike.chunk_by(|a, b| (a.width, a.height) == (b.width, b.height));
        let sizes: Vec<_> = by_size.map(describe_size).collect();
        lines.push(format!("{}: {}", alike[0].encoding, sizes.join(", ")));
    }
    if lines.is_empty() {
        return "none".into();
    }
    lines.join("\n")
}

pub(super) fn sound_devices(settings: &Device) -> Table {
    let mut table = Table::new("Sound devices", &["Kind", "Name", "ID", "Chosen"]);
    let kinds = [
        ("loudspeaker", DeviceKind::Speaker, &settings.speaker),
        ("microphone", DeviceKind::Microphone, &settings.microphone),
    ];
    for (word, kind, setting) in kinds {
        let mut devices = kind.devices();
        let chosen = kind.chosen(setting);
        let chosen_id = chosen.as_ref().map(|(id, _)| id.clone());
        if !devices.iter().any(|(id, _)| Some(id) == chosen_id.as_ref()) {
            devices.extend(chosen);
        }
        for (id, name) in devices {
            let usage = if Some(&id) != chosen_id.as_ref() {
                ""
            } else if setting == audio::DEFAULT_DEVICE {
                "yes, automatically"
            } else {
                "yes, in the settings"
            };
            table.add(&[word, &name, &id, usage]);
        }
    }
    table
}
