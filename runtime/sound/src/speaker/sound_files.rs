//! A cache of decoded files, which can be filled ahead of play.

use std::sync::{Arc, Mutex};

use kira::sound::static_sound::StaticSoundData;
use tune::{Playing, Tune};

use crate::cache::Cache;
use crate::decode::{LONGEST_SECONDS, decode};
use crate::{Error, lock, tunes};

/// Decodes each file once. Starting the decoder takes about a tenth of a second, which would be
/// heard as a delay.
pub(super) struct SoundFiles(Mutex<Cache<Arc<[u8]>, Decoded>>);

/// A file that cannot be decoded is remembered too, so that it is not tried again and again.
pub(super) type Decoded = Result<StaticSoundData, Arc<Error>>;

/// The cache has room for the longest file, so that music which stops and starts is decoded once.
const CACHE_BYTES: usize = 160 << 20;
/// Decoding ahead stops once it has taken this much memory, which is 90 s of sound at 48 kHz.
const AHEAD_BYTES: usize = 35 << 20;
/// A longer sound is likely to be music, and is not decoded ahead.
const AHEAD_SECONDS: usize = 20;
/// The same for a tune, which is seldom a long sound.
const AHEAD_TUNE_SECONDS: u64 = 5;

impl SoundFiles {
    pub fn new() -> Self {
        Self(Mutex::new(Cache::new(CACHE_BYTES)))
    }

    pub fn get(&self, file: &Arc<[u8]>) -> Decoded {
        if let Some(decoded) = self.ready(file) {
            return decoded;
        }
        let decoded = decode(file, LONGEST_SECONDS).map_err(Arc::new);
        // It is no fault of the file's if the decoder did not run, so it is worth another try.
        if !matches!(decoded.as_ref().map_err(Arc::as_ref), Err(Error::Ffmpeg(_))) {
            self.keep(file, decoded.clone());
        }
        decoded
    }

    /// As [`get`](Self::get), for a tune. One cache must always be given the same `playing`.
    pub fn get_tune(&self, file: &Arc<[u8]>, playing: Playing) -> Decoded {
        if let Some(made) = self.ready(file) {
            return made;
        }
        let made = match Tune::read(file) {
            Ok(tune) => Ok(tunes::synthesise(&tune, playing)),
            Err(mistake) => Err(Arc::new(mistake.into())),
        };
        self.keep(file, made.clone());
        made
    }

    /// What came of the file, if it has been decoded already.
    pub fn ready(&self, file: &Arc<[u8]>) -> Option<Decoded> {
        lock(&self.0).get(file)
    }

    /// Makes the short ones among these tunes into sounds, for as long as anything else holds this
    /// cache.
    pub fn make_tunes_ahead(self: Arc<Self>, files: Vec<Arc<[u8]>>) {
        let mut bytes = 0;
        for file in files {
            if bytes > AHEAD_BYTES || Arc::strong_count(&self) == 1 {
                return;
            }
            let is_short =
                Tune::read(&file).is_ok_and(|tune| tune.length().as_secs() < AHEAD_TUNE_SECONDS);
            if is_short && let Ok(sound) = self.get_tune(&file, Playing::Once) {
                bytes += size_of_val(&*sound.frames);
            }
        }
    }

    /// Decodes the short ones among `files`, the smallest first, for as long as anything else holds
    /// this cache.
    pub fn decode_ahead(self: Arc<Self>, mut files: Vec<Arc<[u8]>>) {
        files.sort_by_key(|file| file.len());
        let mut bytes = 0;
        for file in files {
            if bytes > AHEAD_BYTES || Arc::strong_count(&self) == 1 {
                return;
            }
            if lock(&self.0).get(&file).is_some() {
                continue;
            }
            // A failure is reported if the file is ever played.
            if let Ok(sound) = decode(&file, AHEAD_SECONDS) {
                bytes += size_of_val(&*sound.frames);
                self.keep(&file, Ok(sound));
            }
        }
    }

    fn keep(&self, file: &Arc<[u8]>, decoded: Decoded) {
        let sound_bytes = decoded
            .as_ref()
            .map_or(0, |sound| size_of_val(&*sound.frames));
        lock(&self.0).insert(file.clone(), decoded, sound_bytes + file.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An AMR file, which has 32 bytes for every 20 ms.
    fn amr(seconds: usize) -> Arc<[u8]> {
        let frame = [&[0x3c][..], &[0; 31]].concat();
        [b"#!AMR\n".to_vec(), frame.repeat(50 * seconds)]
            .concat()
            .into()
    }

    #[test]
    fn short_sounds_are_decoded_ahead_and_long_ones_when_they_are_wanted() {
        let [short, long] = [1, 30].map(amr);
        let files = Arc::new(SoundFiles::new());
        files
            .clone()
            .decode_ahead(vec![long.clone(), short.clone()]);
        let is_ready = |file: &Arc<[u8]>| lock(&files.0).get(file).is_some();
        assert!(is_ready(&short) && !is_ready(&long));
        assert_eq!(files.get(&long).unwrap().duration().as_secs(), 30);
        assert!(is_ready(&long));
    }
}
