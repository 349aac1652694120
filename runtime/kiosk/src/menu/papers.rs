//! Puts single pages on a stick, by the same rules as an export.

use anyhow::Result;
use records::export::Export;
use records::report::{self, Context};
use records::translation::{in_english, tr};
use records::{AuditAction, AuditEntry, Session};

use super::Menu;

/// One file for the stick.
pub struct Paper {
    pub file_name: String,
    pub text: String,
    /// What the audit record calls it.
    pub description: String,
    /// What the therapist should know about it.
    pub warning: Option<String>,
}

impl Menu {
    /// Writes the papers that `make` gives into one encrypted zip, whose name has `kind` in it.
    /// They are made before the password is asked for, so that none is typed in vain.
    pub(super) fn export_papers(
        &mut self,
        kind: &str,
        child: Option<&str>,
        make: impl FnOnce(&mut Self) -> Result<Vec<Paper>>,
    ) -> Result<()> {
        let root = self.pick_stick()?;
        if let Some(child) = child {
            self.confirm_if_withdrawn(child)?;
        }
        let mut export = Export::default();
        let mut descriptions = Vec::new();
        for paper in make(self)? {
            export.bundle.add(paper.file_name, paper.text);
            export.warnings.extend(paper.warning);
            descriptions.push(paper.description);
        }
        let password = self.ask_for_new_password()?;
        self.show_stick_in_use(tr("Exporting"));
        let entry = AuditEntry::new(AuditAction::Report, "", descriptions.join(", ")).about(child);
        self.write_export(&root, kind, export, &password, entry)
    }

    fn confirm_if_withdrawn(&mut self, child: &str) -> Result<()> {
        let child = child.parse().ok().and_then(|id| self.readable_child(&id));
        if child.is_none_or(|child| child.withdrawal().is_none()) {
            return Ok(());
        }
        self.prompter.confirm(
            tr("Consent is withdrawn"),
            &[tr(
                "The family has withdrawn consent to keeping this child's records.",
            )],
            tr("Export all the same"),
        )
    }

    /// Asks whether a page is to have names on it. `options` are the labels of no and yes.
    pub(super) fn ask_about_names(&mut self, options: [&str; 2]) -> Result<Context> {
        let options = vec![(options[0].into(), false), (options[1].into(), true)];
        let lines = [tr(
            "Anybody who finds a printed page can read a name on it.",
        )];
        let with_names = self
            .prompter
            .pick(tr("Show names?"), &lines, options, |_| false)?;
        Ok(context(with_names))
    }

    pub(super) fn scoring_paper(&mut self, session: &Session) -> Result<Paper> {
        self.show_stick_in_use(tr("Exporting"));
        let id = &session.id;
        Ok(Paper {
            file_name: format!("scoring-{id}.html"),
            text: in_english(|| report::scoring_page(&self.data, session))?,
            description: format!("session {id} for a scorer"),
            warning: session.damage(),
        })
    }
}

/// The options for a page that is made today.
pub fn context(with_names: bool) -> Context {
    Context {
        today: jiff::ZonedDateTime::now().date(),
        with_names,
    }
}
