//! The script's top level, and the module around it.

use super::{Compiled, Compiler, Flaw, Stop, Walk, code::Finished, control::Sink};
use crate::script::{machine, memory};
use wasm_encoder::{
    BranchHints, CodeSection, ConstExpr, EntityType, ExportKind, ExportSection, FunctionSection,
    GlobalSection, GlobalType, ImportSection, MemoryType, Module, TypeSection, ValType,
};

/// The globals.
pub const HEAP_TOP: u32 = 0;
pub const CALL_DEPTH: u32 = 1;

/// The script's own functions are numbered after the imported ones.
pub const IMPORT_COUNT: u32 = (machine::OF_ONE.len() + machine::OF_TWO.len()) as u32;

impl Compiler<'_> {
    pub(super) fn assemble(mut self) -> Result<Compiled, Flaw> {
        match self.write_top_level() {
            Ok(()) => Ok(self.into_module()),
            Err(Stop::Flaw(flaw)) => Err(flaw),
            Err(Stop::Unreachable) => unreachable!("the top level is walked apart"),
        }
    }

    fn write_top_level(&mut self) -> Walk<()> {
        let top = self.frame.code.read(ValType::I32, memory::HEAP_TOP);
        self.frame.code.push(top).put().global_set(HEAP_TOP);
        self.noting_faults(|compiler| {
            let main = &compiler.tree.main;
            if compiler.is_world() {
                compiler.with_exit(Sink::Discard, main)?;
                compiler.save_kept()?;
            } else {
                compiler.take_inputs()?;
                compiler.with_exit(Sink::Result, main)?;
                compiler.check_for_a_result()?;
            }
            Ok(())
        })?;
        let top = self.heap_top();
        self.frame.code.write(memory::HEAP_TOP, top);
        self.check_theories()
    }

    fn into_module(self) -> Compiled {
        let mut types = TypeSection::new();
        let mut imports = ImportSection::new();
        let of_one = machine::OF_ONE.iter().map(|(name, _)| (name, 1));
        for (name, count) in of_one.chain(machine::OF_TWO.iter().map(|(name, _)| (name, 2))) {
            imports.import(machine::IMPORTS, name, EntityType::Function(types.len()));
            types.ty().function(vec![ValType::F64; count], [ValType::F64]);
        }
        let pages = memory::PAGES.into();
        let memory = MemoryType {
            minimum: pages,
            maximum: Some(pages),
            memory64: false,
            shared: false,
            page_size_log2: None,
        };
        imports.import(machine::IMPORTS, machine::MEMORY, memory);

        let mut functions = FunctionSection::new();
        let mut bodies = CodeSection::new();
        let mut hints = BranchHints::new();
        let mut add = |parameters: Vec<ValType>, results: Vec<ValType>, finished: Finished| {
            let index = IMPORT_COUNT + functions.len();
            functions.function(types.len());
            types.ty().function(parameters, results);
            bodies.function(&finished.function);
            hints.function_hints(index, finished.hints);
            index
        };
        for instance in self.instances.into_values() {
            add(
                instance.parameters,
                instance.result_lanes,
                instance.function.expect("it is finished"),
            );
        }
        let mut exports = ExportSection::new();
        exports.export(
            machine::ENTRY,
            ExportKind::Func,
            add(Vec::new(), Vec::new(), self.frame.code.finish()),
        );

        let mut globals = GlobalSection::new();
        for _ in [HEAP_TOP, CALL_DEPTH] {
            let whole = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
            globals.global(whole, &ConstExpr::i32_const(0));
        }
        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        module.section(&globals).section(&exports).section(&hints).section(&bodies);
        Compiled { wasm: module.finish(), interface: self.interface }
    }
}
