//! A script as editors save it.

use acta::text::{decode, decode_stored, encode_like, storable};
use acta::{Position, TextError};
use encoding_rs::{Encoding, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

use crate::game::{Play, check};

/// Its one mistake stands after letters that take one, two or three bytes, as the encoding has it.
const SCRIPT: &str = "// Café\nState \"A\" {\n\tSay(“It’s Zoë”); Sya(„so“);\n}\n";

fn saved_in_every_way(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        files.push(WINDOWS_1252.encode(&text).0.into_owned());
        for text in [format!("\u{feff}{text}"), text] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
    }
    files
}

#[test]
fn every_encoding_and_line_end_reads_as_the_clean_file() {
    for bytes in saved_in_every_way(SCRIPT) {
        assert_eq!(
            decode("GAME.ACTA.txt", &bytes).as_deref(),
            Ok(SCRIPT),
            "{bytes:?}"
        );
    }
}

/// Short scripts, each with the legacy encoding of its language.
const LEGACY: [(&str, &Encoding); 9] = [
    ("Say(\"Γεια σου! Σήκωσε τα χέρια σου.\");\n", WINDOWS_1253),
    ("Say(\"Hélène\");\n", WINDOWS_1252),
    ("Say(\"Anaïs\");\n", WINDOWS_1252),
    ("Say(\"£5\");\n", WINDOWS_1252),
    ("Say(\"¡Muy bien!\");\n", WINDOWS_1252),
    ("Say(\"Привет! Подними руки.\");\n", WINDOWS_1251),
    ("Say(\"Let’s go, Zoë!\");\n", WINDOWS_1252),
    ("state\"Zoë\"{Note(\"é\");//é\n}", WINDOWS_1252),
    ("State \"Zoë\" {\n    Note(\"é\"); //é\n}\n", WINDOWS_1252),
];

#[test]
fn a_legacy_script_is_read_stored_and_saved_in_its_own_language() {
    for (text, encoding) in LEGACY {
        let bytes = encoding.encode(text).0;
        assert_eq!(decode("game.acta", &bytes).as_deref(), Ok(text));
        assert_eq!(
            decode_stored("game.acta", &storable(&bytes)).as_deref(),
            Ok(text)
        );
        assert_eq!(encode_like(&bytes, text), *bytes);
    }
}

#[test]
fn a_stored_script_that_is_not_unicode_is_always_windows_1252() {
    let bytes = WINDOWS_1253.encode("Say(\"Μπράβο\");").0;
    assert_eq!(
        decode_stored("game.acta", &bytes).as_deref(),
        Ok("Say(\"ÌðñÜâï\");")
    );
}

#[test]
fn a_file_that_needs_no_converting_is_stored_as_it_was_saved() {
    for bytes in saved_in_every_way(SCRIPT) {
        assert_eq!(storable(&bytes), bytes);
        assert_eq!(decode_stored("game.acta", &bytes).as_deref(), Ok(SCRIPT));
    }
}

#[test]
fn columns_count_the_characters_that_the_author_sees() {
    for bytes in saved_in_every_way(SCRIPT) {
        let source = decode("game.acta", &bytes).unwrap();
        let compiled = check(&source);
        let places: Vec<_> = compiled
            .diagnostics
            .iter()
            .map(|problem| problem.span.position(&source))
            .collect();
        assert_eq!(
            places,
            [Position {
                line: 3,
                column: 19
            }]
        );
        assert!(
            compiled
                .render("game.acta", &source)
                .contains("game.acta:3:19")
        );
    }
}

#[test]
fn a_byte_order_mark_takes_no_column() {
    let source = decode("game.acta", "\u{feff}var a = b;".as_bytes()).unwrap();
    assert_eq!(
        check(&source).diagnostics[0].span.position(&source),
        Position { line: 1, column: 9 }
    );
}

#[test]
fn each_kind_of_quotes_holds_text_and_the_other_kinds() {
    let mut play = Play::new(r#"when (true) { Log(“say "hi"”, „it’s“, "“a” \"b\" \\ \n"); }"#);
    assert_eq!(play.step(), "say \"hi\" it’s “a” \"b\" \\ \n");
}

#[test]
fn spaces_pasted_from_the_web_are_spaces() {
    let pasted = "when\u{a0}(Heard\u{200b} ==\u{202f}\"go\u{a0}on\") { Say(\"ok\"); }";
    for source in [
        pasted.to_owned(),
        decode("game.acta", pasted.as_bytes()).unwrap(),
    ] {
        assert_eq!(Play::new(&source).hear("go on"), "ok");
    }
}

#[test]
fn names_may_use_any_letters_in_either_case() {
    let mut play = Play::new(
        "var Πόντος = 1; var 点数 = 2; var नमस्ते = 3; WHEN (TRUE) { log(ΠΌΝΤΟΣ + 点数 + नमस्ते); }",
    );
    assert_eq!(play.step(), "6");
}

#[test]
fn both_ways_of_storing_an_accent_are_one_name() {
    assert_eq!(
        Play::new("var caf\u{e9} = 1; when (true) { Log(cafe\u{301}); }").step(),
        "1"
    );
}

#[test]
fn documents_are_refused_with_how_to_save_as_text() {
    let files: [(&str, &[u8], &str); 6] = [
        ("game.DOCX", b"", ".docx"),
        ("game.rtf", b"", ".rtf"),
        ("game.pdf", b"", ".pdf"),
        ("game.acta", b"PK\x03\x04", ".docx"),
        ("game.acta", b"{\\rtf1 State}", ".rtf"),
        ("game.acta", b"%PDF-1.7", ".pdf"),
    ];
    for (name, bytes, format) in files {
        let message = decode(name, bytes).unwrap_err().to_string();
        assert!(
            [name, format, "Plain Text"]
                .iter()
                .all(|part| message.contains(part)),
            "{message}"
        );
    }
}

#[test]
fn a_picture_is_not_text() {
    let bytes: Vec<u8> = b"\x89PNG\r\n\x1a\n"
        .iter()
        .copied()
        .chain(0..=255)
        .collect();
    assert_eq!(
        decode("game.acta", &bytes),
        Err(TextError::NotText {
            file: "game.acta".into()
        })
    );
}

#[test]
fn an_empty_file_is_a_script_that_does_nothing() {
    assert_eq!(Play::new(&decode("game.acta", b"").unwrap()).step(), "");
}
