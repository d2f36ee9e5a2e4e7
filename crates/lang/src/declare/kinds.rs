//! `kind` declarations: the kinds, their parents, and the names and types of their qualities.

use std::collections::BTreeMap;
use std::slice;

use base::spelling::{advice, squash};
use base::{Diagnostic, Id, Table};
use program::{Core, Kind, KindId, Lexicon, Ontology, Quality, QualityId, Type};

use super::policies;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, before, name, split, split_off};

struct Draft<'a> {
    name: &'a str,
    parents: Vec<KindId>,
    qualities: Vec<QualityId>,
}

#[derive(Default)]
struct Kinds<'a> {
    drafts: Table<KindId, Draft<'a>>,
    /// By their names, as those are compared.
    ids: BTreeMap<String, KindId>,
    qualities: Table<QualityId, Quality>,
    declared_at: Vec<String>,
    words: Lexicon,
    policies: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Binding {
    AtFirst,
    Always,
    Gradually,
}

/// One line in the body of a kind: `name: type = default, on examination`, `name = default`, or a rule.
pub(crate) struct QualityLine<'a> {
    pub name: &'a [Token],
    value_type: Option<&'a [Token]>,
    pub default: Option<(Binding, &'a [Token])>,
    is_hidden: bool,
    is_shared: bool,
}

impl<'a> QualityLine<'a> {
    pub fn read(line: &'a Line) -> Result<Self> {
        line.no_children()?;
        let name = &line.tokens[..line.tokens.iter().take_while(|token| token.is_word()).count()];
        for (words, binding) in [("is always", Binding::Always), ("tends to", Binding::Gradually)] {
            if let Some((at, value)) = (1..name.len()).find_map(|at| Some((at, after(&line.tokens[at..], words)?))) {
                return Ok(Self {
                    name: &name[..at],
                    value_type: None,
                    default: Some((binding, value)),
                    is_hidden: false,
                    is_shared: false,
                });
            }
        }
        let shared = before(&line.tokens, ", shared");
        // Nobody has to look at one that is shared.
        let visible = shared.or(before(&line.tokens, ", on examination"));
        let (head, default) = split_off(visible.unwrap_or(&line.tokens), "=");
        let (name, value_type) = split_off(head, ":");
        if name.is_empty() || !name.iter().all(Token::is_word) || value_type.or(default).is_none() {
            return Err(line.malformed("pulse: number = 70"));
        }
        Ok(Self {
            name,
            value_type,
            default: default.map(|own| (Binding::AtFirst, own)),
            is_hidden: visible.is_some(),
            is_shared: shared.is_some(),
        })
    }
}

/// `kind` lines, libraries first, so that a scenario's defaults are applied last.
pub(crate) fn lines(all: &[Line]) -> impl Iterator<Item = &Line> {
    let files = all.chunk_by(|a, b| std::rc::Rc::ptr_eq(&a.source, &b.source)).rev();
    files.flatten().filter(|line| line.starts("kind"))
}

pub(crate) fn declare(all: &[Line], problems: &mut Vec<Diagnostic>) -> Option<Ontology> {
    let mut kinds = Kinds::default();
    for name in policies::lines(all).filter_map(policies::name_of) {
        kinds.policies.extend(Some(name).filter(|name| !kinds.policies.contains(name)));
    }
    for line in lines(all) {
        let Some(name) = line.tokens.get(1).filter(|name| name.is_word()) else { continue };
        // A line with no parent adds to a kind, and declares none but the root.
        if (line.tokens.len() > 2 || name.is("thing")) && kinds.find(name).is_none() {
            let id = kinds.drafts.push(Draft { name: &name.text, parents: Vec::new(), qualities: Vec::new() });
            kinds.ids.insert(squash(&name.text), id);
        }
    }
    for line in lines(all) {
        match kinds.read_header(line) {
            Ok(kind) => problems.extend(line.children.iter().filter_map(|child| kinds.read_quality(kind, child).err())),
            Err(error) => problems.push(error),
        }
    }
    kinds.finish().map_err(|error| problems.push(error)).ok()
}

pub(crate) fn unknown_kind<'a>(line: &Line, name: &Token, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    line.error(slice::from_ref(name), format!("there is no kind called \"{}\"", name.text))
        .help(kind_advice(&name.text, known))
}

pub(crate) fn kind_advice<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    match base::spelling::closest(typed, known) {
        Some(meant) => advice(typed, [meant]),
        None => format!("declare it with \"kind {typed} is a ...\", or \"use\" the library that has it"),
    }
}

impl Kinds<'_> {
    fn find(&self, name: &Token) -> Option<KindId> {
        self.ids.get(&squash(&name.text)).copied()
    }

    fn kind(&self, line: &Line, name: &Token) -> Result<KindId> {
        self.find(name).ok_or_else(|| unknown_kind(line, name, self.drafts.rows().iter().map(|draft| draft.name)))
    }

    fn read_header(&mut self, line: &Line) -> Result<KindId> {
        let malformed = || line.malformed("kind Patient is a Person");
        let [_, name, rest @ ..] = &line.tokens[..] else { return Err(malformed()) };
        let kind = self.kind(line, name)?;
        if rest.is_empty() {
            return Ok(kind);
        }
        for parent in after(rest, "is").ok_or_else(malformed)?.split(|token| token.is("and") || token.is(",")) {
            let [parent] = without_article(parent) else { return Err(malformed()) };
            let parent_kind = self.kind(line, parent)?;
            if self.ancestors(parent_kind).contains(&kind) {
                let message = format!("{} would be a kind of itself", name.text);
                return Err(line.error(slice::from_ref(parent), message).help("give it another parent"));
            }
            self.drafts[kind].parents.push(parent_kind);
        }
        Ok(kind)
    }

    /// With `kind` itself, and in no order.
    fn ancestors(&self, kind: KindId) -> Vec<KindId> {
        let mut found = vec![kind];
        let mut next = 0;
        while let Some(&kind) = found.get(next) {
            let new: Vec<KindId> =
                self.drafts[kind].parents.iter().copied().filter(|parent| !found.contains(parent)).collect();
            found.extend(new);
            next += 1;
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn read_quality(&mut self, kind: KindId, line: &Line) -> Result<()> {
        let read = QualityLine::read(line)?;
        let Some(type_tokens) = read.value_type else { return Ok(()) };
        let is_moderator = name(without_article(type_tokens)) == "moderator";
        let range = if is_moderator { Some([0.0, 1.0]) } else { range(line, type_tokens)? };
        let value_type = if range.is_some() { Type::Number } else { self.read_type(line, type_tokens)? };
        let name = name(read.name);
        let quality = match self.qualities.find(|quality| quality.name == name) {
            Some(quality) if self.qualities[quality].is_shared != read.is_shared => {
                let (how, place) =
                    (if read.is_shared { "not shared" } else { "shared" }, &self.declared_at[quality.index()]);
                return Err(line
                    .error(read.name, format!("\"{name}\" is {how} at {place}"))
                    .help("say the same here, or give it another name"));
            }
            Some(quality) if self.qualities[quality].value_type == value_type => quality,
            Some(quality) => {
                let message = format!("\"{name}\" already has another type, at {}", self.declared_at[quality.index()]);
                return Err(line.error(type_tokens, message).help("give it the same type, or another name"));
            }
            None => {
                self.declared_at.push(line.place());
                self.qualities.push(Quality {
                    name,
                    value_type,
                    is_hidden: read.is_hidden,
                    is_shared: read.is_shared,
                    range,
                    is_moderator,
                })
            }
        };
        self.drafts[kind].qualities.push(quality);
        Ok(())
    }

    fn read_type(&mut self, line: &Line, tokens: &[Token]) -> Result<Type> {
        if let Some(plain) = plain_type(tokens) {
            return Ok(plain);
        }
        if matches!(without_article(tokens), [word] if word.is("policy") && self.find(word).is_none()) {
            return Ok(Type::Choice(self.policies.iter().map(|own| self.words.intern(own)).collect()));
        }
        if split(tokens, "or").is_some() {
            let choices = tokens.split(|token| token.is(",") || token.is("or")).filter(|choice| !choice.is_empty());
            return Ok(Type::Choice(choices.map(|choice| self.words.intern(&name(choice))).collect()));
        }
        match without_article(tokens) {
            [kind] if tokens.len() == 2 || self.find(kind).is_some() => self.kind(line, kind).map(Type::Thing),
            _ => Err(line
                .error(tokens, format!("\"{}\" is not a type", line.text(tokens)))
                .help("use number, moderator, text, yes or no, a kind (a Room), or choices (low, medium or high)")),
        }
    }

    fn finish(self) -> Result<Ontology> {
        let ancestors: Table<KindId, Vec<KindId>> = self.drafts.ids().map(|kind| self.ancestors(kind)).collect();
        let build = |(id, draft): (KindId, &Draft)| {
            // A kind has more ancestors than any of its parents.
            let mut lineage = ancestors[id].clone();
            lineage.sort_by_key(|&kind| std::cmp::Reverse(ancestors[kind].len()));
            let qualities = lineage.iter().flat_map(|&kind| self.drafts[kind].qualities.iter().copied()).collect();
            Kind::new(draft.name.to_owned(), lineage, qualities, &self.qualities)
        };
        let kinds: Table<KindId, Kind> = self.drafts.iter().map(build).collect();
        let core = Core::find(&kinds, &self.qualities, &self.words)
            .map_err(|missing| Diagnostic::error(format!("the core library does not declare \"{missing}\"")))?;
        Ok(Ontology { kinds, qualities: self.qualities, words: self.words, core, heard_forms: Vec::new() })
    }
}

/// Of a type such as `number from -1 to 1`, or `number from 0`.
fn range(line: &Line, tokens: &[Token]) -> Result<Option<[f32; 2]>> {
    let Some(ends) = after(without_article(tokens), "number from") else { return Ok(None) };
    let number = |tokens: &[Token]| {
        let (sign, tokens) = after(tokens, "-").map_or((1.0, tokens), |rest| (-1.0, rest));
        let (scale, tokens) = before(tokens, "%").map_or((1.0, tokens), |rest| (0.01, rest));
        if let [Token { class: Class::Number(number), .. }] = tokens { Some(sign * scale * number) } else { None }
    };
    let (least, most) = split_off(ends, "to");
    let range = number(least).zip(most.map_or(Some(f32::MAX), number)).filter(|(least, most)| least <= most);
    range.map(|range| Some(range.into())).ok_or_else(|| line.malformed("pleasure: number from -1 to 1"))
}

pub(crate) fn plain_type(tokens: &[Token]) -> Option<Type> {
    match name(without_article(tokens)).as_str() {
        "number" => Some(Type::Number),
        "text" => Some(Type::Text),
        "yes or no" => Some(Type::Flag),
        _ => None,
    }
}

pub(crate) fn without_article(tokens: &[Token]) -> &[Token] {
    after(tokens, "a").or(after(tokens, "an")).unwrap_or(tokens)
}
