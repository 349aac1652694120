//! Turns OWL ontologies into world files, ahead of play. `docs/ontologies.md` says which part of
//! OWL is supported. Nothing is ever fetched from the network.
//!
//! Files become triples in a `Store`, axioms and SWRL become `Rule`s, one engine runs those, and
//! the individuals of the services ontology are then written out as a world.

mod axioms;
mod builtins;
mod datatypes;
mod explain;
mod imports;
mod owl_xml;
mod query;
mod read;
mod reason;
mod rule;
mod services;
mod store;
mod swrl;
mod terms;
mod unsupported;

use std::collections::BTreeSet;

pub use self::read::Module;
use self::store::Store;
use self::terms::*;
use self::unsupported::Unsupported;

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
    /// How many triples the files stated, before any were inferred.
    stated_triples: usize,
    swrl_rules: usize,
    /// What was left out or is not supported, and the classes that can have no member.
    pub warnings: Vec<String>,
}

impl Ontology {
    /// Merges `modules` with whichever of `others` they import, and draws every conclusion that the
    /// supported part of OWL allows.
    pub fn load(
        modules: Vec<Module>,
        others: impl IntoIterator<Item = Module>,
    ) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let (mut store, prefixes) = imports::merge(modules, others, &mut warnings)?;
        let stated_triples = store.len();
        let mut unsupported = Unsupported::default();
        let mut rules = axioms::rules(&mut store, &mut unsupported)?;
        let written_rules = swrl::rules(&mut store, &mut unsupported)?;
        let swrl_rules = written_rules.len();
        rules.extend(written_rules);
        warnings.extend(unsupported.warnings());
        warnings.extend(reason::conclude(&mut store, &rules)?);
        Ok(Self {
            store,
            prefixes,
            stated_triples,
            swrl_rules,
            warnings,
        })
    }

    /// The ontology's size, as counts with their names.
    pub fn counts(&self) -> [(&'static str, usize); 6] {
        let named = |kinds: &[Id]| {
            let all = kinds
                .iter()
                .flat_map(|&kind| self.store.subjects(TYPE, kind));
            all.filter(|&id| self.store.is_named(id))
                .collect::<BTreeSet<_>>()
                .len()
        };
        [
            ("classes", named(&[CLASS])),
            ("properties", named(&[OBJECT_PROPERTY, DATATYPE_PROPERTY])),
            ("individuals", named(&[NAMED_INDIVIDUAL])),
            ("rules", self.swrl_rules),
            ("stated", self.stated_triples),
            ("inferred", self.store.len() - self.stated_triples),
        ]
    }
}
