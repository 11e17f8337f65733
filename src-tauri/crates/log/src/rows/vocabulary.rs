//! The event types that released DSH builds write.

/// The keys that `data` may have in a v0 or v1 event, separated by spaces. `None` for a plugin's type.
pub(crate) fn data_keys(kind: &[u8]) -> Option<&'static str> {
    Some(match kind {
        b"agent-preset/selected" => "agentPreset",
        b"agent/inbox/spliced" => "target start inserted removedCount outcome",
        b"approval/asked" => "id toolName callId reason",
        b"approval/decided" => "id outcome",
        b"approval/policy" => "policy source",
        b"assistant/chunk" => "turn step chunk",
        b"assistant/message" => "turn step message usage interrupted",
        b"command/done" => "commandId kind text sourceEventSeq",
        b"command/run" => "commandId name source args",
        b"compaction/end" => "compactionId turn sourceCommandId error",
        b"compaction/prune" => "shadowedRange shadowedSeqs shadowedTokenCount",
        b"compaction/start" => "compactionId turn sourceCommandId",
        b"compaction/summary" => {
            "compactionId summary shadowedRange shadowedSeqs shadowedTokenCount provider model sourceCommandId maxTokens usage rawOutput llmStreamCall"
        }
        b"feedback/record" => "text",
        b"goal/change" => {
            "kind version operation goal roundsStarted createdAt updatedAt cleared clearedAt"
        }
        b"hook/invoked" => "turn point dialect handlerId matcher",
        b"hook/result" => "turn point handlerId decision durationMs exitCode stderrSummary",
        b"llm/retry" => {
            "retryId turn step provider mode policyKey retry delayMs failure maxRetries"
        }
        b"llm/retry-started" => "retryId turn step retry",
        b"model/selection" => "provider model reasoningEffort",
        b"permission/preset" => "preset",
        b"plan/mode" => "active",
        b"request/context" => "provider model contextWindow",
        b"request/header" => "header reason startsSeries",
        b"sandbox/mode" => "mode source",
        b"schedule/change" => "version operation schedule id acceptedAt",
        b"session-log-deepseek/delivery-accepted" => "sessionId throughSeq",
        b"session/end-seed" => "",
        b"session/title" => "title messageSeqs source",
        b"session/title-llm-request" => "titleProvider messageSeqs route system messages maxTokens",
        b"step/end" => "turn step",
        b"step/start" => "turn step",
        b"subagent/descriptor" => {
            "mode version provider label agentProvider agentModel agentReasoningEffort persona toolFilter"
        }
        b"subagent/model-selection-policy" => "allowedModels",
        b"team/member" => "version teamId member",
        b"team/message/delivered" => "version teamId messageId targetId",
        b"team/message/queued" => "version teamId message",
        b"team/task" => "version teamId task",
        b"todo/write" => "todos",
        b"tool-workflow/agent-end" => "runId seq outcome",
        b"tool-workflow/agent-start" => "runId seq label childId phase",
        b"tool-workflow/run-end" => "runId stopReason",
        b"tool-workflow/run-start" => "runId name",
        b"tool/call" => "turn step callId name arguments",
        b"tool/code-dispatch" => "rootCallId parentCallId subCallId name arguments isError content",
        b"tool/code-dispatch-start" => "rootCallId parentCallId subCallId name arguments",
        b"tool/result" => "turn step message error meta",
        b"turn/end" => "turn reason",
        b"turn/start" => "turn",
        b"user/message" => "role id content source",
        b"web/deepseek-search-llm-request" => "endpoint apiVersion body",
        _ => return None,
    })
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

/// Types that v2 and v3 added.
pub(crate) fn came_with_streams(kind: &[u8]) -> bool {
    matches!(
        kind,
        b"assistant/attempt"
            | b"deliverables/presented"
            | b"feedback/message-delete"
            | b"feedback/message-put"
            | b"image/offload"
            | b"subagent/catalog"
            | b"system/message"
            | b"tool/ptc-dispatch"
            | b"tool/ptc-dispatch-start"
            | b"workspace/changes"
    )
}
