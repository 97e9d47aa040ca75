//! The source lines behind a module's IL, from its portable PDB.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ferrule_metadata::{DocumentId, MethodDefId, Module, SequencePoint};

use crate::files;

/// The most lines shown for one statement.
const LINE_LIMIT: usize = 12;

/// What can be found of a module's sources. Whatever is missing or damaged is left out.
#[derive(Default)]
pub struct Sources {
    pdb: Option<Module>,
    /// Each file's name, and its lines if it could be read.
    documents: HashMap<DocumentId, (String, Vec<String>)>,
}

/// The source of the IL from some offset on.
pub struct Statement {
    pub offset: u32,
    /// Such as `app.cs:12`; empty for code that the compiler added.
    pub place: String,
    pub text: String,
}

impl Sources {
    /// `file` is the module's. Its PDB may name any path, so only source files below `root` are read.
    pub fn of(module: &Module, file: &Path, root: &Path) -> Sources {
        let (Some(pdb), folder) = (module.find_pdb(Some(file)), ferrule_files::folder_of(file)) else {
            return Sources::default();
        };
        let describe = |path: String| {
            let path = files::portable(&path);
            let text = find_source(&path, folder, root).and_then(|found| files::read_text(&found, None).ok());
            let lines = text.iter().flat_map(|text| text.lines()).map(str::to_owned).collect();
            (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), lines)
        };
        let documents =
            pdb.rows::<DocumentId>().filter_map(|row| Some((row.id(), describe(row.path().ok()?)))).collect();
        Sources { pdb: Some(pdb), documents }
    }

    /// By rising offset. Points on the same lines are joined.
    pub fn statements(&self, method: MethodDefId) -> Vec<Statement> {
        let points = self.pdb.as_ref().and_then(|pdb| pdb.sequence_points(method).ok()).unwrap_or_default();
        let mut statements: Vec<_> = points.iter().map(|point| self.statement(point)).collect();
        statements.dedup_by(|later, earlier| later.place == earlier.place);
        statements
    }

    /// The statements as comments for a listing.
    pub fn notes(&self, method: MethodDefId) -> Vec<(u32, String)> {
        let visible = self.statements(method).into_iter().filter(|statement| !statement.place.is_empty());
        visible.map(|Statement { offset, place, text }| (offset, format!("{place}: {text}"))).collect()
    }

    fn statement(&self, point: &SequencePoint) -> Statement {
        let (Some(range), Some((file, lines))) = (&point.range, self.documents.get(&point.document)) else {
            return Statement { offset: point.offset, place: String::new(), text: String::new() };
        };
        let (first, last) = (range.start.0 as usize, range.end.0 as usize);
        let lines = lines.iter().take(last).skip(first.saturating_sub(1)).take(LINE_LIMIT);
        let indent = lines.clone().next().map_or("", |line| &line[..line.len() - line.trim_start().len()]);
        let text = lines.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n");
        Statement { offset: point.offset, place: format!("{file}:{first}"), text }
    }
}

/// A relative path may start from the root, from the module's folder, or from the project above that.
fn find_source(path: &Path, folder: &Path, root: &Path) -> Option<PathBuf> {
    let root = root.canonicalize().ok()?;
    let is_source = |path: &Path| {
        path.extension()
            .is_some_and(|extension| ["cs", "vb", "tack", "il"].iter().any(|it| extension.eq_ignore_ascii_case(it)))
    };
    let candidates = [root.join(path), folder.join(path), folder.join("..").join(path)];
    candidates
        .iter()
        .filter_map(|it| it.canonicalize().ok())
        .find(|it| it.starts_with(&root) && is_source(it) && it.is_file())
}
