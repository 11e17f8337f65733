//! Whatever deletes or moves something is planned first. The question to the user names the plan's
//! items, and execution takes that plan and nothing more.

/// What an action would do to the disk as it was when the plan was made.
///
/// Each item is what the user sees. Its step holds the files' stamps, so that execution can pass
/// over an item that has changed since. An item that was refused has no step.
pub struct Plan<Item, Step> {
    entries: Vec<(Item, Option<Step>)>,
}

/// An item whose step frees or moves some bytes.
pub trait HasBytes {
    fn bytes(&self) -> u64;
}

impl<Item, Step> Plan<Item, Step> {
    /// Every item, including the refused ones.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.entries.iter().map(|(item, _)| item)
    }

    /// The items that execution would act on.
    pub fn planned(&self) -> impl Iterator<Item = &Item> {
        self.entries.iter().filter(|(_, step)| step.is_some()).map(|(item, _)| item)
    }

    pub fn count(&self) -> usize {
        self.planned().count()
    }

    /// Drops the items that the user has not agreed to.
    pub fn retain(&mut self, mut keep: impl FnMut(&Item) -> bool) {
        self.entries.retain(|(item, _)| keep(item));
    }

    pub(crate) fn into_entries(self) -> Vec<(Item, Option<Step>)> {
        self.entries
    }
}

impl<Item: HasBytes, Step> Plan<Item, Step> {
    /// The bytes of the items that execution would act on.
    pub fn bytes(&self) -> u64 {
        self.planned().map(HasBytes::bytes).sum()
    }
}

impl<Item, Step> FromIterator<(Item, Option<Step>)> for Plan<Item, Step> {
    fn from_iter<I: IntoIterator<Item = (Item, Option<Step>)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect() }
    }
}
