// Opens the site's own `bench` bundle in a page, beside three.js.

import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/**
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} site
 */
export async function openCases(browser, site) {
    const page = await browser.newPage();
    page.on('console', (message) => /error|warn/.test(message.type()) && console.error(message.text()));
    // The print page starts no labs.
    await page.goto(`${site}print.html`);
    const entryPoints = [fileURLToPath(new URL('three-flow.js', import.meta.url))];
    const { outputFiles } = buildSync({
        entryPoints,
        bundle: true,
        write: false,
        globalName: 'peer',
        logLevel: 'error',
    });
    await page.addScriptTag({ content: outputFiles[0].text });
    const adapter = await page.evaluate(`(async () => {
        const { bundle, shaders } = document.querySelector('particle-work').dataset;
        window.library = new Uint8Array(await (await fetch(shaders)).arrayBuffer());
        window.bench = await import('./' + bundle + '/bench.js');
        await bench.default();
        const { info } = await navigator.gpu.requestAdapter();
        return [info.vendor, info.architecture, info.description].join(' ').trim();
    })()`);

    /** @param {string} call */
    const strings = async (call) => /** @type {string[]} */ (await page.evaluate(`bench.${call}`));
    return {
        adapter: String(adapter),
        /** @param {string[]} starts */
        names: (starts) => strings(`names(${JSON.stringify(starts)})`),
        /** @type {(name: string, count: number | undefined, quick: boolean) => Promise<string[]>} */
        measure: (name, count, quick) =>
            strings(`measure(library, '${name}', ${count}, ${quick}, peer.makeFlow)`),
        /** @param {boolean} quick */
        survey: (quick) => strings(`survey(library, ${quick})`),
    };
}
