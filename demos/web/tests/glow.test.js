// The bloom's stages, on the tiers that have no WebGPU.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { differing, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { TIERS } from './support/tiers.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));

/** The same few particles at each stage. */
async function stages(tier) {
    const pictures = [];
    await session.visit(
        'glow.html?lab=bloom-stages&count=20&force=0',
        async (page) => {
            const lab = await Lab.open(page, 'bloom-stages', 'paused');
            await lab.runsOn(tier);
            for (const layer of ['reduced', 'blurred across', 'bloom']) {
                await page.select(`${lab.selector} [name=layer]`, layer);
                const picture = await lab.settledPicture();
                const last = pictures.at(-1) ?? Buffer.alloc(picture.length, 8);
                assert.ok(differing(last, picture) > 500, `on ${tier}, ${layer} shows nothing new`);
                pictures.push(picture);
            }
        },
        {
            width: 600,
            tolerate: NO_GPU,
            async prepare(page) {
                await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
                await page.evaluateOnNewDocument(TIERS[tier]);
            },
        },
    );
    return pictures;
}

test('each stage differs from the last, and is the same on every tier', async () => {
    const expected = await stages('webgpu');
    for (const tier of ['webgl2', 'canvas2d']) {
        const wrong = (await stages(tier)).map((picture, stage) => differing(picture, expected[stage]));
        assert.ok(Math.max(...wrong) < 50, `on ${tier}, ${wrong} pixels differ`);
    }
});
