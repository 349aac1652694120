//! The audit record, which says what has been done with the data, when, and by whom. It holds
//! pseudonyms, and no name or note.

use std::io::ErrorKind;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::files::open;
use crate::lines::lines;
use crate::versioned::Versioned;
use crate::{DataFolder, Error};

/// One thing that somebody did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditEntry {
    pub at: Timestamp,
    pub by: String,
    pub act: AuditAction,
    /// The ID of the child whom the action concerned, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub child: Option<String>,
    /// That child's [identity](crate::Child::identity), since an ID can be another child's
    /// elsewhere or later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<String>,
    /// The sessions that were changed or erased.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sessions: Vec<String>,
    #[serde(default)]
    pub detail: String,
}

/// The whole audit record.
#[derive(Debug, Default)]
pub struct Audit {
    /// The entries, in the order in which they were recorded on this kiosk.
    pub entries: Vec<AuditEntry>,
    /// The numbers of the lines that cannot be read.
    pub damaged_lines: Vec<u32>,
    path: PathBuf,
}

/// The kinds of action that are recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AuditAction {
    Export,
    Report,
    Backup,
    Restore,
    Correction,
    Move,
    Details,
    Scores,
    Consent,
    Retention,
    PinReset,
    EraseChild,
    EraseSessions,
    ErasePhotos,
}

pub(crate) const AUDIT: &str = "audit.jsonl";
const FORMAT: u32 = 1;

impl AuditEntry {
    /// An entry for an action that is being done now.
    pub fn new(act: AuditAction, by: &str, detail: impl Into<String>) -> Self {
        let at = Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default();
        Self {
            at,
            by: by.into(),
            act,
            child: None,
            identity: None,
            sessions: Vec::new(),
            detail: detail.into(),
        }
    }

    /// This entry, marked as concerning `child`.
    pub fn about(self, child: Option<&str>) -> Self {
        Self {
            child: child.map(Into::into),
            ..self
        }
    }
}

impl Audit {
    /// A warning that names the damaged lines, if there are any.
    pub fn damage(&self) -> Option<String> {
        let lines = crate::wording::line_numbers(&self.damaged_lines)?;
        Some(format!(
            "{} is damaged at {lines}, so something that was done is missing from the record. A backup may have it",
            self.path.display()
        ))
    }
}

impl DataFolder {
    /// Appends `entries` to the audit record just as they are, with no identity filled in.
    pub(crate) fn append_to_audit(&self, entries: &[AuditEntry]) -> Result<(), Error> {
        let lines: Vec<_> = entries
            .iter()
            .map(|entry| Versioned {
                format: FORMAT,
                content: entry,
            })
            .collect();
        self.append_lines(&self.make("")?.join(AUDIT), &lines)
    }

    /// Reads the audit record. A line that cannot be read is noted and skipped.
    pub fn audit(&self) -> Result<Audit, Error> {
        let path = self.join(AUDIT);
        let file = match open(&path, u64::MAX) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Audit::default()),
            other => other.map_err(Error::reading(&path))?,
        };
        let mut audit = Audit {
            path: path.clone(),
            ..Audit::default()
        };
        for line in lines(file) {
            let line = line.map_err(Error::reading(&path))?;
            let fields = serde_json::from_str::<Versioned<serde_json::Value>>(&line.text);
            if fields.as_ref().is_ok_and(|fields| fields.format > FORMAT) {
                return Err(Error::Newer(path));
            }
            match fields.and_then(|fields| serde_json::from_value(fields.content)) {
                Ok(entry) => audit.entries.push(entry),
                Err(_) => audit.damaged_lines.push(line.number),
            }
        }
        Ok(audit)
    }
}
