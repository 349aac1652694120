//! What scripts do, where `cases/` leaves it open.

use std::time::Duration;

use crate::game::{Play, STEP, id};

#[test]
fn expressions_have_the_stated_values() {
    let table = [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 3 - 2", "5"),
        ("true || true && false", "true"),
        ("1 < 2 == 2 < 3", "true"),
        ("!0 == true", "true"),
        ("-7 % 3, 7 % -3, -6 % 3, -0", "-1 1 0 0"),
        (
            "0.1 + 0.2, 1 / 10000000, 100000000000 * 100000000000",
            "0.30000000000000004 0.0000001 10000000000000000000000",
        ),
        ("1 + 2 + \"a\" + 1 + 2, \"\" + null + true", "3a12 nulltrue"),
        (
            "\" YES \" == \"yes\", \"a b\" != \"ab\", \"ΝΑΊ\" == \"ναί\"",
            "true true true",
        ),
        (
            "null == null, null == 0, null == false, null == \"\"",
            "true false false false",
        ),
        (
            "null < 1, null <= null, 1 > null, null >= 0",
            "false false false false",
        ),
        ("!null, !0, !\"\", !\"0\", !2", "true true true false false"),
        ("false && 1 / 0, true || 1 / 0", "false true"),
        (
            "Count, Time, CurrentState, PreviousState, Resumed",
            "0 0 null null false",
        ),
    ];
    for (arguments, expected) in table {
        assert_eq!(
            Play::new(&format!("when (true) {{ Log({arguments}); }}")).step(),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn arithmetic_and_order_on_other_than_numbers_are_errors_in_play() {
    for expression in [
        "1 / 0",
        "1 % 0",
        "null + 1",
        "true + 1",
        "\"a\" - 1",
        "-null",
        "\"a\" < \"b\"",
        "true < false",
    ] {
        let outcome =
            Play::new(&format!("when (true) {{ Log({expression}); }}")).try_step(STEP, None);
        assert!(outcome.is_err(), "{expression}");
    }
}

#[test]
fn a_slow_step_misses_no_moment_and_repeats_none() {
    let mut play =
        Play::new("when (Time == 1) { Log(1); } when (2 == Time) { Log(2, Time != 2); }");
    play.step();
    assert_eq!(
        play.try_step(Duration::from_secs(5), None).unwrap(),
        "1|2 false"
    );
    assert_eq!(play.step(), "");
}

#[test]
fn a_moment_comes_once_while_time_stands_still() {
    let mut play = Play::new("when (Time == 0.1 && Heard != null) { Log(Heard); }");
    play.step();
    assert_eq!(play.hear("a"), "a");
    assert_eq!(play.try_step(Duration::ZERO, Some("b")).unwrap(), "");
}

#[test]
fn time_does_not_drift_in_an_hour() {
    let mut play = Play::new("when (Time == 3600) { Log(Time); }");
    assert_eq!(
        (0..=36_000)
            .map(|_| play.step())
            .position(|log| log == "3600"),
        Some(36_000)
    );
}

#[test]
fn rules_go_by_priority_then_name_then_owner_then_place() {
    let mut play = Play::new(
        r#"State "S" {
               when (true) { Log("B"); } with: Name="B"
               when (true) { Log("low"); } with: Priority=-1
               when (true) { Log("state"); }
               when (true) { Log("high"); } with: Name="z", Priority=0.5
           }
           when (true) { Log("a"); } with: Name="a"
           when (true) { Log("first"); }
           when (true) { Log("second"); }"#,
    );
    assert_eq!(play.step(), "high|first|second|state|a|B|low");
}

#[test]
fn only_a_different_value_arms_a_rule_again_and_letter_case_counts() {
    let mut play =
        Play::new("var a = \"x\"; when (a == \"x\") { Log(a); } when (Heard) { a = Heard; }");
    assert_eq!(
        [play.step(), play.hear("x"), play.hear("X")],
        ["x", "", "X"]
    );
}

#[test]
fn the_first_entry_keeps_events_and_later_ones_clear_them() {
    let mut play = Play::new(
        r#"State "A" { Log(Heard); NextState = "B"; } State "B" { Log(Heard); Finish(); }"#,
    );
    assert_eq!(play.hear("yes"), "yes|null|");
}

#[test]
fn entering_a_state_arms_its_own_rules_alone() {
    let mut play = Play::new(
        r#"when (true) { Log("script"); }
           State "A" { when (true) { Log(Count); } when (Heard) { NextState = CurrentState; } }"#,
    );
    assert_eq!([play.step(), play.hear("again")], ["script|1", "2"]);
}

#[test]
fn only_switching_on_a_rule_that_was_off_arms_it() {
    let mut play = Play::new(
        r#"when (true) { Log("r"); } with: Name="r"
           when (Heard) { When_SetActive(Heard == "on", "R"); }"#,
    );
    assert_eq!(
        [
            play.step(),
            play.hear("on"),
            play.hear("off"),
            play.hear("on")
        ],
        ["r", "", "", "r"]
    );
}

#[test]
fn never_spends_a_rule_at_its_next_firing_and_always_revives_it() {
    let mut play = Play::new(
        r#"when (Heard == "go") { Log("went"); } with: Name="r"
           when (Heard == "never" || Heard == "always") { When_SetReevaluation(Heard, "r"); }"#,
    );
    let logs = ["go", "never", "go", "go", "always", "go"].map(|word| play.hear(word));
    assert_eq!(logs, ["went", "", "went", "", "", "went"]);
}

#[test]
fn going_back_is_an_entry_that_says_it_resumed() {
    let mut play = Play::new(
        r#"when (Heard == "back") { NextState = PreviousState; }
           State "A" { Log(Count, Resumed, Time, PreviousState); when (Heard == "on") { NextState = "b"; } }
           State "B" { Log(CurrentState, PreviousState); }"#,
    );
    let logs = ["", "on", "back", "back"].map(|word| play.hear(word));
    assert_eq!(
        logs,
        ["1 false 0 null", "B A", "1 true 0 null", "2 true 0 null"]
    );
}

#[test]
fn a_state_may_be_named_by_a_value() {
    let mut play = Play::new(
        r#"State "A" { when (Heard) { NextState = "Level" + Heard; } } State "Level2" { Finish(); }"#,
    );
    assert!(
        play.try_step(STEP, Some("3"))
            .unwrap_err()
            .message
            .contains("\"Level3\"")
    );
    play.hear("2");
    assert_eq!(play.state(), "Level2");
}

#[test]
fn a_reset_puts_variables_and_rules_back_as_written() {
    let mut play = Play::new(
        r#"var n = 1;
           when (Heard == "add") { n += 1; Log(n); } with: Reevaluation=Never
           when (Heard == "start") { Start(); Log(n); }"#,
    );
    assert_eq!(
        ["add", "add", "start", "add"].map(|word| play.hear(word)),
        ["2", "", "1", "2"]
    );
}

#[test]
fn the_words_awaited_are_those_of_the_rules_in_play() {
    let mut play = Play::new(
        r#"var word = "maybe";
           when (Heard == "stop") { Finish(); }
           State "A" {
               when ("yes" == Heard || Heard == word) { if (Heard == "YES") { NextState = "B"; } }
               when (Heard == "secret") { } with: Name="off", Active=false
           }
           State "B" { When_SetActive(true, "off"); when (Heard != "no") { Finish(); } }"#,
    );
    play.step();
    assert_eq!(
        play.machine.awaited(&play.script, id("Heard")),
        ["yes", "maybe", "stop"]
    );
    play.hear("yes");
    assert_eq!(
        play.machine.awaited(&play.script, id("Heard")),
        ["no", "stop"]
    );
}
