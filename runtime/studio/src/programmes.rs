//! Plans and visits: what they can be made of, and saving and opening their files.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use game::plan::{Plan, Wish};
use game::{GameFiles, PICTURE_ENDINGS, Package, Proof, content};
use pack::programme::{Programme, ProgrammeFile};
use pack::visit::{Activity, ReadyMade, VisitList, art};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{self, FileEntry, OpenedGame};
use crate::saving::{file_stem, warnings_of};

/// What a visit can be made of.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VisitParts {
    /// The SVG of each built-in game's cover, by the game's name.
    covers: BTreeMap<&'static str, String>,
    /// The SVG of a "break", a "choice" and a "reward".
    art: BTreeMap<&'static str, String>,
    ready_made: Vec<(&'static str, Vec<Activity>)>,
    usual_game_minutes: f64,
    usual_break_minutes: f64,
    usual_tokens: u32,
    most_tokens: u32,
    most_activities: usize,
    most_choices: usize,
}

/// One of the therapist's games. The contents of its files follow the request, game after game.
#[derive(Deserialize, TS)]
pub struct OwnGame {
    /// What stands for the game in the request's activities.
    id: String,
    name: String,
    source: String,
    files: Vec<FileEntry>,
}

/// A file to save, whose bytes follow the answer.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SavedProgramme {
    file_name: String,
    /// The names that the wall will give to the games inside the file.
    carries: Vec<String>,
    /// The names of all the games that it is for.
    games: Vec<String>,
    /// What may go wrong on the wall with the games inside it.
    warnings: Vec<String>,
}

/// A plan or a visit. The contents of its games' files follow the answer, game after game.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum OpenedProgramme {
    Plan {
        game: String,
        wish: Wish,
        seed: u64,
        games: Vec<OpenedGame>,
    },
    Visit {
        name: String,
        list: VisitList,
        games: Vec<OpenedGame>,
    },
}

pub fn visit_parts() -> VisitParts {
    let text = |svg: Arc<[u8]>| String::from_utf8_lossy(&svg).into_owned();
    let cover = |name: &'static str| Some((name, text(art::cover(&content::game(name)?))));
    let picture = |name: &'static str| Some((name, text(art::art(name)?)));
    let kinds = ["break", "choice", "reward"];
    VisitParts {
        covers: content::game_names().filter_map(cover).collect(),
        art: kinds.into_iter().filter_map(picture).collect(),
        ready_made: ReadyMade::ALL.map(|it| (it.name(), it.activities())).into(),
        usual_game_minutes: Activity::USUAL_GAME_MINUTES,
        usual_break_minutes: Activity::USUAL_BREAK_MINUTES,
        usual_tokens: VisitList::USUAL_TOKENS,
        most_tokens: VisitList::MOST_TOKENS,
        most_activities: VisitList::MOST_ACTIVITIES,
        most_choices: Activity::MOST_CHOICES,
    }
}

/// Puts the picture that the wall shows for `own` into `out`, and says whether it is an SVG.
pub fn cover(own: &OwnGame, mut bytes: &[u8], out: &mut Vec<u8>) -> bool {
    let game = own.read(&mut bytes);
    out.extend_from_slice(&art::cover(&game));
    let brought = game.find("cover", &PICTURE_ENDINGS);
    brought.is_none_or(|(path, _)| path.ends_with(".svg"))
}

/// Writes a plan for `own` into `out`. A game that is an unchanged copy of a built-in one is on the
/// wall already, so the plan is then for that, and does not carry it.
pub fn save_plan(
    mut plan: Plan,
    own: &OwnGame,
    mut bytes: &[u8],
    out: &mut Vec<u8>,
) -> Result<SavedProgramme, String> {
    let game = own.read(&mut bytes);
    let name = game.name.clone();
    let mut games = Vec::new();
    if let Some(original) = built_in_original(&game) {
        plan.game = original.into();
    } else {
        plan.game.clone_from(&name);
        games.push(game);
    }
    let file = ProgrammeFile {
        name,
        programme: Programme::Plan(plan),
        games,
    };
    save(&file, out)
}

/// Writes a visit into `out`, with the games of the therapist's `own` that it has.
pub fn save_visit(
    name: &str,
    mut list: VisitList,
    own: &[OwnGame],
    mut bytes: &[u8],
    out: &mut Vec<u8>,
) -> Result<SavedProgramme, String> {
    let games: Vec<GameFiles> = own.iter().map(|it| it.read(&mut bytes)).collect();
    for (place, game) in games.iter().enumerate() {
        let has_namesake = games[..place].iter().any(|other| other.name == game.name);
        if has_namesake || list.games().contains(&game.name.as_str()) {
            return Err(format!(
                "two of this visit's games are called \"{}\"; rename one of your own",
                game.name
            ));
        }
    }
    for named in list.activities.iter_mut().flat_map(Activity::games_mut) {
        if let Some(place) = own.iter().position(|it| it.id == *named) {
            named.clone_from(&games[place].name);
        }
    }
    list.check_for_giving()?;
    let name = if name.trim().is_empty() {
        "visit"
    } else {
        name
    };
    let file = ProgrammeFile {
        name: file_stem(name),
        programme: Programme::Visit(list),
        games,
    };
    save(&file, out)
}

/// Opens a plan or a visit, and appends the contents of its games' files to `out`.
pub fn open(file_name: &str, bytes: &[u8], out: &mut Vec<u8>) -> Result<OpenedProgramme, String> {
    let file = ProgrammeFile::read(Cursor::new(bytes), file_name);
    let file = file.map_err(|error| error.to_string())?;
    let mut games = Vec::new();
    for game in &file.games {
        games.push(files::describe(game, out)?);
    }
    Ok(match file.programme {
        Programme::Plan(plan) => OpenedProgramme::Plan {
            wish: plan.wish(),
            seed: plan.seed,
            game: plan.game,
            games,
        },
        Programme::Visit(list) => OpenedProgramme::Visit {
            name: file.name,
            list,
            games,
        },
    })
}

impl OwnGame {
    /// The game, under the name that the wall would give it. Its files are taken off `bytes`.
    fn read(&self, bytes: &mut &[u8]) -> GameFiles {
        let size: usize = self.files.iter().map(|file| file.size).sum();
        let own_bytes = bytes.split_off(..size).unwrap_or_default();
        let mut game = files::game_files(&self.source, &self.files, own_bytes);
        game.name = pack::game_name(&file_stem(&self.name));
        game
    }
}

fn built_in_original(game: &GameFiles) -> Option<&'static str> {
    let is_the_same =
        |built_in: GameFiles| built_in.script == game.script && built_in.all().eq(game.all());
    let mut names = content::game_names().filter(|name| content::alias(name).is_none());
    names.find(|name| content::game(name).is_some_and(is_the_same))
}

/// The file is read back, and its games are tried, so that what the wall would refuse is refused
/// here.
fn save(file: &ProgrammeFile, out: &mut Vec<u8>) -> Result<SavedProgramme, String> {
    let (file_name, bytes) = file.write().map_err(|cause| cause.to_string())?;
    let read = ProgrammeFile::read(Cursor::new(&bytes), &file_name);
    let read = read.map_err(|error| error.to_string())?;
    let mut carries = Vec::new();
    let mut warnings = Vec::new();
    for game in read.games {
        for warning in warnings_of(&game) {
            warnings.push(format!("In {}: {warning}", game.name));
        }
        carries.push(game.name.clone());
        check_installable(game)?;
    }
    *out = bytes;
    let games = read.programme.games().into_iter().map(String::from);
    Ok(SavedProgramme {
        file_name,
        carries,
        games: games.collect(),
        warnings,
    })
}

fn check_installable(game: GameFiles) -> Result<(), String> {
    let name = game.name.clone();
    let has_mistake = || {
        format!(
            "the wall would not take the game \"{name}\", which is empty or has a mistake; open it under My games, and mend it"
        )
    };
    let package = Package::check(game).package.filter(Package::does_anything);
    let mut proof = Proof::new(Arc::new(package.ok_or_else(has_mistake)?));
    while proof.advance() {}
    let findings = proof.findings();
    if findings.iter().any(|it| it.diagnostic.is_error()) {
        return Err(has_mistake());
    }
    Ok(())
}
