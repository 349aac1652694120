//! The figures of `docs/measures.md`.

use std::collections::BTreeMap;

use body::{Joint, Person, Side};
use glam::Vec3;
use measures::{Angle, Direction, Measurer, Measures, Reach};
use vision::kinect::{self, Row};

use super::shared;
use crate::dice::Dice;
use crate::measures::takes::{Errors, MOVEMENTS, Take, between, quantile};
use crate::support::Room;

const PEOPLE: [&str; 5] = ["s01", "s03", "s05", "s07", "s09"];
/// The constants of the measurer were chosen on the seeds below 120.
const DRAWN_SEEDS: std::ops::Range<u64> = 2000..2096;

fn measured(file: &str) -> Measures {
    let path = shared(&format!("data/skeletons/ui-prmd/{file}"));
    serde_json::from_value(Room::new().json(&["measure", &path])).unwrap()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(first: &[f64], second: &[f64]) -> f64 {
    let (first_mean, second_mean) = (mean(first), mean(second));
    let pairs = first.iter().zip(second);
    let products = pairs.map(|(a, b)| (a - first_mean) * (b - second_mean));
    products.sum::<f64>() / (first.len() - 1) as f64
}

/// Prints how pairs of Vicon's value and ours agree, and gives Pearson's r.
fn agreement(label: &str, pairs: &[(f64, f64)]) -> f64 {
    let (vicon, ours): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let r =
        covariance(&vicon, &ours) / (covariance(&vicon, &vicon) * covariance(&ours, &ours)).sqrt();
    let differences: Vec<f64> = pairs.iter().map(|(vicon, ours)| ours - vicon).collect();
    let bias = mean(&differences);
    let spread = 1.96 * covariance(&differences, &differences).sqrt();
    let (least, most) = (bias - spread, bias + spread);
    println!(
        "{label}: r {r:.3}, bias {bias:+.1}°, limits of agreement {least:+.1}° to {most:+.1}°"
    );
    r
}

/// The measures of one kind, without their sides, under a name such as "shoulder" or "reach".
fn by_kind(measures: &Measures) -> Vec<(&'static str, Option<f64>)> {
    let angles = Angle::ALL.map(|angle| (kind_of(angle), measures.angle(angle)));
    let reaches = Reach::all().map(|reach| ("reach", measures.reach(reach)));
    angles.into_iter().chain(reaches).collect()
}

fn kind_of(angle: Angle) -> &'static str {
    match angle {
        Angle::Shoulder(_) => "shoulder",
        Angle::Elbow(_) => "elbow",
        Angle::Knee(_) => "knee",
        Angle::TrunkLean => "lean",
    }
}

/// Differences between two takes of the same movement, by kind of measure.
#[derive(Default)]
struct Retest(BTreeMap<&'static str, Vec<f64>>);

impl Retest {
    fn add(&mut self, first: &Measures, second: &Measures) {
        for ((kind, first), (_, second)) in by_kind(first).into_iter().zip(by_kind(second)) {
            let difference = first.zip(second).map(|(first, second)| second - first);
            self.0.entry(kind).or_default().extend(difference);
        }
    }

    /// Prints each minimal detectable change, and checks that the product claims none smaller.
    fn check(&self, label: &str) {
        let mut noises = BTreeMap::from(Angle::ALL.map(|it| (kind_of(it), it.noise_degrees())));
        noises.insert("reach", Reach::NOISE_CM);
        let mut exceeded = Vec::new();
        for (kind, differences) in &self.0 {
            let squares: Vec<f64> = differences.iter().map(|it| it * it).collect();
            let change = 1.96 * mean(&squares).sqrt();
            println!("{label}, {kind}: {change:.1} over {} pairs", squares.len());
            if change > noises[kind] {
                exceeded.push(kind);
            }
        }
        assert!(exceeded.is_empty(), "{exceeded:?}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn the_lifted_arms_peak_agrees_with_vicon() {
    let path = shared("data/skeletons/ui-prmd/vicon-peaks.csv");
    let mut lifted: BTreeMap<&str, Vec<(f64, f64)>> = BTreeMap::new();
    let mut resting = Vec::new();
    for row in csv::Reader::from_path(path).unwrap().deserialize() {
        let (file, left, right): (String, f64, f64) = row.unwrap();
        let measures = measured(&file);
        let ours = |side| measures.angle(Angle::Shoulder(side)).unwrap();
        let mut pairs = [(left, ours(Side::Left)), (right, ours(Side::Right))];
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let person = PEOPLE.into_iter().find(|it| file.contains(it)).unwrap();
        resting.push(pairs[0]);
        lifted.entry(person).or_default().push(pairs[1]);
    }
    for (person, pairs) in &lifted {
        agreement(person, pairs);
    }
    agreement("resting arms", &resting);
    let all: Vec<_> = lifted.into_values().flatten().collect();
    assert_eq!(all.len(), 30);
    assert!(agreement("lifted arms", &all) >= 0.88);
}

#[test]
#[ignore = "needs the shared folder"]
fn real_repetitions_differ_by_less_than_the_noise() {
    let exercises = "deep-squat hurdle-step shoulder-abduction side-lunge straight-leg-raise";
    let mut retest = Retest::default();
    for exercise in exercises.split(' ') {
        for person in PEOPLE {
            let file = |repetition| format!("{exercise}/{person}_{repetition}_correct.csv.gz");
            let [first, second, third] = ["e02", "e05", "e08"].map(|it| measured(&file(it)));
            retest.add(&first, &second);
            retest.add(&second, &third);
            retest.add(&first, &third);
        }
    }
    retest.check("change between real repetitions");
}

#[test]
#[ignore = "slow"]
fn drawn_children_are_measured_within_8_degrees_and_5_cm_and_alike_on_two_days() {
    let mut errors = Errors::default();
    let mut retest = Retest::default();
    for (seed, movement) in DRAWN_SEEDS.zip(MOVEMENTS.into_iter().cycle()) {
        let take = Take::new(movement, seed);
        let measured = take.measured(seed);
        errors.add(&take.truth(), &measured);
        if seed < DRAWN_SEEDS.start + 48 {
            retest.add(&measured, &take.repeated(seed * 2).measured(seed * 2));
        }
    }
    for kind in ["shoulder", "elbow", "knee", "lean"] {
        let moved_from = if kind == "lean" { 5.0 } else { 20.0 };
        let all = errors.degrees_p90(|angle, _| kind_of(angle) == kind);
        let moved = errors.degrees_p90(|angle, truth| kind_of(angle) == kind && truth > moved_from);
        println!("{kind}: {all:.1}°, and {moved:.1}° where it moved");
    }
    for direction in Direction::ALL {
        let error_cm = errors.reach_p90(|reach| reach.direction == direction);
        println!("reach {}: {error_cm:.1} cm", direction.name());
    }
    let (degrees, cm) = (errors.degrees_p90(|_, _| true), errors.reach_p90(|_| true));
    println!("all: {degrees:.1}° and {cm:.1} cm; {}", errors.counts());
    retest.check("change between two days of a drawn child");
    assert!(degrees <= 8.0 && cm <= 5.0);
}

fn measure_rows(rows: &[Row]) -> Measures {
    let mut measurer = Measurer::new(&[]);
    for row in rows {
        let player = row
            .skeleton
            .clone()
            .map(|skeleton| Person { id: 1, skeleton });
        measurer.see(row.time, player.as_ref());
    }
    measurer.measures()
}

/// For each of many wild frames in the takes of a set, the most that it moved any peak.
fn moves_by_wild_frames(set: &str) -> Vec<f64> {
    let dice = &mut Dice::new(1);
    let folders = std::fs::read_dir(shared(&format!("data/skeletons/{set}"))).unwrap();
    let files = folders.flat_map(|folder| folder.unwrap().path().read_dir().into_iter().flatten());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut moves = Vec::new();
    for path in paths {
        let rows = kinect::read(&path).unwrap();
        let clean = measure_rows(&rows);
        for _ in 0..10 {
            let mut spoiled = rows.clone();
            let Some(skeleton) = &mut spoiled[dice.below(rows.len())].skeleton else {
                continue;
            };
            let victim = dice.pick(&Joint::ALL).filter(|_| dice.one_in(2));
            for joint in victim.map_or(Joint::ALL.to_vec(), |joint| vec![joint]) {
                let jump = Vec3::from([(); 3].map(|()| between(dice, -0.5, 0.5)));
                skeleton.set(joint, skeleton.get(joint).map(|place| place + jump));
            }
            let spoiled = measure_rows(&spoiled);
            let moved = |angle| Some((spoiled.angle(angle)? - clean.angle(angle)?).abs());
            moves.push(Angle::ALL.into_iter().filter_map(moved).fold(0.0, f64::max));
        }
    }
    moves
}

#[test]
#[ignore = "needs the shared folder"]
fn one_wild_frame_hardly_moves_the_peaks_of_real_takes() {
    // A wild frame cannot be told from the sensor's own glitches round it. The last two sets, from
    // the first Kinect, have the most.
    for (set, allowed_share) in [
        ("ui-prmd", 0.005),
        ("kinder-gator", 0.02),
        ("utd-mhad", 0.05),
    ] {
        let moves = moves_by_wild_frames(set);
        let over = moves.iter().filter(|moved| **moved > 3.0).count();
        let [p99, most] = [0.99, 1.0].map(|share| quantile(moves.clone(), share));
        let count = moves.len();
        println!("{set}: {over} of {count} over 3°; 99th percentile {p99:.1}°, most {most:.1}°");
        assert!(over as f64 <= allowed_share * count as f64);
    }
}
