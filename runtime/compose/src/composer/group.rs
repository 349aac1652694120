//! Adds the players of a group, each on their own spot.

use body::{Build, Figure, Joint, Side, Stance};
use game::scene::{AlbumPage, Bubble, Group, GroupPlayer, Newcomer, Reflection, Scene};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::{Composer, eased_group::pairs};
use crate::{
    animation::smoothstep,
    figure::{Character, Looks, Models, Placement},
    kit::Kit,
    layout::{CHILD_ROOM_M, Layout, Spot},
    overlay::{
        card, feedback,
        group::{signs, sparkles, spot},
    },
    palette::{Colour, WHITE},
    typeset::Typesetter,
};

/// How far the colour fades of a player whom the camera is unsure of, and of a plain figure.
const UNSURE_FADE: f32 = 0.6;
const PLAIN_FADE: f32 = 0.45;
/// How far the eyes of those who wait move toward the spotlight, in radii of their heads.
const WATCHING_GAZE: f32 = 0.055;
/// Two rings side by side take up this much more than their radii, in metres.
const RING_MARGIN_M: f32 = 0.06;
/// The sign that asks a player to step closer or back is this share of its usual size, so that it
/// is plainly that player's.
const NUDGE_SHARE: f32 = 0.62;
/// Sparkles that have shrunk to less than this share are not drawn.
const LEAST_GROWN: f32 = 0.05;

impl Composer {
    /// Adds the spots, the players, those who are about to join, and what sparkles between them.
    pub(super) fn add_group(
        &mut self,
        group: &Group,
        scene: &Scene,
        layout: &Layout,
        typesetter: &mut dyn Typesetter,
    ) {
        let count = group.players.len();
        for (place, player) in group.players.iter().enumerate() {
            let spot = layout.spot_in_row(place, count);
            let kit = Kit::at(place);
            let behind = &mut self.list.behind;
            spot::draw(behind, spot, kit);
            spot::name(behind, typesetter, spot, layout.unit, kit, &player.name);
            self.add_invitation(group, place, scene, spot);
        }
        for (place, player) in group.players.iter().enumerate() {
            let spot = layout.spot_in_row(place, count);
            let hold = player.reflection.as_ref().and_then(|it| it.hold);
            let joining = player.joining.filter(|progress| *progress > 0.0);
            if let Some(full) = joining.or(hold) {
                let track = Kit::at(place).pale(0.5);
                feedback::ring(&mut self.list.behind, ring_spot(spot, count), full, track);
            }
            if let Some(celebration) = &player.celebration {
                let kit = Kit::at(place);
                sparkles::cheer(&mut self.list.behind, spot, kit, celebration, scene.calm);
            }
            if let Some(reflection) = &player.reflection {
                self.add_player(group, place, reflection, scene, spot);
            }
        }
        let room = Models::MOST_FACES - self.list.models.faces.len();
        for (at, newcomer) in group.newcomers.iter().take(room).enumerate() {
            self.add_newcomer(newcomer, group, own_time_s(scene, at), layout);
        }
        self.add_sparkles(group, scene, layout);
    }

    /// Adds footprints to an empty spot, and an arrow to one that somebody should step on to.
    fn add_invitation(&mut self, group: &Group, place: usize, scene: &Scene, spot: Spot) {
        let player = &group.players[place];
        let kit = Kit::at(place);
        let behind = &mut self.list.behind;
        let is_empty = player.reflection.is_none();
        if is_empty && group.is_joining {
            signs::shape_to_fill(behind, spot, kit, &standing());
        } else if is_empty {
            feedback::empty_place(behind, spot, kit.colour, scene.time_s);
        }
        let is_called = player.joining.is_some() || (is_empty && group.is_joining);
        if is_called && player.joining.unwrap_or(0.0) <= 0.0 {
            signs::come_here(behind, spot, kit, scene.time_s, scene.calm);
        }
    }

    fn add_player(
        &mut self,
        group: &Group,
        place: usize,
        reflection: &Reflection,
        scene: &Scene,
        spot: Spot,
    ) {
        let time_s = scene.time_s;
        let player = &group.players[place];
        let eased = self.eased_group.players[place];
        let kit = Kit::at(place);
        let fade = if player.is_plain {
            PLAIN_FADE
        } else {
            UNSURE_FADE * eased.unsure
        };
        let own_time_s = own_time_s(scene, place);
        let mut expression = eased.expression.with_eye_movements(own_time_s);
        let to_light = self.eased_group.beam().x - Group::spot(place, group.players.len()).x;
        expression.gaze_x += WATCHING_GAZE * to_light.clamp(-1.0, 1.0) * eased.waiting;

        let behind = &mut self.list.behind;
        if let Some(nudge) = reflection.nudge {
            let scale = spot.scale * NUDGE_SHARE;
            feedback::nudge(behind, Spot { scale, ..spot }, nudge, time_s);
        }
        let figure = &reflection.figure;
        // A player who is called back to their spot has its arrow over their head instead.
        if player.joining.is_none() {
            let waiting = eased.waiting * (1.0 - eased.unsure);
            signs::thought(behind, spot, figure, waiting, |canvas| {
                signs::sand_timer(canvas, kit, own_time_s, scene.calm);
            });
            signs::thought(behind, spot, figure, eased.unsure, signs::question_mark);
        }
        let look = Looks::builtin().of_player(kit.faded(fade), player.is_partner);
        self.add_reflection(reflection, &look, expression, spot, time_s);
    }

    /// Adds a grey figure, which takes on the kit of a spot as its ring begins to fill.
    fn add_newcomer(&mut self, newcomer: &Newcomer, group: &Group, time_s: f64, layout: &Layout) {
        let count = group.players.len();
        let mut kit = Kit::NOBODYS;
        for (place, player) in group.players.iter().enumerate() {
            let away_m = (Group::spot(place, count).x - newcomer.x).abs();
            let nearness = 1.0 - smoothstep(0.3, 0.5, away_m / Group::spacing_m(count));
            let joined = nearness * smoothstep(0.0, 0.4, player.joining.unwrap_or(0.0));
            if joined > 0.0 {
                kit = Kit::at(place).faded(1.0 - joined);
            }
        }
        // Somebody who is far off to one side waits at that end of the row, where they are seen.
        let furthest_m = Group::half_width_m(count) - 0.5;
        let x = newcomer.x.clamp(-furthest_m, furthest_m);
        // They pass in front of those who have joined, so they are drawn nearer and a little lower.
        let figure = newcomer.figure.clone().unwrap_or_else(standing);
        let looks = Looks::builtin();
        self.add_character(Character {
            look: &looks.of_player(kit, false),
            figure: &figure.moved(Vec3::Z * 0.3),
            placement: Placement::facing_front(layout.child.moved(vec2(x, 0.0))),
            expression: self.eased.child.with_eye_movements(time_s),
            breath: 0.0,
            seated: false,
            glowing: &[],
        });
    }

    fn add_sparkles(&mut self, group: &Group, scene: &Scene, layout: &Layout) {
        let count = group.players.len();
        let metre = layout.child.scale;
        let time_s = if scene.calm { 0.0 } else { scene.time_s };
        let pixel_of = |place: usize, joint: Joint| {
            let figure = &group.players[place].reflection.as_ref()?.figure;
            Some(
                layout
                    .spot_in_row(place, count)
                    .pixel(figure.at(joint).xy()),
            )
        };
        for [a, b] in pairs(count) {
            let (Some(head_a), Some(head_b)) = (pixel_of(a, Joint::Head), pixel_of(b, Joint::Head))
            else {
                continue;
            };
            let matching = self.eased_group.matching[a][b];
            // Where several in a row all match, an arch from each to the next says so.
            let is_bridged = (a + 1..b).any(|between| self.eased_group.matching[a][between] > 0.5);
            if matching > LEAST_GROWN && !is_bridged {
                let ends = [
                    head_a + vec2(0.2, -0.25) * metre,
                    head_b - vec2(0.2, 0.25) * metre,
                ];
                let kits = [a, b].map(Kit::at);
                sparkles::arch(&mut self.list.behind, ends, kits, metre, matching, time_s);
            }
            let touching = self.eased_group.touching[a][b];
            if touching > LEAST_GROWN {
                let hands = |place| Side::BOTH.map(|side| pixel_of(place, Joint::Hand(side)));
                let by_x = |one: &Vec2, other: &Vec2| one.x.total_cmp(&other.x);
                let from = hands(a)
                    .into_iter()
                    .flatten()
                    .max_by(by_x)
                    .unwrap_or(head_a);
                let to = hands(b)
                    .into_iter()
                    .flatten()
                    .min_by(by_x)
                    .unwrap_or(head_b);
                let at = from.midpoint(to);
                sparkles::touch(&mut self.list.front, at, metre, touching, time_s);
            }
        }
    }

    /// Adds a page of the closing album, with Max and every player who is on it.
    pub(super) fn add_group_snapshot(&mut self, group: &Group, page: &AlbumPage, layout: &Layout) {
        let on_page = |(place, player): (usize, &GroupPlayer)| {
            Some((place, player.is_partner, player.snapshot.clone()?))
        };
        let shown: Vec<_> = group
            .players
            .iter()
            .enumerate()
            .filter_map(on_page)
            .collect();
        let width_m = 2.0 * Group::half_width_m(group.players.len());
        let room = layout.child.area(CHILD_ROOM_M.with_x(width_m - 0.4));
        let (max, places) = card::snapshot(&mut self.list.behind, room, page, None, shown.len());
        let expression = self.add_max_to_snapshot(page, max);
        for ((place, is_partner, snapshot), placement) in shown.into_iter().zip(places) {
            self.add_character(Character {
                look: &Looks::builtin().of_player(Kit::at(place), is_partner),
                figure: &snapshot.figure,
                placement,
                expression,
                breath: 0.0,
                seated: snapshot.seated,
                glowing: &[],
            });
        }
    }
}

/// The time by which the figure at `place` blinks, so that no two blink together.
fn own_time_s(scene: &Scene, place: usize) -> f64 {
    scene.time_s + 100.0 + 41.3 * place as f64
}

/// The colour of a bubble's rim. Each player of a group has their own answers, round their spot.
pub fn rim_of(bubble: &Bubble, scene: &Scene) -> Colour {
    let count = scene.group.as_ref().map_or(0, |group| group.players.len());
    let away_m = |place: usize| (Group::spot(place, count).x - bubble.centre.x).abs();
    match (0..count).min_by(|a, b| away_m(*a).total_cmp(&away_m(*b))) {
        Some(owner) if !bubble.is_stop() => Kit::at(owner).colour,
        _ => WHITE,
    }
}

/// The bubbles that show their word and their key. In a group, only the first of each answer does.
pub fn tagged_bubbles(scene: &Scene) -> Vec<Bubble> {
    let mut tagged: Vec<Bubble> = Vec::new();
    for bubble in &scene.bubbles {
        let is_repeated = scene.group.is_some() && tagged.iter().any(|it| it.word == bubble.word);
        if !is_repeated {
            tagged.push(bubble.clone());
        }
    }
    tagged
}

/// A child's figure, standing with its arms a little out.
fn standing() -> Figure {
    let stance = Stance {
        arms: Side::BOTH.map(|side| [vec3(0.5 * side.sign(), -0.866, 0.0); 3]),
        ..Stance::rest()
    };
    Figure::new(&Build::human(Reflection::HEIGHT_M), &stance)
}

/// The spot round which to draw a player's ring, so that it keeps clear of the next player's but
/// stays level with the chest.
fn ring_spot(spot: Spot, count: usize) -> Spot {
    let radius_m = Group::spacing_m(count) / 2.0 - RING_MARGIN_M;
    let share = (radius_m / feedback::RING_RADIUS_M).min(0.92);
    Spot {
        origin: spot.pixel(Vec2::Y * feedback::RING_HEIGHT_M * (1.0 - share)),
        scale: spot.scale * share,
    }
}
