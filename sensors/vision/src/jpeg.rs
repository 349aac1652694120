//! Tells a whole JPEG from one that was cut short, which decoders quietly fill up with grey.

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

/// Whether the picture's end marker is there.
pub fn is_whole(jpeg: &[u8]) -> bool {
    // The headers are stepped over, since a thumbnail in them has an end marker of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xFF, START_OF_SCAN, ..] => {
                return rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE);
            }
            [0xFF, 0xC0..=0xFE, high, low, ..] => rest
                .get(2 + usize::from(u16::from_be_bytes([high, low]))..)
                .unwrap_or_default(),
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}
