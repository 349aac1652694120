//! The numbers by which terms are known, and the standard terms of RDF, OWL and SWRL.
//!
//! Every store holds the standard terms first, so each has the same number in all stores, and can
//! be a constant.

/// The number of a term (an IRI, a blank node or a literal) in a store.
pub type Id = u32;

pub const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
pub const RDFS: &str = "http://www.w3.org/2000/01/rdf-schema#";
pub const OWL: &str = "http://www.w3.org/2002/07/owl#";
pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub const SWRL: &str = "http://www.w3.org/2003/11/swrl#";
pub const SWRLB: &str = "http://www.w3.org/2003/11/swrlb#";
/// The services ontology.
pub const PW: &str = "urn:playwall:services#";
pub const PREFIXES: [(&str, &str); 7] = [
    ("rdf", RDF),
    ("rdfs", RDFS),
    ("owl", OWL),
    ("xsd", XSD),
    ("swrl", SWRL),
    ("swrlb", SWRLB),
    ("pw", PW),
];

/// The last part of an IRI.
pub fn local_name(iri: &str) -> &str {
    iri.trim_end_matches(['/', '#'])
        .rsplit(['#', '/', ':'])
        .next()
        .unwrap_or(iri)
}

macro_rules! standard_terms {
    ($($space:ident { $($name:ident $local:literal)* })*) => {
        #[expect(
            non_camel_case_types,
            clippy::upper_case_acronyms,
            reason = "it only numbers the constants"
        )]
        enum Order { $($($name,)*)* }
        $($(pub const $name: Id = Order::$name as Id;)*)*
        pub const STANDARD: &[(&str, &str)] = &[$($(($space, $local),)*)*];
    };
}

standard_terms! {
    RDF { TYPE "type" FIRST "first" REST "rest" NIL "nil" }
    RDFS {
        SUB_CLASS "subClassOf" SUB_PROPERTY "subPropertyOf" DOMAIN "domain" RANGE "range"
        LABEL "label" DATATYPE "Datatype" LITERAL "Literal"
    }
    OWL {
        CLASS "Class" THING "Thing" NOTHING "Nothing" ONTOLOGY "Ontology" IMPORTS "imports"
        VERSION_IRI "versionIRI" OBJECT_PROPERTY "ObjectProperty"
        DATATYPE_PROPERTY "DatatypeProperty" NAMED_INDIVIDUAL "NamedIndividual"
        EQUIVALENT_CLASS "equivalentClass" EQUIVALENT_PROPERTY "equivalentProperty"
        DISJOINT_WITH "disjointWith" DISJOINT_UNION "disjointUnionOf"
        PROPERTY_DISJOINT "propertyDisjointWith" INVERSE_OF "inverseOf" CHAIN "propertyChainAxiom"
        SAME_AS "sameAs" DIFFERENT_FROM "differentFrom" MEMBERS "members"
        DISTINCT_MEMBERS "distinctMembers" ALL_DISJOINT "AllDisjointClasses"
        ALL_DIFFERENT "AllDifferent" ALL_DISJOINT_PROPERTIES "AllDisjointProperties"
        INTERSECTION "intersectionOf" UNION "unionOf" ONE_OF "oneOf" COMPLEMENT "complementOf"
        RESTRICTION "Restriction" ON_PROPERTY "onProperty" SOME "someValuesFrom" ALL "allValuesFrom"
        HAS_VALUE "hasValue" ON_DATATYPE "onDatatype" WITH_RESTRICTIONS "withRestrictions"
        SYMMETRIC "SymmetricProperty" TRANSITIVE "TransitiveProperty"
        FUNCTIONAL "FunctionalProperty" INVERSE_FUNCTIONAL "InverseFunctionalProperty"
        IRREFLEXIVE "IrreflexiveProperty" ASYMMETRIC "AsymmetricProperty"
    }
    SWRL {
        IMP "Imp" BODY "body" HEAD "head" VARIABLE "Variable" CLASS_PREDICATE "classPredicate"
        PROPERTY_PREDICATE "propertyPredicate" ARGUMENT_1 "argument1" ARGUMENT_2 "argument2"
        BUILTIN "builtin" ARGUMENTS "arguments" SAME_ATOM "SameIndividualAtom"
        DIFFERENT_ATOM "DifferentIndividualsAtom" DATA_RANGE "dataRange"
    }
}
