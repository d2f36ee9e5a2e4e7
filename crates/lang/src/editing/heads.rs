//! Goes through every line and finds what it names. The compiler's notes have the words of conditions, steps and values;
//! declarations and titles are told here by their form.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use base::spelling::fold;
use program::{Casting, Script};
use protocol::editing::Sort;

use super::Book;
use super::index::{Index, Occurrence, Presence};
use crate::declare::kinds::QualityLine;
use crate::declare::phrases;
use crate::lexer::{Class, Token};
use crate::notes::Meaning;
use crate::outline::{Line, after, name, split_off};
use crate::reader::{Meant, Scope, singulars};

const LONGEST_TITLE: usize = 12;

struct Walk<'a> {
    book: &'a Book,
    index: &'a mut Index,
    /// By file and line.
    meanings: BTreeMap<(&'a str, usize), Vec<&'a Meaning>>,
    scopes: BTreeMap<(&'a str, usize), &'a Scope>,
    file: Rc<str>,
    within: Option<usize>,
    /// The script whose scenes and names are meant.
    script: Option<&'a Script>,
    /// What tells the present variables from others of the same names, those names, and the ones met so far.
    owner: (String, BTreeSet<String>, BTreeSet<String>),
    /// Of the present line's tokens.
    is_taken: Vec<bool>,
}

pub(super) fn walk(book: &Book, index: &mut Index) {
    let mut meanings = BTreeMap::<_, Vec<_>>::new();
    book.notes
        .meanings
        .iter()
        .for_each(|own| meanings.entry((own.source.name.as_str(), own.line)).or_default().push(own));
    let scopes = book.notes.scopes.iter().map(|(source, line, scope)| ((source.name.as_str(), *line), scope)).collect();
    let (file, within, script, owner, is_taken) = Default::default();
    let mut walk = Walk { book, index, meanings, scopes, file, within, script, owner, is_taken };
    for line in &book.notes.lines {
        if *walk.file != line.source.name {
            walk.file = line.source.name.as_str().into();
        }
        walk.root(line);
    }
}

fn position(tokens: &[Token], word: &str) -> usize {
    tokens.iter().position(|own| own.is(word)).unwrap_or(tokens.len())
}

/// The index after each place where `words` stand.
fn following(tokens: &[Token], words: &str) -> Vec<usize> {
    (0..tokens.len()).filter_map(|at| Some(tokens.len() - after(&tokens[at..], words)?.len())).collect()
}

impl<'a> Walk<'a> {
    fn root(&mut self, line: &'a Line) {
        let program = &self.book.program;
        let script = match line.tokens[0].lower.as_str() {
            "script" => program.scripts.find(|own| own.name == name(split_off(&line.tokens[1..], ",").0)),
            "objective" => {
                let title = line.tokens.get(1).map(|own| fold(&own.text));
                let objective = program.objectives.rows().iter().find(|own| Some(fold(&own.name)) == title);
                objective.and_then(|own| own.script).or(program.main)
            }
            "test" => program.main,
            _ => None,
        };
        (self.within, self.script) = (None, script.map(|own| &program.scripts[own]));
        self.own_variables(line);
        self.line(line, None);
    }

    fn own_variables(&mut self, line: &Line) {
        let mut names = BTreeSet::new();
        let mut lines = vec![line];
        while let Some(line) = lines.pop() {
            let key = (line.source.name.as_str(), line.number);
            let used = self.meanings.get(&key).into_iter().flatten().filter(|own| own.meant == Meant::Variable);
            names.extend(used.map(|own| line.source.text[own.bytes.clone()].to_lowercase()));
            names.extend(self.scopes.get(&key).into_iter().flat_map(|own| own.names()).map(str::to_owned));
            let slots = line.tokens.windows(3).filter(|own| own[0].is("<") && (own[2].is(":") || own[2].is(">")));
            names.extend(slots.map(|own| own[1].lower.clone()));
            lines.extend(&line.children);
        }
        names.extend(self.script.into_iter().flat_map(names_of));
        // An objective or a test declares none of its script's.
        let met = self.script.filter(|_| !line.starts("script")).into_iter().flat_map(names_of).collect();
        self.owner = (self.script.map_or_else(|| line.place(), |own| own.name.clone()), names, met);
    }

    fn line(&mut self, line: &'a Line, parent: Option<&Line>) {
        let outer = self.within;
        if parent.is_some_and(|own| own.starts("role") || own.starts("model")) {
            self.own_variables(line);
        }
        self.is_taken = vec![false; line.tokens.len()];
        self.within = self.declaration(line, parent).or(outer);
        for meaning in self.meanings.get(&(line.source.name.as_str(), line.number)).cloned().unwrap_or_default() {
            self.meaning(line, meaning);
        }
        self.titles(line);
        self.leftovers(line);
        line.children.iter().for_each(|child| self.line(child, Some(line)));
        self.within = outer;
    }

    fn add(&mut self, line: &Line, symbols: &[usize], presence: Presence, pieces: Vec<Range<usize>>) {
        let covered = |token: &Token| pieces.iter().any(|own| own.contains(&token.span.start));
        let covered: Vec<usize> = (0..line.tokens.len()).filter(|&at| covered(&line.tokens[at])).collect();
        if symbols.is_empty() || covered.first().is_none_or(|&at| self.is_taken[at]) {
            return;
        }
        covered.into_iter().for_each(|at| self.is_taken[at] = true);
        for (number, &symbol) in symbols.iter().enumerate() {
            // A role's line declares no kind.
            let presence = if number + 1 < symbols.len() { Presence::Use } else { presence };
            let (file, pieces, within) = (self.file.clone(), pieces.clone(), self.within);
            let (is_library, line) = (line.is_library(), line.number);
            self.index.occurrences.push(Occurrence { symbol, presence, file, is_library, line, pieces, within });
        }
    }

    fn add_name(&mut self, line: &Line, tokens: &[Token], symbols: &[usize], presence: Presence) -> Option<usize> {
        let bytes = tokens.first()?.span.start..tokens.last()?.span.end;
        self.add(line, symbols, presence, vec![bytes]);
        symbols.last().copied()
    }

    fn title(&mut self, line: &Line, tokens: &[Token], sort: Sort, presence: Presence) -> Option<usize> {
        let symbols = self.index.named(self.book, sort, &name(tokens));
        self.add_name(line, tokens, &symbols, presence)
    }

    /// The longest that `tokens` open with, and how many tokens that is.
    fn opening_title(&mut self, line: &Line, tokens: &[Token], sort: Sort) -> Option<(usize, usize)> {
        let mut lengths = (1..=tokens.len().min(LONGEST_TITLE)).rev();
        lengths.find_map(|length| Some((self.title(line, &tokens[..length], sort, Presence::Use)?, length)))
    }

    fn phrase(&mut self, line: &Line, tokens: &[Token], is_verb: bool, presence: Presence) -> Option<usize> {
        let key = phrases::read(&self.book.program.ontology, line, tokens).ok()?.0.key();
        let key = if line.starts("activity") { format!("_ is {key}") } else { key };
        let symbol = *if is_verb { &self.index.verbs } else { &self.index.statements }.get(&key)?;
        let mut is_in_slot = false;
        let words = tokens.iter().filter(|own| {
            is_in_slot = (is_in_slot || own.is("<")) && !own.is(">");
            !is_in_slot && !own.is(">")
        });
        self.add(line, &[symbol], presence, words.map(|own| own.span.clone()).collect());
        Some(symbol)
    }

    fn scene(&mut self, script: &Script, wanted: &str) -> Option<usize> {
        let program = &self.book.program;
        let scenes = program.scenes.rows().iter().skip(script.first.0 as usize);
        let scene =
            scenes.take_while(|own| program.scripts[own.script].name == script.name).find(|own| own.name == wanted)?;
        let symbol = self.index.symbol(Sort::Scene, format!("{}: {wanted}", script.name), &scene.name);
        self.index.symbols[symbol].parent = Some(self.index.symbol(Sort::Script, script.name.clone(), &script.name));
        Some(symbol)
    }

    /// Returns what the lines under it then stand within.
    fn declaration(&mut self, line: &Line, parent: Option<&Line>) -> Option<usize> {
        let (rest, ontology) = (&line.tokens[1..], &self.book.program.ontology);
        let head = split_off(rest, ",").0;
        let (symbol, above) = match (parent.map_or("", |own| &own.tokens[0].lower), line.tokens[0].lower.as_str()) {
            ("", "use") => {
                for token in rest.iter().filter(|own| own.is_word() && !own.is("and")) {
                    let symbol = self.index.symbol(Sort::Library, token.lower.clone(), &token.lower);
                    self.add(line, &[symbol], Presence::Use, vec![token.span.clone()]);
                }
                return None;
            }
            ("", "kind") => {
                let presence = if rest.len() > 1 { Presence::Declaration } else { Presence::Part };
                let lineage = &ontology.kinds[ontology.kind_named(&rest.first()?.text)?].lineage;
                let above = lineage.get(1).map(|&own| self.index.kind(self.book, own));
                (self.title(line, &rest[..1], Sort::Kind, presence)?, above)
            }
            ("kind", _) => {
                let words = QualityLine::read(line).ok()?.name;
                if !line.tokens.get(words.len())?.is(":") {
                    return self.title(line, words, Sort::Quality, Presence::Use).and(None);
                }
                (self.title(line, words, Sort::Quality, Presence::Declaration)?, self.within)
            }
            ("", "fact" | "activity" | "concept" | "situation") => {
                if let Some(&at) = following(rest, ", inversely").first() {
                    self.phrase(line, &rest[at..], false, Presence::Declaration);
                }
                (self.phrase(line, head, false, Presence::Declaration)?, None)
            }
            ("", "action") | ("" | "role", "goal") => {
                (self.phrase(line, head, true, Presence::Declaration)?, self.within)
            }
            ("" | "role" | "model", "to") => (self.phrase(line, split_off(rest, "if").0, true, Presence::Part)?, None),
            ("", "synonym") => {
                let meant = split_off(rest, "means").1?;
                return [true, false]
                    .into_iter()
                    .find_map(|own| self.phrase(line, meant, own, Presence::Use))
                    .and(None);
            }
            ("", "feeling") => (self.title(line, rest, Sort::Feeling, Presence::Declaration)?, None),
            ("", "role") => (self.title(line, rest, Sort::Role, Presence::Part)?, None),
            ("", "model") => {
                let (words, role) = split_off(rest, "plays");
                let symbol =
                    self.title(line, words, Sort::Model, role.map_or(Presence::Part, |_| Presence::Declaration));
                self.within = symbol;
                (symbol?, role.and_then(|own| self.title(line, split_off(own, "while").0, Sort::Role, Presence::Use)))
            }
            ("", "script") => (self.title(line, head, Sort::Script, Presence::Declaration)?, None),
            ("", "objective") => (self.title(line, rest.get(..1)?, Sort::Objective, Presence::Declaration)?, None),
            ("script", "scene" | "fork" | "join") => {
                let symbol = self.scene(self.script?, &name(head))?;
                return self.add_name(line, head, &[symbol], Presence::Declaration).and(None);
            }
            ("test", "set") => return self.title(line, rest.get(..1)?, Sort::Setting, Presence::Use).and(None),
            ("objective", _) | ("test", "expect") => {
                self.scenes_in(line);
                return None;
            }
            _ => return None,
        };
        self.index.symbols[symbol].parent = self.index.symbols[symbol].parent.or(above);
        if parent.is_none() && line.starts("objective") {
            self.scenes_in(line);
        }
        Some(symbol)
    }

    /// Those that an objective counts from and to, and that a test expects.
    fn scenes_in(&mut self, line: &Line) {
        let (tokens, scripts) = (&line.tokens, self.book.program.scripts.rows());
        let start = if line.starts("objective") { (position(tokens, ":") + 1).min(tokens.len()) } else { 0 };
        let span = split_off(&tokens[start..], ":").0;
        for at in ["of", "after", "from", "until", "before", "scene"].into_iter().flat_map(|own| following(span, own)) {
            let end = at
                + ["until", "before", ","].map(|own| position(&span[at..], own)).into_iter().min().unwrap_or_default();
            let qualified = following(&span[at..end], "in").into_iter().find_map(|from| {
                Some((at + from, scripts.iter().find(|own| own.name == name(&span[at + from..end]))?))
            });
            qualified.inspect(|own| _ = self.title(line, &span[own.0..end], Sort::Script, Presence::Use));
            let words = &span[at..qualified.map_or(end, |own| own.0 - 1)];
            let mut candidates = qualified.map(|own| own.1).into_iter().chain(self.script).chain(scripts);
            if let Some(symbol) = candidates.find_map(|script| self.scene(script, &name(words))) {
                self.add_name(line, words, &[symbol], Presence::Use);
            }
        }
    }

    fn meaning(&mut self, line: &Line, meaning: &Meaning) {
        let (book, bytes) = (self.book, meaning.bytes.clone());
        let (symbols, presence) = match meaning.meant {
            Meant::Phrase(ref shown, _) => {
                let symbol = self.index.statements.get(shown).or(self.index.verbs.get(shown)).copied();
                return match &meaning.words[..] {
                    [] => self.add(line, symbol.as_slice(), Presence::Implied, vec![bytes]),
                    words => self.add(line, symbol.as_slice(), Presence::Use, words.to_vec()),
                };
            }
            Meant::Quality(id) => (vec![self.index.quality(book, id)], Presence::Use),
            Meant::Adjective(id) => {
                let is_own_name = book.program.ontology.qualities[id].value_type == program::Type::Flag;
                (vec![self.index.quality(book, id)], if is_own_name { Presence::Use } else { Presence::Implied })
            }
            Meant::Thing(thing) => (
                book.names.of(thing).map_or(Vec::new(), |own| self.index.named(book, Sort::Thing, &own.name)),
                Presence::Use,
            ),
            Meant::Casting(Casting::Model(id)) => {
                (self.index.named(book, Sort::Model, &book.program.models[id].name), Presence::Use)
            }
            Meant::Casting(Casting::Role(id)) => {
                (self.index.named(book, Sort::Role, &book.program.roles[id].name), Presence::Use)
            }
            Meant::Casting(_) | Meant::Variable => return,
        };
        self.add(line, &symbols, presence, vec![bytes]);
    }

    /// The names that stand after words of the language.
    fn titles(&mut self, line: &Line) {
        let tokens = &line.tokens[..];
        for at in ["->", "after all of", "after any of"].into_iter().flat_map(|own| following(tokens, own)) {
            let words = split_off(&tokens[at..], ",").0;
            let symbol = self.script.and_then(|script| self.scene(script, &name(words)));
            self.add_name(line, words, symbol.as_slice(), Presence::Use);
        }
        for at in ["find it", "find it very", "find it slightly"].into_iter().flat_map(|own| following(tokens, own)) {
            self.opening_title(line, &tokens[at..], Sort::Feeling);
        }
        for at in [", highest", ", lowest"].into_iter().flat_map(|own| following(tokens, own)) {
            self.opening_title(line, &tokens[at..], Sort::Quality);
        }
        for at in following(tokens, "objective").into_iter().filter(|&at| at < tokens.len()) {
            self.title(line, &tokens[at..=at], Sort::Objective, Presence::Use);
        }
        for words in
            after(tokens, "also plays").into_iter().flat_map(|own| own.split(|own| own.is(",") || own.is("and")))
        {
            self.title(line, words, Sort::Role, Presence::Use);
        }
        if let Some(part) =
            split_off(tokens, "as").1.filter(|_| self.script.is_some() && position(tokens, "cast") < tokens.len())
        {
            let part = crate::declare::kinds::without_article(part);
            _ = [Sort::Model, Sort::Role].into_iter().find_map(|sort| self.title(line, part, sort, Presence::Use));
        }
        let calls = ["the script", "run", "start", "stop"];
        for at in calls[..if self.script.is_some() { 4 } else { 1 }].iter().flat_map(|own| following(tokens, own)) {
            let Some((symbol, length)) = self.opening_title(line, &tokens[at..], Sort::Script) else { continue };
            let (callee, args) = (self.index.symbols[symbol].name.clone(), &tokens[at + length..]);
            for token in following(args, "as").into_iter().filter_map(|at| args.get(at)) {
                let symbol = self.index.symbol(Sort::Variable, format!("{callee}: {}", token.lower), &token.lower);
                self.add(line, &[symbol], Presence::Use, vec![token.span.clone()]);
            }
        }
    }

    /// Settings, variables and kinds, each of which is one word.
    fn leftovers(&mut self, line: &Line) {
        let (book, tokens) = (self.book, &line.tokens);
        for (at, token) in tokens.iter().enumerate() {
            let is_setting = token.class == Class::Setting;
            if self.is_taken[at] || !(is_setting || token.is_word()) {
                continue;
            }
            let bytes = token.span.start + usize::from(is_setting)..token.span.end;
            let kind = || singulars(&token.lower).find_map(|own| book.program.ontology.kind_named(&own));
            // In "Room room", the first is the kind, and so is the second of "<room: Room>".
            let is_kind = || {
                let is_type = at >= 3 && tokens[at - 1].is(":") && tokens[at - 3].is("<");
                is_type || (kind().is_some() && token.text.starts_with(char::is_uppercase))
            };
            let (symbols, presence) = if is_setting && book.settings.contains_key(&token.lower) {
                (self.index.named(book, Sort::Setting, &token.lower), Presence::Use)
            } else if self.owner.1.contains(&token.lower) && !is_kind() {
                let symbol =
                    self.index.symbol(Sort::Variable, format!("{}: {}", self.owner.0, token.lower), &token.lower);
                (
                    vec![symbol],
                    if self.owner.2.insert(token.lower.clone()) { Presence::Declaration } else { Presence::Use },
                )
            } else if let Some(kind) = Some(()).filter(|()| at > 0 || is_kind()).and_then(|()| kind()) {
                (vec![self.index.kind(book, kind)], Presence::Use)
            } else {
                continue;
            };
            self.add(line, &symbols, presence, vec![token.span.clone()]);
            self.index
                .occurrences
                .last_mut()
                .filter(|_| is_setting)
                .into_iter()
                .for_each(|own| own.pieces = vec![bytes.clone()]);
        }
    }
}

fn names_of(script: &Script) -> impl Iterator<Item = String> {
    script.vars.iter().map(|own| own.0.clone()).chain(script.groups.iter().map(|own| own.0.clone()))
}
