//! The therapist's menu. It has a thread of its own, so each screen is a function that waits for
//! its answer.

mod children;
mod games;
mod goals;
mod health;
mod home;
mod page;
mod planning;
mod profile;
mod sessions;
mod settings;
mod sticks;
mod transfers;
mod unlock;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::select;
use game::{Brief, Package};
use nets::Store;
use records::{ChildId, DataFolder};
use runner::device::Device;
use runner::people::SourceName;
use runner::seeds::Seeds;

use crate::channels::{Choice, Key, MenuChannels, News, Order, Selection};
use crate::memory::Memory;
use crate::options::{ImportChildren, Options};
use crate::prompter::MenuPrompter;
use crate::stick;

pub struct Menu {
    prompter: MenuPrompter,
    data: DataFolder,
    store: Store,
    device: Device,
    memory: Memory,
    package: Arc<Package>,
    /// Who is playing, as the game's thread last said.
    playing: Selection,
    /// Whom the therapist has chosen since, if anybody.
    chosen: Option<Selection>,
    seeds: Seeds,
    /// What the therapist has chosen for the next session alone.
    next_session: Brief,
    /// The child for whom that was chosen.
    next_session_child: Option<ChildId>,
    /// A source from the command line, which is used in place of the one in the settings.
    source: Option<SourceName>,
    /// What is played has changed since the game's thread was last told.
    has_changed: bool,
    /// How many choices the game's thread has not yet carried out.
    pending_choices: usize,
    is_unlocked: bool,
    last_wrong_pin: Instant,
    /// Where sticks appear, if not in the system's own places.
    stick_place: Option<PathBuf>,
    /// The sticks that are plugged in and have been looked at.
    known_sticks: Vec<PathBuf>,
    import_children: ImportChildren,
}

const LOOK_FOR_STICKS: Duration = Duration::from_millis(500);

impl Menu {
    pub fn new(
        options: &Options,
        channels: MenuChannels,
        device: Device,
        data: &DataFolder,
        store: &Store,
    ) -> Result<Self> {
        let memory = Memory::change(data, Memory::recover);
        Ok(Self {
            prompter: MenuPrompter::new(channels, options.console),
            data: data.clone(),
            store: store.clone(),
            device,
            package: games::playable(&memory, data)?,
            playing: Selection::default(),
            chosen: Some(memory.selection(data)),
            seeds: Seeds::starting_at(options.seed),
            memory,
            next_session: Brief::default(),
            next_session_child: None,
            source: options.source.clone(),
            has_changed: false,
            pending_choices: 0,
            is_unlocked: false,
            last_wrong_pin: Instant::now(),
            stick_place: options.sticks.clone(),
            known_sticks: Vec::new(),
            import_children: options.import_children,
        })
    }

    /// Tells the game's thread what to start with, and gives that game.
    pub fn begin(&mut self) -> Arc<Package> {
        self.prompter
            .order(Order::Therapist(self.memory.therapist.clone()));
        self.send_choice(true);
        self.package.clone()
    }

    /// Waits for keys, sticks and the ends of sessions, until the game's thread has gone.
    pub fn attend(mut self) {
        loop {
            self.prompter.status().stick_is_waiting = self.new_stick().is_some();
            let MenuChannels { keys, news, .. } = &self.prompter.channels;
            select! {
                recv(keys) -> key => match key {
                    Ok(Key::Named(key)) if self.device.menu_keys.contains(&key) => self.visit(Self::home),
                    Ok(Key::Named(key)) if self.device.pause_keys.contains(&key) || key == "ESCAPE" => self.visit(Self::pause),
                    Ok(Key::StickCanBeRead) => self.visit(Self::read_new_stick),
                    Ok(_) => {}
                    Err(_) => return self.read_news(),
                },
                recv(news) -> news => if let Ok(news) = news {
                    self.handle_news(news);
                },
                default(LOOK_FOR_STICKS) => {}
            }
        }
    }

    /// Holds play while `screen` is up, and locks the menu again after it.
    fn visit(&mut self, screen: fn(&mut Self) -> Result<()>) {
        self.prompter.open();
        self.read_news();
        self.attempt(screen).ok();
        self.is_unlocked = false;
        self.apply_choice();
        self.update_notice();
        self.prompter.status().stick_is_waiting = self.new_stick().is_some();
        self.prompter.close();
    }

    fn read_news(&mut self) {
        while let Ok(news) = self.prompter.channels.news.try_recv() {
            self.handle_news(news);
        }
    }

    fn handle_news(&mut self, news: News) {
        match news {
            News::Began(game) => self.memory.update(&self.data, |memory| memory.begin(game)),
            News::Ended(mistake) => {
                self.memory.update(&self.data, |memory| memory.end(mistake));
                let name = &self.package.files.name;
                if self.memory.is_set_aside(name)
                    && let Some(other) = games::playable(&self.memory, &self.data)
                        .ok()
                        .filter(|it| it.hash != self.package.hash)
                {
                    log::warn!("the game \"{name}\" keeps failing, and has been set aside");
                    self.package = other;
                    self.send_choice(false);
                } else if !self.has_changed {
                    self.next_session = Brief::default();
                    self.send_brief();
                }
                self.update_notice();
            }
            News::Player(selection) => {
                let is_same_child = selection.player.child().is_some()
                    && selection.player.child() == self.child().as_ref();
                self.memory
                    .update(&self.data, |memory| memory.remember(&selection));
                self.playing = *selection;
                // Their file may have new goals to plan from. After a choice, the game has their
                // brief already.
                if is_same_child && self.pending_choices == 0 {
                    self.send_brief();
                }
            }
            News::ChoiceApplied => self.pending_choices = self.pending_choices.saturating_sub(1),
        }
    }

    /// Puts any change of child or game into effect, which ends a session that is open.
    fn apply_choice(&mut self) {
        if self.has_changed {
            self.send_choice(true);
            // The end of the old session must not be taken for the end of the new child's.
            while self.pending_choices > 0
                && let Ok(news) = self.prompter.channels.news.recv()
            {
                self.handle_news(news);
            }
            self.has_changed = false;
        }
    }

    fn send_choice(&mut self, invites_anew: bool) {
        let brief = self.brief();
        let brief_for = self.child();
        let selection = self.chosen.take();
        self.prompter.order(Order::Play(Box::new(Choice {
            package: self.package.clone(),
            selection,
            brief,
            brief_for,
            invites_anew,
        })));
        self.pending_choices += 1;
        self.update_notice();
    }

    fn send_brief(&mut self) {
        let brief = self.brief();
        self.prompter
            .order(Order::Brief(self.child(), brief.into()));
    }

    /// Who will play when the menu closes.
    fn selection(&self) -> &Selection {
        self.chosen.as_ref().unwrap_or(&self.playing)
    }

    /// That child, unless they are a guest.
    fn child(&self) -> Option<ChildId> {
        self.selection().player.child().cloned()
    }

    /// What the child's record calls for, under what the therapist has chosen.
    fn brief(&mut self) -> Brief {
        let child = self.child();
        let mut once = if self.next_session_child == child {
            self.next_session.clone()
        } else {
            Brief::default()
        };
        once.plan
            .take_if(|plan| plan.game != self.package.files.name);
        let seed = self.seeds.draw();
        let brief = self.data.brief(
            child.as_ref(),
            &self.package,
            self.is_simulated(),
            seed,
            once.clone(),
        );
        brief
            .inspect_err(|error| log::warn!("{error}"))
            .unwrap_or(once)
    }

    fn is_simulated(&self) -> bool {
        self.source
            .clone()
            .unwrap_or_else(|| self.device.source())
            .is_simulated()
    }

    fn update_notice(&self) {
        let limited = self.selection().player.limits_of();
        let profile_is_damaged = limited.is_some_and(|id| self.data.child(id).is_err());
        let (_, mistake_in_settings) = Device::load(&self.data);
        let disk_is_full = self.data.free_bytes().is_some_and(|free| free < 50_000_000);
        let notice = if profile_is_damaged {
            Some("A child's profile is damaged")
        } else if mistake_in_settings.is_some() {
            Some("The settings have a mistake")
        } else if disk_is_full {
            Some("The disk is nearly full")
        } else if !self.memory.failures.is_empty() {
            Some("A game has had a problem")
        } else {
            None
        };
        self.prompter.status().notice = notice.map(Into::into);
    }

    fn new_stick(&mut self) -> Option<PathBuf> {
        let sticks = stick::mounted(self.stick_place.as_deref());
        self.known_sticks.retain(|known| sticks.contains(known));
        sticks
            .into_iter()
            .find(|stick| !self.known_sticks.contains(stick))
    }

    /// Who the record says did things here.
    fn author(&self) -> String {
        self.memory
            .therapist
            .clone()
            .unwrap_or("the therapist's menu".into())
    }
}
