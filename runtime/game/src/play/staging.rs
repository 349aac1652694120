//! Turns the state of play into a scene to draw.

use std::time::Duration;

use body::{Figure, Side, Verdict};

use super::Play;
use crate::Package;
use crate::output::{HintLevel, Shown};
use crate::scene::{AlbumPage, Bubble, Hint, Nudge, Reflection, Scene};

/// How the open trial is going at one moment.
#[derive(Clone, Debug)]
pub struct TrialSnapshot {
    /// The trial's place in the session, from 1.
    pub number: u32,
    /// How many steps of a sequence have been done.
    pub steps_done: usize,
    /// While the child follows Max, the similarity of the last few seconds.
    pub similarity: Option<f64>,
    /// `None` if the camera cannot tell, or the script is the judge.
    pub verdict: Option<Verdict>,
    /// The child, as in a mirror.
    pub figure: Option<Figure>,
    /// The same figure in the posture that was asked for.
    pub target: Option<Figure>,
}

const RING_STAYS: Duration = Duration::from_millis(600);

impl Play {
    pub fn scene(&self, package: &Package) -> Scene {
        let [picture, sign] = self.stage.props.paced_pictures.shown().clone();
        let mut bubbles = self.visible_bubbles();
        // A toy in a bubble is found by the script's word, so the world is drawn first.
        let world = self.world_scene(&bubbles, package);
        for bubble in &mut bubbles {
            bubble.word = package.spoken_word(&bubble.word).to_owned();
        }
        let child = if self.player().is_here() {
            Some(self.reflection(package))
        } else {
            None
        };
        let trail = if self.lifecycle.journal.is_open() {
            self.stage.props.trail.or(self.activity.playlist.trail())
        } else {
            None
        };
        Scene {
            world,
            playfield: self.stage.props.playfield.scene(),
            time_s: self.lifecycle.clock.as_secs_f64(),
            max: self.stage.max.avatar.scene(),
            child,
            group: None,
            caption: self.stage.props.paced_caption.shown().clone(),
            bubbles,
            trail,
            celebration: self.stage.max.avatar.celebration(),
            picture,
            sign,
            album: self.album_page(),
            badge: None,
            calm: self.player().profile.calm,
            resting: self.stage.max.avatar.resting(),
        }
    }

    pub fn attempt(&self, package: &Package) -> Option<TrialSnapshot> {
        let trial = self.player().trials.under_way()?;
        let posture = trial.judged_posture(&package.library);
        let verdict = trial.reading.now;
        let side_used = verdict
            .filter(Verdict::accepted)
            .and_then(|verdict| verdict.side);
        let side_asked = trial
            .ask
            .side
            .map(|shown| self.player().profile.corresponding_side(shown));
        let side = side_used.or(side_asked).unwrap_or(Side::Left);
        let figure = if self.player().is_here() {
            Some(self.player().figure())
        } else {
            None
        };
        let is_following = self.player().trials.leading().is_some();
        Some(TrialSnapshot {
            number: self.player().trials.number(),
            steps_done: trial.steps_done(),
            similarity: is_following.then_some(trial.following.lately),
            verdict,
            figure,
            target: posture.map(|posture| {
                self.player()
                    .target(posture, side, self.player().profile.seated)
            }),
        })
    }

    fn visible_bubbles(&self) -> Vec<Bubble> {
        if self.lifecycle.journal.is_paused {
            return Vec::new();
        }
        let mut bubbles = self.placed_bubbles();
        if self.stage.max.album_page().is_some() {
            // "Stop" would lie over the closing film. It can still be said, or pressed.
            bubbles.retain(|bubble| !bubble.is_stop());
        }
        bubbles
    }

    fn album_page(&self) -> Option<AlbumPage> {
        let (index, age_s) = self.stage.max.album_page()?;
        let (child, max, photo) = self.stage.album.get(index)?.clone();
        Some(AlbumPage {
            index,
            count: self.stage.album.len(),
            age_s,
            child,
            max,
            seated: self.player().profile.seated,
            photo,
        })
    }

    fn reflection(&self, package: &Package) -> Reflection {
        let nudge = if self.player().percept.presence.is_too_far {
            Some(Nudge::Closer)
        } else if self.player().percept.presence.is_too_close {
            Some(Nudge::Back)
        } else {
            None
        };
        Reflection {
            figure: self.player().figure().moved(self.travelled().extend(0.0)),
            seated: self.player().profile.seated,
            hold: self.ring(),
            hint: self.hint(package).or_else(|| self.shape_hint()),
            nudge,
        }
    }

    /// How full the ring round the child is, if it is shown.
    fn ring(&self) -> Option<f32> {
        if let Some(trial) = self.player().trials.under_way() {
            if trial.ask.shown != Shown::Script {
                return Some(trial.progress());
            }
            if let Some((full, _)) = self.stage.props.ring {
                return Some(full);
            }
        }
        // The ring stays full for a moment, or nobody would ever see it close.
        let just_matched = self
            .player()
            .matched_at
            .is_some_and(|at| self.lifecycle.clock - at < RING_STAYS);
        if just_matched { Some(1.0) } else { None }
    }

    fn hint(&self, package: &Package) -> Option<Hint> {
        let trial = self.player().trials.under_way()?;
        if trial.ask.shown == Shown::Script {
            return None;
        }
        let (limb, side) = trial.hint()?;
        let mut guide = None;
        if trial.ask.hints == HintLevel::Guide
            && let Some(posture) = package.library.posture(&trial.ask.posture)
        {
            guide = Some((posture, side.unwrap_or(Side::Left)));
        }
        Some(self.player().hint(limb, guide))
    }
}
