//! `models fetch`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use nets::{Progress, Store};
use runner::messages;

/// Installs whichever models are missing.
pub fn fetch(store: &Store, from: Option<&Path>) -> Result<()> {
    let with_total =
        ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let spinner = ProgressStyle::with_template("{msg} {spinner}")?;
    let bar = ProgressBar::new(0).with_style(spinner.clone());
    bar.enable_steady_tick(Duration::from_millis(120));
    let fetched = store.fetch(from, &mut |Progress { what, done, total }| {
        if bar.message() != what {
            bar.reset();
            bar.set_message(what.to_owned());
            if bar.is_hidden() {
                log::info!("{what}");
            }
        }
        let style = if total == 0 { &spinner } else { &with_total };
        bar.set_style(style.clone());
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let new = fetched?.iter().filter(|model| !model.was_installed).count();
    messages::result(format_args!(
        "the models are ready in {} ({new} new)",
        store.dir().display()
    ))
}
