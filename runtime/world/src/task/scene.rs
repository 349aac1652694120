//! Checking a task's scene: its objects, where they stand, and every move that they allow.

use acta::{Diagnostic, Value, fold, same_text};
use glam::{Vec2, vec2};

use super::text::{COMMENT, Node};
use super::{Fact, IN_HAND, Kind, Move, Object, STANDING, Scene, Variable};
use crate::definition::{Definition, Family, Placement};
use crate::file::{Action, Values};

const MOST_OBJECTS: usize = 40;
const MOST_MOVES: usize = 2000;
/// A variable's place in a state holds this while its value is none that an action names.
pub(super) const OTHER: u8 = 253;
const OWN_SETTINGS: [&str; 4] = ["Is", "In", "X", "Y"];
const HAND: &str = "hand";
/// The floor's height, in metres.
const FLOOR_M: f32 = 0.4;

impl Family {
    pub(super) fn get(&self, world: &Definition, attribute: &str) -> Value {
        world
            .attribute(attribute)
            .ok()
            .and_then(|id| self.slots[id])
            .map(|slot| self.values[slot].clone())
            .unwrap_or_default()
    }

    /// It has a width, so it can stand in a scene.
    pub(super) fn is_object(&self, world: &Definition) -> bool {
        self.get(world, "width").is_true()
    }
}

impl Scene {
    pub fn check(node: &Node, world: &mut Definition) -> Result<Self, Diagnostic> {
        node.has_shape(0, true, &[], "Scene { Object \"table\"; }")?;
        let lines: Vec<&Node> = node
            .inside
            .iter()
            .flatten()
            .filter(|it| it.word != COMMENT)
            .collect();
        if lines.len() > MOST_OBJECTS {
            return Err(node.error(
                format!("a scene has at most {MOST_OBJECTS} objects"),
                "take some out",
            ));
        }
        let mut scene = Self::default();
        lines
            .iter()
            .try_for_each(|line| scene.add_object(line, world))?;
        lines
            .iter()
            .enumerate()
            .try_for_each(|(object, line)| scene.put_away(object, line))?;
        scene.lay_out(&lines, world)?;
        for target in 0..scene.objects.len() {
            if let Some(shut) = scene.fact(target, "open", &false.into(), world) {
                scene.objects[target].shut = Some(shut);
            }
            world.families[scene.objects[target].family]
                .actions
                .iter()
                .for_each(|action| scene.add_moves(target, action, world));
            if scene.moves.len() > MOST_MOVES {
                return Err(node.error(
                    format!("these objects allow more than {MOST_MOVES} actions"),
                    "take some out",
                ));
            }
        }
        Ok(scene)
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.objects.iter().position(|it| same_text(&it.name, name))
    }

    /// The objects of the family of this name.
    pub fn of_family(&self, name: &str, world: &Definition) -> Vec<usize> {
        let is_one = |it: &usize| {
            world.family(name).is_ok_and(|family| {
                world.families[self.objects[*it].family]
                    .lineage
                    .contains(&family)
            })
        };
        (0..self.objects.len()).filter(is_one).collect()
    }

    fn add_object(&mut self, line: &Node, world: &mut Definition) -> Result<(), Diagnostic> {
        let example = "Object \"cup\" with: In = \"table\";";
        let Some(name) = line
            .texts
            .first()
            .map(|it| it.trim())
            .filter(|it| line.is("Object") && !it.is_empty())
        else {
            return Err(line.error(
                "a scene holds only objects",
                format!("write one like this: {example}"),
            ));
        };
        let kind = line.text("Is")?.unwrap_or(name.into());
        let library = world
            .families
            .iter()
            .filter(|it| it.is_object(world))
            .map(|it| &*it.name);
        let family = world
            .family(&kind)
            .ok()
            .filter(|&it| world.families[it].is_object(world));
        let family = family.ok_or_else(|| {
            line.unknown(
                format!("the library has no object called \"{kind}\""),
                &kind,
                library,
            )
        })?;
        let of = &world.families[family];
        let own = world
            .attributes
            .iter()
            .filter(|it| of.slots[*it.1].is_some())
            .map(|it| &**it.0);
        line.has_shape(
            1,
            false,
            &own.chain(OWN_SETTINGS).collect::<Vec<_>>(),
            example,
        )?;
        if self.named(name).is_some() || same_text(name, HAND) || name.contains(',') {
            return Err(line.error(
                format!("\"{name}\" cannot name this object"),
                format!(
                    "give it a name that no other has: Object \"big {kind}\" with: Is = \"{kind}\""
                ),
            ));
        }
        let mut values = of.values.clone();
        for (attribute, value) in &line.settings {
            world
                .attribute(attribute)
                .ok()
                .and_then(|id| of.slots[id])
                .inspect(|&slot| values[slot] = value.into());
        }
        self.objects.push(Object {
            name: name.into(),
            family,
            placement: world.placements.len(),
            at: Vec2::ZERO,
            places: of.places.clone(),
            contents_scale: of.get(world, "contents_scale").as_number().unwrap_or(1.0) as f32,
            shut: None,
            is_panel: of.get(world, "is_panel").is_true(),
            is_key: of.get(world, "is_key").is_true(),
        });
        self.start.push(STANDING);
        world.placements.push(Placement {
            family,
            name: None,
            at: Some(Vec2::ZERO),
            count: 1,
            values,
        });
        Ok(())
    }

    fn put_away(&mut self, object: usize, line: &Node) -> Result<(), Diagnostic> {
        let Some(name) = line.text("In")? else {
            return Ok(());
        };
        let holders = self
            .objects
            .iter()
            .filter(|it| !it.places.is_empty())
            .map(|it| &*it.name);
        let (place, room) = match self
            .named(&name)
            .filter(|&it| !self.objects[it].places.is_empty())
        {
            Some(holder)
                if self
                    .holders(&self.start, holder)
                    .chain([holder])
                    .any(|it| it == object) =>
            {
                return Err(line.error("this would be inside itself", "put it in something else"));
            }
            Some(holder) => (holder as u8, self.objects[holder].places.len()),
            None if same_text(&name, HAND) => (IN_HAND, 1),
            None => {
                return Err(line.unknown(
                    format!("the scene has no \"{name}\" that things can be in"),
                    &name,
                    holders,
                ));
            }
        };
        if self.start.iter().filter(|&&it| it == place).count() >= room {
            return Err(line.error(
                format!("the {name} is full: it has room for {room}"),
                "put this somewhere else",
            ));
        }
        self.start[object] = place;
        Ok(())
    }

    /// What stands on the floor makes one row, and what hangs on the wall another.
    fn lay_out(&mut self, lines: &[&Node], world: &Definition) -> Result<(), Diagnostic> {
        let get = |it: &Object, attribute| world.families[it.family].get(world, attribute);
        let measure = |it: &Object, attribute| get(it, attribute).as_number().unwrap_or(0.0) as f32;
        for on_wall in [false, true] {
            let is_in_row = |at: &usize| {
                self.start[*at] == STANDING
                    && !self.objects[*at].is_panel
                    && get(&self.objects[*at], "on_wall").is_true() == on_wall
            };
            let row: Vec<usize> = (0..self.objects.len()).filter(is_in_row).collect();
            let gap = (world.size.x
                - row
                    .iter()
                    .map(|&it| measure(&self.objects[it], "width"))
                    .sum::<f32>())
                / (row.len() + 1) as f32;
            let mut x = 0.0;
            for &at in &row {
                let (line, object) = (lines[at], &mut self.objects[at]);
                if world.families[object.family]
                    .actions
                    .iter()
                    .any(|it| it.picks)
                {
                    return Err(line.error(
                        format!("the {} has nowhere to be", object.name),
                        "say what it is in or on, as in: with: In = \"table\"",
                    ));
                } else if gap < -0.01 {
                    return Err(line.error(
                        "the room is not wide enough for all of this furniture",
                        "take a piece out",
                    ));
                }
                let (width, height) = (
                    measure(object, "width"),
                    FLOOR_M + measure(object, "height"),
                );
                x += gap + width;
                let [own_x, own_y] = [
                    line.number("X", 0.0..=world.size.x.into())?,
                    line.number("Y", 0.0..=world.size.y.into())?,
                ];
                object.at = vec2(
                    own_x.map_or(x - width / 2.0, |it| it as f32),
                    own_y.map_or(height, |it| it as f32),
                );
            }
        }
        self.objects
            .iter_mut()
            .filter(|it| it.is_panel)
            .for_each(|it| it.at = world.size / 2.0);
        Ok(())
    }

    /// Adds `action` once for each tool and holder that fits. One that names an object that is not here is left out.
    fn add_moves(&mut self, target: usize, action: &Action, world: &Definition) {
        let among = |family: &Option<String>| {
            family.as_ref().map_or(vec![None], |it| {
                self.of_family(it, world)
                    .into_iter()
                    .filter(|&it| it != target)
                    .map(Some)
                    .collect()
            })
        };
        let (tools, holders) = (among(&action.with), among(&action.inside));
        for (&tool, &holder) in tools
            .iter()
            .flat_map(|tool| holders.iter().map(move |holder| (tool, holder)))
        {
            let [needs, sets] = [&action.needs, &action.sets]
                .map(|values| self.facts(values, [Some(target), tool, holder], world));
            let (Some(mut needs), Some(mut sets)) = (needs, sets) else {
                continue;
            };
            needs.extend(
                tool.map(|it| (it, IN_HAND))
                    .into_iter()
                    .chain(holder.map(|it| (target, it as u8))),
            );
            let (kind, carried) = match (action.after, tool) {
                (Some(seconds), _) => (Kind::Happen(seconds), None),
                _ if action.picks => (Kind::Pick, Some((target, IN_HAND))),
                (_, Some(tool)) if action.puts => (Kind::Put, Some((tool, target as u8))),
                _ => (
                    Kind::Use,
                    tool.filter(|_| action.puts_back)
                        .map(|it| (it, self.start[it])),
                ),
            };
            sets.extend(carried);
            let name = |it: Option<usize>| it.map_or("", |it| &*self.objects[it].name);
            let say = action
                .say
                .replace("{target}", name(Some(target)))
                .replace("{tool}", name(tool));
            self.moves.push(Move {
                verb: fold(&action.verb),
                target,
                tool,
                kind,
                needs,
                sets,
                say,
            });
        }
    }

    /// Each name is an attribute of the target, or has "with.", "inside." or a family's name in front.
    fn facts(
        &mut self,
        values: &Values,
        [target, tool, holder]: [Option<usize>; 3],
        world: &Definition,
    ) -> Option<Vec<Fact>> {
        let fact = |(name, value): (&String, _)| {
            let (object, attribute) = match name.split_once('.') {
                None => (target, &**name),
                Some(("with", attribute)) => (tool, attribute),
                Some(("inside", attribute)) => (holder, attribute),
                Some((family, attribute)) => {
                    (self.of_family(family, world).first().copied(), attribute)
                }
            };
            self.fact(object?, attribute, &Value::from(value), world)
        };
        values.iter().map(fact).collect()
    }

    fn fact(
        &mut self,
        object: usize,
        name: &str,
        value: &Value,
        world: &Definition,
    ) -> Option<Fact> {
        let attribute = world.attribute(name).ok()?;
        let slot = world.families[self.objects[object].family].slots[attribute]?;
        let at = self
            .variables
            .iter()
            .position(|it| (it.object, it.attribute) == (object, attribute))
            .unwrap_or_else(|| {
                let first = world.placements[self.objects[object].placement].values[slot].clone();
                self.variables.push(Variable {
                    name: name.into(),
                    object,
                    attribute,
                    values: vec![first],
                });
                self.start.push(0);
                self.variables.len() - 1
            });
        let values = &mut self.variables[at].values;
        values.extend((!values.iter().any(|it| it.equals(value))).then(|| value.clone()));
        let code = values
            .iter()
            .take(OTHER.into())
            .position(|it| it.equals(value))?;
        Some((self.objects.len() + at, code as u8))
    }
}
