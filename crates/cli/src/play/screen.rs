//! Drawing. Everything fits 80 by 24; more room goes to the paper, the keys and the program.

use std::cell::Cell;

use hp67_compiler::text::printable;
use hp67_compiler::{Compiled, NamedStep};
use hp67_machine::{Activity, Flag, Location, Mode, Model, Register, Step, UserKey};
use hp67_workbench::player::{Pace, State, in_full};
use hp67_workbench::{model_number, transcript};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph};

use super::app::App;
use super::aside::Aside;
use super::help;

/// The width of the display, the stack and the paper.
const SIDE: u16 = 25;
/// The least widths of the program and of the keys.
const PROGRAM_WIDTH: u16 = 30;
const KEYS_WIDTH: u16 = 18;
const REGISTER_WIDTH: u16 = 20;
/// A refusal ends with the way out, which must not be cut off.
const MOST_MESSAGE_LINES: usize = 6;

pub fn draw(frame: &mut Frame, app: &App, has_colour: bool) {
    let said = message_lines(&app.message, frame.area().width);
    let height = said.len().clamp(2, MOST_MESSAGE_LINES) as u16;
    let [main, message, prompt, hints] =
        Layout::vertical([Fill(1), Length(height), Length(1), Length(1)]).areas(frame.area());
    if app.shows_help {
        draw_help(frame, app, main.union(message));
    } else {
        draw_calculator(frame, app, main);
        frame.render_widget(Paragraph::new(said).yellow(), message);
    }
    draw_prompt(frame, app, prompt);
    frame.render_widget(Line::from(hint(app)).reversed(), hints);
    if !has_colour {
        frame.buffer_mut().content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
    }
}

fn message_lines(message: &str, width: u16) -> Vec<Line<'static>> {
    let wrapped = |line| help::wrapped(&printable(line), width.max(1).into());
    message.lines().flat_map(wrapped).map(Line::from).collect()
}

fn draw_calculator(frame: &mut Frame, app: &App, area: Rect) {
    let calculator = app.player.calculator();
    let registers = if app.shows_registers { registers(app, area.width) } else { Vec::new() };
    let registers_height = if app.shows_registers { registers.len() as u16 + 1 } else { 0 };
    let [top, middle, bottom] = Layout::vertical([Length(5), Fill(1), Length(registers_height)]).areas(area);
    let [display, card] = Layout::horizontal([Length(SIDE), Fill(1)]).areas(top);
    draw_display(frame, app, display);
    draw_card(frame, app, card);
    frame.render_widget(Paragraph::new(registers).block(pane("Registers").borders(Borders::TOP)), bottom);

    if let Some(programs) = &app.programs {
        return draw_programs(frame, programs, middle);
    }
    let [stack, rest] = Layout::horizontal([Length(SIDE), Fill(1)]).areas(middle);
    frame.render_widget(Paragraph::new(stack_lines(app)).block(pane("Stack")), stack);
    let shows_program = app.shows_program || calculator.mode() == Mode::Program || app.player.state() == State::Halted;
    let centre = draw_right_side(frame, app, rest, if shows_program { PROGRAM_WIDTH } else { KEYS_WIDTH });
    let [keys, program] = match (shows_program, centre.width >= SIDE + PROGRAM_WIDTH) {
        (false, _) => [centre, Rect::ZERO],
        (true, false) => [Rect::ZERO, centre],
        (true, true) => Layout::horizontal([Length(SIDE), Fill(1)]).areas(centre),
    };
    draw_keys(frame, app, keys);
    draw_program(frame, app, program);
}

fn draw_programs(frame: &mut Frame, programs: &[(String, String)], area: Rect) {
    let line =
        |(name, purpose): &(String, String)| Line::from(vec![format!(" {name:14}").bold(), purpose.clone().into()]);
    frame.render_widget(Paragraph::new(Vec::from_iter(programs.iter().map(line))).block(pane("Programs")), area);
}

/// Draws the paper under the asides that fit, and returns what is left of the area. `spared` columns are left at least.
fn draw_right_side(frame: &mut Frame, app: &App, area: Rect, spared: u16) -> Rect {
    let fits = |aside: &Aside| {
        aside.width() <= area.width.saturating_sub(spared).into() && aside.height() <= area.height.into()
    };
    let asides: Vec<Aside> = Aside::all_of(&app.player).filter(fits).collect();
    let width = asides.iter().map(|aside| aside.width() as u16).fold(SIDE - 1, u16::max);
    let [left, mut right] = Layout::horizontal([Fill(1), Length(width)]).areas(area);
    for aside in asides {
        let [own, below] = Layout::vertical([Length(aside.height() as u16), Fill(1)]).areas(right);
        frame.render_widget(Paragraph::new(aside.lines).block(pane(aside.title)), own);
        right = below;
    }
    draw_paper(frame, app, right);
    left
}

fn pane(title: &str) -> Block<'static> {
    Block::bordered().title(format!(" {title} "))
}

fn inner_height(area: Rect) -> usize {
    area.height.saturating_sub(2).into()
}

fn draw_display(frame: &mut Frame, app: &App, area: Rect) {
    let calculator = app.player.calculator();
    let state = match (app.player.state(), calculator.activity()) {
        (State::Halted, _) => format!("halted at {}", calculator.counter()),
        _ if app.player.is_reviewing() => "showing a result".into(),
        (_, Activity::Pausing) => {
            let current = app.player.figures().into_iter().find(|figure| figure.is_current);
            current.map_or("PAUSE".into(), |figure| format!("PAUSE  {}", figure.label))
        }
        (_, Activity::Running) => format!("running {}", calculator.counter()),
        _ => format!("{} {}", calculator.mode(), calculator.counter()),
    };
    let settings = calculator.settings();
    let lines = vec![
        Line::from(format!("{:^23}", app.player.display().as_str())).style(Style::new().light_red().on_black().bold()),
        Line::from(format!(" {state}")),
        Line::from(format!(
            " {} {}{}",
            settings.format,
            settings.angle,
            if app.player.pace() == Pace::Real { "  real pace" } else { "" }
        ))
        .dim(),
    ];
    frame.render_widget(Paragraph::new(lines).block(pane(&format!("HP-{}", model_number(calculator.model())))), area);
}

fn draw_card(frame: &mut Frame, app: &App, area: Rect) {
    let Compiled { title, legends, .. } = app.player.session().lettering();
    let untitled = if app.player.calculator().program().codes().is_empty() { "No program" } else { "Card" };
    let block = pane(if title.is_empty() { untitled } else { title });
    let columns: [Rect; 5] = Layout::horizontal([Fill(1); 5]).areas(block.inner(area));
    frame.render_widget(block, area);
    for ((column, key), shifted) in columns.into_iter().zip(UserKey::ALL).zip(&UserKey::ALL[5..]) {
        let shifted_legend = legends.get(*shifted);
        let name = if shifted_legend.is_empty() { format!("[{key}]") } else { format!("[{key}] {shifted}") };
        let lines = vec![Line::from(shifted_legend).yellow(), Line::from(legends.get(key)), Line::from(name).bold()];
        frame.render_widget(Paragraph::new(lines).centered(), column);
    }
}

fn stack_lines(app: &App) -> Vec<Line<'static>> {
    let line =
        |location: Location| Line::from(format!(" {location:5}{:>16}", in_full(app.player.calculator().get(location))));
    let mut lines = Vec::from([Location::T, Location::Z, Location::Y, Location::X, Location::LastX].map(line));
    if !app.player.watches().is_empty() {
        lines.extend([Line::default(), Line::from(" Watched").dim()]);
        lines.extend(app.player.watches().iter().copied().map(line));
    }
    lines
}

fn registers(app: &App, width: u16) -> Vec<Line<'static>> {
    let calculator = app.player.calculator();
    let cell = |location| format!("{location:3}{:17}", in_full(calculator.get(location)));
    let mut cells: Vec<String> = Location::all().skip(Location::STACK.len()).map(cell).collect();
    let flag =
        |flag: Flag| format!("F{flag} {:6}", if calculator.settings().flags.is_set(flag) { "set" } else { "clear" });
    cells.extend(Flag::ALL.chunks(2).map(|pair| flag(pair[0]) + &flag(pair[1])));
    let rows = cells.len().div_ceil(usize::from(width / REGISTER_WIDTH).max(1));
    let row = |row| cells.iter().skip(row).step_by(rows).map(|cell| format!("{cell:20}")).collect::<String>();
    (0..rows).map(|number| row(number).into()).chain(register_names(app, width)).collect()
}

fn register_names(app: &App, width: u16) -> Vec<Line<'static>> {
    const MOST_LINES: usize = 3;
    let origins = &app.player.session().lettering().origins;
    let named = |register| origins.names_of(register).into_iter().map(move |name| format!("{register}={name}"));
    let names: Vec<String> = Register::ALL.into_iter().flat_map(named).collect();
    comment_lines(&names.join(" "), "", width.into()).into_iter().take(MOST_LINES).collect()
}

/// Keeps a scroll position within what there is to show.
fn limited(scroll: &Cell<usize>, lines: usize, height: usize) -> usize {
    scroll.set(scroll.get().min(lines.saturating_sub(height)));
    scroll.get()
}

/// The HP-67 has no paper, and lists what it showed in passing.
fn draw_paper(frame: &mut Frame, app: &App, area: Rect) {
    let has_printer = app.player.calculator().model() == Model::Hp97;
    let height = inner_height(area);
    let newest: Vec<_> = app.player.paper().lines().rev().take(app.paper_scroll.get() + height).collect();
    let scroll = limited(&app.paper_scroll, newest.len(), height);
    let lines: Vec<_> =
        newest[scroll..].iter().take(height).rev().map(|text| Line::from(format!(" {text:>20}"))).collect();
    frame.render_widget(Paragraph::new(lines).block(pane(if has_printer { "Paper" } else { "Shown" })), area);
}

fn draw_keys(frame: &mut Frame, app: &App, area: Rect) {
    let (height, width) = (inner_height(area), usize::from(area.width.saturating_sub(4)));
    let mut newest: Vec<Line> = Vec::new();
    for record in app.player.records().iter().rev().take(height) {
        let keys = record.keys();
        // Of a long line, the end says most.
        let keys = keys.get(keys.len().saturating_sub(width)..).unwrap_or(&keys).to_owned();
        let stopped = record.stopped_at.map(|step| format!("stopped at {step}"));
        let outputs = record.lines.iter().rev().take(height).filter_map(|line| match line {
            transcript::Line::Display(text) => Some(text.clone()),
            transcript::Line::Shown(text) => Some(format!("~ {text}")),
            _ => None,
        });
        match &stopped.into_iter().chain(outputs).collect::<Vec<_>>()[..] {
            [only] if keys.len() + only.len() + 2 <= width => {
                newest.push(Line::from(vec![
                    format!(" {keys}").bold(),
                    format!("{only:>0$}", width - keys.len()).into(),
                ]));
            }
            outputs => {
                newest.extend(outputs.iter().map(|text| Line::from(format!(" {text:>width$}"))));
                newest.push(Line::from(format!(" {keys}").bold()));
            }
        }
    }
    frame.render_widget(
        Paragraph::new(newest.into_iter().take(height).rev().collect::<Vec<_>>()).block(pane("Keys")),
        area,
    );
}

fn draw_program(frame: &mut Frame, app: &App, area: Rect) {
    let (calculator, height) = (app.player.calculator(), inner_height(area));
    let (current, width) = (calculator.counter(), usize::from(area.width.saturating_sub(2)));
    let last = calculator.program().codes().len().max(current.number());
    let origins = &app.player.session().lettering().origins;
    let named = origins.named_steps(calculator.program());
    let (mut lines, mut middle) = (Vec::new(), 0);
    for step in (0..=last).filter_map(Step::new).filter(|_| height > 0) {
        let mut origin = origins.get(step).cloned().unwrap_or_default();
        lines.extend(comment_lines(&origin.heading.join(" "), " ; ", width));
        middle = if step == current { lines.len() } else { middle };
        let mut line = step_line(app, step, named.get(&step));
        // A name that would cut off the key codes goes with the comment.
        if let Some(named) = named.get(&step).filter(|_| line.width() > width + 1) {
            line = step_line(app, step, None);
            origin.comment = format!("{} {}", named.declaration.name, origin.comment).trim_end().into();
        }
        if line.width() + Line::from(&*origin.comment).width() < width {
            line.push_span(format!(" {}", origin.comment).italic());
            lines.push(line);
        } else {
            lines.push(line);
            lines.extend(comment_lines(&origin.comment, "       ; ", width));
        }
    }
    lines.drain(..middle.saturating_sub(height / 2).min(lines.len().saturating_sub(height)));
    let calls: Vec<_> = calculator.pending_calls().map(|step| step.to_string()).collect();
    let title = if calls.is_empty() { "Program".into() } else { format!("Called from {}", calls.join(" ")) };
    frame.render_widget(Paragraph::new(lines).block(pane(&title)), area);
}

fn step_line(app: &App, step: Step, named: Option<&NamedStep>) -> Line<'static> {
    let calculator = app.player.calculator();
    let (code, is_current) = (calculator.program().code(step), step == calculator.counter());
    let breakpoint = if app.player.breakpoints().contains(&step) { '*' } else { ' ' };
    let (name, codes) = if step == Step::TOP { ("", "") } else { (code.name(), code.key_codes(calculator.model())) };
    let name = named.map_or(name.into(), NamedStep::to_string);
    let (marker, room) = (if is_current { '>' } else { ' ' }, 18usize.saturating_sub(codes.len()));
    let line = Line::from(format!("{breakpoint}{marker} {step} {name:room$} {codes} "));
    if is_current { line.reversed() } else { line }
}

fn comment_lines(comment: &str, start: &str, width: usize) -> Vec<Line<'static>> {
    let comment = comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = textwrap::wrap(&comment, width.saturating_sub(start.len()).max(1));
    lines.iter().filter(|line| !line.is_empty()).map(|line| Line::from(format!("{start}{line}")).italic()).collect()
}

fn draw_help(frame: &mut Frame, app: &App, area: Rect) {
    let lines = help::lines(&app.player, usize::from(area.width.saturating_sub(2)).max(1));
    let (height, scroll) = (inner_height(area), limited(&app.help_scroll, lines.len(), inner_height(area)));
    let block = pane("Help").title_bottom(if scroll + height < lines.len() { " more below " } else { "" });
    let shown: Vec<_> = lines.into_iter().skip(scroll).take(height).map(Line::from).collect();
    frame.render_widget(Paragraph::new(shown).block(block), area);
}

fn draw_prompt(frame: &mut Frame, app: &App, area: Rect) {
    let [mark, line] = Layout::horizontal([Length(2), Fill(1)]).areas(area);
    let input = &app.prompt.input;
    let scroll = input.visual_scroll(line.width.saturating_sub(1).into());
    frame.render_widget(">".bold(), mark);
    frame.render_widget(Paragraph::new(printable(input.value())).scroll((0, scroll as u16)), line);
    frame.set_cursor_position((line.x + input.visual_cursor().saturating_sub(scroll) as u16, line.y));
}

fn hint(app: &App) -> &'static str {
    let calculator = app.player.calculator();
    match (app.player.state(), calculator.activity()) {
        _ if app.shows_help => " Space, Up, Down scroll   Esc closes   Ctrl-D quit",
        (State::Halted, _) => " F5 continue  F6 back  F7 step  F8 over  F9 breakpoint  ? help  Ctrl-C stop",
        (_, Activity::Pausing) => " PAUSE waits while you type; Return presses the keys   Ctrl-C stop",
        _ if app.player.is_reviewing() => " Still showing a result; your keys wait for it   F4 pace   Ctrl-C stop",
        (State::Busy, _) if app.player.has_keys_waiting() => {
            " Your keys wait for a stop or a PAUSE   Ctrl-C stop   Ctrl-D quit"
        }
        (State::Busy, _) => " Ctrl-C stop  F7 halt and step  F4 pace  ? help  Ctrl-D quit",
        _ if calculator.mode() == Mode::Program => {
            " Keys go in after the marked step   SST BST DEL   :save FILE   RUN ends editing"
        }
        _ => " ? help  F2 registers  F3 program  F4 pace  F6 back  F7 step  Ctrl-D quit",
    }
}
