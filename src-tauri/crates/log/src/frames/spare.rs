//! Hands zstd's contexts on from one log to the next. They are megabytes each, and faulting in
//! fresh ones cost a tenth of the time on a home of small logs. They go when their thread ends.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

pub(super) type Spares<T> = RefCell<Vec<T>>;

/// Goes back to its thread's spares when dropped.
pub(super) struct Borrowed<T: 'static> {
    value: Option<T>,
    spares: &'static LocalKey<Spares<T>>,
}

impl<T: Default> Borrowed<T> {
    /// It may be in any state that its last user left.
    pub fn from(spares: &'static LocalKey<Spares<T>>) -> Self {
        Self { value: Some(spares.with_borrow_mut(Vec::pop).unwrap_or_default()), spares }
    }
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("only dropping takes the value")
    }
}

impl<T> DerefMut for Borrowed<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("only dropping takes the value")
    }
}

impl<T> Drop for Borrowed<T> {
    fn drop(&mut self) {
        self.spares.with_borrow_mut(|spares| spares.extend(self.value.take()));
    }
}
