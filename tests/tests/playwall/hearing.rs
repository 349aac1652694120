//! Spoken answers. Max's own voice stands in for a child's.

use crate::support::{Log, Room, json_lines};

fn say(room: &Room, text: &str, file: &str) {
    room.run(&["say", text, "--out", file]).ok();
}

fn heard(log: &Log) -> Vec<String> {
    log.all("heard")
        .iter()
        .map(|line| format!("{} by {}", line["text"], line["by"]).replace('"', ""))
        .collect()
}

#[test]
fn everyday_variants_are_answers_and_other_talk_is_not() {
    let room = Room::new();
    let cases = [
        ("Yes please!", Some("yes")),
        ("No thank you.", Some("no")),
        ("Stop it!", Some("stop")),
        ("Yes or no?", None),
        ("Don't stop!", None),
        ("Banana.", None),
        (
            "We went to the shop and said yes to buy a big red balloon for my sister.",
            None,
        ),
    ];
    let files: Vec<String> = (0..cases.len()).map(|at| format!("{at}.wav")).collect();
    for ((text, _), file) in cases.iter().zip(&files) {
        say(&room, text, file);
    }
    let lines = json_lines(
        &room
            .run(
                &[
                    ["hear", "--words", "yes,no,stop"]
                        .map(String::from)
                        .to_vec(),
                    files,
                ]
                .concat(),
            )
            .ok(),
    );
    for ((text, answer), line) in cases.into_iter().zip(lines) {
        assert_eq!(line["heard"].as_str(), answer, "{text}");
    }
}

#[test]
fn a_word_is_heard_at_any_rate_level_and_encoding_and_a_bad_file_is_named() {
    let room = Room::new();
    say(&room, "Seven.", "word.wav");
    room.tool("ffmpeg -i word.wav -ar 8000 -c:a pcm_u8 a.wav -ar 44100 -ac 2 -c:a pcm_s24le b.WAV -ar 96000 -c:a pcm_f32le -af volume=0.03 c.wav d.m4a");
    room.tool("ffmpeg -f lavfi -i anoisesrc=d=2:c=pink:seed=1 noise.wav");
    room.write("notes.wav", "not sound");
    let ran = room.run(&[
        "hear",
        "a.wav",
        "b.WAV",
        "notes.wav",
        "c.wav",
        "d.m4a",
        "noise.wav",
        "--words",
        "6,7,eight",
    ]);
    ran.refuses(&["notes.wav"]);
    let heard: Vec<_> = json_lines(&ran.out)
        .iter()
        .map(|line| line["heard"].to_string())
        .collect();
    assert_eq!(heard, [r#""7""#, r#""7""#, r#""7""#, r#""7""#, "null"]);
    room.run(&["hear", "a.wav", "--words", "ja", "--language", "qq"])
        .refuses(&["\"qq\""]);
}

#[test]
fn a_spoken_yes_starts_mimesis_but_nothing_is_heard_while_max_speaks() {
    let room = Room::new();
    say(&room, "Yes!", "yes.wav");
    let play = |at| {
        room.play(
            "mimesis",
            "puppet:silent",
            &["--mic", "yes.wav", "--mic-at", at],
        )
    };
    let log = play("5");
    assert_eq!(
        (heard(&log), log.trials()[0].as_str()),
        (vec!["yes by voice".into()], "missed 1")
    );
    for during_the_question in ["0.5", "2.6"] {
        assert_eq!(play(during_the_question).reason(), "no-answer");
    }
}

#[test]
fn max_does_not_answer_his_own_question_even_through_a_late_loudspeaker() {
    let room = Room::new();
    let rules = r#"when (SpeechRecognized == "yes" || SpeechRecognized == "no") { EndSession("answered"); }"#;
    room.write("ask.acta", format!(r#"State "Ask" {{ MaxSays("Yes or no?"); MaxSays("Yes."); {rules} when (Time == 3) {{ EndSession(); }} }}"#));
    room.play("ask.acta", "puppet:silent", &["--film", "film.mp4"]);
    for late in ["0", "0.2"] {
        assert_eq!(
            room.play(
                "ask.acta",
                "puppet:silent",
                &["--mic", "film.mp4", "--mic-at", late]
            )
            .reason(),
            "finished"
        );
    }
}

#[test]
fn stop_works_in_a_game_that_does_not_listen_for_it() {
    let room = Room::new();
    say(&room, "Stop it!", "stop.wav");
    room.write(
        "on.acta",
        r#"State "A" { PlayMusic(); when (Time == 5) { MaxSays("Still here."); } }"#,
    );
    let log = room.play(
        "on.acta",
        "puppet:silent",
        &["--mic", "stop.wav", "--mic-at", "1"],
    );
    assert_eq!(
        (heard(&log), log.reason(), log.said().len()),
        (vec!["stop by voice".into()], "stopped", 1)
    );
}

#[test]
fn a_word_comes_in_through_alsa_at_the_devices_own_rate() {
    let room = Room::new();
    say(&room, "Yes!", "yes.wav");
    let once =
        room.tool("ffmpeg -i yes.wav -af adelay=1500,apad=pad_dur=1 -ar 44100 -ac 2 -f s16le -");
    room.write("in.raw", once.repeat(20));
    room.write(
        "no-sound.conf",
        r#"pcm.!default { type plug slave { format S16_LE rate 44100 channels 2
           pcm { type file file "/dev/null" infile "in.raw" slave.pcm { type null } } } }"#,
    );
    room.write(
        "ask.acta",
        r#"State "A" { when (SpeechRecognized == "yes" || Time == 50) { EndSession(); } }"#,
    );
    let log = room.log(
        &room
            .run(&[
                "play",
                "ask.acta",
                "--source",
                "puppet:silent",
                "--headless",
                "--mic",
                "on",
            ])
            .ok(),
    );
    assert_eq!(heard(&log), ["yes by voice"]);
}
