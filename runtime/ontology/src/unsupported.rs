//! Collects the constructs that are not supported, to warn of each once.

use std::collections::BTreeMap;

/// The uses of each unsupported construct, by the construct's name.
#[derive(Default)]
pub struct Unsupported(BTreeMap<String, Uses>);

struct Uses {
    /// The words that follow the construct's name, and say what becomes of it.
    consequence: &'static str,
    count: usize,
    first_place: String,
}

impl Unsupported {
    /// Counts one use. `place` is called only for a construct's first use.
    pub fn add(
        &mut self,
        construct: String,
        consequence: &'static str,
        place: impl FnOnce() -> String,
    ) {
        let uses = self.0.entry(construct).or_insert_with(|| Uses {
            consequence,
            count: 0,
            first_place: place(),
        });
        uses.count += 1;
    }

    pub fn warnings(self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (construct, uses) in self.0 {
            let Uses {
                consequence,
                count,
                first_place,
            } = uses;
            let others = if count > 1 {
                format!(", and {} more", count - 1)
            } else {
                String::new()
            };
            warnings.push(format!(
                "{construct}{consequence} (in {first_place}{others})"
            ));
        }
        warnings
    }
}
