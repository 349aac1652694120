//! Decodes a file into text, in whichever way an editor saved it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::{MAX_SCRIPT_BYTES, diagnostic::printable};

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. For any other file, it takes the
/// legacy encoding that fits best.
///
/// Line ends become `\n`, non-breaking spaces become spaces and zero-width spaces are dropped, so
/// that lines and columns are those that the author sees.
pub fn decode(file_name: &str, bytes: &[u8]) -> Result<String, TextError> {
    decode_with(detect, file_name, bytes)
}

/// Like [`decode`], for a file that must read the same in every release, such as a stored game.
/// Nothing is guessed: a file that is not Unicode is Windows-1252.
pub fn decode_stored(file_name: &str, bytes: &[u8]) -> Result<String, TextError> {
    let encoding_of = |bytes: &[u8]| unicode_encoding(bytes).unwrap_or(WINDOWS_1252);
    decode_with(encoding_of, file_name, bytes)
}

/// The bytes to store for a user's file, so that [`decode_stored`] gives what [`decode`] does now.
/// They are converted to UTF-8 only if that needs it, because a game's hash covers them.
pub fn storable(bytes: &[u8]) -> Cow<'_, [u8]> {
    match (decode("", bytes), decode_stored("", bytes)) {
        (Ok(text), Ok(as_stored)) if text != as_stored => text.into_bytes().into(),
        _ => bytes.into(),
    }
}

fn decode_with(
    encoding_of: fn(&[u8]) -> &'static Encoding,
    file_name: &str,
    bytes: &[u8],
) -> Result<String, TextError> {
    let file = || printable(file_name);
    if let Some(format) = document_by_name(file_name).or_else(|| document_by_content(bytes)) {
        return Err(TextError::Document {
            file: file(),
            format,
        });
    }
    if bytes.len() > MAX_SCRIPT_BYTES {
        return Err(TextError::TooLarge { file: file() });
    }
    let text = tidy(&encoding_of(bytes).decode_with_bom_removal(bytes).0);
    // A stray control character is better reported with its line; many of them are not text at all.
    let controls = text
        .chars()
        .filter(|c| c.is_control() && !c.is_whitespace())
        .count();
    if controls > 4 && controls * 20 > text.chars().count() {
        return Err(TextError::NotText { file: file() });
    }
    Ok(text)
}

/// Decodes bytes of any length, without the checks or the tidying that [`decode`] does.
pub fn unicode(bytes: &[u8]) -> Cow<'_, str> {
    detect(bytes).decode_with_bom_removal(bytes).0
}

/// Whether a file is UTF-8 or UTF-16, so that [`decode`] does not have to guess.
pub fn is_unicode(bytes: &[u8]) -> bool {
    unicode_encoding(bytes).is_some()
}

/// `text` with each accent joined to its letter, as a keyboard types it.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Why a file cannot be read as text. Each message names the file and a remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error(
        "{file} is {format}, not plain text. Save it as text: in Word choose File > Save As > Plain Text (.txt); \
         in TextEdit choose Format > Make Plain Text; or paste its words into Notepad and save that"
    )]
    Document { file: String, format: &'static str },
    #[error(
        "{file} is too large: the limit is 1 MiB. Check that it is the right file, or split it into smaller ones"
    )]
    TooLarge { file: String },
    #[error(
        "{file} is not a text file. Check that it is the right file, and save it as plain text (UTF-8)"
    )]
    NotText { file: String },
}

/// Characters with no width, which pasting from the web brings along.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub(crate) fn is_non_breaking_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn document_by_name(file_name: &str) -> Option<&'static str> {
    match file_name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "docx" => Some("a Word document (.docx)"),
        "doc" => Some("a Word document (.doc)"),
        "odt" | "pages" => Some("a word processor's document"),
        "rtf" => Some("a rich text document (.rtf)"),
        "pdf" => Some("a PDF document (.pdf)"),
        _ => None,
    }
}

fn document_by_content(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 4] = [
        (b"PK\x03\x04", "a Word document (.docx) or another zip file"),
        (b"\xd0\xcf\x11\xe0", "a Word document (.doc)"),
        (b"{\\rtf", "a rich text document (.rtf)"),
        (b"%PDF-", "a PDF document (.pdf)"),
    ];
    SIGNATURES
        .into_iter()
        .find(|(start, _)| bytes.starts_with(start))
        .map(|(_, format)| format)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = unicode_encoding(bytes) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A file with one accented word gives the detector little to go on. Without this hint toward
    // Western Europe it misreads such names as Hélène. Other alphabets are still recognised.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

/// The file's form of Unicode, if it has one. Stored games are read by this, so it must not change.
fn unicode_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    // Neither library knows UTF-16 without its mark. In any language a script is full of ASCII,
    // which UTF-16 pads with zeros on one side.
    let zeros = |side: usize| {
        bytes
            .iter()
            .skip(side)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let even = zeros(0);
    let odd = zeros(1);
    let padded =
        |side: usize, other: usize| side > 1 && side > 2 * other && side * 20 >= bytes.len();
    if padded(odd, even) {
        Some(UTF_16LE)
    } else if padded(even, odd) {
        Some(UTF_16BE)
    } else if std::str::from_utf8(bytes).is_ok() {
        Some(UTF_8)
    } else {
        None
    }
}

/// Text with the line ends, spaces and invisible characters that [`decode`] would leave.
pub fn tidy(text: &str) -> String {
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    let tidied = text.chars().filter_map(|c| match c {
        '\r' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        // The two joiners shape Persian words and emoji.
        '\u{200c}' | '\u{200d}' => Some(c),
        _ if is_non_breaking_space(c) => Some(' '),
        _ if is_invisible(c) => None,
        _ => Some(c),
    });
    tidied.collect()
}

/// `text` in the encoding, and with the line ends and byte-order mark, that `original` has.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let encoding = detect(original);
    let before = encoding.decode_without_bom_handling(original).0;
    let line_end = ["\r\n", "\n", "\r"]
        .into_iter()
        .find(|end| before.contains(end))
        .unwrap_or("\n");
    let mark = if before.starts_with('\u{feff}') {
        "\u{feff}"
    } else {
        ""
    };
    let text = format!("{mark}{}", text.replace('\n', line_end));
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(&text).0.into()
    }
}
