//! The HTTP route. It can only preview, and only for programs on this machine.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::IntoResponse;
use axum::routing::post;
use dsh_vacuum_engine::outcome::Trigger;
use dsh_vacuum_engine::support::text::{Explain, Explanation, Language, explain_variant};
use dsh_vacuum_engine::{Engine, Error};
use serde::Serialize;
use serde_json::{Map, Value, json};
use tokio::sync::oneshot;

use crate::{refusal, run_and_report};

pub const ROUTE_PATH: &str = "/api/local/session-vacuum/run";
const LARGEST_BODY: usize = 64 << 10;

/// Serves on a thread of its own until it is dropped.
pub struct Route {
    address: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

/// Why the route could not start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub enum RouteError {
    RouteFailed { port: u16, error: String },
}

impl Explain for RouteError {
    fn explain(&self, language: Language) -> Explanation {
        explain_variant("route", self, language)
    }
}

impl Route {
    /// Port 0 takes any that is free. A failure is also written to the journal.
    pub fn start(engine: Engine, port: u16) -> Result<Self, RouteError> {
        Self::listen(engine.clone(), port).map_err(|error| {
            let error = error.to_string();
            let entry =
                json!({ "mark": "route-failed", "path": ROUTE_PATH, "port": port, "error": error });
            // The caller hears of the failure even if the journal cannot be written.
            let _ = engine.write_to_journal(entry);
            RouteError::RouteFailed { port, error }
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}{ROUTE_PATH}", self.address)
    }

    fn listen(engine: Engine, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        // One preview at a time, so that a busy script cannot multiply our memory.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(1)
            .enable_all()
            .build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let wrong_method = async || (StatusCode::METHOD_NOT_ALLOWED, "Use POST.\n");
        let router =
            Router::new().route(ROUTE_PATH, post(answer).fallback(wrong_method)).with_state(engine);
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || {
            runtime.spawn(axum::serve(listener, router).into_future());
            let _ = runtime.block_on(stopped);
        })?;
        Ok(Self { address, stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Route {
    /// Returns once the port is free. A preview in progress is cancelled.
    fn drop(&mut self) {
        drop(self.stop.take());
        self.thread.take().map(JoinHandle::join);
    }
}

type Refusal = (StatusCode, String);

async fn answer(State(engine): State<Engine>, headers: HeaderMap, body: Body) -> impl IntoResponse {
    (
        [(CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")],
        preview(engine, &headers, body).await,
    )
}

async fn preview(engine: Engine, headers: &HeaderMap, body: Body) -> Result<String, Refusal> {
    let refuse = |status, text: &str| (status, format!("{text}\n"));
    // A page can reach loopback directly, or through a name of its own that resolves to it.
    if headers.contains_key(ORIGIN) || !headers.get_all(HOST).iter().all(is_loopback) {
        return Err(refuse(
            StatusCode::FORBIDDEN,
            "Web pages may not use this route. Call 127.0.0.1 with no Origin.",
        ));
    }
    let too_large =
        |_| refuse(StatusCode::PAYLOAD_TOO_LARGE, "The body is larger than 64 KiB. Send none.");
    match asks_for_preview(&to_bytes(body, LARGEST_BODY).await.map_err(too_large)?) {
        None => Err(refuse(
            StatusCode::BAD_REQUEST,
            r#"The body must be empty, {} or {"dryRun":true}."#,
        )),
        Some(false) => Err(refuse(
            StatusCode::FORBIDDEN,
            "This route only previews. To clean, run: dsh-vacuum clean",
        )),
        Some(true) => {
            run_and_report(engine, Trigger::Route, true).await.map_err(|error| match error {
                Error::Disabled => (StatusCode::FORBIDDEN, refusal(&error)),
                _ => (StatusCode::INTERNAL_SERVER_ERROR, refusal(&error)),
            })
        }
    }
}

fn is_loopback(host: &HeaderValue) -> bool {
    let is_ours = |name: &str| {
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| is_ours(authority.host()))
}

/// `None` if the body is no JSON object, or its `dryRun` no boolean.
fn asks_for_preview(body: &[u8]) -> Option<bool> {
    let text = encoding_rs::UTF_8.decode(body).0;
    if text.trim().is_empty() {
        return Some(true);
    }
    serde_json::from_str::<Map<String, Value>>(&text)
        .ok()?
        .get("dryRun")
        .map_or(Some(true), Value::as_bool)
}
