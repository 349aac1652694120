//! Choosing and adding a child; their consent; archiving and erasing.

use anyhow::{Result, bail};
use records::export::Format;
use records::translation::tr;
use records::{Child, ChildId, Consent, Filter, Purpose, tr_count, tr_format};
use runner::player::{Player, consent_warning};

use super::Menu;
use super::page::{ClosePage, Page};
use super::sessions::session_count;
use super::visits;
use crate::alphabet::simplified;
use crate::channels::Selection;
use crate::prompter::{Field, non_empty};

fn purposes() -> [(Purpose, &'static str); 3] {
    [
        (Purpose::Records, tr("Keeping records")),
        (Purpose::Photos, tr("Photos in the closing film")),
        (Purpose::KeepPhotos, tr("Keeping those photos")),
    ]
}

struct ListedChild {
    id: ChildId,
    label: String,
    is_archived: bool,
}

/// For how long a child is chosen.
enum Span {
    OneSession,
    Kept,
    Visit,
}

impl Menu {
    /// A child's name and ID. It goes in rows and lines, and never in a title, which may be logged.
    pub(super) fn child_label(&self, id: &ChildId) -> String {
        let name = self.readable_child(id).and_then(|child| child.profile.name);
        match name {
            Some(name) => format!("{name} ({id})"),
            None => id.to_string(),
        }
    }

    /// The child's file, unless it is missing or damaged.
    pub(super) fn readable_child(&self, id: &ChildId) -> Option<Child> {
        self.data.child(id).ok().flatten()
    }

    fn is_archived(&self, id: &ChildId) -> bool {
        self.readable_child(id).is_some_and(|child| child.archived)
    }

    /// Asks for one of the children who are not archived, or for a guest, which is `None`.
    pub(super) fn pick_child(
        &mut self,
        title: &str,
        current: Option<ChildId>,
    ) -> Result<Option<ChildId>> {
        let options = self.child_options();
        self.prompter.pick(title, &[], options, |id| *id == current)
    }

    /// A guest, and then the children who are not archived, each with their label.
    pub(super) fn child_options(&self) -> Vec<(String, Option<ChildId>)> {
        let mut options = Vec::new();
        for id in self.data.children() {
            if !self.is_archived(&id) {
                options.push((self.child_label(&id), Some(id)));
            }
        }
        options.sort_by_key(|(label, _)| simplified(label));
        options.insert(0, (tr("Guest").into(), None));
        options
    }

    pub(super) fn choose_child(&mut self) -> Result<()> {
        let chosen = self.pick_child(tr("Who is playing?"), self.child())?;
        let player = Player::named(chosen.as_ref(), &self.data)?;
        let mut is_kept = false;
        if let Some(id) = &chosen {
            match self.ask_for_span(id)? {
                Span::OneSession => {}
                Span::Kept => is_kept = true,
                Span::Visit => return self.offer_visit(id),
            }
        }
        self.new_selection = Some(Selection {
            is_kept,
            ..Selection::once(player)
        });
        self.choice_has_changed = true;
        Ok(())
    }

    fn ask_for_span(&mut self, id: &ChildId) -> Result<Span> {
        let mut lines = vec![tr(
            "After that, whoever plays is a guest. The child's limits hold until they have left.",
        )];
        if let Some(warning) = consent_warning(id, &self.data) {
            log::warn!("{warning}");
            lines.push(tr(
                "No consent to keeping records is on record. Enter it under Children and goals.",
            ));
        }
        let options = vec![
            (tr("For one session").into(), Span::OneSession),
            (tr("Until I choose somebody else").into(), Span::Kept),
            (tr("For their whole visit").into(), Span::Visit),
        ];
        self.prompter
            .pick(tr("For how long?"), &lines, options, |_| false)
    }

    pub(super) fn show_children(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.children_page()))
    }

    /// Lists the children by name, with the archived ones last.
    fn children_page(&self) -> Page<'static> {
        let mut page = Page::new(tr("Children"), &[]);
        page.row(tr("Add a child"), "", Self::add_child);
        let mut children = Vec::new();
        for id in self.data.children() {
            children.push(ListedChild {
                is_archived: self.is_archived(&id),
                label: self.child_label(&id),
                id,
            });
        }
        children.sort_by_key(|child| (child.is_archived, simplified(&child.label)));
        for child in children {
            let mark = if child.is_archived {
                tr("archived")
            } else {
                ""
            };
            page.row(child.label, mark, move |menu| menu.show_child(&child.id));
        }
        page
    }

    /// Reads a child's file afresh, changes it and stores it. The game's thread watches the file of
    /// whoever is playing, so it need not be told.
    pub(super) fn change_child(
        &mut self,
        id: &ChildId,
        change: impl FnOnce(&mut Child) -> Result<()>,
    ) -> Result<()> {
        self.data.change_child(id, &self.author(), change)?;
        Ok(())
    }

    fn add_child(&mut self) -> Result<()> {
        let name = self.prompter.ask(
            tr("The child's name"),
            &[tr(
                "This is what Max calls them. Records hold only a code in its place.",
            )],
            Field::Text,
            String::new(),
        )?;
        if name.is_empty() {
            bail!(tr("no name was typed, so nobody was added"));
        }
        let mut child = Child::default();
        child.profile.name = Some(name);
        let id = self.data.add_child(None, child, &self.author())?;
        self.show_page(|menu| menu.child_page(&id, true))
    }

    fn show_child(&mut self, id: &ChildId) -> Result<()> {
        self.show_page(|menu| menu.child_page(id, false))
    }

    /// The page of a child who `is_new` begins with the ready-made visits, until they have a list.
    fn child_page<'a>(&self, id: &'a ChildId, is_new: bool) -> Result<Page<'a>> {
        let child = self.data.existing_child(id)?;
        let name = child.profile.name.unwrap_or_default();
        let goals = tr_count!(child.goals.len(), "1 goal", "{count} goals");
        let minutes = visits::minutes(child.visit.minutes());
        let is_archived = child.archived;
        let archive_label = if is_archived {
            tr("Bring back from the archive")
        } else {
            tr("Archive")
        };

        let title = tr_format!("Child {id}", id);
        let mut page = Page::new(&title, &[]);
        if is_new && child.visit.activities.is_empty() {
            let advice = tr("If the child has limits, first set them under How they play.");
            page = Page::new(&title, &[advice]);
            self.add_first_visit_rows(&mut page, id);
        }
        page.row(tr("Name"), name.clone(), |menu| menu.rename_child(id, name));
        page.row(tr("How they play"), "", |menu| menu.show_profile(id));
        page.row(tr("How Max teaches"), "", |menu| menu.show_teaching(id));
        page.row(tr("Their visit"), minutes, |menu| menu.show_visit(id));
        page.row(tr("Rewards and stickers"), "", |menu| menu.show_rewards(id));
        page.row(tr("Goals"), goals, |menu| menu.show_goals(id));
        page.row(tr("Write up a visit"), tr("note, parent's page"), |menu| {
            menu.write_up(id.as_str(), None)
        });
        page.row(tr("Consent"), "", |menu| menu.show_consent(id));
        page.row(tr("Sessions"), "", |menu| {
            menu.show_sessions(Some(id.to_string()))
        });
        page.row(tr("Export their report and spreadsheets"), "", |menu| {
            menu.export(Some(id.to_string()), Format::Csv)
        });
        page.row(archive_label, "", move |menu| {
            menu.set_archived(id, !is_archived)
        });
        page.row(tr("Erase their photos"), "", |menu| {
            menu.erase_child(id, true)
        });
        page.row(tr("Erase this child"), "", |menu| {
            menu.erase_child(id, false)?;
            Err(ClosePage.into())
        });
        Ok(page)
    }

    fn rename_child(&mut self, id: &ChildId, old_name: String) -> Result<()> {
        let name = self
            .prompter
            .ask(tr("The child's name"), &[], Field::Text, old_name)?;
        self.change_child(id, |child| {
            child.profile.name = non_empty(name);
            Ok(())
        })
    }

    fn set_archived(&mut self, id: &ChildId, is_archived: bool) -> Result<()> {
        self.change_child(id, |child| {
            child.archived = is_archived;
            Ok(())
        })
    }

    fn erase_child(&mut self, id: &ChildId, only_photos: bool) -> Result<()> {
        let filter = Filter {
            child: Some(id.to_string()),
            ..Filter::default()
        };
        for session in self.data.sessions(&filter)?.sessions {
            self.end_if_paused(&session)?;
        }
        let erasure = self.data.erasure_of_child(id, only_photos)?;
        let photos = tr_count!(erasure.photos, "1 photo", "{count} photos");
        let who = self.child_label(id);
        let what = if only_photos {
            tr_format!("{photos} of {who}", photos, who)
        } else {
            let sessions = session_count(erasure.sessions.len());
            tr_format!("{who}, with {sessions} and {photos}", who, sessions, photos)
        };
        let warning = tr_format!(
            "This erases {what}. It cannot be undone. Exports and backups on sticks are not touched.",
            what
        );
        self.prompter
            .confirm(tr("Erase for good?"), &[&warning], tr("Yes, erase"))?;
        self.data.erase(&erasure, &self.author())?;
        if !only_photos && let Some(chosen) = &mut self.new_selection {
            chosen.player.refresh(&self.data);
        }
        if !erasure.doubtful.is_empty() {
            let sessions = tr_count!(
                erasure.doubtful.len(),
                "1 damaged session",
                "{count} damaged sessions"
            );
            let line = tr_format!(
                "Nobody can tell who played {sessions}, so that much is still here. See Sessions.",
                sessions
            );
            self.prompter.tell(tr("Erased"), &[&line])?;
        }
        Ok(())
    }

    fn show_consent(&mut self, id: &ChildId) -> Result<()> {
        self.show_page(|menu| {
            let child = menu.data.existing_child(id)?;
            let mut page = Page::new(tr("Consent"), &[]);
            for (purpose, label) in purposes() {
                let status = consent_status(&child, purpose);
                page.row(label, status, move |menu| {
                    menu.record_consent(id, purpose, label)
                });
            }
            Ok(page)
        })
    }

    fn record_consent(&mut self, id: &ChildId, purpose: Purpose, title: &str) -> Result<()> {
        let options = vec![
            (tr("Consent is given").into(), true),
            (tr("Consent is withdrawn").into(), false),
        ];
        let given = self.prompter.pick(title, &[], options, |_| false)?;
        let lines = [tr("For example, the mother.")];
        let by = self
            .prompter
            .ask(tr("By whom?"), &lines, Field::Text, String::new())?;
        let consent = Consent {
            to: purpose,
            given,
            by: non_empty(by),
            on: jiff::ZonedDateTime::now().date(),
            noted: None,
        };
        self.change_child(id, |child| {
            child.note_consent(consent);
            Ok(())
        })
    }
}

/// Says whether consent is in force. For photos it is the profile that decides, so the date of the
/// latest entry is shown only if that entry agrees with the profile.
fn consent_status(child: &Child, purpose: Purpose) -> String {
    let latest = child.consents.iter().rfind(|consent| consent.to == purpose);
    let is_given = match purpose {
        Purpose::Records => latest.is_some_and(|consent| consent.given),
        Purpose::Photos => child.profile.photos != game::Photos::No,
        Purpose::KeepPhotos => child.profile.photos == game::Photos::Keep,
    };
    match latest {
        Some(consent) if consent.given == is_given => {
            let date = consent.on;
            if is_given {
                tr_format!("given on {date}", date)
            } else {
                tr_format!("withdrawn on {date}", date)
            }
        }
        _ if is_given => tr("given").into(),
        _ => tr("not given").into(),
    }
}
