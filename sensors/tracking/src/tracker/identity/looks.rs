//! The colours of somebody's clothes, and their size.

use glam::{Vec3, Vec3Swizzles};

/// Each part is `None` if it could not be seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Looks {
    pub shirt: Option<Vec3>,
    pub trousers: Option<Vec3>,
    /// The logarithm of the trunk's length in metres, where there is depth.
    pub size: Option<f32>,
}

// Each spread is how much one person's looks vary, as a logarithm. They were chosen on drawn
// children, and widened until the people in real clips kept their numbers.
const HUE_SPREAD: f32 = 0.09;
const BRIGHTNESS_SPREAD: f32 = 0.25;
const SIZE_SPREAD: f32 = 0.07;
/// No one part costs more than this, since a toy may hide it or the network misplace it.
const MOST_FOR_A_PART: f32 = 12.0;
/// A change of brightness alone may be a shadow.
const MOST_FOR_BRIGHTNESS: f32 = 5.0;

/// What a stranger's shirt, trousers and size cost, whatever they are. Shirts vary the most.
const STRANGE: [f32; 3] = [4.5, 2.0, 0.5];

impl Looks {
    /// The cost of a stranger's looks.
    pub const STRANGERS: f32 = STRANGE[0] + STRANGE[1] + STRANGE[2];

    /// A colour as it is held here: as logarithms, so that dimmer light only shifts it. The offset
    /// keeps the noise in dark clothes from looking like colour.
    pub fn colour(rgb: Vec3) -> Vec3 {
        (rgb + 25.0).to_array().map(f32::ln).into()
    }

    /// The cost of taking `other` for the same person, by the parts that both have.
    pub fn cost(&self, other: &Self) -> f32 {
        self.part_costs(other).into_iter().flatten().sum()
    }

    /// The cost of the remaining parts, which may as well be a stranger's.
    pub fn cost_of_unseen(&self, other: &Self) -> f32 {
        let parts = self.part_costs(other).into_iter().zip(STRANGE);
        let unseen = parts.filter(|(cost, _)| cost.is_none());
        unseen.map(|(_, strange)| strange).sum()
    }

    fn part_costs(&self, other: &Self) -> [Option<f32>; 3] {
        let size_cost = |(a, b): (f32, f32)| 0.5 * ((a - b) / SIZE_SPREAD).powi(2);
        let costs = [
            self.shirt.zip(other.shirt).map(colour_cost),
            self.trousers.zip(other.trousers).map(colour_cost),
            self.size.zip(other.size).map(size_cost),
        ];
        costs.map(|cost| Some(cost?.min(MOST_FOR_A_PART)))
    }

    /// Moves these looks a `share` of the way toward those `seen`.
    pub fn learn(&mut self, seen: &Self, share: f32) {
        let colour = |old: Option<Vec3>, new: Option<Vec3>| match old.zip(new) {
            Some((old, new)) => Some(old.lerp(new, share)),
            None => old.or(new),
        };
        self.shirt = colour(self.shirt, seen.shirt);
        self.trousers = colour(self.trousers, seen.trousers);
        self.size = match self.size.zip(seen.size) {
            Some((old, new)) => Some(old + (new - old) * share),
            None => self.size.or(seen.size),
        };
    }
}

fn colour_cost((one, other): (Vec3, Vec3)) -> f32 {
    let shift = one - other;
    let hue = (shift - shift.yzx()).abs().max_element() / HUE_SPREAD;
    let brightness = shift.element_sum() / 3.0 / BRIGHTNESS_SPREAD;
    0.5 * hue * hue + (0.5 * brightness * brightness).min(MOST_FOR_BRIGHTNESS)
}
