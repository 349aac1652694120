//! A game's problems, for a therapist: as a page on the stick, and as sentences on the wall.

use std::io::Write;
use std::path::Path;

use maud::{DOCTYPE, PreEscaped, html};
use records::report::{Scripts, start_of_head};
use records::tr_format;

use super::FoundGame;

const STYLE: &str = "body{font:17px/1.5 system-ui,sans-serif;max-width:50em;margin:2em auto;padding:0 1em;color:#1c2733;\
    overflow-wrap:anywhere}h2{font-size:1.1em;margin:1.6em 0 .4em}\
    pre{background:#f2f6fb;border-left:4px solid #1b56a8;padding:.8em;font-size:.85em;white-space:pre-wrap}";

/// Writes the page beside the game at `path`. If the game has no problems, an old page is removed.
pub fn write_problems_page(game: &FoundGame, path: &Path) -> std::io::Result<()> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let name: String = file_name.chars().take(50).collect();
    let page_path = path.with_file_name(format!("{name} - problems.html"));
    if !game.has_problems() {
        std::fs::remove_file(page_path).ok();
        return Ok(());
    }
    records::replace(&page_path, |file| file.write_all(page(game).as_bytes()))
}

fn page(game: &FoundGame) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (start_of_head(Scripts::Forbidden))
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

/// Turns a problem, as a terminal would show it, into sentences for the wall. The margin and the
/// marks under the code are dropped, since they line up only in a font of fixed width.
pub fn plain_lines(problem: &str) -> Vec<String> {
    let mut lines = problem.lines();
    let heading = lines.next().map(sentence);
    heading
        .into_iter()
        .chain(lines.map(plain_detail))
        .filter(|line| !line.is_empty() && line != "...")
        .collect()
}

/// Rewrites one of the lines that follow a problem's heading.
fn plain_detail(line: &str) -> String {
    if let Some(place) = line.trim().strip_prefix("--> ") {
        // The place ends in a line and a column, which are left out.
        let file = place.rsplitn(3, ':').last().unwrap_or(place);
        return tr_format!("In {file}", file);
    }
    if let Some((margin, rest)) = line.split_once('|')
        && margin.chars().all(|c| c == ' ' || c.is_ascii_digit())
    {
        // A line of code has its number in the margin. A line of marks has only spaces there.
        let number = margin.trim();
        if number.is_empty() {
            return sentence(rest.trim_start_matches([' ', '^', '-', '_', '|', '/']));
        }
        return tr_format!("Line {number}: {text}", number, text = rest.trim());
    }
    sentence(line.trim().trim_start_matches("= "))
}

/// Drops a leading label, and starts with a capital unless the first word is a file's name.
fn sentence(text: &str) -> String {
    let text = text
        .trim_start_matches("error: ")
        .trim_start_matches("help: ");
    let first_word = text.split(' ').next().unwrap_or_default();
    if first_word.contains(['.', '/']) {
        return text.into();
    }
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
