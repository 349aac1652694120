//! How large the answers and the things to choose are, and which hand can choose a thing.

use std::sync::Arc;

use body::Limb;
use game::scene::{Bubble, Playfield, Solid};
use game::{GameFiles, Outcome, Package, Profile, Rehearsal, Senses, Temper, WorkArm};

use crate::harness::{Harness, STEP};

/// Two minutes, which is ample for one try.
const MOST_STEPS: u32 = 3000;
const COLOURS: [&str; 6] = ["red", "blue", "green", "pink", "black", "white"];

/// A question with so many answers, which ends once the child has given the one suggested.
fn question(count: usize, suggested: &str, profile: &Profile) -> Rehearsal {
    let mut script = format!("State \"Ask\" {{ Suggest({suggested:?});");
    for colour in &COLOURS[..count] {
        script += &format!("when (SpeechRecognized == {colour:?}) {{ NextState = {colour:?}; }}");
    }
    script += "}";
    for colour in &COLOURS[..count] {
        script += &format!("State {colour:?} {{ when (Time == 60) {{ EndSession(); }} }}");
    }
    let files = GameFiles::new("own", "own.acta", script.as_bytes());
    let package = Arc::new(Package::check(files).package.unwrap());
    Rehearsal::new(package, profile.clone(), Temper::Able, 1)
}

fn assert_apart_and_on_the_screen(bubbles: &[Bubble]) {
    let top = Playfield::CENTRED[1].y;
    for (at, one) in bubbles.iter().enumerate() {
        let far_corner = one.centre.abs() + one.radius;
        assert!(far_corner.x <= 0.97 && far_corner.y <= top, "{one:?}");
        for other in &bubbles[..at] {
            let gap = one.centre.distance(other.centre) - one.radius - other.radius;
            assert!(gap > 0.0, "{one:?} {other:?}");
        }
    }
}

#[test]
fn answers_are_large_and_apart_and_each_can_be_reached() {
    let seated = Profile {
        seated: true,
        ..Profile::default()
    };
    let one_armed = Profile {
        leave_out: [Limb::LeftArm].into(),
        ..seated.clone()
    };
    let cases = [
        (Profile::default(), 2, 0.29),
        (Profile::default(), 4, 0.2),
        (Profile::default(), 6, 0.16),
        (seated.clone(), 2, 0.29),
        (seated, 4, 0.2),
        (one_armed, 3, 0.16),
    ];
    for (profile, count, least_radius) in cases {
        for colour in &COLOURS[..count] {
            let mut rehearsal = question(count, colour, &profile);
            rehearsal.step(STEP);
            let bubbles = rehearsal.game.scene().bubbles;
            assert_apart_and_on_the_screen(&bubbles);
            assert!(bubbles[..count].iter().all(|it| it.radius > least_radius));
            for _ in 0..125 {
                rehearsal.step(STEP);
            }
            assert_eq!(rehearsal.game.state_name(), Some(*colour), "{profile:?}");
        }
    }
}

#[test]
fn the_other_hand_cannot_choose_a_thing_in_the_place_of_the_arm_to_work() {
    // The child is the same in each case, and points with their right hand.
    let first_outcome = |work_arm| {
        let profile = Profile {
            work_arm: Some(work_arm),
            ..Profile::default()
        };
        let mut harness = Harness::of("school-bag", Temper::Able, profile);
        let mut right_handed = Harness::of("school-bag", Temper::Able, Profile::default());
        for _ in 0..MOST_STEPS {
            right_handed.step(|_| {});
            let people = right_handed.child.people();
            harness.step(|senses: &mut Senses| senses.people.clone_from(&people));
            if let Some(&(outcome, ..)) = harness.trials().first() {
                return Some(outcome);
            }
        }
        None
    };
    assert_eq!(
        [WorkArm::Right, WorkArm::Both, WorkArm::Left].map(first_outcome),
        [Outcome::Matched, Outcome::Matched, Outcome::Missed].map(Some)
    );
}

/// The solids of a practice's first try, in a task of these `objects` and this step. The task has
/// a poster, which borrows the library's apple, and a badge, which is the colour that it is given.
fn first_scene(objects: &str, step: &str) -> Vec<Solid> {
    let own_objects = br##"(families: {
        "poster": (has: {"width": 1}, look: [Like("'apple'", (0, 0, 0), 1)]),
        "badge": (is: ["carried"], has: {"width": 1, "paint": "#000001"},
            look: [Ball((0, 0, 0), (0.3, 0.3, 0.1), "paint")]),
    })"##;
    let task = format!(r#"Task "a test"; Scene {{ Object "table"; {objects} }} {step}"#);
    let mut files = GameFiles::for_task("own");
    files.add("game.task", task.as_bytes().into());
    files.add("own.world.ron", own_objects.as_slice().into());
    let checked = Package::check(files);
    assert_eq!(checked.errors, [""; 0]);
    let package = Arc::new(checked.package.unwrap());
    let mut rehearsal = Rehearsal::new(package, Profile::default(), Temper::Still, 1);
    for _ in 0..500 {
        rehearsal.step(STEP);
    }
    rehearsal.game.scene().world.unwrap().solids
}

/// The half-width of each ball of this colour, from the narrowest to the widest.
fn widths_of(solids: &[Solid], wanted: [u8; 3]) -> Vec<f32> {
    let mut widths = Vec::new();
    for solid in solids {
        if let Solid::Block { axes, colour, .. } = solid
            && *colour == wanted
        {
            widths.push(axes[0].length());
        }
    }
    widths.sort_by(f32::total_cmp);
    widths
}

#[test]
fn an_object_is_enlarged_but_a_look_that_borrows_it_keeps_its_released_size() {
    let solids = first_scene(
        r#"Object "apple" with: In = "table"; Object "poster";
           Object "badge" with: In = "table";"#,
        r#"Do "pick up" "badge";"#,
    );
    let metre = widths_of(&solids, [0, 0, 1])[0] / 0.3;
    let apples = widths_of(&solids, [0xf0, 0x3e, 0x3e]);
    let in_cm = |width: &f32| (100.0 * width / metre).round();
    assert_eq!(apples.iter().map(in_cm).collect::<Vec<_>>(), [35.0, 49.0]);
}

#[test]
fn the_card_shows_the_very_thing_that_glows_and_not_its_kind() {
    let solids = first_scene(
        r##"Object "badge" with: In = "table", Paint = "#000002";"##,
        r#"Do "pick up" "badge";"#,
    );
    assert_eq!(widths_of(&solids, [0, 0, 1]).len(), 0);
    assert_eq!(widths_of(&solids, [0, 0, 2]).len(), 2);
}
