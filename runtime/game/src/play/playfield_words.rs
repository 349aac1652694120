//! The vocabulary's words for the stage, sprites, targets and shapes. Scripts count in centimetres,
//! and the playfield in metres.

use std::ops::RangeInclusive;

use acta::Value;
use body::{Routine, Stance};
use glam::Vec2;

use super::Host;
use super::bubbles::STOP_AT;
use super::group_words::number_of;
use super::lane::Lane;
use super::performer::Act;
use super::playfield::{Brush, Playfield, Shape, ShapeLimits, Sprite};
use crate::output::{Cue, Instrument, rounded};
use crate::scene::Group;
use crate::vocabulary::{
    ANIMATIONS, ARRANGEMENTS, INSTRUMENTS, LIMBS, Name, PARTS, PATHS, Path, TOUCHERS, choose,
    explain,
};
use crate::{PICTURE_ENDINGS, Team};

const CM_PER_M: f32 = 100.0;
/// A script's numbers are brought within these ranges.
const PLACE_CM: RangeInclusive<f64> = -2000.0..=2000.0;
const HEIGHT_CM: RangeInclusive<f64> = 0.0..=500.0;
const BRUSH_CM: RangeInclusive<f64> = 1.0..=30.0;
const SECONDS: RangeInclusive<f64> = 0.0..=3600.0;
const GAIN: RangeInclusive<f64> = 0.0..=8.0;
const PITCH: RangeInclusive<f64> = 1.0..=15.0;
const USUAL_BRUSH_M: f32 = 0.07;
/// A new shape is kept unlike this many of the latest.
const SHAPES_REMEMBERED: usize = 200;

/// The arguments of one call.
#[derive(Clone, Copy)]
struct Arguments<'a>(&'a [Value]);

impl Host<'_> {
    /// Carries out a command. `None` if it is not one of the playfield's.
    pub(super) fn run_playfield_command(
        &mut self,
        name: Name,
        args: &[Value],
    ) -> Result<Option<()>, String> {
        let args = Arguments(args);
        match name {
            Name::ShowBackdrop => self.playfield().place.backdrop = self.picture(args, 0),
            Name::SetStage => {
                self.playfield().place.is_centred = args.choice(0, "arrangement", &ARRANGEMENTS)?
            }
            Name::LetChildTravel => {
                let gain = args.number(0, GAIN)?;
                let gain = (gain > 0.0).then_some(gain.max(1.0));
                let was_travelling = self.playfield().body_of(0).gain().is_some();
                if gain.is_none() && was_travelling && !self.play.is_group() {
                    // The bubbles are put up afresh, with "stop" back in its usual place.
                    self.play.stage.bubbles = Default::default();
                }
                for place in self.play.meant_or_all() {
                    self.playfield().body_of_mut(place).let_travel(gain);
                }
            }
            Name::PaintWith => self.paint_with(args)?,
            Name::Burst => {
                let picture = self.picture(args, 2);
                self.playfield().burst(args.place(0)?, picture);
            }
            Name::MaxMirrors => {
                self.play.stage.max.avatar.stop_doing();
                self.playfield().max_mirrors = true;
            }
            Name::PlayNote => {
                let instrument = args.optional_choice(1, "instrument", &INSTRUMENTS)?;
                self.play.cue(Cue::Note {
                    pitch: args.number(0, PITCH)?.round() as u8,
                    instrument: instrument.unwrap_or(Instrument::Marimba),
                });
            }
            Name::ShowSprite => {
                let centre = args.place(2)?;
                let height = args.number(4, HEIGHT_CM)? / CM_PER_M;
                if let Some(picture) = self.picture(args, 1) {
                    let sprites = &mut self.playfield().sprites;
                    sprites.show(args.value(0).clone(), picture, centre, height);
                }
            }
            Name::HideSprite if args.0.is_empty() => self.playfield().sprites.hide_all(),
            Name::HideSprite if !args.value(1).is_true() => {
                self.playfield().sprites.hide(args.value(0))
            }
            Name::MakeTarget => self.make_target(self.play.meant(), args, 0)?,
            Name::MakeTargetFor => {
                let owner = self.play.place_or_everyone(args.value(0))?;
                self.make_target(owner, args, 1)?
            }
            Name::MakeShape => self.make_shape(args.number(0, 0.0..=1.0)?)?,
            _ => return self.change_sprite(name, args),
        }
        Ok(Some(()))
    }

    /// The value of a word. `None` if it is not one of the playfield's.
    pub(super) fn ask_playfield(
        &self,
        name: Name,
        args: &[Value],
    ) -> Result<Option<Value>, String> {
        let args = Arguments(args);
        let playfield = &self.play.stage.props.playfield;
        let (play, meant) = (&*self.play, self.play.meant());
        let profile = meant.map_or(&play.group.profile, |place| &play.players[place].profile);
        let body = playfield.body_of(play.place());
        let part = || args.choice(0, "part of the body", &PARTS);
        let sprite = || playfield.sprites.named(args.value(0));
        let centimetres = |metres: f32| (f64::from(metres) * 1000.0).round() / 10.0;
        let x = |place: Option<Vec2>| place.map(|place| centimetres(place.x)).into();
        let y = |place: Option<Vec2>| place.map(|place| centimetres(place.y)).into();
        let reading = body.reading();
        Ok(Some(match name {
            Name::ChildIsSeated => profile.seated.into(),
            Name::CalmMode if play.group.singled_out.is_some() => profile.calm.into(),
            // Those who wait for their turn see and hear the same wall.
            Name::CalmMode => play.group.profile.calm.into(),
            Name::WorkArm => profile.work_arm.map_or("", crate::WorkArm::name).into(),
            Name::CanUse => {
                let limb = args.choice(0, "limb", &LIMBS)?;
                (!profile.allowance(None).left_out.contains(&limb)).into()
            }
            Name::BodyX => x(body.place(part()?).map(|place| place - body.spot())),
            Name::BodyY => y(body.place(part()?)),
            Name::BodySpeed => centimetres(body.speed(part()?)).into(),
            Name::ChildScale => rounded(reading.map_or(1.0, |it| it.scale())).into(),
            Name::SpriteIsShown => sprite().is_some().into(),
            Name::SpriteX => x(sprite().map(Sprite::centre)),
            Name::SpriteY => y(sprite().map(Sprite::centre)),
            Name::TouchedWith => playfield.sprites.touched_with.map(|it| it.name()).into(),
            Name::TouchedBy => playfield.sprites.touched_by().map(number_of).into(),
            Name::StageX => {
                let spot = meant.map(|place| Group::spot(place, play.players.len()));
                x(Some(spot.unwrap_or_default()))
            }
            Name::ShapeFit => {
                let both = playfield.shapes.last().zip(reading);
                let fit = both.map_or(0.0, |(shape, body)| shape.fit(body, profile).0);
                rounded(fit).into()
            }
            Name::Round => args.any_number(0)?.round().into(),
            Name::Smaller => args.any_number(0)?.min(args.any_number(1)?).into(),
            Name::Larger => args.any_number(0)?.max(args.any_number(1)?).into(),
            Name::Sine => exact(libm::sin(args.any_number(0)?.to_radians())).into(),
            Name::Cosine => exact(libm::cos(args.any_number(0)?.to_radians())).into(),
            _ => return Ok(None),
        }))
    }

    /// Carries out a command that changes one sprite. A sprite may have left by itself, so it is no
    /// mistake to name one that is not there.
    fn change_sprite(&mut self, name: Name, args: Arguments) -> Result<Option<()>, String> {
        let change: Box<dyn FnOnce(&mut Sprite)> = match name {
            Name::ChangeSprite => match self.picture(args, 1) {
                Some(picture) => Box::new(move |sprite| sprite.picture = picture),
                None => return Ok(Some(())),
            },
            Name::MoveSprite => {
                let to = args.place(1)?;
                let seconds = args.number(3, SECONDS)?;
                let path = args.optional_choice(4, "way to move", &PATHS)?;
                Box::new(move |sprite| sprite.send(to, seconds, path.unwrap_or(Path::Smooth)))
            }
            Name::ResizeSprite => {
                let height = args.number(1, HEIGHT_CM)? / CM_PER_M;
                let seconds = args.number(2, SECONDS)?;
                Box::new(move |sprite| sprite.resize(height, seconds))
            }
            Name::AnimateSprite => {
                let animation = args.choice(1, "animation", &ANIMATIONS)?;
                Box::new(move |sprite| sprite.animation = animation)
            }
            Name::FlipSprite => Box::new(|sprite| sprite.is_flipped = !sprite.is_flipped),
            Name::BringToFront => Box::new(|sprite| sprite.is_in_front = true),
            Name::AttachSprite => {
                let part = args.choice(1, "part of the body", &PARTS)?;
                let [x, y] = [2, 3].map(|at| args.number(at, PLACE_CM).unwrap_or(0.0));
                let place = self.play.place();
                Box::new(move |sprite| sprite.attach(place, part, Vec2::new(x, y) / CM_PER_M))
            }
            Name::HideSprite => {
                let seconds = args.number(1, SECONDS)?;
                Box::new(move |sprite| sprite.leaves_in_s = Some(seconds))
            }
            Name::CutShape => {
                let shape = self.playfield().shapes.last().copied();
                let shape = shape.ok_or("there is no shape yet; make one with MakeShape first")?;
                let hole = Box::new(shape.figure(&self.play.player().profile));
                Box::new(move |sprite| sprite.hole = Some(hole))
            }
            _ => return Ok(None),
        };
        if let Some(sprite) = self.playfield().sprites.named_mut(args.value(0)) {
            change(sprite);
        }
        Ok(Some(()))
    }

    /// Makes a target of the sprite that the argument `at` names, for the way to touch that follows.
    fn make_target(
        &mut self,
        owner: Option<usize>,
        args: Arguments,
        at: usize,
    ) -> Result<(), String> {
        let toucher = args.choice(at + 1, "way to touch", &TOUCHERS)?;
        let owner = owner.filter(|_| self.play.is_group());
        self.playfield()
            .sprites
            .make_target(args.value(at), toucher, owner);
        Ok(())
    }

    fn paint_with(&mut self, args: Arguments) -> Result<(), String> {
        let part = args.choice(0, "part of the body", &PARTS)?;
        let places = self.play.meant_or_all();
        let paint = &mut self.playfield().paint;
        if !args.value(1).is_true() {
            for place in places {
                paint.put_down(place, part);
            }
            return Ok(());
        }
        let text = acta::fold(&args.value(1).to_string());
        let team = Team::ALL
            .into_iter()
            .find(|it| acta::same_text(it.word(), &text));
        let colour = world::parse_colour(&text).or(team.map(Team::colour));
        if colour.is_none() && text != "rainbow" {
            return Err(format!(
                "\"{text}\" is not a colour; write one such as \"#ff8800\", or \"rainbow\""
            ));
        }
        let width = args.number(2, BRUSH_CM).map(|width| width / CM_PER_M);
        let width = width.unwrap_or(USUAL_BRUSH_M);
        for place in places {
            paint.take_up(Brush::new(place, part, colour, width));
        }
        Ok(())
    }

    /// A shape stays when the turn passes, so it suits every player of a group.
    fn make_shape(&mut self, difficulty: f32) -> Result<(), String> {
        let play = &mut *self.play;
        play.stage.max.check_queue_length()?;
        let profile = &play.group.profile;
        // In a group Max sits or stands as the turn has it when he comes to show the shape.
        let rest = if play.is_group() {
            Stance::rest()
        } else {
            profile.rest()
        };
        let mut stops = Vec::new();
        for (place, player) in play.players.iter().enumerate() {
            let lane = Lane::of(place, play.players.len());
            let stop = lane.map_or(STOP_AT, |lane| lane.stop_at(&player.profile));
            stops.push((&player.profile, stop));
        }
        let library = &self.package.library;
        let playfield = &mut play.stage.props.playfield;
        let forbidden = profile.forbid.iter().filter_map(|it| library.posture(it));
        let places = 0..play.players.len();
        let readings = places.filter_map(|place| playfield.body_of(place).reading());
        let legs: Vec<bool> = readings.map(|body| body.has_legs).collect();
        let limits = ShapeLimits {
            profile,
            forbidden: forbidden.collect(),
            has_legs: !legs.is_empty() && !legs.contains(&false),
            stops,
        };
        let chance = &mut play.activity.chance;
        let shape = Shape::invent(difficulty, &limits, &playfield.shapes, chance);
        if playfield.shapes.len() == SHAPES_REMEMBERED {
            playfield.shapes.remove(0);
        }
        playfield.shapes.push(shape);
        playfield.shape_is_asked = true;
        let routine = Routine::holding(shape.stance(rest));
        play.stage.max.enqueue(Act::Do(String::new(), routine));
        Ok(())
    }

    fn playfield(&mut self) -> &mut Playfield {
        &mut self.play.stage.props.playfield
    }

    /// The game's picture that an argument names, if it names one.
    fn picture(&mut self, args: Arguments, at: usize) -> Option<String> {
        let name = Some(args.value(at)).filter(|name| name.is_true())?;
        self.file(name.to_string().trim(), &PICTURE_ENDINGS)
    }
}

impl<'a> Arguments<'a> {
    fn value(self, at: usize) -> &'a Value {
        self.0.get(at).unwrap_or(&Value::Null)
    }

    fn any_number(self, at: usize) -> Result<f64, String> {
        self.value(at).as_number().ok_or_else(|| {
            format!(
                "value {} in these brackets is not a number. BodyX and BodyY are null with nobody \
                 there, and so are SpriteX and SpriteY once the sprite has gone",
                at + 1
            )
        })
    }

    fn number(self, at: usize, range: RangeInclusive<f64>) -> Result<f32, String> {
        Ok(self.any_number(at)?.clamp(*range.start(), *range.end()) as f32)
    }

    /// The place that two arguments give, in metres.
    fn place(self, at: usize) -> Result<Vec2, String> {
        Ok(Vec2::new(self.number(at, PLACE_CM)?, self.number(at + 1, PLACE_CM)?) / CM_PER_M)
    }

    fn choice<T: Copy>(self, at: usize, what: &str, choices: &[(&str, T)]) -> Result<T, String> {
        choose(what, &self.value(at).to_string(), choices).map_err(explain)
    }

    fn optional_choice<T: Copy>(
        self,
        at: usize,
        what: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, String> {
        let is_given = self.value(at).is_true();
        is_given.then(|| self.choice(at, what, choices)).transpose()
    }
}

/// Rounds to nine decimals, so that the sine of 180 degrees is 0.
fn exact(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}
