//! The work that a search hands out.

use hp67_workbench::repair::{Job, Search};
use hp67_workbench::{Session, Source, Suite};

fn outcome(next: fn(&[Job]) -> Option<&Job>) -> String {
    let typed = Session::open(&Source::new("typed.hp67", "LBL A 3 + RTN")).unwrap();
    let example = Suite::read(&Source::new("t", "hp67 transcript 1\n> 4 A\n= 12.00")).unwrap();
    let mut search = Search::new(typed, &example, Some(100)).unwrap();
    while let Some(job) = next(&search.jobs()) {
        // A job that is done twice counts once.
        let findings = [search.run(job), search.run(job)];
        findings.into_iter().for_each(|findings| search.record(findings));
    }
    format!("{:?}", search.outcome())
}

#[test]
fn jobs_can_be_done_in_any_order() {
    let forwards = outcome(<[_]>::first);
    assert!(forwards.contains(r#"should_be: "*""#), "{forwards}");
    assert_eq!(outcome(<[_]>::last), forwards);
}
