//! Watches the recordings that a command was given.

use std::path::{Path, PathBuf};

use anyhow::Result;
use nets::Store;
use runner::messages;
use runner::recording::{PeopleFinder, Recording};
use runner::viewing::Viewing;

/// Has `report` deal with each file that can be read, and says what is wrong with the others. It is
/// given the finder too, in case it wants a second look.
pub fn each_viewing(
    files: &[PathBuf],
    store: &Store,
    report: impl Fn(&Path, &Viewing, &mut PeopleFinder) -> Result<()>,
) -> Result<()> {
    let mut finder = PeopleFinder::new(store);
    let mut lacks_models = false;
    messages::each(files, |path| {
        let recording = Recording::open(path)?;
        // One message says that a model is missing, however many files need it.
        if let Err(error) = finder.prepare_for(&recording) {
            if lacks_models {
                return Err(messages::Reported.into());
            }
            lacks_models = true;
            return Err(error);
        }
        let viewing = Viewing::of(recording, &mut finder)?;
        viewing.tell_findings(path);
        report(path, &viewing, &mut finder)
    })
}
