//! A board of pictures, as the wall and the studio both draw it.

use std::sync::Arc;
use std::time::Duration;

use compose::{Canvas, Composer, Paragraph, TextBlock, Typesetter};
use game::scene::Scene;
use game::{GameFiles, Package, Profile, Rehearsal, Temper};
use glam::{Vec2, vec2};

const WORDS: [&str; 8] = [
    "apple", "banana", "swing", "more", "help", "juice", "teddy", "book",
];
const SCREEN: Vec2 = vec2(1280.0, 720.0);

/// The least and the greatest corner of something, in pixels.
type Bounds = [Vec2; 2];

/// Each of its letters is half as wide as the font is high. A block keeps its text.
struct Typewriter;

impl Typesetter for Typewriter {
    fn set_paragraph(&mut self, paragraph: Paragraph) -> Arc<TextBlock> {
        let length = paragraph.text.len() as u32 * paragraph.font_size / 2;
        let lines = (length.div_ceil(paragraph.width) as usize).min(paragraph.most_lines);
        let widest = length.min(paragraph.width) as f32;
        let text = Box::new(paragraph.text.to_string());
        Arc::new(TextBlock::new(&paragraph, lines, widest, text))
    }
}

/// The scene of a game that has a picture of each of `words`, and waits for them and for "stop".
fn board(words: &[&str]) -> Scene {
    let rule =
        |word: &&str| format!("when (SpeechRecognized == {word:?}) {{ MaxSays({word:?}); }}");
    let rules: String = words.iter().chain(&["stop"]).map(rule).collect();
    let script = format!("State \"Board\" {{ {rules} }}");
    let mut files = GameFiles::new("board", "game.acta", script.as_bytes());
    for word in words {
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>"#;
        files.add(&format!("{word}.svg"), svg.to_vec().into());
    }
    let package = Package::check(files).package.unwrap();
    let mut play = Rehearsal::new(package.into(), Profile::default(), Temper::Silent, 1);
    for _ in 0..30 {
        play.step(Duration::from_millis(100));
    }
    play.game.scene()
}

fn word_bounds(canvas: &Canvas, word: &str) -> Bounds {
    let has_word = |block: &TextBlock| block.shaped.downcast_ref::<String>().unwrap() == word;
    let label = canvas.labels.iter().find(|it| has_word(&it.block)).unwrap();
    let centre = label.at + label.block.middle;
    [
        centre - label.block.size / 2.0,
        centre + label.block.size / 2.0,
    ]
}

fn picture_bounds(canvas: &Canvas, word: &str) -> Bounds {
    let mut pictures = canvas.pictures.iter();
    let (range, _) = pictures.find(|(_, name)| name.starts_with(word)).unwrap();
    let mut bounds = [Vec2::MAX, Vec2::MIN];
    for &index in &canvas.indices[range.start as usize..range.end as usize] {
        let point = Vec2::from(canvas.vertices[index as usize].at);
        bounds = [bounds[0].min(point), bounds[1].max(point)];
    }
    bounds
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    (a[1].min(b[1]) - a[0].max(b[0])).min_element() > 1.0
}

#[test]
fn with_up_to_eight_answers_each_picture_is_whole_and_each_word_is_clear() {
    for count in 1..=WORDS.len() {
        let words = &WORDS[..count];
        for size in [vec2(400.0, 300.0), Vec2::splat(64.0), vec2(300.0, 400.0)] {
            let mut composer = Composer::default();
            composer.compose(&board(words).into(), SCREEN, &mut Typewriter, &mut |_| {
                Some(size)
            });
            let canvas = &composer.list.behind;
            for word in words {
                let [least, most] = picture_bounds(canvas, word);
                let shape = (most.x - least.x) / (most.y - least.y);
                assert!((shape - size.x / size.y).abs() < 0.05, "{word} is cropped");
                let own = word_bounds(canvas, word);
                assert!(own[0].min_element() > 0.0 && own[1].cmplt(SCREEN).all());
                assert!(!overlap(own, word_bounds(canvas, "stop")));
                for other in words.iter().filter(|other| *other != word) {
                    let covered = [word_bounds(canvas, other), picture_bounds(canvas, other)];
                    let is_clear = covered.iter().all(|&it| !overlap(own, it));
                    assert!(is_clear, "of {count}, {word} lies on {other}");
                }
            }
        }
    }
}
