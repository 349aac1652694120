//! What two to four players see.

use game::scene::{AlbumPage, Celebration, Group, GroupPlayer, Newcomer, Snapshot};

use crate::*;

/// Puts `count` players on the stage, standing at ease.
pub fn gather(view: &mut View, count: usize) -> &mut Group {
    let player = GroupPlayer {
        reflection: view.scene.child.take(),
        ..GroupPlayer::default()
    };
    view.scene.group.insert(Group {
        players: vec![player; count],
        ..Group::default()
    })
}

/// A frame of `count` players at ease, but for `change`. It follows a frame that has no group,
/// so nothing in it is still on its way.
fn shoot(camera: &mut Camera, count: usize, change: impl FnOnce(&mut Group)) -> RgbaImage {
    camera.shoot(|view| view.scene.child = None);
    camera.shoot(|view| change(gather(view, count)))
}

/// The pixels of the figure at each of four places.
fn figures(camera: &mut Camera) -> [Patch; 4] {
    let all = shoot(camera, 4, |_| ());
    [0, 1, 2, 3].map(|place| {
        let without = shoot(camera, 4, |group| group.players[place].reflection = None);
        Patch::between(&all, &without)
    })
}

#[test]
fn four_players_stand_apart_and_whole_on_every_screen() {
    for screen in SCREENS {
        let figures = figures(&mut Camera::new(screen));
        assert!(figures.iter().all(Patch::is_clear_of_the_edges));
        for pair in figures.windows(2) {
            assert!(pair[0].max().x < pair[1].min().x, "{screen:?}");
        }
    }
}

#[test]
fn each_team_has_a_pattern_of_its_own_that_shows_without_colour() {
    let mut camera = Camera::new([960, 540]);
    let figures = figures(&mut camera);
    let frame = shoot(&mut camera, 4, |_| ());
    // A window on the middle of each trunk, in which a pixel is lighter than the rest or it is not.
    let patterns = figures.map(|figure| {
        let corner = vec2(
            figure.middle().x * 960.0 - 14.0,
            figure.middle().y * 540.0 - 24.0,
        );
        let window = image::imageops::crop_imm(&frame, corner.x as u32, corner.y as u32, 28, 36);
        let greys = image::imageops::grayscale(&window.to_image()).into_raw();
        let (darkest, lightest) = (*greys.iter().min().unwrap(), *greys.iter().max().unwrap());
        assert!(lightest - darkest > 80, "{darkest} {lightest}");
        Vec::from_iter(greys.iter().map(|grey| *grey > darkest.midpoint(lightest)))
    });
    for (at, one) in patterns.iter().enumerate() {
        for other in &patterns[..at] {
            let differing = one.iter().zip(other).filter(|(a, b)| a != b).count();
            assert!(differing * 4 > one.len(), "place {at}: {differing}");
        }
    }
}

#[test]
fn what_is_one_players_own_shows_at_their_spot_and_looks_like_nothing_else() {
    type Change = fn(&mut GroupPlayer);
    let changes: [(&str, Change); 8] = [
        ("name", |player| player.name = "Wilhelmina ".repeat(9)),
        ("partner", |player| player.is_partner = true),
        ("unsure", |player| player.is_unsure = true),
        ("plain", |player| player.is_plain = true),
        ("called", |player| player.joining = Some(0.0)),
        ("seated", |player| {
            player.reflection.as_mut().unwrap().seated = true
        }),
        ("ring", |player| {
            player.reflection.as_mut().unwrap().hold = Some(0.5)
        }),
        ("cheer", |player| {
            player.celebration = Some(Celebration {
                age_s: 0.8,
                variation: 0,
            })
        }),
    ];
    let mut camera = Camera::new(WIDE);
    let [_, before, _, after] = figures(&mut camera);
    let plain = shoot(&mut camera, 4, |_| ());
    let frames = changes.map(|(name, change)| {
        let frame = shoot(&mut camera, 4, |group| change(&mut group.players[2]));
        let effect = Patch::between(&plain, &frame);
        let is_between = before.max().x < effect.min().x && effect.max().x < after.min().x;
        assert!(is_between, "{name}");
        (name, frame)
    });
    assert_all_differ(&frames, 100);
}

#[test]
fn the_light_is_on_the_player_whose_turn_it_is() {
    let mut camera = Camera::new(WIDE);
    let columns = figures(&mut camera).map(|figure| (figure.middle().x * WIDE[0] as f32) as u32);
    for turn in 0..4 {
        let frame = shoot(&mut camera, 4, |group| group.turn = Some(turn));
        let reds = columns.map(|x| frame[(x, WIDE[1] / 5)][0]);
        for place in (0..4).filter(|place| *place != turn) {
            assert!(reds[turn] > reds[place] + 15, "{turn}: {reds:?}");
        }
    }
}

#[test]
fn a_newcomer_is_seen_where_they_walk_and_never_off_the_screen() {
    let mut camera = Camera::new(WIDE);
    let mut frame_with = |xs: &[f32]| {
        shoot(&mut camera, 2, |group| {
            group.is_joining = true;
            group.players.fill(GroupPlayer::default());
            group.newcomers = Vec::from_iter(xs.iter().map(|&x| Newcomer { x, figure: None }));
        })
    };
    let empty = frame_with(&[]);
    let [left, middle, far] = [-0.6, 0.0, 40.0].map(|x| Patch::between(&empty, &frame_with(&[x])));
    assert!(left.middle().x < middle.middle().x && middle.middle().x < far.middle().x);
    assert!(far.is_clear_of_the_edges() && far.count() * 2 > middle.count());
}

#[test]
fn two_who_touch_or_match_have_sparkles_between_them() {
    let mut camera = Camera::new(WIDE);
    let [_, left, right, _] = figures(&mut camera);
    let plain = shoot(&mut camera, 4, |_| ());
    let touching = shoot(&mut camera, 4, |group| group.touching.push([1, 2]));
    let matching = shoot(&mut camera, 4, |group| group.matching.push([2, 1]));
    for frame in [touching, matching] {
        let sparkles = Patch::between(&plain, &frame);
        assert!(left.middle().x < sparkles.min().x && sparkles.max().x < right.middle().x);
    }
}

#[test]
fn the_closing_film_has_room_for_the_fourth_player() {
    let mut camera = Camera::new(WIDE);
    let mut page_with = |last_is_partner: bool| {
        camera.shoot(|view| {
            let figure = posed(&child_build(), "arms-out");
            view.scene.album = Some(AlbumPage {
                index: 0,
                count: 3,
                age_s: 1.0,
                child: figure.clone(),
                max: view.scene.max.figure.clone(),
                seated: false,
                photo: 0,
            });
            let players = &mut gather(view, 4).players;
            for player in players.iter_mut() {
                let figure = figure.clone();
                player.snapshot = Some(Snapshot {
                    figure,
                    seated: false,
                });
            }
            players[3].is_partner = last_is_partner;
        })
    };
    let last = Patch::between(&page_with(false), &page_with(true));
    assert!(last.is_clear_of_the_edges() && last.min().x > 0.75);
}
