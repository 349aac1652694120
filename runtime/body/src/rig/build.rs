//! A body's proportions.

use serde::{Deserialize, Serialize};

/// The lengths of a body's parts, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Build {
    /// The head's radius.
    pub head: f32,
    /// From between the shoulders to the middle of the head.
    pub neck: f32,
    /// From between the hips to between the shoulders.
    pub trunk: f32,
    /// From the middle of the waist to its side.
    pub waist: f32,
    /// From one shoulder joint to the other.
    pub shoulders: f32,
    /// From one hip joint to the other.
    pub hips: f32,
    /// From the shoulder to the elbow.
    pub upper_arm: f32,
    /// From the elbow to the wrist.
    pub forearm: f32,
    /// From the wrist to the knuckles; the fingers are nearly as long again.
    pub hand: f32,
    /// From the hip to the knee.
    pub thigh: f32,
    /// From the knee to the ankle.
    pub shin: f32,
    /// From the floor to the ankle.
    pub ankle: f32,
    /// From the ankle forward to the toes.
    pub foot: f32,
}

impl Build {
    /// A person `height_m` tall. A short one has a child's large head and short legs.
    pub fn human(height_m: f32) -> Self {
        let grown = ((height_m - 0.95) / 0.8).clamp(0.0, 1.0);
        let part = |at_three_years: f32, adult: f32| {
            height_m * (at_three_years + (adult - at_three_years) * grown)
        };
        Self {
            head: part(0.083, 0.058),
            neck: part(0.145, 0.122),
            trunk: part(0.302, 0.295),
            waist: part(0.088, 0.080),
            shoulders: part(0.205, 0.205),
            hips: part(0.112, 0.108),
            upper_arm: part(0.165, 0.175),
            forearm: part(0.145, 0.150),
            hand: part(0.058, 0.054),
            thigh: part(0.222, 0.248),
            shin: part(0.205, 0.237),
            ankle: part(0.043, 0.040),
            foot: part(0.100, 0.095),
        }
    }

    /// The child of 120 cm on whom posture files give their lengths.
    pub fn standard() -> Self {
        Self::human(1.2)
    }

    /// From the floor to the crown, standing.
    pub fn height(&self) -> f32 {
        self.ankle + self.leg() + self.trunk + self.neck + self.head
    }

    /// From the shoulder to the knuckles of a straight arm.
    pub fn arm(&self) -> f32 {
        self.upper_arm + self.forearm + self.hand
    }

    /// From the hip to the ankle of a straight leg.
    pub fn leg(&self) -> f32 {
        self.thigh + self.shin
    }
}
