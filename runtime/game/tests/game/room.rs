//! A group's game, played by skeletons that do just what a test tells them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use body::{Build, Figure, Person, Routine, Side, Stance};
use game::content::Library;
use game::{
    Cue, Event, Game, GameFiles, Input, Logged, Member, Outcome, Package, Profile, Reason, Seat,
    Senses, TrialRecord, speaking_time,
};
use glam::{Affine3A, Vec3};

use crate::harness::STEP;

pub struct Room {
    pub game: Game,
    pub package: Arc<Package>,
    pub bodies: Vec<Body>,
    /// What the next step is given.
    pub inputs: Vec<Input>,
    pub lines: Vec<Logged>,
    pub cues: Vec<Cue>,
    now: Duration,
    /// When each line that Max is saying will end, by its id.
    speaking: BTreeMap<u64, Duration>,
}

pub struct Body {
    pub seat: Seat,
    pub is_in_view: bool,
    /// How far the body is from where it began, in the camera's metres.
    pub moved: Vec3,
    /// What the body is doing, and for how long it has been.
    doing: (Routine, Duration),
    stance: Stance,
}

impl Body {
    pub fn does(&mut self, posture: &str) {
        self.does_with(posture, Side::Left);
    }

    pub fn does_with(&mut self, posture: &str, side: Side) {
        let posture = Library::builtin().posture(posture).unwrap();
        self.doing = (posture.routine(&Build::standard(), side), Duration::ZERO);
    }

    pub fn holds(&mut self, stance: Stance) {
        self.doing = (Routine::holding(stance), Duration::ZERO);
    }

    pub fn rests(&mut self) {
        self.holds(Stance::rest());
    }

    fn step(&mut self, place: usize) -> Option<Person> {
        let (routine, age) = &mut self.doing;
        *age += STEP;
        self.stance = self.stance.blend(&routine.at(*age), 0.5);
        let origin = Vec3::new(0.6 - 1.2 * place as f32, -0.85, -2.6) + self.moved;
        let figure = Figure::new(&Build::standard(), &self.stance);
        self.is_in_view.then(|| Person {
            id: place as u32 + 1,
            skeleton: figure.skeleton(Affine3A::from_translation(origin)),
        })
    }
}

impl Room {
    /// Everybody has joined. The session begins, and a second later the script enters a state whose
    /// text is `state`.
    pub fn new(profiles: &[Profile], state: &str) -> Self {
        let members = profiles.iter().cloned().map(Member::from).collect();
        Self::of_members(members, state)
    }

    pub fn of_members(members: Vec<Member>, state: &str) -> Self {
        let script = format!(
            r#"State "Wait" {{ ForPlayers(1, 4); when (Time == 1) {{ NextState = "Play"; }} }}
               State "Play" {{ {state} }}"#
        );
        let mut files = GameFiles::new("t", "t.acta", script.as_bytes());
        files.add("dot.svg", b"<svg/>".as_slice().into());
        let checked = Package::check(files);
        let package = checked
            .package
            .unwrap_or_else(|| panic!("{script}: {:?}", checked.errors));
        let package = Arc::new(package);
        let body = |place: usize| Body {
            seat: Seat::of(place as u32 + 1),
            is_in_view: true,
            moved: Vec3::ZERO,
            doing: (Routine::holding(Stance::rest()), Duration::ZERO),
            stance: Stance::rest(),
        };
        Self {
            bodies: (0..members.len()).map(body).collect(),
            game: Game::for_group(package.clone(), members, 1),
            package,
            inputs: Vec::new(),
            lines: Vec::new(),
            cues: Vec::new(),
            now: Duration::ZERO,
            speaking: BTreeMap::new(),
        }
    }

    pub fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * 25 {
            self.step();
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        let mut inputs = std::mem::take(&mut self.inputs);
        self.speaking.retain(|&id, end| {
            if *end <= self.now {
                inputs.push(Input::Finished(id));
            }
            *end > self.now
        });
        let seats = self.bodies.iter().map(|body| body.seat).collect();
        let bodies = self.bodies.iter_mut().enumerate();
        let senses = Senses {
            people: bodies.filter_map(|(place, it)| it.step(place)).collect(),
            seats,
            inputs,
            ..Senses::default()
        };
        let output = self.game.step(STEP, &senses.rounded());
        assert_eq!(output.problem, None);
        for cue in &output.cues {
            if let Cue::Say { id, text } = cue {
                self.speaking.insert(*id, self.now + speaking_time(text));
            }
        }
        self.lines.extend(output.events);
        self.cues.extend(output.cues);
    }

    /// The player's own log.
    pub fn log_of(&self, place: usize) -> Vec<Event> {
        let own = |line| self.game.line_for(place, line);
        let lines = self.lines.iter().filter_map(own);
        lines.map(|line| line.event).collect()
    }

    pub fn trials_of(&self, place: usize) -> Vec<TrialRecord> {
        let trial = |event| match event {
            Event::Trial(record) => Some(record),
            _ => None,
        };
        self.log_of(place).into_iter().filter_map(trial).collect()
    }

    pub fn outcomes_of(&self, place: usize) -> Vec<(Outcome, Option<Reason>)> {
        let trials = self.trials_of(place).into_iter();
        trials.map(|trial| (trial.outcome, trial.reason)).collect()
    }
}
