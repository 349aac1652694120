//! The therapist's PIN, and the recovery code that stands in for it.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use records::DataFolder;
use serde::{Deserialize, Serialize};

/// The PIN and its recovery code, as Argon2id hashes. The file's format fixes Argon2's settings.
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
            "Take the PIN away with the installer's stick, or run `playwall pin --reset`",
        )?)
    }

    /// Fails unless `pin` has the form of a PIN.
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
        let Some(doublings) = self.wrong.checked_sub(FREE_TRIES) else {
            return Duration::ZERO;
        };
        let wait = FIRST_WAIT * (1 << doublings.min(10));
        wait.min(LONGEST_WAIT)
    }

    pub fn answer(&mut self, typed: &str, data: &DataFolder) -> Result<Answer> {
        // The try is counted before it is judged, so that pulling the plug saves no wait. A failure
        // to save is ignored, so that a full disk locks nobody out.
        self.wrong = self.wrong.saturating_add(1);
        self.save(data).ok();
        let hash = hash(typed, &self.salt)?;
        let answer = if hash == self.pin {
            Answer::Right
        } else if hash == self.recovery {
            Answer::Recovery
        } else {
            return Ok(Answer::Wrong);
        };
        self.wrong = 0;
        self.save(data).ok();
        Ok(answer)
    }

    fn save(&self, data: &DataFolder) -> Result<()> {
        Ok(data.store_json(&data.join(FILE), FORMAT, self)?)
    }
}

/// Sixteen random digits, in groups of four with dashes between.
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

/// Hashes only the digits of `text`, so that a recovery code works with or without its dashes.
fn hash(text: &str, salt: &[u8]) -> Result<[u8; 32]> {
    const MEMORY_KIB: u32 = 19 * 1024;
    let failed = |cause| anyhow!("the PIN cannot be hashed ({cause})");
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).collect();
    let settings = argon2::Params::new(MEMORY_KIB, 2, 1, None).map_err(failed)?;
    let mut hash = [0; 32];
    argon2::Argon2::from(settings)
        .hash_password_into(&digits, salt, &mut hash)
        .map_err(failed)?;
    Ok(hash)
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
