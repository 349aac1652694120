//! Describes a world's interaction matrix for the page, and changes it one row at a time.

use std::collections::BTreeMap;

use game::{GameFiles, IMPORTED_WORLD};
use serde::Serialize;
use ts_rs::TS;
use world::file::{File, Interaction, Row, with_row};

#[derive(Default, Serialize, TS)]
pub struct Matrix {
    cells: Vec<Cell>,
    /// Where a new row goes.
    end: Option<RowPlace>,
    families: Vec<String>,
    interactions: BTreeMap<String, Interaction>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Cell {
    #[serde(flatten)]
    place: RowPlace,
    row: Row,
    is_imported: bool,
}

#[derive(Serialize, TS)]
struct RowPlace {
    file: String,
    /// The row's index in the file's matrix.
    at: usize,
}

/// Every row of every world file that can be read, and the names that a row can use.
pub fn describe(files: &GameFiles) -> Matrix {
    let mut worlds: Vec<(&str, File)> = Vec::new();
    for (path, bytes) in files.worlds() {
        if let Ok(text) = crate::files::decode(path, bytes)
            && let Ok(file) = body::parse_ron::<File>(&text)
        {
            worlds.push((path, file));
        }
    }
    // A new row goes at the end of the longest matrix that the author wrote.
    let end = worlds
        .iter()
        .filter(|(path, _)| *path != IMPORTED_WORLD)
        .max_by_key(|(_, file)| file.matrix.len())
        .map(|(path, file)| RowPlace {
            file: path.to_string(),
            at: file.matrix.len(),
        });
    let mut matrix = Matrix {
        end,
        ..Matrix::default()
    };
    for (path, file) in worlds {
        for (at, row) in file.matrix.into_iter().enumerate() {
            matrix.cells.push(Cell {
                place: RowPlace {
                    file: path.into(),
                    at,
                },
                row,
                is_imported: path == IMPORTED_WORLD,
            });
        }
        matrix.families.extend(file.families.into_keys());
        matrix.interactions.extend(file.interactions);
    }
    matrix
}

/// The text of `file` with one row changed, added or removed.
pub fn change(
    files: &GameFiles,
    file: &str,
    at: usize,
    row: Option<&Row>,
) -> Result<String, String> {
    let (_, bytes) = files
        .worlds()
        .find(|(path, _)| *path == file)
        .ok_or("that file is no longer in the game")?;
    let text = crate::files::decode(file, bytes)?;
    match with_row(&text, at, row) {
        Some(changed) => Ok(changed),
        None => Err(format!(
            "{file} has no matrix to change; under Files, add `matrix: [],` to it"
        )),
    }
}
