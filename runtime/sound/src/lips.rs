//! The shapes that Max's mouth makes as he speaks.

/// The shape of Max's mouth. Each part runs from 0 to 1, and the default is at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouth {
    /// How far the jaw has dropped, as in "ah".
    pub open: f32,
    /// How far the corners are drawn back, as in "ee".
    pub wide: f32,
    /// How far the lips are pursed, as in "oo".
    pub round: f32,
}

/// The number of samples to each entry of a lip track, which is 10 ms.
pub(crate) const LIP_STEP: usize = 480;

/// The share of the way to its target that the mouth moves in one step. It is large enough for a 60
/// ms "m" to close the mouth.
const SHARE_PER_STEP: f32 = 0.35;

impl Mouth {
    /// The shape of an IPA symbol, or `None` for a mark or space, which has no shape of its own.
    /// Plain lower-case letters are IPA symbols too, which is near enough for miming.
    pub(crate) fn of(symbol: char) -> Option<Self> {
        let (open, wide, round) = match symbol {
            'm' | 'b' | 'p' | ',' | '.' | ';' | ':' | '!' | '?' => (0.0, 0.0, 0.0),
            'ˈ' | 'ˌ' | 'ː' | 'ˑ' | 'ʰ' | 'ʲ' => return None,
            // The capitals are Kokoro's signs for diphthongs.
            'ɑ' | 'a' | 'I' | 'W' => (1.0, 0.3, 0.0),
            'æ' => (0.85, 0.7, 0.0),
            'ʌ' | 'ɐ' => (0.7, 0.2, 0.0),
            'ɛ' | 'e' | 'A' => (0.55, 0.7, 0.0),
            'ə' | 'ɜ' | 'ɚ' | 'h' => (0.45, 0.15, 0.1),
            'i' | 'j' => (0.25, 1.0, 0.0),
            'ɪ' | 'ᵻ' | 'ɨ' => (0.35, 0.7, 0.0),
            'ɒ' | 'ɔ' => (0.75, 0.0, 0.7),
            'o' | 'ø' | 'œ' => (0.55, 0.0, 0.9),
            'u' | 'ʊ' | 'y' | 'ʏ' => (0.3, 0.0, 1.0),
            'w' => (0.12, 0.0, 1.0),
            'ɹ' | 'r' | 'ʃ' | 'ʒ' | 'ʧ' | 'ʤ' => (0.22, 0.0, 0.6),
            'f' | 'v' | 'β' => (0.06, 0.4, 0.0),
            's' | 'z' => (0.12, 0.7, 0.0),
            other if other.is_alphanumeric() => (0.25, 0.3, 0.0),
            _ => return None,
        };
        Some(Self { open, wide, round })
    }

    /// The shape for each of a phrase's symbols.
    pub(crate) fn of_each(phrase: &[char]) -> Vec<Self> {
        let mut shapes = Vec::new();
        let mut shape = Self::default();
        for (index, &symbol) in phrase.iter().enumerate() {
            // A stress mark's frames are the start of the vowel after it; other marks prolong what
            // came before.
            let shaping = match phrase.get(index + 1) {
                Some(&vowel) if matches!(symbol, 'ˈ' | 'ˌ') => vowel,
                _ => symbol,
            };
            shape = Self::of(shaping).unwrap_or(shape);
            shapes.push(shape);
        }
        shapes
    }

    pub(crate) fn scaled(self, by: f32) -> Self {
        Self {
            open: self.open * by,
            wide: self.wide * by,
            round: self.round * by,
        }
    }

    /// Moves one step towards `target`, and returns the new shape.
    pub(crate) fn approach(&mut self, target: Self) -> Self {
        self.open += (target.open - self.open) * SHARE_PER_STEP;
        self.wide += (target.wide - self.wide) * SHARE_PER_STEP;
        self.round += (target.round - self.round) * SHARE_PER_STEP;
        *self
    }
}

/// The root mean square of the samples.
pub(crate) fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|x| x * x).sum::<f32>() / samples.len().max(1) as f32).sqrt()
}
