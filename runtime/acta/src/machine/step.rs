//! Plays one step, by firing rules and entering states until no rule can fire.

use std::{collections::BTreeMap, time::Duration};

use super::{Host, Machine};
use crate::{Diagnostic, MAX_HISTORY, MAX_MOVES_PER_STEP, Script, Span, Value, diagnostic::short};

const NAMED_MOVES: usize = 8;

/// A machine together with all that it needs while it plays one step or runs one fragment.
pub(crate) struct Execution<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) script: &'a Script,
    pub(super) host: &'a mut dyn Host,
    pub(super) events: &'a [(usize, Value)],
    /// The rule whose block is running.
    pub(super) firing: Option<usize>,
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
            reasons,
            next: None,
        }
    }

    pub(super) fn step(&mut self, dt: Duration) -> Result<(), Diagnostic> {
        let script = self.script;
        for (word, _) in self.events {
            if let Some(listeners) = script.listeners.get(*word) {
                self.arm(listeners.iter().copied());
            }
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
            match self.rule_to_fire()? {
                Some(rule) => self.fire(rule)?,
                None => return Ok(()),
            }
        }
    }

    pub(super) fn arm(&mut self, rules: impl Iterator<Item = usize>) {
        for rule in rules {
            self.machine.rules[rule].armed = true;
        }
    }

    fn rule_to_fire(&mut self) -> Result<Option<usize>, Diagnostic> {
        self.refresh_agenda();
        for index in 0..self.machine.scratch.agenda.len() {
            let id = self.machine.scratch.agenda[index];
            if !self.machine.rules[id].is_in_play() {
                continue;
            }
            if let Some(reasons) = &mut self.reasons {
                reasons.clear();
            }
            if !self.evaluate(&self.script.rules[id].condition)?.is_true() {
                self.machine.rules[id].armed = true;
            } else if self.machine.rules[id].armed {
                return Ok(Some(id));
            }
        }
        Ok(None)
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
        let state = &mut self.machine.rules[id];
        state.armed = false;
        state.spent = state.once;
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
