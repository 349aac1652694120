//! Real clips as the camera of the studio's page.

use super::shared;
use crate::support::Room;
use crate::webcam::jacks_seen_in;

/// Each clip, and by how many jumps the page may differ from `see`. One clip cuts to a close-up that
/// loses the head. There `see` counts one fewer than play on the wall does.
const CLIPS: [(&str, u64); 4] = [
    ("jumping-jacks.mp4", 0),
    ("jacks/jacks-1.mp4", 1),
    ("jacks/jacks-4.mp4", 0),
    ("jacks/jacks-a.mp4", 0),
];

/// The clips play in real time, so this needs a machine that is otherwise idle.
#[test]
#[ignore = "needs the shared folder"]
fn the_studio_counts_the_jumping_jacks_of_a_real_clip_as_see_does() {
    let room = Room::new();
    room.does("studio --out studio.html");
    let mut miscounted = Vec::new();
    for (name, slack) in CLIPS {
        let clip = shared(&format!("data/video/{name}"));
        let seen = jacks_seen_in(&room, &clip);
        let printed = room.browse("webcam_scenes.py", &[&clip]);
        let played: u64 = printed.trim().parse().unwrap();
        println!("{name}: `see` counts {seen}, and the page {played}");
        assert!(seen > 0, "{name}");
        if played.abs_diff(seen) > slack {
            miscounted.push(name);
        }
    }
    assert!(miscounted.is_empty(), "{miscounted:?}");
}
