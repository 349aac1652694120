//! Runs a proof a little at a time, so that the page can drop it when the script changes.

use std::sync::Arc;

use acta::assist::Offsets;
use game::{Package, Proof};
use serde_json::{Value, json};

use crate::editor::problem;

pub struct RunningProof {
    proof: Proof,
    offsets: Offsets,
}

impl RunningProof {
    pub fn new(package: Arc<Package>) -> Self {
        let offsets = Offsets::new(package.source());
        Self {
            proof: Proof::new(package),
            offsets,
        }
    }

    /// Plays one run. The answer holds the findings only when no runs are left.
    pub fn advance(&mut self) -> Value {
        let has_more_runs = self.proof.advance();
        let findings = if has_more_runs {
            Value::Null
        } else {
            self.findings()
        };
        json!({ "summary": self.proof.summary(), "findings": findings })
    }

    fn findings(&self) -> Value {
        let mut findings = Vec::new();
        for finding in self.proof.findings() {
            findings.push(json!({
                "problem": problem(&finding.diagnostic, &self.offsets),
                "steps": finding.steps,
                "story": finding.story,
            }));
        }
        findings.into()
    }
}
