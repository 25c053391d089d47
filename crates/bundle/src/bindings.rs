//! Turns the compiler's `.wasm` file into what a browser loads: a module and its JavaScript glue.

use std::collections::HashMap;

use wasm_bindgen_cli_support::Bindgen;

use crate::{Error, minify, panics};

pub(crate) struct Bindings {
    pub wasm: Vec<u8>,
    /// A classic script, which defines `wasm_bindgen`.
    pub glue: String,
}

pub(crate) fn generate(name: &str, compiled: Vec<u8>) -> Result<Bindings, Error> {
    let mut output = Bindgen::new()
        .input_bytes(name, compiled)
        // Parts reach the core through its function table.
        .keep_lld_exports(true)
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .no_modules(true)
        .and_then(Bindgen::generate_output)
        .map_err(|error| Error::Build(format!("wasm-bindgen failed on {name}: {error:#}")))?;
    let glue = minify::script(output.js());

    // Generated names end in hashes, which do not compress, and each stands in both files.
    let mut short_names = HashMap::new();
    let mut shorten = |name: &mut String| {
        if is_generated(name) {
            let next = format!("${}", short_names.len());
            *name = short_names.entry(name.clone()).or_insert(next).clone();
        }
    };
    let module = output.wasm_mut();
    panics::make_traps(module);
    // What the linker left for the splitter no longer matches the code.
    let is_stale = |name: &str| name == "linking" || name == "target_features" || name.starts_with("reloc.");
    let stale: Vec<_> =
        module.customs.iter().filter(|(_, section)| is_stale(section.name())).map(|(id, _)| id).collect();
    stale.into_iter().for_each(|id| drop(module.customs.delete(id)));
    module.imports.iter_mut().for_each(|import| shorten(&mut import.name));
    module.exports.iter_mut().for_each(|export| shorten(&mut export.name));
    Ok(Bindings { wasm: module.emit_wasm(), glue: rename(&glue, &short_names) })
}

fn is_generated(name: &str) -> bool {
    ["__wbg_", "__wbindgen_", "__wasm_bindgen_", "wasm_bindgen_"].iter().any(|prefix| name.starts_with(prefix))
        && name.chars().all(is_identifier_char)
}

fn is_identifier_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Replaces whole identifiers only.
fn rename(script: &str, names: &HashMap<String, String>) -> String {
    let mut renamed = String::with_capacity(script.len());
    for piece in script.split_inclusive(|c| !is_identifier_char(c)) {
        let word = piece.trim_end_matches(|c| !is_identifier_char(c));
        renamed.push_str(names.get(word).map_or(word, String::as_str));
        renamed.push_str(&piece[word.len()..]);
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_identifiers_are_renamed() {
        let names = HashMap::from([("__wbg_a".to_owned(), "$0".to_owned())]);
        assert_eq!(rename("{__wbg_a: x.__wbg_ab, 格: x__wbg_a}.__wbg_a", &names), "{$0: x.__wbg_ab, 格: x__wbg_a}.$0");
    }

    #[test]
    fn the_generator_has_the_version_of_the_library() {
        let lock = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.lock")).unwrap();
        let version =
            |name: &str| lock.lines().skip_while(|line| *line != format!("name = \"{name}\"")).nth(1).unwrap();
        assert_eq!(version("wasm-bindgen"), version("wasm-bindgen-cli-support"));
    }
}
