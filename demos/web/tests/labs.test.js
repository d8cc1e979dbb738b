// Every lab on every page, on real WebGPU.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { eventually, Lab, PAGES, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));

for (const path of PAGES) {
    test(`every lab in ${path} draws a moving picture`, () =>
        session.visit(path, async (page) => {
            for (const { id } of await Lab.all(page)) {
                const lab = await Lab.open(page, id);
                await lab.moves();
                assert.equal(await lab.within('', (root) => root.dataset.tier), 'webgpu');
                const { workgroups, invocations, idle } = await lab.readout();
                assert.match(`${workgroups} ${invocations} ${idle}`, /^[\d,]+ [\d,]+ [\d,]+$/);
                await eventually(async () => assert.equal(await page.$(`${lab.selector} [data-diagram]:empty`), null, `${id} has no diagram`));

                // Chromium's compiler must accept the faulty code too.
                await lab.press('pause');
                for (const bug of await page.$$(`${lab.selector} .lab-bug input`)) {
                    await bug.click();
                    await lab.press('step');
                }
                await lab.reaches('paused');
            }
        }, { width: 600 }));
}

test('a canvas that draws nothing fails that check', () =>
    session.visit('workgroups.html', async (page) => {
        await assert.rejects((await Lab.open(page, 'groups')).moves(2), /blank/);
    }, { prepare: (page) => page.evaluateOnNewDocument(() => (GPURenderPassEncoder.prototype.draw = () => {})) }));
