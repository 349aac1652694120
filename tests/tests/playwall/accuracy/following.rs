//! `compare` on real takes: a child's take of an adult's action must outscore their other takes.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::PathBuf;

use super::shared;
use crate::support::{Room, json_lines};

/// Kinder-Gator's moving actions. Where it has one action on both sides, at two speeds or in
/// several shapes, only the first is here, since the others are not another action.
const ACTIONS: [&str; 25] = [
    "Bend-your-knee-while-raising-your-leg",
    "Bow",
    "Climb-and-imaginary-ladder",
    "Do-a-forward-lunge",
    "Do-two-jumping-jacks",
    "Draw-a-circle",
    "Fly-like-a-bird",
    "Fly-like-an-airplane",
    "Jump",
    "Kick-a-ball",
    "Lift-your-leg-to-one-side",
    "Point-at-the-camera",
    "Punch",
    "Push-an-imaginary-button-in-front-of-you",
    "Put-your-hands-on-your-hips-and-lean-to-the-side",
    "Put-your-hands-on-your-hips-and-twist",
    "Run-in-place",
    "Signal-someone-to-come-here",
    "Signal-someone-to-stop",
    "Swim",
    "Swipe-across-an-imaginary-screen-in-front-of-you-from-left-to-right",
    "Throw-a-ball",
    "Touch-your-toes",
    "Walk-in-place",
    "Wave-your-hand",
];

fn take(action: &str, person: &str) -> String {
    shared(&format!("data/skeletons/kinder-gator/{action}/{person}"))
}

/// The names of the files of the adults, or of the children.
fn people(group: &str) -> Vec<String> {
    let files = fs::read_dir(take(ACTIONS[0], "")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.starts_with(group)).collect();
    names.sort();
    names
}

fn similarities(room: &Room, model: String, copies: &[String]) -> Vec<f64> {
    let args = [&["compare".into(), model], copies].concat();
    let lines = json_lines(&room.run(&args).ok());
    let similarities = lines
        .iter()
        .map(|line| line["similarity"].as_f64().unwrap());
    similarities.collect()
}

fn percent(pairs: &[bool]) -> f64 {
    100.0 * pairs.iter().filter(|is_won| **is_won).count() as f64 / pairs.len() as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
#[ignore = "needs the shared folder"]
fn a_childs_take_of_the_same_action_outscores_another_in_88_percent_of_pairs() {
    let room = Room::new();
    let mut pairs = BTreeMap::<String, Vec<bool>>::new();
    let mut same_scores = Vec::new();
    let mut other_scores = Vec::new();
    for child in people("child") {
        let copies = ACTIONS.map(|action| take(action, &child));
        for adult in people("adult") {
            for (place, action) in ACTIONS.into_iter().enumerate() {
                let mut others = similarities(&room, take(action, &adult), &copies);
                let same = others.remove(place);
                let is_won = others.iter().map(|other| same > *other);
                pairs.entry(child.clone()).or_default().extend(is_won);
                same_scores.push(same);
                other_scores.extend(others);
            }
        }
    }
    for (child, pairs) in &pairs {
        println!("{child}: {:.1}%", percent(pairs));
    }
    let all: Vec<bool> = pairs.into_values().flatten().collect();
    println!(
        "{:.1}% of {} pairs; the median similarity is {} for the same action and {} for another",
        percent(&all),
        all.len(),
        median(same_scores),
        median(other_scores)
    );
    assert!(percent(&all) >= 88.0);
}

/// These people had no part in choosing the weights.
#[test]
#[ignore = "needs the shared folder"]
fn so_it_does_for_adults_from_another_study() {
    let room = Room::new();
    let folders = fs::read_dir(shared("data/skeletons/utd-mhad")).unwrap();
    let actions: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    let takes_of = |person: u32| -> Vec<String> {
        let file = |action: &PathBuf| format!("{}/s{person}_t1.csv.gz", action.display());
        actions.iter().map(file).collect()
    };
    let mut pairs = Vec::new();
    for leader in 1..=4 {
        for copier in (1..=4).filter(|&person| person != leader) {
            for (place, model) in takes_of(leader).into_iter().enumerate() {
                let mut others = similarities(&room, model, &takes_of(copier));
                let same = others.remove(place);
                pairs.extend(others.iter().map(|other| same > *other));
            }
        }
    }
    println!("{:.1}% of {} pairs", percent(&pairs), pairs.len());
    assert!(percent(&pairs) >= 88.0);
}

/// The middle of a take of the letter T is a real adult who keeps still, with a real sensor's noise.
/// The children move about in theirs.
#[test]
#[ignore = "needs the shared folder"]
fn somebody_who_keeps_still_scores_near_nothing() {
    let room = Room::new();
    let adults = people("adult");
    let copies: Vec<String> = adults.iter().map(|it| it.replace(".gz", "")).collect();
    for (adult, copy) in adults.iter().zip(&copies) {
        let file = fs::File::open(take("Make-the-letter-T", adult)).unwrap();
        let mut text = String::new();
        flate2::read::GzDecoder::new(file)
            .read_to_string(&mut text)
            .unwrap();
        let rows: Vec<&str> = text.lines().collect();
        let middle = &rows[rows.len() * 45 / 100..rows.len() * 70 / 100];
        room.write(copy, format!("{}\n{}\n", rows[0], middle.join("\n")));
    }
    let mut scores = Vec::new();
    for adult in people("adult") {
        for action in ACTIONS {
            scores.extend(similarities(&room, take(action, &adult), &copies));
        }
    }
    let highest = scores.iter().copied().fold(0.0, f64::max);
    let median = median(scores);
    println!("keeping still scores a median of {median}, and at most {highest}");
    assert!(median < 0.05 && highest < 0.15);
}
