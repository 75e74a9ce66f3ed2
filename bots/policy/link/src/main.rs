//! Gives a module that rustc has built the form of an interpreter in the arena's sandbox.
//!
//! The arena calls `load` once and saves the memory. Each game is a new instance on a copy of that memory,
//! so the module must import its memory, and only `load` may write the initial data into it.

use anyhow::{Context, Result, bail, ensure};
use walrus::ir::{LoadKind, MemArg, Value};
use walrus::{ConstExpr, DataKind, FunctionBuilder, MemoryId, Module, ModuleConfig, ValType};

const HOST_MODULE: &str = "arena-interpreter-1";

fn main() -> Result<()> {
    let [_, input, output] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: holdem-policy-link INPUT OUTPUT");
    };
    let mut module = ModuleConfig::new().generate_producers_section(false).parse_file(input)?;
    ensure!(module.start.is_none(), "a start function would run again in each game");
    let memory = module.get_memory_id()?;
    module.memories.get_mut(memory).import = Some(module.imports.add(HOST_MODULE, "memory", memory));
    wrap_load(&mut module, memory)?;
    module.emit_wasm_file(output)
}

/// The new `load` first writes the data. It returns the two numbers that the old one returns the address
/// of, since a Rust function cannot have two results.
fn wrap_load(module: &mut Module, memory: MemoryId) -> Result<()> {
    let inner = module.exports.get_func("load").context("the module has no `load`")?;
    let mut function = FunctionBuilder::new(&mut module.types, &[], &[ValType::I32; 2]);
    let mut body = function.func_body();
    for id in module.data.iter().map(|data| data.id()).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind else {
            bail!("a data segment has no fixed address");
        };
        data.kind = DataKind::Passive;
        body.i32_const(address).i32_const(0).i32_const(data.value.len().try_into()?).memory_init(memory, id);
    }
    module.memories.get_mut(memory).data_segments = Default::default();
    let pair = module.locals.add(ValType::I32);
    body.call(inner).local_set(pair);
    for offset in [0, 4] {
        body.local_get(pair).load(memory, LoadKind::I32 { atomic: false }, MemArg { align: 4, offset });
    }
    module.exports.remove("load")?;
    module.exports.add("load", function.finish(Vec::new(), &mut module.funcs));
    Ok(())
}
