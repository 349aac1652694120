//! The report on the whole clinic, with a row for each child.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use maud::{Markup, html};

use super::caseload::chip;
use super::page::{self, table, text};
use super::{Context, Scope, Subject, judges, words};
use crate::progress::{Trend, with_first_tries};
use crate::{
    Attendance, Caseload, Change, DataFolder, Ending, Filter, GUEST, Goal, NameFilter, Session,
};

/// The clinic's figures, gathered one child at a time.
#[derive(Default)]
pub struct ClinicReport {
    /// A row for each child who attends.
    rows: BTreeMap<String, Vec<Markup>>,
    archived: usize,
    all: Workload,
    guests: usize,
    cut_short: usize,
    damaged: Vec<String>,
    days: BTreeSet<Date>,
    months: BTreeMap<Date, Workload>,
    therapists: BTreeMap<String, Workload>,
}

#[derive(Default)]
struct Workload {
    sessions: usize,
    children: BTreeSet<String>,
    minutes: f64,
}

const MOST_MONTHS: usize = 24;
/// The small chart in a child's row has this many of their latest visits.
const SPARK_VISITS: usize = 20;

impl ClinicReport {
    /// A report with every child who has a profile, and no sessions yet.
    pub fn new(data: &DataFolder, context: &Context) -> Self {
        let mut clinic = Self::default();
        let children = data.readable_children();
        let names = NameFilter::new(&children);
        for (id, child) in children {
            clinic.archived += usize::from(child.archived);
            let everything = Filter::default();
            let subject = Subject::new(&id, Some(child), Vec::new(), &everything, &names, context);
            clinic.add(&subject);
        }
        clinic
    }

    pub fn add(&mut self, subject: &Subject) {
        let sessions = subject.sessions();
        for session in &sessions {
            self.all.add(session);
            self.months
                .entry(session.date().first_of_month())
                .or_default()
                .add(session);
            let therapist = session
                .details
                .therapist
                .clone()
                .unwrap_or("Not entered".into());
            self.therapists.entry(therapist).or_default().add(session);
            self.days.insert(session.date());
            self.cut_short += usize::from(session.ending == Ending::CutShort);
            if !session.damaged_lines.is_empty() {
                self.damaged.push(session.id.clone());
            }
        }
        if subject.id == GUEST {
            self.guests += sessions.len();
        } else if subject.child.as_ref().is_none_or(|child| !child.archived) {
            self.rows
                .insert(subject.id.clone(), row(subject, &sessions));
        }
    }

    pub fn has_sessions(&self) -> bool {
        self.all.sessions > 0
    }

    /// Each child is given the status that they have on `caseload`.
    pub fn page(self, caseload: &Caseload, scope: &Scope, context: &Context) -> String {
        let months = self
            .months
            .iter()
            .rev()
            .take(MOST_MONTHS)
            .map(|(month, workload)| workload.row(&month.strftime("%B %Y").to_string()));
        let therapists = self
            .therapists
            .iter()
            .map(|(name, workload)| workload.row(name));
        let heads = [
            "Child",
            "Sessions",
            "Last played",
            "Unprompted, first visits",
            "Latest visits",
            "Change",
            "Goals mastered",
        ];
        let children = self.rows.len();
        let rows = self.rows.into_iter().map(|(id, mut cells)| {
            if let Some(case) = caseload.case(&id) {
                cells[0] = html! { (cells[0]) div { (chip(case.status)) } };
            }
            cells
        });
        let body = html! {
            (page::damage(&self.damaged))
            (page::tiles(&[
                (children.to_string(), "Children", format!("and {} archived", self.archived)),
                (self.all.sessions.to_string(), "Sessions", words::minutes(self.all.minutes)),
                (self.guests.to_string(), "Guest sessions", "under no child".into()),
                (self.cut_short.to_string(), "Cut short", "as by a power cut".into()),
            ]))
            section.long {
                h2 { "Children" }
                p {
                    "Under each child is their status on the caseload, which goes by their goals. "
                    "The figures are for all games in the first three visits and the latest three; with fewer than six, each side has half. "
                    "They differ by chance, and with the games played. So a change is named only for copying postures, and only if it is more than day-to-day variation."
                }
                (table("children", &heads, rows))
            }
            section { h2 { "By month" } (table("months", &["Month", "Sessions", "Children", "Minutes"], months)) }
            section { h2 { "By therapist" } (table("therapists", &["Therapist", "Sessions", "Children", "Minutes"], therapists)) }
        };
        page::page(
            "The clinic",
            &words::span(self.days, scope.only.is_some()),
            scope,
            context,
            body,
        )
    }
}

impl Workload {
    fn add(&mut self, session: &Session) {
        self.sessions += 1;
        self.minutes += session.minutes();
        if session.child != GUEST {
            self.children.insert(session.child.clone());
        }
    }

    fn row(&self, name: &str) -> Vec<Markup> {
        vec![
            text(name),
            text(self.sessions),
            text(self.children.len()),
            text(self.minutes.round()),
        ]
    }
}

fn row(subject: &Subject, sessions: &[&Session]) -> Vec<Markup> {
    let trend = Trend::of(sessions);
    let scored = with_first_tries(sessions);
    let change = match Goal::default().standing(sessions, Date::MIN).change {
        Change::Rose(_) => "Copying rose",
        Change::Fell(_) => "Copying fell",
        Change::Steady(_) => "Copying: no clear change",
        Change::TooEarly => "Too early to tell",
    };
    let mastered = subject.goals.iter().filter(|(_, it)| !it.is_open()).count();
    let goals = match subject.goals.len() {
        0 => "No goals".into(),
        count => format!("{mastered} of {count}"),
    };
    let last_played = match sessions.last() {
        Some(session) => words::date(session.date()),
        None => words::NOTHING.into(),
    };
    let first_share = trend.as_ref().map(|trend| trend.first).unwrap_or_default();
    let latest_share = trend.as_ref().map(|trend| trend.latest).unwrap_or_default();
    vec![
        text(subject.who.trim_start_matches("Child ")),
        text(sessions.len()),
        text(last_played),
        text(words::share(first_share)),
        html! {
            (words::share(latest_share))
            @if judges::has_changed(&scored) { div.quiet { "The judge changed in between" } }
        },
        html! { (spark(&Attendance::of(&scored))) div.quiet { (change) } },
        text(goals),
    ]
}

/// A small chart of unprompted success in the latest of `visits`.
fn spark(visits: &[Attendance]) -> Markup {
    let latest = &visits[visits.len().saturating_sub(SPARK_VISITS)..];
    let shares = latest
        .iter()
        .filter_map(|visit| visit.tally().unprompted.percent());
    let x = |at: usize| 2 + at * 5;
    let points: String = shares
        .enumerate()
        .map(|(at, share)| format!("{},{:.0} ", x(at), 24.0 - share * 0.22))
        .collect();
    let judge = |at: usize| &latest[at].first().judge;
    let new_judges = (1..latest.len()).filter(|&at| judge(at) != judge(at - 1));
    html! {
        svg.spark viewBox="0 0 100 26" role="img" aria-label="Unprompted success in each of the latest visits" {
            line.grid x1="0" x2="100" y1="24" y2="24" {} polyline.series points=(points) {}
            @for at in new_judges { line.judge x1=(x(at) - 2) x2=(x(at) - 2) y1="0" y2="26" {} }
        }
    }
}
