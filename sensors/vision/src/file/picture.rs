//! Decodes still pictures.

use std::{
    fs,
    io::{BufReader, Read, Seek},
    time::Duration,
};

use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader,
    codecs::gif::GifDecoder, metadata::Orientation,
};

use tracking::Frame;

use crate::{FileFault, jpeg};

/// Enough for a phone's 50-megapixel photo, which takes 150 MB decoded.
const MAX_MEGAPIXELS: u64 = 64;
/// A JPEG is read whole; no picture within the limit comes near this many bytes.
const MAX_JPEG_BYTES: u64 = 256 << 20;
const TOO_LARGE: FileFault = FileFault::TooLarge {
    megapixels: MAX_MEGAPIXELS,
};
/// The grey behind whatever is transparent; both dark and white clothes show against it.
const BACKDROP: u32 = 200;

/// The picture in `file`, or `None` if it does not begin as a still picture does.
pub fn decode(file: &fs::File) -> Result<Option<DynamicImage>, FileFault> {
    let reader = ImageReader::new(from_start(file)?)
        .with_guessed_format()
        .map_err(FileFault::Unreadable)?;
    let Some(format) = reader.format().filter(ImageFormat::reading_enabled) else {
        return Ok(None);
    };
    if format == ImageFormat::Jpeg {
        check_jpeg(file)?;
    }
    let mut decoder = ImageReader::with_format(from_start(file)?, format)
        .into_decoder()
        .map_err(fault)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(TOO_LARGE);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(fault)?;
    if format == ImageFormat::Gif && is_animated(file)? {
        return Ok(None);
    }
    if width == 0 || height == 0 {
        return Err(FileFault::Damaged("it has no pixels".into()));
    }
    picture.apply_orientation(orientation);
    Ok(Some(picture))
}

pub fn frame(picture: DynamicImage) -> Frame {
    Frame::new(
        picture.width(),
        picture.height(),
        opaque_rgb(picture),
        Duration::ZERO,
    )
}

fn from_start(mut file: &fs::File) -> Result<BufReader<&fs::File>, FileFault> {
    file.rewind().map_err(FileFault::Unreadable)?;
    Ok(BufReader::new(file))
}

fn check_jpeg(file: &fs::File) -> Result<(), FileFault> {
    if file.metadata().map_err(FileFault::Unreadable)?.len() > MAX_JPEG_BYTES {
        return Err(TOO_LARGE);
    }
    let mut bytes = Vec::new();
    from_start(file)?
        .read_to_end(&mut bytes)
        .map_err(FileFault::Unreadable)?;
    if jpeg::is_whole(&bytes) {
        Ok(())
    } else {
        Err(FileFault::Damaged("its end is missing".into()))
    }
}

fn is_animated(gif: &fs::File) -> Result<bool, FileFault> {
    let decoder = GifDecoder::new(from_start(gif)?).map_err(fault)?;
    Ok(decoder.into_frames().nth(1).is_some())
}

fn opaque_rgb(picture: DynamicImage) -> Vec<u8> {
    if !picture.color().has_alpha() {
        return picture.into_rgb8().into_raw();
    }
    let blend = |&image::Rgba([r, g, b, alpha]): &image::Rgba<u8>| {
        let alpha = u32::from(alpha);
        [r, g, b].map(|value| ((u32::from(value) * alpha + BACKDROP * (255 - alpha)) / 255) as u8)
    };
    picture.into_rgba8().pixels().flat_map(blend).collect()
}

fn fault(error: ImageError) -> FileFault {
    match error {
        ImageError::Limits(_) => TOO_LARGE,
        ImageError::Unsupported(_) => FileFault::NotMedia,
        other => FileFault::Damaged(other.to_string().trim().replace('\n', " ")),
    }
}
