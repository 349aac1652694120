//! A drawn person's appearance.

/// The colours of a drawn person, as RGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub skin: [u8; 3],
    pub hair: [u8; 3],
    pub shirt: [u8; 3],
    pub trousers: [u8; 3],
    pub shoes: [u8; 3],
    /// Whether a wheelchair is drawn under the person.
    pub seated: bool,
}

impl Look {
    /// Light and dark skins, each in light and dark clothes. The first is the default.
    pub const ALL: [Look; 6] = [
        Look::new(
            [222, 170, 134],
            [72, 46, 28],
            [36, 128, 168],
            [52, 58, 88],
            [236, 236, 230],
        ),
        Look::new(
            [112, 72, 50],
            [22, 18, 18],
            [244, 198, 52],
            [62, 96, 150],
            [200, 56, 48],
        ),
        Look::new(
            [244, 204, 182],
            [196, 150, 78],
            [196, 48, 60],
            [66, 66, 70],
            [40, 60, 110],
        ),
        Look::new(
            [92, 60, 44],
            [18, 16, 16],
            [44, 52, 92],
            [36, 36, 40],
            [230, 230, 230],
        ),
        Look::new(
            [238, 196, 168],
            [140, 66, 34],
            [238, 238, 234],
            [176, 190, 210],
            [90, 70, 60],
        ),
        Look::new(
            [178, 124, 86],
            [30, 24, 22],
            [60, 140, 84],
            [132, 104, 76],
            [36, 36, 40],
        ),
    ];

    const fn new(
        skin: [u8; 3],
        hair: [u8; 3],
        shirt: [u8; 3],
        trousers: [u8; 3],
        shoes: [u8; 3],
    ) -> Self {
        Self {
            skin,
            hair,
            shirt,
            trousers,
            shoes,
            seated: false,
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::ALL[0]
    }
}
