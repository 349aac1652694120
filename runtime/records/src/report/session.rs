//! The report on one session.

use game::{Profile, SideUsed, TrialRecord};
use maud::{Markup, html};

use super::page::{self, table, text};
use super::{
    Context, Scope, agreement, facts, figure, groups, movement, tasks, teaching, timeline, words,
};
use crate::session::RemarkKind;
use crate::{Correction, DataFolder, Session, Tally, Trial, word};

/// A report draws at most this many pairs of figures, so that it stays short enough to print.
const MOST_FIGURES: usize = 120;

/// The report on `session`.
pub fn session(data: &DataFolder, session: &Session, context: &Context) -> String {
    let child = data.readable_child(&session.child);
    let session = &data
        .name_filter()
        .for_reader(session.clone(), context.with_names);
    let who = words::who(&session.child, child.as_ref(), context);
    let tally = Tally::of([session]);
    let (counted, apart): (Vec<_>, Vec<_>) =
        session.trials.iter().partition(|trial| trial.counts());
    let body = html! {
        @if let Some(damage) = session.damage() { p.notice { (words::capital(&damage)) "." } }
        (groups::notice(session))
        @if let Some(remark) = facts::start_level(&[session]) { p.notice { (remark) } }
        @if let Some(remark) = facts::prompting(&tally) { p.notice { (remark) } }
        (page::tiles_of(&tally, (words::clock(session.length_s), "Length of play", words::count(session.trials.len(), "trial"))))
        (page::case_note(&facts::of_session(&who, session, &tally)))
        @if let Some(note) = &session.details.note { section { h2 { "Therapist's note" } p.note { (note) } } }
        (groups::of_session(&tally))
        (tasks::of_session(session))
        @if let Some(plan) = &session.plan { (planned(plan)) }
        @if !session.trials.is_empty() { section { h2 { "Timeline" } (timeline::timeline(session)) } }
        @if !counted.is_empty() { section.long { h2 { "Tries" } (trials("tries", &counted)) } }
        @if !apart.is_empty() {
            section.long {
                h2 { "Set apart" }
                p { "These say nothing about what the child can do alone, and never count toward a goal." }
                (trials("tries set apart", &apart))
            }
        }
        (corrections(session))
        (agreement::section(&[session]))
        (movement::of_session(session))
        @if session.trials.iter().any(figure::can_show) { (figures(data, session)) }
        (particulars(session))
        (page::signature())
    };
    let subtitle = format!("{}. {}.", page::when(session), facts::ending(session));
    let scope = Scope {
        is_simulated: session.simulated,
        ..Scope::default()
    };
    page::page(
        &format!("{who}: {}", session.game),
        &subtitle,
        &scope,
        context,
        body,
    )
}

fn planned(plan: &game::plan::Plan) -> Markup {
    let number = |value: Option<f64>| match value {
        Some(value) => text(value.to_string()),
        None => text(words::NOTHING),
    };
    let rows = plan.objectives.iter().map(|(name, aim)| {
        vec![
            text(name),
            number(aim.goal),
            number(Some(aim.skill)),
            number(aim.desired),
            number(Some(aim.achieved)),
        ]
    });

    html! { section { h2 { "Plan" } (table("plan", &["Objective", "Goal", "Skill", "Intensity wanted", "Planned"], rows)) p { (words::timeline(plan)) } } }
}

fn trials(name: &str, trials: &[&Trial]) -> Markup {
    let row = |trial: &&Trial| {
        let logged = &trial.logged;
        let side = logged.side.filter(|side| *side != SideUsed::Both).map(word);
        let sides: Vec<String> = side.into_iter().chain(logged.imitation.map(word)).collect();
        vec![
            text(logged.number),
            asked_for(logged),
            html! { strong { (logged.level) } " " span.quiet { (facts::help(trial)) } },
            result(trial),
            text(
                trial
                    .score
                    .map_or(words::NOTHING.into(), |score| score.to_string()),
            ),
            text(if trial.began_early() {
                "Early".into()
            } else {
                words::seconds(trial.response_s())
            }),
            text(words::capital(&sides.join(", "))),
            text(facts::cause(trial)),
        ]
    };
    table(
        name,
        &[
            "No.",
            "Asked for",
            "Level of help",
            "Result",
            "Score",
            "Response",
            "Side",
            "Why",
        ],
        trials.iter().map(row),
    )
}

fn asked_for(logged: &TrialRecord) -> Markup {
    html! {
        (words::spaced(&logged.posture))
        @if !logged.steps.is_empty() { div.quiet { (words::spaced(&logged.steps.join(", "))) } }
    }
}

fn result(trial: &Trial) -> Markup {
    html! {
        span class={ "chip " (timeline::class(trial)) } { (facts::result(trial.outcome, trial.score)) }
        @if trial.helped { " " span.quiet { "adult helped" } }
        @if trial.is_rescored() { " " span.quiet { "corrected" } }
    }
}

fn corrections(session: &Session) -> Markup {
    let mut rows = Vec::new();
    for trial in &session.trials {
        for correction in &trial.corrections {
            rows.push(correction_row(trial, correction));
        }
    }
    html! {
        @if !rows.is_empty() {
            section { h2 { "Corrections" } (table("corrections", &["No.", "As logged", "Corrected to", "By", "On", "Why"], rows)) }
        }
    }
}

fn correction_row(trial: &Trial, correction: &Correction) -> Vec<Markup> {
    let mut changes = Vec::new();
    if let Some(outcome) = correction.outcome {
        changes.push(facts::result(outcome, correction.score));
    }
    match correction.helped {
        Some(true) => changes.push("An adult helped".into()),
        Some(false) => changes.push("No adult helped".into()),
        None => {}
    }
    let day = match correction.at {
        Some(at) => words::date(at.to_zoned_datetime(jiff::tz::TimeZone::system()).date()),
        None => String::new(),
    };
    let cells = [
        trial.logged.number.to_string(),
        facts::result(trial.logged.outcome, trial.logged.score),
        changes.join(". "),
        correction.by.clone(),
        day,
        correction.why.clone().unwrap_or_default(),
    ];
    cells.map(text).into()
}

fn figures(data: &DataFolder, session: &Session) -> Markup {
    let moments = data
        .replay(session)
        .and_then(|replay| figure::best_moments(session, &replay));
    let moments = moments
        .inspect_err(|error| log::warn!("{error}"))
        .unwrap_or_default();
    let shown: Vec<_> = session
        .trials
        .iter()
        .filter_map(|trial| Some((trial, moments.get(&trial.logged.number)?)))
        .collect();
    html! {
        section.long {
            h2 { "The best moment of each try" }
            p {
                @if shown.is_empty() { "There is no recording of the child's figure to show." }
                @else { "As the camera saw the child, in a mirror: their left is on the left." }
                @if shown.len() > MOST_FIGURES { " These are the first " (MOST_FIGURES) "." }
            }
            div.cards {
                @for (trial @ Trial { logged, .. }, moment) in shown.into_iter().take(MOST_FIGURES) {
                    figure {
                        (figure::pair(moment, &format!("The child's figure beside {}", words::spaced(&logged.posture))))
                        figcaption {
                            strong { (logged.number) ". " (words::spaced(&logged.posture)) } ", try " (logged.level) br;
                            (result(trial))
                            @if let Some((_, done)) = trial.substitution() { div.quiet { "Did " (words::spaced(done)) " instead" } }
                            @if let Some(quality) = logged.quality { div.quiet { (format!("Quality {quality:.2}")) } }
                        }
                    }
                }
            }
        }
    }
}

/// The teaching choices that were in force. Older sessions have none.
fn teaching_choices(session: &Session) -> Option<String> {
    session.profile.get("prompting")?;
    let profile: Profile = serde_json::from_value(session.profile.clone()).ok()?;
    let mut choices = vec![
        format!("prompting: {}", words::spaced(&word(profile.prompting))),
        format!("praise: {}", word(profile.praise)),
    ];
    if let Some(mix) = profile.mix {
        choices.push(format!("mastered postures: {:.0}%", mix * 100.0));
    }
    if let Some(arm) = profile.work_arm {
        choices.push(format!("arm to work: {}", word(arm)));
    }
    if !profile.invite {
        choices.push("no invitation".into());
    }
    Some(choices.join("; "))
}

fn particulars(session: &Session) -> Markup {
    let mut usual = serde_json::json!(Profile {
        language: Some(game::Words::USUAL_LANGUAGE.into()),
        ..Profile::default()
    });
    // The teaching choices have a line of their own.
    for choice in ["prompting", "praise", "mix", "invite", "work_arm"] {
        usual[choice] = session.profile[choice].clone();
    }
    let settings = teaching::differences(&usual, &session.profile);
    let remarks = session.remarks.iter().map(|remark| {
        let (what, value) = match &remark.kind {
            RemarkKind::Said => ("Max said", String::new()),
            RemarkKind::Heard { by } => ("Answered", format!(" (by {by})")),
            RemarkKind::Note { .. } => (
                "The game noted",
                format!(": {}", remark.value().unwrap_or_default()),
            ),
            RemarkKind::Key => ("The therapist's key", String::new()),
            RemarkKind::Error => ("Mistake in the script", String::new()),
        };
        vec![
            text(words::clock(remark.t)),
            text(what),
            html! { span.note { (remark.text) (value) } },
        ]
    });
    html! {
        section {
            h2 { "Particulars" }
            dl.particulars {
                dt { "Session" } dd { (session.id) }
                @if let Some(therapist) = &session.details.therapist { dt { "Therapist" } dd { (therapist) } }
                @if let Some(visit) = &session.visit { dt { "Visit" } dd { "One game of the visit " (visit) } }
                @if let Some(group) = &session.group { dt { "Group" } dd { "Player " (group.player) " of " (group.players) ", from the left, in the group " (group.id) } }
                @if let Some(choices) = teaching_choices(session) { dt { "Teaching" } dd { (choices) } }
                dt { "Settings" } dd { @if settings.is_empty() { "The usual ones" } @else { (words::capital(&settings.join("; "))) } }
                @if session.owners.len() > 1 { dt { "Moved" } dd { "Played under " (session.owners[0]) ", with the settings above" } }
                @if session.after.is_some() { dt { "Date" } dd { "The clock was behind an earlier session's, so this date may be wrong" } }
                dt { "Source" } dd { (session.source) }
                dt { "Versions" } dd { "Playwall " (session.version) ", judge " (session.judge) ", game " (session.game_hash.get(..8).unwrap_or_default()) }
                @if session.judge != game::judge_version() { dt { "Judge" } dd { "Not today's. The verdicts are those that were given on the day" } }
            }
            @if !session.remarks.is_empty() {
                details { summary { "What was said" } (table("what was said", &["Time", "What", "Words"], remarks)) }
            }
        }
    }
}
