//! `dap`: the debugger behind the Debug Adapter Protocol, on standard input and output.

mod breakpoints;
mod output;
mod views;
mod wire;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result, bail, ensure};
use ferrule_debugger::{Debugger, Document, Event, Motion, Reason};
use ferrule_vm::{Program, Runtime};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::flags::{Arguments, Syntax, Tool};
use output::Output;
use wire::{Client, Request};

pub const TOOL: Tool = Tool {
    name: "dap",
    summary: "Debug a program from an editor, by the Debug Adapter Protocol on standard input and output",
    usage: "",
    examples: &["dap"],
    syntax: Syntax::Long,
    flags: &[],
    run: dap,
};

enum Input {
    /// Nothing means that the client has gone.
    Request(Result<Option<Request>>),
    Event(Event),
}

/// The arguments of `launch`.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Launch {
    program: String,
    args: Vec<String>,
    cwd: Option<PathBuf>,
    env: HashMap<String, Option<String>>,
    input: Option<PathBuf>,
    #[serde(alias = "stopOnEntry")]
    stop_at_entry: bool,
    no_debug: bool,
    optimize: bool,
    source_folders: Vec<PathBuf>,
}

struct Adapter {
    debugger: Debugger,
    client: Arc<Client>,
    output: Output,
    /// What the client counts lines and columns from.
    first_line: u32,
    first_column: u32,
    /// The program waits here until the client has set its breakpoints.
    prepared: Option<(Runtime, Program, Launch)>,
    is_configured: bool,
    /// The client wants no stops.
    no_debug: bool,
    /// The breakpoints of each file; those of methods have none.
    breakpoints: HashMap<Option<PathBuf>, Vec<u32>>,
    /// The threads by number, with their names as of the last stop.
    threads: BTreeMap<u32, Option<String>>,
    /// The sources that only a PDB has. The client knows each by its position, counted from 1.
    embedded: Vec<Arc<Document>>,
    last_stop: Option<Reason>,
}

fn dap(arguments: &Arguments) -> Result<ExitCode> {
    ensure!(arguments.operands.is_empty(), "the program is named by the client's `launch` request, not here");
    let (mut requests, mut errors) =
        (BufReader::new(super::own_stream(io::stdin())?), super::own_stream(io::stderr())?);
    let client = Arc::new(Client::new(super::own_stream(io::stdout())?));
    let (sender, inputs) = mpsc::channel();
    let mut adapter = Adapter::new(client, sender.clone())?;
    std::thread::spawn(move || {
        let mut is_open = true;
        while is_open {
            let request = wire::receive(&mut requests);
            is_open = matches!(request, Ok(Some(_)));
            is_open &= sender.send(Input::Request(request)).is_ok();
        }
    });
    let outcome = adapter.serve(&inputs);
    if let Err(error) = &outcome {
        let _ = writeln!(errors, "{}: error: {error:#}", TOOL.name);
    }
    // This also ends the program.
    std::process::exit(outcome.is_err().into())
}

impl Adapter {
    fn new(client: Arc<Client>, inputs: mpsc::Sender<Input>) -> Result<Adapter> {
        let output = Output::capture(&client)?;
        let (logs, earlier) = (client.clone(), output.clone());
        let listener = move |event| match event {
            Event::Log(text) => {
                earlier.flush();
                logs.output("console", &text);
            }
            Event::Loaded(..) | Event::DomainUnloaded(_) | Event::Traced(_) => {}
            other => drop(inputs.send(Input::Event(other))),
        };
        let (prepared, is_configured, no_debug, breakpoints, threads, embedded, last_stop) = Default::default();
        let (debugger, first_line, first_column) = (Debugger::new(listener), 1, 1);
        Ok(Adapter {
            debugger,
            client,
            output,
            first_line,
            first_column,
            prepared,
            is_configured,
            no_debug,
            breakpoints,
            threads,
            embedded,
            last_stop,
        })
    }

    fn serve(&mut self, inputs: &mpsc::Receiver<Input>) -> Result<()> {
        loop {
            let request = match inputs.recv()? {
                Input::Event(event) => {
                    self.report(event);
                    continue;
                }
                Input::Request(request) => request?,
            };
            let Some(request) = request else { return Ok(()) };
            if request.command.is_empty() {
                continue;
            }
            let outcome = self.answer(&request.command, &request.arguments);
            self.output.flush();
            self.client.respond(&request, outcome);
            match request.command.as_str() {
                "initialize" => self.client.event("initialized", json!({})),
                "disconnect" => return Ok(()),
                _ => {}
            }
        }
    }

    fn answer(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        match command {
            "initialize" => Ok(self.initialize(arguments)),
            "launch" => self.launch(Launch::deserialize(arguments)?),
            "configurationDone" => {
                self.is_configured = true;
                self.start()
            }
            "setBreakpoints" => self.set_line_breakpoints(arguments),
            "setFunctionBreakpoints" => self.set_method_breakpoints(arguments),
            "setExceptionBreakpoints" => Ok(self.set_exception_filters(arguments)),
            "continue" => self.resume(Motion::Go, arguments).map(|_| json!({ "allThreadsContinued": true })),
            "next" => self.resume(Motion::Over, arguments),
            "stepIn" => self.resume(Motion::Into, arguments),
            "stepOut" => self.resume(Motion::Out, arguments),
            "pause" => {
                self.debugger.pause();
                Ok(Value::Null)
            }
            "threads" => Ok(self.list_threads()),
            "stackTrace" => self.stack_trace(arguments),
            "scopes" => self.scopes(arguments),
            "variables" => self.variables(arguments),
            "evaluate" => self.evaluate(arguments),
            "setVariable" => self.set_variable(arguments),
            "setExpression" => self.set_expression(arguments),
            "exceptionInfo" => self.exception_info(),
            "source" => self.embedded_source(arguments),
            "disconnect" => Ok(Value::Null),
            "attach" => bail!("a running program cannot be attached to; use `launch`"),
            _ => bail!("the request '{command}' is not supported"),
        }
    }

    fn initialize(&mut self, arguments: &Value) -> Value {
        [self.first_line, self.first_column] =
            ["linesStartAt1", "columnsStartAt1"].map(|name| (arguments[name] != false).into());
        json!({
            "supportsConfigurationDoneRequest": true,
            "supportsFunctionBreakpoints": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsLogPoints": true,
            "supportsEvaluateForHovers": true,
            "supportsSetVariable": true,
            "supportsSetExpression": true,
            "supportsValueFormattingOptions": true,
            "supportsExceptionInfoRequest": true,
            "supportsDelayedStackTraceLoading": true,
            "exceptionBreakpointFilters": breakpoints::exception_filters(),
        })
    }

    fn launch(&mut self, launch: Launch) -> Result<Value> {
        ensure!(!launch.program.is_empty(), "the launch configuration needs a `program`");
        ensure!(self.prepared.is_none() && !self.debugger.is_launched(), "a program has been launched already");
        if let Some(folder) = &launch.cwd {
            std::env::set_current_dir(folder).with_context(|| format!("cannot enter '{}'", folder.display()))?;
        }
        launch.env.iter().try_for_each(|(name, value)| ferrule_vm::debug::change_variable(name, value.as_deref()))?;
        let input = launch.input.as_deref().unwrap_or(Path::new("/dev/null"));
        let (runtime, mut program) = super::prepare(std::slice::from_ref(&launch.program), Some(input))?;
        super::warning_about(&program).iter().for_each(|text| self.client.output("console", &format!("{text}\n")));
        program.arguments.clone_from(&launch.args);
        self.debugger.set_source_folders(launch.source_folders.clone());
        self.debugger.set_optimizing(launch.optimize || launch.no_debug);
        self.debugger.foresee(&program);
        self.no_debug = launch.no_debug;
        self.prepared = Some((runtime, program, launch));
        self.start()
    }

    fn start(&mut self) -> Result<Value> {
        if let Some((runtime, program, launch)) = self.prepared.take_if(|_| self.is_configured) {
            self.threads.insert(1, None);
            self.debugger.launch(runtime, program, launch.stop_at_entry)?;
        }
        Ok(Value::Null)
    }

    fn resume(&mut self, motion: Motion, arguments: &Value) -> Result<Value> {
        let number = arguments["threadId"].as_u64().and_then(|id| id.try_into().ok()).filter(|_| motion != Motion::Go);
        let frame = self.debugger.ask(move |stop| number.map(|number| Ok(stop.thread(number)?.focus)).transpose())?;
        self.debugger.resume(motion, frame)?;
        Ok(Value::Null)
    }

    fn report(&mut self, event: Event) {
        self.output.flush();
        match event {
            Event::Stopped(_) if self.no_debug => drop(self.debugger.resume(Motion::Go, None)),
            Event::Stopped(reason) => self.report_stop(reason),
            Event::ThreadStarted(number) => {
                self.threads.entry(number).or_default();
                self.client.event("thread", json!({ "reason": "started", "threadId": number }));
            }
            Event::ThreadEnded(number) => {
                self.threads.remove(&number);
                self.client.event("thread", json!({ "reason": "exited", "threadId": number }));
            }
            Event::Bound(bound) => {
                let breakpoint = self.describe_breakpoint(&bound);
                self.client.event("breakpoint", json!({ "reason": "changed", "breakpoint": breakpoint }));
            }
            Event::Failed(reason) => self.client.output("stderr", &(reason + "\n")),
            Event::Ended(status) => {
                self.client.event("exited", json!({ "exitCode": status }));
                self.client.event("terminated", json!({}));
            }
            Event::Log(_) | Event::Loaded(..) | Event::DomainUnloaded(_) | Event::Traced(_) => {}
        }
    }

    fn report_stop(&mut self, reason: Reason) {
        let facts = self.debugger.ask(|stop| {
            Ok((stop.current_thread().map(|thread| thread.number).ok(), stop.threads().to_vec(), stop.exception()))
        });
        let Ok((number, threads, exception)) = facts else { return };
        self.threads = threads.into_iter().map(|thread| (thread.number, thread.name)).collect();
        let (word, breakpoints) = match &reason {
            Reason::Entry => ("entry", None),
            Reason::Step => ("step", None),
            Reason::Breakpoint(ids) => ("breakpoint", Some(ids)),
            Reason::Thrown | Reason::Unhandled => ("exception", None),
            Reason::Break | Reason::Pause | Reason::Caught(_) => ("pause", None),
        };
        let text = exception.map(|(class, message)| format!("{class}: {message}"));
        let body = json!({
            "reason": word, "threadId": number, "allThreadsStopped": true, "hitBreakpointIds": breakpoints, "text": text,
        });
        self.client.event("stopped", body);
        self.last_stop = Some(reason);
    }
}
