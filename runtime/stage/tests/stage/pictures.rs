use std::io::Cursor;

use game::scene::{Animation, Solid, Sprite, WorldScene};
use glam::{Vec3, vec3};
use image::{ImageFormat, Rgb, RgbImage};
use stage::check_picture;

use crate::*;

const MAGENTA: u32 = 0xff00ff;

fn magenta(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_pixel(width, height, Rgb([255, 0, 255]))
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

#[test]
fn a_picture_keeps_its_shape_and_colour_on_every_screen() {
    for size in SCREENS {
        let files = [("wide".into(), magenta(200, 100, ImageFormat::Png).into())];
        let mut camera = Camera::with_pictures(size, files.into());
        let shown = Patch::coloured(
            &camera.shoot(|view| view.scene.picture = Some("wide".into())),
            MAGENTA,
        );
        let pixels = shown.size() * vec2(size[0] as f32, size[1] as f32);
        assert!(
            (pixels.x / pixels.y - 2.0).abs() < 0.1 && pixels.x > 100.0,
            "{pixels} on {size:?}"
        );
        assert!(shown.is_clear_of_the_edges());
    }
}

#[test]
fn a_sprite_that_is_a_photo_has_round_corners_and_a_white_rim() {
    let [drawing, photo] = ["dog.png", "dog.jpg"].map(|name| {
        let files = [(name.into(), magenta(200, 100, ImageFormat::Png).into())];
        let sprite = Sprite {
            picture: name.into(),
            centre: vec2(-1.0, 1.2),
            height: 0.6,
            serial: 0,
            appeared: 1.0,
            faded: 0.0,
            animation: Animation::Still,
            is_flipped: false,
            is_in_front: true,
            is_target: false,
            player: None,
            touched_s: None,
            hole: None,
        };
        let mut camera = Camera::with_pictures(WIDE, files.into());
        let frame = camera.shoot(|view| view.scene.playfield.sprites = vec![sprite]);
        [MAGENTA, 0xffffff].map(|colour| Patch::coloured(&frame, colour))
    });
    assert!(photo[0].size().abs_diff_eq(drawing[0].size(), 0.01));
    assert!(photo[0].count() + 20 < drawing[0].count());
    assert!(photo[1].count() > drawing[1].count() + 300);
}

#[test]
fn a_photo_in_a_world_is_whole_and_gives_way_to_a_toy_that_passes_it() {
    let files = [("wide".into(), magenta(200, 100, ImageFormat::Png).into())];
    let mut camera = Camera::with_pictures(WIDE, files.into());
    let mut photo_with_toy_at = |toy: Vec3| {
        let photo = Solid::Picture {
            at: vec3(8.0, 4.0, -2.0),
            half: 1.0,
            path: "wide".into(),
        };
        let ball = Solid::Block {
            at: toy,
            axes: Vec3::AXES.map(|axis| axis * 0.4),
            is_round: true,
            colour: [0, 200, 0],
        };
        let world = WorldScene {
            sky: [[255; 3]; 2],
            solids: vec![photo, ball],
            ground: 0,
            targets: Vec::new(),
            cursor: None,
            has_card: false,
        };
        let frame = camera.shoot(|view| view.scene.world = Some(world));
        Patch::coloured(&frame, MAGENTA)
    };
    // The board is 16 units wide, so a unit is 40 pixels.
    for beside_or_behind in [vec3(12.0, 4.0, 0.0), vec3(8.0, 4.0, -3.0)] {
        let pixels = photo_with_toy_at(beside_or_behind).size() * vec2(640.0, 360.0);
        assert!(pixels.abs_diff_eq(vec2(80.0, 40.0), 3.0), "{pixels}");
    }
    assert_eq!(photo_with_toy_at(vec3(8.0, 4.0, 0.0)).count(), 0);
}

#[test]
fn every_format_shows_in_a_bubble() {
    use ImageFormat::*;
    let formats = [Png, Jpeg, WebP, Gif, Bmp];
    let files = formats.map(|format| (format!("{format:?}"), magenta(33, 17, format).into()));
    let mut camera = Camera::with_pictures(WIDE, files.into());
    for name in formats.map(|format| format!("{format:?}")) {
        let frame = camera
            .shoot(|view| view.scene.bubbles = vec![bubble("a", Icon::Picture(name.clone()))]);
        assert!(Patch::coloured(&frame, MAGENTA).count() > 500, "{name}");
    }
}

#[test]
fn the_child_sees_no_sign_of_a_missing_or_broken_picture() {
    let mut camera = Camera::with_pictures(
        WIDE,
        [("broken".into(), b"<html>".as_slice().into())].into(),
    );
    for name in ["broken", "missing"] {
        assert_eq!(
            camera
                .effect_of(|view| view.scene.picture = Some(name.into()))
                .count(),
            0
        );
        let [pictured, lettered] = [Icon::Picture(name.into()), Icon::Letter]
            .map(|icon| camera.shoot(|view| view.scene.bubbles = vec![bubble("cow", icon)]));
        assert!(pictured == lettered);
    }
}

#[test]
fn a_bad_picture_is_refused_with_its_cause_and_a_remedy() {
    let whole = magenta(64, 64, ImageFormat::Png);
    check_picture(&whole).unwrap();
    let mut vast = magenta(1, 1, ImageFormat::Gif);
    // A GIF's width and height follow its six-byte signature.
    vast[6..10].copy_from_slice(&[9000_u16.to_le_bytes(); 2].concat());
    for (bytes, cause) in [
        (&b""[..], "not a PNG"),
        (b"<html>", "not a PNG"),
        (&whole[..whole.len() / 2], "damaged"),
        (&vast, "9000×9000"),
    ] {
        let error = check_picture(bytes).unwrap_err().to_string();
        assert!(
            error.contains(cause) && error.contains("Save the picture again"),
            "{error}"
        );
    }
}

fn drawing(inside: &str) -> Vec<u8> {
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">"#;
    format!("\u{feff}<?xml version=\"1.0\"?>\r\n{start}{inside}</svg>").into_bytes()
}

#[test]
fn a_drawing_keeps_its_shape_and_its_clear_background() {
    let left_half = drawing(r##"<rect width="100" height="100" fill="#f0f"/>"##);
    let mut camera = Camera::with_pictures(WIDE, [("half".into(), left_half.into())].into());
    let frame = camera.shoot(|view| view.scene.picture = Some("half".into()));
    let pixels = Patch::coloured(&frame, MAGENTA).size() * vec2(WIDE[0] as f32, WIDE[1] as f32);
    assert!((pixels.x / pixels.y - 1.0).abs() < 0.05, "{pixels}");
    assert!(pixels.x > 50.0, "{pixels}");
}

#[test]
fn a_drawing_that_would_come_out_wrong_is_refused() {
    for (inside, cause) in [
        ("<text>Cow</text>", "lettering"),
        (r#"<image href="cow.png"/>"#, "photo"),
        ("<g>", "damaged"),
    ] {
        let error = check_picture(&drawing(inside)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_built_in_picture_can_be_drawn() {
    for name in game::content::game_names() {
        let files = game::content::game(name).unwrap();
        for (file, bytes) in files.with_endings(&game::PICTURE_ENDINGS) {
            check_picture(bytes).unwrap_or_else(|error| panic!("{name}, {file}: {error}"));
        }
    }
}
