//! XML as a tree of bounded depth. RDF/XML goes through it too, since its parser takes a file that is cut short
//! for a whole one.

use base::Diagnostic;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Place;

const MOST_DEPTH: usize = 200;

/// Names are without their prefixes.
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Self>,
    pub place: Place,
}

impl Element {
    fn new(tag: &BytesStart, place: Place) -> Result<Self, quick_xml::Error> {
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            if attribute.key.as_namespace_binding().is_none() {
                attributes.push((name(attribute.key.local_name().as_ref()), attribute.unescape_value()?.into_owned()));
            }
        }
        Ok(Self { name: name(tag.local_name().as_ref()), attributes, text: String::new(), children: Vec::new(), place })
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// Finds the lines of offsets that only ever grow.
pub(super) struct Places<'a> {
    text: &'a [u8],
    offset: usize,
    place: Place,
}

impl<'a> Places<'a> {
    pub fn new(file: &str, text: &'a str) -> Self {
        Self { text: text.trim_end().as_bytes(), offset: 0, place: Place { file: file.into(), line: 1 } }
    }

    pub fn at(&mut self, offset: u64) -> Place {
        let offset = (offset as usize).clamp(self.offset, self.text.len());
        self.place.line += self.text[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.place.clone()
    }
}

pub(super) fn read(file: &str, text: &str) -> Result<Element, Diagnostic> {
    let (mut reader, mut places) = (Reader::from_str(text), Places::new(file, text));
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut root) = (Vec::<Element>::new(), None);
    loop {
        let place = places.at(reader.buffer_position());
        let invalid = |cause: &dyn std::fmt::Display| place.error(format!("this is not valid XML: {cause}"));
        match (reader.read_event().map_err(|cause| invalid(&cause))?, open.len()) {
            (Event::Start(_), 0) if root.is_some() => return Err(invalid(&"a second document starts here")),
            (Event::Start(_), MOST_DEPTH) => {
                return Err(place.error(format!("elements are nested more than {MOST_DEPTH} deep")));
            }
            (Event::Start(tag), _) => open.push(Element::new(&tag, place.clone()).map_err(|cause| invalid(&cause))?),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (element, Some(parent)) => parent.children.extend(element),
                (element, None) => root = element,
            },
            (Event::Text(own), depth @ 1..) => {
                open[depth - 1].text.push_str(&own.unescape().map_err(|cause| invalid(&cause))?);
            }
            (Event::CData(own), depth @ 1..) => open[depth - 1].text.push_str(&String::from_utf8_lossy(&own)),
            (Event::Eof, 0) => return root.ok_or_else(|| invalid(&"it has no element")),
            (Event::Eof, depth) => {
                let Element { name, place: start, .. } = &open[depth - 1];
                let error = invalid(&format!("it ends inside the <{name}> of line {}", start.line));
                return Err(error.help("it may have been cut short: save it again"));
            }
            _ => {}
        }
    }
}
