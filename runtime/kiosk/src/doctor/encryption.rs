//! Says how the children's data is protected on the disk.

use std::io::ErrorKind;
use std::path::Path;

use records::translation::tr;

use super::finding::Check;

/// Playwall's own system writes one word here, before it starts the kiosk.
pub(super) const PROTECTION_FILE: &str = "/run/playwall-disk/protection";

pub(super) fn check(protection_file: &Path) -> Check {
    let word = std::fs::read_to_string(protection_file);
    match word.as_deref().map(str::trim) {
        Ok("tpm") => Check::good(tr(
            "the data is encrypted, and the security chip unlocks it, so the wall starts by itself",
        )),
        Ok("passphrase") => Check::good(tr(
            "the data is encrypted; there is no security chip, so a passphrase is typed at each \
             start",
        )),
        Ok("recovery") => Check::warning(tr(
            "the data is encrypted, but the security chip no longer unlocks it, so the recovery \
             key is asked for at each start; make a backup, and check that the chip (TPM) is \
             switched on in the computer's firmware",
        )),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Check::good(tr(
            "not managed by Playwall on this machine; the data is encrypted only if the system's \
             disk is",
        )),
        _ => Check::warning(tr(
            "unknown, since the system's note of it cannot be understood; restart the machine",
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doctor::State::{Good, Warning};

    #[test]
    fn each_kind_of_protection_is_named_and_none_at_all_is_no_failure() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("protection");
        let unmanaged = check(&file);
        assert!(unmanaged.state == Good && unmanaged.shared_text.starts_with("not managed"));
        let cases = [
            ("tpm\n", Good, "starts by itself"),
            ("passphrase", Good, "a passphrase is typed"),
            ("recovery\n", Warning, "recovery key"),
            ("", Warning, "unknown"),
        ];
        for (word, state, text) in cases {
            std::fs::write(&file, word).unwrap();
            let found = check(&file);
            assert!(
                found.state == state && found.shared_text.contains(text),
                "{word}"
            );
        }
    }
}
