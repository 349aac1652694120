//! The therapist's PIN, and the recovery code that stands in for it.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use records::DataFolder;
use serde::{Deserialize, Serialize};

/// Both are stored as Argon2id hashes, with the settings that are fixed for this format.
#[derive(Serialize, Deserialize)]
pub struct Pin {
    salt: [u8; 16],
    pin: [u8; 32],
    recovery: [u8; 32],
    /// Wrong tries since the last right one.
    wrong: u32,
}

#[derive(Debug, PartialEq)]
pub enum Answer {
    Right,
    Recovery,
    Wrong,
}

const FILE: &str = "pin.json";
const FORMAT: u32 = 1;
const FREE_TRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);

impl Pin {
    pub fn load(data: &DataFolder) -> Result<Option<Self>> {
        Ok(records::read_json(
            &data.join(FILE),
            FORMAT,
            "Ask a technician to run `playwall pin --reset`",
        )?)
    }

    /// Refuses what is no PIN.
    pub fn check(pin: &str) -> Result<()> {
        if !(4..=10).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
            bail!("a PIN is 4 to 10 digits");
        }
        Ok(())
    }

    /// Stores a new PIN, and gives its recovery code.
    pub fn set(pin: &str, data: &DataFolder) -> Result<String> {
        Self::check(pin)?;
        let salt = random()?;
        let code = random_digits()?;
        Self {
            salt,
            pin: hash(pin, &salt)?,
            recovery: hash(&code, &salt)?,
            wrong: 0,
        }
        .save(data)?;
        Ok(code)
    }

    /// Takes the PIN away, so that the menu asks for a new one.
    pub fn reset(data: &DataFolder) -> Result<()> {
        match std::fs::remove_file(data.join(FILE)) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                bail!("cannot remove the PIN ({cause}); run this as the kiosk's user")
            }
            _ => Ok(()),
        }
    }

    /// How long the next try must wait after the last wrong one, or after a start.
    pub fn wait(&self) -> Duration {
        self.wrong
            .checked_sub(FREE_TRIES)
            .map_or(Duration::ZERO, |beyond| {
                (FIRST_WAIT * (1 << beyond.min(10))).min(LONGEST_WAIT)
            })
    }

    pub fn answer(&mut self, typed: &str, data: &DataFolder) -> Result<Answer> {
        // The try is counted before it is judged, so that pulling the plug saves no wait. A full
        // disk locks nobody out.
        self.wrong = self.wrong.saturating_add(1);
        self.save(data).ok();
        let answer = match hash(typed, &self.salt)? {
            hash if hash == self.pin => Answer::Right,
            hash if hash == self.recovery => Answer::Recovery,
            _ => return Ok(Answer::Wrong),
        };
        self.wrong = 0;
        self.save(data).ok();
        Ok(answer)
    }

    fn save(&self, data: &DataFolder) -> Result<()> {
        Ok(data.store_json(&data.join(FILE), FORMAT, self)?)
    }
}

/// Sixteen digits by chance, in fours.
pub fn random_digits() -> Result<String> {
    let digits = format!("{:016}", u128::from_le_bytes(random()?) % 10u128.pow(16));
    Ok([0, 4, 8, 12].map(|at| &digits[at..at + 4]).join("-"))
}

fn random() -> Result<[u8; 16]> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| anyhow!("the system gives no random numbers ({cause})"))?;
    Ok(bytes)
}

fn hash(text: &str, salt: &[u8]) -> Result<[u8; 32]> {
    let (digits, mut hash): (Vec<u8>, _) =
        (text.bytes().filter(u8::is_ascii_digit).collect(), [0; 32]);
    let hashed = argon2::Params::new(19 << 10, 2, 1, None).and_then(|settings| {
        argon2::Argon2::from(settings).hash_password_into(&digits, salt, &mut hash)
    });
    hashed
        .map(|()| hash)
        .map_err(|cause| anyhow!("the PIN cannot be hashed ({cause})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wrong_try_after_the_second_doubles_the_wait_even_across_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        let code = Pin::set("2468", &data).unwrap();
        let attempt = |typed: &str| {
            (
                Pin::load(&data)
                    .unwrap()
                    .unwrap()
                    .answer(typed, &data)
                    .unwrap(),
                Pin::load(&data).unwrap().unwrap().wait().as_secs(),
            )
        };
        assert_eq!(
            [(); 12].map(|()| attempt("2469").1),
            [0, 0, 5, 10, 20, 40, 80, 160, 320, 640, 900, 900]
        );
        assert_eq!(
            [attempt(&code.replace('-', "")), attempt("2468")],
            [(Answer::Recovery, 0), (Answer::Right, 0)]
        );
    }
}
