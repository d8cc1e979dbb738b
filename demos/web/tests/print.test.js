// A printed chapter has the reader's whole answers, and says Solved only above one that passed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getDocumentProxy } from 'unpdf';
import { Editor, importWork } from './support/editor.js';
import { RIGHT, useChapter } from './support/work.js';

const { afresh } = useChapter();
const numbered = (word, length) => Array.from({ length }, (_, number) => `${word}${number}_`);
const [LINES, WORDS] = [numbered('line', 150), numbered('word', 60)];
const LONG = `${RIGHT}// ${WORDS.join('')}\n${LINES.map((line) => `// ${line}\n`).join('')}`;

/** The text that falls within the paper, with no spaces. */
async function printed(page) {
    const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ format: 'A4' })));
    let text = '';
    for (let number = 1; number <= pdf.numPages; number++) {
        const sheet = await pdf.getPage(number);
        const { items } = await sheet.getTextContent();
        const within = items.filter(({ transform, width }) => transform[4] + width <= sheet.view[2]);
        text += within.map(({ str }) => str).join('');
    }
    return text.replace(/\s/g, '');
}

function assertWhole(text) {
    assert.deepEqual(
        [...WORDS, ...LINES].filter((piece) => !text.includes(piece)),
        [],
    );
    assert.equal(text.match(/Solved/g).length, 1);
}

test('an answer prints whole, from an editor in use and from one never scrolled to', () =>
    afresh(async (page) => {
        const editor = await Editor.open(page, 'drift');
        await editor.paste(LONG);
        await editor.press('check');
        await editor.reports(/Right, and sound/);
        // The first format let an exercise stay solved after a Reset.
        await importWork(page, { speedometer: { version: 1, solved: true } });
        assertWhole(await printed(page));

        // A reload would come back to the same place on the page.
        await page.goto(`${page.url()}&seed=2`);
        await editor.says(/Solved/);
        assert.equal(await editor.text(), '');
        assertWhole(await printed(page));
    }));
