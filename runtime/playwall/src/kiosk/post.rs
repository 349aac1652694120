//! The kiosk's part in each step of the game: it carries out the menu's orders, and replaces what has failed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use crossbeam_channel::TryRecvError;
use game::{Action, Brief, Chime, Cue, Event, Logged, Package};
use nets::Store;
use records::{ChildId, DataFolder, Details};
use stage::{Input, View};

use super::link::{Choice, Key, Link, News, Order, Selection};
use super::pulse::Pulse;
use crate::cli::Kiosk;
use crate::device::{Device, NO_MICROPHONE};
use crate::eyes::{Eyes, Opener, Pace, SourceName};
use crate::player::{PROFILE_CHANGED, Player};
use crate::seeds::Seeds;
use crate::session::{About, Controls, Listener, Session, Source, Voice};

pub struct Post {
    link: Link,
    data: DataFolder,
    store: Store,
    pulse: Pulse,
    /// It stands above the one in the settings.
    source: Option<SourceName>,
    is_silent: bool,
    time_left: Option<Duration>,
    seeds: Seeds,
    /// `None` until the menu has said what to play.
    package: Option<Arc<Package>>,
    /// The child stays chosen when their session ends.
    is_kept: bool,
    /// What the next session takes from a child's record, and whose that is.
    brief: (Option<ChildId>, Brief),
    therapist: Option<String>,
    /// How long the camera has shown an empty room.
    empty_for: Duration,
    opener: Option<Opener>,
    has_started: bool,
    menu_is_open: bool,
    /// For the game's next step.
    actions: Vec<Action>,
    /// The game whose pictures the window has.
    pictured: Option<Arc<Package>>,
    mistake: Option<String>,
}

/// A child who has been out of view for this long has left, and the next may have other limits. Children duck out of
/// view for a few seconds all the time, and the games wait 20 s for them.
const GONE_AFTER: Duration = Duration::from_secs(30);

impl Post {
    pub(super) fn new(args: &Kiosk, link: Link, data: &DataFolder, store: &Store) -> Self {
        Self {
            link,
            data: data.clone(),
            store: store.clone(),
            pulse: Pulse::from_environment(),
            source: args.source.clone(),
            is_silent: args.headless || args.fast,
            time_left: args
                .hours
                .map(|hours| Duration::from_secs_f64(hours * 3600.0)),
            seeds: Seeds::starting_at(args.seed),
            package: None,
            is_kept: false,
            brief: Default::default(),
            therapist: None,
            empty_for: Duration::ZERO,
            opener: None,
            has_started: false,
            menu_is_open: false,
            actions: Vec::new(),
            pictured: None,
            mistake: None,
        }
    }

    /// Does what is due before a step of `dt`. False once the kiosk should end.
    pub fn prepare(
        &mut self,
        dt: Duration,
        session: &mut Session,
        controls: &Controls,
    ) -> Result<bool> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.use_device(session.device.clone(), None, session)?;
        }
        // The menu is read in real time, so a simulated day must not rush by behind it.
        if self.menu_is_open && session.pace == Pace::Simulated {
            std::thread::sleep(dt);
        }
        loop {
            match self.link.orders.try_recv() {
                Ok(Order::Quit) => return Ok(false),
                Ok(order) => self.obey(order, session)?,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    bail!("the menu has stopped; start Playwall again")
                }
            }
        }
        self.follow_player(dt, session);
        let is_open = session.logbook.is_open();
        let mut notes = self.link.board.notes();
        match self
            .opener
            .as_ref()
            .and_then(|opener| opener.poll(session.pace))
        {
            Some(Ok(eyes)) => {
                (session.eyes, self.opener, notes.camera_trouble) = (eyes, None, None)
            }
            Some(Err(error)) => {
                log::warn!("{error}");
                notes.camera_trouble = Some(error.to_string());
            }
            None => {}
        }
        notes.in_session = is_open;
        notes.frame = session.eyes.picture().map(|picture| picture.frame.clone());
        notes.player_m = session.eyes.player_m();
        let is_turn = notes.wants_turn && !is_open && !self.menu_is_open;
        drop(notes);
        if is_turn {
            self.open_menu();
            self.link.keys.try_send(Key::Turn).ok();
        }
        // A child in the middle of a session loses more by a restart than by a picture that has stopped.
        if controls.has_lost_window() && !is_open {
            bail!("the display has gone; start Playwall again");
        }
        self.pulse.beat(
            dt,
            session.eyes.is_responsive(),
            controls.take_window_beat().unwrap_or(true) || is_open,
        );
        self.time_left = self.time_left.map(|left| left.saturating_sub(dt));
        Ok(self.time_left != Some(Duration::ZERO))
    }

    /// Passes `input` on to the menu if it is the menu's, and otherwise gives it back.
    pub fn route(&mut self, input: Input, device: &Device) -> Option<Input> {
        let key = match input {
            Input::Pressed(key) if self.menu_is_open => Key::Named(key),
            Input::Typed(text) if self.menu_is_open => Key::Typed(text),
            Input::Pressed(key)
                if device.menu_keys.contains(&key)
                    || device.pause_keys.contains(&key)
                    || key == "ESCAPE" =>
            {
                self.open_menu();
                Key::Named(key)
            }
            other => return Some(other),
        };
        self.link.keys.try_send(key).ok();
        None
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    /// Goes on without the eyes that have failed, and opens them again.
    pub fn lose_eyes(&mut self, error: &anyhow::Error, session: &mut Session) {
        log::warn!("{error}");
        self.link.board.notes().camera_trouble = Some(error.to_string());
        self.open_eyes(session);
    }

    /// Takes in what the game has just logged. A child who is not kept becomes a guest when their session ends.
    pub fn observe(&mut self, events: &[Logged], session: &mut Session) {
        let has_ended = events
            .iter()
            .any(|line| matches!(line.event, Event::End { .. }))
            && !session.logbook.is_open();
        if has_ended && !self.is_kept && session.player.child().is_some() {
            session.player.become_guest();
            self.tell_player(session);
        }
        self.tell(events, session);
        if has_ended {
            // Until the menu's thread has a new brief, a kept child has the last, but for a demonstration or an assessment.
            self.brief.1.mode = None;
            if session.player.child().is_none() {
                self.brief = Default::default();
            }
            self.new_game(false, session);
        }
    }

    /// Keeps play true to the child's file, whoever changes that, and drops their limits once they have left.
    fn follow_player(&mut self, dt: Duration, session: &mut Session) {
        if session.player.is_stale(&self.data) {
            let must_end = session.player.refresh(&self.data);
            self.tell_player(session);
            if must_end {
                let was_playing = session.game.is_in_session();
                let events = session.stop(PROFILE_CHANGED);
                self.tell(&events, session);
                self.new_game(was_playing, session);
            }
        }
        let can_tell = !session.eyes.has_failed() && !session.game.is_paused();
        if session.game.sees_somebody() || session.player.child().is_some() {
            self.empty_for = Duration::ZERO;
        } else if can_tell {
            self.empty_for += dt;
        }
        if self.empty_for >= GONE_AFTER
            && session.player.limits_of().is_some()
            && !session.logbook.is_open()
        {
            session.player = Player::default();
            self.tell_player(session);
            self.new_game(false, session);
        }
    }

    fn tell_player(&mut self, session: &Session) {
        self.is_kept &= session.player.child().is_some();
        let selection = Selection {
            player: session.player.clone(),
            is_kept: self.is_kept,
        };
        self.link.news.send(News::Player(selection.into())).ok();
    }

    /// What the screen shows, given the game's own `view`.
    pub fn dress(
        &mut self,
        mut view: View,
        speed: &str,
        session: &Session,
        controls: &Controls,
    ) -> View {
        let mut notes = self.link.board.notes();
        speed.clone_into(&mut notes.speed);
        let package = notes
            .replay
            .as_ref()
            .map(|(_, package)| package)
            .or(self.package.as_ref());
        if let Some(package) = package.filter(|it| {
            !self
                .pictured
                .as_ref()
                .is_some_and(|shown| Arc::ptr_eq(shown, it))
        }) {
            controls.set_pictures(package);
            self.pictured = Some(package.clone());
        }
        if let Some((replay, _)) = &notes.replay {
            return replay.clone();
        } else if notes.panel.is_some() {
            return View {
                panel: notes.panel.clone(),
                photo: notes.photo.clone(),
                ..view
            };
        }
        let who = match (session.player.child(), session.player.limits_of()) {
            (Some(id), _) => session
                .game
                .profile()
                .name
                .clone()
                .unwrap_or(id.to_string()),
            (None, Some(_)) => "Guest, with the last child's limits".into(),
            (None, None) => "Guest".into(),
        };
        let menu_key = session.device.menu_keys.first().map_or("", String::as_str);
        let trouble = if session.eyes.has_failed() && self.opener.is_none()
            || notes.camera_trouble.is_some()
        {
            Some("No camera picture")
        } else {
            notes.notice.as_deref()
        };
        let parts = [
            Some(who),
            view.scene.badge.take(),
            notes
                .wants_turn
                .then(|| "The stick will be read after this session".into()),
            trouble
                .filter(|_| !notes.in_session || session.eyes.has_failed())
                .map(Into::into),
            (!notes.in_session).then(|| format!("Menu: {menu_key}")),
        ];
        view.scene.badge = Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        view
    }

    /// Passes on the last `events`, and waits until the menu's thread has stored them, or they would pass for a crash.
    pub fn finish(mut self, events: &[Logged], session: &Session) {
        self.tell(events, session);
        let Link {
            keys, news, orders, ..
        } = self.link;
        drop((keys, news));
        let deadline = Instant::now() + Duration::from_secs(3);
        while orders.recv_deadline(deadline).is_ok() {}
    }

    /// Tells the menu's thread of sessions that begin and end.
    fn tell(&mut self, events: &[Logged], session: &Session) {
        for line in events {
            let news = match &line.event {
                Event::Session => News::Began(session.game.package().files.name.clone()),
                Event::End { .. } => News::Ended(self.mistake.take()),
                Event::Error { message } => {
                    self.mistake = Some(message.clone());
                    continue;
                }
                _ => continue,
            };
            self.link.news.send(news).ok();
        }
    }

    fn open_menu(&mut self) {
        self.menu_is_open = true;
        self.actions.push(Action::Pause);
    }

    fn obey(&mut self, order: Order, session: &mut Session) -> Result<()> {
        match order {
            Order::Open => self.open_menu(),
            Order::Close => {
                self.menu_is_open = false;
                self.actions.push(Action::Resume);
            }
            Order::Act(action) => self.actions.push(action),
            Order::Play(choice) => self.play(*choice, session),
            Order::Brief(child, brief) => {
                self.brief = (child, *brief);
                // A session that has begun keeps its own, which is the one in its recording.
                if !session.logbook.is_open() {
                    session.game.brief(self.brief_of(&session.player));
                }
            }
            Order::Therapist(name) => {
                session.logbook.about.details.therapist.clone_from(&name);
                self.therapist = name;
            }
            Order::Use(device) => {
                self.use_device(*device, Some(session.device.clone()), session)?
            }
            Order::Chime => session
                .voice
                .play(&[Cue::Chime(Chime::Match)], session.game.package()),
            Order::Quit => {}
        }
        Ok(())
    }

    /// Ends any open session, and takes up what the therapist has chosen.
    fn play(&mut self, choice: Choice, session: &mut Session) {
        let events = session.stop("therapist");
        if let Some(Selection { player, is_kept }) = choice.selection {
            session.player = player;
            self.is_kept = is_kept;
            self.empty_for = Duration::ZERO;
        }
        // The file may have changed while the menu was open.
        if session.player.is_stale(&self.data) {
            session.player.refresh(&self.data);
        }
        self.tell_player(session);
        self.tell(&events, session);
        self.brief = (choice.brief_for, choice.brief);
        let is_same_game = self
            .package
            .as_ref()
            .is_some_and(|before| before.hash == choice.package.hash);
        self.package = Some(choice.package);
        self.new_game(choice.invites_anew, session);
        if !is_same_game {
            self.open_voice(session);
        }
        self.link.news.send(News::Playing).ok();
    }

    /// Each session has a game and a seed of its own, so that nothing of one child is left for the next.
    fn new_game(&mut self, invites_anew: bool, session: &mut Session) {
        let Some(package) = self.package.clone() else {
            return;
        };
        let seed = self.seeds.next();
        let player = &session.player;
        session.game = session
            .game
            .succeeded_by(package, player.profile(), seed, invites_anew);
        session.game.brief(self.brief_of(player));
        session.logbook.about = About {
            child: player.child().cloned(),
            identity: player.identity().map(Into::into),
            source: session.eyes.source().clone(),
            seed,
            details: Details {
                therapist: self.therapist.clone(),
                ..Details::default()
            },
        };
        session
            .voice
            .set_volume(session.game.profile(), &session.device);
    }

    /// One child's record must not shape another's session.
    fn brief_of(&self, player: &Player) -> Brief {
        let (child, brief) = &self.brief;
        if child.as_ref() == player.child() {
            brief.clone()
        } else {
            Brief::default()
        }
    }

    fn use_device(
        &mut self,
        device: Device,
        before: Option<Device>,
        session: &mut Session,
    ) -> Result<()> {
        let is_new = |setting: fn(&Device) -> &String| {
            before
                .as_ref()
                .is_none_or(|before| setting(before) != setting(&device))
        };
        session.device = device.clone();
        if is_new(|it| &it.source) {
            // One session is one source's, so that no simulated child's try is ever logged as a real one's.
            let events = session.stop("therapist");
            self.observe(&events, session);
            self.open_eyes(session);
        }
        if is_new(|it| &it.speaker) && before.is_some() {
            self.open_voice(session);
        }
        if is_new(|it| &it.microphone) && !self.is_silent {
            session.listener = None;
            if device.microphone != NO_MICROPHONE {
                let microphone =
                    Source::Microphone(hearing::Microphone::start(&device.microphone)?);
                session.listener = Some(Listener::start(microphone, Pace::Real, &self.store)?);
            }
        }
        session.voice.set_volume(session.game.profile(), &device);
        Ok(())
    }

    fn open_eyes(&mut self, session: &mut Session) {
        let source = self
            .source
            .clone()
            .unwrap_or_else(|| session.device.source());
        (session.eyes, session.logbook.about.source) =
            (Eyes::blind(source.clone()), source.clone());
        self.opener = Some(Opener::start(
            source,
            session.pace,
            self.seeds.next(),
            &self.data,
            &self.store,
        ));
    }

    fn open_voice(&self, session: &mut Session) {
        // The old one must let go of the device first.
        session.voice = Voice::timed();
        if !self.is_silent {
            session.voice = Voice::aloud(
                session.game.package(),
                session.game.profile(),
                &session.device,
                &self.store,
            );
        }
    }
}
