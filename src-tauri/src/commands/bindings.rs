//! Keeps the window's TypeScript types equal to the Rust ones.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Replies, Request};
use crate::window::publisher::Update;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/bindings.ts");
const COMMAND: &str = "UPDATE_BINDINGS=1 cargo test -p dsh-vacuum-app bindings";

/// The TypeScript of every type that has been visited.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if is_ours && self.by_name.insert(T::ident(&self.config), T::decl(&self.config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_committed_types_are_current() {
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Replies>();
    declarations.visit::<Update>();
    let mut types = format!("// Generated from the Rust types by `{COMMAND}`.\n");
    for declaration in declarations.by_name.values() {
        // Without the comments, rewording one in the engine changes nothing here.
        let code =
            declaration.lines().filter(|line| !line.starts_with("/**") && !line.starts_with(" *"));
        types += &format!("export {}\n", code.collect::<String>());
    }
    if env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(FILE, &types).unwrap();
    }
    assert!(fs::read_to_string(FILE).unwrap() == types, "{FILE} is stale: run `{COMMAND}`");
}
