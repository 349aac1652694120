//! Describes a world's interaction matrix for the page, and changes it one row at a time.

use game::{GameFiles, IMPORTED_WORLD};
use serde_json::{Value, json};
use world::file::{File, Row, with_row};

use crate::Answer;

/// Every row of every world file that can be read, and the names that a row can use.
pub fn describe(files: &GameFiles) -> Value {
    let mut worlds: Vec<(&str, File)> = Vec::new();
    for (path, bytes) in files.worlds() {
        if let Ok(text) = crate::files::decode(path, bytes)
            && let Ok(file) = body::parse_ron::<File>(&text)
        {
            worlds.push((path, file));
        }
    }
    let mut cells = Vec::new();
    for (path, file) in &worlds {
        let is_imported = *path == IMPORTED_WORLD;
        for (at, row) in file.matrix.iter().enumerate() {
            cells.push(json!({ "file": path, "at": at, "row": row, "isImported": is_imported }));
        }
    }
    // A new row goes at the end of the longest matrix that the author wrote.
    let end = worlds
        .iter()
        .filter(|(path, _)| *path != IMPORTED_WORLD)
        .max_by_key(|(_, file)| file.matrix.len())
        .map(|(path, file)| json!({ "file": path, "at": file.matrix.len() }));
    let families: Vec<_> = worlds
        .iter()
        .flat_map(|(_, file)| file.families.keys())
        .collect();
    let interactions: Value = worlds
        .iter()
        .flat_map(|(_, file)| &file.interactions)
        .map(|(name, interaction)| (name, json!(interaction)))
        .collect();
    json!({ "cells": cells, "end": end, "families": families, "interactions": interactions })
}

/// The text of `file` with one row changed, added or removed.
pub fn change(files: &GameFiles, file: &str, at: usize, row: Option<&Row>) -> Answer {
    let (_, bytes) = files
        .worlds()
        .find(|(path, _)| *path == file)
        .ok_or("that file is no longer in the game")?;
    let text = crate::files::decode(file, bytes)?;
    match with_row(&text, at, row) {
        Some(changed) => Ok(changed.into()),
        None => Err(format!(
            "{file} has no matrix to change; under Files, add `matrix: [],` to it"
        )),
    }
}
