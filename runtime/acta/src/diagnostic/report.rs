//! Collects one file's problems, and keeps no more of them than a person can read.

use super::{Diagnostic, Severity, Span};
use crate::MAX_DIAGNOSTICS;

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    kept: Vec<Diagnostic>,
    /// The number of problems of each severity, including those that were left out.
    counts: [usize; 2],
    first_left_out: Option<Span>,
    /// The lines that hold an unclosed text, in order. Further problems on such a line are dropped,
    /// because they follow from the missing quotation mark.
    muted: Vec<Span>,
}

impl Report {
    /// Returns the problem's index if it was kept.
    pub fn add(&mut self, diagnostic: Diagnostic) -> Option<usize> {
        if self.is_muted(diagnostic.span.start) {
            return None;
        }
        let full = self.is_full(diagnostic.severity);
        self.counts[diagnostic.severity as usize] += 1;
        if full {
            self.first_left_out.get_or_insert(diagnostic.span);
            return None;
        }
        self.kept.push(diagnostic);
        Some(self.kept.len() - 1)
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.add(diagnostic);
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut Diagnostic> {
        self.kept.get_mut(index)
    }

    fn is_muted(&self, at: usize) -> bool {
        let index = self.muted.partition_point(|line| line.end < at);
        self.muted.get(index).is_some_and(|line| line.start <= at)
    }

    /// Drops any later problems on `line`. Lines must be muted in the order of the file.
    pub fn mute(&mut self, line: Span) {
        self.muted.push(line);
    }

    pub fn is_full(&self, severity: Severity) -> bool {
        self.counts[severity as usize] >= MAX_DIAGNOSTICS
    }

    pub fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    /// The problems in the order of the file.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.kept.sort_by_key(|diagnostic| diagnostic.span.start);
        if let Some(span) = self.first_left_out {
            let more = self.counts.iter().sum::<usize>() - self.kept.len();
            let message = format!("further problems are not shown: {more} of them");
            let summary = Diagnostic::warning(span, message, "mend those above, then check again");
            let errors_left_out = self.counts[Severity::Error as usize] > MAX_DIAGNOSTICS;
            let severity = if errors_left_out {
                Severity::Error
            } else {
                Severity::Warning
            };
            self.kept.push(Diagnostic {
                severity,
                ..summary
            });
        }
        self.kept
    }
}
