//! `callboard constants`

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{Write, stdout};
use std::process::ExitCode;

use base::Diagnostic;
use base::spelling::{bare, capitalised};
use callboard::{RELEASE, Scenario, code};
use report::Failure;

use crate::source::Source;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The host's language
    #[arg(long, value_enum)]
    to: Language,
    /// What the constants' names begin with [default: the scenario's name]
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// A header for C and C++
    C,
    /// A class for C#
    Csharp,
}

/// Names and phrases, each with the words of an identifier that no other has.
type Constants = Vec<(Vec<String>, String)>;

/// In plain ASCII, which every compiler takes. `FireAlarm` has two.
fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in text.chars().filter(|own| !['\'', '’'].contains(own)) {
        spaced.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    let ascii = |own: char| if own.is_ascii() { own.to_string() } else { format!("u{:04x}", u32::from(own)) };
    spaced.split_whitespace().map(|word| bare(word).to_lowercase().chars().map(ascii).collect()).collect()
}

fn constants_of(texts: impl Iterator<Item = String>) -> Result<Constants, Diagnostic> {
    let mut texts: Vec<String> = texts.collect();
    // So that a constant's name does not depend on the order of the files.
    texts.sort();
    texts.dedup();
    let (mut codes, mut counts) = (BTreeMap::new(), BTreeMap::new());
    let mut constants = Vec::new();
    for text in texts {
        if let Some(other) = codes.insert(code(&text), text.clone()) {
            return Err(Diagnostic::error(format!("\"{other}\" and \"{text}\" have the same code")).help("reword one"));
        }
        let mut own = words(&text);
        // `X` and `X code` both give a constant that ends in "code".
        let count = counts.entry(own.concat().trim_end_matches("code").to_owned()).or_insert(0);
        *count += 1;
        own.extend((*count > 1 || own.is_empty()).then(|| count.to_string()));
        constants.push((own, text));
    }
    Ok(constants)
}

/// With nothing in it that could end it, or be read in another encoding.
fn literal(text: &str, language: Language) -> String {
    let escaped = |letter: char| match (letter, language) {
        (' '..='~', _) if !"\"\\?".contains(letter) => letter.to_string(),
        (_, Language::C) => letter.to_string().bytes().map(|own| format!("\\{own:03o}")).collect(),
        (_, Language::Csharp) => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn header(name: &[String], groups: &[(&str, Constants)]) -> Result<String, std::fmt::Error> {
    let prefix = name.join("_").to_uppercase();
    let mut out = format!("#ifndef {prefix}_CONSTANTS_H\n#define {prefix}_CONSTANTS_H\n");
    for (group, constants) in groups {
        let identifier = |words: &[String]| format!("{prefix}_{group}_{}", words.join("_")).to_uppercase();
        writeln!(out)?;
        for (words, text) in constants {
            writeln!(out, "#define {} {}", identifier(words), literal(text, Language::C))?;
        }
        writeln!(out, "\nenum {{")?;
        for (words, text) in constants {
            writeln!(out, "    {}_CODE = {},", identifier(words), code(text))?;
        }
        writeln!(out, "}};")?;
    }
    Ok(out + "\n#endif\n")
}

fn class(name: &[String], groups: &[(&str, Constants)]) -> Result<String, std::fmt::Error> {
    let pascal = |words: &[String]| words.iter().map(|own| capitalised(own)).collect::<String>();
    let mut out = format!("public static class {}\n{{", pascal(name));
    for (group, constants) in groups {
        let group = capitalised(group) + "s";
        writeln!(out, "\n    public static class {group}\n    {{")?;
        for (words, text) in constants {
            let own = pascal(words);
            let own = if own == group || own.starts_with(char::is_numeric) { format!("_{own}") } else { own };
            writeln!(out, "        public const string {own} = {};", literal(text, Language::Csharp))?;
            writeln!(out, "        public const uint {own}Code = {};", code(text))?;
        }
        writeln!(out, "    }}")?;
    }
    Ok(out + "}\n")
}

fn text(scenario: &Scenario, name: Option<&str>, language: Language) -> Result<String, Failure> {
    let mut name = words(name.unwrap_or(scenario.name()));
    if name.first().is_none_or(|own| own.starts_with(char::is_numeric)) {
        name.insert(0, "scenario".to_owned());
    }
    let groups =
        [("kind", constants_of(scenario.kinds().map(str::to_owned))?), ("action", constants_of(scenario.actions())?)];
    let made = format!("Made by \"callboard constants\" {RELEASE}, of scenario {:016x}.", scenario.hash());
    let text = match language {
        Language::C => header(&name, &groups).map(|own| format!("/* {made} */\n\n{own}")),
        Language::Csharp => class(&name, &groups).map(|own| format!("// <auto-generated/>\n// {made}\n\n{own}")),
    };
    Ok(text.expect("a string takes any text"))
}

pub fn constants(Arguments { source, to, name }: &Arguments) -> Result<ExitCode, Failure> {
    stdout().write_all(text(&source.load()?, name.as_deref(), *to)?.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
