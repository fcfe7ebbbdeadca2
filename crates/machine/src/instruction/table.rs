//! The instruction set, declared once. The compiler's vocabulary, the listings and the reference page follow from it.

use super::Digit::*;
use super::Flag::*;
use super::Operand::{Direct, Indirect};
use super::Operator::*;
use super::{Counter, Instruction, Label, Primary, Test};
use crate::AngleMode::*;
use crate::Notation::*;

pub(super) struct Row {
    pub name: &'static str,
    pub hp67_keys: &'static str,
    pub hp97_keys: &'static str,
    pub mnemonic: &'static str,
}

/// Each row serves as a pattern too, so the compiler checks that every `Instruction` and every byte has
/// exactly one.
macro_rules! instruction_set {
    (
        $($code:literal $name:literal $hp67:literal $hp97:literal $tape:literal $variant:ident $(($($operand:tt)+))?;)+
        spare: $($spare:literal $spare_name:literal $spare67:literal $spare97:literal $spare_tape:literal;)+
    ) => {
        impl Instruction {
            /// The calculator's own byte for it, as stored on a card.
            pub const fn code(self) -> u8 {
                match self {
                    $(Self::$variant $(($($operand)+))? => $code,)+
                }
            }

            /// The instruction with this code. Six of the 256 bytes have none.
            pub const fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant $(($($operand)+))?),)+
                    _ => None,
                }
            }
        }

        pub(super) const fn row(code: u8) -> &'static Row {
            match code {
                $($code => &Row { name: $name, hp67_keys: $hp67, hp97_keys: $hp97, mnemonic: $tape },)+
                $($spare => &Row { name: $spare_name, hp67_keys: $spare67, hp97_keys: $spare97, mnemonic: $spare_tape },)+
            }
        }
    };
}

instruction_set! {
//  code name         HP-67 keys  HP-97 keys  tape
    0x00 "R/S"        "84"        "51"        "  R/S" RunStop;
    0x01 "1/X"        "35 62"     "52"        "  1/X" Reciprocal;
    0x02 "X^2"        "32 54"     "53"        "   X²" Square;
    0x03 "SQRT"       "31 54"     "54"        "   √X" SquareRoot;
    0x04 "%"          "31 82"     "55"        "   % " Percent;
    0x05 "SIGMA+"     "21"        "56"        "   Σ+" SigmaPlus;
    0x06 "Y^X"        "35 63"     "31"        "   Yˣ" Power;
    0x07 "LN"         "31 52"     "32"        "   LN" Ln;
    0x08 "E^X"        "32 52"     "33"        "   eˣ" Exp;
    0x09 "->P"        "32 72"     "34"        "   →P" ToPolar;
    0x0a "SIN"        "31 62"     "41"        "  SIN" Sin;
    0x0b "COS"        "31 63"     "42"        "  COS" Cos;
    0x0c "TAN"        "31 64"     "43"        "  TAN" Tan;
    0x0d "->R"        "31 72"     "44"        "   →R" ToRectangular;
    0x0e "RTN"        "35 22"     "24"        "  RTN" Return;
    0x0f "RCL SIGMA"  "34 21"     "36 56"     " RCLΣ" RecallSigma;
    0x10 "0"          "00"        "00"        "    0" Digit(D0);
    0x11 "1"          "01"        "01"        "    1" Digit(D1);
    0x12 "2"          "02"        "02"        "    2" Digit(D2);
    0x13 "3"          "03"        "03"        "    3" Digit(D3);
    0x14 "4"          "04"        "04"        "    4" Digit(D4);
    0x15 "5"          "05"        "05"        "    5" Digit(D5);
    0x16 "6"          "06"        "06"        "    6" Digit(D6);
    0x17 "7"          "07"        "07"        "    7" Digit(D7);
    0x18 "8"          "08"        "08"        "    8" Digit(D8);
    0x19 "9"          "09"        "09"        "    9" Digit(D9);
    0x1a "."          "83"        "-62"       "    ." Point;
    0x1b "ENTER"      "41"        "-21"       " ENT↑" Enter;
    0x1c "CHS"        "42"        "-22"       "  CHS" ChangeSign;
    0x1d "EEX"        "43"        "-23"       "  EEX" EnterExponent;
    0x1e "/"          "81"        "-24"       "   ÷ " Arithmetic(Divide);
    0x20 "PAUSE"      "35 72"     "16 51"     "  PSE" Pause;
    0x21 "N!"         "35 81"     "16 52"     "   N!" Factorial;
    0x22 "MEAN"       "31 21"     "16 53"     "   x̄ " Mean;
    0x23 "SDEV"       "32 21"     "16 54"     "   S " Deviation;
    0x24 "%CH"        "32 82"     "16 55"     "  %CH" PercentChange;
    0x25 "SIGMA-"     "35 21"     "16 56"     "   Σ-" SigmaMinus;
    0x26 "ABS"        "35 64"     "16 31"     "  ABS" Absolute;
    0x27 "LOG"        "31 53"     "16 32"     "  LOG" Log;
    0x28 "10^X"       "32 53"     "16 33"     "  10ˣ" Exp10;
    0x29 "INT"        "31 83"     "16 34"     "  INT" Integer;
    0x2a "ASIN"       "32 62"     "16 41"     " SIN⁻¹" ArcSin;
    0x2b "ACOS"       "32 63"     "16 42"     " COS⁻¹" ArcCos;
    0x2c "ATAN"       "32 64"     "16 43"     " TAN⁻¹" ArcTan;
    0x2d "FRAC"       "32 83"     "16 44"     "  FRC" Fraction;
    0x2e "RND"        "31 24"     "16 24"     "  RND" Round;
    0x30 "X<>Y"       "35 52"     "-41"       "  X⇄Y" ExchangeXY;
    0x31 "RDN"        "35 53"     "-31"       "   R↓" RollDown;
    0x32 "CLX"        "44"        "-51"       "  CLX" ClearX;
    0x33 "ENG"        "35 23"     "-13"       "  ENG" Notation(Engineering);
    0x34 "FIX"        "31 23"     "-11"       "  FIX" Notation(Fixed);
    0x35 "PRTX"       "31 84"     "-14"       " PRTX" PrintX;
    0x36 "SCI"        "32 23"     "-12"       "  SCI" Notation(Scientific);
    0x37 "+"          "61"        "-55"       "   + " Arithmetic(Add);
    0x38 "-"          "51"        "-45"       "   - " Arithmetic(Subtract);
    0x39 "*"          "71"        "-35"       "   × " Arithmetic(Multiply);
    0x3a "D->R"       "32 73"     "16 45"     "  D→R" ToRadians;
    0x3b "R->D"       "31 73"     "16 46"     "  R→D" ToDegrees;
    0x3c "->HMS"      "32 74"     "16 35"     " →HMS" ToHms;
    0x3d "HMS->"      "31 74"     "16 36"     " HMS→" FromHms;
    0x3e "STO (i)"    "33 24"     "35 45"     " STOi" Store(Indirect);
    0x3f "RCL (i)"    "34 24"     "36 45"     " RCLi" Recall(Indirect);
    0x40 "HMS+"       "35 83"     "16-55"     " HMS+" HmsPlus;
    0x41 "SPACE"      "35 84"     "16-11"     "  SPC" Space;
    0x42 "PRSTK"      "32 84"     "16-14"     " PRST" PrintStack;
    0x43 "LSTX"       "35 82"     "16-63"     " LSTX" LastX;
    0x44 "WDATA"      "31 41"     "16-61"     " WDTA" WriteData;
    0x45 "MERGE"      "32 41"     "16-62"     "  MRG" Merge;
    0x46 "X<>I"       "35 24"     "16-41"     "  X⇄I" ExchangeXI;
    0x47 "RUP"        "35 54"     "16-31"     "   R↑" RollUp;
    0x48 "PI"         "35 73"     "16-24"     "   Pi" Pi;
    0x49 "DEG"        "35 41"     "16-21"     "  DEG" Angle(Degrees);
    0x4a "RAD"        "35 42"     "16-22"     "  RAD" Angle(Radians);
    0x4b "GRAD"       "35 43"     "16-23"     " GRAD" Angle(Grads);
    0x4c "P<>S"       "31 42"     "16-51"     "  P⇄S" ExchangeBanks;
    0x4d "CLREG"      "31 43"     "16-53"     " CLRG" ClearRegisters;
    0x4e "PREG"       "35 74"     "16-13"     " PREG" PrintRegisters;
    0x50 "X!=Y?"      "32 61"     "16-32"     " X≠Y?" Compare(Test::NotEqual);
    0x51 "X=Y?"       "32 51"     "16-33"     " X=Y?" Compare(Test::Equal);
    0x52 "X>Y?"       "32 81"     "16-34"     " X>Y?" Compare(Test::Greater);
    0x53 "X!=0?"      "31 61"     "16-42"     " X≠0?" Compare(Test::NotZero);
    0x54 "X=0?"       "31 51"     "16-43"     " X=0?" Compare(Test::Zero);
    0x55 "X>0?"       "31 81"     "16-44"     " X>0?" Compare(Test::Positive);
    0x56 "X<0?"       "31 71"     "16-45"     " X<0?" Compare(Test::Negative);
    0x57 "X<=Y?"      "32 71"     "16-35"     " X≤Y?" Compare(Test::AtMost);
    0x58 "F0?"        "35 71 00"  "16 23 00"  "  F0?" TestFlag(F0);
    0x59 "F1?"        "35 71 01"  "16 23 01"  "  F1?" TestFlag(F1);
    0x5a "F2?"        "35 71 02"  "16 23 02"  "  F2?" TestFlag(F2);
    0x5b "F3?"        "35 71 03"  "16 23 03"  "  F3?" TestFlag(F3);
    0x5c "ISZ I"      "31 34"     "16 26 46"  " ISZI" Increment(Counter::I);
    0x5d "ISZ (i)"    "32 34"     "16 26 45"  " ISZi" Increment(Counter::Indirect);
    0x5e "DSZ I"      "31 33"     "16 25 46"  " DSZI" Decrement(Counter::I);
    0x5f "DSZ (i)"    "32 33"     "16 25 45"  " DSZi" Decrement(Counter::Indirect);
    0x60 "DSP 0"      "23 00"     "-63 00"    " DSP0" Digits(Direct(D0));
    0x61 "DSP 1"      "23 01"     "-63 01"    " DSP1" Digits(Direct(D1));
    0x62 "DSP 2"      "23 02"     "-63 02"    " DSP2" Digits(Direct(D2));
    0x63 "DSP 3"      "23 03"     "-63 03"    " DSP3" Digits(Direct(D3));
    0x64 "DSP 4"      "23 04"     "-63 04"    " DSP4" Digits(Direct(D4));
    0x65 "DSP 5"      "23 05"     "-63 05"    " DSP5" Digits(Direct(D5));
    0x66 "DSP 6"      "23 06"     "-63 06"    " DSP6" Digits(Direct(D6));
    0x67 "DSP 7"      "23 07"     "-63 07"    " DSP7" Digits(Direct(D7));
    0x68 "DSP 8"      "23 08"     "-63 08"    " DSP8" Digits(Direct(D8));
    0x69 "DSP 9"      "23 09"     "-63 09"    " DSP9" Digits(Direct(D9));
    0x6a "CF 0"       "35 61 00"  "16 22 00"  "  CF0" ClearFlag(F0);
    0x6b "CF 1"       "35 61 01"  "16 22 01"  "  CF1" ClearFlag(F1);
    0x6c "CF 2"       "35 61 02"  "16 22 02"  "  CF2" ClearFlag(F2);
    0x6d "CF 3"       "35 61 03"  "16 22 03"  "  CF3" ClearFlag(F3);
    0x6f "DSP (i)"    "23 24"     "-63 45"    " DSPi" Digits(Indirect);
    0x70 "RCL 0"      "34 00"     "36 00"     " RCL0" Recall(Direct(Primary::R0));
    0x71 "RCL 1"      "34 01"     "36 01"     " RCL1" Recall(Direct(Primary::R1));
    0x72 "RCL 2"      "34 02"     "36 02"     " RCL2" Recall(Direct(Primary::R2));
    0x73 "RCL 3"      "34 03"     "36 03"     " RCL3" Recall(Direct(Primary::R3));
    0x74 "RCL 4"      "34 04"     "36 04"     " RCL4" Recall(Direct(Primary::R4));
    0x75 "RCL 5"      "34 05"     "36 05"     " RCL5" Recall(Direct(Primary::R5));
    0x76 "RCL 6"      "34 06"     "36 06"     " RCL6" Recall(Direct(Primary::R6));
    0x77 "RCL 7"      "34 07"     "36 07"     " RCL7" Recall(Direct(Primary::R7));
    0x78 "RCL 8"      "34 08"     "36 08"     " RCL8" Recall(Direct(Primary::R8));
    0x79 "RCL 9"      "34 09"     "36 09"     " RCL9" Recall(Direct(Primary::R9));
    0x7a "RCL A"      "34 11"     "36 11"     " RCLA" Recall(Direct(Primary::A));
    0x7b "RCL B"      "34 12"     "36 12"     " RCLB" Recall(Direct(Primary::B));
    0x7c "RCL C"      "34 13"     "36 13"     " RCLC" Recall(Direct(Primary::C));
    0x7d "RCL D"      "34 14"     "36 14"     " RCLD" Recall(Direct(Primary::D));
    0x7e "RCL E"      "34 15"     "36 15"     " RCLE" Recall(Direct(Primary::E));
    0x7f "RCL I"      "35 34"     "36 46"     " RCLI" Recall(Direct(Primary::I));
    0x80 "STO / 0"    "33 81 00"  "35-24 00"  " ST÷0" StoreArithmetic(Divide, Direct(D0));
    0x81 "STO / 1"    "33 81 01"  "35-24 01"  " ST÷1" StoreArithmetic(Divide, Direct(D1));
    0x82 "STO / 2"    "33 81 02"  "35-24 02"  " ST÷2" StoreArithmetic(Divide, Direct(D2));
    0x83 "STO / 3"    "33 81 03"  "35-24 03"  " ST÷3" StoreArithmetic(Divide, Direct(D3));
    0x84 "STO / 4"    "33 81 04"  "35-24 04"  " ST÷4" StoreArithmetic(Divide, Direct(D4));
    0x85 "STO / 5"    "33 81 05"  "35-24 05"  " ST÷5" StoreArithmetic(Divide, Direct(D5));
    0x86 "STO / 6"    "33 81 06"  "35-24 06"  " ST÷6" StoreArithmetic(Divide, Direct(D6));
    0x87 "STO / 7"    "33 81 07"  "35-24 07"  " ST÷7" StoreArithmetic(Divide, Direct(D7));
    0x88 "STO / 8"    "33 81 08"  "35-24 08"  " ST÷8" StoreArithmetic(Divide, Direct(D8));
    0x89 "STO / 9"    "33 81 09"  "35-24 09"  " ST÷9" StoreArithmetic(Divide, Direct(D9));
    0x8a "SF 0"       "35 51 00"  "16 21 00"  "  SF0" SetFlag(F0);
    0x8b "SF 1"       "35 51 01"  "16 21 01"  "  SF1" SetFlag(F1);
    0x8c "SF 2"       "35 51 02"  "16 21 02"  "  SF2" SetFlag(F2);
    0x8d "SF 3"       "35 51 03"  "16 21 03"  "  SF3" SetFlag(F3);
    0x8f "STO / (i)"  "33 81 24"  "35-24 45"  " ST÷i" StoreArithmetic(Divide, Indirect);
    0x90 "STO 0"      "33 00"     "35 00"     " STO0" Store(Direct(Primary::R0));
    0x91 "STO 1"      "33 01"     "35 01"     " STO1" Store(Direct(Primary::R1));
    0x92 "STO 2"      "33 02"     "35 02"     " STO2" Store(Direct(Primary::R2));
    0x93 "STO 3"      "33 03"     "35 03"     " STO3" Store(Direct(Primary::R3));
    0x94 "STO 4"      "33 04"     "35 04"     " STO4" Store(Direct(Primary::R4));
    0x95 "STO 5"      "33 05"     "35 05"     " STO5" Store(Direct(Primary::R5));
    0x96 "STO 6"      "33 06"     "35 06"     " STO6" Store(Direct(Primary::R6));
    0x97 "STO 7"      "33 07"     "35 07"     " STO7" Store(Direct(Primary::R7));
    0x98 "STO 8"      "33 08"     "35 08"     " STO8" Store(Direct(Primary::R8));
    0x99 "STO 9"      "33 09"     "35 09"     " STO9" Store(Direct(Primary::R9));
    0x9a "STO A"      "33 11"     "35 11"     " STOA" Store(Direct(Primary::A));
    0x9b "STO B"      "33 12"     "35 12"     " STOB" Store(Direct(Primary::B));
    0x9c "STO C"      "33 13"     "35 13"     " STOC" Store(Direct(Primary::C));
    0x9d "STO D"      "33 14"     "35 14"     " STOD" Store(Direct(Primary::D));
    0x9e "STO E"      "33 15"     "35 15"     " STOE" Store(Direct(Primary::E));
    0x9f "STO I"      "35 33"     "35 46"     " STOI" Store(Direct(Primary::I));
    0xa0 "STO - 0"    "33 51 00"  "35-45 00"  " ST-0" StoreArithmetic(Subtract, Direct(D0));
    0xa1 "STO - 1"    "33 51 01"  "35-45 01"  " ST-1" StoreArithmetic(Subtract, Direct(D1));
    0xa2 "STO - 2"    "33 51 02"  "35-45 02"  " ST-2" StoreArithmetic(Subtract, Direct(D2));
    0xa3 "STO - 3"    "33 51 03"  "35-45 03"  " ST-3" StoreArithmetic(Subtract, Direct(D3));
    0xa4 "STO - 4"    "33 51 04"  "35-45 04"  " ST-4" StoreArithmetic(Subtract, Direct(D4));
    0xa5 "STO - 5"    "33 51 05"  "35-45 05"  " ST-5" StoreArithmetic(Subtract, Direct(D5));
    0xa6 "STO - 6"    "33 51 06"  "35-45 06"  " ST-6" StoreArithmetic(Subtract, Direct(D6));
    0xa7 "STO - 7"    "33 51 07"  "35-45 07"  " ST-7" StoreArithmetic(Subtract, Direct(D7));
    0xa8 "STO - 8"    "33 51 08"  "35-45 08"  " ST-8" StoreArithmetic(Subtract, Direct(D8));
    0xa9 "STO - 9"    "33 51 09"  "35-45 09"  " ST-9" StoreArithmetic(Subtract, Direct(D9));
    0xaa "GSB a"      "32 22 11"  "23 16 11"  " GSBa" GoSub(Direct(Label::SmallA));
    0xab "GSB b"      "32 22 12"  "23 16 12"  " GSBb" GoSub(Direct(Label::SmallB));
    0xac "GSB c"      "32 22 13"  "23 16 13"  " GSBc" GoSub(Direct(Label::SmallC));
    0xad "GSB d"      "32 22 14"  "23 16 14"  " GSBd" GoSub(Direct(Label::SmallD));
    0xae "GSB e"      "32 22 15"  "23 16 15"  " GSBe" GoSub(Direct(Label::SmallE));
    0xaf "STO - (i)"  "33 51 24"  "35-45 45"  " ST-i" StoreArithmetic(Subtract, Indirect);
    0xb0 "GSB 0"      "31 22 00"  "23 00"     " GSB0" GoSub(Direct(Label::L0));
    0xb1 "GSB 1"      "31 22 01"  "23 01"     " GSB1" GoSub(Direct(Label::L1));
    0xb2 "GSB 2"      "31 22 02"  "23 02"     " GSB2" GoSub(Direct(Label::L2));
    0xb3 "GSB 3"      "31 22 03"  "23 03"     " GSB3" GoSub(Direct(Label::L3));
    0xb4 "GSB 4"      "31 22 04"  "23 04"     " GSB4" GoSub(Direct(Label::L4));
    0xb5 "GSB 5"      "31 22 05"  "23 05"     " GSB5" GoSub(Direct(Label::L5));
    0xb6 "GSB 6"      "31 22 06"  "23 06"     " GSB6" GoSub(Direct(Label::L6));
    0xb7 "GSB 7"      "31 22 07"  "23 07"     " GSB7" GoSub(Direct(Label::L7));
    0xb8 "GSB 8"      "31 22 08"  "23 08"     " GSB8" GoSub(Direct(Label::L8));
    0xb9 "GSB 9"      "31 22 09"  "23 09"     " GSB9" GoSub(Direct(Label::L9));
    0xba "GSB A"      "31 22 11"  "23 11"     " GSBA" GoSub(Direct(Label::A));
    0xbb "GSB B"      "31 22 12"  "23 12"     " GSBB" GoSub(Direct(Label::B));
    0xbc "GSB C"      "31 22 13"  "23 13"     " GSBC" GoSub(Direct(Label::C));
    0xbd "GSB D"      "31 22 14"  "23 14"     " GSBD" GoSub(Direct(Label::D));
    0xbe "GSB E"      "31 22 15"  "23 15"     " GSBE" GoSub(Direct(Label::E));
    0xbf "GSB (i)"    "31 22 24"  "23 45"     " GSBi" GoSub(Indirect);
    0xc0 "STO + 0"    "33 61 00"  "35-55 00"  " ST+0" StoreArithmetic(Add, Direct(D0));
    0xc1 "STO + 1"    "33 61 01"  "35-55 01"  " ST+1" StoreArithmetic(Add, Direct(D1));
    0xc2 "STO + 2"    "33 61 02"  "35-55 02"  " ST+2" StoreArithmetic(Add, Direct(D2));
    0xc3 "STO + 3"    "33 61 03"  "35-55 03"  " ST+3" StoreArithmetic(Add, Direct(D3));
    0xc4 "STO + 4"    "33 61 04"  "35-55 04"  " ST+4" StoreArithmetic(Add, Direct(D4));
    0xc5 "STO + 5"    "33 61 05"  "35-55 05"  " ST+5" StoreArithmetic(Add, Direct(D5));
    0xc6 "STO + 6"    "33 61 06"  "35-55 06"  " ST+6" StoreArithmetic(Add, Direct(D6));
    0xc7 "STO + 7"    "33 61 07"  "35-55 07"  " ST+7" StoreArithmetic(Add, Direct(D7));
    0xc8 "STO + 8"    "33 61 08"  "35-55 08"  " ST+8" StoreArithmetic(Add, Direct(D8));
    0xc9 "STO + 9"    "33 61 09"  "35-55 09"  " ST+9" StoreArithmetic(Add, Direct(D9));
    0xca "GTO a"      "22 31 11"  "22 16 11"  " GTOa" GoTo(Direct(Label::SmallA));
    0xcb "GTO b"      "22 31 12"  "22 16 12"  " GTOb" GoTo(Direct(Label::SmallB));
    0xcc "GTO c"      "22 31 13"  "22 16 13"  " GTOc" GoTo(Direct(Label::SmallC));
    0xcd "GTO d"      "22 31 14"  "22 16 14"  " GTOd" GoTo(Direct(Label::SmallD));
    0xce "GTO e"      "22 31 15"  "22 16 15"  " GTOe" GoTo(Direct(Label::SmallE));
    0xcf "STO + (i)"  "33 61 24"  "35-55 45"  " ST+i" StoreArithmetic(Add, Indirect);
    0xd0 "GTO 0"      "22 00"     "22 00"     " GTO0" GoTo(Direct(Label::L0));
    0xd1 "GTO 1"      "22 01"     "22 01"     " GTO1" GoTo(Direct(Label::L1));
    0xd2 "GTO 2"      "22 02"     "22 02"     " GTO2" GoTo(Direct(Label::L2));
    0xd3 "GTO 3"      "22 03"     "22 03"     " GTO3" GoTo(Direct(Label::L3));
    0xd4 "GTO 4"      "22 04"     "22 04"     " GTO4" GoTo(Direct(Label::L4));
    0xd5 "GTO 5"      "22 05"     "22 05"     " GTO5" GoTo(Direct(Label::L5));
    0xd6 "GTO 6"      "22 06"     "22 06"     " GTO6" GoTo(Direct(Label::L6));
    0xd7 "GTO 7"      "22 07"     "22 07"     " GTO7" GoTo(Direct(Label::L7));
    0xd8 "GTO 8"      "22 08"     "22 08"     " GTO8" GoTo(Direct(Label::L8));
    0xd9 "GTO 9"      "22 09"     "22 09"     " GTO9" GoTo(Direct(Label::L9));
    0xda "GTO A"      "22 11"     "22 11"     " GTOA" GoTo(Direct(Label::A));
    0xdb "GTO B"      "22 12"     "22 12"     " GTOB" GoTo(Direct(Label::B));
    0xdc "GTO C"      "22 13"     "22 13"     " GTOC" GoTo(Direct(Label::C));
    0xdd "GTO D"      "22 14"     "22 14"     " GTOD" GoTo(Direct(Label::D));
    0xde "GTO E"      "22 15"     "22 15"     " GTOE" GoTo(Direct(Label::E));
    0xdf "GTO (i)"    "22 24"     "22 45"     " GTOi" GoTo(Indirect);
    0xe0 "STO * 0"    "33 71 00"  "35-35 00"  " ST×0" StoreArithmetic(Multiply, Direct(D0));
    0xe1 "STO * 1"    "33 71 01"  "35-35 01"  " ST×1" StoreArithmetic(Multiply, Direct(D1));
    0xe2 "STO * 2"    "33 71 02"  "35-35 02"  " ST×2" StoreArithmetic(Multiply, Direct(D2));
    0xe3 "STO * 3"    "33 71 03"  "35-35 03"  " ST×3" StoreArithmetic(Multiply, Direct(D3));
    0xe4 "STO * 4"    "33 71 04"  "35-35 04"  " ST×4" StoreArithmetic(Multiply, Direct(D4));
    0xe5 "STO * 5"    "33 71 05"  "35-35 05"  " ST×5" StoreArithmetic(Multiply, Direct(D5));
    0xe6 "STO * 6"    "33 71 06"  "35-35 06"  " ST×6" StoreArithmetic(Multiply, Direct(D6));
    0xe7 "STO * 7"    "33 71 07"  "35-35 07"  " ST×7" StoreArithmetic(Multiply, Direct(D7));
    0xe8 "STO * 8"    "33 71 08"  "35-35 08"  " ST×8" StoreArithmetic(Multiply, Direct(D8));
    0xe9 "STO * 9"    "33 71 09"  "35-35 09"  " ST×9" StoreArithmetic(Multiply, Direct(D9));
    0xea "LBL a"      "32 25 11"  "21 16 11"  "*LBLa" Label(Label::SmallA);
    0xeb "LBL b"      "32 25 12"  "21 16 12"  "*LBLb" Label(Label::SmallB);
    0xec "LBL c"      "32 25 13"  "21 16 13"  "*LBLc" Label(Label::SmallC);
    0xed "LBL d"      "32 25 14"  "21 16 14"  "*LBLd" Label(Label::SmallD);
    0xee "LBL e"      "32 25 15"  "21 16 15"  "*LBLe" Label(Label::SmallE);
    0xef "STO * (i)"  "33 71 24"  "35-35 45"  " ST×i" StoreArithmetic(Multiply, Indirect);
    0xf0 "LBL 0"      "31 25 00"  "21 00"     "*LBL0" Label(Label::L0);
    0xf1 "LBL 1"      "31 25 01"  "21 01"     "*LBL1" Label(Label::L1);
    0xf2 "LBL 2"      "31 25 02"  "21 02"     "*LBL2" Label(Label::L2);
    0xf3 "LBL 3"      "31 25 03"  "21 03"     "*LBL3" Label(Label::L3);
    0xf4 "LBL 4"      "31 25 04"  "21 04"     "*LBL4" Label(Label::L4);
    0xf5 "LBL 5"      "31 25 05"  "21 05"     "*LBL5" Label(Label::L5);
    0xf6 "LBL 6"      "31 25 06"  "21 06"     "*LBL6" Label(Label::L6);
    0xf7 "LBL 7"      "31 25 07"  "21 07"     "*LBL7" Label(Label::L7);
    0xf8 "LBL 8"      "31 25 08"  "21 08"     "*LBL8" Label(Label::L8);
    0xf9 "LBL 9"      "31 25 09"  "21 09"     "*LBL9" Label(Label::L9);
    0xfa "LBL A"      "31 25 11"  "21 11"     "*LBLA" Label(Label::A);
    0xfb "LBL B"      "31 25 12"  "21 12"     "*LBLB" Label(Label::B);
    0xfc "LBL C"      "31 25 13"  "21 13"     "*LBLC" Label(Label::C);
    0xfd "LBL D"      "31 25 14"  "21 14"     "*LBLD" Label(Label::D);
    0xfe "LBL E"      "31 25 15"  "21 15"     "*LBLE" Label(Label::E);

    spare:
    0x1f "SPARE 1F"   "24"        "-24"       "   0÷";
    0x2f "SPARE 2F"   "32 24"     "16 24"     "   5Y";
    0x4f "SPARE 4F"   "35 73"     "16-13"     "  4ZG";
    0x6e "SPARE 6E"   "35 61 04"  "16 22 04"  "  CF4";
    0x8e "SPARE 8E"   "35 51 04"  "16 21 04"  "  SF4";
    0xff "SPARE FF"   "31 25 24"  "21 45"     "*LBLi";
}
