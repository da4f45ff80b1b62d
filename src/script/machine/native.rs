//! The machine on the desktop.

use super::{ENTRY, IMPORTS, MEMORY, OF_ONE, OF_TWO};
use crate::script::memory;
use crate::sim::rule::Mistake;
use std::{
    ops::Range,
    sync::{LazyLock, OnceLock},
};
use wasmtime::{Config, Engine, Linker, Memory, MemoryType, Store, TypedFunc};

static ENGINE: LazyLock<Result<Engine, Mistake>> = LazyLock::new(|| {
    let mut config = Config::new();
    // By default each memory reserves 4 GB of addresses, which a cap on memory would refuse.
    config.memory_reservation(memory::BYTES.into()).memory_guard_size(0).memory_may_move(false);
    config.signals_based_traps(false).wasm_branch_hinting(true);
    Engine::new(&config).map_err(mistake_of)
});

/// It is turned into machine code when it first runs.
#[derive(Debug)]
pub struct Module {
    bytes: Vec<u8>,
    compiled: OnceLock<Result<wasmtime::Module, Mistake>>,
}

pub struct Machine {
    store: Store<()>,
    memory: Memory,
    linker: Linker<()>,
    instances: Vec<(wasmtime::Module, TypedFunc<(), ()>)>,
}

fn mistake_of(error: wasmtime::Error) -> Mistake {
    super::refused(&format!("{error:#}"))
}

impl Module {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, compiled: OnceLock::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Machine {
    pub(super) fn new() -> Result<Self, Mistake> {
        Self::on(ENGINE.as_ref().map_err(Mistake::clone)?).map_err(mistake_of)
    }

    fn on(engine: &Engine) -> wasmtime::Result<Self> {
        let mut store = Store::new(engine, ());
        let memory = Memory::new(&mut store, MemoryType::new(memory::PAGES, Some(memory::PAGES)))?;
        let mut linker = Linker::new(engine);
        linker.define(&store, IMPORTS, MEMORY, memory)?;
        for &(name, function) in OF_ONE {
            linker.func_wrap(IMPORTS, name, move |x: f64| function(x))?;
        }
        for &(name, function) in OF_TWO {
            linker.func_wrap(IMPORTS, name, move |x: f64, y: f64| function(x, y))?;
        }
        Ok(Self { store, memory, linker, instances: Vec::new() })
    }

    pub(super) fn instance_count(&self) -> usize {
        self.instances.len()
    }

    /// The header and the cells of the next call, which begin as `blank`.
    #[inline]
    pub fn begin(&mut self, blank: &[u8]) -> &mut [u8] {
        let cells = &mut self.memory.data_mut(&mut self.store)[..blank.len()];
        cells.copy_from_slice(blank);
        cells
    }

    /// As the last call has left them.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        self.memory.data(&self.store)
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.memory.data_mut(&mut self.store)[address as usize..][..bytes.len()]
            .copy_from_slice(bytes);
    }

    pub fn bytes(&self, addresses: Range<u32>) -> Vec<u8> {
        self.memory.data(&self.store)[addresses.start as usize..addresses.end as usize].into()
    }

    #[inline]
    pub fn run(&mut self, module: &Module) -> Result<(), Mistake> {
        let compile =
            || wasmtime::Module::new(self.store.engine(), &module.bytes).map_err(mistake_of);
        let compiled = module.compiled.get_or_init(compile).as_ref().map_err(Mistake::clone)?;
        let is_it = |(each, _): &(wasmtime::Module, _)| wasmtime::Module::same(each, compiled);
        let place = match self.instances.iter().rposition(is_it) {
            Some(place) => place,
            None => self.instantiate(compiled).map_err(mistake_of)?,
        };
        self.instances[place].1.call(&mut self.store, ()).map_err(mistake_of)
    }

    fn instantiate(&mut self, module: &wasmtime::Module) -> wasmtime::Result<usize> {
        let instance = self.linker.instantiate(&mut self.store, module)?;
        self.instances.push((module.clone(), instance.get_typed_func(&mut self.store, ENTRY)?));
        Ok(self.instances.len() - 1)
    }
}
