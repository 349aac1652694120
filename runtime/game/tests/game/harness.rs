//! A game and a simulated child, stepped by hand.

use std::sync::Arc;
use std::time::Duration;

use game::{
    Event, Game, Outcome, Package, Profile, Puppet, Reason, Senses, Temper, TrialRecord, content,
};

pub const STEP: Duration = Duration::from_millis(40);

pub struct Harness {
    pub package: Arc<Package>,
    pub game: Game,
    pub child: Puppet,
    pub events: Vec<Event>,
}

impl Harness {
    pub fn new(temper: Temper, profile: Profile) -> Self {
        Self::of("mimesis", temper, profile)
    }

    pub fn of(game: &str, temper: Temper, profile: Profile) -> Self {
        let package = content::game(game)
            .and_then(|files| Package::check(files).package)
            .expect("it is built in");
        let package = Arc::new(package);
        Self {
            game: Game::new(package.clone(), profile, 5),
            package,
            child: Puppet::new(temper, 5),
            events: Vec::new(),
        }
    }

    pub fn play(&mut self, seconds: u32, meddle: impl Fn(&mut Senses)) {
        for _ in 0..seconds * 25 {
            self.step(&meddle);
        }
    }

    pub fn step(&mut self, meddle: impl Fn(&mut Senses)) {
        self.child.step(STEP, &self.game);
        let mut senses = Senses {
            people: self.child.people(),
            ..Senses::default()
        };
        meddle(&mut senses);
        let output = self.game.step(STEP, &senses.rounded());
        self.events
            .extend(output.events.into_iter().map(|line| line.event));
    }

    pub fn play_into_a_trial(&mut self) {
        for _ in 0..120 {
            self.play(1, |_| {});
            if self.game.asking().is_some() {
                return;
            }
        }
        panic!("no trial opened");
    }

    pub fn trials(&self) -> Vec<(Outcome, u32, Option<Reason>)> {
        let brief = |event: &Event| match event {
            Event::Trial(TrialRecord {
                outcome,
                level,
                reason,
                ..
            }) => Some((*outcome, *level, *reason)),
            _ => None,
        };
        self.events.iter().filter_map(brief).collect()
    }

    pub fn reason(&self) -> Option<&str> {
        self.events.iter().find_map(|event| {
            if let Event::End { reason } = event {
                Some(reason.as_str())
            } else {
                None
            }
        })
    }
}
