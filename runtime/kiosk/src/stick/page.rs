//! A game's problems, for a therapist: as a page on the stick, and as sentences on the wall.

use maud::{DOCTYPE, PreEscaped, html};

use super::FoundGame;

const STYLE: &str = "body{font:17px/1.5 system-ui,sans-serif;max-width:50em;margin:2em auto;padding:0 1em;color:#1c2733;\
    overflow-wrap:anywhere}h2{font-size:1.1em;margin:1.6em 0 .4em}\
    pre{background:#f2f6fb;border-left:4px solid #1b56a8;padding:.8em;font-size:.85em;white-space:pre-wrap}";

pub fn page(game: &FoundGame) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Problems in " (game.place) }
                style { (PreEscaped(STYLE)) }
            }
            body { main {
                h1 { "Problems in " (game.place) }
                p {
                    @if game.errors.is_empty() { "The game can be played, but these may not be what you meant." }
                    @else { strong { "The game was not installed." } " Any earlier version is still on the wall, as it was." }
                    " Open it in a text editor, mend what is marked, save it, and plug the stick in again. Playwall then takes this page away."
                }
                @for (number, problem) in (1..).zip(game.errors.iter().chain(&game.warnings)) {
                    @let (heading, rest) = problem.split_once('\n').unwrap_or((problem, ""));
                    h2 { (number) ". " (sentence(heading)) }
                    @if !rest.trim().is_empty() { pre { (rest.trim_end()) } }
                }
            } }
        }
    };
    page.into_string()
}

/// A problem without the margin and the marks that need letters of one width.
pub fn plain_lines(problem: &str) -> Vec<String> {
    let plain = |(at, line): (usize, &str)| {
        let (margin, rest) = line
            .split_once('|')
            .filter(|(margin, _)| margin.chars().all(|c| c == ' ' || c.is_ascii_digit()))
            .unzip();
        match (
            line.trim().strip_prefix("--> "),
            margin.map(str::trim),
            rest,
        ) {
            _ if at == 0 => sentence(line),
            (Some(place), ..) => format!("In {}", place.rsplitn(3, ':').last().unwrap_or(place)),
            (_, Some(""), Some(marks)) => {
                sentence(marks.trim_start_matches([' ', '^', '-', '_', '|', '/']))
            }
            (_, Some(number), Some(code)) => format!("Line {number}: {}", code.trim()),
            _ => sentence(line.trim().trim_start_matches("= ")),
        }
    };
    problem
        .lines()
        .enumerate()
        .map(plain)
        .filter(|line| !line.is_empty() && line != "...")
        .collect()
}

fn sentence(text: &str) -> String {
    let mut letters = text
        .trim_start_matches("error: ")
        .trim_start_matches("help: ")
        .chars();
    // A file's name keeps its case.
    let is_name = letters
        .as_str()
        .split(' ')
        .next()
        .is_some_and(|word| word.contains(['.', '/']));
    let first = letters.next().map(|first| {
        if is_name {
            first.to_string()
        } else {
            first.to_uppercase().collect()
        }
    });
    first.unwrap_or_default() + letters.as_str()
}
