//! The posture editor: a figure to drag, the file that it makes, and what the judge would pass.

mod drag;
mod examples;
mod sketch;
mod tryout;

use std::time::Duration;

use body::draft;
use body::{Build, Figure, Limb, Posture, Side, Stance};
use game::GameFiles;
use game::content::Library;
use serde::Serialize;
use ts_rs::TS;

use self::examples::Judged;
pub use self::tryout::{Tryout, TryoutVerdict};
pub use self::{drag::Drag, sketch::Sketch};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedPosture {
    name: String,
    is_movement: bool,
}

/// What a sketch comes to.
#[derive(Serialize, TS)]
pub struct Drafted {
    figure: Figure,
    /// The near end, if it is a movement.
    from: Option<Figure>,
    matters: Vec<Limb>,
    /// The name as a script would write it.
    name: Option<String>,
    /// The posture's file.
    text: Option<String>,
    /// Why the posture cannot be saved yet.
    problem: Option<String>,
    /// Why it may not work well in play.
    doubt: Option<String>,
    /// What saving would lose of the file that the sketch started from.
    loss: Option<String>,
    examples: Vec<Judged>,
    child: Judged,
}

/// Max going there and back once.
#[derive(Serialize, TS)]
pub struct Performance {
    length_s: f32,
    /// The figures are evenly spread over that time.
    figures: Vec<Figure>,
}

const PERFORMANCE_FIGURES: u16 = 90;

pub fn list(library: &Library) -> Vec<ListedPosture> {
    library
        .postures()
        .map(|posture| ListedPosture {
            name: posture.name.clone(),
            is_movement: posture.is_movement(),
        })
        .collect()
}

/// Starts from the posture of this name, or if there is none, from standing at ease.
pub fn sketch(name: &str, library: &Library, files: &GameFiles) -> Sketch {
    match library.posture(name) {
        Some(posture) => Sketch::of(posture, file_of(&posture.name, files)),
        None => Sketch::blank(name),
    }
}

/// The text of the game's own posture of this name, or else of the built-in one.
fn file_of(name: &str, files: &GameFiles) -> Option<String> {
    let own = files
        .postures()
        .filter(|(_, own_name, _)| *own_name == name);
    let mut texts = own.filter_map(|(path, _, bytes)| acta::text::decode_stored(path, bytes).ok());
    let usable = texts.find(|text| Posture::from_ron(name, text).is_ok());
    usable.or_else(|| files.built_in.postures.get(name).cloned())
}

/// Returns the sketch's file, anything that is wrong with it, some examples with their scores, and
/// the score of the stance `child`.
pub fn describe(sketch: &Sketch, child: &Stance, library: &Library) -> Drafted {
    let (text, loss) = sketch.write().map(|it| (it.text, it.loss)).unzip();
    let name = draft::name(&sketch.name);
    let posture = text
        .as_ref()
        .map(|text| Posture::from_ron(name.as_deref().unwrap_or("this posture"), text));
    let wishes = &sketch.wishes;
    let lacks_sentence = wishes.description.trim().is_empty() || wishes.command.trim().is_empty();
    let problem = match &posture {
        None => Some(sketch.what_to_drag().into()),
        Some(Err(error)) => Some(error.to_string()),
        _ if sketch.name.trim().is_empty() => Some("give it a name".into()),
        _ if lacks_sentence => Some("write its two sentences".into()),
        _ => name.clone().err(),
    };
    let posture = posture.and_then(Result::ok);
    let matters = sketch.matters();
    let examples = match (&posture, sketch.movement) {
        (None, _) => Vec::new(),
        (Some(posture), None) => examples::of_hold(posture, sketch.stance, &matters),
        (Some(posture), Some(movement)) => {
            examples::of_movement(posture, movement.pace, shown_side(sketch, posture))
        }
    };
    Drafted {
        figure: figure(&sketch.stance),
        from: sketch.movement.map(|movement| figure(&movement.from)),
        matters,
        name: name.ok(),
        text,
        problem,
        doubt: posture
            .as_ref()
            .and_then(|it| doubt(it, &examples, library)),
        loss: loss.flatten(),
        examples,
        child: Judged::holding(child, posture.as_ref()),
    }
}

/// The sketch's movement, as Max will make it from its file. `None` if it has no file yet.
pub fn perform(sketch: &Sketch) -> Option<Performance> {
    let length_s = sketch.movement?.pace.round_s();
    let posture = Posture::from_ron(&sketch.name, &sketch.write()?.text).ok()?;
    let routine = posture.routine(&Build::standard(), shown_side(sketch, &posture));
    let figure_at = |index: u16| {
        let share = f32::from(index) / f32::from(PERFORMANCE_FIGURES);
        figure(&routine.at(Duration::from_secs_f32(share * length_s)))
    };
    Some(Performance {
        length_s,
        figures: (0..PERFORMANCE_FIGURES).map(figure_at).collect(),
    })
}

/// The first of `examples` is nearest to the posture, and the last is standing at ease.
fn doubt(posture: &Posture, examples: &[Judged], library: &Library) -> Option<String> {
    if examples.last()?.score > Some(0) {
        Some("a child who only stands there would pass; move a limb that matters further".into())
    } else if posture.is_movement() && examples.first()?.score == Some(0) {
        Some("a child who copied Max exactly would miss; make the movement larger or slower".into())
    } else {
        library.confusion(posture)
    }
}

/// A file suits either side. This is the side that leads in the sketch of a movement.
fn shown_side(sketch: &Sketch, posture: &Posture) -> Side {
    let from = sketch
        .movement
        .map_or(sketch.stance, |movement| movement.from);
    let [left_deg, right_deg] = Side::BOTH.map(|side| {
        let near = posture.routine(&Build::standard(), side).start();
        let far = posture.stance(&Build::standard(), side);
        draft::difference_deg(&near, &from) + draft::difference_deg(&far, &sketch.stance)
    });
    if right_deg < left_deg {
        Side::Right
    } else {
        Side::Left
    }
}

fn figure(stance: &Stance) -> Figure {
    Figure::new(&Build::standard(), stance)
}
