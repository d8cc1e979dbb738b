// What a lab's editor says is running is what runs.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor } from './support/editor.js';
import { differing, eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { TIERS } from './support/tiers.js';

const STEP = readFileSync(new URL('../../../shaders/attractor/step.wgsl', import.meta.url), 'utf8');
const stepping = (particle) => STEP.replace('advance(particles[index], params)', particle);
const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));

const inSwarm = (query, act, tier = 'canvas2d') =>
    session.visit(
        `compute-stage.html?lab=swarm&head-start=0&${query}`,
        async (page) => act(await Lab.open(page, 'swarm'), await Editor.open(page, 'swarm')),
        {
            width: 600,
            tolerate: NO_GPU,
            prepare: (page) => page.evaluateOnNewDocument(`localStorage.clear(); ${TIERS[tier]}`),
        },
    );

async function lit(lab) {
    const picture = await lab.picture();
    return differing(picture, Buffer.alloc(picture.length, 8));
}

for (const tier of ['webgpu', 'canvas2d']) {
    test(`on ${tier}, the file that the chapter prints opens and runs, at a count that would splat`, () =>
        inSwarm(
            'count=40000',
            async (lab, editor) => {
                await eventually(async () => assert.ok((await lit(lab)) > 5000));
                await editor.holds(/particles\[index\] = advance/);
                await editor.paste(stepping('Particle()'));
                await editor.press('run');
                await editor.says(/This edit is running/);
                await eventually(async () => assert.ok((await lit(lab)) < 200));
            },
            tier,
        ));
}

test('an edit that the settings leave out is not said to run, or to have been checked', () =>
    inSwarm('count=2000&drawing=splat', async (lab, editor) => {
        await lab.page.evaluate((step) => {
            const entry = JSON.stringify({ version: 3, draft: { 'attractor/step.wgsl': step } });
            localStorage.setItem('particle-lab:swarm', entry);
            dispatchEvent(new StorageEvent('storage', { key: 'particle-lab:swarm' }));
        }, stepping('Particle()'));
        await editor.holds(/= Particle\(\)/);
        await editor.press('run');
        await editor.says(/edit to attractor\/step.wgsl is not running/);
        await editor.says(/edit is running|Running, on/, false);
        await editor.press('check');
        await editor.reports(/untested/);
    }));

test('a field that an edit has filled with NaNs offers a reset, which mends it', () =>
    inSwarm('count=2000', async (lab, editor) => {
        await editor.paste(stepping('Particle(vec2f(sqrt(-params.damping)), vec2f())'));
        await editor.press('run');
        await editor.says(/hold NaN/);
        await editor.paste(`${STEP}// Mended.`);
        await editor.press('run');
        await editor.reports(/Running/);
        await editor.pressLabelled('Reset the field');
        await editor.says(/hold NaN/, false);
        await editor.says(/This edit is running/);
        await lab.moves();
    }));

test('the editor opens at the kernel that the chapter prints', () =>
    inSwarm('count=2000', (lab) =>
        eventually(async () => {
            const isInView = await lab.within('.cm-scroller', (scroller) => {
                const lines = [...scroller.querySelectorAll('.cm-line')];
                const top = scroller.getBoundingClientRect().top;
                const kernel = lines.find((line) => line.textContent.startsWith('fn main'));
                const below = (kernel?.getBoundingClientRect().top ?? NaN) - top;
                return scroller.scrollTop > 0 && below > 0 && below < scroller.clientHeight;
            });
            assert.ok(isInView);
        }),
    ));

test('the editor opens the version of that kernel which the controls choose', () =>
    session.visit(
        'boundary-wrapping.html?lab=edges&edge=clamp&head-start=0&count=2000',
        async (page) => {
            await Lab.open(page, 'edges');
            const editor = await Editor.open(page, 'edges');
            await editor.holds(/fn keep_inside.*\n.*clamp\(/);
        },
        { tolerate: NO_GPU, prepare: (page) => page.evaluateOnNewDocument(TIERS.canvas2d) },
    ));
