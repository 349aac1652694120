//! `AreMatching` and `AreTouching` on real Kinect takes, placed side by side.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use body::{Joint, Person, Side, Skeleton};
use game::{Game, GameFiles, Member, Package, Seat, Senses};
use glam::Vec3;

use super::shared;

const FRAME: Duration = Duration::from_micros(33_333);
/// A held shape is taken to last this many frames.
const HELD: usize = 24;
const SHAPES: [&str; 3] = [
    "Make-the-letter-Y",
    "Raise-your-hand",
    "Raise-your-arm-to-one-side",
];

/// Each person's take of `action`, in the order of their names.
fn takes(action: &str) -> Vec<Vec<Skeleton>> {
    let folder = fs::read_dir(shared(&format!("data/skeletons/kinder-gator/{action}"))).unwrap();
    let mut paths: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| vision::kinect::read(path).unwrap().into_iter();
    let skeletons = paths
        .iter()
        .map(|path| read(path).filter_map(|row| row.skeleton));
    skeletons.map(Iterator::collect).collect()
}

/// The stretch of a take that is greatest by `measure`, going by its least frame.
fn stretch(take: &[Skeleton], measure: impl Fn(&Skeleton) -> f32) -> Vec<Skeleton> {
    let least = |frames: &[Skeleton]| frames.iter().map(&measure).fold(f32::MAX, f32::min);
    let best = take
        .windows(HELD)
        .max_by(|a, b| least(a).total_cmp(&least(b)));
    best.unwrap().to_vec()
}

/// Where a hand is from the pelvis.
fn hand(skeleton: &Skeleton, side: Side) -> Vec3 {
    let both = skeleton
        .get(Joint::Hand(side))
        .zip(skeleton.get(Joint::Pelvis));
    both.map_or(Vec3::ZERO, |(hand, pelvis)| hand - pelvis)
}

fn hand_heights(skeleton: &Skeleton) -> [f32; 2] {
    Side::BOTH.map(|side| hand(skeleton, side).y)
}

/// Each person holding the shape of `action`. Takes often begin or end with both arms out, as a
/// signal, so a shape of one arm is looked for where the hands differ most.
fn holding(action: &str) -> Vec<Vec<Skeleton>> {
    let measure = |skeleton: &Skeleton| {
        let [left, right] = hand_heights(skeleton);
        if action.starts_with("Raise") {
            (left - right).abs()
        } else {
            left + right
        }
    };
    let takes = takes(action);
    takes.iter().map(|take| stretch(take, measure)).collect()
}

/// Whether two who play these frames are touching at their end, and whether they are matching.
fn readings(
    package: &Arc<Package>,
    one: &[Skeleton],
    other: &[Skeleton],
    shift: Vec3,
) -> [bool; 2] {
    let mut game = Game::for_group(package.clone(), vec![Member::default(); 2], 1);
    let mut readings = [false; 2];
    for (one, other) in one.iter().zip(other) {
        let skeletons = [one.clone(), other.map(|joint| joint + shift)];
        let people = (1..).zip(skeletons);
        let senses = Senses {
            people: people
                .map(|(id, skeleton)| Person { id, skeleton })
                .collect(),
            seats: vec![Seat::of(1), Seat::of(2)],
            ..Senses::default()
        };
        let percepts = game.perceive(FRAME, &senses);
        let first = &percepts.players[0];
        readings = [first.touching == [1], first.matching == [1]];
    }
    readings
}

fn package() -> Arc<Package> {
    let script = b"when (AreTouching(1, 2) || AreMatching(1, 2)) { ForPlayers(2, 2); }";
    let checked = Package::check(GameFiles::new("t", "t.acta", script));
    Arc::new(checked.package.unwrap())
}

/// The percentage of the pairs of two different people of whom `test` is true.
fn percent(
    ones: &[Vec<Skeleton>],
    others: &[Vec<Skeleton>],
    test: impl Fn(&[Skeleton], &[Skeleton]) -> bool,
) -> usize {
    let mut results = Vec::new();
    for (a, one) in ones.iter().enumerate() {
        let others = others.iter().enumerate().filter(|(b, _)| *b != a);
        results.extend(others.map(|(_, other)| test(one, other)));
    }
    100 * results.iter().filter(|it| **it).count() / results.len()
}

#[test]
#[ignore = "needs the shared folder"]
fn people_who_were_asked_for_one_shape_match_and_others_seldom_do() {
    let package = package();
    let matches =
        |one: &[Skeleton], other: &[Skeleton]| readings(&package, one, other, Vec3::X * 2.0)[1];
    let shapes = SHAPES.map(holding);
    let mut failures = Vec::new();
    for (a, ones) in shapes.iter().enumerate() {
        for (b, others) in shapes.iter().enumerate().skip(a) {
            let found = percent(ones, others, matches);
            println!("{} with {}: {found}%", SHAPES[a], SHAPES[b]);
            let allowed = if a == b { 60..=100 } else { 0..=25 };
            if !allowed.contains(&found) {
                failures.push((SHAPES[a], SHAPES[b]));
            }
        }
    }
    let lowness = |skeleton: &Skeleton| -hand_heights(skeleton).iter().sum::<f32>();
    let takes = takes("Raise-your-hand");
    let resting: Vec<_> = takes.iter().map(|take| stretch(take, lowness)).collect();
    let at_rest = percent(&resting, &resting, matches);
    println!("at rest: {at_rest}%");
    assert!(failures.is_empty() && at_rest == 0, "{failures:?}");
}

/// Nobody touches in these takes, so each pair is placed by where their hands are in one frame. The
/// other frames have the sensor's jitter, and the people's own.
#[test]
#[ignore = "needs the shared folder"]
fn hands_that_meet_touch_and_those_that_are_apart_or_behind_do_not() {
    let package = package();
    let span =
        |skeleton: &Skeleton| hand(skeleton, Side::Left).distance(hand(skeleton, Side::Right));
    let takes = takes("Make-the-letter-T");
    let held: Vec<_> = takes.iter().map(|take| stretch(take, span)).collect();
    let touching = |gap: Vec3| {
        percent(&held, &held, |one, other| {
            let hand_of = |take: &[Skeleton], side| take[HELD / 2].get(Joint::Hand(side)).unwrap();
            let shift = hand_of(one, Side::Left) - hand_of(other, Side::Right) + gap;
            readings(&package, one, other, shift)[0]
        })
    };
    let [meeting, apart, behind] = [Vec3::X * 0.08, Vec3::X * 0.3, Vec3::Z * -0.6].map(touching);
    println!("8 cm apart: {meeting}%; 30 cm apart: {apart}%; 60 cm behind: {behind}%");
    assert!(meeting >= 90 && apart <= 5 && behind <= 5);
}
