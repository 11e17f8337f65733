//! The error result that answers a tool call which never got one.

use crate::rows::Step;

/// DSH accepts a result for a call that never started only with exactly this text.
pub(crate) const NOT_STARTED_TEXT: &str = "The tool call was interrupted before the Harness recorded it as started. Retry it if it is still needed.";

const OUTCOME_UNKNOWN_TEXT: &str = "The tool call started, but no result was recorded, so its outcome is unknown. If it may have changed something, check that before you retry it.";

/// A `tool/result` event to insert, in the form that DSH itself writes after a crash.
pub(crate) struct MissingResult<'a> {
    pub seq: u64,
    pub time: i64,
    pub step: Step,
    /// The raw body of the string.
    pub call_id: &'a [u8],
    /// The seq of its `tool/call`, if there is one.
    pub started_at: Option<u64>,
    /// Makes the id of the message unique.
    pub number: u64,
}

impl MissingResult<'_> {
    pub fn line(&self, version: u32) -> Vec<u8> {
        let Self { seq, time, step: Step { turn, step }, number, .. } = self;
        let call_id = String::from_utf8_lossy(self.call_id);
        let (text, error, citation) = match self.started_at {
            Some(call) => (
                OUTCOME_UNKNOWN_TEXT,
                r#"{"name":"ToolOutcomeUnknownError","code":"TOOL_OUTCOME_UNKNOWN"}"#,
                format!(r#","sourceEventSeqs":[{call}]"#),
            ),
            None => (
                NOT_STARTED_TEXT,
                r#"{"name":"ToolNotStartedError","code":"TOOL_NOT_STARTED"}"#,
                String::new(),
            ),
        };
        let result = format!(
            r#""toolCallId":"{call_id}","isError":true,"content":[{{"type":"text","text":"{text}"}}]"#
        );
        let body = match version {
            ..4 => format!(r#""role":"user","content":[{{"type":"tool-result",{result}}}]"#),
            _ => format!(r#""role":"tool",{result}"#),
        };
        let id = format!("interrupted-tool-result-{call_id}-{number}");
        let message =
            format!(r#"{{"id":"{id}","source":{{"kind":"tool","callId":"{call_id}"}},{body}}}"#);
        let data =
            format!(r#"{{"turn":{turn},"step":{step},"message":{message},"error":{error}}}"#);
        format!(r#"{{"type":"tool/result","seq":{seq},"time":{time},"data":{data},"surfaceOp":"append"{citation}}}"#).into()
    }
}
