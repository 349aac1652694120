//! Real people in rooms that were spoiled afterwards with ffmpeg, and a real room with a table.

use serde_json::Value;

use super::shared;
use crate::support::Room;

/// Puts the first frame of the second film, as a poster, beside the player in the first.
const POSTER: &str = "[0]crop=560:860:80:0,scale=-2:480,pad=960:480:130[a];\
    [1]trim=end_frame=1,crop=120:300:260:50,scale=-2:400[b];[a][b]overlay=420:60";

fn video(name: &str) -> String {
    shared(&format!("data/video/{name}"))
}

/// What `see` makes of the film that ffmpeg makes by `recipe`.
fn seen_in(recipe: &str) -> Value {
    let room = Room::new();
    room.tool(&format!("ffmpeg -nostdin {recipe} room.mp4"));
    room.json(&["see", "room.mp4"])
}

/// When `name` was first seen.
fn first(line: &Value, name: &str) -> Option<f64> {
    let seen = line["seen"].as_array().unwrap();
    seen.iter().find(|it| it["name"] == name)?["from"].as_f64()
}

#[test]
#[ignore = "needs the shared folder"]
fn a_real_player_is_followed_beside_a_poster() {
    let films = [video("jumping-jacks.mp4"), video("jacks/jacks-1.mp4")];
    let poster_first = POSTER.replace("[a];", ",tpad=start_duration=3[a];");
    for (filters, by_s) in [
        (POSTER.to_owned(), 3.0),
        (format!("{POSTER},noise=alls=12:allf=t"), 3.0),
        (poster_first, 6.0),
    ] {
        let line = seen_in(&format!(
            "-stream_loop 1 -i {} -i {} -filter_complex {filters} -preset veryfast",
            films[0], films[1]
        ));
        let from_s = first(&line, "jumping-jack");
        assert!(from_s.is_some_and(|it| it <= by_s), "{filters}: {line}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn real_arms_are_seen_to_go_up_in_the_dark_and_upside_down() {
    let dim = "lutrgb=val/4:val/4:val/4,format=yuv420p,noise=alls=12:allf=t";
    let dark = &dim.replace("/4", "/8");
    for filters in [dim, dark, "hflip,vflip"] {
        for clip in ["A1P1T1", "A1P2T1", "A3P1T2", "A3P2T2"] {
            let clip = video(&format!("arms/PS7{clip}.avi"));
            let line = seen_in(&format!("-i {clip} -vf {filters}"));
            let is_seen = first(&line, "arms-up").is_some();
            let is_excused = filters == dark && line["camera"][0] == "too-dark";
            assert!(is_seen || is_excused, "{clip} {filters}: {line}");
        }
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn a_real_table_is_neither_followed_nor_invited_to_play() {
    let room = Room::new();
    let film = video("groups/empty-room.mp4");
    let line = room.json(&["see", "--landmarks", &film]);
    let frames = line["landmarks"].as_array().unwrap();
    assert!(frames.iter().all(Value::is_null));
    assert_eq!(room.play("mimesis", &film, &[]).said(), [""; 0]);
}
