//! Draws simulated people as a camera would see them, for the real tracker to follow.

mod canvas;
mod head;
mod look;
mod person;
mod room;
mod sensor;
mod solid;

use std::time::Duration;

use body::Figure;
use glam::{Affine3A, Vec3};
use tracking::{Frame, Lens};

pub use self::look::Look;
use self::{canvas::Canvas, sensor::Sensor, solid::Solid};

/// Paints people in a plain room.
pub struct Painter {
    setup: CameraSetup,
    /// The room with nobody in it, and without noise.
    room: Frame,
    /// The depth of each pixel of `room`, in metres.
    room_depths: Vec<f32>,
    canvas: Canvas,
    solids: Vec<Solid>,
    sensor: Sensor,
}

/// The camera, and how it is set up.
#[derive(Clone, Copy, Debug)]
pub struct CameraSetup {
    /// How far the camera is above the floor.
    pub height_m: f32,
    /// How far the camera looks down.
    pub tilt_deg: f32,
    /// The brightness of the room, from 0.1 to 1, which is daylight.
    pub light: f32,
    /// Whether the camera measures depth.
    pub depth: bool,
}

impl Default for CameraSetup {
    fn default() -> Self {
        Self {
            height_m: 0.85,
            tilt_deg: 0.0,
            light: 1.0,
            depth: true,
        }
    }
}

impl CameraSetup {
    /// The transform from the room's space, whose origin is on the floor beneath the camera.
    pub fn camera_from_room(&self) -> Affine3A {
        Affine3A::from_rotation_x(self.tilt_deg.to_radians())
            * Affine3A::from_translation(Vec3::NEG_Y * self.height_m)
    }
}

impl Painter {
    /// A painter of frames of this size. The same seed gives the same sensor noise.
    pub fn new(width: u32, height: u32, setup: CameraSetup, seed: u64) -> Self {
        let (room, room_depths) = room::paint(width.max(1), height.max(1), &setup);
        let canvas = Canvas::new(&room);
        let sensor = Sensor::new(room.bytes.len(), seed);
        Self {
            setup,
            room,
            room_depths,
            canvas,
            solids: Vec::new(),
            sensor,
        }
    }

    /// The lens that frames are painted through. It sees 55° from top to bottom at 4:3.
    pub fn lens(&self) -> Lens {
        self.room.lens
    }

    /// Paints each figure where its `camera_from_figure` puts it. The same arguments give the same
    /// frame.
    pub fn paint(&mut self, figures: &[(&Figure, Affine3A, Look)], time: Duration) -> Frame {
        self.solids.clear();
        for (figure, camera_from_figure, look) in figures {
            person::add_solids(figure, *camera_from_figure, look, &mut self.solids);
        }
        let mut frame = Frame {
            time,
            ..self.room.clone()
        };
        let mut depths = self.room_depths.clone();
        self.canvas.draw(&self.solids, &mut frame, &mut depths);
        let time_us = time.as_micros() as u64;
        self.sensor
            .expose(&mut frame.bytes, self.setup.light.clamp(0.1, 1.0), time_us);
        if self.setup.depth {
            let mm = self
                .sensor
                .measure_depth(&depths, frame.width as usize, time_us);
            frame.depth = Some(mm.into());
        }
        frame
    }
}

fn colour(rgb: [u8; 3]) -> Vec3 {
    rgb.map(f32::from).into()
}
