//! Splits a compiled module into its core and the parts that `lazy!` names in `crates/web`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::{fs, process};

use walrus::{Module, ModuleConfig, RawCustomSection};
use wasm_split_cli_support::{Options, SplitWasm};

use crate::{Error, at, panic_data};

/// In the symbols of `lazy!`, this comes before the place of the call, which ends in `;`.
const BLANK_ID: [u8; 32] = [b'?'; 32];

pub(crate) struct Split {
    /// Still to go through wasm-bindgen.
    pub core: Vec<u8>,
    pub parts: BTreeMap<String, Vec<u8>>,
}

pub(crate) fn split(compiled: &Path) -> Result<Split, Error> {
    let mut wasm = read(compiled)?;
    if number_entries(&mut wasm) == 0 {
        return Ok(Split { core: wasm, parts: BTreeMap::new() });
    }
    panic_data::blank(&mut wasm).map_err(failed)?;
    // The splitter only writes files, and two builds may run at once.
    let folder = compiled.with_extension(format!("split-{}", process::id()));
    let split = split_in(&folder, &wasm);
    let _ = fs::remove_dir_all(&folder);
    split
}

fn split_in(folder: &Path, wasm: &[u8]) -> Result<Split, Error> {
    let core = folder.join("core.wasm");
    let mut options = Options::new(wasm);
    options.output_dir = folder;
    options.main_out_path = &core;
    let SplitWasm { split_modules, prefetch_map, .. } = wasm_split_cli_support::transform(options).map_err(failed)?;

    let mut parts = BTreeMap::new();
    for (name, stems) in prefetch_map {
        // Each part is one file: it carries the modules that it shares with other parts, each after its number.
        let mut part = Module::with_config(config());
        let mut shared = Vec::new();
        for (number, path) in (0_u32..).zip(&split_modules) {
            let Some(stem) = stems.iter().find(|stem| path.file_stem() == Some(stem.as_ref())) else { continue };
            let mut module = config().parse(&read(path)?).map_err(failed)?;
            module.customs.remove_raw("target_features");
            walrus::passes::gc::run(&mut module);
            if *stem == format!("split_{name}") {
                part = module;
            } else {
                shared.push([&number.to_le_bytes()[..], &module.emit_wasm()].concat());
            }
        }
        for data in shared {
            part.customs.add(RawCustomSection { name: "shared".into(), data });
        }
        parts.insert(name, part.emit_wasm());
    }
    Ok(Split { core: read(&core)?, parts })
}

fn config() -> ModuleConfig {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    config
}

/// Gives the symbols of each entry the id that pairs them, which `macro_rules!` cannot work out. Counts the entries.
fn number_entries(wasm: &mut [u8]) -> usize {
    let mut places = BTreeMap::new();
    for start in 0..wasm.len() {
        let (before, rest) = wasm.split_at_mut(start);
        if rest.starts_with(&BLANK_ID) && (before.ends_with(b"00_import_") || before.ends_with(b"00_export_")) {
            let (id, rest) = rest.split_at_mut(BLANK_ID.len());
            let place: Vec<u8> = rest.iter().copied().take_while(|&byte| byte != b';').collect();
            let next = places.len();
            id.copy_from_slice(format!("{:032x}", places.entry(place).or_insert(next)).as_bytes());
        }
    }
    places.len()
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(at(path))
}

fn failed(error: impl Display) -> Error {
    Error::Build(format!("splitting the page into parts failed: {error:#}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symbols_of_one_place_get_one_id() {
        let blank = "?".repeat(32);
        let symbols = |a: &str, b: &str| format!("00_import_{a}x:1; 00_export_{b}x:12; 00_export_{a}x:1; {blank}");
        let mut wasm = symbols(&blank, &blank).into_bytes();
        assert_eq!(number_entries(&mut wasm), 2);
        assert_eq!(wasm, symbols(&format!("{:032}", 0), &format!("{:032}", 1)).as_bytes());
    }
}
