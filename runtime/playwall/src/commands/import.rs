//! `import`: what the kiosk does with a stick.

use std::path::Path;

use anyhow::Result;
use records::DataFolder;

use crate::kiosk::Memory;
use crate::messages::{self, Reported};
use crate::stick::{self, Verdict};

/// Installs every sound game under `root`, and reports on each.
pub fn import(root: &Path, data: &DataFolder) -> Result<()> {
    let findings = stick::examine(root, data, &stick::Progress::default())?;
    stick::settle(root);
    if findings.games.is_empty() {
        log::warn!("there is no game in {}", root.display());
    }
    findings
        .remarks
        .iter()
        .for_each(|remark| log::warn!("{remark}"));
    messages::each(&findings.games, |game| {
        game.errors
            .iter()
            .chain(&game.warnings)
            .for_each(|problem| messages::problem(problem));
        let outcome = match &game.verdict {
            Verdict::Ready {
                files,
                replaces,
                tried,
            } => {
                data.install(files)?;
                Memory::change(data, |memory| memory.forgive(&game.name));
                format!(
                    "{} ({tried})",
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
