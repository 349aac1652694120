//! Takes out of a message everything that was not written into the program.
//!
//! A message can hold a child's name, a path or a line of Max's, and no list of names could catch
//! them all. But a formatter hands a message over in pieces. The pieces that a programmer wrote lie
//! in the program's own read-only memory, where nothing that it has read or worked out can be. Only
//! those are kept.

use std::fmt::{self, Display, Write};
use std::io;
use std::ops::Range;
use std::sync::LazyLock;

/// Stands for whatever was taken out.
pub const GAP: &str = "…";

/// `message`, with a [`GAP`] in place of each value that was put into it.
pub fn fixed_text(message: impl Display) -> String {
    let mut filter = Filter::default();
    write!(filter, "{message}").ok();
    let Some(cause) = system_error(&filter.whole) else {
        return filter.kept;
    };
    let emptied = format!("{GAP} (os error {GAP})");
    if filter.kept.contains(&emptied) {
        filter.kept.replacen(&emptied, &cause.to_string(), 1)
    } else {
        format!("{} ({cause})", filter.kept)
    }
}

#[derive(Default)]
struct Filter {
    kept: String,
    whole: String,
}

impl Write for Filter {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        static CONSTANTS: LazyLock<Range<usize>> =
            LazyLock::new(|| addresses_of_constants().unwrap_or_default());
        self.whole.push_str(piece);
        if CONSTANTS.contains(&piece.as_ptr().addr()) {
            self.kept.push_str(piece);
        } else if !piece.is_empty() && !self.kept.ends_with(GAP) {
            self.kept.push_str(GAP);
        }
        Ok(())
    }
}

/// The read-only part of memory that holds the program's constants. If it cannot be found, no piece
/// of any message is kept.
fn addresses_of_constants() -> Option<Range<usize>> {
    let maps = std::fs::read("/proc/self/maps").ok()?;
    String::from_utf8_lossy(&maps)
        .lines()
        .filter_map(read_only_addresses)
        .find(|addresses| addresses.contains(&GAP.as_ptr().addr()))
}

/// Reads a line that begins as `55d0a000-55d0c000 r--p`.
fn read_only_addresses(line: &str) -> Option<Range<usize>> {
    let (addresses, rights) = line.split_once(' ')?;
    if !rights.starts_with("r-") {
        return None;
    }
    let (start, end) = addresses.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

/// The operating system's error in `text`, made anew from its number alone.
fn system_error(text: &str) -> Option<io::Error> {
    let (_, rest) = text.split_once("(os error ")?;
    let (number, _) = rest.split_once(')')?;
    let number: u8 = number.parse().ok()?;
    Some(io::Error::from_raw_os_error(number.into()))
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    #[test]
    fn values_are_left_out_even_if_they_are_words_of_the_program() {
        let [name, line] = ["Max", "the camera"].map(String::from);
        let age = std::hint::black_box(7);
        let initial = std::hint::black_box('Z');
        assert_eq!(
            fixed_text(format_args!(
                "{name} ({initial}, {age}) heard {line:?}; try again"
            )),
            "… (…, …) heard …; try again"
        );
    }

    #[test]
    fn an_error_keeps_its_own_words_and_the_systems_cause() {
        let error = records::Error::Write {
            path: PathBuf::from("children/zoe.json"),
            cause: io::Error::from_raw_os_error(28),
        };
        let full = "No space left on device (os error 28)";
        let text = fixed_text(&error);
        assert!(
            text.starts_with(&format!("cannot write … ({full}); make room")),
            "{text}"
        );
        assert_eq!(fixed_text(error.to_string()), format!("… ({full})"));
    }
}
