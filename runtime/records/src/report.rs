//! Reports: each is one HTML file with no script, which fetches nothing.

mod agreement;
mod caseload;
mod chart;
mod child;
mod clinic;
mod facts;
mod figure;
mod goal_chart;
mod goals;
mod groups;
mod head;
mod judges;
mod long_trials;
mod movement;
mod note;
mod page;
mod parent;
mod reach_map;
mod scoring;
mod session;
mod subject;
mod tasks;
mod teaching;
mod time_axis;
mod timeline;
mod visits;
pub mod words;

use std::collections::BTreeMap;

use jiff::civil::Date;

pub use self::caseload::caseload;
pub use self::facts::{
    of_result as describe_result, of_trial as describe_trial, of_try as describe_try,
};
pub use self::groups::sentence as describe_waiting;
pub use self::head::{Scripts, start_of_head};
pub use self::note::progress_note;
pub use self::parent::{ParentPage, parent_page, parent_texts};
pub use self::scoring::scoring_page;
pub use self::session::session;
use self::{clinic::ClinicReport, subject::Subject};
use crate::export::Export;
use crate::{Caseload, DataFolder, Error, Filter, GUEST, Session, SessionList};

/// The options that every report takes.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// The day on which the report is made.
    pub today: Date,
    /// Whether children's names stand beside their pseudonyms.
    pub with_names: bool,
}

/// Which sessions a report is about.
#[derive(Default)]
struct Scope {
    is_simulated: bool,
    /// What a filter has kept, as in "the game shop, from 1 Mar 2026".
    only: Option<String>,
    /// The IDs of sessions that could not be read.
    unreadable: Vec<String>,
    /// How many sessions of the other sort, simulated or real, were left out.
    others: usize,
}

/// The report on the filter's child, or else on the clinic, and the number of sessions that it
/// shows.
///
/// `found` must hold all their sessions, whatever the filter, because goals are judged on the whole
/// record.
pub fn progress(
    data: &DataFolder,
    found: SessionList,
    filter: &Filter,
    context: &Context,
) -> Result<(String, usize), Error> {
    let has_real = found.sessions.iter().any(|session| !session.simulated);
    let is_simulated = filter
        .simulated
        .unwrap_or(!has_real && !found.sessions.is_empty());
    let (sessions, others): (Vec<_>, Vec<_>) = found
        .sessions
        .into_iter()
        .partition(|session| session.simulated == is_simulated);
    let either_sort = Filter {
        simulated: None,
        ..filter.clone()
    };
    let names = data.name_filter();
    let child_id = filter.child.as_deref().unwrap_or(GUEST);
    let retell = |text: &str| names.retold_text(text, child_id, context.with_names);
    let game = filter.game.as_deref().map(retell);
    let scope = Scope {
        is_simulated,
        only: words::filter(&Filter {
            game,
            ..filter.clone()
        }),
        unreadable: found.unreadable.into_iter().map(|(id, _)| id).collect(),
        others: others
            .iter()
            .filter(|session| either_sort.takes(session))
            .count(),
    };
    let shown = sessions
        .iter()
        .filter(|session| filter.takes(session))
        .count();
    if let Some(id) = &filter.child {
        let child = data.child(&id.parse().map_err(Error::Refused)?)?;
        let subject = Subject::new(id, child, sessions, filter, &names, context);
        return Ok((child::page(&subject, &scope, context), shown));
    }
    let mut by_child = BTreeMap::<String, Vec<Session>>::new();
    for session in sessions {
        by_child
            .entry(session.child.clone())
            .or_default()
            .push(session);
    }
    let mut clinic = ClinicReport::new(data, context);
    let mut caseload = Caseload::new(data, is_simulated, context.today);
    for (id, sessions) in by_child {
        caseload.add(&id, &sessions);
        let child = data.readable_child(&id);
        clinic.add(&Subject::new(&id, child, sessions, filter, &names, context));
    }
    Ok((clinic.page(&caseload, &scope, context), shown))
}

/// Adds a report on each child in an export, and one on the clinic and its caseload if
/// `with_clinic` is set. Simulated sessions get reports of their own.
///
/// Only one child's sessions are in memory at a time.
pub fn add_to_export(data: &DataFolder, export: &mut Export, with_clinic: bool, today: Date) {
    let context = Context {
        today,
        with_names: false,
    };
    let names = data.name_filter();
    let mut sorts =
        [("reports", false), ("reports/simulated", true)].map(|(folder, is_simulated)| {
            let scope = Scope {
                is_simulated,
                unreadable: export.unreadable.clone(),
                ..Scope::default()
            };
            let mut caseload = Caseload::new(data, is_simulated, today);
            caseload.unreadable = export.unreadable.clone();
            (folder, scope, ClinicReport::new(data, &context), caseload)
        });
    for (id, session_ids) in &export.sessions {
        for (folder, scope, clinic, caseload) in &mut sorts {
            let is_simulated = scope.is_simulated;
            let sessions = data
                .read_sessions(session_ids, |session| session.simulated == is_simulated)
                .sessions;
            if sessions.is_empty() {
                continue;
            }
            caseload.add(id, &sessions);
            let subject = Subject::new(
                id,
                data.readable_child(id),
                sessions,
                &Filter::default(),
                &names,
                &context,
            );
            clinic.add(&subject);
            if id != GUEST && id.parse::<crate::ChildId>().is_ok() {
                export.bundle.add(
                    format!("{folder}/child-{id}.html"),
                    child::page(&subject, scope, &context),
                );
            }
        }
    }
    for (folder, scope, clinic, caseload) in sorts {
        if with_clinic && clinic.has_sessions() {
            export.bundle.add(
                format!("{folder}/clinic.html"),
                clinic.page(&caseload, &scope, &context),
            );
            export.bundle.add(
                format!("{folder}/caseload.html"),
                caseload::page(&caseload, None, &names, &context),
            );
        }
    }
}
