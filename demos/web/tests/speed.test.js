// What a lab measures on the reader's device, and what it does about it. No test here depends on how fast anything is.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { launchChromium, SITE, SOFTWARE_WEBGPU } from './support/browser.js';
import { eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
const inFlow = (query, script, act) =>
    session.visit(
        `playground.html?lab=play-flow&head-start=0&${query}`,
        async (page) => act(await Lab.open(page, 'play-flow'), page),
        {
            width: 440,
            tolerate: NO_GPU,
            prepare: (page) => page.evaluateOnNewDocument(script),
        },
    );
const says = (lab, selector, pattern) =>
    eventually(async () => assert.match(await lab.within(selector, (part) => part.textContent), pattern));

/** Makes every pass seem to begin and end at these times, in nanoseconds. */
const stamps = (begin, end) => `{
    const { getMappedRange } = GPUBuffer.prototype;
    GPUBuffer.prototype.getMappedRange = function (...range) {
        const bytes = getMappedRange.apply(this, range);
        if (this.label === 'timestamps') new BigUint64Array(bytes).forEach((_, at, all) => (all[at] = BigInt(at % 2 ? ${end} : ${begin})));
        return bytes;
    };
}`;
const NO_TIMESTAMPS = `Object.defineProperty(GPUAdapter.prototype, 'features', { get: () => new Set() })`;

test('a first frame needs at most 350 KB of wasm, JavaScript and shaders, gzipped', async (context) => {
    ['editor.js', 'codemirror.js', 'start.js'].forEach((file) => session.site.withheld.add(file));
    context.after(() => session.site.withheld.clear());
    await session.visit(
        'workgroups.html',
        async (page) => {
            await (await Lab.open(page, 'groups')).moves();
            const loaded = await page.evaluate(() =>
                performance
                    .getEntriesByType('resource')
                    .filter((file) => file.responseStatus === 200)
                    .map((file) => file.name),
            );
            const ours = loaded
                .filter((url) => /generated\/(labs|shaders)\/|loader/.test(url))
                .map((url) => url.slice(session.site.url.length));
            const bytes = ours.reduce(
                (sum, path) => sum + gzipSync(readFileSync(join(SITE, path)), { level: 9 }).length,
                0,
            );
            assert.ok(ours.length === 4 && bytes <= 350_000, `${bytes} bytes in ${ours}`);
        },
        { tolerate: /404/ },
    );
});

for (const [device, script, time, note] of [
    ['with timestamps', '', /^[\d.]+ ms GPU time/, /compute[\d.]+ .*composite[\d.]+ /],
    ['without them', NO_TIMESTAMPS, /frame time \(no timestamps\)/, /^whole frame.*no timestamps/],
    ['whose timestamps run backwards', stamps(9e9, 8e9), /faulty timestamps/, /cannot be true/],
    ['with no GPU', 'delete Navigator.prototype.gpu', /interpreter time/, /compute[\d.]+ /],
]) {
    test(`a device ${device} says what its time is`, () =>
        inFlow('count=2000', script, async (lab) => {
            await says(lab, 'output[name=time]', time);
            await says(lab, '[data-diagram]', note);
        }));
}

test('a lab that is over its budget says what it has given up', () =>
    inFlow(
        'count=2000&quality=fidelity',
        stamps(1e9, '1e9 + 4e4 * window.stepped') +
            `{
        const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
        GPUComputePassEncoder.prototype.dispatchWorkgroups = function (groups, ...rest) { window.stepped = 256 * groups; dispatchWorkgroups.call(this, groups, ...rest); };
    }`,
        async (lab) => {
            await says(lab, '.lab-tier', /To keep up: 4 cohorts/);
            await lab.reads({ workgroups: '2' });
            await lab.page.select(`${lab.selector} [name=quality]`, 'off');
            await says(lab, '.lab-tier', /^$/);
            await lab.reads({ workgroups: '8' });
        },
    ));

test('a comparison is run on the reader’s device, and plotted', () =>
    session.visit(
        'measuring.html',
        async (page) => {
            const lab = await Lab.open(
                page,
                await page.$eval('particle-lab:has([data-contender])', (root) => root.id),
            );
            await lab.type('count', '1000');
            await lab.press('compare');
            await says(lab, '.lab-note', /median of \d rounds/);
            const [bars, contenders] = await lab.within('', (root) =>
                ['.lab-bars i', '[data-contender]'].map((part) => root.querySelectorAll(part).length),
            );
            assert.equal(bars, contenders);
        },
        { width: 400 },
    ));

test('running out of memory goes back to the last count that worked, and says so', () =>
    inFlow(
        'count=3000',
        `{
        const { createBuffer } = GPUDevice.prototype;
        GPUDevice.prototype.createBuffer = function (wanted) {
            if (wanted.size > 1e6) setTimeout(() => this.dispatchEvent(new GPUUncapturedErrorEvent('uncapturederror', { error: new GPUOutOfMemoryError('pretended') })));
            return createBuffer.call(this, wanted);
        };
    }`,
        async (lab) => {
            await says(lab, 'output[name=time]', /GPU time/);
            await lab.type('count', '200000');
            await says(lab, '.lab-message', /ran out of memory.*back at 3,000/);
            await lab.reads({ resident: '3,000' });
            await lab.moves();
            await lab.runsOn('webgpu');
        },
    ));

test('a link cannot ask for more than 32 million', () =>
    inFlow('count=100&beyond=on', '', async (lab) => {
        await says(lab, '.lab-message', /link cannot allow/);
        assert.equal(await lab.within('[name=beyond]', (box) => box.checked), false);
    }));

test('every benchmark runs, and its two sides agree', () => {
    const json = join(mkdtempSync(join(tmpdir(), 'bench-')), 'rows.json');
    const script = fileURLToPath(new URL('../bench/bench.js', import.meta.url));
    execFileSync(process.execPath, [
        script,
        '--software',
        '--quick',
        '--json',
        json,
        'flow',
        'collapse',
        'billboards',
        'life',
    ]);
    const { adapter, rows } = JSON.parse(readFileSync(json, 'utf8'));
    assert.match(adapter, /swiftshader/);
    assert.equal(rows.filter((row) => row.ms > 0 && row.baseline_ms > 0).length, 8);
});
