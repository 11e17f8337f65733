//! Reuses zstd's contexts from one log to the next. Each takes megabytes, and allocating new ones
//! would take a tenth of the time on a home of small logs. They are freed when their thread ends.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// The unused contexts of one thread.
pub(super) type ContextPool<T> = RefCell<Vec<T>>;

/// A context that returns to its thread's pool when dropped.
pub(super) struct Pooled<T: 'static> {
    value: Option<T>,
    pool: &'static LocalKey<ContextPool<T>>,
}

impl<T: Default> Pooled<T> {
    /// Takes a context from `pool`, or makes one. It is in the state that its last user left.
    pub fn from(pool: &'static LocalKey<ContextPool<T>>) -> Self {
        Self { value: Some(pool.with_borrow_mut(Vec::pop).unwrap_or_default()), pool }
    }
}

impl<T> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only dropping takes the value")
    }
}

impl<T> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("only dropping takes the value")
    }
}

impl<T> Drop for Pooled<T> {
    fn drop(&mut self) {
        self.pool.with_borrow_mut(|pool| pool.extend(self.value.take()));
    }
}
