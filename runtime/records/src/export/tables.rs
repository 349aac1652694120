//! The tables, declared once for every format and for the data dictionary.
//!
//! Every number is whole, since a decimal point is a thousands separator in half the world's
//! spreadsheets.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::session::RemarkKind;
use crate::{Correction, Session, Task, Trial, word};

pub(super) struct Table {
    pub name: &'static str,
    pub columns: Vec<Column>,
    /// How many of the first columns make up the primary key.
    pub key: usize,
    pub rows: Vec<Vec<Value>>,
}

impl Table {
    /// Whether each row belongs to a session. Otherwise it belongs to a child.
    pub fn is_of_sessions(&self) -> bool {
        self.columns[0].name == "session"
    }
}

/// The IDs that the tables need and that a log may not hold.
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

/// Declares a table from the pattern of its rows, and for each column its name, kind, value and
/// meaning.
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

// This comes after the macro, which it uses.
mod evidence;

pub(super) use self::evidence::JudgedGoals;

/// Every table. That of the sessions comes first, because most of the others refer to it.
pub(super) fn all(sessions: &[Session], goals: &[JudgedGoals], clinic: &ClinicIds) -> Vec<Table> {
    let parts = [
        of_trials,
        of_corrections,
        of_notes,
        of_tasks,
        of_steps,
        of_objectives,
        evidence::of_measures,
        evidence::of_scores,
        of_waits,
    ];
    [of_sessions(sessions, clinic)]
        .into_iter()
        .chain(parts.map(|table| table(sessions)))
        .chain([evidence::of_goals(goals), evidence::of_goal_days(goals)])
        .collect()
}

fn of_sessions(sessions: &[Session], clinic: &ClinicIds) -> Table {
    table! { "sessions", key 1, for session in sessions.iter();
        session: Text = session.id, "The session's ID, which no other kiosk gives";
        kiosk: Text = session.kiosk.as_deref().unwrap_or(&clinic.kiosk), "The kiosk that it was played on";
        child: Text = session.child, "The child's pseudonym on the kiosk that made the export, or guest";
        date: Date = session.date(), "The day, by the kiosk's clock";
        time: Time = session.local_start.strftime("%T").to_string(), "When it began, by the kiosk's clock";
        started: Moment = session.start, "The same in UTC";
        clock_was_behind: Truth = session.after.is_some(), "An earlier session has a later date, so one of the two is wrong";
        game: Text = session.game, "The game's name";
        game_hash: Text = session.game_hash, "Changes whenever the game does";
        simulated: Truth = session.simulated, "No real child played. Leave these out of any analysis";
        therapist: Text = session.details.therapist, "Who ran it";
        minutes: Whole = session.minutes().round() as i64, "As the therapist entered them, or else the length of play without pauses, rounded";
        length_s: Whole = session.length_s.round() as i64, "The length of play in seconds";
        ending: Text = session.status(), "The game's reason for ending, or cut short, or playing";
        trials: Whole = session.trials.len(), "How many rows it has in the trials table";
        note: Text = session.details.note, "The therapist's note. The child's name is replaced by {name}, and another child's by {child}";
        profile: Text = session.profile.to_string(), "The settings in force, as JSON";
        judge: Text = session.judge, "The version of the judge";
        revision: Whole = session.revision, "Rises with every line added to the log";
        child_identity: Text = clinic.identities.get(&session.child), "The same for one child on every kiosk. Group by it in a shared database, where two children can have one pseudonym";
        duration_ms: Whole = thousandths(session.minutes() * 60.0), "The minutes before they were rounded";
        start_level: Whole = session.start_level(), "The level of each first try. Above 1, no try in the session can be unprompted";
        visit: Text = session.visit, "The same for each session of one visit";
        group_id: Text = session.group.as_ref().map(|group| &group.id), "The same for the sessions of children who played one game together, and otherwise random. Empty if the child played alone";
        player: Whole = session.group.as_ref().map(|group| group.player), "In a group, the child's place from the screen's left, from 1";
        players: Whole = session.group.as_ref().map(|group| group.players), "In a group, how many places there were. An adult partner has one";
    }
}

fn of_trials(sessions: &[Session]) -> Table {
    table! { "trials", key 2, for (session, trial @ Trial { logged, .. }) in trials(sessions);
        session: Text = session.id, "The session's ID";
        trial: Whole = logged.number, "Its place in the session, from 1";
        child: Text = session.child, "The child's pseudonym, or guest";
        date: Date = session.date(), "The session's day";
        game: Text = session.game, "The game's name";
        simulated: Truth = session.simulated, "No real child played";
        posture: Text = logged.posture, "The posture or movement, or the script's label";
        kinds: Text = logged.kinds.join(" "), "Its kinds, with spaces between them";
        level: Whole = logged.level, "The level of help, where 1 is none. Each miss raises it";
        outcome: Text = word(trial.outcome), "matched, missed, unscorable, interrupted or skipped, after any correction";
        score: Whole = trial.score, "2 correct, 1 approximate, 0 missed, after any correction";
        helped: Truth = trial.helped, "An adult helped";
        counts: Truth = trial.counts(), "Matched or missed, and not helped. Only these say what the child can do alone";
        unprompted: Truth = trial.is_unprompted(), "It counts, and was matched at level 1 before anything glowed, and in a task with no instruction";
        by_therapist: Truth = logged.by_therapist, "The therapist's key, and not the judge, closed it as matched";
        corrected: Truth = !trial.corrections.is_empty(), "It has rows in the corrections table";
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
        hinted: Truth = trial.glowed(), "A limb or a thing did glow";
        in_view_pct: Whole = percent(logged.in_view), "How much of it the camera could see";
        ended_ms: Whole = thousandths(trial.t), "When it closed, from the session's start";
        length_ms: Whole = thousandths(logged.length_s), "How long it lasted";
        step_prompt: Text = trial.prompt, "For a try at a task's step, the most help that the step had been given: none, instruction, hint, errorless or max";
        instead: Text = logged.instead, "For a trial that was logged as missed, another posture or movement that the child did in it";
        held_ms: Whole = logged.held_s.map(thousandths), "The longest hold of the posture. Outside a timed hold, a trial closes as soon as the profile's time to hold is reached";
        to_hold_ms: Whole = logged.to_hold_s.map(thousandths), "In a timed hold, how long was asked for";
        steps: Text = Some(logged.steps.join(" ")).filter(|steps| !steps.is_empty()), "The postures and movements of a sequence or of following along, with spaces between them";
        steps_asked: Whole = logged.steps_done.map(|_| logged.steps.len()), "How many steps the sequence had";
        steps_done: Whole = logged.steps_done, "How many of them were done in order";
        similarity_pct: Whole = logged.similarity.map(percent), "In following along, 0 is standing still, 100 is a perfect copy, and 50 the least that is matched";
        lag_ms: Whole = logged.lag_s.map(thousandths), "In following along, how far the child was behind Max; below 0 if they were ahead";
        first_try: Truth = trial.is_first_try(), "It counts, and is the first try at its posture. Unprompted success is a share of these";
        delay_ms: Whole = logged.delay_s.map(thousandths), "Under time delay, how long a first try was to wait before help";
        reach_mm: Whole = logged.reach_cm.map(tenths), "For a target that was reached for, how far it was from the shoulder";
        asked_side: Text = logged.asked_side, "In a timed hold on a named side, the child's own side that was to lead. On one leg, it is the leg that is lifted";
        movement: Text = logged.movement, "The movement that the game's script counted";
        repetitions: Whole = logged.repetitions, "How often the child did it in this trial";
    }
}

fn of_waits(sessions: &[Session]) -> Table {
    let rows = sessions
        .iter()
        .flat_map(|session| (1..).zip(&session.waits).map(move |wait| (session, wait)));
    table! { "waits", key 2, for (session, (place, wait)) in rows;
        session: Text = session.id, "The session's ID";
        wait: Whole = place as u32, "Its place among the turns of others that the child waited through, from 1";
        child: Text = session.child, "The child's pseudonym, or guest";
        date: Date = session.date(), "The session's day";
        game: Text = session.game, "The game's name";
        simulated: Truth = session.simulated, "No real child played";
        ended_ms: Whole = thousandths(wait.t), "When the other's turn ended, from the session's start";
        length_ms: Whole = thousandths(wait.seconds), "How long the child waited";
        out_of_turn: Truth = wait.went_out_of_turn, "The child did what was asked of the other player. It is never a miss";
    }
}

fn of_corrections(sessions: &[Session]) -> Table {
    let rows = trials(sessions).flat_map(|(session, trial)| {
        (1..)
            .zip(&trial.corrections)
            .map(move |correction| (session, correction))
    });
    table! { "corrections", key 3, for (session, (place, correction @ Correction { trial, .. })) in rows;
        session: Text = session.id, "The session's ID";
        trial: Whole = trial, "The trial's place in the session";
        correction: Whole = place as u32, "Its place among that trial's corrections, from 1";
        made: Moment = correction.at, "When it was made, in UTC";
        made_by: Text = correction.by, "Who made it";
        outcome: Text = correction.outcome, "The new outcome, if it gave one";
        score: Whole = correction.score, "The new score, if it gave one";
        helped: Truth = correction.helped, "Whether an adult helped, if it said";
        why: Text = correction.why, "The reason given";
    }
}

fn of_notes(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        let notes = session
            .remarks
            .iter()
            .filter(|remark| matches!(remark.kind, RemarkKind::Note { .. }));
        (1..).zip(notes).map(move |note| (session, note))
    });
    table! { "notes", key 2, for (session, (place, note)) in rows;
        session: Text = session.id, "The session's ID";
        note: Whole = place as u32, "Its place among the notes that the game's script made, from 1";
        at_ms: Whole = thousandths(note.t), "When, from the session's start";
        label: Text = note.text, "The script's label";
        value: Text = note.value(), "The script's value";
    }
}

fn of_tasks(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        (1..)
            .zip(&session.tasks)
            .map(move |(place, task)| (session, place, task, task.measures.as_ref()))
    });
    let total = |by_verb: &BTreeMap<String, [u32; 2]>, column: usize| {
        by_verb.values().map(|counts| counts[column]).sum::<u32>()
    };
    table! { "tasks", key 2, for (session, place, task, measures) in rows;
        session: Text = session.id, "The session's ID";
        task: Whole = place as u32, "Its place in the session, from 1";
        name: Text = task.start.as_ref().map_or(&session.game, |start| &start.name), "The routine";
        mode: Text = task.mode(), "demonstration, practice or assessment";
        ending: Text = task.ending(), "finished, out-of-time, spoiled or stopped; or cut short, and then what was not measured is empty";
        first_help: Text = task.start.as_ref().map(|start| start.help), "The help at its start: none, instruction, hint or errorless, or max in a demonstration";
        last_help: Text = measures.map(|record| record.help[1]), "The same at its end";
        score: Whole = task.score().map(|score| score.round() as i64), "From 0 to 100, by the task's own formula, after any correction. A task that was stopped has none";
        correct: Whole = measures.map(|record| total(&record.child, 0)), "The child's correct actions";
        wrong: Whole = measures.map(|record| total(&record.child, 1)), "Their incorrect ones, whether or not they were refused";
        prompts: Whole = measures.map(|record| record.prompts), "Waits that ran out";
        length_ms: Whole = measures.map(|record| thousandths(record.seconds)), "The time taken, without that for which Max spoke or the child was away";
        allowed_ms: Whole = measures.map(|record| thousandths(record.allowed_s)), "The time allowed";
        most_points_hundredths: Whole = most_points(task).map(percent), "What the steps that were the child's to do could have earned. Empty if it was stopped";
        travel_pct: Whole = measures.map(|record| percent(record.travel)), "How far the hand cursor went, where 100 is the screen's width";
        direct_travel_pct: Whole = measures.map(|record| percent(record.direct_travel)), "The same for a straight line through the right choices";
        auxiliary: Whole = measures.map(|record| record.auxiliary), "Correct actions that only led to a step";
        corrective: Whole = measures.map(|record| record.corrective), "Correct actions that put a mistake right";
        refused: Whole = measures.map(|record| record.refused), "Incorrect actions that were not carried out";
        actions: Text = measures.map(|record| json!({"child": record.child, "max": record.max}).to_string()), "As JSON, for each verb: the child's correct and incorrect actions, and Max's planned and helping ones";
        choices: Text = measures.map(|record| json!({"room": record.in_room, "panels": record.on_panels, "keys": record.of_keys, "bubbles": [record.widgets, 0]}).to_string()), "As JSON, for each kind of choice: those that led to an action, and those that did not";
    }
}

fn of_steps(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        let steps = (1..)
            .zip(&session.tasks)
            .flat_map(|(place, task)| task.steps.iter().map(move |step| (place, &step.record)));
        (1..).zip(steps).map(move |step| (session, step))
    });
    table! { "steps", key 2, for (session, (place, (task, record))) in rows;
        session: Text = session.id, "The session's ID";
        step: Whole = place as u32, "Its place among the session's steps, in the order in which they were done";
        task: Whole = task as u32, "Its task's place in the session";
        number: Whole = record.number, "Its place in the task's text";
        name: Text = record.name, "The step";
        prompt: Text = record.prompt, "The most help given: none, instruction, hint, errorless or max";
        by_child: Truth = record.by_child, "The child did it, with no adult's help, after any correction";
        excused: Truth = record.is_excused, "It was not theirs to do, or was skipped, ruled out or unscorable, or an adult helped";
        wrong: Whole = record.wrong, "Incorrect actions since the step before";
        length_ms: Whole = thousandths(record.seconds), "The time taken since the step before";
        points_hundredths: Whole = percent(record.points), "What it earned, after any correction";
        step_allowed_ms: Whole = record.allowed_s.map(thousandths), "The time allowed for it, if the task sets one";
        step_travel_pct: Whole = percent(record.travel), "How far the hand cursor went since the step before, where 100 is the screen's width";
    }
}

fn of_objectives(sessions: &[Session]) -> Table {
    let rows = sessions.iter().flat_map(|session| {
        session
            .plan
            .iter()
            .flat_map(|plan| &plan.objectives)
            .map(move |aim| (session, aim))
    });
    table! { "objectives", key 2, for (session, (name, aim)) in rows;
        session: Text = session.id, "A planned session's ID";
        objective: Text = name, "One of the game's objectives";
        goal_pct: Whole = aim.goal.map(|goal| percent(goal / 10.0)), "How much of it the therapist asked for, where 100 is a goal of 10";
        skill_hundredths: Whole = percent(aim.skill), "The skill that it was planned for, from 100 to 500";
        wanted_hundredths: Whole = aim.desired.map(percent), "The intensity that the goal and the skill called for";
        planned_hundredths: Whole = percent(aim.achieved), "The intensity that the plan gave it";
    }
}

fn trials(sessions: &[Session]) -> impl Iterator<Item = (&Session, &Trial)> {
    sessions
        .iter()
        .flat_map(|session| session.trials.iter().map(move |trial| (session, trial)))
}

/// What the task could have earned. A task that did not reach its own end has no such figure.
fn most_points(task: &Task) -> Option<f64> {
    if !task.is_complete() {
        return None;
    }
    Some(task.measures.as_ref()?.most_points)
}

fn tenths(value: f64) -> i64 {
    (value * 10.0).round() as i64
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
