//! Reading a Wasm shared library, in the format of the WebAssembly tool conventions.

use wasmparser::{
    ConstExpr, Data, Dylink0Subsection, Element, Export, FuncType, FunctionBody, Import, KnownCustom, Parser,
    Payload, Result,
};

#[derive(Default)]
pub(super) struct Library<'a> {
    /// The bytes of memory and the table's slots that it needs.
    pub memory_size: u32,
    pub table_size: u32,
    pub types: Vec<FuncType>,
    pub imports: Vec<Import<'a>>,
    /// The type of each of its own functions.
    pub function_types: Vec<u32>,
    pub bodies: Vec<FunctionBody<'a>>,
    /// The values of its own globals, which never change.
    pub globals: Vec<ConstExpr<'a>>,
    pub exports: Vec<Export<'a>>,
    pub elements: Vec<Element<'a>>,
    pub data: Vec<Data<'a>>,
}

impl<'a> Library<'a> {
    /// A library's start function is left out: it only fills memory with zeros.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut library = Self::default();
        for payload in Parser::new(0).parse_all(bytes) {
            match payload? {
                Payload::TypeSection(types) => {
                    library.types = types.into_iter_err_on_gc_types().collect::<Result<_>>()?;
                }
                Payload::ImportSection(imports) => library.imports = all(imports.into_imports())?,
                Payload::FunctionSection(functions) => library.function_types = all(functions)?,
                Payload::GlobalSection(globals) => {
                    library.globals = all(globals)?.into_iter().map(|global| global.init_expr).collect();
                }
                Payload::ExportSection(exports) => library.exports = all(exports)?,
                Payload::ElementSection(elements) => library.elements = all(elements)?,
                Payload::DataSection(data) => library.data = all(data)?,
                Payload::CodeSectionEntry(body) => library.bodies.push(body),
                Payload::CustomSection(custom) => {
                    let KnownCustom::Dylink0(subsections) = custom.as_known() else { continue };
                    for subsection in subsections {
                        if let Dylink0Subsection::MemInfo(needs) = subsection? {
                            (library.memory_size, library.table_size) = (needs.memory_size, needs.table_size);
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(library)
    }
}

fn all<T>(items: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    items.into_iter().collect()
}
