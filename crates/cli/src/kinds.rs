//! `callboard kinds`

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use base::Diagnostic;
use callboard::Scenario;
use formats::owl::{Links, Owl, Syntax, in_full};
use report::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// An ontology in Turtle, RDF/XML or OWL/XML, or a scenario's folder
    #[arg(value_name = "FILE|DIR")]
    source: PathBuf,
    /// Also follow equivalences, intersections and unions, as a scenario does
    #[arg(long, conflicts_with = "to")]
    inferred: bool,
    /// Print the whole ontology in this form, and not the hierarchy
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<Form>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Form {
    #[value(alias = "ttl")]
    Turtle,
    #[value(alias = "rdf", alias = "rdf/xml")]
    Rdfxml,
    Play,
}

pub fn kinds(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut problems = Vec::new();
    let done = print(arguments, &mut problems);
    problems.iter().for_each(|problem| crate::remark(problem));
    done.map(|()| ExitCode::from(if problems.iter().any(Diagnostic::is_error) { 2 } else { 0 }))
}

fn print(Arguments { source, inferred, to }: &Arguments, problems: &mut Vec<Diagnostic>) -> Result<(), Failure> {
    let owl = if !source.is_dir() {
        let bytes = formats::reading::file(source).map_err(Failure::file("read", source))?;
        Owl::read(&[(&source.to_string_lossy(), &bytes)], problems)?
    } else if *to == Some(Form::Play) {
        let error = Diagnostic::error("only an ontology can be made into .play text, and this is a folder");
        return Err(error.in_file(&source.to_string_lossy()).help("name the OWL file").into());
    } else {
        let scenario = Scenario::load(source, &[])?;
        scenario.warnings().iter().for_each(|warning| crate::remark(warning));
        scenario.as_owl()
    };
    let mut out = BufWriter::new(stdout().lock());
    match to {
        Some(Form::Turtle) => owl.write(Syntax::Turtle, &mut out)?,
        Some(Form::Rdfxml) => owl.write(Syntax::RdfXml, &mut out)?,
        Some(Form::Play) => out.write_all(callboard::owl_as_play(owl, problems)?.as_bytes())?,
        None => {
            for (class, parent) in owl.hierarchy(if *inferred { Links::Inferred } else { Links::Stated }) {
                writeln!(out, "{}\t{}", in_full(class), in_full(parent))?;
            }
            let is_left_out =
                |own: &formats::owl::Class| own.superclasses(Links::Inferred).any(|iri| !own.parents.contains(iri));
            let count = owl.classes.values().filter(|own| !inferred && is_left_out(own)).count();
            problems.extend((count > 0).then(|| {
                let message =
                    format!("equivalences, intersections or unions give more superclasses to {count} of the classes");
                Diagnostic::warning(message).in_file(&source.to_string_lossy()).help("--inferred prints those too")
            }));
        }
    }
    Ok(out.flush()?)
}
