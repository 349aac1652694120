//! Games played in the child's language.

use std::collections::BTreeSet;
use std::sync::Arc;

use game::{
    Cue, Event, GameFiles, Instruction, Language, Package, Phrasebook, Profile, Rehearsal, Temper,
    Whereabouts, content,
};

use crate::harness::STEP;

/// Words that no Spanish or French line has, and that few English lines are without.
const ENGLISH: &str = "the you your and is it it's to my of with let's i i'm we this that or do \
    who what here look yes again hello good well done hand hands up";

#[derive(Clone, Copy, Debug)]
enum Child {
    Of(Temper),
    /// Gives each answer and chooses each thing in turn, right or wrong, and strays once.
    Muddled,
}

/// What a child met in one session.
#[derive(Default)]
struct Met {
    events: Vec<Event>,
    lines: Vec<String>,
    answers: BTreeSet<String>,
}

fn checked(files: GameFiles) -> Package {
    let checked = Package::check(files);
    assert_eq!(checked.errors, [""; 0]);
    checked.package.unwrap()
}

fn in_language(game: &Package, code: &str) -> Arc<Package> {
    let language = Language::built_in(code).unwrap();
    assert_eq!(game.lacks(&language), [""; 0], "{}", game.files.name);
    Arc::new(game.translated(&language).unwrap())
}

fn own_game(script: &str, rows: &[(&str, &str)]) -> Package {
    let mut files = GameFiles::new("own", "own.acta", script.as_bytes());
    let sheet = Phrasebook::write(rows.iter().copied());
    files.add("Languages/FR/Games.csv", sheet.into());
    checked(files)
}

fn play(package: &Arc<Package>, profile: Profile, child: Child, seed: u64) -> Met {
    let temper = match child {
        Child::Of(temper) => temper,
        Child::Muddled => Temper::Still,
    };
    let mut rehearsal = Rehearsal::new(package.clone(), profile, temper, seed);
    let mut met = Met::default();
    for step in 0..30_000 {
        if matches!(child, Child::Muddled) && step % 50 == 0 {
            muddle(&mut rehearsal, step / 50);
        }
        let output = rehearsal.step(STEP);
        let offered = rehearsal.game.listening_for();
        met.answers.extend(offered.into_iter().map(String::from));
        for cue in output.cues {
            if let Cue::Say { text, .. } = cue {
                met.lines.push(text);
            }
        }
        met.events
            .extend(output.events.into_iter().map(|line| line.event));
        if matches!(met.events.last(), Some(Event::End { .. })) {
            break;
        }
    }
    met
}

fn muddle(rehearsal: &mut Rehearsal, turn: usize) {
    match turn {
        10 => rehearsal.act(&Instruction::Go(Whereabouts::TooFar)),
        13 => rehearsal.act(&Instruction::Go(Whereabouts::InPlace)),
        _ => {}
    }
    let scene = rehearsal.game.scene();
    let mut choices = Vec::new();
    for bubble in scene.bubbles.into_iter().filter(|it| !it.is_stop()) {
        choices.push(Instruction::Say(bubble.word));
    }
    // The invitation is accepted, or there would be nothing to hear.
    if rehearsal.game.state_name() == Some("Invite") {
        choices.truncate(1);
    }
    for target in scene.world.into_iter().flat_map(|world| world.targets) {
        choices.push(Instruction::Choose(target.name));
    }
    if !choices.is_empty() && !rehearsal.game.max_is_busy() {
        rehearsal.act(&choices[turn % choices.len()]);
    }
}

fn left_out(met: &Met) -> Vec<&Event> {
    let is_left_out = |event: &&Event| matches!(event, Event::Note { label, .. } if label.contains("translation"));
    met.events.iter().filter(is_left_out).collect()
}

fn assert_every_game_is_in(code: &str) {
    let children = [
        Child::Of(Temper::Able),
        Child::Of(Temper::NeedsHelp),
        Child::Of(Temper::Still),
        Child::Of(Temper::Wanders),
        Child::Of(Temper::Silent),
        Child::Muddled,
    ];
    let mut heard = BTreeSet::new();
    for name in content::game_names().filter(|name| content::alias(name).is_none()) {
        let package = in_language(&checked(content::game(name).unwrap()), code);
        assert_eq!(package.words.language, code);
        for (seed, child) in (1..).zip(children) {
            let met = play(&package, Profile::default(), child, seed);
            assert_eq!(left_out(&met), [&Event::Session; 0], "{name} {child:?}");
            assert!(met.lines.len() > 1, "{name} {child:?}");
            heard.extend(met.lines.into_iter().chain(met.answers));
        }
        heard.extend(package.fixed_lines());
    }
    for text in &heard {
        let folded = text.to_lowercase();
        let mut words = folded.split(|letter: char| !letter.is_alphabetic() && letter != '\'');
        let is_english = |word| ENGLISH.split_whitespace().any(|known| known == word);
        assert!(!words.any(is_english), "{text}");
    }
    assert!(heard.len() > 200, "{}", heard.len());
}

#[test]
fn all_that_every_game_says_to_every_kind_of_child_is_in_spanish() {
    assert_every_game_is_in("es");
}

#[test]
fn all_that_every_game_says_to_every_kind_of_child_is_in_french() {
    assert_every_game_is_in("fr");
}

/// A session meets only some of a world's things, and a clinic's task may use any object.
#[test]
fn every_species_and_every_object_has_its_rows() {
    let reef = content::game("reef").unwrap();
    let (_, imported) = reef.all().find(|it| it.0 == game::IMPORTED_WORLD).unwrap();
    let mut lines = Vec::new();
    for line in str::from_utf8(imported).unwrap().lines() {
        let Some((_, rest)) = line.split_once("\"homes\": ") else {
            continue;
        };
        let species = line.split('"').nth(1).unwrap();
        lines.extend([species.to_owned(), format!("Look for the {species}.")]);
        if let Some((_, quests)) = rest.split_once("\"quests\": \"") {
            let quests = quests.split('"').next().unwrap().split(", ");
            lines.extend(quests.map(|quest| format!("Take a photo of the {species} {quest}!")));
        }
    }
    let objects = include_str!("../../../../content/tasks/objects.world.ron");
    for rest in objects.split("say: \"").skip(1) {
        let say = rest.split('"').next().unwrap();
        lines.push(say.replace("{target}", "soap").replace("{tool}", "cup"));
    }
    for family in objects.split("\n        \"").skip(1) {
        if family.contains("\"width\"") {
            lines.push(format!("the {}", family.split('"').next().unwrap()));
        }
    }
    assert!(lines.len() > 70, "{}", lines.len());
    for code in ["es", "fr"] {
        let book = Language::built_in(code).unwrap().games;
        let lacking = lines.iter().filter(|it| book.translate_fully(it).is_none());
        assert_eq!(lacking.collect::<Vec<_>>(), [""; 0], "{code}");
    }
}

#[test]
fn the_built_in_languages_have_the_same_rows_and_can_be_read() {
    let english = |code| {
        let language = Language::new(code, &Default::default()).unwrap();
        let rows = language.games.rows();
        rows.map(|row| row.0.to_owned()).collect::<BTreeSet<_>>()
    };
    assert_eq!(english("es"), english("fr"));
}

#[test]
fn the_child_says_oui_and_the_script_hears_yes() {
    let package = in_language(&checked(content::game("mimesis").unwrap()), "fr");
    let mut rehearsal = Rehearsal::new(package, Profile::default(), Temper::Silent, 1);
    let mut state_after = |word: &str| {
        rehearsal.act(&Instruction::Say(word.into()));
        for _ in 0..100 {
            rehearsal.step(STEP);
        }
        let bubbles = rehearsal.game.scene().bubbles;
        let shown: Vec<&str> = bubbles.iter().map(|it| it.word.as_str()).collect();
        assert_eq!(shown, rehearsal.game.listening_for());
        let state = rehearsal.game.state_name().unwrap();
        format!("{state}: {}", shown.join(" "))
    };
    assert_eq!(state_after(""), "Invite: oui non stop");
    assert_eq!(state_after("yes"), "Invite: oui non stop");
    assert!(!state_after("oui").starts_with("Invite"));
}

#[test]
fn what_a_therapists_game_lacks_is_found_before_play() {
    let script = r#"var part = "your ear";
        State "A" {
            MaxSays("Good trying!");
            MaxSays("Touch " + part + "!");
            when (SpeechRecognized == "done" || SpeechRecognized == "yes") { part = "your toe"; NextState = "A"; }
        }"#;
    let french = Language::built_in("fr").unwrap();
    assert_eq!(
        own_game(script, &[]).lacks(&french),
        ["Touch {}!", "your ear", "your toe", "done"]
    );
    let rows = [
        ("Touch {}!", "Touche {} !"),
        ("your ear", "ton oreille"),
        ("your toe", "ton orteil"),
        ("done", "fini"),
        ("Good trying!", "Pas mal !"),
    ];
    let package = in_language(&own_game(script, &rows), "fr");
    let met = play(&package, Profile::default(), Child::Of(Temper::Able), 1);
    assert_eq!(met.lines[..2], ["Pas mal !", "Touche ton oreille !"]);
}

#[test]
fn a_task_lacks_one_row_for_each_object_of_its_own() {
    let mut files = GameFiles::for_task("own");
    let task = r#"Task "having a snack";
        Scene { Object "table"; Object "counter"; Object "peach" with: Is = "apple", In = "table"; }
        Do "put on" "counter" with: Using = "peach";"#;
    files.add("game.task", task.as_bytes().into());
    let lacking = checked(files).lacks(&Language::built_in("es").unwrap());
    assert_eq!(lacking, ["the peach", "having a snack"]);
}

#[test]
fn a_name_is_never_translated_and_english_is_never_said() {
    let script = r#"State "A" {
        MaxSays("Hello, " + ChildName + "!");
        MaxSays("Good trying! Look for " + CurrentState + ".");
        EndSession();
    }"#;
    let package = in_language(&own_game(script, &[("Hello, {}!", "Salut, {} !")]), "fr");
    let profile = Profile {
        name: Some("Blue".into()),
        ..Profile::default()
    };
    let met = play(&package, profile, Child::Of(Temper::Able), 1);
    assert_eq!(met.lines, ["Salut, Blue !", "Bel essai !"]);
    assert_eq!(left_out(&met).len(), 1);
}
