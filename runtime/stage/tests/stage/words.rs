use crate::*;

const INK: u32 = 0x2b3160;

fn captioned(text: &str) -> impl FnOnce(&mut View) {
    move |view| view.scene.caption = Some(text.into())
}

#[test]
fn a_long_caption_wraps() {
    let mut camera = Camera::new([1280, 720]);
    let mut lines = |text: &str| {
        let frame = camera.shoot(captioned(text));
        let ink = Patch::coloured(&frame, INK);
        let mut rows: Vec<_> = ink
            .0
            .iter()
            .filter(|at| at.y > 0.86)
            .map(|at| (at.y * 720.0) as u32)
            .collect();
        rows.dedup();
        rows.chunk_by(|above, below| below - above < 3).count()
    };
    assert_eq!(
        [lines("HANDS ON HEAD"), lines(&"HANDS ON HEAD ".repeat(7))],
        [1, 2]
    );
}

#[test]
fn any_caption_stays_on_the_screen_and_below_the_figures() {
    let long = [
        "Put your hands on your head! ".repeat(70),
        "W".repeat(2000),
        "a\n".repeat(500),
    ];
    let odd = [
        "me!.",
        "🎉👨‍👩‍👧",
        "<b>[[x]]",
        "ارفع يديك",
        "שלום, Max",
        "你好",
        "a\0\u{1b}\u{202e}b",
        "\u{301}x",
    ];
    for size in SCREENS {
        let mut camera = Camera::new(size);
        let feet = camera
            .effect_of(|view| child(view).figure = posed(&child_build(), "one-leg"))
            .max()
            .y;
        for text in long.iter().map(String::as_str).chain(odd) {
            let card = camera.effect_of(captioned(text));
            let fits = card.min().x > 0.004 && card.max().x < 0.996 && card.min().y > feet;
            assert!(
                fits,
                "{text:.30} on {size:?}: {} to {}",
                card.min(),
                card.max()
            );
        }
    }
}

#[test]
fn a_blank_caption_draws_no_card() {
    let mut camera = Camera::new(WIDE);
    for text in ["", " \n\t", "\0"] {
        assert_eq!(camera.effect_of(captioned(text)).count(), 0, "{text:?}");
    }
}

#[test]
fn a_new_caption_replaces_the_last() {
    let mut camera = Camera::new(WIDE);
    let [first, second, again] = ["One", "Two", "One"].map(|text| camera.shoot(captioned(text)));
    assert!(first != second && first == again);
}

#[test]
fn the_badge_is_small_and_keeps_to_its_corner() {
    for size in SCREENS {
        let mut camera = Camera::new(size);
        for text in ["Simulated child".to_owned(), "x ".repeat(500)] {
            let badge = camera.effect_of(|view| view.scene.badge = Some(text));
            assert!(
                badge.max().x < 0.5 && badge.max().y < 0.12,
                "{size:?}: {}",
                badge.max()
            );
        }
    }
}
