//! `import`: what the kiosk does with a stick.

use std::path::Path;

use anyhow::Result;
use kiosk::Memory;
use kiosk::stick::{self, FoundGame, Verdict};
use records::DataFolder;
use runner::messages::{self, Reported};

/// Installs each game under `root` that has no errors, and reports on them all.
pub fn import(root: &Path, data: &DataFolder) -> Result<()> {
    let contents = stick::examine(root, data, &stick::Progress::default())?;
    stick::sync(root);
    if contents.games.is_empty() {
        log::warn!("there is no game in {}", root.display());
    }
    for remark in &contents.remarks {
        log::warn!("{remark}");
    }
    messages::each(&contents.games, |game| install(game, data))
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
