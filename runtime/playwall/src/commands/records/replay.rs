//! `replay`.

use std::path::Path;

use anyhow::{Result, bail};
use game::{Event, Logged};
use nets::Store;
use records::{DataFolder, Replay, Session};
use runner::messages;
use runner::{Film, commentary, span_of};
use stage::View;

use crate::cli::records::Replay as Args;

/// Prints the trials that the replay finds. If the session cannot be played as it was, it prints
/// the logged ones.
pub fn replay(args: &Args, data: &DataFolder, store: &Store) -> Result<()> {
    let session = data.session(&args.session)?;
    super::warn_of_damage(&session);
    let only = args.trial.map(|number| session.trial(number)).transpose()?;
    let replay = data.replay(&session)?;
    let agreement = replay.compare()?;
    let has_an_excuse = agreement.judge_has_changed || agreement.name_has_changed;
    let is_whole = agreement.unreached.is_empty();
    let trials = if has_an_excuse && agreement.differs_at.is_some() {
        session
            .trials
            .iter()
            .map(|trial| (trial.t, trial.logged.clone()))
            .collect()
    } else {
        [agreement.trials, agreement.unreached].concat()
    };
    for (t, record) in trials
        .into_iter()
        .filter(|(_, record)| args.trial.is_none_or(|only| only == record.number))
    {
        messages::result(serde_json::json!(Logged {
            t,
            event: Event::Trial(record)
        }))?;
    }
    if let Some(out) = &args.film {
        let span = only.map_or(0.0..f64::INFINITY, span_of);
        film(out, &session, &replay, span, store)?;
    }
    if !is_whole {
        log::warn!(
            "the recording stops before the log does; the later trials are as they were logged"
        );
    }
    let then = &session.judge;
    let now = game::judge_version();
    match (agreement.judge_has_changed, agreement.differs_at) {
        (false, None) => log::info!("the replay gives the same trials as the log"),
        (true, None) => log::warn!(
            "this session was played under another judge ({then}); today's ({now}) gives the same trials"
        ),
        (true, Some(number)) => log::warn!(
            "this session was played under another judge ({then}), and today's ({now}) differs from trial {number} on. \
             The logged verdicts stand, and are the ones shown"
        ),
        (false, Some(number)) if agreement.name_has_changed => log::warn!(
            "this game uses the child's name, which has changed or been erased since, and the replay differs from trial \
             {number} on. The logged verdicts stand, and are the ones shown"
        ),
        (false, Some(number)) => bail!(
            "the replay differs from the log at trial {number}, under the same judge, so one of the session's files has been \
             changed. The trials shown are what the replay found; compare them with `playwall sessions show`, and with a backup"
        ),
    }
    Ok(())
}

fn film(
    out: &Path,
    session: &Session,
    replay: &Replay,
    span_s: std::ops::Range<f64>,
    store: &Store,
) -> Result<()> {
    let mut film = Film::start(out, replay.package(), &replay.profile(), store)?;
    replay.watch(|game, dt, output| {
        if span_s.contains(&game.session_time_s()) && !game.is_paused() {
            let mut scene = game.scene();
            scene.badge = Some(commentary(session, game));
            film.add(dt, &View::from(scene), output.cues);
        }
    })?;
    film.finish()
}
