//! Reads the figures out of a report.

use jiff::civil::Date;

use crate::support::Room;

/// A report's source.
pub struct Page(pub String);

impl Room {
    /// The report on `subject`, which is what follows `report` on the command line.
    #[track_caller]
    pub fn report(&self, subject: &str) -> Page {
        self.does(format!("report --out r.html {subject}").trim());
        Page(self.text("r.html"))
    }

    /// The same, as it is made on `day`.
    #[track_caller]
    pub fn report_on(&self, day: Date, subject: &str) -> Page {
        self.does_on(day, &format!("report --out r.html {subject}"));
        Page(self.text("r.html"))
    }
}

impl Page {
    /// Each headline figure, as in "Unprompted: 50% (5 of 10 first tries)".
    pub fn tiles(&self) -> Vec<String> {
        let tile = |tile: &str| {
            let parts: Vec<String> = ["dt", "dd"]
                .iter()
                .flat_map(|tag| inside(tile, tag))
                .map(plain)
                .collect();
            format!("{}: {} ({})", parts[0], parts[1], parts[2])
        };
        let lists = self
            .0
            .split("<dl class=\"tiles\">")
            .skip(1)
            .map(|rest| rest.split("</dl>").next().unwrap());
        lists
            .flat_map(|list| inside(list, "div"))
            .map(tile)
            .collect()
    }

    #[track_caller]
    pub fn tile(&self, name: &str) -> String {
        let tiles = self.tiles();
        let found = tiles
            .iter()
            .find_map(|tile| tile.strip_prefix(&format!("{name}: ")));
        found
            .unwrap_or_else(|| panic!("no {name} among {tiles:?}"))
            .to_owned()
    }

    /// The cells of each table with this name, headings first.
    pub fn tables(&self, name: &str) -> Vec<Vec<Vec<String>>> {
        let row = |row: &str| {
            inside(row, "th")
                .into_iter()
                .chain(inside(row, "td"))
                .map(plain)
                .collect()
        };
        let table = |rest: &str| {
            inside(inside(rest, "table")[0], "tr")
                .into_iter()
                .map(row)
                .collect()
        };
        self.0
            .split(&format!("aria-label=\"Table: {name}\""))
            .skip(1)
            .map(table)
            .collect()
    }

    /// The rows of the tables with this name, as in "wave | 3 of 4 (75%)".
    pub fn rows(&self, name: &str) -> Vec<String> {
        let tables = self.tables(name);
        tables
            .iter()
            .flat_map(|table| &table[1..])
            .map(|cells| cells.join(" | "))
            .collect()
    }

    /// Each chart's caption, and what its points or bars say when they are pointed at.
    pub fn charts(&self) -> Vec<(String, Vec<String>)> {
        let chart = |rest: &str| {
            let figure = rest.split("</figure>").next().unwrap();
            let marks = figure.split("<g class=\"mark\">").next().unwrap();
            (
                plain(inside(figure, "figcaption")[0]),
                inside(marks, "title").into_iter().map(plain).collect(),
            )
        };
        self.0
            .split("<figure class=\"chart\">")
            .skip(1)
            .map(chart)
            .collect()
    }

    /// Each goal's name, its rule, where it stands, and its latest days.
    pub fn goals(&self) -> Vec<[String; 4]> {
        let goal = |card: &str| {
            let paragraph = |class: &str| match card.split_once(&format!("<p class=\"{class}\">")) {
                Some((_, rest)) => plain(rest.split("</p>").next().unwrap()),
                None => String::new(),
            };
            let name = plain(inside(card, "h3")[0]);
            [
                name,
                paragraph("rule"),
                paragraph("standing"),
                paragraph("days"),
            ]
        };
        inside(&self.0, "article").into_iter().map(goal).collect()
    }

    pub fn case_note(&self) -> String {
        plain(
            self.0
                .split("<p class=\"paste\">")
                .nth(1)
                .unwrap()
                .split("</p>")
                .next()
                .unwrap(),
        )
    }

    /// All that a reader sees.
    pub fn text(&self) -> String {
        plain(self.0.split_once("</head>").unwrap().1)
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) {
        assert!(
            self.text().contains(text),
            "{text:?} is not in: {}",
            self.text()
        );
    }

    #[track_caller]
    pub fn assert_lacks(&self, text: &str) {
        assert!(
            !self.text().contains(text),
            "{text:?} is in: {}",
            self.text()
        );
    }
}

/// What each element with this tag holds.
fn inside<'a>(html: &'a str, tag: &str) -> Vec<&'a str> {
    let pieces: Vec<&str> = html.split(&format!("</{tag}>")).collect();
    let content = |piece: &&'a str| {
        piece
            .rsplit_once(&format!("<{tag}"))
            .unwrap()
            .1
            .split_once('>')
            .unwrap()
            .1
    };
    pieces[..pieces.len() - 1].iter().map(content).collect()
}

/// The text of some HTML, with single spaces.
fn plain(html: &str) -> String {
    let pieces = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let text = pieces
        .collect::<Vec<_>>()
        .join(" ")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
