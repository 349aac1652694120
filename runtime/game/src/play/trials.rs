//! Trials: opened by a demonstration, closed by the judge or the script, and always logged.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use acta::Value;
use body::{Choreography, Side};
use perception::ViewTrouble;
use world::task::Prompt;

use super::journal::Journal;
use super::promises::Promises;
use super::trial::{Ask, Form, Help, Prompted, Trial};
use crate::output::{Event, HintLevel, Outcome, Reason, Shown, TrialRecord};
use crate::{Learning, Profile};

/// The open trial, and what the last one leaves for the next.
#[derive(Clone, Debug)]
pub(crate) struct Trials {
    /// In a group, the place of the player whose trials these are.
    pub(super) owner: Option<usize>,
    /// The camera cannot tell now whether it sees this player or somebody else.
    pub(super) is_unsure: bool,
    pub(super) latest: Option<Trial>,
    /// Misses at the latest trial's posture since it was last matched or left.
    pub(super) misses: u32,
    /// What the script gave `BeginTrial` to tell the latest question from others with its label.
    pub(super) question: Value,
    /// This is false only in a recording from Playwall's first release, where a label that followed
    /// its own miss was always a retry.
    pub(super) tells_questions_apart: bool,
    pub(super) opened: u64,
    pub(super) closed: u32,
    /// The serial number of the trial that closed last.
    pub(super) last_closed: u64,
    /// The settings of the child whose trials these are. They never change within one game.
    pub(super) profile: Profile,
    /// A trial has closed that is not known to be on disk.
    pub is_unsaved: bool,
    /// In a replay, the trials still to come as they were logged, with their times. They overrule
    /// the judge.
    pub logged: VecDeque<(f64, TrialRecord)>,
    /// What the child had learnt before this session, and has since.
    pub(super) learning: Learning,
    /// The level of the latest miss.
    pub(super) level_of_miss: u32,
    pub(super) promises: Promises,
    /// The child's arm that Max last asked for, if they have an arm to work.
    pub(super) last_arm: Option<Side>,
    pub(super) last_match_was_prompted: bool,
    /// The script is still in the state in which the latest trial closed.
    pub(super) has_just_closed: bool,
    /// How often each posture has been scored in this session.
    pub(super) scored: BTreeMap<String, u32>,
}

impl Trials {
    pub fn new(profile: Profile) -> Self {
        Self {
            owner: None,
            is_unsure: false,
            latest: None,
            misses: 0,
            question: Value::Null,
            tells_questions_apart: true,
            opened: 0,
            closed: 0,
            last_closed: 0,
            profile,
            is_unsaved: false,
            logged: VecDeque::new(),
            learning: Learning::default(),
            level_of_miss: 0,
            promises: Promises::default(),
            last_arm: None,
            last_match_was_prompted: false,
            has_just_closed: false,
            scored: BTreeMap::new(),
        }
    }

    /// Closes any open trial, opens another, and gives its serial number.
    pub fn open(&mut self, ask: Ask, journal: &mut Journal) -> u64 {
        self.close(None, journal);
        let before = self.latest.take().filter(|latest| ask.repeats(&latest.ask));
        if before.is_none() {
            self.misses = 0;
        }
        self.opened += 1;
        let mut trial = Trial::new(ask, self.opened, self.level());
        trial.follows_on = before.is_some_and(|before| {
            before.age.is_some()
                && before.steps_done() == 0
                && !before.reading.already_held
                && before.outcome != Some(Outcome::Matched)
        });
        self.latest = Some(trial);
        self.opened
    }

    /// Opens a trial that the script judges itself.
    ///
    /// After a miss, the same label can mean another try or the next question of a quiz. The script
    /// can say which, by naming each `question`. Otherwise it is another try only in a script that
    /// `counts_tries`.
    pub fn open_question(
        &mut self,
        label: &str,
        question: Option<&Value>,
        counts_tries: bool,
        journal: &mut Journal,
    ) {
        let may_be_a_retry = match question {
            Some(question) => *question == self.question,
            None => counts_tries || !self.tells_questions_apart,
        };
        if !may_be_a_retry {
            self.move_on(journal);
        }
        self.question = question.cloned().unwrap_or(Value::Null);
        self.open(Ask::of_script(label), journal);
    }

    /// Opens a trial with the number and the level that a log gives it, and shows it at once.
    pub fn open_as_logged(&mut self, ask: Ask, record: &TrialRecord, journal: &mut Journal) {
        let serial = self.open(ask, journal);
        self.closed = record.number.saturating_sub(1);
        self.demonstration_began(serial);
        self.demonstration_ended(serial);
        if let Some(trial) = self.open_mut() {
            trial.level = record.level;
        }
    }

    /// Closes the open trial for a cause that lies outside the child.
    pub fn set_aside(&mut self, outcome: Outcome, reason: Reason, journal: &mut Journal) {
        if let Some(trial) = self.open_mut() {
            trial.reason = Some(reason);
            self.close(Some(outcome), journal);
        }
    }

    /// Closes the open trial, if there is one. Without an outcome it is a miss, unless the child
    /// has already earned a match, was not seen well enough, or in a group has not had their time.
    pub fn close(&mut self, outcome: Option<Outcome>, journal: &mut Journal) {
        let is_in_doubt = self.is_in_doubt();
        // In a group, what another player does can move the game on at any moment.
        let is_cut_short = self.owner.is_some()
            && self
                .latest()
                .is_some_and(|it| it.is_cut_short(self.wait_s()));
        let Some(trial) = self.latest.as_mut().filter(|trial| trial.outcome.is_none()) else {
            return;
        };
        let logged = self.logged.pop_front().map(|(_, record)| record);
        let mut outcome = match logged.as_ref().map(|record| record.outcome).or(outcome) {
            Some(outcome) => outcome,
            None if trial.has_earned_a_match() => Outcome::Matched,
            None => {
                trial.reason = trial.doubt();
                if trial.reason.is_some() {
                    Outcome::Unscorable
                } else if is_cut_short {
                    trial.reason = Some(Reason::CutShort);
                    Outcome::Interrupted
                } else {
                    Outcome::Missed
                }
            }
        };
        let may_be_anothers = match outcome {
            Outcome::Matched => is_in_doubt,
            Outcome::Missed | Outcome::Unscorable => is_in_doubt || trial.was_unsure,
            Outcome::Interrupted | Outcome::Skipped => false,
        };
        if may_be_anothers && logged.is_none() {
            outcome = Outcome::Unscorable;
            trial.reason = Some(Reason::Unsure);
        }
        trial.outcome = Some(outcome);
        self.last_closed = trial.serial;
        self.closed += 1;
        self.is_unsaved = true;
        // A replay gives the logged line whole, since today's judge may score it otherwise.
        let logged = logged.filter(|record| record.number == self.closed);
        let record = logged.unwrap_or_else(|| trial.record(self.closed, outcome));
        self.learn_from(&record);
        journal.log_for(self.owner, Event::Trial(record));
        match outcome {
            Outcome::Missed => self.misses += 1,
            Outcome::Matched | Outcome::Skipped => self.misses = 0,
            Outcome::Unscorable | Outcome::Interrupted => {}
        }
    }

    /// How long the child has to answer.
    pub fn wait_s(&self) -> f64 {
        let profile = &self.profile;
        let Some(trial) = self.latest() else {
            return profile.wait_s;
        };
        let is_short = trial.outcome.is_none() && trial.is_helped_by_script() && !trial.is_begun;
        match trial.wait_before_help() {
            Some(delay) if is_short => (delay.as_secs_f64() + profile.hold_s).min(profile.wait_s),
            _ => profile.wait_s,
        }
    }

    /// Whether a match that was made now could be somebody else's. The therapist's word settles it.
    pub fn is_in_doubt(&self) -> bool {
        self.is_unsure && !self.latest().is_some_and(|trial| trial.by_therapist)
    }

    fn learn_from(&mut self, record: &TrialRecord) {
        self.has_just_closed = true;
        match record.outcome {
            Outcome::Matched => {
                self.last_match_was_prompted = record.was_prompted() || record.helped;
            }
            Outcome::Missed => self.level_of_miss = record.level,
            Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped => return,
        }
        *self.scored.entry(record.posture.clone()).or_default() += 1;
        self.learning.note(record, self.profile.prompting);
    }

    /// Drops the open trial without a line in the log, if the child has seen nothing of it.
    pub fn withdraw_if_unseen(&mut self) {
        let is_unseen = |trial: &mut Trial| trial.age.unwrap_or_default().is_zero();
        if self.open_mut().is_some_and(is_unseen) {
            self.latest = None;
        }
    }

    /// Forgets the latest trial, which must be closed. The next is a first try.
    pub fn forget_latest(&mut self) {
        self.latest = None;
        self.misses = 0;
        self.promises.begin_stretch();
    }

    /// Sets the open trial's level as the profile's prompting has it.
    pub fn prompt(&mut self, help: Help, by_script: bool) {
        let try_number = self.misses + 1;
        if let Some(trial) = self.open_mut() {
            trial.level = help.level;
            trial.prompted = Some(Prompted {
                try_number,
                delay: help.delay,
                by_script,
            });
        }
    }

    /// The level of the miss that the next try follows, if it follows one.
    pub fn missed_level(&self) -> Option<u32> {
        (self.misses > 0).then_some(self.level_of_miss)
    }

    /// The latest trial, if it was missed and the script is still in the same state.
    pub fn just_missed(&self) -> Option<&Trial> {
        let has_just_missed = self.has_just_closed && self.misses > 0;
        self.latest().filter(|_| has_just_missed)
    }

    /// Notes that the script has entered a state.
    pub fn note_new_state(&mut self) {
        self.promises.begin_stretch();
        self.has_just_closed = false;
    }

    /// How many of this session's scored trials were of `posture`.
    pub fn times_asked(&self, posture: &str) -> u32 {
        self.scored.get(posture).copied().unwrap_or(0)
    }

    /// Closes the open trial, and starts the next at level 1 even if it is the same posture.
    pub fn move_on(&mut self, journal: &mut Journal) {
        self.close(None, journal);
        self.misses = 0;
    }

    /// Forgets the last session's trials.
    pub fn clear(&mut self) {
        *self = Self {
            owner: self.owner,
            is_unsure: self.is_unsure,
            opened: self.opened,
            ..Self::new(self.profile.clone())
        };
    }

    pub fn demonstration_began(&mut self, serial: u64) {
        if let Some(trial) = self.open_mut().filter(|trial| trial.serial == serial) {
            trial.age = Some(Duration::ZERO);
        }
    }

    pub fn demonstration_ended(&mut self, serial: u64) {
        if let Some(trial) = self.open_mut().filter(|trial| trial.serial == serial) {
            trial.shown_at = trial.age;
        }
    }

    /// Notes the hints that go with a suggestion which the script has made in a trial of its own.
    pub fn note_hints(&mut self, hints: HintLevel) {
        let Some(trial) = self.open_mut() else { return };
        if trial.ask.shown != Shown::Script {
            return;
        }
        trial.ask.hints = hints;
        if hints != HintLevel::None {
            trial.hinted = true;
        }
    }

    /// Gives the latest trial to another of a task's steps, with the misses so far.
    pub fn relabel(&mut self, label: &str) {
        if let Some(trial) = &mut self.latest
            && trial.ask.shown == Shown::Script
        {
            label.clone_into(&mut trial.ask.posture);
        }
    }

    /// Notes the help that a task has given for the open trial's step.
    pub fn note_prompt(&mut self, prompt: Prompt) {
        if let Some(trial) = self.open_mut() {
            trial.prompt = trial.prompt.max(Some(prompt));
            if trial.ask.shown == Shown::Script && prompt > Prompt::None {
                trial.hinted = true;
            }
        }
    }

    /// Notes what keeps the camera from seeing the trial that is under way.
    pub fn note_view_trouble(&mut self, trouble: ViewTrouble) {
        if let Some(trial) = self.open_mut()
            && trial.age.is_some()
        {
            trial.view_trouble = Some(trouble);
        }
    }

    pub fn max_spoke(&mut self) {
        if let Some(trial) = self.open_mut()
            && trial.age.is_some()
        {
            trial.spoken = true;
        }
    }

    /// The open trial, or else the last one.
    pub fn latest(&self) -> Option<&Trial> {
        self.latest.as_ref()
    }

    /// The open trial, once the child has been shown it.
    pub fn under_way(&self) -> Option<&Trial> {
        self.latest()
            .filter(|trial| trial.outcome.is_none() && trial.age.is_some())
    }

    /// Whether Max is showing the open trial's posture.
    pub fn is_demonstrated(&self) -> bool {
        self.under_way().is_some_and(|trial| {
            let is_from_memory = matches!(trial.ask.form, Form::Sequence { .. });
            matches!(trial.ask.shown, Shown::Static | Shown::Animated) && !is_from_memory
        })
    }

    /// Whether a trial is open, even if Max has not yet begun to show it.
    pub fn has_open(&self) -> bool {
        self.latest().is_some_and(|trial| trial.outcome.is_none())
    }

    /// Whether the trial with this serial number is open.
    pub fn is_open(&self, serial: u64) -> bool {
        self.latest()
            .is_some_and(|trial| trial.serial == serial && trial.outcome.is_none())
    }

    /// What Max is leading the child through, and how long ago he began.
    pub fn leading(&self) -> Option<(&Choreography, Duration)> {
        let trial = self.under_way()?;
        match &trial.ask.form {
            Form::Following { choreography, .. } => Some((choreography, trial.age?)),
            _ => None,
        }
    }

    /// The place in the session of the open or the next trial, from 1.
    pub fn number(&self) -> u32 {
        self.closed + 1
    }

    /// The level of the open or the next try.
    pub fn level(&self) -> u32 {
        match self.latest() {
            Some(trial) if trial.outcome.is_none() && trial.prompted.is_some() => trial.level,
            _ => self.misses + self.profile.start_level,
        }
    }

    /// The open trial.
    pub fn open_mut(&mut self) -> Option<&mut Trial> {
        self.latest.as_mut().filter(|trial| trial.outcome.is_none())
    }
}
