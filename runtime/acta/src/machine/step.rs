//! Plays one step, by firing rules and entering states until no rule can fire.

use std::{collections::BTreeMap, time::Duration};

use super::{Host, Machine, Players};
use crate::{
    Diagnostic, MAX_HISTORY, MAX_MOVES_PER_STEP, MAX_PLAYERS, Script, Span, Value,
    diagnostic::short,
};

const NAMED_MOVES: usize = 8;

/// A machine together with all that it needs while it plays one step or runs one fragment.
pub(crate) struct Execution<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) script: &'a Script,
    pub(super) host: &'a mut dyn Host,
    pub(super) events: &'a [(usize, Value)],
    /// The rule whose block is running.
    pub(super) firing: Option<usize>,
    /// Whether that block has asked for a reset.
    pub(super) has_reset: bool,
    /// The place of the player who is addressed.
    pub(super) addressed: Option<usize>,
    /// What has been read since the last condition began, if the host wants to know.
    pub(super) reasons: Option<Vec<(Span, Value)>>,
    /// The last `NextState` of the running block. A name that no state has is an error only if no
    /// later `NextState` replaces it.
    pub(super) next: Option<Result<Destination, Diagnostic>>,
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    State(usize),
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Move {
    Entry(usize),
    Firing(usize),
}

impl<'a> Execution<'a> {
    pub fn new(
        machine: &'a mut Machine,
        script: &'a Script,
        events: &'a [(usize, Value)],
        host: &'a mut dyn Host,
    ) -> Self {
        machine.scratch.moves.clear();
        machine.scratch.arguments.clear();
        machine.scratch.work = 0;
        machine.scratch.player_count = host.player_count().min(MAX_PLAYERS);
        let reasons = if host.wants_reasons() {
            Some(Vec::new())
        } else {
            None
        };
        Self {
            machine,
            script,
            host,
            events,
            firing: None,
            has_reset: false,
            addressed: None,
            reasons,
            next: None,
        }
    }

    pub(super) fn step(&mut self, dt: Duration) -> Result<(), Diagnostic> {
        let script = self.script;
        for (word, value) in self.events {
            self.arm_listeners(*word, value);
        }
        if self.machine.started {
            self.machine.time_before = Some(self.machine.time);
            self.machine.time = self.machine.time.saturating_add(dt);
        } else {
            self.machine.started = true;
            for (id, variable) in script.variables.iter().enumerate() {
                self.machine.variables[id] = self.evaluate(&variable.initial)?;
            }
            if !script.states.is_empty() {
                self.next = Some(Ok(Destination::State(0)));
            }
        }
        loop {
            while let Some(destination) = self.next.take() {
                self.enter(destination?)?;
            }
            if !self.fire_next_rule()? {
                return Ok(());
            }
        }
    }

    pub(super) fn arm(&mut self, rules: impl Iterator<Item = usize>) {
        for rule in rules {
            self.machine.rules[rule].disarmed = Players::NONE;
        }
    }

    /// Does `work` while the words mean the player at `place`.
    pub(super) fn addressing<T>(&mut self, place: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.addressed.replace(place);
        self.host.address(self.addressed);
        let result = work(self);
        self.addressed = before;
        self.host.address(before);
        result
    }

    /// Arms the rules that name an event. A rule for each player is armed only for whoever caused it.
    fn arm_listeners(&mut self, event: usize, value: &Value) {
        let cause = self.host.cause_of(event, value);
        let cause = cause.filter(|&place| place < MAX_PLAYERS);
        for &id in self.script.listeners.get(event).into_iter().flatten() {
            let disarmed = &mut self.machine.rules[id].disarmed;
            *disarmed = match (self.script.rules[id].each_player, cause) {
                (Some(_), Some(place)) => disarmed.with(place, false),
                _ => Players::NONE,
            };
        }
    }

    /// Fires the first rule that can fire, and returns whether there was one.
    fn fire_next_rule(&mut self) -> Result<bool, Diagnostic> {
        self.refresh_agenda();
        for index in 0..self.machine.scratch.agenda.len() {
            let id = self.machine.scratch.agenda[index];
            let has_fired = match self.script.rules[id].each_player {
                Some(_) => self.fire_for_each_player(id)?,
                None => self.fire_if_due(id, 0)?,
            };
            if has_fired {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries a rule for all the players before anything else happens, so that a move to another
    /// state cannot leave the later ones out.
    fn fire_for_each_player(&mut self, id: usize) -> Result<bool, Diagnostic> {
        let mut has_fired = false;
        self.has_reset = false;
        for place in self.machine.places_of(&self.script.rules[id]) {
            if self.has_reset {
                // One reset serves every player, so the rule counts as having fired for the rest.
                let state = &mut self.machine.rules[id];
                state.disarmed = state.disarmed.with(place, true);
            } else {
                has_fired |= self.addressing(place, |run| run.fire_if_due(id, place))?;
            }
        }
        Ok(has_fired)
    }

    fn fire_if_due(&mut self, id: usize, place: usize) -> Result<bool, Diagnostic> {
        let rule = &self.script.rules[id];
        if !self.machine.rules[id].is_in_play_for(place) {
            return Ok(false);
        }
        if let Some(reasons) = &mut self.reasons {
            reasons.clear();
            let number = Value::Number(place as f64 + 1.0);
            reasons.extend(rule.each_player.map(|span| (span, number)));
        }
        let is_true = self.evaluate(&rule.condition)?.is_true();
        let state = &mut self.machine.rules[id];
        let is_due = self.host.decide(is_true && !state.disarmed.has(place));
        state.disarmed = state.disarmed.with(place, is_true);
        if is_due {
            state.spent = state.spent.with(place, state.once);
            self.fire(id)?;
        }
        Ok(is_due)
    }

    fn refresh_agenda(&mut self) {
        let script = self.script;
        let Machine {
            scratch,
            rules,
            state,
            ..
        } = &mut *self.machine;
        if scratch.agenda_is_fresh && scratch.agenda.iter().all(|id| *id < rules.len()) {
            return;
        }
        scratch.agenda_is_fresh = true;
        scratch.agenda.clone_from(&script.global_rules);
        if let Some(state) = *state {
            scratch.agenda.extend(script.states[state].rules.clone());
        }
        scratch.agenda.sort_unstable_by(|&a, &b| {
            let by_priority = rules[b].priority.total_cmp(&rules[a].priority);
            by_priority.then(script.rules[a].rank.cmp(&script.rules[b].rank))
        });
    }

    fn fire(&mut self, id: usize) -> Result<(), Diagnostic> {
        self.count_move(Move::Firing(id))?;
        let rule = &self.script.rules[id];
        self.host
            .fired(rule.span, self.reasons.as_deref().unwrap_or_default());
        self.firing = Some(id);
        self.execute(&rule.body)?;
        self.firing = None;
        Ok(())
    }

    fn enter(&mut self, destination: Destination) -> Result<(), Diagnostic> {
        let previous = self.machine.state;
        let id = match destination {
            Destination::State(id) => Some(id),
            Destination::Back => self.machine.history.back().copied().or(previous),
        };
        let Some(id) = id else { return Ok(()) };
        self.count_move(Move::Entry(id))?;

        let machine = &mut *self.machine;
        let is_going_back = matches!(destination, Destination::Back);
        if is_going_back {
            machine.history.pop_back();
        } else if let Some(previous) = previous
            && previous != id
        {
            if machine.history.len() >= MAX_HISTORY {
                machine.history.pop_front();
            }
            machine.history.push_back(previous);
        }
        if previous == Some(id) {
            machine.count = machine.count.saturating_add(1);
        } else {
            machine.count = 1;
            machine.scratch.agenda_is_fresh = false;
        }
        machine.resumed = is_going_back;
        machine.state = Some(id);
        machine.time = Duration::ZERO;
        machine.time_before = None;
        // An event belongs to the state in which it happened, so that one answer cannot also answer
        // the next state's question.
        if previous.is_some() {
            self.events = &[];
        }
        let state = &self.script.states[id];
        self.arm(state.rules.clone());
        self.host.entered(&state.name);
        self.execute(&state.body)
    }

    fn count_move(&mut self, next: Move) -> Result<(), Diagnostic> {
        let moves = &mut self.machine.scratch.moves;
        moves.push(next);
        if moves.len() > MAX_MOVES_PER_STEP {
            Err(endless_step_error(self.script, moves))
        } else {
            Ok(())
        }
    }
}

/// The error for a step that would never end. It names the moves that were repeated in the later
/// half of the step, which leaves out those that only led into the cycle.
fn endless_step_error(script: &Script, moves: &[Move]) -> Diagnostic {
    let mut times = BTreeMap::new();
    for each in &moves[moves.len() / 2..] {
        *times.entry(*each).or_insert(0) += 1;
    }
    let repeats = times.values().any(|times| *times > 1);
    let cycle: Vec<Move> = times
        .into_iter()
        .filter(|(_, times)| *times > 1 || !repeats)
        .map(|(each, _)| each)
        .collect();
    let name = |each: &Move| match *each {
        Move::Entry(id) => Some(format!("the state \"{}\"", short(&script.states[id].name))),
        Move::Firing(id) => script.rules[id]
            .name
            .as_ref()
            .map(|name| format!("the rule \"{}\"", short(name))),
    };
    let place = |each: &Move| match *each {
        Move::Entry(id) => script.states[id].span,
        Move::Firing(id) => script.rules[id].span,
    };
    let mut names: Vec<String> = cycle
        .iter()
        .filter_map(name)
        .take(NAMED_MOVES + 1)
        .collect();
    if let Some(last) = names.get_mut(NAMED_MOVES) {
        *last = "and more".into();
    }
    let names = if names.is_empty() {
        "this rule".into()
    } else {
        names.join(", ")
    };
    let message = format!(
        "play goes round without waiting (over 1,000 firings and entries in one step): {names}"
    );
    let remedy = match cycle.first() {
        Some(Move::Entry(_)) => {
            "make one of these states wait, as in `when (Time == 1) { NextState = …; }`"
        }
        _ => {
            "changing a variable makes the rules that name it fire again; give them a condition that ends"
        }
    };
    let span = cycle.first().map(place).unwrap_or_default();
    let mut problem = Diagnostic::error(span, message, remedy);
    for each in cycle.iter().skip(1) {
        let shown = name(each).unwrap_or("the rule".into());
        problem = problem.noting(place(each), format!("it passes through {shown}"));
    }
    problem
}
