//! Finds out why a step cannot be done. It works back from what the step needs, to the first thing
//! that nothing can bring about.

use std::collections::BTreeMap;

use acta::{Diagnostic, Value, same_text};

use super::progress::{Progress, Stuck};
use super::wording::{capacity, list, more_room, quoted};
use crate::definition::task::{Fact, IN_HAND, MoveKind, Scene, Step, Task, Variable};
use crate::definition::{Definition, Family};
use crate::file::Action;

#[derive(Clone)]
struct Obstacle {
    cause: String,
    remedy: String,
}

struct Search<'a> {
    task: &'a Task,
    scene: &'a Scene,
    world: &'a Definition,
    progress: &'a Progress,
    step: &'a Step,
    /// What stands in the way of each fact that has been looked into.
    known: BTreeMap<Fact, Option<Obstacle>>,
}

/// The error for a task that cannot be finished.
pub(super) fn explain(stuck: &Stuck, task: &Task, world: &Definition) -> Diagnostic {
    let step = &task.steps[stuck.step];
    let mut search = Search {
        task,
        scene: &task.scene,
        world,
        progress: &stuck.progress,
        step,
        known: BTreeMap::new(),
    };
    let found = if stuck.is_waiting {
        search.in_order()
    } else {
        search.in_step(stuck.step)
    };
    let Obstacle { cause, remedy } = found.unwrap_or_else(|| Obstacle {
        cause: "no way to it can be found after the steps before it".into(),
        remedy: "move it earlier, or add furniture on which things can be put down".into(),
    });
    let message = format!("{} cannot be done: {cause}", quoted(&step.label));
    Diagnostic::error(step.place, message, remedy)
}

impl Search<'_> {
    /// The step waits for another, whose turn never comes.
    fn in_order(&self) -> Option<Obstacle> {
        let mut awaited = self.step.waits_for.iter();
        let &other = awaited.find(|&&other| self.progress.closed[other].is_none())?;
        let other = quoted(&self.task.steps[other].label);
        Some(Obstacle {
            cause: format!("it waits for {other}, which cannot come before it"),
            remedy: "the steps go round in a circle, so change their order, or take out a \
                     `NeededBy` or a \"target of\""
                .into(),
        })
    }

    fn in_step(&mut self, step: usize) -> Option<Obstacle> {
        let candidates = self.progress.candidates(self.task, step);
        if !candidates.is_empty() {
            return self.in_all(&candidates, Self::in_move);
        }
        let mut moves = self.step.moves.iter();
        let guard = moves.find_map(|&move_id| self.in_guards(move_id));
        guard.or_else(|| {
            Some(Obstacle {
                cause: "it cannot be done with the object that the earlier step used".into(),
                remedy: "name the object itself, in place of \"target of\" or \"tool of\"".into(),
            })
        })
    }

    /// The first move's obstacle, provided that each of the moves has one.
    fn in_all(
        &mut self,
        moves: &[usize],
        obstacle_in: fn(&mut Self, usize) -> Option<Obstacle>,
    ) -> Option<Obstacle> {
        let mut first = None;
        for &move_id in moves {
            let obstacle = obstacle_in(self, move_id)?;
            first = first.or(Some(obstacle));
        }
        first
    }

    fn in_move(&mut self, move_id: usize) -> Option<Obstacle> {
        let scene = self.scene;
        let action = &scene.moves[move_id];
        let unmet = action.needs.iter().find_map(|&fact| self.in_fact(fact));
        if unmet.is_some() || action.happens_by_itself() {
            return unmet;
        }
        if let Some(obstacle) = self.in_reaching(action.target) {
            return Some(obstacle);
        }
        match action.kind {
            MoveKind::Pick => self.in_freeing_hand(),
            MoveKind::Put => self
                .in_opening(action.target)
                .or_else(|| self.in_room(action.target)),
            MoveKind::Use | MoveKind::Happen(_) => None,
        }
    }

    /// The same for a move on the way to the step, which must also leave earlier steps done.
    fn in_helping_move(&mut self, move_id: usize) -> Option<Obstacle> {
        self.in_guards(move_id).or_else(|| self.in_move(move_id))
    }

    /// The move would undo a step that has to stay done.
    fn in_guards(&self, move_id: usize) -> Option<Obstacle> {
        let mut guarded = self.progress.guarded(self.task);
        let (earlier, _) = guarded.find(|&(_, fact)| self.scene.undoes(move_id, &[fact]))?;
        let earlier = &self.task.steps[earlier];
        let setting = if earlier.is_permanent {
            "Permanent"
        } else {
            "NeededBy"
        };
        let earlier = quoted(&earlier.label);
        Some(Obstacle {
            cause: format!("it would undo {earlier}, which has to stay done"),
            remedy: format!("take `{setting}` off that step, or swap the two"),
        })
    }

    fn in_fact(&mut self, fact: Fact) -> Option<Obstacle> {
        if self.progress.holds(fact) {
            return None;
        }
        if let Some(known) = self.known.get(&fact) {
            return known.clone();
        }
        // This entry ends the search if the fact turns out to need itself.
        self.known.insert(fact, None);
        let scene = self.scene;
        let giving: Vec<usize> = (0..scene.moves.len())
            .filter(|&move_id| scene.effects(move_id).any(|effect| effect == fact))
            .collect();
        let obstacle = if giving.is_empty() {
            Some(self.in_impossible(fact))
        } else {
            self.in_all(&giving, Self::in_helping_move)
        };
        self.known.insert(fact, obstacle.clone());
        obstacle
    }

    /// Says why no move of the scene makes a fact true.
    fn in_impossible(&self, (index, code): Fact) -> Obstacle {
        let Some(variable) = self.scene.variable_at(index) else {
            let object = &self.scene.objects[index].name;
            let place = match code {
                IN_HAND => "in the hand".to_owned(),
                holder => format!("at the {}", self.scene.objects[usize::from(holder)].name),
            };
            return Obstacle {
                cause: format!("it needs the {object} {place}, and no action does that"),
                remedy: format!("have the {object} start {place}"),
            };
        };
        let wanted = &variable.values[usize::from(code)];
        if let Some(obstacle) = self.in_missing_objects(variable, wanted) {
            return obstacle;
        }
        let object = &self.scene.objects[variable.object];
        if self.scene.start[index] == code
            && let Some(earlier) = self.progress.move_that_set(self.task, index)
        {
            let earlier = quoted(&self.scene.moves[earlier].say);
            let kind = &self.world.families[object.family].name;
            return Obstacle {
                cause: format!(
                    "the {} was used earlier, in {earlier}, and cannot be used again",
                    object.name
                ),
                remedy: format!("take a step out, or add another {kind} and use that here"),
            };
        }
        let Variable { name, values, .. } = variable;
        let first = values[0].literal();
        let wanted = wanted.literal();
        Obstacle {
            cause: format!(
                "the {} starts with {name} = {first}, and no action makes that {wanted}",
                object.name
            ),
            remedy: format!("give it the setting {name} = {wanted}"),
        }
    }

    /// An action of the library would give the variable the `wanted` value, but the scene lacks
    /// some object for it.
    fn in_missing_objects(&self, variable: &Variable, wanted: &Value) -> Option<Obstacle> {
        let families = self.world.families.iter();
        for owner in families.filter(|family| family.is_object(self.world)) {
            for action in &owner.actions {
                if !self.would_set(owner, action, variable, wanted) {
                    continue;
                }
                let missing = self.scene.missing_for(owner, action, self.world);
                if missing.is_empty() {
                    continue;
                }
                let missing = list(missing, "and");
                let tool = action.with.as_deref().unwrap_or_default();
                let words = action.say.replace("{target}", &owner.name);
                let words = quoted(&words.replace("{tool}", tool));
                return Some(Obstacle {
                    cause: format!("{words} has to come first, and that needs {missing}"),
                    remedy: format!("add {missing} to the scene"),
                });
            }
        }
        None
    }

    /// Whether an action of the family `owner` could give the variable the `wanted` value.
    fn would_set(
        &self,
        owner: &Family,
        action: &Action,
        variable: &Variable,
        wanted: &Value,
    ) -> bool {
        action.sets.iter().any(|(name, value)| {
            let (family, attribute) = match name.split_once('.') {
                None => (Some(&*owner.name), name.as_str()),
                Some(("with", attribute)) => (action.with.as_deref(), attribute),
                Some(("inside", attribute)) => (action.inside.as_deref(), attribute),
                Some((family, attribute)) => (Some(family), attribute),
            };
            let objects = self.scene.of_family(family.unwrap_or_default(), self.world);
            objects.contains(&variable.object)
                && same_text(attribute, &variable.name)
                && wanted.equals(&Value::from(value))
        })
    }

    fn in_reaching(&mut self, object: usize) -> Option<Obstacle> {
        let scene = self.scene;
        let state = &self.progress.state;
        let holders: Vec<usize> = scene.holders(state, object).collect();
        let outermost = holders.last().copied().unwrap_or(object);
        let panel = scene.objects[outermost].is_panel.then_some(outermost);
        if panel != self.step.panel {
            return Some(self.in_panels(object, panel));
        }
        if state[outermost] == IN_HAND {
            return self.in_freeing_hand();
        }
        holders
            .into_iter()
            .find_map(|holder| self.in_opening(holder))
    }

    /// The object is on `panel`, or in the room, and the step shows something else.
    fn in_panels(&self, object: usize, panel: Option<usize>) -> Obstacle {
        let object = &self.scene.objects[object].name;
        let Some(panel) = panel else {
            return Obstacle {
                cause: format!("the {object} is in the room, which a panel hides in this step"),
                remedy: "move the step out of `Panel`".into(),
            };
        };
        let panel = &self.scene.objects[panel].name;
        Obstacle {
            cause: format!("the {object} is on the {panel}, which is not shown in this step"),
            remedy: format!("put the step inside `Panel`, and choose the {panel} there"),
        }
    }

    fn in_opening(&mut self, holder: usize) -> Option<Obstacle> {
        let scene = self.scene;
        let (index, shut) = scene.objects[holder].shut?;
        if !self.progress.holds((index, shut)) {
            return None;
        }
        let values = &scene.variable_at(index)?.values;
        let open = values.iter().position(Value::is_true)?;
        self.in_fact((index, open as u8))
    }

    fn in_room(&self, holder: usize) -> Option<Obstacle> {
        if !self.scene.is_full(&self.progress.state, holder) {
            return None;
        }
        let holder = &self.scene.objects[holder];
        Some(Obstacle {
            cause: format!("{}, and is full by then", capacity(holder)),
            remedy: more_room(holder, self.world, "put fewer things there"),
        })
    }

    /// What keeps the child from putting down whatever is in their hand.
    fn in_freeing_hand(&self) -> Option<Obstacle> {
        let scene = self.scene;
        let state = &self.progress.state;
        let held = scene.carried(state)?;
        let name = &scene.objects[held].name;
        if !self.world.families[scene.objects[held].family].can_be_picked() {
            return Some(Obstacle {
                cause: format!(
                    "the hand is taken up by the {name}, which can never be put down, \
                     so nothing can be picked up"
                ),
                remedy: format!(
                    "keep the steps with the {name} in one task, and the carrying in another"
                ),
            });
        }
        let has_room = |action: usize| !scene.is_full(state, scene.moves[action].target);
        let mut moves = (0..scene.moves.len()).filter(|&move_id| {
            scene.moves[move_id].kind == MoveKind::Put && scene.moves[move_id].tool == Some(held)
        });
        match moves.find(|&move_id| has_room(move_id)) {
            Some(putting_down) => self.in_guards(putting_down),
            None => Some(Obstacle {
                cause: format!("the {name} is in the hand, and there is no room to put it down"),
                remedy: "add a piece of furniture, or take a thing out".into(),
            }),
        }
    }
}
