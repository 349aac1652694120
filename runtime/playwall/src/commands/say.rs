//! `say`: Max's voice as a sound file.

use std::path::Path;

use anyhow::Result;
use nets::Store;

/// Writes `text`, spoken in `language`, to a WAV file.
pub fn say(text: &str, language: &str, out: &Path, store: &Store) -> Result<()> {
    let voice = sound::Voice::load(store)?.speaking(&acta::fold(language))?;
    let line = voice.speak(text)?;
    if line.duration().is_zero() {
        log::warn!("there are no words to say in this text, so the file is silent");
    }
    Ok(line.write_wav(out)?)
}
