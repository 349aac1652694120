//! The key that opens the disk when the security chip will not.

use anyhow::Result;

const GROUPS: usize = 6;
const GROUP_DIGITS: usize = 5;
pub const DIGITS: usize = GROUPS * GROUP_DIGITS;

/// Thirty digits, which is nearly 100 bits. Digits are on the same keys in every keyboard's layout.
#[derive(Debug, PartialEq)]
pub struct RecoveryKey(String);

impl RecoveryKey {
    pub fn draw() -> Result<Self> {
        let mut digits = Vec::new();
        for _ in 0..DIGITS {
            digits.push(b'0' + (getrandom::u64()? % 10) as u8);
        }
        Ok(Self::of_digits(&digits))
    }

    /// Reads a key as somebody typed it, with anything or nothing between its groups.
    pub fn parse(typed: &str) -> Option<Self> {
        let digits: Vec<u8> = typed.bytes().filter(u8::is_ascii_digit).collect();
        (digits.len() == DIGITS).then(|| Self::of_digits(&digits))
    }

    /// The key as it is shown. The same text, dashes and all, opens the disk in `cryptsetup`.
    pub fn text(&self) -> &str {
        &self.0
    }

    fn of_digits(digits: &[u8]) -> Self {
        let groups = digits.chunks(GROUP_DIGITS).map(String::from_utf8_lossy);
        Self(groups.collect::<Vec<_>>().join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_however_its_groups_are_parted() {
        let key = RecoveryKey::draw().unwrap();
        assert_ne!(key, RecoveryKey::draw().unwrap());
        assert_eq!(key.text().len(), 35);
        // On a French keyboard, the console's American layout turns the dash's neighbour into "=".
        for gap in ["-", "", " ", " - ", "="] {
            let typed = format!(" {} ", key.text().replace('-', gap));
            assert_eq!(RecoveryKey::parse(&typed).as_ref(), Some(&key));
        }
        assert_eq!(RecoveryKey::parse(&key.text()[1..]), None);
        assert_eq!(RecoveryKey::parse(&format!("{}1", key.text())), None);
    }
}
