//! Answers the script's questions: the vocabulary's values and functions.

use acta::Value;
use body::Posture;

use super::{Host, Trial};
use crate::content::Library;
use crate::output::{Outcome, Shown, rounded};
use crate::vocabulary::{Name, OUTCOMES, explain, unknown};

impl Host<'_> {
    pub(super) fn answer(&mut self, name: Name, args: &[Value]) -> Result<Value, String> {
        let play = &*self.play;
        let library = &*self.package.library;
        let here = play.child_is_present();
        let player = play.player();
        let percept = &player.percept;
        // Past the end of the list `CurrentPose` is empty, and rules may still ask about it.
        let named = || match args.first() {
            Some(name) if name.is_true() => posture(library, name).map(Some),
            _ => Ok(None),
        };
        let posture_name =
            || -> Result<&str, String> { Ok(named()?.map_or("", |posture| &posture.name)) };
        // Max does not speak of what he must not show.
        let suited = || -> Result<_, String> {
            let posture = named()?;
            Ok(posture.filter(|posture| play.audience().suits(posture)))
        };
        Ok(match name {
            Name::ChildPresent => here.into(),
            Name::UserTooFar => (here && percept.presence.is_too_far).into(),
            Name::UserTooClose => (here && percept.presence.is_too_close).into(),
            Name::Distance => percept.presence.distance_m.into(),
            Name::ChildName => play.childs_name(self.package).as_str().into(),
            Name::WaitTime => self.play.read_wait_time_s().into(),
            Name::SessionIsActive => play.lifecycle.journal.is_active().into(),
            Name::SessionTime => play.round_time_s().into(),
            Name::SecondsLeft => play.seconds_left().into(),
            Name::MaxIsBusy => play.stage.max.is_busy().into(),
            Name::CurrentPose => play.activity.playlist.current().unwrap_or("").into(),
            Name::PoseNumber => (play.activity.playlist.number() as f64).into(),
            Name::PosesDidFinish => play.activity.playlist.is_finished().into(),
            Name::TrialOutcome => play.trial_outcome().map(outcome_name).into(),
            Name::TryNumber => f64::from(self.play.try_number(self.package)).into(),
            Name::AnimationRecognized => self.recognised().into(),
            Name::IsDoing => percept.posture(posture_name()?).is_doing.into(),
            Name::Repetitions => {
                let name = posture_name()?;
                let count = player.repetitions.get(name).copied().unwrap_or(0);
                if let Some(trial) = self.play.player_mut().trials.open_mut() {
                    trial.count_repetitions_of(name);
                }
                if !name.is_empty() {
                    self.play.player_mut().counted.insert(name.into());
                }
                f64::from(count).into()
            }
            Name::PoseQuality => {
                let shown = player.trials.latest();
                shown
                    .map_or(0.0, |trial| percept.posture(trial.asked_now()).quality)
                    .into()
            }
            Name::SecondsHeld if !args.is_empty() => {
                let held = player.holds.get(posture_name()?).copied();
                rounded(held.unwrap_or_default().as_secs_f64()).into()
            }
            Name::SecondsHeld
            | Name::SequenceLength
            | Name::StepsInOrder
            | Name::NextInSequence
            | Name::CurrentMove
            | Name::FollowScore
            | Name::FollowScoreNow
            | Name::FollowLag
            | Name::FollowLimb => self.ask_long_trial(name),
            Name::CanSeePose => self.can_see_pose().into(),
            Name::SuitsChild => suited()?.is_some().into(),
            Name::Motion => percept.motion.amount.into(),
            Name::IsStill => percept.motion.is_still.into(),
            Name::ChildVocalised => player.vocalising.has_just_sounded().into(),
            Name::VoiceLoudness => player.vocalising.loudness().into(),
            Name::DescriptionOf => suited()?.map_or("", |posture| &posture.description).into(),
            Name::CommandFor => suited()?.map_or("", |posture| &posture.command).into(),
            Name::GetRandomExclamation => self.play.word_of_praise(self.package).into(),
            Name::Random => self.random(args)?.into(),
            Name::WorldValue | Name::ValueOf | Name::AnyThing | Name::CountThings => {
                self.ask_world(name, args)?
            }
            Name::TaskTitle
            | Name::TaskMusic
            | Name::TaskReward
            | Name::TaskOutcome
            | Name::TaskScore
            | Name::HelpLevel
            | Name::StepState => self.ask_task(name),
            Name::GoalAmount | Name::GoalSubject | Name::GoalSide | Name::GoalAllowsOnlyWords => {
                self.ask_goal(name, args)?
            }
            Name::PlayerCount
            | Name::ThisPlayer
            | Name::PlayerColour
            | Name::IsPartner
            | Name::Turn
            | Name::Recall
            | Name::AreTouching
            | Name::AreMatching => self.ask_group(name, args),
            Name::GlowingThing => self.play.glowing_thing(),
            Name::HasPlan | Name::PlannedAmount | Name::PlanProgress | Name::PlanDidFinish => {
                self.ask_plan(name)
            }
            _ => self
                .ask_playfield(name, args)?
                .ok_or_else(|| format!("{name:?} does something; it has no value to use"))?,
        })
    }

    /// The value of `AnimationRecognized`. The posture on show counts only once its trial has
    /// closed, so that the script and the log always agree.
    fn recognised(&self) -> Option<&str> {
        let player = self.play.player();
        let best = player.percept.best_complete.as_deref();
        let Some(trial) = player.trials.latest() else {
            return best;
        };
        if trial.ask.shown == Shown::Script {
            return best;
        }
        let shown = trial.ask.posture.as_str();
        match trial.outcome {
            None if trial.age.is_none() || player.percept.posture(shown).is_doing => None,
            // A posture that was held all along must not earn what the log denies it.
            Some(_) if trial.reading.already_held && best == Some(shown) => None,
            Some(_) if player.percept.posture(shown).is_done => Some(shown),
            _ => best,
        }
    }

    fn can_see_pose(&self) -> bool {
        let play = &*self.play;
        let player = play.player();
        let posture = player
            .trials
            .latest()
            .map(Trial::asked_now)
            .or(play.activity.playlist.current());
        player.is_here() && posture.is_none_or(|name| !player.percept.posture(name).is_hidden)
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
        Ok(lowest + (self.play.activity.chance.fraction() * (highest - lowest + 1.0)).floor())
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
