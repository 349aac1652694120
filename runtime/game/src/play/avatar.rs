//! Max's body and face.

use std::f32::consts::PI;
use std::ops::Range;
use std::time::Duration;

use body::{Figure, Routine, Side, Stance, smoothing_factor};
use glam::Quat;
use serde::{Deserialize, Serialize};

use super::animator::Animator;
use super::mimic::Mimic;
use crate::scene::{Celebration, Max, Mood};
use crate::{Profile, content};

/// How Max stands and feels.
#[derive(Clone, Debug)]
pub(crate) struct Avatar {
    pub mood: Mood,
    pub(super) rest: Stance,
    pub(super) seated: bool,
    pub(super) hops: bool,
    pub(super) animator: Animator,
    pub(super) showing: Showing,
    pub(super) celebration: Option<Celebration>,
    pub(super) celebrations: u32,
    /// How far his head hangs, from 0 to 1.
    pub(super) droop: f32,
    /// How long he has been alone.
    pub(super) alone_for: Duration,
    /// His copy of the child. It is only drawn, so it is not stored.
    pub(super) mimic: Mimic,
}

/// What Max's body is being used for. Recordings store this, so the variants' names are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Showing {
    Nothing,
    Posture,
    /// Max is showing something outside a trial: the posture or movement of this name, or with no
    /// name, the stance that he froze in.
    Freely(Option<String>),
    /// The trial is over, but he stays a moment, so that the child sees the two of them alike.
    Lingering(Duration),
}

const MOVING_IN: Duration = Duration::from_millis(1600);
const MOVING_OUT: Duration = Duration::from_millis(700);
const LINGER: Duration = Duration::from_millis(600);
/// A celebration is two hops. Each takes this many seconds.
const HOP_S: f32 = 0.5;
/// How high each hop is, in trunk lengths.
const HOP_HEIGHT: f32 = 0.3;

/// While Max is alone, he waves once in each period of this many seconds.
const BECKONING_PERIOD_S: u64 = 12;
/// The seconds of each period during which he waves.
const BECKONING_S: Range<u64> = 4..7;
/// After this long alone he falls asleep, and the screen dims over the next few seconds.
const AWAKE: Duration = Duration::from_secs(180);
const DIMMING: Duration = Duration::from_secs(5);
/// A celebration is not started again within this many seconds, or a script could make it flash.
const CELEBRATION_GAP_S: f32 = 1.0;
/// An animated demonstration of a movement takes this many times as long.
const SLOWLY: f32 = 1.25;

impl Avatar {
    /// Max as this child will see him. He sits if the child does, and never hops if the child must
    /// not.
    pub fn new(profile: &Profile) -> Self {
        let rest = profile.rest();
        Self {
            mood: Mood::Calm,
            rest,
            seated: profile.seated,
            hops: profile.may_jump() && !profile.calm,
            animator: Animator::at(rest),
            showing: Showing::Nothing,
            celebration: None,
            celebrations: 0,
            droop: 0.0,
            alone_for: Duration::ZERO,
            mimic: Mimic::default(),
        }
    }

    /// Has Max sit down or stand up, as those with this `profile` play.
    pub fn fit(&mut self, profile: &Profile) {
        if self.seated != profile.seated {
            self.seated = profile.seated;
            self.rest = profile.rest();
            self.come_to_rest();
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        self.animator.advance(dt);
        if let Showing::Lingering(so_far) = &mut self.showing {
            *so_far += dt;
            if *so_far >= LINGER {
                self.come_to_rest();
            }
        }
        if let Some(celebration) = &mut self.celebration {
            celebration.age_s += dt.as_secs_f32();
            if celebration.age_s >= Celebration::LENGTH_S {
                self.celebration = None;
            }
        }
        let hangs_head =
            matches!(self.face(), Mood::Sad | Mood::Sleepy) && self.showing == Showing::Nothing;
        self.droop += (f32::from(hangs_head) - self.droop) * smoothing_factor(dt, 0.3);
    }

    /// Moves Max toward his resting stance. Returns true once he is there.
    pub fn come_to_rest(&mut self) -> bool {
        self.showing = Showing::Nothing;
        self.animator.go(Routine::holding(self.rest), MOVING_OUT);
        self.animator.has_shown() && self.hop() == 0.0
    }

    pub fn show(&mut self, routine: Routine, animated: bool) {
        self.showing = Showing::Posture;
        let routine = self.fitted(routine);
        if animated {
            self.animator.go(routine.slowed(SLOWLY), MOVING_IN);
        } else {
            self.animator.go(routine, Duration::ZERO);
        }
    }

    /// Puts Max in `stance` at once, as one moment of something longer that he is showing.
    pub fn pose(&mut self, stance: Stance) {
        self.showing = Showing::Posture;
        self.animator = Animator::at(stance);
    }

    pub fn keep_doing(&mut self, name: String, routine: Routine) {
        self.showing = Showing::Freely(Some(name));
        self.animator.go(self.fitted(routine), MOVING_OUT);
    }

    /// Ends whatever Max is doing outside a trial.
    pub fn stop_doing(&mut self) {
        if matches!(self.showing, Showing::Freely(_)) {
            self.come_to_rest();
        }
    }

    /// Has Max copy the `child`, unless he has something of his own to show.
    pub fn copy(&mut self, dt: Duration, child: Option<Stance>) {
        let is_free = self.showing == Showing::Nothing;
        self.mimic.advance(dt, child.filter(|_| is_free));
    }

    /// Stops Max as he is, but brings him down if he is in the air.
    pub fn freeze(&mut self) {
        self.showing = Showing::Freely(None);
        let grounded = Stance {
            lift: 0.0,
            ..self.animator.stance()
        };
        self.animator
            .go(Routine::holding(grounded), Duration::from_millis(150));
    }

    /// What [`keep_doing`](Self::keep_doing) last began, until he stops.
    pub fn doing(&self) -> Option<&str> {
        if let Showing::Freely(name) = &self.showing {
            name.as_deref()
        } else {
            None
        }
    }

    /// With nobody there Max waves now and then, and in the end sleeps.
    pub fn idle(&mut self, alone_for: Duration) {
        let was_beckoning = self.is_beckoning();
        self.alone_for = alone_for;
        if self.is_beckoning() == was_beckoning || self.showing != Showing::Nothing {
            return;
        }
        let mut routine = Routine::holding(self.rest);
        if self.is_beckoning()
            && let Some(wave) = content::Library::builtin().posture("wave")
        {
            routine = self.fitted(wave.routine(&content::max_build(), Side::Left));
        }
        self.animator.go(routine, MOVING_OUT);
    }

    /// How far the screen has dimmed.
    pub fn resting(&self) -> f32 {
        self.alone_for
            .saturating_sub(AWAKE)
            .div_duration_f32(DIMMING)
            .min(1.0)
    }

    pub fn has_shown(&self) -> bool {
        self.animator.has_shown()
    }

    /// Lets go of the posture on show, if there is one.
    pub fn release(&mut self) {
        if self.showing == Showing::Posture {
            self.showing = Showing::Lingering(Duration::ZERO);
        }
    }

    /// Starts a celebration, unless one has only just begun, and says which variation it is.
    pub fn celebrate(&mut self) -> Option<u32> {
        if self
            .celebration
            .is_some_and(|celebration| celebration.age_s < CELEBRATION_GAP_S)
        {
            return None;
        }
        self.celebrations += 1;
        self.celebration = Some(Celebration {
            age_s: 0.0,
            variation: self.celebrations,
        });
        Some(self.celebrations)
    }

    pub fn celebration(&self) -> Option<Celebration> {
        self.celebration
    }

    pub fn scene(&self) -> Max {
        let mut stance = self.mimic.apply(self.animator.stance());
        stance.lift += self.hop();
        stance.head *= Quat::from_rotation_x(0.3 * self.droop);
        Max {
            figure: Figure::new(&content::max_build(), &stance),
            mood: self.face(),
            seated: self.seated,
            demonstrating: matches!(self.showing, Showing::Posture | Showing::Freely(_)),
        }
    }

    fn is_beckoning(&self) -> bool {
        let second = self.alone_for.as_secs() % BECKONING_PERIOD_S;
        self.alone_for < AWAKE && BECKONING_S.contains(&second)
    }

    fn face(&self) -> Mood {
        if self.celebration.is_some() {
            Mood::Excited
        } else if self.alone_for >= AWAKE {
            Mood::Sleepy
        } else if self.alone_for.as_secs() >= BECKONING_S.start {
            Mood::Happy
        } else {
            self.mood
        }
    }

    /// The routine as Max does it for this child: on a chair, if the child is seated.
    fn fitted(&self, routine: Routine) -> Routine {
        if self.seated {
            routine.seated()
        } else {
            routine
        }
    }

    /// How high Max is in a celebration's hops, in trunk lengths. They begin once he has let go of
    /// the posture.
    fn hop(&self) -> f32 {
        let hops = self.celebration.map_or(0.0, |celebration| {
            (celebration.age_s - LINGER.as_secs_f32() - 0.4) / HOP_S
        });
        let hopping = self.hops && (0.0..2.0).contains(&hops) && self.showing == Showing::Nothing;
        if hopping {
            HOP_HEIGHT * libm::sinf(hops * PI).abs()
        } else {
            0.0
        }
    }
}
