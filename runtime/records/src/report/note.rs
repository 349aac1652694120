//! The progress note: plain text about one visit, to paste into a clinic's own records.
//!
//! Apart from what users have typed, it has only ASCII, which no records system garbles.

use std::collections::BTreeMap;

use body::Side;
use game::{Praise, Profile, Prompting};
use jiff::civil::Date;
use measures::{Direction, Reach};

use super::words::{self, count, list};
use super::{Context, facts, goals, groups, judges, long_trials};
use crate::translation::in_english;
use crate::{
    Apart, Attendance, Bend, DataFolder, Ending, Error, Filter, Goal, Help, Measure, Session,
    Standing, Tally, word,
};

/// The note on the whole of the visit in which `session` was played. Goals stand as they did at the
/// visit's end.
pub fn progress_note(
    data: &DataFolder,
    session: &Session,
    context: &Context,
) -> Result<String, Error> {
    let found = data.sessions(&Filter {
        child: Some(session.child.clone()),
        simulated: Some(session.simulated),
        ..Filter::default()
    })?;
    let mut history = found.sessions;
    // A session can be named by a path outside the data folder.
    if !history.iter().any(|other| other.id == session.id) {
        history = vec![session.clone()];
    }
    let is_of_visit = |other: &Session| {
        other.id == session.id || (other.visit.is_some() && other.visit == session.visit)
    };
    history.truncate(history.iter().rposition(is_of_visit).unwrap_or_default() + 1);
    let history: Vec<&Session> = history.iter().collect();
    let played: Vec<&Session> = history
        .iter()
        .copied()
        .filter(|it| is_of_visit(it))
        .collect();

    let names = data.name_filter();
    let retell = |it: &&Session| names.for_reader(Session::clone(it), context.with_names);
    let retold: Vec<Session> = played.iter().map(retell).collect();
    let visit = Attendance {
        sessions: retold.iter().collect(),
    };
    let child = data.readable_child(&session.child);
    let who = words::who(&session.child, child.as_ref(), context);
    let day = history[history.len() - 1].date();

    Ok(in_english(|| {
        let mut goals = Vec::new();
        let all_goals = child.iter().flat_map(|child| &child.goals);
        let begun: Vec<Goal> = all_goals
            .map(|goal| goal.as_on(day))
            .filter(|goal| goal.from.is_none_or(|from| from <= day))
            .collect();
        for (goal, number) in begun.iter().zip(1..) {
            let shown = names.retold_goal(goal, &session.child, context.with_names);
            let standing = goal.standing(&history, day);
            let today = today(goal, &standing, &played, day);
            let lines = if begun.len() > goals::MOST_GOALS_IN_FULL {
                format!("{}\nToday: {today}.", goals::in_brief(&shown, &standing))
            } else {
                goal_in_full(&shown, &standing, &today)
            };
            goals.push(format!(
                "{number}. {}: {}",
                shown.name,
                in_plain_signs(&lines)
            ));
        }
        if goals.is_empty() {
            goals.push("None set.".into());
        } else {
            goals.extend(judges::sentence(&history));
        }
        let mut teaching: Vec<String> = played.iter().map(|it| teaching(it)).collect();
        teaching.dedup();
        let teaching = format!("Teaching: {}.", teaching.join(". Then: "));
        let teaching = names.retold_text(&teaching, &session.child, context.with_names);
        let tally = visit.tally();
        let sections = [
            heading(&who, &visit),
            format!("Played: {}.\n{teaching}", activities(&visit)),
            section("Goals", goals),
            section("Performance", performance(&visit, &tally)),
            section("Movement", movement(&visit)),
            section(
                "Set apart",
                set_apart(&visit, &tally, found.unreadable.len()),
            ),
            section("Therapist's note", own_notes(&visit)),
            "Scored by camera in Playwall, which is not a diagnostic test.\n".into(),
        ];
        let filled = sections.into_iter().filter(|text| !text.is_empty());
        filled.collect::<Vec<_>>().join("\n\n")
    }))
}

/// A title with its lines, or nothing if there are none.
fn section(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{title}:\n{}", lines.join("\n"))
}

fn heading(who: &str, visit: &Attendance) -> String {
    let first = visit.first();
    let mut lines = vec![format!("Progress note: {who}")];
    if first.simulated {
        lines.push("Simulated, with no real child.".into());
    }
    let doubt = match first.after {
        Some(_) => " (clock in doubt)",
        None => "",
    };
    lines.push(format!("Date: {}{doubt}", super::page::when(first)));
    lines.push(format!("Time played: {}", words::minutes(visit.minutes())));
    let therapists = visit.therapists();
    lines.push(match therapists[..] {
        [] => "Therapist: not entered".into(),
        _ => format!("Therapist: {}", therapists.join(", ")),
    });
    lines.join("\n")
}

/// Each game with its minutes, and how it ended if that was out of the ordinary.
fn activities(visit: &Attendance) -> String {
    let activity = |game: &str| {
        let sessions = || visit.sessions.iter().filter(|session| session.game == game);
        let minutes: f64 = sessions().map(|it| it.minutes()).sum();
        let mut parts = vec![format!("{minutes:.1} min")];
        parts.extend(sessions().filter_map(|session| words::group(session)));
        for session in sessions().filter(|session| !has_usual_ending(session)) {
            parts.push(facts::ending(session).replacen("Ended", "ended", 1));
        }
        parts.dedup();
        format!("{game} ({})", parts.join("; "))
    };
    list(&visit.games().into_iter().map(activity).collect::<Vec<_>>())
}

/// Whether the game came to its own end, or to the end of the time that it was given.
fn has_usual_ending(session: &Session) -> bool {
    matches!(&session.ending, Ending::Ended(reason) if reason == "finished")
}

/// The prompting that was in force, and each other setting that was not the usual one.
fn teaching(session: &Session) -> String {
    let Ok(profile) = serde_json::from_value::<Profile>(session.profile.clone()) else {
        return "the settings are those of another version of Playwall".into();
    };
    let usual = Profile::default();
    let mut parts = vec![format!("{} prompting", word(profile.prompting))];
    if profile.start_level > 1 && profile.prompting != Prompting::TimeDelay {
        parts.push(format!("starting at help level {}", profile.start_level));
    }
    parts.push(format!("{} s to answer", profile.wait_s));
    match profile.praise {
        Praise::Usual => {}
        Praise::None => parts.push("no praise".into()),
        praise => parts.push(format!("{} praise", word(praise))),
    }
    if let Some(mix) = profile.mix {
        parts.push(format!("{:.0}% mastered postures", mix * 100.0));
    }
    if let Some(arm) = profile.work_arm {
        parts.push(format!("arm to work: {}", arm.name()));
    }
    if profile.tolerance != usual.tolerance {
        parts.push(format!("tolerance {}", profile.tolerance));
    }
    if profile.seated {
        parts.push("seated".into());
    }
    for &limb in &profile.leave_out {
        parts.push(format!("{} left out", words::limb(limb)));
    }
    if !profile.forbid.is_empty() {
        parts.push(format!(
            "never shown: {}",
            words::spaced(&list(&profile.forbid))
        ));
    }
    if profile.calm {
        parts.push("calm mode".into());
    }
    parts.join("; ")
}

/// The goal's figure for the day, and the help that was given in the visit's sessions, `played`.
fn today(goal: &Goal, standing: &Standing, played: &[&Session], day: Date) -> String {
    let mut today = match standing.days.last().filter(|last| last.date == day) {
        None => "not measured".into(),
        Some(last) => {
            let figure = last
                .share
                .map_or(goal.measure.format(last.value), words::share);
            let source = match goal.standing(played, day).days.last() {
                None => " (from earlier play today, not this visit)",
                Some(own) if (own.value, own.share) != (last.value, last.share) => {
                    " (with earlier play today)"
                }
                Some(_) => "",
            };
            let verdict = match last.apart {
                _ if last.is_met => "target met",
                Some(Apart::Leaned) => "with more lean than the goal allows",
                _ => "target not met",
            };
            format!("{figure}{source}, {verdict}")
        }
    };
    let given = goal.help_given(played);
    if !given.is_empty() {
        today += &format!(". {}", help_given(&given));
    }
    today
}

fn goal_in_full(goal: &Goal, standing: &Standing, today: &str) -> String {
    // A baseline that was not typed is still forming while today is one of its days.
    let baseline = match standing.baseline.map(|it| goal.measure.format(it)) {
        Some(typed) if goal.baseline.is_some() => format!(" Baseline: {typed}."),
        Some(mean) if standing.days.len() > 3 => format!(" Baseline (first 3 days): {mean}."),
        _ => String::new(),
    };
    format!(
        "{}{baseline}\nToday: {today}.\nStatus: {}",
        goal.sentence(),
        standing.sentence(goal)
    )
}

/// As in "Help given: none in 8 tries; a visual prompt in 2 tries".
fn help_given(given: &BTreeMap<Help, u32>) -> String {
    let level = |(&help, &tries): (&Help, &u32)| {
        let help = if help == Help::None {
            "none"
        } else {
            help.label()
        };
        let noun = if tries == 1 { "try" } else { "tries" };
        format!("{help} in {tries} {noun}")
    };
    let levels: Vec<String> = given.iter().map(level).collect();
    format!("Help given: {}", levels.join("; "))
}

/// Replaces the signs that a goal's sentences have, and ASCII lacks.
fn in_plain_signs(text: &str) -> String {
    text.replace('°', " degrees")
        .replace(['“', '”'], "\"")
        .replace('−', "-")
}

fn performance(visit: &Attendance, tally: &Tally) -> Vec<String> {
    let mut lines = Vec::new();
    if tally.matched.of == 0 {
        lines.push("No try was scored.".into());
    }
    if tally.unprompted.of > 0 {
        let share = words::share(tally.unprompted);
        lines.push(format!("First tries correct with no prompt: {share}."));
    }
    let trials = visit.sessions.iter().flat_map(|session| &session.trials);
    let given = Help::given_in(trials);
    if !given.is_empty() {
        lines.push(format!("{}.", help_given(&given)));
    }
    let [.., never] = tally.help;
    if never > 0 {
        lines.push(format!(
            "{} not achieved at any try: {never}.",
            tally.noun()
        ));
    }
    if let Some(response_s) = tally.response_s() {
        let time = words::seconds(Some(response_s));
        lines.push(format!("Median response time: {time}."));
    }
    lines.extend(long_trials::sentences(tally));
    lines.extend(groups::sentence(tally.waiting));
    lines
}

/// The visit's peaks for the arms, left against right.
fn movement(visit: &Attendance) -> Vec<String> {
    let measures = visit.measures();
    let line = |label: &str, measure: Measure, values: [Option<f64>; 2], unit: &str| {
        let is_unfair = values.iter().all(Option::is_some) && !visit.asks_both_sides(measure);
        let caution = if is_unfair {
            " (not asked of both arms, so not comparable)"
        } else {
            ""
        };
        Some(format!("{label}: {}{caution}.", both_sides(values, unit)?))
    };
    let reach = |label: &str, direction| {
        let values = Side::BOTH.map(|side| measures.reach(Reach { side, direction }));
        line(label, Measure::Reach(direction), values, "cm")
    };
    let lifts = Side::BOTH.map(|side| measures.angle(Bend::Shoulder.angle(side)));
    let free = visit.free_measures();
    let uses = both_sides(Side::BOTH.map(|side| free.arm_use(side)), "s");
    let mut lines = Vec::new();
    lines.extend(line(
        "Highest arm lift",
        Measure::Range(Bend::Shoulder),
        lifts,
        "degrees",
    ));
    lines.extend(reach("Reach upward", Direction::Up));
    lines.extend(reach("Reach to the side", Direction::Out));
    lines.extend(uses.map(|uses| format!("Arm in use, in games of free choice: {uses}.")));
    if measures.flat && !lines.is_empty() {
        lines.push("Measured from a flat picture, without depth.".into());
    }
    lines
}

fn both_sides(values: [Option<f64>; 2], unit: &str) -> Option<String> {
    let of_side = |(side, value): (Side, Option<f64>)| {
        Some(format!("{} {} {unit}", word(side), value?.floor()))
    };
    let parts: Vec<String> = Side::BOTH
        .into_iter()
        .zip(values)
        .filter_map(of_side)
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// What is in none of the figures, and what else the reader should know before trusting them.
fn set_apart(visit: &Attendance, tally: &Tally, unreadable: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let apart = facts::list_counts(&[
        (tally.helped, "helped by an adult"),
        (tally.unscorable, "unscorable"),
        (tally.unfinished, "interrupted or skipped"),
    ]);
    if !apart.is_empty() {
        lines.push(format!("Tries not counted: {apart}."));
    }
    let trials = visit.sessions.iter().flat_map(|session| &session.trials);
    let corrected = trials.filter(|trial| trial.is_rescored()).count();
    if corrected > 0 {
        lines.push(format!(
            "A therapist corrected {}.",
            count(corrected, "score")
        ));
    }
    if visit.sessions.iter().any(|it| !it.damaged_lines.is_empty()) {
        lines.push("A log of this visit is damaged, so a try may be missing.".into());
    }
    if unreadable > 0 {
        let sessions = count(unreadable, "session");
        lines.push(format!(
            "{sessions} on this wall could not be read, and may be missing here."
        ));
    }
    lines
}

/// Each note once, since the games of a visit can all have the same.
fn own_notes(visit: &Attendance) -> Vec<String> {
    let notes = visit
        .sessions
        .iter()
        .filter_map(|it| it.details.note.clone());
    let mut notes: Vec<String> = notes.filter(|note| !note.trim().is_empty()).collect();
    notes.dedup();
    notes
}
