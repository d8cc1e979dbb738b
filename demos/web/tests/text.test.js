// What the text of the built pages and the manual shows, with no browser.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { SITE } from './support/browser.js';
import { htmlOf, PAGES } from './support/lab.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));

test('every link within the book leads somewhere', () => {
    for (const path of PAGES) {
        const html = htmlOf(path);
        for (const [, file, id] of html
            .slice(html.indexOf('<main'))
            .matchAll(/<a [^>]*href="(?!https?:)([^"#?]*)[^"#]*#?([^"]*)"/g)) {
            const target = join(SITE, file || path);
            assert.ok(
                existsSync(target) && (!id || readFileSync(target, 'utf8').includes(`id="${id}"`)),
                `${path} links to ${file}#${id}`,
            );
        }
        const ids = [...html.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
        assert.deepEqual(
            ids.filter((id, at) => ids.indexOf(id) !== at),
            [],
            `${path} repeats an id`,
        );
    }
});

test('no page has a reader share a folder with the room by accident', () => {
    const pages = ['book', 'docs'].flatMap((folder) =>
        readdirSync(join(root, folder)).map((name) => join(folder, name)),
    );
    for (const path of ['README.md', ...pages].filter((path) => path.endsWith('.md'))) {
        assert.doesNotMatch(
            readFileSync(join(root, path), 'utf8'),
            /-m http\.server(?! --bind 127\.0\.0\.1)/,
            path,
        );
    }
});
