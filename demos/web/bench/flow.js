// Times the book's own `flow` lab at 1920 x 1080, in the shipped wasm, against the reference design.

import { writeFileSync } from 'node:fs';
import { launchChromium, serveSite, SOFTWARE_WEBGPU } from '../tests/support/browser.js';
import { median } from './statistics.js';

/** @typedef {{ count: string, software: boolean, screenshot?: string }} Options */

const REFERENCE = 'drawing=reference&step-cohorts=reference&draw-cohorts=reference';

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
    window.requestAnimationFrame = (callback) =>
        held ? -held.push(callback) : request((now) => callback((clock = now)));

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
    Object.assign(window, {
        timeFrames,
        adapter: () => `${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`,
    });
}

/**
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} url
 * @param {Options} options
 * @param {string} query
 */
async function measure(browser, url, options, query) {
    const page = await browser.newPage();
    await page.setViewport({ width: 1920, height: 1240 });
    await page.evaluateOnNewDocument(instrument);
    await page.goto(`${url}introduction.html?lab=hero&count=${options.count}&${query}`);
    await page.addStyleTag({
        content:
            '#hero { position: fixed; inset: 0; z-index: 999; margin: 0; border: 0; border-radius: 0 } .page-wrapper { transform: none !important }',
    });
    await page.waitForSelector('#hero[data-state=running]');
    await new Promise((resolve) => setTimeout(resolve, 8000));
    const readout = await page.$$eval('#hero output', (outputs) =>
        Object.fromEntries(outputs.map((output) => [output.name, output.value])),
    );
    const canvas = await page.$eval('#hero canvas', ({ width, height }) => `${width} x ${height}`);
    if (options.screenshot && query === '') {
        writeFileSync(options.screenshot, await page.screenshot());
    }
    /** @type {number[]} */
    const times = [];
    for (let round = 0; round < 7; round++) {
        times.push(Number(await page.evaluate(`timeFrames(${options.software ? '4, 1' : '96, 6'})`)));
    }
    const adapter = String(await page.evaluate('adapter()'));
    await page.close();
    const spread = `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)}`;
    console.log(
        `${query || 'default'}\n  ${median(times).toFixed(2)} ms a frame (${spread}), ${canvas}, ${adapter}\n  ${JSON.stringify(readout)}`,
    );
    return { adapter, ms: median(times) };
}

/** @param {Options} options */
export async function measureFlow(options) {
    const site = await serveSite();
    const browser = await launchChromium(options.software ? SOFTWARE_WEBGPU : ['--enable-unsafe-webgpu'], {
        headless: 'shell',
    });
    const [ours, reference] = [
        await measure(browser, site.url, options, ''),
        await measure(browser, site.url, options, REFERENCE),
    ];
    await browser.close();
    site.close();
    return { name: 'flow-frame', adapter: ours.adapter, ms: ours.ms, baseline_ms: reference.ms };
}
