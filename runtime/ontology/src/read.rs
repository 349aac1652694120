//! Reads one file into triples. The file's content, and not its name, tells which syntax it has.

use std::collections::HashMap;

use oxrdf::Term;
use oxrdfio::{RdfFormat, RdfParser, RdfSyntaxError};

use crate::datatypes::normalise_plain_text;
use crate::store::Store;
use crate::{Error, MAX_BYTES, owl_xml};

/// One file of an ontology.
#[derive(Clone)]
pub struct Module {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Adds what a module states to the store, and returns the module's prefixes. What had to be left
/// out is added to `warnings`.
pub fn read(
    Module { name, bytes }: &Module,
    store: &mut Store,
    warnings: &mut Vec<String>,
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
    let whole = acta::text::unicode(bytes);
    let text = whole.trim_start();
    let blank_lines = whole[..whole.len() - text.len()].matches('\n').count();
    if text.is_empty() {
        warnings.push(format!("{name} is empty; copy it again, or remove it"));
    }
    let is_xml = looks_like_xml(text);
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
    } else if looks_like_other_syntax(text) && !name.ends_with(".ttl") {
        return Err(refused(
            &"OWL's functional and Manchester syntaxes, and JSON-LD, are not supported",
        ));
    }
    let format = if is_xml {
        RdfFormat::RdfXml
    } else {
        RdfFormat::Turtle
    };
    // Protégé opens files whose IRIs and language tags break the rules, so those are not checked.
    let mut quads = RdfParser::from_format(format)
        .lenient()
        .with_base_iri("file:///ontology")
        .map_err(|cause| refused(&cause))?
        .for_slice(text);
    // The names of blank nodes hold only within one file, so each gets a new node in the store.
    let mut blanks = HashMap::new();
    let mut bytes_left = 16 * MAX_BYTES;
    for quad in &mut quads {
        let quad = match quad {
            Ok(quad) => quad,
            // The parser goes on at the next statement.
            Err(cause) => {
                let line = line_of_bad_tag(text, &cause).ok_or_else(|| refused(&cause))?;
                let warning = format!(
                    "{name}, line {}: a language tag has \"_\" in it, so the rest of that \
                     statement is left out; write it with a hyphen, as in en-GB",
                    line + blank_lines
                );
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
                continue;
            }
        };
        let terms: [Term; 3] = [quad.subject.into(), quad.predicate.into(), quad.object];
        let triple = terms.map(|term| match term {
            Term::BlankNode(node) => *blanks.entry(node).or_insert_with(|| store.new_blank()),
            term => store.intern(normalise_plain_text(term)),
        });
        let size = triple.iter().map(|&id| store.text(id).len()).sum();
        bytes_left = bytes_left
            .checked_sub(size)
            .ok_or_else(|| refused(&"written out in full it is over 256 MiB"))?;
        store.add(triple, None)?;
    }
    Ok(quads
        .prefixes()
        .map(|(prefix, iri)| (prefix.into(), iri.into()))
        .collect())
}

/// The line of an error, if it is the underscore of a language tag such as `@en_GB`.
fn line_of_bad_tag(text: &str, error: &RdfSyntaxError) -> Option<usize> {
    let place = error.location()?.start;
    let (before, after) = text.split_at_checked(place.offset as usize)?;
    let before_tag = before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let is_in_tag = before_tag.ends_with('@') && after.starts_with('_');
    is_in_tag.then_some(place.line as usize + 1)
}

fn looks_like_xml(text: &str) -> bool {
    let first_tag = text.split('>').next().unwrap_or_default();
    text.starts_with("<?") || text.starts_with("<!") || first_tag.contains("xmlns")
}

/// Whether the text begins as OWL's functional syntax, the Manchester syntax or JSON-LD does.
fn looks_like_other_syntax(text: &str) -> bool {
    let starts = ["Prefix(", "Ontology(", "Prefix:", "Ontology:", "{", "["];
    starts.iter().any(|start| text.starts_with(start))
}

/// Refuses XML entities that could expand a small file into an enormous one.
fn check_entities(text: &str) -> Result<(), &'static str> {
    let Some(last) = text.rfind("<!ENTITY") else {
        return Ok(());
    };
    let end = text[last..].find("]>").map_or(text.len(), |end| last + end);
    let entities: Vec<&str> = text[..end].split("<!ENTITY").skip(1).collect();
    let longest = entities
        .iter()
        .map(|entity| entity.len())
        .max()
        .unwrap_or(0);
    let are_nested = entities.iter().any(|entity| entity.contains('&'));
    let greatest_size = longest.saturating_mul(text.matches('&').count());
    if are_nested || greatest_size > 4 * MAX_BYTES {
        return Err("its XML entities refer to one another, or stand for too much text");
    }
    Ok(())
}
