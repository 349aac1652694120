//! Runs a proof a little at a time, so that the page can drop it when the script changes.

use std::sync::Arc;

use acta::assist::Offsets;
use game::{Package, Proof, Story};
use serde::Serialize;
use ts_rs::TS;

use crate::editor::Problem;

pub struct RunningProof {
    proof: Proof,
    offsets: Offsets,
}

#[derive(Serialize, TS)]
pub struct ProofProgress {
    summary: String,
    /// There are no findings until every run has been played.
    findings: Option<Vec<Finding>>,
}

#[derive(Serialize, TS)]
struct Finding {
    problem: Problem,
    steps: Vec<String>,
    story: Option<Story>,
}

impl RunningProof {
    pub fn new(package: Arc<Package>) -> Self {
        let offsets = Offsets::new(package.source());
        Self {
            proof: Proof::new(package),
            offsets,
        }
    }

    /// Plays one run.
    pub fn advance(&mut self) -> ProofProgress {
        let has_more_runs = self.proof.advance();
        let findings = if has_more_runs {
            None
        } else {
            Some(self.findings())
        };
        ProofProgress {
            summary: self.proof.summary(),
            findings,
        }
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for finding in self.proof.findings() {
            findings.push(Finding {
                problem: Problem::new(&finding.diagnostic, &self.offsets),
                steps: finding.steps,
                story: finding.story,
            });
        }
        findings
    }
}
