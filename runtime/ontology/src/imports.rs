//! Merges files into one store, and finds what they import among the files at hand.

use std::collections::BTreeSet;

use crate::Error;
use crate::read::{Module, read};
use crate::store::Store;
use crate::terms::{IMPORTS, ONTOLOGY, PW, TYPE, VERSION_IRI, local_name};

const SERVICES: &str = include_str!("../../../content/ontologies/services.ttl");

/// A file that has been looked at in the search for an import, and has not been merged.
struct Candidate {
    module: Module,
    iris: BTreeSet<String>,
}

/// The triples and prefixes of `modules` and of all that they import. `others` are read only if an
/// import is missing.
pub fn merge(
    mut modules: Vec<Module>,
    others: impl IntoIterator<Item = Module>,
    warnings: &mut Vec<String>,
) -> Result<(Store, Vec<(String, String)>), Error> {
    let services = Module {
        name: "services.ttl".into(),
        bytes: SERVICES.into(),
    };
    let mut others = others.into_iter().chain([services]);
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut store = Store::new();
    let mut prefixes = Vec::new();
    let mut merged = BTreeSet::new();
    loop {
        for module in modules.drain(..) {
            prefixes.extend(read(&module, &mut store, warnings)?);
            merged.insert(module.name);
        }
        let Some(missing) = missing_import(&store, &merged) else {
            return Ok((store, prefixes));
        };
        let found = loop {
            if let Some(index) = candidates
                .iter()
                .position(|candidate| candidate.provides(missing))
            {
                break candidates.swap_remove(index);
            }
            let Some(module) = others.next() else {
                return Err(Error(format!(
                    "<{missing}> is imported, and no file beside the others is that ontology; \
                     Playwall fetches nothing, so put a copy there"
                )));
            };
            candidates.push(Candidate::new(module));
        };
        modules.push(found.module);
    }
}

impl Candidate {
    /// Reads a file by itself to learn its IRIs. A file that cannot be read has none.
    fn new(module: Module) -> Self {
        let mut store = Store::new();
        let iris = match read(&module, &mut store, &mut Vec::new()) {
            Ok(_) => ontology_iris(&store),
            Err(_) => BTreeSet::new(),
        };
        Self { module, iris }
    }

    /// Whether this is the file for an import, by its IRI or by its name.
    fn provides(&self, iri: &str) -> bool {
        self.iris.contains(iri) || self.module.name == local_name(iri)
    }
}

/// The first import that is not yet in the store. `merged` has the names of the files that are.
fn missing_import<'a>(store: &'a Store, merged: &BTreeSet<String>) -> Option<&'a str> {
    let mut wanted = Vec::new();
    for &index in store.matching([None, Some(IMPORTS), None]) {
        let [_, _, iri] = store.triple(index);
        wanted.push(trim_iri(store.text(iri)));
    }
    // A file that uses the services ontology gets it, even without importing it.
    if store.find_name(PW, "Entity").is_some() || store.find_name(PW, "PhysicalEntity").is_some() {
        wanted.push(trim_iri(PW));
    }
    let mut present = ontology_iris(store);
    present.extend(merged.iter().cloned());
    wanted
        .into_iter()
        .find(|&iri| !present.contains(iri) && !present.contains(local_name(iri)))
}

/// The IRIs by which the ontologies in `store` can be imported.
fn ontology_iris(store: &Store) -> BTreeSet<String> {
    let all = store
        .subjects(TYPE, ONTOLOGY)
        .flat_map(|ontology| store.objects(ontology, VERSION_IRI).chain([ontology]));
    all.map(|iri| trim_iri(store.text(iri)).into()).collect()
}

fn trim_iri(iri: &str) -> &str {
    iri.trim_end_matches(['#', '/'])
}
