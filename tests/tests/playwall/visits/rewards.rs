//! A child's own rewards: bringing them, playing them, and keeping them.

use super::{games, play, room_with, stickers};
use crate::support::Room;

/// How many files visits keep.
fn keepsakes(room: &Room) -> usize {
    room.contents("data/visits").len()
}

#[test]
fn a_reward_that_cannot_be_played_is_refused_when_it_is_brought() {
    let room = room_with("steady:0.1");
    room.tool("ffmpeg -f lavfi -i testsrc=d=2:s=64x48 whole.mp4");
    room.tool("ffmpeg -f lavfi -i anullsrc=r=8000:cl=mono -t 370 long.wav");
    let whole = std::fs::read(room.path("whole.mp4")).unwrap();
    room.write("cut.mp4", &whole[..whole.len() / 2]);
    room.write("text.jpg", "no picture");
    room.write("empty.mp3", "");
    let refused = [
        ("cut.mp4", "damaged"),
        ("text.jpg", "cannot be a reward"),
        ("empty.mp3", "cannot be a reward"),
        ("long.wav", "more than 6 minutes"),
        ("absent.png", "no file called"),
        ("mimesys", "did you mean"),
    ];
    for (name, cause) in refused {
        room.run(&["child", "reward", "c01", name]).refuses(&[cause]);
    }
    assert_eq!(room.does("child reward c01").lines().count(), 1);
    assert!(room.does("child reward c01 whole.mp4").contains("silent-film"));
}

#[test]
fn a_favourite_game_is_played_for_a_full_board() {
    let room = room_with("steady:0.3 mimesis:0.1 --tokens 1");
    room.does("child reward c01 statues");
    assert_eq!(games(&play(&room, "able", ""))[..3], ["steady", "statues", "mimesis"]);
}

#[test]
fn a_film_is_seen_and_heard() {
    let room = room_with("reward");
    room.does("child set c01 --invite=no");
    room.tool("ffmpeg -f lavfi -i color=0x00ff00:d=2:s=64x36 -f lavfi -i sine=3000:d=2 green.mp4");
    room.does("child reward c01 green.mp4");
    play(&room, "able", "--film visit.mp4");

    let middles = room.tool("ffmpeg -i visit.mp4 -vf fps=5,crop=2:2,scale=1:1 -f rawvideo -pix_fmt rgb24 -");
    let is_green = |pixel: &&[u8]| pixel[0] < 60 && pixel[1] > 200 && pixel[2] < 60;
    let green_frames = middles.chunks(3).filter(is_green).count();
    assert!((8..=11).contains(&green_frames), "{green_frames}");

    let band = "bandpass=3000:width_type=h:w=20";
    let sound = room.tool(&format!("ffmpeg -i visit.mp4 -af {band} -ac 1 -ar 8000 -f s16le -"));
    let (samples, _) = sound.as_chunks();
    let is_loud = |sample: &&[u8; 2]| i16::from_le_bytes(**sample).unsigned_abs() > 200;
    let loud_s = samples.iter().filter(is_loud).count() as f64 / 8000.0;
    assert!((1.0..2.5).contains(&loud_s), "{loud_s}");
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
