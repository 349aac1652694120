//! What goes to a stick, and what comes from one besides games.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use jiff::Timestamp;
use records::export::{Export, Format};
use records::report::words::{capital, count};
use records::report::{self, Context};
use records::{AuditAction, AuditEntry, Filter, Password};
use runner::device::Device;

use super::Menu;
use super::page::{Page, as_strs};
use super::sticks::DO_NOT_PULL;
use crate::pin::random_digits;
use crate::prompter::Field;
use crate::stick;

impl Menu {
    pub(super) fn transfers(&mut self) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new("Stick, exports and backup", &[]);
            page.row("Export reports and spreadsheets", "", |menu| {
                menu.export(None, Format::Csv)
            })
            .row("Export for a database", "", |menu| {
                menu.export(None, Format::Sql)
            })
            .row(
                "Back up",
                format!("last backup: {}", menu.backup_age()),
                Self::back_up,
            )
            .row("Restore a backup", "", Self::restore)
            .row("Install games", "", |menu| {
                menu.stick().and_then(|root| menu.stick_games(&root))
            })
            .row(
                "Put the studio on the stick",
                "for writing games",
                Self::give_studio,
            )
            .row("Add children from a list", "", Self::take_children)
            .row("Take settings from device.ron", "", Self::take_settings);
            Ok(page)
        })
    }

    pub(super) fn backup_age(&self) -> String {
        let last = self
            .data
            .audit()
            .unwrap_or_default()
            .entries
            .into_iter()
            .filter(|entry| entry.act == AuditAction::Backup)
            .map(|entry| entry.at)
            .max();
        match last.map(|at| Timestamp::now().duration_since(at).as_hours() / 24) {
            None => "never".into(),
            Some(..=0) => "under a day ago".into(),
            Some(days) => format!("{} ago", count(days as usize, "day")),
        }
    }

    /// Exports everything, or one child's part. Spreadsheets go with the reports.
    pub(super) fn export(&mut self, child: Option<String>, format: Format) -> Result<()> {
        let root = self.stick()?;
        let password = self.new_password()?;
        self.prompter.busy("Exporting", DO_NOT_PULL);
        let mut export = self.data.export(
            &Filter {
                child: child.clone(),
                ..Filter::default()
            },
            format,
        )?;
        if format == Format::Csv {
            report::add_to_export(
                &self.data,
                &mut export,
                child.is_none(),
                jiff::ZonedDateTime::now().date(),
            );
        }
        let what = format!(
            "{} as {}",
            count(export.session_count(), "session"),
            records::word(format)
        );
        self.send(
            &root,
            "export",
            export,
            &password,
            AuditEntry::new(AuditAction::Export, "", what).about(child.as_deref()),
        )
    }

    /// A session's report, with what the studio needs to show it beside its script.
    pub(super) fn export_report(&mut self, id: &str) -> Result<()> {
        let root = self.stick()?;
        let password = self.new_password()?;
        self.prompter.busy("Exporting", DO_NOT_PULL);
        let session = self.data.session(id)?;
        let context = Context {
            today: jiff::ZonedDateTime::now().date(),
            with_names: false,
        };
        let page = report::session(&self.data, &session, &context);
        let entry = AuditEntry::new(AuditAction::Report, "", format!("session {id}"))
            .about(Some(&session.child));
        let mut export = self.data.export_session(session, Format::Studio)?;
        export.bundle.add(format!("{id}.html"), page);
        self.send(&root, "report", export, &password, entry)
    }

    fn send(
        &mut self,
        root: &Path,
        kind: &str,
        export: Export,
        password: &Password,
        entry: AuditEntry,
    ) -> Result<()> {
        let path = dated(root, kind);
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
        self.finish(root, &path, &export.warnings)
    }

    fn back_up(&mut self) -> Result<()> {
        let root = self.stick()?;
        let password = self.new_password()?;
        let path = dated(&root, "backup");
        self.prompter.busy("Backing up", DO_NOT_PULL);
        self.data.back_up(&path, &password, &self.author())?;
        self.finish(&root, &path, &[])
    }

    fn finish(&mut self, root: &Path, path: &Path, warnings: &[String]) -> Result<()> {
        stick::sync(root);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        log::info!("wrote {name} to a stick");
        self.tell_done(
            format!("{name} is on the stick. It opens in 7-Zip, with the password."),
            warnings,
        )
    }

    /// Says what was done, what else the therapist should know, and that the stick may be pulled
    /// out.
    fn tell_done(&mut self, outcome: String, remarks: &[String]) -> Result<()> {
        const MOST_SHOWN: usize = 4;
        let mut lines = vec![outcome];
        lines.extend(
            remarks
                .iter()
                .take(MOST_SHOWN)
                .map(|remark| format!("{}.", capital(remark))),
        );
        if remarks.len() > MOST_SHOWN {
            lines.push(format!(
                "And {} like these.",
                count(remarks.len() - MOST_SHOWN, "more remark")
            ));
        }
        lines.push(self.wait_for_release().into());
        self.prompter.tell("Done", &as_strs(&lines))
    }

    fn give_studio(&mut self) -> Result<()> {
        let root = self.stick()?;
        self.prompter.busy("Writing the studio", DO_NOT_PULL);
        let name = labelled(crate::studio::write(&root)?).0;
        stick::sync(&root);
        self.prompter.tell(
            "Done",
            &[
                &format!("Open {name} on your own computer. It needs no network."),
                self.wait_for_release(),
            ],
        )
    }

    fn restore(&mut self) -> Result<()> {
        let path = self.file("Restore which backup?", "backup", |name| {
            name.contains("backup") && name.ends_with(".zip")
        })?;
        let password = Password::new(&self.prompter.ask(
            "The backup's password",
            &[],
            Field::Password,
            String::new(),
        )?)?;
        self.prompter.busy("Restoring", DO_NOT_PULL);
        let done = self.data.restore(&path, &password, &self.author())?;
        self.use_device(Device::load(&self.data).0);
        let outcome = format!(
            "Profiles restored: {}. Sessions restored: {}.",
            done.children, done.sessions
        );
        self.tell_done(outcome, &done.remarks())
    }

    fn take_children(&mut self) -> Result<()> {
        let path = self.file("Which list?", "list that ends in .csv", |name| {
            name.ends_with(".csv") || name.ends_with(".tsv")
        })?;
        let options = vec![
            ("Only add children".into(), false),
            ("Change the profiles of those already here too".into(), true),
        ];
        let update = self
            .prompter
            .pick("Add children from a list", &[], options, |_| false)?;
        let lines = (self.import_children)(&path, update, &self.author(), &self.data)?;
        let panel = crate::prompter::panel(
            "Done",
            &[self.wait_for_release()],
            as_strs(&lines).into_iter().map(|line| (line, "")),
        );
        self.prompter.choose(panel, |_| Ok(())).map(drop)
    }

    fn take_settings(&mut self) -> Result<()> {
        let path = Device::find_in(&self.stick()?)
            .ok_or(anyhow!("there is no device.ron at the top of the stick"))?;
        self.save_device(Device::read(&path)?)?;
        self.prompter.tell(
            "Done",
            &["The new settings are in use.", self.wait_for_release()],
        )
    }

    /// The stick that is plugged in, or one of those that are.
    fn stick(&mut self) -> Result<PathBuf> {
        let sticks = stick::mounted(self.stick_place.as_deref());
        self.known_sticks.clone_from(&sticks);
        match &sticks[..] {
            [] => bail!("no stick is plugged in. Plug one in, wait a few seconds, and try again"),
            [only] => Ok(only.clone()),
            _ => self.prompter.pick(
                "Which stick?",
                &[],
                sticks.into_iter().map(labelled).collect(),
                |_| false,
            ),
        }
    }

    /// One of the files at the top of the stick whose name `fits`.
    fn file(&mut self, title: &str, what: &str, fits: impl Fn(&str) -> bool) -> Result<PathBuf> {
        let entries = std::fs::read_dir(self.stick()?)
            .into_iter()
            .flatten()
            .flatten();
        let mut files: Vec<_> = entries
            .map(|entry| labelled(entry.path()))
            .filter(|(name, _)| fits(&name.to_lowercase()) && !runner::games::is_junk(name))
            .collect();
        if files.is_empty() {
            bail!("there is no {what} at the top of the stick");
        }
        files.sort_by(|a, b| b.cmp(a));
        self.prompter.pick(title, &[], files, |_| false)
    }

    fn new_password(&mut self) -> Result<Password> {
        let options = vec![
            ("Type a password".into(), true),
            ("Make one up for me".into(), false),
        ];
        if !self.prompter.pick(
            "A password for the zip",
            &["A stick can be lost, so what goes on it is encrypted."],
            options,
            |_| false,
        )? {
            let made = random_digits()?;
            self.prompter.tell(
                "Write this down",
                &[
                    &format!("Password: {made}"),
                    "The dashes are part of it. Nothing can be opened without it.",
                ],
            )?;
            return Ok(Password::new(&made)?);
        }
        let text = self.prompter.ask(
            "Choose a password",
            &["At least 8 characters. Four unrelated words make a good one."],
            Field::Password,
            String::new(),
        )?;
        let password = Password::new(&text)?;
        if self
            .prompter
            .ask("The same again", &[], Field::Password, String::new())?
            != text
        {
            bail!("the two passwords differ, so nothing was written");
        }
        Ok(password)
    }
}

fn labelled(path: PathBuf) -> (String, PathBuf) {
    (
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        path,
    )
}

/// A name that no file on the stick has.
fn dated(root: &Path, kind: &str) -> PathBuf {
    let now = jiff::ZonedDateTime::now()
        .strftime("%Y%m%d-%H%M%S")
        .to_string();
    let named = |count: u32| {
        root.join(format!(
            "playwall-{kind}-{now}{}.zip",
            if count > 1 {
                format!("-{count}")
            } else {
                String::new()
            }
        ))
    };
    (1..100)
        .map(named)
        .find(|path| !path.exists())
        .unwrap_or_else(|| named(100))
}
