//! The therapist's menu. It has a thread of its own, so each screen is a function that waits for
//! its answer.

mod caseload;
mod catalogue;
mod children;
mod games;
mod goals;
mod groups;
mod guide;
mod health;
mod home;
mod languages;
mod page;
mod papers;
mod pause_card;
mod planning;
mod profile;
mod ranges;
mod retention;
mod scores;
mod sessions;
mod settings;
mod sticks;
mod teaching;
mod transfers;
mod unlock;
mod visits;
mod write_up;
mod zone;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossbeam_channel::select;
use game::{Brief, Language, Package};
use nets::Store;
use records::translation::tr;
use records::{ChildId, DataFolder};
use runner::device::Device;
use runner::people::SourceName;
use runner::seeds::Seeds;

use self::groups::GroupDraft;
use crate::channels::{Choice, Key, MenuChannels, News, Order, Selection, VisitStart};
use crate::memory::Memory;
use crate::navigation::opens_pause_card;
use crate::options::{ImportChildren, Options};
use crate::prompter::MenuPrompter;
use crate::stick;

/// Everything that the menu's thread knows. The screens are its methods, in the modules above.
pub struct Menu {
    prompter: MenuPrompter,
    data: DataFolder,
    store: Store,
    device: Device,
    memory: Memory,
    /// The wall's language.
    language: Language,
    package: Arc<Package>,
    /// Who is playing, as the game's thread last said.
    playing: Selection,
    /// Whom the therapist has chosen since, if anybody.
    new_selection: Option<Selection>,
    /// How that child's visit is to start, if they were chosen for one.
    new_visit: Option<VisitStart>,
    /// The child whose visit was started last.
    last_visitor: Option<ChildId>,
    /// The group whose page is open.
    group_draft: GroupDraft,
    /// The group that was started last, until one child is chosen.
    last_group: Option<GroupDraft>,
    seeds: Seeds,
    /// What the therapist has chosen for the next session alone.
    next_session: Brief,
    /// The child for whom that was chosen.
    next_session_child: Option<ChildId>,
    /// A source from the command line, which is used in place of the one in the settings.
    source_override: Option<SourceName>,
    /// Whether the game, the player or the next session has changed since the game's thread was
    /// last told.
    choice_has_changed: bool,
    /// How many choices the game's thread has not yet carried out.
    pending_choices: usize,
    is_unlocked: bool,
    last_wrong_pin: Instant,
    /// Where sticks appear, if not in the system's own places.
    sticks_folder: Option<PathBuf>,
    /// The sticks that are plugged in and have been looked at.
    known_sticks: Vec<PathBuf>,
    import_children: ImportChildren,
}

const STICK_POLL_INTERVAL: Duration = Duration::from_millis(500);
/// With fewer bytes free than this, the wall says that the disk is nearly full.
const LOW_DISK_BYTES: u64 = 50_000_000;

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
            prompter: MenuPrompter::new(channels, &device, options.console),
            data: data.clone(),
            store: store.clone(),
            device,
            package: games::playable(&memory, data)?,
            playing: Selection::default(),
            new_selection: Some(memory.selection(data)),
            new_visit: None,
            last_visitor: None,
            group_draft: GroupDraft::default(),
            last_group: None,
            seeds: Seeds::starting_at(options.seed),
            memory,
            language: Language::usual(),
            next_session: Brief::default(),
            next_session_child: None,
            source_override: options.source.clone(),
            choice_has_changed: false,
            pending_choices: 0,
            is_unlocked: false,
            last_wrong_pin: Instant::now(),
            sticks_folder: options.sticks.clone(),
            known_sticks: Vec::new(),
            import_children: options.import_children,
        })
    }

    /// Tells the game's thread what to start with, and gives that game.
    pub fn begin(&mut self) -> Arc<Package> {
        self.prompter
            .order(Order::Therapist(self.memory.therapist.clone()));
        self.send_choice(true);
        self.plan_guide();
        if self.is_guide_due() {
            // No session may begin before the guide's first screen is up.
            self.prompter.open();
        }
        self.package.clone()
    }

    /// Waits for keys, sticks and the ends of sessions, until the game's thread has gone.
    pub fn run(mut self) {
        self.load_language();
        if self.is_guide_due() {
            self.open(Self::resume_guide);
        }
        loop {
            self.look_for_new_stick();
            let MenuChannels { keys, news, .. } = &self.prompter.channels;
            select! {
                recv(keys) -> key => match key {
                    Ok(key) => self.handle_key(key),
                    Err(_) => return self.read_news(),
                },
                recv(news) -> news => if let Ok(news) = news {
                    self.handle_news(news);
                },
                default(STICK_POLL_INTERVAL) => {}
            }
        }
    }

    /// Opens the screen that a key asks for during play, if there is one.
    fn handle_key(&mut self, key: Key) {
        match &key {
            Key::Named(key) => self.prompter.key_reader.note(key),
            Key::StickCanBeRead => self.prompter.key_reader.forget_play_button(),
            Key::Typed(_) => {}
        }
        match key {
            Key::Named(key) if self.device.menu_keys.contains(&key) => self.open(Self::show_home),
            // The game's thread has kept back any key that the game wants.
            Key::Named(key) if opens_pause_card(&key, &self.device, None) => {
                self.open(Self::show_pause_card);
            }
            Key::StickCanBeRead => self.open(Self::read_new_stick),
            Key::Named(_) | Key::Typed(_) => {}
        }
    }

    /// Pauses play while `screen` is shown, and locks the menu again afterwards.
    fn open(&mut self, screen: fn(&mut Self) -> Result<()>) {
        self.prompter.open();
        self.read_news();
        // `run_action` shows failures itself. An error from it only says how the screen was left.
        self.run_action(screen).ok();
        self.is_unlocked = false;
        self.apply_choice();
        self.update_notice();
        self.look_for_new_stick();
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
            News::Ended(mistake) => self.handle_session_end(mistake),
            News::Player(selection) => self.handle_player_change(*selection),
            News::ChoiceApplied => self.pending_choices = self.pending_choices.saturating_sub(1),
        }
    }

    fn handle_session_end(&mut self, mistake: Option<String>) {
        self.memory.update(&self.data, |memory| memory.end(mistake));
        if let Some(replacement) = self.replacement_for_failing_game() {
            let name = &self.package.files.name;
            log::warn!("the game \"{name}\" keeps failing, and has been set aside");
            self.package = replacement;
            self.send_choice(false);
        } else if !self.choice_has_changed {
            self.next_session = Brief::default();
            self.send_brief();
        }
        self.update_notice();
    }

    /// The game to play instead, if the present one has been set aside and there is another.
    fn replacement_for_failing_game(&self) -> Option<Arc<Package>> {
        if !self.memory.is_set_aside(&self.package.files.name) {
            return None;
        }
        let other = games::playable(&self.memory, &self.data).ok()?;
        if other.hash == self.package.hash {
            return None;
        }
        Some(other)
    }

    fn handle_player_change(&mut self, selection: Selection) {
        let child = selection.player.child();
        let is_same_child = child.is_some() && child == self.child().as_ref();
        self.memory
            .update(&self.data, |memory| memory.remember(&selection));
        self.playing = selection;
        // If the child is the same, their file has changed, and may have new goals to plan from.
        // A pending choice carries a fresh brief already.
        if is_same_child && self.pending_choices == 0 {
            self.send_brief();
        }
    }

    /// Puts any change of child or game into effect, which ends a session that is open.
    fn apply_choice(&mut self) {
        if !self.choice_has_changed {
            return;
        }
        self.send_choice(true);
        // Wait until the choice has been carried out. Otherwise the news that the old session has
        // ended would come later, and be taken for the end of the new child's session.
        while self.pending_choices > 0
            && let Ok(news) = self.prompter.channels.news.recv()
        {
            self.handle_news(news);
        }
        self.choice_has_changed = false;
    }

    /// Ends any session that is paused behind the menu, by sending the present choice again.
    fn end_open_session(&mut self) {
        self.choice_has_changed = true;
        self.apply_choice();
    }

    fn send_choice(&mut self, invites_anew: bool) {
        let brief = self.make_brief();
        let brief_for = self.child();
        if brief_for.is_some() {
            self.last_group = None;
        }
        let selection = self.new_selection.take();
        self.prompter.order(Order::Play(Box::new(Choice {
            package: self.package.clone(),
            selection,
            brief,
            brief_for,
            invites_anew,
            visit: self.new_visit.take(),
        })));
        self.pending_choices += 1;
        self.update_notice();
    }

    fn send_brief(&mut self) {
        let brief = self.make_brief();
        self.prompter
            .order(Order::Brief(self.child(), brief.into()));
    }

    /// Who will play when the menu closes.
    fn selection(&self) -> &Selection {
        self.new_selection.as_ref().unwrap_or(&self.playing)
    }

    /// The child who will play when the menu closes, or `None` for a guest.
    fn child(&self) -> Option<ChildId> {
        self.selection().player.child().cloned()
    }

    /// Makes the next session's brief from the child's record and the therapist's choices, which
    /// win over the record. Each call draws a seed.
    fn make_brief(&mut self) -> Brief {
        let child = self.child();
        let mut chosen = if self.next_session_child == child {
            self.next_session.clone()
        } else {
            Brief::default()
        };
        // A plan is of use only to the game that it was made for.
        chosen
            .plan
            .take_if(|plan| plan.game != self.package.files.name);
        let seed = self.seeds.draw();
        self.brief_from_record(child.as_ref(), &self.package, seed, chosen)
    }

    /// What `child`'s record adds to the `chosen` brief. Play goes on without it if it cannot be
    /// read.
    fn brief_from_record(
        &self,
        child: Option<&ChildId>,
        package: &Package,
        seed: u64,
        chosen: Brief,
    ) -> Brief {
        let is_simulated = self.is_simulated();
        let brief = self
            .data
            .brief(child, package, is_simulated, seed, chosen.clone());
        match brief {
            Ok(brief) => brief,
            Err(error) => {
                log::warn!("{error}");
                chosen
            }
        }
    }

    fn is_simulated(&self) -> bool {
        match &self.source_override {
            Some(source) => source.is_simulated(),
            None => self.device.source().is_simulated(),
        }
    }

    /// Tells the wall about the most pressing problem, if there is one.
    fn update_notice(&self) {
        let player = &self.selection().player;
        let companions = player.companions().map(|(id, _)| id);
        let mut limited = player.limits_of().into_iter().chain(companions);
        let profile_is_damaged = limited.any(|id| self.data.child(id).is_err());
        let (_, mistake_in_settings) = Device::load(&self.data);
        let disk_is_full = self
            .data
            .free_bytes()
            .is_some_and(|free| free < LOW_DISK_BYTES);
        let notice = if profile_is_damaged {
            Some(tr("A child's profile is damaged"))
        } else if mistake_in_settings.is_some() {
            Some(tr("The settings have a mistake"))
        } else if disk_is_full {
            Some(tr("The disk is nearly full"))
        } else if !self.memory.failures.is_empty() {
            Some(tr("A game has had a problem"))
        } else {
            None
        };
        self.prompter.status().notice = notice.map(Into::into);
    }

    fn look_for_new_stick(&mut self) {
        let is_waiting = self.new_stick().is_some();
        self.prompter.status().stick_is_waiting = is_waiting;
    }

    /// A stick that has not been read yet. This also forgets the sticks that have been pulled out.
    fn new_stick(&mut self) -> Option<PathBuf> {
        let sticks = stick::mounted(self.sticks_folder.as_deref());
        self.known_sticks.retain(|known| sticks.contains(known));
        sticks
            .into_iter()
            .find(|stick| !self.known_sticks.contains(stick))
    }

    /// The name under which changes that are made in the menu are recorded.
    fn author(&self) -> String {
        self.memory
            .therapist
            .clone()
            .unwrap_or("the therapist's menu".into())
    }
}
