//! The first-start guide. It sets a new wall up, and the menu offers it again, whole or by the step.
//!
//! Each step returns `Ok` to go on, and [`Exit::Back`] to go back. No screen of it times out.

mod camera;
mod clicker;
mod clock;
mod keyboard;
mod language;
mod loudspeaker;
mod microphone;
mod placing;
mod time_zone;

use anyhow::Result;
use records::tr_format;
use records::translation::{tr, tr_message};

use super::Menu;
use super::page::{Page, as_strs};
use crate::channels::Order;
use crate::guide_step::GuideStep;
use crate::pin::Pin;
use crate::prompter::{Exit, beside_max, panel};
use crate::service::{self, StartSetting};
use crate::stick::plain_lines;

impl Menu {
    /// Decides, at the service's first start, whether this wall needs the guide. One that has a PIN
    /// was set up before there was a guide.
    pub(super) fn plan_guide(&mut self) {
        if !service::is_running() || self.memory.is_set_up || self.memory.guide_step.is_some() {
            return;
        }
        if self.has_pin() {
            self.mark_set_up();
        } else {
            self.remember_step(GuideStep::Language);
        }
    }

    pub(super) fn is_guide_due(&self) -> bool {
        service::is_running() && self.memory.guide_step.is_some()
    }

    /// Opens the guide as the kiosk starts, at the step where it was left.
    pub(super) fn resume_guide(&mut self) -> Result<()> {
        let step = self.memory.guide_step.unwrap_or(GuideStep::Language);
        self.prompter.key_reader.assume_clicker();
        // A wall that has been set up must start unattended. So it asks only once, and plays if
        // nobody answers.
        if self.memory.is_set_up && self.has_pin() {
            self.mark_set_up();
            self.unlock_to_resume()?;
        }
        self.without_timeouts(|menu| {
            if menu.has_pin() {
                menu.unlock_to_resume()?;
            }
            menu.go_through_guide(step, menu.memory.is_set_up)
        })
    }

    /// The menu's page for the guide.
    pub(super) fn show_guide_steps(&mut self) -> Result<()> {
        self.show_page(|_| {
            let mut page = Page::new(tr("First-start guide"), &[]);
            page.row(tr("Go through every step"), "", |menu| {
                menu.without_timeouts(|menu| menu.go_through_guide(GuideStep::Language, true))
            });
            for step in GuideStep::ALL {
                page.row(step.label(), "", move |menu| {
                    menu.without_timeouts(|menu| menu.show_step_alone(step))
                });
            }
            Ok(page)
        })
    }

    /// Runs `screens`, however long they take. If they were left alone for long, the menu closes
    /// afterwards, so that they are no way round the PIN.
    fn without_timeouts(&mut self, screens: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.prompter.is_patient = true;
        self.prompter.was_left_alone = false;
        let outcome = screens(self);
        self.prompter.is_patient = false;
        self.prompter.corner.clear();
        self.lock_if_left_alone();
        if !self.is_unlocked {
            return Err(Exit::Leave.into());
        }
        outcome
    }

    fn lock_if_left_alone(&mut self) {
        if std::mem::take(&mut self.prompter.was_left_alone) {
            self.is_unlocked = false;
        }
    }

    /// Call this before whatever a passer-by must not do. It asks for the PIN again if the guide
    /// has been left alone.
    fn check_pin_again(&mut self) -> Result<()> {
        self.lock_if_left_alone();
        if self.has_pin() {
            self.unlock()?;
        }
        Ok(())
    }

    /// A PIN whose file is damaged still counts.
    fn has_pin(&self) -> bool {
        !matches!(Pin::load(&self.data), Ok(None))
    }

    fn unlock_to_resume(&mut self) -> Result<()> {
        let lines = [tr(
            "Playwall has started again. The guide can carry on where it was.",
        )];
        let rows = [
            (tr("Carry on"), tr("asks for the PIN")),
            (tr("Leave it, and play"), ""),
        ];
        while !self.is_unlocked {
            match self
                .prompter
                .choose(panel(tr("Setting up is not finished"), &lines, rows))
            {
                Ok(0) => self.run_action(Self::unlock)?,
                Ok(_) => {
                    self.mark_set_up();
                    return Err(Exit::Leave.into());
                }
                Err(error) if Exit::is_back(&error) => {}
                Err(error) => return Err(error),
            }
        }
        self.prompter.was_left_alone = false;
        Ok(())
    }

    /// Shows `step` and those after it. With `can_leave`, going back from the first step leaves
    /// the guide.
    fn go_through_guide(&mut self, mut step: GuideStep, can_leave: bool) -> Result<()> {
        loop {
            self.remember_step(step);
            self.prompter.corner = tr_format!(
                "Step {number} of {total}",
                number = step.number(),
                total = GuideStep::ALL.len()
            );
            if !went_on(self.show_step(step, can_leave))? {
                match step.previous() {
                    Some(previous) => step = previous,
                    None if can_leave => {
                        self.mark_set_up();
                        return self.restart_if_needed(None);
                    }
                    None => {}
                }
            } else if let Some(next) = step.next() {
                // One restart serves the keyboard and the zone, and comes before any typing.
                if step != GuideStep::TimeZone || went_on(self.restart_if_needed(Some(next)))? {
                    step = next;
                }
            } else {
                self.mark_set_up();
                if went_on(self.show_last_screen())? {
                    return Err(Exit::Leave.into());
                }
            }
        }
    }

    fn show_step_alone(&mut self, step: GuideStep) -> Result<()> {
        self.show_step(step, true)?;
        if matches!(step, GuideStep::Keyboard | GuideStep::TimeZone) {
            self.restart_if_needed(None)?;
        }
        Ok(())
    }

    /// A step that fails can be tried again or skipped, so that nothing keeps a wall from playing.
    fn show_step(&mut self, step: GuideStep, can_leave: bool) -> Result<()> {
        loop {
            self.prompter.forget_rows();
            let outcome = match step {
                GuideStep::Language => self.ask_for_language(can_leave),
                GuideStep::Keyboard => self.ask_for_keyboard(),
                GuideStep::TimeZone => self.ask_for_time_zone(),
                GuideStep::Clock => self.check_clock(),
                GuideStep::Pin => self.set_up_pin(),
                GuideStep::Loudspeaker => self.find_loudspeaker(),
                GuideStep::Microphone => self.check_microphone(),
                GuideStep::Camera => self.check_camera(),
                GuideStep::PlayZone => self.check_play_zone(),
                GuideStep::Clicker => self.set_up_clicker(),
            };
            let lines = match outcome {
                Err(error) if !error.is::<Exit>() => plain_lines(&tr_message(&error.to_string())),
                other => return other,
            };
            let rows = [(tr("Try again"), ""), (tr("Skip"), "")];
            let failure = panel(tr("That did not work"), &as_strs(&lines), rows);
            if self.prompter.choose_or_back(failure)? == 1 {
                return Ok(());
            }
        }
    }

    fn set_up_pin(&mut self) -> Result<()> {
        if !self.has_pin() {
            self.choose_new_pin()?;
            self.prompter.was_left_alone = false;
            return Ok(());
        }
        let lines = [tr("It guards children's records and what is installed.")];
        let rows = [(tr("Keep it"), ""), (tr("Choose a new one"), "")];
        while self
            .prompter
            .choose_or_back(panel(tr("A PIN is set"), &lines, rows))?
            == 1
        {
            if went_on(self.check_pin_again().and_then(|()| self.choose_new_pin()))? {
                break;
            }
        }
        Ok(())
    }

    /// The screen of a step that only the service can carry out.
    fn leave_to_desktop(&mut self, step: GuideStep) -> Result<()> {
        let line = tr(
            "Playwall is not running as the wall's own service here, so the desktop's own \
             settings apply. Change this there.",
        );
        self.prompter
            .choose_or_back(panel(step.label(), &[line], [(tr("Next"), "")]))?;
        Ok(())
    }

    /// Quits if the keyboard or the time zone has changed, since systemd then starts Playwall with
    /// them. The guide opens again at `resume_at`.
    fn restart_if_needed(&mut self, resume_at: Option<GuideStep>) -> Result<()> {
        let awaits_restart = |setting: &StartSetting| setting.awaits_restart(&self.data);
        if !service::is_running() || !StartSetting::ALL.iter().any(awaits_restart) {
            return Ok(());
        }
        let mut lines = vec![tr(
            "Playwall must start again to use the new keyboard or time zone. The screen will go \
             dark for a moment. Leave everything switched on.",
        )];
        if self.prompter.status().in_session {
            lines.push(tr("The session that is paused will be ended and saved."));
        }
        let rows = [(tr("Start again now"), "")];
        self.prompter
            .choose_or_back(panel(tr("The screen will go dark"), &lines, rows))?;
        if let Some(step) = resume_at {
            self.remember_step(step);
        }
        self.prompter
            .show_busy(tr("Starting again"), tr("One moment."));
        self.end_open_session();
        self.prompter.order(Order::Quit);
        self.prompter.wait_for_the_end();
        Err(Exit::Leave.into())
    }

    fn show_last_screen(&mut self) -> Result<()> {
        self.prompter.corner.clear();
        let menu_advice = tr_format!(
            "{key} opens the menu. These steps are there again, under First-start guide.",
            key = self.device.menu_keys[0]
        );
        let lines = [
            tr("Max now invites whoever steps in front of him."),
            &menu_advice,
            tr(
                "If this wall replaces another, plug in the stick with its backup, and restore that.",
            ),
        ];
        let rows = [
            (tr("Play"), ""),
            (tr("Restore a backup"), tr("from a stick")),
        ];
        loop {
            self.prompter.forget_rows();
            if self.prompter.choose_or_back(beside_max(panel(
                tr("The wall is ready"),
                &lines,
                rows,
            )))? == 0
            {
                return Ok(());
            }
            self.run_action(|menu| {
                menu.check_pin_again()?;
                menu.restore()
            })?;
        }
    }

    fn remember_step(&mut self, step: GuideStep) {
        self.memory
            .update(&self.data, |memory| memory.guide_step = Some(step));
    }

    fn mark_set_up(&mut self) {
        self.memory.update(&self.data, |memory| {
            memory.is_set_up = true;
            memory.guide_step = None;
        });
    }
}

/// Whether a screen was finished. False if the therapist went back from it.
fn went_on(outcome: Result<()>) -> Result<bool> {
    Ok(unless_back(outcome)?.is_some())
}

/// A screen's answer, or `None` if the therapist went back from it.
fn unless_back<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Ok(answer) => Ok(Some(answer)),
        Err(error) if Exit::is_back(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use nets::Store;
    use records::DataFolder;
    use runner::device::Device;

    use super::*;
    use crate::channels::{self, Key};
    use crate::options::Options;

    /// Runs `screens` in an unlocked menu in which the guide has been left alone, with these `keys`
    /// waiting. Gives how the screens were left, and the title of the last one.
    fn left_alone(keys: &[&str], screens: fn(&mut Menu) -> Result<()>) -> (Exit, Option<String>) {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        Pin::set("2468", &data).unwrap();
        let options = Options {
            source: None,
            sticks: Some(folder.path().join("sticks")),
            window: false,
            headless: true,
            console: false,
            fast: false,
            hours: None,
            seed: None,
            import_children: |_, _, _, _| Ok(Vec::new()),
        };
        let (game, channels) = channels::connect();
        for &key in keys {
            game.keys.send(Key::Named(key.into())).unwrap();
        }
        drop(game);
        let store = Store::new(folder.path().join("models"));
        let mut menu = Menu::new(&options, channels, Device::default(), &data, &store).unwrap();
        menu.is_unlocked = true;
        let outcome = menu.without_timeouts(|menu| {
            menu.prompter.was_left_alone = true;
            screens(menu)
        });
        let last_panel = menu.prompter.status().panel.clone();
        let exit = outcome.unwrap_err().downcast().unwrap();
        (exit, last_panel.map(|panel| panel.title.clone()))
    }

    #[test]
    fn a_guide_that_was_left_alone_is_no_way_round_the_pin() {
        let (exit, _) = left_alone(&["ESCAPE"], Menu::set_up_pin);
        assert_eq!(exit, Exit::Leave, "going back must not lead to the menu");
        for screens in [Menu::set_up_pin, Menu::show_last_screen] {
            let (_, title) = left_alone(&["ARROWDOWN", "ENTER"], screens);
            assert_eq!(title.as_deref(), Some("PIN"));
        }
    }
}
