//! A simulated child, who sees what is on the screen and answers with their body.

mod aim;

use std::f32::consts::TAU;
use std::time::Duration;

use body::{Build, Figure, Joint, Limb, Person, Routine, Side, Stance};
use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::game::{Choices, Game};
use crate::play::animator::Animator;
use crate::scene::{Icon, Reflection, Target};
use world::Chance;

/// A simulated child.
#[derive(Clone, Debug)]
pub struct Puppet {
    /// Where they have been told to be.
    pub whereabouts: Whereabouts,
    /// What they have been told to do, for how much longer, and whether only while a trial asks for it.
    errand: Option<(Routine, Duration, bool)>,
    temper: Temper,
    build: Build,
    chance: Chance,
    animator: Animator,
    seated: bool,
    /// Their hand as a world's cursor, and which it is.
    aim: (aim::Aim, Side),
    age: Duration,
    /// What they mean to do, and how long until they set about it.
    intent: (Routine, Duration),
    /// How long ago they wandered off.
    wandering: Option<Duration>,
    /// For one of many visitors: what is going on, and how long that will last.
    visit: Option<(Visit, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Visit {
    Here,
    Gone,
    CameraOut,
}

/// Where a simulated child is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    InPlace,
    TooFar,
    TooClose,
    /// In place, with their arms and legs out of view.
    HalfHidden,
    Away,
}

/// How a simulated child behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Temper {
    /// Matches at try 1.
    Able,
    /// Matches at try 3.
    NeedsHelp,
    /// Agrees to play, and never matches.
    Still,
    /// Leaves once, and comes back.
    Wanders,
    /// Never answers.
    Silent,
    /// Children of all those kinds come and go, and the camera fails now and then.
    Visitors,
}

impl Temper {
    /// Each one with its name in `puppet:NAME` and `sim:NAME`.
    pub const NAMED: [(&str, Temper); 6] = [
        ("able", Temper::Able),
        ("needs-help", Temper::NeedsHelp),
        ("still", Temper::Still),
        ("wanders", Temper::Wanders),
        ("silent", Temper::Silent),
        ("visitors", Temper::Visitors),
    ];
}

/// Where the child's feet are from a level camera, in metres.
const PLACE: Vec3 = Vec3::new(0.0, -0.85, -2.2);
/// How far to the side the camera sees at that distance.
const VIEW_M: f32 = 1.6;
const MOVING: Duration = Duration::from_millis(900);
/// They take from the first of these to the second to start moving, in seconds.
const REACTION_S: (f64, f64) = (0.4, 1.1);
/// A wanderer looks, walks off, stays away and walks back: the second at which each is over.
const WANDER_S: [f32; 4] = [1.0, 3.2, 9.0, 11.2];
const AWAY_M: f32 = 2.4;
/// The longest that a visitor stays, and that it takes the next to come.
const VISIT_S: f64 = 240.0;
/// One who is told what to do does it briskly, and keeps up a posture or a movement for this long.
const HURRYING: Duration = Duration::from_millis(400);
const ERRANDS: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(6)];

impl Puppet {
    /// A child of 120 cm. The seed sets how quickly they react each time.
    pub fn new(temper: Temper, seed: u64) -> Self {
        Self {
            whereabouts: Whereabouts::InPlace,
            errand: None,
            temper,
            build: Build::standard(),
            // Not the game's own stream of chance.
            chance: Chance::new(!seed),
            animator: Animator::at(Stance::rest()),
            seated: false,
            aim: (aim::Aim::new(), Side::Right),
            age: Duration::ZERO,
            intent: (Routine::holding(Stance::rest()), Duration::ZERO),
            wandering: None,
            visit: (temper == Temper::Visitors).then_some((Visit::Gone, Duration::ZERO)),
        }
    }

    /// Looks at the game and lives the next `dt`.
    pub fn step(&mut self, dt: Duration, game: &Game) {
        self.age += dt;
        self.come_and_go(dt);
        self.wandering = self.wandering.map(|since| since + dt);
        if self.temper == Temper::Wanders && self.wandering.is_none() && game.asking().is_some() {
            self.wandering = Some(Duration::ZERO);
        }
        let away = self
            .wandering
            .is_some_and(|since| since.as_secs_f32() < WANDER_S[3]);
        let choices = game.choices();
        let target = self
            .choice(game, &choices)
            .filter(|_| !away && choices.cursor.is_some());
        self.aim
            .0
            .advance(dt, target.map(|it| it.centre), choices.cursor.flatten());
        self.aim.1 = if game.profile().leave_out.contains(&Limb::RightArm) {
            Side::Left
        } else {
            Side::Right
        };
        let wish = self
            .wish(game, &choices)
            .filter(|_| !away)
            .unwrap_or(Routine::holding(Stance::rest()));
        self.seated = game.profile().seated;
        if wish != self.intent.0 {
            let reaction_s = REACTION_S.0 + (REACTION_S.1 - REACTION_S.0) * self.chance.fraction();
            self.intent = (wish, Duration::from_secs_f64(reaction_s));
        }
        self.intent.1 = self.intent.1.saturating_sub(dt);
        self.errand
            .iter_mut()
            .for_each(|errand| errand.1 = errand.1.saturating_sub(dt));
        self.errand.take_if(|(_, left, is_asked)| {
            left.is_zero() || (*is_asked && game.asking().is_none())
        });
        if let Some((routine, ..)) = self.errand {
            self.animator.go(routine, HURRYING);
        } else if self.intent.1.is_zero() {
            self.animator.go(wish, MOVING);
        }
        self.animator.advance(dt);
    }

    /// Changes their temper.
    pub fn behave(&mut self, temper: Temper) {
        (self.temper, self.wandering) = (temper, None);
    }

    /// Has them do a posture or movement for a few seconds.
    pub fn show(&mut self, posture: &str, game: &Game) {
        let side = game
            .asking()
            .and_then(|(ask, _)| ask.side)
            .map_or(Side::Left, |shown| game.profile().answering(shown));
        let errand = |it: &body::Posture| {
            (
                it.routine(&self.build, side),
                ERRANDS[usize::from(it.is_movement())],
                false,
            )
        };
        self.errand = game.package().library.posture(posture).map(errand);
    }

    /// Has them do what Max is asking for, or else what he is doing.
    pub fn copy(&mut self, game: &Game) {
        let asked = game
            .asking()
            .map(|(ask, _)| &*ask.posture)
            .filter(|name| game.package().library.posture(name).is_some());
        self.show(asked.or(game.on_stage().0).unwrap_or_default(), game);
        self.errand
            .iter_mut()
            .for_each(|errand| errand.2 = asked.is_some());
    }

    /// Their body, and where it is from the camera.
    pub fn figure(&self) -> (Figure, Affine3A) {
        let (x, walking) = self.sideways();
        let mut stance = if self.seated {
            self.animator.stance().seated()
        } else {
            self.animator.stance()
        };
        self.aim.0.apply(&mut stance, self.aim.1, &self.build);
        // Nobody stands perfectly still.
        stance.trunk *= Quat::from_rotation_z(0.015 * libm::sinf(self.age.as_secs_f32() * 1.3));
        if walking && !self.seated {
            let stride = 0.25 * libm::sinf(self.age.as_secs_f32() * TAU * 1.2);
            for side in Side::BOTH {
                let legs = &mut stance.legs[side.index()];
                *legs = legs.map(|bone| Quat::from_rotation_z(stride * side.sign()) * bone);
            }
        }
        let z = match self.whereabouts {
            Whereabouts::TooFar => -4.5,
            Whereabouts::TooClose => -0.6,
            _ => PLACE.z,
        };
        (
            Figure::new(&self.build, &stance),
            Affine3A::from_translation(Vec3::new(PLACE.x + x, PLACE.y, z)),
        )
    }

    /// What a perfect tracker would see.
    pub fn people(&self) -> Vec<Person> {
        let (figure, camera_from_figure) = self.figure();
        let mut person = Person {
            id: 1,
            skeleton: figure.skeleton(camera_from_figure),
        };
        if self.whereabouts == Whereabouts::HalfHidden {
            let limbs = Side::BOTH
                .into_iter()
                .flat_map(|side| [Limb::arm(side), Limb::leg(side)]);
            limbs
                .flat_map(|limb| limb.joints().into_iter().skip(1))
                .for_each(|it| person.skeleton.set(it, None));
        }
        (self.sideways().0 < VIEW_M)
            .then_some(person)
            .into_iter()
            .collect()
    }

    /// The camera that sees them has failed.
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
            (self.temper, self.wandering) = (
                Temper::NAMED[self.chance.below(Temper::Visitors as usize)].1,
                None,
            );
        }
    }

    /// What they want to be doing, unless they are content to stand.
    fn wish(&self, game: &Game, choices: &Choices) -> Option<Routine> {
        let copies_from = self.copies_from()?;
        let shown = game.asking().and_then(|(ask, level)| {
            Some((game.package().library.posture(&ask.posture)?, ask, level))
        });
        if let Some((posture, ask, level)) = shown {
            let side = ask
                .side
                .map_or(Side::Left, |shown| game.profile().answering(shown));
            return (level >= copies_from).then(|| posture.routine(&self.build, side));
        }
        let (doing, has_music) = game.on_stage();
        let is_in_time = game.asking().is_none_or(|(_, level)| level >= copies_from);
        let routine = |name| {
            Some(
                game.package()
                    .library
                    .posture(name)?
                    .routine(&self.build, Side::Right),
            )
        };
        match (self.temper, game.asking()) {
            _ if choices.cursor.is_some() => return None,
            _ if self.temper == Temper::Still || choices.suggested.is_some() => {}
            _ if has_music => return doing.and_then(routine).or_else(|| routine("flap")),
            // In a trial that the script judges, a child who needs help joins in or carries on, and others stop.
            (_, Some(_)) if !is_in_time => return doing.and_then(routine).or(Some(self.intent.0)),
            (_, Some(_)) if doing.is_none() => {
                return Some(Routine::holding(self.intent.0.start()));
            }
            _ => {}
        }
        self.choice(game, choices)
            .map(|answer| Routine::holding(reaching(&answer, game.profile().rest())))
    }

    /// The try from which they get things right, unless they do nothing at all.
    fn copies_from(&self) -> Option<u32> {
        match self.temper {
            Temper::Silent | Temper::Visitors => None,
            Temper::Able | Temper::Wanders => Some(1),
            Temper::NeedsHelp => Some(3),
            Temper::Still => Some(u32::MAX),
        }
    }

    /// What the script hopes for, if this is a try at which they manage it; or with no such hope, "yes" or the first answer.
    fn choice(
        &self,
        game: &Game,
        Choices {
            bubbles,
            targets,
            suggested,
            ..
        }: &Choices,
    ) -> Option<Target> {
        // They hear the question out, and lower their hand between two questions.
        let copies_from = self.copies_from().filter(|_| !game.max_is_busy())?;
        let answers = || bubbles.iter().filter(|bubble| !bubble.is_stop());
        let Some(name) = suggested else {
            return answers()
                .find(|bubble| bubble.icon == Icon::Yes)
                .or(answers().next())
                .map(Target::from);
        };
        let mut all = targets.iter().cloned().chain(answers().map(Target::from));
        all.find(|it| acta::same_text(&it.name, name))
            .filter(|_| game.asking().map_or(1, |it| it.1) >= copies_from)
    }

    /// How far to the side they are, and whether they are on the move.
    fn sideways(&self) -> (f32, bool) {
        if self.whereabouts == Whereabouts::Away
            || self.visit.is_some_and(|(visit, _)| visit != Visit::Here)
        {
            return (AWAY_M, false);
        }
        let [leaves, gone, returns, back] = WANDER_S;
        let since = self.wandering.map_or(0.0, |since| since.as_secs_f32());
        let away = ((since - leaves) / (gone - leaves))
            .min((back - since) / (back - returns))
            .clamp(0.0, 1.0);
        (away * AWAY_M, away > 0.0 && away < 1.0)
    }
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
