//! A calculator to press keys on, for the tests.

use hp67_machine::{Activity, Calculator, Code, Event, Instruction, Key, Location, Mode, Model, PhysicalKey, Program};

pub const MODELS: [Model; 2] = [Model::Hp67, Model::Hp97];

/// The steps with these names, between commas.
pub fn program(names: &str) -> Program {
    let code = |name| Code::all().find(|code| code.name() == name).unwrap_or_else(|| panic!("no step {name}"));
    Program::from_codes(&names.split_terminator(',').map(code).collect::<Vec<_>>()).unwrap()
}

/// The whole key with this name.
fn key(name: &str) -> Key {
    let others = [Key::SingleStep, Key::BackStep, Key::Delete, Key::ClearProgram];
    let keys = Instruction::all().map(Key::from).chain(hp67_machine::UserKey::ALL.map(Key::User)).chain(others);
    let steps = (0..=224).map(|number| Key::GoToStep(hp67_machine::Step::wrapping(number)));
    keys.chain(steps).find(|key| key.to_string() == name).unwrap_or_else(|| panic!("no key {name}"))
}

pub struct Bench {
    pub calculator: Calculator,
    pub events: Vec<Event>,
}

impl Bench {
    pub fn new(model: Model, steps: &str) -> Self {
        let mut calculator = Calculator::new(model);
        calculator.load(program(steps));
        Self { calculator, events: Vec::new() }
    }

    /// The same program on each model.
    pub fn both(steps: &str) -> [Self; 2] {
        MODELS.map(|model| Self::new(model, steps))
    }

    fn face(&self, face: &str) -> PhysicalKey {
        PhysicalKey::all(self.calculator.model()).find(|key| key.face() == face).unwrap()
    }

    /// Presses and releases the key with this face, and executes nothing.
    pub fn tap(&mut self, face: &str) -> &mut Self {
        let key = self.face(face);
        self.calculator.key_down(key, &mut |event| self.events.push(event));
        self.release()
    }

    /// Makes the presses for a whole key, and keeps the last one down.
    pub fn hold(&mut self, name: &str) -> &mut Self {
        for press in key(name).presses(self.calculator.model()).unwrap() {
            self.calculator.key_down(press, &mut |event| self.events.push(event));
        }
        self
    }

    pub fn release(&mut self) -> &mut Self {
        self.calculator.held_key().into_iter().for_each(|key| self.calculator.key_up(key));
        self
    }

    /// Keys in whole keys, between commas, and runs after each.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        names.split(',').fold(self, |bench, name| bench.hold(name).release().run(100))
    }

    /// Runs until the program stops or pauses, for at most so many steps.
    pub fn run(&mut self, mut steps: u64) -> &mut Self {
        while steps > 0 && self.calculator.activity() == Activity::Running {
            steps -= self.calculator.run(steps, &mut |event| self.events.push(event));
        }
        self
    }

    pub fn end_pause(&mut self) -> &mut Self {
        self.calculator.end_pause(&mut |event| self.events.push(event));
        self.run(100)
    }

    pub fn switch(&mut self, position: Mode) -> &mut Self {
        self.calculator.press(Key::Switch(position), &mut drop);
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert_eq!(self.calculator.display().trimmed(), text, "{:?}", self.calculator.model());
        self
    }

    /// The display has this step, as in PRGM mode.
    #[track_caller]
    pub fn shows_step(&mut self, number: usize, name: &str) -> &mut Self {
        let codes = program(name).codes()[0].key_codes(self.calculator.model());
        self.shows(&format!("{number:03}{codes:>11}"))
    }

    #[track_caller]
    pub fn is(&mut self, activity: Activity, step: usize) -> &mut Self {
        let found = (self.calculator.activity(), self.calculator.counter().number());
        assert_eq!(found, (activity, step), "{:?}", self.calculator.model());
        self
    }

    #[track_caller]
    pub fn holds(&mut self, location: &str, value: u32) -> &mut Self {
        assert_eq!(self.calculator.get(Location::from_name(location).unwrap()), value.to_string().parse().unwrap());
        self
    }
}
