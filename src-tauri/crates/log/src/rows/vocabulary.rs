//! The event types and message sources that released DSH builds write.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Event types, separated by spaces, and the formats that have them.
const TYPES: [(RangeInclusive<u32>, &str); 6] = [
    (
        0..=4,
        "agent-preset/selected agent/inbox/spliced approval/asked approval/decided approval/policy \
         assistant/message command/done command/run compaction/end compaction/prune \
         compaction/start compaction/summary feedback/record goal/change hook/invoked hook/result \
         llm/retry llm/retry-started model/selection permission/preset plan/mode request/context \
         request/header sandbox/mode schedule/change session-log-deepseek/delivery-accepted \
         session/end-seed session/title session/title-llm-request step/end step/start \
         subagent/descriptor subagent/model-selection-policy team/member team/message/delivered \
         team/message/queued team/task todo/write tool-workflow/agent-end \
         tool-workflow/agent-start tool-workflow/run-end tool-workflow/run-start tool/call \
         tool/result turn/end turn/start user/message web/deepseek-search-llm-request",
    ),
    (0..=1, "assistant/chunk"),
    (0..=2, "tool/code-dispatch tool/code-dispatch-start"),
    (2..=4, "assistant/attempt feedback/message-delete feedback/message-put"),
    (
        3..=4,
        "deliverables/presented image/offload subagent/catalog system/message tool/ptc-dispatch \
         tool/ptc-dispatch-start workspace/changes",
    ),
    (4..=4, "developer/message job/registered job/settled working-directory/change"),
];

/// The kinds of message source that the upgrade to v3 accepts.
const SOURCE_KINDS: &str = "user plugin model tool agent-instructions session-reference \
    team-message goal skill-invocation skill-catalog coordinator subagent-report \
    subagent-settled webhook agent-message";

static FORMATS: LazyLock<BTreeMap<&[u8], RangeInclusive<u32>>> = LazyLock::new(|| {
    let each = |(formats, names): (RangeInclusive<u32>, &'static str)| {
        names.split(' ').map(move |name| (name.as_bytes(), formats.clone()))
    };
    TYPES.into_iter().flat_map(each).collect()
});

pub(crate) fn is_known(kind: &[u8], version: u32) -> bool {
    FORMATS.get(kind).is_some_and(|formats| formats.contains(&version))
}

/// Whether no format has this type.
pub(crate) fn is_plugins(kind: &[u8]) -> bool {
    !FORMATS.contains_key(kind)
}

/// Whether it is no type of DSH's, but begins like one. A newer DSH may have added it.
pub(crate) fn is_in_dsh_namespace(kind: &[u8]) -> bool {
    let namespace = memchr::memchr(b'/', kind).map(|slash| &kind[..=slash]);
    is_plugins(kind)
        && namespace.is_some_and(|it| FORMATS.keys().any(|known| known.starts_with(it)))
}

/// Types from before the first release, which DSH still converts when it upgrades a log.
pub(crate) fn is_prerelease(kind: &[u8]) -> bool {
    matches!(
        kind,
        b"steering/message"
            | b"compact/start"
            | b"compact/summary"
            | b"compact/end"
            | b"compact/prune"
    )
}

/// Types from before the first release that DSH refuses by name.
pub(crate) fn is_retired(kind: &[u8]) -> bool {
    matches!(kind, b"request/header-delta" | b"mode/set")
}

pub(crate) fn is_source_kind(kind: &[u8]) -> bool {
    SOURCE_KINDS.split(' ').any(|it| it.as_bytes() == kind)
}
