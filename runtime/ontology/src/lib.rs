//! OWL into world files, ahead of play. `docs/ontologies.md` states the profile. Nothing is ever fetched.
//!
//! Files become triples in a `Store`, axioms and SWRL become `Rule`s, one engine runs those, and the
//! individuals of the services ontology are then written out as a world.

mod axioms;
mod builtins;
mod explain;
mod modules;
mod names;
mod owl_xml;
mod query;
mod read;
mod reason;
mod services;
mod store;
mod swrl;

use std::collections::BTreeSet;

pub use modules::Module;

use self::names::*;
use self::store::Store;

/// The largest file, in bytes.
pub const MAX_BYTES: usize = 16 << 20;

/// Why some ontologies cannot be used. The text names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Some modules, merged and reasoned over.
pub struct Ontology {
    store: Store,
    prefixes: Vec<(String, String)>,
    /// How many triples and SWRL rules were written.
    stated: (usize, usize),
    /// What is not supported, by name, and the classes that can have no member.
    pub warnings: Vec<String>,
}

impl Ontology {
    /// Merges `modules` with whichever of `others` they import, and draws every conclusion of the profile.
    pub fn load(
        modules: Vec<Module>,
        others: impl IntoIterator<Item = Module>,
    ) -> Result<Self, Error> {
        let (mut store, prefixes) = modules::merge(modules, others)?;
        let (triples, mut unsupported) = (store.len(), axioms::Unsupported::default());
        let mut rules = axioms::rules(&mut store, &mut unsupported)?;
        let own = swrl::rules(&mut store, &mut unsupported)?;
        let stated = (triples, own.len());
        rules.extend(own);
        let mut warnings = unsupported.warnings();
        warnings.extend(reason::conclude(&mut store, &rules)?);
        Ok(Self {
            store,
            prefixes,
            stated,
            warnings,
        })
    }

    /// Its size: each count with its name.
    pub fn counts(&self) -> [(&'static str, usize); 6] {
        let named = |kinds: &[u32]| {
            let all = kinds
                .iter()
                .flat_map(|&kind| self.store.subjects(TYPE, kind));
            all.filter(|&it| self.store.is_named(it))
                .collect::<BTreeSet<_>>()
                .len()
        };
        [
            ("classes", named(&[CLASS])),
            ("properties", named(&[OBJECT_PROPERTY, DATATYPE_PROPERTY])),
            ("individuals", named(&[NAMED_INDIVIDUAL])),
            ("rules", self.stated.1),
            ("stated", self.stated.0),
            ("inferred", self.store.len() - self.stated.0),
        ]
    }
}
