//! The studio takes the files that the wall can use, and the wall takes the files that it saves.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;

use image::ImageFormat;
use serde_json::{Value, json};

use crate::brought_files::{DRAWING, doing, input, installed_files};
use crate::dice::Dice;
use crate::support::Room;

/// The engine is linked to this function of the page's, which only drawing calls.
#[expect(unsafe_code, reason = "the engine asks for this very name")]
#[unsafe(no_mangle)]
extern "C" fn measure_text(_json: *const u8, _length: usize, _lines: &mut u32, _widest: &mut f32) {
    unreachable!("these tests draw nothing");
}

/// The studio's engine, asked as its page asks it.
#[derive(Default)]
pub struct Page {
    engine: ::studio::Studio,
    pub files: BTreeMap<String, Vec<u8>>,
    /// The bytes that came with the last answer.
    pub bytes: Vec<u8>,
}

impl Page {
    pub fn ask(&mut self, request: Value, bytes: &[u8]) -> Result<Value, String> {
        self.bytes = bytes.to_vec();
        let request = serde_json::from_value(request).unwrap();
        let answer = self.engine.answer(request, &mut self.bytes)?;
        Ok(serde_json::to_value(answer).unwrap()["answer"].take())
    }

    /// Asks with all of the game's files.
    pub fn ask_with_files(&mut self, mut request: Value) -> Value {
        let entry = |(name, bytes): (&String, &Vec<u8>)| json!({"name": name, "size": bytes.len()});
        request["files"] = self.files.iter().map(entry).collect();
        let bytes: Vec<u8> = self.files.values().flatten().copied().collect();
        self.ask(request, &bytes).unwrap()
    }

    /// Returns the name that the file is given.
    pub fn add(
        &mut self,
        name: &str,
        bytes: &[u8],
        recording: Option<&str>,
    ) -> Result<String, String> {
        let request = json!({"ask": "admit", "name": name, "recording": recording});
        let name = self.ask(request, bytes)?.as_str().unwrap().to_owned();
        self.files.insert(name.clone(), self.bytes.clone());
        Ok(name)
    }

    pub fn write(&mut self, source: &str) {
        let request = json!({"ask": "text", "question": {"ask": "edit", "source": source}});
        self.ask(request, &[]).unwrap();
    }

    /// Whether the script and the files have no mistake, even for simulated children.
    fn finds_no_mistake(&mut self) -> bool {
        self.ask_with_files(json!({"ask": "files"}));
        let Ok(mut proof) = self.ask(json!({"ask": "prove"}), &[]) else {
            return false;
        };
        while proof["findings"].is_null() {
            proof = self.ask(json!({"ask": "proving"}), &[]).unwrap();
        }
        let findings = proof["findings"].as_array().unwrap();
        findings.iter().all(|it| it["problem"]["isError"] == false)
    }
}

fn picture(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbImage::new(8, 8);
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A fifth of a second of sound, saved by ffmpeg with these `options`.
fn sound(name: &str, options: &str) -> Vec<u8> {
    let room = Room::new();
    room.tool(&format!("ffmpeg -f lavfi -i sine=d=0.2 {options} {name}"));
    fs::read(room.path(name)).unwrap()
}

#[test]
fn the_studio_takes_just_the_pictures_and_sounds_that_the_wall_can_use() {
    let png = picture(ImageFormat::Png);
    let lettered = DRAWING.replace("/>", "><text>Cow</text></svg>");
    let usable = [
        ("cow.png", png.clone()),
        ("windows.jfif", picture(ImageFormat::Jpeg)),
        ("misnamed.jpg", png.clone()),
        ("drawn.svg", DRAWING.into()),
        ("hello.ogg", sound("hello.ogg", "-c:a libopus")),
        ("note.opus", sound("note.opus", "-c:a libopus")),
        ("memo.m4a", sound("memo.m4a", "-c:a alac")),
        ("ima.wav", sound("ima.wav", "-c:a adpcm_ima_wav")),
        ("chunk.wav", input("odd-chunk.wav")),
        ("spare.wav", input("odd-extensible.wav")),
        ("unknown.wav", input("odd-length-unknown.wav")),
        ("zero.wav", input("odd-length-zero.wav")),
    ];
    let unusable = [
        ("cut.png", png[..png.len() / 2].to_vec()),
        ("iphone.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic".to_vec()),
        ("lettered.svg", lettered.into()),
        ("picture.wav", png),
        ("empty.mp3", Vec::new()),
        ("page.mp3", b"<html>Sign in to download</html>".to_vec()),
    ];
    let room = Room::new();
    room.write("stick/all/game.acta", doing(""));
    for (name, bytes) in usable.iter().chain(&unusable) {
        room.write(&format!("stick/all/{name}"), bytes);
    }
    let warnings = room.run(&["import", "stick"]).err;
    let installed = installed_files(&room, "all");
    for (files, is_usable) in [(&usable[..], true), (&unusable[..], false)] {
        for (name, bytes) in files {
            let is_taken = Page::default().add(name, bytes, None).is_ok();
            let is_used = installed.contains(&name.to_string()) && !warnings.contains(name);
            assert_eq!([is_taken, is_used], [is_usable; 2], "{name}: {warnings}");
        }
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_refused_in_words_that_fit_it() {
    let mut page = Page::default();
    for (name, is_opened, advice) in [
        ("Farm.ACTA", true, "Open a file"),
        ("farm.zip", true, "Open a file"),
        ("letter.docx", true, "document"),
        ("leaflet.pdf", false, "document"),
        ("scores.csv", false, "is a table"),
        ("IMG_1.HEIC", false, "export it as JPEG"),
        ("song.mid", false, "save the sound as MP3"),
        ("clip.MOV", false, "is a film"),
        ("farm.7z", false, "unpack it"),
        ("setup.exe", false, "no kind that a game uses"),
    ] {
        let opens = page.ask(json!({"ask": "opens", "name": name}), &[]);
        assert_eq!(opens.unwrap(), is_opened, "{name}");
        let refusal = page.add(name, b"", None).unwrap_err();
        assert!(
            refusal.starts_with(name) && refusal.contains(advice),
            "{refusal}"
        );
    }
    let png = picture(ImageFormat::Png);
    for name in ["cow.png", "cow.wav", "cow.tune"] {
        let refusal = page.add(name, &png, Some("well-done")).unwrap_err();
        assert!(refusal.contains("MP3, M4A or WAV"), "{refusal}");
    }
    let recorded = page.add("Take 1.WAV", &input("odd-chunk.wav"), Some("well-done"));
    assert_eq!(recorded.unwrap(), "well-done.wav");
}

#[test]
fn the_studio_opens_the_zips_and_old_scripts_that_the_wall_does_with_the_same_warnings() {
    for (name, file, warning) in [
        ("deflate64.zip", "yes.wav", None),
        ("mac-names.zip", "éléphant.png", None),
        ("names-cp850.zip", "bjørn.png", None),
        ("names-cp866.zip", ".png", Some("which encoding")),
        ("script-cp1250.acta", "[]", Some("save the file as UTF-8")),
    ] {
        let request = json!({"ask": "open", "name": name, "password": ""});
        let opened = Page::default().ask(request, &input(name)).unwrap();
        assert!(opened["files"].to_string().contains(file), "{opened}");
        let warnings = opened["warnings"].to_string();
        assert!(warnings.contains(warning.unwrap_or("[]")), "{opened}");
    }
}

#[test]
fn saving_warns_of_an_ontology_unless_it_is_a_built_in_games() {
    let reef = game::content::game("reef").unwrap();
    let mut page = Page::default();
    for (path, bytes) in reef.all() {
        page.files.insert(path.to_string(), bytes.to_vec());
    }
    page.write(str::from_utf8(&reef.script).unwrap());
    let save = json!({"ask": "save", "name": "my-reef"});
    assert_eq!(page.ask_with_files(save.clone())["warnings"], json!([]));

    page.add("species.ttl", b"not Turtle", None).unwrap();
    let warnings = page.ask_with_files(save)["warnings"].to_string();
    assert!(warnings.contains("cannot check them"), "{warnings}");
    let room = Room::new();
    room.write("stick/my-reef.zip", &page.bytes);
    let refusal = room.run(&["import", "stick"]).err;
    assert!(refusal.contains("cannot read species.ttl"), "{refusal}");
}

/// A name that a therapist might type, or that a phone or a Mac might give.
fn random_name(dice: &mut Dice) -> String {
    let long = "кошка".repeat(12);
    let pieces = [
        "game",
        "Playwall-",
        "Cow",
        "e\u{301}",
        "É",
        "İ",
        "猫",
        "🐄",
        " ",
        ".",
        "..",
        "~",
        "$",
        ":",
        "/",
        "\\",
        "?",
        "\t",
        ".txt",
        ".zip",
        ".task",
        ".plan",
        "__MACOSX",
        &long,
    ];
    let count = dice.below(4);
    (0..count).map(|_| dice.pick(&pieces).unwrap()).collect()
}

/// Fills the page with a game, which may have mistakes of many kinds.
fn make_random_game(page: &mut Page, dice: &mut Dice) {
    let posture = r#"(description: "Arms in front.", command: "Arms in front!", both_sides: true,
        pose: (arm: (upper: (forward: 1))), matters: ["arm"])"#;
    let files = [
        ("PNG", picture(ImageFormat::Png), "ShowPicture"),
        ("svg", DRAWING.into(), "ShowPicture"),
        ("png", b"not a picture".into(), "ShowPicture"),
        ("tune", b"marimba: C4".into(), "PlaySound"),
        ("tune.txt", b"marimbba: C4".into(), "PlaySound"),
        ("ron", posture.into(), "MaxSays"),
        ("ron", b"(".into(), "MaxSays"),
        ("ttl", b"not Turtle".into(), "MaxSays"),
        ("heic", Vec::new(), "MaxSays"),
    ];
    let mut commands = String::new();
    for _ in 0..dice.below(3) {
        let (ending, bytes, command) = dice.pick(&files).unwrap();
        if let Ok(name) = page.add(&format!("{}.{ending}", random_name(dice)), &bytes, None) {
            commands += &format!("{command}(\"{name}\"); ");
        }
        if ending == "ttl" {
            let world = br##"(ground: (size: (10, 6), sky: ("#bfe6ff", "#ffffff")))"##;
            page.add("imported.world.ron", world, None).unwrap();
        }
    }
    let source = match dice.below(12) {
        0 => String::new(),
        1 => r#"var n = 0; State "A" { when (Time == 1) { n = 1; } }"#.into(),
        2 => format!("var n = 0; {}", doing("MaxSays(\"Score \" + 10 / n);")),
        3 => doing("MaxSays(\"Unfinished);"),
        4 => format!("// {}\n{}", "\0".repeat(40), doing(&commands)),
        5 => doing(&commands).replace(' ', "\u{a0}"),
        _ => doing(&commands),
    };
    page.write(&source);
}

#[test]
fn whatever_the_studio_saves_without_a_warning_is_installed_with_all_of_its_files() {
    const GAMES: u64 = 80;
    let mut installed = 0;
    for seed in 0..GAMES {
        let mut dice = Dice::new(seed);
        let mut page = Page::default();
        make_random_game(&mut page, &mut dice);
        let saved = page.ask_with_files(json!({"ask": "save", "name": random_name(&mut dice)}));
        let bytes = page.bytes.clone();
        let is_clean = saved["errors"] == json!([]) && saved["warnings"] == json!([]);
        if !is_clean || !page.finds_no_mistake() {
            continue;
        }
        let room = Room::new();
        let file_name = saved["fileName"].as_str().unwrap();
        room.write(&format!("stick/{file_name}"), bytes);
        let ran = room.run(&["import", "stick"]);
        let told = format!("seed {seed}, {file_name}: {}{}", ran.out, ran.err);
        assert!(ran.out.contains(": installed"), "{told}");
        assert!(!ran.err.contains("there is no"), "{told}");
        let name = runner::games::name(file_name.as_ref());
        let added: Vec<String> = page.files.into_keys().collect();
        assert_eq!(installed_files(&room, &name), added, "{told}");
        installed += 1;
    }
    assert!(
        (GAMES / 4..GAMES * 3 / 4).contains(&installed),
        "{installed}"
    );
}

#[test]
fn files_are_opened_added_and_refused_in_the_page() {
    let room = Room::new();
    room.write("cow.png", picture(ImageFormat::Png));
    room.write("drawn.svg", DRAWING);
    room.write("hello.ogg", sound("hello.ogg", "-c:a libopus"));
    room.write("polish.acta", input("script-cp1250.acta"));
    room.write("scores.csv", "child,score\n");
    room.write("photo.heic", "");
    room.write("long/game.acta", doing(""));
    room.tool("ffmpeg -f lavfi -i anullsrc=r=8000:cl=mono -t 361 -c:a pcm_u8 long/song.wav");
    let warnings = room.run(&["check", "long"]).err;
    assert!(warnings.contains("song.wav"), "{warnings}");

    room.does("studio --out studio.html");
    room.browse("file_scenes.py", &[]);
    let ran = room.run(&["import", "stick"]);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    let files = ["cow.png", "drawn.svg", "good-trying.ogg", "hello.ogg"];
    assert_eq!(installed_files(&room, "my-game"), files);
}
