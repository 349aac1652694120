//! `import`: what the kiosk does with a stick.

use std::path::Path;

use anyhow::{Result, anyhow};
use kiosk::Memory;
use kiosk::stick::{self, FoundGame, FoundProgramme, Programme, StickContents, Verdict};
use records::{Activity, DataFolder, report::words};
use runner::messages::{self, Reported};

/// Installs each game under `root` that has no errors, and reports on them all.
pub fn import(root: &Path, data: &DataFolder) -> Result<()> {
    let contents = stick::examine(root, data, &stick::Progress::default())?;
    stick::sync(root);
    if contents.is_empty() {
        log::warn!("there is no game in {}", root.display());
    }
    for remark in &contents.remarks {
        log::warn!("{remark}");
    }
    let installed = messages::each(&contents.games, |game| install(game, data));
    for found in &contents.programmes {
        messages::result(messages::one_line(&describe(found, root)))?;
    }
    installed.and(report_broken(&contents))
}

/// Checks the plan or visit at `path`, and installs the games that it carries. It fails, with
/// nothing installed, unless `is_wanted`.
pub fn import_programme(
    path: &Path,
    is_wanted: impl FnOnce(&Programme) -> Result<()>,
    data: &DataFolder,
) -> Result<FoundProgramme> {
    let mut contents = stick::examine_programme(path, data)?;
    for game in &contents.games {
        for problem in game.errors.iter().chain(&game.warnings) {
            messages::problem(problem);
        }
    }
    report_broken(&contents)?;
    let found = contents.programmes.pop().ok_or(Reported)?;
    is_wanted(&found.programme)?;
    for game in &contents.games {
        if let Verdict::Ready { files, .. } = &game.verdict {
            data.install(files)?;
            Memory::change(data, |memory| memory.forgive(&game.name));
            log::info!("installed {}", game.name);
        }
    }
    Ok(found)
}

fn report_broken(contents: &StickContents) -> Result<()> {
    messages::each(&contents.broken_programmes, |broken| {
        Err(anyhow!("{}", broken.problem))
    })
}

/// Says what a plan or a visit is, and how to give it to a child.
fn describe(found: &FoundProgramme, root: &Path) -> String {
    let (kind, what) = match &found.programme {
        Programme::Plan(plan) => {
            let length = words::clock(plan.length_s.into());
            let goals = stick::goals_of(plan);
            ("plan", format!("for {} ({goals}; {length})", plan.game))
        }
        Programme::Visit(list) => {
            let spelt: Vec<String> = list.activities.iter().map(Activity::to_string).collect();
            let minutes = (Activity::total_minutes(&list.activities) * 10.0).round() / 10.0;
            let what = format!("of {minutes} minutes ({})", spelt.join(" "));
            ("visit", what)
        }
    };
    format!(
        "{}: a {kind} {what}; give it to a child with `playwall child {kind} ID \"{}\"`",
        found.place,
        root.join(&found.place).display()
    )
}

/// Prints a game's problems, installs it if it is ready, and says what became of it.
fn install(game: &FoundGame, data: &DataFolder) -> Result<()> {
    for problem in game.errors.iter().chain(&game.warnings) {
        messages::problem(problem);
    }
    let outcome = match &game.verdict {
        Verdict::Ready {
            files,
            replaces,
            simulated_play,
        } => {
            data.install(files)?;
            Memory::change(data, |memory| memory.forgive(&game.name));
            let outcome = if *replaces { "updated" } else { "installed" };
            format!("{outcome} ({simulated_play})")
        }
        Verdict::Unchanged => "unchanged".into(),
        Verdict::Broken => format!("not installed, because of problems in {}", game.place),
    };
    messages::result(messages::one_line(&format!("{}: {outcome}", game.name)))?;
    if game.errors.is_empty() {
        Ok(())
    } else {
        Err(Reported.into())
    }
}
