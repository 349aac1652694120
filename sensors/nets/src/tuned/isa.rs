//! The choice of instruction set.

use std::env;
use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use super::kernels::{Avx2, Avx512};
use super::kernels::{Portable, Simd};

/// The instruction set of the tuned operators: `avx512`, `avx2` or `portable`.
///
/// It is the widest that the processor has, unless `PLAYWALL_ISA` names a narrower one.
pub fn isa_name() -> &'static str {
    Isa::chosen().name()
}

/// The names of the instruction sets, widest first.
const NAMES: [&str; 3] = ["avx512", "avx2", "portable"];

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    Portable,
}

impl Isa {
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Isa> =
            LazyLock::new(|| Isa::at_most(&env::var("PLAYWALL_ISA").unwrap_or_default()));
        *CHOSEN
    }

    /// The instruction sets that this processor has, widest first.
    pub fn available() -> Vec<Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        all.into_iter().flatten().collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => NAMES[0],
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => NAMES[1],
            Self::Portable => NAMES[2],
        }
    }

    pub fn lanes(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Avx512::LANES,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Avx2::LANES,
            Self::Portable => Portable::LANES,
        }
    }

    /// Whether one instruction converts a vector of half-precision numbers to `f32`.
    pub fn has_half_precision(self) -> bool {
        !matches!(self, Self::Portable)
    }

    fn at_most(limit: &str) -> Self {
        let first = NAMES
            .iter()
            .position(|name| name.eq_ignore_ascii_case(limit));
        if first.is_none() && !limit.is_empty() {
            log::warn!(
                "ignoring PLAYWALL_ISA={limit}; set it to one of {}",
                NAMES.join(", ")
            );
        }
        let allowed = &NAMES[first.unwrap_or(0)..];
        Self::available()
            .into_iter()
            .find(|isa| allowed.contains(&isa.name()))
            .unwrap_or(Self::Portable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_holds_the_choice_down() {
        for isa in Isa::available() {
            assert_eq!(Isa::at_most(&isa.name().to_uppercase()).name(), isa.name());
        }
    }

    #[test]
    fn without_a_known_limit_the_widest_is_chosen() {
        for limit in ["", "sse9", "avx512"] {
            assert_eq!(Isa::at_most(limit).name(), Isa::available()[0].name());
        }
    }
}
