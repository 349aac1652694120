//! What a proof has found, in a therapist's words.

use acta::{Diagnostic, MAX_DIAGNOSTICS, Span};

use super::flaw::Flaw;
use super::run::{Happening, Run};
use super::strategy::SECOND;
use super::{Proof, Story};
use crate::{Package, Team};

/// One problem, with the steps that led to it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What happened, a line at a time. This is empty for a part that was never reached.
    pub steps: Vec<String>,
    /// The same steps, in a form that can be played again.
    pub story: Option<Story>,
}

impl Proof {
    /// Everything that was found, with the gravest first. Parts that `check` has already called
    /// unreachable are left out.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.flaw_findings();
        if self.is_cut_short() && self.runs == 1 {
            findings.push(Finding::without_story(Diagnostic::warning(
                Span::default(),
                "this game does too much work for even one session to be tried, so play may be slow",
                "use shorter texts and fewer rules or things, and play it yourself before a child does",
            )));
        }
        // A part of the script that lies beyond a mistake, or beyond the budget, had no chance to
        // be reached.
        let has_mistake = self.flaws.keys().any(|(flaw, _)| *flaw == Flaw::Mistake);
        if !self.is_cut_short() && !has_mistake {
            for gap in self.coverage.gaps(&self.package.script) {
                if !self.package.doubted.contains(&gap.span) {
                    findings.push(Finding::without_story(gap));
                }
            }
        }
        findings.truncate(MAX_DIAGNOSTICS);
        findings
    }

    fn flaw_findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        let mut last_kind = None;
        for (&(flaw, place), (mistake, run)) in &self.flaws {
            // These two flaws have the same remedy, so they count as one kind.
            let kind = if flaw == Flaw::AsksNobody {
                Flaw::NeverLetsGo
            } else {
                flaw
            };
            // From `Endless` on, one change mends a flaw in every state, so each kind is one
            // finding.
            if last_kind == Some(kind) && kind >= Flaw::Endless {
                if let Some(finding) = findings.last_mut() {
                    finding.add_place(place);
                }
                continue;
            }
            last_kind = Some(kind);
            let diagnostic = mistake.clone().unwrap_or_else(|| flaw.describe(place, run));
            findings.push(Finding {
                diagnostic,
                steps: steps(run),
                story: Some(run.story.clone()),
            });
        }
        findings
    }
}

impl Finding {
    /// The finding as `check` prints it.
    pub fn render(&self, package: &Package) -> String {
        let mut lines = vec![package.render(&self.diagnostic)];
        lines.extend(self.steps.iter().cloned());
        lines.join("\n    ")
    }

    fn without_story(diagnostic: Diagnostic) -> Self {
        Self {
            diagnostic,
            steps: Vec::new(),
            story: None,
        }
    }

    /// Notes that the same problem occurs at `place`, unless that is already mentioned.
    fn add_place(&mut self, place: Span) {
        let diagnostic = &self.diagnostic;
        let is_mentioned =
            diagnostic.span == place || diagnostic.notes.iter().any(|note| note.span == place);
        if !is_mentioned {
            self.diagnostic = diagnostic.clone().noting(place, "the same happens");
        }
    }
}

fn steps(run: &Run) -> Vec<String> {
    let mut lines = vec![format!("This happened to {}:", run.who)];
    if run.has_earlier_history {
        lines.push("…".into());
    }
    for (step, happening) in &run.history {
        let what = match happening {
            Happening::Instruction(instruction) => instruction.describe_among(run.players()),
            Happening::Entered(state) => format!("play enters {state:?}"),
            Happening::Trial(place, posture, outcome) => {
                let outcome = format!("{outcome:?}").to_lowercase();
                let whose = place.map_or("the".into(), |place| {
                    format!("{}'s", Team::of(place).word())
                });
                format!("{whose} trial of {posture:?} is {outcome}")
            }
        };
        let seconds = step / SECOND;
        lines.push(format!("{}:{:02} {what}", seconds / 60, seconds % 60));
    }
    lines
}
