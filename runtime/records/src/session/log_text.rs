//! A log as lines of text, for the few changes that appending cannot make: taking out a name or a
//! pseudonym, and joining two copies. A line that needs no change keeps its bytes.
//!
//! Lines are changed as plain JSON, so that they keep the fields that a later version added.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use game::TrialRecord;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::log_line::Kind;
use super::{Amendment, Header, LOG, Stamp};
use crate::files::{open, replace};
use crate::lines::lines;
use crate::{DataFolder, Error};

/// The fields that hold what a therapist typed.
pub(crate) const TYPED_FIELDS: [&str; 2] = ["note", "why"];
/// The fields that hold what a game or the name of a file gave.
const GAME_FIELDS: [&str; 7] = [
    "text", "label", "value", "message", "posture", "name", "source",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LogText(Vec<TextLine>);

#[derive(Clone, Debug, PartialEq)]
struct TextLine {
    text: String,
    /// `None` if the line is damaged.
    fields: Option<Value>,
}

/// What tells an amendment from all others, in any copy of the log.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AmendmentKey {
    /// The amendment's fields as JSON, without those that are ever rewritten.
    fields: String,
    /// How many amendments with the same fields come before this one.
    repeat: usize,
}

/// A line that holds an amendment, with what is needed to match it and put it in order.
struct AmendmentLine<'a> {
    order: Option<Timestamp>,
    key: AmendmentKey,
    line: &'a TextLine,
}

impl LogText {
    /// The log of the session in `folder`.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(LOG);
        let file = open(&path, u64::MAX).map_err(Error::reading(&path))?;
        let mut log_lines = Vec::new();
        for line in lines(file) {
            let line = line.map_err(Error::reading(&path))?;
            log_lines.push(TextLine::new(line.text));
        }
        Ok(Self(log_lines))
    }

    pub fn write_to(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for line in &self.0 {
            writeln!(out, "{}", line.text)?;
        }
        out.flush()
    }

    /// Gives each pseudonym the one that `new_id` has for it, if any.
    pub fn rename(&mut self, new_id: impl Fn(&str) -> Option<String>) {
        for line in &mut self.0 {
            if line.fields.is_some() {
                line.change(&["child"], |id| new_id(id).unwrap_or(id.to_owned()));
            } else if let Some(id) = child_named_in(&line.text)
                && let Some(new) = new_id(id)
            {
                line.text = line.text.replace(
                    &format!("\"child\":\"{id}\""),
                    &format!("\"child\":\"{new}\""),
                );
            }
        }
    }

    /// Changes the text in these fields of every line.
    pub fn change(&mut self, fields: &[&str], change: impl Fn(&str) -> String) {
        for line in &mut self.0 {
            line.change(fields, &change);
        }
    }

    /// Changes every text that could hold a name.
    pub fn change_all(&mut self, change: impl Fn(&str) -> String) {
        self.change(&[&TYPED_FIELDS[..], &GAME_FIELDS[..]].concat(), change);
    }

    /// Every pseudonym that the log names, in order, even on a damaged line.
    pub fn owners(&self) -> Vec<String> {
        let named = |line: &TextLine| match &line.fields {
            Some(fields) => fields["child"].as_str().map(str::to_owned),
            None => child_named_in(&line.text).map(str::to_owned),
        };
        self.0.iter().filter_map(named).collect()
    }

    /// This copy with whatever only the `other` has: lines of play that were lost here, and
    /// amendments.
    pub fn joined_with(&self, other: &Self) -> Self {
        let our_play = self.play();
        let their_play = other.play();
        let our_amendments = self.amendments();
        let mut new_amendments = other.amendments();
        new_amendments.retain(|theirs| our_amendments.iter().all(|ours| ours.key != theirs.key));
        let has_more_play = their_play.len() > our_play.len();
        if !has_more_play && new_amendments.is_empty() {
            return self.clone();
        }

        // A damaged line stays, and goes on being reported, unless the other copy supplies the line
        // in its place.
        let has_no_play = our_play.is_empty();
        let is_supplied = |place: usize| {
            let Some(theirs) = other.0.get(place) else {
                return has_more_play && has_no_play;
            };
            let is_new_amendment = new_amendments.iter().any(|new| new.line == theirs);
            is_new_amendment || (has_more_play && theirs.is_play())
        };
        let mut joined = if has_more_play { their_play } else { our_play };
        for (place, line) in self.0.iter().enumerate() {
            if line.fields.is_none() && !is_supplied(place) {
                joined.push(line);
            }
        }

        let mut amendments = new_amendments;
        amendments.extend(our_amendments);
        amendments.sort_by(|a, b| (a.order, &a.key).cmp(&(b.order, &b.key)));
        joined.extend(amendments.iter().map(|amendment| amendment.line));
        Self(joined.into_iter().cloned().collect())
    }

    /// The undamaged lines that were written during play.
    fn play(&self) -> Vec<&TextLine> {
        self.0.iter().filter(|line| line.is_play()).collect()
    }

    /// The undamaged lines that were added after play.
    fn amendments(&self) -> Vec<AmendmentLine<'_>> {
        let mut amendments: Vec<AmendmentLine> = Vec::new();
        for line in self.0.iter().filter(|line| !line.is_play()) {
            let Some(Value::Object(mut fields)) = line.fields.clone() else {
                continue;
            };
            let previous = amendments.last().and_then(|last| last.order);
            let stamp = serde_json::from_str::<Stamp>(&line.text).ok();
            let order = stamp.map(|stamp| stamp.order_after(previous));
            fields.retain(|name, _| name != "child" && !TYPED_FIELDS.contains(&name.as_str()));
            let fields = Value::Object(fields).to_string();
            let repeat = amendments
                .iter()
                .filter(|earlier| earlier.key.fields == fields)
                .count();
            let key = AmendmentKey { fields, repeat };
            amendments.push(AmendmentLine { order, key, line });
        }
        amendments
    }
}

impl TextLine {
    fn new(text: String) -> Self {
        let fields = serde_json::from_str::<Value>(&text)
            .ok()
            .filter(is_well_formed);
        Self { text, fields }
    }

    fn is_play(&self) -> bool {
        self.fields
            .as_ref()
            .is_some_and(|fields| kind_of(fields) != Some(Kind::Amendment))
    }

    fn change(&mut self, names: &[&str], change: impl Fn(&str) -> String) {
        let Some(fields) = &mut self.fields else {
            return;
        };
        for name in names {
            let Some(old) = fields[name].as_str() else {
                continue;
            };
            let new = change(old);
            if new != old {
                fields[name] = new.into();
                self.text = fields.to_string();
            }
        }
    }
}

impl DataFolder {
    /// Applies `change` to the log in `folder`, and says whether that changed it. The caller holds
    /// the lock.
    pub(crate) fn rewrite_log(
        &self,
        folder: &Path,
        change: impl FnOnce(&mut LogText),
    ) -> Result<bool, Error> {
        let before = LogText::read(folder)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(false);
        }
        let path = folder.join(LOG);
        self.with_reserve(|| replace(&path, |file: &mut File| after.write_to(file)))
            .map_err(Error::writing(&path))?;
        Ok(true)
    }
}

fn kind_of(fields: &Value) -> Option<Kind> {
    Kind::deserialize(&fields["event"]).ok()
}

/// Whether a line has all that its kind of event needs. This asks less of a line than reading a
/// session does, because no name is taken out of a line that fails.
fn is_well_formed(fields: &Value) -> bool {
    match kind_of(fields) {
        None => false,
        Some(Kind::Session) => Header::deserialize(fields)
            .is_ok_and(|header| header.start.parse::<Timestamp>().is_ok()),
        Some(_) if !fields["t"].is_number() => false,
        Some(Kind::Trial) => TrialRecord::deserialize(fields).is_ok(),
        Some(Kind::Amendment) => Amendment::deserialize(fields).is_ok(),
        Some(_) => true,
    }
}

fn child_named_in(damaged_line: &str) -> Option<&str> {
    let (_, rest) = damaged_line.rsplit_once("\"child\":\"")?;
    Some(rest.split_once('"')?.0)
}
