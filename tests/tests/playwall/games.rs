//! The other built-in games, languages, recorded lines and photos.

use crate::mimesis::CHILDREN;
use crate::support::{Log, Room, asking_for};

fn play(game: &str, source: &str) -> Log {
    Room::new().play(game, source, &["--seed", "2"])
}

fn of<'a>(log: &'a Log, field: &str) -> Vec<&'a str> {
    log.all("trial")
        .iter()
        .map(|trial| trial[field].as_str().unwrap())
        .collect()
}

/// The `game` crate's tests give every game the proof that `check` runs.
#[test]
fn check_takes_a_built_in_games_name() {
    for game in ["mimesis", "washing-hands"] {
        let checked = Room::new().run(&["check", game]).ok();
        assert_eq!(checked, format!("{game}: ok\n"));
    }
}

#[test]
fn every_game_ends_as_it_should_for_every_child() {
    // Nothing can be wrong in the first two, and the third brings its treats to a child who is still.
    let is_never_too_hard = |game| ["paint", "copy-me", "catch"].contains(&game);
    for game in game::content::game_names() {
        for (child, mut reason) in CHILDREN {
            if reason == "too-hard" && is_never_too_hard(game) {
                reason = "finished";
            }
            let log = play(game, &format!("puppet:{child}"));
            assert_eq!(
                (log.reason(), log.all("error").len()),
                (reason, 0),
                "{game} {child}"
            );
        }
    }
}

#[test]
fn max_says_rewards_keeping_still_for_a_trick_and_not_copying_it() {
    for (source, outcome) in [("sim:able", "matched"), ("puppet:needs-help", "missed")] {
        let log = play("max-says", source);
        let tricks = of(&log, "posture")
            .into_iter()
            .zip(of(&log, "outcome"))
            .filter(|(label, _)| *label == "keep-still");
        let tricks: Vec<_> = tricks.map(|(_, outcome)| outcome).collect();
        assert!(
            tricks.len() >= 2 && tricks.iter().all(|it| *it == outcome),
            "{source} {tricks:?}"
        );
    }
}

#[test]
fn statues_asks_for_stillness_only_after_dancing() {
    let log = play("statues", "sim:able");
    assert_eq!(
        (of(&log, "posture"), of(&log, "outcome")),
        (["dance", "freeze"].repeat(5), vec!["matched"; 10])
    );
    assert_eq!(
        of(&play("statues", "puppet:needs-help"), "outcome"),
        ["matched", "missed"].repeat(5)
    );
    assert_eq!(
        of(&play("statues", "puppet:still"), "posture"),
        ["dance"; 3]
    );
}

#[test]
fn animal_moves_grows_only_with_success() {
    let log = play("animal-moves", "puppet:able");
    let moves = of(&log, "posture");
    assert_eq!(
        moves,
        (1..=4)
            .flat_map(|length| moves[6..6 + length].to_vec())
            .collect::<Vec<_>>()
    );
    assert_eq!(of(&log, "shown"), ["none"; 10]);
    assert_eq!(
        play("animal-moves", "puppet:needs-help").trials(),
        ["missed 1", "missed 2", "matched 3"].repeat(4)
    );
}

#[test]
fn a_seated_child_with_one_arm_can_finish_every_game() {
    let room = Room::new();
    room.run(&["child", "add", "c", "--seated", "--leave-out", "right-arm"])
        .ok();
    for game in game::content::game_names() {
        let log = room.play(game, "puppet:able", &["--child", "c", "--seed", "2"]);
        let mut outcomes = of(&log, "outcome");
        if game == "copy-me" {
            // The child moves freely, so Max may offer the very thing that they are doing.
            let trials = log.all("trial");
            let mut reasons = trials.iter().map(|trial| &trial["reason"]);
            outcomes.retain(|_| reasons.next().is_some_and(|it| *it != "already-held"));
        }
        let matched = outcomes.iter().filter(|it| **it == "matched").count();
        // These two grow harder until even an able child misses about one in five.
        let least_share = match game {
            "bubbles" | "catch" => 0.7,
            _ => 1.0,
        };
        assert_eq!(log.reason(), "finished", "{game}");
        assert!(
            matched > 0 && matched as f64 >= least_share * outcomes.len() as f64,
            "{game}: {outcomes:?}"
        );
    }
}

#[test]
fn a_game_can_bring_the_words_of_another_language() {
    let room = Room::new();
    room.write("el/game.acta", r#"State "A" { UseLanguage("el"); MaxSays(GetRandomExclamation); MaxSays(CommandFor("wave")); EndSession(); }"#);
    assert!(room.run(&["check", "el"]).err.contains("words.ron"));
    room.write(
        "el/Words.ron",
        r#"(praise: [“Μπράβο!”], stop: "σταμάτα", postures: {"wave": ("Χαιρετώ.", "Χαιρέτα!")})"#,
    );
    assert_eq!(room.run(&["check", "el"]).ok(), "el: ok\n");
    assert_eq!(
        room.play("el", "puppet:able", &[]).said(),
        ["Μπράβο!", "Χαιρέτα!"]
    );
    room.write("el/Words.ron", "(prase: [])");
    room.run(&["check", "el"]).refuses(&["words.ron", "prase"]);
    room.write(
        "greek.acta",
        r#"State "A" { UseLanguage("Greek"); EndSession(); }"#,
    );
    room.run(&["check", "greek.acta"]).refuses(&["two letters"]);
}

#[test]
fn a_recording_named_after_a_line_replaces_it_and_the_mix_keeps_under_the_childs_cap() {
    let room = Room::new();
    room.write(
        "hi/game.acta",
        r#"State "A" { MaxSays("Let's go!"); Celebrate(); PlayMusic(); when (Time == 1) { EndSession(); } }"#,
    );
    room.run(&["say", "Seven.", "--out", "seven.wav"]).ok();
    room.tool("ffmpeg -i seven.wav hi/Lets_Go.m4a");
    assert!(
        room.run(&["lines", "hi"])
            .ok()
            .starts_with("recorded\tlets-go.wav")
    );
    room.run(&["child", "add", "c", "--volume", "0.3", "--calm"])
        .ok();
    room.play(
        "hi",
        "puppet:silent",
        &["--child", "c", "--film", "film.mp4"],
    );
    let samples = room.tool("ffmpeg -i film.mp4 -f s16le -");
    let peak = samples
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| i16::from_le_bytes(bytes).unsigned_abs())
        .max()
        .unwrap();
    assert!(
        (1000..5200).contains(&peak),
        "{peak} of 32768, with a cap of 0.15"
    );
    assert!(
        room.run(&["hear", "film.mp4", "--words", "seven,let's go"])
            .ok()
            .contains(r#""heard":"seven""#)
    );
}

#[test]
fn photos_are_stored_or_filmed_only_if_the_profile_allows_keeping_them() {
    let room = Room::new();
    room.write(
        "up.acta",
        asking_for("arms-up").replace("EndSession", "ShowPhotos(); EndSession"),
    );
    let session = |consent: &str| {
        room.run(&["child", "add", consent, "--photos", consent])
            .ok();
        let play = [
            "play",
            "up.acta",
            "--source",
            "sim:able",
            "--seed",
            "1",
            "--headless",
            "--fast",
            "--film",
            "film.mp4",
            "--child",
            consent,
        ];
        let log = room.path(room.run(&play).ok().trim());
        let is_photo =
            |file: &std::fs::DirEntry| file.path().extension().is_some_and(|it| it == "jpg");
        let files = std::fs::read_dir(log.parent().unwrap())
            .unwrap()
            .flatten()
            .filter(is_photo)
            .count();
        (
            files,
            room.tool(
                "ffmpeg -sseof -1.2 -i film.mp4 -frames:v 1 -s 64x36 -pix_fmt gray -f rawvideo -",
            ),
        )
    };
    let [no, show, keep] = ["no", "show", "keep"].map(session);
    let differ = |a: &[u8], b: &[u8]| {
        a.iter()
            .zip(b)
            .filter(|(a, b)| a.abs_diff(**b) > 12)
            .count()
    };
    assert_eq!([no.0, show.0, keep.0], [0, 0, 1]);
    assert!(differ(&no.1, &show.1) == 0 && differ(&no.1, &keep.1) > 50);
}
