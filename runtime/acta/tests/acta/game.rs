//! A small game for scripts to be checked against and to play.

use std::time::Duration;

use acta::{
    Arity, Compiled, Diagnostic, DomainProblem, Effect, Host, Kind, Machine, Param, Script,
    Severity, Type, Value, Vocabulary, Word, nearest,
};

pub const STEP: Duration = Duration::from_millis(100);

pub fn vocabulary() -> Vocabulary {
    let with = |word: Word, params: &[Param]| Word {
        params: params.to_vec(),
        ..word
    };
    let command = |name, params: &[Param]| with(Word::new(name, Kind::Command, Type::Any), params);
    let posture = Param {
        domain: Some("posture".into()),
        ..Param::new("posture", Type::Text, Arity::One)
    };
    let words = vec![
        Word::new("Present", Kind::Value, Type::Truth),
        Word::new("Distance", Kind::Value, Type::Number),
        Word {
            domain: Some("posture".into()),
            ..Word::new("Posture", Kind::Value, Type::Text)
        },
        Word::new("Heard", Kind::Event, Type::Text),
        Word::new("Praise", Kind::Function, Type::Text),
        with(
            Word::new("IsDoing", Kind::Function, Type::Truth),
            &[posture],
        ),
        command("Say", &[Param::new("text", Type::Text, Arity::One)]),
        command("Wait", &[Param::new("seconds", Type::Number, Arity::One)]),
        command("Log", &[Param::new("values", Type::Any, Arity::Many)]),
        command("Start", &[]),
        command("Fail", &[]),
        Word {
            ends: true,
            ..command("Finish", &[])
        },
    ];
    let reserved = "Present Distance Posture Heard Praise IsDoing Say Wait Log Start Fail Finish";
    let vocabulary = Vocabulary::new(words).with_reserved(reserved.split(' '));
    vocabulary.with_domain("posture", |name| {
        const POSTURES: [&str; 2] = ["arms-up", "squat"];
        if POSTURES.contains(&name) {
            return None;
        }
        let meant = nearest(name, POSTURES);
        Some(DomainProblem {
            message: format!("there is no posture called \"{name}\""),
            remedy: meant.map_or("use a posture of the game".into(), |meant| {
                format!("did you mean \"{meant}\"?")
            }),
            replacement: meant.map(Into::into),
            severity: Severity::Warning,
        })
    })
}

pub fn id(word: &str) -> usize {
    vocabulary().id(word).unwrap()
}

pub fn check(source: &str) -> Compiled {
    acta::compile(source, &vocabulary())
}

/// Holds the values that a test sets, and writes down what each command is given.
#[derive(Clone)]
pub struct Game {
    vocabulary: Vocabulary,
    values: Vec<Value>,
    pub log: Vec<String>,
}

impl Game {
    pub fn new() -> Self {
        let vocabulary = vocabulary();
        Self {
            values: vec![Value::Null; vocabulary.words().len()],
            vocabulary,
            log: Vec::new(),
        }
    }

    pub fn set(&mut self, word: &str, value: impl Into<Value>) {
        self.values[self.vocabulary.id(word).unwrap()] = value.into();
    }
}

impl Host for Game {
    fn read(&mut self, word: usize, _: &[Value]) -> Result<Value, String> {
        Ok(self.values[word].clone())
    }

    fn perform(&mut self, word: usize, args: &[Value]) -> Result<Effect, String> {
        match self.vocabulary.words()[word].name.as_str() {
            "Start" => return Ok(Effect::Reset),
            "Fail" => return Err("the picture is missing".into()),
            _ => self.log.push(
                args.iter()
                    .map(Value::to_string)
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
        }
        Ok(Effect::None)
    }
}

/// A script in play.
#[derive(Clone)]
pub struct Play {
    pub script: Script,
    pub machine: Machine,
    pub game: Game,
}

impl Play {
    pub fn new(source: &str) -> Self {
        let compiled = check(source);
        let problems = compiled.render("game.acta", source);
        Self::of(compiled.script.unwrap_or_else(|| panic!("{problems}")))
    }

    pub fn of(script: Script) -> Self {
        Self {
            machine: Machine::new(&script),
            script,
            game: Game::new(),
        }
    }

    /// What the step's commands were given, with `|` between commands.
    pub fn try_step(&mut self, dt: Duration, heard: Option<&str>) -> Result<String, Diagnostic> {
        let events = Vec::from_iter(heard.map(|text| (id("Heard"), text.into())));
        self.game.log.clear();
        self.machine
            .step(&self.script, dt, &events, &mut self.game)?;
        Ok(self.game.log.join("|"))
    }

    pub fn step(&mut self) -> String {
        self.try_step(STEP, None).unwrap()
    }

    pub fn hear(&mut self, text: &str) -> String {
        self.try_step(STEP, Some(text)).unwrap()
    }

    pub fn state(&self) -> &str {
        self.machine.state_name(&self.script).unwrap()
    }
}

/// Uses every part of the grammar, and has no mistake.
pub const TOUR: &str = r#"// Every part of the grammar.
var score = 0;
var name = "Zoë \"Z\" \\ \n";
var greeted = false;

when (Distance > 3.5 && !greeted) { greeted = true; NextState = "Far"; } with: Name="far", Priority=-1;
when (Heard == "stop") { NextState = "End"; } with: Priority=2, Reevaluation=Always, Active=true

State "Ask" {
    Say("Ready, " + name + "?");
    when (Heard == "yes" || IsDoing("arms-up")) {
        score += (Count * 2 - -1) % 4 / 2;
        if (score >= 3) { When_SetActive(true, "hint"); When_SetPriority(1, "far", "hint"); }
        else if (Resumed) { score -= 1; }
        else { Log(Praise, Praise(), null, CurrentState); }
        NextState = "Ask";
    }
    when (Time == 0.3) { Say("Take your time"); } with: Name="hint", Active=false
    when (Time > 0.5) { Log(score); } with: Name="once", Reevaluation=Never
}

/* An interruption. */
State "Far" {
    when (Distance <= 3) { greeted = false; NextState = PreviousState; }
}

State "End" {
    Finish();
    When_SetReevaluation("Always", "once");
    when (Present && Time != 0) { Start(); NextState = "Ask"; }
}
"#;
