//! Plans. `make bench` runs these with `--nocapture`, and with the one that is ignored, for the
//! figures in `docs/plans.md`.

use std::collections::BTreeSet;

use game::plan::{
    self, Beat, Event, Library, Method, Model, Objective, Plan, Request, Scenario, Wish,
};
use game::{Package, Profile, content};
use world::Chance;

fn package(game: &str) -> Package {
    Package::check(content::game(game).unwrap())
        .package
        .unwrap()
}

fn library(game: &str) -> Library {
    package(game).beats.unwrap()
}

fn request(library: &Library, seed: u64) -> Request {
    let mut chance = Chance::new(seed);
    let mut each = |least: usize, count: usize| {
        library
            .objectives
            .keys()
            .map(|it| (it.clone(), (least + chance.below(count)) as f64))
            .collect()
    };
    let wish = Wish {
        goals: each(1, 10),
        skills: each(1, 5),
        minutes: Some(3.0 + (seed % 3) as f64),
    };
    Request {
        wish,
        seed,
        ..Request::default()
    }
}

/// The mean excess distance of the genetic algorithm, its rescheduling, a random search and ours,
/// at the first one's evaluations.
fn excesses(game: &str, requests: u64, times: usize) -> [f32; 4] {
    let library = library(game);
    let mut sums = [0.0; 4];
    let mut spent = 0;
    for seed in 0..requests {
        let model = Model::new(&library, &request(&library, seed)).unwrap();
        let search = |method: Method, evaluations, stream: u64| {
            method.search(&model, evaluations, &mut Chance::new(seed + 1000 * stream))
        };
        let budget = search(Method::Genetic, usize::MAX, 0).evaluations;
        let found = [
            Method::Genetic,
            Method::Rescheduled,
            Method::Random,
            Method::Annealing,
        ]
        .map(|it| search(it, budget, 0));
        assert!(
            found
                .iter()
                .all(|it| model.allows(&it.scenario) && it.evaluations == budget),
            "{game} {seed} {found:?}"
        );
        let patient = [Method::Genetic, Method::Random, Method::Annealing]
            .map(|it| search(it, times * budget, 1));
        let best = patient
            .iter()
            .chain(&found)
            .map(|it| it.distance)
            .fold(f32::MAX, f32::min);
        for (sum, result) in sums.iter_mut().zip(found) {
            *sum += (result.distance - best) / requests as f32;
        }
        spent += budget;
    }
    println!(
        "{game}: {} evaluations on average; excess of genetic, rescheduled, random, ours: {sums:.3?}",
        spent as u64 / requests
    );
    sums
}

fn compare(requests: u64, times: usize) {
    for game in ["picnic", "shop", "mimesis"] {
        let [genetic, _, random, ours] = excesses(game, requests, times);
        assert!(genetic < random && ours <= genetic / 2.0, "{game}");
    }
}

#[test]
fn the_papers_search_beats_chance_and_ours_halves_its_excess() {
    compare(60, 2);
}

#[test]
#[ignore = "takes minutes"]
fn so_it_does_against_the_best_of_a_hundred_times_the_evaluations() {
    compare(100, 100);
}

/// Two objectives, and beats of one or two events whose effects are level or rise and fall.
fn small(seed: u64) -> Library {
    let mut chance = Chance::new(seed);
    let mut event = |name: &str, curve: &[f64]| {
        let gives = ["a", "b"]
            .map(|it| (it.into(), 0.5 + 2.0 * chance.fraction()))
            .into();
        (
            name.to_owned(),
            Event {
                gives,
                lasts_s: 10,
                curve: curve.into(),
                ..Event::default()
            },
        )
    };
    let events = [event("level", &[]), event("hump", &[0.0, 4.0, -4.0])].into();
    let beat = |name: &str, events: &[(&str, f64)], span_s| {
        (
            name.into(),
            Beat {
                events: events.iter().map(|it| (it.0.into(), it.1)).collect(),
                span_s,
                ..Beat::default()
            },
        )
    };
    let beats = [
        beat("x", &[("level", 1.0)], 4),
        beat("y", &[("hump", 2.0)], 5),
        beat("z", &[("hump", 1.0), ("level", 1.0)], 6),
    ]
    .into();
    Library {
        objectives: ["a", "b"]
            .map(|it| (it.into(), Objective::default()))
            .into(),
        events,
        beats,
        ..Library::default()
    }
}

#[test]
fn on_small_cases_ours_finds_the_exhaustive_optimum() {
    fn best(model: &Model, so_far: &mut Scenario) -> f32 {
        let mut least = if so_far.is_empty() {
            f32::MAX
        } else {
            model.distance(so_far)
        };
        for next in (0..3).flat_map(|beat| (0..18).map(move |second| (beat, second))) {
            so_far.push(next);
            if model.allows(so_far) {
                least = least.min(best(model, so_far));
            }
            so_far.pop();
        }
        least
    }
    for seed in 0..40 {
        let library = small(seed);
        let mut request = request(&library, seed);
        request.wish.minutes = Some(0.3);
        let model = Model::new(&library, &request).unwrap();
        let found = Method::Annealing.search(&model, plan::EVALUATIONS, &mut Chance::new(seed));
        assert!(
            (found.distance - best(&model, &mut Vec::new())).abs() < 1e-4,
            "{seed}"
        );
    }
}

#[test]
fn intensities_follow_the_papers_equations() {
    let library = small(0);
    let model = Model::new(&library, &Request::default()).unwrap();
    let [level, hump] = ["level", "hump"].map(|it| library.events[it].gives["a"]);
    let near = |scenario: &[(usize, u32)], wanted: f64| {
        assert!(
            (f64::from(model.achieved(scenario)[0]) - wanted).abs() < 0.02,
            "{scenario:?} {wanted}"
        )
    };
    near(&[(0, 0), (1, 10)], level + 2.0 * hump);
    near(&[(0, 0), (0, 4)], 2.0 * level + 0.6 * level);
    // A level curve and a hump cross twice, so the overlap is integrated finely here.
    let smaller = |t: f64| {
        f64::min(
            level / 10.0,
            2.0 * hump * 0.6 * (t / 10.0) * (1.0 - t / 10.0),
        )
    };
    near(
        &[(0, 0), (1, 2)],
        level
            + 2.0 * hump
            + (0..8000)
                .map(|it| smaller(f64::from(it) / 1000.0) / 1000.0)
                .sum::<f64>(),
    );
}

#[test]
fn a_higher_goal_or_skill_raises_that_objectives_share() {
    for (game, objective) in [
        ("picnic", "spotting"),
        ("shop", "talking"),
        ("mimesis", "balance"),
    ] {
        let library = library(game);
        let share = |goal: f64, skill: f64| {
            let one = |seed| {
                let mut request = request(&library, seed);
                request.wish.goals.insert(objective.into(), goal);
                request.wish.skills.insert(objective.into(), skill);
                let aims = Plan::new(game, &library, &request, Method::Annealing, 2000)
                    .unwrap()
                    .objectives;
                aims[objective].achieved / aims.values().map(|it| it.achieved).sum::<f64>()
            };
            (0..30).map(one).sum::<f64>() / 30.0
        };
        let by_goal = [0.0, 2.5, 5.0, 7.5, 10.0].map(|goal| share(goal, 3.0));
        let by_skill = [1.0, 2.0, 3.0, 4.0, 5.0].map(|skill| share(7.0, skill));
        println!("{game}, {objective}'s share by goal: {by_goal:.2?}, by skill: {by_skill:.2?}");
        assert!(
            by_goal.is_sorted_by(|a, b| a < b) && by_skill.is_sorted_by(|a, b| a < b),
            "{game}"
        );
    }
}

#[test]
fn plans_keep_each_beats_order_and_span_and_differ_from_the_last() {
    for game in ["picnic", "shop", "mimesis"] {
        let library = library(game);
        let mut last = Vec::new();
        let mut met = BTreeSet::new();
        for seed in 0..30 {
            let plan = Plan::new(
                game,
                &library,
                &Request {
                    seed: seed / 2,
                    last: last.clone(),
                    ..Request::default()
                },
                Method::Annealing,
                1000,
            )
            .unwrap();
            assert_eq!(Plan::read(&plan.text()).as_ref(), Ok(&plan));
            for planned in &plan.beats {
                let beat = &library.beats[&planned.name];
                let seconds = |at: usize| {
                    planned
                        .events
                        .iter()
                        .filter(move |it| {
                            (&it.1, it.2) == (&beat.events[at - 1].0, beat.events[at - 1].1)
                        })
                        .map(|it| it.0)
                };
                assert!(
                    beat.order
                        .iter()
                        .all(|&(first, then)| seconds(first).min() < seconds(then).max()),
                    "{planned:?}"
                );
                assert!(
                    planned.events[0].0 == planned.at_s
                        && planned
                            .events
                            .iter()
                            .all(|it| it.0 < planned.at_s + beat.span_s)
                );
            }
            let names: Vec<String> = plan.beats.into_iter().map(|it| it.name).collect();
            assert_ne!(names, std::mem::replace(&mut last, names.clone()));
            met.insert(names);
        }
        assert!(met.len() >= 10, "{game} {}", met.len());
    }
}

#[test]
fn a_mimesis_plan_warms_up_peaks_ends_easily_and_keeps_to_the_profile() {
    let mimesis = package("mimesis");
    let profile = Profile {
        seated: true,
        leave_out: vec![body::Limb::LeftArm],
        forbid: vec!["wave".into()],
        ..Profile::default()
    };
    for (seed, profile) in (0..8).zip([Profile::default(), profile].iter().cycle()) {
        let plan = mimesis
            .plan(
                profile,
                &Request {
                    seed,
                    ..Request::default()
                },
                Method::Annealing,
            )
            .unwrap();
        assert!(
            plan.beats
                .iter()
                .all(|it| profile.suits(mimesis.library.posture(&it.name).unwrap()))
        );
        let hardness: Vec<f64> = plan
            .beats
            .iter()
            .map(|it| {
                mimesis.beats.as_ref().unwrap().events[&it.name]
                    .difficulty
                    .unwrap()
            })
            .collect();
        let first = hardness[0];
        let middle = hardness[hardness.len() / 2];
        let last = hardness[hardness.len() - 1];
        assert!(
            middle > first && hardness.iter().all(|&it| last <= it),
            "{hardness:?}"
        );
    }
}

#[test]
fn the_stored_curves_are_those_of_simulated_runs() {
    for game in ["picnic", "shop"] {
        let package = package(game);
        let library = package.beats.as_ref().unwrap();
        let fitted = plan::fit(library, package.world.as_ref().unwrap()).unwrap();
        assert_eq!(fitted.len(), library.events.len());
        for (event, curve, explained) in fitted {
            assert!(
                explained > 0.85 && curve == library.events[event].curve,
                "run `playwall plan {game} --fit`: {event} {curve:?}"
            );
        }
    }
}

/// One learner's 20 sessions: how far their success was from 70–85%, their share of tries at the
/// goals, and equation 4's gain.
///
/// They are not the planner's model: each posture is harder or easier for them than it is rated,
/// and their odds rise more steeply.
fn learn(library: &Library, seed: u64, is_planned: bool) -> [f64; 4] {
    let mut chance = Chance::new(seed);
    let goals = [
        ["balance", "crosses-midline"],
        ["touches-body", "balance"],
        ["crosses-midline", "movement"],
    ][seed as usize % 3];
    let talent = 1.0 + 3.0 * chance.fraction();
    let mut abilities: std::collections::BTreeMap<&str, f64> = library
        .events
        .keys()
        .map(|it| (it.as_str(), talent + chance.fraction() * 1.2 - 0.6))
        .collect();
    let mut record: Vec<Vec<(&str, bool)>> = Vec::new();
    let mut last = Vec::new();
    let mut on_goal = 0.0;
    let mut tests = Vec::new();
    let odds = |ability: f64, name: &str| {
        1.0 / (1.0 + libm::exp(1.3 * (library.events[name].difficulty.unwrap() - ability) - 1.0))
    };
    let is_goal = |name: &str| {
        goals
            .iter()
            .any(|it| library.events[name].gives.contains_key(*it))
    };
    for session in 0..20 {
        let skills = plan::skills(library, record.clone())
            .into_iter()
            .map(|(name, it)| (name, it.level))
            .collect();
        let request = Request {
            wish: Wish {
                goals: goals.map(|it| (it.into(), 8.0)).into(),
                ..Wish::default()
            },
            skills,
            last,
            seed: seed * 100 + session,
        };
        if is_planned {
            let plan = Plan::new("", library, &request, Method::Annealing, 1500).unwrap();
            last = plan.beats.into_iter().map(|beat| beat.name).collect();
        } else {
            last = library.events.keys().cloned().collect();
            chance.shuffle(&mut last);
            last.truncate(9);
        }
        let mut tries = Vec::new();
        for name in last
            .iter()
            .map(|it| library.events.get_key_value(it).unwrap().0.as_str())
        {
            let p = odds(abilities[name], name);
            tries.push((name, chance.fraction() < p));
            on_goal += f64::from(u8::from(is_goal(name))) / 180.0;
            for (other, ability) in &mut abilities {
                let rate = if *other == name { 0.25 } else { 0.01 };
                *ability += p * (1.0 - p) * rate;
            }
        }
        record.push(tries);
        tests.push(
            abilities
                .iter()
                .filter(|it| is_goal(it.0))
                .map(|(name, it)| odds(*it, name))
                .sum::<f64>(),
        );
    }
    let rate = record.iter().flatten().filter(|it| it.1).count() as f64 / 180.0;
    [
        (0.7 - rate).max(rate - 0.85).max(0.0),
        rate,
        on_goal,
        tests
            .windows(2)
            .map(|it| (it[1] - it[0]) / it[0] * 100.0)
            .sum::<f64>()
            / 19.0,
    ]
}

#[test]
fn simulated_learners_stay_nearer_the_aim_and_practise_their_goals_more() {
    let library = library("mimesis");
    let [planned, random] = [true, false].map(|is_planned| {
        let all: Vec<_> = (0..45)
            .map(|seed| learn(&library, seed, is_planned))
            .collect();
        [0, 1, 2, 3].map(|at| all.iter().map(|it| it[at]).sum::<f64>() / 45.0)
    });
    println!(
        "outside 70–85%, success, share on the goals, gain in %: planned {planned:.3?}, random {random:.3?}"
    );
    assert!(planned[0] < random[0] / 2.0 && planned[2] > random[2]);
}
