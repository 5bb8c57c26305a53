//! Messages on standard input and output, and which requests still await an answer.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gen_lsp_types::{MessageType, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, RequestId, Response, ResponseError};
use mlirkit::limits::MAX_FILE_BYTES;
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";
/// JSON's escapes make a text longer. A larger length can only be a mistake.
const LONGEST_MESSAGE: u64 = 4 * MAX_FILE_BYTES as u64;

pub type Answer<T = Value> = Result<T, ResponseError>;

pub fn failure(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}

/// The requests that are neither answered nor cancelled.
#[derive(Clone, Default)]
pub struct Pending(Arc<Mutex<HashSet<RequestId>>>);

impl Pending {
    fn ids(&self) -> MutexGuard<'_, HashSet<RequestId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn contains(&self, id: &RequestId) -> bool {
        self.ids().contains(id)
    }

    /// Only the first answer to a request is sent.
    pub fn answer(&self, id: RequestId, response_result: Answer) {
        if self.ids().remove(&id) {
            send(Response { id, response_result });
        }
    }
}

/// A client that has gone closes standard input too, which ends the server.
pub fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

pub fn notify<Kind: gen_lsp_types::Notification>(params: Kind::Params) {
    send(Notification::new(Kind::METHOD.into(), params));
}

pub fn warn_user(message: String) {
    notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Warning, message });
}

/// Reads on a thread of its own, so that a cancellation takes effect while the server is busy.
pub fn receive(pending: Pending) -> Receiver<Message> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(Some(body)) = read_body(&mut io::stdin().lock()) {
            match serde_json::from_str(&String::from_utf8_lossy(&body)) {
                Ok(Message::Notification(it)) if it.method == "$/cancelRequest" => {
                    if let Ok(id) = serde_json::from_value(it.params["id"].clone()) {
                        pending.answer(id, Err(failure(ErrorCode::RequestCanceled, "cancelled")));
                    }
                }
                Ok(message) => {
                    if let Message::Request(request) = &message {
                        pending.ids().insert(request.id.clone());
                    }
                    sender.send(message).ok();
                }
                Err(_) => refuse(&body),
            }
        }
    });
    receiver
}

/// Unlike `Message::read`, this finds the next message after a malformed header.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok().filter(|&it| it <= LONGEST_MESSAGE);
        } else if let Some(length) = length.filter(|_| header.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// Answers what is no message. Its id may be `null`, which `Response` cannot hold.
fn refuse(body: &[u8]) {
    let (id, error) = match serde_json::from_slice::<Value>(body) {
        Ok(json) => (
            json["id"].clone(),
            failure(ErrorCode::InvalidRequest, "this is no message of JSON-RPC"),
        ),
        Err(error) => {
            (Value::Null, failure(ErrorCode::ParseError, format!("this is not JSON: {error}")))
        }
    };
    let text = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())
        .and_then(|()| output.flush())
        .ok();
}
