//! A proof, a little at a time, so that a newer script can take its place.

use std::sync::Arc;

use acta::assist::Offsets;
use game::{Package, Proof};
use serde_json::{Value, json};

use crate::editor::problem;

pub struct RunningProof(Proof, Offsets);

impl RunningProof {
    pub fn new(package: Arc<Package>) -> Self {
        let offsets = Offsets::new(package.source());
        Self(Proof::new(package), offsets)
    }

    /// Plays one run. The findings come once there are none left.
    pub fn advance(&mut self) -> Value {
        let Self(proof, offsets) = self;
        let findings = (!proof.advance()).then(|| {
            let findings = proof.findings().into_iter();
            let described = findings.map(|it| json!({ "problem": problem(&it.diagnostic, offsets), "steps": it.steps, "story": it.story }));
            described.collect::<Value>()
        });
        json!({ "summary": proof.summary(), "findings": findings })
    }
}
