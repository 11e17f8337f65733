//! The texts are compiled in by a macro, which Cargo does not watch.

fn main() {
    println!("cargo::rerun-if-changed=locales");
}
