//! Groups of unlike children play a game for several, to find what goes wrong only in a group.

mod casts;
mod watch;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use acta::{Diagnostic, Span};

use self::casts::{Plan, Trouble};
use self::watch::Watch;
use super::Proof;
use super::flaw::Flaw;
use super::run::Run;
use crate::Package;
use crate::vocabulary::Name;

/// The part of a proof that groups play. It is empty in a game for one.
pub(super) struct Groups {
    /// The runs still to play: the point that each goes on from, and what its children will do.
    waiting: VecDeque<(Arc<Run>, Plan)>,
    /// The states from which children have been made to leave, and to stop.
    probed: BTreeSet<String>,
    /// The most steps for which a group with no trouble went without a trial.
    usual_lull: u32,
    /// How much work is left to spend. A step costs as much for each player as it does for one.
    budget: usize,
}

const BUDGET: usize = 300_000;

impl Groups {
    pub fn new(package: &Arc<Package>) -> Self {
        let sessions = casts::sessions(package).into_iter();
        Self {
            waiting: sessions.map(|(run, plan)| (Arc::new(run), plan)).collect(),
            probed: BTreeSet::new(),
            usual_lull: 0,
            budget: BUDGET,
        }
    }

    pub fn is_cut_short(&self) -> bool {
        self.budget == 0
    }
}

impl Proof {
    /// Plays one more run by a group. False if there was none left.
    pub(super) fn play_next_group(&mut self) -> bool {
        if self.groups.is_cut_short() {
            return false;
        }
        let Some((from, plan)) = self.groups.waiting.pop_front() else {
            return false;
        };
        self.runs += 1;
        self.play_group(&mut Arc::unwrap_or_clone(from), plan);
        true
    }

    fn play_group(&mut self, run: &mut Run, plan: Plan) {
        let mut watch = Watch::new(run, &plan);
        for instruction in plan.instructions {
            run.act(instruction);
        }
        while !run.has_ended && !watch.has_seen_enough(run) {
            if self.groups.is_cut_short() {
                return;
            }
            self.step_group(run, &mut watch);
            let is_stalled = watch.is_stalled(run, self.groups.usual_lull);
            if (is_stalled || watch.is_in_doubt(run)) && self.has_flaw_here(run) {
                return;
            }
            if is_stalled {
                return self.report_stall(plan.trouble, run);
            }
        }
        if plan.trouble != Trouble::None {
            return;
        }
        self.groups.usual_lull = self.groups.usual_lull.max(watch.longest_lull);
        if let Some(warning) = watch.unfairness(self.declaration()) {
            self.report(Flaw::InGroup, Some(warning), run);
        }
    }

    fn step_group(&mut self, run: &mut Run, watch: &mut Watch) {
        let output = run.rehearsal.step(Self::STEP);
        let moves = run.rehearsal.game.take_moves();
        run.steps += 1;
        let cost = run.cost_of_step(moves.len()) * run.players();
        self.groups.budget = self.groups.budget.saturating_sub(cost);
        self.coverage.add(&moves);
        watch.take_in(run, &output.events, &moves);
        let unfit = watch::unfit_request(run, &output.events);
        for line in output.events {
            run.note_line(line);
        }
        let has_entered_state = run.note_moves(&moves);
        if let Some((message, remedy)) = unfit {
            let warning = Diagnostic::warning(self.place(run), message, remedy);
            self.report(Flaw::InGroup, Some(warning), run);
        }
        if let Some(mut mistake) = output.mistake {
            mistake.message = format!("with {} players, {}", run.players(), mistake.message);
            watch.has_met_mistake = true;
            run.has_ended = true;
            self.report(Flaw::Mistake, Some(mistake), run);
        } else if has_entered_state && watch.trouble == Trouble::None {
            self.queue_group_probes(run);
        }
    }

    /// Queues a copy of `run` for each thing that is worth trying, the first time that a group is
    /// in its state.
    fn queue_group_probes(&mut self, run: &Run) {
        let game = &run.rehearsal.game;
        let state = game.state_name().unwrap_or_default();
        if !game.is_in_session() || !self.groups.probed.insert(state.into()) {
            return;
        }
        let mut probes = casts::probes_of_one(game);
        if !self.coverage.has_explored(state) {
            probes.extend(casts::probes_of_all(game));
        }
        let from = Arc::new(run.clone());
        for probe in probes {
            self.groups.waiting.push_back((from.clone(), probe));
        }
    }

    /// Whether a flaw has been found already where `run` is. One for each state is enough.
    fn has_flaw_here(&self, run: &Run) -> bool {
        let place = self.place(run);
        let mut flaws = [Flaw::NeverBegins, Flaw::Waits, Flaw::InGroup].into_iter();
        flaws.any(|flaw| self.flaws.contains_key(&(flaw, place)))
    }

    fn report_stall(&mut self, trouble: Trouble, run: &Run) {
        let state = run.state_in_words();
        let (message, remedy) = match trouble {
            Trouble::AllLeave => return self.report(Flaw::NeverLetsGo, None, run),
            Trouble::AllStruggle if run.has_begun => return self.report(Flaw::Waits, None, run),
            Trouble::AllStruggle => return,
            Trouble::None => (
                format!(
                    "with {} players the game gets stuck in {state}, even though they all join in",
                    run.players()
                ),
                "use `PlayerCount` where the script counts on a number of players, or allow fewer numbers in `ForPlayers`",
            ),
            Trouble::OneLeaves(_) => (
                format!("when one child leaves, the others are left waiting in {state}"),
                "go on without a player who has gone: `NextTurn` and `Everyone` pass over them, and in their own turn `ChildPresent` is false",
            ),
            Trouble::OneStops(_) => (
                format!("when one child does nothing, the others are left waiting in {state}"),
                "give each player only so long, as with `when (Time == WaitTime) { EndTrial(); } with: EachPlayer = true;`, and go on however it went",
            ),
            Trouble::OneDiffers(_, how) => (
                format!("when one child {how}, the others are left waiting in {state}"),
                "add a rule for when nothing else comes, such as `when (Time == 20) { … }`, that moves on",
            ),
        };
        let warning = Diagnostic::warning(self.place(run), message, remedy);
        self.report(Flaw::InGroup, Some(warning), run);
    }

    /// The place of the script's `ForPlayers`.
    fn declaration(&self) -> Span {
        let uses = self.package.script.uses_of(Name::ForPlayers as usize);
        uses.first().map(|it| it.span).unwrap_or_default()
    }
}
