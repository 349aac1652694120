//! Drawn children cross, hug, hide one another and leave, in front of the real tracker. After each
//! crossing both have a try, and neither try may go to the other child.

use std::f32::consts::{PI, TAU};
use std::time::Duration;

use body::{Allowance, Build, Figure, Normaliser, Person, Posture, PostureAttempt, Side, Stance};
use game::{Seating, Senses, content::Library};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tracking::Tracker;
use vision::{CameraSetup, Look, Painter};

/// Half a camera's rate, which is quicker to test and no easier to track.
const FRAME: Duration = Duration::from_micros(66_667);
/// The tracker was tuned on seeds from 1000 up.
const PAIRS: std::ops::Range<u64> = 0..40;
const CROSSINGS: [Crossing; 5] = [
    Crossing::Pass,
    Crossing::Hug,
    Crossing::Brush,
    Crossing::Hide,
    Crossing::Pass,
];
/// A try lasts this many frames, and the posture must be held for as long as usual.
const TRY_FRAMES: u32 = 15;
const HOLD: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Crossing {
    /// They change places, and one passes well behind the other.
    Pass,
    /// They change places, and their shoulders all but touch.
    Brush,
    /// They meet and hold one another. Then they change places, or go back.
    Hug,
    /// One goes behind the other and stays there. Then they come out on either side.
    Hide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Likeness {
    Different,
    SameClothes,
    SameClothesAndSize,
}

#[derive(Clone, Copy)]
struct Child {
    height_m: f32,
    look: Look,
    /// To the right in the picture, and away from the camera.
    at_m: Vec2,
    turn: f32,
    stance: Stance,
}

/// Two children in front of the tracker. Each one's index is the place in which they joined.
struct Pair {
    children: [Child; 2],
    likeness: Likeness,
    camera: CameraSetup,
    painter: Painter,
    tracker: Tracker,
    seating: Seating,
    chance: Pcg32,
    now: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Right,
    Unscorable,
    WrongChild,
}

impl Child {
    fn figure(&self, camera: &CameraSetup) -> (Figure, Affine3A) {
        let at = Vec3::new(self.at_m.x, 0.0, -self.at_m.y);
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(self.turn), at);
        let figure = Figure::new(&Build::human(self.height_m), &self.stance);
        (figure, camera.camera_from_room() * place)
    }
}

impl Pair {
    /// Half the pairs wear the same colours, and a third have a camera without depth.
    fn new(seed: u64) -> Self {
        let mut chance = Pcg32::seed_from_u64(seed);
        let likeness = match seed % 4 {
            0 => Likeness::SameClothes,
            1 => Likeness::SameClothesAndSize,
            _ => Likeness::Different,
        };
        let camera = CameraSetup {
            height_m: between(&mut chance, 0.75, 1.0),
            light: between(&mut chance, 0.6, 1.0),
            depth: seed % 3 != 2,
            ..CameraSetup::default()
        };
        let first_look = chance.next_u32() as usize;
        let looks = [first_look, first_look + 1 + chance.next_u32() as usize % 5];
        let mut children = [0, 1].map(|place| Child {
            height_m: between(&mut chance, 1.0, 1.35),
            look: Look::ALL[looks[place] % Look::ALL.len()],
            at_m: Vec2::new(Seating::spot_x(place, 2), 2.4),
            turn: 0.0,
            stance: Stance::rest(),
        });
        if likeness != Likeness::Different {
            children[1].look = children[0].look;
        }
        if likeness == Likeness::SameClothesAndSize {
            children[1].height_m = children[0].height_m;
        }
        let mut tracker = Tracker::new(&nets::Store::new(nets::Store::default_dir())).unwrap();
        tracker.follow_up_to(3);
        Self {
            children,
            likeness,
            camera,
            painter: Painter::new(640, 480, camera, seed),
            tracker,
            seating: Seating::new(2),
            chance,
            now: Duration::ZERO,
        }
    }

    /// Paints a frame, tracks it and seats its people, as play does.
    fn step(&mut self) -> Senses {
        self.now += FRAME;
        let figures = self.children.map(|child| child.figure(&self.camera));
        let drawn = [0, 1].map(|at| (&figures[at].0, figures[at].1, self.children[at].look));
        let frame = self.painter.paint(&drawn, self.now);
        self.tracker.set_players(&self.seating.players_for_good());
        self.tracker.settle(&self.seating.take_settled());
        let followed = self.tracker.track(&frame).unwrap().people;
        let unsure = followed.iter().filter(|it| it.is_unsure);
        let unsure: Vec<u32> = unsure.map(|it| it.person.id).collect();
        let people: Vec<Person> = followed.into_iter().map(|it| it.person).collect();
        Senses {
            seats: self.seating.step(FRAME, &people, &unsure),
            people,
            ..Senses::default()
        }
    }

    /// The children wave on their spots until both have joined.
    fn join(&mut self, arms_up: &Posture) {
        for frame in 0..150 {
            for child in &mut self.children {
                child.stance = raised(child, arms_up, 0.3 - 0.3 * (frame as f32 * 0.6).cos());
            }
            if self.step().seats.iter().all(|seat| seat.person.is_some()) {
                return;
            }
        }
        panic!("the children never joined");
    }

    /// Walks the children in straight lines, to end with these turns.
    fn walk(&mut self, to_m: [Vec2; 2], turns: [f32; 2], seconds: f32) {
        let frames = (seconds / FRAME.as_secs_f32()).ceil();
        let from = self.children;
        for frame in 1..=frames as u32 {
            let share = frame as f32 / frames;
            let stride = 0.25 * (self.now.as_secs_f32() * TAU * 1.5).sin();
            for (at, child) in self.children.iter_mut().enumerate() {
                child.at_m = from[at].at_m.lerp(to_m[at], share);
                child.turn = from[at].turn + (turns[at] - from[at].turn) * share;
                child.stance = from[at]
                    .stance
                    .blend(&Stance::rest(), (3.0 * share).min(1.0));
                if from[at].at_m != to_m[at] {
                    for side in Side::BOTH {
                        let swing = Quat::from_rotation_x(stride * side.sign());
                        let leg = &mut child.stance.legs[side.index()];
                        *leg = leg.map(|bone| swing * bone);
                    }
                }
            }
            self.step();
        }
    }

    fn cross(&mut self, crossing: Crossing) {
        let chance = &mut self.chance;
        let from = self.children.map(|child| child.at_m);
        let first_side = (from[0].x - from[1].x).signum();
        let sides = [first_side, -first_side];
        let front = chance.next_u32() as usize % 2;
        let mut middle = Vec2::new(between(chance, -0.2, 0.2), between(chance, 2.3, 2.6));
        if crossing == Crossing::Hide {
            middle.x = from[front].x / 2.0;
        }
        let (apart_m, stay_s) = match crossing {
            Crossing::Pass => (Vec2::Y * between(chance, 0.5, 0.9), 0.0),
            Crossing::Brush => (Vec2::Y * between(chance, 0.25, 0.4), 0.0),
            Crossing::Hug => (Vec2::new(0.18, 0.12), between(chance, 0.4, 0.9)),
            Crossing::Hide => (Vec2::Y * 0.6, between(chance, 0.5, 1.2)),
        };
        let goes_back = stay_s > 0.0 && chance.next_u32().is_multiple_of(2);
        let way = if goes_back { 1.0 } else { -1.0 };
        let behind = [0, 1].map(|at| if at == front { -1.0 } else { 1.0 });
        let met = [0, 1].map(|at| middle + apart_m * Vec2::new(sides[at], behind[at]) / 2.0);
        let ends = [0, 1].map(|at| {
            let x = middle.x + way * sides[at] * between(chance, 0.45, 0.65);
            Vec2::new(x, met[at].y + between(chance, -0.15, 0.15))
        });
        let turns = sides.map(|side| -side * between(chance, 0.0, PI / 2.5));
        let seconds = between(chance, 0.55, 0.85);
        self.walk(met, turns, seconds);
        self.walk(met, turns, stay_s);
        self.walk(ends, [0.0; 2], seconds);
    }

    /// The child whose direction from the camera is nearer to this person's.
    fn child_seen_as(&self, person: &Person) -> usize {
        let centre = person.skeleton.centre().unwrap_or(Vec3::NEG_Z).xz();
        let off = |child: &Child| (child.at_m.x / child.at_m.y + centre.x / centre.y).abs();
        usize::from(off(&self.children[1]) < off(&self.children[0]))
    }

    /// Both are asked for `posture`, and only one does it. A try goes to the wrong child if the
    /// other child was ever taken for the player, or if the player is credited for doing nothing.
    fn try_posture(&mut self, posture: &Posture) -> [Outcome; 2] {
        let doer = self.chance.next_u32() as usize % 2;
        let mut judges: [(Normaliser, PostureAttempt); 2] = Default::default();
        let mut outcomes = [Outcome::Right; 2];
        let mut seen_for = [Duration::ZERO; 2];
        for frame in 1..=TRY_FRAMES {
            self.children[doer].stance = raised(&self.children[doer], posture, frame as f32 / 4.0);
            let senses = self.step();
            for (place, (normaliser, attempt)) in judges.iter_mut().enumerate() {
                let player = senses.player(place);
                let body = player.and_then(|player| normaliser.see(FRAME, &player.skeleton));
                attempt.update(FRAME, posture, body.as_ref(), &Allowance::default(), HOLD);
                seen_for[place] = player.map_or(Duration::ZERO, |_| seen_for[place] + FRAME);
                let is_other = player.is_some_and(|player| self.child_seen_as(player) != place);
                if is_other || (attempt.is_done() && place != doer) {
                    outcomes[place] = Outcome::WrongChild;
                }
            }
        }
        for (outcome, seen_for) in outcomes.iter_mut().zip(seen_for) {
            if *outcome == Outcome::Right && seen_for < HOLD {
                *outcome = Outcome::Unscorable;
            }
        }
        outcomes
    }

    /// The therapist says who is who, so that the next crossing is a fresh test.
    fn put_right(&mut self) {
        for _ in 0..60 {
            let people = self.step().people;
            let find = |place| people.iter().find(|it| self.child_seen_as(it) == place);
            if let [Some(first), Some(second)] = [0, 1].map(find) {
                self.seating.give(0, first.id);
                self.seating.give(1, second.id);
                return;
            }
        }
    }
}

fn between(chance: &mut Pcg32, least: f32, most: f32) -> f32 {
    least + (most - least) * (chance.next_u32() as f32 / u32::MAX as f32)
}

fn raised(child: &Child, posture: &Posture, amount: f32) -> Stance {
    let stance = posture.stance(&Build::human(child.height_m), Side::Left);
    Stance::rest().blend(&stance, amount.min(1.0))
}

/// The table in docs/groups.md.
#[test]
#[ignore = "takes minutes"]
fn under_one_try_in_a_hundred_goes_to_the_wrong_child_after_200_crossings() {
    let library = Library::builtin();
    let arms_up = library.posture("arms-up").unwrap();
    let mut tries = Vec::new();
    for seed in PAIRS {
        let mut pair = Pair::new(seed);
        pair.join(arms_up);
        for crossing in CROSSINGS {
            pair.cross(crossing);
            let outcomes = pair.try_posture(arms_up);
            tries.extend(outcomes.map(|outcome| (pair.likeness, pair.camera.depth, outcome)));
            if outcomes != [Outcome::Right; 2] {
                println!("seed {seed}, {crossing:?}: {outcomes:?}");
                pair.put_right();
            }
        }
    }
    use {Likeness::*, Outcome::*};
    for likeness in [Different, SameClothes, SameClothesAndSize] {
        for has_depth in [true, false] {
            let [right, unscorable, wrong] = [Right, Unscorable, WrongChild].map(|outcome| {
                let row = (likeness, has_depth, outcome);
                tries.iter().filter(|it| **it == row).count()
            });
            println!("| {likeness:?} | {has_depth} | {right} | {unscorable} | {wrong} |");
        }
    }
    let count = |outcome| tries.iter().filter(|it| it.2 == outcome).count();
    assert_eq!(tries.len(), 400);
    assert!(count(WrongChild) * 100 < tries.len());
    // Being always unsure would pass that.
    assert!(count(Unscorable) * 4 < tries.len());
    let lost = tries.iter().filter(|it| it.0 == Different && it.2 != Right);
    assert!(lost.count() <= 4);
}
