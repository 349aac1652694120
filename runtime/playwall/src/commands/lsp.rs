//! `lsp`: the Language Server Protocol on standard input and output.

mod document;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::json;

use self::document::Document;

/// Serves one editor, until it says to stop.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let served = handle_messages(connection);
    let ended = if served.is_ok() {
        threads.join().map_err(Into::into)
    } else {
        served
    };
    ended.map_err(|cause| {
        anyhow!("the editor's messages broke off ({cause}); `lsp` is for an editor to start")
    })
}

fn handle_messages(connection: Connection) -> Result<()> {
    let (id, client) = connection.initialize_start()?;
    let takes_snippets =
        client.pointer("/capabilities/textDocument/completion/completionItem/snippetSupport");
    let mut server = Server {
        documents: BTreeMap::new(),
        takes_snippets: takes_snippets == Some(&json!(true)),
    };
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": ["\"", "("] },
        "hoverProvider": true,
        "definitionProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentFormattingProvider": true,
        "codeActionProvider": true,
    });
    let about = json!({ "name": "playwall", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(
        id,
        json!({ "capabilities": capabilities, "serverInfo": about }),
    )?;
    for message in &connection.receiver {
        let reply: Option<Message> = match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => Some(server.answer(request).into()),
            Message::Notification(notification) => {
                server.update_document(&notification).map(Into::into)
            }
            Message::Response(_) => None,
        };
        if let Some(reply) = reply {
            connection.sender.send(reply)?;
        }
    }
    Ok(())
}

struct Server {
    /// The open documents, by URI.
    documents: BTreeMap<String, Document>,
    /// Whether the editor understands completions with blanks to fill in.
    takes_snippets: bool,
}

impl Server {
    /// Opens, changes or closes a document, and returns the notification that lists its problems.
    fn update_document(&mut self, notification: &Notification) -> Option<Notification> {
        let Notification { method, params } = notification;
        let uri = params["textDocument"]["uri"].as_str()?;
        let before = self.documents.remove(uri);
        let document = match method.strip_prefix("textDocument/").unwrap_or_default() {
            "didOpen" => {
                let text = params["textDocument"]["text"].as_str()?;
                Some(Document::open(uri, text))
            }
            "didChange" => {
                let changes = params["contentChanges"].as_array();
                Some(before?.changed(changes.map_or(&[], Vec::as_slice)))
            }
            // Opening the document again reads the files beside it afresh.
            "didSave" => Some(Document::open(uri, before?.text())),
            "didClose" => None,
            _ => before,
        };
        let mut problems = Vec::new();
        if let Some(document) = document {
            problems = document.problems();
            self.documents.insert(uri.to_owned(), document);
        }
        Some(Notification::new(
            "textDocument/publishDiagnostics".into(),
            json!({ "uri": uri, "diagnostics": problems }),
        ))
    }

    /// Answers a request. The answer is null if it is about a document that is not open.
    fn answer(&self, request: Request) -> Response {
        let Request { id, method, params } = request;
        let uri = params["textDocument"]["uri"].as_str();
        let document = uri.and_then(|uri| self.documents.get(uri));
        let position = &params["position"];
        let answer = match method.as_str() {
            "textDocument/completion" => {
                document.map(|document| document.complete(position, self.takes_snippets))
            }
            "textDocument/hover" => document.and_then(|document| document.hover(position)),
            "textDocument/definition" => {
                document.and_then(|document| document.definition(position))
            }
            "textDocument/prepareRename" => {
                document.and_then(|document| document.name_at(position))
            }
            "textDocument/rename" => {
                let new_name = &params["newName"];
                match document.map(|document| document.rename(position, new_name)) {
                    Some(Ok(edit)) => Some(edit),
                    Some(Err(problem)) => {
                        return Response::new_err(id, ErrorCode::RequestFailed as i32, problem);
                    }
                    None => None,
                }
            }
            "textDocument/formatting" => document.and_then(Document::format),
            "textDocument/codeAction" => document.map(|document| document.fixes(&params["range"])),
            _ => {
                let problem = format!("there is no {method}");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, problem);
            }
        };
        Response::new_ok(id, answer)
    }
}
