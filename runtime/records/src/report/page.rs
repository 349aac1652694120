//! The frame that every report has, and the pieces that reports share.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::head::{Scripts, start_of_head};
use super::{Context, Scope, words};
use crate::{Session, Tally};

const FORMAT: u32 = 1;

/// What one kind of page adds to the frame.
pub struct Particulars {
    pub style: &'static str,
    /// What its terms mean, for the footer.
    pub definitions: Markup,
}

/// A page about tries.
pub fn page(title: &str, subtitle: &str, scope: &Scope, context: &Context, body: Markup) -> String {
    let particulars = Particulars {
        style: "",
        definitions: html! {
            "A first try is " em { "unprompted" } " if it was matched before anything glowed, in a task with no instruction, and with no adult's help. "
            "Each later try gives more help. Tries that were helped, unscorable, interrupted or skipped are in no percentage. "
            "Response time runs from the end of Max's demonstration to the start of the child's hold; a child who began sooner is not timed."
        },
    };
    page_with(title, subtitle, scope, context, body, particulars)
}

pub fn page_with(
    title: &str,
    subtitle: &str,
    scope: &Scope,
    context: &Context,
    body: Markup,
    particulars: Particulars,
) -> String {
    let is_simulated = scope.is_simulated;
    let other_sort = if is_simulated {
        "real session"
    } else {
        "simulated session"
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (start_of_head(Scripts::Forbidden))
                meta name="generator" content={ "Playwall " (env!("CARGO_PKG_VERSION")) ", report format " (FORMAT) };
                title { @if is_simulated { "Simulated: " } (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(particulars.style)) (running_foot(title)) }
            }
            body {
                header {
                    p.brand { "Playwall" }
                    h1 { (title) }
                    p.subtitle { (subtitle) }
                    @if is_simulated { p.notice { strong { "Simulated." } " No real child played what is shown here." } }
                }
                main {
                    @if let Some(only) = &scope.only {
                        p.notice { strong { "Filtered." } " This page shows only these sessions: " (only) ". Goals are still judged on all sessions." }
                    }
                    @if !scope.unreadable.is_empty() {
                        p.notice {
                            (words::count(scope.unreadable.len(), "session")) " could not be read, and may be missing here: "
                            (scope.unreadable[..scope.unreadable.len().min(10)].join(", ")) "."
                        }
                    }
                    (body)
                }
                footer {
                    p {
                        strong { "Playwall is a play and practice aid. This is not a diagnostic test," }
                        " and its scores have no norms. A camera judged each try, and can be wrong."
                    }
                    p { (particulars.definitions) }
                    p {
                        "Made on " (words::date(context.today)) "."
                        @if scope.others > 0 { " Left out: " (words::count(scope.others, other_sort)) "." }
                    }
                }
            }
        }
    };
    page.into_string()
}

/// The style that puts `title` at the foot of each printed page, so that a loose sheet can be
/// placed.
fn running_foot(title: &str) -> Markup {
    let escaped: String = title
        .chars()
        .map(|letter| format!("\\{:x}", u32::from(letter)))
        .collect();
    PreEscaped(format!(
        "@page {{ @bottom-left {{ content: \"{escaped}\"; }} }}"
    ))
}

/// Room to sign a printed report.
pub fn signature() -> Markup {
    html! {
        section.signature {
            h2 { "Reviewed by" }
            div { p { "Name and role" } p { "Signature" } p { "Date" } }
        }
    }
}

/// Headline figures: each has a value, a name and a remark.
pub fn tiles(tiles: &[(String, &str, String)]) -> Markup {
    html! { dl.tiles { @for (value, name, remark) in tiles { div { dt { (name) } dd.value { (value) } dd { (remark) } } } } }
}

/// The tiles that a session and a child have in common.
pub fn tiles_of(tally: &Tally, first: (String, &str, String)) -> Markup {
    let unprompted = tally.unprompted;
    let tried: u32 = tally.help.iter().sum();
    let timed = match tally.early {
        0 => "median".into(),
        early => format!("median; {early} began too early to be timed"),
    };
    tiles(&[
        first,
        (
            words::percent(unprompted),
            "Unprompted",
            format!("{} of {} first tries", unprompted.hits, unprompted.of),
        ),
        (
            format!("{} of {tried}", tried - tally.help[4]),
            &format!("{} matched", tally.noun()),
            "at any try".into(),
        ),
        (words::seconds(tally.response_s()), "Response time", timed),
        (
            tally.set_apart().to_string(),
            "Set apart",
            format!(
                "{} helped, {} unscorable, {} interrupted or skipped",
                tally.helped, tally.unscorable, tally.unfinished
            ),
        ),
    ])
}

/// A notice that names the sessions whose logs have damaged lines, if there are any.
pub fn damage(sessions: &[String]) -> Markup {
    html! {
        @if !sessions.is_empty() {
            p.notice {
                "A try or a correction may be missing, because the log of " (words::count(sessions.len(), "session"))
                " is damaged: " (sessions[..sessions.len().min(10)].join(", ")) "."
            }
        }
    }
}

pub fn case_note(text: &str) -> Markup {
    html! { section.long { h2 { "For the case notes" } p.paste { (text) } } }
}

/// A table in which the first cell of each row is that row's heading. `name` is for screen readers.
/// A row of one cell runs under the row before it.
pub fn table(name: &str, heads: &[&str], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    html! {
        div.scroll role="region" aria-label={ "Table: " (name) } tabindex="0" {
            table {
                thead { tr { @for head in heads { th scope="col" { (head) } } } }
                tbody { @for row in rows {
                    @match &row[..] {
                        [only] => { tr.under { td colspan=(heads.len()) { (only) } } }
                        [first, rest @ ..] => { tr { th scope="row" { (first) } @for cell in rest { td { (cell) } } } }
                        [] => {}
                    }
                } }
            }
        }
    }
}

pub fn text(text: impl maud::Render) -> Markup {
    html! { (text) }
}

pub fn when(session: &Session) -> String {
    format!(
        "{}, {}",
        words::date(session.date()),
        session.local_start.strftime("%H:%M")
    )
}
