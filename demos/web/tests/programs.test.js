// A chapter's lab runs a program file, and the reader rewrites it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor, downloaded } from './support/editor.js';
import { eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';
import { TIERS } from './support/tiers.js';

const BOIDS = readFileSync(new URL('../../../shaders/programs/boids.wgsl', import.meta.url), 'utf8');
const PAGE = 'your-own-program.html?lab=boids&count=100';
const WITH_SPEED = BOIDS.replace(
    '//! sizes',
    '//! controls.speed = { start = 90.0, range = [10.0, 300.0], label = "<b>Pace</b>" }\n$&',
)
    .replace('    sight: f32,', '$&\n    speed: f32,')
    .replace('CRUISING_SPEED * (1.0', 'settings.speed * (1.0')
    .replaceAll('@workgroup_size(64)', '@workgroup_size(32)');
const IMAGE = `//! controls.spare = { start = 1, range = [1, 9] }
//! sizes = { picture = "width, height" }
//! frame = [{ run = "paint", over = "width, height" }]
//! show = { image = "picture" }
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    textureStore(picture, id.xy, vec4f(fract(vec2f(id.xy) / 50.0 + time), 0.0, 1.0));
}`;
const TICKING = `//! frame = [{ run = "tick", over = 1 }]
@group(0) @binding(0) var<storage, read_write> ticks: u32;
@compute @workgroup_size(1)
fn tick() { ticks++; }`;
const LIST = `//! sizes = { list = 3 }
//! start = [{ run = "fill", over = 1 }]
struct List { length: u32, items: array<vec2f> }
@group(0) @binding(0) var<storage, read_write> list: List;
@compute @workgroup_size(1)
fn fill() {
    list.length = 7u;
    list.items[2].y = 0.5;
}`;

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU), { pixelRatio: 0.5 });

function visit(tier, act) {
    const open = async (page) => {
        await page.evaluate(() => localStorage.clear());
        const lab = await Lab.open(page, 'boids');
        await lab.runsOn(tier);
        await act(lab, await Editor.open(page, 'boids'), page);
    };
    const prepare = (page) => page.evaluateOnNewDocument(TIERS[tier]);
    return session.visit(PAGE, open, { width: 600, tolerate: NO_GPU, prepare });
}

async function run(editor, text, report) {
    await editor.paste(text);
    await editor.press('run');
    await editor.reports(report);
}

async function inspectBuffer(lab, editor, name) {
    await lab.press('inspect');
    await editor.shows('[data-inspect=buffer]', new RegExp(name));
    await lab.page.select(`${lab.selector} [data-inspect=buffer]`, name);
}

for (const tier of Object.keys(TIERS)) {
    describe(`a program on ${tier}`, () => {
        test('runs, can be inspected, and gains a slider from an edit', () =>
            visit(tier, async (lab, editor) => {
                await lab.reads({ workgroups: '2', invocations: '128', idle: '28' });
                await lab.moves();
                await lab.type('sight', '55');

                await run(editor, WITH_SPEED, /Running, from its start/);
                await lab.reads({ workgroups: '4', invocations: '128' });
                assert.deepEqual([await lab.value('sight'), await lab.value('speed')], ['55', '90']);
                assert.match(await lab.within('.lab-controls', (all) => all.innerText), /<b>Pace<\/b>/);
                await lab.type('count', '200');
                await lab.reads({ workgroups: '7' });
                await lab.moves();

                await lab.press('inspect');
                await lab.within('[data-inspect=next]', (button) => button.click());
                await editor.shows('.inspector-particle', /position.*velocity.*fright/);
            }));

        test('is stopped at an endless loop, and runs again once that is mended', () =>
            visit(tier, async (lab, editor) => {
                const line = BOIDS.split('\n').findIndex((text) => text.includes('other++')) + 1;
                const stopped = new RegExp(`has stopped.*boids.wgsl, line ${line} `);
                await run(editor, BOIDS.replace('other++', 'other += 0u'), stopped);
                assert.match(await lab.message(), new RegExp(`line ${line}: this loop`));
                await editor.says(/Nothing is running/);
                await run(editor, BOIDS, /Running/);
                await lab.moves();
                assert.equal(await lab.message(), '');
            }));
    });
}

describe('a program in the editor', () => {
    test('has its mistakes marked and its race found, and is kept and saved', () =>
        visit('webgpu', async (lab, editor, page) => {
            const misspelt = BOIDS.replace('run = "steer"', 'run = "stear"');
            await run(editor, misspelt, /book's program is running.*line 10.*the nearest is steer/);
            await editor.press('reset');
            await editor.press('check');
            await editor.reports(/No race.*3 frames/);

            const inPlace = BOIDS.replace('next_boids[id.x] =', 'boids[id.x] =');
            await editor.paste(inPlace);
            await editor.press('check');
            await editor.reports(/the checker found.*race/);

            await page.reload();
            await Lab.open(page, 'boids');
            await Editor.open(page, 'boids');
            await editor.says(/not running until you press Run/);
            assert.equal(readFileSync(await downloaded(page, () => editor.press('save')), 'utf8'), inPlace);
        }));

    test('travels in a link, with the sliders that it declares', () =>
        visit('webgl2', async (lab, editor, page) => {
            await run(editor, WITH_SPEED, /Running/);
            await lab.type('speed', '200');
            await lab.type('sight', '55');
            await page.evaluate(() => {
                navigator.clipboard.writeText = async (link) => (window.copied = link);
            });
            await lab.press('copy-link');
            const link = await page.evaluate('window.copied');
            await page.evaluate(() => localStorage.clear());
            await page.goto('about:blank');
            await page.goto(link);
            await Lab.open(page, 'boids');
            await editor.says(/came with the link/);
            assert.doesNotMatch(await lab.message(), /no control/);
            assert.equal(await lab.value('sight'), '55');
            await lab.type('sight', '60');
            await editor.press('run');
            await editor.reports(/Running, from its start/);
            await lab.reads({ workgroups: '4' });
            assert.deepEqual([await lab.value('speed'), await lab.value('sight')], ['200', '60']);
        }));

    test('shows the count in a struct beside the array that follows it', () =>
        visit('webgpu', async (lab, editor) => {
            await run(editor, LIST, /Running/);
            await inspectBuffer(lab, editor, 'list');
            await editor.shows('.inspector-page', /^length73 × 8 bytes.*0\.5/);
        }));

    test('is inspected at the very frame that it is paused on', () =>
        visit('webgpu', async (lab, editor) => {
            await run(editor, TICKING, /Running/);
            await inspectBuffer(lab, editor, 'ticks');
            await editor.shows('.inspector-page td', /^\d\d/);
            await lab.press('pause');
            await lab.reaches('paused');
            await lab.settledPicture();
            const ticks = Number(await editor.read('.inspector-page td'));
            await lab.press('step');
            await editor.shows('.inspector-page td', new RegExp(`^${ticks + 1}$`));
        }));

    test('is no longer said to have stopped once a slider has mended it', () =>
        visit('canvas2d', async (lab, editor) => {
            await run(editor, BOIDS.replaceAll('boids = "count"', 'boids = "count - 50"'), /Running/);
            await lab.type('count', '20');
            await editor.reports(/has stopped.*gives -30/);
            await lab.reads({ invocations: '0' });
            await lab.type('count', '100');
            await editor.says(/has stopped/, false);
            assert.equal(await lab.message(), '');
        }));

    test('shows a texture with WebGPU', () =>
        visit('webgpu', async (lab, editor) => {
            await run(editor, IMAGE, /Running/);
            await lab.moves();
        }));

    test('says that a texture needs WebGPU, and goes on to the next edit', () =>
        visit('webgl2', async (lab, editor) => {
            await run(editor, IMAGE, /has stopped.*textures need WebGPU/);
            assert.match(await lab.message(), /textures/);
            await lab.type('spare', '2');
            assert.match(await lab.message(), /textures/);
            await run(editor, BOIDS, /Running/);
            await lab.reaches('running');
            await eventually(() => lab.moves());
        }));
});
