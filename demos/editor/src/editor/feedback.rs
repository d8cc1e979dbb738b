//! What is said of the code: the report below it, and its underlines. Neither outlives the code
//! that it is about.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use gloo_timers::future::TimeoutFuture;
use maud::{Markup, html};

use wasm_bindgen_futures::spawn_local;
use web_sys::Element;
use wgsl::listing::Remark;

use super::view::View;

use crate::report::Report;

/// How long the typing must pause before the text is proofread.
const PAUSE_MILLISECONDS: u32 = 600;

/// Work under way, which is cancelled when this is dropped.
struct Task(AbortHandle);

impl Task {
    fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        let (work, handle) = abortable(work);
        spawn_local(async { work.await.unwrap_or_default() });
        Self(handle)
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// A Check or a Run that has yet to report.
struct Request {
    doing: &'static str,
    /// The code has changed since it was made.
    outdated: bool,
    _task: Task,
}

pub struct Feedback {
    root: Element,
    view: Rc<View>,
    request: RefCell<Option<Request>>,
    proofreading: RefCell<Option<Task>>,
    shown: Cell<Shown>,
}

/// What kind of report about the present code is on show.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Nothing,
    Success,
    Fault,
    /// The lab has stopped, which a control can mend with no change to the code.
    Stop,
}

impl Feedback {
    pub fn new(root: Element, view: Rc<View>) -> Self {
        Self {
            root,
            view,
            request: RefCell::default(),
            proofreading: RefCell::default(),
            shown: Cell::new(Shown::Nothing),
        }
    }

    /// Does some work in place of any that is under way, and shows its report.
    /// If the same is already being done for the same code, that carries on instead.
    pub fn request(
        self: &Rc<Self>,
        doing: &'static str,
        work: impl Future<Output = Report> + 'static,
    ) {
        if let Some(request) = &*self.request.borrow()
            && request.doing == doing
            && !request.outdated
        {
            return;
        }
        self.proofreading.take();
        self.write(html! {
            p.report-busy { (doing) "… " button type="button" data-work="stop" { "Stop" } }
        });
        let feedback = self.clone();
        let task = Task::spawn(async move {
            let report = work.await;
            let request = feedback.request.take();
            if request.is_some_and(|request| request.outdated) {
                feedback.show_outdated(report);
            } else {
                feedback.show(report);
            }
        });
        self.request.replace(Some(Request {
            doing,
            outdated: false,
            _task: task,
        }));
    }

    pub fn stop(&self) {
        self.request.take();
        self.write(html! { p { "Stopped." } });
    }

    /// Shows a report about the present code.
    pub fn show(&self, report: Report) {
        self.write(report.markup);
        self.shown.set(if report.is_success {
            Shown::Success
        } else {
            Shown::Fault
        });
        self.view.set_remarks(report.remarks);
    }

    pub fn show_stop(&self, report: Report) {
        self.show(report);
        self.shown.set(Shown::Stop);
    }

    pub fn withdraw_stop(&self) {
        if self.shown.get() == Shown::Stop {
            self.write(html! {});
            self.view.set_remarks(Vec::new());
        }
    }

    /// Shows what is still of use in a report about earlier code.
    pub fn show_outdated(&self, report: Report) {
        if report.is_success {
            self.write(html! { p { "That finished, but you have made a change since it began." } });
        } else {
            self.write(report.markup);
            dom::set_flag(&self.root, "data-stale", true);
        }
    }

    /// The reader has changed the code. A success goes. A fault stays to be mended from, and is
    /// marked as earlier.
    pub fn outdate(&self) {
        self.proofreading.take();
        self.view.set_remarks(Vec::new());
        if let Some(request) = self.request.borrow_mut().as_mut() {
            request.outdated = true;
        }
        self.withdraw_success();
        if matches!(
            self.shown.replace(Shown::Nothing),
            Shown::Fault | Shown::Stop
        ) {
            dom::set_flag(&self.root, "data-stale", true);
        }
    }

    pub fn withdraw_success(&self) {
        if self.shown.get() == Shown::Success {
            self.write(html! {});
        }
    }

    /// Other code has taken the place of this.
    pub fn clear(&self) {
        self.request.take();
        self.outdate();
        self.write(html! {});
    }

    /// Underlines mistakes once the typing pauses, and runs nothing.
    pub fn proofread(&self, find_mistakes: impl Future<Output = Vec<Remark>> + 'static) {
        let view = self.view.clone();
        self.proofreading.replace(Some(Task::spawn(async move {
            TimeoutFuture::new(PAUSE_MILLISECONDS).await;
            view.set_remarks(find_mistakes.await);
        })));
    }

    fn write(&self, markup: Markup) {
        self.shown.set(Shown::Nothing);
        dom::set_flag(&self.root, "data-stale", false);
        self.root.set_inner_html(&markup.into_string());
    }
}
