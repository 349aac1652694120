//! Reads the figures out of a report.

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
}

impl Page {
    /// Each headline figure, as in "Unprompted: 50% (5 of 10 first tries)".
    pub fn tiles(&self) -> Vec<String> {
        let tile = |tile: &str| {
            let parts: Vec<String> =
                ["dt", "dd"].iter().flat_map(|tag| inside(tile, tag)).map(plain).collect();
            format!("{}: {} ({})", parts[0], parts[1], parts[2])
        };
        let lists =
            self.0.split("<dl class=\"tiles\">").skip(1).map(|rest| rest.split("</dl>").next().unwrap());
        lists.flat_map(|list| inside(list, "div")).map(tile).collect()
    }
}

/// What each element with this tag holds.
fn inside<'a>(html: &'a str, tag: &str) -> Vec<&'a str> {
    let pieces: Vec<&str> = html.split(&format!("</{tag}>")).collect();
    let content =
        |piece: &&'a str| piece.rsplit_once(&format!("<{tag}")).unwrap().1.split_once('>').unwrap().1;
    pieces[..pieces.len() - 1].iter().map(content).collect()
}

/// The text of some HTML, with single spaces.
fn plain(html: &str) -> String {
    let pieces = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    let text = pieces.collect::<Vec<_>>().join(" ").replace("&quot;", "\"").replace("&amp;", "&");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
