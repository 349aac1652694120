//! Turns the state of play into a scene to draw.

use std::time::Duration;

use body::{Figure, Side, Verdict};
use perception::Pairing;

use super::Play;
use super::player::Player;
use crate::Package;
use crate::output::{HintLevel, Shown};
use crate::scene::{
    AlbumPage, Bubble, Celebration, Group, GroupPlayer, Hint, Newcomer, Nudge, Reflection, Scene,
    Snapshot,
};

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

impl Player {
    /// How the open trial is going, once it has been shown.
    pub fn attempt(&self, package: &Package) -> Option<TrialSnapshot> {
        let trial = self.trials.under_way()?;
        let posture = trial.judged_posture(&package.library);
        let verdict = trial.reading.now;
        let side_used = verdict
            .filter(Verdict::accepted)
            .and_then(|verdict| verdict.side);
        let side_asked = trial
            .ask
            .side
            .map(|shown| self.profile.corresponding_side(shown));
        let side = side_used.or(side_asked).unwrap_or(Side::Left);
        let figure = if self.is_here() {
            Some(self.figure())
        } else {
            None
        };
        let is_following = self.trials.leading().is_some();
        Some(TrialSnapshot {
            number: self.trials.number(),
            steps_done: trial.steps_done(),
            similarity: is_following.then_some(trial.following.lately),
            verdict,
            figure,
            target: posture.map(|posture| self.target(posture, side, self.profile.seated)),
        })
    }
}

impl Play {
    pub fn scene(&self, package: &Package) -> Scene {
        let [picture, sign] = self.stage.props.paced_pictures.shown().clone();
        let mut bubbles = self.visible_bubbles();
        // A toy in a bubble is found by the script's word, so the world is drawn first.
        let world = self.world_scene(&bubbles, package);
        for bubble in &mut bubbles {
            bubble.word = package.spoken_word(&bubble.word).to_owned();
        }
        let child = if self.is_group() {
            None
        } else {
            self.reflection(self.place(), package)
        };
        let trail = if self.lifecycle.journal.is_open() {
            let trail = self.stage.props.trail.or(self.activity.playlist.trail());
            trail.filter(|trail| trail.total > 0)
        } else {
            None
        };
        Scene {
            world,
            playfield: self.stage.props.playfield.scene(),
            time_s: self.lifecycle.clock.as_secs_f64(),
            max: self.stage.max.avatar.scene(),
            child,
            group: self.is_group().then(|| self.group_scene(package)),
            caption: self.stage.props.paced_caption.shown().clone(),
            bubbles,
            trail,
            celebration: self.stage.max.avatar.celebration(),
            picture,
            sign,
            album: self.album_page(),
            badge: None,
            calm: self.group.profile.calm,
            resting: self.stage.max.avatar.resting(),
        }
    }

    fn visible_bubbles(&self) -> Vec<Bubble> {
        if self.lifecycle.journal.is_paused {
            return Vec::new();
        }
        let mut bubbles: Vec<Bubble> = Vec::new();
        for place in 0..self.players.len() {
            for mut bubble in self.bubbles_of(place) {
                bubble.centre += Group::spot(place, self.players.len());
                // Two neighbours may have one "stop" between them.
                let is_same = |other: &&mut Bubble| {
                    other.is_stop()
                        && bubble.is_stop()
                        && other.centre.distance(bubble.centre) < other.radius
                };
                match bubbles.iter_mut().find(is_same) {
                    Some(shared) => shared.dwell = shared.dwell.max(bubble.dwell),
                    None => bubbles.push(bubble),
                }
            }
        }
        if self.stage.max.album_page().is_some() {
            // "Stop" would lie over the closing film. It can still be said, or pressed.
            bubbles.retain(|bubble| !bubble.is_stop());
        }
        bubbles
    }

    fn album_page(&self) -> Option<AlbumPage> {
        let (index, age_s) = self.stage.max.album_page()?;
        let (mut children, max, photo) = self.stage.album.get(index)?.clone();
        let (_, child) = children.pop_first()?;
        Some(AlbumPage {
            index,
            count: self.stage.album.len(),
            age_s,
            child,
            max,
            seated: self.group.profile.seated,
            photo,
        })
    }

    fn group_scene(&self, package: &Package) -> Group {
        let count = self.players.len();
        let newcomer = |along_row: &f32| Newcomer {
            x: Group::spot(0, count).x + along_row * Group::spacing_m(count),
            figure: None,
        };
        Group {
            newcomers: self.group.newcomers.iter().map(newcomer).collect(),
            players: (0..count)
                .map(|it| self.group_player(it, package))
                .collect(),
            turn: self.group.turn,
            is_joining: self.group.is_joining,
            touching: self.pairs(Pairing::Touching),
            matching: self.pairs(Pairing::Matching),
        }
    }

    fn group_player(&self, place: usize, package: &Package) -> GroupPlayer {
        let player = &self.players[place];
        let cheered_at = player.cheered_at.filter(|_| player.is_here());
        let cheer = cheered_at.map(|at| Celebration {
            age_s: (self.lifecycle.clock - at).as_secs_f32(),
            variation: player.trials.number() + place as u32,
        });
        let page = self.stage.max.album_page();
        let page = page.and_then(|(index, _)| self.stage.album.get(index));
        let on_page = page.and_then(|(children, ..)| children.get(&place));
        GroupPlayer {
            name: self.name_of(place, package),
            is_partner: player.is_partner,
            reflection: self.reflection(place, package),
            is_unsure: player.percept.is_unsure,
            is_plain: self.group.replayed.is_some_and(|own| own != place),
            joining: player.percept.spot_progress,
            celebration: cheer.filter(|cheer| cheer.age_s < Celebration::LENGTH_S),
            snapshot: on_page.map(|figure| Snapshot {
                figure: figure.clone(),
                seated: player.profile.seated,
            }),
        }
    }

    /// The mirror image of the player at `place`, while they are here.
    fn reflection(&self, place: usize, package: &Package) -> Option<Reflection> {
        let player = Some(&self.players[place]).filter(|player| player.is_here())?;
        let nudge = if player.percept.presence.is_too_far {
            Some(Nudge::Closer)
        } else if player.percept.presence.is_too_close {
            Some(Nudge::Back)
        } else {
            None
        };
        Some(Reflection {
            figure: player.figure().moved(self.travelled(place).extend(0.0)),
            seated: player.profile.seated,
            hold: self.ring(place),
            hint: self.hint(place, package).or_else(|| self.shape_hint(place)),
            nudge,
        })
    }

    /// How full the ring round the child is, if it is shown.
    fn ring(&self, place: usize) -> Option<f32> {
        let player = &self.players[place];
        if let Some(trial) = player.trials.under_way() {
            if trial.ask.shown != Shown::Script {
                return Some(trial.progress());
            }
            if let Some((full, _)) = self.stage.props.rings[place] {
                return Some(full);
            }
        }
        // The ring stays full for a moment, or nobody would ever see it close.
        let just_matched = player
            .matched_at
            .is_some_and(|at| self.lifecycle.clock - at < RING_STAYS);
        if just_matched { Some(1.0) } else { None }
    }

    fn hint(&self, place: usize, package: &Package) -> Option<Hint> {
        let player = &self.players[place];
        let trial = player.trials.under_way()?;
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
        Some(player.hint(limb, guide))
    }
}
