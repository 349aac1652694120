//! What a restore did, and how that is told to the person who asked for it.

use crate::ChildId;
use crate::wording::{count, some_of};

/// What a restore did.
#[derive(Debug, Default, PartialEq)]
pub struct Restored {
    /// How many children and sessions were added, brought up to date or mended.
    pub children: usize,
    pub sessions: usize,
    /// Children and sessions in the backup that had been erased since.
    pub left_out: usize,
    /// The children and sessions here that the backup showed to have been erased.
    pub erased_children: Vec<ChildId>,
    pub erased_sessions: Vec<String>,
    /// Each child whose ID was another's here: the ID in the backup, and the one here.
    pub renamed: Vec<(ChildId, ChildId)>,
    /// Damage that was met on the way.
    pub(super) warnings: Vec<String>,
}

impl Restored {
    /// What was restored, as in "1 child and 2 sessions".
    pub fn summary(&self) -> String {
        let children = if self.children == 1 {
            "child"
        } else {
            "children"
        };
        format!(
            "{} {children} and {}",
            self.children,
            count(self.sessions, "session")
        )
    }

    /// What the person who restored it should know, beyond the summary.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = self.warnings.clone();
        for (there, here) in &self.renamed {
            remarks.push(format!(
                "the backup's \"{there}\" is not the child who has that ID here, and is now \"{here}\""
            ));
        }
        for id in &self.erased_children {
            remarks.push(format!(
                "\"{id}\" had been erased when the backup was made, and is now erased here too"
            ));
        }
        if let Some(ids) = some_of(self.erased_sessions.clone()) {
            let sessions = count(self.erased_sessions.len(), "session");
            remarks.push(format!(
                "{sessions} had been erased when the backup was made, and so went here too: {ids}"
            ));
        }
        if self.left_out > 0 {
            remarks.push(format!(
                "left out, because they have been erased since: {} (children and sessions together)",
                self.left_out
            ));
        }
        remarks
    }
}
