//! Real clips as the camera of the studio's page.

use super::shared;
use crate::support::Room;
use crate::webcam::jacks_seen_in;

const CLIPS: [&str; 4] = [
    "jumping-jacks.mp4",
    "jacks/jacks-1.mp4",
    "jacks/jacks-4.mp4",
    "jacks/jacks-a.mp4",
];

/// The clips play in real time, so this needs a machine that is otherwise idle.
#[test]
#[ignore = "needs the shared folder"]
fn the_studio_counts_the_jumping_jacks_of_a_real_clip_as_see_does() {
    let room = Room::new();
    room.does("studio --out studio.html");
    let mut by_see = Vec::new();
    let mut by_page = Vec::new();
    for name in CLIPS {
        let clip = shared(&format!("data/video/{name}"));
        let seen = jacks_seen_in(&room, &clip);
        let printed = room.browse("webcam_scenes.py", &[&clip]);
        let played: u64 = printed.trim().parse().unwrap();
        println!("{name}: `see` counts {seen}, and the page {played}");
        assert!(seen > 0, "{name}");
        by_see.push(seen);
        by_page.push(played);
    }
    assert_eq!(by_page, by_see);
}
