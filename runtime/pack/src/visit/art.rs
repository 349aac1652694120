//! The pictures and scripts that are built in for visits.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use game::{GameFiles, PICTURE_ENDINGS};
use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/visit");

/// Each file by its path. The painter knows a picture by its address, so there is one copy of each.
static FILES: LazyLock<BTreeMap<&str, Arc<[u8]>>> = LazyLock::new(|| {
    let inner = FOLDER.dirs().flat_map(Dir::files);
    let files = FOLDER.files().chain(inner);
    files
        .filter_map(|file| Some((file.path().to_str()?, file.contents().into())))
        .collect()
});

/// The stand-in for a cover is drawn in one of these pairs of colours, with one of the stickers.
const COVER_COLOURS: [[&str; 2]; 6] = [
    ["#ffe9a8", "#ffb95e"],
    ["#c9f0ff", "#6fb9f5"],
    ["#d9f7c4", "#76cf7d"],
    ["#ffdcec", "#ff9cc2"],
    ["#e8defe", "#ab92f0"],
    ["#c8f5ee", "#55cdbf"],
];

/// A file of `content/visit`. It is empty if there is none at `path`.
pub fn file(path: &str) -> Arc<[u8]> {
    FILES.get(path).cloned().unwrap_or_default()
}

/// The picture of a "break", a "choice", a "reward", a "song" or a "film".
pub fn art(name: &str) -> Option<Arc<[u8]>> {
    FILES.get(format!("{name}.svg").as_str()).cloned()
}

/// The picture of the sticker called `name`.
pub fn sticker(name: &str) -> Option<Arc<[u8]>> {
    art(&format!("stickers/{name}"))
}

/// The name of every sticker, in order.
pub fn sticker_names() -> Vec<&'static str> {
    let name = |path: &&'static str| path.strip_prefix("stickers/")?.strip_suffix(".svg");
    FILES.keys().filter_map(name).collect()
}

/// The picture that stands for a game. A game with no `cover` gets one that depends only on its
/// name, so that a child can learn it.
pub fn cover(game: &GameFiles) -> Arc<[u8]> {
    if let Some((_, cover)) = game.find("cover", &PICTURE_ENDINGS) {
        return cover.clone();
    }
    let stir = |sum: usize, byte: u8| (sum * 31 + usize::from(byte)) % 1_000_003;
    let number = game.name.bytes().fold(0, stir);
    let names = sticker_names();
    let emblem = sticker(names[number % names.len()]).unwrap_or_default();
    let [top, bottom] = COVER_COLOURS[number / names.len() % COVER_COLOURS.len()];
    let drawing = String::from_utf8_lossy(&file("cover.svg"))
        .replace("#eeeeee", top)
        .replace("#cccccc", bottom)
        .replace("<!-- sticker -->", &String::from_utf8_lossy(&emblem));
    drawing.into_bytes().into()
}
