//! Films, speech and the benchmark.

use crate::support::{Room, asking_for};

#[test]
fn a_film_shows_the_session_with_sound_and_leaves_the_log_as_it_was() {
    let room = Room::new();
    room.write(
        "up.acta",
        asking_for("arms-up").replace("EndSession", "MaxSays(\"Well done!\"); EndSession"),
    );
    let filmed = room.play(
        "up.acta",
        "puppet:able",
        &["--seed", "1", "--film=-odd: name.mp4"],
    );
    assert_eq!(
        filmed.0[1..],
        room.play("up.acta", "puppet:able", &["--seed", "1"]).0[1..]
    );

    std::fs::rename(room.path("-odd: name.mp4"), room.path("film.mp4")).unwrap();
    let frames = room.tool("ffmpeg -i film.mp4 -s 32x18 -pix_fmt gray -f rawvideo -");
    let frames: Vec<_> = frames.chunks(32 * 18).collect();
    let played_s = filmed.0.last().unwrap()["t"].as_f64().unwrap();
    assert!(
        (0.0..2.0).contains(&(frames.len() as f64 / 30.0 - played_s)),
        "{} frames",
        frames.len()
    );
    let change: u32 = frames[0]
        .iter()
        .zip(frames[frames.len() / 2])
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum();
    assert!(change > 500, "nothing moved: {change}");
    let sound = room.tool("ffmpeg -i film.mp4 -f s8 -");
    assert!(
        sound
            .iter()
            .any(|&sample| (sample as i8).unsigned_abs() > 20),
        "the film is silent"
    );
}

#[test]
fn say_writes_speech_whose_length_follows_the_text() {
    let room = Room::new();
    let seconds = |text: &str| {
        room.run(&["say", text, "--out", "line.wav"]).ok();
        let wav = hound::WavReader::open(room.path("line.wav")).unwrap();
        f64::from(wav.duration()) / f64::from(wav.spec().sample_rate)
    };
    assert!((0.2..1.5).contains(&seconds("-hello")));
    assert!((1.5..5.0).contains(&seconds("Put your hands on your belly button, like this!")));
    assert_eq!(seconds(".."), 0.0);
}

#[test]
fn bench_gives_a_ratio_for_each_network_and_a_verdict() {
    let table = Room::new().run(&["bench", "--rounds", "1"]).ok();
    assert!(table.contains("\nThis machine "), "{table}");
    for (group, followed) in [
        ("two players", "2.00 followed"),
        ("four players", "4.00 followed"),
    ] {
        let row = table.lines().find(|line| line.starts_with(group)).unwrap();
        assert!(row.ends_with(followed), "{row}");
    }
    for network in ["landmarks ", "detector "] {
        let row = table
            .lines()
            .find(|line| line.starts_with(network))
            .unwrap();
        assert!(
            row.split(' ')
                .next_back()
                .unwrap()
                .trim_end_matches('x')
                .parse::<f64>()
                .is_ok(),
            "{row}"
        );
    }
}

#[test]
fn a_session_in_real_time_ends_with_its_frame_rate_and_latency() {
    let room = Room::new();
    room.write(
        "brief.acta",
        r#"State "A" { when (ChildPresent) { EndSession(); } }"#,
    );
    let log = room.log(
        &room
            .run(&["play", "brief.acta", "--source", "sim:able", "--headless"])
            .ok(),
    );
    let end = log.0.last().unwrap();
    let [decided, tracked] =
        ["latency_ms", "tracking_ms"].map(|field| end[field]["median"].as_f64().unwrap());
    assert!(
        decided >= tracked
            && tracked > 0.0
            && end["fps"].as_f64().unwrap() > 0.0
            && end["dropped"].is_u64(),
        "{end}"
    );
}
