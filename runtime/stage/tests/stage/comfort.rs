//! Flashes, calm mode and the resting screen, measured on rendered frames.

use std::sync::Arc;
use std::time::Duration;

use game::{
    Game, GameFiles, Member, PICTURE_ENDINGS, Package, Profile, Puppet, Rehearsal, Senses, Temper,
    content,
};
use image::{ImageFormat, Rgb, RgbImage};

use crate::*;

const SIZE: [u32; 2] = [160, 90];
const RATE: usize = 30;

/// Each frame of a game, from `from_s` to `to_s`. With a `temper`, a simulated child plays.
fn frames(files: GameFiles, temper: Option<Temper>, [from_s, to_s]: [usize; 2]) -> Vec<RgbaImage> {
    let package = Arc::new(Package::check(files).package.unwrap());
    let mut camera = camera_for(&package);
    let mut game = Game::new(package, Profile::default(), 1);
    let dt = Duration::from_secs(1) / RATE as u32;
    let mut child = temper.map(|temper| Puppet::new(temper, 1));
    let mut frames = Vec::new();
    for frame in 0..to_s * RATE {
        if let Some(child) = &mut child {
            child.step(dt, &game);
        }
        let senses = Senses {
            people: child.iter().flat_map(Puppet::people).collect(),
            ..Senses::default()
        };
        game.step(dt, &senses);
        if frame >= from_s * RATE {
            frames.push(camera.shoot(|view| view.scene = game.scene()));
        }
    }
    frames
}

fn camera_for(package: &Package) -> Camera {
    let pictures = package
        .files
        .with_endings(&PICTURE_ENDINGS)
        .map(|(name, bytes)| (name.into(), bytes.clone()));
    Camera::with_pictures(SIZE, pictures.collect())
}

fn luminance(pixel: &image::Rgba<u8>) -> f32 {
    pixel
        .0
        .into_iter()
        .zip([0.2126, 0.7152, 0.0722])
        .map(|(value, share)| share * (f32::from(value) / 255.0).powf(2.2))
        .sum()
}

/// For each frame, the pixels that have flashed more than three times in the last second. As in WCAG
/// 2.3.1, a flash is a pair of opposite changes of 0.1 in luminance, of which the darker side is
/// under 0.8.
fn flashing_pixels(frames: &[RgbaImage]) -> Vec<Vec<[u32; 2]>> {
    let mut flashing = vec![Vec::new(); frames.len()];
    for (x, y, first) in frames[0].enumerate_pixels() {
        let mut extreme = luminance(first);
        let mut rising = None;
        let mut changes = Vec::new();
        for (at, now) in frames
            .iter()
            .map(|frame| luminance(&frame[(x, y)]))
            .enumerate()
        {
            if rising == Some(now > extreme) {
                extreme = now;
            } else if (now - extreme).abs() >= 0.1 && now.min(extreme) < 0.8 {
                rising = Some(now > extreme);
                extreme = now;
                changes.push(at);
            }
            if changes.len() > 6 && at - changes[changes.len() - 7] < RATE {
                flashing[at].push([x, y]);
            }
        }
    }
    flashing
}

/// The greatest share of the screen that flashes at once. This is stricter than WCAG, since it adds
/// up places that are far apart.
fn flashing_share(frames: &[RgbaImage]) -> f32 {
    let most = flashing_pixels(frames).iter().map(Vec::len).max();
    most.unwrap() as f32 / (SIZE[0] * SIZE[1]) as f32
}

/// WCAG's own measure, which counts only what is in one patch of a third of the screen each way.
fn share_in_worst_patch(frames: &[RgbaImage]) -> f32 {
    let [width, height] = SIZE.map(|side| side.div_ceil(3));
    let mut most = 0;
    for pixels in flashing_pixels(frames) {
        for left in (0..=SIZE[0] - width).step_by(2) {
            for top in (0..=SIZE[1] - height).step_by(2) {
                let is_inside = |[x, y]: &&[u32; 2]| {
                    (left..left + width).contains(x) && (top..top + height).contains(y)
                };
                most = most.max(pixels.iter().filter(is_inside).count());
            }
        }
    }
    most as f32 / (SIZE[0] * SIZE[1]) as f32
}

/// WCAG's limit is a quarter of a patch that is a third of the screen each way.
const SAFE_SHARE: f32 = 0.25 / 9.0;

/// Six seconds of a script that does `dark` and `light` in turn, ten times a second.
fn strobe(dark: &str, light: &str) -> Vec<RgbaImage> {
    let script = format!(
        r#"State "A" {{ {dark} when (Time == 0.05) {{ NextState = "B"; }} }}
           State "B" {{ {light} when (Time == 0.05) {{ NextState = "A"; }} }}"#
    );
    let mut files = GameFiles::new("strobe", "strobe.acta", script.as_bytes());
    for (name, level) in [("black.png", 0), ("white.png", 255)] {
        let mut file = std::io::Cursor::new(Vec::new());
        RgbImage::from_pixel(8, 8, Rgb([level; 3]))
            .write_to(&mut file, ImageFormat::Png)
            .unwrap();
        files.add(name, file.into_inner().into());
    }
    frames(files, Some(Temper::Able), [0, 6])
}

#[test]
fn no_script_can_make_the_screen_flash() {
    let frames = strobe(
        r#"ShowPicture("black"); Celebrate(); SpeakAsync("WWWWWWWWWWWWWWWWWWWWWWWWW");"#,
        r#"ShowPicture("white"); StopSpeaking();"#,
    );
    let share = flashing_share(&frames);
    assert!(share < SAFE_SHARE, "{share}");
    let in_turn = [10, 22].iter().cycle().take(RATE);
    let unpaced: Vec<_> = in_turn.map(|&at| frames[at].clone()).collect();
    assert!(
        flashing_share(&unpaced) > SAFE_SHARE,
        "the count would not notice a strobe"
    );
}

#[test]
fn backdrops_and_sprites_cannot_make_it_flash() {
    let once =
        r#"if (!SpriteIsShown(1)) { ShowBackdrop("black"); ShowSprite(1, "white", 0, 60, 200); }"#;
    for (dark, light) in [
        (r#"ShowBackdrop("black");"#, r#"ShowBackdrop("white");"#),
        (r#"SetStage("centre");"#, r#"SetStage("beside");"#),
        ("HideSprite();", once),
        (
            r#"ChangeSprite(1, "black");"#,
            r#"ChangeSprite(1, "white");"#,
        ),
        (
            r#"ChangeSprite(2, "black");"#,
            r#"ChangeSprite(2, "white"); if (!SpriteIsShown(2)) { SetStage("centre"); ShowSprite(2, "white", 110, 110, 59); }"#,
        ),
        ("MoveSprite(1, 900, 60, 0);", "MoveSprite(1, 0, 60, 0);"),
        ("ResizeSprite(1, 0, 0);", "ResizeSprite(1, 200, 0);"),
    ] {
        let share = flashing_share(&strobe(dark, &format!("{once} {light}")));
        assert!(share < SAFE_SHARE, "{dark} {light} {share}");
    }
}

#[test]
fn a_groups_turns_and_doubts_cannot_make_it_flash() {
    let mut camera = Camera::new(SIZE);
    for frames_to_a_change in [2, 4] {
        let frames = Vec::from_iter((0..2 * RATE).map(|frame| {
            let change = frame / frames_to_a_change;
            camera.shoot(|view| {
                view.scene.time_s = frame as f64 / RATE as f64;
                let group = groups::gather(view, 2);
                group.turn = [Some(0), Some(1), Some(0), None][change % 4];
                group.players[0].is_unsure = change % 2 == 1;
                group.touching = vec![[0, 1]; change % 2];
                group.matching = group.touching.clone();
            })
        }));
        let share = flashing_share(&frames);
        assert!(share < SAFE_SHARE, "{frames_to_a_change}: {share}");
    }
}

fn assert_no_game_flashes(seconds: [usize; 2], measure: fn(&[RgbaImage]) -> f32) {
    let is_flashing = |name: &&str| {
        let frames = frames(content::game(name).unwrap(), Some(Temper::Able), seconds);
        let share = measure(&frames);
        println!("{name}: {:.2}% of the screen", share * 100.0);
        share >= SAFE_SHARE
    };
    let games = content::game_names().filter(|name| content::alias(name).is_none());
    let games: Vec<&str> = games.collect();
    // One game leaves a core idle for much of each frame, so two are drawn at once.
    let (some, others) = games.split_at(games.len() / 2);
    let flashing_among =
        |games: &[&'static str]| Vec::from_iter(games.iter().copied().filter(is_flashing));
    let flashing = std::thread::scope(|threads| {
        let beside = threads.spawn(|| flashing_among(others));
        [flashing_among(some), beside.join().unwrap()].concat()
    });
    assert!(flashing.is_empty(), "{flashing:?}");
}

#[test]
fn no_built_in_game_flashes() {
    assert_no_game_flashes([10, 28], flashing_share);
}

#[test]
#[ignore = "takes minutes"]
fn accuracy_no_built_in_game_flashes_in_its_first_two_minutes() {
    assert_no_game_flashes([0, 120], share_in_worst_patch);
}

/// Plays the first two minutes of every game that `count` can play.
fn assert_no_game_flashes_for(count: usize) {
    let dt = Duration::from_secs(1) / RATE as u32;
    let mut flashing = Vec::new();
    for name in content::game_names() {
        let package = Package::check(content::game(name).unwrap()).package;
        let package = Arc::new(package.unwrap());
        if !package.players().contains(&count) {
            continue;
        }
        let mut camera = camera_for(&package);
        let players = vec![(Member::default(), Temper::Able); count];
        let mut play = Rehearsal::for_group(package, players, 1);
        let frames = Vec::from_iter((0..120 * RATE).map(|_| {
            play.step(dt);
            camera.shoot(|view| view.scene = play.game.scene())
        }));
        let share = share_in_worst_patch(&frames);
        println!("{name} for {count}: {:.2}% of the screen", share * 100.0);
        if share >= SAFE_SHARE {
            flashing.push(name);
        }
    }
    assert!(flashing.is_empty(), "{flashing:?}");
}

#[test]
#[ignore = "takes minutes"]
fn accuracy_no_game_flashes_for_two_players() {
    assert_no_game_flashes_for(2);
}

#[test]
#[ignore = "takes minutes"]
fn accuracy_no_game_flashes_for_four_players() {
    assert_no_game_flashes_for(4);
}

#[test]
fn alone_max_beckons_and_in_the_end_the_screen_rests() {
    let alone =
        |at_s: usize| frames(content::game("mimesis").unwrap(), None, [at_s, at_s + 1]).remove(0);
    let light = |frame: &RgbaImage| frame.pixels().map(luminance).sum::<f32>();
    assert!(Patch::between(&alone(2), &alone(6)).count() > 60);
    assert!(light(&alone(200)) < 0.1 * light(&alone(170)));
}

#[test]
fn calm_mode_has_less_colour_and_a_smaller_celebration() {
    let mut camera = Camera::new(WIDE);
    let mut measure = |calm| {
        let plain = camera.shoot(|view| view.scene.calm = calm);
        let party = Some(game::scene::Celebration {
            age_s: 0.8,
            variation: 0,
        });
        let festive =
            camera.shoot(|view| (view.scene.calm, view.scene.celebration) = (calm, party));
        let chroma = |pixel: &image::Rgba<u8>| {
            usize::from(pixel.0[..3].iter().max().unwrap() - pixel.0[..3].iter().min().unwrap())
        };
        [
            plain.pixels().map(chroma).sum(),
            Patch::between(&plain, &festive).count(),
        ]
    };
    let usual = measure(false);
    let calm = measure(true);
    assert!(
        calm[0] * 2 < usual[0] && calm[1] * 2 < usual[1] && calm[1] > 0,
        "{usual:?} {calm:?}"
    );
}
