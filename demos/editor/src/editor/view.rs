//! The text on the page: CodeMirror once it has loaded, and a plain listing before and in print.

use std::cell::{Cell, OnceCell, RefCell};

use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use wgsl::listing::Remark;

thread_local! {
    /// Imports `codemirror.js`, and gives a promise of the module.
    pub static IMPORT_CODE_MIRROR: RefCell<Option<Function>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// The `Editor` of `js/codemirror.js`.
    pub type CodeMirror;
    #[wasm_bindgen(method)]
    fn show(this: &CodeMirror, name: &str, text: &str, read_only: bool, top_line: Option<u32>);
    #[wasm_bindgen(method)]
    fn forget(this: &CodeMirror);
    #[wasm_bindgen(method)]
    fn mark(this: &CodeMirror, json: &str);
    #[wasm_bindgen(method)]
    pub fn replace(this: &CodeMirror, text: &str);
    #[wasm_bindgen(method)]
    pub fn undo(this: &CodeMirror);
    #[wasm_bindgen(method)]
    pub fn redo(this: &CodeMirror);
    #[wasm_bindgen(method)]
    pub fn visit(this: &CodeMirror, line: u32, column: u32);
}

#[derive(Clone, Default, PartialEq)]
pub struct Document {
    /// The stored entry that it belongs to.
    pub id: String,
    /// The name that remarks use for it.
    pub file: String,
    pub text: String,
    pub read_only: bool,
    /// The line to scroll to when it is first shown.
    pub top_line: Option<u32>,
}

pub struct View {
    root: Element,
    code_mirror: OnceCell<CodeMirror>,
    mounting: Cell<bool>,
    document: RefCell<Document>,
    remarks: RefCell<Vec<Remark>>,
}

impl View {
    pub fn new(root: Element) -> Self {
        Self {
            root,
            code_mirror: OnceCell::new(),
            mounting: Cell::new(false),
            document: RefCell::default(),
            remarks: RefCell::default(),
        }
    }

    /// Downloads CodeMirror and puts it on the page, unless that has been begun already.
    pub async fn mount(
        &self,
        on_change: impl Fn(String) + 'static,
        on_run: impl Fn() + 'static,
    ) -> Result<(), JsValue> {
        if self.mounting.replace(true) {
            return Ok(());
        }
        let import = IMPORT_CODE_MIRROR.with_borrow(Clone::clone).unwrap_throw();
        let loading: Promise = import.call0(&JsValue::NULL)?.unchecked_into();
        let module = match loading.await {
            Ok(module) => module,
            Err(error) => {
                // The next call may have a better connection.
                self.mounting.set(false);
                return Err(error);
            }
        };
        let arguments = Array::of3(
            &self.root,
            &Closure::<dyn Fn(String)>::new(on_change).into_js_value(),
            &Closure::<dyn Fn()>::new(on_run).into_js_value(),
        );
        let class: Function = Reflect::get(&module, &"Editor".into())?.unchecked_into();
        let made = Reflect::construct(&class, &arguments)?;
        self.code_mirror.get_or_init(|| made.unchecked_into());
        self.fill_code_mirror();
        Ok(())
    }

    pub fn code_mirror(&self) -> Option<&CodeMirror> {
        self.code_mirror.get()
    }

    pub fn document(&self) -> Document {
        self.document.borrow().clone()
    }

    pub fn show(&self, document: Document) {
        if *self.document.borrow() != document {
            self.document.replace(document);
            self.fill_listing();
            self.fill_code_mirror();
        }
    }

    /// Catches up with what the reader has typed.
    pub fn typed(&self, text: String) {
        self.document.borrow_mut().text = text;
        self.fill_listing();
    }

    /// Leaves Undo with nothing to take back, in any file.
    pub fn forget_history(&self) {
        if let Some(code_mirror) = self.code_mirror() {
            code_mirror.forget();
        }
        self.document.take();
    }

    /// Takes the remarks about every file, and underlines those about whichever is on show.
    pub fn set_remarks(&self, remarks: Vec<Remark>) {
        if *self.remarks.borrow() != remarks {
            self.remarks.replace(remarks);
            self.underline();
        }
    }

    /// CodeMirror draws only the lines that are near the screen, so it cannot be printed.
    fn fill_listing(&self) {
        let text = &self.document.borrow().text;
        // The starter keeps the colours that it came with.
        if let Some(listing) = dom::find::<Element>(&self.root, "pre > code")
            && listing.text_content().as_ref() != Some(text)
        {
            listing.set_text_content(Some(text));
        }
    }

    fn fill_code_mirror(&self) {
        if let Some(code_mirror) = self.code_mirror() {
            let Document {
                id,
                file,
                text,
                read_only,
                top_line,
            } = self.document();
            code_mirror.show(&format!("{id} {file}"), &text, read_only, top_line);
            self.underline();
        }
    }

    fn underline(&self) {
        if let Some(code_mirror) = self.code_mirror() {
            let remarks = self.remarks.borrow();
            let document = self.document.borrow();
            let here: Vec<&Remark> = remarks
                .iter()
                .filter(|remark| remark.file == document.file)
                .collect();
            code_mirror.mark(&serde_json::to_string(&here).unwrap_throw());
        }
    }
}
