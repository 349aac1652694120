//! `say`: Max's voice as a sound file.

use std::path::Path;

use anyhow::Result;
use nets::Store;
use runner::native_voices;

/// Writes `text`, spoken in `language`, to a WAV file.
pub fn say(text: &str, language: &str, out: &Path, store: &Store) -> Result<()> {
    let language = acta::fold(language);
    let line = if store.has_voice(&language) {
        sound::NativeVoice::load(store)?.speak(text, &language)?
    } else {
        native_voices::warn_if_not_installed(&language, store);
        sound::Voice::load(store)?
            .speaking(&language)?
            .speak(text)?
    };
    if line.duration().is_zero() {
        log::warn!("there are no words to say in this text, so the file is silent");
    }
    Ok(line.write_wav(out)?)
}
