//! Checking a game's script against its own postures, files and language.

use std::sync::Arc;

use acta::{Compiled, Vocabulary};
use body::Posture;
use world::{Definition, Source};

use crate::content::Library;
use crate::vocabulary::{Name, vocabulary};
use crate::{GameFiles, IMPORTED_WORLD, ONTOLOGY_ENDINGS, Words};

/// All that checking finds out, whether or not the game can be played.
#[derive(Debug)]
pub struct Review {
    /// The script and its problems.
    pub compiled: Compiled,
    /// The names that it was checked against.
    pub vocabulary: Vocabulary,
    /// The built-in postures and its own.
    pub library: Arc<Library>,
    /// What Playwall says and understands by itself, in its language.
    pub words: Words,
    /// Its world, if it has one without errors, and that world's files.
    pub world: Option<Definition>,
    pub world_sources: Vec<Source>,
    /// What its sessions can be planned from.
    pub beats: Option<world::plan::Library>,
    /// The problems of the other files, each written for a therapist.
    pub errors: Vec<String>,
    /// Likewise.
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Problems {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Review {
    /// Checks `source` as the script of the game that has these `files`.
    pub fn of(source: &str, files: &Arc<GameFiles>) -> Self {
        let mut problems = Problems::default();
        let own = own_postures(files, &mut problems);
        let (world, world_sources) = own_world(files, &mut problems);
        let compile = |words: &Words| {
            let mut library = Library::builtin().clone();
            library.translate(&words.postures);
            own.iter().for_each(|posture| library.add(posture.clone()));
            let library = Arc::new(library);
            let vocabulary = vocabulary(&library, files, words, world.as_ref());
            (acta::compile(source, &vocabulary), vocabulary, library)
        };
        // The checker doubts words by their language, which only the script can say.
        let usual = compile(&Words::usual());
        let named = usual
            .0
            .script
            .as_ref()
            .map(|script| script.texts_passed_to(Name::UseLanguage as usize));
        let words = words(&named.unwrap_or_default(), files, &mut problems);
        let is_usual = words.language == Words::USUAL_LANGUAGE && files.words().is_none();
        let (mut compiled, vocabulary, library) = if is_usual { usual } else { compile(&words) };
        let needs_one = compiled
            .script
            .as_ref()
            .is_some_and(|script| script.calls(Name::StartWorld as usize));
        if needs_one && world_sources.is_empty() {
            problems.errors.push(format!(
                "error: {} starts a world, and has none; put a world.ron beside it",
                files.script_path
            ));
        }
        if compiled
            .script
            .as_ref()
            .is_some_and(|it| it.calls(Name::StartTask as usize))
            && files.tasks().next().is_none()
        {
            problems.errors.push(format!(
                "error: {} starts a task, and has none; put a .task file beside it",
                files.script_path
            ));
        }
        for (name, place) in world
            .iter()
            .flat_map(|it| &it.task)
            .flat_map(|it| it.postures())
        {
            if let (None, Some(source)) = (library.posture(name), world_sources.last()) {
                let doubt = crate::vocabulary::unknown("posture", name, library.names());
                problems.errors.push(
                    acta::Diagnostic::error(place, doubt.message, doubt.remedy)
                        .render(&source.path, &source.text),
                );
            }
        }
        let script = compiled
            .script
            .as_ref()
            .filter(|_| problems.errors.is_empty());
        let beats = script.map_or(Ok(None), |script| {
            super::beats::of(files, script, &library, world.as_ref())
        });
        let beats = beats
            .map_err(|error| problems.errors.push(error))
            .unwrap_or_default();
        // Without its world, every attribute that the script names would be a mistake of its own.
        if world.is_none() && !world_sources.is_empty() {
            compiled
                .diagnostics
                .retain(|it| !it.span.of(source).contains('.'));
        }
        Self {
            compiled,
            vocabulary,
            library,
            words,
            world,
            world_sources,
            beats,
            errors: problems.errors,
            warnings: problems.warnings,
        }
    }
}

fn own_world(files: &GameFiles, problems: &mut Problems) -> (Option<Definition>, Vec<Source>) {
    let decoded = files.worlds().chain(files.tasks()).map(|(path, bytes)| {
        Ok(Source {
            path: path.into(),
            text: acta::text::decode(path, bytes)?,
        })
    });
    let sources = decoded
        .collect::<Result<Vec<_>, acta::TextError>>()
        .unwrap_or_else(|error| {
            problems.errors.push(format!("error: {error}"));
            Vec::new()
        });
    if let Some((path, _)) = files
        .with_endings(&ONTOLOGY_ENDINGS)
        .next()
        .filter(|_| sources.iter().all(|it| it.path != IMPORTED_WORLD))
    {
        let remedy = format!(
            "run `playwall world GAME --out {IMPORTED_WORLD}`, and add that file to the game"
        );
        problems.errors.push(format!(
            "error: {path} has not been imported, which the wall does and the studio cannot; {remedy}"
        ));
    }
    let (world, found) = if sources.is_empty() {
        Default::default()
    } else {
        Definition::check(&sources)
    };
    for problem in found {
        let list = if problem.diagnostic.is_error() {
            &mut problems.errors
        } else {
            &mut problems.warnings
        };
        list.push(problem.render(&sources));
    }
    (world, sources)
}

fn own_postures(files: &GameFiles, problems: &mut Problems) -> Vec<Posture> {
    let (mut library, mut own) = (Library::builtin().clone(), Vec::new());
    for (path, name, bytes) in files.postures() {
        let text = acta::text::decode(path, bytes).map_err(|error| error.to_string());
        match text.and_then(|text| {
            Posture::from_ron(name, &text).map_err(|error| format!("{path}: {error}"))
        }) {
            Ok(posture) => {
                problems.warnings.extend(
                    library
                        .confusion(&posture)
                        .map(|doubt| format!("warning: {path}: {doubt}")),
                );
                library.add(posture.clone());
                own.push(posture);
            }
            Err(problem) => problems.errors.push(format!("error: {problem}")),
        }
    }
    own
}

/// The words for the language that the script has `named`, with the game's own over them.
fn words(named: &[String], files: &GameFiles, problems: &mut Problems) -> Words {
    let language = named
        .first()
        .map_or(Words::USUAL_LANGUAGE.into(), |name| acta::fold(name));
    let script = &files.script_path;
    if named.iter().any(|name| acta::fold(name) != language) {
        problems.errors.push(format!(
            "error: {script} names two languages; make a copy of the game for each"
        ));
    }
    let mut words = Words::builtin(&language).unwrap_or_else(|| {
        if files.words().is_none() {
            problems.warnings.push(format!(
                "warning: {script}: Playwall has no praise, posture sentences or word for \"stop\" in \"{language}\", so \
                 those are in English; put a words.ron beside the script, as docs/sound.md shows"
            ));
        }
        Words { language, ..Words::usual() }
    });
    if let Some((path, bytes)) = files.words() {
        let text = acta::text::decode(path, bytes).map_err(|error| error.to_string());
        match text
            .and_then(|text| Words::from_ron(&text).map_err(|problem| format!("{path}: {problem}")))
        {
            Ok(own) => words.adopt(own),
            Err(problem) => problems.errors.push(format!("error: {problem}")),
        }
    }
    words
}
