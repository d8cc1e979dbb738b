// The faults that people report against sites like this one.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium, SITE, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor } from './support/editor.js';
import { differing, eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { TIERS } from './support/tiers.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
const GROUPS = 'workgroups.html?lab=groups';
const visit = (path, script, act, tolerate = NO_GPU) =>
    session.visit(path, act, { width: 500, tolerate, prepare: (page) => page.evaluateOnNewDocument(script) });
const canvasSize = (lab) => lab.within('canvas', ({ width, height }) => [width, height]);
const frames = (page, count) =>
    page.evaluate(async (count) => {
        while (count--) {
            await new Promise(requestAnimationFrame);
        }
    }, count);
function withHook(context, before) {
    session.site.hooks.before = before;
    context.after(() => delete session.site.hooks.before);
}

/** A software adapter is held to one pixel for a CSS pixel. */
const PRETEND_HARDWARE = `Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false });`;

for (const style of ['display: none', 'width: 0']) {
    test(`a lab that starts with ${style} runs once it is shown`, () =>
        visit(
            GROUPS,
            `document.adoptedStyleSheets = [new CSSStyleSheet()]; document.adoptedStyleSheets[0].replaceSync('#groups { ${style} }');
            const { requestDevice } = GPUAdapter.prototype;
            GPUAdapter.prototype.requestDevice = function (wanted) {
                return requestDevice.call(this, wanted).finally(() => (window.hasDevice = true));
            };`,
            async (page) => {
                // A lab that was shown would start within a frame or two of this.
                await page.waitForFunction('window.hasDevice');
                await frames(page, 10);
                assert.equal(await page.$eval('#groups', (root) => root.dataset.state), 'waiting');
                await page.evaluate(() => (document.adoptedStyleSheets = []));
                await (await Lab.open(page, 'groups')).moves();
            },
        ));
}

test('at any pixel ratio the canvas follows its box, and never grows by itself', () =>
    visit(GROUPS, PRETEND_HARDWARE, async (page) => {
        const lab = await Lab.open(page, 'groups');
        const box = () => lab.within('canvas', (canvas) => canvas.clientWidth);
        const before = await box();
        for (const deviceScaleFactor of [1, 1.1, 1.5, 3, 0.67, 1]) {
            await page.setViewport({ width: 500, height: 900, deviceScaleFactor });
            await eventually(async () =>
                assert.ok(
                    Math.abs((await canvasSize(lab))[0] - before * Math.min(deviceScaleFactor, 2)) <= 2,
                ),
            );
            await frames(page, 10);
            assert.equal(await box(), before);
        }
    }));

for (const [tier, script] of Object.entries(TIERS)) {
    test(`on ${tier}, a lab wider than the largest texture still draws`, () =>
        visit(GROUPS, script, async (page) => {
            const lab = await Lab.open(page, 'groups');
            const [before] = await canvasSize(lab);
            await page.addStyleTag({
                content: '#groups .lab-stage { width: 20000px; height: 40px; aspect-ratio: auto !important }',
            });
            await eventually(async () => assert.ok((await canvasSize(lab))[0] > before));
            assert.ok((await canvasSize(lab))[0] <= 8192);
            await lab.type('count', '300');
            await lab.reads({ counted: '320' });
            await lab.runsOn(tier);
        }));

    test(`on ${tier}, labs side by side draw their own pictures, on the same dark`, () =>
        visit('playground.html', script, async (page) => {
            const ids = ['play-workgroups', 'play-layout', 'play-fountain'];
            await page.addStyleTag({
                content: `main > :not(:has(#${ids.join(', #')})), particle-lab > :not(.lab-stage) { display: none !important } .lab-stage { height: 150px; aspect-ratio: auto !important }`,
            });
            const labs = [];
            for (const id of ids) {
                labs.push(await Lab.open(page, id));
                await labs.at(-1).moves();
            }
            for (const lab of labs) {
                await lab.within('[data-action=pause]', (button) => button.click());
            }
            const pictures = await Promise.all(labs.map((lab) => lab.reaches('paused'))).then(async () => [
                await labs[0].settledPicture(),
                await labs[1].picture(),
                await labs[2].picture(),
            ]);
            assert.ok(pictures.every((picture, at) => differing(picture, pictures[(at + 1) % 3]) > 1000));
            assert.deepEqual([...pictures[0].subarray(0, 3)], [5, 7, 13]);

            await labs[1].within('[data-action=pause]', (button) => button.click());
            await labs[1].moves();
            assert.equal(differing(pictures[0], await labs[0].picture()), 0);
        }));
}

test('200 resizes and changes of count leave GPU resources and wasm memory flat', () =>
    visit(
        'playground.html?lab=play-flow&count=500&head-start=0&quality=off&drawing=splat',
        `window.live = 0; window.memories = [];
        for (const [make, kind] of [['createBuffer', GPUBuffer], ['createTexture', GPUTexture]]) {
            const [create, { destroy }] = [GPUDevice.prototype[make], kind.prototype];
            // How many readbacks are on their way depends on the moment.
            const counts = ({ label }) => Number(!['readback', 'timestamps'].includes(label));
            GPUDevice.prototype[make] = function (wanted) { live += counts(wanted); return create.call(this, wanted); };
            kind.prototype.destroy = function () { live -= counts(this); destroy.call(this); };
        }
        const { instantiateStreaming } = WebAssembly;
        WebAssembly.instantiateStreaming = async (...given) => { const made = await instantiateStreaming(...given); memories.push(made.instance.exports.memory); return made; };`,
        async (page) => {
            const lab = await Lab.open(page, 'play-flow');
            const churn = async (times) => {
                await lab.within(
                    '',
                    async (root, times) => {
                        const [stage, field, resident] = [
                            '.lab-stage',
                            '[name=count]',
                            '[name=resident]',
                        ].map((part) => root.querySelector(part));
                        for (let turn = times; turn >= 0; turn--) {
                            stage.style.width = `${100 + (turn % 13) * 7}px`;
                            field.value = Number(resident.value.replace(',', '')) + (turn % 2 ? 40 : -30);
                            field.dispatchEvent(new Event('change', { bubbles: true }));
                            while (root.querySelector('canvas').width !== stage.clientWidth) {
                                await new Promise(requestAnimationFrame);
                            }
                        }
                    },
                    times,
                );
                return page.evaluate('[live, memories[0].buffer.byteLength]');
            };
            assert.deepEqual(await churn(30), await churn(200));
        },
    ));

test('frames go on while no readback ever arrives', () =>
    visit(GROUPS, 'GPUBuffer.prototype.mapAsync = () => new Promise(() => {})', async (page) => {
        const lab = await Lab.open(page, 'groups');
        await frames(page, 120);
        await lab.moves();
        await lab.reads({ invocations: '256', counted: '–' });
    }));

test('back and forward bring back running labs', () =>
    visit(GROUPS, '', async (page) => {
        await Lab.open(page, 'groups');
        await page.goto(`${session.site.url}compute-stage.html?count=1000`);
        await Lab.open(page, 'swarm');
        for (const [go, id] of [
            ['back', 'groups'],
            ['forward', 'swarm'],
        ]) {
            await page.evaluate((go) => history[go](), go);
            await eventually(async () => (await Lab.open(page, id)).moves(5));
        }
    }));

test('wasm that is served with the wrong type still runs', async (context) => {
    withHook(context, ({ url }, response) => {
        if (url.endsWith('.wasm')) {
            response
                .writeHead(200, { 'Content-Type': 'text/plain' })
                .end(readFileSync(join(SITE, url.slice(url.indexOf('generated')))));
            return true;
        }
    });
    await visit(
        GROUPS,
        TIERS.webgl2,
        async (page) => (await Lab.open(page, 'groups')).moves(),
        /MIME type|WebGL/,
    );
});

test('a page from before a new deployment says to reload', async (context) => {
    withHook(
        context,
        ({ url }, response) => url.includes('/generated/labs/') && Boolean(response.writeHead(404).end()),
    );
    await visit(
        GROUPS,
        '',
        async (page) => {
            assert.match(await (await Lab.open(page, 'groups', 'failed')).message(), /reloading will help/);
            await eventually(async () =>
                assert.match(
                    await page.$eval('particle-exercise .editor-report', (line) => line.textContent),
                    /reloading will help/,
                ),
            );
        },
        /404/,
    );
});

for (const [crash, script] of [
    [
        'an exception in a call to the browser',
        'GPUQueue.prototype.submit = () => { throw new Error("broken") }',
    ],
    [
        'a panic',
        'const { setAttribute } = Element.prototype; Element.prototype.setAttribute = function (...given) { this.closest("#groups")?.click(); setAttribute.apply(this, given); }; document.querySelector("#groups [data-action=pause]").click()',
    ],
]) {
    test(`${crash} leaves a still and a message, not a dead canvas`, () =>
        visit(
            GROUPS,
            '',
            async (page) => {
                const lab = await Lab.open(page, 'groups');
                await page.evaluate(script);
                await lab.reaches('failed');
                assert.match(await lab.message(), /stopped with an error.*Reload/);
                assert.ok(
                    await lab.within(
                        'canvas',
                        (canvas) => !canvas.checkVisibility({ visibilityProperty: true }),
                    ),
                );
            },
            /./,
        ));
}

test('under the documented Content-Security-Policy, labs, the editor and the grader work', async (context) => {
    const [policy] = readFileSync(new URL('../../../docs/hosting.md', import.meta.url), 'utf8').match(
        /^default-src.*/m,
    );
    assert.doesNotMatch(policy, /'unsafe-eval'/);
    withHook(context, (_, response) => void response.setHeader('Content-Security-Policy', policy));
    for (const script of [TIERS.webgpu, TIERS.webgl2]) {
        await visit('compute-stage.html?count=1000', script, async (page) => {
            await (await Lab.open(page, 'swarm')).moves();
            for (const [id, action, words] of [
                ['swarm', 'run', /Running/],
                ['drift', 'check', /should be/],
            ]) {
                const editor = await Editor.open(page, id);
                await editor.press(action);
                await editor.reports(words);
            }
        });
    }
});

test('junk in any part of a link gives a message, and stays text', () =>
    visit(
        `${GROUPS}&count=-5&speed=1e999&seed=${'9'.repeat(400)}&mode=<b>x</b>#code=1<script>`,
        '',
        async (page) => {
            const lab = await Lab.open(page, 'groups');
            assert.match(await lab.message(), /-5 is out of range.*1e999.*<b>x<\/b>/);
            await new Editor(page, 'groups').reports(/damaged/);
            await lab.reads({ invocations: '64' });
        },
    ));

test('keys and swipes in a lab stay there, and a finger still scrolls past the canvas', () =>
    session.visit(
        GROUPS,
        async (page) => {
            const lab = await Lab.open(page, 'groups');
            const chrome = () =>
                page.evaluate(() => [
                    location.pathname,
                    document.documentElement.className,
                    document.querySelector('#mdbook-search-wrapper').className,
                ]);
            const before = await chrome();
            for (const part of ['.lab-stage', '[data-action=step]', '[data-action=edit]']) {
                await page.focus(`${lab.selector} ${part}`);
                for (const key of ['ArrowRight', 'ArrowLeft', 's', '/', '?']) {
                    await page.keyboard.press(key);
                }
            }
            const { x, y, height } = await (await page.$(`${lab.selector} canvas`)).boundingBox();
            const drag = async (right, down) => {
                await page.touchscreen.touchStart(x + 10, y + height - 10);
                for (let step = 1; step <= 5; step++) {
                    await page.touchscreen.touchMove(
                        x + 10 + (right * step) / 5,
                        y + height - 10 + (down * step) / 5,
                    );
                }
                await page.touchscreen.touchEnd();
            };
            await drag(300, 0);
            assert.deepEqual(await chrome(), before);
            const top = await page.evaluate('scrollY');
            await drag(0, -150);
            await eventually(async () => assert.ok((await page.evaluate('scrollY')) > top + 50));
        },
        { prepare: (page) => page.setViewport({ width: 400, height: 700, hasTouch: true, isMobile: true }) },
    ));
