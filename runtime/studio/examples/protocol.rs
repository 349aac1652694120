//! Prints the text of `page/src/protocol.ts`.

fn main() {
    print!("{}", studio::protocol_as_typescript());
}
