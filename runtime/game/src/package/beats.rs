//! What a game's sessions can be planned from: its `beats.ron`, or else its postures.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use acta::{Diagnostic, Script, Span};
use body::Tag;
use world::Definition;
use world::plan::{self, Beat, Event, Method, Plan, Request};

use crate::content::Library;
use crate::vocabulary::Name;
use crate::{GameFiles, Package, Profile};

/// A posture is reckoned to take this long, in seconds, and one that nobody has rated to be this hard.
const POSTURE_S: u32 = 20;
const UNRATED: f64 = 3.0;

impl Package {
    /// Its beats, less any that have a posture which this child's profile rules out or does not choose.
    pub fn beats_for(&self, profile: &Profile) -> Result<plan::Library, String> {
        let beats = self.beats.clone().ok_or_else(|| {
            format!("{} cannot be planned; give it a beats.ron, or choose a game that can, such as mimesis, shop or picnic", self.files.name)
        })?;
        let is_chosen =
            |name: &String| profile.postures.is_empty() || profile.postures.contains(name);
        let suits = |name: &String| {
            is_chosen(name)
                && self
                    .library
                    .posture(name)
                    .is_some_and(|it| profile.suits(it))
        };
        Ok(beats.only(|event| event.posture.as_ref().is_none_or(suits)))
    }

    /// A plan for this child.
    pub fn plan(
        &self,
        profile: &Profile,
        request: &Request,
        method: Method,
    ) -> Result<Plan, String> {
        let longest = profile.longest_min.unwrap_or(f64::MAX);
        if request
            .wish
            .minutes
            .is_some_and(|minutes| minutes > longest)
        {
            return Err(format!(
                "this child's sessions last {longest} minutes at most; ask for less, or change their profile"
            ));
        }
        let mut beats = self.beats_for(profile)?;
        beats.minutes = profile
            .longest_min
            .map(|longest| beats.minutes.unwrap_or(plan::USUAL_MINUTES).min(longest))
            .or(beats.minutes);
        Plan::new(&self.files.name, &beats, request, method, plan::EVALUATIONS)
    }
}

/// An error is written for a therapist.
pub(super) fn of(
    files: &GameFiles,
    script: &Script,
    postures: &Library,
    world: Option<&Definition>,
) -> Result<Option<plan::Library>, String> {
    let Some((path, bytes)) = files.beats() else {
        if script.calls(Name::StartPlan as usize) {
            return Err(format!(
                "error: {} starts a plan, and has no beats; put a beats.ron beside it",
                files.script_path
            ));
        }
        let leaves_them_open = [Name::ShufflePoses, Name::UsePoses]
            .map(|it| it as usize)
            .into_iter()
            .any(|it| script.calls(it) && script.texts_passed_to(it).is_empty());
        return Ok(leaves_them_open.then(|| of_postures(postures)));
    };
    let text = acta::text::decode(path, bytes).map_err(|error| format!("error: {error}"))?;
    let parsed = body::parse_ron::<plan::Library>(&text);
    let beats = parsed.map_err(|(line, column, problem)| {
        format!(
            "error: {path}:{line}:{column}: {problem}; compare it with the example in docs/plans.md"
        )
    })?;
    let checked = beats.check(
        world,
        |name| script.state_place(name).is_some(),
        |name| postures.posture(name).is_some(),
    );
    checked.map_err(|(name, cause, remedy)| {
        let start = text
            .find(&format!("\"{name}\":"))
            .map(|at| at + 1)
            .or(text.find(name));
        Diagnostic::error(
            start
                .map(|at| Span::new(at, at + name.len()))
                .unwrap_or_default(),
            cause,
            remedy,
        )
        .render(path, &text)
    })?;
    let is_timed = beats.events.values().any(|it| it.posture.is_none());
    if is_timed && !script.calls(Name::StartPlan as usize) {
        return Err(format!(
            "error: {path} has beats that {} never starts; call StartPlan() where play begins",
            files.script_path
        ));
    }
    plan::Model::new(&beats, &Request::default())
        .map_err(|problem| format!("error: {path} allows no plan: {problem}"))?;
    Ok(Some(beats))
}

/// Each posture is a beat, and gives its difficulty to each kind that it is of.
fn of_postures(postures: &Library) -> plan::Library {
    static RATINGS: LazyLock<BTreeMap<String, f64>> = LazyLock::new(|| {
        body::parse_ron(include_str!("../../../../content/difficulty.ron"))
            .expect("content/difficulty.ron is valid")
    });
    let mut beats = plan::Library {
        paced: true,
        ..Default::default()
    };
    for posture in postures.postures() {
        let (name, difficulty) = (
            &posture.name,
            RATINGS.get(&posture.name).copied().unwrap_or(UNRATED),
        );
        let kinds: Vec<String> = posture
            .kinds()
            .into_iter()
            .chain(
                posture
                    .tags
                    .contains(&Tag::Seated)
                    .then(|| Tag::Seated.into()),
            )
            .collect();
        kinds.iter().for_each(|kind| {
            beats
                .objectives
                .entry(kind.clone())
                .or_default()
                .trials
                .push(name.clone())
        });
        let gives = kinds.into_iter().map(|kind| (kind, difficulty)).collect();
        let event = Event {
            gives,
            difficulty: Some(difficulty),
            posture: Some(name.clone()),
            lasts_s: POSTURE_S,
            ..Event::default()
        };
        beats.events.insert(name.clone(), event);
        beats.beats.insert(
            name.clone(),
            Beat {
                events: vec![(name.clone(), 1.0)],
                span_s: POSTURE_S,
                ..Beat::default()
            },
        );
    }
    beats
}
