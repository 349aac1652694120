//! Tasks: one session's measures, and a child's independence in each step over their sessions.

use std::collections::BTreeMap;

use game::task::{Mode, Prompt, StepRecord, TaskRecord};
use maud::{Markup, html};

use super::page::{self, table, text};
use super::words;
use crate::{Session, Task, TaskStep, word};

const MOST_COLUMNS: usize = 24;
/// Each level of help: its class, its mark and its name.
const LEVELS: [(&str, &str, &str); 5] = [
    ("try1", "I", "Independent"),
    ("try2", "V", "Told the step"),
    ("try3", "H", "Shown the object"),
    ("try4", "E", "Wrong actions refused"),
    ("never", "M", "Not done by the child"),
];
const APART: (&str, &str, &str) = (
    "apart",
    "–",
    "Set apart: not the child's to do, not seen, or an adult helped",
);

fn level(step: &StepRecord) -> (&'static str, &'static str, &'static str) {
    if step.is_excused {
        return APART;
    }
    let prompt = if step.by_child {
        step.prompt
    } else {
        Prompt::Max
    };
    LEVELS[prompt as usize]
}

/// Every measure of each of a session's tasks.
pub fn of_session(session: &Session) -> Markup {
    let row = |step: &TaskStep| {
        let step = &step.record;
        let allowed = step
            .allowed_s
            .map(|seconds| format!(" of {seconds:.0} s"))
            .unwrap_or_default();
        let cells = [
            step.name.clone(),
            level(step).2.into(),
            step.wrong.to_string(),
            step.points.to_string(),
            words::seconds(Some(step.seconds)) + &allowed,
            format!("{:.1}", step.travel),
        ];
        cells.map(text).into()
    };
    let measured: Vec<&TaskRecord> = session
        .tasks
        .iter()
        .filter_map(|task| task.measures.as_ref())
        .collect();
    let total = |of: fn(&TaskRecord) -> f64| measured.iter().copied().map(of).sum::<f64>();
    html! {
        @for task in &session.tasks {
            section.long {
                h2 {
                    @if let Some(start) = &task.start { (words::capital(&start.name)) ": " (word(start.mode)) }
                    @else { (words::capital(&session.game)) }
                }
                (tiles(task))
                (table("steps", &["Step", "Help", "Wrong actions", "Points", "Time", "Travel"], task.steps.iter().map(row)))
                @if let Some(measures) = &task.measures { div.halves { (actions(measures)) (choices(measures)) } }
            }
        }
        @if measured.len() > 1 {
            p { "All tasks together: " (words::clock(total(|task| task.seconds))) ", and " (format!("{:.1}", total(|task| task.travel))) " screen widths of travel." }
        }
    }
}

fn tiles(task: &Task) -> Markup {
    let help_name = |help: Prompt| LEVELS[help as usize].2.to_lowercase();
    let points = match &task.measures {
        Some(measures) if task.is_complete() => {
            format!(
                "{} of {} points; {}",
                task.points(),
                measures.most_points,
                words::spaced(&task.ending())
            )
        }
        _ => format!(
            "{} after {}, with {} points",
            task.ending(),
            words::count(task.steps.len(), "step"),
            task.points()
        ),
    };
    let score = (
        task.score()
            .map_or(words::NOTHING.into(), |score| score.to_string()),
        "Task score",
        points,
    );
    let Some(measures) = &task.measures else {
        let help = match &task.start {
            Some(start) => (
                (start.help as u8).to_string(),
                "Level of help",
                format!("{}, at the start", help_name(start.help)),
            ),
            None => (words::NOTHING.into(), "Level of help", "unknown".into()),
        };
        return page::tiles(&[score, help]);
    };
    let [first_help, last_help] = measures.help;
    page::tiles(&[
        score,
        (
            format!("{} to {}", first_help as u8, last_help as u8),
            "Level of help",
            format!(
                "{}; {} ran out",
                help_name(last_help),
                words::count(measures.prompts, "wait")
            ),
        ),
        (
            words::clock(measures.seconds),
            "Time",
            format!("of {} allowed", words::clock(measures.allowed_s)),
        ),
        (
            format!("{:.1}", measures.travel),
            "Cursor's travel",
            format!("screen widths; {:.1} if direct", measures.direct_travel),
        ),
    ])
}

fn actions(task: &TaskRecord) -> Markup {
    let mut verbs = BTreeMap::<&str, [[u32; 2]; 2]>::new();
    for (who, counts) in [&task.child, &task.max].into_iter().enumerate() {
        for (verb, counts) in counts {
            verbs.entry(verb).or_default()[who] = *counts;
        }
    }
    let rows = verbs.iter().map(|(verb, counts)| {
        let mut row = vec![text(verb)];
        row.extend(counts.as_flattened().iter().map(text));
        row
    });
    html! { div {
        (table("actions", &["Action", "Correct", "Incorrect", "Max, as planned", "Max, helping"], rows))
        p.quiet { "Of the correct ones, " (task.auxiliary) " only led to a step and " (task.corrective) " put a mistake right. Of the incorrect ones, " (task.refused) " were refused." }
    } }
}

fn choices(task: &TaskRecord) -> Markup {
    let kinds = [
        ("In the room", task.in_room),
        ("On panels", task.on_panels),
        ("Keys", task.of_keys),
        ("Bubbles", [task.widgets, 0]),
    ];
    table(
        "choices",
        &["Choices", "Led to an action", "Did not"],
        kinds.map(|(kind, [led, not])| vec![text(kind), text(led), text(not)]),
    )
}

/// For each task, a grid of its steps against the times that the child has done it.
pub fn independence(sessions: &[&Session]) -> Markup {
    let mut tasks = BTreeMap::<&str, Vec<(&Session, &Task)>>::new();
    for session in sessions {
        for task in session.tasks.iter().filter(|task| is_the_childs(task)) {
            tasks
                .entry(name_of(task, session, sessions))
                .or_default()
                .push((session, task));
        }
    }
    html! {
        @for (name, times) in tasks.iter().take(20) {
            section.long {
                h2 { "Independence: " (name) }
                @if times.len() > MOST_COLUMNS { p { "These are the latest " (MOST_COLUMNS) " times." } }
                (grid(&times[times.len().saturating_sub(MOST_COLUMNS)..]))
                ul.legend { @for (class, mark, name) in LEVELS.into_iter().chain([APART]) { li { span class={ "level " (class) } { (mark) } " " (name) } } }
            }
        }
    }
}

/// Whether the child had steps to do in `task`. If its mode is unknown and Max did every step, it
/// was a demonstration.
fn is_the_childs(task: &Task) -> bool {
    match task.mode() {
        Some(mode) => mode != Mode::Demonstration && !task.steps.is_empty(),
        None => task
            .steps
            .iter()
            .any(|step| step.record.prompt != Prompt::Max),
    }
}

/// The name of `task`. If the log lost it, it is taken from the same game's task in another
/// session.
fn name_of<'a>(task: &'a Task, session: &'a Session, sessions: &[&'a Session]) -> &'a str {
    let same_game = sessions
        .iter()
        .filter(|other| other.game == session.game)
        .flat_map(|other| &other.tasks);
    let start = std::iter::once(task)
        .chain(same_game)
        .find_map(|task| task.start.as_ref());
    start.map_or(&session.game, |start| &start.name)
}

/// A table with a row for each step, and a column for each of the `times` that the task was done.
fn grid(times: &[(&Session, &Task)]) -> Markup {
    let mut heads = vec!["Step".to_owned()];
    for (session, task) in times {
        let test = if task.mode() == Some(Mode::Assessment) {
            " (test)"
        } else {
            ""
        };
        heads.push(format!("{}{test}", session.date().strftime("%-d %b")));
    }
    let heads: Vec<&str> = heads.iter().map(String::as_str).collect();

    let mut rows = Vec::new();
    for key in step_keys(times) {
        let mut row = vec![text(key.0)];
        for (_, task) in times {
            let step = task.steps.iter().find(|step| step_key(task, step) == key);
            row.push(html! {
                @if let Some(step) = step {
                    @let (class, mark, name) = level(&step.record);
                    span class={ "level " (class) } title=(name) { (mark) }
                }
            });
        }
        rows.push(row);
    }

    let mut scores = vec![text("Task score")];
    for (_, task) in times {
        scores.push(match task.score() {
            Some(score) => text(score),
            None if task.is_complete() => text(words::NOTHING),
            None => text(task.ending()),
        });
    }
    rows.push(scores);
    html! { div.steps { (table("independence", &heads, rows)) } }
}

/// The key of every step that any of `times` has, in the order of the task's text.
fn step_keys<'a>(times: &[(&Session, &'a Task)]) -> Vec<(&'a str, usize)> {
    let mut numbers = BTreeMap::new();
    for &(_, task) in times {
        for step in &task.steps {
            numbers.insert(step_key(task, step), step.record.number);
        }
    }
    let mut keys: Vec<_> = numbers.keys().copied().collect();
    keys.sort_by_key(|key| numbers[key]);
    keys
}

/// Identifies a step across sessions: its name, and how many steps of that name come before it in
/// the task.
fn step_key<'a>(task: &Task, step: &'a TaskStep) -> (&'a str, usize) {
    let step = &step.record;
    let records = task.steps.iter().map(|other| &other.record);
    let earlier = records.filter(|other| other.name == step.name && other.number < step.number);
    (&step.name, earlier.count())
}
