//! Plans and visits on a stick: reading them, saying what they are, and giving them to a child.

use std::io::BufReader;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use game::plan::{Plan, Request, Wish};
use game::{GameFiles, Package, Profile};
use pack::programme::{Programme, ProgrammeFile};
use records::report::words;
use records::translation::decimal;
use records::{ChildId, DataFolder, tr_format};
use runner::visit::checked_game;

use super::{FoundGame, Verdict};

/// A plan or a visit that can be given to a child.
pub struct FoundProgramme {
    pub name: String,
    /// Where it is on the stick.
    pub place: String,
    pub programme: Programme,
    /// The games on the stick that must be installed for it.
    pub brings: Vec<String>,
}

/// A plan or a visit that cannot be used.
pub struct BrokenProgramme {
    pub place: String,
    pub problem: String,
}

pub(super) fn read(path: &Path) -> Result<ProgrammeFile> {
    if path.is_symlink() {
        bail!(
            "{} is a link; put the file itself on the stick",
            path.display()
        );
    }
    let file = BufReader::new(runner::files::open(path)?);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(ProgrammeFile::read(file, &name)?)
}

impl FoundProgramme {
    /// Checks that each game that it needs is on the wall or among the stick's `games`, and adds
    /// those that are only on the stick to what it brings.
    pub(super) fn check(&mut self, games: &[FoundGame], data: &DataFolder) -> Result<()> {
        let place = &self.place;
        for name in self.programme.games() {
            let namesakes = || games.iter().filter(|game| game.name == name);
            let is_carried = self.brings.iter().any(|brought| brought == name);
            let on_wall = checked_game(name, data).ok();
            let needs_stick = is_carried || on_wall.is_none();
            if needs_stick && namesakes().any(|game| matches!(game.verdict, Verdict::Broken)) {
                bail!(tr_format!(
                    "{place} needs the game {name}, which cannot be installed; mend that game, and \
                     save this again",
                    place,
                    name
                ));
            }
            let on_stick = namesakes().find_map(FoundGame::new_files);
            let package = match on_stick.filter(|_| needs_stick) {
                Some(files) => Package::check(GameFiles::clone(files)).package,
                None => on_wall,
            };
            let Some(package) = package else {
                bail!(tr_format!(
                    "{place} needs the game {name}, which is not on the wall; put that game on the \
                     stick too",
                    place,
                    name
                ));
            };
            if let Programme::Plan(plan) = &self.programme {
                let unplayable = |problem| anyhow!("{place} cannot be played: {problem}");
                let beats = package.beats_for(&Profile::default()).map_err(unplayable)?;
                plan.fits(name, &beats).map_err(unplayable)?;
            }
            if needs_stick && !is_carried {
                self.brings.push(name.into());
            }
        }
        Ok(())
    }

    /// Gives it to a child, once its games are installed. Returns a sentence for each thing that
    /// the child's limits change.
    pub fn give(&self, id: &ChildId, by: &str, data: &DataFolder) -> Result<Vec<String>> {
        let profile = data.existing_child(id)?.profile;
        match &self.programme {
            Programme::Plan(plan) => {
                let package = checked_game(&plan.game, data)?;
                let (wish, remarks) = wish_within_limits(plan, &package, &profile)?;
                data.set_standing_goals(id, &plan.game, Some(wish), by)?;
                Ok(remarks)
            }
            Programme::Visit(list) => {
                let remarks = unsuited_games(&list.games(), &profile, data)?;
                data.change_child(id, by, |child| {
                    child.visit.activities.clone_from(&list.activities);
                    child.visit.tokens = list.tokens;
                    anyhow::Ok(())
                })?;
                Ok(remarks)
            }
        }
    }
}

/// A plan's goals, as in "balance 8, movement 3".
pub fn goals_of(plan: &Plan) -> String {
    let goal = |(name, amount): (&String, &f64)| {
        format!("{} {}", words::objective(name), decimal(*amount))
    };
    let goals: Vec<String> = wish_of(plan).goals.iter().map(goal).collect();
    goals.join(", ")
}

/// What was asked of `plan`. The skills are left to each child's own record.
fn wish_of(plan: &Plan) -> Wish {
    Wish {
        skills: Default::default(),
        ..plan.wish()
    }
}

/// What was asked of `plan`, less what `profile` rules out, and a sentence for each change.
fn wish_within_limits(
    plan: &Plan,
    package: &Package,
    profile: &Profile,
) -> Result<(Wish, Vec<String>)> {
    let beats = package.beats_for(profile).map_err(anyhow::Error::msg)?;
    let mut wish = wish_of(plan);
    let mut remarks = Vec::new();
    wish.goals.retain(|name, amount| {
        let mut events = beats.events.values();
        let can_be_met = *amount == 0.0 || events.any(|event| event.gives.contains_key(name));
        if !can_be_met {
            remarks.push(tr_format!(
                "The child's limits leave out {name}.",
                name = words::objective(name)
            ));
        }
        can_be_met
    });
    let has_no_goal_left = !remarks.is_empty() && wish.goals.values().all(|&it| it == 0.0);
    if has_no_goal_left {
        bail!(tr_format!(
            "the child's limits rule out all that this is for ({what}); choose another",
            what = goals_of(plan)
        ));
    }

    let plan_for = |wish: &Wish| {
        let request = Request {
            wish: wish.clone(),
            ..Request::default()
        };
        package.plan(profile, &request, Default::default())
    };
    let longest = profile.longest_min.unwrap_or(f64::INFINITY);
    wish.minutes = wish.minutes.map(|minutes| minutes.min(longest));
    let mut own_plan = plan_for(&wish);
    if own_plan.is_err() {
        // The child may have too few postures to fill that time.
        wish.minutes = None;
        own_plan = plan_for(&wish);
    }
    let length_s = own_plan.map_err(anyhow::Error::msg)?.length_s;
    if length_s != plan.length_s {
        remarks.push(tr_format!(
            "With the child's limits, a session lasts {length}.",
            length = words::clock(length_s.into())
        ));
    }
    Ok((wish, remarks))
}

/// A sentence for each of `games` that a visit leaves out for a child with `profile`. It fails if
/// that is all of them.
fn unsuited_games(games: &[&str], profile: &Profile, data: &DataFolder) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    for name in games {
        if checked_game(name, data)?.misfit(profile).is_some() {
            remarks.push(tr_format!("The child's limits leave out {name}.", name));
        }
    }
    if remarks.len() == games.len() {
        bail!(tr_format!(
            "the child's limits rule out all that this is for ({what}); choose another",
            what = games.join(", ")
        ));
    }
    Ok(remarks)
}
