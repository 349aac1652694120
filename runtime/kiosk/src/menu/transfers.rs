//! What goes to a stick, and what comes from one besides games.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jiff::Timestamp;
use records::export::{Export, Format};
use records::report;
use records::report::words::{capital, count};
use records::translation::{in_english, tr, tr_message};
use records::{AuditAction, AuditEntry, Filter, Password, tr_count, tr_format};
use runner::device::Device;

use super::Menu;
use super::page::{Page, as_strs};
use super::papers::context;
use crate::pin::random_digits;
use crate::prompter::{Field, panel};
use crate::stick;

impl Menu {
    pub(super) fn show_transfers(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.transfers_page()))
    }

    fn transfers_page(&self) -> Page<'static> {
        let mut page = Page::new(tr("Stick, exports and backup"), &[]);
        page.row(tr("Export reports and spreadsheets"), "", |menu| {
            menu.export(None, Format::Csv)
        });
        page.row(tr("Export for a database"), "", |menu| {
            menu.export(None, Format::Sql)
        });
        page.row(tr("Back up"), self.last_backup(), Self::back_up);
        page.row(tr("Restore a backup"), "", Self::restore);
        page.row(tr("Install games"), "", |menu| {
            let root = menu.pick_stick()?;
            menu.show_stick_games(&root)
        });
        page.row(
            tr("Put the studio on the stick"),
            tr("for writing games"),
            Self::write_studio,
        );
        page.row(tr("Add children from a list"), "", Self::import_children);
        page.row(
            tr("Take settings from device.ron"),
            "",
            Self::import_settings,
        );
        page.row(tr("Read blind scores from a stick"), "", |menu| {
            let root = menu.pick_stick()?;
            menu.show_scores_on(&root, None)
        });
        let period = self.retention_label();
        page.row(tr("Keep sessions"), period, Self::choose_retention);
        page
    }

    /// Says how long ago the latest backup was made.
    pub(super) fn last_backup(&self) -> String {
        let audit = self.data.audit().unwrap_or_default();
        let backups = audit
            .entries
            .iter()
            .filter(|entry| entry.act == AuditAction::Backup);
        let latest = backups.map(|entry| entry.at).max();
        let days_ago = latest.map(|at| Timestamp::now().duration_since(at).as_hours() / 24);
        match days_ago {
            None => tr("last backup: never").into(),
            Some(..=0) => tr("last backup: under a day ago").into(),
            Some(days) => tr_count!(
                days,
                "last backup: 1 day ago",
                "last backup: {count} days ago"
            ),
        }
    }

    /// Exports one child's records, or everybody's. An export as CSV includes the reports.
    pub(super) fn export(&mut self, child: Option<String>, format: Format) -> Result<()> {
        let root = self.pick_stick()?;
        let password = self.ask_for_new_password()?;
        self.show_stick_in_use(tr("Exporting"));
        let filter = Filter {
            child: child.clone(),
            ..Filter::default()
        };
        let mut export = in_english(|| self.data.export(&filter, format))?;
        if format == Format::Csv {
            let is_for_everybody = child.is_none();
            let today = jiff::ZonedDateTime::now().date();
            in_english(|| report::add_to_export(&self.data, &mut export, is_for_everybody, today));
        }
        let sessions = count(export.session_count(), "session");
        let detail = format!("{sessions} as {}", records::word(format));
        let entry = AuditEntry::new(AuditAction::Export, "", detail).about(child.as_deref());
        self.write_export(&root, "export", export, &password, entry)
    }

    /// Exports a session's report, with what the studio needs to show it beside its script.
    pub(super) fn export_report(&mut self, id: &str) -> Result<()> {
        let root = self.pick_stick()?;
        let password = self.ask_for_new_password()?;
        self.show_stick_in_use(tr("Exporting"));
        let session = self.data.session(id)?;
        let page = in_english(|| report::session(&self.data, &session, &context(false)));
        let entry = AuditEntry::new(AuditAction::Report, "", format!("session {id}"))
            .about(Some(&session.child));
        let mut export = in_english(|| self.data.export_session(session, Format::Studio))?;
        export.bundle.add(format!("{id}.html"), page);
        self.write_export(&root, "report", export, &password, entry)
    }

    /// Writes an export to the stick as an encrypted zip, and adds `entry` to the audit.
    pub(super) fn write_export(
        &mut self,
        root: &Path,
        kind: &str,
        export: Export,
        password: &Password,
        entry: AuditEntry,
    ) -> Result<()> {
        let path = unused_zip_path(root, kind);
        export.bundle.write_encrypted(&path, password)?;
        let detail = format!(
            "{} to {}, encrypted",
            entry.detail,
            self.data.path_without_names(&path)
        );
        self.data.record(&AuditEntry {
            by: self.author(),
            detail,
            ..entry
        })?;
        self.finish_writing(root, &path, &export.warnings)
    }

    fn back_up(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        let password = self.ask_for_new_password()?;
        let path = unused_zip_path(&root, "backup");
        self.show_stick_in_use(tr("Backing up"));
        self.data.back_up(&path, &password, &self.author())?;
        self.finish_writing(&root, &path, &[])
    }

    fn finish_writing(&mut self, root: &Path, path: &Path, warnings: &[String]) -> Result<()> {
        stick::sync(root);
        let name = file_name(path);
        log::info!("wrote {name} to a stick");
        self.tell_done(
            tr_format!(
                "{name} is on the stick. It opens in 7-Zip, with the password.",
                name
            ),
            warnings,
        )
    }

    /// Says what was done, what else the therapist should know, and that the stick may be pulled
    /// out.
    pub(super) fn tell_done(&mut self, outcome: String, remarks: &[String]) -> Result<()> {
        const MAX_SHOWN: usize = 4;
        let mut lines = vec![outcome];
        for remark in remarks.iter().take(MAX_SHOWN) {
            lines.push(format!("{}.", capital(&tr_message(remark))));
        }
        if remarks.len() > MAX_SHOWN {
            let others = remarks.len() - MAX_SHOWN;
            lines.push(tr_count!(
                others,
                "And 1 more remark like these.",
                "And {count} more remarks like these."
            ));
        }
        lines.push(self.wait_for_release().into());
        self.prompter.tell(tr("Done"), &as_strs(&lines))
    }

    fn write_studio(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        self.show_stick_in_use(tr("Writing the studio"));
        let written = crate::studio::write(&root, &self.store)?;
        stick::sync(&root);
        let outcome = tr_format!(
            "Open {name} on your own computer. It needs no network.",
            name = file_name(&written.page)
        );
        let webcam = match written.no_tracker {
            Some(cause) => tr_format!(
                "It cannot use a webcam, but all else works: {cause}",
                cause = tr_message(&cause.to_string())
            ),
            None => tr_format!(
                "To use a webcam, keep {name} in the same folder",
                name = crate::studio::TRACKER
            ),
        };
        self.tell_done(outcome, &[webcam])
    }

    pub(super) fn restore(&mut self) -> Result<()> {
        let is_backup = |name: &str| name.contains("backup") && name.ends_with(".zip");
        let if_none = tr("there is no backup at the top of the stick");
        let path = self.pick_file(tr("Restore which backup?"), if_none, is_backup)?;
        let typed = self.ask_for_password(tr("The backup's password"), &[])?;
        let password = Password::new(&typed)?;
        self.show_stick_in_use(tr("Restoring"));
        let restored = match self.data.restore(&path, &password, &self.author()) {
            Err(error) if error.is_wrong_password() => bail!(tr(
                "the password is wrong. Nothing was changed; type it again"
            )),
            other => other?,
        };
        // The backup may have brought other settings, and languages.
        let (device, _) = Device::load(&self.data);
        self.use_device(device);
        self.languages_have_changed();
        let outcome = tr_format!(
            "Profiles restored: {profiles}. Sessions restored: {sessions}.",
            profiles = restored.children,
            sessions = restored.sessions
        );
        self.tell_done(outcome, &restored.remarks())
    }

    fn import_children(&mut self) -> Result<()> {
        let is_list = |name: &str| name.ends_with(".csv") || name.ends_with(".tsv");
        let if_none = tr("there is no list that ends in .csv at the top of the stick");
        let path = self.pick_file(tr("Which list?"), if_none, is_list)?;
        let options = vec![
            (tr("Only add children").into(), false),
            (
                tr("Change the profiles of those already here too").into(),
                true,
            ),
        ];
        let update = self
            .prompter
            .pick(tr("Add children from a list"), &[], options, |_| false)?;
        let lines = (self.import_children)(&path, update, &self.author(), &self.data)?;
        // The lines are shown as rows, so that a long list can be scrolled.
        let rows = lines.iter().map(|line| (line.as_str(), ""));
        let may_pull_out = self.wait_for_release();
        self.prompter
            .choose(panel(tr("Done"), &[may_pull_out], rows))?;
        Ok(())
    }

    fn import_settings(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        let Some(path) = Device::find_in(&root) else {
            bail!(tr("there is no device.ron at the top of the stick"));
        };
        self.save_device(Device::read(&path)?)?;
        self.tell_done(tr("The new settings are in use.").into(), &[])
    }

    /// The stick that is plugged in. If there are several, the therapist is asked which.
    pub(super) fn pick_stick(&mut self) -> Result<PathBuf> {
        let sticks = stick::mounted(self.sticks_folder.as_deref());
        self.known_sticks.clone_from(&sticks);
        match &sticks[..] {
            [] => bail!(tr(
                "no stick is plugged in. Plug one in, wait a few seconds, and try again"
            )),
            [only] => Ok(only.clone()),
            _ => {
                let options = sticks
                    .into_iter()
                    .map(|root| (file_name(&root), root))
                    .collect();
                self.prompter
                    .pick(tr("Which stick?"), &[], options, |_| false)
            }
        }
    }

    /// Asks for one of the files at the top of the stick. `is_wanted` gets each name in lower case.
    fn pick_file(
        &mut self,
        title: &str,
        if_none: &'static str,
        is_wanted: fn(&str) -> bool,
    ) -> Result<PathBuf> {
        let root = self.pick_stick()?;
        let mut options = Vec::new();
        for path in stick::paths_in(&root) {
            let name = file_name(&path);
            if is_wanted(&name.to_lowercase()) && !runner::games::is_junk(&name) {
                options.push((name, path));
            }
        }
        if options.is_empty() {
            bail!(if_none);
        }
        // A backup's name has its date, so this puts the newest first.
        options.sort_by(|a, b| b.cmp(a));
        self.prompter.pick(title, &[], options, |_| false)
    }

    pub(super) fn ask_for_new_password(&mut self) -> Result<Password> {
        let options = vec![
            (tr("Type a password").into(), true),
            (tr("Make one up for me").into(), false),
        ];
        let lines = [tr("A stick can be lost, so what goes on it is encrypted.")];
        let will_type =
            self.prompter
                .pick(tr("A password for the zip"), &lines, options, |_| false)?;
        if will_type {
            self.ask_for_password_twice()
        } else {
            self.make_up_password()
        }
    }

    fn make_up_password(&mut self) -> Result<Password> {
        let digits = random_digits()?;
        let line = tr_format!("Password: {digits}", digits);
        let advice = tr("The dashes are part of it. Nothing can be opened without it.");
        self.prompter
            .tell(tr("Write this down"), &[&line, advice])?;
        Ok(Password::new(&digits)?)
    }

    fn ask_for_password_twice(&mut self) -> Result<Password> {
        let advice = tr("At least 8 characters. Four unrelated words make a good one.");
        let typed = self.ask_for_password(tr("Choose a password"), &[advice])?;
        let password = Password::new(&typed)?;
        let repeated = self.ask_for_password(tr("The same again"), &[])?;
        if repeated != typed {
            bail!(tr("the two passwords differ, so nothing was written"));
        }
        Ok(password)
    }

    fn ask_for_password(&mut self, title: &str, lines: &[&str]) -> Result<String> {
        self.prompter
            .ask(title, lines, Field::Password, String::new())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// A dated path for a zip on the stick. If that is taken, a number is added to the name.
fn unused_zip_path(root: &Path, kind: &str) -> PathBuf {
    let now = jiff::ZonedDateTime::now()
        .strftime("%Y%m%d-%H%M%S")
        .to_string();
    let mut path = root.join(format!("playwall-{kind}-{now}.zip"));
    for number in 2..=100 {
        if !path.exists() {
            break;
        }
        path = root.join(format!("playwall-{kind}-{now}-{number}.zip"));
    }
    path
}
