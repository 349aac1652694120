//! Tables as one PostgreSQL transaction.
//!
//! A session is replaced only by a later revision of itself, and one that has been erased never
//! returns. So files from any number of kiosks can be loaded in any order, any number of times.
//!
//! A child's goals are replaced whole by those of a later export, and go with their last session.

use std::io::{self, Cursor, Read};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::TableWriter;
use super::spool::Spool;
use super::tables::{Column, JudgedGoals, Kind, Table};
use crate::bundle::Content;
use crate::children::is_derived;
use crate::{AuditAction, AuditEntry, DataFolder, ExportBundle};

pub(super) struct Writer {
    /// The statements that fill the temporary tables.
    rows: Spool,
    erasures: Vec<AuditEntry>,
    /// A row of `goals_exported` for each child whose goals are in this export.
    covered: Vec<Vec<Value>>,
    now: Timestamp,
}

const ROWS_A_STATEMENT: usize = 500;

const OPENING: &str = "\
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET client_min_messages = warning;
BEGIN;
DO $$ BEGIN PERFORM pg_advisory_xact_lock(hashtext('playwall')); END $$;
CREATE TABLE IF NOT EXISTS erased_sessions (session text PRIMARY KEY);
CREATE TABLE IF NOT EXISTS erased_children (child_identity text PRIMARY KEY);
CREATE TABLE IF NOT EXISTS goals_exported (child_identity text, simulated boolean, exported timestamptz, PRIMARY KEY (child_identity, simulated));
CREATE TEMPORARY TABLE new_goals_exported (LIKE goals_exported) ON COMMIT DROP;
";

/// A row with no `duration_ms` came from the first release, and gives way to today's figures for
/// the same revision.
const REPLACING: &str = "\
DELETE FROM sessions USING new_sessions fresh WHERE sessions.session = fresh.session
  AND (sessions.revision < fresh.revision OR (sessions.revision = fresh.revision AND sessions.duration_ms IS NULL));
DELETE FROM sessions USING erased_children gone WHERE sessions.child_identity = gone.child_identity;
DELETE FROM new_sessions USING erased_children gone WHERE new_sessions.child_identity = gone.child_identity;
DELETE FROM sessions USING erased_sessions gone WHERE sessions.session = gone.session;
DELETE FROM new_sessions USING sessions WHERE sessions.session = new_sessions.session;
DELETE FROM new_sessions USING erased_sessions gone WHERE new_sessions.session = gone.session;
DELETE FROM goals_exported old USING new_goals_exported fresh
  WHERE (old.child_identity, old.simulated) = (fresh.child_identity, fresh.simulated) AND old.exported < fresh.exported;
DELETE FROM new_goals_exported fresh USING goals_exported old
  WHERE (old.child_identity, old.simulated) = (fresh.child_identity, fresh.simulated);
INSERT INTO goals_exported SELECT * FROM new_goals_exported;
";

const CLOSING: &str = "\
DELETE FROM goals_exported old WHERE NOT EXISTS (
  SELECT FROM sessions WHERE (sessions.child_identity, sessions.simulated) = (old.child_identity, old.simulated));
COMMIT;
";

impl Writer {
    pub fn new(data: &DataFolder, erasures: Vec<AuditEntry>) -> Self {
        Self {
            rows: Spool::new(data),
            erasures,
            covered: Vec::new(),
            now: Timestamp::now(),
        }
    }
}

impl TableWriter for Writer {
    fn add(&mut self, tables: &[Table]) -> io::Result<()> {
        for table in tables {
            let into = format!("new_{} ({})", table.name, names(&table.columns));
            self.rows.add(inserts(&into, &table.rows, "").as_bytes())?;
        }
        Ok(())
    }

    fn cover_goals(&mut self, judged: &JudgedGoals) {
        let row = vec![
            json!(judged.identity),
            json!(judged.simulated),
            json!(self.now),
        ];
        self.covered.push(row);
    }

    fn finish(self: Box<Self>, layout: &[Table], bundle: &mut ExportBundle) -> io::Result<()> {
        let mut opening = format!(
            "-- Playwall export, format {}. Load it with: psql -v ON_ERROR_STOP=1 -f playwall.sql\n{OPENING}",
            super::FORMAT
        );
        opening.extend(layout.iter().map(definition));

        let row = |text: &String| vec![Value::from(text.as_str())];
        let sessions: Vec<_> = self
            .erasures
            .iter()
            .flat_map(|entry| &entry.sessions)
            .map(row)
            .collect();
        // A derived identity can be another child's too, so only a random one is enough to erase a
        // child's rows.
        let mut children = Vec::new();
        for entry in &self.erasures {
            if entry.act == AuditAction::EraseChild
                && let Some(identity) = &entry.identity
                && !is_derived(identity)
            {
                children.push(row(identity));
            }
        }
        let mut closing = inserts("erased_sessions", &sessions, " ON CONFLICT DO NOTHING");
        closing += &inserts("erased_children", &children, " ON CONFLICT DO NOTHING");
        closing += &inserts("new_goals_exported", &self.covered, "");
        closing += REPLACING;
        for table in layout {
            let name = table.name;
            let names = names(&table.columns);
            let (parent, key) = parent_of(table);
            closing += &format!(
                "INSERT INTO {name} ({names}) SELECT {names} FROM new_{name} WHERE ({key}) IN (SELECT {key} FROM new_{parent});\n"
            );
        }
        closing += CLOSING;
        let file = Cursor::new(opening)
            .chain(self.rows.read()?)
            .chain(Cursor::new(closing));
        bundle.add_content("playwall.sql".into(), Content::Stream(Box::new(file)));
        Ok(())
    }
}

/// The table whose rows own those of `table`, and the columns that join the two.
fn parent_of(table: &Table) -> (&'static str, &'static str) {
    if table.is_of_sessions() {
        ("sessions", "session")
    } else {
        ("goals_exported", "child_identity, simulated")
    }
}

/// Makes the table, or adds the columns that an earlier export lacked, and a temporary one like it.
fn definition(table: &Table) -> String {
    let Table {
        name, columns, key, ..
    } = table;
    let typed = |column: &Column| format!("\"{}\" {}", column.name, sql_type(column.kind));
    let keys: Vec<_> = columns[..*key].iter().map(typed).collect();
    let (parent, parents_key) = parent_of(table);
    let foreign_key = if parent == *name {
        String::new()
    } else {
        format!(", FOREIGN KEY ({parents_key}) REFERENCES {parent} ON DELETE CASCADE")
    };
    let added: Vec<_> = columns[*key..]
        .iter()
        .map(|column| format!("\n  ADD COLUMN IF NOT EXISTS {}", typed(column)))
        .collect();
    let comment = |column: &Column| {
        format!(
            "COMMENT ON COLUMN {name}.\"{}\" IS {};\n",
            column.name,
            literal(&column.meaning.into())
        )
    };
    format!(
        "CREATE TABLE IF NOT EXISTS {name} ({}, PRIMARY KEY ({}){foreign_key});\nALTER TABLE {name}{};\n{}\
         CREATE TEMPORARY TABLE new_{name} (LIKE {name}) ON COMMIT DROP;\n",
        keys.join(", "),
        names(&columns[..*key]),
        added.join(","),
        columns.iter().map(comment).collect::<String>(),
    )
}

fn inserts(into: &str, rows: &[Vec<Value>], ending: &str) -> String {
    let row = |row: &Vec<Value>| {
        let values: Vec<_> = row.iter().map(literal).collect();
        format!("\n({})", values.join(","))
    };
    let statement = |rows: &[Vec<Value>]| {
        let rows: Vec<_> = rows.iter().map(row).collect();
        format!("INSERT INTO {into} VALUES{}{ending};\n", rows.join(","))
    };
    rows.chunks(ROWS_A_STATEMENT).map(statement).collect()
}

fn names(columns: &[Column]) -> String {
    columns
        .iter()
        .map(|column| format!("\"{}\"", column.name))
        .collect::<Vec<_>>()
        .join(", ")
}

fn sql_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Text => "text",
        Kind::Whole => "bigint",
        Kind::Truth => "boolean",
        Kind::Date => "date",
        Kind::Time => "time",
        Kind::Moment => "timestamptz",
    }
}

/// `value` as an SQL literal. An escape string means the same under every setting, and keeps each
/// row on one line. NUL is dropped, because PostgreSQL's text cannot hold it.
fn literal(value: &Value) -> String {
    let Value::String(text) = value else {
        return value.to_string();
    };
    let escaped = text
        .replace('\0', "")
        .replace('\\', "\\\\")
        .replace('\n', "\\n")
        .replace('\r', "\\r");
    let prefix = if escaped.contains('\\') { "E" } else { "" };
    format!("{prefix}'{}'", escaped.replace('\'', "''"))
}
