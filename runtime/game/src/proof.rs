//! Many simulated children play a game, to find what would go wrong before a real one does.
//!
//! A cast of plain and odd children first play whole sessions. Wherever one of them gets somewhere
//! new, play is copied, and each copy tries one thing: a word, a posture, a key, leaving, or
//! nothing at all. A game for several is then played by groups of unlike children. The proof finds
//! much, and cannot show that nothing else is wrong.

mod coverage;
mod explore;
mod findings;
mod flaw;
mod groups;
mod run;
mod strategy;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use acta::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

pub use self::findings::Finding;
use self::{coverage::Coverage, flaw::Flaw, groups::Groups, run::Run, strategy::Strategy};
use crate::{Instruction, Member, Package, Profile, Rehearsal, Temper};

/// A proof under way. The same game always gives the same findings.
pub struct Proof {
    package: Arc<Package>,
    /// The runs still to play: the point that each goes on from, and what its child will do.
    waiting: VecDeque<(Arc<Run>, Strategy)>,
    /// The runs by groups, which come after those.
    groups: Groups,
    coverage: Coverage,
    /// The first run that met each kind of flaw in each place.
    flaws: BTreeMap<(Flaw, Span), (Option<Diagnostic>, Run)>,
    /// Situations from which a child who does nothing, and one who has gone, have been followed to
    /// the end.
    followed: BTreeSet<String>,
    runs: usize,
    /// How much work is left to spend. One unit is about the cost of one step of a small script.
    budget: usize,
    /// How many trials the first child had, and in how many steps.
    first: Option<(u32, u32)>,
}

/// All that it takes to play one run again.
#[derive(Clone, Debug, Serialize, Deserialize, ts_rs::TS)]
#[ts(type = "{ readonly opaque: 'story' }")]
pub struct Story {
    seed: u64,
    /// One for each player.
    profiles: Vec<Profile>,
    /// The instructions, each with the number of steps that come before it.
    deeds: Vec<(u32, Instruction)>,
}

/// This allows about eight hours of play, which is a few seconds of work.
const BUDGET: usize = 300_000;

impl Proof {
    /// The length of every step.
    pub const STEP: Duration = Duration::from_millis(100);

    /// A proof in which nobody has played yet.
    pub fn new(package: Arc<Package>) -> Self {
        let mut waiting = VecDeque::new();
        let fewest = *package.players().start();
        for ((who, profile, strategy), seed) in strategy::children().zip(1..) {
            let story = Story {
                seed,
                profiles: vec![profile; fewest],
                deeds: Vec::new(),
            };
            let run = Run::new(run::all_alike(fewest, who), story, &package);
            waiting.push_back((Arc::new(run), strategy));
        }
        Self {
            groups: Groups::new(&package),
            package,
            waiting,
            coverage: Coverage::default(),
            flaws: BTreeMap::new(),
            followed: BTreeSet::new(),
            runs: 0,
            budget: BUDGET,
            first: None,
        }
    }

    /// Plays the whole proof at once.
    pub fn of(package: Arc<Package>) -> Self {
        let mut proof = Self::new(package);
        while proof.advance() {}
        proof
    }

    /// Plays one more run. False if there was none left.
    pub fn advance(&mut self) -> bool {
        if self.budget == 0 {
            // A game that is too slow for even one session is not given to groups.
            return self.runs > 1 && self.play_next_group();
        }
        let Some((from, strategy)) = self.waiting.pop_front() else {
            return self.play_next_group();
        };
        let mut run = Arc::unwrap_or_clone(from);
        self.runs += 1;
        self.play(&mut run, strategy);
        self.first.get_or_insert((run.trials, run.steps));
        true
    }

    /// What has been tried, in a sentence.
    pub fn summary(&self) -> String {
        let [(states, all_states), (rules, all_rules)] = self.coverage.counts(&self.package.script);
        let end = if self.is_cut_short() {
            ". The game is too large to try it all"
        } else {
            ""
        };
        let groups = match self.package.players().into_inner() {
            (_, 1) => String::new(),
            (1, most) => format!(", alone and in groups of up to {most}"),
            (fewest, most) if fewest == most => format!(", in groups of {most}"),
            (fewest, most) => format!(", in groups of {fewest} to {most}"),
        };
        format!(
            "{} runs by simulated children reached {states} of {all_states} states and {rules} of {all_rules} rules{groups}{end}",
            self.runs
        )
    }

    /// How the child who gets everything right fared: their trials, and the length of their play.
    pub fn first_session(&self) -> (u32, Duration) {
        self.first
            .map(|(trials, steps)| (trials, Self::STEP * steps))
            .unwrap_or_default()
    }

    /// Whether runs that differ only in their variables are each followed to the end. A game with
    /// scores or clocks never repeats a situation, and would spend the whole budget on that.
    fn is_thorough(&self) -> bool {
        self.budget > BUDGET / 2
    }

    fn is_cut_short(&self) -> bool {
        self.budget == 0 || self.groups.is_cut_short()
    }
}

impl Story {
    /// The story's game and children, before the first step.
    pub fn begin(&self, package: Arc<Package>) -> Rehearsal {
        let player = |profile: &Profile| (Member::from(profile.clone()), Temper::Silent);
        let players = self.profiles.iter().map(player).collect();
        Rehearsal::for_group(package, players, self.seed)
    }

    /// The instructions that are given after `step` steps of [`Proof::STEP`].
    pub fn instructions_at(&self, step: u32) -> impl Iterator<Item = &Instruction> {
        self.deeds
            .iter()
            .filter(move |(given_at, _)| *given_at == step)
            .map(|(_, instruction)| instruction)
    }
}
