//! Choosing two to four players and their game, and starting them.

mod card;
mod wording;

use anyhow::{Result, bail};
use game::{Brief, Profile, Team};
use records::translation::tr;
use records::{ChildId, tr_format};
use runner::group::{Entrant, Group, MOST_PLAYERS};
use runner::player::{Player, consent_warning};
use stage::Panel;

use self::wording::{swatch, team_label};
use super::catalogue::ListedGame;
use super::page::{Page, as_strs};
use super::{Menu, games};
use crate::channels::{GroupGame, Selection};
use crate::prompter::{Exit, panel};

/// A group as the therapist is putting it together.
#[derive(Clone)]
pub struct GroupDraft {
    /// From the screen's left.
    entrants: Vec<Entrant>,
    game: String,
    /// The language that the therapist has chosen, where the children's differ.
    language: Option<String>,
}

const USUAL_GAME: &str = "take-turns";

impl Default for GroupDraft {
    fn default() -> Self {
        Self {
            entrants: Vec::new(),
            game: USUAL_GAME.into(),
            language: None,
        }
    }
}

impl Menu {
    /// Adds the rows of the first screen: for a new group, and for the one that was started last.
    pub(super) fn add_group_rows(&self, page: &mut Page) {
        page.row(tr("New group"), "", |menu| {
            menu.show_group(GroupDraft::default())
        });
        let Some(last) = self.last_group() else {
            return;
        };
        let children = last.entrants.iter().filter_map(Entrant::child);
        let children: Vec<ChildId> = children.cloned().collect();
        page.row(
            tr("The same group again"),
            self.names_of(&last.entrants),
            |menu| menu.show_group(last),
        );
        if self.selection().group.is_none() && !children.is_empty() {
            page.row(tr("Write up the group's session"), "", move |menu| {
                menu.show_page(|menu| Ok(menu.group_write_up_page(&children)))
            });
        }
    }

    /// Opens the group's page with `game` chosen. A group that is playing is on it already.
    pub(super) fn show_group_for(&mut self, game: &str) -> Result<()> {
        let is_playing = self.selection().group.is_some();
        let playing = self.last_group().filter(|_| is_playing);
        self.show_group(GroupDraft {
            game: game.into(),
            ..playing.unwrap_or_default()
        })
    }

    /// If a group is chosen, one guest with all their limits takes its place.
    pub(super) fn leave_group(&mut self) {
        if self.selection().group.is_some() {
            let player = self.selection().player.clone();
            self.new_selection = Some(Selection::once(player));
        }
    }

    /// The group that was started last, without any child who has been erased since.
    fn last_group(&self) -> Option<GroupDraft> {
        let mut last = self.last_group.clone()?;
        let has_a_file = |id: &ChildId| self.readable_child(id).is_some();
        last.entrants
            .retain(|entrant| entrant.child().is_none_or(has_a_file));
        (!last.entrants.is_empty()).then_some(last)
    }

    fn group_write_up_page(&self, children: &[ChildId]) -> Page<'static> {
        let lines = [tr("Each child has a session and a write-up of their own.")];
        let mut page = Page::new(tr("Write up the group's session"), &lines);
        for id in children {
            let id = id.clone();
            page.row(self.child_label(&id), "", move |menu| {
                menu.write_up(id.as_str(), None)
            });
        }
        page
    }

    fn show_group(&mut self, draft: GroupDraft) -> Result<()> {
        // The row that starts play comes right after the players. In an empty group, that place is
        // the row that adds a child.
        self.prompter.start_at(tr("Group"), draft.entrants.len());
        self.group_draft = draft;
        self.show_page(|menu| Ok(menu.group_page()))
    }

    fn group_page(&self) -> Page<'static> {
        let GroupDraft { entrants, game, .. } = &self.group_draft;
        let mut page = Page::new(tr("Group"), &as_strs(&self.group_lines()));
        for (place, entrant) in entrants.iter().enumerate() {
            let team = Team::of(place);
            page.row(self.entrant_label(entrant), team_label(team), move |menu| {
                menu.change_place(place)
            });
            let advice = tr("Choose a player to change their place, or to take them out.");
            page.detail(swatch(team, advice));
        }
        if entrants.len() > 1 {
            page.row(tr("Start"), "", Self::start_group);
            page.explain(tr("Each player then steps on to the spot of their colour. The group lasts for one session."));
        }
        if entrants.len() < MOST_PLAYERS {
            page.row(tr("Add a child"), "", Self::add_to_group);
            page.explain(tr(
                "Each child keeps their own settings, and gets a session of their own.",
            ));
            if !entrants.contains(&Entrant::Partner) {
                page.row(tr("Add a partner"), "", |menu| {
                    menu.group_draft.entrants.push(Entrant::Partner);
                    Ok(())
                });
                page.explain(tr("An adult who plays too, and is not recorded. One who only helps needs no place."));
            }
        }
        page.row(tr("Game"), game, Self::choose_group_game);
        page.detail(ListedGame::read(game, &Profile::default(), &self.data).detail);
        let languages = self.group_languages();
        if languages.len() > 1 {
            page.row(
                tr("Max speaks"),
                self.language_name(&self.group_language()),
                |menu| menu.choose_group_language(languages),
            );
        }
        page
    }

    /// What the therapist should know before starting.
    fn group_lines(&self) -> Vec<String> {
        let entrants = &self.group_draft.entrants;
        let mut lines = Vec::new();
        if self.group_languages().len() > 1 {
            lines.push(tr("The children's languages differ, and Max speaks only one.").into());
        }
        let mut without_consent = entrants.clone();
        without_consent.retain(|entrant| {
            let warning = entrant
                .child()
                .and_then(|id| consent_warning(id, &self.data));
            warning.is_some()
        });
        if !without_consent.is_empty() {
            lines.push(tr_format!(
                "No consent to keeping records is on record for {who}.",
                who = self.labels_of(&without_consent)
            ));
        }
        if lines.is_empty() {
            lines.push(tr("Two to four players, from the left of the screen.").into());
        }
        lines
    }

    fn add_to_group(&mut self) -> Result<()> {
        let taken = &self.group_draft.entrants;
        let mut options = self.child_options();
        options.retain(|(_, id)| id.is_none() || taken.iter().all(|it| it.child() != id.as_ref()));
        let chosen = self
            .prompter
            .pick(tr("Who else is playing?"), &[], options, |_| false)?;
        // A child who may not play is refused now, and not when the others are waiting.
        Player::named(chosen.as_ref(), &self.data)?;
        let entrant = chosen.map_or(Entrant::Guest, Entrant::Child);
        self.group_draft.entrants.push(entrant);
        if self.group_draft.entrants.len() == MOST_PLAYERS {
            self.prompter.start_at(tr("Group"), MOST_PLAYERS);
        }
        Ok(())
    }

    /// Has the player at `place` change places with another, or leave the group.
    fn change_place(&mut self, place: usize) -> Result<()> {
        let entrants = &self.group_draft.entrants;
        let mut options = Vec::new();
        for (other, entrant) in entrants.iter().enumerate() {
            if other != place {
                let who = self.entrant_label(entrant);
                options.push((tr_format!("Change places with {who}", who), Some(other)));
            }
        }
        options.push((tr("Take out of the group").into(), None));
        let who = self.entrant_label(&entrants[place]);
        let title = team_label(Team::of(place));
        match self.prompter.pick(title, &[&who], options, |_| false)? {
            Some(other) => self.group_draft.entrants.swap(place, other),
            None => {
                self.group_draft.entrants.remove(place);
            }
        }
        Ok(())
    }

    /// Asks for one of the games that this many can play.
    fn choose_group_game(&mut self) -> Result<()> {
        let group = Group::named(&self.group_draft.entrants, &self.data)?;
        let profiles: Vec<_> = group.players().map(Player::profile).collect();
        let names = runner::games::names_for(profiles.len().max(2), &self.data);
        let listed = |name: &String| ListedGame::for_group(name, &profiles, &self.data);
        let mut games: Vec<_> = names.iter().map(listed).collect();
        let is_present = |game: &ListedGame| game.name == self.group_draft.game;
        let mut list = Panel {
            details: games.iter().map(|game| game.detail.clone()).collect(),
            ..panel(tr("Game for the group"), &[], [])
        };
        for game in &games {
            let marks = self.game_marks(game, is_present(game));
            list.rows.push((game.name.clone(), marks));
        }
        let present = games.iter().position(is_present);
        self.prompter.start_at(&list.title, present.unwrap_or(0));
        let row = self.prompter.choose_or_back(list)?;
        self.group_draft.game = games.swap_remove(row).name;
        Ok(())
    }

    /// The codes of the children's languages, the likeliest first.
    fn group_languages(&self) -> Vec<String> {
        let group = Group::named(&self.group_draft.entrants, &self.data);
        let languages = group.map(|group| group.languages(self.memory.language()));
        languages.unwrap_or_default()
    }

    /// The code of the language that Max will speak to the group.
    fn group_language(&self) -> String {
        let languages = self.group_languages();
        let chosen = self.group_draft.language.clone();
        let chosen = chosen.filter(|code| languages.contains(code));
        let likeliest = languages.into_iter().next();
        chosen
            .or(likeliest)
            .unwrap_or(self.memory.language().into())
    }

    fn choose_group_language(&mut self, codes: Vec<String>) -> Result<()> {
        let present = self.group_language();
        let named = |code: String| (self.language_name(&code), code);
        let options = codes.into_iter().map(named).collect();
        let code = self
            .prompter
            .pick(tr("Max speaks"), &[], options, |code| *code == present)?;
        self.group_draft.language = Some(code);
        Ok(())
    }

    /// Closes the menu, and has the group come to their spots.
    fn start_group(&mut self) -> Result<()> {
        let draft = self.group_draft.clone();
        let group = Group::named(&draft.entrants, &self.data)?;
        let package = games::load(&draft.game, &self.data)?;
        let count = draft.entrants.len();
        if !package.players().contains(&count) {
            bail!(tr_format!(
                "{count} players cannot play {name}; choose another game",
                name = draft.game,
                count
            ));
        }
        self.confirm_after_failure(&draft.game)?;
        let mut briefs = Vec::new();
        for player in group.players() {
            let child = player.child();
            if let Some(warning) = child.and_then(|id| consent_warning(id, &self.data)) {
                log::warn!("{warning}");
            }
            let seed = self.seeds.draw();
            briefs.push(self.brief_from_record(child, &package, seed, Brief::default()));
        }
        self.new_selection = Some(Selection {
            player: group.as_guest(),
            is_kept: false,
            group: Some(GroupGame {
                group,
                package,
                language: self.group_language(),
                briefs,
            }),
        });
        self.last_group = Some(draft);
        self.choice_has_changed = true;
        Err(Exit::Leave.into())
    }
}
