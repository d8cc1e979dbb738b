// Times the book's own `flow` lab at 1920 x 1080, in the shipped wasm.
//
//     scripts/bench [--count N] [--software] [--json FILE] [--screenshot FILE]

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launchChromium, serveSite, SOFTWARE_WEBGPU } from '../tests/support/browser.js';

const { values: options } = parseArgs({
    options: {
        count: { type: 'string', default: '16000000' },
        software: { type: 'boolean', default: false },
        json: { type: 'string' },
        screenshot: { type: 'string' },
    },
});
const REFERENCE = 'drawing=reference&step-cohorts=reference&draw-cohorts=reference';
const FRAMES = options.software ? 4 : 96;

/** Runs in the page before its scripts, so that frames can be run as fast as the GPU takes them. */
function instrument() {
    /** @type {GPUDevice} */
    let device;
    /** @type {FrameRequestCallback[] | undefined} */
    let held;
    let clock = 0;
    const { requestDevice } = GPUAdapter.prototype;
    /** @param {GPUDeviceDescriptor} [descriptor] */
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
        return (device = await requestDevice.call(this, descriptor));
    };
    const request = window.requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (callback) => (held ? -held.push(callback) : request((now) => callback((clock = now))));

    /** @param {number} frames @param {number} batch */
    const timeFrames = async (frames, batch) => {
        if (!held) {
            held = [];
            await new Promise((resolve) => request(() => request(resolve)));
        }
        await device.queue.onSubmittedWorkDone();
        const start = performance.now();
        // The lab skips frames when many are queued, so each batch waits for the one before last.
        /** @type {Promise<undefined>[]} */
        const batches = [];
        for (let frame = 1; frame <= frames; frame++) {
            clock += 1000 / 60;
            held.splice(0).forEach((callback) => callback(clock));
            if (frame % batch === 0) {
                batches.push(device.queue.onSubmittedWorkDone());
                await batches.at(batch > 1 ? -2 : -1);
            }
        }
        await device.queue.onSubmittedWorkDone();
        return (performance.now() - start) / frames;
    };
    Object.assign(window, { timeFrames, adapter: () => `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}` });
}

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const site = await serveSite();
const browser = await launchChromium(options.software ? SOFTWARE_WEBGPU : ['--enable-unsafe-webgpu'], { headless: 'shell' });

/** @param {string} query */
async function measure(query) {
    const page = await browser.newPage();
    await page.setViewport({ width: 1920, height: 1240 });
    await page.evaluateOnNewDocument(instrument);
    await page.goto(`${site.url}introduction.html?lab=hero&count=${options.count}&${query}`);
    await page.addStyleTag({ content: '#hero { position: fixed; inset: 0; z-index: 999; margin: 0; border: 0; border-radius: 0 } .page-wrapper { transform: none !important }' });
    await page.waitForSelector('#hero[data-state=running]');
    await new Promise((resolve) => setTimeout(resolve, 8000));
    const readout = await page.$$eval('#hero output', (outputs) => Object.fromEntries(outputs.map((output) => [output.name, output.value])));
    const canvas = await page.$eval('#hero canvas', ({ width, height }) => `${width} x ${height}`);
    if (options.screenshot && query === '') {
        writeFileSync(options.screenshot, await page.screenshot());
    }
    /** @type {number[]} */
    const times = [];
    for (let round = 0; round < 7; round++) {
        times.push(Number(await page.evaluate(`timeFrames(${FRAMES}, ${options.software ? 1 : 6})`)));
    }
    const adapter = String(await page.evaluate('adapter()'));
    await page.close();
    const spread = `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)}`;
    console.log(`${query || 'default'}\n  ${median(times).toFixed(2)} ms a frame (${spread}), ${canvas}, ${adapter}\n  ${JSON.stringify(readout)}`);
    return { adapter, ms: median(times) };
}

const [ours, reference] = [await measure(''), await measure(REFERENCE)];
await browser.close();
site.close();
if (options.json) {
    writeFileSync(options.json, JSON.stringify({ adapter: ours.adapter, rows: [{ name: 'flow-frame', ms: ours.ms, baseline_ms: reference.ms }] }));
}
