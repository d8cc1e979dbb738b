// The book for everyone: screen readers, keyboards, reduced motion, a projector and another site's page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor } from './support/editor.js';
import { activate, differing, eventually, Lab, PAGES, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU), { pixelRatio: 0.5 });
const THEMES = ['light', 'rust', 'coal', 'navy', 'ayu'];
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];
const calm = (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);

async function violations(page, themes, within = 'main') {
    await page.evaluate(axe.source);
    await page.addStyleTag({ content: '* { transition: none !important }' });
    const found = [];
    for (const theme of themes) {
        // A theme changes only the colours, so the other rules need only the first.
        const rules = theme === themes[0] ? {} : { runOnly: COLOUR_RULES };
        await page.$eval(`#mdbook-theme-${theme}`, (button) => button.click());
        // A theme switches on its own style sheet for code, which then has to load.
        await page.waitForFunction(() =>
            [...document.querySelectorAll('link[rel=stylesheet]')].every(
                (link) => link.disabled || link.sheet,
            ),
        );
        const results = await page.evaluate(
            async (within, rules) => {
                return (await window.axe.run(within, { resultTypes: ['violations'], ...rules })).violations;
            },
            within,
            rules,
        );
        found.push(
            ...results.flatMap(({ id, nodes }) =>
                nodes
                    .slice(0, 4)
                    .map(
                        (node) =>
                            `${theme}, ${id}: ${node.html.slice(0, 90)} ${node.any[0]?.message.slice(43, 130) ?? ''}`,
                    ),
            ),
        );
    }
    return found;
}

const overflowing = (page) =>
    page.$$eval('html, .content, main, particle-lab, particle-exercise, particle-question', (all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => one.id || one.tagName),
    );

for (const [at, path] of PAGES.entries()) {
    // The pages share their styles, so each takes one theme. The next test takes all five.
    test(`${path} fits 360 px, and axe finds nothing in it`, () =>
        session.visit(
            path,
            async (page) => {
                assert.deepEqual(await overflowing(page), []);
                await page.$$eval('main details', (all) => all.forEach((details) => (details.open = true)));
                assert.deepEqual(await violations(page, [THEMES[at % 5]]), []);
            },
            { width: 360, prepare: calm },
        ));
}

test('axe finds nothing in the editor, the inspector, a verdict or a diagram, in any theme', async () => {
    await session.visit(
        'compute-stage.html?count=1000',
        async (page) => {
            const lab = await Lab.open(page, 'swarm', 'paused');
            await lab.press('inspect');
            await activate(page, `${lab.selector} [data-inspect=next]`);
            await new Editor(page, 'swarm').shows('.inspector-particle', /Index0/);
            await page.select(`${lab.selector} [data-inspect=buffer]`, 'particles');
            for (const [id, text, action] of [
                ['swarm', 'oops ', 'run'],
                ['drift', ' ', 'check'],
            ]) {
                const editor = await Editor.open(page, id);
                await editor.typeAtStart(text);
                await editor.press(action);
                await editor.shows('.report-fault', /./);
            }
            await page.$eval('particle-question input', (choice) => choice.click());
            assert.deepEqual(await violations(page, THEMES), []);
        },
        { prepare: calm },
    );
    for (const diagram of ['dispatch', 'trace', 'edge', 'command', 'passes', 'bytes']) {
        const path = {
            dispatch: 'workgroups',
            trace: 'workgroup-memory',
            edge: 'boundary-wrapping',
            command: 'frame-command',
            passes: 'measuring',
            bytes: 'storage-buffers',
        }[diagram];
        await session.visit(
            `${path}.html`,
            async (page) => {
                const lab = new Lab(
                    page,
                    await page.$eval(`particle-lab:has([data-diagram=${diagram}])`, (root) => root.id),
                );
                await Lab.open(page, lab.id);
                // Whatever is drawn is also there as text.
                await eventually(async () =>
                    assert.match(
                        await lab.within(
                            '[data-diagram]',
                            (figure) => figure.querySelector('table, [aria-label], .lab-words').outerHTML,
                        ),
                        /\d/,
                    ),
                );
                await lab.press('pause');
                assert.deepEqual(await violations(page, THEMES, lab.selector), []);
            },
            { width: 400 },
        );
    }
});

test('with reduced motion a lab starts paused, on a developed picture', () =>
    session.visit(
        'trails.html',
        async (page) => {
            const lab = await Lab.open(page, (await Lab.all(page))[0].id, 'paused');
            const picture = await lab.settledPicture();
            assert.ok(differing(picture, Buffer.alloc(picture.length, 8)) > 1000);
            assert.match((await lab.readout()).invocations, /\d/);
            await lab.press('pause');
            await lab.moves();
        },
        { width: 400, prepare: calm },
    ));

test('Tab reaches every control and leaves the editor, and the arrow keys steer', () =>
    session.visit('frame-command.html?lab=command&count=500&head-start=0', async (page) => {
        const lab = await Lab.open(page, 'command');
        await Editor.open(page, 'command');
        await page.focus(`${lab.selector} .lab-stage`);
        await page.keyboard.press('ArrowRight');
        await eventually(async () =>
            assert.equal(
                await lab.within('[data-detail*=" interaction "] b', (word) => Number(word.textContent)),
                1,
            ),
        );
        const missed = () =>
            lab.within('', (root) => {
                document.activeElement.wasFocused = true;
                return [...root.querySelectorAll('button, input, select, .cm-content')].filter(
                    (one) => one.checkVisibility() && !one.wasFocused,
                ).length;
            });
        for (let presses = 0; (await missed()) > 0; presses++) {
            assert.ok(presses < 40);
            await page.keyboard.press('Tab');
        }
    }));

test('a running lab says nothing to a screen reader unasked', () =>
    session.visit(
        'measuring.html',
        async (page) => {
            const lab = await Lab.open(page, (await Lab.all(page))[0].id);
            const [changes, spoken] = await lab.within('', async (root) => {
                const regions = [];
                const note = ({ target }) =>
                    regions.push(target.closest?.('[aria-live], [role=status], [role=alert], output'));
                new MutationObserver((records) => records.forEach(note)).observe(root, {
                    subtree: true,
                    childList: true,
                });
                while (regions.length < 6) {
                    await new Promise(requestAnimationFrame);
                }
                return [
                    regions.length,
                    regions.filter((region) => region && region.ariaLive !== 'off').length,
                ];
            });
            assert.deepEqual([changes > 0, spoken], [true, 0]);
        },
        { width: 400 },
    ));

test('a projector gets a large canvas, readout and code, and Escape goes back to the page', () =>
    session.visit(
        'workgroups.html',
        async (page) => {
            const lab = await Lab.open(page, 'groups');
            const size = (part) =>
                lab.within(part, (element) => parseFloat(getComputedStyle(element).fontSize));
            const before = await size('output');
            await lab.press('projector');
            await new Editor(page, 'groups').holds(/@compute/);
            assert.ok((await size('output')) > 1.5 * before && (await size('.cm-line')) > 15);
            assert.equal(await page.$eval('h1', (heading) => heading.checkVisibility()), false);
            await page.evaluate(() => document.activeElement.blur());
            await page.keyboard.press('ArrowRight');
            await lab.moves();
            await page.keyboard.press('Escape');
            assert.ok(
                (await size('output')) === before &&
                    (await page.$eval('h1', (heading) => heading.checkVisibility())),
            );
        },
        { width: 1500 },
    ));

test('one lab can be embedded in another page', () =>
    session.visit('glossary.html', async (page) => {
        await page.setContent(
            `<iframe width="760" height="720" src="${session.site.url}workgroups.html?lab=groups&mode=embed&count=100">`,
        );
        const frame = await (await page.$('iframe')).contentFrame();
        await new Lab(frame, 'groups').reads({ invocations: '128' });
        const shown = await frame.$$eval('h1, p, particle-lab, nav', (all) =>
            all.filter((one) => one.checkVisibility()).map((one) => one.id),
        );
        assert.deepEqual(shown, ['groups']);
        assert.ok(await frame.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    }));
