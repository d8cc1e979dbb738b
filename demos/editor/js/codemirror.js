// The glue between CodeMirror and `src/editor/view.rs`. It is bundled with CodeMirror, and loaded
// on demand.

import {
    defaultKeymap,
    history,
    historyKeymap,
    isolateHistory,
    redo,
    undo,
} from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { wgsl } from './wgsl.js';

const access = new Compartment();

/** Putting a line at the top would otherwise move the page as well. */
const scrollsAlone = EditorView.scrollHandler.of((view, range, { y }) => {
    if (y === 'start') {
        view.scrollDOM.scrollTop = view.lineBlockAt(range.head).top;
    }
    return y === 'start';
});

export class Editor {
    #view;
    #extensions;
    #name = '';
    /** @type {Map<string, EditorState>} Each file keeps its own cursor and undo history. */
    #states = new Map();

    /**
     * @param {HTMLElement} parent
     * @param {(text: string) => void} onChange
     * @param {() => void} onRun
     */
    constructor(parent, onChange, onRun) {
        const run = () => {
            onRun();
            return true;
        };
        this.#extensions = [
            keymap.of([
                { key: 'Ctrl-Enter', run },
                { key: 'Mod-Enter', run },
                ...defaultKeymap,
                ...historyKeymap,
            ]),
            [
                lineNumbers(),
                history(),
                bracketMatching(),
                indentOnInput(),
                indentUnit.of('    '),
                wgsl,
            ],
            scrollsAlone,
            EditorView.lineWrapping,
            EditorView.contentAttributes.of({ 'aria-label': 'WGSL code', tabindex: '0' }),
            EditorView.updateListener.of(({ docChanged, state }) => {
                if (docChanged) {
                    onChange(state.doc.toString());
                }
            }),
        ];
        this.#view = new EditorView({ parent });
    }

    /**
     * Switches to a file. This is not an edit, so a history that led to other text is dropped.
     * @param {string} name
     * @param {string} text
     * @param {boolean} readOnly
     * @param {number} [topLine] Where to scroll to, if the file has not been shown before.
     */
    show(name, text, readOnly, topLine) {
        const effects = access.reconfigure(EditorState.readOnly.of(readOnly));
        if (name === this.#name && text === this.#view.state.doc.toString()) {
            // A new state would lose the scroll position.
            this.#view.dispatch({ effects });
            return;
        }
        this.#states.set(this.#name, this.#view.state);
        this.#name = name;
        let state = this.#states.get(name);
        const isNew = !state;
        if (state?.doc.toString() !== text) {
            state = EditorState.create({
                doc: text,
                extensions: [this.#extensions, access.of([])],
            });
        }
        this.#view.setState(state.update({ effects }).state);
        if (isNew && topLine) {
            const top = this.#position(topLine, 0);
            this.#view.dispatch({ effects: EditorView.scrollIntoView(top, { y: 'start' }) });
        }
    }

    /** The next `show` of each file starts with no history. */
    forget() {
        this.#states.clear();
        this.#name = '';
    }

    /**
     * Changes the whole text, as one edit of the reader's.
     * @param {string} text
     */
    replace(text) {
        const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
        this.#view.dispatch({ changes, annotations: isolateHistory.of('full') });
    }

    undo() {
        undo(this.#view);
    }

    redo() {
        redo(this.#view);
    }

    /** @param {string} json The `Remark`s about the file that is shown. */
    mark(json) {
        /** @type {{ line: number, columns: [number, number], message: string }[]} */
        const remarks = JSON.parse(json);
        /** @type {import('@codemirror/lint').Diagnostic[]} */
        const diagnostics = remarks.map(({ line, columns: [from, to], message }) => ({
            from: this.#position(line, from),
            to: this.#position(line, to),
            severity: 'error',
            message,
        }));
        this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    }

    /**
     * @param {number} line
     * @param {number} column
     */
    visit(line, column) {
        this.#view.dispatch({
            selection: { anchor: this.#position(line, column) },
            scrollIntoView: true,
        });
        this.#view.focus();
    }

    /**
     * @param {number} line
     * @param {number} column
     */
    #position(line, column) {
        const { doc } = this.#view.state;
        const { from, to } = doc.line(Math.min(line, doc.lines));
        return Math.min(from + column, to);
    }
}
