//! What a game's sessions can be planned from: its `beats.ron`, or else its postures.

use std::collections::BTreeMap;

use acta::{Diagnostic, Script, Span};
use body::Tag;
use world::Definition;
use world::plan::{self, Beat, Event, Method, Plan, Request};

use crate::content::Library;
use crate::vocabulary::Name;
use crate::{GameFiles, Package, Profile};

/// A plan allows this many seconds for each posture.
const POSTURE_S: u32 = 20;
/// The difficulty of a posture that nobody has rated.
const UNRATED: f64 = 3.0;

impl Package {
    /// The game's beats, without those whose posture this child's profile rules out or does not
    /// choose.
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
                    .is_some_and(|posture| profile.suits(posture))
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
        if let Some(longest) = profile.longest_min {
            let usual = beats.minutes.unwrap_or(plan::USUAL_MINUTES);
            beats.minutes = Some(usual.min(longest));
        }
        Plan::new(&self.files.name, &beats, request, method, plan::EVALUATIONS)
    }
}

/// Reads and checks a game's beats. `None` means that the game cannot be planned. An error is
/// written for a therapist.
pub(super) fn load(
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
        let makes_open_list = |name: Name| {
            script.calls(name as usize) && script.texts_passed_to(name as usize).is_empty()
        };
        // A plan can choose the postures only if the script does not name them itself.
        if makes_open_list(Name::ShufflePoses) || makes_open_list(Name::UsePoses) {
            let ratings =
                body::parse_ron(&files.built_in.difficulty).map_err(|(line, _, problem)| {
                    format!("error: the built-in difficulty.ron:{line}: {problem}")
                })?;
            return Ok(Some(of_postures(postures, &ratings)));
        }
        return Ok(None);
    };
    let text = acta::text::decode_stored(path, bytes).map_err(|error| format!("error: {error}"))?;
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
    if let Err((name, cause, remedy)) = checked {
        let diagnostic = Diagnostic::error(place_of(name, &text), cause, remedy);
        return Err(diagnostic.render(path, &text));
    }
    let is_timed = beats.events.values().any(|event| event.posture.is_none());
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

/// Where `name` is defined in the text of a `beats.ron`, or else where it is first mentioned.
fn place_of(name: &str, text: &str) -> Span {
    let definition = text.find(&format!("\"{name}\":")).map(|quote| quote + 1);
    match definition.or(text.find(name)) {
        Some(start) => Span::new(start, start + name.len()),
        None => Span::default(),
    }
}

/// Makes a beat of each posture. The posture's kinds are the objectives that the beat serves, each
/// by as much as the posture is difficult.
fn of_postures(postures: &Library, ratings: &BTreeMap<String, f64>) -> plan::Library {
    let mut beats = plan::Library {
        paced: true,
        ..Default::default()
    };
    for posture in postures.postures() {
        let name = &posture.name;
        let difficulty = ratings.get(name).copied().unwrap_or(UNRATED);
        let mut kinds = posture.kinds();
        if posture.tags.contains(&Tag::Seated) {
            kinds.push(Tag::Seated.into());
        }
        for kind in &kinds {
            let objective = beats.objectives.entry(kind.clone()).or_default();
            objective.trials.push(name.clone());
        }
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
