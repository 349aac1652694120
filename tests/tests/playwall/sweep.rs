//! A seeded sweep of simulated children through the real tracker and judge.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Build, Joint, Normaliser, Posture, PostureAttempt, Side, Stance};
use game::Profile;
use game::content::Library;
use glam::{Quat, Vec2, Vec3};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tracking::Lens;
use vision::{CameraSetup, Look};

use crate::drawn::{Extra, FRAME, Set};

const CHILDREN: u64 = 120;

/// One child's go at one posture or movement.
struct Take {
    groups: Vec<String>,
    name: String,
    is_movement: bool,
    /// `None` if a part that matters was outside the picture, and the judge did not accept it.
    accepted: Option<bool>,
    /// The other postures that were asked about, and those of them that were accepted.
    others: usize,
    mistaken_for: Vec<String>,
}

struct Dice(Pcg32);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.next_u32() as f32 / u32::MAX as f32
    }

    fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// Nobody copies exactly: each bone is up to 7° out about each axis.
    fn slips(&mut self) -> [Quat; 10] {
        [(); 10].map(|()| {
            Quat::from_scaled_axis(Vec3::from([(); 3].map(|()| self.between(-0.12, 0.12))))
        })
    }
}

fn slipped(mut stance: Stance, slips: &[Quat; 10]) -> Stance {
    let bones = stance
        .arms
        .iter_mut()
        .flatten()
        .chain(stance.legs.iter_mut().flatten());
    for (bone, slip) in bones.zip(slips) {
        *bone = *slip * *bone;
    }
    stance
}

fn child(seed: u64) -> Vec<Take> {
    let mut dice = Dice(Pcg32::seed_from_u64(seed));
    let height_m = dice.between(0.95, 1.8);
    let distance_m = dice.between(1.2, 3.5);
    let turn_deg = dice.between(-30.0, 30.0);
    let tilt_deg = dice.between(-5.0, 20.0);
    let [dark_skin, dark_clothes, seated, dim, webcam] =
        [0.5, 0.5, 0.25, 0.3, 0.3].map(|share| dice.chance(share));
    let pick = usize::from(dice.chance(0.5));
    let person = Look::ALL[[[0, 2], [1, 3]][usize::from(dark_skin)][pick]];
    let clothes =
        Look::ALL[[[4, 1], [3, 5]][usize::from(dark_clothes)][usize::from(dice.chance(0.5))]];
    let look = Look {
        skin: person.skin,
        hair: person.hair,
        seated,
        ..clothes
    };
    // The camera is mounted so that it looks at the child's middle.
    let camera_m = (0.6 * height_m + distance_m * tilt_deg.to_radians().tan()).max(0.4);
    let setting = CameraSetup {
        height_m: camera_m,
        tilt_deg,
        light: if dim { 0.35 } else { 1.0 },
        depth: !webcam,
    };
    let at_m = [dice.between(-0.1, 0.1) * distance_m, distance_m];
    let extra = Extra {
        height_m,
        at_m,
        turn_deg,
        look,
        stance: Stance::rest(),
    };
    let either = |is: bool, yes: &str, no: &str| if is { yes } else { no }.to_owned();
    let groups = vec![
        format!(
            "height {}",
            ["95-123 cm", "123-152 cm", "152-180 cm"][((height_m - 0.95) / 0.2834) as usize]
        ),
        either(distance_m < 2.35, "away 1.2-2.35 m", "away 2.35-3.5 m"),
        either(turn_deg.abs() < 15.0, "turned 0-15°", "turned 15-30°"),
        either(tilt_deg < 10.0, "tilted under 10°", "tilted 10-20°"),
        either(dark_skin, "skin dark", "skin light"),
        either(dark_clothes, "clothes dark", "clothes light"),
        either(seated, "seated", "standing"),
        either(dim, "light dim", "light bright"),
        either(webcam, "camera without depth", "camera with depth"),
    ];

    let profile = Profile {
        seated,
        ..Profile::default()
    };
    let build = Build::human(height_m);
    let offered: Vec<&Posture> = Library::builtin()
        .postures()
        .filter(|it| profile.suits(it) && !(webcam && it.needs_depth))
        .collect();
    let allowance = profile.allowance(None);
    let mut set = Set::new(setting, seed);
    let mut observer = Normaliser::default();
    set.tracker.hold_lock(true);
    set.welcome(extra);
    let mut takes = Vec::new();
    // Movements take many frames, so one child in three makes them.
    for posture in offered
        .iter()
        .filter(|it| !it.is_movement() || seed.is_multiple_of(3))
    {
        let routine = posture
            .routine(&build, Side::BOTH[usize::from(dice.chance(0.5))])
            .slowed(dice.between(0.8, 1.3));
        let slips = dice.slips();
        let held_s = 0.9 + 1.5 * routine.length().as_secs_f32();
        let at = |t: f32| {
            let there = slipped(
                routine.at(Duration::from_secs_f32((t - 0.5).clamp(0.0, held_s))),
                &slips,
            );
            Extra {
                stance: Stance::rest().blend(
                    &there,
                    (t / 0.5).min((held_s + 1.0 - t) / 0.4).clamp(0.0, 1.0),
                ),
                ..extra
            }
        };
        let mut efforts = vec![PostureAttempt::default(); offered.len()];
        let film = set.film(held_s + 1.1, |t| vec![at(t)]);
        for player in film {
            let body = player.and_then(|player| observer.see(FRAME, &player.skeleton));
            for (place, asked) in offered.iter().enumerate() {
                let effort_at = |name: &str| {
                    let place = offered.iter().position(|it| it.name == name)?;
                    efforts.get(place)
                };
                if asked.is_outdone(&allowance, effort_at) {
                    efforts[place].start_over();
                }
                let hold = Duration::from_millis(500);
                efforts[place].update(FRAME, asked, body.as_ref(), &allowance, hold);
            }
        }
        let done = offered
            .iter()
            .zip(&efforts)
            .filter(|(_, effort)| effort.repetitions() > 0)
            .map(|(it, _)| it);
        let (right, wrong): (Vec<&&Posture>, Vec<_>) = done.partition(|it| it.name == posture.name);
        let is_whole = (0..20)
            .all(|step| is_in_picture(&at(0.5 + held_s * step as f32 / 20.0), &setting, posture));
        takes.push(Take {
            groups: groups.clone(),
            name: posture.name.clone(),
            is_movement: posture.is_movement(),
            accepted: (is_whole || !right.is_empty()).then_some(!right.is_empty()),
            others: offered.len() - 1,
            mistaken_for: wrong.iter().map(|it| it.name.clone()).collect(),
        });
    }
    takes
}

/// The head and hips are in the picture, and so are the arms or the legs, whichever the posture is
/// about.
fn is_in_picture(extra: &Extra, setting: &CameraSetup, posture: &Posture) -> bool {
    let truth = extra.figure().skeleton(extra.camera_from_figure(setting));
    let about_legs = !posture.tags.contains(&body::Tag::Seated);
    let ends = Side::BOTH.into_iter().flat_map(|side| {
        [
            Joint::Hand(side),
            if about_legs {
                Joint::Foot(side)
            } else {
                Joint::Hip(side)
            },
        ]
    });
    ends.chain([Joint::Head]).all(|joint| {
        let pixel = Lens::nominal(640, 480).project(truth.get(joint).unwrap());
        pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(Vec2::new(640.0, 480.0)).all()
    })
}

/// Prints a row, and gives the percentages of right ones and of wrong ones that were accepted.
fn row(label: &str, takes: &[&Take]) -> (f64, f64) {
    let count = |outcome| takes.iter().filter(|take| take.accepted == outcome).count();
    let accepted = count(Some(true));
    let seen = takes.len() - count(None);
    let mistakes: usize = takes.iter().map(|take| take.mistaken_for.len()).sum();
    let right = 100.0 * accepted as f64 / seen as f64;
    let wrong =
        100.0 * mistakes as f64 / takes.iter().map(|take| take.others).sum::<usize>() as f64;
    println!(
        "| {label} | {accepted}/{seen} | {right:.1}% | {wrong:.2}% | {} |",
        count(None)
    );
    (right, wrong)
}

#[test]
#[ignore = "takes minutes"]
fn simulated_children_of_every_kind_are_judged_alike() {
    let half = |first: u64| {
        move || {
            (first..CHILDREN)
                .step_by(2)
                .flat_map(child)
                .collect::<Vec<_>>()
        }
    };
    let takes: Vec<Take> = [0, 1]
        .map(|first| std::thread::spawn(half(first)))
        .into_iter()
        .flat_map(|it| it.join().unwrap())
        .collect();
    let mut groups = BTreeMap::<&str, Vec<&Take>>::new();
    let mut names = BTreeMap::<_, Vec<&Take>>::new();
    let mut confusions = BTreeMap::<_, u32>::new();
    for take in &takes {
        if !take.is_movement {
            for group in &take.groups {
                groups.entry(group).or_default().push(take);
            }
        }
        names
            .entry((take.is_movement, &take.name))
            .or_default()
            .push(take);
        for other in take.mistaken_for.iter() {
            *confusions
                .entry(format!("{} as {other}", take.name))
                .or_default() += 1;
        }
    }
    println!("\n| Simulated | Right, accepted | | Wrong, accepted | Out of the picture |");
    let (right, wrong) = row(
        "all postures",
        &takes
            .iter()
            .filter(|take| !take.is_movement)
            .collect::<Vec<_>>(),
    );
    let is_usual = |take: &&Take| {
        let posture = Library::builtin().posture(&take.name).unwrap();
        !take.is_movement && !posture.by_name_only
    };
    let usual: Vec<&Take> = takes.iter().filter(is_usual).collect();
    row("postures in usual use", &usual);
    let rates: Vec<_> = groups
        .iter()
        .map(|(group, takes)| row(group, takes))
        .collect();
    for ((_, name), takes) in names.iter() {
        _ = row(name, takes);
    }
    println!("confused: {confusions:?}");
    assert!(right >= 95.0 && wrong <= 2.0);
    let best = rates.iter().map(|rate| rate.0).fold(0.0, f64::max);
    assert!(
        rates
            .iter()
            .all(|rate| rate.0 >= best - 5.0 && rate.1 <= wrong + 5.0)
    );
}
