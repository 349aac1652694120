//! From the bytes in a RealSense's memory to registered depth and to what `doctor` says. The tables
//! are built here by their offsets in librealsense, with nothing from the code that reads them.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};

use tracking::Frame;
use vision::{CameraProfile, MockCamera, Optics};

use super::*;
use crate::doctor::{State, devices};

const D435: &str = "8086:0b07";
/// fx, fy, cx and cy of the depth lens at 640×480.
const DEPTH_LENS: [f32; 4] = [391.5, 391.5, 326.0, 233.0];
/// The colour lens is rolled by this many radians, which is 2 degrees.
const ROLL: f32 = 0.035;

/// What a camera holds. The tables begin with their headers.
struct Unit {
    depth_table: Vec<u8>,
    colour_table: Vec<u8>,
    /// The reply to opcode 0x7E. `None` on firmware that refuses it.
    size_list: Option<Vec<u8>>,
}

/// What came of plugging a unit in.
struct Seen {
    frame: Frame,
    optics: Option<Optics>,
    findings: Vec<Finding>,
    /// The camera's table on the helper's page.
    table: String,
    /// The opcode and first parameter of each command that the unit was sent.
    commands: Vec<(u32, u32)>,
}

fn put(bytes: &mut [u8], offset: usize, floats: &[f32]) {
    let new: Vec<u8> = floats.iter().flat_map(|it| it.to_le_bytes()).collect();
    bytes[offset..][..new.len()].copy_from_slice(&new);
}

/// Writes a table's header, with zlib's CRC-32 of all that follows it.
fn seal(table: &mut [u8], kind: u16) {
    let mut crc = u32::MAX;
    for &byte in &table[16..] {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
        }
    }
    let body_size = table.len() as u32 - 16;
    table[0..2].copy_from_slice(&2u16.to_be_bytes());
    table[2..4].copy_from_slice(&kind.to_le_bytes());
    table[4..8].copy_from_slice(&body_size.to_le_bytes());
    table[12..16].copy_from_slice(&(!crc).to_le_bytes());
}

fn size_record(width: u16, height: u16, lens: [f32; 4]) -> Vec<u8> {
    let mut record = [&width.to_le_bytes()[..], &height.to_le_bytes(), &[0; 16]].concat();
    put(&mut record, 4, &lens);
    record
}

impl Unit {
    fn good() -> Self {
        let mut depth_table = vec![0; 512];
        put(&mut depth_table, 160, &[-50.0]);
        put(&mut depth_table, 256, &[978.0, 978.0, 975.0, 522.0]);
        put(&mut depth_table, 272, &[652.0, 652.0, 650.0, 348.0]);
        put(&mut depth_table, 288, &DEPTH_LENS);
        put(&mut depth_table, 304, &[432.0, 432.0, 430.0, 232.0]);

        let mut colour_table = vec![0; 256];
        for (offset, value) in [(16, 1.44), (24, 0.015), (32, 2.56), (36, -0.025), (48, 1.0)] {
            put(&mut colour_table, offset, &[value]);
        }
        colour_table[144..146].copy_from_slice(&1920u16.to_le_bytes());
        colour_table[146..148].copy_from_slice(&1080u16.to_le_bytes());
        let (sin, cos) = ROLL.sin_cos();
        let columns = [cos, sin, 0.0, -sin, cos, 0.0, 0.0, 0.0, 1.0];
        put(&mut colour_table, 184, &columns);
        put(&mut colour_table, 220, &[15.0, 4.0, 2.0]);
        let unit = Self {
            depth_table,
            colour_table,
            size_list: None,
        };
        unit.sealed()
    }

    /// A good unit, but for what `change` does to it before its checksums are worked out.
    fn with(change: impl FnOnce(&mut Self)) -> Self {
        let mut unit = Self::good();
        change(&mut unit);
        unit.sealed()
    }

    fn sealed(mut self) -> Self {
        seal(&mut self.depth_table, 25);
        seal(&mut self.colour_table, 32);
        self
    }

    fn reply(&self, opcode: u32, table: u32) -> [u8; 1024] {
        let content = match (opcode, table) {
            (0x15, 25) => Some(&self.depth_table),
            (0x15, 32) => Some(&self.colour_table),
            (0x7E, _) => self.size_list.as_ref(),
            _ => None,
        };
        let mut reply = [0; 1024];
        match content {
            Some(content) if !content.is_empty() => {
                reply[..4].copy_from_slice(&opcode.to_le_bytes());
                reply[4..][..content.len()].copy_from_slice(content);
                reply[1020..].copy_from_slice(&(content.len() as u32).to_le_bytes());
            }
            _ => reply[..4].copy_from_slice(&(-1i32).to_le_bytes()),
        }
        reply
    }

    fn plug_in(self) -> Seen {
        self.plug_in_as(D435, Path::new("none"))
    }

    /// The camera looks at a wall 3 m away, with a small thing 1 m away round depth pixel 480, 140.
    fn plug_in_as(self, usb: &str, own_profiles: &Path) -> Seen {
        let commands = Arc::new(Mutex::new(Vec::new()));
        let received = commands.clone();
        let firmware = move |command: &[u8]| {
            let is_well_formed = command.len() == 1024
                && command[..4] == [20, 0, 0xAB, 0xCD]
                && command[12..].iter().all(|&byte| byte == 0);
            if !is_well_formed {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            let number = |at: usize| u32::from_le_bytes(command[at..at + 4].try_into().unwrap());
            received.lock().unwrap().push((number(4), number(8)));
            Ok(self.reply(number(4), number(8)))
        };
        let profiles = CameraProfile::all(own_profiles).unwrap();
        let (mock, camera) = MockCamera::open(usb, firmware, profiles).unwrap();
        let time = Duration::from_secs(1);
        mock.send_colour(time, time);
        mock.send_depth(time, time, |x, y| {
            let is_thing = x.abs_diff(480) <= 4 && y.abs_diff(140) <= 4;
            if is_thing { 1000 } else { 3000 }
        });
        let delivery = (0..400).find_map(|_| camera.next_delivery()).unwrap();
        let details = camera.monitor().details().unwrap();
        let commands = commands.lock().unwrap().clone();
        let optics = details.depth.as_ref().map(|(_, it)| it.optics);
        let report = CameraReport::Running(details.into());
        Seen {
            frame: delivery.frame,
            optics,
            findings: findings(&report),
            table: devices::camera_in_use(&report).rows.concat().join("|"),
            commands,
        }
    }
}

impl Seen {
    fn finding(&self, part: &str) -> &Finding {
        self.findings.iter().find(|it| it.part == part).unwrap()
    }

    /// The middle of the colour pixels that were given the near thing's depth.
    fn thing(&self) -> [f32; 2] {
        let depth = self.frame.depth.as_ref().unwrap();
        let near: Vec<usize> = (0..depth.len())
            .filter(|&at| (900..1100).contains(&depth[at]))
            .collect();
        let columns: usize = near.iter().map(|at| at % 640).sum();
        let rows: usize = near.iter().map(|at| at / 640).sum();
        [columns, rows].map(|sum| sum as f32 / near.len() as f32)
    }

    fn depth_focal(&self) -> f32 {
        self.optics.unwrap().depth.focal.x
    }
}

/// Where the good unit's colour lens sees the near thing, if its first distortion term is `k1`.
fn expected_thing(k1: f32) -> [f32; 2] {
    let [fx, fy, cx, cy] = DEPTH_LENS;
    let x = (480.0 - cx) / fx * 1000.0 + 15.0;
    let y = (140.0 - cy) / fy * 1000.0 + 4.0;
    let z = 1000.0 + 2.0;
    let (sin, cos) = ROLL.sin_cos();
    let across = (cos * x + sin * y) / z;
    let down = (cos * y - sin * x) / z;
    let bend = 1.0 + k1 * (across * across + down * down);
    // At 4:3, fx and cx grow by a third: 1.92 × 320 and 1.02 × 320. Down, 2.56 and 0.975 × 240.
    [326.4 + 614.4 * across * bend, 234.0 + 614.4 * down * bend]
}

#[track_caller]
fn assert_near(found: [f32; 2], expected: [f32; 2], tolerance: f32) {
    let distance = (found[0] - expected[0]).hypot(found[1] - expected[1]);
    assert!(distance <= tolerance, "{found:?} is not {expected:?}");
}

#[test]
fn system_the_factory_calibration_is_read_from_its_tables_and_puts_depth_in_its_place() {
    let seen = Unit::good().plug_in();
    assert_eq!(seen.commands, [(0x15, 25), (0x15, 32), (0x7E, 0)]);
    assert_near(seen.thing(), expected_thing(0.0), 0.6);
    let lens = seen.frame.lens;
    assert_near(lens.centre.to_array(), [326.4, 234.0], 0.01);
    assert!((lens.focal - 614.4).abs() < 0.01);
    assert_eq!(seen.frame.depth.as_ref().unwrap()[240 * 640 + 320], 3002);
    let finding = seen.finding("calibration");
    assert!(finding.state == State::Good && finding.text.contains("factory"));
    for row in [
        "Depth|640×480 Z16 at 30 fps",
        "Depth lens|63.0° from top",
        "turned by 2.0°",
    ] {
        assert!(seen.table.contains(row), "{}", seen.table);
    }

    let distorted = Unit::with(|unit| put(&mut unit.colour_table, 52, &[-0.1]));
    assert_near(distorted.plug_in().thing(), expected_thing(-0.1), 0.6);
}

#[test]
fn system_the_colour_lens_follows_the_shape_that_it_was_calibrated_at() {
    let lens_if = |size: [u8; 4], fy: f32| {
        let unit = Unit::with(|unit| {
            unit.colour_table[144..148].copy_from_slice(&size);
            put(&mut unit.colour_table, 32, &[fy]);
        });
        let colour = unit.plug_in().optics.unwrap().colour;
        (colour.focal.to_array(), colour.centre.to_array())
    };
    let (focal, _) = lens_if([0; 4], 2.56);
    assert_near(focal, [614.4, 614.4], 0.01);
    // At 1280×800, fx and cx grow by a fifth.
    let (focal, centre) = lens_if([0x00, 0x05, 0x20, 0x03], 2.304);
    assert_near(focal, [552.96, 552.96], 0.01);
    assert_near(centre, [325.76, 234.0], 0.01);
}

#[test]
fn system_a_newer_firmwares_list_of_sizes_wins_over_the_table_unless_it_is_absurd() {
    let focal_if_listed = |focal: f32| {
        let records = [
            size_record(848, 480, [430.0, 430.0, 424.0, 240.0]),
            size_record(640, 480, [focal, focal, 320.0, 240.0]),
        ];
        let unit = Unit::with(|unit| unit.size_list = Some(records.concat()));
        unit.plug_in().depth_focal()
    };
    assert_eq!([387.0, 12.0].map(focal_if_listed), [387.0, DEPTH_LENS[0]]);
}

#[test]
fn system_a_bad_checksum_or_an_absurd_value_falls_back_to_nominal_values_and_doctor_says_so() {
    let damaged = |damage: fn(&mut Unit)| {
        let mut unit = Unit::good();
        damage(&mut unit);
        unit
    };
    let depth = |offset, value| Unit::with(|it| put(&mut it.depth_table, offset, &[value]));
    let colour = |offset, value| Unit::with(|it| put(&mut it.colour_table, offset, &[value]));
    let cases = [
        (
            damaged(|it| it.depth_table[511] ^= 1),
            "depth table has a wrong checksum",
        ),
        (
            damaged(|it| it.colour_table[16] ^= 1),
            "colour table has a wrong checksum",
        ),
        (
            damaged(|it| it.depth_table.truncate(500)),
            "depth table is cut short",
        ),
        (
            damaged(|it| it.depth_table.truncate(9)),
            "depth table is cut short",
        ),
        (
            damaged(|it| it.colour_table.clear()),
            "refused to give its colour table",
        ),
        (
            Unit::with(|it| it.colour_table.truncate(200)),
            "colour table is cut short",
        ),
        (depth(288, 3915.0), "impossible depth lens"),
        (depth(292, 0.0), "impossible depth lens"),
        (depth(296, f32::NAN), "impossible depth lens"),
        (colour(16, -1.44), "impossible colour lens"),
        (colour(36, 0.9), "impossible colour lens"),
        (colour(52, 40.0), "impossible distortion"),
        (colour(68, f32::NAN), "impossible distortion"),
        (colour(184, 0.0), "impossible angle"),
        (colour(200, f32::INFINITY), "impossible angle"),
        (colour(220, 1500.0), "impossible distance"),
        (colour(228, f32::NAN), "impossible distance"),
    ];
    for (unit, cause) in cases {
        let seen = unit.plug_in();
        let Finding { state, text, .. } = seen.finding("calibration");
        assert_eq!(*state, State::Warning, "{cause}");
        assert!(text.contains(cause) && text.contains("nominal"), "{text}");
        // These are 64 and 42 degrees from top to bottom.
        let focal_lengths = [seen.depth_focal(), seen.frame.lens.focal];
        assert_near(focal_lengths, [384.1, 625.2], 0.1);
        assert_near(seen.thing(), [590.1, 77.5], 0.6);
    }
}

#[test]
fn system_a_users_own_profile_wins_and_its_camera_is_sent_no_command() {
    let folder = tempfile::tempdir().unwrap();
    let released = r#"(name: "Ours", identity: Usb("8086:0b07"), depth_format: Z16,
        depth_view_deg: 58, colour_view_deg: 42, colour_left_mm: 15)"#;
    std::fs::write(folder.path().join("ours.ron"), released).unwrap();
    let seen = Unit::good().plug_in_as(D435, folder.path());
    assert_eq!(seen.commands, []);
    assert_eq!(seen.depth_focal().round(), 433.0);
    assert!(seen.finding("calibration").text.contains("your own"));
}

#[test]
fn a_d436_has_depth_and_a_d405_or_d555_plays_as_a_webcam_with_the_reason() {
    let wide_colour = Unit::with(|unit| {
        put(&mut unit.colour_table, 16, &[0.9]);
        put(&mut unit.colour_table, 32, &[1.6]);
    });
    let d436 = wide_colour.plug_in_as("8086:1156", Path::new("none"));
    assert!(d436.finding("calibration").text.contains("factory"));
    for (usb, reason) in [("8086:0b5b", "arm's length"), ("8086:0b56", "Ethernet")] {
        let seen = Unit::good().plug_in_as(usb, Path::new("none"));
        assert!(seen.frame.depth.is_none() && seen.commands.is_empty());
        assert!(seen.finding("depth").text.contains(reason));
    }
}
