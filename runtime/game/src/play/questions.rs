//! Answers the script's questions: the vocabulary's values and functions.

use acta::Value;
use body::Posture;

use super::Host;
use crate::content::Library;
use crate::output::{Outcome, Shown, rounded};
use crate::vocabulary::{Name, OUTCOMES, explain, unknown};

impl Host<'_> {
    pub(super) fn answer(&mut self, name: Name, args: &[Value]) -> Result<Value, String> {
        let play = &*self.play;
        let library = &*self.package.library;
        let here = play.child_is_present();
        let verdict_on_shown = || {
            let trial = play.trials.latest()?;
            play.watch.get(&trial.ask.posture).effort.now()
        };
        // Past the end of the list `CurrentPose` is empty, and rules may still ask about it.
        let named = || match args.first() {
            Some(name) if name.is_true() => posture(library, name).map(Some),
            _ => Ok(None),
        };
        let watched = || -> Result<_, String> {
            let name = named()?.map_or("", |posture| &posture.name);
            Ok(play.watch.get(name))
        };
        // Max does not speak of what he must not show.
        let suited = || -> Result<_, String> {
            let posture = named()?;
            Ok(posture.filter(|posture| play.profile.suits(posture)))
        };
        Ok(match name {
            Name::ChildPresent => here.into(),
            Name::UserTooFar => (here && play.presence.is_too_far()).into(),
            Name::UserTooClose => (here && play.presence.is_too_close()).into(),
            Name::Distance => play.presence.distance_m().map(rounded).into(),
            Name::ChildName => play
                .profile
                .name
                .as_deref()
                .unwrap_or(&self.package.words.guest)
                .into(),
            Name::WaitTime => play.profile.wait_s.into(),
            Name::SessionIsActive => play.journal.is_active().into(),
            Name::SessionTime => play.journal.played_s().into(),
            Name::MaxIsBusy => play.max.is_busy().into(),
            Name::CurrentPose => play.playlist.current().unwrap_or("").into(),
            Name::PoseNumber => (play.playlist.number() as f64).into(),
            Name::PosesDidFinish => play.playlist.is_finished().into(),
            Name::TrialOutcome => play
                .trials
                .latest()
                .and_then(|trial| trial.outcome)
                .map(outcome_name)
                .into(),
            Name::TryNumber => f64::from(play.trials.level()).into(),
            Name::AnimationRecognized => self.recognised().into(),
            Name::IsDoing => watched()?.is_doing().into(),
            Name::Repetitions => f64::from(watched()?.effort.repetitions()).into(),
            Name::PoseQuality => {
                rounded(verdict_on_shown().map_or(0.0, |verdict| verdict.quality)).into()
            }
            Name::CanSeePose => self.can_see_pose().into(),
            Name::SuitsChild => suited()?.is_some().into(),
            Name::Motion => rounded(play.motion.amount()).into(),
            Name::IsStill => play.motion.is_still().into(),
            Name::DescriptionOf => suited()?.map_or("", |posture| &posture.description).into(),
            Name::CommandFor => suited()?.map_or("", |posture| &posture.command).into(),
            Name::GetRandomExclamation => self.praise().into(),
            Name::Random => self.random(args)?.into(),
            Name::WorldValue | Name::ValueOf | Name::AnyThing | Name::CountThings => {
                self.ask_world(name, args)?
            }
            Name::TaskTitle
            | Name::TaskOutcome
            | Name::TaskScore
            | Name::HelpLevel
            | Name::StepState => self.ask_task(name),
            Name::HasPlan | Name::PlannedAmount | Name::PlanProgress | Name::PlanDidFinish => {
                self.ask_plan(name)
            }
            _ => return Err(format!("{name:?} does something; it has no value to use")),
        })
    }

    /// The value of `AnimationRecognized`. The posture on show counts only once its trial has
    /// closed, so that the script and the log always agree.
    fn recognised(&self) -> Option<&str> {
        let watch = &self.play.watch;
        let best = watch.best_complete();
        let Some(trial) = self.play.trials.latest() else {
            return best;
        };
        if trial.ask.shown == Shown::Script {
            return best;
        }
        let shown = trial.ask.posture.as_str();
        match trial.outcome {
            None if trial.age.is_none() || watch.get(shown).is_doing() => None,
            // A posture that was held all along must not earn what the log denies it.
            Some(_) if trial.already_held && best == Some(shown) => None,
            Some(_) if watch.get(shown).effort.is_done() => Some(shown),
            _ => best,
        }
    }

    fn can_see_pose(&self) -> bool {
        let play = &*self.play;
        let posture = play
            .trials
            .latest()
            .map(|trial| trial.ask.posture.as_str())
            .or(play.playlist.current());
        play.presence.is_here() && posture.is_none_or(|name| play.watch.get(name).can_be_seen())
    }

    /// Draws a word of praise other than the last one.
    fn praise(&mut self) -> &str {
        let praise = &self.package.words.praise;
        let pick = match self.play.last_praise {
            Some(last) if praise.len() > 1 => {
                let pick = self.play.chance.below(praise.len() - 1);
                if pick >= last { pick + 1 } else { pick }
            }
            _ => self.play.chance.below(praise.len()),
        };
        self.play.last_praise = Some(pick);
        praise.get(pick).map_or("", String::as_str)
    }

    fn random(&mut self, args: &[Value]) -> Result<f64, String> {
        let number = |at: usize| {
            args.get(at)
                .and_then(Value::as_number)
                .ok_or("Random needs two numbers")
        };
        let a = number(0)?;
        let b = number(1)?;
        let lowest = a.min(b).ceil();
        let highest = a.max(b).floor();
        if lowest > highest {
            return Err(format!("there is no whole number between {a} and {b}"));
        }
        Ok(lowest + (self.play.chance.fraction() * (highest - lowest + 1.0)).floor())
    }
}

/// The posture that a script's value names.
pub(super) fn posture<'a>(library: &'a Library, name: &Value) -> Result<&'a Posture, String> {
    match name.as_text() {
        None | Some("") => Err(
            "no posture is named here. If this is CurrentPose, make a list with ShufflePoses() \
                                first, and check PosesDidFinish"
                .into(),
        ),
        Some(name) => library
            .posture(name)
            .ok_or_else(|| explain(unknown("posture", name, library.names()))),
    }
}

fn outcome_name(outcome: Outcome) -> &'static str {
    OUTCOMES[outcome as usize].0
}
