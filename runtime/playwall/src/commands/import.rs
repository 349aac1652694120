//! `import`: what the kiosk does with a stick.

use std::path::Path;

use anyhow::Result;
use kiosk::Memory;
use kiosk::stick::{self, Verdict};
use records::DataFolder;
use runner::messages::{self, Reported};

/// Installs every sound game under `root`, and reports on each.
pub fn import(root: &Path, data: &DataFolder) -> Result<()> {
    let findings = stick::examine(root, data, &stick::Progress::default())?;
    stick::sync(root);
    if findings.games.is_empty() {
        log::warn!("there is no game in {}", root.display());
    }
    for remark in findings.remarks.iter() {
        log::warn!("{remark}");
    }
    messages::each(&findings.games, |game| {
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
                format!(
                    "{} ({simulated_play})",
                    if *replaces { "updated" } else { "installed" }
                )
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
    })
}
