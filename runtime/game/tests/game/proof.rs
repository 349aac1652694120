//! What simulated children find in a script.

use std::sync::Arc;

use game::{Finding, GameFiles, Package, Proof, content};

const OPENING: &str =
    r#"State "Wait" { when (ChildPresent) { StartSession(); NextState = "A"; } }"#;
const ON_LEAVING: &str = "when (SessionIsActive && !ChildPresent) { EndSession(); }";

fn prove(script: &str) -> (Arc<Package>, Vec<Finding>) {
    let checked = Package::check(GameFiles::new(
        "t",
        "t.acta",
        format!("{OPENING}\n{script}").as_bytes(),
    ));
    let package = Arc::new(
        checked
            .package
            .unwrap_or_else(|| panic!("{:?}", checked.errors)),
    );
    (package.clone(), Proof::of(package).findings())
}

/// The only finding, as `check` prints it.
#[track_caller]
fn only(script: &str) -> String {
    let (package, findings) = prove(script);
    let all: Vec<_> = findings.iter().map(|it| it.render(&package)).collect();
    assert_eq!(all.len(), 1, "{}", all.join("\n"));
    all.concat()
}

/// What the checker and the proof find wrong with a built-in game, if anything.
fn fault_of(name: &str) -> Option<String> {
    let checked = Package::check(content::game(name).unwrap());
    let package = Arc::new(checked.package.unwrap());
    let proof = Proof::of(package.clone());
    let mut findings = checked.warnings;
    findings.extend(proof.findings().iter().map(|it| it.render(&package)));
    let summary = proof.summary();
    let is_faulty = !findings.is_empty() || summary.contains("too large");
    is_faulty.then(|| format!("{name}: {summary}\n{}", findings.join("\n")))
}

#[test]
fn every_built_in_game_is_sound_and_wholly_reached() {
    let start = |name| std::thread::spawn(move || fault_of(name));
    let proofs: Vec<_> = content::game_names().map(start).collect();
    let faults = proofs.into_iter().filter_map(|it| it.join().unwrap());
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wait_behind_two_unlikely_answers_is_found_with_the_way_there() {
    let found = only(&format!(
        r#"{ON_LEAVING}
        State "A" {{ when (SpeechRecognized == "yes" || Time == 9) {{ EndSession(); }} when (SpeechRecognized == "green") {{ NextState = "B"; }} }}
        State "B" {{ when (Time == 5) {{ EndSession(); }} when (IsDoing("squat")) {{ NextState = "C"; }} }}
        State "C" {{ when (SpeechRecognized == "yes") {{ EndSession(); }} }}"#
    ));
    let places = [
        "waiting for ever in the state \"C\"",
        "t.acta:5",
        "says \"green\"",
        "does \"squat\"",
        "enters \"C\"",
    ];
    assert!(
        places.map(|it| found.find(it).expect(&found)).is_sorted(),
        "{found}"
    );
}

#[test]
fn leaving_must_end_the_session_and_stop_the_asking() {
    let asks = r#"State "A" { DemonstrateStaticPose("arms-up"); when (Time == 5) { EndTrial(); if (Count < 6) { NextState = "A"; } else { EndSession(); } } }"#;
    assert!(only(asks).contains("asking an empty room"));
    assert!(prove(&format!("{ON_LEAVING} {asks}")).1.is_empty());
    let found = only(r#"State "A" { when (ChildPresent && Time >= 9) { EndSession(); } }"#);
    assert!(
        found.contains("session stays open") && found.contains("walks away"),
        "{found}"
    );
}

#[test]
fn asking_without_end_and_never_beginning_are_found() {
    let found = only(&format!(
        r#"{ON_LEAVING} State "A" {{ MaxSays("Well?"); when (Time == 5) {{ NextState = "A"; }} when (SpeechRecognized == "yes") {{ EndSession(); }} }}"#
    ));
    assert!(found.contains("go round for ever"), "{found}");
    let package = Package::check(GameFiles::new(
        "t",
        "t",
        b"when (Distance > 50) { StartSession(); }",
    ))
    .package
    .unwrap();
    assert!(
        Proof::of(package.into()).findings()[0]
            .diagnostic
            .message
            .contains("no session begins")
    );
}

#[test]
fn a_rare_mistake_is_an_error_and_its_story_plays_it_again() {
    let script = format!(
        r#"var left = 3; {ON_LEAVING} State "A" {{ when (Time == 30) {{ EndSession(); }} when (PressedButton == "K") {{ left -= 1; Note("n", 6 / left); }} }}"#
    );
    let (package, findings) = prove(&script);
    let [
        Finding {
            diagnostic,
            story: Some(story),
            ..
        },
    ] = &findings[..]
    else {
        panic!("{findings:?}")
    };
    assert!(diagnostic.is_error() && diagnostic.message.contains("zero"));
    let mut play = story.begin(package);
    let again = (0..400).find_map(|step| {
        for instruction in story.instructions_at(step) {
            play.act(instruction);
        }
        play.step(Proof::STEP).mistake
    });
    assert_eq!(again.as_ref(), Some(diagnostic));
}

#[test]
fn what_is_never_reached_is_named_once() {
    let (_, findings) = prove(&format!(
        r#"var n = 0; {ON_LEAVING} State "A" {{ n = 1; when (Time == 5) {{ EndSession(); }} when (n == 2) {{ NextState = "B"; }} when (false) {{ n = 3; }} }}
           State "B" {{ when (Time == 1) {{ EndSession(); }} }}"#
    ));
    let messages: Vec<_> = findings.iter().map(|it| &it.diagnostic.message).collect();
    assert_eq!(
        messages,
        [
            "no simulated child reached the state \"B\"",
            "this rule did not fire for any simulated child"
        ]
    );
}
