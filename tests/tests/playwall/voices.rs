//! The Spanish and French voices. Each loading of them takes seconds, so few tests get that far.

use std::fs;
use std::process::Stdio;

use sound::{Mouth, StoredLines, Utterance};

use crate::support::{Ran, Room, binary};
use crate::waiting::output_of;

/// The name is in a line that the script puts together.
const GREETING: &str = r#"State "Greet" {
    UseLanguage("es");
    MaxSays("Uno.");
    MaxSays("Hala, " + ChildName + ".");
    when (Time == 4) { EndSession(); }
}"#;

/// The store that `make test` fetches these voices into.
fn voices() -> String {
    let folder = binary().ancestors().nth(2).unwrap().join("voices");
    assert!(folder.exists(), "fetch the voices first; `make test` does");
    folder.to_str().unwrap().into()
}

fn stored(room: &Room) -> StoredLines {
    let folders = sound::LineFolders {
        common: room.path("data/.lines/common"),
        personal: room.path("data/.lines/personal"),
    };
    StoredLines::new(&folders, "es", false)
}

fn doctor_on_voices(room: &Room, models: &str) -> String {
    let found = room.run(&["doctor", "--models", models]).out;
    let line = found.lines().find(|line| line[9..].starts_with("voices"));
    line.unwrap_or_default().into()
}

fn most(line: &Utterance, part: fn(&Mouth) -> f32) -> f32 {
    line.lips.iter().map(part).fold(0.0, f32::max)
}

#[test]
fn a_childs_lines_are_made_ahead_and_those_with_their_name_are_erased_with_them() {
    let room = Room::new();
    let voices = voices();
    room.write("greeting.acta", GREETING);
    room.run(&["child", "add", "c1", "--name", "Ana", "--language", "es"])
        .ok();
    assert!(doctor_on_voices(&room, &voices).contains("leave the wall on"));

    // With no input, the wall's own process ends before it has made anything.
    let prepare = ["prepare", "greeting.acta", "--models", &voices];
    let mut background = room.command(&prepare);
    Ran::from(output_of(
        background.arg("--background").stdin(Stdio::null()),
    ))
    .ok();
    assert!(!stored(&room).has("Uno."));

    assert!(room.run(&prepare).ok().contains("the lines are ready"));
    assert!(doctor_on_voices(&room, &voices).starts_with("ok"));
    let round = stored(&room).read("Uno.").unwrap();
    let open = stored(&room).read("Hala, Ana.").unwrap();
    assert!(most(&round, |mouth| mouth.round) > 0.7 && most(&round, |mouth| mouth.open) < 0.6);
    assert!(most(&open, |mouth| mouth.open) > 0.7 && most(&open, |mouth| mouth.round) < 0.1);
    assert!(open.lips.last().unwrap().open < 0.1);
    let first_sound = round.samples.iter().position(|sample| sample.abs() > 0.05);
    assert!(first_sound.unwrap() < round.rate as usize / 5);

    room.run(&["erase", "c1", "--yes"]).ok();
    assert!(stored(&room).has("Uno.") && !stored(&room).has("Hala, Ana."));
    assert!(!room.path("data/.lines/personal").exists());
}

#[test]
fn the_french_voice_is_understood_as_french() {
    let room = Room::new();
    let french = ["--language", "fr"];
    let say = [
        "say",
        "Aujourd'hui.",
        "--out",
        "word.wav",
        "--models",
        &voices(),
    ];
    let said = room.run(&[&say[..], &french].concat());
    assert_eq!((said.code, said.err.as_str()), (0, ""));
    let hear = ["hear", "word.wav", "--words", "bonjour,aujourd'hui,merci"];
    assert_eq!(
        room.json(&[&hear[..], &french].concat())["heard"],
        "aujourd'hui"
    );
}

#[test]
fn without_its_voice_a_language_is_still_spoken_and_the_remedy_is_given() {
    let room = Room::new();
    let remedy = "playwall models fetch --language es";
    let usual = nets::Store::new(nets::Store::default_dir());
    fs::create_dir(room.path("quick")).unwrap();
    for model in [nets::Model::Voice, nets::Model::VoiceConfig] {
        let path = usual.path(model).unwrap();
        std::os::unix::fs::symlink(&path, room.path("quick").join(path.file_name().unwrap()))
            .unwrap();
    }
    let said = room.run(&[
        "say",
        "Hola.",
        "--language",
        "es",
        "--out",
        "hola.wav",
        "--models",
        "quick",
    ]);
    assert!(said.code == 0 && said.err.contains(remedy), "{}", said.err);
    assert!(fs::metadata(room.path("hola.wav")).unwrap().len() > 20_000);

    room.run(&["prepare", "--models", "quick"])
        .refuses(&["neither the wall nor any child"]);
    room.run(&["prepare", "--language", "en"])
        .refuses(&["no lines to make ahead"]);
    room.run(&["models", "fetch", "--language", "xx"])
        .refuses(&["choose from"]);
    room.run(&["child", "add", "c1", "--language", "es"]).ok();
    room.run(&["prepare", "--models", "quick"])
        .refuses(&[remedy]);
    assert!(doctor_on_voices(&room, "quick").contains(remedy));
}

#[test]
fn a_voice_is_installed_only_if_it_is_asked_for_or_is_in_the_bundle() {
    let room = Room::new();
    let voices = voices();
    // Each fetch fails for lack of the other models, and says what it has missed.
    let missed = |more: &[&str]| {
        let fetch = ["models", "fetch", "--models", "store", "--from", "bundle"];
        room.run(&[&fetch, more].concat()).err
    };
    room.write(
        "bundle/any name",
        fs::read(format!("{voices}/ff_siwis.bin")).unwrap(),
    );
    assert!(!missed(&[]).contains("Spanish"));
    assert!(room.path("store/ff_siwis.bin").exists());
    assert!(missed(&["--language", "Spanish"]).contains("em_alex.bin is not in"));
}
