//! The state of play as a scene.

use std::time::Duration;

use body::{Figure, Side, Verdict};

use super::Play;
use super::trial::Trial;
use crate::Package;
use crate::output::{HintLevel, Shown};
use crate::scene::{AlbumPage, Hint, Nudge, Reflection, Scene};

/// The child's try at one moment.
#[derive(Clone, Debug)]
pub struct TrialSnapshot {
    /// The trial's place in the session, from 1.
    pub number: u32,
    /// `None` if the camera cannot tell, or the script is the judge.
    pub verdict: Option<Verdict>,
    /// The child, as in a mirror.
    pub figure: Option<Figure>,
    /// That figure in the posture that was asked for.
    pub target: Option<Figure>,
}

const RING_STAYS: Duration = Duration::from_millis(600);

impl Play {
    pub fn scene(&self, package: &Package) -> Scene {
        let [picture, sign] = self.props.paced_pictures.shown().clone();
        // "Stop" would lie over the closing film. It can still be said, or pressed.
        let mut bubbles = self.placed_bubbles();
        bubbles.retain(|bubble| !bubble.is_stop() || self.max.album_page().is_none());
        bubbles.retain(|_| !self.journal.is_paused);
        Scene {
            world: self.world_scene(&bubbles, package),
            time_s: self.clock.as_secs_f64(),
            max: self.max.avatar.scene(),
            child: self.presence.is_here().then(|| self.reflection(package)),
            caption: self.props.paced_caption.shown().clone(),
            bubbles,
            trail: self
                .props
                .trail
                .or(self.playlist.trail())
                .filter(|_| self.journal.is_open()),
            celebration: self.max.avatar.celebration(),
            picture,
            sign,
            album: self.max.album_page().and_then(|(index, age_s)| {
                let (child, max, photo) = self.album.get(index)?.clone();
                Some(AlbumPage {
                    index,
                    count: self.album.len(),
                    age_s,
                    child,
                    max,
                    seated: self.profile.seated,
                    photo,
                })
            }),
            badge: None,
            calm: self.profile.calm,
            resting: self.max.avatar.resting(),
        }
    }

    pub fn attempt(&self, package: &Package) -> Option<TrialSnapshot> {
        let trial = self.trials.under_way()?;
        let posture = package
            .library
            .posture(&trial.ask.posture)
            .filter(|_| trial.ask.shown != Shown::Script);
        let verdict = trial.effort.now();
        let asked = trial.ask.side.map(|shown| self.profile.answering(shown));
        let side = verdict
            .filter(Verdict::accepted)
            .and_then(|it| it.side)
            .or(asked)
            .unwrap_or(Side::Left);
        Some(TrialSnapshot {
            number: self.trials.number(),
            verdict,
            figure: self.presence.is_here().then(|| self.mirror.figure()),
            target: posture.map(|posture| self.mirror.target(posture, side, self.profile.seated)),
        })
    }

    fn reflection(&self, package: &Package) -> Reflection {
        let trial = self
            .trials
            .under_way()
            .filter(|trial| trial.ask.shown != Shown::Script);
        let progress = |trial: &Trial| trial.effort.progress();
        // The ring stays full for a moment, or nobody would ever see it close.
        let just_matched = self
            .matched_at
            .is_some_and(|at| self.clock - at < RING_STAYS);
        let own_ring = self
            .trials
            .under_way()
            .and(self.props.ring)
            .map(|(full, _)| full);
        Reflection {
            figure: self.mirror.figure(),
            seated: self.profile.seated,
            hold: trial
                .map(progress)
                .or(own_ring)
                .or(just_matched.then_some(1.0)),
            hint: trial.and_then(|trial| self.hint(trial, package)),
            nudge: match (self.presence.is_too_far(), self.presence.is_too_close()) {
                (true, _) => Some(Nudge::Closer),
                (_, true) => Some(Nudge::Back),
                _ => None,
            },
        }
    }

    fn hint(&self, trial: &Trial, package: &Package) -> Option<Hint> {
        let (limb, side) = trial.hint()?;
        let posture = package
            .library
            .posture(&trial.ask.posture)
            .filter(|_| trial.ask.hints == HintLevel::Guide);
        Some(self.mirror.hint(
            limb,
            posture.map(|posture| (posture, side.unwrap_or(Side::Left))),
        ))
    }
}
