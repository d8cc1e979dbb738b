// Drives an editor as a reader would.

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, withElement } from './lab.js';

export class Editor {
    constructor(page, id) {
        Object.assign(this, { page, selector: `[id="${id}"]` });
    }

    /** Opens a lab's editor, or scrolls to an exercise's. */
    static async open(page, id) {
        const editor = new Editor(page, id);
        // Another editor may scroll the page back, to show a mistake that it has just marked.
        await eventually(async () => {
            await page.$eval(editor.selector, (root) => {
                root.querySelector('[data-action=edit][aria-expanded=false]')?.click();
                root.scrollIntoView();
            });
            assert.notEqual(await editor.text(), '');
        });
        return editor;
    }

    read(selector) {
        return withElement(this.page, `${this.selector} ${selector}`, (element) => element.textContent);
    }

    /** Only the lines that are in or near view. */
    text() {
        return withElement(this.page, this.selector, (root) =>
            [...root.querySelectorAll('.cm-line')].map((line) => line.textContent).join('\n'),
        );
    }

    async withControl(key) {
        await this.page.keyboard.down('Control');
        await this.page.keyboard.press(key);
        await this.page.keyboard.up('Control');
    }

    async paste(text) {
        await this.page.focus(`${this.selector} .cm-content`);
        await this.withControl('a');
        await this.page.$eval(
            `${this.selector} .cm-content`,
            (content, text) => {
                const event = new Event('paste', { bubbles: true, cancelable: true });
                content.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
            },
            text,
        );
    }

    async typeAtStart(text) {
        await this.page.focus(`${this.selector} .cm-content`);
        await this.withControl('Home');
        await this.page.keyboard.type(text);
    }

    choose(path) {
        return this.page.select(`${this.selector} [data-files]`, path);
    }

    press(action) {
        return withElement(this.page, `${this.selector} [data-work="${action}"]`, (button) => button.click());
    }

    shows(selector, pattern) {
        return eventually(async () => assert.match(await this.read(selector), pattern));
    }

    /** Presses the button that has these words on it. */
    async pressLabelled(words) {
        await eventually(() =>
            withElement(
                this.page,
                this.selector,
                (root, words) => {
                    const buttons = [...root.querySelectorAll('button')];
                    buttons.find((button) => button.textContent.includes(words)).click();
                },
                words,
            ),
        );
    }

    /** Waits until the words that a reader can see in it do, or do not, match. */
    says(pattern, expected = true) {
        return eventually(async () =>
            (expected ? assert.match : assert.doesNotMatch)(
                await this.page.$eval(this.selector, (root) => root.innerText),
                pattern,
            ),
        );
    }

    reports(pattern) {
        return this.shows('.editor-report', pattern);
    }

    holds(pattern) {
        return eventually(async () => assert.match(await this.text(), pattern));
    }
}

/** Imports these entries, from a file in the format that the first of them says it is in. */
export async function importWork(page, entries) {
    const [{ version }] = Object.values(entries);
    const name = `work-${randomUUID()}.json`;
    const path = join(mkdtempSync(join(tmpdir(), 'upload-')), name);
    writeFileSync(path, JSON.stringify({ format: 'particle-lab-work', version, entries }));
    await (await page.$('.work-transfer input')).uploadFile(path);
    await page.waitForSelector(`::-p-text(${name})`);
}

/** The text of an export. */
export async function exportWork(page) {
    const press = () => page.$eval('.work-transfer button', (button) => button.click());
    return readFileSync(await downloaded(page, press), 'utf8');
}

/** Returns the path of the file that `act` makes the page save, once all of it is written. */
export async function downloaded(page, act) {
    const folder = mkdtempSync(join(tmpdir(), 'download-'));
    const client = await page.createCDPSession();
    await client.send('Browser.setDownloadBehavior', {
        behavior: 'allow',
        browserContextId: page.browserContext().id,
        downloadPath: folder,
        eventsEnabled: true,
    });
    // The file appears under its final name while it is still empty.
    let state = 'not begun';
    client.on('Browser.downloadProgress', (progress) => (state = progress.state));
    await act();
    await eventually(() => assert.equal(state, 'completed'));
    await client.detach();
    return join(folder, readdirSync(folder)[0]);
}
