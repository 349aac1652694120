//! Whatever is missing gets one clear message, and play goes on where it can.

use crate::support::Room;

const BRIEF: &str = "State \"Hi\" { MaxSays(\"Hi!\"); EndSession(); }";

#[test]
fn a_missing_model_names_the_command_that_fetches_it() {
    let room = Room::new();
    room.tool("ffmpeg -f lavfi -i color=s=64x64 -frames:v 1 empty.png");
    let commands: [&[&str]; 5] = [
        &["hear", "hello.wav", "--words", "yes"],
        &["play", "--source", "sim:able", "--headless"],
        &["see", "empty.png", "empty.png"],
        &["say", "hello", "--out", "hello.wav"],
        &["bench"],
    ];
    for command in commands {
        room.run(&[command, &["--models", "none"]].concat())
            .refuses(&["playwall models fetch"]);
    }
}

#[test]
fn an_unreadable_video_is_named_and_the_other_files_are_still_seen() {
    let room = Room::new();
    room.write("notes.mp4", "these are not pictures");
    room.tool("ffmpeg -f lavfi -i color=s=64x64:d=0.2:r=25 empty.mp4");
    room.run(&["play", "--source", "notes.mp4", "--headless"])
        .refuses(&["notes.mp4"]);
    let ran = room.run(&["see", "notes.mp4", "empty.mp4"]);
    ran.refuses(&["notes.mp4"]);
    assert_eq!(
        ran.out,
        "{\"file\":\"empty.mp4\",\"frames\":5,\"seen\":[]}\n"
    );
}

#[test]
fn without_a_display_a_sound_device_or_a_microphone_each_is_mentioned_once_and_play_goes_on() {
    let room = Room::new();
    room.write("hi.acta", BRIEF);
    let ran = room.run(&["play", "hi.acta", "--source", "puppet:able"]);
    for trouble in ["display", "sound", "microphone"] {
        assert_eq!(
            ran.err
                .lines()
                .filter(|line| line.contains(trouble))
                .count(),
            1,
            "{}",
            ran.err
        );
    }
    assert_eq!(ran.err.lines().count(), 3, "{}", ran.err);
    assert_eq!(room.log(&ran.ok()).reason(), "finished");
}

#[test]
fn without_the_voice_the_captions_carry_the_game() {
    let room = Room::new();
    room.write("hi.acta", BRIEF);
    let ran = room.run(&[
        "play",
        "hi.acta",
        "--source",
        "puppet:able",
        "--models",
        "none",
        "--mic",
        "off",
    ]);
    assert_eq!(
        ran.err.matches("playwall models fetch").count(),
        1,
        "{}",
        ran.err
    );
    assert_eq!(room.log(&ran.ok()).said(), ["Hi!"]);
}

#[test]
fn a_recording_of_nobody_still_leaves_a_log() {
    let room = Room::new();
    room.tool("ffmpeg -f lavfi -i color=s=64x64 -frames:v 1 empty.png");
    assert_eq!(
        room.play("mimesis", "empty.png", &[]).reason(),
        "source-ended"
    );
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_play() {
    let room = Room::new();
    let play = ["play", "--source", "puppet:able", "--headless", "--fast"];
    room.run(&[&play[..], &["--film", "nowhere/film.mp4"]].concat())
        .refuses(&["nowhere/film.mp4"]);
    let room = Room::new();
    room.write("data", "a file, not a folder");
    room.run(&play).refuses(&["--data"]);
}

#[test]
fn a_wrong_call_exits_with_two() {
    let room = Room::new();
    let calls: [&[&str]; 4] = [
        &["dance"],
        &["see"],
        &["play", "--source", "sim:nobody"],
        &["play", "--source", "camera", "--fast"],
    ];
    for call in calls {
        assert_eq!(room.run(call).code, 2, "{call:?}");
    }
}
