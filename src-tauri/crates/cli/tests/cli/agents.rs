//! `mcp` and `serve`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::user::{STREAMS, User, assert_says, files};

const CONFIG: &str = "dsh-session-vacuum/config.json";
const JOURNAL: &str = "logs/session-vacuum.jsonl";
const ROUTE: &str = "/api/local/session-vacuum/run";

/// Killed when dropped.
struct Server {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Server {
    fn start(user: &User, arguments: &[&str]) -> Self {
        let mut child =
            user.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn mcp(user: &User) -> Self {
        let mut server = Self::start(user, &["mcp"]);
        let client = json!({ "name": "test", "version": "1" });
        server.ask(
            "initialize",
            json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client }),
        );
        server
    }

    fn line(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        writeln!(self.child.stdin.as_ref().unwrap(), "{request}").unwrap();
        self.line()
    }

    fn clean(&mut self, arguments: Value) -> String {
        let answer =
            self.ask("tools/call", json!({ "name": "clean_session_logs", "arguments": arguments }));
        answer["result"]["content"][0]["text"].as_str().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_server_answers_at_once_without_a_home_and_ends_with_its_input() {
    let user = User::with(&[]);
    fs::remove_dir_all(user.home()).unwrap();
    let mut probed = Server::start(&user, &["mcp"]);
    assert_eq!(probed.ask("server/discover", json!({}))["id"], 1);
    let mut server = Server::mcp(&user);
    let tools = server.ask("tools/list", json!({}))["result"]["tools"].take();
    assert_eq!(tools.as_array().unwrap().len(), 1);
    assert!(tools[0]["inputSchema"]["properties"].as_object().unwrap().keys().eq(["dryRun"]));
    assert_says(&server.clean(json!({})), &["did nothing", "DSH_HOME"]);
    assert!(probed.child.wait().unwrap().success() && server.child.wait().unwrap().success());
}

#[test]
fn the_tool_obeys_every_setting_and_the_lock() {
    let user = User::with(&[STREAMS, "streams-long"]);
    let (mut server, before) = (Server::mcp(&user), files(&user.home().join("sessions")));
    assert_says(
        &server.clean(json!({ "dryRun": true })),
        &["DRY RUN", "wouldVacuum=2", "cannot be cleaned from inside"],
    );
    for wrong in [
        json!({ "dry_run": true }),
        json!({ "dryRun": "true" }),
        json!({ "ignoreRunningDsh": true }),
    ] {
        assert_says(&server.clean(wrong), &["did nothing"]);
    }
    let lock = File::create(user.write("dsh-session-vacuum/run.lock", "")).unwrap();
    lock.lock().unwrap();
    assert_says(&server.clean(json!({})), &["did nothing", "nother run"]);
    // A child that another test is starting shares the file. Wine fails this call, and needs none.
    let _ = lock.unlock();
    drop(lock);
    for (config, said) in [
        (r#"{"enabled":false}"#, "did nothing"),
        (r#"{"enabled":1}"#, "enabled cannot be 1"),
        (r#"{"dryRun":true,"liveWindowMs":0,"minChunkRows":0,"minRatio":0}"#, "DRY RUN"),
        (r#"{"liveWindowMs":86400000,"minChunkRows":0,"minRatio":0}"#, "recently-written: 2"),
        (r#"{"liveWindowMs":0,"minChunkRows":999999}"#, "belowThreshold=2"),
    ] {
        user.write(CONFIG, config);
        assert_says(&server.clean(json!({ "dryRun": false })), &[said]);
    }
    assert_eq!(files(&user.home().join("sessions")), before);

    user.write(CONFIG, r#"{"maxFilesPerRun":1,"liveWindowMs":0,"minChunkRows":0,"minRatio":0}"#);
    assert_says(
        &server.clean(json!({})),
        &["REAL RUN", "streams-long", "saved", "limit (maxFilesPerRun): 1"],
    );
    assert!(user.log("streams-long").with_added_extension("orig").exists());
    assert_says(&fs::read_to_string(user.home().join(JOURNAL)).unwrap(), &[r#""trigger":"tool""#]);
}

fn request(address: &str, method: &str, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!(
        "{method} {ROUTE} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}",
        body.len()
    );
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn the_route_only_previews_and_only_for_programs() {
    let user = User::with(&[STREAMS]);
    let before = files(&user.home().join("sessions"));
    let mut server = Server::start(&user, &["serve", "--port", "0", "--json"]);
    let url = server.line()["url"].as_str().unwrap().replace(ROUTE, "");
    let address = url.strip_prefix("http://").filter(|it| it.starts_with("127.0.0.1:")).unwrap();
    let local = format!("Host: {address}");
    for body in ["", "{}", "\u{feff}{\"dryRun\":true}\r\n"] {
        let parts =
            ["1.1 200", "text/plain; charset=utf-8", "no-store", "DRY RUN", "wouldVacuum=1"];
        assert_says(&request(address, "POST", &local, body), &parts);
    }
    for (status, method, headers, body) in [
        (403, "POST", local.as_str(), r#"{"dryRun":false}"#),
        (400, "POST", &local, "dryRun=true"),
        (400, "POST", &local, "null"),
        (400, "POST", &local, r#"{"dryRun":"false"}"#),
        (413, "POST", &local, &" ".repeat(65_537)),
        (405, "GET", &local, ""),
        (403, "POST", "Host: localhost\r\nOrigin: null", ""),
        (403, "POST", "Host: localhost.example", ""),
    ] {
        assert_says(&request(address, method, headers, body), &[&format!("1.1 {status}")]);
    }
    user.write(CONFIG, r#"{"enabled":false}"#);
    assert_says(&request(address, "POST", &local, ""), &["1.1 403", "did nothing"]);
    assert_eq!(files(&user.home().join("sessions")), before);
    let journal = fs::read_to_string(user.home().join(JOURNAL)).unwrap();
    assert_eq!(journal.matches(r#""trigger":"route""#).count(), 3);
}

#[test]
fn a_taken_port_is_named_and_journaled() {
    let (user, taken) = (User::with(&[]), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    assert_says(&user.run(&["serve", "--port", &port], 1), &[&port, "another port"]);
    assert_says(&fs::read_to_string(user.home().join(JOURNAL)).unwrap(), &["route-failed", ROUTE]);
}
