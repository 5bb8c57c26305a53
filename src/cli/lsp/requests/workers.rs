//! Two threads that answer requests, so that neither diagnostics nor a quick answer wait for a
//! slow one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{Builder, JoinHandle};

use lsp_server::{ErrorCode, Request};

use super::{Handler, Urgency};
use crate::lsp::capabilities::Client;
use crate::lsp::file::OpenFile;
use crate::lsp::transport::{Answer, Pending, failure};

/// Symbols may be nested as deep as regions, and serde recurses into them.
const STACK_BYTES: usize = 1 << 26;

struct Job {
    handler: Handler,
    request: Request,
    file: OpenFile,
    client: Arc<Client>,
}

/// One for local requests, and one for the others.
pub struct Workers([(Sender<Job>, JoinHandle<()>); 2]);

impl Workers {
    pub fn new(pending: &Pending) -> Self {
        Workers([pending.clone(), pending.clone()].map(|pending| {
            let (sender, jobs) = mpsc::channel::<Job>();
            let work = move || {
                for job in jobs.into_iter().filter(|job| pending.contains(&job.request.id)) {
                    pending.answer(job.request.id.clone(), job.run());
                }
            };
            (
                sender,
                Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can start"),
            )
        }))
    }

    pub fn start(&self, handler: Handler, request: Request, file: OpenFile, client: Arc<Client>) {
        let (sender, _) = &self.0[usize::from(handler.urgency != Urgency::Local)];
        sender.send(Job { handler, request, file, client }).ok();
    }

    /// Waits for the answers that are still to come.
    pub fn finish(self) {
        for (sender, thread) in self.0 {
            drop(sender);
            thread.join().ok();
        }
    }
}

impl Job {
    fn run(self) -> Answer {
        if self.handler.urgency == Urgency::Background && self.file.is_stale() {
            return Err(failure(ErrorCode::ContentModified, "the document has changed"));
        }
        let respond = || (self.handler.respond)(&self.file, &self.client, self.request.params);
        catch_bug(respond).map_err(|message| failure(ErrorCode::InternalError, message))?
    }
}

/// Turns a panic into a message for the user.
pub fn catch_bug<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        format!("this is a bug in mlirkit: {cause}")
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::arguments::LspArguments;
    use crate::lsp::project::Projects;

    #[test]
    fn a_panic_fails_its_request_and_no_other() {
        let item = json!({"uri": "untitled:a", "languageId": "mlir", "version": 1, "text": ""});
        let (item, arguments) = (serde_json::from_value(item).unwrap(), LspArguments::default());
        let file = OpenFile::new(item, &Client::default(), &mut Projects::new(&arguments));
        let answers = [true, false].map(|is_faulty| {
            let respond = Box::new(move |_: &OpenFile, _: &Client, params| {
                assert!(!is_faulty, "out of range");
                Ok(params)
            });
            let job = Job {
                handler: Handler { urgency: Urgency::Local, respond },
                request: Request::new(1.into(), "echo".into(), 7),
                file: file.clone(),
                client: Arc::default(),
            };
            job.run().map_err(|it| (it.code, it.message))
        });
        let expected =
            [Err((-32603, "this is a bug in mlirkit: out of range".into())), Ok(7.into())];
        assert_eq!(answers, expected);
    }
}
