//! Merging files, and finding what they import among those at hand.

use std::collections::BTreeSet;

use crate::names::{IMPORTS, ONTOLOGY, PW, TYPE, VERSION_IRI};
use crate::store::{Store, local};
use crate::{Error, read::read};

/// One file.
#[derive(Clone)]
pub struct Module {
    pub name: String,
    pub bytes: Vec<u8>,
}

const SERVICES: &str = include_str!("../../../content/ontologies/services.ttl");

/// The triples and prefixes of `modules` and of all that they import. `others` are read only if an import is missing.
pub fn merge(
    mut modules: Vec<Module>,
    others: impl IntoIterator<Item = Module>,
) -> Result<(Store, Vec<(String, String)>), Error> {
    let services = Module {
        name: "services.ttl".into(),
        bytes: SERVICES.into(),
    };
    let (mut others, mut passed_over) = (others.into_iter().chain([services]), Vec::new());
    let (mut store, mut prefixes, mut merged) = (Store::new(), Vec::new(), BTreeSet::new());
    loop {
        for module in modules.drain(..) {
            prefixes.extend(read(&module, &mut store)?);
            merged.insert(module.name);
        }
        let (mut met, imports) = (iris(&store), store.places([None, Some(IMPORTS), None]));
        met.extend(merged.iter().cloned());
        let wanted = imports
            .iter()
            .map(|&at| bare(store.text(store.triples[at].0[2])));
        let uses_services = store
            .known(PW, "Entity")
            .or(store.known(PW, "PhysicalEntity"))
            .map(|_| bare(PW));
        let is_missing = |iri: &&str| !met.contains(*iri) && !met.contains(local(iri));
        let Some(missing) = wanted.chain(uses_services).find(is_missing) else {
            return Ok((store, prefixes));
        };
        let offers = |(module, iris): &(Module, BTreeSet<String>)| {
            iris.contains(missing) || module.name == local(missing)
        };
        while !passed_over.iter().any(offers) {
            let module = others.next().ok_or_else(|| {
                Error(format!("<{missing}> is imported, and no file beside the others is that ontology; Playwall fetches nothing, so put a copy there"))
            })?;
            let mut alone = Store::new();
            let iris = read(&module, &mut alone)
                .map(|_| iris(&alone))
                .unwrap_or_default();
            passed_over.push((module, iris));
        }
        modules.extend(
            passed_over
                .iter()
                .position(offers)
                .map(|at| passed_over.swap_remove(at).0),
        );
    }
}

/// The names by which the ontologies in `store` can be imported.
fn iris(store: &Store) -> BTreeSet<String> {
    let all = store
        .subjects(TYPE, ONTOLOGY)
        .flat_map(|it| store.objects(it, VERSION_IRI).chain([it]));
    all.map(|it| bare(store.text(it)).into()).collect()
}

fn bare(iri: &str) -> &str {
    iri.trim_end_matches(['#', '/'])
}
