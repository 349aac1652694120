//! The pseudonyms by which logs and files refer to children.

use std::fmt;
use std::str::FromStr;

/// A child's pseudonym, in lower case. It is safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChildId(String);

/// Stands in a log for a child without a profile.
pub const GUEST: &str = "guest";
/// Stands in a log for a child who has been erased.
pub(crate) const ERASED: &str = "erased";
const LONGEST_ID: usize = 40;

impl ChildId {
    /// The pseudonym as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This ID followed by a dash and `ending`. The ID is shortened if the whole would be too long.
    pub(crate) fn with_ending(&self, ending: &str) -> Self {
        let start: String = self.0.chars().take(LONGEST_ID - 1 - ending.len()).collect();
        Self(format!("{start}-{ending}"))
    }
}

impl FromStr for ChildId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = acta::fold(text);
        let is_plain = id.starts_with(char::is_alphanumeric)
            && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        if is_plain && id.chars().count() <= LONGEST_ID {
            return Ok(Self(id));
        }
        Err(format!(
            "a child's ID is up to {LONGEST_ID} letters, digits and dashes, such as c07. It goes into logs, so \
             give the real name apart, with `playwall child add ID --name NAME`"
        ))
    }
}

impl fmt::Display for ChildId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
