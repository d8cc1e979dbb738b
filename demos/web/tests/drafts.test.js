// No button, import or other tab loses a draft.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor, exportWork, importWork } from './support/editor.js';
import { eventually, Lab } from './support/lab.js';
import { useChapter } from './support/work.js';

const { afresh, alongside } = useChapter();

for (const [kind, id, file] of [
    ['an exercise', 'drift', 'answer'],
    ['a lab', 'swarm', 'attractor/step.wgsl'],
]) {
    const imported = { [id]: { version: 3, draft: { [file]: '// imported' } } };
    const openMine = async (page) => {
        const editor = await Editor.open(page, id);
        if (kind === 'a lab') {
            await Lab.open(page, id, 'paused');
            await eventually(async () => assert.deepEqual(await editor.choose(file), [file]));
        }
        await editor.paste('// mine');
        return editor;
    };

    test(`in ${kind}, Undo never writes one draft over another`, () =>
        afresh(async (page) => {
            const editor = await openMine(page);
            await importWork(page, imported);
            for (const shown of ['// imported', '// mine', '// imported']) {
                await editor.press('undo');
                await editor.holds(new RegExp(`^${shown}$`));
                await editor.pressLabelled('Show the next of 2');
            }
            await importWork(page, imported);
            await editor.says(/Show the next of 2/);
            assert.match(await exportWork(page), /\/\/ imported[^]*\/\/ mine/);
        }));

    test(`in ${kind}, Reset and Undo can be taken back, and Reset even after a reload`, () =>
        afresh(async (page) => {
            const editor = await openMine(page);
            await editor.press('reset');
            await editor.holds(/@compute/);
            await page.reload();
            await Editor.open(page, id);
            await editor.pressLabelled('Bring them back');
            await editor.holds(/^\/\/ mine$/);
            await editor.paste('// later');
            await editor.press('undo');
            await editor.holds(/^\/\/ mine$/);
            await editor.press('redo');
            await editor.holds(/^\/\/ later$/);
        }));
}

test('Undo does not wipe out what another tab wrote', () =>
    afresh(async (first) => {
        const editor = await Editor.open(first, 'drift');
        await editor.paste('// first');
        await alongside(async (second) => (await Editor.open(second, 'drift')).paste('// second'));
        await editor.holds(/^\/\/ second$/);
        await editor.press('undo');
        assert.equal(await editor.text(), '// second');
    }));

test('a tab that has missed a change keeps it when the reader types', () =>
    afresh(
        async (first) => {
            const editor = await Editor.open(first, 'drift');
            await alongside(async (second) => (await Editor.open(second, 'drift')).paste('// second'));
            await first.waitForFunction('window.missed');
            await editor.paste('// first');
            assert.match(await exportWork(first), /\/\/ first[^]*\/\/ second/);
        },
        `addEventListener('storage', (event) => {
            event.stopImmediatePropagation();
            window.missed ||= event.newValue?.includes('// second');
        });`,
    ));

test('a link carries the edit of an editor that has not been opened', () =>
    afresh(async (page) => {
        await (await Editor.open(page, 'swarm')).typeAtStart('// mine\n');
        await page.reload();
        const lab = await Lab.open(page, 'swarm', 'paused');
        await page.waitForSelector(`${lab.selector}[data-edited]`);
        await lab.press('copy-link');
        const link = await page.evaluate(() => (localStorage.clear(), window.copied));
        assert.match(link, /#code=/);
        await page.goto('about:blank');
        await page.goto(link);
        await new Editor(page, 'swarm').holds(/^\/\/ mine/);
    }, 'if (navigator.clipboard) navigator.clipboard.writeText = async (text) => (window.copied = text);'));
