//! The menu in the wall's language, and languages to and from a stick.

use game::{Language, Phrasebook, Words};

use super::{Kiosk, PASSWORD, PIN, plug, unzipped};
use crate::support::Room;
use crate::waiting::wait_until;

const FRENCH: &str = "sticks/a/playwall-languages/fr";

pub(super) fn room_in(language: &str) -> Room {
    let room = Room::new();
    let memory = format!(r#"{{"format": 1, "language": "{language}"}}"#);
    room.write("data/wall.json", memory);
    room
}

/// A French wall with a stick in it, at the page for languages.
fn french_wall() -> (Room, Kiosk) {
    let room = room_in("fr");
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.press("F1").sees("Choisissez un code PIN");
    kiosk.types(PIN).types(PIN).sees("Notez ceci");
    kiosk.choose("OK", "Qui joue");
    plug(&room, "a", &[]);
    kiosk.choose("Langue", "La langue du mur");
    (room, kiosk)
}

/// Text as Excel saves it in western Europe.
fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |letter: char| match letter {
        '…' => 0x85,
        '’' => 0x92,
        '“' => 0x93,
        '”' => 0x94,
        'œ' => 0x9c,
        other => u8::try_from(other).unwrap(),
    };
    text.chars().map(byte).collect()
}

impl Kiosk {
    /// Takes French from the stick, and waits for a screen with `outcome` on it.
    #[track_caller]
    fn takes_french(&mut self, outcome: &str) -> &mut Self {
        self.choose("Charger une langue", "Quelle langue")
            .choose("playwall-languages/fr", outcome)
    }
}

#[test]
fn the_menu_follows_the_walls_language_and_what_is_stored_or_typed_does_not() {
    let room = Room::new();
    room.does("child add c07 --name Back");
    let id = room.plays_as("c07");
    let show = format!("sessions show {id}");
    let printed = room.does(&show);
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk
        .first_menu()
        .choose("Language", "The wall's language")
        .choose("The wall's language", "Français")
        .choose("Français", "La langue du mur")
        .choose("Retour", "Qui joue")
        .choose("Enfants et objectifs", "Back (c07)")
        .choose("Back (c07)", r#"["Prénom","Back"]"#)
        .choose("Séances", "Back (c07), simulé");
    let session = kiosk.screen["rows"][0][0].as_str().unwrap().to_owned();
    kiosk
        .choose(&session, "a joué à mimesis")
        .choose("Essais et scores", "tentative 1");
    assert!(kiosk.shows("réussi") && !kiosk.shows("matched"));
    kiosk.press("Escape Escape Escape").sees("Prénom");

    plug(&room, "a", &[]);
    kiosk
        .choose("Exporter son rapport", "Un mot de passe")
        .choose("Saisir", "Choisissez un mot de passe")
        .types(PASSWORD)
        .types(PASSWORD)
        .sees("7-Zip");
    drop(kiosk);
    let exported: String = unzipped(&room, "export").into_values().collect();
    assert!(exported.contains("Matched") && !exported.to_lowercase().contains("réussi"));
    assert_eq!(room.does(&show), printed);
}

/// Every row of this language is the English with a mark at its end. So a text that was left out of
/// the phrasebook shows by having none.
#[test]
fn no_page_has_a_title_or_a_row_that_cannot_be_translated() {
    let room = room_in("xx");
    let mut rows = Vec::new();
    for (english, _) in Language::built_in("fr").unwrap().menu.rows() {
        rows.push((english.to_owned(), format!("{english}~")));
    }
    let rows = rows.iter().map(|(english, marked)| (&**english, &**marked));
    room.write("data/languages/xx/menu.csv", Phrasebook::write(rows));
    room.does("child add c07 --name Robin~");
    room.stored("c07", "2020-03-01", "mx");
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.first_menu();
    for (row, then) in [
        ("Plan the session", "Play this plan"),
        ("Back", "Who is playing"),
        ("Stick, exports", "Back up"),
        ("Back~", "Who is playing"),
        ("Sound and camera", "Volume"),
        ("Play zone", "Narrower"),
        ("Back", "Volume"),
        ("Back", "Who is playing"),
        ("Language", "Save a language"),
        ("Back", "Who is playing"),
        ("Machine's health", "Version"),
        ("Back", "Who is playing"),
        ("First-start guide", "Go through"),
        ("Back", "Who is playing"),
        ("Caseload", "Export this list"),
        ("Back", "Who is playing"),
        ("Children and goals", "Add a child"),
        ("Robin", "How they play"),
        ("How Max teaches", "Prompting"),
        ("Prompting", "time delay"),
        ("Back", "Arm to work"),
        ("Back", "How they play"),
        ("Rewards and stickers", "Token board"),
        ("Back", "How they play"),
        ("Goals", "New goal"),
        ("New goal", "Which goal"),
        ("Standing on one leg", "Where it stands"),
        ("What is measured", "Repetitions"),
        ("Back", "Where it stands"),
        ("Attainment scale", "Levels"),
        ("Back", "Where it stands"),
        ("Back", "New goal"),
        ("Back", "How they play"),
        ("Write up", "Read the progress note"),
        ("Back", "How they play"),
        ("Consent", "Keeping records"),
        ("Back", "How they play"),
        ("How they play", "Plays seated"),
        ("Never show", "jump"),
    ] {
        kiosk.choose(row, then);
        let rows = kiosk.screen["rows"].as_array().unwrap();
        let labels = rows.iter().map(|row| &row[0]);
        for text in labels.chain([&kiosk.screen["title"]]) {
            let text = text.as_str().unwrap();
            assert!(text.contains('~') || text == "Playwall", "{text}");
        }
    }
}

#[test]
fn a_reward_is_refused_in_the_walls_language() {
    let (room, mut kiosk) = french_wall();
    room.does("child add c1 --name Robin");
    room.write("sticks/a/Train, 2.mp3", "not a song");
    kiosk
        .choose("Retour", "Qui joue")
        .choose("Enfants et objectifs", "Robin")
        .choose("Robin", r#"["Objectifs","0 objectif"]"#)
        .choose("Récompenses", "Tableau de jetons")
        .choose("Récompense depuis", "Quel fichier")
        .choose("Train", "Train, 2.mp3 ne peut pas servir de récompense");
    assert!(kiosk.shows("Apportez une image"), "{}", kiosk.screen);
}

#[test]
fn a_childs_language_is_chosen_in_their_profile_and_the_menu_keeps_the_walls() {
    let room = Room::new();
    room.does("child add c07 --name Robin");
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    kiosk
        .first_menu()
        .choose("Children", "Add a child")
        .choose("Robin", "How they play")
        .choose("How they play", r#"["Language","the wall's"]"#)
        .choose("Language", "Español")
        .choose("Español", r#"["Language","Español"]"#)
        .press("Escape Escape Escape")
        .sees("Who is playing")
        .lets_play("Robin", "Until");
    wait_until("Max greets in Spanish", || {
        room.logs().any(|log| log.contains("Soy Max"))
    });
    kiosk.menu();
    assert!(kiosk.shows(r#"["Language","English"]"#));
}

#[test]
fn a_language_is_corrected_in_a_spreadsheet_and_the_corrections_can_be_undone() {
    let (room, mut kiosk) = french_wall();
    kiosk
        .choose("Enregistrer une langue", "Quelle langue")
        .choose("Français", "playwall-languages/fr")
        .choose("OK", "La langue du mur");
    let menu = room.text(format!("{FRENCH}/menu.csv"));
    assert!(menu.starts_with("\u{feff}english;translation\r\n"));
    kiosk
        .takes_french("Français : 0 traduction nouvelle ou modifiée.")
        .choose("OK", "La langue du mur");
    assert!(!room.path("data/languages").exists());

    let corrected = menu[3..].replace("\"La langue du mur\"", "La langue du cœur, l’écran");
    room.write(&format!("{FRENCH}/menu.csv"), windows_1252(&corrected));
    room.edit(
        &format!("{FRENCH}/games.csv"),
        "Je suis Max.",
        "Moi, c'est Max.",
    );
    kiosk
        .takes_french("Français : 2 traductions")
        .choose("OK", "La langue du cœur, l’écran");
    // Only what differs is stored, so an upgrade still improves the rest.
    assert_eq!(room.text("data/languages/fr/menu.csv").lines().count(), 2);
    let log = room.play("mimesis", "puppet:silent", &[]);
    assert!(log.said()[0].contains("Moi, c'est Max."));

    // A file with one row leaves the earlier corrections alone.
    let rows = "english,translation\nBack,Revenir\nBakc,Revenir\n";
    room.write(&format!("{FRENCH}/menu.csv"), rows);
    room.write(&format!("{FRENCH}/menu.xlsx"), "");
    kiosk.takes_french("Français : 1 traduction");
    assert!(kiosk.shows("ne dit jamais « Bakc »") && kiosk.shows("menu.xlsx n'a pas été lu"));
    kiosk.choose("OK", "Revenir");
    assert!(kiosk.shows("La langue du cœur"));

    kiosk
        .choose("Français : annuler", "Retirer les mots")
        .choose("Oui", "La langue du mur");
    assert!(!room.path("data/languages/fr").exists());
}

#[test]
fn a_file_with_a_mistake_is_refused_in_the_walls_language_and_nothing_is_stored() {
    let (room, mut kiosk) = french_wall();
    kiosk
        .choose("Charger une langue", "ne contient aucune langue")
        .choose("OK", "La langue du mur");
    room.write(
        &format!("{FRENCH}/games.csv"),
        "english;translation\nyes;ouais\n",
    );
    for (text, problem) in [
        (
            "english;translation\nBack;Revenir\nMenu: {key};Menu\n",
            "menu.csv : ligne 3 : il manque à la traduction un emplacement entre accolades de « Menu: {key} »",
        ),
        (
            "english;translation\nBack;Revenir\nBack;Reculer\n",
            "les lignes 2 et 3 traduisent « Back » différemment",
        ),
        (
            "english;translation\nThe camera is {metres} m up, which is low. Raise it to about 1 m.;Trop bas\n",
            "ligne 2 : il manque à la traduction un emplacement",
        ),
        ("english;translation\nBack;?????\n", "CSV UTF-8"),
        ("Back;Revenir\n", "il lui manque les colonnes"),
        ("PK\x03\x04", "c'est un classeur"),
    ] {
        room.write(&format!("{FRENCH}/menu.csv"), text);
        kiosk.takes_french("Rien n'a changé");
        assert!(kiosk.shows(problem), "{}", kiosk.screen);
        kiosk.choose("OK", "La langue du mur");
        assert!(!room.path("data/languages").exists());
    }
}

#[test]
fn a_new_language_is_begun_on_the_wall_and_comes_back_on_a_stick() {
    let room = Room::new();
    room.write(
        "own/own.acta",
        r#"State "A" { MaxSays("Feed the okapi."); }"#,
    );
    room.does("import own");
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.first_menu();
    plug(&room, "a", &[]);
    kiosk
        .choose("Language", "Save a language")
        .choose("Save a language", "A new language")
        .choose("A new language", "code")
        .types("DE")
        .sees("own speakers")
        .types("Deutsch")
        .sees("playwall-languages/de")
        .choose("OK", "Save a language");
    let folder = "sticks/a/playwall-languages/de";
    let fill_in = |file: &str, english: &str, german: &str| {
        let empty = format!("\n\"{english}\",\"\"");
        room.edit(
            &format!("{folder}/{file}"),
            &empty,
            &format!("\n{english},{german}"),
        );
    };
    fill_in("menu.csv", "The wall's language", "Sprache der Wand");
    fill_in("games.csv", "Feed the okapi.", "Füttere das Okapi.");
    fill_in("games.csv", "again", "nochmal");
    let farewell = Words::usual().farewell;
    fill_in("games.csv", &farewell, "Tschüss!");
    kiosk
        .choose("Take a language", "Which language?")
        .choose("playwall-languages/de", "Deutsch: 5 translations");
    assert!(kiosk.shows("stay in English") && kiosk.shows("mimesis") && !kiosk.shows("own,"));
    kiosk
        .choose("OK", "Deutsch: remove")
        .choose("The wall's language", "Français")
        .choose("Deutsch", "Sprache der Wand");
    assert!(
        kiosk.shows("Save a language"),
        "what has no row is in English"
    );
    assert!(
        room.does("lines own --language de")
            .contains("Füttere das Okapi.")
    );
    kiosk
        .choose("Deutsch: remove", "Remove the clinic's words?")
        .choose("Yes", r#"["The wall's language","English"]"#);
}

#[test]
fn a_stick_that_is_plugged_in_offers_its_language_behind_the_pin() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.first_menu();
    let rows = "english,translation\nTherapist's menu,Staff menu\n";
    plug(&room, "a", &[("Playwall-Languages/EN/Menu.csv", rows)]);
    kiosk
        .choose("Play", "play")
        .sees("Games on the stick")
        .choose("Take a language", "\"PIN\"")
        .types(PIN)
        .sees("Which language?")
        .choose("playwall-languages/en", "English: 1 translation")
        .choose("OK", "Staff menu");
}

#[test]
fn a_game_that_was_written_for_one_language_follows_the_walls() {
    let room = Room::new();
    for name in ["animals", "animals-fr"] {
        room.install(name, super::OPEN_ENDED);
    }
    let memory = r#"{"format": 1, "language": "es", "game": "animals"}"#;
    room.write("data/wall.json", memory);
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk.press("F1").sees("Elija un PIN").types(PIN).types(PIN);
    kiosk
        .sees("Anote esto")
        .choose("Aceptar", "Quién juega")
        .choose("Idioma", "El idioma de la pared")
        .choose("El idioma de la pared", "Français")
        .choose("Français", "La langue du mur")
        .choose("Retour", r#"["Jeu","animals-fr"]"#)
        .choose("Langue", "La langue du mur")
        .choose("La langue du mur", "Français")
        .choose("English", "Save a language")
        .back(r#"["Game","animals"]"#);
}
