//! The XML cards of mockingbirdnest's emulator: named instructions, settings, lettering, and sometimes the registers.

use hp67_machine::{
    AngleMode, Code, Digit, Flag, Instruction, Notation, Program, Register, Registers, Settings, UserKey,
};
use roxmltree::{Document, Node};

use super::card::{CardFile, beginning, cut_short, rounded_number};
use super::contents::Contents;
use super::rich_text;
use crate::compiled::one_line;
use crate::diagnostic::shortened;
use crate::text::decode_text;
use crate::{Diagnostic, Lint};

const VERSIONS: [&str; 6] = ["1.4", "1.5", "1.6", "1.7", "1.8", "1.9"];
const BOOLEANS: [(&str, bool); 2] = [("false", false), ("true", true)];
const ANGLES: [(&str, AngleMode); 3] =
    [("Degree", AngleMode::Degrees), ("Radian", AngleMode::Radians), ("Grade", AngleMode::Grads)];
const NOTATIONS: [(&str, Notation); 3] =
    [("Fixed", Notation::Fixed), ("Scientific", Notation::Scientific), ("Engineering", Notation::Engineering)];

/// Its name for each instruction, and ours, in which `#` stands for the arguments.
#[rustfmt::skip]
const NAMES: &[(&str, &str)] = &[
    ("Digit", "#"), ("Lbl", "LBL #"), ("Lbl_f", "LBL #"), ("Gto", "GTO #"), ("Gsb", "GSB #"), ("Gsb_f", "GSB #"),
    ("Sto", "STO #"), ("Rcl", "RCL #"), ("Dsp", "DSP #"), ("SF", "SF #"), ("CF", "CF #"), ("F_Test", "F#?"),
    ("Abs", "ABS"), ("Addition", "+"), ("Arccos", "ACOS"), ("Arcsin", "ASIN"), ("Arctan", "ATAN"), ("Chs", "CHS"),
    ("Cl_Reg", "CLREG"), ("Clx", "CLX"), ("Cos", "COS"), ("Deg", "DEG"), ("Display_X", "PRTX"), ("Division", "/"),
    ("Dsz", "DSZ I"), ("Dsz_Sub_I", "DSZ (i)"), ("Eex", "EEX"), ("Eng", "ENG"), ("Enter", "ENTER"), ("Exp", "E^X"),
    ("Factorial", "N!"), ("Fix", "FIX"), ("Frac", "FRAC"), ("Grd", "GRAD"), ("HMS_Plus", "HMS+"), ("Int", "INT"),
    ("Isz", "ISZ I"), ("Isz_Sub_I", "ISZ (i)"), ("Ln", "LN"), ("Log", "LOG"), ("Lst_X", "LSTX"), ("Merge", "MERGE"),
    ("Multiplication", "*"), ("P_Exchange_S", "P<>S"), ("Pause", "PAUSE"), ("Percent", "%"), ("Percent_Change", "%CH"),
    ("Period", "."), ("Pi", "PI"), ("R_Down", "RDN"), ("R_S", "R/S"), ("R_Up", "RUP"), ("Rad", "RAD"),
    ("Rc_I", "RCL I"), ("Rcl_Sigma_Plus", "RCL SIGMA"), ("Reciprocal", "1/X"), ("Reg", "PREG"), ("Rnd", "RND"),
    ("Rtn", "RTN"), ("S", "SDEV"), ("Sci", "SCI"), ("Sigma_Minus", "SIGMA-"), ("Sigma_Plus", "SIGMA+"), ("Sin", "SIN"),
    ("Space", "SPACE"), ("Sqrt", "SQRT"), ("Square", "X^2"), ("St_I", "STO I"), ("Stk", "PRSTK"), ("Subtraction", "-"),
    ("Tan", "TAN"), ("Ten_To_The_Xth", "10^X"), ("To_Degrees", "R->D"), ("To_HMS", "->HMS"), ("To_Hours", "HMS->"),
    ("To_Polar", "->P"), ("To_Radians", "D->R"), ("To_Rectangular", "->R"), ("W_Data", "WDATA"), ("X_Average", "MEAN"),
    ("X_EQ_0", "X=0?"), ("X_EQ_Y", "X=Y?"), ("X_Exchange_I", "X<>I"), ("X_Exchange_Y", "X<>Y"), ("X_GT_0", "X>0?"),
    ("X_GT_Y", "X>Y?"), ("X_LE_Y", "X<=Y?"), ("X_LT_0", "X<0?"), ("X_NE_0", "X!=0?"), ("X_NE_Y", "X!=Y?"),
    ("Y_To_The_Xth", "Y^X"),
];

pub(super) fn detect(file: &[u8]) -> bool {
    let text = beginning(file);
    // A declaration or a comment may stand before the root.
    let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    text.trim_start().starts_with('<') && root.is_some_and(|tag| tag.starts_with("CardDataset"))
        // The namespace tells a file whose first tag is damaged.
        || text.lines().next().is_some_and(|line| line.ends_with("/CardDataset.xsd\">"))
}

pub(super) fn read(file: &[u8]) -> Result<Contents, Diagnostic> {
    // The emulator ends rich text with this, which XML forbids.
    let text = decode_text(file)?.replace("&#x0;", "");
    let document = Document::parse(&text).map_err(|error| match text.contains("</CardDataset>") {
        true => Diagnostic::error(format!("the card is not sound XML: {}", shortened(&error.to_string(), 100))),
        false => cut_short("it does not end with `</CardDataset>`"),
    })?;
    let card = Element(document.root_element()).child("Card")?;
    card.child("Version")?.one_of(VERSIONS.map(|version| (version, ())))?;

    let (program, memory) = (card.optional("Program")?, card.optional("Memory")?);
    if program.is_none() && memory.is_none() {
        return Err(card.error("the card has neither a `Program` nor a `Memory`".into()));
    }
    let program = program.map(program_of).transpose()?.unwrap_or_default();
    let registers = memory.map(registers_of).transpose()?.unwrap_or_default();
    let mut file = CardFile::of_memory(program, registers, settings_of(card)?);
    let notes = card.optional("CardSlot")?.map(|slot| read_lettering(slot, &mut file)).transpose()?;
    Ok(Contents { notes: notes.unwrap_or_default(), ..file.into() })
}

/// Gives the card its title and legends, and returns a note for each that has a picture.
fn read_lettering(slot: Element, file: &mut CardFile) -> Result<Vec<Diagnostic>, Diagnostic> {
    let is_rich = slot.optional("IsRichText")?.map(|rich| rich.one_of(BOOLEANS)).transpose()? == Some(true);
    let [title, boxes, text] = if is_rich { ["RTFTitle", "RTFBox", "RTF"] } else { ["TextTitle", "TextBox", "Text"] };
    let mut notes = Vec::new();
    let mut words = |what: &str, element: Option<Element>| {
        let written = element.map_or("", Element::text);
        if is_rich && rich_text::has_picture(written) {
            notes.push(Diagnostic::note(Lint::LeftOut, format!("a picture in {what} is left out")));
        }
        one_line(&if is_rich { rich_text::plain_text(written) } else { written.into() })
    };
    file.title = words("the title", slot.optional(title)?);
    for (key, legend) in slot.numbered(boxes, "Id", 0, &UserKey::ALL)? {
        file.legends.set(key, &words(&format!("the legend of {key}"), legend.optional(text)?));
    }
    Ok(notes)
}

fn settings_of(card: Element) -> Result<Settings, Diagnostic> {
    let mut settings = Settings::default();
    if let Some(display) = card.optional("Display")? {
        settings.format.notation = display.child("Format")?.one_of(NOTATIONS)?;
        settings.format.digits = display.child("Digits")?.one_of(Digit::ALL.map(|digit| (digit.name(), digit)))?;
    }
    if let Some(engine) = card.optional("Engine")? {
        settings.angle = engine.child("AngleUnit")?.one_of(ANGLES)?;
        for (flag, state) in engine.numbered("Flag", "Id", 0, &Flag::ALL)? {
            settings.flags.set(flag, state.child("Value")?.one_of(BOOLEANS)?);
        }
    }
    Ok(settings)
}

fn program_of(program: Element) -> Result<Program, Diagnostic> {
    let steps =
        program.numbered("Instruction", "Step", 1, &std::array::from_fn::<_, { Program::CAPACITY }, _>(|at| at + 1))?;
    if let Some(missing) = (1..=Program::CAPACITY).find(|&step| steps.get(step - 1).is_none_or(|&(at, _)| at != step)) {
        return Err(program.error(format!("step {missing:03} of the program is missing")));
    }
    let steps = steps.into_iter().map(|(number, step)| instruction_of(number, step));
    Ok(Program::new(&steps.collect::<Result<Vec<_>, _>>()?).expect("the steps are numbered up to 224"))
}

fn instruction_of(number: usize, step: Element) -> Result<Instruction, Diagnostic> {
    let name = step.child("Instruction")?;
    let mut arguments = Vec::new();
    for ((), argument) in step.numbered("Argument", "Id", 0, &[(); 2])? {
        let is_indexed = argument.child("Type")?.text().rsplit('.').next() == Some("Indexed");
        arguments.push(if is_indexed { "(i)" } else { argument.child("Value")?.text() });
    }
    let arguments = arguments.join(" ");
    let pattern =
        NAMES.iter().find(|&&(theirs, ours)| theirs == name.text() && ours.contains('#') != arguments.is_empty());
    let ours = pattern.map(|(_, ours)| ours.replace('#', &arguments));
    let instruction = ours.and_then(|ours| Instruction::all().find(|known| Code::from(*known).name() == ours));
    // `Digit` alone has no word of its own that would rule out other instructions.
    instruction.filter(|found| matches!(found, Instruction::Digit(_)) == (name.text() == "Digit")).ok_or_else(|| {
        let written = shortened(format!("{} {arguments}", name.text()).trim(), 30);
        name.error(format!("step {number:03}, `{written}`, is no instruction of the HP-67"))
    })
}

fn registers_of(memory: Element) -> Result<Registers, Diagnostic> {
    let mut registers = Registers::default();
    for (register, element) in memory.numbered("Register", "Id", 0, &Register::ALL)? {
        let text = match element.optional("Mantissa")? {
            Some(mantissa) => format!("{}e{}", mantissa.text(), element.child("Exponent")?.text()),
            None => element.child("Value")?.text().into(),
        };
        let unfit = || element.error(format!("register {register} cannot hold `{}`", shortened(&text, 30)));
        registers[register] = rounded_number(&text).ok_or_else(unfit)?;
    }
    Ok(registers)
}

/// An element, whose errors point at it.
#[derive(Clone, Copy)]
struct Element<'d>(Node<'d, 'd>);

impl<'d> Element<'d> {
    fn name(self) -> &'d str {
        self.0.tag_name().name()
    }

    fn text(self) -> &'d str {
        self.0.text().unwrap_or("").trim()
    }

    fn error(self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.0.document().input_text(), self.0.range())
    }

    fn children(self, name: &str) -> impl Iterator<Item = Self> {
        self.0.children().map(Self).filter(move |child| child.name() == name)
    }

    fn optional(self, name: &str) -> Result<Option<Self>, Diagnostic> {
        let mut children = self.children(name);
        let first = children.next();
        children.next().map_or(Ok(first), |second| Err(second.error(format!("`{name}` is given twice"))))
    }

    fn child(self, name: &str) -> Result<Self, Diagnostic> {
        self.optional(name)?.ok_or_else(|| self.error(format!("this `{}` has no `{name}`", self.name())))
    }

    fn one_of<T: Copy, const N: usize>(self, choices: [(&str, T); N]) -> Result<T, Diagnostic> {
        choices.iter().find(|(name, _)| *name == self.text()).map(|&(_, value)| value).ok_or_else(|| {
            let (found, names) = (shortened(self.text(), 20), choices.map(|(name, _)| name).join(", "));
            self.error(format!("`{}` is `{found}`, and not one of {names}", self.name()))
        })
    }

    /// The children of a name in the order of their `key`, each with the member of `set` that it numbers from `first`.
    fn numbered<T: Copy>(self, name: &str, key: &str, first: usize, set: &[T]) -> Result<Vec<(T, Self)>, Diagnostic> {
        let mut found = vec![None; set.len()];
        for child in self.children(name) {
            let number = child.child(key)?;
            let place =
                number.text().parse::<usize>().ok().and_then(|number| found.get_mut(number.checked_sub(first)?));
            match place {
                Some(place @ None) => *place = Some(child),
                Some(_) => return Err(number.error(format!("`{name}` {} is given twice", number.text()))),
                None => {
                    let last = first + set.len() - 1;
                    return Err(number.error(format!("the `{key}` of `{name}` is not a number from {first} to {last}")));
                }
            }
        }
        Ok(set.iter().zip(found).filter_map(|(&member, child)| Some((member, child?))).collect())
    }
}
