//! Reads a small table that a spreadsheet saved as text, whatever its separator and encoding.

use encoding_rs::MACINTOSH;

/// The rows under a header.
#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub header: Vec<String>,
    /// Each row has its line's number, and as many cells as the header.
    pub rows: Vec<(u64, Vec<String>)>,
    /// The file was not Unicode, so its accented letters are a guess.
    pub encoding_is_guessed: bool,
    /// The lines that were passed over as totals or footers.
    pub footers: Vec<u32>,
}

/// The largest file that is read.
pub const MOST_BYTES: usize = acta::MAX_SCRIPT_BYTES;
/// How many rows of titles and notes may come before the header.
const MOST_PREAMBLE: usize = 20;

/// What a total or a footer begins with, in the commoner languages.
const FOOTER_WORDS: &str = "total totals subtotal sum count number page printed exported generated created end \
    gesamt gesamtergebnis summe anzahl seite totaal aantal totale somme nombre suma soma totalt razem";

/// A line's number, and its cells.
type Row = (u64, Vec<String>);

/// The text as one delimiter splits it.
struct Candidate {
    delimiter: u8,
    rows: Vec<Row>,
    header_index: usize,
    /// The greatest of these marks the best delimiter. It holds the number of known names in the
    /// header, the number of columns, and whether the text lacks the delimiter. The last matters
    /// with one column, where a comma is part of a name and must not split it.
    fit: (usize, usize, bool),
}

impl Sheet {
    /// Reads a table whose header is the row with the most names that `is_known`. `None` if no row
    /// has any.
    pub fn read(bytes: &[u8], is_known: impl Fn(&str) -> bool) -> Result<Option<Self>, String> {
        Self::read_without(bytes, is_known, is_footer)
    }

    /// Like [`Self::read`], for a table whose cells are sentences. One of those may well begin with
    /// "Total", so a row is a footer only if it fills a single cell.
    pub fn read_sentences(
        bytes: &[u8],
        is_known: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>, String> {
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
        Self::read_without(bytes, is_known, |cells| {
            filled(cells) == 1 && is_footer(cells)
        })
    }

    fn read_without(
        bytes: &[u8],
        is_known: impl Fn(&str) -> bool,
        is_footer: impl Fn(&[String]) -> bool,
    ) -> Result<Option<Self>, String> {
        let (text, encoding_is_guessed) = decode(bytes)?;
        // With a final newline, a quotation mark that is left open on the last line takes in a
        // line's end. It is then caught just as on any other line.
        let text = text + "\n";
        let candidates = [b'|', b'\t', b';', b',']
            .into_iter()
            .filter_map(|delimiter| Candidate::new(&text, delimiter, &is_known));
        let Some(best) = candidates.max_by_key(|candidate| candidate.fit) else {
            check_quotes(&text, b',', 1)?;
            return Ok(None);
        };
        let mut rows = best.rows;
        let (_, header) = rows
            .drain(..=best.header_index)
            .next_back()
            .unwrap_or_default();
        check_quotes(&text, best.delimiter, header.len())?;
        let footers = rows
            .extract_if(.., |(_, cells)| is_footer(cells))
            .map(|(line, _)| line as u32)
            .collect();
        rows.retain(|(_, cells)| *cells != header && !is_comment(cells));
        let last_named = header.iter().rposition(|name| !name.is_empty());
        let fewest_cells = last_named.map_or(0, |last| last + 1);
        for (line, cells) in &mut rows {
            if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "line {line} has {} values for {} columns; put quotation marks round any that holds a comma",
                    cells.len(),
                    header.len()
                ));
            }
            if cells.len() < fewest_cells {
                return Err(format!(
                    "line {line} has {} values for {} columns, so it is cut short or is a remark; mend or delete it",
                    cells.len(),
                    header.len()
                ));
            }
            cells.resize(header.len(), String::new());
        }
        Ok(Some(Self {
            header,
            rows,
            encoding_is_guessed,
            footers,
        }))
    }
}

impl Candidate {
    /// Returns `None` if no row near the top has a name that `is_known`.
    fn new(text: &str, delimiter: u8, is_known: impl Fn(&str) -> bool) -> Option<Self> {
        let rows = split(text, delimiter);
        let known_names = |(_, cells): &Row| cells.iter().filter(|cell| is_known(cell)).count();
        // Of equal rows `max_by_key` takes the last, so they are reversed to get the first.
        let near_the_top = 0..rows.len().min(MOST_PREAMBLE + 1);
        let header_index = near_the_top
            .rev()
            .max_by_key(|&index| known_names(&rows[index]))?;
        let header = &rows[header_index];
        let known = known_names(header);
        if known == 0 {
            return None;
        }
        let fit = (known, header.1.len(), !text.contains(char::from(delimiter)));
        Some(Self {
            delimiter,
            rows,
            header_index,
            fit,
        })
    }
}

/// Returns the text, and whether its encoding had to be guessed.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, bool), String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return Err("it is a workbook, not CSV; save it with File > Save As > CSV UTF-8".into());
    }
    let is_guessed = !acta::text::is_unicode(bytes);
    // The detector does not know Mac Roman, in which Excel saves its "Macintosh" CSV. Only that
    // format still ends its lines with a bare carriage return.
    let is_from_a_mac = is_guessed && !bytes.contains(&b'\n');
    let text = if is_from_a_mac {
        let (converted, ..) = MACINTOSH.decode(bytes);
        acta::text::decode("it", converted.as_bytes())
    } else {
        acta::text::decode("it", bytes)
    };
    Ok((text.map_err(|cause| cause.to_string())?, is_guessed))
}

/// Splits `text` into cells, and keeps the rows that are not blank.
fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let rows = records(text, delimiter)
        .map(|(line, _, record)| (line, record.iter().map(unquoted).collect::<Vec<_>>()));
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()))
        .collect()
}

/// Each record, with the number of its first line and the text from there on.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, &str, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().map(move |record| {
        // The reader counts from before any blank lines that it skipped.
        let (line, byte) = record
            .position()
            .map_or((0, 0), |at| (at.line(), at.byte() as usize));
        let rest = text.get(byte..).unwrap_or_default();
        let from_the_record = rest.trim_start_matches('\n');
        (
            line + (rest.len() - from_the_record.len()) as u64,
            from_the_record,
            record,
        )
    })
}

/// Refuses a quotation mark that takes the rows after it into one cell. The reader itself lets that
/// pass.
fn check_quotes(text: &str, delimiter: u8, columns: usize) -> Result<(), String> {
    for (line, rest, record) in records(text, delimiter) {
        let Some(cell) = record.iter().find(|cell| cell.contains('\n')) else {
            continue;
        };
        let line_count = 1 + record.as_slice().matches('\n').count();
        let lines: Vec<&str> = rest.split('\n').take(line_count).collect();
        let is_closed = lines
            .join("\n")
            .contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        // A second stray mark closes the first. The lines between the two then still look like
        // rows.
        let looks_like_a_row =
            |line: &&str| line.matches(char::from(delimiter)).count() + 1 >= columns;
        if !is_closed || lines.iter().all(looks_like_a_row) {
            return Err(format!(
                "line {line} opens a quotation mark and does not close it on that line; close it, or take it out"
            ));
        }
    }
    Ok(())
}

/// Whether a row is a total or a footer, such as "Total: 12", "12 children" or "Page 1 of 2".
fn is_footer(cells: &[String]) -> bool {
    let Some(first) = cells.iter().find(|cell| !cell.is_empty()) else {
        return false;
    };
    let first = acta::fold(first);
    let words: Vec<&str> = first
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let is_number = |word: &str| word.chars().all(|letter| letter.is_ascii_digit());
    let is_footer_word = |word: &str| FOOTER_WORDS.split_whitespace().any(|known| known == word);
    match words[..] {
        ["total" | "totals" | "subtotal"] | ["grand" | "sub", "total", ..] | ["end", "of", ..] => {
            true
        }
        [
            count,
            "child" | "children" | "rows" | "row" | "records" | "pupils" | "kinder" | "enfants",
            ..,
        ] => is_number(count),
        // Sum and Page are names too, and page-1 could be an ID, so these need a colon or a number
        // that stands apart.
        [word, ..] if is_footer_word(word) => {
            let has_figure = first
                .split_whitespace()
                .skip(1)
                .any(|part| part.starts_with(|c: char| c.is_ascii_digit()));
            let is_total = word.starts_with("tota")
                || ["gesamt", "gesamtergebnis", "summe", "somme"].contains(&word);
            first.contains(':') || has_figure || (is_total && !first.contains(['-', '_']))
        }
        _ => false,
    }
}

/// A cell without the quotation marks or the apostrophe that keep a spreadsheet from reading it as
/// a number or a formula.
fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    let quoted = cell
        .trim_start_matches('=')
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let marked = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_ascii_digit()));
    quoted.or(marked).unwrap_or(cell).trim().into()
}

fn is_comment(cells: &[String]) -> bool {
    cells[0].starts_with("# ") && cells[1..].iter().all(String::is_empty)
}
