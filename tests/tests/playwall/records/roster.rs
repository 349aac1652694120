//! The list of children, as spreadsheets save it.

use std::process::Stdio;

use crate::support::{Ends, Ran, Room};
use crate::waiting::{signal, wait_for_exit, wait_until};

const CLEAN: &str = "\
id,name,seated,tolerance,forbid
c01,Zoë O'Neil,yes,1.5,\"jump,bow\"
c02,=1+1,no,,
";

fn import(bytes: impl AsRef<[u8]>) -> (Room, Ran) {
    let room = Room::new();
    room.write("list.csv", bytes);
    let ran = room.run(&["child", "import", "list.csv"]);
    (room, ran)
}

fn profiles(bytes: impl AsRef<[u8]>) -> String {
    let (room, ran) = import(bytes);
    ran.ok();
    room.does("child")
        .lines()
        .map(|id| room.does(&format!("child show {id}")))
        .collect()
}

#[test]
fn it_reads_the_same_in_every_form() {
    let clean = profiles(CLEAN);
    assert!(
        [
            "Zoë O'Neil",
            "\"=1+1\"",
            "\"tolerance\": 1.5",
            "\"seated\": true"
        ]
        .iter()
        .all(|it| clean.contains(it))
    );
    let german = "ID;Name;Seated;Tolerance;Forbid\r\nc01;Zoë O'Neil;WAHR;1,5;jump, bow\r\nc02;'=1+1;FALSCH;;\r\n;;;;\r\n";
    let tabs = german.replace(';', "\t");
    let one_byte = |text: &str, e_umlaut: u8| {
        text.chars()
            .map(|c| if c == 'ë' { e_umlaut } else { c as u8 })
            .collect()
    };
    let forms: [Vec<u8>; 13] = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        german.into(),
        CLEAN.replace("Neil", "Neil\0").into(),
        format!("sep=;\n{german}").into(),
        one_byte(german, 0xEB),
        one_byte(&CLEAN.replace('\n', "\r"), 0x91),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("Children, spring term,,,\nName,of the clinic,,,\n\n{CLEAN}\n\n").into(),
        CLEAN.replace("1.5", "150%").replace("yes", " X ").replace("no,", "-,").into(),
        CLEAN.replace("c01", "\"=\"\"C01\"\"\"").replace("Zoë O", " Zoë\u{a0} O").into(),
        ",Forbid,First name,Born,Child ID,Tolerance (x),Seated?\n,jump;bow,Zoë O'Neil,1/2/21,c01,1.50,1\n,,=1+1,,c02,,0".into(),
        CLEAN.replace("c02", "id,name,seated,tolerance,forbid\nc02").into(),
    ];
    for (at, form) in forms.iter().enumerate() {
        assert_eq!(profiles(form), clean, "form {at}");
    }
}

#[test]
fn a_list_with_a_fault_is_refused_whole_with_the_cause() {
    let faults: [(Vec<u8>, &str); 14] = [
        (
            CLEAN.replace("1.5", "1,5").into(),
            "line 2 has 6 values for 5 columns",
        ),
        (CLEAN.replace("no,,", "no").into(), "line 3 has 3 values"),
        (
            CLEAN.replace("\nc02", "\n\nC01").into(),
            "on line 4, \"c01\" is on line 2 too",
        ),
        (
            CLEAN.replace("c02", "1.23E+11").into(),
            "made into a number",
        ),
        (CLEAN.replace("c02", "").into(), "the id is empty"),
        (CLEAN.replace("no,", "perhaps,").into(), "write yes or no"),
        (
            CLEAN.replace("=1+1", "#NAME?").into(),
            "spreadsheet's error",
        ),
        (
            CLEAN.replace("forbid", "forbidd").into(),
            "did you mean \"forbid\"",
        ),
        (
            CLEAN.replace("jump", "jmup").into(),
            "did you mean \"jump\"",
        ),
        (
            "id,photos,consent on\nc1,show,01/02/2024".into(),
            "2024-02-01 or 2024-01-02",
        ),
        (
            "id,photos,consent on\nc0,no,\nc1,show,2199-01-01".into(),
            "still to come",
        ),
        (
            CLEAN.split_once('\n').unwrap().1.into(),
            "no row of headings",
        ),
        (b"PK\x03\x04\x14\0".into(), "workbook"),
        (CLEAN.repeat(20_000).into(), "1 MiB"),
    ];
    for (bytes, cause) in faults {
        let (room, ran) = import(bytes);
        ran.refuses(&[cause]);
        assert_eq!(room.does("child"), "");
    }
}

#[test]
fn a_list_of_names_gets_pseudonyms_and_can_be_imported_again() {
    let (room, ran) = import("Name\nRobin\nO'Neil, Alex\n");
    assert_eq!(ran.ok(), "added c001 Robin\nadded c002 O'Neil, Alex\n");
    room.write("list.csv", "name;calm\nSam;\nrobin;yes\n");
    room.run(&["child", "import", "list.csv"])
        .refuses(&["c001", "--update"]);
    assert_eq!(
        room.does("child import list.csv --update"),
        "added c003 Sam\nupdated c001 robin\n"
    );
    assert_eq!(
        room.does("child import list.csv"),
        "unchanged c003 Sam\nunchanged c001 robin\n"
    );
}

#[test]
fn a_quote_that_is_never_closed_is_refused_with_its_line() {
    for list in [
        "id,name\nc01,\"Robin\nc02,Alex\n",
        "id;name\r\nc01;\"Robin\r\nc02;Alex",
        "name\n\"Robin\nAlex\n",
    ] {
        let (room, ran) = import(list);
        ran.refuses(&["line 2", "quot"]);
        assert_eq!(room.does("child"), "");
    }
}

#[test]
fn a_footer_is_not_a_child() {
    let lists = [
        "name\nRobin\nTotal: 1\n",
        "id,name\nc001,Robin\nTotal,1\n",
        "id,name\nc001,Robin\nTotal: 1,\n",
        "id;name\nc001;Robin\nSumme;1\n",
        "name\nRobin\n1 child\n",
    ];
    for list in lists {
        let said = import(list).1.ok();
        assert_eq!(
            said, "added c001 Robin\npassed over line 3: a total or a footer, not a child\n",
            "{list}"
        );
    }
}

#[test]
fn an_import_that_is_interrupted_adds_all_or_none() {
    let room = Room::new();
    let ids: String = (1..=5000).map(|number| format!("k{number}\n")).collect();
    room.write("list.csv", format!("id\n{ids}"));
    let mut import = room.command(&["child", "import", "list.csv"]);
    let mut process = Ends(import.stdout(Stdio::null()).spawn().unwrap());
    wait_until("the first child has been stored", || {
        room.path("data/children/k1.json").exists()
    });
    signal(process.0.id(), "KILL");
    wait_for_exit(&mut process.0);
    assert_eq!(room.does("child").lines().count(), 5000);
}
