//! Each text goes through `espeak-ng`, as a line does.

use std::process::Command;

use crate::voice::{phonemes, text};

/// The phonemes of `line` as Max says it, with a bar between clauses.
fn said(line: &str, language: &str) -> String {
    let clauses = text::sentences(line, language == "en")
        .into_iter()
        .flatten();
    let said = clauses.map(|clause| phonemes::transcribe(&clause.words, language).unwrap());
    said.collect::<Vec<_>>().join("|")
}

/// Checks that each text has the phonemes that `espeak-ng`, with no help, gives to its partner.
#[track_caller]
fn assert_read_as(language: &str, pairs: &[(&str, &str)]) {
    use unicode_normalization::UnicodeNormalization;
    let sounds = |phonemes: &str| -> String {
        let phonemes = phonemes.replace('\n', "|");
        let sounds = phonemes.trim_end_matches('|').nfd();
        sounds.filter(|c| !" ˈˌ".contains(*c)).collect()
    };
    let mut wrong = Vec::new();
    for (text, plain) in pairs {
        let mut espeak = Command::new("espeak-ng");
        let output = espeak.args(["-q", "--ipa", "-v", language, plain]).output();
        let expected = sounds(&String::from_utf8(output.unwrap().stdout).unwrap());
        let got = sounds(&said(text, language));
        if got != expected {
            wrong.push(format!("{text}: {got}, and not {expected}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_word_with_two_sounds_gets_the_one_that_is_meant() {
    let mut wrong = Vec::new();
    for (sound, texts) in [
        (
            "bˈaʊ",
            "Take a bow!/I am taking a bow./TAKE A BIG BOW/Bow to Max./Now bow!",
        ),
        (
            "bˈəʊ",
            "Tie a bow./Take a bow and arrow./Take a bow from the box./Bow tie",
        ),
        (
            "klˈəʊz",
            "Close your eyes./Please close it./Sit and close the bag./Open and close.",
        ),
        (
            "klˈəʊs",
            "Come close to me./Close by./So close!/Nice and close./Close enough!",
        ),
        (
            "tˈeə",
            "Tear it up./Gently tear the paper./Max says tear paper.",
        ),
        ("tˈiə", "A tear drop./Wipe your tear."),
        ("wˈaɪnd", "Wind the bobbin up./Let's wind it back again."),
        (
            "wˈɪnd",
            "Like a tree in the wind./Wind is cold./Rain and wind.",
        ),
        ("jˈuːz", "Use both hands./Use soap."),
        ("jˈuːs", "It is no use."),
        ("ɹɪkˈɔːd", "Record your voice."),
        ("pɹˈɛzənt", "Present time!/Open the present."),
        (
            "lˈɪv",
            "The sea turtle lives here./Fish live in the sea./Where do crabs live?",
        ),
        (
            "lˈaɪv",
            "A cat has nine lives./Live music!/Their lives in the sea.",
        ),
        ("kjˈuːz", "Excuse me!"),
        ("ɹˈeɪ", "Hooray!/HOORAAAY!"),
        ("ˈeɪ", "A is for apple./A B C/Find the letter A now."),
        ("ɐ", "A cub./TOUCH A LEG"),
    ] {
        for text in texts.split('/') {
            let said = said(text, "en");
            if !said.contains(sound) {
                wrong.push(format!("{text}: {said}"));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn times_counts_and_money_are_said_as_people_say_them() {
    assert_read_as(
        "en",
        &[
            ("It is 3:00.", "It is three o'clock"),
            ("At 3:05", "At three oh five"),
            ("3:00 PM", "three pm"),
            ("3:00 o'clock", "three o'clock"),
            ("10:30am", "10 30 am"),
            ("3-2-1", "three, two, one"),
            ("3-2-1-Go!", "three, two, one, go"),
            ("3...2...1", "three. Two. One"),
            ("Jump 3-5 times", "Jump three to five times"),
            ("5-2=3", "five minus two equals three"),
            ("A 5-year-old", "A 5-year-old"),
            ("It costs $2.", "It costs two dollars"),
            ("$1", "one dollar"),
            ("£1.50", "one pound and fifty pence"),
            ("$0.05", "five cents"),
            ("$1,000", "one thousand dollars"),
            ("2 €", "two euros"),
            ("50¢", "fifty cents"),
        ],
    );
    assert_read_as(
        "es",
        &[
            ("3-2-1", "tres, dos, uno"),
            ("Es la 1:00", "Es la una en punto"),
            ("2,50 €", "dos euros con cincuenta"),
        ],
    );
    assert_read_as(
        "fr",
        &[
            ("3,2,1", "trois, deux, un"),
            ("1h30", "une heure trente"),
            ("1 €", "un euro"),
        ],
    );
}

#[test]
fn capitals_are_words_but_initialisms_are_letters() {
    assert_read_as(
        "en",
        &[
            ("Touch your LEG.", "Touch your leg"),
            ("You did IT!", "You did it"),
            ("DON'T STOP, I'M IT", "don't stop, i'm it"),
            ("Come with US", "Come with us"),
            ("In the US", "In the U.S"),
            ("The TV is OK", "The T.V is O.K"),
            ("Sing your ABCs", "Sing your A.B.C's"),
            ("Your AAC", "Your A.A.C"),
            ("Find B", "Find bee"),
        ],
    );
    assert_read_as("es", &[("Toca tu PIE", "toca tu pie"), ("TV", "te uve")]);
    assert_read_as("fr", &[("Touche TON NEZ", "touche ton nez")]);
}

#[test]
fn a_stretched_word_keeps_its_own_vowel_and_a_noise_is_not_spelt() {
    assert_read_as(
        "en",
        &[
            ("Yaaay! Gooo! Woooow!", "Yay! Go! Wow"),
            ("Sooo gooood", "so good"),
            ("Mooo, sleeeep, pleeease", "moo, sleep, please"),
            ("Yessss, hissss, smalllll", "yes, hiss, small"),
            ("YUMMMY, smillle, grrreat", "yummy, smile, great"),
            ("Hellooo, looong, biiig", "hello, long, big"),
            ("Shh! Mmm, 1000 mm", "Shush! Hmm, 1000 mm"),
            ("Aaah, ooo", "ah, ooh"),
        ],
    );
    assert_read_as(
        "es",
        &[
            ("¡Siiií! Goool, corrrre", "sí, gol, corre"),
            ("Shh, mmm", "chis, um"),
        ],
    );
    assert_read_as(
        "fr",
        &[
            ("Ouiii, bravooo, créée", "oui, bravo, créée"),
            ("Chuuut, shh, mmm", "chute, chute, hmm"),
        ],
    );
}

#[test]
fn english_rules_keep_to_english() {
    assert_read_as("es", &[("Use la mano", "Use la mano")]);
    assert_read_as(
        "de",
        &[("Wind um die Schifffahrt", "Wind um die Schifffahrt")],
    );
}
