//! What a proof has found, in a therapist's words.

use acta::{Diagnostic, MAX_DIAGNOSTICS, Span};

use super::plans::SECOND;
use super::run::{Happening, Run};
use super::{Proof, Story};
use crate::{Action, Deed, Package, Temper, Whereabouts};

/// One problem, with the way to it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What happened, a line at a time; nothing for a part that was never reached.
    pub steps: Vec<String>,
    /// The same, to be played again.
    pub story: Option<Story>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    Mistake,
    NeverBegins,
    Waits,
    Endless,
    NeverLetsGo,
    AsksNobody,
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

impl Flaw {
    fn describe(self, place: Span, run: &Run) -> Diagnostic {
        let state = run
            .rehearsal
            .game
            .state_name()
            .map_or("this game".into(), |name| format!("the state {name:?}"));
        let on_leaving = "add, outside the states: when (SessionIsActive && !ChildPresent) { EndSession(\"left\"); }";
        let (message, remedy) = match self {
            Flaw::Waits | Flaw::Mistake => (
                format!(
                    "a child could be left waiting for ever in {state}: nothing happened for five minutes"
                ),
                "add a rule for when nothing else comes, such as `when (Time == 20) { … }`, that moves on or ends the session",
            ),
            Flaw::NeverBegins => (
                format!(
                    "no session begins: a child who is ready to play is left waiting in {state}"
                ),
                "add `when (ChildPresent) { StartSession(); … }`",
            ),
            Flaw::Endless => (
                format!(
                    "play could go round for ever through {state}: a child who did nothing was still being asked after 20 minutes"
                ),
                "count the tries, as with `Count`, and move on or end the session after a few",
            ),
            Flaw::NeverLetsGo => (
                format!(
                    "leaving is not handled in {state}: the session stays open, and the next child would walk into it"
                ),
                on_leaving,
            ),
            Flaw::AsksNobody => (
                format!("leaving is not handled in {state}: Max goes on asking an empty room"),
                on_leaving,
            ),
        };
        Diagnostic::warning(place, message, remedy)
    }
}

fn steps(run: &Run) -> Vec<String> {
    let (told, has_more) = &run.told;
    let lines = told.iter().map(|(step, happening)| {
        let what = match happening {
            Happening::Deed(deed) => deed.describe(),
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

impl Deed {
    /// As a clause, such as `the child says "yes"`.
    pub fn describe(&self) -> String {
        let what = match self {
            Deed::Behave(Temper::Silent) => "does nothing more",
            Deed::Behave(Temper::Still) => "answers, but stops copying",
            Deed::Behave(Temper::NeedsHelp) => "copies only at try 3",
            Deed::Behave(_) => "joins in",
            Deed::Copy => "does what Max asks",
            Deed::Do(posture) => &format!("does {posture:?}"),
            Deed::Go(Whereabouts::InPlace) => "comes back",
            Deed::Go(Whereabouts::Away) => "walks away",
            Deed::Go(Whereabouts::TooFar) => "goes too far back",
            Deed::Go(Whereabouts::TooClose) => "comes too close",
            Deed::Go(Whereabouts::HalfHidden) => "is half hidden",
            Deed::Say(word) => &format!("says {word:?}"),
            Deed::Choose(target) => &format!("chooses the thing {target}"),
            Deed::Press(key) => &format!("presses {key:?}"),
            Deed::Therapist(Action::Right) => {
                return "the therapist presses \"that was right\"".into();
            }
            Deed::Therapist(action) => {
                return format!("the therapist presses \"{action:?}\"").to_lowercase();
            }
        };
        format!("the child {what}")
    }
}
