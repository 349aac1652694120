//! Where things go when two to four players stand in a row.

use game::scene::Group;
use glam::{FloatExt, Vec2, vec2};

use super::{Area, Layout, MAX_ROOM_M, Spot, is_stacked};

/// How long Max's metre is, and how far short of the first spot his outstretched hand stops, both
/// in the players' metres. Where he leads he is tall, and his arm passes over the first player's.
const MAX_BESIDE: (f32, f32) = (1.22, 0.42);
const MAX_CENTRED: (f32, f32) = (0.82, 0.58);
/// The height that a player needs, with their ring and their bubbles, in metres.
const HEADROOM_M: f32 = 1.5;
/// Sprites are seen up to this height beside Max, in metres, as they are for one player.
const SKY_BESIDE_M: f32 = 1.9;
/// The rest are in the layout's units. The players stand this far above the usual floor, which
/// leaves room for their spots and their names above the caption.
const RAISED: f32 = 6.5;
/// From the top of the screen to the bottom of the trail, and to the bottom of a picture.
const UNDER_TRAIL: f32 = 11.0;
const UNDER_PICTURE: f32 = 39.0;
/// The least and the most that half a sign's side can be. It is larger where there is more sky.
const SIGN_HALVES: [f32; 2] = [10.0, 12.0];

impl Layout {
    /// The layout for `count` players. The child's spot is then the middle of their row. A picture
    /// goes above the row, which shrinks as `picture_room` goes from 0 to 1.
    pub fn for_group(size: Vec2, count: usize, is_centred: bool, picture_room: f32) -> Self {
        let usual = Self::new(size, picture_room);
        let unit = usual.unit;
        let floor = usual.child.origin.y - RAISED * unit;
        let half_width_m = Group::half_width_m(count);
        if is_stacked(size) {
            let child = Spot {
                origin: vec2(size.x / 2.0, floor),
                scale: (size.x / 2.0 / half_width_m).min(usual.child.scale * 0.85),
            };
            return Self { child, ..usual };
        }

        let (max_share, gap_m) = if is_centred { MAX_CENTRED } else { MAX_BESIDE };
        let max_width_m = MAX_ROOM_M.x * max_share;
        let first_spot_m = max_width_m + gap_m;
        let middle_m = first_spot_m - Group::spot(0, count).x;
        let width_m = middle_m + half_width_m;
        let scale_under = |top: f32| (floor - top * unit) / HEADROOM_M;
        let sky_m = if is_centred { HEADROOM_M } else { SKY_BESIDE_M };
        let scale = (size.x / width_m)
            .min(floor / sky_m)
            .min(scale_under(UNDER_TRAIL))
            .min((floor - unit) / (MAX_ROOM_M.y * max_share));
        // On a very wide screen, Max and the players keep together in the middle.
        let across = |metres: f32| size.x / 2.0 + (metres - width_m / 2.0) * scale;
        let middle = across(middle_m);
        let half_width = half_width_m * scale;
        let max = Spot {
            origin: vec2(across(max_width_m / 2.0), floor),
            scale: scale * max_share,
        };
        let sign = sign_by(max, floor - HEADROOM_M * scale, unit, is_centred);
        // The trail is over the middle of the row, unless the sign is in its way.
        let trail_from = sign.centre.x + sign.half.x;
        let trail_half = usual.trail.half.x.min((size.x - trail_from) / 2.0 - unit);
        Self {
            max,
            sign,
            child: Spot {
                origin: vec2(middle, floor),
                scale: scale.lerp(scale.min(scale_under(UNDER_PICTURE)), picture_room),
            },
            picture: Area::between(
                vec2(middle - half_width / 2.0, UNDER_TRAIL * unit),
                vec2(middle + half_width / 2.0, UNDER_PICTURE * unit),
            ),
            trail: Area {
                centre: usual
                    .trail
                    .centre
                    .with_x(middle.max(trail_from + trail_half)),
                half: usual.trail.half.with_x(trail_half),
            },
            ..usual
        }
    }

    /// Where the player at `place` stands, among `count`.
    pub fn spot_in_row(&self, place: usize, count: usize) -> Spot {
        self.child.moved(Group::spot(place, count))
    }
}

/// The room for a sign, which ends near the line `sky_bottom`. It is over Max's head where he is
/// small, and otherwise just beyond his raised hand.
fn sign_by(max: Spot, sky_bottom: f32, unit: f32, is_over_max: bool) -> Area {
    let [least, most] = SIGN_HALVES.map(|half| half * unit);
    let half = (sky_bottom / 2.0).clamp(least, most);
    let (x, top) = if is_over_max {
        (max.origin.x.max(half), 5.0 * unit)
    } else {
        (max.pixel(Vec2::X * 0.52).x + half, unit)
    };
    Area {
        centre: vec2(x, (sky_bottom - half).max(top + half)),
        half: Vec2::splat(half),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::tests::SCREENS;

    #[test]
    fn max_and_the_whole_row_are_on_the_screen_and_clear_of_the_trail_and_the_picture() {
        for size in SCREENS {
            for count in 2..=4 {
                for (is_centred, picture_room) in [(false, 0.0), (true, 0.0), (true, 1.0)] {
                    let layout = Layout::for_group(size, count, is_centred, picture_room);
                    let case = format!("{count} on {size}, {is_centred} {picture_room}");
                    let row_m = vec2(2.0 * Group::half_width_m(count), HEADROOM_M);
                    let row = layout.child.area(row_m);
                    for area in [row, layout.max.area(MAX_ROOM_M), layout.trail, layout.sign] {
                        let outside = (area.centre - size / 2.0).abs() + area.half - size / 2.0;
                        assert!(outside.max_element() < 0.01, "{case}");
                    }
                    let has_picture = picture_room > 0.0;
                    let above = if has_picture {
                        layout.picture
                    } else {
                        layout.trail
                    };
                    let gap = row.centre.y - row.half.y - above.centre.y - above.half.y;
                    assert!(gap > -0.01, "{case}");
                }
            }
        }
    }
}
