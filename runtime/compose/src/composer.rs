//! Turns a view into the shapes, parts and labels that show it.

mod eased;
mod eased_group;
mod group;

use body::Joint;
use game::scene::{AlbumPage, Mood, Reflection, Scene, WorldScene};
use glam::{Quat, Vec2, vec2};

use self::{eased::Eased, eased_group::EasedGroup};
use crate::{
    View,
    animation::sine_wave,
    canvas::Canvas,
    diorama,
    draw_list::DrawList,
    figure::{Character, Expression, Look, Looks, PITCH, Placement, showing_turn},
    layout::{CHILD_ROOM_M, Layout, Spot},
    overlay::{bubble, card, celebration, feedback, group::spotlight, panel, trail, visit, words},
    palette::{Colour, VIOLET, rgb},
    picture::{LoadPicture, PHOTO},
    playfield::{self, Field},
    scenery,
    typeset::Typesetter,
    visit_view::VisitView,
};

/// The last frame's draw list, and what carries over to the next.
#[derive(Default)]
pub struct Composer {
    pub list: DrawList,
    /// Rectangles that cover each pixel that a model may touch, without overlapping. The renderer
    /// copies the figures into the frame only there.
    pub tiles: Canvas,
    eased: Eased,
    eased_group: EasedGroup,
}

/// How far Max's eyes move for each metre that the child steps aside, in radii of his head.
const GAZE_PER_M: f32 = 0.25;
/// How far Max turns his body and his head to the player whose turn it is, in radians, and how far
/// his eyes move, in radii of his head.
const ATTENDING_TURN: f32 = 0.5;
const ATTENDING_HEAD_TURN: f32 = 0.3;
const ATTENDING_GAZE: f32 = 0.05;
/// The length of one of Max's breaths.
const BREATH_S: f64 = 3.4;
/// The centre stage has less room above the figure, so its ring is smaller.
const CENTRED_RING_SHARE: f32 = 0.86;
/// The colour of a ring that has still to fill.
const RING_TRACK: Colour = rgb(0xc3d8f0);
/// The side of a tile, in pixels.
const TILE: f32 = 16.0;

impl Composer {
    /// The word of the bubble, or the name of the thing, that the last frame showed at `pixel`.
    pub fn choice_at<'a>(&self, scene: &'a Scene, size: Vec2, pixel: Vec2) -> Option<&'a str> {
        self.layout(scene, size).choice_at(scene, pixel)
    }

    /// The layout that the last frame would have had at `size`.
    fn layout(&self, scene: &Scene, size: Vec2) -> Layout {
        let is_centred = scene.playfield.is_centred && scene.album.is_none();
        if world(scene).is_some() {
            Layout::for_world(size)
        } else if let Some(group) = &scene.group {
            let count = group.players.len();
            Layout::for_group(size, count, is_centred, self.eased.picture_room)
        } else if is_centred {
            Layout::centred(size)
        } else {
            Layout::new(size, self.eased.picture_room)
        }
    }

    /// Fills the draw list with `view`.
    pub fn compose(
        &mut self,
        view: &View,
        size: Vec2,
        typesetter: &mut dyn Typesetter,
        load: &mut LoadPicture,
    ) {
        let scene = &view.scene;
        let picture = load_game_picture(scene, scene.picture.as_deref(), load);
        self.eased.follow(scene, picture.is_some());
        match &scene.group {
            Some(group) => self.eased_group.follow(scene, group),
            None => self.eased_group = EasedGroup::default(),
        }
        let layout = match view.panel {
            Some(_) if world(scene).is_none() => Layout::new(size, self.eased.picture_room),
            _ => self.layout(scene, size),
        };
        let world = world(scene);
        self.list.clear();
        self.tiles.clear();

        if let Some(panel) = &view.panel {
            let photo = load_photo(view, load);
            panel::draw(
                &mut self.list.front,
                typesetter,
                &layout,
                panel,
                photo,
                load,
            );
            if panel.is_small {
                scenery::mats(&mut self.list.behind, &layout, false);
                self.add_max(view, &layout);
            }
            self.cover_models(size);
            return;
        }
        if let Some(world) = world {
            diorama::backdrop(&mut self.list.behind, &layout, world);
            diorama::pictures(&mut self.list.front, layout.child, &world.solids, load);
        }
        let field = Field {
            playfield: &scene.playfield,
            layout: &layout,
            time_s: scene.time_s,
            calm: scene.calm,
        };
        // A world and the closing album each take the place of the child's figure, and of all that
        // is drawn round it.
        let has_figure = scene.album.is_none() && world.is_none();
        let has_backdrop = world.is_none() && field.backdrop(&mut self.list.behind, load);
        if !has_backdrop && scene.calm {
            scenery::haze(&mut self.list.behind, &layout);
        }
        let beam = self.eased_group.beam();
        if has_figure {
            spotlight::draw(&mut self.list.behind, &layout, beam, scene.calm);
        }
        if !has_backdrop {
            // A group's players have spots of their own, whatever the backdrop.
            let has_mat = has_figure && scene.group.is_none();
            scenery::mats(&mut self.list.behind, &layout, has_mat);
        }
        if has_figure {
            field.sprites(&mut self.list.behind, false, load);
            playfield::paint(&mut self.list.behind, &field);
            field.sprites(&mut self.list.front, true, load);
            playfield::bursts(&mut self.list.front, &field, load);
        }
        if let Some((name, pixels)) = picture {
            card::picture(
                &mut self.list.behind,
                layout.picture,
                layout.unit,
                name,
                pixels,
                self.eased.picture_room,
            );
        }
        if let Some((name, pixels)) = load_game_picture(scene, scene.sign.as_deref(), load) {
            card::picture(
                &mut self.list.behind,
                layout.sign,
                layout.unit,
                name,
                pixels,
                1.0,
            );
        }
        if let Some(celebration) = &scene.celebration {
            // A celebration goes behind the figures, so that it never hides a posture. A world's
            // toys would hide it there, so in a world it goes in front.
            let layer = if world.is_some() {
                &mut self.list.front
            } else {
                &mut self.list.behind
            };
            let mut around = Layout::new(size, self.eased.picture_room);
            if has_figure {
                around.child.origin = layout.child.origin;
                around.child.origin.x += scene.playfield.travelled * layout.child.scale;
                around.child.origin.x += beam.x * beam.strength * layout.child.scale;
            }
            celebration::draw(layer, &around, celebration, scene.calm);
        }
        self.add_max(view, &layout);
        if let Some(world) = world {
            diorama::toys(
                &mut self.list.models,
                layout.child,
                &world.solids,
                scene.calm,
            );
            diorama::pointing(&mut self.list.front, &layout, world, scene.time_s);
        } else if let Some(group) = &scene.group {
            match &scene.album {
                Some(page) => self.add_group_snapshot(group, page, &layout),
                None => self.add_group(group, scene, &layout, typesetter),
            }
        } else if let Some(page) = &scene.album {
            self.add_snapshot(page, load_photo(view, load), &layout);
        } else if let Some(child) = &scene.child {
            self.add_child(child, scene, &layout);
        } else if !view.visit.as_ref().is_some_and(VisitView::hides_the_child) {
            feedback::empty_place(&mut self.list.behind, layout.child, VIOLET, scene.time_s);
        }
        if let Some(shown) = &view.visit {
            // Max's hands and the child's pass in front of these, but a world's toys do not.
            let layer = if world.is_some() {
                &mut self.list.front
            } else {
                &mut self.list.behind
            };
            visit::corners(layer, &layout, scene, shown, load);
        }
        // A hand passes in front of a bubble, as it would in a mirror. A snapshot's figures must
        // not, and nor must a sprite.
        let mut sprites = scene.playfield.sprites.iter();
        let could_be_hidden = scene.album.is_some() || sprites.any(|sprite| sprite.is_in_front);
        let layer = if could_be_hidden {
            &mut self.list.front
        } else {
            &mut self.list.behind
        };
        for answer in &scene.bubbles {
            let rim = group::rim_of(answer, scene);
            bubble::draw(layer, typesetter, &layout, answer, rim, load);
            if answer.suggested {
                let centre = layout.child.pixel(answer.centre);
                let radius = answer.radius * layout.child.scale;
                layer.with_transform(centre, radius, 0.0, |canvas| {
                    diorama::suggestion(canvas, scene.time_s)
                });
            }
        }
        bubble::draw_tags(layer, typesetter, &layout, &group::tagged_bubbles(scene));
        if let Some(progress) = scene.trail
            && scene.album.is_none()
        {
            trail::draw(&mut self.list.behind, &layout, progress);
        }
        let mut badge_offset = Vec2::ZERO;
        if let Some(shown) = &view.visit {
            visit::feature(&mut self.list.front, &layout, scene, shown, load);
            badge_offset = visit::badge_offset(&layout, scene);
        }
        if let Some(text) = &scene.caption {
            words::caption(&mut self.list.front, typesetter, &layout, text);
        }
        if let Some(text) = &scene.badge {
            let layer = &mut self.list.behind;
            layer.with_transform(badge_offset, 1.0, 0.0, |canvas| {
                words::badge(canvas, typesetter, &layout, text);
            });
        }
        if scene.resting > 0.0 {
            scenery::night(&mut self.list.front, &layout, scene.resting);
        }
        self.cover_models(size);
    }

    fn add_max(&mut self, view: &View, layout: &Layout) {
        let max = &view.scene.max;
        let time_s = view.scene.time_s;
        let mut expression = self
            .eased
            .max
            .with_eye_movements(time_s)
            .speaking(view.mouth);
        // A child who steps to the right also moves to the right in the mirror, and Max's eyes
        // follow them.
        let stepped_m = match (&view.scene.child, &view.scene.group) {
            (Some(child), None) => child.figure.at(Joint::Pelvis).x,
            _ => 0.0,
        };
        expression.gaze_x += GAZE_PER_M * stepped_m;
        if !max.demonstrating && !view.scene.calm {
            expression.tilt += 0.025 * sine_wave(time_s, 7.3);
        }
        // He looks at the player whose turn it is, and turns to them unless he is showing a posture.
        expression.gaze_x += ATTENDING_GAZE * self.eased_group.beam().strength;
        let attention = self.eased_group.attention;
        let mut figure = max.figure.clone();
        figure.head = Quat::from_rotation_y(ATTENDING_HEAD_TURN * attention) * figure.head;
        self.add_character(Character {
            look: &Looks::builtin().max,
            figure: &figure,
            placement: Placement {
                spot: layout.max,
                turn: self.eased.turn.max(ATTENDING_TURN * attention),
                lean: 0.0,
                pitch: PITCH,
            },
            expression,
            breath: sine_wave(time_s, BREATH_S),
            seated: max.seated,
            glowing: &[],
        });
    }

    fn add_child(&mut self, child: &Reflection, scene: &Scene, layout: &Layout) {
        let time_s = scene.time_s;
        // The ring and the footprints keep up with a figure that travels.
        let mut beside = layout.child;
        beside.origin.x += scene.playfield.travelled * layout.child.scale;
        if scene.playfield.is_centred {
            beside.scale *= CENTRED_RING_SHARE;
        }
        if let Some(hold) = child.hold {
            feedback::ring(&mut self.list.behind, beside, hold, RING_TRACK);
        }
        if let Some(nudge) = child.nudge {
            feedback::nudge(&mut self.list.behind, beside, nudge, time_s);
        }
        // The offset in time keeps the reflection from blinking together with Max.
        let expression = self.eased.child.with_eye_movements(time_s + 100.0);
        let look = &Looks::builtin().reflection;
        self.add_reflection(child, look, expression, layout.child, time_s);
    }

    /// Adds a player's figure, with the limb that they should move next.
    fn add_reflection(
        &mut self,
        child: &Reflection,
        look: &Look,
        expression: Expression,
        spot: Spot,
        time_s: f64,
    ) {
        // The reflection is never turned aside as Max is, because a mirror does not turn people.
        let placement = Placement::facing_front(spot);
        let hinted = child.hint.as_ref().map(|hint| hint.limb);
        self.add_character(Character {
            look,
            figure: &child.figure,
            placement,
            expression,
            breath: 0.0,
            seated: child.seated,
            glowing: hinted.as_slice(),
        });
        if let Some(hint) = &child.hint {
            feedback::hint(
                &mut self.list.behind,
                &mut self.list.front,
                &placement,
                &child.figure,
                hint,
                time_s,
            );
        }
    }

    /// Adds a page of the closing album. `photo` is the size of the child's photo, which takes the
    /// place of their figure if there is one.
    fn add_snapshot(&mut self, page: &AlbumPage, photo: Option<Vec2>, layout: &Layout) {
        let room = layout.child.area(CHILD_ROOM_M);
        let (max, children) = card::snapshot(&mut self.list.behind, room, page, photo, 1);
        let expression = self.add_max_to_snapshot(page, max);
        if photo.is_none() {
            self.add_character(Character {
                look: &Looks::builtin().reflection,
                figure: &page.child,
                placement: children[0],
                expression,
                breath: 0.0,
                seated: page.seated,
                glowing: &[],
            });
        }
    }

    /// Adds Max as he is on `page`. Returns his expression, which everybody on it shares.
    fn add_max_to_snapshot(&mut self, page: &AlbumPage, placement: Placement) -> Expression {
        let looks = Looks::builtin();
        let expression = looks.expression([Mood::Excited, Mood::Happy][page.index % 2]);
        self.add_character(Character {
            look: &looks.max,
            figure: &page.max,
            placement: Placement {
                turn: showing_turn(&page.max, page.seated),
                ..placement
            },
            expression,
            breath: 0.0,
            seated: page.seated,
            glowing: &[],
        });
        expression
    }

    /// Adds a character and its shadow.
    fn add_character(&mut self, character: Character) {
        scenery::shadow(
            &mut self.list.behind,
            &character.placement,
            character.figure,
        );
        character.model(&mut self.list.models);
    }

    /// Fills `tiles` with one rectangle for each run of tiles that a model may touch.
    fn cover_models(&mut self, size: Vec2) {
        let grid = (size / TILE).ceil();
        let columns = grid.x as usize;
        let mut touched = vec![false; columns * grid.y as usize];
        for [min, max] in self.list.models.bounds() {
            let from = min / TILE;
            let to = (max / TILE).ceil();
            let first_column = from.x as usize;
            let end_column = columns.min(to.x as usize);
            if first_column >= end_column {
                continue;
            }
            let end_row = (to.y as usize).min(grid.y as usize);
            for row in from.y as usize..end_row {
                touched[row * columns..][first_column..end_column].fill(true);
            }
        }
        for (row, tiles) in touched.chunks(columns).enumerate() {
            let mut corner = vec2(0.0, row as f32);
            for run in tiles.chunk_by(|a, b| a == b) {
                if run[0] {
                    self.tiles.pixel_rectangle(
                        corner * TILE,
                        (corner + vec2(run.len() as f32, 1.0)) * TILE,
                    );
                }
                corner.x += run.len() as f32;
            }
        }
    }
}

/// The world to show, if any. The closing album takes its place.
fn world(scene: &Scene) -> Option<&WorldScene> {
    if scene.album.is_some() {
        return None;
    }
    scene.world.as_ref()
}

/// Loads the picture called `name`, and returns its name and size. The closing album hides the
/// game's pictures, so none is loaded then.
fn load_game_picture<'a>(
    scene: &Scene,
    name: Option<&'a str>,
    load: &mut LoadPicture,
) -> Option<(&'a str, Vec2)> {
    if scene.album.is_some() {
        return None;
    }
    let name = name?;
    Some((name, load(name)?))
}

/// Loads the view's photo, if it has one, and returns its size.
fn load_photo(view: &View, load: &mut LoadPicture) -> Option<Vec2> {
    match view.photo {
        Some(_) => load(PHOTO),
        None => None,
    }
}
