//! A simulated child, who sees what is on the screen and answers with their body.

mod aim;
mod free_play;
mod group;
mod learner;
mod long_trials;
mod repeating;
mod spot;
mod targets;
mod temper;
mod together;

use std::f32::consts::TAU;
use std::time::Duration;

use body::{Build, Figure, Joint, Limb, Person, Routine, Side, Stance};
use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use self::aim::Aim;
use self::free_play::FreePlay;
pub use self::group::PuppetGroup;
use self::learner::Learner;
use self::repeating::Repeating;
use self::spot::Spot;
use self::targets::Reaching;
pub use self::temper::Temper;
use self::together::Together;
use crate::game::{Choices, Game, PlayerView};
use crate::play::animator::Animator;
use crate::scene::{Icon, Reflection, Target};
use crate::vocabulary::Name;
use world::Chance;

/// A simulated child.
#[derive(Clone, Debug)]
pub struct Puppet {
    /// Where the child has been told to be.
    pub whereabouts: Whereabouts,
    /// What the child has been told to do. It overrules their own intent.
    order: Option<Order>,
    /// The serial number of a long trial that the child has been told to get right.
    copies_trial: Option<u64>,
    temper: Temper,
    /// `None` for a child who plays alone.
    spot: Option<Spot>,
    build: Build,
    chance: Chance,
    animator: Animator,
    seated: bool,
    /// There is an answer to choose, for which even a weak arm is lifted.
    has_question: bool,
    /// The hand that moves a world's cursor.
    aim: Aim,
    pointing_side: Side,
    /// What the child is doing to touch a target.
    reaching: Reaching,
    /// What they do when they move as they please.
    free_play: FreePlay,
    repeating: Repeating,
    together: Together,
    /// With [`Temper::Learner`], what they can do today.
    learner: Option<Learner>,
    age: Duration,
    /// What the child means to do.
    intent: Routine,
    /// How long it will be until they set about their intent.
    reaction_left: Duration,
    /// How long ago the child wandered off.
    wandering: Option<Duration>,
    /// With [`Temper::Visitors`], what is going on and how much longer that will last.
    visit: Option<(Visit, Duration)>,
}

/// A posture or a movement that a child has been told to do.
#[derive(Clone, Debug)]
struct Order {
    routine: Routine,
    time_left: Duration,
    /// The order is dropped as soon as no trial is under way.
    needs_trial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Visit {
    Here,
    Gone,
    CameraOut,
}

/// Where a simulated child is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    InPlace,
    TooFar,
    TooClose,
    /// In place, with their arms and legs out of view.
    HalfHidden,
    Away,
}

/// Visitors are of this many of the first tempers in [`Temper::NAMED`].
const VISITING_TEMPERS: usize = 5;

/// Where the child's feet are from a level camera, in metres.
const PLACE: Vec3 = Vec3::new(0.0, -0.85, -2.2);
/// How far to the side the camera sees at that distance.
const VIEW_M: f32 = 1.6;
/// The same behind the spots of a group, who stand further back.
const GROUP_VIEW_M: f32 = 2.3;
const MOVING: Duration = Duration::from_millis(900);
/// The child takes between these two times to start moving, in seconds.
const QUICKEST_REACTION_S: f64 = 0.4;
const SLOWEST_REACTION_S: f64 = 1.1;
/// A child who means to leave does so this far into a session, even if they have had no try.
const LEAVING_BY_S: f64 = 45.0;
const AWAY_M: f32 = 2.4;
/// The longest that a visitor stays, and that it takes the next to come.
const VISIT_S: f64 = 240.0;
/// A child who is told what to do gets into position this quickly.
const HURRYING: Duration = Duration::from_millis(400);
/// A child who is told what to do keeps it up for this long.
const ORDERED_POSTURE: Duration = Duration::from_secs(3);
const ORDERED_MOVEMENT: Duration = Duration::from_secs(6);

impl Puppet {
    /// A child of 120 cm. The seed sets how quickly they react each time, and a learner's day.
    pub fn new(temper: Temper, seed: u64) -> Self {
        let mut puppet = Self {
            whereabouts: Whereabouts::InPlace,
            order: None,
            copies_trial: None,
            temper,
            spot: None,
            build: Build::standard(),
            // The seed is inverted so that the child's draws differ from the game's.
            chance: Chance::new(!seed),
            animator: Animator::at(Stance::rest()),
            seated: false,
            has_question: false,
            aim: Aim::new(),
            pointing_side: Side::Right,
            reaching: Reaching::default(),
            free_play: FreePlay::default(),
            repeating: Repeating::default(),
            together: Together::default(),
            learner: None,
            age: Duration::ZERO,
            intent: Routine::holding(Stance::rest()),
            reaction_left: Duration::ZERO,
            wandering: None,
            visit: if temper == Temper::Visitors {
                Some((Visit::Gone, Duration::ZERO))
            } else {
                None
            },
        };
        puppet.behave(temper);
        puppet
    }

    /// Looks at the game and lives the next `dt`.
    pub fn step(&mut self, dt: Duration, game: &Game) {
        let view = self.view_of(game);
        self.age += dt;
        self.come_and_go(dt);
        self.wander(dt, view);
        self.seated = view.profile().seated;
        let choices = view.choices();
        self.has_question = choices.bubbles.iter().any(|bubble| !bubble.is_stop());
        let may_spare_left_arm = self.plays_freely(view) || self.following(view).is_some();
        if let Some(learner) = &mut self.learner {
            learner.step(dt, view, may_spare_left_arm, &mut self.chance);
        }
        self.point(dt, view, &choices);
        self.go_for_target(dt, view);
        self.choose_free_play(dt, view);
        self.meet_neighbours(dt, view);
        let wish = if self.is_wandering() {
            None
        } else {
            self.wish(view, &choices)
        };
        let wish = wish.unwrap_or(Routine::holding(Stance::rest()));
        self.react(dt, wish);
        if self.temper == Temper::OutOfTurn && view.waiting_for().is_some() {
            // They cannot wait, and so are quicker than the one who was asked.
            self.reaction_left = Duration::ZERO;
        }
        self.expire_order(dt, view);
        let copied = self.copy_of_neighbour(dt, view);
        let repetition = self.repeat(dt, view);
        if let Some(order) = &self.order {
            self.animator.go(order.routine, HURRYING);
        } else if let Some(routine) = repetition {
            self.animator.go(routine, HURRYING);
        } else if self.reaction_left.is_zero() {
            self.animator.go(wish, MOVING);
        }
        self.animator.advance(dt);
        if let Some(stance) = self.following(view).or(copied) {
            self.animator = Animator::at(stance);
        }
    }

    fn place(&self) -> usize {
        self.spot.map_or(0, |spot| spot.place)
    }

    fn view_of<'a>(&self, game: &'a Game) -> PlayerView<'a> {
        game.view_from(self.place())
    }

    /// Whether the child plays sitting down.
    pub fn is_seated(&self) -> bool {
        self.seated
    }

    /// Changes the child's temper.
    pub fn behave(&mut self, temper: Temper) {
        self.temper = temper;
        self.wandering = None;
        self.learner = match temper {
            Temper::Learner(ability) => Some(Learner::new(ability, &mut self.chance)),
            _ => None,
        };
    }

    /// Has the child do a posture or movement for a few seconds, or once if it is a posture that
    /// the script is counting.
    pub fn show(&mut self, name: &str, game: &Game) {
        let view = self.view_of(game);
        let posture = view.package().library.posture(name);
        match posture.filter(|it| !it.is_movement() && view.is_counting(&it.name)) {
            Some(counted) => {
                self.order = None;
                self.repeating.owe(&counted.name);
            }
            None => self.keep_up(name, view),
        }
    }

    fn keep_up(&mut self, posture: &str, view: PlayerView) {
        let Some(posture) = view.package().library.posture(posture) else {
            self.order = None;
            return;
        };
        let time_left = if posture.is_movement() {
            ORDERED_MOVEMENT
        } else {
            ORDERED_POSTURE
        };
        self.order = Some(Order {
            routine: posture.routine(&self.build, answering_side(view)),
            time_left,
            needs_trial: false,
        });
    }

    /// Has the child do what Max is asking for, or else one of what the script is counting, or
    /// else what Max is doing. In a group they also touch or copy a neighbour, if that is wanted.
    pub fn copy(&mut self, game: &Game) {
        let view = self.view_of(game);
        self.together.tell();
        // A child who is told to, while it is another's turn, does what is asked of the other.
        let asking = view.waiting_for().unwrap_or(view).asking();
        if let Some(trial) = view.long_trial() {
            self.copies_trial = Some(trial.serial);
            self.order = None;
            return;
        }
        let asked = asking
            .map(|(ask, _)| &*ask.posture)
            .filter(|name| view.package().library.posture(name).is_some());
        let counted = view.counted_posture().map(|posture| posture.name.as_str());
        if let Some(name) = asked.or(counted).filter(|name| view.is_counting(name)) {
            self.repeating.owe(name);
            if asked.is_none() {
                self.order = None;
                return;
            }
        }
        self.keep_up(asked.or(view.max_is_doing()).unwrap_or_default(), view);
        if let Some(order) = &mut self.order {
            order.needs_trial = asked.is_some();
        }
    }

    /// The child's body, and where it is from the camera.
    pub fn figure(&self) -> (Figure, Affine3A) {
        let away = self.share_away();
        let walking = (away > 0.0 && away < 1.0) || self.together.is_walking();
        let mut stance = if self.seated {
            self.animator.stance().seated()
        } else {
            self.animator.stance()
        };
        if self.temper == Temper::WeakLeft && !self.has_question {
            weaken_left_arm(&mut stance);
        }
        self.aim.apply(&mut stance, self.pointing_side, &self.build);
        self.reaching.apply(&mut stance, &self.build);
        if let Some(learner) = &self.learner
            && !self.has_question
        {
            learner.limit_left_arm(&mut stance);
        }
        // Nobody stands perfectly still.
        stance.trunk *= Quat::from_rotation_z(0.015 * libm::sinf(self.age.as_secs_f32() * 1.3));
        if walking && !self.seated {
            let stride = 0.25 * libm::sinf(self.age.as_secs_f32() * TAU * 1.2);
            for side in Side::BOTH {
                let legs = &mut stance.legs[side.index()];
                *legs = legs.map(|bone| Quat::from_rotation_z(stride * side.sign()) * bone);
            }
        }
        let feet = self.feet() - Vec3::X * self.reaching.stepped_m();
        (
            Figure::new(&self.build, &stance),
            Affine3A::from_translation(feet),
        )
    }

    /// Where the child stands, apart from any step toward a target.
    fn feet(&self) -> Vec3 {
        let away = self.share_away();
        let usual = match self.spot {
            Some(spot) => {
                let floor = spot.on_the_way_out(away) + self.together.stepped_m();
                Vec3::new(floor.x, PLACE.y, floor.y)
            }
            None => PLACE + Vec3::X * away * AWAY_M,
        };
        match self.whereabouts {
            Whereabouts::TooFar => usual.with_z(-4.5),
            Whereabouts::TooClose => usual.with_z(-0.6),
            _ => usual,
        }
    }

    /// What a perfect tracker would see.
    pub fn people(&self) -> Vec<Person> {
        let view_m = match self.spot {
            Some(_) => GROUP_VIEW_M,
            None => VIEW_M,
        };
        if self.feet().x.abs() >= view_m {
            return Vec::new();
        }
        let (figure, camera_from_figure) = self.figure();
        let mut skeleton = figure.skeleton(camera_from_figure);
        if self.whereabouts == Whereabouts::HalfHidden {
            for limb in [Limb::LeftArm, Limb::LeftLeg, Limb::RightArm, Limb::RightLeg] {
                let [_, middle, end] = limb.joints();
                skeleton.set(middle, None);
                skeleton.set(end, None);
            }
        }
        let id = self.place() as u32 + 1;
        vec![Person { id, skeleton }]
    }

    /// Whether the camera that sees the child has failed.
    pub fn camera_is_out(&self) -> bool {
        matches!(self.visit, Some((Visit::CameraOut, _)))
    }

    fn come_and_go(&mut self, dt: Duration) {
        let Some((visit, left)) = &mut self.visit else {
            return;
        };
        *left = left.saturating_sub(dt);
        if left.is_zero() {
            *left = Duration::from_secs_f64(VISIT_S * self.chance.fraction());
            *visit = match visit {
                Visit::Here if self.chance.below(5) == 0 => Visit::CameraOut,
                Visit::Here => Visit::Gone,
                _ => Visit::Here,
            };
            let (_, temper) = Temper::NAMED[self.chance.below(VISITING_TEMPERS)];
            self.behave(temper);
        }
    }

    /// A child who goes away sets off when their first trial begins.
    fn wander(&mut self, dt: Duration, view: PlayerView) {
        if let Some(since) = &mut self.wandering {
            *since += dt;
            return;
        }
        let has_a_trial = view.asking().is_some();
        let sets_off = match self.temper {
            Temper::Wanders => has_a_trial,
            Temper::Leaves | Temper::TakesABreak => {
                has_a_trial || view.session_time_s() > Some(LEAVING_BY_S)
            }
            Temper::Late => true,
            _ => false,
        };
        self.wandering = sets_off.then_some(Duration::ZERO);
    }

    fn is_wandering(&self) -> bool {
        let absence = self.wandering.zip(self.temper.absence_s());
        absence.is_some_and(|(since, [.., back])| since.as_secs_f32() < back)
    }

    /// In a world, moves the child's hand toward the target that they want.
    fn point(&mut self, dt: Duration, view: PlayerView, choices: &Choices) {
        let is_in_world = choices.cursor.is_some();
        let target = if is_in_world && !self.is_wandering() && view.waiting_for().is_none() {
            self.choice(view, choices)
        } else {
            None
        };
        let goal = target.map(|target| target.centre);
        self.aim.advance(dt, goal, choices.cursor.flatten());
        let profile = view.profile();
        let usual_side = if profile.leave_out.contains(&Limb::RightArm) {
            Side::Left
        } else {
            Side::Right
        };
        self.pointing_side = side_to_work(view).unwrap_or(usual_side);
    }

    /// Counts down the child's reaction time, which starts again whenever they change their mind.
    fn react(&mut self, dt: Duration, wish: Routine) {
        if wish != self.intent {
            let spread_s = SLOWEST_REACTION_S - QUICKEST_REACTION_S;
            let reaction_s = QUICKEST_REACTION_S + spread_s * self.chance.fraction();
            self.intent = wish;
            self.reaction_left = Duration::from_secs_f64(reaction_s);
        }
        self.reaction_left = self.reaction_left.saturating_sub(dt);
    }

    fn expire_order(&mut self, dt: Duration, view: PlayerView) {
        let Some(order) = &mut self.order else { return };
        order.time_left = order.time_left.saturating_sub(dt);
        let asking = view.waiting_for().unwrap_or(view).asking();
        if order.time_left.is_zero() || (order.needs_trial && asking.is_none()) {
            self.order = None;
        }
    }

    /// What the child wants to be doing. `None` if they are content to stand.
    fn wish(&self, view: PlayerView, choices: &Choices) -> Option<Routine> {
        if let Some(routine) = self.free_wish(view, choices) {
            return Some(routine);
        }
        if let Some(routine) = self.wish_with_neighbours(view) {
            return Some(routine);
        }
        if let Some(other) = view.waiting_for().filter(|_| !self.has_question) {
            return self.wish_while_waiting(other, view);
        }
        if let Some(trial) = view.long_trial() {
            return self.wish_in_long_trial(trial, view);
        }
        let copies_from = self.copies_from()?;
        if let Some(shape) = view.playfield().asked_shape() {
            let (_, level) = view.asking()?;
            let stance = shape.stance(Stance::rest()).mirrored();
            return (level >= copies_from).then(|| Routine::holding(stance));
        }
        let library = &view.package().library;
        if let Some((ask, level)) = view.asking()
            && let Some(posture) = library.posture(&ask.posture)
        {
            if level < copies_from {
                return None;
            }
            return Some(posture.routine(&self.build, answering_side(view)));
        }
        // In a world the child answers by pointing, which `aim` sees to.
        if choices.cursor.is_some() {
            return None;
        }
        // A script that counts repetitions in a trial of its own is asking for what Max is doing.
        if let Some((_, level)) = view.asking()
            && let Some(posture) = view.max_is_doing().and_then(|name| library.posture(name))
            && view.package().uses(Name::Repetitions)
        {
            return self.copy_of(posture, view).filter(|_| level >= copies_from);
        }
        let joins_in = !matches!(self.temper, Temper::Still | Temper::Mover);
        if joins_in && choices.suggested.is_none() && !view.package().watches_body {
            let routine = |name| Some(library.posture(name)?.routine(&self.build, Side::Right));
            let max_is_doing = view.max_is_doing();
            // Music that only sets the scene does not set the child dancing.
            let package = view.package();
            let is_for_dancing = package.uses(Name::Motion) && !package.uses(Name::Repetitions);
            let is_scenery = package.uses(Name::ShowBackdrop) && !is_for_dancing;
            if view.has_music() && (max_is_doing.is_some() || !is_scenery) {
                return max_is_doing.and_then(routine).or_else(|| routine("flap"));
            }
            // In a trial that the script judges, a child who needs help joins in or carries on, and
            // other children stop.
            if let Some((_, level)) = view.asking() {
                if level < copies_from {
                    return Some(max_is_doing.and_then(routine).unwrap_or(self.intent));
                }
                if max_is_doing.is_none() && !self.together.is_asked() {
                    return Some(Routine::holding(self.intent.start()));
                }
            }
        }
        let answer = self.choice(view, choices)?;
        Some(Routine::holding(reaching(&answer, view.profile().rest())))
    }

    /// Only a child who goes out of turn does anything while it is the `other`'s.
    fn wish_while_waiting(&self, other: PlayerView, view: PlayerView) -> Option<Routine> {
        if self.temper != Temper::OutOfTurn {
            return None;
        }
        let library = &view.package().library;
        let posture = other.trial_under_way()?.judged_posture(library)?;
        self.copy_of(posture, view)
            .filter(|_| view.profile().suits(posture))
    }

    /// The first try at which the child gets things right. `None` if they do nothing at all.
    fn copies_from(&self) -> Option<u32> {
        match self.temper {
            Temper::Silent | Temper::Visitors => None,
            Temper::Learner(_) if self.learner.as_ref()?.has_given_up() => Some(u32::MAX),
            Temper::Able
            | Temper::Wanders
            | Temper::WeakLeft
            | Temper::Leaves
            | Temper::TakesABreak
            | Temper::Late
            | Temper::OutOfTurn
            | Temper::Learner(_) => Some(1),
            Temper::NeedsHelp => Some(3),
            Temper::Still | Temper::Mover => Some(u32::MAX),
        }
    }

    /// The bubble or thing that the child wants to choose. If the script suggests one, they choose
    /// it once they have had enough tries. Otherwise they choose "yes", or else the first answer.
    fn choice(&self, view: PlayerView, choices: &Choices) -> Option<Target> {
        // The child hears the question out, and lowers their hand between two questions.
        if view.max_is_busy() {
            return None;
        }
        let copies_from = self.copies_from()?;
        let answers = || choices.bubbles.iter().filter(|bubble| !bubble.is_stop());
        let Some(suggested) = &choices.suggested else {
            let yes = answers().find(|bubble| bubble.icon == Icon::Yes);
            return yes.or(answers().next()).map(Target::from);
        };
        let level = view.asking().map_or(1, |(_, level)| level);
        if level < copies_from {
            return None;
        }
        let mut all = choices
            .targets
            .iter()
            .cloned()
            .chain(answers().map(Target::from));
        all.find(|target| acta::same_text(&target.name, suggested))
    }

    /// How much of the way out the child has gone, from 0 to 1.
    fn share_away(&self) -> f32 {
        if self.whereabouts == Whereabouts::Away
            || self.visit.is_some_and(|(visit, _)| visit != Visit::Here)
        {
            return 1.0;
        }
        let arriving = self
            .spot
            .map_or(0.0, |spot| spot.share_left_to_arrive(self.age));
        let Some([leaves, gone, returns, back]) = self.temper.absence_s() else {
            return arriving;
        };
        let since = self.wandering.map_or(0.0, |since| since.as_secs_f32());
        ((since - leaves) / (gone - leaves))
            .min((back - since) / (back - returns))
            .clamp(arriving, 1.0)
    }
}

/// A weak arm gets this share of the way from hanging to where it is meant to be.
const WEAK_SHARE: f32 = 0.7;

fn weaken_left_arm(stance: &mut Stance) {
    let at = Side::Left.index();
    stance.arms[at] = Stance::rest().blend(stance, WEAK_SHARE).arms[at];
}

/// The child's side that answers the one Max is showing. With no side on show, it is the arm to
/// work, or else the left.
fn answering_side(view: PlayerView) -> Side {
    match view.asking().and_then(|(ask, _)| ask.side) {
        Some(shown) => view.profile().corresponding_side(shown),
        None => side_to_work(view).unwrap_or(Side::Left),
    }
}

fn side_to_work(view: PlayerView) -> Option<Side> {
    view.profile().work_arm?.side()
}

/// The stance whose reflection has a hand in `bubble`.
fn reaching(bubble: &Target, mut stance: Stance) -> Stance {
    let side = if bubble.centre.x > 0.0 {
        Side::Left
    } else {
        Side::Right
    };
    let shoulder =
        Figure::new(&Build::human(Reflection::HEIGHT_M), &stance).at(Joint::Shoulder(side));
    stance.arms[side.index()] = [(bubble.centre.extend(0.0) - shoulder).normalize_or(Vec3::Y); 3];
    stance.mirrored()
}
