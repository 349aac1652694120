//! One file into triples. Its content, and not its name, tells its syntax.

use std::collections::HashMap;

use oxrdf::{Term, vocab::xsd};
use oxrdfio::{RdfFormat, RdfParser};

use crate::store::Store;
use crate::{Error, MAX_BYTES, Module, owl_xml};

/// Adds what `module` states, and gives its prefixes.
pub fn read(
    Module { name, bytes }: &Module,
    store: &mut Store,
) -> Result<Vec<(String, String)>, Error> {
    let refused = |cause: &dyn std::fmt::Display| {
        let cause: String = cause.to_string().chars().take(300).collect();
        Error(format!(
            "cannot read {name}: {cause}. Save it from Protégé as Turtle, RDF/XML or OWL/XML"
        ))
    };
    if bytes.len() > MAX_BYTES {
        return Err(Error(format!(
            "{name} is too large: the limit is 16 MiB. Keep only the part that the game needs"
        )));
    }
    let text = acta::text::unicode(bytes);
    let text = text.trim_start();
    let is_xml = text.starts_with("<?")
        || text.starts_with("<!")
        || text
            .split('>')
            .next()
            .is_some_and(|tag| tag.contains("xmlns"));
    // The text is UTF-8 now, whatever its declaration says.
    let text = text
        .strip_prefix("<?xml")
        .and_then(|rest| Some(rest.split_once("?>")?.1))
        .unwrap_or(text);
    if is_xml {
        check_entities(text).map_err(|cause| refused(&cause))?;
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let document = roxmltree::Document::parse_with_options(text, options)
            .map_err(|cause| refused(&cause))?;
        if document.root_element().has_tag_name("Ontology") {
            return owl_xml::read(&document, store).map_err(|cause| refused(&cause));
        }
    } else if ["Prefix(", "Ontology(", "Prefix:", "Ontology:", "{", "["]
        .iter()
        .any(|start| text.starts_with(start))
        && !name.ends_with(".ttl")
    {
        return Err(refused(
            &"OWL's functional and Manchester syntaxes, and JSON-LD, are not supported",
        ));
    }
    let parser = RdfParser::from_format(if is_xml {
        RdfFormat::RdfXml
    } else {
        RdfFormat::Turtle
    });
    let mut quads = parser
        .with_base_iri("file:///ontology")
        .map_err(|cause| refused(&cause))?
        .for_slice(text);
    let (mut blanks, mut room) = (HashMap::new(), 16 * MAX_BYTES);
    for quad in &mut quads {
        let quad = quad.map_err(|cause| refused(&cause))?;
        let triple =
            [quad.subject.into(), quad.predicate.into(), quad.object].map(
                |term: Term| match term {
                    Term::BlankNode(node) => *blanks.entry(node).or_insert_with(|| store.blank()),
                    term => store.id(plain(term)),
                },
            );
        let size = triple.iter().map(|&id| store.text(id).len()).sum();
        room = room
            .checked_sub(size)
            .ok_or_else(|| refused(&"written out in full it is over 256 MiB"))?;
        store.add(triple, None)?;
    }
    Ok(quads
        .prefixes()
        .map(|(prefix, iri)| (prefix.into(), iri.into()))
        .collect())
}

/// Older versions of Protégé write plain text with a type of its own.
pub fn plain(term: Term) -> Term {
    match term {
        Term::Literal(it) if it.datatype().as_str().ends_with("#PlainLiteral") => {
            oxrdf::Literal::new_typed_literal(it.value(), xsd::STRING).into()
        }
        other => other,
    }
}

/// XML's entities can make a small file into an enormous one.
fn check_entities(text: &str) -> Result<(), &'static str> {
    let declarations = text.rfind("<!ENTITY").map_or("", |last| {
        &text[..text[last..].find("]>").map_or(text.len(), |end| last + end)]
    });
    let own: Vec<&str> = declarations.split("<!ENTITY").skip(1).collect();
    let longest = own.iter().map(|it| it.len()).max().unwrap_or(0);
    if own.iter().any(|it| it.contains('&'))
        || longest.saturating_mul(text.matches('&').count()) > 4 * MAX_BYTES
    {
        return Err("its XML entities refer to one another, or stand for too much text");
    }
    Ok(())
}
