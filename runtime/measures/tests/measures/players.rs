//! Whose movement counts, and when.

use body::Sensing;

use crate::*;

fn lifting(degrees: f32) -> Vec<Skeleton> {
    film(pointing(leftward(degrees)))
}

#[test]
fn an_adult_who_takes_over_for_a_while_is_not_measured_but_a_child_who_returns_is() {
    let adult = movement(pointing(leftward(170.0)), FPS).map(|stance| seen(1.7, &stance, 0.0));
    let mut studio = Studio::new(FPS);
    studio.show(1, lifting(60.0));
    studio.show(2, adult);
    let measures = studio.show(3, lifting(100.0));
    assert_near(measures.angle(LEFT_SHOULDER), 100.0, 1.0);
    assert_near(Some(measures.seen_s), 6.0, 0.1);
}

#[test]
fn a_frame_that_is_given_twice_counts_once() {
    let mut measurer = Measurer::new(&[]);
    for (skeleton, frame) in lifting(100.0).into_iter().zip(0..) {
        let time = Duration::from_secs(1) / FPS * frame;
        let player = Person { id: 1, skeleton };
        measurer.see(time, Some(&player));
        measurer.see(time, Some(&player));
    }
    assert_eq!(measurer.measures(), measure(lifting(100.0)));
}

#[test]
fn guessed_frames_are_ignored_once_there_is_depth() {
    let guessed = || {
        lifting(170.0).into_iter().map(|mut skeleton| {
            skeleton.sensing = Sensing::Estimated;
            skeleton
        })
    };
    let measures = measure(guessed().chain(lifting(60.0)).chain(guessed()));
    assert!(!measures.flat);
    assert_near(measures.angle(LEFT_SHOULDER), 60.0, 1.0);
}

#[test]
fn a_stretch_with_help_counts_for_nothing_and_a_later_correction_withdraws_its_peaks() {
    let mut studio = Studio::new(FPS);
    studio.show(1, lifting(170.0));
    studio.measurer.note_help();
    studio.measurer.next_stretch();
    studio.show(1, lifting(100.0));
    studio.measurer.note_trial(2);
    studio.measurer.next_stretch();
    let mut measures = studio.show(1, film(pointing(leftward(80.0)).mirrored()));
    assert_near(measures.angle(LEFT_SHOULDER), 100.0, 1.0);

    measures.withdraw_trial(2);
    assert_eq!(measures.angle(LEFT_SHOULDER), None);
    assert_eq!(measures.reach(left(Direction::Out)), None);
    assert_near(measures.angle(RIGHT_SHOULDER), 80.0, 1.0);
}
