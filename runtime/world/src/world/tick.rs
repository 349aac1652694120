//! One tick: every update, then one interaction for each thing, then the messages, and then movement.

use acta::{Diagnostic, Span, Value};

use super::actor::Actor;
use super::{Message, Report, World};
use crate::definition::{Definition, Row, SPEED, look_up};
use crate::{MAX_THINGS, Problem};

/// A tick that looks at more things than this, or runs more pieces of ACTA, would freeze the game.
pub(super) const MOST_WORK: usize = 4_000_000;
/// For each thing, so many messages are delivered in a tick, and the rest in the next.
const MESSAGES_EACH: usize = 8;
const MOST_REPORTS: usize = 1000;
/// A player who has not got to their choice in so many ticks acts from where they are. A child must not be kept waiting.
const LONGEST_WALK: u64 = 70;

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
        let (count, mut near) = (self.things.len(), Vec::new());
        for me in 0..count {
            for &does in &definition.families[self.things[me].family].updates {
                self.attempt(definition, does, me, None, &Value::Null)?;
            }
        }
        let player = definition
            .player
            .and_then(|placement| self.place_of(self.placed[placement]));
        // Who goes first changes, so that no thing always wins a race.
        let first = self.chance.below(count);
        for me in (first..count).chain(0..first) {
            if self.things[me].is_there() && self.things[me].busy_until <= self.ticks {
                self.take_turn(definition, me, player == Some(me), &mut near)?;
            }
        }
        self.find_collisions(definition, &mut near);
        self.deliver(definition, MESSAGES_EACH * count + 100)?;
        self.move_all(definition);
        self.choosable.clear();
        player
            .into_iter()
            .try_for_each(|player| self.find_choosable(definition, player))?;
        self.sweep(definition);
        self.reports
            .drain(..self.reports.len().saturating_sub(MOST_REPORTS));
        Ok(())
    }

    /// The first interaction by priority that can be done is done, to the nearest target that allows it.
    fn take_turn(
        &mut self,
        definition: &Definition,
        me: usize,
        is_player: bool,
        near: &mut Vec<(f32, usize)>,
    ) -> Result<(), Problem> {
        if is_player && self.obey_letterbox(definition, me)? {
            return Ok(());
        }
        let rows = &definition.families[self.things[me].family].rows;
        for equals in rows.chunk_by(|a, b| (a.priority, a.in_passing) == (b.priority, b.in_passing))
        {
            let (before, after) = equals.split_at(if equals.len() > 1 {
                self.chance.below(equals.len())
            } else {
                0
            });
            // What the player does to other things is for the child to choose.
            for row in after
                .iter()
                .chain(before)
                .filter(|row| !is_player || row.target.is_none() || row.in_passing)
            {
                if self.try_row(definition, row, me, near)? && !row.in_passing {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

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
        if !self
            .actor(definition, me, None, &Value::Null)
            .holds(&interaction.trigger)?
        {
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
        for &(_, it) in near.iter().filter(|found| found.1 != me) {
            if self.things[it].is_there()
                && self
                    .actor(definition, me, Some(it), &Value::Null)
                    .holds(&interaction.condition)?
            {
                self.act(definition, row.does, me, Some(it), &Value::Null)?;
                if !row.in_passing {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Goes to the chosen thing, and acts on it. False if there is none.
    fn obey_letterbox(&mut self, definition: &Definition, me: usize) -> Result<bool, Problem> {
        let Some((chosen, since)) = self.choice.take() else {
            return Ok(false);
        };
        let Some(it) = self.place_of(chosen) else {
            return Ok(false);
        };
        let Some(row) = self.row_for(definition, me, it)? else {
            return Ok(false);
        };
        let (at, there) = (self.things[me].at, self.things[it].at);
        if at.distance(there) > row.distance
            && self.things[me].number(SPEED) > 0.0
            && self.ticks < since + LONGEST_WALK
        {
            self.set_off(definition, me, there);
            self.choice = Some((chosen, since));
        } else {
            self.things[me].route.clear();
            self.act(definition, row.does, me, Some(it), &Value::Null)?;
        }
        Ok(true)
    }

    /// What `me` would do to `it`, however far off.
    fn row_for<'a>(
        &mut self,
        definition: &'a Definition,
        me: usize,
        it: usize,
    ) -> Result<Option<&'a Row>, Problem> {
        let [mine, its] = [me, it].map(|place| &definition.families[self.things[place].family]);
        let is_open = it != me && self.things[it].is_there();
        for row in mine.rows.iter().filter(|row| {
            is_open && !row.in_passing && row.target.is_some_and(|it| its.lineage.contains(&it))
        }) {
            if self.is_possible(definition, row.does, me, Some(it), &Value::Null)? {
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
            let Some(me) = self.place_of(to) else {
                continue;
            };
            // One that has vanished in this tick can still be asked what it was.
            let it =
                from.and_then(|id| self.things.binary_search_by_key(&id, |thing| thing.id).ok());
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

    /// Takes away what has vanished.
    fn sweep(&mut self, definition: &Definition) {
        for thing in self.things.iter().filter(|thing| thing.is_gone) {
            let (count, ticks, walked) = self
                .tally
                .gone
                .entry(thing.family(definition).into())
                .or_default();
            (*count, *ticks, *walked) = (
                *count + 1,
                *ticks + self.ticks - thing.born,
                *walked + thing.walked,
            );
        }
        self.things.retain(|thing| !thing.is_gone);
    }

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
        let (interaction, mut actor) = (
            &definition.interactions[does],
            self.actor(definition, me, it, message),
        );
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
        actions
            .compiled
            .run(&[], &mut self.actor(definition, me, it, message))
            .map_err(|it| actions.problem(it))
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

    fn check_work(&self, definition: &Definition, does: usize) -> Result<(), Problem> {
        if self.tally.work <= MOST_WORK {
            return Ok(());
        }
        let message =
            "this world is too crowded: one tick would look at more than 4,000,000 things";
        let remedy = "have fewer things, more room, or shorter distances in the matrix";
        Err(definition.interactions[does]
            .actions
            .problem(Diagnostic::error(Span::default(), message, remedy)))
    }
}
