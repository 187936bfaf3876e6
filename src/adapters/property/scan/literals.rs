//! The whole numbers that are written in an engine's source.
//!
//! The fuzzer is not told of every comparison. A number that came in an `io::Result` is compared as if it were a pointer.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::input::Value;

/// Of all the Rust files in a folder. There are none where the fuzz target runs away from its source.
pub(crate) fn in_folder(folder: &Path) -> BTreeSet<Value> {
    let mut found = BTreeSet::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            found.extend(in_folder(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            found.extend(in_text(&fs::read_to_string(path).unwrap_or_default()));
        }
    }
    found
}

/// Each with both signs.
fn in_text(source: &str) -> impl Iterator<Item = Value> {
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter_map(number).flat_map(|number| [number, -number])
}

fn number(word: &str) -> Option<Value> {
    let prefixed = |(prefix, radix)| Some((word.strip_prefix(prefix)?, radix));
    let (rest, radix) = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(prefixed).unwrap_or((word, 10));
    let digits: String = rest.chars().filter(|&c| c != '_').take_while(|c| c.is_digit(radix)).collect();
    Value::from_str_radix(&digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_each_spelling_and_from_each_module() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("deep")).unwrap();
        fs::write(folder.path().join("lib.rs"), "n==1_000_003i64 || (7..=0xFFu8).contains(&x2) || m == -0b101")
            .unwrap();
        fs::write(folder.path().join("deep/mod.rs"), "const A: u128 = 99999999999999999999 + 0o17;").unwrap();
        fs::write(folder.path().join("notes.txt"), "31").unwrap();
        let wanted = [5, 7, 15, 255, 1_000_003].into_iter().flat_map(|it| [it, -it]);
        assert_eq!(in_folder(folder.path()), wanted.collect());
        assert!(in_folder(&folder.path().join("missing")).is_empty());
    }
}
