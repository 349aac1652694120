//! Files as a Mac, Windows in other countries, and other programs leave them.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::authoring::zipped;
use crate::support::{Ran, Room};

const INPUTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/inputs");
pub const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#;
const JOINED: &str = "\u{e9}l\u{e9}phant";
const APART: &str = "e\u{301}le\u{301}phant";

pub fn input(name: &str) -> Vec<u8> {
    fs::read(format!("{INPUTS}/{name}")).unwrap()
}

/// A script whose one short session begins with `commands`.
pub fn doing(commands: &str) -> String {
    format!(
        r#"State "Wait" {{ when (ChildPresent) {{ StartSession(); NextState = "Play"; }} }}
           State "Play" {{ {commands} when (Time == 1 || !ChildPresent) {{ EndSession(); }} }}"#
    )
}

/// The files of the installed game called `name`, apart from its script.
pub fn installed_files(room: &Room, name: &str) -> Vec<String> {
    let data = records::DataFolder::new(room.path("data"));
    let game = data.game(name).unwrap().expect(name);
    game.all().map(|(path, _)| path.to_owned()).collect()
}

#[test]
fn zips_from_a_mac_and_from_windows_in_western_europe_are_installed_whole() {
    let room = Room::new();
    let zips = [
        ("deflate64", &["yes.wav"][..]),
        ("mac-names", &["bébé.wav", "éléphant.png"]),
        ("names-cp850", &["bjørn.png", "à table.wav"]),
    ];
    for (name, _) in zips {
        room.write(&format!("stick/{name}.zip"), input(&format!("{name}.zip")));
    }
    let ran = room.run(&["import", "stick"]);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    ran.ok();
    for (name, files) in zips {
        assert_eq!(installed_files(&room, name), files);
    }
}

#[test]
fn a_zip_in_another_code_page_has_its_encoding_named_as_the_cause() {
    let room = Room::new();
    room.write("cat.zip", input("names-cp866.zip"));
    let warnings = room.run(&["check", "cat.zip"]).err;
    assert!(warnings.contains("which encoding"), "{warnings}");
    assert!(warnings.contains("use the game's folder"), "{warnings}");
}

#[test]
fn a_file_is_found_however_its_name_and_the_script_keep_their_accents() {
    let room = Room::new();
    for (in_script, in_name) in [(JOINED, APART), (APART, JOINED), (APART, APART)] {
        let script = doing(&format!(r#"ShowPicture("{in_script}");"#));
        room.write("zoo/game.acta", script);
        room.write(&format!("zoo/{in_name}.svg"), DRAWING);
        let log = room.play("zoo", "puppet:silent", &[]);
        assert_eq!((log.all("error").len(), log.reason()), (0, "finished"));
        fs::remove_dir_all(room.path("zoo")).unwrap();
    }
}

#[test]
fn a_stored_game_keeps_its_names_as_they_were() {
    let room = Room::new();
    let name = format!("{APART}.svg");
    let script = doing("");
    let files = [
        ("game.acta", script.as_bytes()),
        (&name, DRAWING.as_bytes()),
    ];
    room.write("data/games/zoo.zip", zipped(&files));
    assert_eq!(installed_files(&room, "zoo"), [name]);
}

#[test]
fn a_script_in_an_old_encoding_is_quoted_as_it_was_read_with_the_advice_to_use_utf_8() {
    let room = Room::new();
    let western = doing(r#"MaxSays("Lève les bras!");"#);
    let western: Vec<u8> = western.chars().map(|letter| letter as u8).collect();
    for (script, line) in [
        (input("script-cp1250.acta"), "do góry!"),
        (input("script-cp1251.acta"), "Подними руки вверх!"),
        (input("script-gbk.acta"), "请把手举起来"),
        (western, "Lève les bras!"),
    ] {
        room.write("old.acta", script);
        let ran = room.run(&["check", "old.acta"]);
        let is_told = |told: &str| told.contains(line) && told.contains("save the file as UTF-8");
        assert!(ran.err.lines().any(is_told), "{}", ran.err);
        ran.ok();
        assert!(room.does("lines old.acta").contains(line));
    }
}

#[test]
fn an_ontology_that_protege_opens_is_read_in_every_syntax() {
    let room = Room::new();
    let owl_xml = r##"<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/farm">
        <Declaration><Class IRI="#Hay bale"/></Declaration>
        <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
            <IRI>http://example.org/100%milk</IRI><Literal xml:lang="en_GB">milk</Literal>
        </AnnotationAssertion>
        <ClassAssertion><Class IRI="#Animal"/><NamedIndividual IRI="#cow"/></ClassAssertion>
    </Ontology>"##;
    let query = "SELECT ?it { ?it a <http://example.org/farm#Animal> }";
    let copied = |name| (name, input(name));
    for (name, bytes) in [
        copied("farm-space.owl"),
        copied("farm-percent.ttl"),
        copied("farm-language.ttl"),
        ("farm.owx", owl_xml.into()),
    ] {
        room.write(name, bytes);
        let ran = room.run(&["world", name, "--query", query]);
        let is_warned = ran.err.contains("line 7: a language tag");
        assert_eq!(is_warned, name == "farm-language.ttl", "{}", ran.err);
        assert_eq!(ran.ok(), "http://example.org/farm#cow\n", "{name}");
    }
    room.write("empty.owl", "");
    let warnings = room.run(&["world", "empty.owl"]).err;
    assert!(warnings.contains("empty.owl is empty"), "{warnings}");
}

#[test]
fn the_language_server_finds_a_games_files_by_every_form_of_its_address() {
    let room = Room::new();
    room.write("zoo/game.acta", "");
    room.write(&format!("zoo/{APART}.svg"), DRAWING);
    let text = doing(&format!(r#"ShowPicture("{APART}");"#));
    let path = room.path("zoo/game.acta");
    let mut messages = vec![
        json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
    ];
    for start in ["file:", "file://", "file://localhost", "untitled:"] {
        let document = json!({"uri": format!("{start}{}", path.display()), "text": text});
        let params = json!({"textDocument": document});
        messages.push(json!({"method": "textDocument/didOpen", "params": params}));
    }
    messages.push(json!({"id": 2, "method": "shutdown"}));
    messages.push(json!({"method": "exit"}));
    let mut command = room.command(&["lsp"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    for mut message in messages {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let pipe = server.stdin.as_mut().unwrap();
        write!(pipe, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }
    let out = Ran::from(crate::waiting::finish(server, "the language server")).ok();
    let replies = out.split("Content-Length");
    let reports = replies.filter(|reply| reply.contains("publishDiagnostics"));
    let is_missed: Vec<bool> = reports.map(|it| it.contains("no picture")).collect();
    assert_eq!(is_missed, [false, false, false, true], "{out}");
}

#[test]
fn a_script_of_any_name_is_installed_with_its_folder_but_not_with_holiday_photos() {
    let room = Room::new();
    room.write("stick/Farm/animals.acta", doing(r#"ShowPicture("cow");"#));
    room.write("stick/Farm/pictures/cow.svg", DRAWING);
    room.write("stick/Documents/hello.acta", doing(r#"MaxSays("Hello!");"#));
    room.write("stick/Documents/beach.svg", DRAWING);
    room.does("import stick");
    assert_eq!(installed_files(&room, "animals"), ["pictures/cow.svg"]);
    assert_eq!(installed_files(&room, "hello"), [""; 0]);
    assert_eq!(room.does("import stick/Farm"), "animals: unchanged\n");
}
