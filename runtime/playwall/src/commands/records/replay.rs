//! `replay`: plays a stored session again, and compares the result with its log.

use std::path::Path;

use anyhow::{Result, bail};
use game::{Event, Logged, TrialRecord};
use nets::Store;
use records::{Agreement, DataFolder, Replay, Session};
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
    // A difference is to be expected if the judge or the child's name has changed.
    let may_differ = agreement.judge_has_changed || agreement.name_has_changed;
    if may_differ && agreement.differs_at.is_some() {
        for trial in &session.trials {
            print_trial(trial.t, &trial.logged, args.trial)?;
        }
    } else {
        for (t, record) in agreement.trials.iter().chain(&agreement.unreached) {
            print_trial(*t, record, args.trial)?;
        }
    }
    if let Some(out) = &args.film {
        let span = only.map_or(0.0..f64::INFINITY, span_of);
        film(out, &session, &replay, span, data, store)?;
    }
    report_agreement(&agreement, &session)
}

/// Prints a trial as its line in a log, unless `only` names another trial.
fn print_trial(t: f64, record: &TrialRecord, only: Option<u32>) -> Result<()> {
    if only.is_some_and(|number| number != record.number) {
        return Ok(());
    }
    let event = Event::Trial(record.clone());
    let player = None;
    messages::result(serde_json::json!(Logged { t, player, event }))
}

/// Says how the replay compares with the log. It fails if they differ for no known reason.
fn report_agreement(agreement: &Agreement, session: &Session) -> Result<()> {
    if !agreement.unreached.is_empty() {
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
    data: &DataFolder,
    store: &Store,
) -> Result<()> {
    let mut film = Film::start(out, replay.package(), &replay.profile(), data, store)?;
    replay.watch(|game, dt, output| {
        if span_s.contains(&game.session_time_s()) && !game.is_paused() {
            let mut scene = game.scene();
            scene.badge = Some(commentary(session, game));
            film.add(dt, &View::from(scene), output.cues);
        }
    })?;
    film.finish()
}
