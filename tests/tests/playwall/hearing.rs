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

/// What `hear` prints for each of `files`, with "yes", "no" and "stop" on offer.
fn hear(room: &Room, files: &[&str], more: &[&str]) -> Vec<serde_json::Value> {
    let args = [&["hear", "--words", "yes,no,stop"], files, more].concat();
    json_lines(&room.run(&args).ok())
}

/// An ffmpeg filter that raises Max's voice to the pitch of a child's.
const CHILDLIKE: &str = "aresample=16000,asetrate=21000,aresample=16000,atempo=0.8";

#[test]
fn a_word_is_heard_amid_talk_that_never_pauses_and_the_talk_alone_is_not() {
    let room = Room::new();
    let talk = "We went along the river and then we said yes to a long ride in a little red boat \
        with no oars and we did not stop until the sun went down behind the hill";
    say(&room, talk, "talk.wav");
    say(&room, "No!", "no.wav");
    room.tool(&format!(
        "ffmpeg -i talk.wav -i no.wav -filter_complex \
        [0]volume=0.1[far];[1]{CHILDLIKE},adelay=3000[near];[far][near]amix=normalize=0 both.wav"
    ));
    let lines = hear(&room, &["both.wav", "talk.wav"], &[]);
    assert_eq!(lines[0]["heard"], "no");
    assert!(lines[1]["heard"].is_null());
}

#[test]
fn stop_is_heard_however_it_is_said() {
    let room = Room::new();
    say(&room, "Stop!", "plain.wav");
    let trimmed = "silenceremove=start_periods=1:start_threshold=-40dB:stop_periods=1:stop_threshold=-50dB:stop_duration=0.15";
    let ways = [
        ("slow.wav", "atempo=0.5".to_owned()),
        ("drawn-out.wav", "atempo=0.5,atempo=0.7".to_owned()),
        ("shouted.wav", format!("{CHILDLIKE},volume=12")),
        ("again.wav", format!("{trimmed},aloop=loop=14:size=48000")),
    ];
    let mut files = vec!["plain.wav"];
    for (file, filter) in &ways {
        room.tool(&format!("ffmpeg -i plain.wav -af {filter} {file}"));
        files.push(file);
    }
    for line in hear(&room, &files, &[]) {
        assert_eq!(line["heard"], "stop", "{line}");
    }
    room.tool("ffmpeg -i plain.wav -af atempo=0.5,atempo=0.5 crawling.wav");
    let crawling = &hear(&room, &["crawling.wav"], &[])[0];
    assert!(matches!(crawling["heard"].as_str(), None | Some("stop")));
    for (language, words, stop) in [("es", "sí,no,para", "para"), ("fr", "oui,non,stop", "stop")] {
        let args = [
            "hear",
            "plain.wav",
            "again.wav",
            "--language",
            language,
            "--words",
            words,
        ];
        for line in json_lines(&room.run(&args).ok()) {
            assert_eq!(line["heard"], stop, "{language}: {line}");
        }
    }
}

#[test]
fn a_word_is_heard_over_a_late_drifting_echo_and_the_echo_never_is() {
    let room = Room::new();
    let lines = "Hello! I am Max. Do you want to play with me today? Yes or no? Yes. Stop. No.";
    say(&room, lines, "played.wav");
    say(&room, "No!", "no.wav");
    // The loudspeaker's clock is fast by one part in 8,000, and it plays 0.15 s late.
    let late =
        "aresample=16000,asetrate=16002,aresample=16000,adelay=150,aecho=1:0.5:11|37:0.5|0.2";
    room.tool(&format!("ffmpeg -i played.wav -af {late} echo.wav"));
    room.tool("ffmpeg -i echo.wav -af vibrato=f=3:d=0.3 wavering.wav");
    room.tool(&format!(
        "ffmpeg -i echo.wav -i no.wav -filter_complex \
        [1]{CHILDLIKE},volume=0.6,adelay=4000[child];[0][child]amix=normalize=0 both.wav"
    ));
    let files = ["both.wav", "echo.wav", "wavering.wav"];
    let lines = hear(&room, &files, &["--played", "played.wav"]);
    let heard: Vec<_> = lines.iter().map(|line| line["heard"].as_str()).collect();
    assert_eq!(heard, [Some("no"), None, None]);
    assert_eq!(lines[1]["echo"], "cancelled");
    assert_ne!(lines[2]["echo"], "cancelled");
    room.run(&["hear", "no.wav", "--words", "no", "--played", "gone.wav"])
        .refuses(&["gone.wav"]);
}

#[test]
fn doctor_says_whether_max_hears_while_he_speaks() {
    let room = Room::new();
    assert!(room.run(&["doctor"]).out.contains("not measured yet"));
    room.write("data/.echo.json", r#"{"format": 1, "echo": "uncancelled"}"#);
    let report = room.run(&["doctor"]).out;
    assert!(report.contains("Max is deaf while he speaks"), "{report}");
}

#[test]
fn a_script_notices_a_hum_and_how_loud_it_is_but_not_a_hiss() {
    let room = Room::new();
    room.write(
        "hum.acta",
        r#"State "A" {
            when (VoiceLoudness > 0.7) { EndSession("loud"); } with: Priority = 1;
            when (ChildVocalised && Time > 1.5) { EndSession("soft"); }
            when (Time == 4) { EndSession("none"); }
        }"#,
    );
    let hum = "aevalsrc=sin(1900*t)+sin(3800*t)/2:d=0.6";
    let sounds = [
        ("loud", format!("{hum},volume=0.3")),
        ("soft", format!("{hum},volume=0.02")),
        ("none", "anoisesrc=d=0.6:seed=1".to_owned()),
    ];
    for (reason, sound) in sounds {
        room.tool(&format!("ffmpeg -f lavfi -i {sound} {reason}.wav"));
        let more = ["--mic", &format!("{reason}.wav"), "--mic-at", "1"];
        assert_eq!(
            room.play("hum.acta", "puppet:silent", &more).reason(),
            reason
        );
    }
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
        ("No, stop!", Some("stop")),
        ("Yes, that's right.", None),
        ("I said yes to him.", None),
        ("We have to stop at the shop.", None),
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
fn a_spoken_yes_starts_mimesis_but_not_while_max_speaks_with_his_echo_unknown() {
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
