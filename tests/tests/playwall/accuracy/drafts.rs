//! Movements that are drafted from one adult's take, and judged on everybody else's.

use std::collections::BTreeSet;
use std::fs;

use super::shared;
use crate::support::{Room, asking_for, json_lines};

/// One recording of one person.
struct Take {
    /// The name of its folder.
    action: String,
    person: String,
    path: String,
}

/// An action to draft from. Every folder whose name begins with `family` shows the same action. The
/// folders that begin with `kin` are too alike to count either way.
struct Action {
    family: &'static str,
    kin: &'static [&'static str],
}

/// How many takes were credited, of how many.
#[derive(Clone, Copy, Default)]
struct Share(u32, u32);

const fn action(family: &'static str, kin: &'static [&'static str]) -> Action {
    Action { family, kin }
}

const REPEATED: [Action; 7] = [
    action("Climb", &[]),
    action("Do-two-jumping-jacks", &[]),
    action("Fly-like-a-bird", &[]),
    action("Run-in-place", &["Walk-in-place"]),
    action("Swim", &[]),
    action("Walk-in-place", &["Run-in-place"]),
    action("Wave", &[]),
];
const MADE_ONCE: [Action; 7] = [
    action("Bow", &["Touch-your-toes"]),
    action("Do-a-forward-lunge", &[]),
    action("Jump", &[]),
    action("Kick", &[]),
    action("Lift-your-leg", &[]),
    action("Punch", &["Push"]),
    action("Throw", &[]),
];

impl Share {
    fn add(&mut self, is_credited: bool) {
        self.0 += u32::from(is_credited);
        self.1 += 1;
    }

    fn percent(self) -> f64 {
        100.0 * f64::from(self.0) / f64::from(self.1)
    }
}

/// The takes in each folder of `set`, in order. A file's name begins with its person.
fn takes(set: &str) -> Vec<Take> {
    let mut takes = Vec::new();
    for folder in fs::read_dir(shared(set)).unwrap().flatten() {
        for file in fs::read_dir(folder.path()).into_iter().flatten().flatten() {
            let name = file.file_name().into_string().unwrap();
            let is_numbered = name.starts_with("adult") || name.starts_with("child");
            let person = name.split(if is_numbered { '.' } else { '_' }).next();
            takes.push(Take {
                action: folder.file_name().into_string().unwrap(),
                person: person.unwrap().to_owned(),
                path: file.path().to_str().unwrap().to_owned(),
            });
        }
    }
    takes.retain(|take| !take.path.contains("incorrect"));
    takes.sort_by(|a, b| (&a.action, &a.path).cmp(&(&b.action, &b.path)));
    takes
}

/// Each adult's first take in the action's first folder.
fn models<'a>(takes: &'a [Take], action: &Action) -> Vec<&'a Take> {
    let first = takes.iter().find(|it| it.action.starts_with(action.family));
    let mut models: Vec<&Take> = takes.iter().collect();
    models.retain(|it| it.action == first.unwrap().action && !it.person.starts_with("child"));
    models.dedup_by_key(|it| &it.person);
    models
}

fn draft_name(model: &Take) -> String {
    format!("{}-{}", model.action, model.person).to_lowercase()
}

/// Drafts each of `actions` from each adult. Returns the percentages that are credited of other
/// people's takes of the same action, and of other actions, as means over `actions`. A take that
/// gives no draft credits nobody.
fn measure(title: &str, takes: &[Take], actions: &[Action]) -> [f64; 2] {
    let room = Room::new();
    room.write("game/game.acta", asking_for("wave"));
    for model in actions.iter().flat_map(|action| models(takes, action)) {
        let name = draft_name(model);
        room.run(&["posture", &name, "--from", &model.path, "--movement"]);
        let file = format!("{name}.ron");
        fs::rename(room.path(&file), room.path("game").join(&file)).ok();
    }
    let mut call = vec!["see", "--game", "game"];
    call.extend(takes.iter().map(|take| take.path.as_str()));
    let reports = json_lines(&room.run(&call).ok());
    let names_in = |report: &serde_json::Value| -> BTreeSet<String> {
        let seen = report["seen"].as_array().unwrap().iter();
        seen.map(|it| it["name"].as_str().unwrap().into()).collect()
    };
    let seen: Vec<_> = reports.iter().map(names_in).collect();

    let mut means = [0.0; 2];
    for action in actions {
        let [mut same, mut other] = [Share::default(); 2];
        for model in models(takes, action) {
            let others = takes
                .iter()
                .zip(&seen)
                .filter(|it| it.0.person != model.person);
            for (take, seen) in others {
                let is_credited = seen.contains(&draft_name(model));
                if take.action.starts_with(action.family) {
                    same.add(is_credited);
                } else if !action.kin.iter().any(|kin| take.action.starts_with(kin)) {
                    other.add(is_credited);
                }
            }
        }
        let Share(credited, of) = same;
        println!(
            "  {}: {credited} of {of}; others {} of {}",
            action.family, other.0, other.1
        );
        means[0] += same.percent() / actions.len() as f64;
        means[1] += other.percent() / actions.len() as f64;
    }
    println!(
        "{title}: {:.0}% of the same action, {:.1}% of others",
        means[0], means[1]
    );
    means
}

fn holds([same, other]: [f64; 2], least_same: f64, most_other: f64) -> bool {
    same >= least_same && other <= most_other
}

#[test]
#[ignore = "needs the shared folder"]
fn a_movement_drafted_from_one_adults_skeleton_is_recognised_in_other_people() {
    let gator = takes("data/skeletons/kinder-gator");
    let repeated = measure("repeated", &gator, &REPEATED);
    let once = measure("made once", &gator, &MADE_ONCE);
    let exercises = [
        action("deep-squat", &[]),
        action("hurdle-step", &["straight-leg-raise"]),
        action("shoulder-abduction", &[]),
        action("side-lunge", &[]),
    ];
    let exercises = measure("exercises", &takes("data/skeletons/ui-prmd"), &exercises);
    let gestures = ["a13", "a16", "a27", "a3-", "a4-"].map(|family| action(family, &[]));
    let gestures = measure("gestures", &takes("data/skeletons/utd-mhad"), &gestures);
    assert!(holds(repeated, 65.0, 8.0));
    assert!(holds(once, 58.0, 14.0));
    assert!(holds(exercises, 85.0, 12.0));
    assert!(holds(gestures, 68.0, 22.0));
}

#[test]
#[ignore = "needs the shared folder"]
fn a_movement_drafted_from_one_adults_video_is_recognised_in_other_people() {
    let actions = [
        action("bend", &[]),
        action("jack", &[]),
        action("pjump", &["jump", "skip", "side", "jack"]),
        action("wave1", &[]),
        action("wave2", &[]),
    ];
    let videos = measure("videos", &takes("data/video/weizmann"), &actions);
    assert!(holds(videos, 65.0, 10.0));
}

#[test]
#[ignore = "needs the shared folder"]
fn a_take_of_a_held_posture_gives_a_posture_and_a_take_of_a_movement_gives_a_movement() {
    let room = Room::new();
    let takes = takes("data/skeletons/kinder-gator");
    let giving = |kind: &str, families: &[&str]| {
        let mut share = Share::default();
        for take in &takes {
            if families.iter().any(|it| take.action.starts_with(it)) {
                let ran = room.run(&["posture", "a", "--from", &take.path, "--replace"]);
                share.add(ran.code == 0 && ran.err.contains(kind));
            }
        }
        println!("{families:?}: {} of {} say \"{kind}\"", share.0, share.1);
        share.percent()
    };
    let held = giving("holds a posture", &["Make-the-letter", "Raise-your"]);
    let repeated = giving("is a movement", &REPEATED.map(|action| action.family));
    let once = giving("is a movement", &["Bow", "Jump", "Kick", "Punch", "Throw"]);
    assert!(held >= 88.0 && repeated >= 85.0 && once >= 90.0);
}
