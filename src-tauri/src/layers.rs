//! Holds the modules to the order that the top of `main.rs` gives, so that no cycle comes back.

use std::fs;
use std::path::Path;

/// The text of a module's file, or of all files in its folder.
fn source_of(module: &Path) -> String {
    match fs::read_dir(module) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(module.with_extension("rs")).unwrap(),
    }
}

#[test]
fn each_module_imports_only_the_ones_before_it() {
    let header = include_str!("main.rs").lines().take_while(|line| line.starts_with("//!"));
    let layers: Vec<&str> = header.flat_map(|line| line.split('`').skip(1).step_by(2)).collect();
    assert!(layers.len() > 10);
    for (place, layer) in layers.iter().enumerate() {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        for path in source.split("crate::").skip(1) {
            let list = path.strip_prefix('{').and_then(|rest| rest.split('}').next());
            for import in list.map_or(vec![path], |list| list.split(", ").collect()) {
                let module = import.split([':', ';']).next().unwrap();
                assert!(!layers[place + 1..].contains(&module), "{layer} imports {module}");
            }
        }
    }
}
