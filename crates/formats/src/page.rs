//! A report as one HTML page that needs no other file. Whatever is given as text stays text.

use crate::picture::escape;

#[derive(Default)]
pub struct Html(String);

pub enum Cell {
    Text(String),
    /// It is kept on one line.
    Figure(String),
    Strong(String),
    Verdict(bool, String),
    /// For the reader to fill in.
    Blank,
}

impl Html {
    fn element(&mut self, tag: &str, class: &str, text: &str) -> &mut Self {
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        self.0 += &format!("<{tag}{class}>{}</{tag}>\n", escape(text));
        self
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.element("h2", "", text)
    }

    pub fn subheading(&mut self, text: &str) -> &mut Self {
        self.element("h3", "", text)
    }

    pub fn lead(&mut self, text: &str) -> &mut Self {
        self.element("p", "lead", text)
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.element("p", "", text)
    }

    pub fn note(&mut self, text: &str) -> &mut Self {
        self.element("p", "note", text)
    }

    /// From a picture or a chart, which have escaped their own text.
    pub fn svg(&mut self, svg: &str) -> &mut Self {
        self.0 += svg;
        self
    }

    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> &mut Self {
        self.0 += "<table><thead><tr>";
        header.iter().for_each(|text| _ = self.element("th", "", text));
        self.0 += "</tr></thead><tbody>\n";
        for row in rows {
            self.0 += "<tr>";
            for cell in row {
                match cell {
                    Cell::Text(text) => _ = self.element("td", "", &text),
                    Cell::Figure(text) => _ = self.element("td", "figure", &text),
                    Cell::Strong(text) => _ = self.element("td", "strong", &text),
                    Cell::Verdict(is_good, text) => _ = self.element("td", if is_good { "good" } else { "bad" }, &text),
                    Cell::Blank => self.0 += "<td contenteditable=\"true\"></td>",
                }
            }
            self.0 += "</tr>\n";
        }
        self.0 += "</tbody></table>\n";
        self
    }

    pub fn side_by_side(&mut self, sides: impl IntoIterator<Item = Self>) -> &mut Self {
        let sides: String = sides.into_iter().map(|side| format!("<div>\n{}</div>\n", side.0)).collect();
        self.0 += &format!("<div class=\"sides\">\n{sides}</div>\n");
        self
    }

    pub fn into_page(self, title: &str) -> String {
        let (title, style) = (escape(title), include_str!("page.css"));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{}</body>\n</html>\n",
            self.0
        )
    }
}
