//! Content that makes every request fail: half a character, a missing image, a block without a type.

use super::reply::{Block, Reply};
use super::report::{EntryId, Report};
use super::{Cause, Effect, Issue};
use crate::NEWEST_FORMAT;
use crate::edit::{Change, Fix};
use crate::json::{Value, surrogate_escapes, surrogate_escapes_in};
use crate::obstacle::excerpt;
use crate::rows::Event;

const REPLACEMENT_CHARACTER: &str = "\u{fffd}";
const IMAGE_NOTE: &str = r#"{"type":"text","text":"[An image was here. Its file is missing.]"}"#;

/// Checks a message. Returns the entry for its lone surrogates, if it has any.
pub(super) fn check(event: &Event, reply: Option<&Reply>, report: &mut Report) -> Option<EntryId> {
    let content = event.is_surface().then(|| event.message()?.get("content"))??;
    if report.version == NEWEST_FORMAT && content.items().any(|block| block.get("type").is_none()) {
        add(Cause::MissingKey, b"type", None, report);
    }
    if event.kind != b"assistant/message" {
        note_images(content, report);
    }
    surrogate_escapes(content).find(|it| it.is_lone)?;
    let id = add(Cause::LoneSurrogate, event.kind, Some(Fix::ReplaceSurrogate), report);
    replace_surrogates(id, content, report);
    for block in reply.into_iter().flat_map(|reply| reply.blocks_of(event)) {
        replace_in_fragments(id, block, report);
    }
    Some(id)
}

pub(super) fn replace_surrogates(id: EntryId, value: Value, report: &mut Report) {
    for escape in surrogate_escapes(value).filter(|it| it.is_lone) {
        report.edit(id, Change::Replace { span: escape.span, text: REPLACEMENT_CHARACTER.into() });
    }
}

/// The fragments must still add up to the message. A pair may be split between two deltas.
fn replace_in_fragments(id: EntryId, block: &Block, report: &mut Report) {
    let in_deltas = surrogate_escapes_in(&block.text).zip(&block.surrogates);
    let lone = in_deltas.filter(|(escape, _)| escape.is_lone).map(|(_, site)| site);
    for site in lone.chain(&block.lone_surrogates_in_end) {
        let change =
            Change::Replace { span: site.span.clone(), text: REPLACEMENT_CHARACTER.into() };
        report.edit_at(id, site.seq, change);
    }
}

fn note_images(content: Value, report: &mut Report) {
    for block in content.items() {
        match block.get("type").and_then(Value::string) {
            Some(b"tool-result") => {
                block.get("content").into_iter().for_each(|it| note_images(it, report))
            }
            Some(b"image") => {
                let Some(name) =
                    block.get("attachment").and_then(|it| it.get("attachmentId")?.string())
                else {
                    continue;
                };
                let id = add(Cause::MissingImage, name, Some(Fix::ReplaceImage), report);
                report.edit(id, Change::replace(block, IMAGE_NOTE));
            }
            _ => {}
        }
    }
}

fn add(cause: Cause, name: &[u8], fix: Option<Fix>, report: &mut Report) -> EntryId {
    let issue = Issue {
        cause,
        effect: Effect::Unknown,
        row: report.row,
        name: excerpt(name),
        count: 1,
        fix,
    };
    report.add_while_sent(report.seq, issue)
}
