//! The caseload on one page, with a row for each child.

mod goal;

use jiff::civil::Date;
use maud::{Markup, html};

use super::page::{self, Particulars};
use super::{Context, Scope, facts, words};
use crate::{Case, Caseload, DataFolder, Error, Filter, NameFilter, Status};

/// With more children than this, a long name is cut short so that the page still fits one sheet.
const MOST_WITH_WHOLE_NAMES: usize = 20;

/// The page for the filter's therapist, or else for the clinic.
pub fn caseload(data: &DataFolder, filter: &Filter, context: &Context) -> Result<String, Error> {
    if filter.game.is_some() || filter.from.is_some() || filter.to.is_some() {
        return Err(Error::Refused(
            "the caseload judges each goal on the child's whole record; leave out --game, --from and --to".into(),
        ));
    }
    let caseload = data.caseload(filter, context.today)?;
    let therapist = filter.therapist.as_deref();
    Ok(page(&caseload, therapist, &data.name_filter(), context))
}

pub(super) fn page(
    caseload: &Caseload,
    therapist: Option<&str>,
    names: &NameFilter,
    context: &Context,
) -> String {
    let cases = caseload.cases();
    let (urgent, others) = cases.split_at(cases.partition_point(|it| it.needs_attention()));
    let is_roomy = cases.len() <= MOST_WITH_WHOLE_NAMES;
    let groups = [("Needs attention", urgent), ("Nothing due", others)];
    let body = html! {
        @if !caseload.unreadable_children.is_empty() {
            p.notice { "These children are missing, because their profiles cannot be read: " (caseload.unreadable_children.join(", ")) ". Restore a backup." }
        }
        (page::damage(&caseload.damaged))
        @if cases.is_empty() {
            p { "No child is on the caseload. Add one under Children and goals, in the menu." }
        } @else {
            (tiles(&cases))
        }
        @for (heading, cases) in groups {
            @if !cases.is_empty() {
                div.scroll role="region" aria-label={ "Table: " (heading.to_lowercase()) } tabindex="0" {
                    table.cases.named[context.with_names].roomy[is_roomy] {
                        thead { tr { th scope="col" { "Child" } th scope="col" { "Last visit" } th scope="col" { b { (heading) ": " (cases.len()) } } th scope="col" { "Goals" } } }
                        tbody { @for case in cases { (row(case, names, context)) } }
                    }
                }
            }
        }
    };
    let scope = Scope {
        is_simulated: caseload.is_simulated,
        unreadable: caseload.unreadable.clone(),
        others: caseload.others,
        ..Scope::default()
    };
    let title = therapist.map_or("Caseload".into(), |name| format!("Caseload of {name}"));
    let particulars = Particulars {
        style: include_str!("caseload/style.css"),
        definitions: definitions(),
    };
    let subtitle = subtitle(caseload, cases.len(), therapist.is_none(), context.today);
    page::page_with(&title, &subtitle, &scope, context, body, particulars)
}

/// A child's status as a label. Its colour only repeats what its words say.
pub(super) fn chip(status: Status) -> Markup {
    let class = match status {
        Status::Moving | Status::Mastered => "matched",
        _ if status.is_a_concern() => "missed",
        _ => "apart",
    };
    html! { span.chip.(class) { (status.label()) } }
}

fn subtitle(caseload: &Caseload, children: usize, is_of_clinic: bool, today: Date) -> String {
    let noun = if children == 1 { "child" } else { "children" };
    let subtitle = format!("{children} {noun} on {}", words::date(today));
    let left_out = facts::list_counts(&[
        (caseload.archived, "archived"),
        (caseload.withdrawn, "whose consent is withdrawn"),
    ]);
    if is_of_clinic && !left_out.is_empty() {
        format!("{subtitle}, without {left_out}")
    } else {
        subtitle
    }
}

fn tiles(cases: &[&Case]) -> Markup {
    let with = |statuses: &[Status]| {
        let found = cases.iter().filter(|it| statuses.contains(&it.status));
        found.count().to_string()
    };
    let reviews = cases.iter().filter(|case| case.review().is_some()).count();
    let stalled = [Status::Slipping, Status::Stalled, Status::PartlyStalled];
    let unclear = [Status::Steady, Status::TooEarly, Status::NotStarted];
    let tiles = [
        (
            with(&[Status::Moving, Status::Mastered]),
            "Moving",
            "or all mastered",
        ),
        (with(&stalled), "Stalled", "or slipping"),
        (with(&[Status::Away]), "Not coming", "for 3 weeks or more"),
        (
            with(&[Status::NoGoal, Status::NotMeasured]),
            "No goal",
            "or not measured",
        ),
        (with(&unclear), "Not yet clear", "or not started"),
        (reviews.to_string(), "Review due", "of any status"),
    ];
    page::tiles(&tiles.map(|(value, name, remark)| (value, name, remark.into())))
}

fn row(case: &Case, names: &NameFilter, context: &Context) -> Markup {
    let name = case.child.profile.name.as_ref();
    let last_visit = match case.last_visit {
        Some(date) => goal::short_date(date, context.today),
        None => words::NOTHING.into(),
    };
    html! {
        tr {
            th scope="row" {
                @match name.filter(|_| context.with_names) {
                    Some(name) => { div.clipped title=(name) { (name) } "(" (case.id) ")" }
                    None => (case.id),
                }
            }
            td { (last_visit) @if let Some(players) = case.last_group_size { div.quiet { "group of " (players) } } @if let Some(name) = case.therapists.first() { div.quiet.clipped title=(name) { (name) } } }
            td {
                (chip(case.status)) " "
                @if case.review().is_some() { span.chip.review { "! Review" } " " }
                (case.reason())
            }
            td { ul.small-goals {
                @for (goal, standing) in &case.goals {
                    (goal::item(&names.retold_goal(goal, &case.id, context.with_names), standing, context.today))
                }
            } }
        }
    }
}

fn definitions() -> Markup {
    html! {
        "Each chart runs from the goal's first day to today, starts at zero, and has its target dotted. "
        em { "Moving" } " and " em { "slipping" } " compare the first third of the days with the latest, and need more than day-to-day variation. "
        em { "Stalled" } " is six or more days over six weeks with no sign of a rise. "
        "A " b { "!" } " marks a goal whose date is within two weeks or past, or whose check after mastery is due or was failed."
    }
}
