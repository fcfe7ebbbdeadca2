use hp67_workbench::{Error, Setup, Source, replay, transcript};

#[test]
fn doubles_what_is_keyed_in_the_pause() -> Result<(), Error> {
    let listing = Source::new("double.txt", include_bytes!("../double.txt"));
    let printout = transcript::record(&listing, &Setup::default(), ["A [5]"])?;
    insta::assert_snapshot!(printout, @"
    hp67 transcript 1
    program: double.txt
    model: 97
    printer: man

    > A [5]
    ~ 1.00
    |           10.00  ***
    = 10.00
    ");

    let saved = Source::new("double.transcript", include_bytes!("../double.transcript"));
    replay(&saved, &[listing])
}
