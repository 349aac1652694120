//! Machines that lack something. Each test runs itself again in a process with a changed
//! environment.

use std::path::Path;
use std::process::Command;

use crate::*;

/// True inside the changed process. Outside, checks that it passed and wrote nothing to standard
/// error.
fn with_variable(test: &str, name: &str, value: &Path) -> bool {
    const INSIDE: &str = "PLAYWALL_SOUND_TEST";
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again
        .args(["--exact", test])
        .env(INSIDE, "1")
        .env(name, value)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains(" 1 passed"), "{said}");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    false
}

#[test]
fn without_espeak_lines_are_mimed_after_one_notice() {
    let empty = tempfile::tempdir().unwrap();
    if with_variable(
        "machine::without_espeak_lines_are_mimed_after_one_notice",
        "PATH",
        empty.path(),
    ) {
        let mut speaker = Speaker::new(Output::Capture, store(), "en");
        speaker.say(1, "Hello there!");
        speaker.say(2, "Arms up!");
        let (left, statuses) = play_out(&mut speaker);
        assert!(left.len() > 48_000 && finished(&statuses) == [1, 2]);
        assert!(
            matches!(&notices(&statuses)[..], [only] if only.contains("apt install espeak-ng"))
        );
    }
}

#[test]
fn without_ffmpeg_a_sound_is_refused_with_the_way_to_install_it() {
    let empty = tempfile::tempdir().unwrap();
    if with_variable(
        "machine::without_ffmpeg_a_sound_is_refused_with_the_way_to_install_it",
        "PATH",
        empty.path(),
    ) {
        let error = sound::check_audio(wav(16_000, tone(0.1, 0.3))).unwrap_err();
        assert!(error.to_string().contains("apt install ffmpeg"), "{error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_device_a_line_ends_and_alsa_keeps_quiet() {
    let config = tempfile::NamedTempFile::new().unwrap();
    if with_variable(
        "machine::without_a_device_a_line_ends_and_alsa_keeps_quiet",
        "ALSA_CONFIG_PATH",
        config.path(),
    ) {
        let mut speaker = Speaker::new(
            Output::Device(audio::DEFAULT_DEVICE.into()),
            nets::Store::new(config.path().into()),
            "en",
        );
        speaker.say(1, "Hi");
        let mut statuses = Vec::new();
        // The real threads keep real time. The count only bounds a failure.
        for _ in crossbeam_channel::tick(STEP).iter().take(3000) {
            statuses.push(speaker.poll());
            if finished(&statuses) == [1]
                && notices(&statuses)
                    .iter()
                    .any(|notice| notice.contains("no sound"))
            {
                return;
            }
        }
        panic!("{:?} {:?}", finished(&statuses), notices(&statuses));
    }
}
