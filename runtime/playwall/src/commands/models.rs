//! `models fetch`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use game::Words;
use indicatif::{ProgressBar, ProgressStyle};
use nets::{Model, Progress, Store};
use records::DataFolder;
use runner::{languages, messages, native_voices};

/// Installs whichever models are missing, and the voices of the languages that were `typed`.
pub fn fetch(
    from: Option<&Path>,
    typed: &[String],
    data: &DataFolder,
    store: &Store,
) -> Result<()> {
    let mut codes = Vec::new();
    for language in typed {
        let code = languages::code_of(language, data)?;
        if code != Words::USUAL_LANGUAGE && Model::voice_of(&code).is_none() {
            log::warn!(
                "\"{code}\" has no voice of its own, so Max reads it with an English accent"
            );
        }
        codes.push(code);
    }
    // A bundle that lacks a voice is no error, unless that voice was asked for.
    if typed.is_empty() && from.is_none() {
        codes.extend(native_voices::wanted(
            kiosk::Memory::load(data).language(),
            data,
        ));
    }
    let with_total =
        ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let spinner = ProgressStyle::with_template("{msg} {spinner}")?;
    let bar = ProgressBar::new(0).with_style(spinner.clone());
    bar.enable_steady_tick(Duration::from_millis(120));
    let fetched = store.fetch_with_voices(&codes, from, &mut |Progress { what, done, total }| {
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
    if new > 0 && codes.iter().any(|code| store.has_voice(code)) {
        log::info!(
            "an idle wall makes the voices' lines by itself; to make them now, run `playwall prepare`"
        );
    }
    messages::result(format_args!(
        "the models are ready in {} ({new} new)",
        store.dir().display()
    ))
}
