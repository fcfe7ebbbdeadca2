use hp67_workbench::{Error, Session, Source};

fn main() -> Result<(), Error> {
    let listing = Source::new("double.txt", include_bytes!("../double.txt"));
    let mut session = Session::open(&listing)?;

    // Keys in brackets are pressed during the pause.
    let answer = session.press("A [21]")?;
    println!("shown:   {:?}", answer.shown);
    println!("tape:    {:?}", answer.tape);
    println!("display: {}", answer.display);

    // The calculator keeps its state from one line of keys to the next.
    println!("root:    {}", session.press("SQRT DSP 9")?.display);
    Ok(())
}
