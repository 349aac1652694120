//! Small JSON files that say which version of their format they have.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::files::read;

/// A JSON object's content, with the version of its format as the first field.
#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned<T> {
    pub format: u32,
    #[serde(flatten)]
    pub content: T,
}

/// The bytes of a JSON file that is to go at `path`. A file that is too large for [`read_json`] is
/// refused.
pub(crate) fn json_bytes(
    path: &Path,
    format: u32,
    content: &impl Serialize,
) -> Result<Vec<u8>, Error> {
    let text = serde_json::to_string_pretty(&Versioned { format, content });
    let text = text.map_err(|cause| Error::writing(path)(cause.into()))? + "\n";
    if text.len() > acta::MAX_SCRIPT_BYTES {
        return Err(Error::Refused(format!(
            "{} would pass its limit of 1 MiB, so nothing was changed; give shorter texts, or remove some goals",
            path.display()
        )));
    }
    Ok(text.into_bytes())
}

/// Reads what [`store_json`](crate::DataFolder::store_json) stored, in the `newest` format or an
/// older one. Returns `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(
    path: &Path,
    newest: u32,
    remedy: &'static str,
) -> Result<Option<T>, Error> {
    let damaged = |problem: String| Error::Damaged {
        path: path.into(),
        problem,
        remedy,
    };
    let bytes = match read(path, acta::MAX_SCRIPT_BYTES as u64) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        other => other.map_err(|cause| damaged(cause.to_string()))?,
    };
    let text =
        acta::text::decode_stored("it", &bytes).map_err(|cause| damaged(cause.to_string()))?;
    let parse_error = |cause: serde_json::Error| damaged(cause.to_string());
    let Versioned::<serde_json::Value> { format, content } =
        serde_json::from_str(&text).map_err(parse_error)?;
    if format > newest {
        return Err(Error::Newer(path.into()));
    }
    serde_json::from_value(content)
        .map(Some)
        .map_err(parse_error)
}
