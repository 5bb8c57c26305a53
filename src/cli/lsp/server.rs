//! The server's state, and what each message does to it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use gen_lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams, Uri};
use lsp_server::{ErrorCode, Message, Notification, Request};
use mlirkit::{Code, Diagnostic, Span};
use serde_json::Value;

use super::capabilities::{Client, negotiate};
use super::diagnostics;
use super::file::OpenFile;
use super::project::Projects;
use super::requests::{self, Workers, catch_bug};
use super::transport::{self, Answer, Pending, failure};
use crate::arguments::LspArguments;

/// How often settings and grammars are looked at. Not every editor can watch files for a server.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

struct Server<'a> {
    /// `None` until `initialize`.
    client: Option<Arc<Client>>,
    is_shut_down: bool,
    files: HashMap<Uri, OpenFile>,
    projects: Projects<'a>,
    last_poll: Instant,
    /// How many requests the server has sent.
    sent: i32,
    pending: Pending,
    workers: Workers,
}

/// Runs until the client says `exit` or goes. Returns whether it asked for a `shutdown` first.
pub fn serve(arguments: &LspArguments) -> bool {
    let pending = Pending::default();
    let messages = transport::receive(pending.clone());
    let mut server = Server {
        client: None,
        is_shut_down: false,
        files: HashMap::new(),
        projects: Projects::new(arguments),
        last_poll: Instant::now(),
        sent: 0,
        workers: Workers::new(&pending),
        pending,
    };
    loop {
        // Changes that have piled up are analysed together.
        let message = messages.try_recv().or_else(|_| {
            server.catch_up();
            messages.recv_timeout(POLL_INTERVAL)
        });
        match message {
            Ok(Message::Notification(it)) if it.method == "exit" => break,
            Ok(Message::Notification(it)) => server.notification(it),
            Ok(Message::Request(it)) => server.request(it),
            Ok(Message::Response(_)) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    server.workers.finish();
    server.is_shut_down
}

impl Server<'_> {
    fn request(&mut self, request: Request) {
        let id = request.id.clone();
        if let Some(answer) = self.answer(request).transpose() {
            self.pending.answer(id, answer);
        }
    }

    /// `None` if a worker will answer, or if the request is cancelled.
    fn answer(&mut self, request: Request) -> Answer<Option<Value>> {
        let client = match (request.method.as_str(), self.client.clone()) {
            _ if self.is_shut_down => {
                return Err(failure(ErrorCode::InvalidRequest, "the server is shut down"));
            }
            ("initialize", None) => {
                let (client, result) = negotiate(&request.params);
                self.client = Some(client.into());
                return Ok(Some(result));
            }
            (_, None) => {
                return Err(failure(
                    ErrorCode::ServerNotInitialized,
                    "`initialize` must come first",
                ));
            }
            ("initialize", _) => {
                return Err(failure(ErrorCode::InvalidRequest, "`initialize` came twice"));
            }
            ("shutdown", _) => {
                self.catch_up();
                self.is_shut_down = true;
                return Ok(Some(Value::Null));
            }
            (_, Some(client)) => client,
        };
        let unknown = || {
            failure(ErrorCode::MethodNotFound, format!("there is no method `{}`", request.method))
        };
        let handler = requests::handler(&request.method).ok_or_else(unknown)?;
        let file = uri_in(&request.params).and_then(|uri| self.files.get_mut(&uri));
        let file =
            file.ok_or_else(|| failure(ErrorCode::InvalidParams, "this names no open document"))?;
        if self.pending.contains(&request.id) {
            update(file);
            self.workers.start(handler, request, file.clone(), client);
        }
        Ok(None)
    }

    fn notification(&mut self, Notification { method, params }: Notification) {
        let Some(client) = self.client.clone().filter(|_| !self.is_shut_down) else { return };
        let uri = uri_in(&params);
        let done = match method.as_str() {
            "textDocument/didOpen" => {
                serde_json::from_value(params).map(|it| self.open(it, &client))
            }
            "textDocument/didChange" => serde_json::from_value(params).map(|it| self.change(it)),
            "textDocument/didClose" => return self.close(uri),
            "textDocument/didSave"
            | "workspace/didChangeWatchedFiles"
            | "workspace/didChangeConfiguration" => {
                return self.reload();
            }
            _ => return,
        };
        if let Err(error) = done {
            // The two texts now differ, so an edit from the server could damage the user's.
            transport::warn_user(format!("`{method}` is malformed: {error}. Open the file again."));
            self.close(uri);
        }
    }

    fn open(&mut self, params: DidOpenTextDocumentParams, client: &Client) {
        let file = OpenFile::new(params.text_document, client, &mut self.projects);
        self.files.insert(file.uri.clone(), file);
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        if let Some(file) = self.files.get_mut(&params.text_document.text_document_identifier.uri) {
            params.content_changes.into_iter().for_each(|change| file.text.apply(change));
            file.version = params.text_document.version;
            file.mark_stale();
        }
    }

    fn close(&mut self, uri: Option<Uri>) {
        if let Some(mut file) = uri.and_then(|uri| self.files.remove(&uri)) {
            file.mark_stale();
            file.diagnostics = Arc::default();
            diagnostics::publish(&file);
        }
    }

    /// Gives each file whose settings or grammars have changed its new project.
    fn reload(&mut self) {
        self.last_poll = Instant::now();
        let (Some(client), mut has_changed) = (&self.client, false) else { return };
        for file in self.files.values_mut() {
            has_changed |= file.reload(client, &mut self.projects);
        }
        for &method in client.refreshes.iter().filter(|_| has_changed) {
            self.sent += 1;
            transport::send(Request::new(self.sent.into(), method.into(), ()));
        }
    }

    fn catch_up(&mut self) {
        if self.last_poll.elapsed() >= POLL_INTERVAL && !self.is_shut_down {
            self.reload();
        }
        self.files.values_mut().for_each(update);
    }
}

fn uri_in(params: &Value) -> Option<Uri> {
    params["textDocument"]["uri"].as_str().map(Uri::from)
}

fn update(file: &mut OpenFile) {
    if file.is_stale() {
        if let Err(message) = catch_bug(|| file.analyse()) {
            file.diagnostics = [Diagnostic::new(Code::Internal, Span::new(0..0), message)].into();
        }
        diagnostics::publish(file);
    }
}
