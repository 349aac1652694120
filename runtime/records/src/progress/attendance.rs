//! A child's sessions, gathered into the visits that they were played in.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::Tally;
use crate::Session;

/// One time that a child came to the wall: a whole visit, or a session that was played outside one.
#[derive(Clone, Debug)]
pub struct Attendance<'a> {
    /// In the order of play, and never empty.
    pub sessions: Vec<&'a Session>,
}

impl<'a> Attendance<'a> {
    /// Gathers one child's `sessions`. Both they and the result are oldest first.
    pub fn of(sessions: &[&'a Session]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let mut places = BTreeMap::new();
        for &session in sessions {
            let place = match &session.visit {
                Some(visit) => *places.entry(visit).or_insert(all.len()),
                None => all.len(),
            };
            match all.get_mut(place) {
                Some(attendance) => attendance.sessions.push(session),
                None => all.push(Self {
                    sessions: vec![session],
                }),
            }
        }
        all
    }

    /// The session with which it began.
    pub fn first(&self) -> &'a Session {
        self.sessions[0]
    }

    /// The day on which it began.
    pub fn date(&self) -> Date {
        self.first().date()
    }

    pub fn minutes(&self) -> f64 {
        self.sessions.iter().map(|session| session.minutes()).sum()
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.sessions.iter().copied())
    }

    /// Each game once, in the order of play.
    pub fn games(&self) -> Vec<&'a str> {
        self.each_once(|session| Some(&session.game))
    }

    /// Each therapist who was entered, once.
    pub fn therapists(&self) -> Vec<&'a str> {
        self.each_once(|session| session.details.therapist.as_deref())
    }

    fn each_once(&self, name_in: impl Fn(&'a Session) -> Option<&'a str>) -> Vec<&'a str> {
        let mut names = Vec::new();
        for name in self.sessions.iter().copied().filter_map(name_in) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}
