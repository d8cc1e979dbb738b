// Every lab on every page, on every tier, in the states that real browsers are in.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { launchChromium, launchFirefox, SOFTWARE_WEBGPU } from './support/browser.js';
import { comesToRest, eventually, htmlOf, Lab, NO_GPU, PAGES, useBrowser } from './support/lab.js';

const BROWSERS = [
    ['Chromium with WebGPU', 'webgpu', () => launchChromium(SOFTWARE_WEBGPU)],
    ['Chromium with no adapter', 'webgl2', () => launchChromium(['--use-angle=swiftshader'])],
    ['Chromium with no WebGL', 'canvas2d', () => launchChromium(['--disable-gpu', '--disable-webgl'])],
    [
        'Firefox with WebGPU',
        'webgpu',
        () => launchFirefox({ 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true }),
    ],
    [
        'Firefox with neither',
        'canvas2d',
        () => launchFirefox({ 'dom.webgpu.enabled': false, 'webgl.disabled': true }),
    ],
];

/** The lab runs for the frame that brings the bug in, since a paused one would run far ahead. */
async function stepWithBug(root, name) {
    root.querySelector('[data-action=pause]').click();
    root.querySelector(`[name="${name}"]`).click();
    await new Promise(requestAnimationFrame);
    root.querySelector('[data-action=step]').click();
}

async function exercise(page, id, tier) {
    // A neighbour that was in view would keep the page from coming to rest.
    await page.$$eval(
        'particle-lab',
        (all, id) => all.forEach((root) => (root.style.display = root.id === id ? '' : 'none')),
        id,
    );
    const lab = await Lab.open(page, id);
    await lab.moves();
    await lab.runsOn(tier);
    // For an indirect dispatch, these are read back.
    await eventually(async () => {
        const { workgroups, invocations, idle } = await lab.readout();
        assert.match(`${workgroups} ${invocations} ${idle}`, /^[\d,]+ [\d,]+ [\d,]+$/);
    });
    await eventually(async () =>
        assert.equal(await page.$(`${lab.selector} [data-diagram]:empty`), null, `${id} has no diagram`),
    );

    // The browser's compiler must accept the faulty code too.
    await lab.press('pause');
    const bugs = await page.$$eval(`${lab.selector} .lab-bug input`, (all) => all.map((bug) => bug.name));
    for (const bug of bugs) {
        await comesToRest(page);
        await lab.within('', stepWithBug, bug);
        await comesToRest(page);
    }
    await lab.reaches('paused');
}

/** Outside CI, only the first browser visits every lab. The others visit one lab of each demo, which keeps a run short. */
const EVERYWHERE = Boolean(process.env.CI);

const LABS = PAGES.flatMap((path) =>
    [...htmlOf(path).matchAll(/<particle-lab [^>]*>/g)].map(([tag]) => ({
        path,
        id: tag.match(/ id="([^"]+)"/)[1],
        demo: tag.match(/ demo="([^"]+)"/)[1],
    })),
);
const FIRST_OF_EACH_DEMO = LABS.filter((lab) => lab === LABS.find(({ demo }) => demo === lab.demo));
assert.ok(FIRST_OF_EACH_DEMO.length > 0, 'the site has no labs');

for (const [browser, tier, launch] of BROWSERS) {
    describe(browser, () => {
        const session = useBrowser(launch, { pixelRatio: 0.5 });
        const labs = EVERYWHERE || browser === BROWSERS[0][0] ? LABS : FIRST_OF_EACH_DEMO;
        for (const path of new Set(labs.map((lab) => lab.path))) {
            test(`the labs in ${path} draw a moving picture`, () =>
                session.visit(
                    path,
                    async (page) => {
                        for (const { id } of labs.filter((lab) => lab.path === path)) {
                            await exercise(page, id, tier);
                        }
                    },
                    { width: 440, tolerate: tier === 'webgpu' ? undefined : NO_GPU },
                ));
        }
    });
}
