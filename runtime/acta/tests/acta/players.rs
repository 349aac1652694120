//! Scripts for several players.

use acta::assist::{Draft, Endpoint};
use acta::{
    Among, Arity, Diagnostic, Effect, Host, Kind, Machine, Param, Script, ScriptPosition, Span,
    Type, Value, Vocabulary, Word, compile,
};

use crate::game::STEP;

fn vocabulary() -> Vocabulary {
    let param = |name, ty| Param::new(name, ty, Arity::One);
    let among = |name, among, ty, params| Word {
        among: Some(among),
        params,
        ..Word::new(name, Kind::Function, ty)
    };
    let condition = || vec![param("condition", Type::Any)];
    let chosen = vec![param("player", Type::Number), param("value", Type::Any)];
    Vocabulary::new(vec![
        Word::new("Who", Kind::Value, Type::Number),
        Word::new("Up", Kind::Value, Type::Truth),
        Word::new("Touched", Kind::Event, Type::Number),
        Word::new("Heard", Kind::Event, Type::Text),
        Word {
            params: vec![Param::new("values", Type::Any, Arity::Many)],
            ..Word::new("Log", Kind::Command, Type::Any)
        },
        Word::new("Start", Kind::Command, Type::Any),
        among("Everyone", Among::All, Type::Truth, condition()),
        among("Anyone", Among::Any, Type::Truth, condition()),
        among("HowMany", Among::Count, Type::Number, condition()),
        among("OfPlayer", Among::Chosen, Type::Any, chosen),
    ])
}

fn id(word: &str) -> usize {
    vocabulary().id(word).unwrap()
}

/// Three players. `Who` is the number of the one who is addressed, or 0, and the value of `Touched`
/// is the number of the one who caused it.
#[derive(Default)]
struct Room {
    is_up: [bool; 3],
    is_away: [bool; 3],
    addressed: Option<usize>,
    log: Vec<String>,
    reasons: Vec<(Span, Value)>,
}

impl Host for Room {
    fn read(&mut self, word: usize, _: &[Value]) -> Result<Value, String> {
        Ok(if word == id("Who") {
            Value::Number(self.addressed.map_or(0.0, |place| place as f64 + 1.0))
        } else {
            Value::Truth(self.addressed.is_some_and(|place| self.is_up[place]))
        })
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        if word == id("Start") {
            return Ok(Effect::Reset);
        }
        let texts: Vec<_> = args.iter().map(Value::to_string).collect();
        self.log.push(texts.join(" "));
        Ok(Effect::None)
    }

    fn player_count(&self) -> usize {
        self.is_up.len()
    }

    fn is_present(&self, place: usize) -> bool {
        !self.is_away[place]
    }

    fn address(&mut self, place: Option<usize>) {
        self.addressed = place;
    }

    fn cause_of(&self, _: usize, value: &Value) -> Option<usize> {
        value.as_number().map(|number| number as usize - 1)
    }

    fn fired(&mut self, _: Span, reasons: &[(Span, Value)]) {
        self.reasons = reasons.into();
    }

    fn wants_reasons(&self) -> bool {
        true
    }
}

struct Play {
    script: Script,
    machine: Machine,
    room: Room,
}

impl Play {
    fn new(source: &str) -> Self {
        let compiled = compile(source, &vocabulary());
        let problems = compiled.render("game.acta", source);
        let script = compiled.script.unwrap_or_else(|| panic!("{problems}"));
        Self {
            machine: Machine::new(&script),
            script,
            room: Room::default(),
        }
    }

    fn try_step(&mut self, events: &[(usize, Value)]) -> Result<String, Diagnostic> {
        self.room.log.clear();
        self.machine
            .step(&self.script, STEP, events, &mut self.room)?;
        Ok(self.room.log.join("|"))
    }

    /// Plays a step in which the players with these numbers are up.
    fn step(&mut self, up: &[usize]) -> String {
        self.room.is_up = [1, 2, 3].map(|number| up.contains(&number));
        self.try_step(&[]).unwrap()
    }

    fn send(&mut self, event: &str, value: impl Into<Value>) -> String {
        self.try_step(&[(id(event), value.into())]).unwrap()
    }
}

fn messages(source: &str) -> Vec<String> {
    let diagnostics = compile(source, &vocabulary()).diagnostics;
    diagnostics.into_iter().map(|it| it.message).collect()
}

#[test]
fn everyone_anyone_and_how_many_go_over_those_who_are_present() {
    let source = "when (true) { Log(Everyone(Up), Anyone(Up), HowMany(Up)); }";
    for (up, is_away, expected) in [
        (&[1, 2, 3][..], [false; 3], "true true 3"),
        (&[2], [false; 3], "false true 1"),
        (&[], [false; 3], "false false 0"),
        (&[1, 3], [false, true, false], "true true 2"),
        (&[2], [false, true, false], "false false 0"),
        (&[1, 2, 3], [true; 3], "false false 0"),
    ] {
        let mut play = Play::new(source);
        play.room.is_away = is_away;
        assert_eq!(play.step(up), expected, "{up:?} {is_away:?}");
    }
}

#[test]
fn a_chosen_player_need_not_be_present_but_must_exist() {
    let mut play = Play::new(
        "when (true) {
            Log(OfPlayer(2, Who), OfPlayer(1, OfPlayer(Who + 2, Who) + Who), Who);
            Log(OfPlayer(0, 1), OfPlayer(4, 1), OfPlayer(1.5, 1), OfPlayer(null, 1));
        }",
    );
    play.room.is_away = [true; 3];
    assert_eq!(play.step(&[]), "2 4 0|null null null null");
}

#[test]
fn a_rule_for_each_player_remembers_each_apart() {
    let mut play = Play::new("when (Up) { Log(Who); } with: EachPlayer = true;");
    assert_eq!(play.step(&[2]), "2");
    assert_eq!(play.step(&[1, 2, 3]), "1|3");
    assert_eq!(play.step(&[1, 3]), "");
    assert_eq!(play.step(&[1, 2, 3]), "2");
}

#[test]
fn a_rule_that_fires_only_once_does_so_for_each_player() {
    let mut play = Play::new(
        "when (Up || Heard == \"yes\") { Log(Who); } with: EachPlayer = true, Reevaluation = Never;",
    );
    assert_eq!(play.step(&[1]), "1");
    assert_eq!(play.step(&[]), "");
    assert_eq!(play.machine.awaited(&play.script, id("Heard")), ["yes"]);
    assert_eq!(play.step(&[1, 2, 3]), "2|3");
    assert!(play.machine.awaited(&play.script, id("Heard")).is_empty());
}

#[test]
fn every_player_has_their_run_before_another_rule_or_the_next_state() {
    let mut play = Play::new(
        r#"var n = 0;
        State "A" {
            when (Up) { Log(Who); n += 1; NextState = "B"; } with: EachPlayer = true;
        }
        State "B" { Log("entered", Who, Count); }
        when (n > 0) { Log("n", n); } with: Priority = 1;"#,
    );
    assert_eq!(play.step(&[1, 3]), "1|3|entered 0 1|n 2");
}

#[test]
fn an_event_that_a_player_caused_reaches_only_their_run() {
    let mut play = Play::new(
        r#"when (Touched || Heard) { Log(Who); } with: EachPlayer = true;
        when (Touched) { Log("any", HowMany(Touched), OfPlayer(1, Touched)); }"#,
    );
    assert_eq!(play.send("Touched", 2.0), "2|any 1 null");
    assert_eq!(play.send("Touched", 2.0), "2|any 1 null");
    assert_eq!(play.send("Touched", 1.0), "1|any 1 1");
    assert_eq!(play.send("Heard", "yes"), "1|2|3");

    let mut play = Play::new("when (Touched || Up) { Log(Who); } with: EachPlayer = true;");
    assert_eq!(play.step(&[1]), "1");
    assert_eq!(play.send("Touched", 2.0), "2");
}

#[test]
fn a_rule_for_each_player_resets_the_script_only_once() {
    let mut play = Play::new("when (Up) { Start(); Log(Who); } with: EachPlayer = true;");
    assert_eq!(play.step(&[2, 3]), "2");
    assert_eq!(play.step(&[2, 3]), "");
}

#[test]
fn nobody_is_addressed_after_a_mistake() {
    let mut play = Play::new("when (Anyone(1 / (Who - 2))) { Log(1); } with: EachPlayer = true;");
    assert!(play.try_step(&[]).is_err());
    assert_eq!(play.room.addressed, None);
}

#[test]
fn a_stored_position_remembers_each_player_and_says_nothing_of_others_otherwise() {
    let stored = |play: &Play| serde_json::to_string(&ScriptPosition::from(play.machine.clone()));
    let mut play = Play::new(
        "when (Up) { Log(Who); } with: EachPlayer = true;
        when (Up) { Log(-Who); } with: EachPlayer = true, Reevaluation = Never;",
    );
    assert_eq!(play.step(&[1]), "1|-1");
    assert!(!stored(&play).unwrap().contains("others"));
    assert_eq!(play.step(&[1, 3]), "3|-3");
    let position: ScriptPosition = serde_json::from_str(&stored(&play).unwrap()).unwrap();
    play.machine = position.into();
    assert_eq!(play.step(&[1, 2, 3]), "2|-2");
    assert_eq!(play.step(&[]), "");
    assert_eq!(play.step(&[3]), "3");
}

#[test]
fn a_rule_s_reasons_name_its_player_and_leave_out_what_was_read_for_others() {
    let source = "when (Up && HowMany(Up) == 1) { Log(1); } with: EachPlayer = true;";
    let mut play = Play::new(source);
    play.step(&[2]);
    let reasons = play.room.reasons.iter();
    let told: Vec<_> = reasons
        .map(|(span, value)| format!("{} is {value}", span.of(source)))
        .collect();
    assert_eq!(told, ["EachPlayer is 2", "Up is true", "HowMany(Up) is 1"]);
}

#[test]
fn a_script_s_own_variables_hide_these_words() {
    let mut play = Play::new(
        "var Everyone = 5; var EachPlayer = 2;
        when (true) { Everyone += EachPlayer; Log(everyone); } with: EachPlayer = false;",
    );
    assert_eq!(play.step(&[]), "7");
}

#[test]
fn the_checker_sees_through_a_chosen_player_and_reads_the_property() {
    for (source, expected) in [
        (
            "when (OfPlayer(1, Who) == \"1\") { Log(1); }",
            "this compares text with a number",
        ),
        (
            "when (OfPlayer(\"1\", Up)) { Log(1); }",
            "`OfPlayer` needs a number for its argument `player`",
        ),
        (
            "when (Everyone) { Log(1); }",
            "`Everyone` takes 1 argument in its brackets, but has 0",
        ),
        (
            "when (Up) { Log(1); } with: EachPlayers = true;",
            "a rule has no property `EachPlayers`",
        ),
        (
            "when (Up) { Log(1); } with: EachPlayer = true, EachPlayer = true;",
            "this rule has `EachPlayer` twice",
        ),
    ] {
        let found = messages(source);
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
}

#[test]
fn the_editor_completes_a_condition_and_draws_a_rule_for_each_player() {
    let source = r#"State "A" { when (Up) { NextState = "A"; } with: EachPlayer = true; }"#;
    let draft = Draft::new(source.into(), vocabulary());
    let offered = draft.complete(source.find("Up").unwrap()).items;
    let everyone = offered.iter().find(|it| it.label == "Everyone").unwrap();
    assert_eq!(
        everyone.snippet.as_deref(),
        Some("Everyone(${1:condition})")
    );
    assert_eq!(draft.diagram().transitions[0].to, Endpoint::State(0));
}

#[test]
fn a_trace_has_one_player() {
    let mut lines = Vec::new();
    let source = "when (Up) { Wave(); } with: EachPlayer = true;";
    let inputs = "1 Up = true\n2 end";
    let outcome = acta::trace::run("a", source, "b", inputs, &mut |line| {
        lines.push(line.to_owned());
    });
    assert_eq!(outcome.problems, "");
    assert_eq!(lines, ["1.0 call Wave()"]);
}
