//! What the judge makes of each moment of a replay, for the therapist.

use game::{Game, TrialSnapshot};
use records::report::words::spaced;
use records::{Session, Trial, report, word};

/// The seconds of a session that show one trial, with a little before and after.
pub fn span_of(trial: &Trial) -> std::ops::Range<f64> {
    const MARGIN_S: f64 = 1.5;
    trial.t - trial.logged.length_s - MARGIN_S..trial.t + MARGIN_S
}

/// A line for the corner of the screen. `game` is part of the way through a replay of `session`.
pub fn commentary(session: &Session, game: &Game) -> String {
    let heading = match (session.simulated, game.is_following_log()) {
        (false, false) => "Replay",
        (true, false) => "Replay, simulated",
        (false, true) => "Replay, from the log alone",
        (true, true) => "Replay, simulated, from the log alone",
    };
    let Some((attempt, (ask, level))) = game.attempt().zip(game.asking()) else {
        let last = session
            .trials
            .iter()
            .rfind(|trial| trial.t <= game.session_time_s());
        return last.map_or(heading.into(), |it| {
            format!(
                "{heading}. Trial {}: {}",
                it.logged.number,
                report::describe_trial(it)
            )
        });
    };
    let now = match session.trial(attempt.number) {
        // What today's judge makes of the moment could contradict the verdict that stands.
        Ok(trial) if session.judge != game::judge_version() => {
            format!(
                "An earlier judge logged it as {}",
                word(trial.logged.outcome)
            )
        }
        _ => judgement(&attempt),
    };
    format!(
        "{heading}. Trial {}: {}, try {level}. {now}",
        attempt.number, ask.posture
    )
}

/// What the judge makes of one moment of a trial.
fn judgement(attempt: &TrialSnapshot) -> String {
    if let Some(similarity) = attempt.similarity {
        return format!("Similarity {similarity:.2} in the last few seconds");
    }
    match attempt.verdict {
        None if attempt.target.is_none() => "The game's script is the judge".into(),
        None => "The camera cannot tell".into(),
        Some(verdict) if verdict.accepted() => format!("Quality {:.2}: accepted", verdict.quality),
        Some(verdict) => {
            let limb = spaced(&word(verdict.worst));
            format!(
                "Quality {:.2} of the 0.50 needed. Furthest off: {limb}",
                verdict.quality.min(0.49)
            )
        }
    }
}
