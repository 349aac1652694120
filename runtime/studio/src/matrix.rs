//! A world's interaction matrix, for showing and for changing a row at a time.

use game::{GameFiles, IMPORTED_WORLD};
use serde_json::{Value, json};
use world::file::{File, Row, with_row};

use crate::Answer;

/// Every row of every world file that can be read, and the names that a row can use.
pub fn describe(files: &GameFiles) -> Value {
    let read = |(path, bytes)| {
        Some((
            path,
            body::parse_ron::<File>(&crate::files::decode(path, bytes).ok()?).ok()?,
        ))
    };
    let worlds: Vec<(&str, File)> = files.worlds().filter_map(read).collect();
    let cells = worlds.iter().flat_map(|(path, file)| {
        let cell = move |(at, row)| json!({ "file": path, "at": at, "row": row, "isImported": *path == IMPORTED_WORLD });
        file.matrix.iter().enumerate().map(cell)
    });
    let own = worlds
        .iter()
        .filter(|it| it.0 != IMPORTED_WORLD)
        .max_by_key(|it| it.1.matrix.len());
    let interactions = worlds.iter().flat_map(|it| &it.1.interactions);
    json!({
        "cells": cells.collect::<Value>(),
        "end": own.map(|(path, file)| json!({ "file": path, "at": file.matrix.len() })),
        "families": worlds.iter().flat_map(|it| it.1.families.keys()).collect::<Vec<_>>(),
        "interactions": interactions.map(|(name, it)| (name, json!(it))).collect::<Value>(),
    })
}

/// The text of `file` with one row changed, added or removed.
pub fn change(files: &GameFiles, file: &str, at: usize, row: Option<&Row>) -> Answer {
    let (_, bytes) = files
        .worlds()
        .find(|it| it.0 == file)
        .ok_or("that file is no longer in the game")?;
    let changed = with_row(&crate::files::decode(file, bytes)?, at, row);
    Ok(changed
        .ok_or(format!(
            "{file} has no matrix to change; under Files, add `matrix: [],` to it"
        ))?
        .into())
}
