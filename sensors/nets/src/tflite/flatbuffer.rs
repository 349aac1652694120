//! Just enough of the FlatBuffers encoding to read a TFLite file, with every offset checked.

use crate::error::Unsupported;

/// A FlatBuffers table, whose fields are read by their numbers in the schema.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    file: &'a [u8],
    at: usize,
}

type Result<T> = std::result::Result<T, Unsupported>;

impl<'a> Table<'a> {
    pub fn root(file: &'a [u8]) -> Result<Self> {
        Self { file, at: 0 }.follow(0)
    }

    /// A one-byte field, or 0 if it is absent.
    pub fn byte(self, field: usize) -> Result<u8> {
        self.locate(field)?
            .map_or(Ok(0), |at| Ok(self.read::<1>(at)?[0]))
    }

    /// A four-byte field, or 0 if it is absent.
    pub fn number(self, field: usize) -> Result<usize> {
        self.locate(field)?.map_or(Ok(0), |at| self.read_u32(at))
    }

    pub fn table(self, field: usize) -> Result<Self> {
        self.follow(self.locate(field)?.ok_or_else(malformed)?)
    }

    pub fn tables(self, field: usize) -> Result<Vec<Self>> {
        let (start, bytes) = self.vector(field, 4)?;
        (start..start + bytes.len())
            .step_by(4)
            .map(|at| self.follow(at))
            .collect()
    }

    pub fn bytes(self, field: usize) -> Result<&'a [u8]> {
        Ok(self.vector(field, 1)?.1)
    }

    /// A vector of unsigned numbers, each `width` bytes long.
    pub fn numbers(self, field: usize, width: usize) -> Result<Vec<usize>> {
        Ok(little_endian(self.vector(field, width)?.1, width))
    }

    /// Where the elements of a vector field start, and their bytes.
    fn vector(self, field: usize, width: usize) -> Result<(usize, &'a [u8])> {
        let Some(at) = self.locate(field)? else {
            return Ok((0, &[]));
        };
        let head = self.follow(at)?.at;
        let len = self.read_u32(head)?.saturating_mul(width);
        let bytes = self.file[head + 4..].get(..len).ok_or_else(malformed)?;
        Ok((head + 4, bytes))
    }

    /// Where a field is in the file, or `None` if it is absent.
    fn locate(self, field: usize) -> Result<Option<usize>> {
        let vtable_distance = i32::from_le_bytes(self.read(self.at)?) as isize;
        let vtable = self
            .at
            .checked_add_signed(-vtable_distance)
            .ok_or_else(malformed)?;
        let read_u16 = |at| {
            self.read(at)
                .map(|bytes| usize::from(u16::from_le_bytes(bytes)))
        };
        let slot = 4 + 2 * field;
        let offset = if slot < read_u16(vtable)? {
            read_u16(vtable + slot)?
        } else {
            0
        };
        if offset == 0 {
            return Ok(None);
        }
        Ok(Some(self.at + offset))
    }

    /// The table that the offset stored at `at` points to.
    fn follow(self, at: usize) -> Result<Self> {
        Ok(Self {
            at: at.saturating_add(self.read_u32(at)?),
            ..self
        })
    }

    fn read_u32(self, at: usize) -> Result<usize> {
        Ok(u32::from_le_bytes(self.read(at)?) as usize)
    }

    fn read<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        self.file
            .get(at..)
            .and_then(|rest| rest.first_chunk().copied())
            .ok_or_else(malformed)
    }
}

pub(super) fn little_endian(bytes: &[u8], width: usize) -> Vec<usize> {
    let number = |bytes: &[u8]| {
        bytes
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    bytes.chunks_exact(width).map(number).collect()
}

/// The item that the file refers to by `index`.
pub(super) fn item<T: Copy>(items: &[T], index: usize) -> Result<T> {
    items.get(index).copied().ok_or_else(malformed)
}

pub(super) fn malformed() -> Unsupported {
    Unsupported("the TFLite file is cut short or malformed".to_owned())
}
