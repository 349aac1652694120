//! Just enough of Matroska to read ffmpeg's raw frames. That container is used because it carries
//! each frame's time beside its pixels.

use std::{
    io::{self, BufRead, Read},
    time::Duration,
};

use tracking::Frame;

/// The frames of a stream with one RGB track, timed in milliseconds.
#[derive(Debug)]
pub struct Frames<R> {
    stream: R,
    max_pixels: u64,
    width: u32,
    height: u32,
    cluster_ms: u64,
}

/// Why the stream cannot be followed any further.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("a frame is too large")]
    TooLarge,
    #[error("ffmpeg's output broke off")]
    Broken(#[from] io::Error),
}

/// Segment, Tracks, TrackEntry, Video, Cluster and BlockGroup, whose children follow them directly.
const PARENTS: [u64; 6] = [0x1853_8067, 0x1654_AE6B, 0xAE, 0xE0, 0x1F43_B675, 0xA0];
const PIXEL_WIDTH: u64 = 0xB0;
const PIXEL_HEIGHT: u64 = 0xBA;
const CLUSTER_TIME: u64 = 0xE7;
const BLOCK: u64 = 0xA1;
const SIMPLE_BLOCK: u64 = 0xA3;

impl<R: BufRead> Frames<R> {
    pub fn new(stream: R, max_pixels: u64) -> Self {
        Self {
            stream,
            max_pixels,
            width: 0,
            height: 0,
            cluster_ms: 0,
        }
    }

    /// The next frame, or `None` at the stream's end.
    pub fn read(&mut self) -> Result<Option<Frame>, Fault> {
        while !self.stream.fill_buf()?.is_empty() {
            let id = self.variable_integer()?;
            let size = self.variable_integer()?;
            // The marker bit is part of an ID, but not of a size.
            let size = size ^ (1 << size.ilog2());
            match id {
                PIXEL_WIDTH => self.width = self.number(0, size)? as u32,
                PIXEL_HEIGHT => self.height = self.number(0, size)? as u32,
                CLUSTER_TIME => self.cluster_ms = self.number(0, size)?,
                BLOCK | SIMPLE_BLOCK => return self.block(size).map(Some),
                _ if PARENTS.contains(&id) => {}
                _ => {
                    io::copy(&mut self.stream.by_ref().take(size), &mut io::sink())?;
                }
            }
        }
        Ok(None)
    }

    fn block(&mut self, size: u64) -> Result<Frame, Fault> {
        let pixels = u64::from(self.width) * u64::from(self.height);
        if pixels > self.max_pixels {
            return Err(Fault::TooLarge);
        }
        let [_track, high, low, _flags] = self.bytes()?;
        if pixels == 0 || size != 4 + pixels * 3 {
            return Err(Fault::Broken(io::ErrorKind::InvalidData.into()));
        }
        let mut rgb = vec![0; pixels as usize * 3];
        self.stream.read_exact(&mut rgb)?;
        let ms = self
            .cluster_ms
            .saturating_add_signed(i16::from_be_bytes([high, low]).into());
        Ok(Frame::new(
            self.width,
            self.height,
            rgb,
            Duration::from_millis(ms),
        ))
    }

    /// Reads a variable-length integer, whose highest set bit marks how many bytes it has.
    fn variable_integer(&mut self) -> io::Result<u64> {
        match self.bytes()? {
            [0] => Err(io::ErrorKind::InvalidData.into()),
            [first] => self.number(first.into(), first.leading_zeros().into()),
        }
    }

    /// Reads `length` more bytes of a big-endian number that begins with `high`.
    fn number(&mut self, high: u64, length: u64) -> io::Result<u64> {
        let mut number = high;
        for _ in 0..length {
            let [byte] = self.bytes()?;
            number = number << 8 | u64::from(byte);
        }
        Ok(number)
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
