//! Objects that show the game's own pictures.

use world::Solid;
use world::task::text::read;
use world::task::{Ending, Mode, Prompt, offers};

use crate::room::{OBJECTS, Room, review};

const PICTURES: [&str; 4] = [
    "cup.png",
    "photos/tooth-paste.jpg",
    "toothbrush.png",
    "wash_bag.webp",
];

fn task(objects: &str) -> String {
    format!(r#"Task "t"; Scene {{ Object "table"; {objects} }} Copy "clap";"#)
}

/// The paths of the pictures that a scene shows as it begins.
fn shown(objects: &str) -> Vec<String> {
    let text = task(objects);
    let (world, problems) = review(OBJECTS, &text, &PICTURES);
    let world = world.unwrap_or_else(|| panic!("{problems:?}"));
    let mut solids = Vec::new();
    let mut things = world::World::new(&world, 0);
    let task = world.task.as_ref().unwrap();
    world::task::Supervisor::new(task, (Mode::Practice, Prompt::Hint), 10.0, &mut things);
    things.draw(&world, Default::default(), 0.0, true, &mut solids);
    let paths = solids.into_iter().filter_map(|solid| match solid {
        Solid::Picture { path, .. } => Some(path),
        _ => None,
    });
    paths.collect()
}

fn refusal(library: &str, objects: &str) -> String {
    let (world, problems) = review(library, &task(objects), &PICTURES);
    assert!(world.is_none());
    let diagnostic = &problems[0].diagnostic;
    format!("{} | {}", diagnostic.message, diagnostic.remedy)
}

#[test]
fn an_object_shows_the_picture_that_it_is_named_after() {
    let cases = [
        (r#""Toothbrush" with: In = "table""#, "toothbrush.png"),
        (r#""tooth paste" with: In = "table""#, PICTURES[1]),
        (
            r#""spare" with: Is = "toothbrush", In = "table""#,
            "toothbrush.png",
        ),
        (r#""cup" with: Is = "photo card", In = "table""#, "cup.png"),
        (r#""wash bag" with: Is = "photo box""#, "wash_bag.webp"),
        (r#""bin" with: Is = "photo box", Photo = "cup""#, "cup.png"),
    ];
    for (object, path) in cases {
        assert_eq!(shown(&format!("Object {object};")), [path]);
    }
}

#[test]
fn a_picture_neither_replaces_a_library_object_nor_shows_through_a_door() {
    assert_eq!(shown(r#"Object "cup" with: In = "table";"#), [""; 0]);
    let shut_in = r#"Object "cupboard"; Object "toothbrush" with: In = "cupboard";"#;
    assert_eq!(shown(shut_in), [""; 0]);
}

#[test]
fn a_missing_picture_is_asked_for_by_name() {
    let cases = [
        (r#""comb""#, "add a photo called comb.png"),
        (r#""toothbursh""#, r#"did you mean "toothbrush""#),
        (r#""bin" with: Is = "photo box""#, "add bin.png"),
    ];
    for (object, remedy) in cases {
        let refusal = refusal(OBJECTS, &format!("Object {object};"));
        assert!(refusal.contains(remedy), "{refusal}");
    }
    let older = OBJECTS.replace("is_photo", "other");
    assert!(refusal(&older, r#"Object "toothbrush";"#).contains("remove objects.world.ron"));
}

#[test]
fn photos_are_used_carried_and_put_away() {
    let text = r#"Task "t"; Scene { Object "table"; Object "wash bag" with: Is = "photo box";
            Object "toothbrush" with: In = "table"; Object "tooth paste" with: In = "table"; }
        Do "use on" "toothbrush" with: Using = "tooth paste";
        Do "use" "toothbrush";
        Do "put in" "wash bag" with: Using = "toothbrush";"#;
    let (world, problems) = review(OBJECTS, text, &PICTURES);
    assert!(problems.is_empty(), "{problems:?}");
    let world = world.unwrap();
    let offered = offers(&read(text).unwrap(), &world);
    assert_eq!(
        offered.photos,
        ["cup", "tooth paste", "toothbrush", "wash bag"]
    );

    let mut room = Room::of(world, text, Mode::Assessment, Prompt::None);
    room.choose("tooth paste, toothbrush, toothbrush, toothbrush, wash bag");
    assert_eq!(room.supervisor.ending(), Some(Ending::Finished));
    assert_eq!(room.actions(), [5, 0]);
}
