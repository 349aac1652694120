//! Acts a session out from its log, with no script.
//!
//! A replay falls back on this once the script no longer takes the path that was logged. Max says
//! each logged line and shows each logged posture at its time, beside the child's recorded figure.

use std::collections::VecDeque;
use std::time::Duration;

use body::Side;
use perception::Percepts;

use super::Play;
use super::bubbles::Bubbles;
use super::long_trials::{dance, time_for_each};
use super::player::Player;
use super::trial::{Ask, Form};
use crate::output::{Event, Logged, Output, Reason, Shown, TrialRecord};
use crate::{Action, NAME_PLACEHOLDER, Package, content};

impl Play {
    /// Takes away all that the script was doing, `age` into the session.
    pub fn drop_script(&mut self, age: Duration) {
        let journal = &mut self.lifecycle.journal;
        journal.resume_at(age);
        self.stage.max.stop(journal);
        self.stage.bubbles = Bubbles::default();
        self.stage.clear();
        self.activity.world = None;
        // The log is one child's, so from here on all that happens is theirs.
        self.group.turn = None;
        self.group.singled_out = self.group.replayed;
        self.activity.playlist = Default::default();
        for player in &mut self.players {
            player.trials.logged.clear();
            player.trials.close(None, journal);
        }
    }

    /// Plays the next `dt` from the `lines` that are still to come. The events of the result are
    /// those lines, exactly as they were logged.
    pub fn step_from_log(
        &mut self,
        dt: Duration,
        percepts: &Percepts,
        lines: &mut VecDeque<Logged>,
        package: &Package,
    ) -> Output {
        self.lifecycle.advance(dt);
        self.stage.max.advance(dt, &mut self.lifecycle.journal);
        self.stage.max.speech.finish_if_due();
        for (player, percept) in self.players.iter_mut().zip(&percepts.players) {
            player.take_in(dt, percept);
            if let Some(trial) = player.trials.open_mut() {
                trial.observe(dt, percept, &package.library);
            }
        }

        let now_s = self.lifecycle.journal.age_s();
        let mut events = Vec::new();
        while let Some(line) = lines.pop_front_if(|line| line.t <= now_s) {
            self.act_out(&line.event, package);
            events.push(line);
        }
        // A trial is logged when it ends, so its start has to be looked ahead for.
        let next_trial = lines.iter().find_map(|line| match &line.event {
            Event::Trial(record) => Some((line.t - record.length_s, record)),
            _ => None,
        });
        if let Some((start_s, record)) = next_trial
            && start_s <= now_s
            && self.player().trials.under_way().is_none()
        {
            self.show_logged_trial(record, package);
        }

        self.move_leader();
        self.proceed();
        self.stage
            .props
            .advance(dt, self.stage.max.speech.caption());
        let output = std::mem::take(&mut self.lifecycle.journal.output);
        Output { events, ..output }
    }

    fn act_out(&mut self, event: &Event, package: &Package) {
        let place = self.place();
        let journal = &mut self.lifecycle.journal;
        match event {
            Event::Said { text } => {
                let name = self.players[place].profile.name.as_ref();
                let text = text.replace(NAME_PLACEHOLDER, name.unwrap_or(&package.words.guest));
                self.stage.max.speech.stop(journal);
                self.stage.max.speech.add(text);
            }
            Event::Trial(record) => self.close_trial(Some(record.outcome)),
            Event::Therapist {
                action: Action::Pause,
                ..
            } => journal.is_paused = true,
            Event::Therapist {
                action: Action::Resume,
                ..
            } => journal.is_paused = false,
            _ => {}
        }
    }

    /// The form of a logged trial, as far as its line tells. The line does not give Max's speed,
    /// nor his timing in a stretch of following that was cut short.
    fn logged_form(&self, record: &TrialRecord, package: &Package) -> Form {
        let steps = record.steps.clone();
        if let Some(seconds) = record.to_hold_s {
            let length = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            return Form::Hold { length, side: None };
        }
        if steps.is_empty() {
            return Form::Once;
        }
        if record.steps_done.is_some() {
            return Form::Sequence { steps };
        }
        let known = steps
            .iter()
            .filter_map(|name| package.library.posture(name));
        let postures: Vec<_> = known.collect();
        let each = time_for_each(steps.len(), record.length_s);
        let audience = self.audience();
        Form::Following {
            choreography: dance(&postures, each, 1.0, None, record.shown_side, audience),
            steps,
        }
    }

    fn show_logged_trial(&mut self, record: &TrialRecord, package: &Package) {
        let ask = Ask {
            posture: record.posture.clone(),
            kinds: record.kinds.clone(),
            shown: record.shown,
            side: record.shown_side,
            hints: record.hints,
            form: self.logged_form(record, package),
        };
        let place = self.place();
        let Player { trials, .. } = &mut self.players[place];
        trials.open_as_logged(ask, record, &mut self.lifecycle.journal);
        let was_shown = matches!(record.shown, Shown::Static | Shown::Animated)
            && !record.reason.is_some_and(Reason::rules_out);
        if was_shown && let Some(posture) = package.library.posture(&record.posture) {
            let side = record.shown_side.unwrap_or(Side::Left);
            let routine = posture.routine(&content::max_build(), side);
            self.stage
                .max
                .avatar
                .show(routine, record.shown == Shown::Animated);
        }
    }
}
