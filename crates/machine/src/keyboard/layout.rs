//! Where each key lies, and what is written on and around it.
//!
//! See `docs/calculator/keyboard.md`, section 1.

use crate::instruction::numbered;

numbered! {
    /// The colour of a key.
    Colour { Olive "olive", Black "black", LightGrey "light grey", Gold "gold", Blue "blue", Brown "brown", Beige "beige" }
}

/// Where a key lies, roughly, in tenths of a millimetre from the top left corner of the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)] // A rectangle.
pub struct Place {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Cap {
    /// Ten times the row, plus the column. It is negative in the HP-97's right-hand block.
    pub position: i8,
    pub place: Place,
    pub colour: Colour,
    /// The face, and then the legends for f, g and h as far as the model has those keys.
    pub legends: &'static [&'static str],
}

macro_rules! caps {
    ($($position:literal $x:literal $y:literal $width:literal $height:literal $colour:ident $($legend:literal)+;)+) => {
        &[$(Cap {
            position: $position,
            place: Place { x: $x, y: $y, width: $width, height: $height },
            colour: Colour::$colour,
            legends: &[$($legend),+],
        }),+]
    };
}

pub(super) static HP67: &[Cap] = caps! {
//   at    x    y   w   h colour    face      f            g        h
     11   55  420 100  75 Olive     "A"       "a"          ""       "";
     12  205  420 100  75 Olive     "B"       "b"          ""       "";
     13  355  420 100  75 Olive     "C"       "c"          ""       "";
     14  505  420 100  75 Olive     "D"       "d"          ""       "";
     15  655  420 100  75 Olive     "E"       "e"          ""       "";
     21   55  555 100  75 Olive     "Σ+"      "x̄"         "s"      "Σ−";
     22  205  555 100  75 Olive     "GTO"     "GSB"        "f"      "RTN";
     23  355  555 100  75 Olive     "DSP"     "FIX"        "SCI"    "ENG";
     24  505  555 100  75 Olive     "(i)"     "RND"        ""       "x⇄I";
     25  655  555 100  75 Olive     "SST"     "LBL"        "f"      "BST";
     31   55  690 100  75 Gold      "f"       ""           ""       "";
     32  205  690 100  75 Blue      "g"       ""           ""       "";
     33  355  690 100  75 Olive     "STO"     "DSZ"        "(i)"    "ST I";
     34  505  690 100  75 Olive     "RCL"     "ISZ"        "(i)"    "RC I";
     35  655  690 100  75 Black     "h"       ""           ""       "";
     41   55  825 250  75 Olive     "ENTER↑"  "W/DATA"     "MERGE"  "DEG";
     42  355  825 100  75 Olive     "CHS"     "P⇄S"        ""       "RAD";
     43  505  825 100  75 Olive     "EEX"     "CL REG"     ""       "GRD";
     44  655  825 100  75 Olive     "CLx"     "CL PRGM"    ""       "DEL";
     51   55  960 90  75 Olive     "−"       "x=0"        "x=y"    "SF";
     52  230  960 125  75 LightGrey "7"       "LN"         "eˣ"     "x⇄y";
     53  430  960 125  75 LightGrey "8"       "LOG"        "10ˣ"    "R↓";
     54  630  960 125  75 LightGrey "9"       "√x"         "x²"     "R↑";
     61   55 1095 90  75 Olive     "+"       "x≠0"        "x≠y"    "CF";
     62  230 1095 125  75 LightGrey "4"       "SIN"        "⁻¹"     "1/x";
     63  430 1095 125  75 LightGrey "5"       "COS"        "⁻¹"     "yˣ";
     64  630 1095 125  75 LightGrey "6"       "TAN"        "⁻¹"     "ABS";
     71   55 1230 90  75 Olive     "×"       "x<0"        "x≤y"    "F?";
     72  230 1230 125  75 LightGrey "1"       "R←"         "→P"     "PAUSE";
     73  430 1230 125  75 LightGrey "2"       "D←"         "→R"     "π";
     74  630 1230 125  75 LightGrey "3"       "H←"         "→H.MS"  "REG";
     81   55 1365 90  75 Olive     "÷"       "x>0"        "x>y"    "N!";
     82  230 1365 125  75 LightGrey "0"       "%"          "%CH"    "LST x";
     83  430 1365 125  75 LightGrey "."       "INT"        "FRAC"   "H.MS+";
     84  630 1365 125  75 LightGrey "R/S"     "-x-"        "STK"    "SPACE";
};

pub(super) static HP97: &[Cap] = caps! {
//   at    x    y   w   h colour    face      f
     11   60  660 105  80 Black     "A"       "a";
     12  210  660 105  80 Black     "B"       "b";
     13  360  660 105  80 Black     "C"       "c";
     14  510  660 105  80 Black     "D"       "d";
     15  660  660 105  80 Black     "E"       "e";
     16  810  660 105  80 Gold      "f"       "";
     21   60  800 105  80 Black     "LBL"     "STF";
     22  210  800 105  80 Black     "GTO"     "CLF";
     23  360  800 105  80 Black     "GSB"     "F?";
     24  510  800 105  80 Black     "RTN"     "RND";
     25  660  800 105  80 Black     "BST"     "DSZ";
     26  810  800 105  80 Black     "SST"     "ISZ";
     31   60  940 105  80 Black     "yˣ"      "ABS";
     32  210  940 105  80 Black     "LN"      "LOG";
     33  360  940 105  80 Black     "eˣ"      "10ˣ";
     34  510  940 105  80 Black     "→P"      "INT";
     35  660  940 105  80 Black     "STO"     "→H.MS";
     36  810  940 105  80 Black     "RCL"     "H.MS→";
     41   60 1080 105  80 Black     "SIN"     "SIN⁻¹";
     42  210 1080 105  80 Black     "COS"     "COS⁻¹";
     43  360 1080 105  80 Black     "TAN"     "TAN⁻¹";
     44  510 1080 105  80 Black     "→R"      "FRAC";
     45  660 1080 105  80 Black     "(i)"     "D→R";
     46  810 1080 105  80 Black     "I"       "R→D";
     51   60 1220 105  80 Black     "R/S"     "PAUSE";
     52  210 1220 105  80 Black     "1/x"     "N!";
     53  360 1220 105  80 Black     "x²"      "x̄";
     54  510 1220 105  80 Black     "√x"      "s";
     55  660 1220 105  80 Black     "%"       "%CH";
     56  810 1220 105  80 Black     "Σ+"      "Σ−";
    -11 1105  300 185 125 Brown     "FIX"     "SPACE";
    -12 1340  300 185 125 Brown     "SCI"     "PRGM";
    -13 1575  300 185 125 Brown     "ENG"     "REG";
    -14 1810  300 420 125 Brown     "PRINT x" "STACK";
    -21 1105  475 420 125 Brown     "ENTER↑"  "DEG";
    -22 1575  475 185 125 Brown     "CHS"     "RAD";
    -23 1810  475 185 125 Brown     "EEX"     "GRD";
    -24 2045  475 185 125 Brown     "÷"       "π";
    -31 1105  650 185 125 Brown     "R↓"      "R↑";
    -32 1340  650 185 125 Beige     "7"       "x≠y?";
    -33 1575  650 185 125 Beige     "8"       "x=y?";
    -34 1810  650 185 125 Beige     "9"       "x>y?";
    -35 2045  650 185 125 Brown     "×"       "x≤y?";
    -41 1105  825 185 125 Brown     "x⇄y"     "x⇄I";
    -42 1340  825 185 125 Beige     "4"       "x≠0?";
    -43 1575  825 185 125 Beige     "5"       "x=0?";
    -44 1810  825 185 125 Beige     "6"       "x>0?";
    -45 2045  825 185 125 Brown     "−"       "x<0?";
    -51 1105 1000 185 125 Brown     "CLx"     "P⇄S";
    -52 1340 1000 185 125 Beige     "1"       "DEL";
    -53 1575 1000 185 125 Beige     "2"       "CL REG";
    -54 1810 1000 185 125 Beige     "3"       "CL PRGM";
    -55 2045 1000 185 300 Brown     "+"       "H.MS+";
    -61 1105 1175 420 125 Beige     "0"       "WRITE DATA";
    -62 1575 1175 185 125 Beige     "."       "MERGE";
    -63 1810 1175 185 125 Beige     "DSP"     "LAST x";
};
