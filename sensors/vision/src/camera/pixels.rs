//! Decodes the bytes that a camera sends, into a colour frame or into depths in millimetres.

use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use tracking::buffer::{Buffer, COLOUR, DEPTH};
use tracking::{Coding, Frame};

use super::device::{Encoding, Layout, RawFrame};
use crate::jpeg;

/// The frame in `raw`, or `None` if it is damaged or cut short.
pub fn decode(raw: &RawFrame) -> Option<Frame> {
    let layout = raw.layout;
    let coding = match layout.encoding {
        Encoding::Mjpeg => Coding::Rgb,
        Encoding::Yuyv => Coding::Yuyv,
        Encoding::Nv12 => Coding::Nv12,
        Encoding::Z16 | Encoding::Y16 => return None,
    };
    let [width, height] = coding.trimmed(layout.width as usize, layout.height as usize);
    let len = coding.len(width, height)?;
    if len == 0 {
        return None;
    }
    let mut bytes = COLOUR.lend(len, 0);
    match coding {
        Coding::Rgb => decode_mjpeg(&raw.bytes, width, height, &mut bytes),
        Coding::Yuyv => copy_rows(raw, 0.., width * 2, &mut bytes),
        Coding::Nv12 => copy_rows(
            raw,
            (0..height).chain(layout.height as usize..),
            width,
            &mut bytes,
        ),
    }?;
    Some(Frame {
        coding,
        ..Frame::new(width as u32, height as u32, bytes, raw.time)
    })
}

/// The depths in `raw`, or `None` if it is cut short.
pub fn depth(raw: &RawFrame) -> Option<Buffer<u16>> {
    let [width, height] = [raw.layout.width, raw.layout.height].map(|n| n as usize);
    let mut mm = DEPTH.lend(width * height, 0);
    for (y, out) in mm.chunks_exact_mut(width.max(1)).enumerate() {
        let (pairs, _) = row(raw, y, width * 2)?.as_chunks();
        out.iter_mut()
            .zip(pairs)
            .for_each(|(out, &bytes)| *out = u16::from_le_bytes(bytes));
    }
    if raw.layout.encoding.is_depth() {
        Some(mm)
    } else {
        None
    }
}

/// Decodes a JPEG into `rgb`. The decoder supplies the standard Huffman tables, which many webcams
/// leave out.
fn decode_mjpeg(bytes: &[u8], width: usize, height: usize, rgb: &mut [u8]) -> Option<()> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(width)
        .set_max_height(height)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    if !jpeg::is_whole(bytes) {
        return None;
    }
    decoder.decode_into(rgb).ok()?;
    if decoder.output_buffer_size()? != rgb.len() {
        return None;
    }
    Some(())
}

/// Fills `bytes` with the first `len` bytes of each of `rows`, which leaves out their padding.
fn copy_rows(
    raw: &RawFrame,
    rows: impl Iterator<Item = usize>,
    len: usize,
    bytes: &mut [u8],
) -> Option<()> {
    rows.zip(bytes.chunks_exact_mut(len))
        .try_for_each(|(y, out)| row(raw, y, len).map(|row| out.copy_from_slice(row)))
}

fn row<'a>(raw: &'a RawFrame, y: usize, len: usize) -> Option<&'a [u8]> {
    let Layout {
        encoding,
        width,
        stride,
        ..
    } = raw.layout;
    let least_stride = width as usize * if encoding == Encoding::Nv12 { 1 } else { 2 };
    raw.bytes
        .get(y * least_stride.max(stride as usize)..)?
        .get(..len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_odd_size_loses_only_its_last_column_or_row() {
        let decoded = |encoding, stride, len| {
            let layout = Layout {
                encoding,
                width: 3,
                height: 3,
                stride,
            };
            let raw = RawFrame {
                bytes: Vec::from_iter(0..len).into(),
                layout,
                time: Default::default(),
                dequeued: Default::default(),
            };
            decode(&raw).map(|frame| (frame.width, frame.height, frame.bytes.to_vec()))
        };
        assert_eq!(
            decoded(Encoding::Yuyv, 0, 18),
            Some((2, 3, vec![0, 1, 2, 3, 6, 7, 8, 9, 12, 13, 14, 15]))
        );
        assert_eq!(
            decoded(Encoding::Nv12, 4, 20),
            Some((2, 2, vec![0, 1, 4, 5, 12, 13]))
        );
        assert_eq!(decoded(Encoding::Nv12, 4, 12), None);
    }
}
