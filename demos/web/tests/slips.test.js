// A reader makes the slips that beginners make.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { launchChromium, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor } from './support/editor.js';
import { useBrowser } from './support/lab.js';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const KERNEL = '@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {';

async function accepted(sources) {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    device.pushErrorScope('validation');
    return Promise.all(
        sources.map(async (code) => {
            const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
            return !messages.some(({ type }) => type === 'error');
        }),
    );
}

describe('slips', () => {
    const session = useBrowser(() => launchChromium(SOFTWARE_WEBGPU));

    test('an exercise names the line of a slip, in plain words', () =>
        session.visit('workgroup-memory.html#speed-histogram', async (page) => {
            await page.addStyleTag({ content: 'particle-lab { display: none }' });
            const editor = await Editor.open(page, 'speed-histogram');
            const answer = read('shaders/exercises/speed-histogram/answer.wgsl');
            for (const [text, report] of [
                [answer.replace('1u);\n    }', '1u);'), /your code, line 8\b.*\{ is never closed.*line 9\./],
                [answer.replace('1u);', 'speeds[id.x]);'), /your code, line 9\b.*speeds\[id\.x\] is an f32/],
            ]) {
                await editor.paste(text);
                await editor.press('check');
                await editor.reports(report);
            }
        }));

    test("Chromium's compiler refuses each slip too", () =>
        session.visit('glossary.html', async (page) => {
            const [given, ...cases] = read('demos/compiler/tests/slips/slips.wgsl').split('\n//// ');
            const slips = cases
                .filter((text) => !text.includes('not every compiler'))
                .map((text) => text.split(/\n(.*)/s));
            const whole = (code) => `${code.startsWith(' ') ? `${KERNEL}\n${code}}` : code}\n${given}`;
            const [sound, ...verdicts] = await page.evaluate(accepted, [
                whole(' '),
                ...slips.map(([, code]) => whole(code)),
            ]);
            assert.ok(sound && slips.length > 30);
            assert.deepEqual(
                slips.filter((_, at) => verdicts[at]).map(([name]) => name),
                [],
            );
        }));
});
