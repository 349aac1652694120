//! One tick: every update, then one interaction for each thing, then the messages, and then
//! movement.
//!
//! As in a world's ACTA, `me` is the acting thing and `it` is the target. Both are indexes into the
//! world's things. `does` is the ID of an interaction.

use acta::{Diagnostic, Span, Value};

use super::actor::Actor;
use super::{MAX_WORK, Message, Report, World};
use crate::definition::{Definition, Row, SPEED, look_up};
use crate::{MAX_THINGS, Problem};

/// For each thing, so many messages are delivered in a tick. The rest wait for the next tick.
const MESSAGES_PER_THING: usize = 8;
const MAX_REPORTS: usize = 1000;
/// A player who has not reached their choice in so many ticks acts from where they are, so that the
/// child is not kept waiting.
const MAX_WALK_TICKS: u64 = 70;

impl World {
    /// Moves time on by [`TICK`](crate::TICK). After a problem the rest of the tick is left undone.
    pub fn tick(&mut self, definition: &Definition) -> Result<(), Problem> {
        self.tally.work = 0;
        self.tally.done.resize(definition.interactions.len(), 0);
        self.index.refresh(&self.things, definition);
        if self.ticks == 0 {
            self.deliver(definition, MAX_THINGS)?;
        }
        self.ticks += 1;
        let count = self.things.len();
        // One buffer serves every search in this tick.
        let mut near = Vec::new();
        for me in 0..count {
            for &does in &definition.families[self.things[me].family].updates {
                self.attempt(definition, does, me, None, &Value::Null)?;
            }
        }
        let player = definition
            .player
            .and_then(|placement| self.index_of(self.placed[placement]));
        // Who goes first changes, so that no thing always wins a race.
        let first = self.chance.below(count);
        for me in (first..count).chain(0..first) {
            if self.things[me].is_present() && self.things[me].busy_until <= self.ticks {
                self.take_turn(definition, me, player == Some(me), &mut near)?;
            }
        }
        self.find_collisions(definition, &mut near);
        self.deliver(definition, MESSAGES_PER_THING * count + 100)?;
        self.move_all(definition);
        self.choosable.clear();
        if let Some(player) = player {
            self.find_choosable(definition, player)?;
        }
        self.remove_gone(definition);
        let excess = self.reports.len().saturating_sub(MAX_REPORTS);
        self.reports.drain(..excess);
        Ok(())
    }

    /// Does the interaction of the highest priority that can be done, to the nearest target that
    /// allows it.
    fn take_turn(
        &mut self,
        definition: &Definition,
        me: usize,
        is_player: bool,
        near: &mut Vec<(f32, usize)>,
    ) -> Result<(), Problem> {
        if is_player && self.pursue_choice(definition, me)? {
            return Ok(());
        }
        let rows = &definition.families[self.things[me].family].rows;
        let have_same_rank =
            |a: &Row, b: &Row| a.priority == b.priority && a.in_passing == b.in_passing;
        for equals in rows.chunk_by(have_same_rank) {
            // Rows of the same rank are tried in a ring, from a random one.
            let first = if equals.len() > 1 {
                self.chance.below(equals.len())
            } else {
                0
            };
            let (before, after) = equals.split_at(first);
            for row in after.iter().chain(before) {
                // What the player does to other things is for the child to choose.
                if is_player && row.target.is_some() && !row.in_passing {
                    continue;
                }
                if self.try_row(definition, row, me, near)? && !row.in_passing {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Does a row's interaction if it can be done, and returns whether it was. A row that is done
    /// in passing is done to every target in reach, and its result is of no use to the caller.
    fn try_row(
        &mut self,
        definition: &Definition,
        row: &Row,
        me: usize,
        near: &mut Vec<(f32, usize)>,
    ) -> Result<bool, Problem> {
        let Some(target) = row.target else {
            return self.attempt(definition, row.does, me, None, &Value::Null);
        };
        let interaction = &definition.interactions[row.does];
        let mut actor = self.actor(definition, me, None, &Value::Null);
        if !actor.holds(&interaction.trigger)? {
            return Ok(false);
        }
        self.tally.work += self.index.near(
            &self.things,
            definition.size,
            target,
            (self.things[me].at, row.distance),
            near,
        );
        self.check_work(definition, row.does)?;
        for &(_, it) in near.iter() {
            if it == me || !self.things[it].is_present() {
                continue;
            }
            let mut actor = self.actor(definition, me, Some(it), &Value::Null);
            if actor.holds(&interaction.condition)? {
                self.act(definition, row.does, me, Some(it), &Value::Null)?;
                if !row.in_passing {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Has the player go to the thing that the child chose, and act on it. Returns false if there
    /// is no choice to pursue.
    fn pursue_choice(&mut self, definition: &Definition, me: usize) -> Result<bool, Problem> {
        let Some((chosen, since)) = self.choice.take() else {
            return Ok(false);
        };
        let Some(it) = self.index_of(chosen) else {
            return Ok(false);
        };
        let Some(row) = self.row_for(definition, me, it)? else {
            return Ok(false);
        };
        let there = self.things[it].at;
        let is_too_far = self.things[me].at.distance(there) > row.distance;
        let can_move = self.things[me].number(SPEED) > 0.0;
        if is_too_far && can_move && self.ticks < since + MAX_WALK_TICKS {
            self.set_off(definition, me, there);
            self.choice = Some((chosen, since));
        } else {
            self.things[me].route.clear();
            self.act(definition, row.does, me, Some(it), &Value::Null)?;
        }
        Ok(true)
    }

    /// The row by which `me` would act on `it`, at whatever distance.
    fn row_for<'a>(
        &mut self,
        definition: &'a Definition,
        me: usize,
        it: usize,
    ) -> Result<Option<&'a Row>, Problem> {
        if it == me || !self.things[it].is_present() {
            return Ok(None);
        }
        let source_family = &definition.families[self.things[me].family];
        let target_family = &definition.families[self.things[it].family];
        for row in &source_family.rows {
            let fits =
                !row.in_passing && row.target.is_some_and(|wanted| target_family.is_a(wanted));
            if fits && self.is_possible(definition, row.does, me, Some(it), &Value::Null)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn find_choosable(&mut self, definition: &Definition, player: usize) -> Result<(), Problem> {
        for it in 0..self.things.len() {
            let id = self.things[it].id;
            if self.choice.is_none_or(|(chosen, _)| chosen != id)
                && self.row_for(definition, player, it)?.is_some()
            {
                self.choosable.push(id);
            }
        }
        Ok(())
    }

    /// Delivers at most so many messages. What another thing sends to the player is also reported
    /// to the game's script.
    fn deliver(&mut self, definition: &Definition, most: usize) -> Result<(), Problem> {
        let player = definition.player.map(|placement| self.placed[placement]);
        for _ in 0..most {
            let Some(Message {
                to,
                from,
                name,
                value,
            }) = self.messages.pop_front()
            else {
                break;
            };
            let Some(me) = self.index_of(to) else {
                continue;
            };
            // A sender that has vanished in this tick can still be asked what it was.
            let it = from.and_then(|id| self.index_even_if_gone(id));
            let reactions = look_up(
                &definition.families[self.things[me].family].reactions,
                name.as_text().unwrap_or_default(),
            );
            for does in reactions.unwrap_or_default() {
                self.attempt(definition, does, me, it, &value)?;
            }
            if player == Some(to) && from.is_some() {
                self.reports.push_back(Report { event: name, value });
            }
        }
        Ok(())
    }

    /// Removes the things that have vanished, and counts them in the tally.
    fn remove_gone(&mut self, definition: &Definition) {
        for thing in self.things.iter().filter(|thing| thing.is_gone) {
            let (count, ticks, walked) = self
                .tally
                .gone
                .entry(thing.family(definition).into())
                .or_default();
            *count += 1;
            *ticks += self.ticks - thing.born;
            *walked += thing.walked;
        }
        self.things.retain(|thing| !thing.is_gone);
    }

    /// Does an interaction if its trigger and condition hold, and returns whether they did.
    fn attempt(
        &mut self,
        definition: &Definition,
        does: usize,
        me: usize,
        it: Option<usize>,
        message: &Value,
    ) -> Result<bool, Problem> {
        let is_possible =
            !self.things[me].is_gone && self.is_possible(definition, does, me, it, message)?;
        if is_possible {
            self.act(definition, does, me, it, message)?;
        }
        Ok(is_possible)
    }

    fn is_possible(
        &mut self,
        definition: &Definition,
        does: usize,
        me: usize,
        it: Option<usize>,
        message: &Value,
    ) -> Result<bool, Problem> {
        self.check_work(definition, does)?;
        let interaction = &definition.interactions[does];
        let mut actor = self.actor(definition, me, it, message);
        Ok(actor.holds(&interaction.trigger)? && actor.holds(&interaction.condition)?)
    }

    fn act(
        &mut self,
        definition: &Definition,
        does: usize,
        me: usize,
        it: Option<usize>,
        message: &Value,
    ) -> Result<(), Problem> {
        self.tally.done[does] += 1;
        let actions = &definition.interactions[does].actions;
        let mut actor = self.actor(definition, me, it, message);
        let result = actions.compiled.run(&[], &mut actor);
        result.map_err(|diagnostic| actions.problem(diagnostic))
    }

    fn actor<'a>(
        &'a mut self,
        definition: &'a Definition,
        me: usize,
        it: Option<usize>,
        message: &'a Value,
    ) -> Actor<'a> {
        self.tally.work += 1;
        Actor {
            world: self,
            definition,
            me,
            it,
            message,
        }
    }

    /// Fails once the tick has done too much work. The problem is placed at the interaction `does`.
    fn check_work(&self, definition: &Definition, does: usize) -> Result<(), Problem> {
        if self.tally.work <= MAX_WORK {
            return Ok(());
        }
        let message =
            "this world is too crowded: one tick would look at more than 4,000,000 things";
        let remedy = "have fewer things, more room, or shorter distances in the matrix";
        let diagnostic = Diagnostic::error(Span::default(), message, remedy);
        Err(definition.interactions[does].actions.problem(diagnostic))
    }
}
