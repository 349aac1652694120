//! What an editor can offer for a task that is still being written.

use std::time::Duration;

use acta::Span;
use glam::Affine3A;
use serde::Serialize;

use super::line::{SETTINGS, only_line};
use super::staging::{RESTING_HAND, Staging};
use super::text::Node;
use crate::definition::Family;
use crate::definition::task::{Move, MoveKind, Scene};
use crate::{Definition, Solid, World};

/// What can go into a task, given its scene so far.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct Offers {
    pub library: Vec<LibraryEntry>,
    /// The scene's objects, each with the families that it belongs to, its own first.
    pub objects: Vec<(String, Vec<String>)>,
    pub actions: Vec<Offer>,
    /// The names of the game's pictures, each of which can be an object.
    pub photos: Vec<String>,
    /// The word of each kind of line, with the settings that it may have.
    pub settings: Vec<(String, Vec<String>)>,
    /// The scene as it begins, in metres.
    pub solids: Vec<Solid>,
    /// How many of the first solids are the room itself.
    pub ground: usize,
    /// The paths of the pictures among the solids.
    pub pictures: Vec<String>,
}

/// A family that can be an object.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct LibraryEntry {
    pub name: String,
    /// The object usually stands by itself, and is not in or on another.
    pub stands: bool,
    /// The family that the object is usually in.
    pub usually_in: Option<String>,
    /// How many things the object can hold.
    pub room: usize,
    pub is_panel: bool,
    /// The object shows the picture that has the object's own name.
    pub is_photo: bool,
}

/// One thing that can be done in a scene.
#[derive(Debug, Serialize, ts_rs::TS)]
pub struct Offer {
    pub verb: String,
    pub target: String,
    pub tool: Option<String>,
    pub say: String,
    /// The action is picking up or putting down.
    pub is_carrying: bool,
}

/// What can go into a task with these lines. Objects that cannot be placed are left out.
pub fn offers(nodes: &[Node], world: &Definition) -> Offers {
    let (scene, world) = check_leniently(nodes, world);
    let mut shown = World::new(&world, 0);
    Staging::default().show(
        Duration::ZERO,
        (&scene, &scene.start, None),
        RESTING_HAND,
        &mut shown,
    );
    let mut solids = Vec::new();
    let ground = shown.draw(&world, Affine3A::IDENTITY, 0.0, true, &mut solids);

    let library = world
        .families
        .iter()
        .filter(|family| family.is_object(&world));
    let objects = scene.objects.iter().map(|object| {
        let lineage = world.families[object.family].lineage.iter();
        let families = lineage.map(|&id| world.families[id].name.to_string());
        (object.name.clone(), families.collect())
    });
    let settings = SETTINGS.iter().map(|&(word, settings)| {
        let settings = settings.iter().copied().map(String::from);
        (word.to_owned(), settings.collect())
    });
    let pictures = solids.iter().filter_map(|solid| match solid {
        Solid::Picture { path, .. } => Some(path.clone()),
        _ => None,
    });
    let pictures = pictures.collect();
    Offers {
        library: library
            .map(|family| LibraryEntry::new(family, &world))
            .collect(),
        objects: objects.collect(),
        actions: scene
            .moves
            .iter()
            .map(|action| Offer::new(action, &scene))
            .collect(),
        photos: world.pictures.keys().cloned().collect(),
        settings: settings.collect(),
        solids,
        ground,
        pictures,
    }
}

/// Checks the task's scene, dropping each line that has a mistake until the rest pass. Returns the
/// scene, and a copy of the world with the scene's objects in it.
fn check_leniently(nodes: &[Node], world: &Definition) -> (Scene, Definition) {
    let mut lines = match only_line(nodes, "Scene") {
        Ok(scene) => scene.inside.clone().unwrap_or_default(),
        Err(_) => Vec::new(),
    };
    lines.truncate(100);
    // Lines from an editor have no place in any text. Each is given a made-up one, so that a
    // mistake can be traced to its line.
    for (line, number) in lines.iter_mut().zip(1..) {
        line.place = Span::new(number, number);
    }
    loop {
        let node = Node {
            word: "Scene".into(),
            inside: Some(lines.clone()),
            ..Node::default()
        };
        let mut world = world.clone();
        let mistake = match Scene::check(&node, &mut world) {
            Ok(scene) => return (scene, world),
            Err(mistake) => mistake,
        };
        let faulty = lines.iter().position(|line| line.place == mistake.span);
        lines.remove(faulty.unwrap_or(lines.len() - 1));
    }
}

impl LibraryEntry {
    fn new(family: &Family, world: &Definition) -> Self {
        let is_panel = family.value(world, "is_panel").is_true();
        Self {
            name: family.name.to_string(),
            stands: is_panel || family.value(world, "height").is_true(),
            usually_in: family
                .value(world, "usually_in")
                .as_text()
                .map(String::from),
            room: family.places.len(),
            is_panel,
            is_photo: family.is_photo(world),
        }
    }
}

impl Offer {
    fn new(action: &Move, scene: &Scene) -> Self {
        let name = |object: usize| scene.objects[object].name.clone();
        Self {
            verb: action.verb.clone(),
            target: name(action.target),
            tool: action.tool.map(name),
            say: action.say.clone(),
            is_carrying: matches!(action.kind, MoveKind::Pick | MoveKind::Put),
        }
    }
}
