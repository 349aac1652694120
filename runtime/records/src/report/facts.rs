//! Plain statements of what was measured, which draw no conclusion.

use game::task::Prompt;
use game::{HintLevel, Outcome, Reason, Shown};

use super::words::{capital, count, date, list, minutes, seconds, share, spaced};
use super::{Scope, Subject, goals};
use crate::progress::Trend;
use crate::{Ending, Session, Tally, Trial, word};

const SIMULATED: &str = "Simulated, with no real child. ";
const CAVEAT: &str = "Scored by camera in Playwall, which is not a diagnostic test.";

pub fn of_session(who: &str, session: &Session, tally: &Tally) -> String {
    let with = session
        .details
        .therapist
        .as_ref()
        .map_or(String::new(), |therapist| format!(" with {therapist}"));
    let (game, length) = (&session.game, minutes(session.minutes()));
    let played = format!(
        "{who} played {game} for {length} on {}{with}.",
        date(session.date())
    );
    let ending = match &session.ending {
        Ending::Ended(reason) if reason == "finished" => String::new(),
        _ => format!(" {}.", ending(session)),
    };
    let corrected = session
        .trials
        .iter()
        .filter(|trial| trial.outcome != trial.logged.outcome || trial.score != trial.logged.score);
    let corrected = Some(corrected.count())
        .filter(|&it| it > 0)
        .map(|it| format!(" A therapist corrected {}.", count(it, "score")));
    let label = if session.simulated { SIMULATED } else { "" };
    let start_level = start_level(&[session])
        .map(|remark| format!(" {remark}"))
        .unwrap_or_default();
    format!(
        "{label}{played}{ending} {}{start_level}{} {CAVEAT}",
        of_tally(tally),
        corrected.unwrap_or_default()
    )
}

pub fn of_child(subject: &Subject, scope: &Scope, tally: &Tally) -> String {
    let sessions = subject.sessions();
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
        facts.push(format!(
            "{who} played {} ({length}) {span}.",
            count(sessions.len(), "session")
        ));
        facts.push(of_tally(tally));
    } else if subject.has_hidden_sessions {
        facts.push(format!("{who} has played, but no session is among these."));
    } else {
        facts.push(format!("{who} has no sessions."));
    }
    facts.extend(start_level(&sessions));
    if let Some(trend) = Trend::of(&sessions) {
        let these = if trend.sessions == 1 {
            "session".into()
        } else {
            count(trend.sessions, "session")
        };
        facts.push(format!(
            "Unprompted first tries were {} in the first {these} and {} in the latest {these}.",
            share(trend.first),
            share(trend.latest)
        ));
    }
    facts.extend(
        subject
            .goals
            .iter()
            .map(|(goal, progress)| goals::sentence(goal, progress)),
    );
    facts.push(CAVEAT.into());
    format!(
        "{}{}",
        if scope.is_simulated { SIMULATED } else { "" },
        facts.join(" ")
    )
}

/// Explains why sessions have no first tries, if the child's profile is the cause.
pub fn start_level(sessions: &[&Session]) -> Option<String> {
    let raised: Vec<_> = sessions
        .iter()
        .filter(|it| it.start_level() > 1 && !it.trials.is_empty())
        .collect();
    let level = raised.last()?.start_level();
    Some(format!(
        "In {} the profile's start level was above 1, so help came at once: at level {level}, the first try is listed as try {level}. \
         No try there is unprompted or counts toward a goal. To measure those, set the starting level of help to 1.",
        count(raised.len(), "session")
    ))
}

fn of_tally(tally: &Tally) -> String {
    let some = |parts: &[(u32, &str)]| {
        let parts = parts
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, what)| format!("{number} {what}"));
        Some(list(&parts.collect::<Vec<_>>())).filter(|text| !text.is_empty())
    };
    let ([first, second, third, later, never], [left, right]) = (tally.help, tally.sides);
    let tries = [
        (first, "at the first try"),
        (second, "at the second try"),
        (third, "at the third try"),
        (later, "at the fourth try or later"),
    ];
    let apart = [
        (tally.helped, "helped by an adult"),
        (tally.unscorable, "unscorable"),
        (tally.unfinished, "interrupted or skipped"),
    ];
    let facts = [
        (tally.matched.of == 0).then(|| "No try could be scored.".into()),
        (tally.unprompted.of > 0).then(|| {
            format!(
                "First tries matched unprompted: {}.",
                share(tally.unprompted)
            )
        }),
        some(&tries).map(|text| format!("{} matched: {text}.", tally.noun())),
        (never > 0).then(|| format!("{} not matched at any try: {never}.", tally.noun())),
        tally
            .response_s()
            .map(|time| format!("The median response time was {}.", seconds(Some(time)))),
        (tally.early > 0).then(|| {
            format!(
                "Begun during the demonstration, and so not timed: {}.",
                tally.early
            )
        }),
        (left + right > 0).then(|| {
            format!(
                "One-sided postures matched: {left} with the left side and {right} with the right."
            )
        }),
        some(&apart).map(|text| format!("Tries not counted: {text}.")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" ")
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
        Shown::Static => "shown",
        Shown::Animated => "shown moving",
        Shown::None => "from memory",
        Shown::Script => "the game's own task",
    };
    let speech = match trial.prompt {
        Some(prompt) if prompt > Prompt::None => Some("Max told the step"),
        _ => logged.spoken.then_some("Max spoke"),
    };
    let glow = match (logged.shown, logged.hints) {
        (Shown::Script, _) => "the right choice glowed",
        (_, HintLevel::Guide) => "limb guided",
        _ => "limb glowed",
    };
    let parts = [Some(shown), speech, trial.glowed().then_some(glow)];
    capital(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// Why a try came out as it was logged.
pub fn cause(Trial { logged, .. }: &Trial) -> String {
    let reason = logged.reason.map(|reason| match reason {
        Reason::OutOfView => format!("In view for only {:.0}% of the try", logged.in_view * 100.0),
        Reason::AlreadyHeld => "In the posture before it was shown".into(),
        Reason::Profile => "Ruled out by the profile".into(),
        Reason::Overtaken => "The task went on without it".into(),
        Reason::Left => "The child left".into(),
        Reason::Therapist => "At the therapist's word".into(),
        other => capital(&spaced(&word(other))),
    });
    let reason = reason.or(logged
        .by_therapist
        .then(|| "The therapist said that it was right".into()));
    reason
        .or(logged
            .limb
            .map(|limb| format!("Furthest off: {}", spaced(&word(limb)))))
        .unwrap_or_default()
}

/// An outcome with its score.
pub fn result(outcome: Outcome, score: Option<u8>) -> String {
    match (outcome, score) {
        (Outcome::Matched, Some(1)) => "Approximate".into(),
        _ => capital(&word(outcome)),
    }
}

/// One try, on one line.
pub fn of_trial(trial: &Trial) -> String {
    let (logged, now) = (
        &trial.logged,
        result(trial.outcome, trial.score).to_lowercase(),
    );
    let was = Some(result(logged.outcome, logged.score).to_lowercase()).filter(|was| *was != now);
    let parts = [
        Some(format!("{}, try {}: {now}", logged.posture, logged.level)),
        was.map(|was| format!("corrected from {was}")),
        trial.helped.then(|| "an adult helped".into()),
        trial
            .response_s()
            .map(|time| format!("response {}", seconds(Some(time)))),
        trial
            .began_early()
            .then(|| "began during the demonstration".into()),
        Some(cause(trial).to_lowercase()).filter(|cause| !cause.is_empty()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
