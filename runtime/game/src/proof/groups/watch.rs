//! Watches one group's run for play that has stopped, and for a child who is left out.

use std::collections::BTreeSet;

use acta::{Diagnostic, Span};

use super::casts::{Extent, Plan, Trouble};
use crate::proof::explore::SILENCE;
use crate::proof::run::Run;
use crate::proof::strategy::SECOND;
use crate::vocabulary::Toucher;
use crate::{Event, Game, Logged, Move, Reason, Team};

/// What has been seen of a run since it began.
pub struct Watch {
    pub trouble: Trouble,
    /// The script has stopped with an error.
    pub has_met_mistake: bool,
    /// The most steps for which the children who join in have gone without a trial.
    pub longest_lull: u32,
    extent: Extent,
    /// The step at which the run began.
    began: u32,
    /// How many trials those children have had, and the step of the latest.
    trials: usize,
    last_trial_step: u32,
    states: BTreeSet<String>,
    /// Whether each player has had a trial, and whether they have had the turn.
    has_had_trial: Vec<bool>,
    has_had_turn: Vec<bool>,
}

/// No run is played for more steps than this.
const LONGEST: u32 = 10 * 60 * SECOND;
/// The opening of a session lasts this many steps.
const OPENING: u32 = 75 * SECOND;
/// Play has gone on once it has entered this many states, or once each player has had about this
/// many trials.
const ENOUGH: usize = 2;
/// Children who have had no trial for this many steps may have been left waiting.
const DOUBT: u32 = 30 * SECOND;
/// The game takes a few seconds to notice that a child has gone.
const SHORTEST: u32 = 6 * SECOND;

impl Watch {
    pub fn new(run: &Run, plan: &Plan) -> Self {
        Self {
            trouble: plan.trouble,
            extent: plan.extent,
            has_met_mistake: false,
            longest_lull: 0,
            began: run.steps,
            trials: 0,
            last_trial_step: run.steps,
            states: BTreeSet::new(),
            has_had_trial: vec![false; run.players()],
            has_had_turn: vec![false; run.players()],
        }
    }

    /// Takes in the `lines` and the `moves` of the step that `run` has just played.
    pub fn take_in(&mut self, run: &Run, lines: &[Logged], moves: &[Move]) {
        self.longest_lull = self.longest_lull.max(run.steps - self.last_trial_step);
        for line in lines {
            let (Event::Trial(_), Some(place)) = (&line.event, line.player) else {
                continue;
            };
            self.has_had_trial[place] = true;
            if self.trouble.place() != Some(place) {
                self.trials += 1;
                self.last_trial_step = run.steps;
            }
        }
        if let Some(place) = run.rehearsal.game.turn() {
            self.has_had_turn[place] = true;
        }
        for made in moves {
            if let Move::Entered(state) = made {
                self.states.insert(state.clone());
            }
        }
    }

    pub fn has_seen_enough(&self, run: &Run) -> bool {
        let age = run.steps - self.began;
        let has_gone_on = self.states.len() >= ENOUGH || self.trials >= ENOUGH * run.players();
        let is_enough = match self.extent {
            Extent::ToTheEnd => false,
            Extent::Opening => age >= OPENING && self.last_trial_step == run.steps,
            Extent::UntilPlayGoesOn => age >= SHORTEST && has_gone_on,
        };
        is_enough || age >= LONGEST
    }

    /// Whether the children who join in have lately had nothing to do, in a group with some trouble.
    pub fn is_in_doubt(&self, run: &Run) -> bool {
        self.trouble != Trouble::None && run.steps - self.last_trial_step > DOUBT
    }

    /// Whether play has stopped. It has too if it goes round for one child, while the others wait
    /// far longer than the `usual_lull`.
    pub fn is_stalled(&self, run: &Run, usual_lull: u32) -> bool {
        let quiet = run.steps - run.last_active_step.max(self.began);
        let is_held_up = match self.trouble {
            Trouble::None | Trouble::AllStruggle => false,
            Trouble::AllLeave => run.steps - self.began > SILENCE,
            _ => run.steps - self.last_trial_step > SILENCE + usual_lull,
        };
        quiet > SILENCE || is_held_up
    }

    /// A warning at `place` if somebody has had no turn, or no trial, in a session in which
    /// another has.
    pub fn unfairness(&self, place: Span) -> Option<Diagnostic> {
        let shares = if self.has_had_turn.contains(&true) {
            &self.has_had_turn
        } else {
            &self.has_had_trial
        };
        if self.has_met_mistake || !shares.contains(&true) {
            return None;
        }
        let left_out = shares.iter().position(|has_had| !has_had)?;
        let message = format!(
            "with {} players, {} never gets a turn",
            shares.len(),
            player_in_words(left_out)
        );
        let remedy = "go round with `NextTurn()` until each of the `PlayerCount` players has had one, or allow fewer players in `ForPlayers`";
        Some(Diagnostic::warning(place, message, remedy))
    }
}

/// If a child has just been asked for what their profile rules out, says so, and gives the remedy.
pub fn unfit_request(run: &Run, lines: &[Logged]) -> Option<(String, &'static str)> {
    let game = &run.rehearsal.game;
    let mut places = 0..run.players();
    if let Some(place) = places.find(|&place| has_target_out_of_reach(game, place)) {
        return Some((
            format!(
                "{} is given a target for a limb that they cannot use",
                player_in_words(place)
            ),
            "ask `CanUse` first, and give that player a target for another part of the body",
        ));
    }
    let (posture, owner) = lines.iter().find_map(|line| match &line.event {
        Event::Trial(trial) if trial.reason.is_some_and(Reason::rules_out) => {
            Some((&trial.posture, line.player?))
        }
        _ => None,
    })?;
    // What one child must not see is kept from the whole group, so the trial may be another's.
    let known = game.package().library.posture(posture);
    let is_unsuited = |&place: &usize| known.is_some_and(|it| !game.profile_of(place).suits(it));
    let place = (0..run.players()).find(is_unsuited).unwrap_or(owner);
    Some((
        format!(
            "the script asks for {posture:?}, which {} cannot do, so that try is skipped",
            player_in_words(place)
        ),
        "Max still says the script's lines about it, so ask `SuitsChild` before he speaks, or take the posture from `ShufflePoses`, whose list has only what suits them all",
    ))
}

/// Whether the player's trial is to touch a target, and they have nothing to touch it with.
fn has_target_out_of_reach(game: &Game, place: usize) -> bool {
    let view = game.view_from(place);
    let target = view.playfield().sprites.oldest_target_for(place);
    let toucher = target.and_then(|(sprite, ..)| sprite.toucher());
    let is_out_of_reach =
        |toucher: Toucher| toucher != Toucher::Carried && toucher.parts(view.profile()).is_empty();
    view.trial_under_way().is_some() && toucher.is_some_and(is_out_of_reach)
}

fn player_in_words(place: usize) -> String {
    format!("player {} ({})", place + 1, Team::of(place).word())
}
