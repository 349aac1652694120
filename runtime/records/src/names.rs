//! Keeps names out of reports, exports and the audit record.
//!
//! A child's name is taken out of a text when the text is stored. That misses a name that was given
//! or changed later, another child's name, and what an earlier release let through. So texts are
//! filtered again on their way out.

use std::collections::BTreeMap;
use std::path::Path;

use game::{NAME_PLACEHOLDER, Names, NoteValue, OTHER_NAME_PLACEHOLDER};

use crate::session::{LogText, RemarkKind, TYPED_FIELDS};
use crate::{Child, DataFolder, Ending, Goal, Session};

/// Knows the name of every child who has a profile.
pub struct NameFilter {
    /// Each child's name and a matcher for it, by the child's ID.
    own: BTreeMap<String, (String, Names)>,
    /// Matches any capitalised part of any child's name.
    everyone: Names,
}

/// The avatar is in every game, so his name is not taken for another child's.
const AVATAR: &str = "Max";

impl DataFolder {
    pub fn name_filter(&self) -> NameFilter {
        NameFilter::new(&self.readable_children())
    }

    /// `path` without any child's name, for the audit record. People name files and folders after
    /// children.
    pub fn path_without_names(&self, path: &Path) -> String {
        let children = self.readable_children();
        let names = Names::new(
            children
                .values()
                .filter_map(|child| child.profile.name.as_deref()),
        );
        names.replace(&path.to_string_lossy(), NAME_PLACEHOLDER)
    }
}

impl NameFilter {
    pub(crate) fn new(children: &BTreeMap<String, Child>) -> Self {
        let named = children
            .iter()
            .filter_map(|(id, child)| Some((id, child.profile.name.as_deref()?)));
        let parts = named.clone().flat_map(|(_, name)| name.split_whitespace());
        Self {
            everyone: Names::capitalised(parts.filter(|part| !acta::same_text(part, AVATAR))),
            own: named
                .map(|(id, name)| (id.clone(), (name.to_owned(), Names::new([name]))))
                .collect(),
        }
    }

    /// Leaves placeholders wherever `session` has a name.
    pub(crate) fn hide(&self, session: &mut Session) {
        let owners = session.owners.clone();
        session.change_texts(
            |text| self.without_names(text, &owners),
            |line| self.without_own(line, &owners),
        );
    }

    /// Leaves placeholders wherever a log that is exported whole has a name.
    pub(crate) fn hide_in_log(&self, log: &mut LogText, owners: &[String]) {
        log.change_all(|text| self.without_own(text, owners));
        log.change(&TYPED_FIELDS, |text| self.without_names(text, owners));
    }

    /// `session` as a person should read it. The child is called "the child", or by their name if
    /// `with_name` is set.
    pub fn for_reader(&self, mut session: Session, with_name: bool) -> Session {
        self.hide(&mut session);
        let child = session.child.clone();
        let fill = |text: &str| self.fill_placeholders(text, &child, with_name);
        session.change_texts(fill, fill);
        session
    }

    /// Does what [`Self::retold`] does, for a goal of the child called `id`.
    pub(crate) fn retold_goal(&self, goal: &Goal, id: &str, with_name: bool) -> Goal {
        let retell = |text: &str| self.retold_text(text, id, with_name);
        let retold_revision = |revision: &crate::Revision| crate::Revision {
            on: revision.on,
            before: self.retold_goal(&revision.before, id, with_name),
        };
        Goal {
            name: retell(&goal.name),
            postures: goal
                .postures
                .iter()
                .map(|posture| retell(posture))
                .collect(),
            game: goal.game.as_deref().map(retell),
            revisions: goal.revisions.iter().map(retold_revision).collect(),
            ..goal.clone()
        }
    }

    /// Does what [`Self::retold`] does, for any text about the child called `id`.
    pub(crate) fn retold_text(&self, text: &str, id: &str, with_name: bool) -> String {
        self.fill_placeholders(&self.without_names(text, &[id.to_owned()]), id, with_name)
    }

    /// Replaces the names of a session's `owners`, and those of all other children.
    pub(crate) fn without_names(&self, text: &str, owners: &[String]) -> String {
        self.everyone
            .replace(&self.without_own(text, owners), OTHER_NAME_PLACEHOLDER)
    }

    /// Replaces the names of a session's `owners` with placeholders. The last owner is the
    /// session's child, and the earlier ones count as other children.
    fn without_own(&self, text: &str, owners: &[String]) -> String {
        let mut text = text.to_owned();
        for (place, owner) in owners.iter().rev().enumerate() {
            if let Some((_, names)) = self.own.get(owner) {
                let placeholder = if place == 0 {
                    NAME_PLACEHOLDER
                } else {
                    OTHER_NAME_PLACEHOLDER
                };
                text = names.replace(&text, placeholder);
            }
        }
        text
    }

    fn fill_placeholders(&self, text: &str, id: &str, with_name: bool) -> String {
        let name = match self.own.get(id) {
            Some((name, _)) if with_name => name,
            _ => "the child",
        };
        text.replace(OTHER_NAME_PLACEHOLDER, "another child")
            .replace(NAME_PLACEHOLDER, name)
    }
}

impl Session {
    /// Changes every text that could hold a name. Max's lines go through `change_line` instead,
    /// because he uses words such as "Will" as ordinary words.
    fn change_texts(
        &mut self,
        change: impl Fn(&str) -> String,
        change_line: impl Fn(&str) -> String,
    ) {
        let mut texts = vec![&mut self.game, &mut self.source];
        texts.extend(&mut self.details.note);
        if let Ending::Ended(reason) = &mut self.ending {
            texts.push(reason);
        }
        for trial in &mut self.trials {
            texts.extend(trial.logged.texts());
            for correction in &mut trial.corrections {
                texts.extend(&mut correction.why);
            }
        }
        for task in &mut self.tasks {
            texts.extend(task.start.as_mut().map(|start| &mut start.name));
            texts.extend(task.steps.iter_mut().map(|step| &mut step.record.name));
        }
        for remark in &mut self.remarks {
            if remark.kind == RemarkKind::Said {
                remark.text = change_line(&remark.text);
                continue;
            }
            texts.push(&mut remark.text);
            if let RemarkKind::Note {
                value: NoteValue::Text(value),
            } = &mut remark.kind
            {
                texts.push(value);
            }
        }
        for text in texts {
            *text = change(text);
        }
    }
}
