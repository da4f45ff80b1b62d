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
    instances: Vec<(u64, Function)>,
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
        })
    }

    pub(super) fn instance_count(&self) -> usize {
        self.instances.len()
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        self.memory.unchecked_ref::<Bytes>().set(bytes, address);
    }

    pub fn read(&self, address: u32, bytes: &mut [u8]) {
        if !bytes.is_empty() {
            self.memory.subarray(address, address + bytes.len() as u32).copy_to(bytes);
        }
    }

    pub fn bytes(&self, addresses: Range<u32>) -> Vec<u8> {
        if addresses.is_empty() {
            return Vec::new();
        }
        self.memory.subarray(addresses.start, addresses.end).to_vec()
    }

    pub fn run(&mut self, module: &Module) -> Result<(), Mistake> {
        let place = match self.instances.iter().rposition(|(number, _)| *number == module.number) {
            Some(place) => place,
            None => self.instantiate(module).map_err(mistake_of)?,
        };
        self.instances[place].1.call0(&JsValue::UNDEFINED).map(drop).map_err(mistake_of)
    }

    fn instantiate(&mut self, module: &Module) -> Result<usize, JsValue> {
        let compiled = WebAssembly::Module::new(&Uint8Array::from(&module.bytes[..]))?;
        let instance = WebAssembly::Instance::new(&compiled, &self.imports)?;
        let entry = Reflect::get(&instance.exports(), &ENTRY.into())?;
        self.instances.push((module.number, entry.unchecked_into()));
        Ok(self.instances.len() - 1)
    }
}
