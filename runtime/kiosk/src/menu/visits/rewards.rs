//! What a child works for: the token board, their own rewards, and their album of stickers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use records::translation::tr;
use records::{ChildId, Medium, Reward, Visit, tr_count, tr_format};
use runner::visit;
use stage::{Detail, Panel, VisitView};

use crate::menu::Menu;
use crate::menu::catalogue::ListedGame;
use crate::menu::page::Page;
use crate::prompter::{Exit, panel};
use crate::stick::{self, FolderEntry};

impl Menu {
    pub(in crate::menu) fn show_rewards(&mut self, id: &ChildId) -> Result<()> {
        self.show_page(|menu| menu.rewards_page(id))
    }

    fn rewards_page<'a>(&self, id: &'a ChildId) -> Result<Page<'a>> {
        let child = self.data.existing_child(id)?;
        let identity = self.data.identity_of(id, &child)?;
        let tokens = child.visit.tokens;
        let album = self.data.album(&identity);

        let mut page = Page::new(tr("Rewards and stickers"), &[]);
        page.row(tr("Bring a reward from a stick"), "", |menu| {
            let root = menu.pick_stick()?;
            menu.bring_reward(id, &root)
        });
        let text = tr("A picture, a song or a short film. The wall tries it before it keeps it.");
        page.detail(Detail::pictured(visit::art("film"), text));
        page.row(tr("Make a game a reward"), "", |menu| {
            let game = menu.pick_game(tr("Their favourite game"), id, &[])?;
            Ok(menu.data.add_reward_game(id, &game, &menu.author())?)
        });
        let text = tr("A full board then buys a short turn at it.");
        page.detail(Detail::pictured(visit::art("choice"), text));
        page.row(tr("Token board"), board(tokens), move |menu| {
            menu.choose_board(id, tokens)
        });
        let text = tr("Successes win tokens, and a full board buys the child's next reward.");
        page.detail(Detail::pictured(visit::art("reward"), text));
        let latest_sticker = visit::sticker(album.last().map_or("star", String::as_str));
        page.row(
            tr("Sticker album"),
            sticker_count(album.len()),
            move |menu| menu.show_album(&album),
        );
        let text = tr("Stickers stay from visit to visit.");
        page.detail(Detail::pictured(latest_sticker, text));
        for reward in child.visit.rewards {
            let text = tr("Rewards take turns. Choose this one to remove it.");
            let detail = match &reward {
                Reward::Game { game } => Detail {
                    text: text.into(),
                    ..ListedGame::read(game, &child.profile, &self.data).detail
                },
                Reward::File { medium, file, .. } => {
                    let path = self.data.reward_path(&identity, file);
                    let picture = match medium {
                        Medium::Picture => std::fs::read(path).ok().map(Into::into),
                        Medium::Song => visit::art("song"),
                        Medium::Film | Medium::SilentFilm => visit::art("film"),
                    };
                    Detail::pictured(picture, text)
                }
            };
            page.row(reward.name().to_owned(), kind(&reward), move |menu| {
                menu.remove_reward(id, reward.name())
            });
            page.detail(detail);
        }
        Ok(page)
    }

    fn choose_board(&mut self, id: &ChildId, present: u32) -> Result<()> {
        let options = (0..=Visit::MOST_TOKENS).map(|tokens| (board(tokens), tokens));
        let lines = [tr(
            "A small board fills sooner, for a child who cannot wait long.",
        )];
        let tokens = self
            .prompter
            .pick(tr("Token board"), &lines, options.collect(), |&it| {
                it == present
            })?;
        self.change_child(id, |child| {
            child.visit.tokens = tokens;
            Ok(())
        })
    }

    fn remove_reward(&mut self, id: &ChildId, name: &str) -> Result<()> {
        self.prompter.confirm(
            tr("Remove this reward?"),
            &[],
            &tr_format!("Yes, remove {name}", name),
        )?;
        Ok(self.data.remove_reward(id, name, &self.author())?)
    }

    /// Asks whose reward is on the stick at `root`, and brings it.
    pub(in crate::menu) fn bring_reward_for_somebody(&mut self, root: &Path) -> Result<()> {
        let visitors = self.visitors();
        let rows = visitors.iter().map(|it| (it.label.clone(), it.id.clone()));
        let id = self
            .prompter
            .pick(tr("Whose reward?"), &[], rows.collect(), |_| false)?;
        self.bring_reward(&id, root)
    }

    fn bring_reward(&mut self, id: &ChildId, root: &Path) -> Result<()> {
        let rewards = self.data.existing_child(id)?.visit.rewards;
        if rewards.len() >= Visit::MOST_REWARDS {
            bail!(tr_format!(
                "a child can have {count} rewards at most; remove one first",
                count = Visit::MOST_REWARDS
            ));
        }
        let path = self.browse(root)?;
        let advice = tr("A film can take a few minutes. Please leave the stick in.");
        self.prompter.show_busy(tr("Trying the reward"), advice);
        let brought = visit::bring_reward(&self.data, id, &path, &self.author());
        let may_pull_out = self.wait_for_release();
        // Keys that were pressed during the wait must not dismiss the answer.
        self.prompter.take_keys()?;
        let reward = brought?;
        let line = tr_format!("{name} is now one of their rewards.", name = reward.name());
        self.prompter.tell(tr("Done"), &[&line, may_pull_out])
    }

    /// Asks for a file in `folder` or below it. Every file is listed, so that one of the wrong kind
    /// is refused with a reason and is not just missing.
    fn browse(&mut self, folder: &Path) -> Result<PathBuf> {
        let entries = stick::folder_entries(folder);
        if entries.is_empty() {
            self.prompter
                .tell(tr("Which file?"), &[tr("There is nothing in this folder.")])?;
            return Err(Exit::Back.into());
        }
        let mark = |entry: &FolderEntry| if entry.is_folder { tr("folder") } else { "" };
        let rows: Vec<_> = entries
            .iter()
            .map(|it| (it.name.as_str(), mark(it)))
            .collect();
        let mut row = 0;
        loop {
            self.prompter.start_at(tr("Which file?"), row);
            row = self
                .prompter
                .choose_alphabetical(tr("Which file?"), &rows)?;
            let entry = &entries[row];
            if !entry.is_folder {
                return Ok(entry.path.clone());
            }
            match self.browse(&entry.path) {
                Err(error) if Exit::is_back(&error) => {}
                chosen => return chosen,
            }
        }
    }

    /// Shows the album a page at a time, starting at the page with the newest stickers.
    fn show_album(&mut self, album: &[String]) -> Result<()> {
        // A sticker that has been won many times is read once.
        let mut files = BTreeMap::new();
        let mut stickers = Vec::new();
        for name in album {
            stickers.extend(
                files
                    .entry(name)
                    .or_insert_with(|| visit::sticker(name))
                    .clone(),
            );
        }
        if stickers.is_empty() {
            let line = tr("There is no sticker in it yet. Stickers are won in visits.");
            return self.prompter.tell(tr("Sticker album"), &[line]);
        }
        let pages: Vec<_> = stickers.chunks(VisitView::STICKERS_A_PAGE).collect();
        for (before, page) in pages.iter().enumerate().rev() {
            let turn = (before > 0).then(|| (tr("The page before"), ""));
            self.prompter.start_at(tr("Sticker album"), 0);
            self.prompter.choose_or_back(Panel {
                gallery: page.to_vec(),
                ..panel(tr("Sticker album"), &[], turn)
            })?;
        }
        Ok(())
    }
}

fn board(tokens: u32) -> String {
    if tokens == 0 {
        return tr("no board").into();
    }
    tr_count!(tokens, "1 token", "{count} tokens")
}

fn sticker_count(count: usize) -> String {
    tr_count!(count, "1 sticker", "{count} stickers")
}

fn kind(reward: &Reward) -> &'static str {
    let Reward::File { medium, .. } = reward else {
        return tr("game");
    };
    match medium {
        Medium::Picture => tr("picture"),
        Medium::Song => tr("song"),
        Medium::Film | Medium::SilentFilm => tr("film"),
    }
}
