//! Plain statements of what was measured, which draw no conclusion.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use game::task::Prompt;
use game::{HintLevel, Outcome, Reason, Shown};
use jiff::civil::Date;

use super::words::{self, capital, count, date, list, minutes, seconds, share, spaced};
use super::{Context, Scope, Subject, goals, groups, judges, long_trials, movement};
use crate::progress::Trend;
use crate::translation::tr;
use crate::{
    Attendance, Change, Ending, Goal, Measure, Movement, Session, Tally, Trial, tr_format,
};

const SIMULATED: &str = "Simulated, with no real child. ";
const CAVEAT: &str = "Scored by camera in Playwall, which is not a diagnostic test.";
const MOST_SUBSTITUTIONS_NAMED: usize = 4;

/// The paragraph for the case notes on one session.
pub fn of_session(who: &str, session: &Session, tally: &Tally) -> String {
    let game = words::game(session);
    let length = minutes(session.minutes());
    let day = date(session.date());
    let with = match &session.details.therapist {
        Some(therapist) => format!(" with {therapist}"),
        None => String::new(),
    };
    let mut facts = vec![format!("{who} played {game} for {length} on {day}{with}.")];
    let is_finished = matches!(&session.ending, Ending::Ended(reason) if reason == "finished");
    if !is_finished {
        facts.push(format!("{}.", ending(session)));
    }
    facts.push(of_tally(tally));
    facts.extend(chosen_sides(&[session], tally, false).map(String::from));
    facts.extend(near_misses(session));
    facts.extend(start_level(&[session]));
    let corrected = session
        .trials
        .iter()
        .filter(|trial| trial.is_rescored())
        .count();
    if corrected > 0 {
        facts.push(format!(
            "A therapist corrected {}.",
            count(corrected, "score")
        ));
    }
    facts.push(CAVEAT.into());
    let label = if session.simulated { SIMULATED } else { "" };
    format!("{label}{}", facts.join(" "))
}

/// The text for the case notes on all the sessions that a report shows.
pub fn of_child(
    subject: &Subject,
    scope: &Scope,
    tally: &Tally,
    movements: &[Movement],
    context: &Context,
) -> String {
    let sessions = subject.sessions();
    let visits = Attendance::of(&sessions);
    let entry = words::entry(&visits);
    let who = &subject.who;
    let mut facts = Vec::new();
    if let Some(only) = &scope.only {
        facts.push(format!("This covers only these sessions: {only}."));
    }
    let days = sessions.iter().map(|session| session.date());
    if let Some((first, last)) = days.clone().min().zip(days.max()) {
        let span = if first == last {
            format!("on {}", date(first))
        } else {
            format!("between {} and {}", date(first), date(last))
        };
        let length = minutes(sessions.iter().map(|session| session.minutes()).sum());
        let verb = if entry == "visit" { "had" } else { "played" };
        facts.push(format!(
            "{who} {verb} {} ({length}) {span}.",
            count(visits.len(), entry)
        ));
        facts.extend(groups::share_of_sessions(&sessions));
        facts.push(of_tally(tally));
    } else if subject.has_hidden_sessions {
        facts.push(format!("{who} has played, but no session is among these."));
    } else {
        facts.push(format!("{who} has no sessions."));
    }
    facts.extend(start_level(&sessions));
    facts.extend(first_and_latest(&sessions, entry, context.today));
    facts.extend(judges::sentence(&sessions));
    facts.extend(chosen_sides(&sessions, tally, subject.has_goal_for_a_side()).map(String::from));
    let mut paragraphs = vec![facts.join(" ")];
    paragraphs.extend(movements.iter().filter_map(movement::sentence));
    paragraphs.extend(goals::for_case_notes(subject));
    paragraphs.push(CAVEAT.into());
    let label = if scope.is_simulated { SIMULATED } else { "" };
    format!("{label}{}", paragraphs.join("\n"))
}

/// Whether the child has come to copy postures more often without a prompt. A game's own turns are
/// left out, since some cannot be missed, and so a change of games would pass for a change in the
/// child. With too few days to tell, this gives only the figures. `entry` is what a visit is called.
fn first_and_latest(sessions: &[&Session], entry: &str, today: Date) -> Option<String> {
    let change = Goal::default().standing(sessions, today).change;
    let Some(comparison) = change.comparison() else {
        let trend = Trend::of(sessions)?;
        let these = match trend.visits {
            1 => entry.into(),
            visits => count(visits, entry),
        };
        return Some(format!(
            "Unprompted first tries were {} in the first {these} and {} in the latest {these}; it is too early to tell a change.",
            share(trend.first),
            share(trend.latest)
        ));
    };
    let verdict = match change {
        Change::Rose(_) => "rose",
        Change::Fell(_) => "fell",
        _ => "showed no clear change",
    };
    let days = comparison.days;
    let first = Measure::Success.format(comparison.first);
    let latest = Measure::Success.format(comparison.latest);
    Some(format!(
        "Unprompted copying of postures {verdict}: a mean of {first} on the first {days} days, and {latest} on the latest {days}."
    ))
}

/// Explains why sessions have no first tries, if the child's profile is the cause.
pub fn start_level(sessions: &[&Session]) -> Option<String> {
    let raised: Vec<_> = sessions
        .iter()
        .filter(|session| session.start_level() > 1 && !session.trials.is_empty())
        .collect();
    let level = raised.last()?.start_level();
    Some(format!(
        "In {} the profile's start level was above 1, so help came at once: at level {level}, the first try is listed as try {level}. \
         No try there is unprompted or counts toward a goal. To measure those, set the starting level of help to 1.",
        count(raised.len(), "session")
    ))
}

/// A warning for the counts of left and right, if it was not always the child who chose the side.
pub fn chosen_sides(
    sessions: &[&Session],
    tally: &Tally,
    has_goal_for_a_side: bool,
) -> Option<&'static str> {
    let chooses = |session: &&Session| {
        session.is_of_game("bubbles") || session.profile["work_arm"].is_string()
    };
    let were_chosen = has_goal_for_a_side || sessions.iter().any(chooses);
    (were_chosen && tally.sides != [0, 0]).then_some(
        "Max often chose the side, so the counts of left and right do not show which the child prefers.",
    )
}

/// Explains the numbers of the tries, if the child's way of prompting has set them.
pub fn prompting(tally: &Tally) -> Option<&'static str> {
    tally.began_with_help.then_some(
        "Under most-to-least prompting or time delay, help comes first and then fades. \
         Such a try is numbered here by its level of help, so a first try with full help is listed as try 3 or 4.",
    )
}

fn of_tally(tally: &Tally) -> String {
    let [first, second, third, later, never] = tally.help;
    let [left, right] = tally.sides;
    let matched = if tally.began_with_help {
        list_counts(&[
            (first, "at the lowest level of help"),
            (second, "at the second level of help"),
            (third, "at the third level of help"),
            (later, "at the fourth level of help"),
        ])
    } else {
        list_counts(&[
            (first, "at the first try"),
            (second, "at the second try"),
            (third, "at the third try"),
            (later, "at the fourth try or later"),
        ])
    };
    let apart = list_counts(&[
        (tally.helped, "helped by an adult"),
        (tally.unscorable, "unscorable"),
        (tally.unfinished, "interrupted or skipped"),
    ]);
    let mut facts: Vec<String> = Vec::new();
    if tally.matched.of == 0 {
        facts.push("No try could be scored.".into());
    }
    if tally.unprompted.of > 0 {
        facts.push(format!(
            "First tries matched unprompted: {}.",
            share(tally.unprompted)
        ));
    }
    if !matched.is_empty() {
        facts.push(format!("{} matched: {matched}.", tally.noun()));
    }
    if never > 0 {
        facts.push(format!("{} not matched at any try: {never}.", tally.noun()));
    }
    if let Some(time) = tally.response_s() {
        facts.push(format!(
            "The median response time was {}.",
            seconds(Some(time))
        ));
    }
    if tally.early > 0 {
        facts.push(format!(
            "Begun during the demonstration, and so not timed: {}.",
            tally.early
        ));
    }
    if left + right > 0 {
        facts.push(format!(
            "One-sided postures matched: {left} with the left side and {right} with the right."
        ));
    }
    facts.extend(long_trials::sentences(tally));
    if !apart.is_empty() {
        facts.push(format!("Tries not counted: {apart}."));
    }
    facts.extend(groups::sentence(tally.waiting));
    facts.join(" ")
}

/// What the child most often did in place of what was asked for, in the misses that count.
fn near_misses(session: &Session) -> Option<String> {
    let mut times = BTreeMap::<String, u32>::new();
    for trial in session.trials.iter().filter(|trial| trial.counts()) {
        if let Some((asked, done)) = trial.substitution() {
            let pair = format!("{} for {}", spaced(done), spaced(asked));
            *times.entry(pair).or_default() += 1;
        }
    }
    let mut pairs: Vec<_> = times.into_iter().collect();
    pairs.sort_by_key(|(_, times)| Reverse(*times));
    let most_often = pairs.iter().take(MOST_SUBSTITUTIONS_NAMED);
    let mut parts: Vec<String> = most_often
        .map(|(pair, times)| format!("{pair} ({})", count(*times, "time")))
        .collect();
    if pairs.len() > parts.len() {
        parts.push("others".into());
    }
    if parts.is_empty() {
        return None;
    }
    Some(format!(
        "Seemed to be done in place of what was asked: {}.",
        list(&parts)
    ))
}

/// Lists the counts that are above zero, each followed by what it counts.
pub fn list_counts(counts: &[(u32, &str)]) -> String {
    let mut parts = Vec::new();
    for &(number, what) in counts {
        if number > 0 {
            parts.push(format!("{number} {what}"));
        }
    }
    list(&parts)
}

/// How a session ended, without a full stop.
pub fn ending(session: &Session) -> String {
    let reason = match &session.ending {
        Ending::Playing => return "Still being played".into(),
        Ending::CutShort => {
            return "Cut short, as by a power cut; every finished try is here".into();
        }
        Ending::Ended(reason) => reason.as_str(),
    };
    let known = match reason {
        "finished" => "Played to the end",
        "too-hard" => "Ended early, because the postures were too hard",
        "no-answer" => "Ended with no answer to Max's invitation",
        "stopped" => "Ended on \"no\" or \"stop\"",
        "break" => "Ended for a break",
        "left" => "Ended when the child left",
        "time-limit" => "Ended at the child's longest session",
        "quit" | "therapist" => "Ended by an adult",
        "profile-changed" => "Ended because the child's profile was changed",
        "script-error" => "Ended by a mistake in the game's script",
        other => return format!("Ended: {}", spaced(other)),
    };
    known.into()
}

/// The help that a try gave.
pub fn help(trial: &Trial) -> String {
    let logged = &trial.logged;
    let shown = match logged.shown {
        Shown::Animated if logged.steps_done.is_some() => "shown, then from memory",
        Shown::Animated if !logged.steps.is_empty() => "along with Max",
        Shown::Static => "shown",
        Shown::Animated => "shown moving",
        Shown::None => "from memory",
        Shown::Script if trial.prompt.is_some() => "a step of the task",
        Shown::Script => "asked by the game",
    };
    let mut parts = vec![shown];
    if trial.prompt > Some(Prompt::None) {
        parts.push("Max told the step");
    } else if logged.spoken {
        parts.push("Max spoke");
    }
    if trial.glowed() {
        parts.push(match (logged.shown, logged.hints) {
            (Shown::Script, _) => "the right choice glowed",
            (_, HintLevel::Guide) => "limb guided",
            _ => "limb glowed",
        });
    }
    capital(&parts.join(", "))
}

/// Why a try came out as it was logged.
pub fn cause(trial: &Trial) -> String {
    let logged = &trial.logged;
    if let Some(reason) = logged.reason {
        return match reason {
            Reason::OutOfView => {
                let percent = format!("{:.0}", logged.in_view * 100.0);
                tr_format!("In view for only {percent}% of the try", percent)
            }
            Reason::TooDark => tr("Too dark for the camera to see, or its lens was covered").into(),
            Reason::LensCovered => {
                tr("The camera's picture was blank, as if it were covered").into()
            }
            Reason::AlreadyHeld => tr("In the posture before it was shown").into(),
            Reason::Profile => tr("Ruled out by the profile").into(),
            Reason::Overtaken if !logged.steps.is_empty() => {
                tr("Ended too soon to be scored").into()
            }
            Reason::Overtaken => tr("The task went on without it").into(),
            Reason::Left => tr("The child left").into(),
            Reason::Therapist => tr("At the therapist's word").into(),
            Reason::TooFar => tr("Too far").into(),
            Reason::CameraFailed => tr("Camera failed").into(),
            Reason::PlayerChanged => tr("Player changed").into(),
            Reason::Unsure => tr("Unsure who was who").into(),
            Reason::CutShort => tr("The group went on too soon").into(),
            Reason::OtherPlayer => tr("Ruled out for another player").into(),
            Reason::SessionEnded => tr("Session ended").into(),
            Reason::Paused => tr("Paused").into(),
        };
    }
    if logged.by_therapist {
        return tr("The therapist said that it was right").into();
    }
    let mut parts = long_trials::measures(logged);
    if let Some((_, done)) = trial.substitution() {
        let posture = spaced(words::posture(done));
        parts.push(tr_format!("did {posture} instead", posture));
    } else if let Some(limb) = logged.limb {
        parts.push(tr_format!("furthest off: {limb}", limb = words::limb(limb)));
    }
    capital(&parts.join("; "))
}

/// An outcome with its score.
pub fn result(outcome: Outcome, score: Option<u8>) -> String {
    match (outcome, score) {
        (Outcome::Matched, Some(1)) => tr("Approximate").into(),
        _ => capital(words::outcome(outcome)),
    }
}

/// One try, on one line.
pub fn of_trial(trial: &Trial) -> String {
    tr_format!(
        "{attempt}: {result}",
        attempt = of_try(trial),
        result = of_result(trial)
    )
}

/// What a trial asked for, and which try at that it was.
pub fn of_try(trial: &Trial) -> String {
    let logged = &trial.logged;
    tr_format!(
        "{posture}, try {number}",
        posture = words::posture(&logged.posture),
        number = logged.attempt()
    )
}

/// How a try came out, and why.
pub fn of_result(trial: &Trial) -> String {
    let logged = &trial.logged;
    let now = result(trial.outcome, trial.score).to_lowercase();
    let was = result(logged.outcome, logged.score).to_lowercase();
    let mut parts = vec![now.clone()];
    if was != now {
        parts.push(tr_format!("corrected from {result}", result = was));
    }
    if trial.helped {
        parts.push(tr("an adult helped").into());
    }
    if let Some(time) = trial.response_s() {
        parts.push(tr_format!("response {time}", time = seconds(Some(time))));
    }
    if trial.began_early() {
        parts.push(tr("began during the demonstration").into());
    }
    let cause = cause(trial);
    let mut letters = cause.chars();
    if let Some(first) = letters.next() {
        parts.push(first.to_lowercase().chain(letters).collect());
    }
    parts.join("; ")
}
