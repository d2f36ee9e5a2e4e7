//! Compiles `.play` text to a [`Program`](program::Program). Nothing that runs a program depends on this crate.
//! Internal to Callboard: it promises no stable API.
//!
//! Compiling has two stages, because a plan and a cast can only be read once the kinds are known,
//! and the bodies of behaviours can name the places and people in them.

mod compiler;
mod declare;
#[cfg(feature = "editing")]
pub mod editing;
mod expectations;
mod glossary;
mod lexer;
mod names;
mod notes;
mod objectives;
mod orders;
mod outline;
mod question;
mod reader;
mod scripts;
mod steps;

use std::cell::RefCell;

use base::Diagnostic;
pub use glossary::{Setting, Settings};
pub use names::Names;
pub use notes::Notes;
pub use orders::{Compiled, Completion, Order, Phrasebook, Statement, Tutor, compile_order};
pub use outline::Source;
use program::{Ontology, Program};
pub use question::{Context, Question};

use crate::compiler::Compiler;
use crate::outline::Line;

/// The first stage: every file is parsed, and the kinds are known.
pub struct Declarations {
    lines: Vec<Line>,
    ontology: Ontology,
}

impl Declarations {
    /// Reads `sources`, the library `core`, and every library that they `use`, from `libraries`: (name, text).
    pub fn read(sources: Vec<Source>, libraries: &[(&str, &str)], problems: &mut Vec<Diagnostic>) -> Option<Self> {
        let lines = declare::libraries::gather(sources, libraries, problems);
        let ontology = declare::kinds::declare(&lines, problems)?;
        Some(Self { lines, ontology })
    }

    pub fn ontology(&self) -> &Ontology {
        &self.ontology
    }

    /// The program is of no use if an error has been added to `problems`. `main` names the main script.
    pub fn compile(
        self,
        names: &Names,
        settings: &Settings,
        main: Option<&str>,
        problems: &mut Vec<Diagnostic>,
        notes: Option<&mut Notes>,
    ) -> Program {
        let taken = RefCell::default();
        let mut compiler = Compiler::new(self.ontology, &self.lines, names, settings, problems);
        compiler.notes = notes.is_some().then_some(&taken);
        let program = compiler.compile(&self.lines, main);
        if let Some(notes) = notes {
            *notes = Notes { lines: self.lines, ..taken.into_inner() };
        }
        program
    }
}
