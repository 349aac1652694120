//! The tables, declared once for every format and for the data dictionary.
//!
//! Every number is whole, since a decimal point is a thousands separator in half the world's spreadsheets.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::session::Remark;
use crate::{Correction, Session, Trial, word};

pub(super) struct Table {
    pub name: &'static str,
    pub columns: Vec<Column>,
    /// The first so many columns name a row.
    pub key: usize,
    pub rows: Vec<Vec<Value>>,
}

/// What the tables say that no log does.
pub(super) struct ClinicIds {
    pub kiosk: String,
    /// Each child's identity, by their ID.
    pub identities: BTreeMap<String, String>,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub name: &'static str,
    pub kind: Kind,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Text,
    Whole,
    Truth,
    Date,
    Time,
    Moment,
}

/// Declares a table from the pattern of its rows, and for each column its name, kind, value and meaning.
macro_rules! table {
    ($name:literal, key $key:literal, for $row:pat in $rows:expr; $($column:ident: $kind:ident = $value:expr, $meaning:literal;)*) => {
        Table {
            name: $name,
            columns: vec![$(Column { name: stringify!($column), kind: Kind::$kind, meaning: $meaning }),*],
            key: $key,
            rows: $rows.map(|$row| vec![$(json!($value)),*]).collect(),
        }
    };
}

/// Sessions first, then what belongs to them.
pub(super) fn all(sessions: &[Session], clinic: &ClinicIds) -> Vec<Table> {
    let parts = [
        of_trials,
        of_corrections,
        of_notes,
        of_tasks,
        of_steps,
        of_objectives,
    ];
    [of_sessions(sessions, clinic)]
        .into_iter()
        .chain(parts.map(|table| table(sessions)))
        .collect()
}

fn of_sessions(sessions: &[Session], clinic: &ClinicIds) -> Table {
    table! { "sessions", key 1, for it in sessions.iter();
        session: Text = it.id, "The session's ID, which no other kiosk gives";
        kiosk: Text = it.kiosk.as_deref().unwrap_or(&clinic.kiosk), "The kiosk that it was played on";
        child: Text = it.child, "The child's pseudonym on the kiosk that made the export, or guest";
        date: Date = it.date(), "The day, by the kiosk's clock";
        time: Time = it.local_start.strftime("%T").to_string(), "When it began, by the kiosk's clock";
        started: Moment = it.start, "The same in UTC";
        clock_was_behind: Truth = it.after.is_some(), "An earlier session has a later date, so one of the two is wrong";
        game: Text = it.game, "The game's name";
        game_hash: Text = it.game_hash, "Changes whenever the game does";
        simulated: Truth = it.simulated, "No real child played. Leave these out of any analysis";
        therapist: Text = it.details.therapist, "Who ran it";
        minutes: Whole = it.minutes().round() as i64, "As the therapist entered them, or else the length of play without pauses, rounded";
        length_s: Whole = it.length_s.round() as i64, "The length of play in seconds";
        ending: Text = it.status(), "The game's reason for ending, or cut short, or playing";
        trials: Whole = it.trials.len(), "How many rows it has in the trials table";
        note: Text = it.details.note, "The therapist's note. The child's name is replaced by {name}, and another child's by {child}";
        profile: Text = it.profile.to_string(), "The settings in force, as JSON";
        judge: Text = it.judge, "The version of the judge";
        revision: Whole = it.revision, "Rises with every line added to the log";
        child_identity: Text = clinic.identities.get(&it.child), "The same for one child on every kiosk. Group by it in a shared database, where two children can have one pseudonym";
        duration_ms: Whole = thousandths(it.minutes() * 60.0), "The minutes before they were rounded";
        start_level: Whole = it.start_level(), "The level of each first try. Above 1, no try in the session can be unprompted";
    }
}

fn of_trials(sessions: &[Session]) -> Table {
    table! { "trials", key 2, for (session, it @ Trial { logged, .. }) in trials(sessions);
        session: Text = session.id, "The session's ID";
        trial: Whole = logged.number, "Its place in the session, from 1";
        child: Text = session.child, "The child's pseudonym, or guest";
        date: Date = session.date(), "The session's day";
        game: Text = session.game, "The game's name";
        simulated: Truth = session.simulated, "No real child played";
        posture: Text = logged.posture, "The posture or movement, or the script's label";
        kinds: Text = logged.kinds.join(" "), "Its kinds, with spaces between them";
        level: Whole = logged.level, "The try. Each one after the first gives more help";
        outcome: Text = word(it.outcome), "matched, missed, unscorable, interrupted or skipped, after any correction";
        score: Whole = it.score, "2 correct, 1 approximate, 0 missed, after any correction";
        helped: Truth = it.helped, "An adult helped";
        counts: Truth = it.counts(), "Matched or missed, and not helped. Only these say what the child can do alone";
        unprompted: Truth = it.is_unprompted(), "It counts, and was matched at level 1 before anything glowed, and in a task with no instruction";
        by_therapist: Truth = logged.by_therapist, "The therapist's key, and not the judge, closed it as matched";
        corrected: Truth = !it.corrections.is_empty(), "It has rows in the corrections table";
        logged_outcome: Text = word(logged.outcome), "The outcome as play logged it";
        logged_score: Whole = logged.score, "The score as play logged it";
        reason: Text = logged.reason, "Why it was unscorable, interrupted or skipped";
        quality_pct: Whole = logged.quality.map(percent), "100 is the pose exactly, and 50 the least that is accepted";
        response_ms: Whole = logged.response_s.map(thousandths), "From the end of the demonstration to the start of the hold. It is 0, and in no median, if the child began sooner";
        side: Text = logged.side, "The child's own side that did it: left, right or both";
        imitation: Text = logged.imitation, "mirrored or anatomical";
        limb: Text = logged.limb, "The limb that was most wrong";
        shown: Text = logged.shown, "static, animated, none (from memory) or script";
        spoken: Truth = logged.spoken, "Max spoke during it";
        hints: Text = logged.hints, "What the child's figure was set to show: none, glow or guide";
        hinted: Truth = it.glowed(), "A limb or a thing did glow";
        in_view_pct: Whole = percent(logged.in_view), "How much of it the camera could see";
        ended_ms: Whole = thousandths(it.t), "When it closed, from the session's start";
        length_ms: Whole = thousandths(logged.length_s), "How long it lasted";
        step_prompt: Text = it.prompt, "For a try at a task's step, the most help that the step had been given: none, instruction, hint, errorless or max";
    }
}

fn of_corrections(sessions: &[Session]) -> Table {
    let rows = trials(sessions)
        .flat_map(|(session, trial)| (1..).zip(&trial.corrections).map(move |it| (session, it)));
    table! { "corrections", key 3, for (session, (place, it @ Correction { trial, .. })) in rows;
        session: Text = session.id, "The session's ID";
        trial: Whole = trial, "The trial's place in the session";
        correction: Whole = place as u32, "Its place among that trial's corrections, from 1";
        made: Moment = it.at, "When it was made, in UTC";
        made_by: Text = it.by, "Who made it";
        outcome: Text = it.outcome, "The new outcome, if it gave one";
        score: Whole = it.score, "The new score, if it gave one";
        helped: Truth = it.helped, "Whether an adult helped, if it said";
        why: Text = it.why, "The reason given";
    }
}

fn of_notes(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        (1..)
            .zip(
                session
                    .remarks
                    .iter()
                    .filter(|remark| remark.event == "note"),
            )
            .map(move |it| (session, it))
    });
    table! { "notes", key 2, for (session, (place, Remark { t, text, value, .. })) in rows;
        session: Text = session.id, "The session's ID";
        note: Whole = place as u32, "Its place among the notes that the game's script made, from 1";
        at_ms: Whole = thousandths(*t), "When, from the session's start";
        label: Text = text, "The script's label";
        value: Text = value.as_str().map_or_else(|| value.to_string(), str::to_owned), "The script's value";
    }
}

fn of_tasks(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        (1..)
            .zip(&session.tasks)
            .map(move |(place, task)| (session, place, task, task.measures.as_ref()))
    });
    let total = |by_verb: &BTreeMap<String, [u32; 2]>, column: usize| {
        by_verb.values().map(|it| it[column]).sum::<u32>()
    };
    table! { "tasks", key 2, for (session, place, task, measures) in rows;
        session: Text = session.id, "The session's ID";
        task: Whole = place as u32, "Its place in the session, from 1";
        name: Text = task.start.as_ref().map_or(&session.game, |start| &start.name), "The routine";
        mode: Text = task.mode(), "demonstration, practice or assessment";
        ending: Text = task.ending(), "finished, out-of-time, spoiled or stopped; or cut short, and then what was not measured is empty";
        first_help: Text = task.start.as_ref().map(|start| start.help), "The help at its start: none, instruction, hint or errorless, or max in a demonstration";
        last_help: Text = measures.map(|it| it.help[1]), "The same at its end";
        score: Whole = task.score().map(|score| score.round() as i64), "From 0 to 100, by the task's own formula, after any correction. A task that was stopped has none";
        correct: Whole = measures.map(|it| total(&it.child, 0)), "The child's correct actions";
        wrong: Whole = measures.map(|it| total(&it.child, 1)), "Their incorrect ones, whether or not they were refused";
        prompts: Whole = measures.map(|it| it.prompts), "Waits that ran out";
        length_ms: Whole = measures.map(|it| thousandths(it.seconds)), "The time taken, without that for which Max spoke or the child was away";
        allowed_ms: Whole = measures.map(|it| thousandths(it.allowed_s)), "The time allowed";
        most_points_hundredths: Whole = measures.filter(|_| task.is_complete()).map(|it| percent(it.most_points)), "What the steps that were the child's to do could have earned. Empty if it was stopped";
        travel_pct: Whole = measures.map(|it| percent(it.travel)), "How far the hand cursor went, where 100 is the screen's width";
        direct_travel_pct: Whole = measures.map(|it| percent(it.direct_travel)), "The same for a straight line through the right choices";
        auxiliary: Whole = measures.map(|it| it.auxiliary), "Correct actions that only led to a step";
        corrective: Whole = measures.map(|it| it.corrective), "Correct actions that put a mistake right";
        refused: Whole = measures.map(|it| it.refused), "Incorrect actions that were not carried out";
        actions: Text = measures.map(|it| json!({"child": it.child, "max": it.max}).to_string()), "As JSON, for each verb: the child's correct and incorrect actions, and Max's planned and helping ones";
        choices: Text = measures.map(|it| json!({"room": it.in_room, "panels": it.on_panels, "keys": it.of_keys, "bubbles": [it.widgets, 0]}).to_string()), "As JSON, for each kind of choice: those that led to an action, and those that did not";
    }
}

fn of_steps(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        let steps = (1..)
            .zip(&session.tasks)
            .flat_map(|(place, task)| task.steps.iter().map(move |step| (place, &step.record)));
        (1..).zip(steps).map(move |step| (session, step))
    });
    table! { "steps", key 2, for (session, (place, (task, it))) in rows;
        session: Text = session.id, "The session's ID";
        step: Whole = place as u32, "Its place among the session's steps, in the order in which they were done";
        task: Whole = task as u32, "Its task's place in the session";
        number: Whole = it.number, "Its place in the task's text";
        name: Text = it.name, "The step";
        prompt: Text = it.prompt, "The most help given: none, instruction, hint, errorless or max";
        by_child: Truth = it.by_child, "The child did it, with no adult's help, after any correction";
        excused: Truth = it.is_excused, "It was not theirs to do, or was skipped, ruled out or unscorable, or an adult helped";
        wrong: Whole = it.wrong, "Incorrect actions since the step before";
        length_ms: Whole = thousandths(it.seconds), "The time taken since the step before";
        points_hundredths: Whole = percent(it.points), "What it earned, after any correction";
        step_allowed_ms: Whole = it.allowed_s.map(thousandths), "The time allowed for it, if the task sets one";
        step_travel_pct: Whole = percent(it.travel), "How far the hand cursor went since the step before, where 100 is the screen's width";
    }
}

fn of_objectives(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        session
            .plan
            .iter()
            .flat_map(|plan| &plan.objectives)
            .map(move |it| (session, it))
    });
    table! { "objectives", key 2, for (session, (name, it)) in rows;
        session: Text = session.id, "A planned session's ID";
        objective: Text = name, "One of the game's objectives";
        goal_pct: Whole = it.goal.map(|goal| percent(goal / 10.0)), "How much of it the therapist asked for, where 100 is a goal of 10";
        skill_hundredths: Whole = percent(it.skill), "The skill that it was planned for, from 100 to 500";
        wanted_hundredths: Whole = it.desired.map(percent), "The intensity that the goal and the skill called for";
        planned_hundredths: Whole = percent(it.achieved), "The intensity that the plan gave it";
    }
}

fn trials(sessions: &[Session]) -> impl Iterator<Item = (&Session, &Trial)> {
    sessions
        .iter()
        .flat_map(|session| session.trials.iter().map(move |trial| (session, trial)))
}

fn percent(share: f64) -> i64 {
    (share * 100.0).round() as i64
}

fn thousandths(seconds: f64) -> i64 {
    (seconds * 1000.0).round() as i64
}

/// One row for each column of `tables`.
pub(super) fn dictionary(tables: &[Table]) -> Table {
    let rows = tables
        .iter()
        .flat_map(|table| table.columns.iter().map(|column| (table.name, column)));
    table! { "dictionary", key 2, for (table, column) in rows;
        table: Text = table, "The table's name";
        column: Text = column.name, "The column's name";
        kind: Text = column.kind, "text, whole (a number), truth (1 or 0 in CSV), date, time or moment";
        meaning: Text = column.meaning, "What it holds";
        format: Whole = super::FORMAT, "The version of the export's layout";
    }
}
