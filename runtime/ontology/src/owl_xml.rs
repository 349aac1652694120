//! Reads OWL/XML into the triples that the standard maps it to.

use std::collections::HashMap;

use oxiri::IriRef;
use oxrdf::{Literal, NamedNode};
use roxmltree::{Document, Node};

use crate::Error;
use crate::datatypes::normalise_plain_text;
use crate::store::{Store, Triple};
use crate::terms::*;

struct Reader<'a> {
    store: &'a mut Store,
    base: String,
    prefixes: Vec<(String, String)>,
    /// The blank node for each anonymous individual, by its `nodeID`.
    anonymous: HashMap<String, Id>,
    depth: usize,
}

const MAX_DEPTH: usize = 64;

/// Adds what the document states to the store, and returns the document's prefixes.
pub fn read(document: &Document, store: &mut Store) -> Result<Vec<(String, String)>, Error> {
    let root = document.root_element();
    let base = root
        .attribute((roxmltree::NS_XML_URI, "base"))
        .or(root.attribute("ontologyIRI"))
        .unwrap_or("file:///ontology");
    let declared = children(root).into_iter().filter_map(|node| {
        Some((
            node.attribute("name")?.into(),
            node.attribute("IRI")?.into(),
        ))
    });
    let mut reader = Reader {
        store,
        base: base.into(),
        prefixes: declared.collect(),
        anonymous: HashMap::new(),
        depth: 0,
    };
    let ontology = reader.iri(root.attribute("ontologyIRI").unwrap_or(base))?;
    reader.store.add([ontology, TYPE, ONTOLOGY], None)?;
    if let Some(version) = root.attribute("versionIRI") {
        let version = reader.iri(version)?;
        reader.store.add([ontology, VERSION_IRI, version], None)?;
    }
    for axiom in root.children().filter(Node::is_element) {
        if let Err(cause) = reader.axiom(axiom, ontology) {
            let line = document.text_pos_at(axiom.range().start).row;
            return Err(Error(format!("on line {line}, {cause}")));
        }
    }
    Ok(reader.prefixes)
}

/// A node's child elements, without the annotations, which say nothing that is reasoned over.
fn children<'a, 'b>(node: Node<'a, 'b>) -> Vec<Node<'a, 'b>> {
    node.children()
        .filter(|child| child.is_element() && !child.has_tag_name("Annotation"))
        .collect()
}

/// A tag's name without the `Object` or `Data` that tells what kind of property it is about. This
/// also turns `DatatypeDefinition` into `typeDefinition`, and `DatatypeRestriction` into
/// `typeRestriction`.
fn kind(node: Node) -> String {
    node.tag_name()
        .name()
        .replacen("Object", "", 1)
        .replacen("Data", "", 1)
}

impl Reader<'_> {
    fn axiom(&mut self, node: Node, ontology: Id) -> Result<(), Error> {
        let kind = kind(node);
        let parts = children(node);
        let all = parts
            .iter()
            .map(|&part| self.expression(part))
            .collect::<Result<Vec<_>, _>>()?;
        let pairs = |predicate| {
            all.windows(2)
                .map(|pair| [pair[0], predicate, pair[1]])
                .collect()
        };
        let triples = match (&*kind, &all[..]) {
            ("Prefix", _) => Vec::new(),
            ("Import", _) => {
                let imported = self.iri(node.text().unwrap_or_default())?;
                vec![[ontology, IMPORTS, imported]]
            }
            ("Annotation", &[property, value]) => vec![[ontology, property, value]],
            ("Declaration", &[entity]) => {
                let class = match parts[0].tag_name().name() {
                    "DataProperty" => DATATYPE_PROPERTY,
                    "Datatype" => DATATYPE,
                    other => self.store.intern_name(OWL, other),
                };
                vec![[entity, TYPE, class]]
            }
            ("SubClassOf", _) => pairs(SUB_CLASS),
            ("SubPropertyOf", &[chain, property])
                if parts[0].has_tag_name("ObjectPropertyChain") =>
            {
                vec![[property, CHAIN, chain]]
            }
            ("SubPropertyOf" | "SubAnnotationPropertyOf", _) => pairs(SUB_PROPERTY),
            ("EquivalentClasses" | "typeDefinition", _) => pairs(EQUIVALENT_CLASS),
            ("EquivalentProperties", _) => pairs(EQUIVALENT_PROPERTY),
            ("InverseProperties", _) => pairs(INVERSE_OF),
            ("PropertyDomain" | "AnnotationPropertyDomain", _) => pairs(DOMAIN),
            ("PropertyRange" | "AnnotationPropertyRange", _) => pairs(RANGE),
            ("SameIndividual", _) => pairs(SAME_AS),
            ("DisjointClasses", [_, _]) => pairs(DISJOINT_WITH),
            ("DisjointClasses", _) => self.group(ALL_DISJOINT, &all)?,
            ("DisjointProperties", _) => self.group(ALL_DISJOINT_PROPERTIES, &all)?,
            ("DifferentIndividuals", _) => self.group(ALL_DIFFERENT, &all)?,
            ("DisjointUnion", [whole, parts @ ..]) => {
                vec![[*whole, DISJOINT_UNION, self.store.add_list(parts)?]]
            }
            ("HasKey", [class, keys @ ..]) => {
                let has_key = self.store.intern_name(OWL, "hasKey");
                vec![[*class, has_key, self.store.add_list(keys)?]]
            }
            ("ClassAssertion", &[class, individual]) => vec![[individual, TYPE, class]],
            ("PropertyAssertion" | "AnnotationAssertion", &[property, subject, object]) => {
                match self.store.object(property, INVERSE_OF) {
                    Some(inverse) if !self.store.is_named(property) => {
                        vec![[object, inverse, subject]]
                    }
                    _ => vec![[subject, property, object]],
                }
            }
            ("DLSafeRule", &[body, head]) => {
                let rule = self.store.add_node(&[(TYPE, IMP), (BODY, body)])?;
                vec![[rule, HEAD, head]]
            }
            // A property's characteristic, such as being transitive, is a class of the same name.
            // Any other axiom is treated likewise, and is later listed as unsupported.
            (_, &[property]) if kind.ends_with("Property") => {
                vec![[property, TYPE, self.store.intern_name(OWL, &kind)]]
            }
            _ => vec![[
                self.store.new_blank(),
                TYPE,
                self.store.intern_name(OWL, &kind),
            ]],
        };
        for triple in triples {
            self.store.add(triple, None)?;
        }
        Ok(())
    }

    /// Adds a node for an axiom about several members, such as that they are all disjoint.
    fn group(&mut self, class: Id, members: &[Id]) -> Result<Vec<Triple>, Error> {
        let group = self.store.add_node(&[(TYPE, class)])?;
        Ok(vec![[group, MEMBERS, self.store.add_list(members)?]])
    }

    /// The term that a node names, if it names any.
    fn name(&mut self, node: Node, kind: &str) -> Result<Option<Id>, Error> {
        let text = node.text().unwrap_or_default();
        let name = if let Some(iri) = node.attribute("IRI") {
            self.iri(iri)?
        } else if let Some(short) = node.attribute("abbreviatedIRI") {
            self.abbreviated_iri(short)?
        } else if kind == "IRI" {
            self.iri(text)?
        } else if kind == "AbbreviatedIRI" {
            self.abbreviated_iri(text)?
        } else {
            return Ok(None);
        };
        Ok(Some(name))
    }

    /// Adds the triples of an expression, and returns the term that stands for it.
    fn expression(&mut self, node: Node) -> Result<Id, Error> {
        let kind = kind(node);
        let name = self.name(node, &kind)?;
        // A built-in atom has an IRI too, but that names the built-in and not the atom.
        if kind != "BuiltInAtom"
            && let Some(name) = name
        {
            if kind == "Variable" {
                self.store.add([name, TYPE, VARIABLE], None)?;
            }
            return Ok(name);
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error(format!(
                "expressions are nested over {MAX_DEPTH} deep"
            )));
        }
        let all = children(node)
            .into_iter()
            .map(|part| self.expression(part))
            .collect::<Result<Vec<_>, _>>()?;
        self.depth -= 1;
        let mut listed = |predicate| {
            self.store
                .add_list(&all)
                .map(|list| vec![(predicate, list)])
        };
        let restriction = |property, predicate, value| {
            vec![
                (TYPE, RESTRICTION),
                (ON_PROPERTY, property),
                (predicate, value),
            ]
        };
        let facts = match (&*kind, &all[..]) {
            ("Literal", _) => return self.literal(node),
            ("AnonymousIndividual", _) => {
                let node_id = node.attribute("nodeID").unwrap_or_default().into();
                return Ok(*self
                    .anonymous
                    .entry(node_id)
                    .or_insert_with(|| self.store.new_blank()));
            }
            ("PropertyChain" | "Body" | "Head", _) => return self.store.add_list(&all),
            ("IntersectionOf", _) => listed(INTERSECTION)?,
            ("UnionOf", _) => listed(UNION)?,
            ("OneOf", _) => listed(ONE_OF)?,
            ("BuiltInAtom", _) => {
                let mut facts = listed(ARGUMENTS)?;
                if let Some(builtin) = name {
                    facts.push((BUILTIN, builtin));
                }
                facts
            }
            ("ComplementOf", &[class]) => vec![(COMPLEMENT, class)],
            ("InverseOf", &[property]) => vec![(INVERSE_OF, property)],
            ("SomeValuesFrom", &[property, class]) => restriction(property, SOME, class),
            ("AllValuesFrom", &[property, class]) => restriction(property, ALL, class),
            ("HasValue", &[property, value]) => restriction(property, HAS_VALUE, value),
            ("typeRestriction", [datatype, facets @ ..]) => {
                vec![
                    (TYPE, DATATYPE),
                    (ON_DATATYPE, *datatype),
                    (WITH_RESTRICTIONS, self.store.add_list(facets)?),
                ]
            }
            ("FacetRestriction", &[value]) => {
                let facet = self.iri(node.attribute("facet").unwrap_or_default())?;
                vec![(facet, value)]
            }
            ("ClassAtom", &[class, member]) => vec![(CLASS_PREDICATE, class), (ARGUMENT_1, member)],
            ("RangeAtom", &[range, value]) => vec![(DATA_RANGE, range), (ARGUMENT_1, value)],
            ("PropertyAtom", &[property, from, to]) => {
                vec![
                    (PROPERTY_PREDICATE, property),
                    (ARGUMENT_1, from),
                    (ARGUMENT_2, to),
                ]
            }
            ("SameIndividualAtom" | "DifferentIndividualsAtom", &[one, other]) => {
                vec![
                    (TYPE, self.store.intern_name(SWRL, &kind)),
                    (ARGUMENT_1, one),
                    (ARGUMENT_2, other),
                ]
            }
            (
                "MinCardinality" | "MaxCardinality" | "ExactCardinality" | "HasSelf",
                [property, ..],
            ) => {
                let tag = kind.replace("ExactC", "C");
                let predicate_name = tag[..1].to_lowercase() + &tag[1..];
                let predicate = self.store.intern_name(OWL, &predicate_name);
                let value = Literal::from(node.attribute("cardinality").unwrap_or("true"));
                restriction(*property, predicate, self.store.intern(value))
            }
            _ => {
                return Err(Error(format!(
                    "<{}> is not OWL, or has the wrong parts",
                    node.tag_name().name()
                )));
            }
        };
        self.store.add_node(&facts)
    }

    fn literal(&mut self, node: Node) -> Result<Id, Error> {
        let text = node.text().unwrap_or_default();
        let literal = match (
            node.attribute((roxmltree::NS_XML_URI, "lang")),
            node.attribute("datatypeIRI"),
        ) {
            (Some(language), _) if !language.is_empty() => {
                Literal::new_language_tagged_literal_unchecked(text, language.to_ascii_lowercase())
            }
            (_, Some(datatype)) => {
                Literal::new_typed_literal(text, NamedNode::new_unchecked(datatype))
            }
            _ => text.into(),
        };
        Ok(self.store.intern(normalise_plain_text(literal.into())))
    }

    /// Reads an IRI. A relative one is simply put after the base, which is how Protégé means it.
    fn iri(&mut self, text: &str) -> Result<Id, Error> {
        let text = text.trim();
        let base = if text.starts_with('#') {
            self.base.trim_end_matches('#')
        } else {
            &self.base
        };
        let iri = if IriRef::parse_unchecked(text).is_absolute() {
            NamedNode::new_unchecked(text)
        } else {
            NamedNode::new_unchecked(format!("{base}{text}"))
        };
        Ok(self.store.intern(iri))
    }

    /// Reads an IRI that is written as `prefix:name`.
    fn abbreviated_iri(&mut self, short: &str) -> Result<Id, Error> {
        let (prefix, local) = short.trim().split_once(':').unwrap_or(("", short));
        let own = self
            .prefixes
            .iter()
            .map(|(name, space)| (&**name, &**space));
        let Some((_, space)) = own.chain(PREFIXES).find(|&(name, _)| name == prefix) else {
            return Err(Error(format!("the prefix \"{prefix}\" is not declared")));
        };
        Ok(self.store.intern_name(space, local))
    }
}
