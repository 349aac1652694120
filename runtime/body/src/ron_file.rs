//! Reads the RON files that people write by hand.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

/// Parses RON as people type it, in which optional values need no `Some(…)`. An error is a line, a
/// column and a description of the problem.
pub fn parse_ron<T: DeserializeOwned>(text: &str) -> Result<T, (usize, usize, String)> {
    // Word processors curl the quotes around text; apostrophes are left as they are.
    let text = text.replace(['“', '”', '„'], "\"").replace('\u{a0}', " ");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&text).map_err(|error| {
        (
            error.span.start.line,
            error.span.start.col,
            error.code.to_string(),
        )
    })
}
