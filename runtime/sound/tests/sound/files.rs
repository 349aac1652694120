use std::process::Command;

use sound::{Error, check_audio};

use crate::*;

/// One second of a tone that peaks at an eighth of full scale.
fn encoded(name: &str, options: &[&str]) -> Arc<[u8]> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .args([
            "-nostdin",
            "-v",
            "error",
            "-f",
            "lavfi",
            "-i",
            "sine=440:d=1",
        ])
        .args(options)
        .arg(&path);
    assert!(ffmpeg.status().unwrap().success());
    std::fs::read(path).unwrap().into()
}

#[test]
fn every_format_plays_and_survives_being_cut_short() {
    let mut speaker = voiceless();
    for (name, options) in [
        ("a.wav", &["-ar", "8000", "-c:a", "pcm_u8"][..]),
        ("b.wav", &["-ar", "96000", "-ac", "2", "-c:a", "pcm_s24le"]),
        ("c.mp3", &["-ac", "2"]),
        ("d.ogg", &["-c:a", "libvorbis"]),
        ("e.m4a", &[]),
    ] {
        let bytes = encoded(name, options);
        let length = check_audio(&bytes).unwrap();
        assert!(
            (0.98..1.08).contains(&length.as_secs_f32()),
            "{name}: {length:?}"
        );
        speaker.play_sound(name, bytes.clone());
        let left = listen(&mut speaker, 1.2);
        assert!(
            (0.07..0.16).contains(&peak(&left[20_000..40_000])),
            "{name}"
        );
        let rises = left[12_000..36_000]
            .windows(2)
            .filter(|x| x[0] < 0.05 && x[1] >= 0.05)
            .count();
        assert!(rises.abs_diff(220) <= 1, "{name} is off pitch: {rises}");
        for cut in (0..bytes.len()).step_by(bytes.len() / 12) {
            assert!(
                check_audio(&bytes[..cut])
                    .ok()
                    .is_none_or(|shorter| shorter <= length),
                "{name}"
            );
        }
    }
}

#[test]
fn an_unsupported_encoding_is_refused_with_the_ones_that_work() {
    let error = check_audio(encoded("a.ogg", &["-c:a", "libopus"])).unwrap_err();
    assert!(error.to_string().contains("Ogg Vorbis"), "{error}");
}

#[test]
fn empty_absurd_and_endless_files_are_refused() {
    for bytes in [Arc::from([]), wav(16_000, []), wav(1, [0.0; 9])] {
        assert!(matches!(check_audio(bytes), Err(Error::Unreadable(_))));
    }
    let endless = wav(4_000, std::iter::repeat_n(0.0, 4_000 * 361));
    assert!(matches!(
        check_audio(endless),
        Err(Error::TooLong { seconds: 360 })
    ));
}

#[test]
fn samples_that_are_not_numbers_do_not_poison_the_mix() {
    let mut speaker = voiceless();
    speaker.play_sound(
        "odd",
        wav(
            16_000,
            [f32::NAN, f32::INFINITY, f32::MAX]
                .into_iter()
                .chain(tone(1.0, 0.3)),
        ),
    );
    assert!(peak(&listen(&mut speaker, 1.0)[24_000..]) > 0.25);
}

#[test]
fn a_bad_file_is_named_once_however_often_it_is_played() {
    let mut speaker = voiceless();
    for _ in 0..3 {
        speaker.play_sound("moo.mp3", b"<html>".as_slice().into());
        speaker.render(STEP);
    }
    assert!(matches!(&speaker.poll().notices[..], [only] if only.contains("moo.mp3")));
}
