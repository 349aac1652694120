//! Reads the text of a tune.

use crate::Error;
use crate::instrument::{PLAYERS, Player};
use crate::score::{Note, Part, Tune};

const MOST_BYTES: usize = 64 << 10;
const MOST_SECONDS: f64 = 120.0;
const MOST_PARTS: usize = 16;
const MOST_NOTES: usize = 4000;
const MOST_IN_CHORD: usize = 8;
const USUAL_TEMPO: f64 = 100.0;
const SHORTEST_BEATS: f64 = 0.01;
const SOFT_LEVEL: f32 = 0.55;
const LOUD_LEVEL: f32 = 1.5;

impl Tune {
    /// Reads a tune's file, in whichever way an editor saved it. Gives the first mistake.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::TooLarge);
        }
        let text = acta::text::decode("the tune", bytes)?;
        let mut reader = Reader::default();
        for (content, line) in text.lines().zip(1..) {
            reader
                .read_line(without_comment(content).trim(), line)
                .map_err(|problem| Error::Line { line, problem })?;
        }
        reader.finish()
    }
}

#[derive(Default)]
struct Reader {
    tempo: Option<f64>,
    parts: Vec<Part>,
    /// The line on which each part begins.
    first_lines: Vec<usize>,
    /// The length of a note of the latest part that gives no length of its own.
    usual_beats: f64,
}

impl Reader {
    fn read_line(&mut self, text: &str, line: usize) -> Result<(), String> {
        if text.is_empty() {
            return Ok(());
        }
        if text.starts_with('|') {
            return self.read_notes(text);
        }
        if let Some(tempo) = text.to_lowercase().strip_prefix("tempo") {
            return self.read_tempo(tempo.trim_start_matches([':', ' ', '\t']));
        }
        let first_word = text.split([':', ' ', '\t']).next().unwrap_or_default();
        if pitch(first_word).is_some() || first_word == "-" {
            return Err(
                "these notes have no instrument; begin the line with one, such as \"flute:\", or with | to carry on the part above"
                    .into(),
            );
        }
        let player = Player::named(first_word).ok_or_else(|| unknown_instrument(first_word))?;
        let Some((manner, notes)) = text[first_word.len()..].split_once(':') else {
            return Err(missing_colon(player));
        };
        self.begin_part(player, manner)?;
        self.first_lines.push(line);
        self.read_notes(notes)
    }

    fn read_tempo(&mut self, text: &str) -> Result<(), String> {
        if self.tempo.is_some() {
            return Err("a tune has only one tempo; remove this line".into());
        }
        let tempo = number(text).filter(|tempo| (30.0..=300.0).contains(tempo));
        self.tempo =
            Some(tempo.ok_or("the tempo must be a number from 30 to 300, as in \"tempo 100\"")?);
        Ok(())
    }

    /// `manner` is what stands between the instrument and the colon.
    fn begin_part(&mut self, player: &'static Player, manner: &str) -> Result<(), String> {
        if self.parts.len() == MOST_PARTS {
            return Err(format!(
                "a tune can have up to {MOST_PARTS} parts; remove one, or begin this line with | to carry on the part above"
            ));
        }
        let mut level = 1.0;
        self.usual_beats = 1.0;
        for word in manner.split_whitespace() {
            match word.to_lowercase().as_str() {
                "soft" => level = SOFT_LEVEL,
                "loud" => level = LOUD_LEVEL,
                _ if number(word).is_some() => self.usual_beats = beats(word)?,
                _ if pitch(word).is_some() => return Err(missing_colon(player)),
                _ => {
                    return Err(format!(
                        "{} cannot come before the colon; write soft, loud or a number of beats",
                        quoted(word)
                    ));
                }
            }
        }
        self.parts.push(Part {
            player,
            level,
            notes: Vec::new(),
            beats: 0.0,
        });
        Ok(())
    }

    fn read_notes(&mut self, text: &str) -> Result<(), String> {
        let part = self.parts.last_mut().ok_or(
            "there is no part above to carry on; begin this line with an instrument, such as \"flute:\"",
        )?;
        for word in text.replace('|', " ").split_whitespace() {
            let (names, length) = match word.split_once(':') {
                Some((names, length)) => (names, beats(length)?),
                None => (word, self.usual_beats),
            };
            for pitch in chord(names, part.player)? {
                part.notes.push(Note {
                    pitch,
                    start_beat: part.beats,
                    beats: length,
                });
            }
            part.beats += length;
        }
        Ok(())
    }

    /// Checks the limits that only the whole tune shows.
    fn finish(self) -> Result<Tune, Error> {
        let tune = Tune {
            beats_a_minute: self.tempo.unwrap_or(USUAL_TEMPO),
            parts: self.parts,
        };
        let parts = || tune.parts.iter().zip(self.first_lines.iter().copied());
        if let Some((_, line)) = parts().find(|(part, _)| tune.seconds(part.beats) > MOST_SECONDS) {
            let problem = "this part lasts more than two minutes; shorten it, or raise the tempo";
            return Err(Error::Line {
                line,
                problem: problem.into(),
            });
        }
        let mut notes = 0;
        for (part, line) in parts() {
            notes += part.repeated(tune.beats()).take(MOST_NOTES + 1).count();
            if notes > MOST_NOTES {
                let problem = "with this part, the tune has more than 4,000 notes, counting repeats; shorten the tune, or use longer notes";
                return Err(Error::Line {
                    line,
                    problem: problem.into(),
                });
            }
        }
        if notes == 0 {
            return Err(Error::Silent);
        }
        Ok(tune)
    }
}

/// A `#` that follows a letter is a sharp. Any other begins a comment.
fn without_comment(line: &str) -> &str {
    let begins_comment = |at: &usize| !line[..*at].ends_with(char::is_alphanumeric);
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    marks.find(begins_comment).map_or(line, |at| &line[..at])
}

/// The pitches of a note or a chord. A rest has none.
fn chord(names: &str, player: &Player) -> Result<Vec<u8>, String> {
    // A word processor turns a hyphen between spaces into a dash.
    if ["-", "–", "—"].contains(&names) {
        return Ok(Vec::new());
    }
    let mut pitches = Vec::new();
    for name in names.split('+') {
        if name.eq_ignore_ascii_case("x") {
            pitches.push(player.usual_note);
            continue;
        }
        pitches.push(pitch(name).ok_or_else(|| {
            format!(
                "{} is not a note; write a letter from A to G and an octave from 1 to 7, such as C4, F#4 or Bb3, or - for a rest",
                quoted(names)
            )
        })?);
    }
    if pitches.len() > MOST_IN_CHORD {
        return Err(format!(
            "a chord can have up to {MOST_IN_CHORD} notes; remove some from {}",
            quoted(names)
        ));
    }
    Ok(pitches)
}

/// The MIDI number of a note such as `F#4`.
fn pitch(name: &str) -> Option<u8> {
    let mut letters = name.chars();
    let above_c = "C.D.EF.G.A.B".find(
        letters
            .next()
            .filter(char::is_ascii_alphabetic)?
            .to_ascii_uppercase(),
    )?;
    let octave = letters
        .next_back()?
        .to_digit(8)
        .filter(|octave| *octave > 0)?;
    let natural = 12 * (octave as u8 + 1) + above_c as u8;
    match letters.as_str() {
        "" => Some(natural),
        "#" | "♯" => Some(natural + 1),
        "b" | "B" | "♭" => Some(natural - 1),
        _ => None,
    }
}

fn beats(text: &str) -> Result<f64, String> {
    let beats = number(text).filter(|beats| *beats >= SHORTEST_BEATS);
    beats.ok_or_else(|| {
        format!(
            "{} is not a length; write a number of beats from {SHORTEST_BEATS} up, as in C4:2, C4:0.5 or C4:1/3",
            quoted(text)
        )
    })
}

/// A whole number, a fraction, or a decimal with a point or a comma.
fn number(text: &str) -> Option<f64> {
    let decimal = |text: &str| text.replace(',', ".").parse::<f64>().ok();
    let value = match text.split_once('/') {
        Some((above, below)) => decimal(above)? / decimal(below)?,
        None => decimal(text)?,
    };
    value.is_finite().then_some(value)
}

fn missing_colon(player: &Player) -> String {
    let name = player.name;
    format!("a colon must come before the notes, as in \"{name}: C4 E4 G4\"")
}

fn unknown_instrument(word: &str) -> String {
    let names: Vec<&str> = PLAYERS.iter().map(|player| player.name).collect();
    let lower = word.to_lowercase();
    let distance = |name: &&&str| strsim::damerau_levenshtein(name, &lower);
    let nearest = names.iter().min_by_key(distance);
    let remedy = match nearest.filter(|name| distance(name) <= name.len() / 3) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None => format!("choose one of {}", names.join(", ")),
    };
    format!("there is no instrument called {}; {remedy}", quoted(word))
}

/// The author's word for a message: cut short, and with control characters spelled out.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(30).collect::<String>())
}
