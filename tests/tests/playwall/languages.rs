//! Which language a session is played in, and what is stored of that.

use std::process::Command;

use game::{Game, Language};
use records::{DataFolder, Filter};

use crate::support::{Log, Room};

const FRENCH_GREETING: &str = "Bonjour ! Je suis Max. Tu veux jouer ?";
const SPANISH_GREETING: &str = "¡Hola! Soy Max. ¿Quieres jugar?";

fn language(log: &Log) -> &str {
    log.0[0]["profile"]["language"].as_str().unwrap()
}

fn correct_french_greeting(room: &Room, greeting: &str) {
    let rows =
        format!("english;translation\r\nHello! I’m Max. Do you want to play?;{greeting}\r\n");
    room.write("data/languages/fr/games.csv", rows);
}

#[test]
fn the_flag_comes_before_the_childs_language_and_that_before_the_walls() {
    let room = Room::new();
    room.write("data/wall.json", r#"{"format": 1, "language": "es"}"#);
    room.does("child add plain");
    room.does("child add french --language FR");
    let play = |more: &[&str]| room.play("mimesis", "puppet:silent", more);
    for (more, code, greeting) in [
        (&[][..], "es", SPANISH_GREETING),
        (&["--child", "plain"], "es", SPANISH_GREETING),
        (&["--child", "french"], "fr", FRENCH_GREETING),
        (
            &["--child", "french", "--language", "en"],
            "en",
            "Hello! I'm Max. Do you want to play?",
        ),
    ] {
        let log = play(more);
        assert_eq!((language(&log), log.said()[0]), (code, greeting));
    }
    room.does("child set french --language wall");
    assert_eq!(language(&play(&["--child", "french"])), "es");
}

#[test]
fn a_language_that_is_not_there_is_refused_with_those_that_are() {
    let room = Room::new();
    room.does("child add c --language fr");
    for line in [
        "child set c --language xx",
        "play --language xx --headless --fast",
        "lines mimesis --language xx",
    ] {
        let args: Vec<_> = line.split(' ').collect();
        room.run(&args)
            .refuses(&["xx", "en (English), es (Español), fr (Français)"]);
    }
    assert_eq!(room.child("c")["profile"]["language"], "fr");

    room.write("list.csv", "id,Language\na,French\nb,español\nd,Polish\n");
    let ran = room.run(&["child", "import", "list.csv"]);
    assert!(ran.code == 0 && ran.err.contains("line 4"), "{}", ran.err);
    let codes = ["a", "b", "d"].map(|id| room.child(id)["profile"]["language"].to_string());
    assert_eq!(codes, ["\"fr\"", "\"es\"", "null"]);
}

#[test]
fn trials_have_the_same_names_in_every_language() {
    let room = Room::new();
    for game in ["mimesis", "school-bag"] {
        let [english, french] = ["en", "fr"].map(|code| {
            let log = room.play(game, "puppet:able", &["--language", code, "--seed", "3"]);
            let trials = log.all("trial").into_iter();
            let mut names: Vec<_> = trials.map(|it| it["posture"].to_string()).collect();
            names.sort();
            (names, log.0[0]["game_hash"].clone())
        });
        assert!(english.0.len() > 4);
        assert_eq!(english, french);
    }
}

#[test]
fn mimesis_es_is_mimesis_in_spanish_for_any_child() {
    let room = Room::new();
    room.does("child add c --language fr");
    let log = room.play("mimesis-es", "puppet:able", &["--child", "c"]);
    assert_eq!(log.0[0]["game"], "mimesis-es");
    assert_eq!((language(&log), log.said()[0]), ("es", SPANISH_GREETING));
    assert_eq!(log.all("heard")[0]["text"], "sí");
    assert_eq!(
        room.does("lines mimesis-es"),
        room.does("lines mimesis --language es")
    );
    for code in ["es", "fr"] {
        room.play("mimesis", "puppet:silent", &["--language", code]);
    }
    assert_eq!(room.listed("--game mimesis-es").len(), 2);
}

#[test]
fn a_game_that_names_a_language_or_has_no_translation_keeps_its_own_voice() {
    let room = Room::new();
    room.does("child add c --language fr");
    let saying = |first: &str| {
        format!(r#"State "A" {{ {first} MaxSays(GetRandomExclamation); EndSession(); }}"#)
    };
    room.write("es.acta", saying(r#"UseLanguage("es"); MaxSays("Hola.");"#));
    let log = room.play("es.acta", "puppet:able", &["--child", "c"]);
    assert_eq!((language(&log), log.said()[0]), ("es", "Hola."));
    assert!(log.said()[1].starts_with('¡'));

    room.write("own/game.acta", saying(r#"MaxSays("Wiggle, please.");"#));
    let play = "play own --child c --source puppet:able --headless --fast";
    let ran = room.run(&play.split(' ').collect::<Vec<_>>());
    assert!(ran.err.contains("no translation of \"Wiggle, please.\""));
    assert_eq!(language(&room.log(&ran.ok())), "en");
    assert_eq!(
        room.does("lines own --language fr"),
        "untranslated\t\t\"Wiggle, please.\"\n"
    );

    let sheet = "own/languages/fr/games.csv";
    room.write(
        sheet,
        b"english;translation\r\nWiggle, please.;Remue, s'il te pla\xeet.",
    );
    let log = room.play("own", "puppet:able", &["--child", "c"]);
    assert_eq!(
        (language(&log), log.said()[0]),
        ("fr", "Remue, s'il te plaît.")
    );
    room.write(sheet, "english,translation\nFind {}.,Cherche.\n");
    room.run(&["check", "own"]).refuses(&["games.csv", "row 2"]);
}

#[test]
fn a_damaged_correction_is_named_and_play_goes_on_without_it() {
    let room = Room::new();
    room.write("data/languages/fr/games.csv", "english,translation\n,oui\n");
    let play = "play --language fr --source puppet:silent --headless --fast";
    let ran = room.run(&play.split(' ').collect::<Vec<_>>());
    assert!(ran.err.contains("fr/games.csv: row 2"), "{}", ran.err);
    assert_eq!(room.log(&ran.ok()).said()[0], FRENCH_GREETING);
}

#[test]
fn a_session_replays_with_the_translations_of_its_day() {
    let room = Room::new();
    let mut ids = Vec::new();
    for greeting in ["Coucou !", "Salut !"] {
        correct_french_greeting(&room, greeting);
        ids.push(room.session("mimesis --language fr --source puppet:able"));
    }
    std::fs::remove_dir_all(room.path("data/languages")).unwrap();
    let data = DataFolder::new(room.path("data"));
    let sessions = data.sessions(&Filter::default()).unwrap().sessions;
    for (id, greeting) in ids.iter().zip(["Coucou !", "Salut !"]) {
        let ran = room.run(&["replay", id]);
        assert_eq!(ran.err, "the replay gives the same trials as the log\n");
        let session = sessions.iter().find(|it| it.id == *id).unwrap();
        let mut captions = Vec::new();
        let look = |game: &Game, _, _| captions.extend(game.scene().caption);
        data.replay(session).unwrap().watch(look).unwrap();
        assert_eq!(captions[0], greeting);
        assert_eq!(captions.last().unwrap(), "Au revoir ! À bientôt.");
    }
}

#[test]
fn a_backup_carries_the_clinics_languages() {
    let old = Room::new();
    correct_french_greeting(&old, "Coucou !");
    old.does("child add c --language fr");
    let new = Room::new();
    for room in [&old, &new] {
        room.write("password", "four unrelated words");
    }
    old.does("backup --out a.zip --password-file password");
    std::fs::copy(old.path("a.zip"), new.path("a.zip")).unwrap();
    new.does("restore a.zip --password-file password");
    let log = new.play("mimesis", "puppet:silent", &["--child", "c"]);
    assert_eq!(log.said()[0], "Coucou !");
}

/// For a word that it takes to be foreign, `espeak-ng` names another language in brackets.
#[test]
fn no_built_in_translation_is_read_by_the_rules_of_another_language() {
    let room = Room::new();
    for code in ["es", "fr"] {
        let language = Language::built_in(code).unwrap();
        let lines: Vec<&str> = language.games.rows().map(|row| row.1).collect();
        room.write("lines.txt", lines.join("\n\n").replace(['{', '}'], ""));
        let mut espeak = Command::new("espeak-ng");
        espeak.args(["-q", "--ipa", "-v", code, "-f"]);
        let output = espeak.arg(room.path("lines.txt")).output().unwrap();
        let phonemes = String::from_utf8(output.stdout).unwrap();
        assert!(phonemes.lines().count() > 250);
        let foreign = phonemes.lines().filter(|line| line.contains('('));
        assert_eq!(foreign.collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn the_microphone_is_searched_for_the_answer_in_the_rows_and_not_the_scripts() {
    let room = Room::new();
    let rows = "english,translation\nyes,seven\n";
    room.write("data/languages/en/games.csv", rows);
    room.does("say Seven! --out word.wav");
    let more = ["--mic", "word.wav", "--mic-at", "5"];
    let log = room.play("mimesis", "puppet:silent", &more);
    assert_eq!(log.all("heard")[0]["text"], "seven");
    assert_eq!(log.said()[1], "Watch me, and do what I do!");
}
