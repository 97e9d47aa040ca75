//! The program's events in words.

use std::sync::{Arc, mpsc};

use ferrule_debugger::{Breakpoint, Call, Event, Load, Position};

use super::modes::{Mode, Modes};
use super::say;

/// Deeper calls in a tree are not indented further.
const MAX_INDENT: usize = 40;

/// Prints each event at once, so that it keeps its place in the program's output. Passes on those that end a run.
pub fn listener(modes: Arc<Modes>, endings: mpsc::Sender<Event>) -> impl Fn(Event) + Send + Sync {
    move |event| {
        let (wanted_by, text): (&[Mode], _) = match event {
            Event::Loaded(Load::Domain, name) => (&[Mode::AppDomainLoads], format!("AppDomain created: {name}")),
            Event::DomainUnloaded(name) => (&[Mode::AppDomainLoads], format!("AppDomain unloaded: {name}")),
            Event::Loaded(Load::Assembly, name) => {
                (&[Mode::AppDomainLoads, Mode::AssemblyLoads], format!("Assembly loaded: {name}"))
            }
            Event::Loaded(Load::Module, name) => (&[Mode::ModuleLoads], format!("Module loaded: {name}")),
            Event::Loaded(Load::Class, name) => (&[Mode::ClassLoads], format!("Class loaded: {name}")),
            Event::ThreadStarted(number) => (&[Mode::ThreadEvents], format!("Thread {number} started")),
            Event::ThreadEnded(number) => (&[Mode::ThreadEvents], format!("Thread {number} ended")),
            Event::Log(text) => (&[Mode::LoggingMessages], text.trim_end_matches(['\r', '\n']).into()),
            Event::Bound(bound) => return say!("Breakpoint #{} is bound{}.", bound.id, lines(&bound)),
            Event::Traced(calls) => return call_tree(&calls),
            Event::Stopped(_) | Event::Failed(_) | Event::Ended(_) => return drop(endings.send(event)),
        };
        if wanted_by.iter().any(|&mode| modes.is_on(mode)) {
            say!("{text}");
        }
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
