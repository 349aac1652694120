//! Follows one player from step to step, and says what the game should know of them.

use std::time::Duration;

use body::{Motion, NormalisedBody, Normaliser, Person, Skeleton};

use crate::follow_judge::FollowJudge;
use crate::mirror::Mirror;
use crate::percepts::{Hands, MotionReading, PlayerPercept, rounded};
use crate::posture_monitor::PostureMonitor;
use crate::presence::Presence;
use crate::requests::Request;
use crate::senses::{Seat, Senses};
use crate::trial_judge::{Observation, TrialJudge};

/// All that is remembered of one player between steps.
#[derive(Clone, Debug, Default)]
pub struct Perceiver {
    /// The tracker's number for the person who was last seen.
    pub(crate) person: Option<u32>,
    /// The player's seat in the last step. A player who is alone has none.
    pub(crate) seat: Option<Seat>,
    pub(crate) presence: Presence,
    pub(crate) normaliser: Normaliser,
    pub(crate) monitor: PostureMonitor,
    pub(crate) motion: Motion,
    pub(crate) mirror: Mirror,
    pub(crate) trial: Option<TrialJudge>,
    pub(crate) following: Option<FollowJudge>,
}

impl Perceiver {
    /// The perceiver for the next game on the same screen. It knows only who is in the room.
    pub fn successor(&self) -> Self {
        Self {
            person: self.person,
            seat: self.seat,
            presence: self.presence.clone(),
            mirror: self.mirror.clone(),
            ..Self::default()
        }
    }

    /// Takes in the last `dt`. The player is the one at `place`, from the screen's left.
    pub fn perceive(
        &mut self,
        dt: Duration,
        senses: &Senses,
        place: usize,
        request: &Request,
    ) -> PlayerPercept {
        let was_awaited = self.seat.is_some_and(|seat| seat.person.is_none());
        self.seat = senses.seats.get(place).copied();
        let person = if senses.camera_failed {
            None
        } else {
            senses.likely_player(place)
        };
        if let Some(person) = person {
            self.note_person(person);
        }
        let skeleton = person.map(|person| &person.skeleton);
        if was_awaited && skeleton.is_some() {
            // They have been seen on their spot for a while, and the session may begin in this step.
            self.presence.arrive();
        }
        self.presence.update(dt, skeleton, senses.camera_failed);
        let lag = Duration::from_millis(senses.lag_ms.into());
        let body = if self.is_unsure() {
            self.only_move_figure(dt, skeleton, lag, request);
            None
        } else {
            self.follow_body(dt, skeleton, lag, request)
        };
        self.judge_trial(dt, body.as_ref(), request);
        self.judge_following(dt, skeleton.zip(body.as_ref()), request);
        self.percept(request)
    }

    /// What has been made of the player as of the last step.
    pub fn percept(&self, request: &Request) -> PlayerPercept {
        let presence = self.presence.reading();
        let mirror = self.mirror.pose();
        let is_surely_here = presence.is_here && !self.is_unsure();
        let mut hands = Hands::default();
        if is_surely_here && request.wants_cursor {
            hands.reaches = mirror.reaches();
        } else if is_surely_here {
            hands.places = mirror.hand_places();
        }
        PlayerPercept {
            person: self.person,
            is_unsure: self.is_unsure(),
            is_awaited: self.seat.is_some_and(|seat| seat.person.is_none()),
            spot_progress: self.seat.and_then(|seat| seat.spot_progress),
            presence,
            hands,
            motion: MotionReading {
                amount: rounded(self.motion.amount()),
                is_still: self.motion.is_still(),
            },
            postures: self.monitor.readings(request.wants_qualities),
            best_complete: self.monitor.best_complete(request).map(String::from),
            trial: self.trial.as_ref().map(TrialJudge::reading),
            following: self.following.as_ref().map(FollowJudge::reading),
            body: (is_surely_here && request.wants_body)
                .then(|| self.mirror.body())
                .flatten(),
            touching: Vec::new(),
            matching: Vec::new(),
            mirror,
        }
    }

    fn is_unsure(&self) -> bool {
        self.seat.is_some_and(|seat| seat.is_unsure)
    }

    /// Nothing that was measured of one person may count for the next.
    fn note_person(&mut self, person: &Person) {
        if self.person.is_some_and(|last| last != person.id) {
            self.monitor = PostureMonitor::default();
            self.normaliser = Normaliser::default();
            self.motion = Motion::default();
        }
        self.person = Some(person.id);
    }

    /// Updates all that is measured from the player's skeleton, and returns their normalised body.
    fn follow_body(
        &mut self,
        dt: Duration,
        skeleton: Option<&Skeleton>,
        lag: Duration,
        request: &Request,
    ) -> Option<NormalisedBody> {
        let body = skeleton.and_then(|skeleton| self.normaliser.see(dt, skeleton));
        self.monitor.update(dt, body.as_ref(), request);
        if let Some((skeleton, body)) = skeleton.zip(body.as_ref()) {
            self.motion.update(dt, Some((skeleton, body.size())));
            self.mirror.update(dt, skeleton, body, request.seated, lag);
        } else {
            self.motion.update(dt, None);
            if !self.presence.reading().is_here {
                self.mirror = Mirror::default();
            }
        }
        body
    }

    /// A skeleton that may be somebody else's is not recorded, so nothing may be learnt from it.
    fn only_move_figure(
        &mut self,
        dt: Duration,
        skeleton: Option<&Skeleton>,
        lag: Duration,
        request: &Request,
    ) {
        self.monitor = PostureMonitor::default();
        self.motion = Motion::default();
        if let Some(skeleton) = skeleton
            && let Some(body) = self.normaliser.clone().see(dt, skeleton)
        {
            self.mirror.update(dt, skeleton, &body, request.seated, lag);
        }
    }

    fn judge_following(
        &mut self,
        dt: Duration,
        seen: Option<(&Skeleton, &NormalisedBody)>,
        request: &Request,
    ) {
        let Some(following) = &request.following else {
            self.following = None;
            return;
        };
        let judge = match &mut self.following {
            Some(judge) if judge.serial == following.serial => judge,
            other => other.insert(FollowJudge::new(following.serial)),
        };
        judge.observe(dt, seen, following);
    }

    fn judge_trial(&mut self, dt: Duration, body: Option<&NormalisedBody>, request: &Request) {
        let Some(trial) = &request.trial else {
            self.trial = None;
            return;
        };
        let judge = match &mut self.trial {
            Some(judge) if judge.serial == trial.serial => judge,
            other => other.insert(TrialJudge::new(trial.serial)),
        };
        let observation = Observation {
            body,
            is_doing: trial
                .posture
                .is_some_and(|posture| self.monitor.is_doing(&posture.name)),
            is_outdone: trial
                .posture
                .is_some_and(|posture| self.monitor.is_outdone(posture, &trial.allowance)),
            is_too_far: self.presence.reading().is_too_far,
        };
        judge.observe(dt, observation, trial, request.hold);
    }
}
