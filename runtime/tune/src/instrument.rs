//! The instruments that a tune can name.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instrument {
    Marimba,
    Bell,
    Pluck,
    Piano,
    Flute,
    Horn,
    Pad,
    Bass,
    Kick,
    Drum,
    Snare,
    Clap,
    Shaker,
    Block,
    Pop,
    Boing,
    Sparkle,
    Chirp,
    Splash,
    Whoosh,
    Rise,
    Fall,
}

/// An instrument, and how it sits among the others.
#[derive(Debug)]
pub(crate) struct Player {
    pub name: &'static str,
    pub instrument: Instrument,
    /// The MIDI number of the note that `x` stands for.
    pub usual_note: u8,
    pub level: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

/// The levels put a melody in front, with chords and drums behind it.
pub(crate) static PLAYERS: [Player; 22] = [
    player("marimba", Instrument::Marimba, 72, 1.0, 0.15),
    player("bell", Instrument::Bell, 84, 0.6, 0.25),
    player("pluck", Instrument::Pluck, 60, 0.7, -0.25),
    player("piano", Instrument::Piano, 60, 0.6, -0.1),
    player("flute", Instrument::Flute, 72, 0.45, 0.1),
    player("horn", Instrument::Horn, 60, 0.35, -0.15),
    player("pad", Instrument::Pad, 60, 0.17, 0.0),
    player("bass", Instrument::Bass, 48, 0.45, 0.0),
    player("kick", Instrument::Kick, 34, 0.8, 0.0),
    player("drum", Instrument::Drum, 55, 0.7, -0.2),
    player("snare", Instrument::Snare, 55, 0.5, 0.1),
    player("clap", Instrument::Clap, 86, 0.55, -0.15),
    player("shaker", Instrument::Shaker, 84, 0.22, 0.35),
    player("block", Instrument::Block, 79, 0.55, -0.3),
    player("pop", Instrument::Pop, 72, 1.0, 0.0),
    player("boing", Instrument::Boing, 55, 0.6, 0.0),
    player("sparkle", Instrument::Sparkle, 84, 0.4, 0.1),
    player("chirp", Instrument::Chirp, 96, 0.3, 0.2),
    player("splash", Instrument::Splash, 72, 0.8, 0.0),
    player("whoosh", Instrument::Whoosh, 72, 0.6, 0.0),
    player("rise", Instrument::Rise, 72, 0.4, 0.0),
    player("fall", Instrument::Fall, 84, 0.4, 0.0),
];

const fn player(
    name: &'static str,
    instrument: Instrument,
    usual_note: u8,
    level: f32,
    pan: f32,
) -> Player {
    Player {
        name,
        instrument,
        usual_note,
        level,
        pan,
    }
}

impl Player {
    pub fn named(name: &str) -> Option<&'static Self> {
        PLAYERS
            .iter()
            .find(|player| player.name.eq_ignore_ascii_case(name))
    }
}
