//! One step: firings and entries until nothing fires.

use std::{collections::BTreeMap, time::Duration};

use super::{Host, Machine};
use crate::{Diagnostic, MAX_HISTORY, MAX_MOVES_PER_STEP, Script, Span, Value, diagnostic::short};

const NAMED_MOVES: usize = 8;

/// A machine at work.
pub(crate) struct Execution<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) script: &'a Script,
    pub(super) host: &'a mut dyn Host,
    pub(super) events: &'a [(usize, Value)],
    pub(super) firing: Option<usize>,
    /// What has been read since the last condition began, if the host wants to know.
    pub(super) reasons: Option<Vec<(Span, Value)>>,
    /// The last `NextState` of the running block. A bad name counts only if nothing replaces it.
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
        let reasons = host.wants_reasons().then(Vec::new);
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
            self.arm(script.listeners.get(*word).into_iter().flatten().copied());
        }
        if std::mem::replace(&mut self.machine.started, true) {
            self.machine.time_before = Some(self.machine.time);
            self.machine.time = self.machine.time.saturating_add(dt);
        } else {
            for (id, variable) in script.variables.iter().enumerate() {
                self.machine.variables[id] = self.evaluate(&variable.initial)?;
            }
            self.next = script.states.first().map(|_| Ok(Destination::State(0)));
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
        rules.for_each(|rule| self.machine.rules[rule].armed = true);
    }

    fn rule_to_fire(&mut self) -> Result<Option<usize>, Diagnostic> {
        self.refresh_agenda();
        for index in 0..self.machine.scratch.agenda.len() {
            let id = self.machine.scratch.agenda[index];
            if !self.machine.rules[id].is_in_play() {
                continue;
            }
            self.reasons.iter_mut().for_each(Vec::clear);
            if !self.evaluate(&self.script.rules[id].condition)?.is_true() {
                self.machine.rules[id].armed = true;
            } else if self.machine.rules[id].armed {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    fn refresh_agenda(&mut self) {
        let (
            Machine {
                scratch,
                rules,
                state,
                ..
            },
            script,
        ) = (&mut *self.machine, self.script);
        if std::mem::replace(&mut scratch.agenda_is_fresh, true)
            && scratch.agenda.iter().all(|id| *id < rules.len())
        {
            return;
        }
        scratch.agenda.clone_from(&script.global_rules);
        scratch
            .agenda
            .extend(state.map_or(0..0, |state| script.states[state].rules.clone()));
        scratch.agenda.sort_unstable_by(|&a, &b| {
            rules[b]
                .priority
                .total_cmp(&rules[a].priority)
                .then(script.rules[a].rank.cmp(&script.rules[b].rank))
        });
    }

    fn fire(&mut self, id: usize) -> Result<(), Diagnostic> {
        self.count_move(Move::Firing(id))?;
        let (rule, state) = (&self.script.rules[id], &mut self.machine.rules[id]);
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
        let left = self.machine.state;
        let (id, back) = match destination {
            Destination::State(id) => (Some(id), false),
            Destination::Back => (self.machine.history.back().copied().or(left), true),
        };
        let Some(id) = id else { return Ok(()) };
        self.count_move(Move::Entry(id))?;

        let machine = &mut *self.machine;
        if back {
            machine.history.pop_back();
        } else if let Some(left) = left.filter(|left| *left != id) {
            if machine.history.len() >= MAX_HISTORY {
                machine.history.pop_front();
            }
            machine.history.push_back(left);
        }
        machine.count = if left == Some(id) {
            machine.count.saturating_add(1)
        } else {
            1
        };
        machine.resumed = back;
        machine.state = Some(id);
        (machine.time, machine.time_before) = (Duration::ZERO, None);
        machine.scratch.agenda_is_fresh &= left == Some(id);
        if left.is_some() {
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

/// Names what was repeated in the later half of the step, leaving out what only led there.
fn endless_step_error(script: &Script, moves: &[Move]) -> Diagnostic {
    let mut times = BTreeMap::new();
    for each in &moves[moves.len() / 2..] {
        *times.entry(*each).or_insert(0) += 1;
    }
    let repeats = times.values().any(|times| *times > 1);
    let round: Vec<Move> = times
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
    let mut names: Vec<String> = round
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
    let remedy = match round.first() {
        Some(Move::Entry(_)) => {
            "make one of these states wait, as in `when (Time == 1) { NextState = …; }`"
        }
        _ => {
            "changing a variable makes the rules that name it fire again; give them a condition that ends"
        }
    };
    let problem = Diagnostic::error(
        round.first().map(place).unwrap_or_default(),
        message,
        remedy,
    );
    round.iter().skip(1).fold(problem, |problem, each| {
        problem.noting(
            place(each),
            format!(
                "it passes through {}",
                name(each).unwrap_or("the rule".into())
            ),
        )
    })
}
