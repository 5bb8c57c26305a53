//! Runs the user's command on a temporary copy of a text.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::failure::Ending;
use crate::output::platform;

const PLACEHOLDER: &str = "{}";
/// How much of standard error, and of standard output, is searched.
const MOST_OUTPUT: u64 = 256 << 20;
const POLL: Duration = Duration::from_micros(500);

pub struct Runner<'a> {
    pub command: &'a [OsString],
    /// The copies have the name of the input, since a tool may go by its extension.
    pub file_name: &'a OsStr,
    pub time_limit: Duration,
    /// Whether the stack traces of LLVM's tools are of interest. Each costs seconds.
    pub wants_traces: bool,
    pub runs: AtomicUsize,
}

pub struct Run {
    pub ending: Ending,
    /// Standard error and then standard output, with the input's name for the path of the copy.
    pub output: String,
}

impl Runner<'_> {
    /// An interrupt ends the command, and is an error.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let folder = tempfile::Builder::new().prefix("mlirkit-reduce-").tempdir()?;
        let (copy, logs) = (
            folder.path().join(self.file_name),
            [".stderr", ".stdout"].map(|it| folder.path().join(it)),
        );
        fs::write(&copy, input)?;
        // Files take any amount of output, where a pipe would need a reader of its own.
        let mut command = self.command_for(&copy)?;
        command.stderr(File::create(&logs[0])?).stdout(File::create(&logs[1])?);
        let ending = self.wait(platform::spawn_group(&mut command)?)?;

        let mut output = Vec::new();
        for log in logs {
            File::open(log)?.take(MOST_OUTPUT).read_to_end(&mut output)?;
        }
        let folder = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
        Ok(Run { ending, output: String::from_utf8_lossy(&output).replace(&folder, "") })
    }

    fn command_for(&self, copy: &Path) -> io::Result<Command> {
        let has_place = |word: &OsString| word.to_str().is_some_and(|it| it.contains(PLACEHOLDER));
        let mut words = self.command.iter().map(|word| match word.to_str() {
            Some(word) => word.replace(PLACEHOLDER, &copy.to_string_lossy()).into(),
            None => word.clone(),
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command.stdin(if self.command.iter().any(has_place) {
            Stdio::null()
        } else {
            File::open(copy)?.into()
        });
        if !self.wants_traces {
            command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
        }
        Ok(command)
    }

    fn wait(&self, mut child: Child) -> io::Result<Ending> {
        let start = Instant::now();
        while start.elapsed() < self.time_limit && !platform::is_interrupted() {
            if let Some(status) = child.try_wait()? {
                let signal = platform::signal_of(status).map(Ending::Signal);
                return Ok(signal.unwrap_or(Ending::Status(status.code().unwrap_or(-1))));
            }
            std::thread::sleep(POLL.max(start.elapsed() / 50).min(50 * POLL));
        }
        platform::kill_group(&mut child)?;
        child.wait()?;
        if platform::is_interrupted() {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            Ok(Ending::Timeout)
        }
    }
}
