//! Choosing and adding a child; their consent; archiving and erasing.

use anyhow::{Result, bail};
use records::export::Format;
use records::report::words::count;
use records::{Child, ChildId, Consent, Filter, Purpose};
use runner::player::{Player, consent_warning};

use super::Menu;
use super::page::{Done, Page};
use crate::channels::Selection;
use crate::prompter::Field;

const PURPOSES: [(Purpose, &str); 3] = [
    (Purpose::Records, "Keeping records"),
    (Purpose::Photos, "Photos in the closing film"),
    (Purpose::KeepPhotos, "Keeping those photos"),
];

impl Menu {
    /// A child's name and ID. It goes in rows and lines, and never in a title, which may be logged.
    pub(super) fn label(&self, id: &ChildId) -> String {
        let name = self
            .data
            .child(id)
            .ok()
            .flatten()
            .and_then(|child| child.profile.name);
        name.map_or(id.to_string(), |name| format!("{name} ({id})"))
    }

    /// A guest, then the children who attend, by name.
    pub(super) fn pick_child(
        &mut self,
        title: &str,
        current: Option<ChildId>,
    ) -> Result<Option<ChildId>> {
        let attends = |id: &ChildId| {
            self.data
                .child(id)
                .ok()
                .flatten()
                .is_none_or(|child| !child.archived)
        };
        let mut options: Vec<_> = self
            .data
            .children()
            .into_iter()
            .filter(attends)
            .map(|id| (self.label(&id), Some(id)))
            .collect();
        options.sort_by_key(|(label, _)| acta::fold(label));
        options.insert(0, ("Guest".into(), None));
        self.prompter.pick(title, &[], options, |id| *id == current)
    }

    pub(super) fn choose_child(&mut self) -> Result<()> {
        let chosen = self.pick_child("Who is playing?", self.child())?;
        let player = Player::named(chosen.as_ref(), &self.data)?;
        let mut is_kept = false;
        if let Some(id) = &chosen {
            let mut lines = vec![
                "After that, whoever plays is a guest. The child's limits hold until they have left.",
            ];
            if let Some(warning) = consent_warning(id, &self.data) {
                log::warn!("{warning}");
                lines.push("No consent to keeping records is on record. Enter it under Children and goals.");
            }
            let options = vec![
                ("For one session".into(), false),
                ("Until I choose somebody else".into(), true),
            ];
            is_kept = self
                .prompter
                .pick("For how long?", &lines, options, |_| false)?;
        }
        self.chosen = Some(Selection { player, is_kept });
        self.has_changed = true;
        Ok(())
    }

    pub(super) fn children(&mut self) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new("Children", &[]);
            page.row("Add a child", "", Self::add_child);
            let is_archived = |id: &ChildId| {
                menu.data
                    .child(id)
                    .ok()
                    .flatten()
                    .is_some_and(|child| child.archived)
            };
            let mut all: Vec<_> = menu
                .data
                .children()
                .into_iter()
                .map(|id| (is_archived(&id), menu.label(&id), id))
                .collect();
            all.sort_by_key(|(archived, label, _)| (*archived, acta::fold(label)));
            for (archived, label, id) in all {
                page.row(label, if archived { "archived" } else { "" }, move |menu| {
                    menu.one_child(&id)
                });
            }
            Ok(page)
        })
    }

    /// Changes a child's file as it is at this moment. If they are playing, the game's thread sees
    /// that by itself.
    pub(super) fn change_child(
        &mut self,
        id: &ChildId,
        change: impl FnOnce(&mut Child) -> Result<()>,
    ) -> Result<()> {
        self.data.change_child(id, &self.author(), change).map(drop)
    }

    fn add_child(&mut self) -> Result<()> {
        let name = self.prompter.ask(
            "The child's name",
            &["This is what Max calls them. Records hold only a code in its place."],
            Field::Text,
            String::new(),
        )?;
        if name.is_empty() {
            bail!("no name was typed, so nobody was added");
        }
        let mut child = Child::default();
        child.profile.name = Some(name);
        let id = self.data.add_child(None, child, &self.author())?;
        self.one_child(&id)
    }

    fn one_child(&mut self, id: &ChildId) -> Result<()> {
        self.browse(|menu| {
            let child = menu.data.existing_child(id)?;
            let mut page = Page::new(&format!("Child {id}"), &[]);
            page.row(
                "Name",
                child.profile.name.clone().unwrap_or_default(),
                |menu| {
                    let name = menu.prompter.ask(
                        "The child's name",
                        &[],
                        Field::Text,
                        child.profile.name.unwrap_or_default(),
                    )?;
                    menu.change_child(id, |child| {
                        child.profile.name = Some(name).filter(|name| !name.is_empty());
                        Ok(())
                    })
                },
            )
            .row("How they play", "", |menu| menu.profile(id))
            .row("Goals", count(child.goals.len(), "goal"), |menu| {
                menu.goals(id)
            })
            .row("Consent", "", |menu| menu.consent(id))
            .row("Sessions", "", |menu| menu.sessions(Some(id.to_string())))
            .row("Export their report and spreadsheets", "", |menu| {
                menu.export(Some(id.to_string()), Format::Csv)
            })
            .row(
                if child.archived {
                    "Bring back from the archive"
                } else {
                    "Archive"
                },
                "",
                move |menu| {
                    menu.change_child(id, |stored| {
                        stored.archived = !child.archived;
                        Ok(())
                    })
                },
            )
            .row("Erase their photos", "", |menu| menu.erase_child(id, true))
            .row("Erase this child", "", |menu| {
                menu.erase_child(id, false).and(Err(Done.into()))
            });
            Ok(page)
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
        let photos = count(erasure.photos, "photo");
        let who = self.label(id);
        let what = if only_photos {
            format!("{photos} of {who}")
        } else {
            format!(
                "{who}, with {} and {photos}",
                count(erasure.sessions.len(), "session")
            )
        };
        self.prompter.confirm(
            "Erase for good?",
            &[&format!(
                "This erases {what}. It cannot be undone. Exports and backups on sticks are not touched."
            )],
            "Yes, erase",
        )?;
        self.data.erase(&erasure, &self.author())?;
        if !only_photos && let Some(chosen) = &mut self.chosen {
            chosen.player.refresh(&self.data);
        }
        if !erasure.doubtful.is_empty() {
            let sessions = count(erasure.doubtful.len(), "damaged session");
            let line = format!(
                "Nobody can tell who played {sessions}, so that much is still here. See Sessions."
            );
            self.prompter.tell("Erased", &[&line])?;
        }
        Ok(())
    }

    fn consent(&mut self, id: &ChildId) -> Result<()> {
        self.browse(|menu| {
            let child = menu.data.existing_child(id)?;
            let mut page = Page::new("Consent", &[]);
            for (to, label) in PURPOSES {
                let last = child.consents.iter().rfind(|it| it.to == to);
                let holds = match to {
                    Purpose::Records => last.is_some_and(|it| it.given),
                    Purpose::Photos => child.profile.photos != game::Photos::No,
                    Purpose::KeepPhotos => child.profile.photos == game::Photos::Keep,
                };
                let state = last.filter(|it| it.given == holds).map(|it| {
                    format!("{} on {}", if holds { "given" } else { "withdrawn" }, it.on)
                });
                page.row(
                    label,
                    state.unwrap_or(if holds { "given" } else { "not given" }.into()),
                    move |menu| {
                        let given = menu.prompter.pick(
                            label,
                            &[],
                            vec![
                                ("Consent is given".into(), true),
                                ("Consent is withdrawn".into(), false),
                            ],
                            |_| false,
                        )?;
                        let by = menu.prompter.ask(
                            "By whom?",
                            &["For example, the mother."],
                            Field::Text,
                            String::new(),
                        )?;
                        let consent = Consent {
                            to,
                            given,
                            by: Some(by).filter(|by| !by.is_empty()),
                            on: jiff::ZonedDateTime::now().date(),
                            noted: None,
                        };
                        menu.change_child(id, |child| {
                            child.note_consent(consent);
                            Ok(())
                        })
                    },
                );
            }
            Ok(page)
        })
    }
}
