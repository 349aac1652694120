//! Checking a game's script against its own postures, files and language.

use std::ops::RangeInclusive;
use std::sync::Arc;

use acta::{Compiled, Diagnostic, Script, Vocabulary};
use body::Posture;
use world::{Definition, Source};

use crate::content::Library;
use crate::vocabulary::{Name, unknown, vocabulary};
use crate::{
    GameFiles, IMPORTED_WORLD, ONTOLOGY_ENDINGS, PICTURE_ENDINGS, Phrasebook, SOUND_ENDINGS, Words,
};

/// All that checking finds out, whether or not the game can be played.
#[derive(Debug)]
pub struct Review {
    /// The script and its problems.
    pub compiled: Compiled,
    /// The names that the script was checked against.
    pub vocabulary: Vocabulary,
    /// The built-in postures and the game's own.
    pub library: Arc<Library>,
    /// What Playwall says and understands by itself, in the script's language.
    pub words: Words,
    /// The game's world, if it has one without errors.
    pub world: Option<Definition>,
    /// The files of that world, with the task's file last.
    pub world_sources: Vec<Source>,
    /// What the game's sessions can be planned from.
    pub beats: Option<world::plan::Library>,
    /// The errors in files other than the script, each written for a therapist.
    pub errors: Vec<String>,
    /// The warnings about those files.
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Problems {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Review {
    /// How many can play. `None` if the script has a mistake.
    pub fn players(&self) -> Option<RangeInclusive<usize>> {
        self.compiled.script.as_ref().map(super::groups::players)
    }

    /// Checks `source` as the script of the game that has these `files`.
    pub fn of(source: &str, files: &Arc<GameFiles>) -> Self {
        let mut problems = Problems::default();
        for guess in &files.guesses {
            problems.warnings.push(format!("warning: {guess}"));
        }
        let built_in = Library::of(&files.built_in).unwrap_or_else(|problem| {
            problems.errors.push(format!("error: {problem}"));
            Library::builtin().clone()
        });
        let own = own_postures(files, &built_in, &mut problems);
        let (world, world_sources) = own_world(files, &mut problems);
        let compile = |words: &Words| {
            let mut library = built_in.clone();
            library.translate(&words.postures);
            for posture in &own {
                library.add(posture.clone());
            }
            let library = Arc::new(library);
            let vocabulary = vocabulary(&library, files, words, world.as_ref());
            (acta::compile(source, &vocabulary), vocabulary, library)
        };
        // The checker needs the game's language to check spoken words, but only the script can name
        // that language. So the script is compiled in the usual language first, and again if need
        // be.
        let usual = compile(&usual_words(files));
        let languages = match &usual.0.script {
            Some(script) => script.texts_passed_to(Name::UseLanguage as usize),
            None => Vec::new(),
        };
        let words = words(&languages, files, &mut problems);
        let is_usual = words.language == Words::USUAL_LANGUAGE && files.words().is_none();
        let (mut compiled, vocabulary, mut library) =
            if is_usual { usual } else { compile(&words) };

        check_players(&mut compiled);
        if let Some(script) = &compiled.script {
            check_needed_files(script, files, &world_sources, &mut problems);
            let mut texts = script.texts();
            texts.extend(own.iter().map(|posture| posture.name.as_str()));
            Arc::make_mut(&mut library).mark_unasked(&texts);
        }
        check_phrasebooks(files, &mut problems);
        warn_of_confusions(files, &own, &library, &mut problems);
        if let Some(world) = &world {
            check_task_postures(world, &world_sources, &library, &mut problems);
            if let Some(script) = &compiled.script {
                check_task_media(world, &world_sources, script, files, &mut problems);
            }
        }
        let mut beats = None;
        if let Some(script) = &compiled.script
            && problems.errors.is_empty()
        {
            match super::beats::load(files, script, &library, world.as_ref()) {
                Ok(loaded) => beats = loaded,
                Err(error) => problems.errors.push(error),
            }
        }
        // If the world has errors, every attribute that the script names would be reported too, so
        // those reports are dropped.
        if world.is_none() && !world_sources.is_empty() {
            compiled
                .diagnostics
                .retain(|diagnostic| !diagnostic.span.of(source).contains('.'));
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

/// Adds the script's mistakes about its players to its other problems.
fn check_players(compiled: &mut Compiled) {
    let Some(script) = &compiled.script else {
        return;
    };
    for problem in super::groups::problems(script) {
        if problem.is_error() {
            compiled.script = None;
        }
        let diagnostics = &mut compiled.diagnostics;
        let before = diagnostics.partition_point(|it| it.span <= problem.span);
        diagnostics.insert(before, problem);
    }
}

/// Reports a script that starts a world or a task for which the game has no file.
fn check_needed_files(
    script: &Script,
    files: &GameFiles,
    world_sources: &[Source],
    problems: &mut Problems,
) {
    if script.calls(Name::StartWorld as usize) && world_sources.is_empty() {
        problems.errors.push(format!(
            "error: {} starts a world, and has none; put a world.ron beside it",
            files.script_path
        ));
    }
    if script.calls(Name::StartTask as usize) && files.tasks().next().is_none() {
        problems.errors.push(format!(
            "error: {} starts a task, and has none; put a .task file beside it",
            files.script_path
        ));
    }
}

/// Reports each posture that the world's task names and the game does not have.
fn check_task_postures(
    world: &Definition,
    world_sources: &[Source],
    library: &Library,
    problems: &mut Problems,
) {
    let Some(task) = &world.task else { return };
    let Some(source) = world_sources.last() else {
        return;
    };
    for (name, place) in task.postures() {
        if library.posture(name).is_none() {
            let doubt = unknown("posture", name, library.names());
            let diagnostic = Diagnostic::error(place, doubt.message, doubt.remedy);
            problems
                .errors
                .push(diagnostic.render(&source.path, &source.text));
        }
    }
}

/// Warns if the task's music would not be heard, or its reward would not be seen.
fn check_task_media(
    world: &Definition,
    world_sources: &[Source],
    script: &Script,
    files: &GameFiles,
    problems: &mut Problems,
) {
    let (Some(task), Some(source)) = (&world.task, world_sources.last()) else {
        return;
    };
    let music = (&task.music, "sound", &SOUND_ENDINGS[..], Name::TaskMusic);
    let reward = (
        &task.reward,
        "picture",
        &PICTURE_ENDINGS[..],
        Name::TaskReward,
    );
    for (name, what, endings, word) in [music, reward] {
        let Some(name) = name else { continue };
        let (message, remedy) = if files.find(name, endings).is_none() {
            let doubt = unknown(
                what,
                name,
                files.with_endings(endings).map(|(path, _)| path),
            );
            (doubt.message, doubt.remedy)
        } else if !script.calls(word as usize) {
            let message = format!("the game's script does not use the {what} \"{name}\"");
            (
                message,
                format!("use `{word:?}` there, as the built-in script does"),
            )
        } else {
            continue;
        };
        let warning = Diagnostic::warning(task.heading, message, remedy);
        problems
            .warnings
            .push(warning.render(&source.path, &source.text));
    }
}

fn own_world(files: &GameFiles, problems: &mut Problems) -> (Option<Definition>, Vec<Source>) {
    let decoded = files.worlds().chain(files.tasks()).map(|(path, bytes)| {
        Ok(Source {
            path: path.into(),
            text: acta::text::decode_stored(path, bytes)?,
        })
    });
    let sources = match decoded.collect::<Result<Vec<_>, acta::TextError>>() {
        Ok(sources) => sources,
        Err(error) => {
            problems.errors.push(format!("error: {error}"));
            Vec::new()
        }
    };
    let is_imported = sources.iter().any(|source| source.path == IMPORTED_WORLD);
    if !is_imported && let Some((path, _)) = files.with_endings(&ONTOLOGY_ENDINGS).next() {
        let remedy = format!(
            "run `playwall world GAME --out {IMPORTED_WORLD}`, and add that file to the game"
        );
        problems.errors.push(format!(
            "error: {path} has not been imported, which the wall does and the studio cannot; {remedy}"
        ));
    }
    if sources.is_empty() {
        return (None, sources);
    }
    let (world, found) = Definition::check(&sources, &files.picture_paths());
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

/// Names each pair of postures that are too alike once, at the file of the later.
fn warn_of_confusions(
    files: &GameFiles,
    own: &[Posture],
    library: &Library,
    problems: &mut Problems,
) {
    for (at, posture) in own.iter().enumerate() {
        let is_later = |other: &Posture| own[at..].iter().any(|it| it.name == other.name);
        let earlier = library.postures().filter(|other| !is_later(other));
        if let Some(doubt) = Library::confusion_among(posture, earlier)
            && let Some((path, ..)) = files.postures().find(|(_, name, _)| *name == posture.name)
        {
            problems.warnings.push(format!("warning: {path}: {doubt}"));
        }
    }
}

fn own_postures(files: &GameFiles, built_in: &Library, problems: &mut Problems) -> Vec<Posture> {
    let mut library = built_in.clone();
    let mut own = Vec::new();
    for (path, name, bytes) in files.postures() {
        match read_posture(path, name, bytes) {
            Ok(posture) => {
                library.add(posture.clone());
                own.push(posture);
            }
            Err(problem) => problems.errors.push(format!("error: {problem}")),
        }
    }
    for posture in &own {
        for rival in &posture.rivals {
            if !library.names().any(|name| name == rival) {
                problems.warnings.push(format!(
                    "warning: \"{}\" has the rival \"{rival}\", but no posture has that name, so it is ignored; \
                     spell it as the posture's file is named, in small letters",
                    posture.name
                ));
            }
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
    // A clinic's own words for the language come with the game's files, as a translation does.
    let translation = files.built_in.translation.as_ref();
    let clinics = translation.filter(|it| !named.is_empty() && it.language == language);
    let mut words = files.built_in.words_in(&language).unwrap_or_else(|| {
        if files.words().is_none() && clinics.is_none() {
            problems.warnings.push(format!(
                "warning: {script}: Playwall has no praise, posture sentences or word for \"stop\" in \"{language}\", so \
                 those are in English unless the wall has been given that language; or put a words.ron beside the \
                 script, as docs/languages.md shows"
            ));
        }
        Words { language, ..usual_words(files) }
    });
    if let Some(translation) = clinics {
        words.adopt(translation.words());
    }
    match files.own_words() {
        Ok(Some(own)) => words.adopt(own),
        Ok(None) => {}
        Err(problem) => problems.errors.push(format!("error: {problem}")),
    }
    words
}

fn usual_words(files: &GameFiles) -> Words {
    let words = files.built_in.words_in(Words::USUAL_LANGUAGE);
    words.unwrap_or_default()
}

fn check_phrasebooks(files: &GameFiles, problems: &mut Problems) {
    for (path, bytes) in files.phrasebooks() {
        if let Err(problem) = Phrasebook::read(bytes) {
            problems.errors.push(format!("error: {path}: {problem}"));
        }
    }
}

fn read_posture(path: &str, name: &str, bytes: &[u8]) -> Result<Posture, String> {
    let text = acta::text::decode_stored(path, bytes).map_err(|error| error.to_string())?;
    Posture::from_ron(name, &text).map_err(|error| format!("{path}: {error}"))
}
