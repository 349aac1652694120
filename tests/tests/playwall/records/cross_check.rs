//! Every figure in the reports, against the same figure as `cross_check.sql` works it out from an
//! export.

use std::collections::BTreeMap;

use super::exports::Postgres;
use super::figures::QUIZ;
use super::groups::TURNS;
use super::page::Page;
use crate::support::Room;

/// Each visit: how many days ago it was, what was played, and the commands that followed.
const VISITS: [(i32, &str, &[&str]); 20] = [
    (
        70,
        "mimesis --child ann --source puppet:still --therapist Lead",
        &[],
    ),
    (
        60,
        "mimesis --child ann --source puppet:needs-help",
        &["correct last 1 --score 1", "correct last 5 --helped"],
    ),
    (
        50,
        "mimesis --child ann --source puppet:wanders",
        &[
            "correct last 3 --unscorable",
            "sessions set last --minutes 25",
        ],
    ),
    (
        50,
        "animal-moves --child ann --source puppet:able --therapist Lead",
        &["correct last 2 --score 0"],
    ),
    (45, "mimesis --child ann --source puppet:silent", &[]),
    (40, "quiz.acta --child ann --source puppet:able", &[]),
    (
        30,
        "mimesis --child ann --source puppet:able --plan a.plan",
        &[],
    ),
    (
        25,
        "turns.acta --child ann,dee --source puppet:out-of-turn+able",
        &[],
    ),
    (
        20,
        "max-says --child ann --source puppet:needs-help --therapist Student",
        &[],
    ),
    (
        19,
        "mimesis --child guest --source puppet:able",
        &["sessions move last ann"],
    ),
    (
        18,
        "washing-hands --child bob --source puppet:needs-help",
        &[],
    ),
    (
        17,
        "washing-hands --child bob --source puppet:able --help-level 1",
        &["correct last 2 --helped"],
    ),
    (
        16,
        "washing-hands --child bob --source puppet:able --mode assessment",
        &["correct last 2 --score 0"],
    ),
    (
        15,
        "washing-hands --child bob --source puppet:able --mode demonstration",
        &["child set bob --longest 0.5"],
    ),
    (
        14,
        "washing-hands --child bob --source puppet:able",
        &["child set bob --longest 30"],
    ),
    (
        13,
        "shop --child bob --source puppet:needs-help",
        &["child set cy --start-level 3"],
    ),
    (12, "mimesis --child cy --source puppet:needs-help", &[]),
    (11, "statues --child guest --source puppet:able", &[]),
    (10, "macaroni --child cy --source puppet:still", &[]),
    (9, "washing-hands --child bob --source puppet:able", &[]),
];

/// In the order of their names.
const GOALS: [(&str, Option<&str>, u32, u32); 3] = [
    ("All", None, 90, 3),
    ("Half", None, 50, 2),
    ("Steady", Some("balance"), 100, 1),
];

const TABLES: [&str; 15] = [
    "tries",
    "tries set apart",
    "steps",
    "actions",
    "choices",
    "plan",
    "reach",
    "range",
    "independence",
    "postures",
    "alone and in a group",
    "sessions",
    "children",
    "months",
    "therapists",
];

fn clinic(database: &Postgres) -> Room {
    let room = Room::new();
    room.write("quiz.acta", QUIZ);
    room.write("turns.acta", TURNS);
    for child in ["ann", "bob", "cy", "dee"] {
        room.does(&format!("child add {child}"));
    }
    database.run(
        "-c",
        "create table goals (child text, goal text, kind text, percent int, days int)",
    );
    for (name, kind, percent, days) in GOALS {
        let kind = kind.unwrap_or("any");
        room.does(&format!(
            "child goal ann {name} --kind {kind} --percent {percent} --sessions {days} --probe 0"
        ));
        let row = format!(
            "insert into goals values ('ann', '{name}', nullif('{kind}', 'any'), {percent}, {days})"
        );
        database.run("-c", row);
    }
    room.does("plan mimesis --goal balance=8 --out a.plan");
    for (days_ago, game, commands) in VISITS {
        let play = format!("play {game} --headless --fast");
        room.run_at(-days_ago, &play.split(' ').collect::<Vec<_>>())
            .ok();
        for command in commands {
            room.does(command);
        }
    }
    // The power fails in the last session.
    room.change_log(room.ids("").last().unwrap(), |log| {
        log.split_inclusive('\n')
            .take_while(|line| !line.contains("\"name\":\"rinse"))
            .collect()
    });
    room
}

/// Each figure on a page, by the name that the query gives it.
fn figures(page: &Page) -> BTreeMap<String, String> {
    let mut figures = Vec::new();
    for tile in page.tiles() {
        let (name, text) = tile.split_once(": ").unwrap();
        figures.push((
            format!(
                "tile {}",
                if name.ends_with(" matched") {
                    "matched"
                } else {
                    name
                }
            ),
            text.into(),
        ));
    }
    for name in TABLES {
        for table in page.tables(name) {
            for (row, cells) in table.into_iter().enumerate().skip(1) {
                figures.extend(
                    cells
                        .into_iter()
                        .enumerate()
                        .map(|(cell, text)| (format!("{name} {row} {cell}"), text)),
                );
            }
        }
    }
    for (place, goal) in (1..).zip(page.goals()) {
        for (part, text) in goal.into_iter().enumerate() {
            figures.push((format!("goals {place} {part}"), text));
        }
    }
    for (caption, marks) in page.charts() {
        let (name, rest) = caption.split_once(':').unwrap_or((&caption, ""));
        figures.push((
            format!("chart {name}"),
            format!("{rest} {}", marks.join(" ")),
        ));
    }
    let text = page.text();
    if text.contains("For the case notes") {
        figures.push(("case note".into(), page.case_note()));
    }
    if let Some((_, rest)) = text.split_once("Of the correct ones") {
        figures.push((
            "kinds of action".into(),
            rest.split("were refused").next().unwrap().into(),
        ));
    }
    let qualities: Vec<_> = text
        .split("Quality ")
        .skip(1)
        .filter_map(|rest| rest.split(' ').next())
        .collect();
    figures.push(("quality".into(), qualities.join(" ")));
    let count = figures.len();
    let by_name = BTreeMap::from_iter(figures);
    assert_eq!(by_name.len(), count, "two figures have one name");
    by_name
}

/// Each number in a text, with the most that its rounding can have changed it by.
fn numbers(text: &str) -> Vec<(f64, f64)> {
    let text = text
        .replace("under a minute", "0")
        .replace("under 0.1", "0.0");
    let words = text.split(|letter: char| !letter.is_ascii_digit() && !".:".contains(letter));
    let number = |word: &str| match word.split_once(':') {
        // A clock drops the part of a second, and the export rounds it.
        Some((minutes, seconds)) => (
            minutes.parse::<f64>().unwrap() * 60.0 + seconds.parse::<f64>().unwrap() + 0.5,
            0.5,
        ),
        None => {
            let decimals = word
                .split_once('.')
                .map_or(0, |(_, decimals)| decimals.len());
            (word.parse().unwrap(), 0.5 / 10f64.powi(decimals as i32))
        }
    };
    words
        .map(|word| word.trim_matches(['.', ':']))
        .filter(|word| !word.is_empty())
        .map(number)
        .collect()
}

/// The export itself rounds to hundredths.
const EXPORT_ROUNDING: f64 = 0.0051;

fn agrees(shown: &str, worked_out: &str) -> bool {
    let shown_numbers = numbers(shown);
    let true_numbers = numbers(worked_out);
    if true_numbers.is_empty() {
        return shown == worked_out;
    }
    let is_near = |(&(shown, rounding), &(truth, _)): (&(f64, f64), &(f64, f64))| {
        (shown - truth).abs() <= rounding + EXPORT_ROUNDING
    };
    shown_numbers.len() == true_numbers.len()
        && shown_numbers.iter().zip(&true_numbers).all(is_near)
}

#[test]
fn every_figure_in_the_reports_follows_from_the_exported_tables() {
    let database = Postgres::start();
    let room = clinic(&database);
    database.run(
        "-f",
        room.path(room.does("export --format sql --out e").trim()),
    );
    room.write("query.sql", include_str!("cross_check.sql"));
    let mut worked_out = BTreeMap::<String, BTreeMap<String, String>>::new();
    for row in database.run("-f", room.path("query.sql")).lines() {
        let [page, figure, numbers] = row.split('|').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        worked_out
            .entry(page.into())
            .or_default()
            .insert(figure.into(), numbers.into());
    }

    let sessions = room.ids("").into_iter().map(|id| (id.clone(), id));
    let children = ["ann", "bob", "cy", "dee"].map(|id| (id.to_owned(), format!("--child {id}")));
    let mut disagreements = Vec::new();
    let mut compared = 0;
    for (page, subject) in sessions
        .chain(children)
        .chain([("clinic".into(), String::new())])
    {
        let mut shown = figures(&room.report(&subject));
        for (figure, truth) in &worked_out[&page] {
            let text = shown.remove(figure).unwrap_or_default();
            compared += numbers(truth).len();
            if !agrees(&text, truth) {
                disagreements.push(format!(
                    "{page}, {figure}: the page has {text:?}, and the query {truth:?}"
                ));
            }
        }
        for (figure, text) in shown.iter().filter(|(_, text)| !numbers(text).is_empty()) {
            disagreements.push(format!(
                "{page}, {figure}: the page has {text:?}, and the query nothing"
            ));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    println!("{compared} numbers agree");
}
