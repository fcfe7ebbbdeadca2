//! The libraries' remedies in the command's words, which name its flags.

use hp67_compiler::{Diagnostic, Remedy};
use hp67_workbench::{OpenError, Remarks};

/// With its remedy as the command line offers it.
pub fn on_command_line(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.clone().with_remedy_worded(flag_for)
}

/// With its remedy as a `batch` request offers it.
pub fn in_request(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.clone().with_remedy_worded(|remedy| match remedy {
        Remedy::Allow(lint) => Some(format!(
            "to accept this reading, add `\"allow\": [\"{lint}\"]`, `--allow {lint}` or the line `@allow {lint}`"
        )),
        Remedy::NameModel => Some("say which in `model`".into()),
        Remedy::NameAngle => {
            Some(r#"state the mode with `"angle": "rad"` or `"deg"`, or the line `@angle RAD`"#.into())
        }
        Remedy::NameOtherSide => Some("name both sides in `cards`".into()),
        _ => None,
    })
}

/// With its remedy as `catalog` offers it, which takes no `--card`.
pub fn in_catalog(diagnostic: &Diagnostic) -> Diagnostic {
    diagnostic.clone().with_remedy_worded(|remedy| match remedy {
        Remedy::NameOtherSide => Some("put both sides in one folder".into()),
        _ => flag_for(remedy),
    })
}

fn flag_for(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::ChooseListing => "choose one with `--listing N`".into(),
        Remedy::NameModel => "say which with `--model 67` or `--model 97`".into(),
        Remedy::Renumber => "if you have added or removed steps, `hp67 fmt` renumbers them".into(),
        Remedy::NameAngle => "state the mode with `--angle rad` or `--angle deg`, or the line `@angle RAD`".into(),
        Remedy::NameOtherSide => "name both sides with `--card`".into(),
        Remedy::Round => "`--round` rounds it to ten".into(),
        Remedy::GetText => "`hp67 import` reads the listing in it".into(),
        Remedy::Allow(lint) => format!("to accept this reading, give `--allow {lint}` or add the line `@allow {lint}`"),
        _ => return None,
    })
}

/// What to add once, after the errors of a text that an import may get past.
pub fn import_hint(remarks: &Remarks) -> Option<&'static str> {
    let hint = "`hp67 import` takes the likeliest reading, and asks about each step that is in doubt";
    remarks.diagnostics.iter().any(Diagnostic::suggests_import).then_some(hint)
}

/// A refusal on one line, with that hint if it applies.
pub fn with_import_hint(words: String, remarks: &Remarks) -> String {
    import_hint(remarks).into_iter().fold(words, |words, hint| format!("{words}; {hint}"))
}

pub fn not_opened(error: OpenError) -> Remarks {
    match error {
        OpenError::DataCard { name, .. } => {
            Remarks::error(name, "this is a data card, not a program: give it with --card")
        }
        error => error.into(),
    }
}
