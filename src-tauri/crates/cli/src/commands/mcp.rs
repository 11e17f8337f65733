//! `mcp`: a server on standard input and output with one tool.
//!
//! DSH asks nobody before a call, so the tool lifts no guard and deletes nothing.

use std::error::Error as StdError;
use std::path::PathBuf;

use dsh_vacuum_agent::{refusal, run_and_report};
use dsh_vacuum_engine::dsh::environment::Environment;
use dsh_vacuum_engine::dsh::home::Home;
use dsh_vacuum_engine::dsh::tool_row::{TOOL_NAME, ToolRow};
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::{Engine, Error};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations, object,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::json;

use crate::Context;
use crate::exit::{CommandResult, Exit};

const DESCRIPTION: &str = "Shrink the idle session logs of this DSH home by merging token-by-token streaming \
    fragments. No message is lost, and each original is kept as a backup. Sessions that are open or were \
    written recently are skipped, your own included. Returns a text report.";

/// The options of `mcp`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Print the row for DSH's patch file, and exit
    #[arg(long)]
    print_config: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let outcome = match arguments.print_config {
        true => print_config(context, &context.engine()?.home),
        false => {
            serve(Server { home: context.home.clone(), environment: context.environment.clone() })
        }
    };
    Ok(Exit::of(false, outcome.inspect_err(|error| eprintln!("dsh-vacuum: {error}")).is_err()))
}

fn print_config(context: &Context, home: &Home) -> Result<(), Box<dyn StdError>> {
    let row = ToolRow::new(home, &std::env::current_exe()?, context.console.language);
    row.yaml.lines().for_each(|line| context.console.say(line));
    context.console.emit(&row);
    Ok(())
}

fn serve(server: Server) -> Result<(), Box<dyn StdError>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            // DSH starts a server once just to ask what it speaks.
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            service => Ok(service?.waiting().await.map(drop)?),
        }
    })
}

/// It looks at the home only when called, so nothing there can delay or fail DSH's start.
struct Server {
    home: Option<PathBuf>,
    environment: Environment,
}

/// An unknown field is refused: ignoring `dry_run` would turn a preview into a real run.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ToolArguments {
    dry_run: Option<bool>,
}

impl Server {
    async fn clean(&self, dry_run: bool) -> Result<String, Error> {
        run_and_report(
            Engine::locate(self.home.as_deref(), &self.environment)?,
            Trigger::Tool,
            dry_run,
        )
        .await
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build()).with_server_info(
            Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")),
        )
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let dry_run =
            json!({ "type": "boolean", "description": "Only report what would be saved." });
        let schema = json!({ "type": "object", "properties": { "dryRun": dry_run }, "additionalProperties": false });
        let hints = ToolAnnotations::new().destructive(false).idempotent(true).open_world(false);
        Ok(ListToolsResult::with_all_items(vec![
            Tool::new(TOOL_NAME, DESCRIPTION, object(schema)).annotate(hints),
        ]))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if request.name != TOOL_NAME {
            return Err(ErrorData::invalid_params(format!("The only tool is {TOOL_NAME}."), None));
        }
        let text = |text: String| vec![ContentBlock::text(text)];
        let dry_run = match serde_json::from_value(request.arguments.unwrap_or_default().into()) {
            Ok(ToolArguments { dry_run }) => dry_run.unwrap_or(false),
            Err(error) => {
                return Ok(CallToolResult::error(text(format!(
                    "DSH Vacuum did nothing: {error}."
                )))
                .into());
            }
        };
        let result = match context.ct.run_until_cancelled(self.clean(dry_run)).await {
            Some(Ok(report)) => CallToolResult::success(text(report)),
            Some(Err(error @ (Error::Disabled | Error::Busy))) => {
                CallToolResult::success(text(refusal(&error)))
            }
            Some(Err(error)) => CallToolResult::error(text(refusal(&error))),
            None => CallToolResult::error(text("Cancelled.".into())),
        };
        Ok(result.into())
    }
}
