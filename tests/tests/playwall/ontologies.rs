//! Ontologies: their import, their queries, and Reef.

use std::collections::BTreeSet;

use crate::support::Room;

const PREFIXES: &str = "@prefix : <urn:t#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix swrl: <http://www.w3.org/2003/11/swrl#> .
    @prefix swrlb: <http://www.w3.org/2003/11/swrlb#> .\n";

fn with(turtle: &str) -> Room {
    let room = Room::new();
    room.write("t.ttl", format!("{PREFIXES}{turtle}"));
    room
}

fn rows(room: &Room, file: &str, query: &str) -> String {
    let out = room
        .run(&["world", file, "--query", query])
        .ok()
        .replace("urn:t#", "");
    out.lines()
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_kind_of_axiom_gives_its_conclusion() {
    let cases = [
        (":A rdfs:subClassOf :B . :B rdfs:subClassOf :Goal . :a a :A . :z a :Z .", "a"),
        (":p rdfs:subPropertyOf :q . :q rdfs:domain :Goal . :a :p :b .", "a"),
        (":p owl:inverseOf :q . :q rdfs:domain :Goal . :a :p :b .", "b"),
        (":p a owl:SymmetricProperty ; rdfs:range :Goal . :a :p :b .", "a b"),
        (":p a owl:TransitiveProperty . :a :p :b . :b :p :c . :Goal owl:equivalentClass [ owl:onProperty :p ; owl:hasValue :c ] .", "a b"),
        (":Goal owl:equivalentClass [ owl:intersectionOf (:A [ owl:onProperty :p ; owl:someValuesFrom :B ]) ] . :a a :A ; :p :b . :c :p :b . :b a :B .", "a"),
        (
            ":x a swrl:Variable . :n a swrl:Variable . :a :age 9 . :b :age 3 . [] a swrl:Imp ;
             swrl:body ([ swrl:propertyPredicate :age ; swrl:argument1 :x ; swrl:argument2 :n ] [ swrl:builtin swrlb:greaterThan ; swrl:arguments (:n 5) ]) ;
             swrl:head ([ swrl:classPredicate :Goal ; swrl:argument1 :x ]) .",
            "a",
        ),
        (":A rdfs:subClassOf :Goal . :Goal rdfs:subClassOf :A . :a a :A .", "a"),
    ];
    for (turtle, expected) in cases {
        assert_eq!(
            rows(&with(turtle), "t.ttl", "SELECT ?it { ?it a :Goal }"),
            expected,
            "{turtle}"
        );
    }
}

#[test]
fn the_three_syntaxes_import_one_another_from_beside_them() {
    let room =
        with("<urn:top> a owl:Ontology ; owl:imports <http://example.org/middle> . :a a :A .");
    room.write(
        "any name.owl",
        r#"<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
           <owl:Ontology rdf:about="http://example.org/middle"><owl:imports rdf:resource="http://example.org/low"/></owl:Ontology>
           <owl:Class rdf:about="urn:t#A"><rdfs:subClassOf rdf:resource="urn:t#B"/></owl:Class></rdf:RDF>"#,
    );
    room.run(&["world", "t.ttl"])
        .refuses(&["<http://example.org/low> is imported", "fetches nothing"]);
    room.write(
        "low.owx",
        r#"<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/low"><Import>urn:top</Import>
           <SubClassOf><Class IRI="urn:t#B"/><Class IRI="urn:t#C"/></SubClassOf></Ontology>"#,
    );
    assert_eq!(rows(&room, "t.ttl", "SELECT ?it { ?it a :C }"), "a");
}

#[test]
fn a_contradiction_is_explained_and_what_is_unsupported_is_named() {
    let clash = ":Fish owl:disjointWith :Mammal . :Whale rdfs:subClassOf :Mammal . :swims rdfs:domain :Fish .";
    with(&format!("{clash} :orca a :Whale ; :swims :far ."))
        .run(&["world", "t.ttl"])
        .refuses(&["orca", "Whale", "swims", "disjoint"]);
    let ran = with(&format!("{clash} :Merman a owl:Class ; rdfs:subClassOf :Fish, :Whale . :Pair rdfs:subClassOf [ owl:onProperty :has ; owl:cardinality 2 ] ."))
        .run(&["world", "t.ttl"]);
    assert!(
        ran.err.contains("Merman is unsatisfiable")
            && ran.err.contains("owl:cardinality is not supported"),
        "{}",
        ran.err
    );
    ran.ok();
}

#[test]
fn malformed_huge_and_endless_ontologies_are_refused() {
    with(":a :b").run(&["world", "t.ttl"]).refuses(&["t.ttl"]);
    with(&" ".repeat(17 << 20))
        .run(&["world", "t.ttl"])
        .refuses(&["t.ttl", "16"]);
    let circle = ":A owl:unionOf :l . :l <http://www.w3.org/1999/02/22-rdf-syntax-ns#first> :B ; <http://www.w3.org/1999/02/22-rdf-syntax-ns#rest> :l .";
    with(circle).run(&["world", "t.ttl"]).refuses(&["list"]);
    let counting = ":x a swrl:Variable . :n a swrl:Variable . :m a swrl:Variable . :a :age 1 . [] a swrl:Imp ;
        swrl:body ([ swrl:propertyPredicate :age ; swrl:argument1 :x ; swrl:argument2 :n ] [ swrl:builtin swrlb:add ; swrl:arguments (:m :n 1) ]) ;
        swrl:head ([ swrl:propertyPredicate :age ; swrl:argument1 :x ; swrl:argument2 :m ]) .";
    with(counting).run(&["world", "t.ttl"]).refuses(&[]);
    let room = with(":a :b :c .");
    room.run(&["world", "t.ttl", "--query", "DROP ALL"])
        .refuses(&["SELECT"]);
    room.run(&[
        "world",
        "t.ttl",
        "--query",
        "SELECT * FROM <urn:other> { ?a ?b ?c }",
    ])
    .refuses(&["no FROM"]);
}

#[test]
fn reefs_imported_file_is_what_its_ontologies_give() {
    let room = Room::new();
    room.run(&["world", "reef", "--out", "fresh.ron"]).ok();
    let kept = game::content::game("reef").unwrap();
    let kept = kept
        .worlds()
        .find(|it| it.0 == game::IMPORTED_WORLD)
        .unwrap()
        .1;
    assert!(
        std::fs::read(room.path("fresh.ron")).unwrap() == kept,
        "run `make docs`"
    );
}

#[test]
fn creatures_do_all_that_the_ontology_says() {
    let done = &Room::new().json(&["world", "reef", "--seconds", "600"])["done"];
    for service in [
        "breathe",
        "consume",
        "shrink",
        "chase",
        "catch",
        "dart",
        "flee",
        "swell",
        "stay-home",
    ] {
        assert!(done[service].as_u64() > Some(0), "{service} {done}");
    }
}

#[test]
fn a_species_added_to_the_ontology_alone_appears_behaves_and_is_asked_for() {
    let room = Room::new();
    room.copy_game("reef", "mine");
    let breaths = || {
        room.json(&["world", "mine", "--seconds", "600"])["done"]["breathe"]
            .as_u64()
            .unwrap()
    };
    let before = breaths();
    let dugong = r##":dugong a :Mammal ; :livesIn :seagrass-bed ; :shape "dolphin" ; :colour "#aa9988" ; :size 1.5 ; :swimsAt 0.5 ; :number 2 ."##;
    room.edit(
        "mine/species.ttl",
        ":seaweed a",
        &format!("{dugong}\n:seaweed a"),
    );
    assert!(breaths() > before * 3 / 2);
    let is_asked_for = |seed: u32| {
        let log = room.play("mine", "puppet:able", &["--seed", &seed.to_string()]);
        assert_eq!(log.trials(), ["matched 1"; 7]);
        log.said()
            .contains(&"Take a photo of the dugong coming up for air!")
    };
    assert!((0..10).any(is_asked_for));
}

#[test]
fn an_unrelated_domain_runs_on_the_same_game_ontology() {
    let room = Room::new();
    room.copy_game("reef", "room");
    for sea in ["species", "habitats", "mapping"] {
        std::fs::remove_file(room.path(format!("room/{sea}.ttl"))).unwrap();
    }
    room.write(
        "room/playroom.ttl",
        include_str!("../../../examples/playroom/playroom.ttl"),
    );
    room.edit(
        "room/world.ron",
        r#""habitat": "reef""#,
        r#""habitat": "playroom""#,
    );
    let ran = room.json(&["world", "room", "--seconds", "300"]);
    assert_eq!(
        (&ran["families"]["robot"], &ran["families"]["shark"]),
        (&2.into(), &serde_json::Value::Null)
    );
    for service in ["consume", "flee", "stay-home", "breathe"] {
        assert!(ran["done"][service].as_u64() > Some(0), "{service} {ran}");
    }
}
