//! Sessions and goals as tables, for spreadsheets, programs and PostgreSQL. No export holds a child's name.
//!
//! Sessions are read a few at a time, and each table grows in a file of its own, so memory stays
//! flat.

mod csv;
mod json;
mod spool;
mod sql;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor};

use jiff::civil::Date;

use self::tables::{ClinicIds, JudgedGoals, Table};
use crate::bundle::Content;
use crate::session::{Depth, LogText};
use crate::translation::tr;
use crate::wording::no_consent;
use crate::{
    AuditAction, Child, DataFolder, Error, ExportBundle, Filter, GUEST, Goal, NameFilter, Session,
};

/// The kinds of export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Csv,
    Json,
    Sql,
    /// Each session's own files, to be watched in the studio.
    Studio,
}

/// An export that is ready to be written.
#[derive(Default)]
pub struct Export {
    pub bundle: ExportBundle,
    /// The IDs of the exported sessions, oldest first, by their child's ID.
    pub sessions: BTreeMap<String, Vec<String>>,
    /// The IDs of the sessions that could not be read.
    pub unreadable: Vec<String>,
    /// What it holds of other children, who was left out, whose consent is not on record, and what
    /// is damaged.
    pub warnings: Vec<String>,
}

/// Writes tables in one format, from the rows of a few sessions at a time.
trait TableWriter {
    fn add(&mut self, tables: &[Table]) -> io::Result<()>;
    /// Says that the goals of a child are exported, even if they have none.
    fn cover_goals(&mut self, _: &JudgedGoals) {}
    /// `layout` is the tables without any rows.
    fn finish(self: Box<Self>, layout: &[Table], bundle: &mut ExportBundle) -> io::Result<()>;
}

/// An export that is being built.
struct Exporter<'a> {
    data: &'a DataFolder,
    children: BTreeMap<String, Child>,
    names: NameFilter,
    clinic: ClinicIds,
    /// `None` for the studio, which takes each session's own files.
    tables: Option<Box<dyn TableWriter>>,
    /// The children who are left out because consent has been withdrawn.
    withheld: BTreeSet<String>,
    has_a_groups_recording: bool,
    export: Export,
}

/// All of one child's real sessions, or all of their simulated ones.
#[derive(Default)]
struct Record {
    session_ids: Vec<String>,
    /// Whether the export has any of them.
    is_exported: bool,
}

/// The version of the tables' layout. Columns may be added within it.
const FORMAT: u32 = 1;

impl DataFolder {
    /// Exports the sessions that `filter` takes, and the goals of their children.
    pub fn export(&self, filter: &Filter, format: Format) -> Result<Export, Error> {
        let mut exporter = Exporter::new(self, format)?;
        // A goal is judged on all of a child's sessions, whatever the filter.
        let mut records = BTreeMap::<(String, bool), Record>::new();
        let unreadable =
            self.for_each_batch(&Filter::default(), Depth::Notes, |mut sessions| {
                for session in &sessions {
                    let key = (session.child.clone(), session.simulated);
                    let record = records.entry(key).or_default();
                    record.session_ids.push(session.id.clone());
                    record.is_exported |= filter.takes(session);
                }
                sessions.retain(|session| filter.takes(session));
                exporter.add(sessions)
            })?;
        for ((child, simulated), record) in records {
            if record.is_exported {
                exporter.add_goals(child, simulated, &record.session_ids)?;
            }
        }
        for (id, error) in unreadable {
            exporter.export.unreadable.push(id);
            exporter.export.warnings.push(error.to_string());
        }
        exporter.finish()
    }

    /// Exports one session.
    pub fn export_session(&self, session: Session, format: Format) -> Result<Export, Error> {
        let mut exporter = Exporter::new(self, format)?;
        exporter.add(vec![session])?;
        exporter.finish()
    }
}

impl Export {
    pub fn session_count(&self) -> usize {
        self.sessions.values().map(Vec::len).sum()
    }
}

impl<'a> Exporter<'a> {
    fn new(data: &'a DataFolder, format: Format) -> Result<Self, Error> {
        let kiosk = data.kiosk()?.id;
        let (entries, identities) = data.identified_entries()?;
        let children = data.readable_children();
        let clinic = ClinicIds {
            kiosk,
            identities: children
                .iter()
                .map(|(id, child)| (id.clone(), identities.of(id, Some(child))))
                .collect(),
        };
        let layout = tables::all(&[], &[], &clinic);
        let erasures = entries.into_iter().filter(|entry| {
            matches!(
                entry.act,
                AuditAction::EraseChild | AuditAction::EraseSessions
            )
        });
        let tables: Option<Box<dyn TableWriter>> = match format {
            Format::Csv => Some(Box::new(csv::Writer::new(data, &layout))),
            Format::Json => Some(Box::new(json::Writer::new(data, &layout))),
            Format::Sql => Some(Box::new(sql::Writer::new(data, erasures.collect()))),
            Format::Studio => None,
        };
        let export = Export {
            warnings: data.audit()?.damage().into_iter().collect(),
            ..Export::default()
        };
        Ok(Self {
            data,
            names: NameFilter::new(&children),
            children,
            clinic,
            tables,
            withheld: BTreeSet::new(),
            has_a_groups_recording: false,
            export,
        })
    }

    fn add(&mut self, sessions: Vec<Session>) -> Result<(), Error> {
        let mut taken = Vec::new();
        for mut session in sessions {
            if self.is_withheld(&session.child)? {
                self.withheld.insert(session.child);
                continue;
            }
            self.export.warnings.extend(session.damage());
            self.export
                .sessions
                .entry(session.child.clone())
                .or_default()
                .push(session.id.clone());
            self.names.hide(&mut session);
            taken.push(session);
        }
        if let Some(writer) = &mut self.tables {
            let tables = tables::all(&taken, &[], &self.clinic);
            return writer
                .add(&tables)
                .map_err(Error::writing(&self.data.join("")));
        }
        for session in &taken {
            self.add_own_files(session)?;
        }
        Ok(())
    }

    fn add_goals(&mut self, id: String, simulated: bool, ids: &[String]) -> Result<(), Error> {
        let (Some(writer), Some(child)) = (&mut self.tables, self.children.get(&id)) else {
            return Ok(());
        };
        if self.withheld.contains(&id) {
            return Ok(());
        }
        let needed = if child.goals.is_empty() { &[] } else { ids };
        let sessions = self.data.read_sessions(needed, |_| true).sessions;
        let sessions: Vec<&Session> = sessions.iter().collect();
        // No column depends on today's date, so the same records always give the same tables.
        let judge = |goal: &Goal| {
            let standing = goal.standing(&sessions, Date::MIN);
            (self.names.retold_goal(goal, &id, false), standing)
        };
        let judged = JudgedGoals {
            goals: child.goals.iter().map(judge).collect(),
            identity: self.clinic.identities[&id].clone(),
            child: id,
            simulated,
        };
        writer.cover_goals(&judged);
        writer
            .add(&tables::all(&[], &[judged], &self.clinic))
            .map_err(Error::writing(&self.data.join("")))
    }

    /// Whether consent to the records of `id` has been withdrawn. A profile that cannot be read may
    /// hold a withdrawal, so it stops the export.
    fn is_withheld(&self, id: &str) -> Result<bool, Error> {
        if let Some(child) = self.children.get(id) {
            return Ok(child.withdrawal().is_some());
        }
        // This fails if the child has a profile that is damaged.
        if let Ok(id) = id.parse() {
            self.data.child(&id)?;
        }
        Ok(false)
    }

    /// Adds a session's log, recording and game, but not its photos. A file that is missing is left
    /// out.
    fn add_own_files(&mut self, session: &Session) -> Result<(), Error> {
        let stored = LogText::read(&session.folder)?;
        let mut log = stored.clone();
        self.names.hide_in_log(&mut log, &session.owners);
        for name in [pack::LOG, pack::SENSES, pack::GAME] {
            let path = session.folder.join(name);
            let content = if name == pack::LOG && log != stored {
                let mut bytes = Vec::new();
                log.write_to(&mut bytes).map_err(Error::reading(&path))?;
                Content::Stream(Box::new(Cursor::new(bytes)))
            } else if path.is_file() {
                Content::CopyOf(path)
            } else {
                continue;
            };
            self.has_a_groups_recording |= name == pack::SENSES && session.is_in_group();
            self.export
                .bundle
                .add_content(format!("{}/{name}", session.id), content);
        }
        Ok(())
    }

    fn finish(self) -> Result<Export, Error> {
        let mut export = self.export;
        if let Some(writer) = self.tables {
            let layout = tables::all(&[], &[], &self.clinic);
            writer
                .finish(&layout, &mut export.bundle)
                .map_err(Error::writing(&self.data.join("")))?;
        }
        if self.has_a_groups_recording {
            let warning = tr(
                "this includes a group's recording, with the other players' settings and results by colour; whoever knows who played can tell whose they are, so give a family only the report",
            );
            // It comes first, since the menu shows only a few warnings.
            export.warnings.insert(0, warning.into());
        }
        for id in self.withheld {
            export.warnings.push(format!(
                "\"{id}\" is left out, because consent to their records has been withdrawn"
            ));
        }
        let lacks_consent =
            |id: &&String| *id != GUEST && self.children.get(*id).is_some_and(Child::lacks_consent);
        let without_consent = export.sessions.keys().filter(lacks_consent);
        export.warnings.extend(no_consent(without_consent));
        Ok(export)
    }
}
