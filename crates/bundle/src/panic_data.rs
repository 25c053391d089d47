//! Blanks the data that only a panic's message needs, such as Unicode's tables, which do not compress.
//!
//! [`panics`](crate::panics) drops that code later, when the relocations that tell whose data is whose have gone.

use std::collections::HashMap;
use std::ops::Range;

use wasmparser::{
    BinaryReaderError, ExternalKind, KnownCustom, Linking, Parser, Payload, RelocationType, SymbolInfo, TypeRef,
};

use crate::panics::only_panics;

/// A function's body or a piece of data.
struct Symbol {
    bytes: Range<usize>,
    is_data: bool,
    is_root: bool,
    only_panics: bool,
}

/// `wasm` is as the linker wrote it.
pub(crate) fn blank(wasm: &mut [u8]) -> Result<(), BinaryReaderError> {
    let (symbols, references) = read(wasm)?;
    let (with_panics, without) = (reach(&symbols, &references, true), reach(&symbols, &references, false));
    let kept: Vec<(usize, Vec<u8>)> = (symbols.iter().zip(&without))
        .filter(|(symbol, is_needed)| symbol.is_data && **is_needed)
        .map(|(symbol, _)| (symbol.bytes.start, wasm[symbol.bytes.clone()].to_vec()))
        .collect();
    for (symbol, _) in symbols.iter().zip(with_panics).filter(|(symbol, is_reached)| symbol.is_data && *is_reached) {
        wasm[symbol.bytes.clone()].fill(0);
    }
    // The linker lets strings share bytes.
    kept.into_iter().for_each(|(start, bytes)| wasm[start..][..bytes.len()].copy_from_slice(&bytes));
    Ok(())
}

/// For each symbol, whether the exports lead to it. A reference is a place in the file and the symbol that it names.
fn reach(symbols: &[Symbol], references: &[(usize, usize)], through_panics: bool) -> Vec<bool> {
    let mut reached: Vec<bool> = symbols.iter().map(|symbol| symbol.is_root).collect();
    let mut pending: Vec<usize> = (0..symbols.len()).filter(|&index| reached[index]).collect();
    while let Some(Symbol { bytes, only_panics, .. }) = pending.pop().map(|index| &symbols[index]) {
        let [first, end] =
            [bytes.start, bytes.end].map(|bound| references.partition_point(|&(place, _)| place < bound));
        for &(_, named) in references[first..end].iter().filter(|_| through_panics || !only_panics) {
            if !std::mem::replace(&mut reached[named], true) {
                pending.push(named);
            }
        }
    }
    reached
}

type References = Vec<(usize, usize)>;

fn read(wasm: &[u8]) -> Result<(Vec<Symbol>, References), BinaryReaderError> {
    let (mut bodies, mut segments, mut exported, mut starts) = (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
    let (mut symbols, mut references) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    bodies.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(0..0));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    exported.extend(
                        Some(export?).filter(|export| export.kind == ExternalKind::Func).map(|export| export.index),
                    );
                }
            }
            Payload::CodeSectionStart { range, .. } => drop(starts.insert("reloc.CODE", range.start as usize)),
            Payload::CodeSectionEntry(body) => bodies.push(body.range().start as usize..body.range().end as usize),
            Payload::DataSection(data) => {
                starts.insert("reloc.DATA", data.range().start as usize);
                for segment in data {
                    segments.push(
                        segment.map(|segment| {
                            segment.range.end as usize - segment.data.len()..segment.range.end as usize
                        })?,
                    );
                }
            }
            Payload::CustomSection(section) => match (section.as_known(), starts.get(section.name())) {
                (KnownCustom::Reloc(relocations), Some(start)) => {
                    for entry in relocations.entries() {
                        let entry = Some(entry?).filter(|entry| entry.ty != RelocationType::TypeIndexLeb);
                        references.extend(entry.map(|entry| (start + entry.offset as usize, entry.index as usize)));
                    }
                }
                (KnownCustom::Linking(linking), _) => {
                    for subsection in linking {
                        let Linking::SymbolTable(table) = subsection? else { continue };
                        for info in table {
                            symbols.push(symbol(info?, &bodies, &segments, &exported));
                        }
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
    references.sort_unstable();
    Ok((symbols, references))
}

fn symbol(info: SymbolInfo, bodies: &[Range<usize>], segments: &[Range<usize>], exported: &[u32]) -> Symbol {
    let other = Symbol { bytes: 0..0, is_data: false, is_root: false, only_panics: false };
    match info {
        SymbolInfo::Func { index, name, .. } => Symbol {
            bytes: bodies[index as usize].clone(),
            is_root: exported.contains(&index),
            only_panics: only_panics(&rustc_demangle::demangle(name.unwrap_or("")).to_string()),
            ..other
        },
        // Zeroed data has no bytes in the file.
        SymbolInfo::Data { symbol: Some(data), .. } if (data.index as usize) < segments.len() => {
            let start = segments[data.index as usize].start + data.offset as usize;
            Symbol { bytes: start..start + data.size as usize, is_data: true, ..other }
        }
        _ => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_panic_shares_with_other_code_is_still_reached() {
        let symbol = |at: usize| Symbol {
            bytes: at * 10..at * 10 + 10,
            is_data: at > 1,
            is_root: at == 0,
            only_panics: at == 1,
        };
        let (symbols, references) = ([0, 1, 2, 3, 4].map(symbol), [(1, 1), (2, 2), (10, 2), (19, 3)]);
        assert_eq!(reach(&symbols, &references, false), [true, true, true, false, false]);
        assert_eq!(reach(&symbols, &references, true), [true, true, true, true, false]);
    }
}
