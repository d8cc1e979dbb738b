// The interpreter's uniformity cases, put to Chromium's own WGSL compiler.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';

const [common, ...cases] = readFileSync(
    new URL('../../analysis/tests/uniformity.wgsl', import.meta.url),
    'utf8',
).split('\n//// ');

async function firstErrors(sources) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    return Promise.all(
        sources.map(async (code) => {
            const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
            return messages.find(({ type }) => type === 'error')?.message ?? '';
        }),
    );
}

test('Chromium gives each barrier the verdict that the checker is held to', async (context) => {
    // WebGPU needs a secure context, which a blank page is not.
    const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
    context.after(() => server.close().closeAllConnections());
    await once(server, 'listening');
    const browser = await launchChromium(SOFTWARE_WEBGPU);
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);

    const errors = await page.evaluate(
        firstErrors,
        cases.map((text) => `// ${text}\n${common}`),
    );
    assert.ok(cases.length > 0);
    cases.forEach((text, at) =>
        assert.match(errors[at], text.startsWith('accepted') ? /^$/ : /uniform/, `${text}${errors[at]}`),
    );
});
