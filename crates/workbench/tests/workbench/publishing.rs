//! A published page reads back as the program that it was made of, and passes its examples.

use hp67_compiler::{Compiled, ReadOptions, compile};
use hp67_machine::{Code, Model, PrintMode, UserKey};
use hp67_workbench::{PageFormat, Publication, Setup, Source, Suite, replay, transcript};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn publish(program: &Compiled, transcripts: &[Source], model: Option<Model>, format: PageFormat) -> String {
    let mut publication = Publication::new(program.clone(), model);
    for transcript in transcripts {
        publication.add(&Suite::read(transcript).unwrap(), Vec::new()).unwrap();
    }
    publication.write(format).unwrap()
}

fn open(page: &str) -> Result<Compiled, String> {
    let opened = Source::new("page", page).program(&ReadOptions::default()).map_err(|error| error.to_string())?;
    assert_eq!(opened.warnings.diagnostics, []);
    Ok(opened.value)
}

fn test(page: &str) -> Result<(), String> {
    replay(&Source::new("page", page), &[]).map_err(|error| error.to_string())
}

fn built_in(name: &str, format: PageFormat) -> String {
    let source = Source::built_in(name).unwrap();
    let program = source.program(&ReadOptions::default()).unwrap().value;
    publish(&program, &[source.built_in_examples().unwrap()], None, format)
}

#[test]
fn a_built_in_program_comes_back_with_every_word() {
    for source in Source::all_built_in() {
        let text = source.program(&ReadOptions::default()).unwrap().value.to_source();
        let comments =
            |text: &str| Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once(';')?.1.to_owned())));
        assert_eq!(comments(&text), comments(&String::from_utf8_lossy(source.bytes())));
        for &format in PageFormat::ALL {
            let page = built_in(source.name(), format);
            let program = open(&page).unwrap();
            assert_eq!(program.to_source(), text, "{format:?}");
            assert_eq!(publish(&program, &[Source::new("page", page.as_str())], None, format), page);
        }
    }
}

#[test]
fn what_the_page_shows_is_what_is_read() {
    for &format in PageFormat::ALL {
        let page = built_in("loan", format);
        assert!(test(&page.replace("669.98", "669.99")).unwrap_err().contains("669.99"));
        assert!(test(&page.replace("0 B D", "0 B DD")).unwrap_err().contains("unknown key `DD`"));
        assert!(test(&page.replace("STO + 0", "STO - 0")).is_err());
        assert!(open(&page.replace("RCL 4", "RLC 4")).unwrap_err().contains("step 060"));
        assert!(open(&page[..page.find("RCL 4").unwrap()]).unwrap_err().contains("has lost its heading"));
        assert!(open(&page.replace("page format 1", "page format 2")).unwrap_err().contains("upgrade hp67"));
    }
}

#[test]
fn a_page_survives_a_forum() {
    let page = built_in("triangle", PageFormat::Text);
    let lines = |change: fn(&str) -> String| page.lines().map(change).collect::<Vec<_>>().join("\r\n");
    for post in [
        format!("Try this:\n001 LBL A\n002 RTN\n[code]\n{page}[/code]\nRegards"),
        lines(|line| format!("> {line}").trim_end().into()),
        lines(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
        format!("<html><body><pre>\n{}</pre>", page.replace('<', "&lt;")),
    ] {
        assert_eq!(open(&post).unwrap().card, open(&page).unwrap().card);
        test(&post).unwrap();
    }
    let thread = page.clone() + &built_in("sort", PageFormat::Text);
    assert!(open(&thread).unwrap_err().contains("2 published pages"));
    let second = Source::new("thread", thread).program(&ReadOptions::default().with_listing(2));
    assert_eq!(second.unwrap().value.title, open(&built_in("sort", PageFormat::Text)).unwrap().title);
}

#[test]
fn a_page_that_would_not_pass_is_not_written() {
    let program = compile("LBL A 1 RTN").value.unwrap();
    let card = Source::new("seven.hp67", "LBL A 7 RTN").card(&ReadOptions::default()).unwrap().value;
    let suite = |text: &str| Suite::read(&Source::new("t", format!("hp67 transcript 1\n{text}"))).unwrap();
    let mut publication = Publication::new(program, None);
    // The first example passes without the card that it names, which would leave the second without its own.
    publication.add(&suite("card: lost.hp67\n> A\n= 1.00"), Vec::new()).unwrap();
    publication.add(&suite("card: seven.hp67\n> CARD A\n= 7.00"), vec![card]).unwrap();
    let refusal = publication.write(PageFormat::Text).unwrap_err();
    assert!(refusal.to_string().contains("would not read back and pass"), "{refusal}");
}

#[test]
fn a_table_that_was_copied_with_tabs_is_checked_on_every_row() {
    let program = compile("LBL A PRTX 2 * RTN").value.unwrap();
    let transcript = Source::new("t", "hp67 transcript 1\nmodel: 67\n> 4 A\n~ 4.00\n= 8.00");
    let page = publish(&program, &[transcript], None, PageFormat::Text);
    let (start, end) = (page.find("Keystrokes").unwrap(), page.find("Program listing").unwrap());
    let table = |first: &str, last: &str| format!("Keystrokes\tOutputs\t\n4 A\t{first} (shown)\t\n\t{last}\t\n");
    let copied = |first: &str, last: &str| [&page[..start], &table(first, last), &page[end..]].concat();
    assert_eq!(test(&copied("4.00", "8.00")), Ok(()));
    assert!(test(&copied("4.00", "9.00")).unwrap_err().contains("9.00"));
}

#[test]
fn markup_stays_text() {
    let markup = "</title><script>x</script> *a* [b](c) ``` |";
    let program = compile(&format!("; {markup}\n@title {markup}\n@key A {markup}\nLBL A ; {markup}")).value.unwrap();
    assert!(!publish(&program, &[], None, PageFormat::Html).contains("<script"));
    let markdown = publish(&program, &[], None, PageFormat::Markdown);
    assert!(markdown.starts_with(r"# &lt;/title\>&lt;script\>x&lt;/script\> \*a\* \[b\](c) \`\`\` \|"), "{markdown}");
    assert!(markdown.contains(&format!("````\n{markup}\n````")), "{markdown}");
}

/// A line that could be taken for part of a page, of another kind of file, or of some markup.
fn words() -> impl Strategy<Value = String> {
    const TRAPS: &[&str] = &[
        "Published with hp67, page format 1",
        "Instructions",
        "## Worked examples",
        "> Program listing",
        "Program\u{200b}  listing",
        "Registers, labels and flags",
        "Example 2",
        "Keystrokes  Outputs",
        "Step Key entry Key code Comments",
        "5 A | 7.00",
        "001 LBL A",
        "002 SIN 31 62",
        "@title Other",
        "hp67 transcript 1",
        "model: 67",
        "ffffff,'a','b',",
        "0,0,0,0,0,0,0,0,0,0,0,0,0,0,",
        "<html><br></pre></td><!-- <script>",
        "&lt; &amp; X<Y",
        "```",
        "[/code]",
    ];
    let trap = prop::sample::select(TRAPS).prop_map(String::from);
    prop_oneof![2 => trap, 1 => r"[ -~]{0,20}", 1 => r"[`|;#<>&*\\\t a]{0,8}", 1 => r"\PC{0,8}"]
}

prop_compose! {
    fn source()(
        notes in prop::collection::vec(words(), 0..5),
        title in words(),
        legends in prop::collection::vec((prop::sample::select(&UserKey::ALL[..]), words()), 0..4),
        settings in r"(@display (FIX|SCI|ENG) [0-9]\n)?(@angle G?RAD\n)?(@flags [0-3]\n)?(@allow unreachable\n)?",
        steps in prop_oneof![14 => 1..6usize, 5 => 6..40usize, 1 => 223..=224usize].prop_flat_map(|length| {
            let comment = || prop::option::weighted(0.2, words());
            prop::collection::vec((any::<u8>(), comment(), comment()), length)
        }),
        closing in prop::option::of(words()),
    ) -> String {
        let comment = |text: &String| format!("; {text}\n");
        let mut source: String = notes.iter().map(comment).collect();
        source += &format!("; Notes.\n@title {title}\n{settings}");
        source.extend(legends.iter().map(|(key, legend)| format!("@key {key} {legend}\n")));
        for ((byte, above, beside), number) in steps.iter().zip(1..) {
            source.extend(above.iter().map(comment));
            source += &format!("{number:03} {} {}", Code::from(*byte), beside.as_ref().map_or("\n".into(), comment));
        }
        source + &closing.iter().map(comment).collect::<String>()
    }
}

fn setup() -> impl Strategy<Value = Setup> {
    let models = prop::sample::select(&[Model::Hp67, Model::Hp97][..]);
    (models, prop::sample::select(&PrintMode::ALL[..]), any::<bool>()).prop_map(|(model, printer, has_set)| {
        let mut setup = Setup::default().with_model(model).with_printer(printer);
        setup.set = if has_set { vec!["R1=-2.5e-7".parse().unwrap()] } else { Vec::new() };
        setup.max_steps = Some(300);
        setup
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, max_shrink_iters: 100, rng_seed: RngSeed::Fixed(67), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_program_comes_back_and_passes(
        source in source(),
        runs in prop::collection::vec((setup(), r"(-1.5e-3 |7 )?(R/S|A|SST|PREG|PRSTK|0 /|PRGM|SPACE|PAUSE \[5\] \[\]\*3)", words()), 0..3),
        model in prop::sample::select(&[Model::Hp67, Model::Hp97][..]),
    ) {
        let file = Source::new("random.hp67", source);
        let program = file.program(&ReadOptions::default()).unwrap().value;
        prop_assert_eq!(compile(&program.to_source()).value.unwrap().to_source(), program.to_source());
        let record = |(setup, keys, remark): &(Setup, String, String)| {
            let text = transcript::record(&file, setup, [format!("{keys} ; {remark}"), "CLX RCL 1".into()]).ok()?;
            Some(Source::new("random.transcript", format!("# {remark}\n{text}# {remark}\n")))
        };
        let transcripts: Vec<_> = runs.iter().filter_map(record).collect();
        // A line that could pass for one of the page's own has gained a colon.
        let words = |program: &Compiled| program.to_source().replace(":\n", "\n");
        for &format in PageFormat::ALL {
            let page = publish(&program, &transcripts, Some(model), format);
            let read = open(&page).map_err(TestCaseError::fail)?;
            prop_assert_eq!(&read.card, &program.card);
            prop_assert_eq!(words(&read), words(&program));
            if !transcripts.is_empty() {
                let suite = Suite::read(&Source::new("page", page.as_str())).unwrap();
                prop_assert_eq!(suite.test(suite.setup().start(Some(&read), Vec::new()), None).len(), transcripts.len());
                prop_assert_eq!(test(&page), Ok(()));
            }
        }
    }
}
