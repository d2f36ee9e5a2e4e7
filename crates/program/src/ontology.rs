//! Kinds and their qualities.

use base::spelling::squash;
use base::{Id, Table, id};

use crate::{Core, Lexicon, Query, Reads, Term, Type, Value, Word};

id!(KindId, named "kind");
id!(QualityId, named "quality");

#[derive(Clone, Debug)]
pub struct Ontology {
    pub kinds: Table<KindId, Kind>,
    pub qualities: Table<QualityId, Quality>,
    pub words: Lexicon,
    pub core: Core,
    /// By word.
    pub heard_forms: Vec<Word>,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// As it is compared.
    key: String,
    /// Itself, then every kind that it is one of, each before its own parents.
    pub lineage: Vec<KindId>,
    /// A bit for each of those that is among the first 64 kinds.
    ancestry: u64,
    /// All that a thing of this kind has, those seen at a glance first. Its values are kept in this order.
    pub qualities: Vec<QualityId>,
    pub visible_count: usize,
    /// The defaults that this kind gives or changes. Of those that apply, the last wins.
    pub defaults: Vec<Preset>,
    /// The qualities that are worked out during a run, each with its rules. The first that applies is used.
    pub rules: Vec<(QualityId, Vec<Preset>)>,
    /// Where each quality's value is, by quality.
    slots: Vec<Option<u16>>,
    /// What changes when a thing of this kind comes or goes.
    pub reads: Reads,
}

#[derive(Clone, Debug)]
pub struct Preset {
    pub quality: QualityId,
    pub value: Term,
    pub condition: Option<Query>,
    pub hold: Hold,
}

/// When a preset gives its quality its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    AtFirst,
    Always,
    /// It closes half the gap in this time.
    Gradually(Term),
}

#[derive(Clone, Debug)]
pub struct Quality {
    pub name: String,
    pub value_type: Type,
    /// Looking does not tell it.
    pub is_hidden: bool,
    /// Everyone knows its value at all times, less what others have reserved.
    pub is_shared: bool,
    /// The least and the most that a number can be.
    pub range: Option<[f32; 2]>,
    /// A model that was chosen by it is kept until it has fallen well back.
    pub is_moderator: bool,
}

impl Quality {
    /// Advice, if it cannot be `number`.
    pub fn misfit(&self, number: f32) -> Option<String> {
        self.range.filter(|&[least, most]| !(least..=most).contains(&number)).map(|range| match range {
            [0.0, 1.0] => "give it from 0% to 100%".to_owned(),
            [least, f32::MAX] => format!("it cannot be below {least}"),
            [least, most] => format!("give it from {least} to {most}"),
        })
    }
}

impl Kind {
    pub fn new(
        name: String,
        lineage: Vec<KindId>,
        mut qualities: Vec<QualityId>,
        all: &Table<QualityId, Quality>,
    ) -> Self {
        qualities.sort_by(|&a, &b| (all[a].is_hidden, &all[a].name).cmp(&(all[b].is_hidden, &all[b].name)));
        qualities.dedup();
        let mut slots = vec![None; all.len()];
        (0..).zip(&qualities).for_each(|(slot, quality)| slots[quality.index()] = Some(slot));
        let visible_count = qualities.iter().filter(|&&quality| !all[quality].is_hidden).count();
        let reads = lineage.iter().fold(Reads::NOTHING, |reads, &kind| reads | Reads::kind(kind));
        Self {
            ancestry: lineage.iter().fold(0, |all, kind| all | 1_u64.unbounded_shl(kind.0)),
            key: squash(&name),
            name,
            lineage,
            qualities,
            visible_count,
            defaults: Vec::new(),
            rules: Vec::new(),
            slots,
            reads,
        }
    }

    /// Its name as it is written in a sentence: `FireAlarm` is "fire alarm".
    pub fn words(&self) -> String {
        let mut words = String::new();
        let mut follows_lower_case = false;
        for letter in self.name.chars() {
            words.extend((follows_lower_case && letter.is_uppercase()).then_some(' '));
            words.extend(letter.to_lowercase());
            follows_lower_case = letter.is_lowercase();
        }
        words
    }

    #[inline]
    pub fn slot(&self, quality: QualityId) -> Option<usize> {
        self.slots[quality.index()].map(usize::from)
    }
}

impl Ontology {
    #[inline]
    pub fn is_a(&self, kind: KindId, ancestor: KindId) -> bool {
        let own = &self.kinds[kind];
        if ancestor.0 < 64 { own.ancestry >> ancestor.0 & 1 == 1 } else { own.lineage.contains(&ancestor) }
    }

    /// Words in the form in which they are heard. Anything else is left as it is.
    pub fn as_heard(&self, words: Value) -> Value {
        let Value::Word(word) = words else { return words };
        self.heard_forms.get(word.index()).map_or(words, |&own| Value::Word(own))
    }

    /// Must follow the last word that is interned.
    pub fn list_heard_forms(&mut self) {
        let forms: Vec<String> = self.words.texts().map(base::spelling::as_heard).collect();
        self.heard_forms = forms.iter().map(|form| self.words.intern(form)).collect();
    }

    /// For a thing that a script creates, when that makes `count` of its kind.
    pub fn name_of_new(&self, kind: KindId, count: usize) -> String {
        match (&self.kinds[kind], count) {
            (own, _) if self.is_a(kind, self.core.actor) => format!("{} {count}", own.name),
            (own, 1) => format!("the {}", own.words()),
            (own, _) => format!("{} {count}", own.words()),
        }
    }

    /// Whether one thing can be of both kinds.
    pub fn overlap(&self, a: KindId, b: KindId) -> bool {
        self.is_a(a, b) || self.is_a(b, a) || self.kinds.ids().any(|kind| self.is_a(kind, a) && self.is_a(kind, b))
    }

    /// Whatever its letter case and spacing.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        let name = squash(name);
        self.kinds.find(|kind| kind.key == name)
    }

    /// Whatever its letter case and spacing.
    pub fn quality_named(&self, name: &str) -> Option<QualityId> {
        let name = squash(name);
        self.qualities.find(|quality| {
            quality.name.get(..1).is_none_or(|first| name.starts_with(first)) && squash(&quality.name) == name
        })
    }

    pub fn names_of_kinds_of(&self, ancestor: KindId) -> impl Iterator<Item = &str> {
        self.kinds.iter().filter(move |&(id, _)| self.is_a(id, ancestor)).map(|(_, kind)| kind.name.as_str())
    }

    /// The defaults of a kind, in the order in which they are applied: the most general kind's first.
    pub fn presets(&self, kind: KindId) -> impl DoubleEndedIterator<Item = &Preset> {
        self.inherited(kind).filter(|preset| preset.hold == Hold::AtFirst)
    }

    fn inherited(&self, kind: KindId) -> impl DoubleEndedIterator<Item = &Preset> {
        self.kinds[kind].lineage.iter().rev().flat_map(|&kind| &self.kinds[kind].defaults)
    }

    /// Gives each kind its [`rules`](Kind::rules), once all have their defaults.
    pub fn gather_rules(&mut self) {
        for kind in self.kinds.ids() {
            let mut rules: indexmap::IndexMap<QualityId, Vec<Preset>> = indexmap::IndexMap::new();
            for preset in self.inherited(kind) {
                match (&preset.hold, rules.get_mut(&preset.quality)) {
                    // A plain value for a particular kind overrules what a general one always works out.
                    (Hold::AtFirst, Some(own)) if preset.condition.is_none() => {
                        own.retain(|own| own.hold != Hold::Always)
                    }
                    (Hold::AtFirst, _) => {}
                    _ => rules.entry(preset.quality).or_default().insert(0, preset.clone()),
                }
            }
            self.kinds[kind].rules = rules.into_iter().filter(|(_, own)| !own.is_empty()).collect();
        }
    }

    /// What one assumes of a thing before perceiving it: the default, unless that is drawn or worked out.
    pub fn assumed(&self, kind: KindId, quality: QualityId) -> Value {
        match self.presets(kind).rfind(|preset| preset.quality == quality && preset.condition.is_none()) {
            Some(Preset { value: Term::Const(value), .. }) => *value,
            None if self.qualities[quality].value_type == Type::Flag => Value::Flag(false),
            _ => Value::Nothing,
        }
    }
}
