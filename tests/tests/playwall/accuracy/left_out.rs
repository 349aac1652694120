//! How the judge does on people who took no part in choosing its numbers.
//!
//! Each person is left out in turn. Every number in each posture's file is chosen again on the other
//! people's trials, and the person's own trials are then judged with those numbers. There are too
//! many trials for the binary, so they go straight to the judge that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use body::{Allowance, NormalisedBody, Normaliser, Posture, PostureAttempt};
use game::BuiltIn;
use game::content::Library;

use super::shared;

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 30);
const HOLD: Duration = Duration::from_millis(500);
/// The fields whose numbers are chosen again, each with the least step between two that are tried.
const FIELDS: [(&str, f32); 7] = [
    ("_cm: ", 1.0),
    ("_deg: ", 4.0),
    ("slowest_s: ", 0.1),
    ("roundness: ", 0.04),
    ("faint: ", 0.03),
    ("strokes: ", 1.0),
    ("steady_cm: ", 2.0),
];
/// How many steps are tried on each side of the file's number.
const STEPS: i32 = 4;
/// Denying a right answer is this many times as bad as crediting a wrong one.
const DENIAL: u32 = 3;

/// One person's take, put to the judge as the answer to one posture.
struct Trial {
    group: String,
    person: String,
    bodies: Vec<Option<NormalisedBody>>,
    /// For each body, whether one of the posture's rivals has just been done well.
    is_outdone: Vec<bool>,
}

impl Trial {
    fn new(group: &str, file: &str, posture: &Posture) -> Self {
        let rows = vision::kinect::read(Path::new(&shared(&format!("data/{file}")))).unwrap();
        let mut normaliser = Normaliser::default();
        let mut bodies = Vec::new();
        let mut now = Duration::ZERO;
        while now < rows.last().unwrap().time + STEP {
            let row = &rows[rows.partition_point(|row| row.time <= now) - 1];
            bodies.push(
                row.skeleton
                    .as_ref()
                    .and_then(|it| normaliser.see(STEP, it)),
            );
            now += STEP;
        }
        let allowance = Allowance::default();
        let mut rivals: BTreeMap<&str, PostureAttempt> = BTreeMap::new();
        let mut is_outdone = Vec::new();
        for body in &bodies {
            is_outdone.push(posture.is_outdone(&allowance, |name| rivals.get(name)));
            for name in &posture.rivals {
                let rival = Library::builtin().posture(name).unwrap();
                let attempt = rivals.entry(name).or_default();
                attempt.update(STEP, rival, body.as_ref(), &allowance, HOLD);
            }
        }
        Self {
            group: group.into(),
            person: file.rsplit('/').next().unwrap().into(),
            bodies,
            is_outdone,
        }
    }

    /// As in play, a posture that is held from the start must first be left.
    fn is_matched(&self, posture: &Posture) -> bool {
        let allowance = Allowance::default();
        let is_in_posture = |body: &Option<NormalisedBody>| {
            let verdict = body.as_ref().and_then(|it| posture.judge(it, &allowance));
            !posture.is_movement() && verdict.is_some_and(|it| it.accepted())
        };
        let steps = self.bodies.iter().zip(&self.is_outdone);
        let mut attempt = PostureAttempt::default();
        for (body, &is_outdone) in steps.skip_while(|(body, _)| is_in_posture(body)) {
            if is_outdone {
                attempt.start_over();
            }
            attempt.update(STEP, posture, body.as_ref(), &allowance, HOLD);
            if attempt.is_done() {
                return true;
            }
        }
        false
    }

    fn cost(&self, is_matched: bool) -> u32 {
        match (self.group.ends_with("right"), is_matched) {
            (true, false) => DENIAL,
            (false, true) => 1,
            _ => 0,
        }
    }
}

/// One posture's file, and the trials that ask for it.
struct Fitting<'a> {
    name: &'a str,
    /// The file's text before each number, and after the last.
    pieces: Vec<&'a str>,
    /// Each number in the file, and its step.
    numbers: Vec<(f32, f32)>,
    trials: Vec<Trial>,
    /// The verdicts for each set of numbers that has been tried, given as steps from the file's.
    verdicts: BTreeMap<Vec<i32>, Option<Vec<bool>>>,
}

impl<'a> Fitting<'a> {
    fn new(name: &'a str, text: &'a str, trials: Vec<Trial>) -> Self {
        let mut starts = BTreeMap::new();
        for (field, step) in FIELDS {
            for (at, _) in text.match_indices(field) {
                // These two only say how Max looks.
                if !text[..at].ends_with("jump") && !text[..at].ends_with("turn") {
                    starts.insert(at + field.len(), step);
                }
            }
        }
        let mut pieces = Vec::new();
        let mut numbers = Vec::new();
        let mut done = 0;
        for (start, least_step) in starts {
            let end = start + text[start..].find([',', ')']).unwrap();
            let number: f32 = text[start..end].parse().unwrap();
            pieces.push(&text[done..start]);
            numbers.push((number, least_step.max((number.abs() * 0.1).floor())));
            done = end;
        }
        pieces.push(&text[done..]);
        Self {
            name,
            pieces,
            numbers,
            trials,
            verdicts: BTreeMap::new(),
        }
    }

    /// Whether each trial is matched. `None` if Max himself would fail with these numbers.
    fn verdicts(&mut self, steps: &[i32]) -> Option<Vec<bool>> {
        let verdicts = self.verdicts.entry(steps.into()).or_insert_with(|| {
            let mut text = String::from(self.pieces[0]);
            for (at, (number, step)) in self.numbers.iter().enumerate() {
                text += &(number + step * steps[at] as f32).to_string();
                text += self.pieces[at + 1];
            }
            let posture = Posture::from_ron(self.name, &text).ok()?;
            Some(
                self.trials
                    .iter()
                    .map(|it| it.is_matched(&posture))
                    .collect(),
            )
        });
        verdicts.clone()
    }

    /// Chooses each number in turn, as the middle of those that do best on everybody else.
    fn choose_without(&mut self, person: &str) -> Vec<i32> {
        let mut steps = vec![0; self.numbers.len()];
        for at in 0..steps.len() {
            let mut by_cost: BTreeMap<u32, Vec<i32>> = BTreeMap::new();
            for step in -STEPS..=STEPS {
                steps[at] = step;
                let Some(verdicts) = self.verdicts(&steps) else {
                    continue;
                };
                let others = self
                    .trials
                    .iter()
                    .zip(verdicts)
                    .filter(|(trial, _)| trial.person != person);
                let cost = others
                    .map(|(trial, is_matched)| trial.cost(is_matched))
                    .sum();
                by_cost.entry(cost).or_default().push(step);
            }
            let (_, best) = by_cost.pop_first().unwrap();
            steps[at] = best[best.len() / 2];
        }
        steps
    }
}

/// The figures in docs/judging.md and the README.
#[test]
#[ignore = "needs the shared folder, and takes minutes"]
fn the_judge_holds_for_people_who_were_left_out_of_its_fitting() {
    let table = std::fs::read_to_string(shared("data/trials.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();
    // For each group, how many trials were matched and how many there were.
    let mut totals: BTreeMap<String, [u32; 2]> = BTreeMap::new();
    for (name, text) in &BuiltIn::current().postures {
        let posture = Library::builtin().posture(name).unwrap();
        let asking = rows.iter().filter(|row| row[2] == name);
        let trials: Vec<_> = asking
            .map(|row| Trial::new(row[0], row[1], posture))
            .collect();
        let people: BTreeSet<String> = trials.iter().map(|it| it.person.clone()).collect();
        let mut fitting = Fitting::new(name, text, trials);
        let mut own: BTreeMap<String, [u32; 2]> = BTreeMap::new();
        for person in people {
            let steps = fitting.choose_without(&person);
            let verdicts = fitting.verdicts(&steps).unwrap();
            for (trial, is_matched) in fitting.trials.iter().zip(verdicts) {
                if trial.person != person {
                    continue;
                }
                for counts in [&mut totals, &mut own] {
                    let [matched, all] = counts.entry(trial.group.clone()).or_default();
                    *matched += u32::from(is_matched);
                    *all += 1;
                }
            }
        }
        println!("{name}: {own:?}");
    }
    println!("all: {totals:?}");
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/judging.md");
    let page = std::fs::read_to_string(page).unwrap();
    for (group, [matched, all]) in totals {
        let figure = format!(" {matched} of {all} ");
        assert!(page.contains(&figure), "{group} is now{figure}");
    }
}
