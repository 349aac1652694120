//! Giving a child a visit or a plan that has come on a stick.

use anyhow::{Result, anyhow, bail};
use game::plan::Plan;
use pack::programme::Programme;
use records::translation::tr;
use records::{ChildId, tr_format};
use runner::player::Player;
use runner::visit::cover;
use stage::Detail;

use super::details::ListDetails;
use super::wording;
use crate::channels::Selection;
use crate::menu::Menu;
use crate::menu::page::{Page, as_strs};
use crate::menu::sticks::Installed;
use crate::prompter::{Exit, panel};
use crate::stick::{FoundGame, FoundProgramme, StickContents, goals_of};

impl Menu {
    /// Adds a row for each plan and each visit on a stick.
    pub(in crate::menu) fn add_programme_rows<'a>(
        &self,
        page: &mut Page<'a>,
        contents: &'a StickContents,
        installed: &'a Installed,
    ) {
        let mut lists = ListDetails::new(&self.data);
        for files in contents.games.iter().filter_map(FoundGame::new_files) {
            lists.use_cover(&files.name, cover(files));
        }
        for found in &contents.programmes {
            let name = &found.name;
            let (label, length, detail) = match &found.programme {
                Programme::Plan(plan) => (
                    tr_format!("Give a child the plan {name}", name),
                    wording::minutes(f64::from(plan.length_s) / 60.0),
                    Detail::pictured(lists.cover(&plan.game), describe(plan)),
                ),
                Programme::Visit(list) => (
                    tr_format!("Give a child the visit {name}", name),
                    wording::total(&list.activities),
                    with_first_picture(lists.of_list(&list.activities, None)),
                ),
            };
            page.row(label, length, move |menu| {
                let id = menu.choose_receiver(found)?;
                menu.install(contents.games_brought_by(found), installed)?;
                menu.give(found, &id)
            });
            page.detail(detail);
        }
        for broken in &contents.broken_programmes {
            page.row(&broken.place, tr("cannot be used"), move |_| {
                Err(anyhow!("{}", broken.problem))
            });
        }
    }

    /// Asks whom `found` is for, and whether it may replace what they have.
    fn choose_receiver(&mut self, found: &FoundProgramme) -> Result<ChildId> {
        self.unlock()?;
        if self.visitors().is_empty() {
            bail!(tr(
                "there is no child to give it to; add one under Children and goals"
            ));
        }
        let title = match found.programme {
            Programme::Plan(_) => tr("Whose plan?"),
            Programme::Visit(_) => tr("Whose visit?"),
        };
        let id = self.pick_visitor(title)?;
        let child = self.data.existing_child(&id)?;
        let present = match &found.programme {
            Programme::Plan(plan) if child.plans.contains_key(&plan.game) => {
                tr_format!("They have a plan for {game} already.", game = plan.game)
            }
            Programme::Visit(_) if !child.visit.activities.is_empty() => {
                let list = wording::summary(&child.visit.activities);
                tr_format!("They have a list already: {list}.", list)
            }
            _ => return Ok(id),
        };
        let who = self.child_label(&id);
        self.prompter
            .confirm(&found.name, &[&who, &present], tr("Yes, replace it"))?;
        Ok(id)
    }

    /// Stores `found` as the child's own, says what their limits change, and offers to play it.
    fn give(&mut self, found: &FoundProgramme, id: &ChildId) -> Result<()> {
        let remarks = found.give(id, &self.author(), &self.data)?;
        let who = self.child_label(id);
        let (outcome, start) = match &found.programme {
            Programme::Plan(plan) => (
                tr_format!(
                    "Each session of {game} for {who} now has a new plan with these goals.",
                    game = plan.game,
                    who
                ),
                tr("Play this plan"),
            ),
            Programme::Visit(_) => (
                tr_format!("{who} now has this visit.", who),
                tr("Start this visit"),
            ),
        };
        let mut lines = vec![outcome.as_str()];
        lines.extend(as_strs(&remarks));
        self.prompter
            .choose_or_back(panel(tr("Done"), &lines, [(start, "")]))?;
        match &found.programme {
            Programme::Plan(plan) => self.play_plan(plan, id),
            Programme::Visit(_) => self.offer_visit(id),
        }
    }

    /// Closes the menu, and plays `plan` beat for beat. If the child's limits rule any of it out,
    /// they get a new plan with its goals.
    fn play_plan(&mut self, plan: &Plan, id: &ChildId) -> Result<()> {
        let player = Player::named(Some(id), &self.data)?;
        let profile = player.profile();
        self.choose_game(&plan.game)?;
        let beats = self.package.beats_for(&profile);
        let has_suited_beats = beats.is_ok_and(|beats| plan.fits(&plan.game, &beats).is_ok());
        let longest_s = 60.0 * profile.longest_min.unwrap_or(f64::INFINITY);
        let suits = has_suited_beats && f64::from(plan.length_s) <= longest_s;
        self.next_session = game::Brief {
            plan: suits.then(|| plan.clone()),
            ..Default::default()
        };
        self.next_session_child = Some(id.clone());
        self.new_selection = Some(Selection::once(player));
        Err(Exit::Leave.into())
    }
}

/// Gives a list's row the picture of its first activity. Beside rows that have pictures, a list's
/// own are shown only if its row has one too.
fn with_first_picture(detail: Detail) -> Detail {
    let first = detail.strip.first().cloned();
    Detail {
        strip: detail.strip,
        ..Detail::pictured(first, detail.text)
    }
}

fn describe(plan: &Plan) -> String {
    tr_format!(
        "A plan for {game}: {goals}.",
        game = plan.game,
        goals = goals_of(plan)
    )
}
