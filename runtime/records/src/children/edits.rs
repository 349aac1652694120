//! When each part of a child's file was last edited, so that two copies can be joined and neither's
//! edits lost.
//!
//! A part is a setting, one item of a list of limits, a goal, a plan, or a visit's list, board or
//! rewards. The later edit of a part stands. An edit is always dated after every edit that its file
//! already had, so a clock that is set back changes nothing.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Child, consent};
use crate::Visit;
use crate::timestamps::later_than;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Edits {
    /// The date of every part that is not listed. The first release dated only the whole file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    others: Option<Timestamp>,
    parts: BTreeMap<String, Timestamp>,
}

/// Each part by its name: "profile/seated", "forbid/jump", "goals/balance".
type Parts = BTreeMap<String, Value>;

/// The lists whose items are parts. The order of each is a part too, under the list's own name.
const LISTS: [&str; 3] = ["forbid", "leave_out", "goals"];

impl Child {
    /// Records the time of each part and consent that differs from `before`.
    pub(super) fn note_edits(&mut self, before: &Child, now: Timestamp) {
        let mut edits = before.edits();
        let mut when = later_than(before.changed, now);
        let old = before.parts();
        let new = self.parts();
        for name in old.keys().chain(new.keys()) {
            if old.get(name) != new.get(name) {
                edits.parts.insert(name.clone(), when);
            }
        }
        for consent in self.consents.iter_mut().skip(before.consents.len()) {
            when = later_than(Some(when), now);
            consent.noted = Some(when);
        }
        self.edits = Some(edits);
        self.changed = Some(when);
    }

    /// Whether the name may have been changed after `time`.
    pub(crate) fn was_renamed_after(&self, time: Timestamp) -> bool {
        self.edits().date_of("profile/name") > Some(time)
    }

    pub(super) fn last_edit_of_goal(&self, name: &str) -> Option<Timestamp> {
        let part = format!("goals/{}", acta::fold(name));
        self.edits().parts.get(&part).copied()
    }

    /// Merges this copy with `other`, taking the later edit of each part. The result is the same
    /// whichever of the two is `self`.
    pub(crate) fn joined_with(&self, other: &Child) -> serde_json::Result<Child> {
        let copies = [self, other].map(|child| (child.parts(), child.edits()));
        let names: BTreeSet<&String> = copies
            .iter()
            .flat_map(|(parts, edits)| parts.keys().chain(edits.parts.keys()))
            .collect();
        let mut parts = Parts::new();
        let mut edits = Edits {
            others: copies[0].1.others.max(copies[1].1.others),
            ..Edits::default()
        };
        for name in names {
            let versions = copies
                .iter()
                .map(|(parts, edits)| (edits.date_of(name), parts.get(name)));
            // The text decides between two versions of one date, so that the order of the copies
            // does not.
            let latest = versions.max_by_key(|(date, value)| (*date, value.map(Value::to_string)));
            let Some((date, value)) = latest else {
                continue;
            };
            if let Some(value) = value {
                parts.insert(name.clone(), value.clone());
            }
            if let Some(date) = date
                && Some(date) != edits.others
            {
                edits.parts.insert(name.clone(), date);
            }
        }
        let mut child = Self::from_parts(&parts)?;
        child.identity.clone_from(&self.identity);
        child.changed = self.changed.max(other.changed);
        if self.edits.is_some() || other.edits.is_some() {
            child.edits = Some(edits);
        }
        // The time to hold and the time to answer may come from different copies. Together they
        // must still leave the child time to answer.
        if child.profile.hold_s >= child.profile.wait_s {
            child.profile.wait_s = self.profile.wait_s.max(other.profile.wait_s);
        }
        if self.consents == other.consents {
            child.consents.clone_from(&self.consents);
        } else {
            child.profile.photos = game::Photos::No;
            for consent in consent::joined(&self.consents, &other.consents) {
                child.note_consent(consent);
            }
        }
        Ok(child)
    }

    fn edits(&self) -> Edits {
        self.edits.clone().unwrap_or(Edits {
            others: self.changed,
            parts: BTreeMap::new(),
        })
    }

    fn parts(&self) -> Parts {
        let mut parts = Parts::from([("archived".to_owned(), json!(self.archived))]);
        let mut fields = json!(self.profile);
        fields["goals"] = json!(self.goals);
        for (name, value) in fields.as_object().into_iter().flatten() {
            if LISTS.contains(&name.as_str()) {
                add_list(&mut parts, name, value);
            } else {
                parts.insert(format!("profile/{name}"), value.clone());
            }
        }
        // A part of the visit that is as usual is left out, so that it never outdates a choice.
        let usual = json!(Visit::default());
        for (name, value) in json!(self.visit).as_object().into_iter().flatten() {
            if *value != usual[name] {
                parts.insert(format!("visit/{name}"), value.clone());
            }
        }
        for (game, wish) in &self.plans {
            parts.insert(format!("plans/{game}"), json!(wish));
        }
        parts
    }

    fn from_parts(parts: &Parts) -> serde_json::Result<Child> {
        let group = |prefix: &str| -> Value {
            parts
                .iter()
                .filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value.clone())))
                .collect()
        };
        let mut profile = group("profile/");
        profile["forbid"] = list(parts, "forbid");
        profile["leave_out"] = list(parts, "leave_out");
        serde_json::from_value(json!({
            "profile": profile,
            "goals": list(parts, "goals"),
            "plans": group("plans/"),
            "visit": group("visit/"),
            "archived": parts.get("archived"),
        }))
    }
}

impl Edits {
    fn date_of(&self, part: &str) -> Option<Timestamp> {
        self.parts.get(part).copied().or(self.others)
    }
}

/// Adds a part for each of `items`, and one for their order.
fn add_list(parts: &mut Parts, list: &str, items: &Value) {
    let mut order = Vec::new();
    for item in items.as_array().into_iter().flatten() {
        let label = item.as_str().or(item["name"].as_str()).unwrap_or_default();
        let mut name = format!("{list}/{}", acta::fold(label));
        // The first release let two goals share a name.
        while parts.contains_key(&name) {
            name.push('+');
        }
        order.push(name.clone());
        parts.insert(name, item.clone());
    }
    parts.insert(list.to_owned(), json!(order));
}

/// Rebuilds a list from its parts, in their latest order. Items that the order lacks come last.
fn list(parts: &Parts, list: &str) -> Value {
    let order = parts
        .get(list)
        .and_then(Value::as_array)
        .cloned()
        .unwrap_or_default();
    let prefix = format!("{list}/");
    let mut items: Vec<_> = parts
        .iter()
        .filter(|(name, _)| name.starts_with(&prefix))
        .collect();
    items.sort_by_key(|(name, _)| {
        order
            .iter()
            .position(|known| known == *name)
            .unwrap_or(usize::MAX)
    });
    items.into_iter().map(|(_, item)| item.clone()).collect()
}
