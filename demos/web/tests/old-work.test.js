// What a reader saved or shared before the shader files were merged still opens and runs.

import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Editor } from './support/editor.js';
import { Lab } from './support/lab.js';
import { useChapter } from './support/work.js';

const fixture = (name) =>
    readFileSync(new URL(`../../coursework/tests/fixtures/${name}`, import.meta.url), 'utf8');
const { session, afresh } = useChapter();

test('an old link runs, and so does the old draft behind it', () =>
    afresh(
        async (page) => {
            await page.goto(session.site.url + JSON.parse(fixture('links-1.json')).merged);
            await Lab.open(page, 'play-flow', 'paused');
            const editor = await Editor.open(page, 'play-flow');
            await editor.says(/came with the link, which edits flow\/step.wgsl/);
            await editor.holds(/Your edit of flow\/damping.wgsl[^]*Only eastwards/);
            await editor.press('run');
            await editor.says(/This edit is running/);

            await editor.pressLabelled('Back to mine');
            await editor.pressLabelled('Bring them back');
            await editor.holds(/Your edit of flow\/identity.wgsl/);
            await editor.says(/not running until you press Run/);
            await editor.press('run');
            await editor.says(/This edit is running/);
        },
        `if (!localStorage.length) Object.assign(localStorage, ${fixture('storage-2.json')});`,
    ));
