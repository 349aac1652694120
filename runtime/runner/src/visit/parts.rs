//! Begins and stops the parts of a visit, each with its game, its voice and its pictures.

use std::sync::Arc;

use game::{Action, Brief, Cue, GameFiles, Package, Profile};
use records::Reward;

use super::art::sticker_names;
use super::interludes::{self, add_file};
use super::keeper::Job;
use super::rewards::Show;
use super::state::{Part, Playing, Visit};
use crate::languages;
use crate::runner::Runner;
use crate::voice::Voice;

/// The name of a reward's song or film among the files of its interlude.
pub(super) const REWARD_SOUND: &str = "reward.m4a";
/// How long a favourite game is played as a reward.
const FAVOURITE_S: f64 = 120.0;
/// A session may run this much over its length, to let a try end.
const OVERRUN_S: f64 = 6.0;

impl Visit {
    /// The child's settings, as this visit has them.
    pub(super) fn profile(&self, runner: &Runner) -> Profile {
        let mut profile = runner.player.profile();
        (self.settings.adjust)(&mut profile);
        profile
    }

    /// Gives the runner the game for `part`. False if that part cannot be played.
    pub(super) fn begin_part(&mut self, part: Part, runner: &mut Runner) -> bool {
        let script = match &part {
            Part::Game(name) | Part::Favourite(name) => {
                let Some(game) = self.library.game(name).cloned() else {
                    return false;
                };
                self.begin_game(part, &game, runner);
                return true;
            }
            Part::Choice => return self.begin_choice(runner),
            Part::Reward(place) => return self.begin_reward(*place, runner),
            Part::Invitation => "invite",
            Part::Hello => "hello",
            Part::Announcement => "next",
            Part::Break => "break",
            Part::Rest => "rest",
            Part::Sticker => "sticker",
            Part::Goodbye => "goodbye",
        };
        if part == Part::Sticker {
            self.win_sticker();
        }
        let Some(package) = self.interlude(interludes::files(script), runner) else {
            return false;
        };
        self.play(part, package, runner);
        true
    }

    /// Stops the part that is being played. If a session is open, it ends for this `reason`.
    pub(super) fn stop_part(&mut self, reason: &str, runner: &mut Runner) {
        self.stop_interlude(runner);
        if self.set_aside.is_some() {
            self.return_to_game(runner);
        }
        if !self.is_in_interlude() {
            self.closing_events.extend(runner.stop(reason));
            self.cues.extend([Cue::StopSpeaking, Cue::StopMusic]);
        }
    }

    /// Does nothing if the runner's game is no interlude.
    pub(super) fn stop_interlude(&mut self, runner: &mut Runner) {
        if self.is_in_interlude() {
            runner.game.stop("stopped");
            self.now.show = None;
            self.cue(Cue::StopSpeaking, runner);
            self.cue(Cue::StopMusic, runner);
        }
    }

    /// Has the game wait while a reward is given. It takes no step meanwhile, so its log and its
    /// recording go on as if no time had passed.
    pub(super) fn set_game_aside(&mut self, runner: &mut Runner) {
        self.cue(Cue::StopMusic, runner);
        let between = Playing::new(Part::Sticker, self.now.package.clone());
        let playing = std::mem::replace(&mut self.now, between);
        self.set_aside = Some((runner.game.clone(), playing));
    }

    pub(super) fn return_to_game(&mut self, runner: &mut Runner) {
        let Some((game, playing)) = self.set_aside.take() else {
            return;
        };
        if runner.game.is_paused() {
            self.actions.push(Action::Pause);
        }
        runner.game = game;
        self.change_to(playing, runner);
        if let Some(music) = self.now.music.clone() {
            self.cue(music, runner);
        }
    }

    /// Plays a sound of the visit's own.
    pub(super) fn cue(&mut self, cue: Cue, runner: &mut Runner) {
        let cues = std::slice::from_ref(&cue);
        runner.voice.play(cues, runner.game.package());
        self.cues.push(cue);
    }

    fn begin_game(&mut self, part: Part, game: &Arc<Package>, runner: &mut Runner) {
        let profile = self.profile(runner);
        let mut length_s = match part {
            Part::Favourite(_) => FAVOURITE_S,
            _ => self.activity_left_s(),
        };
        if let Some(longest_min) = profile.longest_min {
            let longest_s = longest_min * 60.0;
            length_s = length_s.min((longest_s - OVERRUN_S).max(longest_s / 2.0));
        }
        let timed = Brief {
            length_s: Some(length_s),
            skips_invitation: true,
            offers_break: true,
            ..Brief::default()
        };
        let package = self.translated(game, runner);
        let seed = self.play(part, package.clone(), runner);
        let child = runner.player.child();
        let source = runner.people.source();
        let brief = runner.data.brief_under(
            Some(&profile),
            child,
            &package,
            source.is_simulated(),
            seed,
            timed.clone(),
        );
        let brief = brief.inspect_err(|error| log::warn!("{error}"));
        runner.game.brief(brief.unwrap_or(timed));
        let header = &mut runner.logbook.header;
        header.child = child.cloned();
        header.identity.clone_from(&self.identity);
        header.source = source.clone();
        header.seed = seed;
        header.visit = Some(self.place.id.clone());
    }

    fn begin_choice(&mut self, runner: &mut Runner) -> bool {
        let games = self.playable_games();
        let offer = |words: Vec<String>| {
            let package = self.interlude(interludes::choice(&words), runner)?;
            Some((package, words))
        };
        let by_number = offer(interludes::words_for(&games));
        // A name has no translation, so in another language it would turn the choice into English.
        let is_english = by_number.as_ref().is_some_and(|it| it.0.words.is_english());
        let by_name = is_english.then(|| offer(interludes::own_words_for(&games)));
        let Some((mut package, words)) = by_name.flatten().or(by_number) else {
            self.next_activity();
            return false;
        };
        // A bubble shows the picture that is named after its word, whatever the format of that.
        for (game, word) in games.iter().zip(&words) {
            add_file(
                &mut package,
                &format!("{word}.png"),
                self.library.cover(game),
            );
        }
        self.play(Part::Choice, package, runner);
        true
    }

    fn begin_reward(&mut self, place: usize, runner: &mut Runner) -> bool {
        let (reward, _) = &self.board.rewards[place];
        let (
            Reward::File {
                medium,
                file,
                seconds,
                ..
            },
            Some(identity),
        ) = (reward, &self.identity)
        else {
            return false;
        };
        let path = runner.data.reward_path(identity, file);
        let (show, sound) = match Show::open(&path, *medium, *seconds) {
            Ok(opened) => opened,
            Err(cause) => {
                log::warn!("one of the child's rewards cannot be played ({cause}); bring it again");
                return false;
            }
        };
        let Some(mut package) = self.interlude(interludes::files("reward"), runner) else {
            return false;
        };
        if let Some(sound) = sound {
            add_file(&mut package, REWARD_SOUND, sound);
        }
        self.play(Part::Reward(place), package, runner);
        self.now.show = Some(show);
        true
    }

    /// Puts a sticker in the album that its open page does not have.
    fn win_sticker(&mut self) {
        let mut names = sticker_names();
        let page = self.board.open_page();
        if page.len() < stage::VisitView::STICKERS_A_PAGE {
            names.retain(|name| !page.iter().any(|won| won == name));
        }
        // Seeds may come in a row, and stickers should not.
        let number = self.seeds.draw().wrapping_mul(7919) as usize;
        if let Some(place) = number.checked_rem(names.len()) {
            self.board.album.push(names[place].into());
            self.keep(Job::Sticker(names[place]));
        }
    }

    fn interlude(&self, files: GameFiles, runner: &Runner) -> Option<Arc<Package>> {
        let package = Arc::new(Package::check(files).package?);
        Some(self.translated(&package, runner))
    }

    fn translated(&self, package: &Arc<Package>, runner: &Runner) -> Arc<Package> {
        let language = self.profile(runner).language;
        let wall = &self.settings.wall_language;
        languages::speaking(package, language.as_deref(), wall, &runner.data)
    }

    /// Starts a game of `package`, and gives its seed.
    fn play(&mut self, part: Part, package: Arc<Package>, runner: &mut Runner) -> u64 {
        let seed = self.seeds.draw();
        let profile = self.profile(runner);
        runner.game = runner
            .game
            .succeeded_by(package.clone(), profile, seed, true);
        self.change_to(Playing::new(part, Some(package)), runner);
        seed
    }

    /// Fits the voice and the film to the runner's new game.
    fn change_to(&mut self, playing: Playing, runner: &mut Runner) {
        let before = std::mem::replace(&mut self.now, playing);
        self.has_just_changed = true;
        let Some(package) = &self.now.package else {
            return;
        };
        let profile = runner.game.profile();
        // Lines that may have the child's name in them are stored apart, so they need a voice that
        // knows it.
        let needs_new_voice = package.uses_childs_name()
            || before
                .package
                .is_none_or(|before| before.words.language != package.words.language);
        if let Some(film) = &mut runner.film {
            film.change_game(package, profile, needs_new_voice);
        }
        if needs_new_voice && self.settings.is_aloud {
            // The old voice must let go of the loudspeaker before the new one can open it.
            runner.voice = Voice::timed();
            let store = &self.settings.store;
            runner.voice = Voice::aloud(package, profile, &runner.device, &runner.data, store);
        } else {
            runner.voice.prepare(package);
            runner.voice.set_volume(profile, &runner.device);
        }
    }
}
