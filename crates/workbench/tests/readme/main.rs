//! The README's example in Rust.

mod example;

#[test]
fn the_readme_shows_it_as_it_is() {
    assert!(include_str!("../../../../README.md").contains(include_str!("example.rs")));
}
