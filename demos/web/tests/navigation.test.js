// Nothing moves a reader who did not ask to be moved, and a wrong address leads back to the book.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { launchChromium, serveSite, SITE } from './support/browser.js';
import { eventually, Lab, NO_GPU, useBrowser } from './support/lab.js';

const session = useBrowser(() => launchChromium(['--disable-gpu']));
const tolerate = NO_GPU;

/** Focuses the first of these that is wider than its box. */
async function focusWide(page, selector) {
    const wide = await page.evaluateHandle(
        (selector) =>
            [...document.querySelectorAll(selector)].find((one) => one.scrollWidth > one.clientWidth + 20),
        selector,
    );
    await wide.focus();
    return wide;
}

/**
 * Presses a key, and returns where the scroll that it starts comes to rest. Chromium can lose a key
 * that arrives as a smooth scroll ends.
 */
async function scrollByKey(page, scroller, key) {
    await scroller.evaluate((one) => {
        one.restsAt = null;
        one.onscrollend = () => (one.restsAt = one.scrollLeft);
    });
    await page.keyboard.press(key);
    return eventually(async () => {
        const restsAt = await scroller.evaluate((one) => one.restsAt);
        assert.notEqual(restsAt, null, `${key} scrolled nothing`);
        return restsAt;
    });
}

for (const [kind, path, selector] of [
    ['listing', 'compute-stage.html', 'main pre > code'],
    ['table', 'glossary.html', 'main .table-wrapper'],
    ['formula', 'neighbours.html', 'main .katex-display'],
    ['listing on the print page', 'print.html', 'main pre > code'],
]) {
    test(`the arrow keys scroll a focused ${kind}`, () =>
        session.visit(
            path,
            async (page) => {
                const wide = await focusWide(page, selector);
                // The address changes only once the next page has begun to arrive.
                await page.evaluate('window.stays = true; navigation.onnavigate = () => (stays = false)');
                assert.ok((await scrollByKey(page, wide, 'ArrowRight')) > 0);
                assert.equal(await scrollByKey(page, wide, 'ArrowLeft'), 0);
                // With nowhere left to scroll, the key must still not turn the page.
                await page.keyboard.press('ArrowLeft');
                assert.equal(await page.evaluate('window.stays'), true);
                assert.equal(page.url(), session.site.url + path);
            },
            { width: 320, tolerate, prepare: (page) => page.evaluateOnNewDocument('print = () => {}') },
        ));
}

test('elsewhere in a chapter, the Right arrow still turns the page', () =>
    session.visit(
        'symptoms.html',
        async (page) => {
            const next = await page.$eval('a[rel~=next]', (link) => link.href);
            await page.focus('main p a');
            await Promise.all([page.waitForNavigation(), page.keyboard.press('ArrowRight')]);
            assert.equal(page.url(), next);
        },
        { tolerate },
    ));

test('a swipe opens the sidebar from the text, but not from a table', () =>
    session.visit(
        'glossary.html',
        async (page) => {
            // Sent all at once, since mdBook heeds only a quick swipe.
            const swipeOpensSidebar = (selector) =>
                page.$eval(selector, (target) => {
                    for (const [type, clientX] of Object.entries({ touchstart: 30, touchmove: 300 })) {
                        const touches = [new Touch({ identifier: 1, target, clientX })];
                        target.dispatchEvent(new TouchEvent(type, { touches, bubbles: true }));
                    }
                    return document.documentElement.classList.contains('sidebar-visible');
                });
            assert.equal(await swipeOpensSidebar('main td'), false);
            assert.equal(await swipeOpensSidebar('main p'), true);
        },
        { prepare: (page) => page.setViewport({ width: 390, height: 800, hasTouch: true }), tolerate },
    ));

for (const query of ['&mode=embed', '&mode=projector', '']) {
    test(`?lab=groups${query} in a frame does not scroll the page around it`, async (context) => {
        const source = `${session.site.url}workgroups.html?lab=groups${query}&count=100`;
        const course = await serveSite();
        context.after(course.close);
        course.hooks.before = (_, response) =>
            Boolean(
                response
                    .writeHead(200, { 'Content-Type': 'text/html' })
                    .end(
                        `<div style="height: 3000px"></div><iframe width="1200" height="500" src="${source}"></iframe>`,
                    ),
            );
        const page = await session.browser.newPage();
        context.after(() => page.close());
        // By this name it is another site, for which browsers have other rules.
        await page.goto(course.url.replace('127.0.0.1', 'localhost'));
        const lab = new Lab(await (await page.$('iframe')).contentFrame(), 'groups');
        await eventually(async () => assert.equal(await lab.value('count'), '100'));
        const top = await lab.within('', (root) => root.getBoundingClientRect().top);
        assert.ok(top >= 0 && top < 100, `the lab is ${top} px down its frame`);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.equal(await page.evaluate('scrollY'), 0);
    });
}

for (const path of ['missing.html', 'old/chapters/missing.html', 'missing/']) {
    test(`404.html, shown for ${path} under a sub-path, is styled and leads back to the book`, async (context) => {
        const server = await serveSite();
        context.after(server.close);
        server.hooks.before = ({ url }, response) =>
            url.endsWith(path) &&
            Boolean(
                response
                    .writeHead(404, { 'Content-Type': 'text/html' })
                    .end(readFileSync(join(SITE, '404.html'))),
            );
        const page = await session.browser.newPage();
        context.after(() => page.close());
        await page.setViewport({ width: 1300, height: 800 });
        await page.goto(server.url + path);
        assert.match(await page.$eval('main', (main) => getComputedStyle(main).fontFamily), /Open Sans/);
        const links = await page.$$eval('a[href]', (all) => all.map((link) => link.href));
        assert.ok(links.includes(`${server.url}workgroups.html`));
        await page.keyboard.press('s');
        await page.waitForSelector('input[type=search]:focus');
        await page.keyboard.type('barrier');
        const found = await page.waitForSelector('#mdbook-searchresults a');
        assert.equal((await fetch(await found.evaluate((link) => link.href))).status, 200);
    });
}
