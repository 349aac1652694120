#[test]
fn the_pages_types_are_those_of_the_engine() {
    assert!(
        studio::protocol_as_typescript() == include_str!("../page/src/protocol.ts"),
        "page/src/protocol.ts is out of date; run `make docs`"
    );
}
