//! All that is declared, with what uses what.

use lang::editing::{Book, Presence};
use protocol::editing::{Catalogue, Entry, Job, Kind, Mention, Quality, Sort};

use super::Analysis;

/// A plan may be all on one line.
const MOST_SHOWN_BYTES: usize = 200;

impl Analysis {
    pub fn catalogue(&self) -> Catalogue {
        let index = self.index();
        // Of the roles that every kind of actor is, only those that have something to them.
        let is_listed = |own: &lang::editing::Symbol| match own.sort {
            Sort::Variable => false,
            Sort::Role => own.definition.is_some(),
            _ => true,
        };
        let numbers: Vec<Option<u32>> = index
            .symbols
            .iter()
            .scan(0, |next, own| {
                *next += u32::from(is_listed(own));
                Some(is_listed(own).then(|| *next - 1))
            })
            .collect();
        let entry = |(symbol, own): (usize, &lang::editing::Symbol)| {
            let place = self.declared_at(symbol);
            let job = place.as_ref().and_then(|own| self.document(&own.file)).map(|own| own.job);
            Entry {
                sort: own.sort,
                name: own.name.clone(),
                comment: self.comment(symbol),
                is_library: job.map_or(!matches!(own.sort, Sort::Thing | Sort::Setting), |own| own == Job::Library),
                place,
                parent: own.parent.and_then(|own| numbers[own]),
                mentions: Vec::new(),
            }
        };
        let mut entries: Vec<Entry> =
            index.symbols.iter().enumerate().filter(|own| is_listed(own.1)).map(entry).collect();
        for own in index.occurrences.iter().filter(|own| own.presence != Presence::Declaration) {
            let Some((number, text)) = numbers[own.symbol].zip(self.document(&own.file)) else { continue };
            let line = &text.text[if text.job == Job::Plan { own.bytes() } else { text.line(own.line) }];
            entries[number as usize].mentions.push(Mention {
                place: text.place(own.bytes()),
                text: line[..line.floor_char_boundary(MOST_SHOWN_BYTES)].to_owned(),
                within: own.within.and_then(|own| numbers[own]),
                is_part: own.presence == Presence::Part,
            });
        }
        Catalogue { entries, kinds: self.book.iter().flat_map(kinds).collect() }
    }
}

fn kinds(book: &Book) -> impl Iterator<Item = Kind> {
    let ontology = &book.program.ontology;
    ontology.kinds.rows().iter().map(move |kind| {
        let quality = |&id| {
            let mut lineage = kind.lineage.iter().map(|&own| &ontology.kinds[own]);
            let (own, of): (&program::Quality, _) =
                (&ontology.qualities[id], lineage.rfind(|own| own.slot(id).is_some()));
            Quality { name: own.name.clone(), takes: book.takes(&own.value_type), of: of.unwrap_or(kind).name.clone() }
        };
        let lineage = kind.lineage.iter().map(|&own| ontology.kinds[own].name.clone()).collect();
        Kind { name: kind.name.clone(), lineage, qualities: kind.qualities.iter().map(quality).collect() }
    })
}
