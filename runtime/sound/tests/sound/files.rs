use std::process::Command;

use sound::{Error, check_audio, decode_mono};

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
        ("f.wav", &["-c:a", "adpcm_ima_wav"]),
        ("g.wav", &["-c:a", "adpcm_ms"]),
        ("h.opus", &[]),
        ("i.flac", &[]),
        ("j.aac", &[]),
        ("k.caf", &[]),
        ("l.aiff", &[]),
        ("m.wma", &[]),
        ("n.webm", &[]),
    ] {
        let bytes = encoded(name, options);
        let length = check_audio(&bytes).unwrap();
        assert!(
            (0.97..1.08).contains(&length.as_secs_f32()),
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
        if let Ok(shorter) = check_audio(&bytes[..bytes.len() * 3 / 4]) {
            assert!(shorter < length, "{name}");
        } else {
            // These cannot be read without their index or their first whole page.
            assert!(["d.ogg", "e.m4a", "h.opus"].contains(&name), "{name}");
        }
    }
}

#[test]
fn a_file_whose_index_is_far_from_its_start_is_read_whole() {
    let options = ["-af", "apad=whole_dur=20", "-c:a", "pcm_s24le"];
    let bytes = encoded("memo.mov", &options);
    let index = bytes.windows(4).rposition(|name| name == b"moov");
    assert!(index.unwrap() > 2_000_000);
    assert_eq!(check_audio(bytes).unwrap().as_secs(), 20);
}

#[test]
fn a_film_gives_its_first_sound_track_or_says_that_it_has_none() {
    let pictures = ["-f", "lavfi", "-i", "color=s=32x32:d=1", "-map", "1"];
    let second_track = ["-f", "lavfi", "-i", "anullsrc=d=1"];
    let tracks = ["-map", "1", "-map", "0", "-map", "2"];
    let options = [&pictures[..4], &second_track, &tracks].concat();
    let (samples, _) = decode_mono(&encoded("film.mp4", &options)).unwrap();
    assert!(peak(&samples) > 0.1);
    let error = check_audio(encoded("mute.mp4", &pictures)).unwrap_err();
    assert!(error.to_string().contains("no sound track"), "{error}");
}

#[test]
fn a_playlist_cannot_make_the_decoder_read_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let private = folder.path().join("private.aac");
    std::fs::write(&private, encoded("a.aac", &[])).unwrap();
    let private = private.display();
    for list in [
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nfile:{private}\n#EXT-X-ENDLIST\n"),
        format!("ffconcat version 1.0\nfile '{private}'\n"),
    ] {
        assert!(matches!(check_audio(list), Err(Error::Unreadable(_))));
    }
}

#[test]
fn channels_in_opposite_phase_cancel_neither_in_hearing_nor_in_a_mono_loudspeaker() {
    let mut speaker = voiceless();
    for channels in [
        "pan=stereo|c0=c0|c1=-1*c0",
        "pan=quad|c0=c0|c1=-1*c0|c2=-1*c0|c3=c0",
    ] {
        let bytes = encoded("a.wav", &["-af", channels]);
        let (samples, _) = decode_mono(&bytes).unwrap();
        assert!((peak(&samples) - 0.125).abs() < 0.001, "{channels}");
        speaker.play_sound("a", bytes);
        let played = speaker.render(Duration::from_millis(1_200));
        let mono: Vec<f32> = played.iter().map(|[l, r]| l.midpoint(*r)).collect();
        assert!(peak(&mono) > 0.1, "{channels}");
    }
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
