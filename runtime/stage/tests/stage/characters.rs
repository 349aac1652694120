use game::scene::AlbumPage;
use glam::Vec3;

use crate::*;

/// Where Max is drawn when he is posed as `figure`.
fn max_as(camera: &mut Camera, figure: Figure) -> Patch {
    let absent = camera.shoot(|view| view.scene.max.figure = figure.clone().moved(Vec3::X * 100.0));
    Patch::between(
        &absent,
        &camera.shoot(|view| view.scene.max.figure = figure),
    )
}

#[test]
fn max_is_large_and_whole_in_every_posture_on_every_screen() {
    for size in SCREENS {
        let mut camera = Camera::new(size);
        let tall_px = max_as(&mut camera, at_ease().scene.max.figure).size().y * size[1] as f32;
        assert!(
            tall_px > 0.52 * size[0].min(size[1]) as f32,
            "{tall_px} px on {size:?}"
        );
        for name in Library::builtin().names() {
            let max = max_as(&mut camera, posed(&max_build(), name));
            assert!(
                max.is_clear_of_the_edges(),
                "{name} on {size:?}: {} to {}",
                max.min(),
                max.max()
            );
        }
    }
}

#[test]
fn no_two_postures_look_alike() {
    let mut camera = Camera::new(WIDE);
    let shoot = |name| {
        (
            name,
            camera.shoot(|view| view.scene.max.figure = posed(&max_build(), name)),
        )
    };
    assert_all_differ(
        &Library::builtin().names().map(shoot).collect::<Vec<_>>(),
        1000,
    );
}

#[test]
fn every_mood_has_a_face_of_its_own() {
    use Mood::*;
    let mut camera = Camera::new(WIDE);
    let moods = [Calm, Happy, Excited, Curious, Surprised, Sad, Sleepy];
    assert_all_differ(
        &moods.map(|mood| (mood, camera.shoot(|view| view.scene.max.mood = mood))),
        150,
    );
}

#[test]
fn speech_moves_the_face_and_nothing_else() {
    let mut camera = Camera::new(WIDE);
    let mouths = [[1.0, 0.0, 0.0], [0.25, 1.0, 0.0], [0.3, 0.0, 1.0]]
        .map(|[open, wide, round]| Mouth { open, wide, round });
    for mouth in mouths {
        let moved = camera.effect_of(|view| view.mouth = mouth);
        assert!(
            moved.count() > 30 && moved.size().max_element() < 0.15,
            "{mouth:?}"
        );
    }
    assert_all_differ(
        &mouths.map(|mouth| (mouth, camera.shoot(|view| view.mouth = mouth))),
        20,
    );
}

#[test]
fn the_reflection_raises_the_arm_on_the_side_that_the_scene_says() {
    let mut camera = Camera::new(WIDE);
    let middle = camera.effect_of(|view| view.scene.child = None).middle();
    let raised = camera.effect_of(|view| child(view).figure = posed(&child_build(), "one-arm-out"));
    assert!(
        middle.x > 0.5 && raised.min().x > middle.x,
        "+X is the viewer's right"
    );
}

#[test]
fn a_frame_does_not_depend_on_the_one_before_a_cut() {
    let mut camera = Camera::new(WIDE);
    let first = camera.shoot(|_| ());
    camera.shoot(|view| {
        let child = posed(&child_build(), "squat");
        let max = posed(&max_build(), "squat");
        view.scene.album = Some(AlbumPage {
            index: 1,
            count: 3,
            age_s: 1.0,
            child,
            max,
            seated: false,
            photo: 0,
        });
        view.scene.time_s = 9.0;
        view.scene.max.mood = Mood::Sad;
        view.scene.caption = Some("Look at us!".into());
    });
    assert!(camera.shoot(|_| ()) == first);
}

#[test]
fn numbers_that_are_not_numbers_spoil_no_later_frame() {
    let mut camera = Camera::new(WIDE);
    let first = camera.shoot(|_| ());
    for odd in [f32::NAN, f32::INFINITY, -1e30] {
        camera.shoot(|view| {
            view.scene.time_s = odd.into();
            view.mouth.open = odd;
            view.scene.max.figure = view.scene.max.figure.clone().moved(Vec3::splat(odd));
            view.scene.bubbles = vec![Bubble {
                radius: odd,
                dwell: odd,
                ..bubble("yes", Icon::Yes)
            }];
            child(view).hold = Some(odd);
        });
        assert!(camera.shoot(|_| ()) == first, "{odd}");
    }
}

#[test]
fn a_frame_of_one_pixel_is_drawn_and_an_impossible_size_is_named() {
    Camera::new([1, 1]).shoot(|view| view.scene.caption = Some("Hello".into()));
    for (width, height) in [(0, 100), (100_000, 100)] {
        let error = Offscreen::new(width, height, Pictures::new())
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(&format!("{width}×{height}")), "{error}");
    }
}
