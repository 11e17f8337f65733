use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn each_folder_imports_only_the_ones_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert!(layers.len() > 5);

    for (place, layer) in layers.iter().enumerate() {
        let entries = WalkDir::new(source.join(layer)).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let text = fs::read_to_string(file.path()).unwrap();
            for path in text.split("crate::").skip(1) {
                let imported = path.split(|it: char| !it.is_alphanumeric()).next().unwrap();
                assert!(layers[..=place].contains(&imported), "{file:?} imports crate::{imported}");
            }
        }
    }
}
