//! Stands for ontologies in a build that leaves them out.

use base::Diagnostic;
use formats::manifest::Manifest;
use lang::Source;
use program::Program;
use xxhash_rust::xxh3::Xxh3;

use crate::load::qualities::Reader;
use crate::load::{Blueprint, Files, Part};

pub(crate) struct Imported;

pub(crate) fn relocate(_: &mut Diagnostic) {}

impl Imported {
    pub(in crate::load) fn read(
        _: &Files,
        manifest: &Manifest,
        _: &mut Vec<Source>,
        _: &mut Xxh3,
        _: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        manifest.ontologies.first().map_or(Ok(Self), |first| {
            Err(manifest
                .error(first.span(), "this build of Callboard leaves out ontologies")
                .help("turn on its feature \"owl\", or make .play text with \"callboard kinds FILE --to play\""))
        })
    }

    pub fn kind_of(&self, _: &str) -> Option<(&str, String)> {
        None
    }

    pub fn preferred<'a>(&self, kind: &'a str) -> &'a str {
        kind
    }

    pub(in crate::load) fn furnish(
        &mut self,
        _: &Program,
        _: (&mut [Blueprint], &mut [Part]),
        _: &mut Reader,
        _: &mut Vec<Diagnostic>,
    ) {
    }
}
