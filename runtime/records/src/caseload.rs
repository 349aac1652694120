//! Every child who attends, with how their goals are going. `docs/caseload.md` defines each status.

mod status;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub use self::status::{Course, Status};
use crate::progress::{Attendance, Review, Standing};
use crate::translation::tr;
use crate::{Child, DataFolder, Error, Filter, Goal, Session, tr_format};

/// The children who attend, judged on their real sessions or on their simulated ones.
pub struct Caseload {
    pub is_simulated: bool,
    cases: BTreeMap<String, Case>,
    /// How many children are left out because they are archived, or their consent is withdrawn.
    pub(crate) archived: u32,
    pub(crate) withdrawn: u32,
    /// The children who are left out because their profiles cannot be read.
    pub unreadable_children: Vec<String>,
    /// The sessions that cannot be read, and those that have a damaged line.
    pub unreadable: Vec<String>,
    pub(crate) damaged: Vec<String>,
    /// How many sessions of the other sort, simulated or real, were left out.
    pub(crate) others: usize,
    today: Date,
}

/// One child on the caseload.
#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub child: Child,
    /// Their goals, with the most pressing first.
    pub goals: Vec<(Goal, Standing)>,
    pub status: Status,
    pub last_visit: Option<Date>,
    /// How many played in their latest session, if that was in a group.
    pub last_group_size: Option<u32>,
    /// Who ran their latest visits, with the most recent first.
    pub therapists: Vec<String>,
    weeks_since_visit: i32,
}

/// A child is on the caseload of whoever ran any of this many of their latest visits. So they stay
/// with their own therapist while another stands in.
const VISITS_OF_A_THERAPIST: usize = 5;

impl DataFolder {
    /// The caseload of the filter's therapist, or else of the clinic. It is of real sessions, unless
    /// the filter asks for simulated ones or there are no others.
    ///
    /// Only one child's sessions are in memory at a time.
    pub fn caseload(&self, filter: &Filter, today: Date) -> Result<Caseload, Error> {
        let mut real = BTreeMap::<String, Vec<String>>::new();
        let mut simulated = real.clone();
        let unreadable = self.for_each_session(|session| {
            let sort = if session.simulated {
                &mut simulated
            } else {
                &mut real
            };
            sort.entry(session.child).or_default().push(session.id);
        })?;
        let has_only_simulated = real.is_empty() && !simulated.is_empty();
        let is_simulated = filter.simulated.unwrap_or(has_only_simulated);
        let (shown, others) = if is_simulated {
            (simulated, real)
        } else {
            (real, simulated)
        };

        let mut caseload = Caseload::new(self, is_simulated, today);
        caseload.unreadable = unreadable;
        caseload.others = others.values().map(Vec::len).sum();
        for (id, session_ids) in shown {
            if caseload.cases.contains_key(&id) {
                caseload.add(&id, &self.read_sessions(&session_ids, |_| true).sessions);
            }
        }
        if let Some(therapist) = &filter.therapist {
            caseload.keep_children_of(therapist)?;
        }
        Ok(caseload)
    }
}

impl Caseload {
    /// Every child who attends, with no sessions yet.
    pub(crate) fn new(data: &DataFolder, is_simulated: bool, today: Date) -> Self {
        let mut caseload = Self {
            is_simulated,
            cases: BTreeMap::new(),
            archived: 0,
            withdrawn: 0,
            unreadable_children: Vec::new(),
            unreadable: Vec::new(),
            damaged: Vec::new(),
            others: 0,
            today,
        };
        for id in data.children().iter().map(ToString::to_string) {
            match data.readable_child(&id) {
                None => caseload.unreadable_children.push(id),
                Some(child) if child.archived => caseload.archived += 1,
                Some(child) if child.withdrawal().is_some() => caseload.withdrawn += 1,
                Some(child) => {
                    let case = Case::new(&id, child, &[], today);
                    caseload.cases.insert(id, case);
                }
            }
        }
        caseload
    }

    /// Judges the child called `id` on `sessions`, which are all of theirs, oldest first.
    pub(crate) fn add(&mut self, id: &str, sessions: &[Session]) {
        let Some(case) = self.cases.get_mut(id) else {
            return;
        };
        let child = std::mem::take(&mut case.child);
        *case = Case::new(id, child, &Vec::from_iter(sessions), self.today);
        let damaged = sessions.iter().filter(|it| !it.damaged_lines.is_empty());
        self.damaged.extend(damaged.map(|it| it.id.clone()));
    }

    /// The children, with the most urgent first.
    pub fn cases(&self) -> Vec<&Case> {
        let mut cases: Vec<&Case> = self.cases.values().collect();
        cases.sort_by_key(|it| (!it.needs_attention(), it.status, it.review().is_none()));
        cases
    }

    pub(crate) fn case(&self, id: &str) -> Option<&Case> {
        self.cases.get(id)
    }

    fn keep_children_of(&mut self, therapist: &str) -> Result<(), Error> {
        let is_them = |name: &String| acta::same_text(name, therapist);
        let known: BTreeSet<&String> = self.cases.values().flat_map(|it| &it.therapists).collect();
        if !known.iter().copied().any(is_them) {
            let known: Vec<&str> = known.into_iter().map(String::as_str).collect();
            let remedy = if known.is_empty() {
                "no therapist has been entered for any, so leave out --therapist".into()
            } else {
                format!("choose from {}", known.join(", "))
            };
            return Err(Error::Refused(format!(
                "\"{therapist}\" has run none of any child's latest visits; {remedy}"
            )));
        }
        self.cases
            .retain(|_, case| case.therapists.iter().any(is_them));
        Ok(())
    }
}

impl Case {
    fn new(id: &str, child: Child, sessions: &[&Session], today: Date) -> Self {
        let judged = |goal: &Goal| (goal.clone(), goal.standing(sessions, today));
        let mut goals: Vec<(Goal, Standing)> = child.goals.iter().map(judged).collect();
        goals.sort_by_key(|(_, standing)| Course::of(standing));
        let standings: Vec<&Standing> = goals.iter().map(|(_, standing)| standing).collect();

        let visits = Attendance::of(sessions);
        let last_visit = visits.last().map(Attendance::date);
        let last_group = sessions.last().and_then(|session| session.group.as_ref());
        let weeks_since_visit = last_visit.map(|date| (today - date).get_days() / 7);
        let status = Status::of(&standings, weeks_since_visit);
        let latest = visits.iter().rev().take(VISITS_OF_A_THERAPIST);
        let mut therapists: Vec<String> = Vec::new();
        for name in latest.flat_map(Attendance::therapists) {
            if !therapists.iter().any(|known| acta::same_text(known, name)) {
                therapists.push(name.into());
            }
        }
        Self {
            id: id.into(),
            child,
            goals,
            status,
            last_visit,
            last_group_size: last_group.map(|group| group.players),
            therapists,
            weeks_since_visit: weeks_since_visit.unwrap_or_default(),
        }
    }

    /// The reason to review a goal that has the earliest date, if there is any.
    pub fn review(&self) -> Option<Review> {
        let reviews = self.goals.iter().filter_map(|(_, it)| it.review);
        reviews.min_by_key(|review| match *review {
            Review::DateNear(date)
            | Review::DatePassed(date)
            | Review::ProbeDue(date)
            | Review::ProbeLost(date) => date,
        })
    }

    /// Whether there is something for a therapist to do about the child now.
    pub fn needs_attention(&self) -> bool {
        let is_unmeasured = |(_, it): &(Goal, Standing)| Course::of(it) == Course::Unmeasured;
        self.status.is_a_concern()
            || self.review().is_some()
            || self.has_dipped()
            || self.has_idle_goal()
            || self.goals.iter().any(is_unmeasured)
    }

    /// Whether the child's play has never measured one of their goals.
    fn has_idle_goal(&self) -> bool {
        let mut goals = self.goals.iter();
        goals.any(|(goal, it)| it.days.is_empty() && it.why_unmeasured(goal).is_some())
    }

    /// Whether a mastered goal missed its target on the latest day.
    fn has_dipped(&self) -> bool {
        let is_below = |it: &Standing| it.days.last().is_some_and(|day| !day.is_met);
        let mut standings = self.goals.iter().map(|(_, standing)| standing);
        standings.any(|it| Course::of(it) == Course::Mastered && is_below(it))
    }

    /// One short sentence on why the child has their status, in the wall's language.
    pub fn reason(&self) -> String {
        let mut reason = match self.status {
            Status::Away => {
                tr_format!("No visit for {weeks} weeks", weeks = self.weeks_since_visit)
            }
            Status::NotStarted if self.goals.is_empty() => tr("No visit and no goal yet").into(),
            Status::NotStarted => tr("No visit yet").into(),
            Status::NoGoal => tr("Plays, but no goal has been set").into(),
            _ => tr_format!("Goals: {courses}", courses = self.count_courses()),
        };
        if self.has_idle_goal() {
            reason = format!("{reason}; {}", tr("a goal has never been measured"));
        }
        if self.has_dipped() {
            reason = format!(
                "{reason}; {}",
                tr("a mastered goal missed its target last time")
            );
        }
        if let Some(review) = self.review() {
            reason = format!("{reason}; {}", review.in_words());
        }
        reason + "."
    }

    /// As in "2 stalled, 1 moving".
    fn count_courses(&self) -> String {
        let mut counts = BTreeMap::<Course, usize>::new();
        for (_, standing) in &self.goals {
            *counts.entry(Course::of(standing)).or_default() += 1;
        }
        let in_words = |(course, count): (Course, usize)| format!("{count} {}", course.label());
        let parts: Vec<String> = counts.into_iter().map(in_words).collect();
        parts.join(", ")
    }
}
