//! The firmware's log of what it measured into the TPM, in the format of the TCG's PC Client
//! Platform Firmware Profile.
//!
//! Register 4 sums up the programs that the firmware started. It also counts each attempt that
//! failed, as on an empty disk or a stick with no system. The log tells those apart, and so gives the
//! value that a plain start of the same boot image will have.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

const BOOT_REGISTER: u32 = 4;
const SHA256_ALGORITHM: u16 = 0x000B;
// These are kinds of event.
const NO_ACTION: u32 = 3;
const SEPARATOR: u32 = 4;
/// The firmware logs this before and after each attempt to start something.
const EFI_ACTION: u32 = 0x8000_0007;

struct Event {
    kind: u32,
    hash: Hash,
}

/// Register 4 as it would be had this boot image been the firmware's first attempt. It is `None` if
/// the log cannot be read, or does not add up to the register's `actual` value.
pub fn plain_start(log: &[u8], actual: &Hash) -> Option<Hash> {
    let events = boot_events(log)?;
    if sum(&events) != *actual {
        return None;
    }
    // The separator comes just before the first attempt's program.
    let separator = events.iter().position(|event| event.kind == SEPARATOR)?;
    let (before, attempts) = events.split_at(separator + 1);
    let last_attempt = attempts.rsplit(|event| event.kind == EFI_ACTION).next()?;
    Some(sum(before.iter().chain(last_attempt)))
}

/// What a register holds after these events.
fn sum<'a>(events: impl IntoIterator<Item = &'a Event>) -> Hash {
    let mut register = [0; 32];
    for event in events {
        register = Sha256::digest([register, event.hash].concat()).into();
    }
    register
}

fn boot_events(log: &[u8]) -> Option<Vec<Event>> {
    let mut log = Reader(log);
    let hash_lengths = read_header(&mut log)?;
    let mut events = Vec::new();
    while !log.0.is_empty() {
        let register = log.u32()?;
        let kind = log.u32()?;
        for _ in 0..log.u32()? {
            let algorithm = log.u16()?;
            let (_, length) = hash_lengths.iter().find(|(it, _)| *it == algorithm)?;
            let hash = log.bytes(usize::from(*length))?;
            if register == BOOT_REGISTER && kind != NO_ACTION && algorithm == SHA256_ALGORITHM {
                let hash = hash.try_into().ok()?;
                events.push(Event { kind, hash });
            }
        }
        let description_length = log.u32()?;
        log.bytes(description_length as usize)?;
    }
    Some(events)
}

/// Reads the first event, which lists each algorithm in the log with the length of its hashes.
fn read_header(log: &mut Reader) -> Option<Vec<(u16, u16)>> {
    // It begins with a register, a kind and an empty SHA-1 hash.
    log.bytes(28)?;
    let length = log.u32()?;
    let mut header = Reader(log.bytes(length as usize)?);
    // A signature and some version numbers come before the list.
    header.bytes(24)?;
    let mut hash_lengths = Vec::new();
    for _ in 0..header.u32()? {
        hash_lengths.push((header.u16()?, header.u16()?));
    }
    Some(hash_lengths)
}

/// The bytes that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes(self.bytes(2)?.try_into().ok()?))
    }

    fn u32(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.bytes(4)?.try_into().ok()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAM: u32 = 0x8000_0003;
    const CALLING: (u32, &str) = (EFI_ACTION, "Calling EFI Application from Boot Option");
    const RETURNING: (u32, &str) = (EFI_ACTION, "Returning from EFI Application");
    const START: [(u32, &str); 2] = [CALLING, (SEPARATOR, "\0\0\0\0")];
    const PLAYWALL: [(u32, &str); 2] = [(PROGRAM, "boot image"), (PROGRAM, "kernel")];

    /// A log with SHA-1 and SHA-256 hashes, and the value that it leaves in register 4. Each event
    /// also goes to register 7, which must make no difference.
    fn logged(events: &[(u32, &str)]) -> (Vec<u8>, Hash) {
        let mut log = vec![0; 28];
        log.extend(37u32.to_le_bytes());
        log.extend(b"Spec ID Event03\0");
        log.extend([0, 0, 0, 0, 0, 2, 0, 2]);
        log.extend([2, 0, 0, 0, 4, 0, 20, 0, 11, 0, 32, 0, 0]);
        let mut value = [0; 32];
        for (kind, text) in events {
            let hash = Sha256::digest(text);
            value = Sha256::new()
                .chain_update(value)
                .chain_update(hash)
                .finalize()
                .into();
            for register in [7, 4] {
                log.extend([register, *kind, 2].map(u32::to_le_bytes).concat());
                log.extend([&[4, 0], &[9; 20][..], &[11, 0], &hash].concat());
                log.extend((text.len() as u32).to_le_bytes());
                log.extend(text.bytes());
            }
        }
        (log, value)
    }

    #[test]
    fn attempts_that_failed_are_left_out() {
        let (log, plain) = logged(&[START, PLAYWALL].concat());
        assert_eq!(plain_start(&log, &plain), Some(plain));

        let failures = [RETURNING, CALLING, (PROGRAM, "network"), RETURNING, CALLING];
        let (log, actual) = logged(&[&START[..], &failures, &PLAYWALL].concat());
        assert_ne!(actual, plain);
        assert_eq!(plain_start(&log, &actual), Some(plain));
    }

    #[test]
    fn a_log_that_does_not_add_up_is_not_believed() {
        let (log, actual) = logged(&[START, PLAYWALL].concat());
        assert_eq!(plain_start(&log, &[1; 32]), None);
        for length in 0..log.len() {
            assert_eq!(plain_start(&log[..length], &actual), None);
        }
    }
}
