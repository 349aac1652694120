//! The trials that ask for more than one posture once: a timed hold, a sequence from memory, and
//! following along.

use std::ops::RangeInclusive;
use std::time::Duration;

use acta::Value;
use body::{Choreography, Posture, Routine, Side};

use super::audience::Audience;
use super::performer::Act;
use super::questions::posture;
use super::trial::{Ask, Form, Trial};
use super::{Host, Play};
use crate::content;
use crate::output::{Shown, rounded};
use crate::profile::is_one_armed;
use crate::vocabulary::{LIMBS, Name, SIDES, choose, explain};

/// A script's numbers must be within these ranges.
const HOLD_S: RangeInclusive<f64> = 0.5..=120.0;
const MOVE_S: RangeInclusive<f64> = 1.0..=30.0;
const SPEED: RangeInclusive<f64> = 0.5..=1.5;
const TEMPO: RangeInclusive<f64> = 30.0..=300.0;
/// Max drops the moves that would take him past this.
const LONGEST_FOLLOWING: Duration = Duration::from_secs(180);
/// The trial stays open this long after Max's last move, so that a child who lags can finish.
const CATCHING_UP: Duration = Duration::from_millis(1500);
/// Max shows each step of a sequence for at least this long, and rests this long after it.
const SHOWING_A_STEP: Duration = Duration::from_millis(1400);
const BETWEEN_STEPS: Duration = Duration::from_millis(900);

impl<'a> Host<'a> {
    pub(super) fn run_long_trial_command(
        &mut self,
        name: Name,
        args: &[Value],
    ) -> Result<(), String> {
        self.play.stage.max.check_queue_length()?;
        match name {
            Name::DemonstrateHold => self.demonstrate_hold(args)?,
            Name::DemonstrateSequence => self.ask_for_sequence(args, Shown::Animated)?,
            Name::AskForSequence => self.ask_for_sequence(args, Shown::None)?,
            Name::FollowMax => self.lead(args)?,
            _ => self.set_pace(args)?,
        }
        Ok(())
    }

    pub(super) fn ask_long_trial(&self, name: Name) -> Value {
        let trial = self.play.player().trials.latest();
        let sequence = trial.filter(|trial| matches!(trial.ask.form, Form::Sequence { .. }));
        let likeness = trial.and_then(Trial::likeness);
        match name {
            Name::SecondsHeld => {
                let held = trial.map(Trial::time_held).unwrap_or_default();
                rounded(held.as_secs_f64()).into()
            }
            Name::SequenceLength => (sequence.map_or(0, |it| it.ask.steps().len()) as f64).into(),
            Name::StepsInOrder => (sequence.map_or(0, Trial::steps_done) as f64).into(),
            Name::NextInSequence => {
                let next = sequence.and_then(|trial| trial.ask.steps().get(trial.steps_done()));
                next.map_or("", String::as_str).into()
            }
            Name::CurrentMove => self.play.current_move().unwrap_or("").into(),
            Name::FollowScore => likeness.map(|it| rounded(it.similarity)).into(),
            Name::FollowLag => likeness.and_then(|it| it.lag_s).map(rounded).into(),
            Name::FollowLimb => {
                let limb = likeness.and_then(|likeness| likeness.limb);
                limb.map(|limb| LIMBS[limb as usize].0).into()
            }
            _ => {
                let under_way = self.play.player().trials.under_way();
                under_way.map_or(0.0, |it| it.following.lately).into()
            }
        }
    }

    fn demonstrate_hold(&mut self, args: &[Value]) -> Result<(), String> {
        let name = args.first().unwrap_or(&Value::Null);
        let length = Duration::from_secs_f64(number_within(args.get(1), HOLD_S)?);
        let mut side = None;
        if let Some(text) = args.get(2).filter(|text| text.is_true()) {
            side = Some(choose("side", &text.to_string(), &SIDES).map_err(explain)?);
        }
        let has_a_side = self.named(name)?.has_a_side();
        let side = side.filter(|_| has_a_side);
        self.demonstrate(name, Shown::Animated, Form::Hold { length, side })
    }

    fn ask_for_sequence(&mut self, names: &[Value], shown: Shown) -> Result<(), String> {
        let reached = self.play.activity.playlist.number();
        let postures = self.postures_of_trial(names, reached)?;
        let play = &mut *self.play;
        let suited = play.suited(&postures);
        if suited.is_empty() {
            play.skip_for_profile(
                Ask::of_sequence(names_of(&postures), shown, None),
                &postures,
            );
            return Ok(());
        }
        if shown == Shown::None {
            let trial = play.open_trial(Ask::of_sequence(names_of(&suited), shown, None));
            play.stage.max.enqueue(Act::Ask { trial });
            return Ok(());
        }
        let side = play.leading_side(&suited);
        let audience = play.audience();
        let mut choreography = Choreography::new(audience.profile.rest());
        for posture in &suited {
            let routine = routine_to_show(posture, side, audience);
            let length = Choreography::CHANGE + routine.length().max(SHOWING_A_STEP);
            choreography.add(&posture.name, routine, length);
            choreography.add_pause(BETWEEN_STEPS);
        }
        let trial = play.open_trial(Ask::of_sequence(names_of(&suited), shown, side));
        play.stage.max.enqueue(Act::ShowSteps {
            trial,
            choreography,
            age: None,
        });
        play.stage.max.enqueue(Act::Ask { trial });
        Ok(())
    }

    /// Carries out `FollowSpeed`.
    fn set_pace(&mut self, args: &[Value]) -> Result<(), String> {
        let stage = &mut self.play.stage;
        stage.follow_speed = Some(number_within(args.first(), SPEED)? as f32);
        stage.follow_tempo = match args.get(1) {
            Some(tempo) => Some(number_within(Some(tempo), TEMPO)? as f32),
            None => None,
        };
        Ok(())
    }

    /// Carries out `FollowMax`.
    fn lead(&mut self, args: &[Value]) -> Result<(), String> {
        let each = Duration::from_secs_f64(number_within(args.first(), MOVE_S)?);
        let postures = self.postures_of_trial(args.get(1..).unwrap_or_default(), usize::MAX)?;
        let play = &mut *self.play;
        let mut suited = play.suited(&postures);
        suited.truncate(LONGEST_FOLLOWING.div_duration_f64(each) as usize);
        if let Some(left_s) = play.seconds_left() {
            let moves_that_fit = (left_s / each.as_secs_f64()) as usize;
            suited.truncate(moves_that_fit.max(1));
        }
        let side = play.leading_side(&suited);
        let speed = play.stage.follow_speed.unwrap_or(1.0);
        let tempo = play.stage.follow_tempo;
        let choreography = dance(&suited, each, speed, tempo, side, play.audience());
        if suited.is_empty() {
            play.skip_for_profile(
                Ask::of_following(names_of(&postures), choreography, None),
                &postures,
            );
            return Ok(());
        }
        let trial = play.open_trial(Ask::of_following(names_of(&suited), choreography, side));
        play.stage.max.enqueue(Act::Lead { trial });
        Ok(())
    }

    /// The postures that `names` name, passing over any name that is empty. Without names, they are
    /// the first `most` of the list.
    fn postures_of_trial(&self, names: &[Value], most: usize) -> Result<Vec<&'a Posture>, String> {
        let library = &self.package.library;
        if names.is_empty() {
            let Some(listed) = &self.play.activity.playlist.names else {
                return Err("no posture is named here, and there is no list; name some, or make a list with ShufflePoses() first".into());
            };
            let listed = listed.iter().take(most);
            return Ok(listed.filter_map(|name| library.posture(name)).collect());
        }
        let given = names.iter().filter(|name| name.is_true());
        let postures = given.map(|name| posture(library, name));
        let postures = postures.collect::<Result<Vec<_>, _>>()?;
        if postures.is_empty() {
            return Ok(vec![self.named(&Value::Null)?]);
        }
        Ok(postures)
    }
}

impl Play {
    /// Puts Max where he has got to, in a trial in which the child follows him.
    pub(super) fn move_leader(&mut self) {
        let mut players = self.players.iter();
        if let Some((choreography, age)) = players.find_map(|it| it.trials.leading()) {
            self.stage.max.avatar.pose(choreography.at(age));
        }
    }

    /// The posture or movement that Max is at, while he leads or shows a sequence.
    fn current_move(&self) -> Option<&str> {
        let leading = self.players.iter().find_map(|it| it.trials.leading());
        let (choreography, age) = leading.or(self.stage.max.steps_on_show())?;
        choreography.name_at(age)
    }

    fn suited<'a>(&self, postures: &[&'a Posture]) -> Vec<&'a Posture> {
        let suits = |posture: &&Posture| self.audience().suits(posture);
        postures.iter().copied().filter(suits).collect()
    }

    /// Max's one side for all of `postures`, so that the child never has to change theirs. Another
    /// try at the same postures has the same side. `None` if none of them has a side.
    fn leading_side(&mut self, postures: &[&Posture]) -> Option<Side> {
        let works_an_arm = self
            .addressed_players()
            .any(|it| it.profile.work_arm.is_some());
        let for_arm = postures.iter().find(|it| works_an_arm && is_one_armed(it));
        let sided = for_arm.or(postures.iter().find(|posture| posture.has_a_side()))?;
        let last_side = self.side_of_last_try(|last| last.steps() == names_of(postures));
        last_side.or_else(|| Some(self.side_to_show(sided)))
    }
}

/// Max's way through `postures`, with `each` for every one.
pub(super) fn dance(
    postures: &[&Posture],
    each: Duration,
    speed: f32,
    tempo: Option<f32>,
    side: Option<Side>,
    audience: Audience,
) -> Choreography {
    let mut choreography = Choreography::new(audience.profile.rest());
    for posture in postures {
        let mut routine = routine_to_show(posture, side, audience).slowed(speed.recip());
        if let Some(tempo) = tempo.filter(|_| posture.is_movement()) {
            routine = on_the_beat(routine, tempo);
        }
        choreography.add(&posture.name, routine, each);
    }
    choreography.add_pause(CATCHING_UP);
    choreography
}

/// The movement at the nearest pace that keeps time with music. A round then takes one beat or an
/// even number, so that the two sides of a march fall alike.
fn on_the_beat(routine: Routine, tempo: f32) -> Routine {
    let beats = routine.period_s() * tempo / 60.0;
    let whole_beats = if beats < 1.5 {
        1.0
    } else {
        2.0 * (beats / 2.0).round()
    };
    routine.slowed(whole_beats / beats)
}

/// The time for each of `count` moves, in a trial that lasted `length_s` in all.
pub(super) fn time_for_each(count: usize, length_s: f64) -> Duration {
    let length = Duration::try_from_secs_f64(length_s).unwrap_or_default();
    length.saturating_sub(CATCHING_UP) / count.max(1) as u32
}

/// How Max does `posture` for this `audience`. He leads with `side` unless they could not answer it.
fn routine_to_show(posture: &Posture, side: Option<Side>, audience: Audience) -> Routine {
    let side = side.unwrap_or(Side::Left);
    let can_answer = audience.sides(posture).contains(&side);
    let side = if can_answer { side } else { side.other() };
    let routine = posture.routine(&content::max_build(), side);
    if audience.profile.seated {
        routine.seated()
    } else {
        routine
    }
}

fn names_of(postures: &[&Posture]) -> Vec<String> {
    postures.iter().map(|it| it.name.clone()).collect()
}

/// A script's number, which must be within `range`.
fn number_within(value: Option<&Value>, range: RangeInclusive<f64>) -> Result<f64, String> {
    let (least, most) = range.into_inner();
    match value.and_then(Value::as_number) {
        Some(number) if (least..=most).contains(&number) => Ok(number),
        Some(number) => Err(format!(
            "{number} is out of range here; give a number from {least} to {most}"
        )),
        None => Err(format!(
            "a number is missing here; give one from {least} to {most}"
        )),
    }
}
