//! Links shared libraries into one core module, with every address fixed.
//!
//! The module imports its memory and fills it only when `initialize_libraries` is called, so that it
//! can be started on a saved memory. Its one global is the stack pointer, so memory is all its state.
//! The inputs are pinned, so a symbol that does not fit is our bug, and panics.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, GlobalSection, GlobalType, ImportSection, Instruction,
    MemoryType, Module, RefType, TableSection, TableType, TypeSection, ValType,
};
use wasmparser::{DataKind, ElementItems, ElementKind, ExternalKind, Import, Operator, TypeRef};

use super::library::Library;
use crate::players::HOST_MODULE;

const PAGE: u32 = 1 << 16;
/// Our own libraries have fixed addresses below the stack.
const STACK_LOW: u32 = PAGE;
/// Small, so that endless recursion is mostly a `RecursionError` before the sandbox's own stack ends.
const STACK_HIGH: u32 = STACK_LOW + (256 << 10);
const DATA_ALIGNMENT: u32 = 64;
const INITIALIZER: &str = "initialize_libraries";

type Result<T> = std::result::Result<T, reencode::Error>;

/// Where a library's parts are in the linked module.
#[derive(Default)]
struct Placement {
    memory_base: u32,
    table_base: u32,
    first_type: u32,
    /// By the library's own index.
    functions: Vec<u32>,
    /// Likewise. `None` is the stack pointer.
    globals: Vec<Option<u32>>,
}

#[derive(Default)]
struct Linker<'a> {
    types: TypeSection,
    imports: ImportSection,
    function_types: FunctionSection,
    /// Each function that some library exports, by its name.
    functions: HashMap<&'a str, u32>,
    /// The same for the address of data.
    addresses: HashMap<&'a str, u32>,
    table: Vec<u32>,
    /// Functions that trap, for the parts of WASI that nothing should reach.
    stubs: u32,
}

/// The first library to export a name defines it, even for calls inside a later one. `exports` are the
/// names that the module keeps.
pub(super) fn link(libraries: &[&[u8]], exports: &[&str]) -> Result<Vec<u8>> {
    let libraries: Vec<Library<'_>> =
        libraries.iter().map(|bytes| Library::parse(bytes)).collect::<wasmparser::Result<_>>()?;
    let mut linker = Linker::default();
    let mut placements = linker.place(&libraries)?;
    for (library, placement) in libraries.iter().zip(&mut placements) {
        linker.resolve_functions(library, placement);
        linker.fill_table(library, placement)?;
    }
    for (library, placement) in libraries.iter().zip(&mut placements) {
        linker.resolve_globals(library, placement)?;
    }

    let (mut code, mut data) = (CodeSection::new(), DataSection::new());
    for (library, placement) in libraries.iter().zip(&mut placements) {
        library.bodies.iter().try_for_each(|body| placement.parse_function_body(&mut code, body.clone()))?;
    }
    code.function(&initializer(&libraries, &placements, &mut data)?);
    let mut trap = Function::new([]);
    trap.instructions().unreachable().end();
    (0..linker.stubs).for_each(|_| _ = code.function(&trap));
    Ok(linker.finish(exports, &code, &data))
}

impl<'a> Linker<'a> {
    /// Gives each library its memory, table slots and function numbers, and collects the symbols.
    fn place(&mut self, libraries: &[Library<'a>]) -> Result<Vec<Placement>> {
        let (mut placements, mut memory_end) = (Vec::new(), STACK_HIGH);
        // Slot 0 is the null pointer.
        self.table.push(0);
        for library in libraries {
            let (table_base, first_type) = (self.table.len() as u32, self.types.len());
            placements.push(Placement {
                memory_base: memory_end,
                table_base,
                first_type,
                ..Default::default()
            });
            memory_end = (memory_end + library.memory_size).next_multiple_of(DATA_ALIGNMENT);
            self.table.resize((table_base + library.table_size) as usize, 0);
            for function_type in &library.types {
                self.types.ty().func_type(&reencode::RoundtripReencoder.func_type(function_type.clone())?);
            }
            for (import, function_type) in function_imports(library) {
                let is_host_call = import.module == HOST_MODULE;
                placements.last_mut().expect("one was added").functions.push(self.imports.len());
                if is_host_call {
                    self.imports.import(
                        HOST_MODULE,
                        import.name,
                        EntityType::Function(first_type + function_type),
                    );
                }
            }
        }
        for (library, placement) in libraries.iter().zip(&mut placements) {
            for function_type in &library.function_types {
                placement.functions.push(self.add_function(placement.first_type + function_type));
            }
            let imported_globals = global_imports(library).count();
            for export in &library.exports {
                let index = export.index as usize;
                if export.kind == ExternalKind::Func {
                    self.functions.entry(export.name).or_insert(placement.functions[index]);
                } else if export.kind == ExternalKind::Global {
                    let offset = placement.evaluate(&library.globals[index - imported_globals])?;
                    self.addresses.entry(export.name).or_insert(placement.memory_base + offset);
                }
            }
        }
        self.types.ty().function([], []);
        let initializer = self.add_function(self.types.len() - 1);
        self.functions.insert(INITIALIZER, initializer);
        self.addresses.extend([
            ("__stack_low", STACK_LOW),
            ("__stack_high", STACK_HIGH),
            ("__heap_base", memory_end),
            ("__heap_end", memory_end.next_multiple_of(PAGE)),
        ]);
        Ok(placements)
    }

    fn add_function(&mut self, function_type: u32) -> u32 {
        self.function_types.function(function_type);
        self.imports.len() + self.function_types.len() - 1
    }

    fn resolve_functions(&mut self, library: &Library<'_>, placement: &mut Placement) {
        for (index, (import, function_type)) in function_imports(library).enumerate() {
            let name = match import.module {
                HOST_MODULE => continue,
                "env" => import.name.to_owned(),
                module => format!("{module}#{}", import.name),
            };
            placement.functions[index] = self.functions.get(&*name).copied().unwrap_or_else(|| {
                assert!(name.starts_with("wasi:") || name.starts_with("__main_"), "nothing defines {name}");
                self.stubs += 1;
                self.add_function(placement.first_type + function_type)
            });
        }
        for export in library.exports.iter().filter(|export| export.kind == ExternalKind::Func) {
            if !START_FUNCTIONS.contains(&export.name) {
                let (own, chosen) =
                    (&mut placement.functions[export.index as usize], self.functions[export.name]);
                // Earlier libraries have lower numbers, and one function may have several names.
                *own = chosen.min(*own);
            }
        }
    }

    fn fill_table(&mut self, library: &Library<'_>, placement: &Placement) -> Result<()> {
        for element in &library.elements {
            let (ElementKind::Active { .. }, ElementItems::Functions(functions)) =
                (&element.kind, &element.items)
            else {
                panic!("a library fills its own part of the table, with functions");
            };
            for (slot, function) in (placement.table_base as usize..).zip(functions.clone()) {
                self.table[slot] = placement.functions[function? as usize];
            }
        }
        Ok(())
    }

    fn resolve_globals(&mut self, library: &Library<'_>, placement: &mut Placement) -> Result<()> {
        for import in global_imports(library) {
            placement.globals.push(match (import.module, import.name) {
                ("env", "__stack_pointer") => None,
                ("env", "__memory_base") => Some(placement.memory_base),
                ("env", "__table_base") => Some(placement.table_base),
                ("GOT.mem", name) => {
                    Some(*self.addresses.get(name).unwrap_or_else(|| panic!("nothing defines {name}")))
                }
                ("GOT.func", name) => Some(self.pointer_to(name)),
                (module, name) => panic!("nothing defines {module}.{name}"),
            });
        }
        for global in &library.globals {
            placement.globals.push(Some(placement.evaluate(global)?));
        }
        Ok(())
    }

    /// A function has only one slot, since C compares pointers.
    fn pointer_to(&mut self, name: &str) -> u32 {
        let function = *self.functions.get(name).unwrap_or_else(|| panic!("nothing defines {name}"));
        let slot = self.table.iter().position(|&found| found == function).unwrap_or_else(|| {
            self.table.push(function);
            self.table.len() - 1
        });
        slot as u32
    }

    fn finish(mut self, kept: &[&str], code: &CodeSection, data: &DataSection) -> Vec<u8> {
        let minimum = (self.addresses["__heap_end"] / PAGE).into();
        let memory =
            MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None };
        self.imports.import(HOST_MODULE, "memory", memory);
        let slots = self.table.len() as u64;
        let table = TableType {
            element_type: RefType::FUNCREF,
            table64: false,
            minimum: slots,
            maximum: Some(slots),
            shared: false,
        };
        let stack_pointer = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
        let mut exports = ExportSection::new();
        kept.iter().for_each(|name| _ = exports.export(name, ExportKind::Func, self.functions[name]));

        let mut module = Module::new();
        module
            .section(&self.types)
            .section(&self.imports)
            .section(&self.function_types)
            .section(TableSection::new().table(table))
            .section(GlobalSection::new().global(stack_pointer, &ConstExpr::i32_const(STACK_HIGH as i32)))
            .section(&exports)
            .section(ElementSection::new().active(
                None,
                &ConstExpr::i32_const(1),
                Elements::Functions(self.table[1..].into()),
            ))
            .section(&DataCountSection { count: data.len() })
            .section(code)
            .section(data);
        module.finish()
    }
}

/// What each library may export to be started, in the order of calling.
const START_FUNCTIONS: [&str; 2] = ["__wasm_apply_data_relocs", "_initialize"];

/// Copies each library's data into memory, and starts the libraries from the last to the first.
fn initializer(
    libraries: &[Library<'_>],
    placements: &[Placement],
    data: &mut DataSection,
) -> Result<Function> {
    let mut function = Function::new([]);
    let mut code = function.instructions();
    for (library, placement) in libraries.iter().zip(placements) {
        for segment in &library.data {
            let DataKind::Active { offset_expr, .. } = &segment.kind else {
                panic!("a library's data has its place")
            };
            let (address, len) = (placement.evaluate(offset_expr)? as i32, segment.data.len() as i32);
            code.i32_const(address).i32_const(0).i32_const(len).memory_init(0, data.len());
            data.passive(segment.data.iter().copied());
        }
    }
    for name in START_FUNCTIONS {
        for (library, placement) in libraries.iter().zip(placements).rev() {
            if let Some(export) = library.exports.iter().find(|export| export.name == name) {
                code.call(placement.functions[export.index as usize]);
            }
        }
    }
    code.end();
    Ok(function)
}

fn function_imports<'a>(library: &Library<'a>) -> impl Iterator<Item = (Import<'a>, u32)> {
    library.imports.iter().filter_map(|&import| match import.ty {
        TypeRef::Func(function_type) => Some((import, function_type)),
        _ => None,
    })
}

fn global_imports<'a>(library: &Library<'a>) -> impl Iterator<Item = Import<'a>> {
    library.imports.iter().copied().filter(|import| matches!(import.ty, TypeRef::Global(_)))
}

impl Placement {
    /// A library's constant expressions are sums of numbers and globals.
    fn evaluate(&self, expression: &wasmparser::ConstExpr<'_>) -> Result<u32> {
        expression.get_operators_reader().into_iter().try_fold(0, |sum, operator| {
            Ok(match operator? {
                Operator::I32Const { value } => sum + value as u32,
                Operator::GlobalGet { global_index } => {
                    sum + self.globals[global_index as usize].expect("it is constant")
                }
                Operator::I32Add | Operator::End => sum,
                other => panic!("{other:?} is not part of a sum"),
            })
        })
    }
}

impl Reencode for Placement {
    type Error = Infallible;

    fn type_index(&mut self, index: u32) -> Result<u32> {
        Ok(self.first_type + index)
    }

    fn function_index(&mut self, index: u32) -> Result<u32> {
        Ok(self.functions[index as usize])
    }

    fn global_index(&mut self, index: u32) -> Result<u32> {
        assert!(self.globals[index as usize].is_none(), "only the stack pointer changes");
        Ok(0)
    }

    fn instruction<'a>(&mut self, operator: Operator<'a>) -> Result<Instruction<'a>> {
        if let Operator::GlobalGet { global_index } = operator
            && let Some(value) = self.globals[global_index as usize]
        {
            return Ok(Instruction::I32Const(value as i32));
        }
        reencode::utils::instruction(self, operator)
    }
}
