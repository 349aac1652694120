//! Visits at their full length, and filmed.

use crate::support::{Log, Ran, Room};
use crate::visits::{games, length_s, play, replay_each, room_with};

/// Plays a visit of `list`, and checks that its games fill `minutes` to within a tenth.
fn fills(list: &str, source: &str, minutes: f64) -> Vec<Log> {
    let room = Room::new();
    room.does("child add c01");
    room.does(&format!("child visit c01 {list}"));
    let line = format!("play --visit --child c01 --source {source} --headless --fast");
    // Through the tracker this takes longer than `Room::run` waits.
    let mut command = room.command(&line.split(' ').collect::<Vec<_>>());
    let printed = Ran::from(command.output().unwrap()).ok();
    let logs: Vec<Log> = printed.lines().map(|path| room.log(path)).collect();

    let played_min = logs.iter().map(length_s).sum::<f64>() / 60.0;
    println!("{source} plays {list} for {played_min:.2} minutes");
    assert!((played_min - minutes).abs() <= minutes / 10.0);
    assert!(logs.iter().all(|log| log.reason() == "finished"));
    assert!(
        logs.iter()
            .all(|log| log.0[0]["visit"] == logs[0].0[0]["visit"])
    );
    replay_each(&room);
    logs
}

fn five_games_fill_19_minutes(source: &str) {
    let logs = fills(
        "copy-me:3 bubbles:4 mimesis:4 dance:3 safari:5",
        source,
        19.0,
    );
    assert_eq!(
        games(&logs),
        ["copy-me", "bubbles", "mimesis", "dance", "safari"]
    );
}

#[test]
#[ignore = "takes minutes"]
fn the_able_child_fills_a_visit_through_the_tracker() {
    five_games_fill_19_minutes("sim:able");
}

#[test]
#[ignore = "takes minutes"]
fn the_struggling_child_fills_a_visit_through_the_tracker() {
    five_games_fill_19_minutes("sim:needs-help");
}

#[test]
#[ignore = "takes minutes"]
fn each_ready_made_visit_plays_through() {
    let visits = [
        ("first-steps", "puppet:mover"),
        ("imitation", "puppet:needs-help"),
        ("movement", "puppet:weak-left"),
    ];
    for (name, source) in visits {
        // One of its 20 minutes is a break, which has no log.
        assert_eq!(fills(name, source, 19.0).len(), 5);
    }
}

#[test]
#[ignore = "draws a whole film"]
fn a_rewards_film_is_seen_and_heard() {
    let room = room_with("reward");
    room.does("child set c01 --invite=no");
    room.tool("ffmpeg -f lavfi -i color=0x00ff00:d=2:s=64x36 -f lavfi -i sine=3000:d=2 green.mp4");
    room.does("child reward c01 green.mp4");
    play(&room, "able", "--film visit.mp4");

    let middles =
        room.tool("ffmpeg -i visit.mp4 -vf fps=5,crop=2:2,scale=1:1 -f rawvideo -pix_fmt rgb24 -");
    let is_green = |pixel: &&[u8]| pixel[0] < 60 && pixel[1] > 200 && pixel[2] < 60;
    let green_frames = middles.chunks(3).filter(is_green).count();
    assert!((8..=11).contains(&green_frames), "{green_frames}");

    let band = "bandpass=3000:width_type=h:w=20";
    let sound = room.tool(&format!(
        "ffmpeg -i visit.mp4 -af {band} -ac 1 -ar 8000 -f s16le -"
    ));
    let (samples, _) = sound.as_chunks();
    let is_loud = |sample: &&[u8; 2]| i16::from_le_bytes(**sample).unsigned_abs() > 200;
    let loud_s = samples.iter().filter(is_loud).count() as f64 / 8000.0;
    assert!((1.0..2.5).contains(&loud_s), "{loud_s}");
}
