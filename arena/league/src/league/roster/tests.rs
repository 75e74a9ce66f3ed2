use super::*;

fn read(file: impl AsRef<[u8]>, chosen: &[&str]) -> Result<Roster> {
    parse(file.as_ref(), &chosen.iter().map(|&title| title.to_owned()).collect::<Vec<_>>())
}

fn students_of(roster: &Roster) -> Vec<Student> {
    roster.students.iter().map(|entry| entry.student.clone()).collect()
}

#[track_caller]
fn names_in(file: impl AsRef<[u8]>, chosen: &[&str]) -> Vec<String> {
    let list = read(&file, chosen)
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file.as_ref())));
    list.students.into_iter().map(|entry| entry.student.name).collect()
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    for file in [
        "Name,Surname\nÅse,Berg\nBo,Li",
        "Name,Surname\nÅse Berg,Berg\nBo Li,Li",
        "Name,First name\nBerg,Åse\nLi,Bo",
        "Name,Last\nÅse Berg,12\nBo Li,9",
        "Name,Town\nÅse Berg,Oslo\nBo Li,Rome",
        "Name,Role\nÅse Berg,Student\nBo Li,Student",
        "Student,First name,Last name\n1001,Åse,Berg\n1002,Bo,Li",
        "Participants\nÅse Berg\nBo Li",
        "Class 7\n\nname;mail\nÅse Berg;\nBo Li;b@c",
        "Students\nName,Mail\nÅse Berg,a@b\nBo Li,b@c",
        "Name:,Dr Wu\nTerm:,3\n\nStudent name,Mail\nÅse Berg,a@b\nBo Li,b@c",
        "Name,Mail\nÅse Berg,a@b\n\u{feff}Name,Mail\nBo Li,b@c",
        "Åse Berg\nBo Li",
        "```csv\nname\nÅse Berg\nBo Li\n```",
        "identifier,github_username,github_id,name\nÅse Berg,ab,5,\n,,,\nBo Li,,,",
        "\u{feff}author\r\n Åse  Berg \r\n\r\n\"Bo Li\"\r\n",
        "Åse Berg\rBo Li\r",
        "Åse Berg,,\nBo Li,,\n,,\n",
        "Name;;\nÅse Berg;;\nBo Li;;\n;;\n",
        "ID,Full name,Email\n1,Åse Berg,a@b\n2,Bo Li,\n",
        ",name\n0,Åse Berg\n1,Bo Li\n",
        "sep=;\nLast name;First name;Mark\nBerg;Åse;1,5\nLi;Bo;2\n",
        "name,author\nshark,Åse Berg\nrock,Bo Li\n",
        "Name;Mail, if any\nÅse Berg;a@b\nBo Li;\n",
    ] {
        assert_eq!(names_in(file, &[]), ["Åse Berg", "Bo Li"], "{file}");
    }
    let utf_16 =
        "\u{feff}Name\tMail\r\nÅse Berg\ta@b\r\nBo Li\t\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(names_in(Vec::from_iter(utf_16), &[]), ["Åse Berg", "Bo Li"]);
}

#[test]
fn unusual_names_are_all_read() {
    for names in [
        &["kim", "Player", "Member", "Total Recall", "r2d2"][..],
        &["Group 1", "Group 2", "The Sharks"],
        &["Li, Bo", "Berg; Ann"],
    ] {
        let lines: String = names.iter().map(|name| format!("\"{name}\"\n")).collect();
        assert_eq!(names_in(&lines, &[]), names);
        let table = format!("name,team\n{}", lines.replace('\n', ",red\n"));
        assert_eq!(names_in(table, &[]), names);
    }
}

#[test]
fn an_export_is_known_by_its_header() {
    let gradebook = "Student,ID,SIS Login ID,Section,Quiz (5)\n,,,,Manual Posting\n    Points Possible,,,,5\n\
        \"Berg, Åse\",31,ab,A,4\n\"Student, Test\",99,5f3a,A,\n";
    let split_gradebook =
        "LastName,FirstName,ID,SIS Login ID,Section\n    Mulige poeng,,,,\nBerg,Åse,31,ab,A";
    let groups = "name,canvas_user_id,user_id,login_id,group_name\n\"Berg, Åse\",31,7,ab,Red";
    let participants = "\"First name\",\"Last name\",\"Email address\",Groups\nÅse,Berg,a@b,";
    let worksheet = "Identifier,Full name,Status,Grade can be changed\nParticipant 8,Åse Berg,Submitted,Yes";
    let classroom = "identifier,github_username,github_id,name\nÅse Berg,ab,5,The Shark";
    let grades = "assignment_name,github_username,roster_identifier\nbot,ab,Åse Berg";
    for (file, source, columns, name, canvas_id, skipped) in [
        (gradebook, "Canvas", &["Student"][..], "Berg, Åse", Some(31), &[2, 3, 5][..]),
        (split_gradebook, "Canvas", &["LastName", "FirstName"], "Berg, Åse", Some(31), &[2]),
        (groups, "Canvas", &["name"], "Berg, Åse", Some(31), &[]),
        (participants, "Moodle", &["First name", "Last name"], "Åse Berg", None, &[]),
        (worksheet, "Moodle", &["Full name"], "Åse Berg", None, &[]),
        (classroom, "GitHub Classroom", &["identifier"], "Åse Berg", None, &[]),
        (grades, "GitHub Classroom", &["roster_identifier"], "Åse Berg", None, &[]),
    ] {
        let list = read(file, &[]).unwrap();
        assert_eq!(list.source, Some(source));
        assert_eq!(list.columns, columns);
        assert_eq!(students_of(&list), [Student { name: name.to_owned(), canvas_id }]);
        assert_eq!(list.skipped.iter().map(|row| row.line).collect::<Vec<_>>(), skipped);
    }
    let logins = read(gradebook, &["sis login id"]).unwrap();
    assert_eq!(students_of(&logins), [Student { name: "ab".to_owned(), canvas_id: Some(31) }]);
}

#[test]
fn chosen_columns_are_read_in_the_order_given() {
    assert_eq!(names_in("Nom;Prénom\nBerg;Åse\n", &["prénom", "Nom"]), ["Åse Berg"]);
    assert_eq!(names_in("Class 7, autumn\nname\nÅse Berg\n", &["name"]), ["Åse Berg"]);
    let error = read("Nom;Prénom\nBerg;Åse\n", &["Name"]).unwrap_err().to_string();
    assert!(error.contains("no header with \"Name\". The columns are \"Nom\", \"Prénom\""), "{error}");
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_by_its_line() {
    for (file, cause) in [
        ("Ann\n\n\nLi, Bo\n", "line 4: no column has a title such as `name`. The columns are \"Li\", \"Bo\""),
        ("Ann;a@b\nPlayer;p@b\n", "line 1: no column has a title"),
        ("name\nLi, Bo\n", "line 2: \"Li, Bo\" could be one name or several columns"),
        ("name,mail\nLi,Bo,a@b\n", "line 2: \"Li, Bo, a@b\" could be"),
        ("name,mail\nLi, Bo\n", "line 2: \"Li, Bo\" could be"),
        ("Name;Rufname\nvan Berg;Ann\n", "line 1: the column \"Name\" may hold only a part of each name"),
        ("Name,Sukunimi\nAnn,Berg\n", "line 1: the column \"Name\" may hold only a part"),
        ("Name,Name\nAnn,Berg\n", "line 1: two columns have the title \"Name\""),
        ("Ann,a@b\nName,Mail\nBo,b@c\n", "line 1: \"Ann, a@b\" is above the header on line 2"),
        (
            "Name,Dr Wu\nStudent name,Mail\nBo,b@c\n",
            "line 2: \"Student name, Mail\" looks like another header",
        ),
        ("Name,Town\nAnn Berg,Oslo\nTown,Name\nRome,Bo Li\n", "line 3: \"Town, Name\" looks like another"),
        ("Name,Mail\nAnn,a@b\nEvening\nName,Mail\nBo,b@c\n", "line 3: \"Evening\" may be a heading"),
        ("Name,Mail\nAnn,a@b\n,\nEvening,\nBo,b@c\n", "line 4: \"Evening\" stands apart"),
        ("Poker club\n\nAnn\nBo\nCy\n", "line 1: \"Poker club\" stands apart"),
        ("Name,Mark\nAnn,1\nBo,2\nTotal,3\n", "line 4: \"Total\" looks like a heading or a note"),
        ("Ann\nSection B\nBo\n", "line 2: \"Section B\" looks like a heading or a note"),
        ("Ann\nBo\n2 students\n", "line 3: \"2 students\" looks like a heading or a note"),
        ("Ann\nName\nBo\n", "line 2: \"Name\" looks like the title of a column"),
        ("E-mail\na@b\n", "line 1: \"E-mail\" looks like the title of a column"),
        ("Ann\nBo\nANN\n", "line 3: \"ANN\" is also on line 1"),
        ("name,mail\n,a@b\n", "line 2: \"a@b\" has no name"),
        ("=1+1\n", "line 1: the author \"=1+1\""),
        ("name,mail\n\"Ann,a@b\nBo,b@c\n", "line 2: a double quote is never closed"),
        ("\"Ann\nBo\"\n", "line 1: this name spans several lines"),
        ("name\n", "has 0 names"),
        ("PK\x03\x04\0\0", "line 1: this line is not UTF-8 text"),
    ] {
        let error = read(file, &[]).expect_err(file).to_string();
        assert!(error.starts_with(cause), "{file}\n{error}");
    }
}

#[test]
fn a_code_page_is_never_guessed() {
    // Ольга in Windows-1251 and in Shift JIS.
    for file in [&b"Ann\n\xce\xeb\xfc\xe3\xe0\n"[..], b"Ann\n\x84O\x84|\x84\x8e\x84s\x84p\n"] {
        let error = read(file, &[]).unwrap_err().to_string();
        assert!(error.starts_with("line 2: ") && error.contains("again as UTF-8"), "{error}");
    }
}

#[test]
fn teams_and_addresses_are_read_and_an_unclear_team_is_refused() {
    let roster = read("Student;E-Mail;Team Name\nÅse Berg;a@b; The  Aces\nBo Li;;", &[]).unwrap();
    let details =
        Vec::from_iter(roster.students.iter().map(|entry| (entry.email.as_deref(), entry.team.as_deref())));
    assert_eq!(details, [(Some("a@b"), Some("The Aces")), (None, None)]);
    assert!(roster.has_teams && !read("team,email\nAces,a@b", &["team"]).unwrap().has_teams);
    for (file, cause) in [
        ("student,team\nÅse Berg,N/A", "leave the cell empty"),
        ("student,team\nÅse Berg,=A1", "formula"),
        ("student,team,team name\nÅse Berg,1,Aces", "two columns"),
    ] {
        assert!(read(file, &[]).unwrap_err().to_string().contains(cause), "{file}");
    }
}
