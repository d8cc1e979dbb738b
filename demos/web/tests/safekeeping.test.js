// The reader is warned while there is code that the browser could lose, and only then.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor, downloaded, exportWork } from './support/editor.js';
import { eventually } from './support/lab.js';
import { useChapter } from './support/work.js';

const { afresh } = useChapter();
const REMINDER = /may delete saved work/g;
const FULL = `{
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...pair) {
        if (!window.hasRoom) throw new DOMException('full', 'QuotaExceededError');
        setItem.apply(this, pair);
    };
}`;
const lasting = (granted) => `
    StorageManager.prototype.persisted = async () => ${granted} && 'asked' in sessionStorage;
    StorageManager.prototype.persist = async () => {
        sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
        return ${granted};
    };`;

const timesAsked = (page) => page.evaluate(() => Number(sessionStorage.asked ?? 0));
const reminds = (page, times) =>
    eventually(async () =>
        assert.equal(
            (await page.$eval('main', (main) => main.innerText)).match(REMINDER)?.length ?? 0,
            times,
        ),
    );

/** Reloads, unless the browser asks first, when the reader stays. Says whether it asked. */
async function asksBeforeReload(page) {
    const asked = new Promise((resolve) =>
        page.once('dialog', (dialog) => dialog.dismiss().then(() => resolve(true))),
    );
    const loaded = new Promise((resolve) => page.once('load', () => resolve(false)));
    await page.evaluate(() => void setTimeout(() => location.reload()));
    const answer = await Promise.race([asked, loaded]);
    page.removeAllListeners('dialog');
    return answer;
}

test('with storage full, a reload asks first, until the work is exported', () =>
    afresh(async (page) => {
        const editor = await Editor.open(page, 'drift');
        await editor.typeAtStart('// unsaved\n');
        assert.equal(await asksBeforeReload(page), true);
        await editor.holds(/^\/\/ unsaved/);
        await downloaded(page, () => editor.pressLabelled('Export'));
        assert.equal(await asksBeforeReload(page), false);
    }, FULL));

test('work that did not fit is stored on leaving, if there is room by then', () =>
    afresh(async (page) => {
        await (await Editor.open(page, 'drift')).typeAtStart('// unsaved\n');
        await page.evaluate(() => (window.hasRoom = true));
        assert.equal(await asksBeforeReload(page), false);
        await (await Editor.open(page, 'drift')).holds(/^\/\/ unsaved/);
    }, FULL));

test('lasting storage is asked for once there is work, and a refusal brings a reminder to export', () =>
    afresh(async (page) => {
        const editor = await Editor.open(page, 'drift');
        assert.equal(await timesAsked(page), 0);
        await reminds(page, 0);
        await editor.typeAtStart('// mine\n');
        await editor.says(/may delete saved work/);
        // The foot of the chapter has one, and the editor in use has the other.
        await (await Editor.open(page, 'speedometer')).typeAtStart('// mine\n');
        await reminds(page, 2);
        await page.reload();
        await reminds(page, 1);
        await exportWork(page);
        await reminds(page, 0);

        await page.reload();
        await Editor.open(page, 'drift');
        await reminds(page, 0);
        await editor.typeAtStart('// more\n');
        await reminds(page, 2);
        assert.equal(await timesAsked(page), 1);
    }, lasting(false)));

test('where lasting storage is granted, there is no reminder', () =>
    afresh(async (page) => {
        await (await Editor.open(page, 'drift')).typeAtStart('// mine\n');
        assert.equal(await timesAsked(page), 1);
        await reminds(page, 0);
    }, lasting(true)));

test('a browser that cannot be asked gets the reminder', () =>
    afresh(async (page) => {
        await (await Editor.open(page, 'drift')).typeAtStart('// mine\n');
        await reminds(page, 2);
    }, 'delete Navigator.prototype.storage;'));
