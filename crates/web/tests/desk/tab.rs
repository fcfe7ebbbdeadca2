//! A tab of a made-up browser, which does with each update what the page does.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use hp67_compiler::{Compiled, ReadOptions};
use hp67_web::examples::{Finding, Order, Trial};
use hp67_web::request::{File, StorageFault};
use hp67_web::storage::item::{Content, Item};
use hp67_web::storage::outbox::{Area, Write};
use hp67_web::update::SharedLink;
use hp67_web::view::calculator::View;
use hp67_web::view::explanation::ExplanationView;
use hp67_web::view::program::{ProgramView, Question};
use hp67_web::view::shelf::Entry;
use hp67_web::{Desk, News, Request, Update};
use hp67_workbench::{Source, zip};

pub type Storage = BTreeMap<String, String>;

/// What all tabs share.
#[derive(Default)]
pub struct Browser {
    pub local: Storage,
    /// The longest value that local storage takes.
    pub room: Option<usize>,
    date: u64,
}

pub struct Tab {
    pub browser: Rc<RefCell<Browser>>,
    pub session: Storage,
    desk: Desk,
    now: Duration,
    pub view: View,
    pub program: Box<ProgramView>,
    pub entries: Vec<Entry>,
    pub transcript: String,
    pub question: Option<Question>,
    pub link: Option<SharedLink>,
    pub explanation: Option<ExplanationView>,
    download: Option<File>,
    order: Option<Order>,
}

impl Tab {
    pub fn new() -> Self {
        Self::with(Rc::default(), Storage::new())
    }

    pub fn with(browser: Rc<RefCell<Browser>>, session: Storage) -> Self {
        let mut tab = Self::not_started(browser, session);
        tab.send(tab.start());
        tab
    }

    fn not_started(browser: Rc<RefCell<Browser>>, session: Storage) -> Self {
        let Update { view, news } = Desk::default().update();
        let program = news
            .into_iter()
            .find_map(|news| if let News::Program { program, .. } = news { Some(program) } else { None });
        Self {
            browser,
            session,
            desk: Desk::default(),
            now: Duration::ZERO,
            view,
            program: program.unwrap(),
            entries: Vec::new(),
            transcript: String::new(),
            question: None,
            link: None,
            explanation: None,
            download: None,
            order: None,
        }
    }

    fn start(&self) -> Request {
        let local = self.browser.borrow().local.clone().into_iter().collect();
        Request::Start { session: self.session.clone().into_iter().collect(), local }
    }

    pub fn pasted(text: &str) -> Self {
        let mut tab = Self::new();
        tab.paste(text);
        tab
    }

    pub fn another(&self) -> Self {
        Self::with(self.browser.clone(), Storage::new())
    }

    /// No time passes.
    pub fn reload(&mut self) {
        *self = Self::not_started(self.browser.clone(), self.session.clone());
        self.send_briefly(self.start());
    }

    /// Takes a request, and lets time pass until nothing more is due.
    pub fn send(&mut self, request: Request) {
        self.send_briefly(request);
        self.wait_until(|_| false);
    }

    pub fn send_briefly(&mut self, request: Request) {
        self.browser.borrow_mut().date += 2_000;
        self.desk.handle(request, self.browser.borrow().date);
        self.draw();
    }

    pub fn wait_until(&mut self, is_reached: impl Fn(&View) -> bool) {
        loop {
            let wait = self.desk.tick(self.now);
            self.draw();
            match wait {
                Some(wait) if !is_reached(&self.view) => self.now += wait,
                _ => return,
            }
        }
    }

    /// Lets time pass without drawing, as in a long run.
    pub fn run_unseen(&mut self, keys: &str) {
        self.send_briefly(Request::Keys { line: keys.into() });
        while let Some(wait) = self.desk.tick(self.now) {
            self.now += wait;
        }
        self.draw();
    }

    fn draw(&mut self) {
        let Update { view, news } = self.desk.update();
        self.view = view;
        let mut answers = Vec::new();
        for news in news {
            match news {
                News::Program { program, .. } => self.program = program,
                News::Shelf { shelf } => self.entries = shelf.entries,
                News::Transcript { text } => self.transcript = text,
                News::Explanation { explanation } => self.explanation = Some(explanation),
                News::Ask { question } => self.question = Some(question),
                News::Link { link } => self.link = Some(link),
                News::Download { file } => self.download = Some(file),
                News::Examine { order } => self.order = Some(order),
                News::Persist => answers.push(Request::Persistence { granted: false }),
                News::Write { chains } => {
                    answers.extend(self.browser.borrow().local.is_empty().then_some(Request::StorageEmpty));
                    answers.push(Request::Written {
                        faults: chains.into_iter().map(|chain| self.write(chain).err()).collect(),
                    });
                }
                _ => {}
            }
        }
        answers.into_iter().for_each(|answer| self.send_briefly(answer));
    }

    fn write(&mut self, chain: Vec<Write>) -> Result<(), StorageFault> {
        let browser = &mut *self.browser.borrow_mut();
        for Write { area, key, value } in chain {
            let storage = if area == Area::Local { &mut browser.local } else { &mut self.session };
            match value {
                Some(value) if area == Area::Local && browser.room.is_some_and(|room| value.len() > room) => {
                    return Err(StorageFault::Full);
                }
                Some(value) => storage.insert(key, value),
                None => storage.remove(&key),
            };
        }
        Ok(())
    }

    /// Returns the display.
    pub fn keys(&mut self, line: &str) -> &str {
        self.send(Request::Keys { line: line.into() });
        self.view.display.trim()
    }

    pub fn paste(&mut self, text: &str) {
        self.send(Request::Paste { text: text.into() });
    }

    pub fn drop_files(&mut self, files: &[(&str, &str)]) {
        let files = files.iter().map(|&(name, text)| File { name: name.into(), bytes: text.into() }).collect();
        self.send(Request::Open { files, unreadable: Vec::new() });
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Request::Edit { text: text.into(), opening: self.program.opening, typed: 1 });
    }

    pub fn id_of(&self, name: &str) -> String {
        self.entries.iter().find(|entry| entry.name == name).expect(name).id.clone()
    }

    pub fn take(&mut self, name: &str) {
        self.send(Request::Take { id: self.id_of(name) });
    }

    pub fn insert(&mut self, name: &str) {
        self.send(Request::Insert { id: self.id_of(name) });
    }

    /// The name and text of each program in the browser's storage, sorted.
    pub fn stored(&self) -> Vec<(String, String)> {
        let browser = self.browser.borrow();
        let items = browser.local.values().filter_map(|text| serde_json::from_str::<Item>(text).ok());
        let program =
            |item: Item| if let Content::Program(text) = item.content { Some((item.name, text.text)) } else { None };
        let mut programs: Vec<(String, String)> = items.filter_map(program).collect();
        programs.sort();
        programs
    }

    #[track_caller]
    pub fn assert_stored(&self, programs: &[(&str, &str)]) {
        let stored = self.stored();
        assert_eq!(Vec::from_iter(stored.iter().map(|(name, text)| (name.as_str(), text.as_str()))), programs);
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.view.advice.text.contains(words), "{}", self.view.advice.text);
    }

    pub fn download(&mut self, request: Request) -> Source {
        self.try_download(request).expect(&self.view.advice.text)
    }

    fn try_download(&mut self, request: Request) -> Option<Source> {
        self.send(request);
        self.download.take().map(|File { name, bytes }| Source::new(name, bytes))
    }

    /// The files that a request saves, taken out of any zip.
    pub fn save(&mut self, request: Request) -> Vec<Source> {
        let Some(download) = self.try_download(request) else { return Vec::new() };
        if !zip::is_zip(download.path()) {
            return vec![download];
        }
        let unpacked = |file: Source| Source::new(&file.name()[download.name().len() + 1..], file.bytes());
        zip::unpack(&download, |_| true).into_iter().map(|file| unpacked(file.unwrap())).collect()
    }

    /// What the command reads from the program as source, and as a published page.
    pub fn saved_programs(&mut self) -> [Compiled; 2] {
        [Request::SaveProgram { format: 0 }, Request::Publish { format: 0 }]
            .map(|request| self.save(request)[0].program(&ReadOptions::default()).unwrap().value)
    }

    /// The program that a link to this one gives in another browser.
    pub fn follow_link(&mut self) -> Self {
        self.send(Request::Link { address: "file:///home/ann/hp67.html".into() });
        Self::pasted(&self.link.as_ref().unwrap().address)
    }

    /// Does the work that a request orders, and returns the last finding.
    pub fn examine(&mut self, request: Request) -> Finding {
        self.findings(request).find(|finding| !matches!(finding, Finding::SoFar { .. })).unwrap()
    }

    /// What comes of that work while it goes on, but for its progress.
    pub fn findings(&mut self, request: Request) -> impl Iterator<Item = Finding> + use<> {
        self.send(request);
        let mut trial = Trial::new(self.order.take().unwrap());
        std::iter::repeat_with(move || trial.advance()).filter(|finding| !matches!(finding, Finding::Progress { .. }))
    }
}

pub fn passes(finding: &Finding) -> bool {
    matches!(finding, Finding::Tested { examples, .. } if examples.iter().all(|example| example.passed))
}

pub fn text_of(file: &Source) -> &str {
    str::from_utf8(file.bytes()).unwrap()
}
