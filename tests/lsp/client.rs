//! A client of any language server. The benchmark uses it too.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub server: Child,
    incoming: Receiver<Value>,
    /// The messages that came while another was awaited.
    pub passed: VecDeque<Value>,
    /// The document that was opened last.
    pub uri: String,
    /// The last id of a request or version of a document.
    counter: u64,
}

pub fn position((line, character): (usize, usize)) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"start": position(start), "end": position(end)})
}

fn read_message(input: &mut impl BufRead) -> Option<Value> {
    let mut length = 0;
    for line in input.lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        length = line.strip_prefix("Content-Length: ").map_or(length, |it| it.parse().unwrap());
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    (length > 0).then(|| serde_json::from_slice(&body).unwrap())
}

impl Client {
    pub fn start(command: &mut Command) -> Client {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, incoming)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        Client { server, incoming, passed: VecDeque::new(), uri: String::new(), counter: 0 }
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, capabilities: Value) -> Value {
        let answer =
            self.request("initialize", json!({"capabilities": capabilities, "rootUri": null}));
        self.notify("initialized", json!({}));
        answer["result"]["capabilities"].clone()
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Returns the request's id.
    pub fn send_request(&mut self, method: &str, params: Value) -> u64 {
        self.counter += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.counter, "method": method, "params": params});
        self.send_body(&request.to_string());
        self.counter
    }

    /// Returns the whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.wait_for(|it| it["id"] == id && it["method"].is_null())
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.passed.iter().position(&is_wanted) {
                return self.passed.remove(index).unwrap();
            }
            let message = self.incoming.recv_timeout(PATIENCE);
            let message =
                message.unwrap_or_else(|error| panic!("{error}, after {:?}", self.passed));
            self.passed.push_back(message);
        }
    }

    /// The next that are published for the open document.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        let uri = self.uri.clone();
        let is_wanted = |it: &Value| {
            it["method"] == "textDocument/publishDiagnostics" && it["params"]["uri"] == *uri
        };
        self.wait_for(is_wanted)["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Returns the diagnostics, as `change` does.
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.uri = uri.into();
        let item = json!({"uri": uri, "languageId": "mlir", "version": self.counter, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        self.diagnostics()
    }

    pub fn change(&mut self, changes: Value) -> Vec<Value> {
        self.counter += 1;
        let document = json!({"uri": self.uri, "version": self.counter});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
        self.diagnostics()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}
