//! The studio's page, and the file beside it that lets it use a webcam. They are built apart from
//! the binary, since that takes Node and a WebAssembly toolchain.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use nets::{Model, Store};

const PAGE: &str = "playwall-studio.html";
/// The page looks for this beside itself, whatever its own name is.
pub const TRACKER: &str = "playwall-studio-tracker.js";
/// The start of that script, which has the tracker's code and the licences, but not the models.
const TRACKER_START: &str = "playwall-studio-tracker.part";
/// The fields of the script that `studio/page/src/tracker/file.ts` expects the models in.
const MODELS: [(&str, Model); 2] = [
    ("detector", Model::PoseDetector),
    ("landmarks", Model::PoseFull),
];

/// What [`write`] wrote.
pub struct Written {
    pub page: PathBuf,
    /// Why the page has no tracker beside it, if it has none.
    pub no_tracker: Option<anyhow::Error>,
}

/// Copies the page to `out`, or into it if that is a folder. The tracker goes beside it.
pub fn write(out: &Path, store: &Store) -> Result<Written> {
    let page = if out.is_dir() {
        out.join(PAGE)
    } else {
        out.into()
    };
    if page.ends_with(TRACKER) {
        bail!(
            "{TRACKER} is the name of the studio's other file; give the page a name that ends in .html"
        );
    }
    write_file(&page, &built(PAGE, "the studio")?)?;
    let tracker = page.with_file_name(TRACKER);
    let no_tracker = write_tracker(&tracker, store).err();
    Ok(Written { page, no_tracker })
}

fn write_tracker(path: &Path, store: &Store) -> Result<()> {
    let mut script = built(TRACKER_START, "the studio's tracker")?;
    for (field, model) in MODELS {
        let Some(file) = store.original(model) else {
            bail!(
                "the {model} is missing or damaged in {}; run `playwall models fetch`",
                store.dir().display()
            );
        };
        let text = BASE64_STANDARD.encode(file);
        writeln!(script, "playwallTrackerFile.{field} = \"{text}\";")?;
    }
    write_file(path, &script)
}

/// Reads the file called `name` that `make studio` made. `what` is its name in a message.
fn built(name: &str, what: &str) -> Result<Vec<u8>> {
    let binary = std::env::current_exe()?;
    let places = [
        binary.with_file_name(name),
        binary.with_file_name("../share/playwall").join(name),
    ];
    let Some(bytes) = places.iter().find_map(|place| std::fs::read(place).ok()) else {
        bail!(
            "this Playwall was built without {what}; install the Debian package, or run \
             `make studio` in a checkout and put the {name} that it makes beside {}",
            binary.display()
        );
    };
    Ok(bytes)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = records::replace(path, |file| {
        file.set_permissions(PermissionsExt::from_mode(0o644)).ok();
        file.write_all(bytes)
    });
    written.map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); make room, or name a folder that can be written",
            path.display()
        )
    })
}
