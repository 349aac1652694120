//! What the tracker saw, as the page's `Sight`.

use serde_json::{Value, json};
use tracking::{Frame, TrackingResult, Trouble};

pub fn of(result: &TrackingResult, frame: &Frame) -> Value {
    // The page shows the picture as it came, even if the tracker has turned it upright.
    let as_given = |[x, y]: [f32; 2]| match result.turned {
        Some(_) => [frame.width as f32 - x, frame.height as f32 - y],
        None => [x, y],
    };
    let landmarks = result.landmarks.as_ref();
    let landmarks = landmarks.or(result.motionless_landmarks.as_ref());
    let trouble = result.trouble.map(|trouble| match trouble {
        Trouble::TooDark => "too-dark",
        Trouble::LensCovered => "lens-covered",
    });
    json!({
        "player": result.player,
        "motionless": result.motionless,
        "landmarks": landmarks.map(|all| all.pixels().map(as_given).to_vec()),
        "trouble": trouble,
    })
}
