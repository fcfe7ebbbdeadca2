//! The analysis, held against the calculator and against what a reader should see.

mod interpreter;
mod proof;
mod random;
mod shortening;
mod twin;
mod wording;

use hp67_compiler::Compiled;

fn compiled(source: &str) -> Compiled {
    hp67_compiler::compile(source).into_result().unwrap()
}
