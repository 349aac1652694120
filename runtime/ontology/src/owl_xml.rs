//! OWL/XML into the triples that the standard maps it to.

use std::collections::HashMap;

use oxrdf::{Literal, NamedNode};
use roxmltree::{Document, Node};

use crate::Error;
use crate::names::*;
use crate::store::{Id, Store};

struct Reader<'a> {
    store: &'a mut Store,
    base: String,
    prefixes: Vec<(String, String)>,
    anonymous: HashMap<String, Id>,
    depth: usize,
}

const DEEPEST: usize = 64;

/// Adds what the document states, and gives its prefixes.
pub fn read(document: &Document, store: &mut Store) -> Result<Vec<(String, String)>, Error> {
    let root = document.root_element();
    let base = root
        .attribute((roxmltree::NS_XML_URI, "base"))
        .or(root.attribute("ontologyIRI"))
        .unwrap_or("file:///ontology");
    let declared = children(root)
        .into_iter()
        .filter_map(|it| Some((it.attribute("name")?.into(), it.attribute("IRI")?.into())));
    let mut reader = Reader {
        store,
        base: base.into(),
        prefixes: declared.collect(),
        anonymous: HashMap::new(),
        depth: 0,
    };
    let ontology = reader.iri(root.attribute("ontologyIRI").unwrap_or(base))?;
    reader.store.add([ontology, TYPE, ONTOLOGY], None)?;
    if let Some(version) = root
        .attribute("versionIRI")
        .map(|it| reader.iri(it))
        .transpose()?
    {
        reader.store.add([ontology, VERSION_IRI, version], None)?;
    }
    for axiom in root.children().filter(Node::is_element) {
        reader.axiom(axiom, ontology).map_err(|cause| {
            Error(format!(
                "on line {}, {cause}",
                document.text_pos_at(axiom.range().start).row
            ))
        })?;
    }
    Ok(reader.prefixes)
}

/// Without the annotations, which say nothing that is reasoned over.
fn children<'a, 'b>(node: Node<'a, 'b>) -> Vec<Node<'a, 'b>> {
    node.children()
        .filter(|it| it.is_element() && !it.has_tag_name("Annotation"))
        .collect()
}

/// A tag's name without the `Object` or `Data` that tells what kind of property it is about.
fn kind(node: Node) -> String {
    node.tag_name()
        .name()
        .replacen("Object", "", 1)
        .replacen("Data", "", 1)
}

impl Reader<'_> {
    fn axiom(&mut self, node: Node, ontology: Id) -> Result<(), Error> {
        let (kind, parts) = (kind(node), children(node));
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
            ("Import", _) => vec![[
                ontology,
                IMPORTS,
                self.iri(node.text().unwrap_or_default())?,
            ]],
            ("Annotation", &[property, value]) => vec![[ontology, property, value]],
            ("Declaration", &[entity]) => {
                let class = match parts[0].tag_name().name() {
                    "DataProperty" => DATATYPE_PROPERTY,
                    "Datatype" => DATATYPE,
                    other => self.store.named(OWL, other),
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
                vec![[
                    *class,
                    self.store.named(OWL, "hasKey"),
                    self.store.add_list(keys)?,
                ]]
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
                let rule = self.store.node(&[(TYPE, IMP), (BODY, body)])?;
                vec![[rule, HEAD, head]]
            }
            // Each characteristic is a class of the same name. So is anything else, which is then listed as unsupported.
            (_, &[property]) if kind.ends_with("Property") => {
                vec![[property, TYPE, self.store.named(OWL, &kind)]]
            }
            _ => vec![[self.store.blank(), TYPE, self.store.named(OWL, &kind)]],
        };
        triples
            .into_iter()
            .try_for_each(|triple| self.store.add(triple, None))
    }

    fn group(&mut self, class: Id, members: &[Id]) -> Result<Vec<[Id; 3]>, Error> {
        let group = self.store.node(&[(TYPE, class)])?;
        Ok(vec![[group, MEMBERS, self.store.add_list(members)?]])
    }

    fn expression(&mut self, node: Node) -> Result<Id, Error> {
        let (kind, text) = (kind(node), node.text().unwrap_or_default());
        let named = match (
            node.attribute("IRI"),
            node.attribute("abbreviatedIRI"),
            &*kind,
        ) {
            (Some(iri), ..) => Some(self.iri(iri)?),
            (_, Some(short), _) => Some(self.expanded(short)?),
            (.., "IRI") => Some(self.iri(text)?),
            (.., "AbbreviatedIRI") => Some(self.expanded(text)?),
            _ => None,
        };
        if let Some(named) = named.filter(|_| kind != "BuiltInAtom") {
            return if kind == "Variable" {
                self.store
                    .add([named, TYPE, VARIABLE], None)
                    .map(|()| named)
            } else {
                Ok(named)
            };
        }
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Error(format!("expressions are nested over {DEEPEST} deep")));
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
                let name = node.attribute("nodeID").unwrap_or_default().into();
                return Ok(*self
                    .anonymous
                    .entry(name)
                    .or_insert_with(|| self.store.blank()));
            }
            ("PropertyChain" | "Body" | "Head", _) => return self.store.add_list(&all),
            ("IntersectionOf", _) => listed(INTERSECTION)?,
            ("UnionOf", _) => listed(UNION)?,
            ("OneOf", _) => listed(ONE_OF)?,
            ("BuiltInAtom", _) => [
                listed(ARGUMENTS)?,
                named.map(|it| (BUILTIN, it)).into_iter().collect(),
            ]
            .concat(),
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
                vec![(
                    self.iri(node.attribute("facet").unwrap_or_default())?,
                    value,
                )]
            }
            ("ClassAtom", &[class, it]) => vec![(CLASS_PREDICATE, class), (ARGUMENT_1, it)],
            ("RangeAtom", &[range, it]) => vec![(DATA_RANGE, range), (ARGUMENT_1, it)],
            ("PropertyAtom", &[property, from, to]) => {
                vec![
                    (PROPERTY_PREDICATE, property),
                    (ARGUMENT_1, from),
                    (ARGUMENT_2, to),
                ]
            }
            ("SameIndividualAtom" | "DifferentIndividualsAtom", &[one, other]) => {
                vec![
                    (TYPE, self.store.named(SWRL, &kind)),
                    (ARGUMENT_1, one),
                    (ARGUMENT_2, other),
                ]
            }
            (
                "MinCardinality" | "MaxCardinality" | "ExactCardinality" | "HasSelf",
                [property, ..],
            ) => {
                let name = kind.replace("ExactC", "C");
                let predicate = self
                    .store
                    .named(OWL, &(name[..1].to_lowercase() + &name[1..]));
                restriction(
                    *property,
                    predicate,
                    self.store.id(Literal::from(
                        node.attribute("cardinality").unwrap_or("true"),
                    )),
                )
            }
            _ => {
                return Err(Error(format!(
                    "<{}> is not OWL, or has the wrong parts",
                    node.tag_name().name()
                )));
            }
        };
        self.store.node(&facts)
    }

    fn literal(&mut self, node: Node) -> Result<Id, Error> {
        let text = node.text().unwrap_or_default();
        let literal = match (
            node.attribute((roxmltree::NS_XML_URI, "lang")),
            node.attribute("datatypeIRI"),
        ) {
            (Some(language), _) if !language.is_empty() => {
                Literal::new_language_tagged_literal(text, language)
                    .map_err(|it| Error(it.to_string()))?
            }
            (_, Some(datatype)) => {
                Literal::new_typed_literal(text, NamedNode::new_unchecked(datatype))
            }
            _ => text.into(),
        };
        Ok(self.store.id(crate::read::plain(literal.into())))
    }

    /// One that is relative is simply put after the base, as Protégé means it.
    fn iri(&mut self, text: &str) -> Result<Id, Error> {
        let text = text.trim();
        let base = if text.starts_with('#') {
            self.base.trim_end_matches('#')
        } else {
            &self.base
        };
        let iri = NamedNode::new(text).or_else(|_| NamedNode::new(format!("{base}{text}")));
        Ok(self
            .store
            .id(iri.map_err(|cause| Error(format!("\"{text}\" is not an IRI ({cause})")))?))
    }

    fn expanded(&mut self, short: &str) -> Result<Id, Error> {
        let (prefix, local) = short.trim().split_once(':').unwrap_or(("", short));
        let own = self
            .prefixes
            .iter()
            .map(|(name, space)| (&**name, &**space));
        let space = own
            .chain(PREFIXES)
            .find(|it| it.0 == prefix)
            .map(|it| it.1.to_owned());
        Ok(self.store.named(
            &space.ok_or_else(|| Error(format!("the prefix \"{prefix}\" is not declared")))?,
            local,
        ))
    }
}
