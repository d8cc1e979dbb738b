// Work that takes long can be stopped or overtaken, and holds up no other editor.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { Editor, importWork } from './support/editor.js';
import { eventually } from './support/lab.js';
import { RIGHT, useChapter } from './support/work.js';

const ENDLESS = '// endless\n';
/** The real checker, but it never finishes with code that has that comment. */
const CHECKER = `${readFileSync(new URL('../../worker/js/start.js', import.meta.url), 'utf8')}
    const answer = self.onmessage;
    self.onmessage = (event) => {
        const isEndless = new TextDecoder().decode(event.data).includes(${JSON.stringify(ENDLESS)});
        while (isEndless);
        answer(event);
    };`;
/** The page would give up in the end, which must not pass for any of this. */
const NO_DEADLINE = `{
    const { setTimeout } = window;
    window.setTimeout = (act, delay) => (delay < 10000 ? setTimeout(act, delay) : 0);
}`;
/** Labs start their workers from the same script, so a checker's address gets its name. */
const NAMED_WORKERS = `window.Worker = class extends Worker {
    constructor(script, options) {
        super(script + '?' + options.name, options);
    }
};`;

describe('with a checker that never finishes', () => {
    const { session, afresh } = useChapter();
    before(() => {
        session.site.hooks.before = ({ url }, response) =>
            url.endsWith('?checker') &&
            Boolean(response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(CHECKER));
    });
    const visit = (act) => afresh(act, NO_DEADLINE + NAMED_WORKERS);
    const begin = async (page, id, action) => {
        const editor = await Editor.open(page, id);
        await editor.typeAtStart(ENDLESS);
        await editor.press(action);
        await editor.reports(/Checking|Compiling/);
        return editor;
    };
    const passes = async (editor) => {
        await editor.paste(RIGHT);
        await editor.press('check');
        await editor.reports(/Right, and sound/);
    };
    const checkers = (page) => page.workers().filter((worker) => worker.url().endsWith('?checker'));

    test('a Check overtakes thirty earlier ones, and none is left running', () =>
        visit(async (page) => {
            const editor = await begin(page, 'drift', 'check');
            for (let presses = 0; presses < 30; presses++) {
                await editor.press('check');
            }
            await passes(editor);
            await eventually(() => assert.equal(checkers(page).length, 1));
        }));

    test('one editor does not wait for another', () =>
        visit(async (page) => {
            const busy = await begin(page, 'speedometer', 'check');
            await passes(await Editor.open(page, 'drift'));
            await busy.reports(/Checking/);
        }));

    test('a Check and a compile can be stopped', () =>
        visit(async (page) => {
            await (await Editor.open(page, 'swarm')).says(/The book's kernel is running/);
            const editor = await begin(page, 'swarm', 'check');
            await editor.pressLabelled('Stop');
            await editor.reports(/Stopped/);
            await editor.press('run');
            await editor.reports(/Compiling/);
            await editor.pressLabelled('Stop');
            await editor.says(/The book's kernel is\.[^]*Stopped/);
            await editor.press('reset');
            await editor.press('run');
            await editor.reports(/Running/);
            await eventually(() => assert.equal(checkers(page).length, 1));
        }));

    test('a Check ends when an import replaces its code', () =>
        visit(async (page) => {
            const editor = await begin(page, 'drift', 'check');
            await importWork(page, { drift: { version: 1, draft: { answer: RIGHT } } });
            await editor.says(/Checking/, false);
        }));
});
