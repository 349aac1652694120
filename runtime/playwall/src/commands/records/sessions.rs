//! `sessions`.

use anyhow::Result;
use records::{Amendment, DataFolder, Details, Ending, Filter, Session, Tally, report};
use runner::messages;
use serde_json::json;

use crate::cli::records::{Listing, Sessions};

pub fn run(command: Sessions, data: &DataFolder) -> Result<()> {
    let (name, amendment, author) = match command {
        Sessions::List(listing) => return list(&listing, data),
        Sessions::Show { session } => {
            return show(
                &data
                    .name_filter()
                    .for_reader(data.session(&session)?, false),
            );
        }
        Sessions::Move {
            session,
            child,
            author,
        } => (
            session,
            Amendment::Moved {
                child: child.to_string(),
            },
            author,
        ),
        Sessions::Set {
            session,
            therapist,
            minutes,
            note,
            author,
        } => (
            session,
            Amendment::Details(Details {
                therapist,
                minutes,
                note,
            }),
            author,
        ),
    };
    data.amend(&data.session(&name)?, amendment, &author.name())?;
    messages::table(HEADS, [row(&data.session(&name)?)])
}

const HEADS: [&str; 10] = [
    "SESSION",
    "STARTED",
    "CHILD",
    "GAME",
    "MIN",
    "TRIALS",
    "UNPROMPTED",
    "THERAPIST",
    "ENDING",
    "REMARKS",
];

fn list(listing: &Listing, data: &DataFolder) -> Result<()> {
    let session_list = super::session_list(
        &Filter {
            cut_short: listing.cut_short,
            ..listing.which.filter()
        },
        data,
    )?;
    if session_list.sessions.is_empty() {
        log::info!("there are no such sessions in {}", data.join("").display());
        Ok(())
    } else if listing.json {
        session_list
            .sessions
            .iter()
            .try_for_each(|session| messages::result(fields(session)))
    } else {
        messages::table(HEADS, session_list.sessions.iter().map(row))
    }
}

fn show(session: &Session) -> Result<()> {
    super::warn_of_damage(session);
    messages::table(HEADS, [row(session)])?;
    let note = session
        .details
        .note
        .iter()
        .map(|note| format!("Note: {note}"));
    let trials = session
        .trials
        .iter()
        .map(|it| format!("{:>3}. {}", it.logged.number, report::describe_trial(it)));
    note.chain(trials)
        .try_for_each(|line| messages::result(messages::one_line(&line)))
}

fn row(session: &Session) -> [String; 10] {
    let unprompted = Tally::of([session]).unprompted;
    let remarks = [
        (session.simulated, "simulated"),
        (session.owners.len() > 1, "moved"),
        (
            session
                .trials
                .iter()
                .any(|trial| !trial.corrections.is_empty()),
            "corrected",
        ),
        (session.after.is_some(), "clock behind"),
        (!session.damaged_lines.is_empty(), "damaged"),
    ];
    [
        session.id.clone(),
        session.local_start.strftime("%F %H:%M").to_string(),
        session.child.clone(),
        session.game.clone(),
        format!("{:.1}", session.minutes()),
        session.trials.len().to_string(),
        format!("{}/{}", unprompted.hits, unprompted.of),
        session.details.therapist.clone().unwrap_or("-".into()),
        session.status().into(),
        remarks
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect::<Vec<_>>()
            .join(", "),
    ]
}

fn fields(session: &Session) -> serde_json::Value {
    let unprompted = Tally::of([session]).unprompted;
    json!({
        "session": session.id,
        "start": session.start,
        "child": session.child,
        "game": session.game,
        "simulated": session.simulated,
        "therapist": session.details.therapist,
        "minutes": (session.minutes() * 100.0).round() / 100.0,
        "note": session.details.note,
        "trials": session.trials.len(),
        "first_tries": unprompted.of,
        "unprompted": unprompted.hits,
        "ending": session.status(),
        "cut_short": session.ending == Ending::CutShort,
        "clock_was_behind": session.after.is_some(),
        "damaged_lines": session.damaged_lines,
    })
}
