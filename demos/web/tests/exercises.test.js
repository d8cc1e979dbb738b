// A reader does the exercises, and their work is kept.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor, downloaded } from './support/editor.js';
import { activate, eventually, htmlOf, NO_GPU, PAGES, useBrowser } from './support/lab.js';

const folder = (id) => new URL(`../../../shaders/exercises/${id}/`, import.meta.url);
const file = (id, name) => readFileSync(new URL(name, folder(id)), 'utf8');
const PAGE = 'compute-stage.html#drift';
const KEY = 'particle-lab:drift';
const progress = (page, pattern) =>
    eventually(async () =>
        assert.match(
            await page.$eval(
                '.sidebar a[href="compute-stage.html"] .work-progress',
                (mark) => mark.textContent,
            ),
            pattern,
        ),
    );

describe('with WebGPU', () => {
    const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU), { pixelRatio: 0.5 });

    for (const path of PAGES.filter((path) => htmlOf(path).includes('<particle-exercise'))) {
        test(`in ${path} each starter fails, and each answer passes and compiles in the browser`, () =>
            session.visit(`${path}#exercises`, async (page) => {
                await page.addStyleTag({ content: 'particle-lab { display: none }' });
                for (const id of await page.$$eval('particle-exercise', (all) => all.map((one) => one.id))) {
                    const editor = await Editor.open(page, id);
                    await editor.press('check');
                    await editor.shows('.editor-report .report-fault', /./);
                    await editor.paste(await editor.read('.exercise-answer code.hljs'));
                    await editor.press('check');
                    await editor.reports(/Right, and sound/);

                    const right = readdirSync(folder(id)).filter((name) => /^(answer|also)/.test(name));
                    await page.$eval(
                        editor.selector,
                        async (root, texts) => {
                            const { given, cases } = JSON.parse(root.dataset.exercise);
                            window.device ??= await (await navigator.gpu.requestAdapter()).requestDevice();
                            for (const text of texts) {
                                const module = window.device.createShaderModule({ code: text + given });
                                for (const [entryPoint] of cases[0].dispatches) {
                                    await window.device.createComputePipelineAsync({
                                        layout: 'auto',
                                        compute: { module, entryPoint },
                                    });
                                }
                            }
                        },
                        right.map((name) => file(id, name)),
                    );
                }
            }));
    }
});

describe('with no GPU', () => {
    const session = useBrowser(() => launchChromium(['--disable-gpu', '--disable-webgl']));
    const visit = (act, script) =>
        session.visit(
            'wgsl.html',
            async (page) => {
                await page.evaluate(() => localStorage.clear());
                await page.evaluateOnNewDocument(script ?? '');
                await page.goto(session.site.url + PAGE);
                await act(page, await Editor.open(page, 'drift'));
            },
            { width: 1200, tolerate: NO_GPU },
        );

    test('a reader fails, takes a hint, passes, and finds it all again', () =>
        visit(async (page, editor) => {
            await progress(page, /^0\/4$/);
            await editor.paste(file('drift', 'wrong-unguarded.wgsl'));
            await editor.withControl('Enter');
            await editor.reports(
                /right this time, but an invocation goes out of bounds.*invocation \d+.*Input params/,
            );
            await editor.paste(file('drift', 'wrong-old-velocity.wgsl'));
            await editor.press('check');
            await editor.shows('.work-wrong', /✗/);
            await progress(page, /✎/);
            await activate(page, '#drift summary');
            await editor.paste(file('drift', 'also-in-place.wgsl'));
            // mdBook would open its search on this key.
            await editor.typeAtStart('// s\n');
            await editor.press('check');
            await editor.reports(/Right, and sound/);

            for (const [choice, words] of [
                [0, /^No\./],
                [1, /^Yes\./],
            ]) {
                await activate(page, `#upload-for-a-million input[value="${choice}"]`);
                assert.match(
                    await page.$$eval('#upload-for-a-million .question-why', (all) =>
                        all.map((one) => one.innerText).join(''),
                    ),
                    words,
                );
            }
            await page.reload();
            await (await Editor.open(page, 'drift')).holds(/^\/\/ s\n@compute[^]*arrayLength/);
            await progress(page, /^2\/4$/);
            assert.equal(
                (await page.$$('#drift[data-solved] details[open], #upload-for-a-million :checked')).length,
                2,
            );
        }));

    test('two tabs see and keep each other’s work', () =>
        visit((first, one) =>
            session.visit(
                PAGE,
                async (second) => {
                    const other = await Editor.open(second, 'drift');
                    await other.typeAtStart('// second\n');
                    await first.bringToFront();
                    // Each key is a change of its own, and a late one would move the cursor.
                    await one.holds(/^\/\/ second\n/);
                    await one.typeAtStart('// first\n');
                    await second.bringToFront();
                    await other.holds(/^\/\/ first\n\/\/ second/);
                },
                { tolerate: NO_GPU },
            ),
        ));

    test('work is exported and imported, and a different draft is kept', () =>
        visit(async (page, editor) => {
            await editor.typeAtStart('// at home\n');
            const saved = await downloaded(page, () => activate(page, '[data-work=export]'));
            await page.evaluate(() => localStorage.clear());
            await page.reload();
            await (await Editor.open(page, 'drift')).typeAtStart('// at school\n');
            const upload = async (pattern) => {
                await (await page.$('.work-transfer input')).uploadFile(saved);
                await eventually(async () =>
                    assert.match(
                        await page.$eval('.work-transfer [role=status]', (line) => line.textContent),
                        pattern,
                    ),
                );
            };
            await upload(/Imported 1 item/);
            await editor.holds(/^\/\/ at home/);
            await editor.press('other-draft');
            await editor.holds(/^\/\/ at school/);
            writeFileSync(saved, readFileSync(saved, 'utf8').slice(0, 90));
            await upload(/not imported: it is damaged/);
            await editor.holds(/^\/\/ at school/);
        }));

    const OLD = '{"version":1,"draft":{"answer":"// precious"}}';
    for (const [state, script, words, kept] of [
        [
            'full',
            `localStorage.setItem('${KEY}', '${OLD}'); for (let size = 1 << 22, n = 0; size > 0; ) { try { localStorage.setItem('x' + n++, 'x'.repeat(size)); } catch { size >>= 1; } }`,
            /storage is full/,
            true,
        ],
        [
            'blocked',
            'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } })',
            /blocks storage/,
            false,
        ],
        ['damaged', `localStorage.setItem('${KEY}', '${OLD.slice(0, -3)}')`, undefined, true],
    ]) {
        test(`${state} storage gives a message and loses nothing`, () =>
            visit(async (page, editor) => {
                await editor.shows('.editor-notice', words ? /^/ : /damaged/);
                await editor.typeAtStart('// new\n');
                await editor.shows('.editor-notice', words ?? /^/);
                assert.match(
                    readFileSync(await downloaded(page, () => activate(page, '[data-work=export]')), 'utf8'),
                    /\/\/ new/,
                );
                if (kept) {
                    assert.ok(
                        await page.evaluate(() =>
                            Object.values(localStorage).some((text) => text.includes('precious')),
                        ),
                    );
                }
            }, script));
    }
});
