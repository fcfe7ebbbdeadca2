use hp67_machine::{Card, Register};

use super::{card, said, whole};

const LETTERING: &str = "<CardSlot><TextTitle>A &amp; B</TextTitle><IsRichText>false</IsRichText>
<TextBox><Id>0</Id><Text /></TextBox><TextBox><Id>6</Id><Text>x→Γ(x)</Text></TextBox></CardSlot>";

fn document(children: &str) -> String {
    let root = r#"<CardDataset xmlns="http://tempuri.org/CardDataset.xsd">"#;
    format!("{root}\n<Card><Version>1.8</Version>\n{children}\n</Card></CardDataset>").replace('\n', "\r\n")
}

/// Steps are written as `Name Type:Value…`.
fn program(steps: &[&str]) -> String {
    let argument = |(id, argument): (usize, &str)| {
        let (kind, value) = argument.split_once(':').unwrap();
        format!("<Argument><Id>{id}</Id><Type>Any.Library.{kind}</Type><Value>{value}</Value></Argument>")
    };
    let step = |(step, number): (&&str, usize)| {
        let mut words = step.split(' ');
        let name = words.next().unwrap();
        let arguments: String = words.enumerate().map(argument).collect();
        format!("<Instruction><Step>{number}</Step><Instruction>{name}</Instruction>{arguments}</Instruction>\n")
    };
    let steps: String = steps.iter().chain(std::iter::repeat(&"R_S")).zip(1..=224).map(step).collect();
    format!("<Program>{steps}<Label><Id>10</Id><Step><Step>1</Step></Step></Label></Program>")
}

pub fn sample() -> String {
    document(&(LETTERING.to_owned() + &program(&["Lbl Letter:A", "Sin", "Rtn"])))
}

#[test]
fn lettering_is_taken_from_plain_and_from_rich_text() {
    let expected = card("@title A & B\n@key b x→Γ(x)\nLBL A SIN RTN");
    assert_eq!(whole(sample()), expected);
    assert_eq!(whole(format!("\u{feff}<?xml version=\"1.0\"?>\n{}", sample())), expected);
    let lettering = r"true</IsRichText><RTFTitle>{\rtf1 A{\pict 00}\par}&#x0;</RTFTitle>
        <RTFBox><Id>5</Id><RTF>{\rtf1\u8594?r\super 2}</RTF></RTFBox>";
    let rich = sample().replace("false</IsRichText>", lettering);
    assert_eq!(whole(&rich), card("@title A\n@key a →r²\nLBL A SIN RTN"));
    assert_eq!(said(rich), "a picture in the title is left out");
}

#[test]
fn arguments_and_settings_are_read() {
    let steps = [
        ("Digit Digit:7", "7"),
        ("Lbl_f Letter:b", "LBL b"),
        ("Gsb_f Letter:e", "GSB e"),
        ("Gsb Letter:E", "GSB E"),
        ("Gto Indexed:", "GTO (i)"),
        ("Rcl Letter:I", "RCL I"),
        ("Sto Indexed:", "STO (i)"),
        ("Sto Operator:/ Digit:3", "STO / 3"),
        ("Sto Operator:- Indexed:", "STO - (i)"),
        ("Dsp Indexed:", "DSP (i)"),
        ("SF Digit:1", "SF 1"),
        ("CF Digit:2", "CF 2"),
        ("F_Test Digit:3", "F3?"),
    ];
    let settings = "<Display><Format>Engineering</Format><Digits>7</Digits></Display>
        <Engine><AngleUnit>Grade</AngleUnit><Flag><Id>2</Id><Value>true</Value></Flag></Engine>";
    let source = format!("@display ENG 7\n@angle GRAD\n@flags 2\n{}", steps.map(|step| step.1).join("\n"));
    assert_eq!(whole(document(&(settings.to_owned() + &program(&steps.map(|step| step.0))))), card(&source));
}

#[test]
fn each_name_without_arguments_has_its_code() {
    let table = "Abs:26 Addition:37 Arccos:2b Arcsin:2a Arctan:2c Chs:1c Cl_Reg:4d Clx:32 Cos:0b Deg:49 Display_X:35
        Division:1e Dsz:5e Dsz_Sub_I:5f Eex:1d Eng:33 Enter:1b Exp:08 Factorial:21 Fix:34 Frac:2d Grd:4b
        HMS_Plus:40 Int:29 Isz:5c Isz_Sub_I:5d Ln:07 Log:27 Lst_X:43 Merge:45 Multiplication:39
        P_Exchange_S:4c Pause:20 Percent:04 Percent_Change:24 Period:1a Pi:48 R_Down:31 R_S:00 R_Up:47
        Rad:4a Rc_I:7f Rcl_Sigma_Plus:0f Reciprocal:01 Reg:4e Rnd:2e Rtn:0e S:23 Sci:36 Sigma_Minus:25
        Sigma_Plus:05 Sin:0a Space:41 Sqrt:03 Square:02 St_I:9f Stk:42 Subtraction:38 Tan:0c
        Ten_To_The_Xth:28 To_Degrees:3b To_HMS:3c To_Hours:3d To_Polar:09 To_Radians:3a To_Rectangular:0d
        W_Data:44 X_Average:22 X_EQ_0:54 X_EQ_Y:51 X_Exchange_I:46 X_Exchange_Y:30 X_GT_0:55 X_GT_Y:52
        X_LE_Y:57 X_LT_0:56 X_NE_0:53 X_NE_Y:50 Y_To_The_Xth:06";
    let (names, codes): (Vec<_>, Vec<_>) = table.split_whitespace().map(|row| row.split_once(':').unwrap()).unzip();
    let read = whole(document(&program(&names))).into_program().unwrap().card.program;
    assert_eq!(read.codes().iter().map(|code| format!("{:02x}", code.byte())).collect::<Vec<_>>(), codes);
}

#[test]
fn registers_are_rounded_to_ten_digits() {
    let memory = "<Memory><Register><Id>19</Id><Value>0.66666666666666663</Value></Register>
        <Register><Id>25</Id><Mantissa>-1.5</Mantissa><Exponent>-20</Exponent></Register></Memory>";
    let Card::Data(data) = whole(document(memory)).card else { panic!("not data") };
    let values = [Register::S9, Register::I].map(|register| data.registers[register].to_string());
    assert_eq!(values, ["6.666666667e-01", "-1.500000000e-20"]);
    assert_eq!(whole(document(&(program(&["Sin"]) + memory))).registers, Some(data.registers));
    assert!(said(document(&memory.replace("-20", "200"))).contains("register I cannot hold `-1.5e200`"));
}

#[test]
fn each_fault_has_one_message_with_its_place() {
    for (old, new, message) in [
        (">Sin<", ">Sinh<", "line 5, column 28: step 002, `Sinh`, is no instruction"),
        ("<Value>A<", "<Value>F<", "step 001, `Lbl F`, is no instruction"),
        (">Lbl<", ">Sin<", "step 001, `Sin A`, is no instruction"),
        ("<Step>3<", "<Step>2<", "`Instruction` 2 is given twice"),
        ("<Step>224<", "<Step>225<", "not a number from 1 to 224"),
        ("<Instruction><Step>2</Step><Instruction>Sin</Instruction></Instruction>", "", "step 002 of the program is"),
        (">1.8<", ">2.0<", "`Version` is `2.0`"),
        ("<CardDataset", "<Cardataset", "not sound XML"),
        ("</Program>", "", "not sound XML"),
        ("Program>", "Other>", "neither a `Program` nor a `Memory`"),
    ] {
        let said = said(sample().replace(old, new));
        assert!(said.contains(message), "{said}");
    }
    let deep = "<a>".repeat(200_000) + &"</a>".repeat(200_000);
    assert!(said(document(&deep)).contains("neither"));
}
