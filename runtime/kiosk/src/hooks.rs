//! The kiosk's part in each step of the game: it carries out the menu's orders, and replaces what
//! has failed.

mod groups;
mod visits;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossbeam_channel::TryRecvError;
use game::{Action, Brief, Chime, Cue, Event, Logged, Package, Words};
use nets::Store;
use records::translation::tr;
use records::{ChildId, DataFolder, Details, tr_format};
use runner::device::{Device, NO_MICROPHONE};
use runner::people::{PeopleSource, SourceName, SourceOpener};
use runner::player::{PROFILE_CHANGED, Player};
use runner::seeds::Seeds;
use runner::visit::Visit;
use runner::{
    Controls, Flow, Listener, LogHeader, LoopHooks, Pace, QUIT, Runner, SoundCheck, SoundSource,
    Voice, languages,
};
use stage::{Input, View};

use self::groups::ChosenGroup;
use crate::channels::{Choice, GameChannels, Key, News, Order, Selection, Status};
use crate::labels::{guest_label, names_in};
use crate::memory::Memory;
use crate::navigation::opens_pause_card;
use crate::options::Options;
use crate::watchdog::Watchdog;

pub struct KioskHooks {
    channels: GameChannels,
    data: DataFolder,
    store: Store,
    watchdog: Watchdog,
    /// A source from the command line, which is used in place of the one in the settings.
    source: Option<SourceName>,
    /// No loudspeaker or microphone is opened.
    is_silent: bool,
    time_left: Option<Duration>,
    seeds: Seeds,
    /// `None` until the menu has said what to play.
    package: Option<Arc<Package>>,
    /// That game in the language of whoever is playing.
    played: Option<Arc<Package>>,
    /// The child stays chosen when their session ends.
    is_kept: bool,
    /// What the next session takes from a child's record.
    brief: Brief,
    /// The child whom that brief was made for.
    brief_for: Option<ChildId>,
    therapist: Option<String>,
    /// How long the camera has shown an empty room.
    empty_for: Duration,
    /// `Some` while the camera is being opened.
    opener: Option<SourceOpener>,
    has_started: bool,
    menu_is_open: bool,
    /// The therapist's actions that wait for the game's next step.
    actions: Vec<Action>,
    /// The same for one player of a group, with their place.
    actions_for_one: Vec<(usize, Action)>,
    /// The game whose pictures the window has.
    pictured_game: Option<Arc<Package>>,
    /// The mistake in the script that is about to end the session.
    mistake: Option<String>,
    /// `Some` while the guide is trying a loudspeaker. The game is silent meanwhile.
    sound_check: Option<SoundCheck>,
    /// While there is a visit, it chooses the runner's game.
    visit: Option<Visit>,
    /// While there is a group, it plays in place of the runner's player, and has its own game.
    group: Option<ChosenGroup>,
}

/// A child who has been out of view for this long has left, and the next may have other limits.
/// Children duck out of view for a few seconds all the time, and the games wait 20 s for them.
const GONE_AFTER: Duration = Duration::from_secs(30);

impl LoopHooks for KioskHooks {
    fn before_step(
        &mut self,
        dt: Duration,
        runner: &mut Runner,
        controls: &Controls,
    ) -> Result<Flow> {
        if !self.has_started {
            self.has_started = true;
            self.use_device(runner.device.clone(), None, runner)?;
        }
        // The menu is read in real time, so a simulated day must not rush by behind it.
        if self.menu_is_open && runner.pace == Pace::Simulated {
            std::thread::sleep(dt);
        }
        if let Flow::Stop(reason) = self.obey_orders(runner)? {
            return Ok(Flow::Stop(reason));
        }
        self.follow_player(dt, runner);
        self.follow_group(dt, runner);
        self.poll_opener(runner);
        self.update_status(runner);
        if let Some(check) = &mut self.sound_check {
            check.advance(dt, &runner.device);
        }

        // A child in the middle of a session loses more by a restart than by a frozen picture. So
        // a window that has gone or hung counts only once the session is over.
        let in_session = runner.logbook.is_open();
        if controls.has_lost_window() && !in_session {
            bail!("the display has gone; start Playwall again");
        }
        let window_is_alive = controls.take_window_beat().unwrap_or(true) || in_session;
        self.watchdog
            .beat(dt, runner.people.is_responsive(), window_is_alive);

        self.time_left = self.time_left.map(|left| left.saturating_sub(dt));
        if self.time_left == Some(Duration::ZERO) {
            return Ok(Flow::Stop(QUIT));
        }
        Ok(Flow::Continue)
    }

    fn visit(&mut self) -> Option<&mut Visit> {
        self.visit.as_mut()
    }

    /// While the menu is open it takes every key. Otherwise it takes only those that open it.
    fn route(&mut self, input: Input, device: &Device, game: &Package) -> Option<Input> {
        let opens_menu = |key: &String| {
            device.menu_keys.contains(key) || opens_pause_card(key, device, Some(game))
        };
        let key = match input {
            Input::Pressed(key) if self.menu_is_open => Key::Named(key),
            Input::Typed(text) if self.menu_is_open => Key::Typed(text),
            Input::Pressed(key) if opens_menu(&key) => {
                self.open_menu();
                Key::Named(key)
            }
            Input::Pressed(key) => {
                if let Some(action) = device.action(&key) {
                    self.note_action(action);
                }
                return Some(Input::Pressed(key));
            }
            other => return Some(other),
        };
        self.channels.keys.try_send(key).ok();
        None
    }

    fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    fn take_actions_for_one(&mut self) -> Vec<(usize, Action)> {
        std::mem::take(&mut self.actions_for_one)
    }

    /// Goes on without the source, and opens it again.
    fn source_failed(&mut self, error: anyhow::Error, runner: &mut Runner) -> Result<()> {
        self.report_camera_trouble(&error);
        self.open_source(runner);
        Ok(())
    }

    fn after_step(&mut self, _: Duration, events: &[Logged], runner: &mut Runner) -> Flow {
        self.observe(events, runner);
        Flow::Continue
    }

    /// Shows a replay in the game's place, or the menu over it, or else the game with a badge.
    fn decorate(
        &mut self,
        mut view: View,
        speed: &str,
        runner: &Runner,
        controls: &Controls,
    ) -> View {
        let mut status = self.channels.status.lock();
        speed.clone_into(&mut status.speed);
        let shown_game = match (&status.replay, &self.group) {
            (Some((_, package)), _) => Some(package),
            (None, Some(group)) => Some(&group.game.package),
            (None, None) => self.package.as_ref(),
        };
        if let Some(package) = shown_game {
            let has_its_pictures = self
                .pictured_game
                .as_ref()
                .is_some_and(|pictured| Arc::ptr_eq(pictured, package));
            if !has_its_pictures {
                controls.set_pictures(package);
                self.pictured_game = Some(package.clone());
            }
        }
        if let Some((replay, _)) = &status.replay {
            return replay.clone();
        }
        if status.panel.is_some() {
            view.panel = status.panel.clone();
            view.photo = status.photo.clone();
            if let Some(check) = &self.sound_check {
                view.mouth = check.mouth();
            }
        } else {
            let remarks = view.scene.badge.take();
            view.scene.badge = Some(self.badge(remarks, &status, runner));
        }
        view
    }

    /// Waits until the menu's thread has stored the end of the last session. Otherwise the next
    /// start would take that session for a crash.
    fn finish(mut self: Box<Self>, events: &[Logged], runner: &Runner) -> Result<()> {
        self.report_sessions(events, runner);
        let GameChannels {
            keys, news, orders, ..
        } = self.channels;
        // The menu's thread ends when these close, and that closes `orders`.
        drop(keys);
        drop(news);
        let deadline = Instant::now() + Duration::from_secs(3);
        while orders.recv_deadline(deadline).is_ok() {}
        Ok(())
    }
}

impl KioskHooks {
    pub fn new(
        options: &Options,
        channels: GameChannels,
        data: &DataFolder,
        store: &Store,
    ) -> Self {
        Self {
            channels,
            data: data.clone(),
            store: store.clone(),
            watchdog: Watchdog::from_environment(),
            source: options.source.clone(),
            is_silent: options.headless || options.fast,
            time_left: options
                .hours
                .map(|hours| Duration::from_secs_f64(hours * 3600.0)),
            seeds: Seeds::starting_at(options.seed),
            package: None,
            played: None,
            is_kept: false,
            brief: Brief::default(),
            brief_for: None,
            therapist: None,
            empty_for: Duration::ZERO,
            opener: None,
            has_started: false,
            menu_is_open: false,
            actions: Vec::new(),
            actions_for_one: Vec::new(),
            pictured_game: None,
            mistake: None,
            sound_check: None,
            visit: None,
            group: None,
        }
    }

    /// Carries out every order that is waiting. It stops at an order to quit.
    fn obey_orders(&mut self, runner: &mut Runner) -> Result<Flow> {
        loop {
            match self.channels.orders.try_recv() {
                Ok(Order::Quit) => return Ok(Flow::Stop(QUIT)),
                Ok(order) => self.obey(order, runner)?,
                Err(TryRecvError::Empty) => return Ok(Flow::Continue),
                Err(TryRecvError::Disconnected) => {
                    bail!("the menu has stopped; start Playwall again")
                }
            }
        }
    }

    /// Puts the camera to use, if it has just been opened.
    fn poll_opener(&mut self, runner: &mut Runner) {
        let Some(opener) = &self.opener else { return };
        match opener.poll(runner.pace) {
            Some(Ok(people)) => {
                runner.people = people;
                self.opener = None;
                self.channels.status.lock().camera_trouble = None;
            }
            Some(Err(error)) => self.report_camera_trouble(&error),
            None => {}
        }
    }

    fn report_camera_trouble(&self, error: &anyhow::Error) {
        log::warn!("{error}");
        self.channels.status.lock().camera_trouble = Some(error.to_string());
    }

    /// Tells the menu what is seen and heard, and lets it read a waiting stick if no session is
    /// open.
    fn update_status(&mut self, runner: &Runner) {
        let mut status = self.channels.status.lock();
        status.in_session = runner.logbook.is_open() || self.visit.is_some();
        status.visit = self.visit.as_ref().map(Visit::progress);
        let places = 0..runner.game.player_count();
        status.has_joined.clear();
        status
            .has_joined
            .extend(places.map(|place| runner.game.has_joined(place)));
        let picture = runner.people.picture();
        status.frame = picture.map(|picture| picture.frame.clone());
        status.landmarks = picture.and_then(|picture| picture.landmarks.clone());
        status.microphone_db = runner.listener.as_ref().and_then(Listener::level_db);
        status.camera = runner.people.camera().cloned();
        status.player_m = runner.people.player_m();
        let can_read_stick = status.stick_is_waiting && !status.in_session && !self.menu_is_open;
        drop(status);
        if can_read_stick {
            self.open_menu();
            self.channels.keys.try_send(Key::StickCanBeRead).ok();
        }
    }

    /// Takes in what the game has just logged. When a session ends, the next gets a new game, and a
    /// group, or a child who was chosen for one session, becomes a guest.
    fn observe(&mut self, events: &[Logged], runner: &mut Runner) {
        if self.visit.is_some() {
            return self.observe_visit(events, runner);
        }
        let has_an_end = events
            .iter()
            .any(|line| matches!(line.event, Event::End { .. }));
        let has_ended = has_an_end && !runner.logbook.is_open();
        if has_ended && !self.is_kept && runner.player.child().is_some() {
            runner.player.become_guest();
            self.report_player(runner);
        }
        if has_ended {
            self.end_group(runner);
        }
        self.report_sessions(events, runner);
        if has_ended {
            // The menu's thread will soon send a new brief. Until then a kept child has the last
            // one, except that a demonstration or an assessment is for one session only.
            self.brief.mode = None;
            if runner.player.child().is_none() {
                self.brief = Brief::default();
                self.brief_for = None;
            }
            self.new_game(false, runner);
        }
    }

    /// The line in the corner of the screen: who is playing, then the game's own remarks, then
    /// ours.
    fn badge(&self, remarks: Option<String>, status: &Status, runner: &Runner) -> String {
        let who = match (&self.group, runner.player.child()) {
            (Some(group), _) => names_in(&group.game.group).join(", "),
            (None, Some(id)) => runner.game.profile().name.clone().unwrap_or(id.to_string()),
            (None, None) => guest_label(&runner.player).into(),
        };
        let mut parts = vec![who];
        parts.extend(remarks);
        if status.stick_is_waiting {
            parts.push(tr("The stick will be read after this session").into());
        }
        // A child at play is not shown the therapist's notices, unless the camera has stopped them.
        if !status.in_session || runner.people.has_failed() {
            let has_lost_camera = runner.people.has_failed() && self.opener.is_none();
            if has_lost_camera || status.camera_trouble.is_some() {
                parts.push(tr("No camera picture").into());
            } else {
                parts.extend(status.notice.clone());
            }
        }
        if !status.in_session {
            let menu_key = runner.device.menu_keys.first().map_or("", String::as_str);
            parts.push(tr_format!("Menu: {key}", key = menu_key));
        }
        parts.join(" · ")
    }

    /// Keeps play true to the child's file, whoever changes that, and drops their limits once they
    /// have left.
    fn follow_player(&mut self, dt: Duration, runner: &mut Runner) {
        if runner.player.is_stale(&self.data) {
            let mut must_end = runner.player.refresh(&self.data);
            // The runner's player has the limits of all the group, and so watches every file.
            if let Some(group) = &mut self.group {
                must_end = group.game.group.refresh(&self.data);
            }
            self.report_player(runner);
            if must_end && self.visit.is_some() {
                let events = self.stop_session(PROFILE_CHANGED, runner);
                self.observe(&events, runner);
            } else if must_end {
                let was_playing = runner.game.is_in_session();
                let events = runner.stop(PROFILE_CHANGED);
                self.report_sessions(&events, runner);
                self.new_game(was_playing, runner);
            }
        }
        let can_see = !runner.people.has_failed() && runner.people.view_trouble().is_none();
        let can_tell = can_see && !runner.game.is_paused();
        let is_chosen = runner.player.child().is_some() || self.group.is_some();
        if runner.game.sees_somebody() || is_chosen {
            self.empty_for = Duration::ZERO;
        } else if can_tell {
            self.empty_for += dt;
        }
        if self.empty_for >= GONE_AFTER
            && runner.player.limits_of().is_some()
            && !runner.logbook.is_open()
            && self.visit.is_none()
        {
            runner.player = Player::default();
            self.report_player(runner);
            self.new_game(false, runner);
        }
    }

    fn report_player(&mut self, runner: &Runner) {
        if runner.player.child().is_none() {
            self.is_kept = false;
        }
        let selection = Selection {
            player: runner.player.clone(),
            is_kept: self.is_kept,
            group: self.group.as_ref().map(|group| group.game.clone()),
        };
        self.channels.news.send(News::Player(selection.into())).ok();
    }

    /// Tells the menu's thread of sessions that begin and end.
    fn report_sessions(&mut self, events: &[Logged], runner: &Runner) {
        for line in events {
            let news = match &line.event {
                Event::Session => News::Began(runner.game.package().files.name.clone()),
                Event::End { .. } => News::Ended(self.mistake.take()),
                Event::Error { message } => {
                    self.mistake = Some(message.clone());
                    continue;
                }
                _ => continue,
            };
            self.channels.news.send(news).ok();
        }
    }

    fn open_menu(&mut self) {
        self.menu_is_open = true;
        self.actions.push(Action::Pause);
    }

    fn obey(&mut self, order: Order, runner: &mut Runner) -> Result<()> {
        match order {
            Order::Open => self.open_menu(),
            Order::Close => {
                self.menu_is_open = false;
                self.actions.push(Action::Resume);
            }
            Order::Perform(action) => {
                self.note_action(action);
                self.actions.push(action);
            }
            Order::PerformFor(place, action) => self.actions_for_one.push((place, action)),
            Order::SeatAnew => runner.people.seat_anew(),
            Order::Play(choice) => self.play(*choice, runner),
            Order::Visit(command) => {
                if let Some(visit) = &mut self.visit {
                    visit.command(command);
                }
            }
            Order::Brief(child, brief) => {
                self.brief = *brief;
                self.brief_for = child;
                // A session that has begun keeps its own, which is the one in its recording.
                if !runner.logbook.is_open() && self.visit.is_none() && self.group.is_none() {
                    runner.game.brief(self.brief_of(&runner.player));
                }
            }
            Order::Therapist(name) => {
                runner.logbook.header.details.therapist.clone_from(&name);
                self.therapist = name;
            }
            Order::UseDevice(device) => {
                self.use_device(*device, Some(runner.device.clone()), runner)?
            }
            Order::Language(translations) => translations.use_on_this_thread(),
            Order::Chime => runner
                .voice
                .play(&[Cue::Chime(Chime::Match)], runner.game.package()),
            Order::CheckSound(speaker, words) => self.check_sound(&speaker, &words, runner),
            Order::EndSoundCheck => {
                if self.sound_check.take().is_some() {
                    self.open_voice(runner);
                }
            }
            Order::Quit => {}
        }
        Ok(())
    }

    fn check_sound(&mut self, speaker: &str, words: &Words, runner: &mut Runner) {
        log::debug!("trying the loudspeaker {speaker}");
        if self.is_silent {
            return;
        }
        match &mut self.sound_check {
            Some(check) if check.speaker_id() == speaker => check.begin_again(),
            _ => {
                // Whatever holds a loudspeaker must let go of it first.
                runner.voice = Voice::timed();
                self.sound_check = None;
                self.sound_check = Some(SoundCheck::start(speaker, words, &self.store));
            }
        }
    }

    /// Ends any open session, and takes up what the therapist has chosen.
    fn play(&mut self, choice: Choice, runner: &mut Runner) {
        let is_therapists = choice.selection.is_some() || choice.invites_anew;
        if self.visit.is_some() && !is_therapists && choice.visit.is_none() {
            self.package = Some(choice.package);
            self.channels.news.send(News::ChoiceApplied).ok();
            return;
        }
        self.drop_visit(runner);
        let events = runner.stop("therapist");
        if let Some(selection) = choice.selection {
            runner.player = selection.player;
            self.is_kept = selection.is_kept;
            self.group = selection.group.map(|game| ChosenGroup::call(game, runner));
            self.empty_for = Duration::ZERO;
        }
        // The file may have changed while the menu was open.
        if runner.player.is_stale(&self.data) {
            runner.player.refresh(&self.data);
        }
        if let Some(group) = &mut self.group {
            group.game.group.refresh(&self.data);
        }
        self.report_player(runner);
        self.report_sessions(&events, runner);
        self.brief = choice.brief;
        self.brief_for = choice.brief_for;
        self.package = Some(choice.package);
        match choice.visit {
            Some(start) => self.begin_visit(start, runner),
            None => self.new_game(choice.invites_anew, runner),
        }
        self.channels.status.lock().visit = self.visit.as_ref().map(Visit::progress);
        self.channels.news.send(News::ChoiceApplied).ok();
    }

    /// Each session has a game and a seed of its own, so that nothing of one child is left for the
    /// next.
    fn new_game(&mut self, invites_anew: bool, runner: &mut Runner) {
        let Some(own_game) = &self.package else {
            return;
        };
        let seed = self.seeds.draw();
        let player = &runner.player;
        let wall = Memory::load(&self.data);
        let group = self.group.as_ref().map(|group| &group.game);
        let (chosen, language) = match group {
            Some(group) => (&group.package, Some(group.language.clone())),
            None => (own_game, player.profile().language),
        };
        let package = languages::speaking(chosen, language.as_deref(), wall.language(), &self.data);
        let has_same_lines = self.played.as_ref().is_some_and(|before| {
            before.hash == package.hash && before.files.built_in == package.files.built_in
        });
        self.played = Some(package.clone());
        let last = &runner.game;
        if let Some(group) = group {
            runner.game = last.succeeded_by_group(package, group.members(), seed, invites_anew);
            runner.logbook.set_group(group.group.attendees());
        } else {
            runner.game = last.succeeded_by(package, player.profile(), seed, invites_anew);
            runner.game.brief(self.brief_of(player));
            runner.logbook.set_group(Vec::new());
        }
        runner.logbook.header = LogHeader {
            child: player.child().cloned(),
            identity: player.identity().map(Into::into),
            source: runner.people.source().clone(),
            seed,
            details: Details {
                therapist: self.therapist.clone(),
                ..Details::default()
            },
            visit: None,
        };
        if !has_same_lines {
            self.open_voice(runner);
        }
        runner
            .voice
            .set_volume(runner.game.profile(), &runner.device);
    }

    /// One child's record must not shape another's session.
    fn brief_of(&self, player: &Player) -> Brief {
        if self.brief_for.as_ref() == player.child() {
            self.brief.clone()
        } else {
            Brief::default()
        }
    }

    fn use_device(
        &mut self,
        device: Device,
        before: Option<Device>,
        runner: &mut Runner,
    ) -> Result<()> {
        let is_new = |setting: fn(&Device) -> &String| {
            before
                .as_ref()
                .is_none_or(|before| setting(before) != setting(&device))
        };
        runner.device = device.clone();
        if is_new(|device| &device.source) {
            // One session is one source's, so that no simulated child's try is ever logged as a
            // real one's.
            let events = self.stop_session("therapist", runner);
            self.observe(&events, runner);
            self.open_source(runner);
        }
        if is_new(|device| &device.speaker) && before.is_some() {
            self.open_voice(runner);
        }
        if is_new(|device| &device.microphone) && !self.is_silent {
            runner.listener = None;
            if device.microphone != NO_MICROPHONE {
                let microphone =
                    SoundSource::Microphone(hearing::Microphone::start(&device.microphone)?);
                let listener = Listener::start(microphone, Pace::Real, &self.store, &runner.data)?;
                runner.listener = Some(listener);
            }
        }
        runner.voice.set_volume(runner.game.profile(), &device);
        Ok(())
    }

    fn open_source(&mut self, runner: &mut Runner) {
        let source = self
            .source
            .clone()
            .unwrap_or_else(|| runner.device.source());
        runner.people = PeopleSource::unopened(source.clone());
        runner.logbook.header.source = source.clone();
        self.opener = Some(SourceOpener::start(
            source,
            runner.pace,
            self.seeds.draw(),
            &self.data,
            &self.store,
        ));
    }

    fn open_voice(&self, runner: &mut Runner) {
        // The old voice must let go of the loudspeaker before the new one can open it.
        runner.voice = Voice::timed();
        if !self.is_silent && self.sound_check.is_none() {
            runner.voice = Voice::aloud(
                runner.game.package(),
                runner.game.profile(),
                &runner.device,
                &self.data,
                &self.store,
            );
        }
    }
}
