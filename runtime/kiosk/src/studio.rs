//! The studio's page. It is built apart from the binary, since that takes Node and a WebAssembly
//! toolchain.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

const FILE: &str = "playwall-studio.html";

/// Copies the page to `out`, or into it if that is a folder, and gives its path.
pub fn write(out: &Path) -> Result<PathBuf> {
    let binary = std::env::current_exe()?;
    let places = [
        binary.with_file_name(FILE),
        binary.with_file_name("../share/playwall").join(FILE),
    ];
    let Some(page) = places.iter().find_map(|place| std::fs::read(place).ok()) else {
        bail!(
            "this Playwall was built without the studio; install the Debian package, or run \
             `make studio` in a checkout and put the {FILE} that it makes beside {}",
            binary.display()
        );
    };
    let path = if out.is_dir() {
        out.join(FILE)
    } else {
        out.into()
    };
    let written = records::replace(&path, |file| {
        file.set_permissions(PermissionsExt::from_mode(0o644)).ok();
        file.write_all(&page)
    });
    written.map_err(|cause| {
        anyhow!(
            "cannot write {} ({cause}); make room, or name a folder that can be written",
            path.display()
        )
    })?;
    Ok(path)
}
