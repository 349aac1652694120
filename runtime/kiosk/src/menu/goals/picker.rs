//! Asks for one part of a goal. The goal's sentence follows the cursor.

use anyhow::Result;
use game::{Profile, content};
use jiff::ToSpan;
use jiff::civil::Date;
use records::report::words::capital;
use records::translation::tr;
use records::{Goal, Measure, calendar, tr_format};
use stage::{Detail, Panel};

use super::part::Part;
use super::record::Record;
use super::{choices, templates_for};
use crate::menu::{Menu, catalogue, games};
use crate::prompter::panel;

/// A goal as it is stored, with what decides how it may be changed.
pub struct Editing<'a> {
    pub goal: Goal,
    pub profile: Profile,
    pub record: &'a Record,
}

/// How many months are on offer for a date.
const MONTHS: usize = 25;

impl Editing<'_> {
    /// Whether `choice` may be offered. A goal that the child's limits rule out as it is may take
    /// more than one change to mend, so then they hide nothing.
    fn allows(&self, choice: &Goal) -> bool {
        let suits = choice.suits(&self.profile) || !self.goal.suits(&self.profile);
        suits && choice.check().is_ok()
    }
}

impl Menu {
    /// Asks for `part`, and gives the goal as it then is.
    pub(super) fn pick_part(&mut self, editing: &Editing, part: Part) -> Result<Goal> {
        let Editing {
            goal,
            profile,
            record,
        } = editing;
        let goals = match part {
            Part::Measure => choices::measures(goal, &templates_for(profile, record), profile),
            Part::About => self.subjects(goal),
            Part::Side => choices::sides(goal),
            Part::Target => choices::targets(goal),
            Part::Lean => choices::leans(goal),
            Part::Help => choices::helps(goal),
            Part::Days => choices::days(goal),
            Part::InARow => choices::runs(goal),
            Part::Game => self.games_to_name(goal, profile),
            Part::Scale => choices::scales(goal),
            Part::Probe => choices::probes(goal),
            Part::Baseline => return self.pick_baseline(editing),
            Part::Date | Part::FirstDay => return self.pick_date(editing, part),
        };
        let mut advice = part.meaning().to_owned();
        if part == Part::Target {
            advice = format!("{advice}\n{}", record_in_words(editing));
        }
        let mut options = labelled(part, goals);
        // A command may have given the goal something that is not on offer.
        if !options.iter().any(|(_, choice)| choice == goal) {
            options.insert(0, (part.value(goal), goal.clone()));
        }
        self.pick_goal(editing, part.label(), &advice, options)
    }

    /// Asks for one of those `options` that are allowed. Each is a label and a goal.
    pub(super) fn pick_goal(
        &mut self,
        editing: &Editing,
        title: &str,
        advice: &str,
        options: Vec<(String, Goal)>,
    ) -> Result<Goal> {
        let mut list = panel(title, &[], []);
        let mut goals = Vec::new();
        for (label, goal) in options {
            if editing.allows(&goal) {
                let mark = if goal == editing.goal { tr("now") } else { "" };
                list.rows.push((label, mark.into()));
                list.details.push(Detail::explained(advice));
                goals.push(goal);
            }
        }
        let present = goals.iter().position(|goal| *goal == editing.goal);
        self.prompter.start_at(title, present.unwrap_or(0));
        let row = self.choose_by_sentence(list, &goals)?;
        Ok(goals.swap_remove(row))
    }

    /// Shows `list`, which has a row for each of `goals`, under the sentence of the selected one.
    pub(super) fn choose_by_sentence(&mut self, list: Panel, goals: &[Goal]) -> Result<usize> {
        self.prompter.choose_live_or_back(list, &mut |list| {
            if let Some(goal) = goals.get(list.selected) {
                list.lines = vec![goal.sentence()];
            }
            Ok(())
        })
    }

    fn pick_baseline(&mut self, editing: &Editing) -> Result<Goal> {
        let Editing { goal, record, .. } = editing;
        let mut options = labelled(Part::Baseline, choices::baselines(goal));
        if let Some(latest) = record.latest(goal) {
            let label = tr_format!(
                "What the record shows: {value}",
                value = goal.measure.format(latest)
            );
            let from_record = Goal {
                baseline: Some(latest),
                ..goal.clone()
            };
            options.insert(1, (label, from_record));
        }
        let advice = format!("{}\n{}", Part::Baseline.meaning(), record_in_words(editing));
        self.pick_goal(editing, Part::Baseline.label(), &advice, options)
    }

    /// Asks for a month, and then for a day of it. The goal's date lies ahead, and its first day
    /// behind.
    fn pick_date(&mut self, editing: &Editing, part: Part) -> Result<Goal> {
        let today = editing.record.today;
        let is_ahead = part == Part::Date;
        let date_in = |goal: &Goal| if is_ahead { goal.by } else { goal.from };
        let with_date = |date: Option<Date>| {
            let mut goal = editing.goal.clone();
            if is_ahead {
                goal.by = date;
            } else {
                goal.from = date;
            }
            goal
        };

        let present = date_in(&editing.goal);
        let mut months = labelled(part, vec![with_date(None)]);
        let step = if is_ahead { 1.month() } else { -1.month() };
        for first in today.first_of_month().series(step).take(MONTHS) {
            let day = match present {
                Some(day) if day.first_of_month() == first => day,
                _ if is_ahead => first.last_of_month(),
                _ => first,
            };
            let month = capital(calendar::month(first.month()));
            months.push((format!("{month} {}", first.year()), with_date(Some(day))));
        }
        let in_month = self.pick_goal(editing, part.label(), part.meaning(), months)?;
        let Some(day) = date_in(&in_month) else {
            return Ok(in_month);
        };
        let days = choices::days_in_month_of(day)
            .filter(|day| !is_ahead || *day >= today)
            .map(|day| (capital(&calendar::long_date(day)), with_date(Some(day))));
        self.pick_goal(editing, tr("Which day?"), part.meaning(), days.collect())
    }

    /// The postures on offer are those of the goal's game, or else those of the wall's.
    fn subjects(&self, goal: &Goal) -> Vec<Goal> {
        let own = goal.game.as_ref().map(|name| games::load(name, &self.data));
        let package = own.and_then(Result::ok).unwrap_or(self.package.clone());
        choices::subjects(goal, &package.library)
    }

    /// A body is measured in every game, and any game can be won. The other measures need a game
    /// that asks for them, which one of the clinic's own may do.
    fn games_to_name(&self, goal: &Goal, profile: &Profile) -> Vec<Goal> {
        let in_any_game = Goal {
            game: None,
            ..goal.clone()
        };
        let is_about_a_whole_game =
            goal.measure == Measure::Success && goal.postures.is_empty() && goal.kind.is_none();
        let mut names = vec![None];
        for game in catalogue::list(profile, &self.data) {
            let can_measure = is_about_a_whole_game
                || goal.measure.is_of_the_body()
                || in_any_game.is_measured_by(&game.name);
            let is_on_offer = can_measure && content::alias(&game.name).is_none();
            if game.trouble().is_none() && (game.is_installed || is_on_offer) {
                names.push(Some(game.name));
            }
        }
        choices::varied(goal, names, |goal, name| goal.game = name)
    }
}

fn labelled(part: Part, goals: Vec<Goal>) -> Vec<(String, Goal)> {
    goals
        .into_iter()
        .map(|goal| (part.value(&goal), goal))
        .collect()
}

fn record_in_words(Editing { goal, record, .. }: &Editing) -> String {
    match record.latest(goal) {
        Some(value) => tr_format!(
            "The child's record shows {value} on the latest days.",
            value = goal.measure.format(value)
        ),
        None => tr("The child's record has nothing on this yet.").into(),
    }
}
