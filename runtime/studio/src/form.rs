//! The form that changes a game without showing its script.
//!
//! The form keeps nothing. It is read from the game's text each time, and a change to it is an edit
//! of only those places in the text that hold the field's value.

mod field;
mod label;
mod leftovers;
mod lists;
mod media;
mod recordings;
mod script;
mod settings;
mod task;
mod texts;
pub mod translations;
mod uses;

use acta::Fix;
use acta::assist::Offsets;
use game::GameFiles;
use game::content::Library;
use serde::Serialize;
use ts_rs::TS;

pub use self::field::FormValue;
use self::field::{FormField, Reading};
use self::media::FormPicture;
pub use self::media::{BuiltInTune, built_in_tunes};
use self::script::Script;
use crate::editor::Range;

#[derive(Serialize, TS)]
pub struct Form {
    fields: Vec<FormField>,
    pictures: Vec<FormPicture>,
    /// The paths of the game's sounds that could be its music.
    music: Vec<String>,
    /// What the form cannot show and why, each with its place in the script if it has one.
    unshown: Vec<(String, Option<Range>)>,
}

/// What a change to one field makes of the game.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FormChange {
    /// The path of the task, if the change is there and not in the script.
    file: Option<String>,
    /// The whole of the new script or task.
    text: String,
    /// The paths of the recordings whose words Max no longer says.
    stale_recordings: Vec<String>,
    /// The path of the picture or the music that the game no longer uses.
    unused_file: Option<String>,
}

/// The form of the game that has this script and these files.
pub fn read(source: &str, files: &GameFiles, library: &Library) -> Form {
    let script = Script::parse(source);
    let mut reading = fields_of(&script, task_of(files).as_ref(), files, library);
    if files.tasks().next().is_some() {
        let why = "The steps and the objects are changed in blocks, under Task.";
        reading.unshown.push((why.into(), None));
    } else if files.worlds().next().is_some() {
        let why = "The things that the child plays with have a look and words of their own. Who does what to whom is changed under World.";
        reading.unshown.push((why.into(), None));
    }
    let offsets = Offsets::new(source);
    let range = |span| Range::new(span, &offsets);
    for field in reading.fields.iter_mut().filter(|field| !field.is_in_task) {
        field.ranges = field.sites.iter().map(|site| range(site.span)).collect();
    }
    let unshown = reading.unshown.into_iter();
    Form {
        pictures: media::pictures(&script, files),
        music: media::possible_music(&script, &reading.fields, files),
        unshown: unshown.map(|(why, span)| (why, span.map(range))).collect(),
        fields: reading.fields,
    }
}

/// Gives the field `id` a new value. An error says why the field cannot have it.
pub fn change(
    source: &str,
    files: &GameFiles,
    library: &Library,
    id: &str,
    value: FormValue,
) -> Result<FormChange, String> {
    let script = Script::parse(source);
    let task = task_of(files);
    let fields = fields_of(&script, task.as_ref(), files, library).fields;
    let field = fields.iter().find(|field| field.id == id);
    let field = field.ok_or("the game no longer has this")?;
    let value = field.accept(value, files, library)?;
    field.check_answer(&value, &fields)?;
    let fix = Fix {
        edits: field.edits_for(&value),
    };
    let (file, text) = match task {
        Some(task) if field.is_in_task => (Some(task.path), fix.apply(&task.text)),
        _ => (None, fix.apply(source)),
    };

    let stale_recordings = match &value {
        FormValue::Text(words) => recordings::stale(field, words, &fields, &script, files),
        _ => Vec::new(),
    };
    let unused_file = match &file {
        Some(path) => {
            let mut changed = files.clone();
            changed.add(path, text.as_bytes().into());
            leftovers::unused(field, &script, &changed)
        }
        None => leftovers::unused(field, &Script::parse(&text), files),
    };
    Ok(FormChange {
        file,
        text,
        stale_recordings,
        unused_file,
    })
}

struct TaskText {
    path: String,
    text: String,
}

fn task_of(files: &GameFiles) -> Option<TaskText> {
    let (path, bytes) = files.tasks().next()?;
    let text = crate::files::decode(path, bytes).ok()?;
    let path = path.into();
    Some(TaskText { path, text })
}

fn fields_of(
    script: &Script,
    task: Option<&TaskText>,
    files: &GameFiles,
    library: &Library,
) -> Reading {
    let mut reading = Reading::default();
    if let Some(task) = task {
        let checked = crate::tasks::checked(files, &task.path, &task.text);
        task::read(&task.text, checked.as_deref(), script, &mut reading);
    }
    if let Some(mistake) = script.mistake {
        let why = "The script has a slip of punctuation. Until that is mended, the form cannot \
                   tell which of its words are settings, postures or lines.";
        reading.leave_out(why, mistake);
        return reading;
    }
    settings::read(script, &mut reading);
    let has_labelled_list = lists::read(script, library, &mut reading);
    // An author who labels a list has said which postures are there to be changed.
    if !has_labelled_list {
        texts::read_postures(script, &mut reading);
    }
    texts::read_lines(script, &mut reading);
    texts::read_music(script, &mut reading);
    reading
}
