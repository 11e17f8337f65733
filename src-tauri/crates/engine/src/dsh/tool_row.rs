//! The patch row with which DSH mounts our MCP server.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use super::home::Home;
use super::patches::PATCH_FILE;
use crate::support::text::{Language, printable};

pub const TOOL_NAME: &str = "clean_session_logs";
const SERVER_NAME: &str = "vacuum";

/// The text that a user adds to a patch file, and where it goes.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ToolRow {
    /// The patch file that applies to every profile.
    pub file: String,
    /// What DSH's agent calls the tool.
    pub tool: String,
    /// The row, under comments that say where it goes and what it does.
    pub yaml: String,
}

impl ToolRow {
    /// `program` is the full path of `dsh-vacuum`.
    pub fn new(home: &Home, program: &Path, language: Language) -> Self {
        let file = home.root().join(PATCH_FILE).display().to_string();
        let tool = format!("mcp__{SERVER_NAME}__{TOOL_NAME}");
        let advice = rust_i18n::t!(
            "tool-row",
            locale = language.tag(),
            file = printable(&file),
            tool = tool
        );
        let comments: String = advice.lines().map(|line| format!("# {line}\n")).collect();
        // A JSON string is a YAML string too, whatever the path holds.
        let command = serde_json::Value::from(dunce::simplified(program).to_string_lossy());
        let yaml = format!(
            "{comments}- insert:
    - id: mcp-{SERVER_NAME}
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: {SERVER_NAME}
        transport: stdio
        command: {command}
        args: [mcp]
        toolCallTimeoutMs: 600000
        env:
          DSH_HOME: !!js dshHomePath()
"
        );
        Self { file, tool, yaml }
    }
}
