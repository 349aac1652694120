//! The built-in games, played with their settings changed in the studio's form.

use std::collections::BTreeSet;
use std::sync::Arc;

use body::Limb;
use game::scene::Scene;
use game::{Brief, Cue, Event, Logged, Package, Profile, Proof, Rehearsal, Temper, content};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::studio_form::Draft;

/// No setting may make a session last longer than this.
const LONGEST_S: u32 = 1800;
const STEPS_A_SECOND: u32 = 10;

/// What happened in one second of play, and what was on the screen at its end.
#[derive(PartialEq)]
struct Second {
    cues: Vec<Cue>,
    lines: Vec<Logged>,
    scene: Scene,
}

/// The built-in games that have a script of their own.
fn scripted_games() -> impl Iterator<Item = &'static str> {
    let is_task = |name: &str| content::game(name).unwrap().tasks().next().is_some();
    content::game_names().filter(move |name| content::alias(name).is_none() && !is_task(name))
}

fn id_of(field: &Value) -> &str {
    field["id"].as_str().unwrap()
}

fn kind_of(field: &Value) -> &str {
    field["control"]["kind"].as_str().unwrap()
}

/// The script's settings and its lists of postures.
fn settings_of(draft: &mut Draft) -> Vec<Value> {
    let mut fields = draft.fields();
    fields.retain(|field| id_of(field).starts_with("setting-") || kind_of(field) == "postures");
    fields
}

fn set(draft: &mut Draft, field: &Value, value: &Value) {
    let id = id_of(field);
    if let Err(refusal) = draft.change(id, value) {
        panic!("{id} cannot be {value}: {refusal}");
    }
}

/// A copy of a game with every box ticked, and with the therapist's own picture, music and line
/// wherever the game has none.
fn furnished(name: &str) -> Draft {
    let mut draft = Draft::of(name);
    let game = draft.game();
    let (tune, _) = game.with_endings(&["tune"]).next().unwrap();
    for field in settings_of(&mut draft) {
        let is_empty = field["control"]["value"] == "";
        let value = match kind_of(&field) {
            "switch" => json!(true),
            "picture" if is_empty => json!("cover"),
            "music" if is_empty => json!(tune.trim_end_matches(".tune")),
            "line" if is_empty => json!("It's Rex!"),
            _ => continue,
        };
        set(&mut draft, &field, &value);
    }
    draft
}

fn checked(draft: &Draft) -> Arc<Package> {
    let checked = Package::check(draft.game());
    assert_eq!(checked.errors, [""; 0]);
    assert_eq!(checked.warnings, [""; 0]);
    Arc::new(checked.package.unwrap())
}

fn rehearsal_of(game: &Arc<Package>, temper: Temper) -> Rehearsal {
    Rehearsal::new(game.clone(), Profile::default(), temper, 3)
}

/// Plays one session as far as it is read. A mistake in the game fails the test.
fn seconds_of(mut rehearsal: Rehearsal) -> impl Iterator<Item = Second> {
    let mut has_ended = false;
    (0..LONGEST_S).map_while(move |_| {
        if has_ended {
            return None;
        }
        let mut cues = Vec::new();
        let mut lines = Vec::new();
        for _ in 0..STEPS_A_SECOND {
            let output = rehearsal.step(Proof::STEP);
            assert_eq!(output.problem, None);
            cues.extend(output.cues);
            lines.extend(output.events);
        }
        for line in &lines {
            assert!(!matches!(line.event, Event::Error { .. }), "{line:?}");
            has_ended |= matches!(line.event, Event::End { .. });
        }
        let scene = rehearsal.game.scene();
        Some(Second { cues, lines, scene })
    })
}

/// The paths of the music that an able child hears, and of the pictures that are put up for them.
pub fn media_in_play(game: Package) -> Vec<String> {
    let mut paths = Vec::new();
    for second in seconds_of(rehearsal_of(&Arc::new(game), Temper::Able)) {
        for cue in second.cues {
            if let Cue::Music(path) = cue {
                paths.push(path.unwrap_or_default());
            }
        }
        paths.extend(second.scene.picture);
    }
    paths.dedup();
    paths
}

/// What a whole session came to.
#[derive(Default)]
struct Session {
    /// Why it ended, if it did.
    reason: Option<String>,
    /// The postures that its trials asked for.
    postures: BTreeSet<String>,
    showed_a_reward: bool,
}

fn played(game: &Package, rehearsal: Rehearsal) -> Session {
    let mut session = Session::default();
    for second in seconds_of(rehearsal) {
        session.showed_a_reward |= second.scene.picture.is_some();
        for line in second.lines {
            match line.event {
                Event::End { reason } => session.reason = Some(reason),
                Event::Trial(trial) => {
                    let asked = trial.posture.trim_start_matches("keep up ").to_owned();
                    let names = trial.steps.into_iter().chain([asked]);
                    let postures = names.filter(|name| game.library.posture(name).is_some());
                    session.postures.extend(postures);
                }
                _ => {}
            }
        }
    }
    session
}

/// The postures that a list may hold.
fn offered(field: &Value) -> Vec<Value> {
    let allowed = field["control"]["allowed"].as_array().unwrap();
    if allowed.is_empty() {
        let any = ["arms-up", "squat", "wave", "jump", "lean", "hands-on-hips"];
        return any.map(Value::from).to_vec();
    }
    allowed.clone()
}

/// The least and the most that a number, a choice or a list can be.
fn ends_of(field: &Value) -> Option<[Value; 2]> {
    let control = &field["control"];
    match kind_of(field) {
        "number" => Some([control["low"].clone(), control["high"].clone()]),
        "choice" => {
            let choices = control["choices"].as_array().unwrap();
            Some([choices[1].clone(), choices[choices.len() - 1].clone()])
        }
        "postures" => {
            let offered = offered(field);
            let twelve: Vec<_> = offered.iter().cycle().take(12).collect();
            let one = json!({"names": [offered[0]], "is_shuffled": false});
            Some([one, json!({"names": twelve, "is_shuffled": true})])
        }
        _ => None,
    }
}

/// A value that differs from the one that a setting of a [`furnished`] game has.
fn other_value(field: &Value, draft: &Draft) -> Value {
    let value = &field["control"]["value"];
    if let Some([least, most]) = ends_of(field) {
        return if least == *value { most } else { least };
    }
    match kind_of(field) {
        "switch" => json!(false),
        "picture" | "music" if field["is_optional"] == true => json!(""),
        "picture" => json!("cover"),
        "music" => {
            let game = draft.game();
            let tunes = game.with_endings(&["tune"]);
            let mut names = tunes.map(|(path, _)| json!(path.trim_end_matches(".tune")));
            names.find(|name| name != value).unwrap()
        }
        _ => json!("dog"),
    }
}

#[test]
fn every_setting_of_every_built_in_game_changes_play() {
    let mut idle = Vec::new();
    for name in scripted_games() {
        let mut draft = furnished(name);
        let usual = checked(&draft);
        let usual_play: Vec<_> = seconds_of(rehearsal_of(&usual, Temper::Able)).collect();
        let settings = settings_of(&mut draft);
        assert!((5..=13).contains(&settings.len()), "{name}");
        for field in &settings {
            let value = other_value(field, &draft);
            let usual_source = draft.source.clone();
            set(&mut draft, field, &value);
            let changed = checked(&draft);
            draft.source = usual_source;

            let mut changed_play = seconds_of(rehearsal_of(&changed, Temper::Able));
            let is_alike = |second: &Second| changed_play.next().as_ref() == Some(second);
            let [before, after] = [&usual, &changed].map(|it| rehearsal_of(it, Temper::Still));
            // Some settings matter only to a child who misses.
            if usual_play.iter().all(is_alike) && seconds_of(before).eq(seconds_of(after)) {
                idle.push(format!("{name}: {} = {value}", id_of(field)));
            }
        }
    }
    assert_eq!(idle, [""; 0]);
}

#[test]
fn an_able_child_earns_the_reward_with_every_setting_at_its_least_or_at_its_most() {
    let mut unfinished = Vec::new();
    for name in scripted_games() {
        let mut draft = furnished(name);
        for end in [0, 1] {
            for field in settings_of(&mut draft) {
                if let Some(ends) = ends_of(&field) {
                    set(&mut draft, &field, &ends[end]);
                }
            }
            let game = checked(&draft);
            let session = played(&game, rehearsal_of(&game, Temper::Able));
            if session.reason.as_deref() != Some("finished") || !session.showed_a_reward {
                unfinished.push(format!("{name}, end {end}: {:?}", session.reason));
            }
        }
    }
    assert_eq!(unfinished, [""; 0]);
}

#[test]
fn odd_mixtures_of_settings_end_without_a_mistake_for_a_child_with_limits() {
    let mut dice = Dice::new(22);
    for name in scripted_games() {
        let mut draft = furnished(name);
        for field in settings_of(&mut draft) {
            if let Some(ends) = ends_of(&field) {
                set(&mut draft, &field, &ends[dice.below(2)]);
            }
        }
        let game = checked(&draft);
        let profile = Profile {
            seated: true,
            leave_out: vec![dice.pick(&[Limb::LeftArm, Limb::RightArm]).unwrap()],
            ..Profile::default()
        };
        let mut rehearsal = Rehearsal::new(game.clone(), profile, Temper::Wanders, 4);
        rehearsal.game.brief(Brief {
            length_s: Some(240.0),
            ..Brief::default()
        });
        assert!(played(&game, rehearsal).reason.is_some(), "{name}");
    }
}

#[test]
fn a_game_asks_for_the_chosen_postures_or_for_others_if_the_child_may_do_none_of_them() {
    let lists = [
        ("mimesis", ["one-leg", "jump"]),
        ("max-says", ["one-leg", "bow"]),
        ("animal-moves", ["squat", "one-leg"]),
        ("dance", ["squat", "bow"]),
        ("flamingo", ["squat", "hands-on-head"]),
        ("copy-me", ["squat", "bow"]),
        ("safari", ["jump", "bow"]),
    ];
    for (name, chosen) in lists {
        let mut draft = furnished(name);
        for field in settings_of(&mut draft) {
            if kind_of(&field) == "postures" {
                let list = json!({"names": chosen, "is_shuffled": false});
                set(&mut draft, &field, &list);
            }
        }
        let game = checked(&draft);
        let chosen = BTreeSet::from(chosen.map(String::from));
        let session = played(&game, rehearsal_of(&game, Temper::Able));
        assert_eq!(session.postures, chosen, "{name}");

        let profile = Profile {
            forbid: chosen.iter().cloned().collect(),
            ..Profile::default()
        };
        let rehearsal = Rehearsal::new(game.clone(), profile, Temper::Able, 3);
        let session = played(&game, rehearsal);
        assert!(!session.postures.is_empty(), "{name}");
        assert!(session.postures.is_disjoint(&chosen), "{name}");
    }
}
