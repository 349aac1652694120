//! Finding sessions. There is no index to go stale: the logs themselves are read, on every core.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::Date;
use rayon::prelude::*;

use super::{Depth, Ending, LOG, SESSIONS, Session};
use crate::files::names_in;
use crate::{DataFolder, Error};

/// Some sessions, oldest first.
#[derive(Debug, Default)]
pub struct SessionList {
    pub sessions: Vec<Session>,
    /// The IDs of the sessions that could not be read, each with the cause.
    pub unreadable: Vec<(String, Error)>,
}

/// Which sessions are wanted. The default takes all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub child: Option<String>,
    pub game: Option<String>,
    pub therapist: Option<String>,
    /// The first and the last day.
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub simulated: Option<bool>,
    pub cut_short: bool,
}

/// Names the newest session wherever an ID is asked for.
const LAST: &str = "last";
/// How many sessions are in memory at once when all of them are gone through.
const BATCH: usize = 256;

impl Filter {
    /// Whether `session` is one of those that are wanted.
    pub fn takes(&self, session: &Session) -> bool {
        let same = |wanted: &Option<String>, text: Option<&String>| {
            wanted.as_ref().is_none_or(|wanted| {
                text.is_some_and(|text| acta::fold(text) == acta::fold(wanted))
            })
        };
        same(&self.child, Some(&session.child))
            && self
                .game
                .as_ref()
                .is_none_or(|game| session.is_of_game(game))
            && same(&self.therapist, session.details.therapist.as_ref())
            && self.from.is_none_or(|from| session.date() >= from)
            && self.to.is_none_or(|to| session.date() <= to)
            && self
                .simulated
                .is_none_or(|simulated| simulated == session.simulated)
            && (!self.cut_short || session.ending == Ending::CutShort)
    }
}

impl DataFolder {
    /// The sessions that `filter` takes.
    pub fn sessions(&self, filter: &Filter) -> Result<SessionList, Error> {
        Ok(self.read_sessions(&self.session_ids()?, |session| filter.takes(session)))
    }

    /// Reads the whole of one session. `name` is its ID, the start or end of its ID, its path, or
    /// "last".
    pub fn session(&self, name: &str) -> Result<Session, Error> {
        Session::read(&self.session_folder(name)?, Depth::Talk)
    }

    /// The folder of the session that `name` means, even if its log cannot be read.
    pub fn session_folder(&self, name: &str) -> Result<PathBuf, Error> {
        let ids = self.session_ids()?;
        let path = Path::new(name);
        let folder = if path.ends_with(LOG) {
            path.parent().unwrap_or(path)
        } else {
            path
        };
        let is_path = (name.contains('/') && folder.is_dir()) || folder.join(LOG).exists();
        if is_path {
            return folder
                .join(".")
                .canonicalize()
                .map_err(Error::reading(folder));
        }
        let found: Vec<String> = match name {
            LAST => self
                .in_order_of_play(ids, |_, _| {})
                .pop()
                .into_iter()
                .collect(),
            _ if ids.iter().any(|id| id == name) => vec![name.into()],
            _ => ids
                .into_iter()
                .filter(|id| name.len() > 3 && (id.starts_with(name) || id.ends_with(name)))
                .collect(),
        };
        match &found[..] {
            [id] => Ok(self.join(SESSIONS).join(id)),
            [] => Err(Error::Refused(format!(
                "there is no session called \"{name}\"; `playwall sessions` lists them"
            ))),
            [first, .., last] => Err(Error::Refused(format!(
                "\"{name}\" fits {} sessions, from {first} to {last}; give more of the ID",
                found.len()
            ))),
        }
    }

    /// The latest time at which a session is known to have begun.
    pub fn latest_start(&self) -> Option<Timestamp> {
        // An ID begins with the local time, which goes back by an hour once a year. So the last ID
        // need not be the latest session.
        const LOOKED_AT: usize = 16;
        let ids = self.session_ids().ok()?;
        let start_of = |id: &String| {
            let session = Session::read(&self.join(SESSIONS).join(id), Depth::FirstLine).ok()?;
            Some(session.start)
        };
        ids.iter().rev().take(LOOKED_AT).filter_map(start_of).max()
    }

    pub(crate) fn session_ids(&self) -> Result<Vec<String>, Error> {
        let folder = self.join(SESSIONS);
        let mut ids = names_in(&folder).map_err(Error::reading(&folder))?;
        ids.retain(|id| !id.starts_with('.'));
        Ok(ids)
    }

    /// Gives `visit` the sessions that `filter` takes, oldest first and a few at a time, so that
    /// memory stays flat. Returns the sessions that could not be read.
    pub(crate) fn for_each_batch(
        &self,
        filter: &Filter,
        depth: Depth,
        mut visit: impl FnMut(Vec<Session>) -> Result<(), Error>,
    ) -> Result<Vec<(String, Error)>, Error> {
        let mut unreadable = Vec::new();
        let ids = self.in_order_of_play(self.session_ids()?, |id, error| {
            unreadable.push((id, error))
        });
        for batch in ids.chunks(BATCH) {
            let found = self.read_all(batch, depth, &|session| filter.takes(session));
            unreadable.extend(found.unreadable);
            visit(found.sessions)?;
        }
        Ok(unreadable)
    }

    /// Gives `visit` every session, in no set order and with only a few in memory at a time. Returns
    /// the IDs of those that could not be read.
    pub(crate) fn for_each_session(
        &self,
        mut visit: impl FnMut(Session),
    ) -> Result<Vec<String>, Error> {
        let mut unreadable = Vec::new();
        for batch in self.session_ids()?.chunks(BATCH) {
            let found = self.read_all(batch, Depth::Trials, &|_| true);
            unreadable.extend(found.unreadable.into_iter().map(|(id, _)| id));
            found.sessions.into_iter().for_each(&mut visit);
        }
        Ok(unreadable)
    }

    /// Reads the sessions called `ids` as far as their trials, and keeps those that `takes`
    /// accepts.
    pub(crate) fn read_sessions(
        &self,
        ids: &[String],
        takes: impl Fn(&Session) -> bool + Sync,
    ) -> SessionList {
        let mut found = self.read_all(ids, Depth::Trials, &takes);
        found.sessions.sort_by_cached_key(place_in_play);
        found
    }

    /// Sorts `ids` by their logs' first lines. One that has no such line goes to `unreadable`
    /// instead.
    fn in_order_of_play(
        &self,
        ids: Vec<String>,
        mut unreadable: impl FnMut(String, Error),
    ) -> Vec<String> {
        let mut places = Vec::new();
        for batch in ids.chunks(BATCH) {
            let found = self.read_all(batch, Depth::FirstLine, &|_| true);
            for session in found.sessions {
                places.push((place_in_play(&session), session.id));
            }
            for (id, error) in found.unreadable {
                unreadable(id, error);
            }
        }
        places.sort();
        places.into_iter().map(|(_, id)| id).collect()
    }

    /// Reads the sessions on every core. They stay in the order of `ids`.
    fn read_all(
        &self,
        ids: &[String],
        depth: Depth,
        takes: &(dyn Fn(&Session) -> bool + Sync),
    ) -> SessionList {
        let read = |id: &String| match Session::read(&self.join(SESSIONS).join(id), depth) {
            Ok(session) if takes(&session) => Some(Ok(session)),
            Ok(_) => None,
            Err(error) => Some(Err((id.clone(), error))),
        };
        let results: Vec<_> = ids.par_iter().filter_map(read).collect();
        let mut found = SessionList::default();
        for result in results {
            match result {
                Ok(session) => found.sessions.push(session),
                Err(unreadable) => found.unreadable.push(unreadable),
            }
        }
        found
    }
}

/// Sorts sessions in the order in which they were played, even if the clock was set back.
fn place_in_play(session: &Session) -> (Timestamp, bool, Timestamp) {
    (session.not_before(), session.after.is_some(), session.start)
}
