//! The machine in a browser.

use super::{ENTRY, IMPORTS, MEMORY, OF_ONE, OF_TWO};
use crate::script::memory;
use crate::sim::rule::Mistake;
use js_sys::{Function, Object, Reflect, Uint8Array, WebAssembly};
use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A `Uint8Array` whose methods take our own bytes, with no object kept in between.
    type Bytes;
    #[wasm_bindgen(method)]
    fn set(this: &Bytes, bytes: &[u8], address: u32);
}

/// It is turned into machine code when it first runs.
#[derive(Debug)]
pub struct Module {
    bytes: Vec<u8>,
    number: u64,
}

pub struct Machine {
    memory: Uint8Array,
    imports: Object,
    instances: Vec<Instance>,
    /// The app cannot point into the other memory, so it works on this copy of its start.
    cells: Vec<u8>,
}

struct Instance {
    module: u64,
    entry: Function,
    cells: Uint8Array,
}

fn mistake_of(error: JsValue) -> Mistake {
    super::refused(&format!("{error:?}"))
}

fn object_of<'a>(entries: impl IntoIterator<Item = (&'a str, JsValue)>) -> Result<Object, JsValue> {
    let object = Object::new();
    for (key, value) in entries {
        Reflect::set(&object, &key.into(), &value)?;
    }
    Ok(object)
}

impl Module {
    pub fn new(bytes: Vec<u8>) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { bytes, number: COUNT.fetch_add(1, Relaxed) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Machine {
    pub(super) fn new() -> Result<Self, Mistake> {
        Self::make().map_err(mistake_of)
    }

    fn make() -> Result<Self, JsValue> {
        let size = object_of(["initial", "maximum"].map(|key| (key, memory::PAGES.into())))?;
        let memory = WebAssembly::Memory::new(&size)?;
        let mut imports = vec![(MEMORY, memory.clone().into())];
        // A function's address is its place in the app's own table. Taken from there, it is called with no JavaScript between.
        let table: WebAssembly::Table = wasm_bindgen::function_table().unchecked_into();
        let of_one = OF_ONE.iter().map(|(name, function)| (*name, *function as usize));
        let of_two = OF_TWO.iter().map(|(name, function)| (*name, *function as usize));
        for (name, address) in of_one.chain(of_two) {
            imports.push((name, table.get(address as u32)?.into()));
        }
        Ok(Self {
            memory: Uint8Array::new(&memory.buffer()),
            imports: object_of([(IMPORTS, object_of(imports)?.into())])?,
            instances: Vec::new(),
            cells: Vec::new(),
        })
    }

    pub(super) fn instance_count(&self) -> usize {
        self.instances.len()
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.memory.unchecked_ref::<Bytes>().set(bytes, address);
    }

    /// The header and the cells of the next call, which begin as `blank`.
    pub fn begin(&mut self, blank: &[u8]) -> &mut [u8] {
        blank.clone_into(&mut self.cells);
        &mut self.cells
    }

    /// As the last call has left them.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn bytes(&self, addresses: Range<u32>) -> Vec<u8> {
        if addresses.is_empty() {
            return Vec::new();
        }
        self.memory.subarray(addresses.start, addresses.end).to_vec()
    }

    pub fn run(&mut self, module: &Module) -> Result<(), Mistake> {
        let place = match self.instances.iter().rposition(|each| each.module == module.number) {
            Some(place) => place,
            None => self.instantiate(module).map_err(mistake_of)?,
        };
        let Instance { entry, cells, .. } = &self.instances[place];
        cells.unchecked_ref::<Bytes>().set(&self.cells, 0);
        entry.call0(&JsValue::UNDEFINED).map_err(mistake_of)?;
        cells.copy_to(&mut self.cells);
        Ok(())
    }

    fn instantiate(&mut self, module: &Module) -> Result<usize, JsValue> {
        let compiled = WebAssembly::Module::new(&Uint8Array::from(&module.bytes[..]))?;
        let instance = WebAssembly::Instance::new(&compiled, &self.imports)?;
        let entry = Reflect::get(&instance.exports(), &ENTRY.into())?;
        let cells = self.memory.subarray(0, self.cells.len() as u32);
        self.instances.push(Instance {
            module: module.number,
            entry: entry.unchecked_into(),
            cells,
        });
        Ok(self.instances.len() - 1)
    }
}
