//! `lsp`: the Language Server Protocol on standard input and output.

mod document;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use self::document::Document;

/// Serves one editor, until it says to stop.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let served = converse(connection);
    let ended = if served.is_ok() {
        threads.join().map_err(Into::into)
    } else {
        served
    };
    ended.map_err(|cause| {
        anyhow!("the editor's messages broke off ({cause}); `lsp` is for an editor to start")
    })
}

fn converse(connection: Connection) -> Result<()> {
    let (id, offer) = connection.initialize_start()?;
    let takes_snippets =
        offer.pointer("/capabilities/textDocument/completion/completionItem/snippetSupport");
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
        let reply = match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(request) => Some(server.answer(request).into()),
            Message::Notification(news) => server.hear(&news).map(Into::into),
            Message::Response(_) => None,
        };
        if let Some::<Message>(reply) = reply {
            connection.sender.send(reply)?;
        }
    }
    Ok(())
}

struct Server {
    documents: BTreeMap<String, Document>,
    takes_snippets: bool,
}

impl Server {
    /// Gives the problems of a document that has changed.
    fn hear(&mut self, Notification { method, params }: &Notification) -> Option<Notification> {
        let uri = params["textDocument"]["uri"].as_str()?;
        let before = self.documents.remove(uri);
        let document = match method.strip_prefix("textDocument/").unwrap_or_default() {
            "didOpen" => Some(Document::open(
                uri,
                params["textDocument"]["text"].as_str()?,
            )),
            "didChange" => Some(
                before?.changed(
                    params["contentChanges"]
                        .as_array()
                        .map_or(&[], Vec::as_slice),
                ),
            ),
            "didSave" => Some(Document::open(uri, before?.text())),
            "didClose" => None,
            _ => before,
        };
        let problems = document
            .as_ref()
            .map(Document::problems)
            .unwrap_or_default();
        self.documents
            .extend(document.map(|document| (uri.to_owned(), document)));
        Some(Notification::new(
            "textDocument/publishDiagnostics".into(),
            json!({ "uri": uri, "diagnostics": problems }),
        ))
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let question: fn(&Document, &Value, bool) -> Result<Option<Value>, String> = match &*method
        {
            "textDocument/completion" => {
                |it, params, snippets| Ok(Some(it.complete(&params["position"], snippets)))
            }
            "textDocument/hover" => |it, params, _| Ok(it.hover(&params["position"])),
            "textDocument/definition" => |it, params, _| Ok(it.definition(&params["position"])),
            "textDocument/prepareRename" => |it, params, _| Ok(it.name(&params["position"])),
            "textDocument/rename" => {
                |it, params, _| it.rename(&params["position"], &params["newName"]).map(Some)
            }
            "textDocument/formatting" => |it, _, _| Ok(it.format()),
            "textDocument/codeAction" => |it, params, _| Ok(Some(it.fixes(&params["range"]))),
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("there is no {method}"),
                );
            }
        };
        let document = params["textDocument"]["uri"]
            .as_str()
            .and_then(|uri| self.documents.get(uri));
        match document.map_or(Ok(None), |it| question(it, &params, self.takes_snippets)) {
            Ok(answer) => Response::new_ok(id, answer),
            Err(problem) => Response::new_err(id, ErrorCode::RequestFailed as i32, problem),
        }
    }
}
