//! One child in the game: their settings, what was last perceived of them, and their trials.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use body::{Comparison, Figure, Limb, Posture, Side, Timing};
use glam::Vec3;
use perception::{FollowRequest, MirrorPose, PlayerPercept, Request, TrialRequest};

use super::bubbles::Bubbles;
use super::trial::Trial;
use super::trials::Trials;
use super::vocalising::Vocalising;
use super::waiting::Waiting;
use crate::profile::is_one_armed;
use crate::scene::Hint;
use crate::vocabulary::Name;
use crate::{Brief, HintLevel, Outcome, Package, Profile, WorkArm, content};

/// The place of the player in a world or a task, which are for one.
pub(super) const ONLY: usize = 0;

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub profile: Profile,
    /// What the session takes from the child's record.
    pub brief: Brief,
    /// An adult who plays, and is never recorded.
    pub is_partner: bool,
    /// What the game was told of the child in the latest step.
    pub percept: PlayerPercept,
    pub trials: Trials,
    /// How often each posture or movement has been done since the script last entered a state.
    pub repetitions: BTreeMap<String, u32>,
    /// The postures and movements whose repetitions the script has asked for since then. Only a
    /// simulated child and the studio look at this, so it is not stored.
    pub counted: BTreeSet<String>,
    /// How long the child has been doing each posture or movement that they are doing now.
    pub holds: BTreeMap<String, Duration>,
    /// The child's session is over. They are still here, and have not asked to play again.
    pub dismissed: bool,
    /// The game's clock at the child's last match, if that closed a ring.
    pub matched_at: Option<Duration>,
    pub vocalising: Vocalising,
    /// In a group, the game's clock when this player was last cheered.
    pub cheered_at: Option<Duration>,
    /// In a group, the answers that stand round this player's own figure.
    pub bubbles: Bubbles,
    pub waiting: Waiting,
    /// In a group, the hints that the script has set for this player alone.
    pub hints: Option<HintLevel>,
    /// What the script has kept for this player, by folded label.
    pub remembered: BTreeMap<String, acta::Value>,
}

impl Player {
    pub fn new(profile: Profile) -> Self {
        Self {
            trials: Trials::new(profile.clone()),
            profile,
            brief: Brief::default(),
            is_partner: false,
            percept: PlayerPercept::default(),
            repetitions: BTreeMap::new(),
            counted: BTreeSet::new(),
            holds: BTreeMap::new(),
            dismissed: false,
            matched_at: None,
            vocalising: Vocalising::default(),
            cheered_at: None,
            bubbles: Bubbles::default(),
            waiting: Waiting::default(),
            hints: None,
            remembered: BTreeMap::new(),
        }
    }

    /// What the game needs to be told of this child in the next step.
    pub fn request<'a>(
        &'a self,
        package: &'a Package,
        is_in_world: bool,
        max_sits: bool,
    ) -> Request<'a> {
        let trial = self.trials.under_way();
        Request {
            postures: package.library.postures().collect(),
            allowance: self.profile.allowance(None),
            led_by: self.counted_on_one_arm(package),
            hold: self.profile.hold(),
            seated: self.profile.seated,
            wants_cursor: is_in_world,
            wants_qualities: package.uses(Name::PoseQuality),
            wants_body: package.watches_body,
            trial: trial.map(|trial| self.trial_request(trial, package)),
            following: trial.and_then(|trial| self.follow_request(trial, package, max_sits)),
        }
    }

    /// The postures whose repetitions count only for the arm to work, each with that arm. A script
    /// that counts none may need to see either arm, as when Max names what the child does.
    fn counted_on_one_arm<'a>(&self, package: &'a Package) -> Vec<(&'a str, Side)> {
        let arm = self.profile.work_arm.and_then(WorkArm::side);
        let Some(arm) = arm.filter(|_| package.uses(Name::Repetitions)) else {
            return Vec::new();
        };
        let is_asked = |posture: &&Posture| is_one_armed(posture) && self.profile.suits(posture);
        let asked = package.library.postures().filter(is_asked);
        asked.map(|posture| (posture.name.as_str(), arm)).collect()
    }

    fn trial_request<'a>(&self, trial: &Trial, package: &'a Package) -> TrialRequest<'a> {
        let mut allowance = self.profile.allowance(trial.ask.side);
        let mut follows_on = trial.follows_on;
        let steps = trial.ask.steps();
        if !steps.is_empty() {
            // What is done from memory may be done on either side.
            allowance.side = None;
        }
        if let Some(previous) = steps[..trial.steps_done()].last() {
            // One step may flow into the next, but the same step twice has to be done twice.
            follows_on = previous != trial.asked_now();
        }
        let posture = trial.judged_posture(&package.library);
        let arm = posture.and_then(|posture| self.arm_asked_for(posture, trial.ask.side));
        allowance.side = trial.ask.own_side().or(arm).or(allowance.side);
        TrialRequest {
            // Each step of a sequence is judged afresh, so each needs a number of its own.
            serial: trial.serial + ((trial.steps_done() as u64) << u32::BITS),
            posture,
            allowance,
            follows_on,
        }
    }

    /// The child's arm that Max is to ask for next in `posture`, if their profile has an arm to
    /// work. Both arms are worked in turn.
    pub fn next_arm_for(&mut self, posture: &Posture) -> Option<Side> {
        let work_arm = self.profile.work_arm.filter(|_| is_one_armed(posture))?;
        let in_turn = self.trials.last_arm.map_or(Side::Left, Side::other);
        self.trials.last_arm = Some(work_arm.side().unwrap_or(in_turn));
        self.trials.last_arm
    }

    /// Whether it is the other arm's turn after `trial`, even if the same is asked for again.
    pub fn changes_arms_after(&self, trial: &Trial) -> bool {
        self.profile.work_arm == Some(WorkArm::Both) && trial.outcome == Some(Outcome::Matched)
    }

    /// The only arm that is accepted in `posture`, when Max leads with `shown`.
    fn arm_asked_for(&self, posture: &Posture, shown: Option<Side>) -> Option<Side> {
        let work_arm = self.profile.work_arm.filter(|_| is_one_armed(posture))?;
        let answering = shown.map(|shown| self.profile.corresponding_side(shown));
        let is_shown_to_group = self.trials.owner.is_some() && answering.is_some();
        match work_arm.side() {
            // In a group Max may be showing another player's arm, and copying him is not wrong.
            Some(arm) if is_shown_to_group && answering != Some(arm) => None,
            arm => arm.or(answering),
        }
    }

    fn follow_request(
        &self,
        trial: &Trial,
        package: &Package,
        max_sits: bool,
    ) -> Option<FollowRequest<'_>> {
        let (choreography, _) = self.trials.leading()?;
        let has_one_arm = |name: &String| package.library.posture(name).is_some_and(is_one_armed);
        let works_an_arm =
            self.profile.work_arm.is_some() && trial.ask.steps().iter().any(has_one_arm);
        let mut allowance = self.profile.allowance(None);
        if max_sits && !self.profile.seated {
            // Max sits for another player's sake, and one who stands need not bend their legs.
            allowance.left_out.extend(Side::BOTH.map(Limb::leg));
        }
        Some(FollowRequest {
            serial: trial.serial,
            choreography,
            build: content::max_build(),
            comparison: Comparison {
                allowance,
                // Unless the profile says otherwise, Max shows the arm to work as a mirror would.
                mirrored: self.profile.must_mirror().or(works_an_arm.then_some(true)),
                timing: Timing::Together,
            },
        })
    }

    /// Whether `percept` is of another person than the last one was.
    pub fn is_replaced_in(&self, percept: &PlayerPercept) -> bool {
        self.percept.person.is_some() && self.percept.person != percept.person
    }

    pub fn take_in(&mut self, dt: Duration, percept: &PlayerPercept) {
        if self.is_replaced_in(percept) {
            self.repetitions.clear();
            self.holds.clear();
        }
        self.holds.retain(|name, _| percept.posture(name).is_doing);
        for (name, reading) in &percept.postures {
            if reading.is_doing {
                *self.holds.entry(name.clone()).or_default() += dt;
            }
            if reading.new_repetitions > 0 {
                let count = self.repetitions.entry(name.clone()).or_default();
                *count = count.saturating_add(reading.new_repetitions);
            }
        }
        if !percept.presence.is_here {
            self.dismissed = false;
        }
        self.vocalising.advance(dt);
        self.trials.is_unsure = percept.is_unsure;
        self.percept.clone_from(percept);
    }

    /// Whether somebody has this player's spot in a group.
    pub fn has_spot(&self) -> bool {
        self.percept.person.is_some() && !self.percept.is_awaited
    }

    pub fn is_here(&self) -> bool {
        self.percept.presence.is_here
    }

    /// Whether the child is here, and near enough to be judged.
    pub fn is_in_play(&self) -> bool {
        self.percept.presence.is_in_play()
    }

    /// The child's figure, as a mirror would show it.
    pub fn figure(&self) -> Figure {
        self.percept.mirror.figure()
    }

    /// The figure as it would be in `posture`, if the child led with their own `leading` side.
    pub fn target(&self, posture: &Posture, leading: Side, seated: bool) -> Figure {
        let stance = posture.stance(&MirrorPose::build(), leading.other());
        self.percept
            .mirror
            .figure_in(&if seated { stance.seated() } else { stance })
    }

    /// The hint for the child's own `limb`, with where it belongs in `posture` if that is given.
    pub fn hint(&self, limb: Limb, posture: Option<(&Posture, Side)>) -> Hint {
        let limb = limb.opposite();
        let toward = posture.map(|(posture, leading)| {
            let goal = self.target(posture, leading, false);
            let joints = limb.joints();
            // An arm's goal hangs from the shoulder where it is now.
            let is_arm = matches!(limb, Limb::LeftArm | Limb::RightArm);
            let shift = if is_arm {
                self.figure().at(joints[0]) - goal.at(joints[0])
            } else {
                Vec3::ZERO
            };
            joints.map(|joint| goal.at(joint) + shift)
        });
        Hint { limb, toward }
    }
}
