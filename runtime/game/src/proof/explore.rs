//! Plays each run of a proof, watches it for flaws, and queues new runs from wherever it gets to.

use std::collections::BTreeSet;
use std::sync::Arc;

use acta::Diagnostic;

use super::Proof;
use super::flaw::Flaw;
use super::run::{Happening, RULES_A_STEP, Run};
use super::strategy::{self, SECOND, Strategy};
use crate::{Event, Instruction, Move, Temper, Whereabouts};

/// With nothing said or asked for this long, play has stopped.
const SILENCE: u32 = 5 * 60 * SECOND;
/// A child who does nothing should have been let go by now.
const ENDLESS: u32 = 20 * 60 * SECOND;
/// One trial may be under way as the child leaves, and a second may follow before that is noticed.
const TRIALS_FOR_NOBODY: u32 = 3;
/// So does comparing this many bytes of accented text, which is the slowest kind.
const TEXT_BYTES_A_STEP: usize = 200;
/// The usual cost of a step allows for this much text.
const USUAL_TEXT_BYTES: usize = 2000;

impl Proof {
    pub(super) fn play(&mut self, run: &mut Run, mut strategy: Strategy) {
        let (began, mut has_moved) = (run.steps, false);
        if began > 0 {
            self.stop_acting(run, Whereabouts::InPlace);
        }
        while self.can_go_on(run)
            && let Some(instructions) =
                strategy.instructions(run.steps - began, has_moved, &run.rehearsal.game)
        {
            instructions
                .into_iter()
                .for_each(|instruction| run.act(instruction));
            has_moved |= self.step(run);
            if run.steps - run.last_active_step > SILENCE {
                break;
            }
        }
        self.stop_acting(
            run,
            if matches!(strategy, Strategy::Leave) {
                Whereabouts::Away
            } else {
                Whereabouts::InPlace
            },
        );
        self.follow(run);
    }

    fn can_go_on(&self, run: &Run) -> bool {
        !run.has_ended && self.budget > 0
    }

    /// The child goes to `place`, and stops doing anything of their own accord.
    fn stop_acting(&self, run: &mut Run, place: Whereabouts) {
        let temper = run
            .story
            .deeds
            .iter()
            .rfind(|it| matches!(it.1, Instruction::Behave(_)));
        if temper.is_some_and(|it| it.1 != Instruction::Behave(Temper::Silent)) {
            run.act(Instruction::Behave(Temper::Silent));
        }
        if run.rehearsal.whereabouts() != place {
            run.act(Instruction::Go(place));
        }
    }

    /// Follows a child who does nothing more, or who has gone, until the outcome is known.
    fn follow(&mut self, run: &mut Run) {
        let (began, trials, mut met) = (run.steps, run.trials, BTreeSet::new());
        let is_away = run.rehearsal.whereabouts() == Whereabouts::Away;
        let patience = if self.flaws.keys().any(|it| it.0 == Flaw::Endless) {
            SILENCE
        } else {
            ENDLESS
        };
        let stuck = if is_away {
            Flaw::NeverLetsGo
        } else {
            Flaw::Waits
        };
        while self.can_go_on(run) {
            if self.step(run) {
                let situation = format!("{is_away} {}", run.situation());
                if self.followed.contains(&situation) {
                    break;
                }
                met.insert(situation);
            }
            let (age, quiet) = (
                run.steps - began,
                run.steps - run.last_active_step.max(began),
            );
            let flaw = match () {
                () if is_away && run.trials - trials >= TRIALS_FOR_NOBODY => Flaw::AsksNobody,
                () if quiet > 30 * SECOND && self.flaws.contains_key(&(stuck, self.place(run))) => {
                    break;
                }
                // Before a session, it is right to wait for a child who wants to play.
                () if quiet > 30 * SECOND && !run.has_begun && self.runs > 1 => break,
                () if quiet > SILENCE && !run.has_begun => Flaw::NeverBegins,
                () if quiet > SILENCE || (is_away && age > SILENCE) => stuck,
                () if age > patience && quiet == 0 && patience == ENDLESS => Flaw::Endless,
                () if age > patience && quiet == 0 => break,
                () => continue,
            };
            self.report(flaw, None, run);
            break;
        }
        self.followed.append(&mut met);
    }

    /// True if a state was entered.
    fn step(&mut self, run: &mut Run) -> bool {
        let output = run.rehearsal.step(Self::STEP);
        let moves = run.rehearsal.game.take_moves();
        run.steps += 1;
        let game = &run.rehearsal.game;
        let text_held: usize = game
            .variables()
            .filter_map(|(_, value)| value.as_text())
            .map(str::len)
            .sum();
        let text_cost =
            (game.script_work() + text_held).saturating_sub(USUAL_TEXT_BYTES) / TEXT_BYTES_A_STEP;
        let cost = run.cost + text_cost + moves.len() / 10 + game.world_work() / (2 * RULES_A_STEP);
        self.budget = self.budget.saturating_sub(cost);
        for line in output.events {
            match line.event {
                Event::Session => (run.has_begun, run.last_active_step) = (true, run.steps),
                Event::End { .. } => run.has_ended = true,
                Event::Said { .. } => run.last_active_step = run.steps,
                Event::Trial(trial) => {
                    (run.trials, run.last_active_step) = (run.trials + 1, run.steps);
                    run.remember(Happening::Trial(trial.posture, trial.outcome));
                }
                _ => {}
            }
        }
        let mut has_moved = false;
        for it in &moves {
            if let Move::Entered(state) = it {
                has_moved = true;
                run.remember(Happening::Entered(state.clone()));
            }
        }
        let reached_new_part = self.coverage.add(&moves);
        if let Some(mistake) = output.mistake {
            run.has_ended = true;
            self.report(Flaw::Mistake, Some(mistake), run);
        } else if (has_moved || reached_new_part || run.steps == SECOND) && !run.has_ended {
            let game = &run.rehearsal.game;
            let is_over = run.has_begun && !game.is_in_session();
            if !is_over
                && self.coverage.should_explore(
                    game.state_name().unwrap_or_default(),
                    run.situation(),
                    reached_new_part,
                )
            {
                let from = Arc::new(run.clone());
                self.waiting.extend(
                    strategy::probes(game)
                        .into_iter()
                        .map(|strategy| (from.clone(), strategy)),
                );
            }
        }
        has_moved
    }

    /// The state that `run` is in, or with none, the script's first rule.
    fn place(&self, run: &Run) -> acta::Span {
        let script = &self.package.script;
        let state = run
            .rehearsal
            .game
            .state_name()
            .and_then(|name| script.state_place(name));
        state
            .or_else(|| script.rule_places().next().map(|it| it.0))
            .unwrap_or_default()
    }

    fn report(&mut self, flaw: Flaw, mistake: Option<Diagnostic>, run: &Run) {
        let place = mistake
            .as_ref()
            .map_or_else(|| self.place(run), |it| it.span);
        self.flaws
            .entry((flaw, place))
            .or_insert_with(|| (mistake, run.clone()));
    }
}
