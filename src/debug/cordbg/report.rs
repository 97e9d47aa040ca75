//! The program's events in words.

use std::sync::{Arc, mpsc};

use ferrule_debugger::{Breakpoint, Call, Event, Load, Position};

use super::modes::Mode::*;
use super::modes::Modes;
use super::say;

/// Deeper calls in a tree are not indented further.
const MAX_INDENT: usize = 40;

/// Prints each event at once, so that it keeps its place in the program's output. Passes on those that end a run.
pub fn listener(modes: Arc<Modes>, endings: mpsc::Sender<Event>) -> impl Fn(Event) + Send + Sync {
    move |event| match event {
        Event::Loaded(Load::Domain, name) => modes.report_load(&[AppDomainLoads], format!("AppDomain created: {name}")),
        Event::DomainUnloaded(name) => modes.report_load(&[AppDomainLoads], format!("AppDomain unloaded: {name}")),
        Event::Loaded(Load::Assembly, name) => {
            modes.report_load(&[AppDomainLoads, AssemblyLoads], format!("Assembly loaded: {name}"))
        }
        Event::Loaded(Load::Module, name) => modes.report_load(&[ModuleLoads], format!("Module loaded: {name}")),
        Event::Loaded(Load::Class, name) => modes.report_load(&[ClassLoads], format!("Class loaded: {name}")),
        Event::ThreadStarted(number) => _ = modes.report(&[ThreadEvents], &format!("Thread {number} started")),
        Event::ThreadEnded(number) => _ = modes.report(&[ThreadEvents], &format!("Thread {number} ended")),
        Event::Log(text) => _ = modes.report(&[LoggingMessages], text.trim_end_matches(['\r', '\n'])),
        Event::Bound(bound) => say!("Breakpoint #{} is bound{}.", bound.id, lines(&bound)),
        Event::Traced(calls) => call_tree(&calls),
        Event::Stopped(_) | Event::Failed(_) | Event::Ended(_) => _ = endings.send(event),
    }
}

/// Such as `app.cs:12`.
pub fn place(position: &Position) -> String {
    format!("{}:{}", position.document.name(), position.line)
}

/// Where a breakpoint's code is, as ` at app.cs:12`, if it has source.
pub fn lines(breakpoint: &Breakpoint) -> String {
    let mut places: Vec<_> = breakpoint.positions().map(place).collect();
    places.dedup();
    if places.is_empty() { String::new() } else { format!(" at {}", places.join(", ")) }
}

fn call_tree(calls: &[Call]) {
    say!("{:>10} {:>10} {:>10}", "Calls", "Own", "Total");
    for Call { depth, class, method, calls, own, total } in calls {
        let (own, indent) = (own.map_or("-".into(), |own| own.to_string()), "  ".repeat(MAX_INDENT.min(*depth)));
        say!("{calls:>10} {own:>10} {total:>10}  {indent}{class}::{method}");
    }
    say!("{} instructions total", calls.first().map_or(0, |root| root.total));
}
