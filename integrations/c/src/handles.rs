//! The tables that handles point into. A slot's generation changes when it is freed, so an old handle finds nothing.

use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::result::{CbResult, Fault, Result};

/// An index and a generation.
pub(crate) type Handle = (u32, u32);

/// Each object has a lock of its own, so that the table is held only while one is looked up.
pub(crate) struct Table<T> {
    noun: &'static str,
    slots: LazyLock<RwLock<SlotMap<DefaultKey, Arc<Mutex<T>>>>>,
}

impl<T> Table<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, slots: LazyLock::new(RwLock::default) }
    }

    pub fn insert(&self, object: T) -> Handle {
        let key = self.slots.write().unwrap_or_else(PoisonError::into_inner).insert(Arc::new(Mutex::new(object)));
        let bits = key.data().as_ffi();
        (bits as u32, (bits >> 32) as u32)
    }

    pub fn with<U>(&self, handle: Handle, call: impl FnOnce(&mut T) -> Result<U>) -> Result<U> {
        let object = self.slots.read().unwrap_or_else(PoisonError::into_inner).get(self.key(handle)?).cloned();
        let object = object.ok_or_else(|| self.stale(handle))?;
        let broken = |_| CbResult::Panic.because(format!("an earlier fault broke this {}: destroy it", self.noun));
        call(&mut *object.lock().map_err(broken)?)
    }

    /// If another thread is in a call on the object, it is dropped when that ends.
    pub fn remove(&self, handle: Handle) -> Result {
        let object = self.slots.write().unwrap_or_else(PoisonError::into_inner).remove(self.key(handle)?);
        object.map(drop).ok_or_else(|| self.stale(handle))
    }

    fn key(&self, handle @ (index, generation): Handle) -> Result<DefaultKey> {
        let bits = u64::from(generation) << 32 | u64::from(index);
        // `from_ffi` makes any generation into one that could be in use.
        let key = KeyData::from_ffi(bits);
        if key.as_ffi() == bits { Ok(key.into()) } else { Err(self.stale(handle)) }
    }

    fn stale(&self, (_, generation): Handle) -> Fault {
        let cause = if generation == 0 { "is zero" } else { "is stale: it has been destroyed" };
        CbResult::Stale.because(format!("the {}'s handle {cause}", self.noun))
    }
}
