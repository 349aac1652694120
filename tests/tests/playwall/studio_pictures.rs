//! Photos from a phone, the library of symbols, and the studio's picture chooser.

use std::fs;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{GenericImageView, ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::authoring::zipped;
use crate::brought_files::doing;
use crate::studio::act;
use crate::studio_files::Page;
use crate::support::Room;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255, 255, 255];
/// It stands among a photo's notes, for where the photo was taken.
const PLACE: &[u8] = b"12 Mill Lane";

/// Red and green, above blue and white.
fn quarters(width: u32, height: u32) -> RgbImage {
    let colour = |x: u32, y: u32| {
        let row = [[RED, GREEN], [BLUE, WHITE]][usize::from(y >= height / 2)];
        Rgb(row[usize::from(x >= width / 2)])
    };
    RgbImage::from_fn(width, height, colour)
}

/// Notes in EXIF, with one of its eight turns.
fn notes(turn: u8) -> Vec<u8> {
    let header = b"II*\0\x08\0\0\0\x01\0";
    let orientation = [0x12, 1, 3, 0, 1, 0, 0, 0, turn, 0, 0, 0];
    [&header[..], &orientation, &[0; 4], PLACE].concat()
}

fn write_noted(picture: &RgbImage, turn: u8, mut encoder: impl ImageEncoder) {
    encoder.set_exif_metadata(notes(turn)).unwrap();
    picture.write_with_encoder(encoder).unwrap();
}

fn phone_photo(width: u32, height: u32, turn: u8) -> Vec<u8> {
    let mut file = Vec::new();
    write_noted(&quarters(width, height), turn, JpegEncoder::new(&mut file));
    file
}

/// A picture's size and the colours of its top corners, as a viewer that reads no notes shows it.
fn look_of(file: &[u8]) -> ((u32, u32), [[u8; 3]; 2]) {
    let picture = image::load_from_memory(file).unwrap();
    let colour = |x: u32| {
        let Rgba([red, green, blue, _]) = picture.get_pixel(x, 0);
        [red, green, blue].map(|it| if it > 127 { 255 } else { 0 })
    };
    let corners = [colour(0), colour(picture.width() - 1)];
    (picture.dimensions(), corners)
}

fn tells_its_place(file: &[u8]) -> bool {
    file.windows(PLACE.len()).any(|part| part == PLACE)
}

fn added(name: &str, file: &[u8]) -> Vec<u8> {
    let mut page = Page::default();
    page.add(name, file, None).unwrap();
    page.bytes
}

#[test]
fn a_photo_is_added_upright_and_without_its_notes_however_the_phone_was_held() {
    let top_corners = [
        [RED, GREEN],
        [GREEN, RED],
        [WHITE, BLUE],
        [BLUE, WHITE],
        [RED, BLUE],
        [BLUE, RED],
        [WHITE, GREEN],
        [GREEN, WHITE],
    ];
    let stored = quarters(64, 32);
    for (turn, corners) in (1..).zip(top_corners) {
        let (mut png, mut webp) = (Vec::new(), Vec::new());
        write_noted(&stored, turn, PngEncoder::new(&mut png));
        write_noted(&stored, turn, WebPEncoder::new_lossless(&mut webp));
        let jpeg = phone_photo(64, 32, turn);
        for (name, file) in [("a.jpg", jpeg), ("a.png", png), ("a.webp", webp)] {
            let kept = added(name, &file);
            let size = if turn <= 4 { (64, 32) } else { (32, 64) };
            assert_eq!(look_of(&kept), (size, corners), "{name}, turn {turn}");
            assert!(tells_its_place(&file) && !tells_its_place(&kept), "{name}");
        }
    }
}

#[test]
fn notes_that_an_editor_has_put_at_the_end_of_a_png_are_dropped_too() {
    const END_CHUNK_BYTES: usize = 12;
    let mut plain = Vec::new();
    let encoder = PngEncoder::new(&mut plain);
    quarters(64, 32).write_with_encoder(encoder).unwrap();
    assert!(added("a.png", &plain) == plain);
    let (pixels, end) = plain.split_at(plain.len() - END_CHUNK_BYTES);
    for kind in [&b"eXIf"[..], b"tEXtRaw profile type exif\0"] {
        let chunk = [kind, PLACE].concat();
        let length = (chunk.len() as u32 - 4).to_be_bytes();
        let mut crc = flate2::Crc::new();
        crc.update(&chunk);
        let sum = crc.sum().to_be_bytes();
        let file = [pixels, &length[..], &chunk[..], &sum[..], end].concat();
        assert!(!tells_its_place(&added("a.png", &file)));
    }
}

#[test]
fn a_large_picture_is_shrunk_once_and_keeps_its_clear_parts() {
    let mut file = Vec::new();
    let half_clear = RgbaImage::from_fn(3072, 20, |x, _| Rgba([9, 9, 9, (x / 1536 * 255) as u8]));
    let encoder = PngEncoder::new(&mut file);
    half_clear.write_with_encoder(encoder).unwrap();
    let kept = image::load_from_memory(&added("cut-out.png", &file)).unwrap();
    assert_eq!(kept.dimensions(), (1536, 10));
    assert_eq!([0, 1535].map(|x| kept.get_pixel(x, 0)[3]), [0, 255]);

    let once = added("a.jpg", &phone_photo(3072, 64, 6));
    assert!(added("a.jpg", &once) == once);
}

#[test]
fn a_photo_is_made_small_when_its_game_is_opened_saved_or_imported() {
    let photo = phone_photo(3072, 64, 6);
    let small = added("mum.jpg", &photo);
    assert_eq!(look_of(&small), ((32, 1536), [BLUE, RED]));
    let script = doing(r#"ShowPicture("mum.jpg");"#);
    let zip = zipped(&[("game.acta", script.as_bytes()), ("mum.jpg", &photo[..])]);

    let mut page = Page::default();
    let request = json!({"ask": "open", "name": "home.zip", "password": ""});
    page.ask(request, &zip).unwrap();
    assert!(page.bytes == small);

    // A draft of an earlier release has the photo as it came.
    page.write(&script);
    page.files.insert("mum.jpg".into(), photo);
    page.ask_with_files(json!({"ask": "save", "name": "home"}));
    let mut saved = zip::ZipArchive::new(std::io::Cursor::new(page.bytes)).unwrap();
    let mut in_zip = Vec::new();
    let mut entry = saved.by_name("mum.jpg").unwrap();
    entry.read_to_end(&mut in_zip).unwrap();
    assert!(in_zip == small);

    let room = Room::new();
    room.write("stick/home.zip", zip);
    room.does("import stick");
    assert!(installed(&room, "home", "mum") == small);
    assert!(room.does("import stick").contains("unchanged"));
}

fn installed(room: &Room, game: &str, picture: &str) -> Vec<u8> {
    let data = records::DataFolder::new(room.path("data"));
    let files = data.game(game).unwrap().expect(game);
    let (_, bytes) = files.find(picture, &game::PICTURE_ENDINGS).expect(picture);
    bytes.to_vec()
}

#[test]
fn a_scripts_answers_are_listed_once_each_in_written_order() {
    let mut page = Page::default();
    page.write(
        r#"var other = "pear";
        when (SpeechRecognized == "stop") { EndSession(); }
        State "Ask" {
            when ("juice" == SpeechRecognized || SpeechRecognized == other) { MaxSays("Here!"); }
            when (SpeechRecognized == "milk" || SpeechRecognized == "Juice") { MaxSays("There!"); }
            when (PressedButton == "B") { EndSession(); }
        }"#,
    );
    let answers = page.ask(json!({"ask": "answers"}), &[]).unwrap();
    assert_eq!(answers, json!(["stop", "juice", "milk"]));
}

#[test]
fn a_child_picks_among_the_therapists_own_choices_on_the_wall() {
    let mut page = Page::default();
    let starter = page.ask(json!({"ask": "template", "name": "choose"}), &[]);
    let source = starter.unwrap()["source"].as_str().unwrap().to_owned();
    let own = [("car", "mum"), ("balloon", "swing"), ("cake", "")];
    let rewrite =
        |source: String, (old, new)| source.replace(&format!("\"{old}\""), &format!("\"{new}\""));
    page.write(&own.into_iter().fold(source, rewrite));
    for name in ["mum.jpg", "swing.jpg"] {
        page.add(name, &phone_photo(64, 32, 6), None).unwrap();
    }
    page.ask_with_files(json!({"ask": "save", "name": "mine"}));

    let room = Room::new();
    room.write("stick/mine.zip", page.bytes);
    let ran = room.run(&["import", "stick"]);
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    let log = room.play("mine", "puppet:able", &[]);
    let choices = log.all("note");
    assert_eq!((choices.len(), log.reason()), (3, "finished"));
    for choice in choices {
        assert!(choice["value"] == "mum" || choice["value"] == "swing");
    }
    assert!(log.all("error").is_empty());
}

/// The library of symbols, unpacked from the page.
fn symbols() -> Vec<Value> {
    let room = Room::new();
    room.does("studio --out studio.html");
    let page = fs::read_to_string(room.path("studio.html")).unwrap();
    let (_, rest) = page.rsplit_once(r#"<template id="symbols">"#).unwrap();
    let (packed, _) = rest.split_once('<').unwrap();
    let gzipped = BASE64_STANDARD.decode(packed).unwrap();
    let mut text = String::new();
    let mut decoder = GzDecoder::new(&gzipped[..]);
    decoder.read_to_string(&mut text).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn the_wall_draws_every_symbol_and_each_carries_its_credit() {
    let symbols = symbols();
    assert!(symbols.len() > 1000, "{}", symbols.len());
    for symbol in symbols {
        let name = &symbol["name"];
        let svg = symbol["svg"].as_str().unwrap();
        assert!(svg.contains("openmoji.org"), "{name}");
        assert!(svg.contains("CC BY-SA 4.0"), "{name}");
        // It is drawn small, to save time.
        let small = svg.replace(r#"width="768" height="768""#, r#"width="100" height="100""#);
        let drawn = picture::decode(small.as_bytes());
        let drawn = drawn.unwrap_or_else(|error| panic!("{name}: {error}"));
        let inked = drawn.pixels().filter(|pixel| pixel[3] > 127).count();
        assert!(drawn.width() == 100 && inked > 100, "{name}: {inked}");
    }
}

#[test]
fn photos_and_symbols_are_chosen_in_the_page_and_reach_the_wall() {
    let room = Room::new();
    room.write("IMG_0042.JPG", phone_photo(3072, 2048, 6));
    room.write("IMG_0043.HEIC", "");
    let asking =
        r#"when (SpeechRecognized == "mum" || SpeechRecognized == "teeth") { EndSession(); }"#;
    room.write("ask.acta", doing(asking));
    act(&room, "chosen_pictures");
    room.does("import stick");

    let photo = installed(&room, "ask", "mum");
    assert_eq!(look_of(&photo), ((1024, 1536), [BLUE, RED]));
    let symbol = String::from_utf8(installed(&room, "ask", "teeth")).unwrap();
    assert!(symbol.contains("<title>toothbrush"), "{symbol}");
    let sticker = runner::visit::sticker("ladybird").unwrap();
    assert!(installed(&room, "ask", "cover") == *sticker);
}
