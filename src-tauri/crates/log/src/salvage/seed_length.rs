//! Finds the `seedLength` of a fork that the old plugin cleaned without correcting it.

use super::Contents;

impl Contents {
    /// The right `seedLength`, if a cleaner dropped the fragments of `backup` and left the old one.
    pub fn corrected_seed_length(&self, backup: &Self) -> Option<u64> {
        let stale = self.header.as_ref()?.seed_length?;
        if backup.header.as_ref()?.seed_length != Some(stale) || !self.is_same_session(backup) {
            return None;
        }
        // Our inherited events are those that lay before the old `seedLength` in the backup.
        let mut theirs = backup.events.iter();
        let matches = self.events.iter().map_while(|ours| theirs.find(|it| it.is_like(ours)));
        let length = matches.take_while(|event| event.seq < stale).count();

        let has_no_fragments = self.events[..length].last()?.seq + 1 == length as u64;
        let lost_fragments = backup.events.get(length - 1)?.seq >= length as u64;
        (has_no_fragments && lost_fragments).then_some(length as u64)
    }
}
