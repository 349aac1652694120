//! Plays each run of a proof, watches it for flaws, and queues new runs from wherever it gets to.

use std::collections::BTreeSet;
use std::sync::Arc;

use acta::Diagnostic;

use super::Proof;
use super::flaw::Flaw;
use super::run::Run;
use super::strategy::{self, SECOND, Strategy};
use crate::{Event, Whereabouts};

/// When nothing has been said or asked for this many steps, play has stopped.
pub(super) const SILENCE: u32 = 5 * 60 * SECOND;
/// The session of a child who does nothing should have ended within this many steps.
const ENDLESS: u32 = 20 * 60 * SECOND;
/// One trial may be under way as the child leaves, and a second may follow before that is noticed.
const TRIALS_FOR_NOBODY: u32 = 3;

impl Proof {
    /// Plays `strategy` from where `run` is, and then follows the child to see how the game ends.
    pub(super) fn play(&mut self, run: &mut Run, mut strategy: Strategy) {
        let began = run.steps;
        if began > 0 {
            run.stop_acting(Whereabouts::InPlace);
        }
        let mut has_entered_state = false;
        while self.can_go_on(run) {
            let age = run.steps - began;
            let Some(instructions) =
                strategy.instructions(age, has_entered_state, &run.rehearsal.game)
            else {
                break;
            };
            for instruction in instructions {
                run.act(instruction);
            }
            if self.step(run) {
                has_entered_state = true;
            }
            if run.steps - run.last_active_step > SILENCE {
                break;
            }
        }
        let place = match strategy {
            Strategy::Leave => Whereabouts::Away,
            _ => Whereabouts::InPlace,
        };
        run.stop_acting(place);
        self.follow(run);
    }

    fn can_go_on(&self, run: &Run) -> bool {
        !run.has_ended && self.budget > 0
    }

    /// Follows a child who does nothing more, or who has gone, until the outcome is known.
    fn follow(&mut self, run: &mut Run) {
        let mut situations = BTreeSet::new();
        if let Some(flaw) = self.wait_for_flaw(run, &mut situations) {
            self.report(flaw, None, run);
        }
        self.followed.append(&mut situations);
    }

    /// Plays on until a flaw shows, the session ends, or there is nothing new to learn. Adds each
    /// situation on the way to `situations`.
    fn wait_for_flaw(&mut self, run: &mut Run, situations: &mut BTreeSet<String>) -> Option<Flaw> {
        let began = run.steps;
        let trials_before = run.trials;
        let is_away = run.rehearsal.whereabouts() == Whereabouts::Away;
        // One endless loop is enough to report, so later runs are not followed for as long.
        let has_found_endless = self.flaws.keys().any(|(flaw, _)| *flaw == Flaw::Endless);
        let patience = if has_found_endless { SILENCE } else { ENDLESS };
        let stuck = if is_away {
            Flaw::NeverLetsGo
        } else {
            Flaw::Waits
        };
        while self.can_go_on(run) {
            let has_entered_state = self.step(run);
            if has_entered_state {
                let exact = format!("{is_away} {}", run.situation());
                let rough = format!("{is_away} {}", run.rough_situation());
                let known = if self.is_thorough() { &exact } else { &rough };
                if self.followed.contains(known) {
                    return None;
                }
                situations.extend([exact, rough]);
            }
            let age = run.steps - began;
            let quiet = run.steps - run.last_active_step.max(began);
            if is_away && run.trials - trials_before >= TRIALS_FOR_NOBODY * run.players() as u32 {
                return Some(Flaw::AsksNobody);
            }
            if quiet > 30 * SECOND {
                let is_reported = self.flaws.contains_key(&(stuck, self.place(run)));
                // Before a session, it is right to wait for a child who wants to play. Only the
                // first child, who joins in, must get a session.
                let may_wait = !run.has_begun && self.runs > 1;
                if is_reported || may_wait {
                    return None;
                }
            }
            if quiet > SILENCE && !run.has_begun {
                return Some(Flaw::NeverBegins);
            }
            if quiet > SILENCE || (is_away && age > SILENCE) {
                return Some(stuck);
            }
            if age > patience && quiet == 0 {
                return if has_found_endless {
                    None
                } else {
                    Some(Flaw::Endless)
                };
            }
        }
        None
    }

    /// Plays one step of `run`. Returns true if the script entered a state.
    fn step(&mut self, run: &mut Run) -> bool {
        let output = run.rehearsal.step(Self::STEP);
        let moves = run.rehearsal.game.take_moves();
        run.steps += 1;
        self.budget = self.budget.saturating_sub(run.cost_of_step(moves.len()));
        for line in output.events {
            // The first child is the one who gets everything right.
            if self.runs == 1 && is_task_out_of_time(&line.event) {
                let warning = Flaw::OutOfTime.describe(acta::Span::default(), run);
                self.report(Flaw::OutOfTime, Some(warning), run);
            }
            run.note_line(line);
        }
        let has_entered_state = run.note_moves(&moves);
        let reached_new_part = self.coverage.add(&moves);
        if let Some(mistake) = output.mistake {
            run.has_ended = true;
            self.report(Flaw::Mistake, Some(mistake), run);
        } else if has_entered_state || reached_new_part || run.steps == SECOND {
            self.queue_probes(run, reached_new_part);
        }
        has_entered_state
    }

    /// Queues a copy of `run` for each thing that is worth trying, unless its situation is
    /// explored.
    fn queue_probes(&mut self, run: &Run, reached_new_part: bool) {
        let game = &run.rehearsal.game;
        let is_over = run.has_ended || (run.has_begun && !game.is_in_session());
        if is_over {
            return;
        }
        let state = game.state_name().unwrap_or_default();
        if !self
            .coverage
            .should_explore(state, run.situation(), reached_new_part)
        {
            return;
        }
        let from = Arc::new(run.clone());
        for probe in strategy::probes(game) {
            self.waiting.push_back((from.clone(), probe));
        }
    }

    /// The place in the script of the state that `run` is in, or else of the first rule.
    pub(super) fn place(&self, run: &Run) -> acta::Span {
        let script = &self.package.script;
        let state = run
            .rehearsal
            .game
            .state_name()
            .and_then(|name| script.state_place(name));
        state
            .or_else(|| script.rule_places().next().map(|(place, _)| place))
            .unwrap_or_default()
    }

    pub(super) fn report(&mut self, flaw: Flaw, mistake: Option<Diagnostic>, run: &Run) {
        let place = match &mistake {
            Some(mistake) => mistake.span,
            None => self.place(run),
        };
        self.flaws
            .entry((flaw, place))
            .or_insert_with(|| (mistake, run.clone()));
    }
}

fn is_task_out_of_time(event: &Event) -> bool {
    matches!(event, Event::Task(task) if task.ending == world::task::Ending::OutOfTime)
}
