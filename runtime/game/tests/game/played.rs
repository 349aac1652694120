//! A whole session with a simulated child, and what it logged.

use std::sync::Arc;

use game::{
    Brief, Cue, Event, GameFiles, Instruction, Logged, Package, Profile, Rehearsal, Temper,
    TrialRecord, content,
};

use crate::harness::STEP;

pub struct Played {
    pub rehearsal: Rehearsal,
    pub lines: Vec<Logged>,
    pub cues: Vec<Cue>,
}

impl Played {
    /// `game` is a built-in game's name, or a script. Nothing has been played yet.
    pub fn new(game: &str, temper: Temper, profile: Profile, brief: Brief) -> Self {
        let files = content::game(game);
        let checked =
            Package::check(files.unwrap_or_else(|| GameFiles::new("t", "t.acta", game.as_bytes())));
        let package = checked
            .package
            .unwrap_or_else(|| panic!("{:?}", checked.errors));
        let mut rehearsal = Rehearsal::new(Arc::new(package), profile, temper, 5);
        rehearsal.game.brief(brief);
        Self {
            rehearsal,
            lines: Vec::new(),
            cues: Vec::new(),
        }
    }

    /// Plays for so many seconds, or until the session ends.
    pub fn play(mut self, seconds: u32) -> Self {
        for _ in 0..seconds * 25 {
            if self.end().is_some() {
                break;
            }
            let output = self.rehearsal.step(STEP);
            assert_eq!(output.problem, None);
            self.lines.extend(output.events);
            self.cues.extend(output.cues);
        }
        self
    }

    pub fn act(mut self, instruction: Instruction) -> Self {
        self.rehearsal.act(&instruction);
        self
    }

    /// Why the session ended, and at which second.
    pub fn end(&self) -> Option<(&str, f64)> {
        let last = self.lines.last()?;
        match &last.event {
            Event::End { reason } => Some((reason, last.t)),
            _ => None,
        }
    }

    pub fn trials(&self) -> Vec<&TrialRecord> {
        let mut trials = Vec::new();
        for line in &self.lines {
            if let Event::Trial(record) = &line.event {
                trials.push(record);
            }
        }
        trials
    }

    pub fn levels(&self) -> Vec<u32> {
        self.trials().iter().map(|trial| trial.level).collect()
    }

    /// Every line that the voice was given.
    pub fn said(&self) -> Vec<&str> {
        let mut said = Vec::new();
        for cue in &self.cues {
            if let Cue::Say { text, .. } = cue {
                said.push(text.as_str());
            }
        }
        said
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.lines.iter().filter(|it| is_wanted(&it.event)).count()
    }
}
