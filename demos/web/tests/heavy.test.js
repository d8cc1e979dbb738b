// Heavy work holds up nothing else, and can be called off.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { launchChromium, launchFirefox } from './support/browser.js';
import { Editor } from './support/editor.js';
import { eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';

const withoutGpu = () => launchChromium(['--disable-gpu', '--disable-webgl']);

describe('on Canvas 2D', () => {
    const session = useBrowser(withoutGpu);

    test('a frame that never ends holds up no other lab, and Reset ends it', () =>
        session.visit(
            'trails.html?lab=all-trails&count=2000',
            async (page) => {
                const heavy = await Lab.open(page, 'all-trails');
                await heavy.moves();
                await eventually(async () => assert.match((await heavy.readout()).fps, /\d/));
                // In place of a count and a radius that would take this machine a minute.
                await Promise.all(
                    page.workers().map((worker) =>
                        worker.evaluate(() => {
                            const { onmessage } = self;
                            self.onmessage = (event) => {
                                while (new TextDecoder().decode(event.data).includes('flow/step.wgsl')) {
                                    // Only ending the worker leaves this loop.
                                }
                                onmessage(event);
                            };
                        }),
                    ),
                );
                await (await Lab.open(page, 'passes')).moves();

                await Lab.open(page, 'all-trails');
                await eventually(async () =>
                    assert.match(await heavy.within('', (lab) => lab.innerText), /Still working/),
                );
                await eventually(async () => assert.equal((await heavy.readout()).fps, '–'));
                await heavy.press('reset');
                await eventually(async () => assert.match(await heavy.message(), /taking too long/));
                await heavy.moves();
            },
            { tolerate: NO_GPU },
        ));
});

const nest = (open, middle, close, depth) => open.repeat(depth) + middle + close.repeat(depth);
const chain = (count, link) =>
    Array.from({ length: count }, (_, before) => link(before + 1, before)).join('\n');
const calls = (count, branches) =>
    `fn f0(x: u32) -> u32 { return x; } ${chain(
        count,
        (own, before) =>
            `fn f${own}(x: u32) -> u32 { ${nest('if x != 7 {', `return f${before}(x);`, '}', branches)} return 0; }`,
    )}`;
const overrides = (count) =>
    `override c0 = 1u; ${chain(count, (own, before) => `override c${own} = c${before} + 1;`)}`;
const kernel = (body, declarations = '') =>
    `${declarations}\n@compute @workgroup_size(64) fn main() { var x = slice.count; ${body} }`;

for (const [browser, launch] of [
    ['Chromium', withoutGpu],
    ['Firefox', () => launchFirefox({})],
]) {
    describe(`in ${browser}`, () => {
        const session = useBrowser(launch);

        // The same kernels run natively in the interpreter's tests, where the stack is far larger.
        test('kernels at the stated limits run in the checker, and those past them are refused by name', () =>
            session.visit(
                'workgroups.html?count=100',
                async (page) => {
                    const editor = await Editor.open(page, 'guard-a-slice');
                    const ran = /No invocation wrote it/;
                    for (const [text, verdict] of [
                        [kernel(nest('if x + 1 < 99 {', 'x++;', '}', 126)), ran],
                        [kernel(nest('{', '', '}', 127)), /limit of 127/],
                        [kernel(`x = ${nest('abs(', 'x', ')', 126)};`), ran],
                        [kernel('x = f58(x);', calls(58, 40)), /limit of 300/],
                        [kernel('x = f59(x);', calls(59, 4)), ran],
                        [kernel(`x = ${'x + '.repeat(300)}x;`), /limit of 256/],
                        [kernel(`x = ${'x + '.repeat(250)}x;`), ran],
                        [kernel('x = f70(x);', calls(70, 0)), /limit of 64/],
                        [kernel(`if x > 9 {} ${'else if x < 9 { x++; }'.repeat(250)}`), ran],
                        [kernel('var a: array<u32, 20000>;'), /limit of 65536/],
                        [kernel('x = c900;', overrides(900)), /limit of 300/],
                        [kernel('x = c145;', overrides(145)), ran],
                        [
                            kernel(
                                '',
                                chain(1001, (own) => `const c${own} = 1;`),
                            ),
                            /limit of 1000/,
                        ],
                        [
                            kernel(
                                'x = c1;',
                                `${chain(900, (own) => `const c${own} = c${own + 1};`)} const c901 = 1u;`,
                            ),
                            ran,
                        ],
                    ]) {
                        await editor.paste(text);
                        await editor.press('check');
                        await eventually(async () =>
                            assert.doesNotMatch(await editor.read('.editor-report'), /Checking/),
                        );
                        assert.match(await editor.read('.editor-report'), verdict, text.slice(-200));
                    }
                },
                { tolerate: /./ },
            ));
    });
}
