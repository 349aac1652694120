//! From a view to the shapes, parts and labels that show it. Nothing here touches the GPU.

use body::Joint;
use game::scene::{AlbumPage, Diorama, Mood, Reflection, Scene};
use glam::{FloatExt, Vec2, vec2};

use crate::{
    View,
    animation::wave,
    canvas::Canvas,
    diorama,
    figure::{Actor, Cast, Expression, Models, Placing, showing_turn},
    layout::Layout,
    overlay::{bubble, card, celebration, feedback, panel, trail, words},
    picture::{LoadPicture, PHOTO},
    scenery,
    typeset::Typesetter,
};

/// The last frame's layers, from back to front, and what carries over to the next.
pub struct Composer {
    pub behind: Canvas,
    pub models: Models,
    /// Covers every pixel that a model may touch, once.
    pub tiles: Canvas,
    pub front: Canvas,
    pub typesetter: Typesetter,
    eased: Eased,
}

/// What moves toward the scene's value rather than jumping to it.
#[derive(Clone, Copy, Default)]
struct Eased {
    time_s: Option<f64>,
    max: Expression,
    child: Expression,
    picture_room: f32,
    /// How far Max is turned aside, in radians.
    turn: f32,
}

/// The time in which an eased value goes two thirds of the way.
const EASING_S: f32 = 0.09;
/// Views further apart than this are unrelated, and nothing eases between them.
const CUT_S: f32 = 0.5;
/// In radii of his head.
const GAZE_PER_M: f32 = 0.25;
const BREATH_S: f64 = 3.4;
/// The side of a tile, in pixels.
const TILE: f32 = 16.0;

impl Composer {
    /// Finds the machine's fonts.
    pub fn new() -> Self {
        Self {
            behind: Canvas::default(),
            models: Models::default(),
            tiles: Canvas::default(),
            front: Canvas::default(),
            typesetter: Typesetter::new(),
            eased: Eased::default(),
        }
    }

    /// The layout of the last frame, had it been of `size`.
    pub fn layout(&self, scene: &Scene, size: Vec2) -> Layout {
        if world(scene).is_some() {
            Layout::for_world(size)
        } else {
            Layout::new(size, self.eased.picture_room)
        }
    }

    /// Fills the layers with `view`.
    pub fn compose<'a>(&mut self, view: &'a View, size: Vec2, load: &mut LoadPicture) {
        let scene = &view.scene;
        let mut loaded = |name: &'a Option<String>| {
            name.as_deref()
                .filter(|_| scene.album.is_none())
                .and_then(|name| Some((name, load(name)?)))
        };
        let picture = loaded(&scene.picture);
        self.eased.follow(scene, picture.is_some());
        let (layout, world) = (self.layout(scene, size), world(scene));
        [&mut self.behind, &mut self.tiles, &mut self.front]
            .into_iter()
            .for_each(Canvas::clear);
        self.models.clear();

        if let Some(panel) = &view.panel {
            let photo = view.photo.as_ref().and_then(|_| load(PHOTO));
            panel::draw(&mut self.front, &mut self.typesetter, &layout, panel, photo);
            if panel.is_small {
                scenery::mats(&mut self.behind, &layout, false);
                self.max(view, &layout);
            }
            return self.cover_models(size);
        }
        world.inspect(|world| diorama::backdrop(&mut self.behind, &layout, world));
        if scene.calm {
            scenery::haze(&mut self.behind, &layout);
        }
        scenery::mats(
            &mut self.behind,
            &layout,
            scene.album.is_none() && world.is_none(),
        );
        if let Some((name, pixels)) = picture {
            card::picture(
                &mut self.behind,
                layout.picture,
                layout.unit,
                name,
                pixels,
                self.eased.picture_room,
            );
        }
        if let Some((name, pixels)) = loaded(&scene.sign) {
            card::picture(
                &mut self.behind,
                layout.sign,
                layout.unit,
                name,
                pixels,
                1.0,
            );
        }
        if let Some(celebration) = &scene.celebration {
            // Behind the figures, so that it never hides a posture; but a world would hide it.
            let layer = if world.is_some() {
                &mut self.front
            } else {
                &mut self.behind
            };
            celebration::draw(
                layer,
                &Layout::new(size, self.eased.picture_room),
                celebration,
                scene.calm,
            );
        }
        self.max(view, &layout);
        if let Some(world) = world {
            diorama::toys(&mut self.models, &layout, world, scene.calm);
            diorama::pointing(&mut self.front, &layout, world, scene.time_s);
        }
        match (&scene.album, &scene.child) {
            _ if world.is_some() => {}
            (Some(page), _) => {
                self.snapshot(page, view.photo.as_ref().and_then(|_| load(PHOTO)), &layout)
            }
            (None, Some(child)) => self.child(child, scene.time_s, &layout),
            (None, None) => feedback::empty_place(&mut self.behind, &layout, scene.time_s),
        }
        // A hand passes in front of a bubble, as it would in a mirror, but a snapshot's figures do not.
        let layer = if scene.album.is_some() {
            &mut self.front
        } else {
            &mut self.behind
        };
        for offer in &scene.bubbles {
            bubble::draw(layer, &mut self.typesetter, &layout, offer, load);
            let (centre, radius) = (
                layout.child.pixel(offer.centre),
                offer.radius * layout.child.scale,
            );
            offer.suggested.then(|| {
                layer.placed(centre, radius, 0.0, |it| {
                    diorama::suggestion(it, scene.time_s)
                })
            });
        }
        if let Some(progress) = scene.trail.filter(|_| scene.album.is_none()) {
            trail::draw(&mut self.behind, &layout, progress);
        }
        if let Some(text) = &scene.caption {
            words::caption(&mut self.front, &mut self.typesetter, &layout, text);
        }
        if let Some(text) = &scene.badge {
            words::badge(&mut self.behind, &mut self.typesetter, &layout, text);
        }
        if scene.resting > 0.0 {
            scenery::night(&mut self.front, &layout, scene.resting);
        }
        self.cover_models(size);
    }

    fn max(&mut self, view: &View, layout: &Layout) {
        let (max, time_s) = (&view.scene.max, view.scene.time_s);
        let mut expression = self.eased.max.alive(time_s).speaking(view.mouth);
        // The mirror shows a child who steps to the right stepping to the right, and his eyes go with them.
        let stepped_m = view
            .scene
            .child
            .as_ref()
            .map_or(0.0, |child| child.figure.at(Joint::Pelvis).x);
        expression.gaze_x += GAZE_PER_M * stepped_m;
        if !max.demonstrating && !view.scene.calm {
            expression.tilt += 0.025 * wave(time_s, 7.3);
        }
        self.stand(Actor {
            look: &Cast::builtin().max,
            figure: &max.figure,
            placing: Placing {
                spot: layout.max,
                turn: self.eased.turn,
                lean: 0.0,
            },
            expression,
            breath: wave(time_s, BREATH_S),
            seated: max.seated,
            glowing: None,
        });
    }

    fn child(&mut self, child: &Reflection, time_s: f64, layout: &Layout) {
        // A mirror does not turn people, so neither is the reflection turned.
        let placing = Placing {
            spot: layout.child,
            turn: 0.0,
            lean: 0.0,
        };
        if let Some(hold) = child.hold {
            feedback::ring(&mut self.behind, layout, hold);
        }
        if let Some(nudge) = child.nudge {
            feedback::nudge(&mut self.behind, layout, nudge, time_s);
        }
        self.stand(Actor {
            look: &Cast::builtin().reflection,
            figure: &child.figure,
            placing,
            // Out of step with Max, or they would blink together.
            expression: self.eased.child.alive(time_s + 100.0),
            breath: 0.0,
            seated: child.seated,
            glowing: child.hint.as_ref().map(|hint| hint.limb),
        });
        if let Some(hint) = &child.hint {
            feedback::hint(
                &mut self.behind,
                &mut self.front,
                &placing,
                &child.figure,
                hint,
                time_s,
            );
        }
    }

    fn snapshot(&mut self, page: &AlbumPage, photo: Option<Vec2>, layout: &Layout) {
        let cast = Cast::builtin();
        let [max, child] = card::snapshot(&mut self.behind, layout, page, photo);
        let max = Placing {
            turn: showing_turn(&page.max, page.seated),
            ..max
        };
        let expression = cast.expression([Mood::Excited, Mood::Happy][page.index % 2]);
        let drawn_child = photo
            .is_none()
            .then_some((&cast.reflection, &page.child, child));
        for (look, figure, placing) in [(&cast.max, &page.max, max)].into_iter().chain(drawn_child)
        {
            self.stand(Actor {
                look,
                figure,
                placing,
                expression,
                breath: 0.0,
                seated: page.seated,
                glowing: None,
            });
        }
    }

    fn stand(&mut self, actor: Actor) {
        scenery::shadow(&mut self.behind, &actor.placing, actor.figure);
        actor.model(&mut self.models);
    }

    fn cover_models(&mut self, size: Vec2) {
        let grid = (size / TILE).ceil().as_usizevec2();
        let mut touched = vec![false; grid.x * grid.y];
        for [min, max] in self.models.bounds() {
            let (from, to) = (
                (min / TILE).as_usizevec2(),
                (max / TILE).ceil().as_usizevec2().min(grid),
            );
            for row in (from.y..to.y).filter(|_| from.x < to.x) {
                touched[row * grid.x..][from.x..to.x].fill(true);
            }
        }
        for (row, tiles) in touched.chunks(grid.x).enumerate() {
            let mut corner = vec2(0.0, row as f32);
            for run in tiles.chunk_by(|a, b| a == b) {
                if run[0] {
                    self.tiles
                        .block(corner * TILE, (corner + vec2(run.len() as f32, 1.0)) * TILE);
                }
                corner.x += run.len() as f32;
            }
        }
    }
}

impl Eased {
    fn follow(&mut self, scene: &Scene, has_picture: bool) {
        let passed_s = self
            .time_s
            .replace(scene.time_s)
            .map_or(CUT_S, |before| (scene.time_s - before) as f32);
        // While the game is paused its time stands still, and a change would otherwise never show.
        let amount = if passed_s > 0.0 && passed_s < CUT_S {
            1.0 - (-passed_s / EASING_S).exp()
        } else {
            1.0
        };
        let holding = scene
            .child
            .as_ref()
            .and_then(|child| child.hold)
            .is_some_and(|hold| hold > 0.0);
        let child_mood = match (scene.celebration, holding) {
            (Some(_), _) => Mood::Excited,
            (None, true) => Mood::Happy,
            (None, false) => Mood::Calm,
        };
        let [max, child] =
            [scene.max.mood, child_mood].map(|mood| Cast::builtin().expression(mood));
        let room = f32::from(has_picture);
        let turn = showing_turn(&scene.max.figure, scene.max.seated);
        if amount == 1.0 {
            (self.max, self.child, self.picture_room, self.turn) = (max, child, room, turn);
            return;
        }
        // In a movement he keeps the turn that shows its deepest bend, or he would swivel with every stroke.
        self.turn = turn.max(if scene.max.demonstrating {
            self.turn
        } else {
            self.turn.lerp(turn, amount)
        });
        (self.max, self.child) = (
            self.max.toward(max, amount),
            self.child.toward(child, amount),
        );
        let nearer = self.picture_room.lerp(room, amount);
        self.picture_room = if (nearer - room).abs() < 0.002 {
            room
        } else {
            nearer
        };
    }
}

/// The world that is to be seen. The closing film takes its place.
fn world(scene: &Scene) -> Option<&Diorama> {
    scene.world.as_ref().filter(|_| scene.album.is_none())
}
