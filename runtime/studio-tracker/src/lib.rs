//! The wall's tracker as WebAssembly, which `studio/page/src/tracker/worker.ts` calls.
//!
//! The two sides share one buffer. It holds what a function is given, and then its answer. An
//! answer is a `Result` as JSON, and each function that has one gives its length.
#![expect(
    unsafe_code,
    reason = "exported names must not be mangled; nothing else here is unsafe"
)]

mod originals;
mod sight;

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};
use tracking::buffer::COLOUR;
use tracking::{Frame, Tracker};

use crate::originals::Originals;

thread_local! {
    static TRACKER: RefCell<Option<Tracker>> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer `length` bytes long, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn tracker_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Loads the models. The buffer holds the detector's file, and then the landmark network's.
#[unsafe(no_mangle)]
extern "C" fn tracker_start(detector_length: usize) -> usize {
    let originals = Originals::split(&BUFFER.take(), detector_length);
    let started = Tracker::new(&originals).map(|tracker| TRACKER.set(Some(tracker)));
    answer(started.map(Value::from))
}

/// Tracks the picture in the buffer, which has red, green, blue and alpha for each pixel.
#[unsafe(no_mangle)]
extern "C" fn tracker_track(width: u32, height: u32, time_ms: f64, in_session: u32) -> usize {
    let time = Duration::from_micros((time_ms * 1000.0).round() as u64);
    let frame = BUFFER.with_borrow(|rgba| frame_of(rgba, width, height, time));
    let seen = TRACKER.with_borrow_mut(|tracker| {
        let tracker = tracker.as_mut().expect("the page starts it first");
        tracker.hold_lock(in_session != 0);
        tracker.track(&frame)
    });
    answer(seen.map(|result| sight::of(&result, &frame)))
}

fn frame_of(rgba: &[u8], width: u32, height: u32, time: Duration) -> Frame {
    let (pixels, _) = rgba.as_chunks();
    let mut rgb = COLOUR.lend(3 * pixels.len(), 0);
    for (to, &[red, green, blue, _]) in rgb.as_chunks_mut().0.iter_mut().zip(pixels) {
        *to = [red, green, blue];
    }
    Frame::new(width, height, rgb, time)
}

fn answer(result: Result<Value, tracking::Error>) -> usize {
    let text = json!(result.map_err(|error| error.to_string())).to_string();
    BUFFER.with_borrow_mut(|buffer| text.as_bytes().clone_into(buffer));
    text.len()
}
