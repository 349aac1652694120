//! Lays the parent's page out. Each part has a greatest length, so that it all fits one sheet.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::games::PlayedGame;
use super::ideas::Idea;
use super::news::{Item, Kind, News};
use crate::calendar::{date, long_date};
use crate::report::head::{Scripts, start_of_head};
use crate::translation::tr;
use crate::{Attendance, ChildId, Session, Tally, tr_count, tr_format};

pub struct Sheet<'a> {
    pub id: &'a ChildId,
    /// The child's name, if it was asked for.
    pub name: Option<&'a str>,
    pub language: &'a str,
    /// Oldest first, and never empty.
    pub sessions: &'a [&'a Session],
    pub games: Vec<PlayedGame>,
    pub news: News,
    pub ideas: Vec<Idea>,
}

const MOST_GAMES: usize = 6;
/// A title with more letters than this is set smaller.
const LONG_TITLE: usize = 38;

impl Sheet<'_> {
    pub fn html(&self) -> String {
        let title = match self.name {
            Some(name) => tr_format!("{name} plays with Max", name),
            None => tr("Your child plays with Max").into(),
        };
        let unshown = self.games.len().saturating_sub(MOST_GAMES);
        let page = html! {
            (DOCTYPE)
            html lang=(self.language) {
                head {
                    (start_of_head(Scripts::Forbidden))
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body dir="auto" {
                    header {
                        p.when { (self.when()) }
                        h1.long[title.chars().count() > LONG_TITLE] { (title) }
                        p { (tr("Max is the friend on our screen. He plays games in which your child moves.")) }
                        @if self.sessions[0].simulated { p.simulated { (tr("Simulated: no real child played this.")) } }
                    }
                    main {
                        section.played {
                            h2 {
                                (tr("What we played"))
                                @if unshown > 0 { small { " … " (tr_count!(unshown, "and 1 other game", "and {count} other games")) } }
                            }
                            ul.few[self.games.len() <= MOST_GAMES / 2] { @for it in self.games.iter().take(MOST_GAMES) { (game(it)) } }
                            @if let Some(sentences) = self.in_groups() { p { (sentences) } }
                        }
                        section.news {
                            h2 { (tr("What is new")) }
                            p { (self.news.summary) }
                            @if !self.news.items.is_empty() { ul { @for it in &self.news.items { (item(it)) } } }
                        }
                        section.home {
                            h2 { (tr("Two things to try at home")) }
                            ol { @for it in &self.ideas { (idea(it)) } }
                            p { (tr("A few happy minutes are enough. Stay close, never force a movement, and stop if it hurts or is no longer fun.")) }
                        }
                    }
                    footer {
                        p { (tr("This page is about play. It is not a medical test, and a camera can be wrong. Your therapist will gladly answer any question.")) }
                        p { "Playwall · " (self.id.as_str()) }
                    }
                }
            }
        };
        with_unbroken_punctuation(page.into_string())
    }

    /// What the child did with others, if they played in a group.
    fn in_groups(&self) -> Option<String> {
        let groups = self.sessions.iter().filter(|it| it.is_in_group());
        let games = groups.count();
        if games == 0 {
            return None;
        }
        let played = tr_count!(
            games,
            "Your child played 1 game together with others.",
            "Your child played {count} games together with others."
        );
        let patient = Tally::of(self.sessions.iter().copied()).waiting.patient;
        if patient.hits == 0 {
            return Some(played);
        }
        let waited = tr_format!(
            "Times they waited for their turn: {waited} of {turns}.",
            waited = patient.hits,
            turns = patient.of
        );
        Some(format!("{played} {waited}"))
    }

    /// The days that the page covers, and how much was played in them.
    fn when(&self) -> String {
        let first = self.sessions[0].date();
        let last = self.sessions[self.sessions.len() - 1].date();
        if first == last {
            return long_date(first);
        }
        let mut days: Vec<_> = Attendance::of(self.sessions)
            .iter()
            .map(Attendance::date)
            .collect();
        days.dedup();
        let days = tr_count!(days.len(), "1 day of play", "{count} days of play");
        format!("{} – {} · {days}", date(first), date(last))
    }
}

/// French has a space inside its quotation marks and before some signs. No line may break there.
fn with_unbroken_punctuation(mut page: String) -> String {
    for spaced in ["« ", " »", " !", " ?", " :", " ;"] {
        page = page.replace(spaced, &spaced.replace(' ', "\u{a0}"));
    }
    page
}

fn game(game: &PlayedGame) -> Markup {
    html! {
        li {
            @match &game.cover {
                Some(cover) => { img.cover src=(cover) alt=""; }
                None => { span.cover aria-hidden="true" { (game.title.chars().take(1).collect::<String>()) } }
            }
            div { h3 { (game.title) } p { (game.about) } }
        }
    }
}

fn item(item: &Item) -> Markup {
    html! {
        li.reached[item.kind == Kind::GoalReached] {
            img src=(item.picture) alt="";
            div {
                p.label { (item.kind.label()) }
                h3 { (item.title) }
                p { (item.detail) }
            }
        }
    }
}

fn idea(idea: &Idea) -> Markup {
    html! {
        li {
            div.pictures role="img" aria-label=(tr("Max shows how")) { @for picture in &idea.pictures { img src=(picture) alt=""; } }
            h3 { (idea.title) }
            p { (idea.text) }
            @if !idea.tips.is_empty() { p.tips { (idea.tips.join(" ")) } }
        }
    }
}
