"""Compares what Playwall concludes from ontologies with two other reasoners.

    reasoner.py PLAYWALL FILE...

Pellet reasons in the whole of OWL DL, with SWRL, so Playwall may conclude nothing that it does not. owlrl reasons in
OWL RL, so Playwall must conclude all that it does. For that comparison both are given the files without SWRL rules and
datatype facets, which owlrl does not use.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import owlready2
import owlrl
from rdflib import OWL, RDF, RDFS, Graph, URIRef

QUERIES = {
    "types": "SELECT ?a ?b WHERE { ?a a ?b . ?b a owl:Class }",
    "links": "SELECT ?a ?p ?b WHERE { ?p a owl:ObjectProperty . ?a ?p ?b }",
    "subclasses": "SELECT ?a ?b WHERE { ?a rdfs:subClassOf ?b . ?a a owl:Class . ?b a owl:Class }",
}
Rows = set[tuple[str, ...]]
Conclusions = dict[str, Rows]


def worth_comparing(rows: Rows) -> Rows:
    """Leaves out what is nameless or trivially so."""
    named = {row for row in rows if all(":" in it and not it.startswith(("_:", str(OWL))) for it in row)}
    return {row for row in named if len(row) > 2 or row[0] != row[1]}


def by_playwall(playwall: str, path: Path) -> Conclusions:
    def rows(query: str) -> Rows:
        ran = subprocess.run(
            [playwall, "world", path, "--query", query], capture_output=True, text=True, check=True
        )
        return {tuple(line.split("\t")) for line in ran.stdout.splitlines()}

    return {kind: rows(query) for kind, query in QUERIES.items()}


def stated(graph: Graph) -> Conclusions:
    def rows(query: str) -> Rows:
        found = graph.query(query, initNs={"owl": OWL, "rdf": RDF, "rdfs": RDFS})
        cells = [list(row) for row in found if isinstance(row, tuple)]
        return {tuple(map(str, row)) for row in cells if all(isinstance(it, URIRef) for it in row)}

    return {kind: rows(query) for kind, query in QUERIES.items()}


def by_owlrl(path: Path) -> Conclusions:
    graph = Graph().parse(path)
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return stated(graph)


def by_pellet(path: Path) -> Conclusions:
    """Pellet comes with owlready2."""
    jars = Path(owlready2.__file__).with_name("pellet") / "*"
    wanted = "ClassAssertion SubClassOf EquivalentClasses ObjectPropertyAssertion"
    command = [
        "java",
        "-cp",
        str(jars),
        "pellet.Pellet",
        "extract",
        "--loader",
        "Jena",
        "-s",
        wanted,
        str(path),
    ]
    found = subprocess.run(command, capture_output=True, check=True).stdout
    graph = Graph().parse(path).parse(data=found, format="xml")
    for one, other in list(graph.subject_objects(OWL.equivalentClass)):
        graph.add((one, RDFS.subClassOf, other)).add((other, RDFS.subClassOf, one))
    # A class that can have no member lies under every class.
    for empty in list(graph.subjects(RDFS.subClassOf, OWL.Nothing)):
        for other in list(graph.subjects(RDF.type, OWL.Class)):
            graph.add((empty, RDFS.subClassOf, other))
    return stated(graph)


def is_within(what: str, fewer: Conclusions, more: Conclusions) -> bool:
    agrees = True
    for kind in QUERIES:
        inner = worth_comparing(fewer[kind])
        outer = worth_comparing(more[kind])
        print(f"{what}: {len(inner & outer)} of {len(inner)} {kind}, beside {len(outer - inner)} others")
        for row in sorted(inner - outer)[:10]:
            print("   missing:", *row)
        agrees &= inner <= outer
    return agrees


def compare(playwall: str, path: Path, copy: Path) -> bool:
    graph = Graph().parse(path)
    for imported in list(graph.objects(None, OWL.imports)):
        graph.parse(path.with_name(str(imported).rsplit("/", 1)[-1] + ".ttl"))
    graph.remove((None, OWL.imports, None))
    graph.serialize(copy, "xml")
    is_sound = is_within(f"{path.name}, Pellet finds ours", by_playwall(playwall, path), by_pellet(copy))
    graph.remove((None, RDF.type, URIRef("http://www.w3.org/2003/11/swrl#Imp")))
    for facet in (OWL.withRestrictions, OWL.onDatatype):
        graph.remove((None, facet, None))
    graph.serialize(copy, "xml")
    return (
        is_within(f"{path.name}, we find owlrl's", by_owlrl(copy), by_playwall(playwall, copy)) and is_sound
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        results = [compare(sys.argv[1], Path(name), Path(folder, "whole.rdf")) for name in sys.argv[2:]]
    sys.exit(not all(results))
