// What a reader can do to a lab.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { activate, comesToRest, differing, eventually, Lab, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));
const inGroups = (query, act, options) =>
    session.visit(
        `workgroups.html${query}`,
        async (page) => act(await Lab.open(page, 'groups'), page),
        options,
    );

const countCalls = (page) =>
    page.evaluateOnNewDocument(() => {
        window.calls = { submit: 0, requestDevice: 0, createBuffer: 0, destroy: 0 };
        for (const [owner, name] of [
            [GPUQueue, 'submit'],
            [GPUAdapter, 'requestDevice'],
            [GPUDevice, 'createBuffer'],
            [GPUBuffer, 'destroy'],
        ]) {
            const original = owner.prototype[name];
            owner.prototype[name] = function (...values) {
                window.calls[name]++;
                return original.apply(this, values);
            };
        }
    });

async function becomesIdle(page) {
    await comesToRest(page);
    const before = await page.evaluate('calls.submit');
    await sleep(700);
    assert.equal(await page.evaluate('calls.submit'), before);
}

test('100,000 particles in groups of 64 read 1,563, 100,032 and 32', async () => {
    const expected = { workgroups: '1,563', invocations: '100,032', idle: '32' };
    await inGroups('', async (lab) => {
        await lab.type('count', '100,000');
        await lab.reads({ ...expected, counted: '100,032' });
        await lab.type('workgroup-size', '1');
        await lab.reads({ workgroups: '100,000', idle: '0', counted: '100,000' });
    });
    await session.visit('compute-stage.html?count=1e5', async (page) =>
        (await Lab.open(page, 'swarm')).reads({ ...expected, uploaded: '32' }),
    );
});

test('a slider moves by keyboard, without turning the page', () =>
    inGroups('', async (lab, page) => {
        await lab.within('[data-slider=workgroup-size]', (slider) => slider.focus());
        await page.keyboard.press('ArrowRight');
        await lab.reads({ invocations: '260' });
        assert.equal(await lab.value('workgroup-size'), '65');
        await lab.within('[data-action=reset]', (button) => button.focus());
        await page.keyboard.press('ArrowRight');
        await page.keyboard.press('Enter');
        await lab.reads({ invocations: '256' });
        assert.match(page.url(), /workgroups\.html$/);
    }));

test('junk is refused and excess is clamped, with a message that stays text', () =>
    inGroups('?count=<img src=x>&workgroup-size=999', async (lab) => {
        assert.match(await lab.message(), /<img src=x> is not a number.*999 is out of range \(1 to 256\)/);
        await lab.reads({ workgroups: '1', invocations: '256', idle: '56' });
        await lab.type('count', '1.000');
        assert.match(await lab.message(), /thousands or a decimal/);
        assert.equal(await lab.value('count'), '200');
        await lab.type('count', '300');
        assert.equal(await lab.message(), '');
    }));

test('a link to a lab that is not there changes nothing, and says so', () =>
    inGroups('?lab=grups&count=5', async (lab) => {
        assert.match(await lab.message(), /the nearest is groups/);
        assert.equal(await lab.value('count'), '200');
    }));

test('pause stops all work, step moves one frame, and reset starts again', () =>
    inGroups(
        '',
        async (lab, page) => {
            await lab.press('pause');
            await lab.reaches('paused');
            await lab.press('reset');
            await becomesIdle(page);
            const [start, submits] = [await lab.picture(), await page.evaluate('calls.submit')];
            // Nothing moves now, so a mouse can do it.
            await page.click(`${lab.selector} [data-action=step]`);
            await eventually(async () => assert.ok(differing(start, await lab.picture()) > 20));
            assert.equal(await page.evaluate('calls.submit'), submits + 1);
            await lab.press('reset');
            await eventually(async () => assert.equal(differing(start, await lab.picture()), 0));
            await lab.press('reseed');
            await eventually(async () => assert.ok(differing(start, await lab.picture()) > 500));
            await lab.press('pause');
            await lab.moves();
        },
        { prepare: countCalls },
    ));

test('labs share one device, rest out of view, and free their buffers when removed', () =>
    inGroups(
        '',
        async (lab, page) => {
            assert.equal(await new Lab(page, 'folding').within('', (root) => root.dataset.state), 'waiting');
            await Lab.open(page, 'broken-groups');
            await page.$eval('main', (main) => (main.style.paddingBottom = '3000px'));
            await page.evaluate(() => scrollTo(0, 1e6));
            await becomesIdle(page);
            await page.$$eval('particle-lab', (labs) => labs.forEach((root) => root.remove()));
            const calls = await page.evaluate('calls');
            assert.deepEqual([calls.requestDevice, calls.destroy], [1, calls.createBuffer]);
        },
        { prepare: countCalls },
    ));

test('presets, switches and buttons in the prose set the lab', () =>
    inGroups('', async (lab, page) => {
        await page.select(`${lab.selector} [data-presets]`, 'count=257&workgroup-size=64');
        await lab.reads({ workgroups: '5', idle: '63' });
        const broken = await Lab.open(page, 'broken-groups');
        await broken.toggle('round-down');
        await broken.reads({ workgroups: '2', missed: '32' });

        const button = '.lab-set[data-lab=groups][data-set*="count="]';
        await activate(page, button);
        assert.equal(
            await lab.value('count'),
            new URLSearchParams(await page.$eval(button, (self) => self.dataset.set)).get('count'),
        );
    }));

test('pointing at a lane shows its ids', () =>
    inGroups('', async (lab, page) => {
        // Paused, so that the diagram is not redrawn under the mouse.
        await lab.press('step');
        await comesToRest(page);
        await page.hover(`${lab.selector} .lab-lanes:nth-of-type(2) i:nth-child(4)`);
        assert.equal(
            await lab.within('.lab-detail', (line) => line.textContent),
            'workgroup (1, 0), local id 3, global id (67, 0): index 67 was stepped once',
        );
    }));

test('a copied link opens the same lab with the same settings', async () => {
    await session.browser
        .defaultBrowserContext()
        .overridePermissions(session.site.url, ['clipboard-read', 'clipboard-sanitized-write']);
    let link;
    await session.visit('workgroups.html', async (page) => {
        const lab = await Lab.open(page, 'broken-groups');
        await lab.type('count', '100');
        await lab.toggle('no-guard');
        await lab.press('copy-link');
        await eventually(async () => assert.match(await lab.message(), /^Copied/));
        link = await page.evaluate(() => navigator.clipboard.readText());
    });
    assert.equal(link, `${session.site.url}workgroups.html?lab=broken-groups&count=100&no-guard=on`);
    await session.visit(link.slice(session.site.url.length), (page) =>
        new Lab(page, 'broken-groups').reads({ trespassed: '28' }),
    );
});

test('a copied link has a count that the reader typed, even if it was there already', () =>
    session.visit('workgroups.html', async (page) => {
        const lab = await Lab.open(page, 'groups');
        const count = await lab.value('count');
        await lab.type('count', count);
        await lab.press('copy-link');
        await eventually(async () => assert.match(await lab.message(), new RegExp(`&count=${count}\\b`)));
    }));

test('the mouse and a finger both reach the command', () =>
    session.visit('frame-command.html?count=500&head-start=0', async (page) => {
        const lab = await Lab.open(page, 'command');
        const says = (name, value) =>
            eventually(async () =>
                assert.equal(
                    await lab.within(`[data-detail*=" ${name} "] b`, (word) => Number(word.textContent)),
                    value,
                ),
            );
        const { x, y } = await (await page.$(`${lab.selector} canvas`)).boundingBox();
        await page.mouse.move(x + 100, y + 40);
        await says('pointer.x', 100);
        await says('interaction', 1);
        await page.mouse.move(0, 0);
        await says('interaction', 0);
        await page.touchscreen.touchStart(x + 200, y + 40);
        await says('pointer.x', 200);
        await page.touchscreen.touchEnd();
        await says('interaction', 0);
    }));

test('full screen enlarges the canvas', () =>
    inGroups('', async (lab) => {
        const width = () => lab.within('canvas', (canvas) => canvas.width);
        const before = await width();
        await lab.press('full-screen');
        await eventually(async () => assert.ok((await width()) > before));
        await lab.press('full-screen');
        await eventually(async () => assert.equal(await width(), before));
    }));

test('a canvas that draws nothing does not pass for a moving picture', () =>
    inGroups('', (lab) => assert.rejects(lab.moves(2), /blank/), {
        prepare: (page) => page.evaluateOnNewDocument(() => (GPURenderPassEncoder.prototype.draw = () => {})),
    }));
