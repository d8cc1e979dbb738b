// The page keeps the chapters' promises. The preprocessor's `labs` tests press every button; these show that the page does as they do.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { TIERS } from './support/tiers.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));

function withLab(address, tier, state, act) {
    const motion = { name: 'prefers-reduced-motion', value: state === 'paused' ? 'reduce' : 'no-preference' };
    const id = new URLSearchParams(address.split('?')[1]).get('lab');
    return session.visit(address, async (page) => act(await Lab.open(page, id, state)), {
        width: 600,
        tolerate: NO_GPU,
        async prepare(page) {
            await page.emulateMediaFeatures([motion]);
            await page.evaluateOnNewDocument(TIERS[tier]);
        },
    });
}

/** Presses the button in the prose that has this text. */
function press(lab, text) {
    return lab.page.$$eval(
        `button[data-lab="${lab.id}"]`,
        (buttons, text) => buttons.find((button) => button.textContent === text).click(),
        text,
    );
}

/** Waits for a figure to come within a range, and returns it. */
function figureWithin(lab, name, low, high) {
    return eventually(async () => {
        const text = (await lab.readout())[name];
        const figure = parseFloat(text.replaceAll(',', ''));
        assert.ok(low <= figure && figure <= high, `${name} reads ${text}`);
        return figure;
    });
}

for (const tier of ['webgpu', 'canvas2d']) {
    describe(`on ${tier}, under reduced motion`, () => {
        test('a Bug switch shows its damage, and the lab stays paused', () =>
            withLab('compute-stage.html?lab=big-step&count=2000', tier, 'paused', async (lab) => {
                await lab.reads({ 'off-course': '0.0%' });
                await lab.within('[name=big-step]', (bug) => bug.click());
                await figureWithin(lab, 'off-course', 80, 100);
                await lab.reaches('paused');
            }));

        test('fifty particles are shared among the cohorts', () =>
            withLab('cohorts.html?lab=rotation', tier, 'paused', async (lab) => {
                await press(lab, '50 particles');
                await lab.reads({ resident: '50' });
                await figureWithin(lab, 'stepped', 12, 13);
                await eventually(async () =>
                    assert.match(await lab.within('[data-diagram]', (diagram) => diagram.innerHTML), /= 49"/),
                );
            }));

        test('a figure that takes a whole pulse is measured', () =>
            withLab('trails.html?lab=residue&count=200', tier, 'paused', async (lab) => {
                await lab.reads({ residue: '0.0%' });
                await press(lab, 'Keep the trails in 8 bits');
                await figureWithin(lab, 'residue', 10, 100);
            }));
    });
}

describe('without WebGPU', () => {
    test('twice the radius tests four times the pairs', () =>
        withLab('neighbours.html?lab=nine-cells&count=400', 'canvas2d', 'running', async (lab) => {
            const tested = await figureWithin(lab, 'tested', 1, 400);
            await press(lab, '60');
            await figureWithin(lab, 'tested', 3 * tested, 5 * tested);
        }));

    test('slower snapping makes closer bands', () =>
        withLab('boundary-wrapping.html?lab=snapping&count=10000', 'canvas2d', 'paused', async (lab) => {
            await press(lab, 'Switch snapping on');
            await figureWithin(lab, 'crowding', 14, 26);
            await press(lab, 'slower');
            await figureWithin(lab, 'crowding', 3, 8);
        }));

    test('a control that can make no difference is disabled', () =>
        withLab('glow.html?lab=glow-instrument&count=100', 'canvas2d', 'paused', async (lab) =>
            assert.equal(await lab.within('[name=drawing]', (menu) => menu.disabled), true),
        ));
});

test("the playground's Moves slider steps through a replay, which keeps its answer to the end", () =>
    withLab('playground.html?lab=play-races&count=500&moves=3', 'webgpu', 'paused', (lab) =>
        eventually(async () => {
            const replay = await lab.within('[data-diagram]', (diagram) => diagram.textContent);
            assert.match(replay, /3 of 8 moves.*verdict comes after the last move/);
        }),
    ));
