// Failure at any stage ends in a running lab.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { differing, eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { NO_API, refuseContext, TIERS } from './support/tiers.js';

const inPage = (script) => (page) => page.evaluateOnNewDocument(script);
const badge = (lab) => lab.within('.lab-tier', (line) => line.textContent);
const KEEP_DEVICES = `{
    window.devices = [];
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (wanted) { devices.push(await requestDevice.call(this, wanted)); return devices.at(-1); };
}`;

/** Rasterisers snap corners to grids of their own, so the rims of a few spots may differ. */
function assertAlike(expected, picture) {
    const [lit, different] = [
        differing(expected, Buffer.alloc(expected.length, 8)),
        differing(expected, picture),
    ];
    assert.ok(lit > 1000 && different < 0.06 * lit, `${different} of ${lit} pixels differ`);
}

describe('in a browser that could run WebGPU', () => {
    const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
    const visit = (path, script, act) =>
        session.visit(path, act, {
            prepare: inPage(script),
            tolerate: new RegExp(`${NO_GPU.source}|CONTEXT_LOST_WEBGL`),
            width: 600,
        });

    for (const [failure, script, tier, reason] of [
        ['no API', NO_API, 'webgl2', /WebGL2 this browser does not have WebGPU/],
        ['no adapter', 'GPU.prototype.requestAdapter = async () => null', 'webgl2', /no adapter/],
        [
            'an adapter request that throws',
            'GPU.prototype.requestAdapter = () => Promise.reject(new Error("no"))',
            'webgl2',
            /no adapter/,
        ],
        [
            'a refused device',
            'GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no"))',
            'webgl2',
            /refused a device/,
        ],
        ['no WebGPU context', refuseContext('webgpu'), 'webgl2', /no WebGPU canvas/],
        [
            'plain HTTP',
            'Object.defineProperty(window, "isSecureContext", { value: false })',
            'webgl2',
            /HTTPS or localhost/,
        ],
        ['no WebGL2 context', TIERS.canvas2d, 'canvas2d', /Canvas 2D .*no WebGL2/],
    ]) {
        test(`with ${failure}, a lab runs on ${tier} and says why`, () =>
            visit('workgroups.html?count=100000', script, async (page) => {
                const lab = await Lab.open(page, 'groups');
                await lab.runsOn(tier);
                assert.match(await badge(lab), reason);
                await lab.reads({
                    workgroups: '1,563',
                    invocations: '100,032',
                    idle: '32',
                    counted: '100,032',
                });
            }));
    }

    test('a slow device lowers the count of a chapter, but not the same count from a link', async () => {
        for (const [query, isKept] of [
            ['', false],
            ['&count=1000000', true],
        ]) {
            await visit(`introduction.html?head-start=0${query}`, '', async (page) => {
                const lab = await Lab.open(page, 'hero');
                assert.equal(await lab.value('count'), isKept ? '1000000' : '100000');
            });
        }
    });

    test('with WebGPU, the interpreter is not downloaded', () =>
        visit('workgroups.html', '', async (page) => {
            const lab = await Lab.open(page, 'groups');
            await lab.moves();
            assert.deepEqual([page.workers().length, await badge(lab)], [0, '']);
        }));

    test('a lost device is replaced twice and then given up, on a fresh canvas with the same settings', () =>
        visit('workgroups.html?count=300&seed=9', KEEP_DEVICES, async (page) => {
            const lab = await Lab.open(page, 'groups');
            await lab.type('workgroup-size', '100');
            await lab.press('pause');
            await lab.press('reseed');
            await lab.reaches('paused');
            const seeded = await lab.settledPicture();
            for (const tier of ['webgpu', 'webgpu', 'webgl2']) {
                await lab.recoversFrom(() => page.evaluate('devices.at(-1).destroy()'));
                await lab.runsOn(tier);
                await eventually(async () => assertAlike(seeded, await lab.picture()));
                await lab.reads({ workgroups: '3', counted: '300' });
            }
            assert.equal(await page.evaluate('devices.length'), 3);
            assert.match(await badge(lab), /lost 3 times/);
        }));

    test('a WebGL2 context that keeps being lost is given up for Canvas 2D', () =>
        visit('workgroups.html', NO_API, async (page) => {
            const lab = await Lab.open(page, 'groups');
            await page.workers()[0].evaluate(() => {
                WebGL2RenderingContext.prototype.drawArrays = function () {
                    this.getExtension('WEBGL_lose_context')?.loseContext();
                };
            });
            await lab.runsOn('canvas2d');
            await lab.moves();
        }));

    test('every tier draws the same picture', async () => {
        const pictures = [];
        for (const script of Object.values(TIERS)) {
            await visit('frame-command.html?lab=refresh-rates&count=600', script, async (page) => {
                const lab = await Lab.open(page, 'refresh-rates');
                await lab.press('pause');
                await lab.press('reseed');
                pictures.push(await lab.settledPicture());
            });
        }
        pictures.forEach((picture) => assertAlike(pictures[0], picture));
    });

    for (const tier of ['webgl2', 'canvas2d']) {
        test(`on ${tier}, trails fade by the clock and a bug switch does its damage`, () =>
            visit('trails.html?lab=decay&count=300', TIERS[tier], async (page) => {
                const lab = await Lab.open(page, 'decay');
                const gapIsNear = (expected) =>
                    eventually(async () =>
                        assert.ok(
                            Math.abs(parseFloat((await lab.readout())['trail-gap']) / expected - 1) < 0.1,
                        ),
                    );
                await gapIsNear(1);
                await lab.toggle('fade-per-frame');
                await gapIsNear(12);
            }));
    }
});

describe('in a browser whose device is really lost when it presents', () => {
    const session = useBrowser(() => launchChromium(['--enable-unsafe-webgpu']));

    test('the lab ends up running', () =>
        session.visit(
            'workgroups.html?count=300',
            async (page) => {
                const lab = await Lab.open(page, 'groups');
                await lab.moves();
                await lab.reads({ counted: '320' });
            },
            { tolerate: /./ },
        ));
});
