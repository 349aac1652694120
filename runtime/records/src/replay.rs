//! Runs a session's stored senses through its stored game.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;
use std::time::Duration;

use body::Skeleton;
use game::{Event, Game, Logged, NAME_PLACEHOLDER, Output, Package, Profile, TrialRecord};
use pack::{GAME, LOG, Playback, SENSES};

use crate::files::open;
use crate::{DataFolder, Ending, Error, GUEST, Session, game_zip};

const NO_REPLAY: &str = "The session cannot be replayed, but its log stands";
const MOST_BYTES: u64 = 1 << 30;

/// A session that is ready to be played again.
pub struct Replay<'a> {
    session: &'a Session,
    package: Arc<Package>,
    name: Option<String>,
    name_has_changed: bool,
}

/// How today's judge and the log compare.
#[derive(Debug, PartialEq)]
pub struct Agreement {
    /// The trials as today's judge has them, with their times.
    pub trials: Vec<(f64, TrialRecord)>,
    /// The number of the first trial that came out otherwise, or that only one of the two has.
    pub differs_at: Option<u32>,
    /// The session was played under another judge.
    pub judge_has_changed: bool,
    /// The game uses the child's name, which is not stored with the session and may not be what it
    /// was.
    pub name_has_changed: bool,
    /// The logged trials that come after the recording's end.
    pub unreached: Vec<(f64, TrialRecord)>,
}

impl DataFolder {
    /// Loads the game that `session` played.
    pub fn replay<'a>(&self, session: &'a Session) -> Result<Replay<'a>, Error> {
        let path = session.folder.join(GAME);
        let checked = Package::check(game_zip::read_played(&path, &session.game, NO_REPLAY)?);
        let problem = checked.errors.first().cloned().unwrap_or_default();
        let damaged = Error::Damaged {
            path,
            problem,
            remedy: NO_REPLAY,
        };
        let package = Arc::new(checked.package.ok_or(damaged)?);
        let player = session.owners.first().map_or(GUEST, String::as_str);
        let child = self.readable_child(player);
        let is_same_name = match &child {
            Some(child) => !child.was_renamed_after(session.start),
            None => player == GUEST,
        };
        let name_has_changed = package.uses_childs_name() && !is_same_name;
        Ok(Replay {
            session,
            package,
            name: child.and_then(|child| child.profile.name),
            name_has_changed,
        })
    }
}

impl Replay<'_> {
    /// The game as it was played.
    pub fn package(&self) -> &Arc<Package> {
        &self.package
    }

    /// The settings that were in force.
    pub fn profile(&self) -> Profile {
        serde_json::from_value(self.session.profile.clone()).unwrap_or_default()
    }

    /// Lets today's judge decide every trial.
    pub fn compare(&self) -> Result<Agreement, Error> {
        let mut trials = Vec::new();
        let mut reached_s = 0.0f64;
        play_through(self.playback()?, |game, _, output| {
            reached_s = game.session_time_s().max(reached_s);
            for Logged { t, event, .. } in output.events {
                reached_s = t.max(reached_s);
                if let Event::Trial(record) = event {
                    trials.push((t, record));
                }
            }
        });
        let mut logged = BTreeMap::new();
        let mut unreached = Vec::new();
        for trial in &self.session.trials {
            if trial.t <= reached_s {
                logged.insert(trial.logged.number, (trial.t, &trial.logged));
            } else {
                unreached.push((trial.t, trial.logged.clone()));
            }
        }
        // The power can fail after a step has reached the recording and before its trial has
        // reached the log. Such a trial is no difference.
        if !matches!(self.session.ending, Ending::Ended(_)) {
            trials.retain(|(t, _)| *t <= self.session.length_s);
        }
        let mut differences = Vec::new();
        for (t, found) in &mut trials {
            let expected = logged.remove(&found.number);
            if let Some((_, expected)) = expected {
                copy_unreplayable_fields(found, expected);
                // In a group, a target may have been placed by another player's body.
                if self.session.is_in_group() {
                    found.reach_cm = expected.reach_cm;
                }
            }
            if expected != Some((*t, found)) {
                differences.push(found.number);
            }
        }
        Ok(Agreement {
            differs_at: differences.into_iter().chain(logged.into_keys()).min(),
            judge_has_changed: self.session.judge != game::judge_version(),
            name_has_changed: self.name_has_changed,
            unreached,
            trials,
        })
    }

    /// Shows each step to `look`, as the child saw it, whatever today's judge would say.
    pub fn watch(&self, look: impl FnMut(&Game, Duration, Output)) -> Result<(), Error> {
        let path = self.session.folder.join(LOG);
        let log = open(&path, MOST_BYTES).map_err(Error::reading(&path))?;
        play_through(self.playback()?.as_it_happened(BufReader::new(log)), look);
        Ok(())
    }

    /// The time of each recorded step, and the player's skeleton if they were in view.
    pub(crate) fn sightings(
        &self,
    ) -> Result<impl Iterator<Item = (Duration, Option<Skeleton>)>, Error> {
        self.read_recording(pack::sightings)
    }

    fn playback(&self) -> Result<Playback, Error> {
        self.read_recording(|file| Playback::new(self.package.clone(), file, self.name.as_deref()))
    }

    fn read_recording<T>(
        &self,
        read: impl FnOnce(File) -> Result<T, pack::Error>,
    ) -> Result<T, Error> {
        let path = self.session.folder.join(SENSES);
        let file =
            open(&path, MOST_BYTES).map_err(|cause| pack::Error::Unusable(cause.to_string()));
        file.and_then(read).map_err(|cause| match cause {
            pack::Error::Newer => Error::Newer(path),
            _ => Error::Damaged {
                path,
                problem: cause.to_string(),
                remedy: NO_REPLAY,
            },
        })
    }
}

fn play_through(mut playback: Playback, mut look: impl FnMut(&Game, Duration, Output)) {
    while let Some((dt, output)) = playback.step() {
        look(&playback.game, dt, output);
    }
}

/// Takes from the `logged` trial what a replay cannot be expected to find.
fn copy_unreplayable_fields(found: &mut TrialRecord, logged: &TrialRecord) {
    // The name that was taken out of a label may not be the child's name today.
    for (found, logged) in found.texts().into_iter().zip(logged.clone().texts()) {
        if found.contains(NAME_PLACEHOLDER) || logged.contains(NAME_PLACEHOLDER) {
            found.clone_from(logged);
        }
    }
    if let Ok(comparable) = without_later_fields(found, logged) {
        *found = comparable;
    }
}

/// The `found` trial without the optional fields that the `logged` one lacks. The Playwall that
/// wrote the log may not have had them.
fn without_later_fields(
    found: &TrialRecord,
    logged: &TrialRecord,
) -> serde_json::Result<TrialRecord> {
    let logged = serde_json::to_value(logged)?;
    let mut found = serde_json::to_value(found)?;
    if let Some(fields) = found.as_object_mut() {
        // Every release has logged the reason whenever there was one.
        fields.retain(|name, _| name == "reason" || logged.get(name).is_some());
    }
    serde_json::from_value(found)
}
