// Drives pages and labs as a reader would.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { serveSite, SITE } from './browser.js';

const summary = readFileSync(new URL('../../../../book/SUMMARY.md', import.meta.url), 'utf8');
export const PAGES = [...summary.matchAll(/\]\((.+)\.md\)/g)].map(([, name]) => `${name}.html`);

/** A page as it was built. */
export const htmlOf = (path) => readFileSync(join(SITE, path), 'utf8');

/** What browsers say, unasked, when they have no GPU to offer. */
export const NO_GPU =
    /No available adapters|Failed to create WebGPU Context Provider|fallback to software WebGL|GPU stall due to ReadPixels/;

const PATIENCE = Number(process.env.PATIENCE ?? 60);

export async function eventually(check, seconds = PATIENCE) {
    for (const deadline = Date.now() + seconds * 1000; ; await sleep(50)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) {
                throw error;
            }
        }
    }
}

/**
 * Like `page.$eval`, but finds the element and uses it in one step. Between two steps the page can
 * redraw it, and the old one has no size, no style and no one to hear its click.
 */
export function withElement(page, selector, use, ...values) {
    const find = (selector) => {
        const element = document.querySelector(selector);
        if (!element) {
            throw new Error(`nothing matches ${selector}`);
        }
        return element;
    };
    return page.evaluate(`(${use})((${find})(${JSON.stringify(selector)}), ...${JSON.stringify(values)})`);
}

/**
 * Presses a button or a switch by keyboard. A mouse can miss, since a readout that wraps or a
 * diagram that arrives moves the page between aiming and clicking.
 */
export async function activate(page, selector) {
    const hasFocus = await withElement(page, selector, (control) => {
        control.focus();
        return document.activeElement === control;
    });
    assert.ok(hasFocus, `${selector} is hidden or disabled`);
    await page.keyboard.press(' ');
}

/**
 * Waits for the labs' animation loop to stop, which it does once every lab in view is paused and
 * has its last frame and readings. Requests for a frame are numbered, so a gap is someone else's.
 */
export function comesToRest(page) {
    const requestsByOthers = async () => {
        const first = requestAnimationFrame(() => {});
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return requestAnimationFrame(() => {}) - first - 3;
    };
    return eventually(async () =>
        assert.equal(await page.evaluate(requestsByOthers), 0, 'a lab in view is still at work'),
    );
}

/**
 * Starts a browser and the site for a test file. Each visit fails on any console error, warning or
 * off-site request. A software GPU pays for every pixel, so tests that do not look closely can ask
 * for a `pixelRatio` of a half. The layout stays the same.
 */
export function useBrowser(launch, { pixelRatio = 1 } = {}) {
    const session = {
        async visit(path, act, { prepare, width = 900, tolerate } = {}) {
            const page = await session.browser.newPage();
            page.setDefaultTimeout(PATIENCE * 1000);
            const complaints = [];
            page.on(
                'console',
                (message) => /error|warn/.test(message.type()) && complaints.push(message.text()),
            );
            page.on('pageerror', (error) => complaints.push(error.message));
            page.on(
                'request',
                (request) =>
                    !request.url().startsWith(session.site.url) &&
                    !/^(data|blob):/.test(request.url()) &&
                    complaints.push(request.url()),
            );
            try {
                await page.setViewport({ width, height: 900, deviceScaleFactor: pixelRatio });
                // Otherwise every visit would download the whole book.
                await page.evaluateOnNewDocument(() => delete Navigator.prototype.serviceWorker);
                await prepare?.(page);
                await page.goto(session.site.url + path);
                await act(page);
                assert.deepEqual(
                    complaints.filter((text) => !tolerate?.test(text)),
                    [],
                );
            } finally {
                await page.close();
            }
        },
    };
    before(async () => Object.assign(session, { site: await serveSite(), browser: await launch() }));
    after(async () => {
        await session.browser?.close();
        session.site?.close();
    });
    return session;
}

export class Lab {
    constructor(page, id) {
        Object.assign(this, { page, id, selector: `particle-lab[id="${id}"]` });
    }

    static async all(page) {
        return (await page.$$eval('particle-lab', (labs) => labs.map((lab) => lab.id))).map(
            (id) => new Lab(page, id),
        );
    }

    /** Scrolls to a lab and waits for it to leave `waiting`. */
    static async open(page, id, state = 'running') {
        const lab = new Lab(page, id);
        await page.$eval(lab.selector, (root) => root.scrollIntoView({ block: 'center' }));
        await lab.reaches(state);
        return lab;
    }

    within(selector, read, ...values) {
        return withElement(this.page, `${this.selector} ${selector}`, read, ...values);
    }

    reaches(state) {
        return eventually(async () =>
            assert.equal(await this.within('', (root) => root.dataset.state), state, await this.message()),
        );
    }

    runsOn(tier) {
        return eventually(async () => assert.equal(await this.within('', (root) => root.dataset.tier), tier));
    }

    message() {
        return this.within('.lab-message', (line) => line.textContent);
    }

    value(name) {
        return this.within(`.lab-controls [name="${name}"]`, (field) => field.value);
    }

    readout() {
        return this.within('', (root) =>
            Object.fromEntries(
                [...root.querySelectorAll('output')].map((output) => [output.name, output.value]),
            ),
        );
    }

    reads(expected) {
        return eventually(async () => {
            const readout = await this.readout();
            assert.deepEqual(
                Object.fromEntries(Object.keys(expected).map((name) => [name, readout[name]])),
                expected,
            );
        });
    }

    async type(name, text) {
        await this.within(`[name="${name}"]`, (field) => (field.focus(), field.select()));
        await this.page.keyboard.type(`${text}\n`);
    }

    press(action) {
        return activate(this.page, `${this.selector} [data-action="${action}"]`);
    }

    toggle(name) {
        return activate(this.page, `${this.selector} [name="${name}"]`);
    }

    /** Waits for the lab to start again on another device, which takes a new canvas. */
    async recoversFrom(lose) {
        await this.within('canvas', (canvas) => (canvas.isOld = true));
        await lose();
        await eventually(async () =>
            assert.equal(await this.within('canvas', (canvas) => canvas.isOld), undefined),
        );
    }

    /** What the canvas shows on screen. The still behind it and the labels over it are hidden, so they cannot pass for a picture. */
    async picture() {
        await this.within('.lab-stage', (stage) =>
            stage.querySelectorAll(':scope > :not(canvas)').forEach((other) => (other.style.opacity = 0)),
        );
        const clip = await this.within('canvas', (canvas) => {
            const { top, bottom } = canvas.getBoundingClientRect();
            if (top < 0 || bottom > innerHeight) {
                canvas.scrollIntoView({ block: 'center' });
            }
            const { x, y, width, height } = canvas.getBoundingClientRect();
            return { x: x + scrollX + 12, y: y + scrollY + 12, width: width - 24, height: height - 24 };
        });
        return PNG.sync.read(Buffer.from(await this.page.screenshot({ clip, captureBeyondViewport: false })))
            .data;
    }

    /** The picture of a paused lab, once the frames that were queued have been drawn. */
    async settledPicture() {
        await comesToRest(this.page);
        return this.picture();
    }

    /** Waits until nothing on the canvas is seen to move, and returns the picture. */
    standsStill() {
        return eventually(async () => {
            const before = await this.picture();
            await sleep(1200);
            assert.equal(differing(before, await this.picture()), 0);
            return before;
        });
    }

    /** Waits until the canvas shows something, and then something else. */
    async moves(seconds) {
        const lit = async () => {
            const picture = await this.picture();
            assert.ok(
                differing(picture, Buffer.alloc(picture.length, picture.subarray(0, 4))) > 25,
                `${this.id} is blank`,
            );
            return picture;
        };
        const first = await eventually(lit, seconds);
        await eventually(
            async () => assert.ok(differing(first, await lit()) > 15, `${this.id} stands still`),
            seconds,
        );
    }
}

/** How many pixels differ visibly. */
export function differing(a, b) {
    let count = 0;
    for (let at = 0; at < a.length; at += 4) {
        count += Number([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 24));
    }
    return count;
}
