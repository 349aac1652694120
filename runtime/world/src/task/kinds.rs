//! Finds what kind of object a line of the scene asks for: one from the library, or a photo.

use acta::Diagnostic;

use super::text::Node;
use crate::Definition;

/// The attribute that names the picture which an object shows.
pub(super) const PHOTO: &str = "photo";

pub(super) struct Kind {
    pub family: usize,
    /// The name of the picture that the object shows, if it shows one.
    pub photo: Option<String>,
}

impl Kind {
    /// The kind of the object called `name` that `line` declares. The library comes before the
    /// game's pictures, because a picture may be meant only for a bubble.
    pub fn of(line: &Node, name: &str, world: &Definition) -> Result<Self, Diagnostic> {
        let kind = line.text("Is")?.unwrap_or(name.into());
        let in_library = world.family(&kind).ok();
        let in_library = in_library.filter(|&family| world.families[family].is_object(world));
        let (family, usual_photo) = match in_library {
            Some(family) => (family, name),
            None if world.picture(&kind).is_some() => (photo_card(line, world)?, kind.as_str()),
            None => return Err(unknown_kind(line, &kind, world)),
        };
        let photo = if world.families[family].is_photo(world) {
            Some(line.text(PHOTO)?.unwrap_or(usual_photo.into()))
        } else if world.families[family].slot(world, PHOTO).is_none() {
            line.text(PHOTO)?
        } else {
            // This family has a use of its own for an attribute of that name.
            None
        };
        if let Some(photo) = &photo
            && world.picture(photo).is_none()
        {
            return Err(line.error(
                format!("the {name} shows a photo, and the game has no picture called \"{photo}\""),
                format!("add {photo}.png or {photo}.jpg to its files"),
            ));
        }
        Ok(Self { family, photo })
    }
}

/// The family of an object that has only a picture to go by. It is the first one that shows a photo
/// and can be picked up.
fn photo_card(line: &Node, world: &Definition) -> Result<usize, Diagnostic> {
    let found = world
        .families
        .iter()
        .position(|family| family.is_photo(world) && family.can_be_picked());
    found.ok_or_else(|| {
        line.error(
            "this game's copy of the library is too old to show a photo",
            "remove objects.world.ron from its files, and today's library takes its place",
        )
    })
}

fn unknown_kind(line: &Node, kind: &str, world: &Definition) -> Diagnostic {
    let message =
        format!("the library has no object called \"{kind}\", and no picture has that name");
    let objects = world.families.iter();
    let objects = objects.filter(|family| family.is_object(world) && !family.is_photo(world));
    let library: Vec<&str> = objects.map(|family| &*family.name).collect();
    let pictures = world.pictures.keys().map(String::as_str);
    let remedy = match acta::nearest(kind, library.iter().copied().chain(pictures)) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!(
            "add a photo called {kind}.png or {kind}.jpg to the game's files, or choose from {}",
            library.join(", ")
        ),
    };
    line.error(message, remedy)
}
