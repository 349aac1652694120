//! Decodes a game's pictures: PNG, JPEG, WebP, GIF, BMP and SVG. The studio uses this too, so that
//! it takes just the pictures that the wall can show.

mod drawing;

use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage, metadata::Orientation,
};

use self::drawing::contains;

/// Why a picture cannot be shown, with the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}. Save the picture again as a PNG or JPEG of at most 50 megapixels")]
pub struct Error(String);

/// Says whether the stage could show this file, and if not, why.
pub fn check(bytes: &[u8]) -> Result<(), Error> {
    if drawing::is_drawing(bytes) {
        return drawing::parse(bytes).map(drop);
    }
    decode_whole(bytes).map(drop)
}

/// Whether a file begins as some kind of picture does, whatever it is called.
pub fn is_picture(bytes: &[u8]) -> bool {
    let format = image::guess_format(bytes);
    drawing::is_drawing(bytes) || format.is_ok_and(|format| format.reading_enabled())
}

/// A copy of a picture file that is quick to show, and has none of a photo's notes, such as where
/// it was taken.
pub fn plain_copy(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    if drawing::is_drawing(bytes) {
        return drawing::rasterise(bytes).map(|_| bytes.to_vec());
    }
    let picture = decode_pixels(bytes)?;
    let mut copy = Vec::new();
    let written = if has_clear_parts(&picture) {
        picture
            .to_rgba8()
            .write_with_encoder(PngEncoder::new(&mut copy))
    } else {
        let encoder = JpegEncoder::new_with_quality(&mut copy, COPY_QUALITY);
        picture.to_rgb8().write_with_encoder(encoder)
    };
    written.map_err(|cause| Error(cause.to_string()))?;
    Ok(copy)
}

/// The [`plain_copy`] of a picture that has notes, or is larger than the stage can use. Any other
/// file is best kept as it is. That includes such a copy, so no photo loses quality twice.
pub fn small_copy(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = decoder_of(bytes).ok()?;
    let (width, height) = decoder.dimensions();
    let notes = [
        decoder.exif_metadata(),
        decoder.xmp_metadata(),
        decoder.iptc_metadata(),
    ];
    // The decoder misses EXIF that follows a PNG's pixels, or that an editor has written as text.
    let has_stray_notes = bytes.starts_with(b"\x89PNG")
        && (contains(bytes, b"eXIf") || contains(bytes, b"Raw profile type"));
    let has_notes = has_stray_notes || notes.iter().any(|it| matches!(it, Ok(Some(_))));
    if !has_notes && width.max(height) <= KEPT_SIDE {
        return None;
    }
    plain_copy(bytes).ok()
}

const COPY_QUALITY: u8 = 90;
/// The limit admits a 50-megapixel phone photograph, whose true count is a little higher.
const MOST_PIXELS: u64 = 52_000_000;
/// No picture is shown larger than this many pixels a side, even at 4K.
const KEPT_SIDE: u32 = 1536;

/// Decodes a picture, turns it the right way up and shrinks it to a size that the stage can use.
/// Its colours come out multiplied by alpha.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, Error> {
    if drawing::is_drawing(bytes) {
        return drawing::rasterise(bytes);
    }
    let mut picture = decode_pixels(bytes)?.into_rgba8();
    for image::Rgba([red, green, blue, alpha]) in picture.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
    Ok(picture)
}

/// Decodes any picture but a drawing, the right way up and no larger than the stage can use.
fn decode_pixels(bytes: &[u8]) -> Result<DynamicImage, Error> {
    let (mut picture, orientation) = decode_whole(bytes)?;
    if picture.width().max(picture.height()) > KEPT_SIDE {
        picture = picture.thumbnail(KEPT_SIDE, KEPT_SIDE);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// The pixels as the file has them, and how they are to be turned.
fn decode_whole(bytes: &[u8]) -> Result<(DynamicImage, Orientation), Error> {
    let explain = |error: ImageError| {
        Error(match error {
            ImageError::Unsupported(_) => {
                "the file is not a PNG, JPEG, WebP, GIF or BMP picture".into()
            }
            ImageError::Limits(_) => "the picture is too large".into(),
            damage => format!("the picture is damaged ({})", damage.to_string().trim()),
        })
    };
    let mut decoder = decoder_of(bytes).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(Error(format!("the picture is {width}×{height} pixels")));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    Ok((picture, orientation))
}

fn decoder_of(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.into_decoder()
}

/// A phone's screenshot has an alpha channel, though none of it is clear.
fn has_clear_parts(picture: &DynamicImage) -> bool {
    picture.has_alpha() && picture.to_rgba8().pixels().any(|pixel| pixel[3] < u8::MAX)
}
