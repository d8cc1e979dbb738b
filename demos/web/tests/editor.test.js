// A reader edits a running kernel, and inspects its particles.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { PNG } from 'pngjs';
import { launchChromium, launchFirefox, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor, downloaded } from './support/editor.js';
import { differing, eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';

const shader = (path) => readFileSync(new URL(`../../../shaders/${path}`, import.meta.url), 'utf8');
const STEP = 'attractor/step.wgsl';
const FROZEN = shader(STEP).replace('let dt = settings.time_step', 'let dt = 0.0');
const ID = 'play-attractor';
const PAGE = `playground.html?lab=${ID}&count=1050&head-start=0&size=0.02&drawing=sprites`;

async function open(page) {
    await page.evaluate(() => localStorage.clear());
    return [await Lab.open(page, ID), await Editor.open(page, ID)];
}

for (const [browser, tier, launch] of [
    ['Chromium', 'webgpu', () => launchChromium(SOFTWARE_WEBGPU)],
    ['Chromium', 'webgl2', () => launchChromium(['--use-angle=swiftshader'])],
    ['Chromium', 'canvas2d', () => launchChromium(['--disable-gpu', '--disable-webgl'])],
    [
        'Firefox',
        'webgpu',
        () => launchFirefox({ 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true }),
    ],
]) {
    describe(`${browser} on ${tier}`, () => {
        const session = useBrowser(launch);
        const visit = (act) => session.visit(PAGE, act, { width: 600, tolerate: NO_GPU });

        test('an edit runs, a mistake is marked, and an endless loop is stopped', () =>
            visit(async (page) => {
                const [lab, editor] = await open(page);
                await editor.paste(FROZEN);
                await editor.withControl('Enter');
                await editor.reports(/Running/);
                const frozen = await lab.standsStill();
                assert.ok(differing(frozen, Buffer.alloc(frozen.length, 8)) > 1000);

                // Firefox's driver would type the emoji as two halves.
                await editor.paste(`/* é😀 */ const A = nowhere; ${FROZEN}`);
                await editor.press('run');
                await editor.reports(/last good kernel.*step.wgsl, line 1, column 21/);
                assert.equal(await editor.read('.cm-lintRange-error'), 'nowhere');
                await editor.press('reset');
                await editor.holds(/^\/\/ Moves particles/);
                await editor.press('undo');
                await editor.holds(/nowhere/);
                await editor.press('reset');

                await editor.paste(
                    shader(STEP).replace('    particles[index] =', '    while index == 1000u {}\n$&'),
                );
                await editor.press('run');
                await editor.reports(/loop was stopped.*last good kernel.*step.wgsl, line 55/);
                await editor.press('check');
                await editor.reports(/No race/);

                // Two runs at once: the later one wins.
                for (const size of [32, 100]) {
                    await editor.paste(shader(STEP).replace('size(WORKGROUP_SIZE)', `size(${size})`));
                    await editor.press('run');
                }
                await lab.reads({ workgroups: '11', invocations: '1,100', idle: '50' });
                await lab.moves();
                await lab.runsOn(tier);
                await editor.paste(shader(STEP).replace('index >= params.count', 'false'));
                await editor.press('check');
                await editor.reports(/out of bounds/);
            }));

        test('the inspector follows a particle and pages through a buffer', () =>
            visit(async (page) => {
                const [lab, editor] = [await Lab.open(page, ID), new Editor(page, ID)];
                await lab.press('inspect');
                await lab.press('pause');
                await page.click(`${lab.selector} canvas`);
                await editor.shows('.inspector-particle', /Index[\d,]+Invocation/);
                await lab.within('[data-inspect=index]', (field) => (field.focus(), field.select()));
                await page.keyboard.type('130\n');
                await lab.press('step');
                await editor.shows(
                    '.inspector-particle',
                    /Index130Invocation130Workgroup2Local id2Cohort0 of 1Chunk0/,
                );
                await page.select(`${lab.selector} [data-inspect=buffer]`, 'particles');
                await lab.within('[data-inspect=later]', (button) => button.click());
                await editor.shows('.inspector-page tr:nth-child(2) th', /^8$/);
            }));

        if (browser === 'Chromium') {
            test('a picture and a kernel can be saved', () =>
                visit(async (page) => {
                    const [lab, editor] = await open(page);
                    const { data } = PNG.sync.read(
                        readFileSync(await downloaded(page, () => lab.press('save-picture'))),
                    );
                    assert.ok(differing(data, Buffer.alloc(data.length, 8)) > 1000);
                    await editor.typeAtStart('// mine');
                    assert.match(
                        readFileSync(await downloaded(page, () => editor.press('save')), 'utf8'),
                        /\/\/ mine[^]*@compute/,
                    );
                }));
        }
    });
}

describe('sharing', () => {
    const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
    const prepare = (page) =>
        page.evaluateOnNewDocument(
            () =>
                navigator.clipboard &&
                (navigator.clipboard.writeText = async (text) => (window.copied = text)),
        );

    test('linked and stored code is shown, is not run unasked, and leaves the draft alone', () =>
        session.visit(
            `${PAGE}&seed=7`,
            async (page) => {
                let [lab, editor] = await open(page);
                await editor.paste(`// <img src=x onerror=alert(1)>\n${FROZEN}`);
                await lab.press('copy-link');
                const link = await page.evaluate(() => window.copied);
                await editor.paste(`// my draft\n${FROZEN}`);

                await page.goto('about:blank');
                await page.goto(link);
                await editor.holds(/^\/\/ <img/);
                await editor.shows('.editor-notice', /came with the link.*not running/);
                lab = await Lab.open(page, ID);
                assert.deepEqual([await lab.value('seed'), await lab.value('count')], ['7', '1050']);
                await lab.moves();
                await editor.typeAtStart('// changed ');
                await editor.press('run');
                await editor.reports(/Running/);
                await editor.press('own-draft');
                await editor.holds(/^\/\/ my draft/);

                await page.reload();
                await editor.holds(/^\/\/ changed /);
                await page.goto(link.slice(0, -9));
                await editor.reports(/damaged, cut short/);
                await page.goto(link.split('#')[0]);
                editor = await Editor.open(page, ID);
                await editor.holds(/^\/\/ my draft/);
                await editor.shows('.editor-notice', /not running/);
                await (await Lab.open(page, ID)).moves();
                await editor.press('next-draft');
                await editor.holds(/^\/\/ changed /);
            },
            { prepare, width: 600 },
        ));

    test('an edit follows the lab from one kernel to another, and deep nesting only gets a message', () =>
        session.visit(
            PAGE,
            async (page) => {
                const [lab, editor] = await open(page);
                for (const depth of [250, 5000]) {
                    await editor.paste(`const A = ${'('.repeat(depth)}1${')'.repeat(depth)};\n${FROZEN}`);
                    await editor.press('run');
                    await editor.reports(/nest|recursion|Running|refuses|crashed/i);
                }
                await editor.paste(FROZEN);
                await editor.press('run');
                await editor.reports(/Running, on/);
                await page.select(`${lab.selector} [name=drawing]`, 'splat');
                await lab.reads({ method: 'splat' });
                await lab.standsStill();
                await eventually(async () => assert.match(await editor.read('[data-files]'), /lib\/draw/));
            },
            { width: 600 },
        ));
});
