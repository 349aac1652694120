//! A trial's line in the log.

use std::time::Duration;

use body::{Limb, Verdict};

use super::{Form, Trial};
use crate::output::{Imitation, Outcome, Shown, TrialRecord, rounded};

impl Trial {
    pub fn record(&self, number: u32, outcome: Outcome) -> TrialRecord {
        let is_matched = outcome == Outcome::Matched;
        let is_scored = is_matched || outcome == Outcome::Missed;
        // A match that the script or the therapist gave may have no verdict from the judge.
        let held = self.verdict_on_match().filter(|_| is_matched);
        let score = match outcome {
            Outcome::Matched => Some(self.score_of_match()),
            Outcome::Missed => Some(0),
            Outcome::Unscorable | Outcome::Interrupted | Outcome::Skipped => None,
        };
        let verdict = if outcome == Outcome::Missed {
            self.reading.best
        } else {
            held
        };
        let likeness = self.likeness().filter(|_| is_scored);
        let response_s = if is_matched && !self.by_therapist {
            self.response_time().map(seconds)
        } else {
            None
        };
        let instead = if outcome == Outcome::Missed {
            self.other_actions.most_sustained()
        } else {
            None
        };
        let is_sequence = matches!(self.ask.form, Form::Sequence { .. });
        // The steps of a sequence may each have been done on another side.
        let sided = held.filter(|_| !is_sequence);
        let most_repeated = self.repetitions.iter().max_by_key(|(_, count)| **count);
        TrialRecord {
            number,
            posture: self.ask.posture.clone(),
            kinds: self.ask.kinds.clone(),
            level: self.level,
            try_number: self.prompted.map(|prompted| prompted.try_number),
            delay_s: self.prompted.and_then(|it| it.delay).map(seconds),
            outcome,
            reason: self.reason,
            score,
            quality: verdict.map(|verdict| rounded(verdict.quality)),
            response_s,
            side: (sided.map(|held| held.side))
                .or(self.reach.map(|(side, _)| Some(side)))
                .map(Into::into),
            imitation: self.imitation(sided).filter(|_| is_matched),
            limb: self.worst_limb(verdict, score),
            shown: self.ask.shown,
            shown_side: self.ask.side,
            spoken: self.spoken,
            hints: self.ask.hints,
            hinted: self.hinted,
            prompt: self.prompt,
            helped: self.helped,
            by_therapist: self.by_therapist,
            in_view: rounded(self.share_in_view()),
            length_s: seconds(self.age.unwrap_or_default()),
            instead: instead.map(String::from),
            held_s: self.longest_hold().filter(|_| is_scored).map(seconds),
            to_hold_s: self.length_to_hold().map(seconds),
            asked_side: self.ask.own_side(),
            movement: most_repeated.map(|(name, _)| name.clone()),
            repetitions: most_repeated.map(|(_, count)| *count),
            steps: self.ask.steps().to_vec(),
            steps_done: is_sequence.then_some(self.steps_done() as u32),
            similarity: likeness.map(|likeness| rounded(likeness.similarity)),
            lag_s: likeness.and_then(|likeness| likeness.lag_s).map(rounded),
            reach_cm: self
                .reach
                .map(|(_, metres)| f64::from(metres * 100.0).round()),
        }
    }

    /// The judge's verdict on what the child did to match. In a sequence, the worst step decides.
    fn verdict_on_match(&self) -> Option<Verdict> {
        match &self.ask.form {
            Form::Once => self.reading.held,
            Form::Hold { .. } => self.hold.verdict,
            Form::Sequence { steps } if self.steps_done() == steps.len() => {
                let verdicts = self.finished_steps.iter().filter_map(|step| step.verdict);
                verdicts.min_by(|a, b| a.quality.total_cmp(&b.quality))
            }
            Form::Sequence { .. } | Form::Following { .. } => None,
        }
    }

    fn score_of_match(&self) -> u8 {
        let let_go_early = self
            .length_to_hold()
            .is_some_and(|length| self.hold.counts && self.hold.held < length);
        let lost_the_order = self.finished_steps.iter().any(|step| step.was_out_of_turn);
        if (let_go_early || lost_the_order) && !self.by_therapist {
            return 1;
        }
        let judged = match self.likeness() {
            Some(likeness) => Some(likeness.score()),
            None => self.verdict_on_match().map(|verdict| verdict.score()),
        };
        match judged {
            Some(score) if score > 0 => score,
            _ if self.is_approximate => 1,
            _ => 2,
        }
    }

    /// The time from the end of the demonstration to the start of the child's hold or movement.
    fn response_time(&self) -> Option<Duration> {
        match self.ask.form {
            Form::Once => Some(self.time_before(self.reading.held_for)),
            Form::Hold { .. } => Some(self.time_before(self.hold.age())),
            Form::Sequence { .. } => Some(self.finished_steps.first()?.began),
            Form::Following { .. } => None,
        }
    }

    fn imitation(&self, held: Option<Verdict>) -> Option<Imitation> {
        let is_mirrored = match self.likeness() {
            Some(likeness) => likeness.is_mirrored?,
            None => held?.side? != self.ask.side?,
        };
        Some(if is_mirrored {
            Imitation::Mirrored
        } else {
            Imitation::Anatomical
        })
    }

    /// A posture that was done correctly has no worst limb. A whole stretch of movement always has.
    fn worst_limb(&self, verdict: Option<Verdict>, score: Option<u8>) -> Option<Limb> {
        match (self.likeness(), score?) {
            (Some(likeness), _) => likeness.limb,
            (None, 2) => None,
            // The shape was right, and only the time or the order fell short.
            (None, 1) if verdict?.score() == 2 => None,
            (None, _) => Some(verdict?.worst),
        }
    }

    /// The longest hold, in a trial that asks for something to be held.
    fn longest_hold(&self) -> Option<Duration> {
        let is_movement = self.ask.kinds.iter().any(|kind| kind == "movement");
        match self.ask.form {
            Form::Hold { length, .. } => Some(self.hold.longest.min(length)),
            Form::Once if self.ask.shown != Shown::Script && !is_movement => {
                Some(self.hold.longest)
            }
            _ => None,
        }
    }
}

fn seconds(time: Duration) -> f64 {
    rounded(time.as_secs_f64())
}
