// `mdbook serve` rebuilds once for each save, never by itself, and compiles nothing for a shader.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { eventually } from './support/lab.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const site = mkdtempSync(join(tmpdir(), 'particle-lab-'));
const firstPage = () => readFileSync(join(site, 'index.html'), 'utf8');
const touch = (path) => utimesSync(path, new Date(), new Date());

let server;
/** What mdBook and cargo have said since the last save. */
let log = '';
const builds = (event) => log.split(event).length - 1;

before(async () => {
    server = spawn(
        process.env.MDBOOK ?? 'mdbook',
        ['serve', '--hostname', '127.0.0.1', '--port', '0', '--dest-dir', site],
        { cwd: root },
    );
    server.stderr.on('data', (text) => (log += text));
    await eventually(() => assert.match(log, /Watching for changes/), 600);
    // mdBook says so before its first look at the files.
    await sleep(1500);
});
after(() => {
    server.kill();
    rmSync(site, { recursive: true, maxRetries: 3 });
});

test('a served book keeps no offline copy', () => assert.doesNotMatch(firstPage(), /data-offline/));

test('saving a chapter, and a new wasm bundle, cause one rebuild between them', async () => {
    log = '';
    // The rebuild will write these again, inside the folder that mdBook watches.
    rmSync(join(root, 'book/generated/labs'), { recursive: true });
    touch(join(root, 'book/introduction.md'));
    await eventually(() => assert.equal(builds('HTML book written'), 1, log), 300);
    await sleep(4000);
    assert.equal(builds('Book building has started'), 1, log);
});

test('a saved shader reaches the page, and no Rust is compiled', async (context) => {
    const shaders = join(root, 'shaders');
    const added = join(shaders, 'saved-by-a-test.wgsl');
    const paths = ['', ...readdirSync(shaders, { recursive: true })].map((path) => join(shaders, path));
    const dates = new Map(paths.map((path) => [path, statSync(path)]));
    // With newer dates, the next `cargo test` would rebuild what embeds the shaders.
    context.after(() => {
        rmSync(added, { force: true });
        for (const [path, { atime, mtime }] of dates) {
            utimesSync(path, atime, mtime);
        }
    });

    log = '';
    paths.forEach(touch);
    writeFileSync(added, 'const SAVED_BY_A_TEST = 1;\n');
    await eventually(() => {
        const [, library] = firstPage().match(/data-shaders="([^"]+)"/);
        assert.ok(readFileSync(join(site, library)).includes('SAVED_BY_A_TEST'), log);
    }, 300);
    assert.match(log, /Finished/, 'the log must hold what cargo says');
    assert.doesNotMatch(log, /Compiling/);
});
