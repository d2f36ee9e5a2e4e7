//! `callboard lsp`: the language server. It answers from the same analysis as the console's editors.

mod answers;
mod documents;
mod positions;

use std::process::ExitCode;

use lsp_server::{Connection, ErrorCode, Message, Notification, Response};
use report::Failure;
use serde_json::{Value, json};

use self::documents::Documents;

#[derive(clap::Args)]
pub struct Arguments {
    /// Some editors pass it. There is no other way
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn lsp() -> Result<ExitCode, Failure> {
    let broken = |cause: &dyn std::fmt::Display| Failure::because(format!("the editor cannot be understood: {cause}"));
    let (connection, threads) = Connection::stdio();
    // The library's own handshake takes an early "exit" for an error.
    let (mut documents, mut client, mut is_begun, mut is_shut_down) = (Documents::default(), Value::Null, false, false);
    let mut waiting = None;
    while let Some(message) = waiting.take().or_else(|| connection.receiver.recv().ok()) {
        let mut out: Vec<Message> = Vec::new();
        match message {
            Message::Request(own) => {
                let answer = match own.method.as_str() {
                    _ if is_shut_down => Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned())),
                    "initialize" if !is_begun => {
                        (client, is_begun) = (own.params["capabilities"].clone(), true);
                        let server = json!({"name": "callboard", "version": callboard::RELEASE});
                        Ok(json!({"capabilities": answers::capabilities(&client), "serverInfo": server}))
                    }
                    _ if !is_begun => Err((ErrorCode::ServerNotInitialized, "initialize must come first".to_owned())),
                    "shutdown" => Ok(Value::Null).inspect(|_| is_shut_down = true),
                    method => answers::answer(&mut documents, &client, method, own.params),
                };
                out.push(Message::Response(match answer {
                    Ok(result) => Response::new_ok(own.id, result),
                    Err((code, message)) => Response::new_err(own.id, code as i32, message),
                }));
            }
            Message::Notification(own) if own.method == "exit" => break,
            Message::Notification(_) if !is_begun => {}
            Message::Notification(own) => {
                if let Err(cause) = documents.note(&own.method, own.params) {
                    crate::remark(&broken(&cause));
                }
            }
            Message::Response(_) => {}
        }
        // While keystrokes are waiting, nobody would see what is said of the earlier ones.
        waiting = connection.receiver.try_recv().ok();
        if waiting.is_none() || !out.is_empty() {
            let publish = |own| Notification::new("textDocument/publishDiagnostics".to_owned(), own).into();
            out.splice(..0, documents.diagnostics().into_iter().map(publish));
        }
        if out.into_iter().any(|own| connection.sender.send(own).is_err()) {
            break;
        }
    }
    drop(connection);
    threads.join().map_err(|own| broken(&own))?;
    // As the protocol has it.
    Ok(ExitCode::from(u8::from(!is_shut_down)))
}
