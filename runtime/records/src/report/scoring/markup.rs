//! The parts of the scoring page that never change. Its script fills in each try.

use game::Profile;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Deck;
use crate::report::head::{Scripts, start_of_head};
use crate::report::words::{limb, list};

/// Each choice's value in the saved file, its key, its name and its meaning.
const CHOICES: [(&str, &str, &str, &str); 4] = [
    ("2", "2", "Correct", "Clearly what was asked"),
    ("1", "1", "Approximate", "Recognisable, but small or rough"),
    ("0", "0", "Not done", "Nothing, or something else"),
    ("", "?", "Cannot tell", "The figure is hidden or jumbled"),
];

pub fn page(deck: &Deck, profile: &Profile, is_simulated: bool) -> String {
    // With no "<" in the data, no text of a clinic's can end its element.
    let deck = serde_json::json!(deck).to_string().replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (start_of_head(Scripts::Allowed))
                title { @if is_simulated { "Simulated: " } "Scoring blind" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (header(is_simulated))
                main {
                    noscript { p.notice { "This page needs JavaScript. Open it in a browser that allows it." } }
                    p.notice #forgetful hidden { "This browser will not remember your scores. Save them before you close or reload the page." }
                    (scoring(profile))
                    (finish())
                }
                (help())
                script #deck type="application/json" { (PreEscaped(deck)) }
                script { (PreEscaped(include_str!("figure.js"))) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string()
}

fn header(is_simulated: bool) -> Markup {
    html! {
        header {
            h1 { span.brand { "Playwall" } " Scoring blind" }
            @if is_simulated { p.notice { strong { "Simulated." } " No real child played this." } }
            p.progress { progress #progress aria-label="Tries scored" {} span #count role="status" {} }
            label { "Your name " input #scorer maxlength="100" autocomplete="off"; }
            button #save { "Save scores" }
        }
    }
}

fn scoring(profile: &Profile) -> Markup {
    html! {
        div #scoring {
            section.asked {
                h2 { small { "Max asked for" } " " span #name {} }
                canvas #max role="img" aria-label="Max doing it, from the front and from the side" {}
                p #description {}
                ul #rules {}
                ul.limits { @for limit in limits(profile) { li { (limit) } } }
            }
            section.child {
                h2 { small { "What the child did" } " " span #place {} }
                canvas #child role="img" aria-label="The child's recorded figure" {}
                div.player {
                    button #replay { "Replay " kbd { "R" } }
                    button #pause aria-pressed="false" { "Pause " kbd { "Space" } }
                    button #slow aria-pressed="false" { "Slow " kbd { "S" } }
                    input #moment type="range" min="0" step="0.1" aria-label="Seconds into the clip";
                    span #seconds {}
                }
            }
            nav aria-label="Scores" {
                button.step #back { kbd { "←" } " Back" }
                @for (value, key, name, meaning) in CHOICES {
                    button.choice value=(value) { kbd { (key) } strong { (name) } span { (meaning) } }
                }
                button.step #next { "Next " kbd { "→" } }
            }
        }
    }
}

/// What the child's profile allowed them, a sentence each.
fn limits(profile: &Profile) -> Vec<String> {
    let mut limits = Vec::new();
    if profile.seated {
        limits.push("This child plays sitting down. Ignore the legs.".into());
    }
    if !profile.leave_out.is_empty() {
        let limbs: Vec<String> = profile
            .leave_out
            .iter()
            .map(|it| limb(*it).into())
            .collect();
        limits.push(format!("Ignore this child's {}.", list(&limbs)));
    }
    if profile.tolerance != 1.0 {
        let times = profile.tolerance;
        limits.push(format!(
            "This child is allowed {times} times the usual margin of error."
        ));
    }
    limits
}

fn finish() -> Markup {
    html! {
        section #finish hidden {
            h2 #summary {}
            p #advice {}
            p {
                button #download { "Save scores " kbd { "Enter" } } " "
                button #resume { "Go to the tries that are left" } " "
                button #review { "Look through them again" } " "
                button #clear { "Start afresh for another scorer" }
            }
        }
    }
}

fn help() -> Markup {
    html! {
        footer {
            p #previous role="status" {}
            p {
                "Score the child's best effort in each clip. The tries are shuffled, and a clip may include the moments before and after. "
                "The child faces you, as in a video. A part that the camera lost disappears."
            }
        }
    }
}
