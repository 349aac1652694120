//! The progress note and the parent's page, on logs whose every try is known.

use std::collections::BTreeSet;

use game::content::{self, Library};
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use super::AWKWARD;
use super::page::Page;
use crate::support::{Room, json_lines};

const FIRST_DAY: Date = date(2020, 3, 2);

/// A try at `posture` for each letter: matched alone, x for missed, g for matched after a glow, or
/// h for matched with an adult's help.
fn tries(posture: &str, letters: &str) -> Vec<Value> {
    let trial = |letter| {
        json!({"event": "trial", "posture": posture, "level": 1, "hinted": letter == 'g',
            "helped": letter == 'h', "outcome": if letter == 'x' { "missed" } else { "matched" }})
    };
    letters.chars().map(trial).collect()
}

impl Room {
    /// Stores two minutes of `game` that c07 played so many `weeks` after the first day. The games
    /// of one day are one visit.
    fn played(&self, weeks: usize, game: &str, mut lines: Vec<Value>) -> String {
        let day = FIRST_DAY + (weeks as i32).weeks();
        let minute = self.logs().count();
        let id = format!("{}-10{minute:02}00-{game}", day.strftime("%Y%m%d"));
        let first = json!({"event": "session", "format": 1, "start": format!("{day}T10:{minute:02}:00+01:00"),
            "game": game, "child": "c07", "source": "camera", "visit": day.to_string(), "therapist": "Lead",
            "profile": {"prompting": "time-delay", "work_arm": "left"}});
        lines.insert(0, first);
        for (line, number) in lines.iter_mut().zip(0..) {
            line["t"] = number.into();
        }
        lines.push(json!({"t": 120, "event": "end", "reason": "finished"}));
        let lines: Vec<String> = lines.iter().map(|line| format!("{line}\n")).collect();
        self.write(&format!("data/sessions/{id}/log.jsonl"), lines.concat());
        id
    }

    /// Zoë copied `posture` alone so many times in ten, week by week.
    fn after_weeks_of(posture: &str, matches: &[usize]) -> Self {
        let room = Self::with_zoe();
        for (week, &matched) in matches.iter().enumerate() {
            let letters = "m".repeat(matched) + &"x".repeat(10 - matched);
            room.played(week, "mimesis", tries(posture, &letters));
        }
        room
    }

    fn parents_page(&self, flags: &str) -> Page {
        self.report(format!("--child c07 --for parent {flags}").trim())
    }

    fn note(&self, subject: &str) -> String {
        self.does(&format!("report {subject} --for note --out note.txt"));
        self.text("note.txt")
    }
}

impl Page {
    /// The words of the section with this class.
    fn part(&self, class: &str) -> String {
        let (_, rest) = self
            .0
            .split_once(&format!("<section class=\"{class}\">"))
            .unwrap();
        let (section, _) = rest.split_once("</section>").unwrap();
        Page(format!("</head>{section}")).text()
    }

    fn words(&self) -> String {
        ["played", "news", "home"].map(|it| self.part(it)).join(" ")
    }

    #[track_caller]
    fn assert_part_has(&self, class: &str, texts: &[&str]) {
        let part = self.part(class);
        for text in texts {
            assert!(part.contains(text), "{text:?} is not in: {part}");
        }
    }

    /// The built-in postures whose commands are titles of the ideas.
    fn postures_to_try(&self) -> Vec<&'static str> {
        let ideas = self.part("home");
        let all = Library::builtin().postures();
        let named = all.filter(|posture| ideas.contains(&posture.command));
        named.map(|posture| posture.name.as_str()).collect()
    }
}

#[test]
fn a_note_covers_one_whole_visit_with_goals_as_they_stood_that_day() {
    let room = Room::after_weeks_of("wave", &[2]);
    room.does("child goal c07 Waving --postures wave --percent 50 --sessions 2");
    room.does("child goal c07 Lift --measure shoulder --side left --target 120 --scale usual");
    let first = room.played(1, "mimesis", tries("wave", "mmmxgh"));
    let mut bubbles = tries("reach", "m");
    bubbles.push(json!({"event": "measures", "flat": true, "degrees": {"left-shoulder": 95.6}}));
    let second = room.played(1, "bubbles", bubbles);
    room.played(2, "mimesis", tries("wave", "mmmm"));
    room.run(&[
        "sessions",
        "set",
        &second,
        "--note",
        "Cheerful. Zoë asked for more.",
    ])
    .ok();

    let note = room.note(&first);
    assert_eq!(note, room.note(&second));
    assert!(note.is_ascii() && !note.contains("  "), "{note}");
    insta::assert_snapshot!(note);

    let latest = room.note("--child c07 --names");
    assert!(latest.starts_with("Progress note: Zoë Martin (c07)\nDate: 16 Mar 2020"));
    assert!(latest.contains("Today: 4 of 4 (100%), target met.") && !latest.contains("Cheerful"));
    assert!(latest.contains("Mastered on 16 Mar 2020"), "{latest}");
    assert!(room.does("audit").contains("progress note"));
}

#[test]
fn a_parent_hears_of_change_only_where_it_is_more_than_noise() {
    let rising = Room::after_weeks_of("one-leg", &[1, 2, 1, 4, 5, 8, 7, 8]);
    let growth = "About 8 times in 10, up from 1.";
    rising
        .parents_page("")
        .assert_part_has("news", &["Getting better Copying Max", growth]);
    rising.does("child goal c07 Stance --postures one-leg --percent 70");
    rising
        .parents_page("")
        .assert_part_has("news", &["Goal reached! Stand on one leg"]);
    let early = rising.parents_page("--to 2020-03-16");
    early.assert_part_has("news", &["too soon to tell"]);

    let level = Room::after_weeks_of("one-leg", &[3, 4, 3, 3, 4, 3, 5, 4]);
    // A goal that was met from the start, weeks ago, is neither new nor a gain.
    level.does("child goal c07 Easy --percent 20");
    let level = level.parents_page("");
    level.assert_part_has("news", &["about the same"]);
    let falling = Room::after_weeks_of("one-leg", &[8, 7, 8, 5, 4, 1, 2, 1]);
    falling.does("child goal c07 Stance --postures one-leg --percent 70 --probe 0");
    let falling = falling.parents_page("");
    falling.assert_part_has("news", &["harder lately"]);
    for page in [early, level, falling] {
        let news = page.part("news");
        assert!(
            ["good news", "Getting better", "Goal reached"]
                .iter()
                .all(|it| !news.contains(it)),
            "{news}"
        );
    }
}

#[test]
fn a_posture_is_news_when_it_is_first_done_alone_after_an_earlier_day_of_help() {
    let room = Room::with_zoe();
    room.played(
        0,
        "mimesis",
        [tries("clap", "gx"), tries("wave", "m"), tries("bow", "x")].concat(),
    );
    room.played(
        1,
        "mimesis",
        [tries("clap", "m"), tries("wave", "m"), tries("bow", "h")].concat(),
    );
    // One match may be luck.
    room.parents_page("").assert_lacks("for the first time");
    room.played(2, "mimesis", tries("clap", "m"));
    let page = room.parents_page("");
    let items =
        "Done alone for the first time Clap your hands! 9 Mar 2020 Can do alone Wave your hand!";
    assert!(page.part("news").ends_with(items), "{}", page.part("news"));
    // Clapping is what she can nearly do.
    assert!(page.postures_to_try().contains(&"clap"));
    room.played(3, "mimesis", tries("clap", "x"));
    room.parents_page("").assert_lacks("for the first time");
}

#[test]
fn a_goal_that_was_met_from_the_start_is_no_good_news() {
    let room = Room::after_weeks_of("wave", &[5, 6, 5, 5]);
    room.does("child goal c07 Easy --percent 50");
    let page = room.parents_page("");
    page.assert_part_has("news", &["about the same"]);
    page.assert_lacks("Goal reached");
    room.played(4, "mimesis", tries("wave", "xmx"));
    room.parents_page("")
        .assert_part_has("news", &["Can sometimes do alone Wave your hand!"]);
}

#[test]
fn a_note_says_when_a_goals_figure_comes_from_other_play_that_day() {
    let room = Room::after_weeks_of("wave", &[5]);
    room.does("child goal c07 Waving --postures wave");
    for (lines, today) in [
        (
            tries("clap", "m"),
            "5 of 10 (50%) (from earlier play today, not this visit)",
        ),
        (
            tries("wave", "mm"),
            "7 of 12 (58%) (with earlier play today)",
        ),
    ] {
        let id = room.played(0, "mimesis", lines);
        room.change_log(&id, |log| {
            log.replace("\"visit\":\"", &format!("\"visit\":\"{id}"))
        });
        let note = room.note(&id);
        assert!(note.contains(today), "{note}");
    }
}

#[test]
fn the_ideas_follow_the_goals_and_obey_every_limit() {
    let room = Room::with_zoe();
    let nearly = [
        "jumping-jack",
        "arms-up",
        "touch-toes",
        "kick",
        "wave",
        "lean",
    ];
    room.played(0, "mimesis", nearly.map(|it| tries(it, "xm")).concat());
    room.does("child goal c07 Stance --measure hold --postures one-leg --side left --target 5");
    room.does("child goal c07 Lift --measure shoulder --side right --target 120");
    let aimed = [
        "Stand on one leg",
        "standing on the left leg",
        "High five",
        "Let the right arm do",
    ];
    room.parents_page("").assert_part_has("home", &aimed);
    room.does("child goal c07 Lift --remove");

    let under = |limits: &str| {
        room.does("child set c07 --seated=no --leave-out none --forbid none --work-arm none");
        room.does(&format!("child set c07 {limits}"));
        room.parents_page("")
    };
    // Kicking is done on one leg, and a star jump leaves the floor.
    let forbidding = under("--forbid one-leg,jump,arms-up");
    assert_eq!(forbidding.postures_to_try(), ["lean", "wave"]);
    let one_armed = under("--seated --leave-out right-arm,trunk");
    assert_eq!(one_armed.postures_to_try(), ["air-circle", "wave"]);
    let tips = "Let the left arm do the work. Play sitting down";
    assert_eq!(one_armed.part("home").matches(tips).count(), 2);
    let working = under("--seated --forbid arms-up,lean --work-arm left");
    assert_eq!(working.part("home").matches(tips).count(), 2);
    let still = under("--seated --leave-out left-arm,right-arm,trunk");
    still.assert_part_has("home", &["You lead, I follow", "Sing, stop, sing again"]);
}

#[test]
fn every_built_in_game_and_posture_has_its_own_words() {
    let home = include_str!("../../../../content/home.ron");
    let games = content::game_names().filter(|name| content::alias(name).is_none());
    let built_in: BTreeSet<&str> = games.chain(Library::builtin().names()).collect();
    let keys = home
        .lines()
        .filter_map(|line| line.trim().strip_prefix('"')?.split_once("\": ("));
    assert_eq!(
        keys.map(|(name, _)| name).collect::<BTreeSet<_>>(),
        built_in
    );
}

#[test]
fn a_therapists_own_posture_gets_the_general_idea_under_its_own_command() {
    let room = Room::with_zoe();
    room.write("own/game.acta", crate::support::asking_for("salute"));
    room.write(
        "own/salute.ron",
        r#"(description: "I salute.", command: "Salute, like a sailor!", matters: ["arm"],
            pose: (arm: (upper: (out: 1), lower: (up: 1))), checks: [Points(limb: "arm", within_deg: 30)])"#,
    );
    room.session("own --source puppet:able --child c07");
    room.does("child goal c07 Salute --postures salute --game own");
    let page = room.parents_page("");
    page.assert_part_has("home", &["Salute, like a sailor! Show it slowly"]);
    assert!(page.0.contains("no real child"));
}

#[test]
fn the_page_is_in_the_familys_language_and_has_a_name_only_if_asked() {
    let room = Room::after_weeks_of("one-leg", &[1, 2, 1, 4, 5, 8, 7, 8]);
    let english = room.parents_page("");
    assert!(!english.0.contains("Zoë") && english.0.contains("Your child plays with Max"));
    for jargon in ["%", "prompt", "trial", "one-leg", "imesis"] {
        assert!(!english.words().contains(jargon), "{jargon}");
    }
    room.does("child set c07 --language fr");
    let french = room.parents_page("--names");
    assert!(french.0.contains("lang=\"fr\"") && french.0.contains("Zoë Martin joue avec Max"));
    french.assert_part_has("played", &["Fais comme Max"]);
    french.assert_part_has("news", &["Environ 8 fois sur 10"]);
    let spanish = room.parents_page("--language Spanish");
    spanish.assert_part_has("home", &["Sois flamencos"]);
    for page in [french, spanish] {
        assert!(
            [" the ", " and ", " your "]
                .iter()
                .all(|it| !page.words().contains(it))
        );
    }
    assert!(room.does("audit").contains("parent's page with names"));

    room.write(
        "data/languages/de/menu.csv",
        "english,translation\nWhat is new,Das ist neu\n",
    );
    let page_in = |code| {
        room.run(&[
            "report",
            "--child",
            "c07",
            "--for",
            "parent",
            "--out",
            "p.html",
            "--language",
            code,
        ])
    };
    assert_eq!(page_in("fr").err, "");
    let german = page_in("de");
    assert!(
        german
            .err
            .contains("Part of the page is in English, since de lacks rows"),
        "{}",
        german.err
    );
    assert!(room.text("p.html").contains("Das ist neu"));
    page_in("xx").refuses(&["no language called \"xx\"", "fr (Français)"]);
}

#[test]
fn a_page_that_cannot_be_made_is_refused_with_a_remedy() {
    let room = Room::with_zoe();
    for (line, remedy) in [
        ("--for parent", "--child ID"),
        ("last --for parent", "in place of the session"),
        ("--for parent --child c07", "after they have played"),
        ("--for parent --child c70", "there is no child called"),
        ("--for parent --child guest", "sessions move"),
        ("--for note", "name one of its sessions"),
        ("--for note --child c07", "no such session"),
        ("--for scorer", "name it"),
        ("--for caseload --child c07", "leave out --child"),
        ("--child c07 --language fr", "add --for parent"),
    ] {
        let args: Vec<&str> = ["report", "--out", "p.html"]
            .into_iter()
            .chain(line.split(' '))
            .collect();
        room.run(&args).refuses(&[remedy]);
    }
    assert!(!room.path("p.html").exists());
}

#[test]
fn the_longest_page_fits_one_sheet_of_a4_or_letter() {
    let room = Room::with_zoe();
    let rising = [0, 0, 0, 0, 8, 8, 8, 8];
    for (week, matched) in rising.into_iter().enumerate() {
        let letters = "m".repeat(matched) + &"x".repeat(10 - matched);
        let postures = ["arms-out", "lean", "air-circle"];
        room.played(
            week,
            "mimesis",
            postures.map(|it| tries(it, &letters)).concat(),
        );
    }
    let own_game = "a-very-long-name-for-one-of-the-clinics-own-games";
    for game in [
        own_game,
        "animal-moves",
        "bubbles",
        "reef",
        "macaroni",
        "washing-hands",
        "statues",
    ] {
        room.played(7, game, Vec::new());
    }
    room.does("child goal c07 Lift --measure shoulder --side left --target 120");
    room.does("child goal c07 Tree --measure hold --postures lean --target 5");
    for posture in ["arms-out", "lean", "air-circle"] {
        room.does(&format!(
            "child goal c07 {posture} --postures {posture} --percent 70"
        ));
    }
    let name = format!("{AWKWARD} {}", "W".repeat(59 - AWKWARD.len()));
    room.run(&["child", "set", "c07", "--seated", "--name", &name])
        .ok();
    let pages = ["es", "fr"].map(|code| {
        let page = room.parents_page(&format!("--names --language {code}"));
        assert!(!page.0.contains("<b>") && page.0.matches("class=\"reached\"").count() == 3);
        room.write(&format!("{code}.html"), page.0);
        format!("{code}.html")
    });

    let printed = json_lines(&room.browse("print_pages.py", &[&pages[0], &pages[1]]));
    assert_eq!(printed.len(), 2);
    for page in printed {
        assert_eq!(page["violations"], json!([]));
        assert_eq!(page["broken_pictures"], 0);
        for fit in [&page["A4"], &page["Letter"]] {
            assert!(
                fit["sheets"] == 1 && fit["overflowing"] == json!([]),
                "{page}"
            );
            assert!(fit["picture_mm"].as_f64().unwrap() > 25.0, "{page}");
        }
    }
}
