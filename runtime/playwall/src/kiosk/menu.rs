//! The therapist's menu. It has a thread of its own, so each screen is a function that waits for its answer.

mod children;
mod games;
mod goals;
mod health;
mod home;
mod lock;
mod page;
mod planning;
mod profile;
mod sessions;
mod settings;
mod sticks;
mod transfers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::select;
use game::{Brief, Package};
use nets::Store;
use records::{ChildId, DataFolder};

use super::Memory;
use super::link::{Choice, Ends, Key, News, Order, Selection};
use super::wall::Wall;
use crate::cli::Kiosk;
use crate::device::Device;
use crate::eyes::SourceName;
use crate::{seeds::Seeds, stick};

pub struct Menu {
    wall: Wall,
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
    /// What the therapist has chosen for the next session alone, and for whom.
    once: Brief,
    once_for: Option<ChildId>,
    /// It stands above the one in the settings.
    source: Option<SourceName>,
    /// What is played has changed since the game's thread was last told.
    has_changed: bool,
    /// How many choices the game's thread has not yet carried out.
    unanswered: usize,
    is_unlocked: bool,
    last_wrong_pin: Instant,
    /// Where sticks appear, if not in the system's own places.
    stick_place: Option<PathBuf>,
    /// Those that are plugged in and have been looked at.
    known_sticks: Vec<PathBuf>,
}

const LOOK_FOR_STICKS: Duration = Duration::from_millis(500);

impl Menu {
    pub fn new(
        args: &Kiosk,
        ends: Ends,
        device: Device,
        data: &DataFolder,
        store: &Store,
    ) -> Result<Self> {
        let memory = Memory::change(data, Memory::recover);
        Ok(Self {
            wall: Wall::new(ends, args.console),
            data: data.clone(),
            store: store.clone(),
            device,
            package: games::playable(&memory, data)?,
            playing: Selection::default(),
            chosen: Some(memory.selection(data)),
            seeds: Seeds::starting_at(args.seed),
            memory,
            once: Brief::default(),
            once_for: None,
            source: args.source.clone(),
            has_changed: false,
            unanswered: 0,
            is_unlocked: false,
            last_wrong_pin: Instant::now(),
            stick_place: args.sticks.clone(),
            known_sticks: Vec::new(),
        })
    }

    /// Tells the game's thread what to start with, and gives that game.
    pub fn begin(&mut self) -> Arc<Package> {
        self.wall
            .order(Order::Therapist(self.memory.therapist.clone()));
        self.send_choice(true);
        self.package.clone()
    }

    /// Waits for keys, sticks and the ends of sessions, until the game's thread has gone.
    pub fn attend(mut self) {
        loop {
            self.wall.ends.board.notes().wants_turn = self.new_stick().is_some();
            let Ends { keys, news, .. } = &self.wall.ends;
            select! {
                recv(keys) -> key => match key {
                    Ok(Key::Named(key)) if self.device.menu_keys.contains(&key) => self.visit(Self::home),
                    Ok(Key::Named(key)) if self.device.pause_keys.contains(&key) || key == "ESCAPE" => self.visit(Self::pause),
                    Ok(Key::Turn) => self.visit(Self::meet_stick),
                    Ok(_) => {}
                    Err(_) => return self.catch_up(),
                },
                recv(news) -> news => news.into_iter().for_each(|news| self.hear(news)),
                default(LOOK_FOR_STICKS) => {}
            }
        }
    }

    /// Holds play while `screen` is up, and locks the menu again after it.
    fn visit(&mut self, screen: fn(&mut Self) -> Result<()>) {
        self.wall.open();
        self.catch_up();
        self.attempt(screen).ok();
        self.is_unlocked = false;
        self.commit();
        self.post_notice();
        self.wall.ends.board.notes().wants_turn = self.new_stick().is_some();
        self.wall.close();
    }

    fn catch_up(&mut self) {
        while let Ok(news) = self.wall.ends.news.try_recv() {
            self.hear(news);
        }
    }

    fn hear(&mut self, news: News) {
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
                    self.once = Brief::default();
                    self.send_brief();
                }
                self.post_notice();
            }
            News::Player(selection) => {
                let is_same_child = selection.player.child().is_some()
                    && selection.player.child() == self.child().as_ref();
                self.memory
                    .update(&self.data, |memory| memory.remember(&selection));
                self.playing = *selection;
                // Their file may have new goals to plan from. After a choice, the game has their brief already.
                if is_same_child && self.unanswered == 0 {
                    self.send_brief();
                }
            }
            News::Playing => self.unanswered = self.unanswered.saturating_sub(1),
        }
    }

    /// Puts any change of child or game into effect, which ends a session that is open.
    fn commit(&mut self) {
        if self.has_changed {
            self.send_choice(true);
            // The end of the old session must not be taken for the end of the new child's.
            while self.unanswered > 0
                && let Ok(news) = self.wall.ends.news.recv()
            {
                self.hear(news);
            }
            self.has_changed = false;
        }
    }

    fn send_choice(&mut self, invites_anew: bool) {
        let brief = self.brief();
        let brief_for = self.child();
        let selection = self.chosen.take();
        self.wall.order(Order::Play(Box::new(Choice {
            package: self.package.clone(),
            selection,
            brief,
            brief_for,
            invites_anew,
        })));
        self.unanswered += 1;
        self.post_notice();
    }

    fn send_brief(&mut self) {
        let brief = self.brief();
        self.wall.order(Order::Brief(self.child(), brief.into()));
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
        let mut once = if self.once_for == child {
            self.once.clone()
        } else {
            Brief::default()
        };
        once.plan
            .take_if(|plan| plan.game != self.package.files.name);
        let seed = self.seeds.next();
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

    fn post_notice(&self) {
        let limited = self.selection().player.limits_of();
        let notices = [
            limited
                .is_some_and(|id| self.data.child(id).is_err())
                .then_some("A child's profile is damaged"),
            Device::load(&self.data)
                .1
                .map(|_| "The settings have a mistake"),
            self.data
                .free_bytes()
                .filter(|&free| free < 50_000_000)
                .map(|_| "The disk is nearly full"),
            (!self.memory.failures.is_empty()).then_some("A game has had a problem"),
        ];
        self.wall.ends.board.notes().notice = notices.into_iter().flatten().next().map(Into::into);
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
