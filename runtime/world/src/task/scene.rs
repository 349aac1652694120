//! Checks a task's scene: its objects, where they stand, and every move that they allow.

use acta::{Diagnostic, Value, fold, same_text};
use glam::{Vec2, vec2};

use super::kinds::{Kind, PHOTO};
use super::line::settings_of;
use super::text::{COMMENT, Node};
use super::wording::{capacity, list, more_room};
use crate::definition::task::{
    Fact, IN_HAND, Move, MoveKind, OTHER_VALUE, Object, ObjectPhoto, STANDING, Scene, Variable,
};
use crate::definition::{Definition, Family, Placement};
use crate::file::{Action, Values};

const MAX_OBJECTS: usize = 40;
const MAX_MOVES: usize = 2000;
const HAND: &str = "hand";
/// The floor's height, in metres.
const FLOOR_M: f32 = 0.4;

impl Scene {
    /// Checks the `Scene` block of a task, and adds a placement to the world for each object.
    pub fn check(node: &Node, world: &mut Definition) -> Result<Self, Diagnostic> {
        node.check_shape(0, true, &[], "Scene { Object \"table\"; }")?;
        let lines: Vec<&Node> = node
            .inside
            .iter()
            .flatten()
            .filter(|line| line.word != COMMENT)
            .collect();
        if lines.len() > MAX_OBJECTS {
            return Err(node.error(
                format!("a scene has at most {MAX_OBJECTS} objects"),
                "take some out",
            ));
        }
        let mut scene = Self::default();
        for line in &lines {
            scene.add_object(line, world)?;
        }
        for (object, line) in lines.iter().enumerate() {
            scene.put_in_holder(object, line, world)?;
        }
        scene.lay_out(&lines, world)?;
        for target in 0..scene.objects.len() {
            if let Some(shut) = scene.fact(target, "open", &false.into(), world) {
                scene.objects[target].shut = Some(shut);
            }
            for action in &world.families[scene.objects[target].family].actions {
                scene.add_moves(target, action, world);
            }
            if scene.moves.len() > MAX_MOVES {
                return Err(node.error(
                    format!("these objects allow more than {MAX_MOVES} actions"),
                    "take some out",
                ));
            }
        }
        let photos = (0..scene.objects.len()).filter_map(|object| scene.given_photo(object, world));
        world.photos = photos.collect();
        Ok(scene)
    }

    /// The picture that the task gives to an object whose family shows none.
    fn given_photo(&self, index: usize, world: &Definition) -> Option<ObjectPhoto> {
        let object = &self.objects[index];
        let family = &world.families[object.family];
        let can_change = self.variables.iter().any(|it| it.object == index);
        Some(ObjectPhoto {
            placement: object.placement,
            name: object.photo.clone().filter(|_| !family.is_photo(world))?,
            width: family.value(world, "width").as_number()? as f32,
            is_on_front: can_change || !object.places.is_empty(),
        })
    }

    /// The object of this name.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.objects
            .iter()
            .position(|object| same_text(&object.name, name))
    }

    /// The objects of the family of this name.
    pub fn of_family(&self, name: &str, world: &Definition) -> Vec<usize> {
        let Ok(family) = world.family(name) else {
            return Vec::new();
        };
        (0..self.objects.len())
            .filter(|&object| world.families[self.objects[object].family].is_a(family))
            .collect()
    }

    /// The objects that an action of the family `owner` needs and the scene lacks, each in words.
    pub fn missing_for(&self, owner: &Family, action: &Action, world: &Definition) -> Vec<String> {
        let mut needed = vec![&*owner.name];
        needed.extend(action.with.as_deref());
        needed.extend(action.inside.as_deref());
        for name in action.needs.keys().chain(action.sets.keys()) {
            if let Some((family, _)) = name.split_once('.')
                && !["with", "inside"].contains(&family)
                && !needed.contains(&family)
            {
                needed.push(family);
            }
        }
        needed.retain(|family| self.of_family(family, world).is_empty());
        let in_words = needed.into_iter().map(|name| object_of_family(name, world));
        in_words.collect()
    }

    /// The variable at this index of a state. The lower indexes are the objects' places.
    pub fn variable_at(&self, index: usize) -> Option<&Variable> {
        self.variables.get(index.checked_sub(self.objects.len())?)
    }

    fn add_object(&mut self, line: &Node, world: &mut Definition) -> Result<(), Diagnostic> {
        let example = "Object \"cup\" with: In = \"table\";";
        let name = line.texts.first().map_or("", |text| text.trim());
        if !line.is("Object") {
            return Err(line.error(
                "`Scene` holds only objects",
                format!("move this out of it, or make it an object, as in: {example}"),
            ));
        }
        if name.is_empty() {
            return Err(line.error(
                "this object has no name",
                format!("give it one, as in: {example}"),
            ));
        }
        let kind = Kind::of(line, name, world)?;
        let family_id = kind.family;
        let family = &world.families[family_id];
        let settings: Vec<&str> = world
            .attributes
            .iter()
            .filter(|&(_, &id)| family.slots[id].is_some())
            .map(|(attribute, _)| attribute.as_str())
            .chain(settings_of("Object").iter().copied())
            .collect();
        line.check_shape(1, false, &settings, example)?;
        self.check_name(name, &family.name, line)?;
        let mut values = family.values.clone();
        for (attribute, value) in &line.settings {
            if let Some(slot) = family.slot(world, attribute) {
                values[slot] = value.into();
            }
        }
        if let Some(photo) = &kind.photo
            && let Some(slot) = family.slot(world, PHOTO)
        {
            values[slot] = photo.as_str().into();
        }
        let factor = |attribute| family.value(world, attribute).as_number().unwrap_or(1.0) as f32;
        self.objects.push(Object {
            name: name.into(),
            family: family_id,
            placement: world.placements.len(),
            photo: kind.photo,
            at: Vec2::ZERO,
            places: family.places.clone(),
            contents_scale: factor("contents_scale"),
            enlarged: factor("enlarged"),
            shut: None,
            is_panel: family.value(world, "is_panel").is_true(),
            is_key: family.value(world, "is_key").is_true(),
            stays_put: family.value(world, "stays_put").is_true(),
        });
        self.start.push(STANDING);
        world.placements.push(Placement {
            family: family_id,
            name: None,
            at: Some(Vec2::ZERO),
            count: 1,
            values,
        });
        Ok(())
    }

    /// Checks that steps could tell an object of this name and kind from all else.
    fn check_name(&self, name: &str, kind: &str, line: &Node) -> Result<(), Diagnostic> {
        let message = if self.named(name).is_some() {
            format!("two objects are called \"{name}\"")
        } else if same_text(name, HAND) {
            format!("\"{name}\" cannot name an object, because it means the child's hand")
        } else if name.contains(',') {
            format!("\"{name}\" cannot name an object, because it has a comma")
        } else {
            return Ok(());
        };
        let example = format!("Object \"big {kind}\" with: Is = \"{kind}\"");
        let remedy = format!("give this one another name, as in: {example}");
        Err(line.error(message, remedy))
    }

    /// The error for a thing to carry that is in no holder. It says which holders have room.
    fn explain_no_place(&self, object: usize, line: &Node, world: &Definition) -> Diagnostic {
        let message = format!("the {} has nowhere to be", self.objects[object].name);
        let can_hold = |&holder: &usize| {
            let other = &self.objects[holder];
            holder != object && !other.places.is_empty() && !other.is_panel
        };
        let holders: Vec<usize> = (0..self.objects.len()).filter(can_hold).collect();
        let mut with_room = holders.iter().copied();
        if let Some(free) = with_room.find(|&holder| !self.is_full(&self.start, holder)) {
            let free = &self.objects[free].name;
            let remedy = format!("put it at the {free}, as in: with: In = \"{free}\"");
            return line.error(message, remedy);
        }
        let capacities = holders
            .iter()
            .map(|&holder| capacity(&self.objects[holder]));
        let capacities = list(capacities, "and");
        let remedy = "add a piece of furniture for it";
        match holders[..] {
            [] => line.error(message, remedy),
            [only] => line.error(
                format!("{message}: {capacities}"),
                more_room(&self.objects[only], world, remedy),
            ),
            _ => line.error(format!("{message}: {capacities}"), remedy),
        }
    }

    /// Puts an object in the holder that its `In` setting names, or in the hand.
    fn put_in_holder(
        &mut self,
        object: usize,
        line: &Node,
        world: &Definition,
    ) -> Result<(), Diagnostic> {
        let Some(name) = line.text("In")? else {
            return Ok(());
        };
        let can_hold = |object: &Object| !object.places.is_empty();
        let holder = self
            .named(&name)
            .filter(|&holder| can_hold(&self.objects[holder]));
        let (place, room) = match holder {
            Some(holder) => {
                let mut outer = self.holders(&self.start, holder);
                if holder == object || outer.any(|outer| outer == object) {
                    return Err(
                        line.error("this would be inside itself", "put it in something else")
                    );
                }
                (holder as u8, self.objects[holder].places.len())
            }
            None if same_text(&name, HAND) => (IN_HAND, 1),
            None => {
                let holders = self.objects.iter().filter(|object| can_hold(object));
                return Err(line.unknown_name(
                    format!("the scene has no \"{name}\" that things can be in"),
                    &name,
                    holders.map(|holder| &*holder.name),
                ));
            }
        };
        if self.start.iter().filter(|&&other| other == place).count() >= room {
            let elsewhere = format!("put the {} somewhere else", self.objects[object].name);
            let remedy = match holder {
                Some(holder) => more_room(&self.objects[holder], world, &elsewhere),
                None => elsewhere,
            };
            return Err(line.error(
                format!("the {name} is full: it has room for {room}"),
                remedy,
            ));
        }
        self.start[object] = place;
        Ok(())
    }

    /// Spreads the objects that stand on the floor evenly in one row, and those that hang on the
    /// wall in another. A panel goes in the middle.
    fn lay_out(&mut self, lines: &[&Node], world: &Definition) -> Result<(), Diagnostic> {
        let value =
            |object: &Object, attribute| world.families[object.family].value(world, attribute);
        let measure =
            |object: &Object, attribute| value(object, attribute).as_number().unwrap_or(0.0) as f32;
        for on_wall in [false, true] {
            let is_in_row = |&index: &usize| {
                let object = &self.objects[index];
                self.start[index] == STANDING
                    && !object.is_panel
                    && value(object, "on_wall").is_true() == on_wall
            };
            let row: Vec<usize> = (0..self.objects.len()).filter(is_in_row).collect();
            let row_width: f32 = row
                .iter()
                .map(|&index| measure(&self.objects[index], "width"))
                .sum();
            let gap = (world.size.x - row_width) / (row.len() + 1) as f32;
            let mut right_edge = 0.0;
            for &index in &row {
                let line = lines[index];
                if world.families[self.objects[index].family].can_be_picked() {
                    return Err(self.explain_no_place(index, line, world));
                }
                let object = &mut self.objects[index];
                if gap < -0.01 {
                    return Err(line.error(
                        format!(
                            "the room is not wide enough for all of this furniture: it takes \
                             {row_width:.1} m, and there are {} m",
                            world.size.x
                        ),
                        "take a piece out",
                    ));
                }
                let width = measure(object, "width");
                let height = FLOOR_M + measure(object, "height");
                right_edge += gap + width;
                let own_x = line.number("X", 0.0..=world.size.x.into())?;
                let own_y = line.number("Y", 0.0..=world.size.y.into())?;
                object.at = vec2(
                    own_x.map_or(right_edge - width / 2.0, |x| x as f32),
                    own_y.map_or(height, |y| y as f32),
                );
            }
        }
        for object in &mut self.objects {
            if object.is_panel {
                object.at = world.size / 2.0;
            }
        }
        Ok(())
    }

    /// Adds a move for `action` with each tool and each holder that fits it.
    fn add_moves(&mut self, target: usize, action: &Action, world: &Definition) {
        let objects_for = |family: &Option<String>| -> Vec<Option<usize>> {
            let Some(family) = family else {
                return vec![None];
            };
            let objects = self.of_family(family, world).into_iter();
            objects
                .filter(|&object| object != target)
                .map(Some)
                .collect()
        };
        let tools = objects_for(&action.with);
        let holders = objects_for(&action.inside);
        for &tool in &tools {
            for &holder in &holders {
                self.add_move(
                    action,
                    Roles {
                        target,
                        tool,
                        holder,
                    },
                    world,
                );
            }
        }
    }

    /// Adds one move, unless the action names an object that is not in the scene.
    fn add_move(&mut self, action: &Action, roles: Roles, world: &Definition) {
        let Roles {
            target,
            tool,
            holder,
        } = roles;
        let needs = self.facts(&action.needs, roles, world);
        let sets = self.facts(&action.sets, roles, world);
        let (Some(mut needs), Some(mut sets)) = (needs, sets) else {
            return;
        };
        if let Some(tool) = tool {
            needs.push((tool, IN_HAND));
        }
        if let Some(holder) = holder {
            needs.push((target, holder as u8));
        }
        let kind = if let Some(seconds) = action.after {
            MoveKind::Happen(seconds)
        } else if action.picks {
            sets.push((target, IN_HAND));
            MoveKind::Pick
        } else if action.puts
            && let Some(tool) = tool
        {
            sets.push((tool, target as u8));
            MoveKind::Put
        } else {
            if action.puts_back
                && let Some(tool) = tool
            {
                sets.push((tool, self.start[tool]));
            }
            MoveKind::Use
        };
        let tool_name = tool.map_or("", |tool| &*self.objects[tool].name);
        let say = action
            .say
            .replace("{target}", &self.objects[target].name)
            .replace("{tool}", tool_name);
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

    /// Turns an action's `needs` or `sets` into facts. Each name is an attribute of the target, or
    /// has "with.", "inside." or a family's name in front.
    fn facts(&mut self, values: &Values, roles: Roles, world: &Definition) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for (name, value) in values {
            let (object, attribute) = match name.split_once('.') {
                None => (roles.target, &**name),
                Some(("with", attribute)) => (roles.tool?, attribute),
                Some(("inside", attribute)) => (roles.holder?, attribute),
                Some((family, attribute)) => (*self.of_family(family, world).first()?, attribute),
            };
            facts.push(self.fact(object, attribute, &Value::from(value), world)?);
        }
        Some(facts)
    }

    /// The fact that an object's attribute has this value. The variable and the value are added to
    /// the scene if they are new.
    fn fact(
        &mut self,
        object: usize,
        name: &str,
        value: &Value,
        world: &Definition,
    ) -> Option<Fact> {
        let variable = self.variable(object, name, world)?;
        let values = &mut self.variables[variable].values;
        if !values.iter().any(|known| known.equals(value)) {
            values.push(value.clone());
        }
        let code = values
            .iter()
            .take(OTHER_VALUE.into())
            .position(|known| known.equals(value))?;
        Some((self.objects.len() + variable, code as u8))
    }

    /// Finds or adds the variable for an object's attribute. There is none if the object lacks the
    /// attribute.
    fn variable(&mut self, object: usize, name: &str, world: &Definition) -> Option<usize> {
        let attribute = world.attribute(name).ok()?;
        let slot = world.families[self.objects[object].family].slots[attribute]?;
        let is_same =
            |variable: &Variable| variable.object == object && variable.attribute == attribute;
        if let Some(known) = self.variables.iter().position(is_same) {
            return Some(known);
        }
        let first = world.placements[self.objects[object].placement].values[slot].clone();
        self.variables.push(Variable {
            name: name.into(),
            object,
            attribute,
            values: vec![first],
        });
        self.start.push(0);
        Some(self.variables.len() - 1)
    }
}

/// The objects that take part in one move.
#[derive(Clone, Copy)]
struct Roles {
    target: usize,
    tool: Option<usize>,
    holder: Option<usize>,
}

/// Words for some object of a family. A family that cannot itself be an object is shown by example.
fn object_of_family(name: &str, world: &Definition) -> String {
    let Ok(id) = world.family(name) else {
        return format!("the {name}");
    };
    let mut members = world.families.iter();
    match members.find(|family| family.is_a(id) && family.is_object(world)) {
        Some(example) if !world.families[id].is_object(world) => {
            format!("a thing such as the {}", example.name)
        }
        _ => format!("the {name}"),
    }
}
