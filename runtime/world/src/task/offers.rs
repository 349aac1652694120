//! What an editor can offer for a task that is still being written.

use std::time::Duration;

use glam::Affine3A;
use serde::Serialize;

use super::staging::{RESTING_HAND, Staging};
use super::text::Node;
use super::{Kind, Move, Scene, checker};
use crate::definition::Family;
use crate::{Definition, Solid, World};

/// What can go into a task, given its scene so far.
#[derive(Debug, Serialize)]
pub struct Offers {
    pub library: Vec<Stocked>,
    /// The scene's objects, each with the families that it belongs to, its own first.
    pub objects: Vec<(String, Vec<String>)>,
    pub actions: Vec<Offer>,
    /// The scene as it begins, in metres. So many of the first are the room's.
    pub solids: Vec<Solid>,
    pub ground: usize,
}

/// A family that can be an object.
#[derive(Debug, Serialize)]
pub struct Stocked {
    pub name: String,
    /// It is not usually in or on another; or the family that it is usually in.
    pub stands: bool,
    pub usually_in: Option<String>,
    /// How many things it can hold.
    pub room: usize,
    pub is_panel: bool,
}

/// One thing that can be done in a scene.
#[derive(Debug, Serialize)]
pub struct Offer {
    pub verb: String,
    pub target: String,
    pub tool: Option<String>,
    pub say: String,
    /// It is picking up or putting down.
    pub is_carrying: bool,
}

/// What can go into a task with these lines. Objects that cannot be placed are left out.
pub fn offers(nodes: &[Node], world: &Definition) -> Offers {
    let scene_of = |lines: &[Node]| {
        let (node, mut world) = (
            Node {
                word: "Scene".into(),
                inside: Some(lines.into()),
                ..Node::default()
            },
            world.clone(),
        );
        Scene::check(&node, &mut world).map(|scene| (scene, world))
    };
    let mut lines = checker::only(nodes, "Scene")
        .ok()
        .and_then(|it| it.inside.clone())
        .unwrap_or_default();
    // Each line gets a place of its own, by which a mistake names it.
    lines.truncate(100);
    lines
        .iter_mut()
        .zip(1..)
        .for_each(|(line, at)| line.place = acta::Span::new(at, at));
    let (scene, world) = loop {
        match scene_of(&lines) {
            Ok(checked) => break checked,
            Err(mistake) => {
                _ = lines.remove(
                    lines
                        .iter()
                        .position(|it| it.place == mistake.span)
                        .unwrap_or(lines.len() - 1),
                )
            }
        }
    };
    let (mut shown, mut solids) = (World::new(&world, 0), Vec::new());
    Staging::default().show(
        Duration::ZERO,
        (&scene, &scene.start, None),
        RESTING_HAND,
        &mut shown,
    );
    let ground = shown.draw(&world, Affine3A::IDENTITY, 0.0, true, &mut solids);

    let name = |object: usize| scene.objects[object].name.clone();
    let kinds = |family: usize| {
        world.families[family]
            .lineage
            .iter()
            .map(|&it| world.families[it].name.to_string())
            .collect()
    };
    let stocked = |it: &Family| {
        let (usually_in, is_panel) = (
            it.get(&world, "usually_in").as_text().map(String::from),
            it.get(&world, "is_panel").is_true(),
        );
        let stands = is_panel || it.get(&world, "height").is_true();
        Stocked {
            name: it.name.to_string(),
            stands,
            usually_in,
            room: it.places.len(),
            is_panel,
        }
    };
    let offer = |it: &Move| Offer {
        verb: it.verb.clone(),
        target: name(it.target),
        tool: it.tool.map(name),
        say: it.say.clone(),
        is_carrying: matches!(it.kind, Kind::Pick | Kind::Put),
    };
    Offers {
        library: world
            .families
            .iter()
            .filter(|it| it.is_object(&world))
            .map(stocked)
            .collect(),
        objects: scene
            .objects
            .iter()
            .map(|it| (it.name.clone(), kinds(it.family)))
            .collect(),
        actions: scene.moves.iter().map(offer).collect(),
        solids,
        ground,
    }
}
