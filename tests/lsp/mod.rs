//! The language server, as a process that a client talks to.

mod client;
mod features;
mod neovim;
mod projects;
mod protocol;

use serde_json::{Value, json};

use crate::support::{Project, mlirkit};
use client::Client;

fn start(capabilities: Value) -> Client {
    let mut client = Client::start(&mut mlirkit("lsp"));
    client.initialize(capabilities);
    client
}

fn uri(project: &Project, name: &str) -> String {
    url::Url::from_file_path(project.path(name)).unwrap().into()
}

impl Client {
    /// The response to `textDocument/METHOD` for the open document.
    fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        self.request(&format!("textDocument/{method}"), params)
    }

    fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.ask(method, params);
        response.get("result").unwrap_or_else(|| panic!("{method}: {response}")).clone()
    }
}

/// The position of an offset, in UTF-16.
fn position_in(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    client::position((text[..offset].matches('\n').count(), line.encode_utf16().count()))
}

fn bytes_of(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        (0..=text.len())
            .find(|&it| text.is_char_boundary(it) && position_in(text, it) == *position)
            .unwrap()
    };
    offset(&range["start"])..offset(&range["end"])
}

fn applied(text: &str, edits: &Value) -> String {
    let mut edits = Vec::from_iter(
        edits.as_array().unwrap().iter().map(|it| (bytes_of(text, &it["range"]), it)),
    );
    edits.sort_by_key(|(bytes, _)| std::cmp::Reverse(bytes.start));
    let mut text = text.to_owned();
    edits
        .into_iter()
        .for_each(|(bytes, edit)| text.replace_range(bytes, edit["newText"].as_str().unwrap()));
    text
}

/// One field of each item of a list, as text.
fn each<'a>(list: impl IntoIterator<Item = &'a Value>, field: &str) -> Vec<&'a str> {
    list.into_iter().map(|it| it[field].as_str().unwrap()).collect()
}
