//! The reference page, generated from the declaration.

use std::fmt::Write;

use acta::{Arity, Kind, Type, Word};

const PREFACE: &str = "# Vocabulary

Every name that a script can use. [The language](language.md) explains rules and states, and
[postures](postures.md) lists the postures. An event is `null` except at the moment when it happens.
Arguments in square brackets may be left out.

`playwall vocabulary` prints this page from the declaration in `runtime/game/src/vocabulary.rs`.
";

/// The whole vocabulary as Markdown.
pub fn reference() -> String {
    let mut page = PREFACE.to_owned();
    let mut sections = super::sections();
    sections.push(("The language's own", acta::builtin_words()));
    sections.push(("Inside a world's own files", world::words()));
    sections.push(("Inside a task's Score", world::task::score_words()));
    for (heading, words) in sections {
        let _ = write!(
            page,
            "\n## {heading}\n\n| Name | Is | Meaning |\n|---|---|---|\n"
        );
        for word in &words {
            let _ = writeln!(
                page,
                "| `{}` | {} | {} |",
                signature(word),
                nature(word),
                word.help
            );
        }
    }
    page
}

fn signature(word: &Word) -> String {
    let params = word.params.iter().map(|param| match param.arity {
        Arity::One => param.name.clone(),
        Arity::Optional => format!("[{}]", param.name),
        Arity::Many => format!("[{}…]", param.name),
    });
    if word.kind == Kind::Command || !word.params.is_empty() {
        format!("{}({})", word.name, params.collect::<Vec<_>>().join(", "))
    } else {
        word.name.clone()
    }
}

fn nature(word: &Word) -> &'static str {
    match (word.kind, word.ty) {
        (Kind::Command, _) => "command",
        (Kind::Event, _) => "event",
        (_, Type::Truth) => "true or false",
        (_, Type::Number) => "number",
        (_, Type::Text) => "text",
        (_, Type::Any) => "any value",
    }
}
