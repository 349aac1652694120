//! One file's problems, kept to a number that a person can read.

use super::{Diagnostic, Severity, Span};
use crate::MAX_DIAGNOSTICS;

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    kept: Vec<Diagnostic>,
    /// By severity, those left out included.
    counts: [usize; 2],
    first_left_out: Option<Span>,
    /// Lines with an unclosed text, in order. Whatever else looks wrong there follows from that.
    muted: Vec<Span>,
}

impl Report {
    /// Returns the problem's index if it was kept.
    pub fn add(&mut self, diagnostic: Diagnostic) -> Option<usize> {
        let at = diagnostic.span.start;
        if self
            .muted
            .get(self.muted.partition_point(|line| line.end < at))
            .is_some_and(|line| line.start <= at)
        {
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

    /// Lines must be muted in order.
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
