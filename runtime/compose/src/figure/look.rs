//! How the characters look, as `content/max/` says.

use std::sync::LazyLock;

use game::scene::Mood;
use serde::Deserialize;

use super::Expression;
use crate::{
    kit::{Kit, Pattern},
    palette::{hex, rgb},
};

/// The looks of the characters, and the expression for each mood.
pub struct Looks {
    pub max: Look,
    pub reflection: Look,
    partner: Look,
    moods: Moods,
}

/// One character. `content/max/look.ron` explains the fields.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub skin: Paint,
    pub limbs: Paint,
    pub hands: Paint,
    pub seat: Paint,
    pub clothes: Option<Clothes>,
    pub emblem: Emblem,
    pub outline: f32,
    pub neck: f32,
    pub arm: [f32; 3],
    pub leg: [f32; 3],
    pub foot: f32,
    pub trunk: [f32; 3],
    pub hand: f32,
    pub head: f32,
    #[serde(default)]
    pub rise: f32,
    pub skull: [f32; 3],
    pub jowl: f32,
    pub crown: f32,
    pub face: Features,
    pub pieces: Vec<Piece>,
    pub paired_pieces: Vec<Piece>,
}

/// How a surface looks. Every field but the colour runs from 0 to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Paint {
    /// `0xRRGGBB`.
    pub colour: u32,
    pub gloss: f32,
    /// How much the surface lights itself, so that shadows do not darken it.
    pub glow: f32,
    /// How much thinner its outline is than usual.
    pub unlined: f32,
}

/// A T-shirt, shorts and trainers. The trim is the collar, cuffs, socks and soles.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clothes {
    pub shirt: Paint,
    pub shorts: Paint,
    pub shoes: Paint,
    pub trim: Paint,
    pub wristbands: Paint,
}

/// What is on the chest, and its colour.
#[derive(Clone, Copy, Deserialize)]
pub enum Emblem {
    Star(u32),
    Tummy(u32),
    /// A team's pattern, in white, all over the trunk.
    #[serde(skip)]
    Team(Pattern),
}

/// The painted part of the face at rest, in head radii.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Features {
    pub eye_at: [f32; 2],
    pub eye_radii: [f32; 2],
    pub iris_radius: f32,
    pub brow_height: f32,
    pub brow_thickness: f32,
    pub mouth_height: f32,
    pub iris: u32,
    pub brow: u32,
    pub cheek: u32,
}

/// Something fixed to the head, in head radii.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Piece {
    Ball {
        at: [f32; 3],
        radii: [f32; 3],
        paint: Paint,
    },
    Lock {
        path: [[f32; 3]; 3],
        radii: [f32; 3],
        flat: f32,
        paint: Paint,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Moods {
    calm: Expression,
    happy: Expression,
    excited: Expression,
    curious: Expression,
    surprised: Expression,
    sad: Expression,
    sleepy: Expression,
}

/// A colour that stands out against every team's.
const PLAYERS_STOOL: u32 = 0xffd45e;

impl Looks {
    /// The looks that are built into the program.
    pub fn builtin() -> &'static Self {
        fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
            ron::from_str(text).expect("content/max/ is read by every test that draws")
        }
        static LOOKS: LazyLock<Looks> = LazyLock::new(|| Looks {
            max: read(include_str!("../../../../content/max/look.ron")),
            reflection: read(include_str!("../../../../content/max/reflection.ron")),
            partner: read(include_str!("../../../../content/max/partner.ron")),
            moods: read(include_str!("../../../../content/max/moods.ron")),
        });
        &LOOKS
    }

    /// The look of one of a group's players, in their `kit`.
    pub fn of_player(&self, kit: Kit, is_partner: bool) -> Look {
        let mut look = if is_partner {
            self.partner.clone()
        } else {
            self.reflection.clone()
        };
        look.skin.colour = hex(kit.pale(0.3));
        look.limbs.colour = hex(kit.colour);
        look.hands.colour = hex(kit.pale(0.48));
        look.seat.colour = PLAYERS_STOOL;
        look.face.iris = hex(kit.deep(0.75));
        look.face.brow = hex(kit.deep(0.45));
        look.emblem = kit.pattern.map_or(Emblem::Tummy(0xffffff), Emblem::Team);
        look
    }

    /// The face that goes with `mood`.
    pub fn expression(&self, mood: Mood) -> Expression {
        match mood {
            Mood::Calm => self.moods.calm,
            Mood::Happy => self.moods.happy,
            Mood::Excited => self.moods.excited,
            Mood::Curious => self.moods.curious,
            Mood::Surprised => self.moods.surprised,
            Mood::Sad => self.moods.sad,
            Mood::Sleepy => self.moods.sleepy,
        }
    }
}

impl Paint {
    /// The paint of the limb that the child should move next.
    pub const GLOWING: Self = Self {
        colour: 0xffd83d,
        gloss: 0.8,
        glow: 0.6,
        unlined: 0.0,
    };
    /// The paint of a stool's legs.
    pub const WOOD: Self = Self {
        colour: 0xe0ad72,
        gloss: 0.1,
        glow: 0.0,
        unlined: 0.0,
    };
}

impl Emblem {
    /// The emblem as the shader takes it: its colour, with an alpha of 0 for a tummy, 1 for a star,
    /// and a pattern's own number.
    pub fn packed(self) -> [f32; 4] {
        match self {
            Self::Star(colour) => rgb(colour).into(),
            Self::Tummy(colour) => rgb(colour).with_w(0.0).into(),
            Self::Team(pattern) => [1.0, 1.0, 1.0, f32::from(pattern as u8)],
        }
    }
}
