//! A simulated child whose ability can be set. They have good days and bad, and good tries and bad.
//!
//! The numbers here are made up to give a wide range of results. They describe no real child.

use std::time::Duration;

use body::{Side, Stance};
use glam::{Quat, Vec3};
use world::Chance;

use crate::game::PlayerView;
use crate::play::{Form, Trial};
use crate::vocabulary::Name;

/// What a learner can do today, and how they are doing in the trial under way.
#[derive(Clone, Debug)]
pub(super) struct Learner {
    /// Each skill is from 0 to 1.
    copying: f32,
    holding: f32,
    stamina: f32,
    memory: f32,
    following: f32,
    left_arm: f32,
    attempt: Option<Attempt>,
    /// Whether the child is leaving their left arm out where they may, and for how much longer.
    sparing: (bool, Duration),
    /// How much the left arm is joining in, from 0 to 1.
    left_effort: f32,
}

#[derive(Clone, Copy, Debug)]
struct Attempt {
    serial: u64,
    /// Whether the child sees what is wanted, if they are to copy once or to choose.
    understands: bool,
    /// Multiplies how long, how much or how well they manage in this try.
    luck: f32,
    has_given_up: bool,
}

/// The standard deviation of a day's form, which all skills share, and of each skill about it.
const DAY_SCATTER: f32 = 0.05;
const SKILL_SCATTER: f32 = 0.04;
/// The standard deviation of one try's luck.
const TRY_SCATTER: f32 = 0.12;
/// Each level of help leaves this share of the misses.
const MISSES_AFTER_HELP: f32 = 0.4;
/// The child uses their left arm, or spares it, for this long at a time.
const SPELL: Duration = Duration::from_secs(3);
/// The left arm joins in or drops out this many times a second, at the quickest.
const LEFT_EFFORT_SPEED: f32 = 1.5;

// Each of these goes from the child with no skill to the one with every skill.
const UNPROMPTED_SHARE: [f32; 2] = [0.05, 0.97];
const HOLD_S: [f32; 2] = [0.2, 8.0];
const MOVING_S: [f32; 2] = [2.5, 14.0];
const STEPS_REMEMBERED: [f32; 2] = [1.0, 5.0];
const SIZE_OF_FOLLOWING: [f32; 2] = [0.1, 1.0];
const LEFT_LIFT_DEGREES: [f32; 2] = [75.0, 180.0];
const LEFT_REACH_ARMS: [f32; 2] = [0.45, 0.99];
const LEFT_SPARED_SHARE: [f32; 2] = [0.9, 0.0];

impl Learner {
    /// Draws the day's skills about `ability`, which is from 0 to 100.
    pub fn new(ability: u8, chance: &mut Chance) -> Self {
        let form = f32::from(ability) / 100.0 + scatter(DAY_SCATTER, chance);
        let mut skill = || (form + scatter(SKILL_SCATTER, chance)).clamp(0.0, 1.0);
        Self {
            copying: skill(),
            holding: skill(),
            stamina: skill(),
            memory: skill(),
            following: skill(),
            left_arm: skill(),
            attempt: None,
            sparing: (false, Duration::ZERO),
            left_effort: 1.0,
        }
    }

    /// Takes up each new trial, and gives it up once it is too much. `may_spare_left_arm` says that
    /// nothing is asked of that arm.
    pub fn step(
        &mut self,
        dt: Duration,
        view: PlayerView,
        may_spare_left_arm: bool,
        chance: &mut Chance,
    ) {
        self.attempt = view.trial_under_way().map(|trial| {
            let known = self.attempt.filter(|it| it.serial == trial.serial);
            let mut attempt = known.unwrap_or_else(|| self.take_up(trial, chance));
            attempt.has_given_up |= !self.manages(trial, &attempt, view);
            attempt
        });
        let (is_sparing, time_left) = &mut self.sparing;
        *time_left = time_left.saturating_sub(dt);
        if time_left.is_zero() {
            *is_sparing = (chance.fraction() as f32) < between(LEFT_SPARED_SHARE, self.left_arm);
            *time_left = SPELL;
        }
        let most = LEFT_EFFORT_SPEED * dt.as_secs_f32();
        let is_spared = may_spare_left_arm && *is_sparing;
        let change = if is_spared { -most } else { most };
        self.left_effort = (self.left_effort + change).clamp(0.0, 1.0);
    }

    pub fn has_given_up(&self) -> bool {
        self.attempt.is_some_and(|attempt| attempt.has_given_up)
    }

    /// How far the left hand gets from its shoulder when it goes for a target, in arm lengths.
    pub fn left_reach(&self) -> f32 {
        between(LEFT_REACH_ARMS, self.left_arm)
    }

    /// What the child makes of Max's `stance` when they follow him.
    pub fn follow(&self, stance: &Stance) -> Stance {
        let luck = self.attempt.map_or(1.0, |attempt| attempt.luck);
        let size = between(SIZE_OF_FOLLOWING, self.following) * luck;
        Stance::rest().blend(stance, size.min(1.0))
    }

    /// Lets the left arm hang while it is spared, and never lifts it higher than it can go.
    pub fn limit_left_arm(&self, stance: &mut Stance) {
        let at = Side::Left.index();
        let arm = Stance::rest().blend(stance, self.left_effort).arms[at];
        let [upper_arm, ..] = arm;
        let (sine, cosine) = libm::sincosf(between(LEFT_LIFT_DEGREES, self.left_arm).to_radians());
        let lowering = if upper_arm.y > -cosine {
            let outward = Vec3::X * Side::Left.sign();
            let highest = upper_arm.with_y(0.0).normalize_or(outward) * sine - Vec3::Y * cosine;
            Quat::from_rotation_arc(upper_arm, highest)
        } else {
            Quat::IDENTITY
        };
        stance.arms[at] = arm.map(|bone| lowering * bone);
    }

    fn take_up(&self, trial: &Trial, chance: &mut Chance) -> Attempt {
        let unprompted_misses = 1.0 - between(UNPROMPTED_SHARE, self.copying);
        let misses = unprompted_misses * libm::powf(MISSES_AFTER_HELP, help_in(trial));
        Attempt {
            serial: trial.serial,
            understands: chance.fraction() as f32 >= misses,
            luck: 1.0 + scatter(TRY_SCATTER, chance),
            has_given_up: false,
        }
    }

    /// Whether the child can do what the trial asks at this moment.
    fn manages(&self, trial: &Trial, attempt: &Attempt, view: PlayerView) -> bool {
        let limit = |range, skill| between(range, skill) * attempt.luck;
        let counts_repetitions = view.package().uses(Name::Repetitions)
            && trial.judged_posture(&view.package().library).is_none();
        match trial.ask.form {
            Form::Hold { .. } => trial.time_held().as_secs_f32() < limit(HOLD_S, self.holding),
            Form::Sequence { .. } => {
                let remembered = limit(STEPS_REMEMBERED, self.memory) + help_in(trial);
                (trial.steps_done() as f32) < remembered.round()
            }
            Form::Following { .. } => true,
            Form::Once if counts_repetitions => {
                trial.age.unwrap_or_default().as_secs_f32() < limit(MOVING_S, self.stamina)
            }
            Form::Once => attempt.understands,
        }
    }
}

/// How many levels of help the trial comes with.
fn help_in(trial: &Trial) -> f32 {
    trial.level.saturating_sub(1) as f32
}

fn between([least, most]: [f32; 2], skill: f32) -> f32 {
    least + (most - least) * skill
}

/// A bell-shaped draw about 0. The sum of three fractions has a mean of 1.5 and a standard deviation
/// of 0.5.
fn scatter(standard_deviation: f32, chance: &mut Chance) -> f32 {
    let sum = chance.fraction() + chance.fraction() + chance.fraction();
    (sum as f32 - 1.5) / 0.5 * standard_deviation
}
