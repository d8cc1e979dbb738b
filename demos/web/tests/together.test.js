// The labs about invocations that work together, and about losing the device.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { differing, eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
const options = { width: 600, tolerate: new RegExp(`${NO_GPU.source}|CONTEXT_LOST_WEBGL`) };
const withoutWebGpu = {
    ...options,
    prepare: (page) => page.evaluateOnNewDocument(() => delete Navigator.prototype.gpu),
};

test('a replay steps, and another schedule gives another wrong answer', () =>
    session.visit(
        'races-and-atomics.html?lab=lost-updates&count=2000&plain-add=off&moves=3',
        async (page) => {
            const lab = await Lab.open(page, 'lost-updates');
            await lab.reads({ interpreted: '3', 'on-device': '–', findings: '–' });
            assert.match(
                await lab.within('.lab-code', (line) => line.textContent),
                /^3 of 8 moves: atomicAdd/,
            );
            await lab.type('moves', '16');
            await lab.reads({ interpreted: '8', 'on-device': '8', findings: '0' });
            await lab.toggle('plain-add');
            await lab.reads({ findings: '1' });
            const answers = new Set();
            let schedule = 0;
            await eventually(async () => {
                await lab.type('schedule', String((schedule++ % 30) + 1));
                const { interpreted } = await lab.readout();
                // A blank is not another answer.
                assert.match(interpreted, /^\d+$/);
                assert.ok(answers.add(interpreted).size > 1);
            });
        },
        options,
    ));

for (const [tier, how, refusal] of [
    ['webgpu', options, /browser refuses.*uniform control flow/],
    ['webgl2', withoutWebGpu, /checker refuses.*must reach the barrier/],
]) {
    test(`on ${tier}, a return before a barrier shows the refusal, and the lab runs on`, () =>
        session.visit(
            'workgroup-memory.html?lab=lane-by-lane&count=500&one-barrier=off&across-groups=off&early-return=on',
            async (page) => {
                const lab = await Lab.open(page, 'lane-by-lane');
                await eventually(async () => assert.match(await lab.message(), refusal));
                await lab.reads({ findings: '1', 'on-device': 'not run' });
                await lab.moves();
                await lab.runsOn(tier);
            },
            how,
        ));
}

test('the matrix can be edited, and a click or Enter spawns particles', () =>
    session.visit(
        'neighbours.html?lab=life-instrument&count=136&species=2&head-start=0',
        async (page) => {
            const lab = await Lab.open(page, 'life-instrument');
            await lab.type('m12', '-0.7');
            assert.deepEqual(
                [await lab.value('m12'), await lab.within('[name=m13]', (cell) => cell.disabled)],
                ['-0.7', true],
            );
            assert.equal(
                await lab.within('[name=m12]', (cell) => cell.style.getPropertyValue('--value')),
                '-0.7',
            );
            await page.click(`${lab.selector} canvas`);
            await lab.reads({ invocations: '256', idle: '0' });
            await page.keyboard.press('ArrowRight');
            await page.keyboard.press('Enter');
            await lab.reads({ invocations: '512', idle: '136' });
            assert.match(page.url(), /neighbours/);
        },
        options,
    ));

test('the world carries on through real losses, down to the last tier', () =>
    session.visit(
        'device-loss.html?lab=survivor&count=400&head-start=3&speed=0.1&ghosts=off&lines=off&bloom=0',
        async (page) => {
            const lab = await Lab.open(page, 'survivor');
            const age = async () => parseFloat((await lab.readout()).age);
            await lab.press('pause');
            // A change takes a checkpoint, so that the pictures can be compared exactly.
            await lab.type('count', '399');
            const [before, ageBefore] = [await lab.settledPicture(), await age()];
            assert.ok(ageBefore > 0);
            for (const tier of ['webgpu', 'webgpu', 'webgl2', 'webgl2', 'webgl2', 'canvas2d']) {
                const destroy = () => lab.press('destroy-device');
                if ((await lab.within('', (root) => root.dataset.tier)) === 'webgpu') {
                    await lab.recoversFrom(destroy);
                } else {
                    // A worker replaces its context as part of its next frame.
                    await destroy();
                }
                await lab.runsOn(tier);
                const different = differing(before, await lab.settledPicture());
                assert.ok(
                    different < 0.15 * differing(before, Buffer.alloc(before.length, 8)),
                    `${different} pixels differ on ${tier}`,
                );
                assert.equal(await age(), ageBefore);
            }
            await lab.press('pause');
            await lab.moves();
        },
        options,
    ));
