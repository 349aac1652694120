//! Writes the protocol's types as TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::protocol::{Reply, Request};

const HEADING: &str =
    "// `make docs` writes this file from the types of `runtime/studio/src/protocol.rs`.\n";

/// The text of `page/src/protocol.ts`. It declares every type that a request or a reply can hold.
pub fn protocol_as_typescript() -> String {
    let mut collector = Collector {
        // JSON has only one kind of number.
        config: Config::new().with_large_int("number"),
        declarations: BTreeMap::new(),
    };
    collector.visit::<Request>();
    collector.visit::<Reply>();
    let mut text = String::from(HEADING);
    for declaration in collector.declarations.values() {
        for line in ["", declaration].join("\n").lines() {
            text += line.trim_end();
            text += "\n";
        }
    }
    text
}

/// Gathers the declarations of a type and of all that it refers to, by name.
struct Collector {
    config: Config,
    declarations: BTreeMap<String, String>,
}

impl TypeVisitor for Collector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // TypeScript's own types, such as `string`, have no path and need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}", T::decl(&self.config));
        match self.declarations.get(&name) {
            Some(known) => assert_eq!(*known, declaration, "two types are called {name}"),
            None => {
                self.declarations.insert(name, declaration);
                T::visit_dependencies(self);
            }
        }
    }
}
