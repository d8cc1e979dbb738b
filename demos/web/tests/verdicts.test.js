// A verdict, an underline or a Solved mark is about the code that is on show.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor, importWork } from './support/editor.js';
import { eventually, Lab } from './support/lab.js';
import { RIGHT, useChapter } from './support/work.js';

const { afresh, alongside } = useChapter();
const PRAISE = /Right, and sound|Solved/;
const WRONG = { version: 1, draft: { answer: '// other code' } };

const counts = (page, solved) =>
    eventually(async () =>
        assert.match(
            await page.$eval('.sidebar a[href="compute-stage.html"]', (link) => link.textContent),
            new RegExp(`${solved}/4$`),
        ),
    );

async function solve(page) {
    const editor = await Editor.open(page, 'drift');
    await editor.paste(RIGHT);
    await editor.press('check');
    await editor.says(/Solved[^]*Right, and sound/);
    return editor;
}

for (const [cause, replace] of [
    ['an import', (page) => importWork(page, { drift: WRONG })],
    ['another tab', () => alongside(async (tab) => (await Editor.open(tab, 'drift')).paste('// other code'))],
    ['typing', (page) => new Editor(page, 'drift').paste('// other code')],
]) {
    test(`a pass does not stay with other code after ${cause}, and its answer is kept`, () =>
        afresh(async (page) => {
            const editor = await solve(page);
            await replace(page);
            await Editor.open(page, 'drift');
            await editor.holds(/^\/\/ other code/);
            await editor.says(PRAISE, false);
            await counts(page, 1);
            await editor.pressLabelled('Show it');
            await editor.holds(/particles\[id.x\] = particle/);
            await editor.says(/Solved[^]*Show the next of 2/);
        }));
}

test('an imported Solved ends with a failed Check, however often it is imported', () =>
    afresh(async (page) => {
        const editor = await Editor.open(page, 'drift');
        const claim = () => importWork(page, { drift: { ...WRONG, solved: true } });
        await claim();
        await editor.says(/Solved/);
        await editor.press('check');
        await editor.reports(/cannot run/);
        await editor.says(/Solved/, false);
        await claim();
        await editor.says(/Solved/, false);
        await counts(page, 0);
    }));

test('a lab’s report and underlines go with the code, or the settings, that they are about', () =>
    afresh(async (page) => {
        const [lab, editor] = [await Lab.open(page, 'swarm', 'paused'), await Editor.open(page, 'swarm')];
        await editor.says(/The book's kernel is running/);
        await editor.press('check');
        await editor.reports(/No race/);
        await lab.type('count', '2000');
        await editor.says(/No race/, false);

        await editor.paste('const A = nowhere;');
        await editor.press('run');
        await editor.reports(/does not compile/);
        await editor.shows('.cm-lintRange-error', /./);
        const file = await lab.within('[data-files]', (menu) => menu.value);
        await importWork(page, { swarm: { version: 3, draft: { [file]: '// other code, on line 1' } } });
        await Editor.open(page, 'swarm');
        await editor.holds(/^\/\/ other code/);
        await editor.says(/does not compile/, false);
        assert.equal(await page.$(`${editor.selector} .cm-lintRange-error`), null);
    }));

test('“Running” does not stay under code that is not', () =>
    afresh(async (page) => {
        const [lab, editor] = [await Lab.open(page, 'swarm', 'paused'), await Editor.open(page, 'swarm')];
        await editor.says(/The book's kernel is running/);
        await editor.typeAtStart('// mine\n');
        await editor.press('run');
        await editor.says(/This edit is running[^]*Running, on/);
        const file = await lab.within('[data-files]', (menu) => menu.value);
        await importWork(page, { swarm: { version: 3, draft: { [file]: '// other code' } } });
        await editor.says(/This is not running/);
        await editor.says(/Running, on/, false);
    }));
