//! A child's own rewards: bringing them, playing them, and keeping them.

use std::path::PathBuf;

use serde_json::json;

use super::{games, length_s, play, replay_each, room_with, stickers};
use crate::support::Room;

/// How many files visits keep.
fn keepsakes(room: &Room) -> usize {
    room.contents("data/visits").len()
}

/// Where the only reward's file is kept.
fn kept_reward(room: &Room) -> PathBuf {
    let only_entry = |folder: PathBuf| folder.read_dir().unwrap().next().unwrap().unwrap().path();
    only_entry(only_entry(room.path("data/visits")).join("rewards"))
}

#[test]
fn a_reward_that_cannot_be_played_is_refused_when_it_is_brought() {
    let room = room_with("steady:0.1");
    let pattern = "-f lavfi -i testsrc=d=4:s=160x120,noise=alls=40:allf=t";
    room.tool(&format!("ffmpeg {pattern} -preset ultrafast phone.mp4"));
    room.tool("ffmpeg -i phone.mp4 -c copy -movflags faststart web.mp4");
    room.tool("ffmpeg -i phone.mp4 -frames 1 photo.jpg -frames 1 photo.png");
    room.tool("ffmpeg -f lavfi -i sine=d=4 song.mp3");
    for name in ["phone.mp4", "web.mp4", "photo.jpg", "photo.png", "song.mp3"] {
        let whole = std::fs::read(room.path(name)).unwrap();
        room.write(name, &whole[..whole.len() / 2]);
    }
    room.tool("ffmpeg -f lavfi -i anullsrc=r=8000:cl=mono -t 370 -c:a flac long.flac");
    room.write("text.jpg", "no picture");
    room.write("letter.mp3", "%PDF-1.4");
    room.write("empty.mp3", "");
    room.write("IMG_0001.HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    let refused = [
        ("phone.mp4", "damaged"),
        ("web.mp4", "its end is missing"),
        ("photo.jpg", "its end is missing"),
        ("photo.png", "damaged"),
        ("song.mp3", "its end is missing"),
        ("text.jpg", "not in a known format"),
        ("letter.mp3", "not in a known format"),
        ("empty.mp3", "it is empty"),
        ("IMG_0001.HEIC", "as a JPEG"),
        ("long.flac", "more than 6 minutes"),
        ("absent.png", "no file called"),
        ("mimesys", "did you mean"),
    ];
    for (name, cause) in refused {
        room.run(&["child", "reward", "c01", name])
            .refuses(&[name, cause]);
    }
    assert_eq!(room.json(&["child", "visit", "c01"])["rewards"], json!([]));
}

#[test]
fn what_a_file_holds_decides_its_kind_whatever_it_is_called() {
    let room = room_with("steady:0.1");
    room.tool("ffmpeg -f lavfi -i testsrc=d=1:s=65x49 film.mov -frames 1 photo.jpg");
    room.tool("ffmpeg -f lavfi -i sine=d=1 -i photo.jpg -map 0 -map 1 -c:v copy covered.mp3");
    let brought = [
        ("photo.jpg", "Léa's train (1).JPEG.png", "picture"),
        ("covered.mp3", "-i 100% 歌: la", "song"),
        ("film.mov", "VID 2026.01.02.jpg", "silent-film"),
    ];
    for (made, name, kind) in brought {
        std::fs::rename(room.path(made), room.path(name)).unwrap();
        let listed = room.run(&["child", "reward", "c01", "--", name]).ok();
        let row = listed.lines().last().unwrap();
        assert!(row.contains(name) && row.contains(kind), "{listed}");
    }
}

#[test]
fn a_photo_is_kept_small_and_without_its_notes() {
    let room = room_with("steady:0.1");
    room.tool("ffmpeg -f lavfi -i color=red:s=2000x100 -frames 1 photo.jpg");
    let photo = std::fs::read(room.path("photo.jpg")).unwrap();
    let comment = b"\xff\xfe\0\x0bat home\xff\xd9";
    room.write("photo.jpg", [&photo[..2], comment, &photo[2..]].concat());
    room.does("child reward c01 photo.jpg");

    let kept = std::fs::read(kept_reward(&room)).unwrap();
    assert!(!String::from_utf8_lossy(&kept).contains("at home"));
    room.write("kept.jpg", kept);
    let width = room.tool("ffprobe -show_entries stream=width -of csv=p=0 kept.jpg");
    assert_eq!(width, b"1536\n");
}

#[test]
fn a_favourite_game_is_played_for_a_full_board() {
    let room = room_with("steady:0.3 mimesis:0.1 --tokens 1");
    room.does("child reward c01 statues");
    assert_eq!(
        games(&play(&room, "able", ""))[..3],
        ["steady", "statues", "mimesis"]
    );
}

#[test]
fn a_reward_in_the_list_is_given_once_and_rewards_take_turns_across_visits() {
    let room = room_with("steady:0.1 reward");
    room.tool("ffmpeg -f lavfi -i color=red:s=32x32 -frames 1 red.png");
    room.does("child reward c01 red.png statues");
    assert_eq!(games(&play(&room, "able", "")), ["steady"]);
    assert_eq!(games(&play(&room, "able", "")), ["steady", "statues"]);
    assert_eq!(games(&play(&room, "able", "")), ["steady"]);
}

#[test]
fn a_game_that_does_not_suit_the_child_is_refused_as_a_reward() {
    let room = room_with("steady:0.1");
    room.does("child set c01 --leave-out left-arm,right-arm");
    room.run(&["child", "reward", "c01", "shapes"])
        .refuses(&["nothing to do", "choose another"]);
}

#[test]
fn a_game_waits_for_a_film_and_a_reward_whose_file_is_lost_is_left_out() {
    let room = room_with("steady:1 --tokens 1");
    room.tool("ffmpeg -f lavfi -i testsrc=d=1:s=64x36 -f lavfi -i sine=d=1 film.mp4");
    room.does("child reward c01 film.mp4");
    let line = "play --visit --child c01 --source puppet:able --headless --fast";
    let words: Vec<&str> = line.split(' ').collect();
    let ran = room.run(&words);
    assert!(!ran.err.contains("bring it again"), "{}", ran.err);
    assert!((length_s(&room.log(&ran.ok())) - 60.0).abs() < 3.0);
    replay_each(&room);

    std::fs::remove_file(kept_reward(&room)).unwrap();
    let ran = room.run(&words);
    assert!(ran.err.contains("bring it again"), "{}", ran.err);
    assert_eq!(room.log(&ran.ok()).reason(), "finished");
}

#[test]
fn rewards_and_stickers_are_restored_from_a_backup_and_erased_with_the_child() {
    let room = room_with("steady:0.1");
    room.tool("ffmpeg -f lavfi -i color=red:s=32x32 -frames 1 red.png");
    room.does("child reward c01 red.png");
    play(&room, "able", "");
    let backup = room.back_up("b.zip");

    // The other kiosk has a child of its own with that ID, so ours gets another.
    let other = room_with("mimesis");
    other.restore(&backup).ok();
    let listed = other.does("child list");
    let id = listed.lines().find(|id| *id != "c01").unwrap();
    let mut visit = other.json(&["child", "visit", id]);
    visit["id"] = "c01".into();
    assert_eq!(visit, room.json(&["child", "visit", "c01"]));
    assert_eq!((stickers(&room).len(), stickers(&other).len()), (1, 0));
    assert_eq!(keepsakes(&other), 2);

    other.does(&format!("erase {id} --yes"));
    assert_eq!(keepsakes(&other), 0);
    other.restore(&backup).ok();
    assert_eq!(keepsakes(&other), 0);

    room.does("child reward c01 red.png --remove");
    assert_eq!(keepsakes(&room), 1);
}
