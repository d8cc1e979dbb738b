// The pages themselves, and what they show when a lab cannot run.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from './support/browser.js';
import { eventually, Lab, NO_GPU, PAGES, useBrowser } from './support/lab.js';

// With no flags, Chromium on a machine without a GPU has the API and no adapter.
const session = useBrowser(() => launchChromium(['--disable-gpu']));
const tolerate = NO_GPU;
const showsStill = (lab) =>
    eventually(async () =>
        assert.ok(await lab.within('img', (still) => still.naturalWidth > 0 && still.checkVisibility())),
    );

for (const [cause, file] of [
    ['its code', 'web_bg.wasm'],
    ['the interpreter', 'worker_bg.wasm'],
]) {
    test(`when ${cause} is missing, a lab shows its still and the reason`, async (context) => {
        session.site.withheld.add(file);
        context.after(() => session.site.withheld.clear());
        await session.visit(
            'compute-stage.html',
            async (page) => {
                const lab = await Lab.open(page, 'swarm', 'failed');
                assert.match(await lab.message(), new RegExp(`still picture, because .*${cause}`));
                await showsStill(lab);
            },
            { tolerate: /./ },
        );
    });
}

test('without scripts, a lab shows its still', () =>
    session.visit(
        'compute-stage.html',
        async (page) => {
            await showsStill(new Lab(page, 'swarm'));
            assert.equal(await page.$eval('.lab-controls', (controls) => controls.checkVisibility()), false);
        },
        { prepare: (page) => page.setJavaScriptEnabled(false) },
    ));

test('the print page starts no lab', () =>
    session.visit(
        'print.html',
        async (page) => {
            assert.ok((await Lab.all(page)).length > PAGES.length);
            await eventually(async () =>
                assert.ok(
                    await page.$$eval('particle-lab img', (stills) =>
                        stills.every((still) => still.naturalWidth > 0),
                    ),
                ),
            );
            assert.equal(await page.evaluate(() => customElements.get('particle-lab')), undefined);
        },
        { prepare: (page) => page.evaluateOnNewDocument(() => (window.print = () => {})) },
    ));

test('WGSL is highlighted and maths is typeset in its own fonts', () =>
    session.visit(
        'compute-stage.html',
        async (page) => {
            const colour = (selector) => page.$eval(selector, (element) => getComputedStyle(element).color);
            assert.notEqual(
                await colour('[data-language=wgsl] .hljs-keyword'),
                await colour('[data-language=wgsl]'),
            );
            await eventually(async () =>
                assert.ok(
                    await page.evaluate(() =>
                        [...document.fonts].some(
                            (font) => font.family.startsWith('KaTeX') && font.status === 'loaded',
                        ),
                    ),
                ),
            );
        },
        { tolerate },
    ));
