//! Sessions as tables, for spreadsheets, programs and PostgreSQL. No export holds a child's name.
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

use self::tables::{ClinicIds, Table};
use crate::bundle::Content;
use crate::session::{Depth, LogText};
use crate::wording::no_consent;
use crate::{
    AuditAction, Child, DataFolder, Error, ExportBundle, Filter, GUEST, NameFilter, Session,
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
    /// Who was left out, whose consent is not on record, and what is damaged.
    pub warnings: Vec<String>,
}

/// Writes tables in one format, from the rows of a few sessions at a time.
trait TableWriter {
    fn add(&mut self, tables: &[Table]) -> io::Result<()>;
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
    export: Export,
}

/// The version of the tables' layout. Columns may be added within it.
const FORMAT: u32 = 1;

impl DataFolder {
    /// Exports the sessions that `filter` takes.
    pub fn export(&self, filter: &Filter, format: Format) -> Result<Export, Error> {
        let mut exporter = Exporter::new(self, format)?;
        let unreadable =
            self.for_each_batch(filter, Depth::Notes, |sessions| exporter.add(sessions))?;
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
        let layout = tables::all(&[], &clinic);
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
            let tables = tables::all(&taken, &self.clinic);
            return writer
                .add(&tables)
                .map_err(Error::writing(&self.data.join("")));
        }
        for session in &taken {
            self.add_own_files(session)?;
        }
        Ok(())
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
            self.export
                .bundle
                .add_content(format!("{}/{name}", session.id), content);
        }
        Ok(())
    }

    fn finish(self) -> Result<Export, Error> {
        let mut export = self.export;
        if let Some(writer) = self.tables {
            let layout = tables::all(&[], &self.clinic);
            writer
                .finish(&layout, &mut export.bundle)
                .map_err(Error::writing(&self.data.join("")))?;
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
