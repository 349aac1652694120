//! Max's copy of real people: it is steadier than their skeletons, and bends no joint too far.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use body::{Figure, Joint, Person, Side, Skeleton};
use game::{Game, GameFiles, Package, Profile, Senses};
use glam::Vec3;

use super::shared;

const SCRIPT: &str = r#"State "Copy" { StartSession(); MaxMirrors(); }"#;
const STEP: Duration = Duration::from_micros(33_333);
/// Max has taken up the copy after this many steps.
const SETTLING_STEPS: usize = 45;

/// What was measured in every frame of some takes. Angles are in degrees.
#[derive(Default)]
struct Measures {
    /// Whether each bone jittered.
    skeleton_jitters: Vec<bool>,
    max_jitters: Vec<bool>,
    elbow_bends: Vec<f32>,
    knee_bends: Vec<f32>,
    /// How far Max's upper arms are from the person's, a fifth of a second later.
    arm_errors: Vec<f32>,
}

fn takes_in(folder: &Path) -> Vec<PathBuf> {
    let mut takes = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            takes.extend(takes_in(&path));
        } else if path.to_string_lossy().ends_with(".csv.gz") {
            takes.push(path);
        }
    }
    takes
}

/// The skeleton in each step of a take, and Max and the child's figure as they were then drawn.
fn play(package: &Arc<Package>, take: &Path) -> Vec<(Skeleton, Figure, Figure)> {
    let rows = vision::kinect::read(take).unwrap();
    let mut game = Game::new(package.clone(), Profile::default(), 1);
    let mut frames = Vec::new();
    let mut clock = Duration::ZERO;
    while clock <= rows.last().unwrap().time {
        let row = &rows[rows.partition_point(|row| row.time <= clock) - 1];
        let people = row
            .skeleton
            .clone()
            .map(|skeleton| Person { id: 1, skeleton });
        let senses = Senses {
            people: people.into_iter().collect(),
            ..Senses::default()
        };
        game.step(STEP, &senses.rounded());
        let scene = game.scene();
        if let (Some(skeleton), Some(child)) = (row.skeleton.clone(), scene.child) {
            frames.push((skeleton, scene.max.figure, child.figure));
        }
        clock += STEP;
    }
    frames.split_off(SETTLING_STEPS.min(frames.len()))
}

fn limbs() -> impl Iterator<Item = [Joint; 3]> {
    Side::BOTH.into_iter().flat_map(|side| {
        [
            [
                Joint::Shoulder(side),
                Joint::Elbow(side),
                Joint::Wrist(side),
            ],
            [Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side)],
        ]
    })
}

/// Whether a bone turns one way, back, and the first way again in successive frames, by over half a
/// degree each time. No limb can do that.
fn jitters(bones: [Vec3; 4]) -> bool {
    let [first, second, third] =
        [0, 1, 2].map(|at| bones[at + 1].normalize() - bones[at].normalize());
    let is_visible = |turn: &Vec3| turn.length().to_degrees() > 0.5;
    [first, second, third].iter().all(is_visible)
        && first.dot(second) < 0.0
        && second.dot(third) < 0.0
}

fn percent(answers: &[bool]) -> f32 {
    100.0 * answers.iter().filter(|is_so| **is_so).count() as f32 / answers.len() as f32
}

impl Measures {
    fn add(&mut self, frames: &[(Skeleton, Figure, Figure)]) {
        for [root, middle, end] in limbs() {
            for (from, to) in [(root, middle), (middle, end)] {
                for four in frames.array_windows::<4>() {
                    let seen = four
                        .each_ref()
                        .map(|(it, ..)| Some(it.get(to)? - it.get(from)?));
                    if seen.iter().all(Option::is_some) {
                        self.skeleton_jitters
                            .push(jitters(seen.map(Option::unwrap)));
                    }
                    let drawn = four.each_ref().map(|(_, max, _)| max.at(to) - max.at(from));
                    self.max_jitters.push(jitters(drawn));
                }
            }
            let is_an_arm = matches!(root, Joint::Shoulder(_));
            let upper = |figure: &Figure| figure.at(middle) - figure.at(root);
            for (_, max, _) in frames {
                let bend = upper(max).angle_between(max.at(end) - max.at(middle));
                let bends = if is_an_arm {
                    &mut self.elbow_bends
                } else {
                    &mut self.knee_bends
                };
                bends.push(bend.to_degrees());
            }
            if is_an_arm {
                for ((_, _, child), (_, max, _)) in frames.iter().zip(frames.iter().skip(6)) {
                    let error = upper(child).angle_between(upper(max));
                    self.arm_errors.push(error.to_degrees());
                }
            }
        }
    }
}

fn percentile(values: &mut [f32], percent: usize) -> f32 {
    values.sort_by(f32::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

/// The table in docs/sprites.md.
#[test]
#[ignore = "needs the shared folder"]
fn maxs_copy_of_real_people_is_steady_and_breaks_no_joint() {
    let files = GameFiles::new("copy", "copy.acta", SCRIPT.as_bytes());
    let package = Arc::new(Package::check(files).package.unwrap());
    for set in ["kinder-gator", "utd-mhad", "ui-prmd", "wheelchair"] {
        let takes = takes_in(Path::new(&shared(&format!("data/skeletons/{set}"))));
        let mut measures = Measures::default();
        for take in &takes {
            measures.add(&play(&package, take));
        }
        let skeletons = percent(&measures.skeleton_jitters);
        let maxs = percent(&measures.max_jitters);
        let elbow = percentile(&mut measures.elbow_bends, 100);
        let knee = percentile(&mut measures.knee_bends, 100);
        let error = percentile(&mut measures.arm_errors, 90);
        let count = takes.len();
        println!(
            "| {set} | {count} | {skeletons:.1}% | {maxs:.2}% | {error:.0}° | {elbow:.0}° | {knee:.0}° |"
        );
        assert!(maxs < 0.2, "{set}");
        assert!(elbow < 145.0 && knee < 140.0, "{set}");
        assert!(error < 25.0, "{set}");
    }
}
