//! What the judge makes of each moment of a replay, for the therapist.

use game::{Game, TrialSnapshot};
use records::report::{self, words};
use records::translation::{decimal, tr};
use records::{Session, Trial, tr_format};

/// The seconds of a session that show one trial, with a little before and after.
pub fn span_of(trial: &Trial) -> std::ops::Range<f64> {
    const MARGIN_S: f64 = 1.5;
    trial.t - trial.logged.length_s - MARGIN_S..trial.t + MARGIN_S
}

/// A line for the corner of the screen. `game` is part of the way through a replay of `session`.
pub fn commentary(session: &Session, game: &Game) -> String {
    let heading = match (session.simulated, game.is_following_log()) {
        (false, false) => tr("Replay"),
        (true, false) => tr("Replay, simulated"),
        (false, true) => tr("Replay, from the log alone"),
        (true, true) => tr("Replay, simulated, from the log alone"),
    };
    let Some((attempt, (ask, level))) = game.attempt().zip(game.asking()) else {
        let last = session
            .trials
            .iter()
            .rfind(|trial| trial.t <= game.session_time_s());
        return last.map_or(heading.into(), |it| {
            tr_format!(
                "{heading}. Trial {number}: {trial}",
                heading,
                number = it.logged.number,
                trial = report::describe_trial(it)
            )
        });
    };
    let now = match session.trial(attempt.number) {
        // What today's judge makes of the moment could contradict the verdict that stands.
        Ok(trial) if session.judge != game::judge_version() => {
            tr_format!(
                "An earlier judge logged it as {outcome}",
                outcome = words::outcome(trial.logged.outcome)
            )
        }
        _ => judgement(&attempt),
    };
    let trial = tr_format!(
        "{posture}, try {number}",
        posture = words::posture(&ask.posture),
        number = level
    );
    tr_format!(
        "{heading}. Trial {number}: {trial}",
        heading,
        number = attempt.number,
        trial = format!("{trial}. {now}")
    )
}

/// What the judge makes of one moment of a trial.
fn judgement(attempt: &TrialSnapshot) -> String {
    if let Some(similarity) = attempt.similarity {
        let number = decimal(format!("{similarity:.2}"));
        return tr_format!("Similarity {number} in the last few seconds", number);
    }
    match attempt.verdict {
        None if attempt.target.is_none() => tr("The game's script is the judge").into(),
        None => tr("The camera cannot tell").into(),
        Some(verdict) if verdict.accepted() => {
            let number = decimal(format!("{:.2}", verdict.quality));
            tr_format!("Quality {number}: accepted", number)
        }
        Some(verdict) => {
            let limb = words::limb(verdict.worst);
            let number = decimal(format!("{:.2}", verdict.quality.min(0.49)));
            tr_format!(
                "Quality {number} of the 0.50 needed. Furthest off: {limb}",
                number,
                limb
            )
        }
    }
}
