use body::{Joint, Limb};
use game::scene::{AlbumPage, Celebration, Hint, Nudge, Trail};

use crate::*;

const GOLD: u32 = 0xffc931;

/// How many pixels are gold.
fn gold(camera: &mut Camera, change: impl FnOnce(&mut View)) -> usize {
    Patch::coloured(&camera.shoot(change), GOLD).count()
}

#[test]
fn the_ring_fills_in_step_with_the_hold() {
    let mut camera = Camera::new(WIDE);
    let [none, quarter, half, full, over] = [0.0, 0.25, 0.5, 1.0, 3.0]
        .map(|hold| gold(&mut camera, |view| child(view).hold = Some(hold)) as f32);
    let share = |count: f32| (count - none) / (full - none);
    assert!(full - none > 1000.0 && over == full);
    assert!((share(quarter) - 0.25).abs() < 0.07 && (share(half) - 0.5).abs() < 0.07);
}

#[test]
fn a_hint_lights_only_the_side_of_the_wrong_limb() {
    let mut camera = Camera::new(WIDE);
    let [left_arm, right_arm, left_leg] = [Limb::LeftArm, Limb::RightArm, Limb::LeftLeg]
        .map(|limb| camera.effect_of(|view| child(view).hint = Some(Hint { limb, toward: None })));
    assert!(left_arm.count() > 500 && right_arm.max().x < left_arm.min().x);
    assert!(left_leg.middle().y > left_arm.middle().y + 0.08);
}

#[test]
fn a_fuller_hint_marks_where_the_hand_belongs() {
    let mut camera = Camera::new(WIDE);
    let goal = posed(&child_build(), "one-arm-up");
    let toward =
        [Joint::Shoulder, Joint::Elbow, Joint::Wrist].map(|joint| goal.at(joint(Side::Left)));
    let [glow, guide] = [None, Some(toward)].map(|toward| {
        camera.effect_of(|view| {
            child(view).hint = Some(Hint {
                limb: Limb::LeftArm,
                toward,
            })
        })
    });
    let raised = camera.effect_of(|view| child(view).figure = goal);
    assert!(guide.min().y < glow.min().y - 0.05 && (guide.min().y - raised.min().y).abs() < 0.05);
}

#[test]
fn closer_and_back_have_different_signs() {
    let mut camera = Camera::new(WIDE);
    let nudges = [None, Some(Nudge::Closer), Some(Nudge::Back)];
    assert_all_differ(
        &nudges.map(|nudge| (nudge, camera.shoot(|view| child(view).nudge = nudge))),
        300,
    );
}

#[test]
fn every_icon_is_a_different_picture() {
    use Icon::*;
    let mut camera = Camera::new(WIDE);
    let icons = [
        Yes,
        No,
        Stop,
        Go,
        Again,
        More,
        Help,
        Letter,
        Colour([200, 0, 0]),
        Colour([0, 0, 200]),
    ];
    let shoot = |icon: Icon| {
        (
            icon.clone(),
            camera.shoot(|view| view.scene.bubbles = vec![bubble("a", icon)]),
        )
    };
    assert_all_differ(
        &icons
            .into_iter()
            .chain((0..=10).map(Dots))
            .map(shoot)
            .collect::<Vec<_>>(),
        40,
    );
}

#[test]
fn a_bubble_shows_its_focus_and_how_long_a_hand_has_stayed() {
    let mut camera = Camera::new(WIDE);
    let states = [(false, 0.0), (true, 0.0), (false, 0.3), (false, 0.9)].map(|(focused, dwell)| {
        let offer = Bubble {
            focused,
            dwell,
            ..bubble("go", Icon::Go)
        };
        (
            (focused, dwell),
            camera.shoot(|view| view.scene.bubbles = vec![offer]),
        )
    });
    assert_all_differ(&states, 150);
}

#[test]
fn the_trail_gains_gold_and_a_long_one_stays_on_the_screen() {
    let mut camera = Camera::new(SCREENS[2]);
    let golds = [0, 1, 4, 8].map(|done| {
        gold(&mut camera, |view| {
            view.scene.trail = Some(Trail { done, total: 8 })
        })
    });
    assert!(golds.is_sorted_by(|fewer, more| fewer < more), "{golds:?}");
    let long = camera.effect_of(|view| {
        view.scene.trail = Some(Trail {
            done: 900,
            total: 500,
        })
    });
    assert!(long.is_clear_of_the_edges());
}

#[test]
fn celebrations_vary_and_are_gone_when_they_end() {
    let mut camera = Camera::new(WIDE);
    let mut at = |age_s, variation| {
        camera.shoot(|view| view.scene.celebration = Some(Celebration { age_s, variation }))
    };
    assert_all_differ(
        &[0, 1, 2, 3, 4, 5].map(|variation| (variation, at(1.0, variation))),
        2000,
    );
    let over = at(Celebration::LENGTH_S, 0);
    for variation in 0..5 {
        let left = Patch::between(&over, &at(Celebration::LENGTH_S - 0.01, variation)).count();
        assert!(
            left < 100,
            "{left} pixels of variation {variation} would vanish at once"
        );
    }
}

#[test]
fn a_snapshot_shows_both_figures_and_stays_on_the_screen() {
    for size in SCREENS {
        let mut camera = Camera::new(size);
        let page = |child: &str, max: &str| {
            let child = posed(&child_build(), child);
            let max = posed(&max_build(), max);
            Some(AlbumPage {
                index: 3,
                count: 8,
                age_s: 1.0,
                child,
                max,
                seated: false,
                photo: 0,
            })
        };
        assert!(
            camera
                .effect_of(|view| view.scene.album = page("arms-up", "arms-up"))
                .is_clear_of_the_edges()
        );
        let pairs = [
            ("arms-up", "arms-up"),
            ("squat", "arms-up"),
            ("arms-up", "squat"),
        ];
        let shoot = |pair @ (child, max)| {
            (
                pair,
                camera.shoot(|view| view.scene.album = page(child, max)),
            )
        };
        assert_all_differ(&pairs.map(shoot), 500);
    }
}
