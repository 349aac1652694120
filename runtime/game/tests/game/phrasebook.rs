//! Reading spreadsheets of translations, and translating lines with them.

use game::{Language, LanguageFiles, Phrasebook};

const ROWS: [(&str, &str); 9] = [
    ("Let's go, Max!", "Allez, Max, on y va !"),
    ("the turtle", "la tortue"),
    ("the seal", "le phoque géant"),
    ("having its dinner", "qui mange"),
    ("Photograph {} {}!", "Photographie {} {} !"),
    ("{} chases {}.", "{2} est chassé par {1}."),
    ("You did {} jobs!", "Tu as fait {} tâches !"),
    ("You did 1 jobs!", "Tu as fait une tâche !"),
    ("Total: {name}", "En tout : {name}"),
];

fn book() -> Phrasebook {
    Phrasebook::read(&Phrasebook::write(ROWS)).unwrap()
}

fn problem(text: &str) -> String {
    Phrasebook::read(text.as_bytes()).unwrap_err()
}

fn with_games(code: &str, rows: &[(&str, &str)]) -> Language {
    let sheet = Phrasebook::write(rows.iter().copied());
    Language::new(code, &LanguageFiles::from([("games.csv".into(), sheet)])).unwrap()
}

#[test]
fn places_are_filled_with_translations_in_the_order_that_the_row_gives() {
    for (line, translation) in [
        (
            "Photograph the turtle having its dinner!",
            "Photographie la tortue qui mange !",
        ),
        (
            "The turtle chases the seal.",
            "Le phoque géant est chassé par la tortue.",
        ),
        ("You did 12 jobs!", "Tu as fait 12 tâches !"),
        ("You did 1 jobs!", "Tu as fait une tâche !"),
        ("Total: the seal", "En tout : the seal"),
        (
            "Let’s  go, Max! You did 2 jobs!",
            "Allez, Max, on y va ! Tu as fait 2 tâches !",
        ),
    ] {
        assert_eq!(book().translate_fully(line).as_deref(), Some(translation));
    }
}

#[test]
fn a_place_does_not_take_in_the_sentence_before_its_own() {
    let spanish = Language::built_in("es").unwrap().games;
    assert_eq!(
        spanish.translate("Who lives here? The duck, or the shark?"),
        "¿Quién vive aquí? ¿El pato, o el tiburón?"
    );
}

#[test]
fn what_has_no_row_is_either_refused_or_left_as_it_is() {
    let line = "The turtle chases a crab. Look!";
    assert_eq!(book().translate_fully(line), None);
    assert_eq!(
        book().translate(line),
        "a crab est chassé par la tortue. Look!"
    );
}

#[test]
fn a_line_that_can_be_split_in_countless_ways_is_given_up() {
    let book = Phrasebook::from(vec![
        ("{}".into(), "{}".into()),
        ("{} {} {} {}".into(), "{} {} {} {}".into()),
        ("a".into(), "b".into()),
    ]);
    assert_eq!(book.translate_fully("a a a a").unwrap(), "b b b b");
    for sentences in [300, 10_000] {
        let endless = "a a! ".repeat(sentences) + "z";
        assert_eq!(book.translate_fully(&endless), None);
        assert!(book.translate(&endless).ends_with('z'));
    }
}

#[test]
fn a_spreadsheet_reads_the_same_however_it_was_saved() {
    let lines = |separator: char, end: &str| {
        let mut text = format!("Translation{separator}English {separator}Notes{end}");
        for (english, translation) in ROWS {
            text += &format!("\"{translation}\"{separator}\"{english}\"{separator}{end}");
        }
        text + &format!("{separator}Not done yet{separator}{end}{separator}{separator}{end}")
    };
    let utf_16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = |encoding: &'static encoding_rs::Encoding, text: String| {
        encoding.encode(&text).0.into_owned()
    };
    let saved: [Vec<u8>; 5] = [
        lines(',', "\n").into_bytes(),
        lines(',', "\n").replace('é', "e\u{301}").into_bytes(),
        legacy(encoding_rs::WINDOWS_1252, lines(';', "\r\n")),
        legacy(encoding_rs::MACINTOSH, lines(',', "\r")),
        utf_16(format!("\u{feff}{}", lines('\t', "\r\n"))),
    ];
    for bytes in saved {
        assert_eq!(Phrasebook::read(&bytes).unwrap(), book());
    }
}

#[test]
fn a_mistake_is_named_by_its_row() {
    let header = "english,translation\nyes,oui\n";
    for (row, expected) in [
        ("Find {}.,Cherche.", "row 3: the translation lacks a place"),
        ("Look.,Regarde {}.", "row 3: the translation has a place"),
        ("yes,si", "rows 2 and 3"),
        (",non", "row 3 has a translation and no English"),
        ("Well, well,Bon", "line 3 has 3 values"),
    ] {
        let found = problem(&format!("{header}{row}\n"));
        assert!(found.contains(expected), "{found}");
    }
    assert!(problem("yes,oui\n").contains("first row"));
}

#[test]
fn a_clinics_rows_win_one_by_one_and_the_old_word_for_stop_is_still_heard() {
    let rows = [("stop", "Pouce"), ("Wave your hand!", "Salue !")];
    let french = with_games("fr", &rows);
    assert_eq!(french.games.row("yes"), Some("oui"));
    assert_eq!(french.words.postures["wave"].1, "Salue !");
    assert!(french.words.is_stop("pouce"));
    let heard = french.words.variants_of("Pouce");
    assert!(heard.contains(&"stop".into()) && heard.contains(&"arrête".into()));
}

#[test]
fn a_new_language_needs_only_its_spreadsheet() {
    let rows = [
        ("English", "Deutsch"),
        ("yes", "ja"),
        ("stop", "halt"),
        ("Hooray!", "Hurra!"),
    ];
    let german = with_games("de", &rows);
    assert_eq!(german.name(), "Deutsch");
    assert_eq!(german.words.praise, ["Hurra!"]);
    assert_eq!(german.words.common, ["ja"]);
    assert_eq!(german.words.variants_of("halt"), ["stop"]);
}
