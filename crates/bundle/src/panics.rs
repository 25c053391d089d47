//! Turns each panic of a module into a plain trap.
//!
//! A panic in WebAssembly prints nothing: it formats a message that nobody reads, and then traps. Trapping at once behaves
//! the same, and spares the first download the formatting, the arguments and the places in the source.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// The starts of the names of functions in `core`, `alloc` and `std` that do nothing but panic.
const PANICKING: [&str; 10] = [
    "core::panicking::",
    "core::cell::panic_",
    "core::option::unwrap_failed",
    "core::option::expect_failed",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
    "alloc::raw_vec::handle_error",
    "alloc::raw_vec::capacity_overflow",
    "std::thread::local::panic_access_error",
];

pub(crate) fn only_panics(function: &str) -> bool {
    let function = without_hashes(function);
    PANICKING.iter().any(|start| function.starts_with(start))
}

pub(crate) fn make_traps(module: &mut Module) {
    let named = module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(only_panics));
    let mut traps = Traps(named.map(|function| function.id()).collect());
    for (id, function) in module.funcs.iter_local_mut() {
        // A part still calls it, through the table.
        if traps.0.contains(&id) {
            function.builder_mut().func_body().instrs_mut().clear();
            function.builder_mut().func_body().unreachable();
        }
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut traps, function, entry);
    }
    walrus::passes::gc::run(module);
    blank_locations(module);
}

/// `core[1a2b]::option` becomes `core::option`.
fn without_hashes(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

struct Traps(HashSet<FunctionId>);

impl VisitorMut for Traps {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let is_panic = |instruction: &Instr| matches!(instruction, Instr::Call(call) if self.0.contains(&call.func));
        let Some(call) = sequence.instrs.iter().position(|(instruction, _)| is_panic(instruction)) else { return };
        let is_argument = |instruction: &Instr| matches!(instruction, Instr::Const(_) | Instr::LocalGet(_));
        let arguments = sequence.instrs[..call].iter().rev().take_while(|(instruction, _)| is_argument(instruction));
        sequence.instrs.truncate(call - arguments.count());
        sequence.instrs.push((Unreachable {}.into(), Default::default()));
    }
}

/// A `Location` is the address and length of a file's name, a line and a column. Zeros cost next to nothing once compressed.
fn blank_locations(module: &mut Module) {
    let segments: Vec<_> = (module.data.iter())
        .filter_map(|data| match data.kind {
            DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } => Some((data.id(), start as usize)),
            _ => None,
        })
        .collect();
    let mut memory = Vec::new();
    for &(id, start) in &segments {
        let bytes = &module.data.get(id).value;
        memory.resize(memory.len().max(start + bytes.len()), 0);
        memory[start..][..bytes.len()].copy_from_slice(bytes);
    }
    blank_locations_in(&mut memory);
    for (id, start) in segments {
        let bytes = &mut module.data.get_mut(id).value;
        let length = bytes.len();
        bytes.copy_from_slice(&memory[start..][..length]);
    }
}

fn blank_locations_in(memory: &mut [u8]) {
    let number = |at: usize| u32::from_le_bytes(memory[at..at + 4].try_into().expect("four bytes")) as usize;
    let is_source_file =
        |name: &[u8]| name.ends_with(b".rs\0") && name[..name.len() - 1].iter().all(u8::is_ascii_graphic);
    let mut blanks = Vec::new();
    for at in (0..memory.len().saturating_sub(15)).step_by(4) {
        let name = number(at)..number(at) + number(at + 4) + 1;
        if memory.get(name.clone()).is_some_and(is_source_file) {
            blanks.extend([at..at + 16, name.start..name.end - 1]);
        }
    }
    blanks.into_iter().for_each(|blank| memory[blank].fill(0));
}

#[cfg(test)]
mod tests {
    use super::*;
    use walrus::{FunctionBuilder, ValType};

    #[test]
    fn a_panic_becomes_a_trap_and_what_came_before_it_stays() {
        let mut module = Module::default();
        let mut function = |name: &str, parameters: &[ValType], calls: &[FunctionId]| {
            let mut builder = FunctionBuilder::new(&mut module.types, parameters, &[]);
            builder.name(name.into());
            calls.iter().for_each(|&called| _ = builder.func_body().i32_const(7).call(called));
            let arguments = parameters.iter().map(|&kind| module.locals.add(kind)).collect();
            builder.finish(arguments, &mut module.funcs)
        };
        let panic = function("core[ab12]::panicking::panic", &[ValType::I32], &[]);
        let save = function("gezi::save", &[ValType::I32], &[]);
        let play = function("gezi::play", &[], &[save, panic]);
        module.exports.add("play", play);
        make_traps(&mut module);
        let play = module.funcs.get(play).kind.unwrap_local();
        let left: Vec<_> = play.block(play.entry_block()).iter().map(|(instruction, _)| instruction).collect();
        assert!(matches!(left[..], [Instr::Const(_), Instr::Call(_), Instr::Unreachable(_)]), "{left:?}");
        assert_eq!(module.funcs.iter().count(), 2);
    }

    #[test]
    fn only_locations_and_their_names_are_blanked() {
        let numbers = |numbers: [u32; 4]| numbers.map(u32::to_le_bytes).concat();
        let mut memory = [&b"a.rs\0b.rs!!!"[..], &numbers([0, 4, 9, 9]), &numbers([5, 4, 9, 9])].concat();
        blank_locations_in(&mut memory);
        assert_eq!(memory, [&b"\0\0\0\0\0b.rs!!!"[..], &[0; 16], &numbers([5, 4, 9, 9])].concat());
    }
}
