//! What a proof has found, in a therapist's words.

use acta::{Diagnostic, MAX_DIAGNOSTICS, Span};

use super::flaw::Flaw;
use super::run::{Happening, Run};
use super::strategy::SECOND;
use super::{Proof, Story};
use crate::Package;

/// One problem, with the way to it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What happened, a line at a time; nothing for a part that was never reached.
    pub steps: Vec<String>,
    /// The same, to be played again.
    pub story: Option<Story>,
}

impl Proof {
    /// The gravest first. Parts that `check` has already called unreachable are left out.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        let mut last = None;
        for (&(flaw, place), (mistake, run)) in &self.flaws {
            // One rule mends these in every state, so they make one finding.
            let kind = if flaw == Flaw::AsksNobody {
                Flaw::NeverLetsGo
            } else {
                flaw
            };
            if last.replace(kind) == Some(kind) && kind >= Flaw::Endless {
                if let Some(first) = findings.last_mut().map(|it| &mut it.diagnostic)
                    && first.span != place
                    && first.notes.iter().all(|note| note.span != place)
                {
                    *first = first.clone().noting(place, "the same happens");
                }
                continue;
            }
            let diagnostic = mistake.clone().unwrap_or_else(|| flaw.describe(place, run));
            findings.push(Finding {
                diagnostic,
                steps: steps(run),
                story: Some(run.story.clone()),
            });
        }
        if self.is_cut_short() && self.runs == 1 {
            let diagnostic = Diagnostic::warning(
                Span::default(),
                "this game does too much work for even one session to be tried, so play may be slow",
                "use shorter texts and fewer rules or things, and play it yourself before a child does",
            );
            findings.push(Finding {
                diagnostic,
                steps: Vec::new(),
                story: None,
            });
        }
        // What lies beyond a mistake, or beyond the budget, was not given its chance.
        if !self.is_cut_short() && self.flaws.keys().all(|it| it.0 != Flaw::Mistake) {
            let gaps = self.coverage.gaps(&self.package.script).into_iter();
            let unknown = gaps.filter(|gap| !self.package.doubted.contains(&gap.span));
            findings.extend(unknown.map(|diagnostic| Finding {
                diagnostic,
                steps: Vec::new(),
                story: None,
            }));
        }
        findings.truncate(MAX_DIAGNOSTICS);
        findings
    }
}

impl Finding {
    /// As `check` prints it.
    pub fn render(&self, package: &Package) -> String {
        [package.render(&self.diagnostic)]
            .iter()
            .chain(&self.steps)
            .cloned()
            .collect::<Vec<_>>()
            .join("\n    ")
    }
}

fn steps(run: &Run) -> Vec<String> {
    let (told, has_more) = &run.told;
    let lines = told.iter().map(|(step, happening)| {
        let what = match happening {
            Happening::Instruction(instruction) => instruction.describe(),
            Happening::Entered(state) => format!("play enters {state:?}"),
            Happening::Trial(posture, outcome) => {
                format!(
                    "the trial of {posture:?} is {}",
                    format!("{outcome:?}").to_lowercase()
                )
            }
        };
        format!("{}:{:02} {what}", step / SECOND / 60, step / SECOND % 60)
    });
    let opening = format!("This happened to a simulated child who {}:", run.who);
    [opening]
        .into_iter()
        .chain(has_more.then(|| "…".into()))
        .chain(lines)
        .collect()
}
