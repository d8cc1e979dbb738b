// Starts a browser, and a server for the built site.

import { accessSync, constants } from 'node:fs';
import { createServer } from 'node:http';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import sirv from 'sirv';

export const SITE =
    process.env.PARTICLE_LAB_SITE ?? fileURLToPath(new URL('../../../../target/site', import.meta.url));

/** WebGPU on the CPU, so that the tests give the same answers on any machine. */
export const SOFTWARE_WEBGPU = [
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
];

/** Work that has nothing to do with the book. */
const QUIET = [
    '--disable-component-update',
    '--disable-quic',
    // Debian turns this on, and on a software GPU the page's text then costs more than its labs.
    '--disable-gpu-rasterization',
    // Each of these is a hidden page, loaded at every launch.
    '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
];

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
function onPath(names) {
    const folders = (process.env.PATH ?? '').split(delimiter);
    return names
        .flatMap((name) => folders.map((folder) => join(folder, name)))
        .find((file) => {
            try {
                accessSync(file, constants.X_OK);
                return true;
            } catch {
                return false;
            }
        });
}

/**
 * @param {string[]} flags
 * @param {import('puppeteer-core').LaunchOptions} [options]
 */
export function launchChromium(flags, options = {}) {
    const executablePath =
        process.env.CHROMIUM ?? onPath(['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']);
    const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    return puppeteer.launch({
        ...(executablePath ? { executablePath } : { channel: 'chrome' }),
        args: [...flags, ...asRoot, ...QUIET],
        ...options,
    });
}

/**
 * With no settings, Firefox on a machine without a GPU has neither WebGPU nor WebGL2.
 * @param {Record<string, unknown>} preferences
 */
export function launchFirefox(preferences) {
    const executablePath = process.env.FIREFOX ?? onPath(['firefox-esr', 'firefox', 'firefox.exe']);
    if (!executablePath) {
        throw new Error('install Firefox, or set $FIREFOX');
    }
    return puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox: preferences });
}

/**
 * Serves the site below a sub-path, as most hosts will. Files named in `withheld` are not found,
 * and `hooks.before` sees each request first, and returns true if it has answered.
 */
export async function serveSite(folder = SITE) {
    const prefix = '/courses/gpu';
    const files = sirv(folder, { dev: true });
    /** @type {Set<string>} */
    const withheld = new Set();
    /** @type {{ before?: (request: import('node:http').IncomingMessage, response: import('node:http').ServerResponse) => unknown }} */
    const hooks = {};
    const server = createServer((request, response) => {
        if (hooks.before?.(request, response) === true) {
            return;
        }
        if (request.url?.startsWith(`${prefix}/`) && !withheld.has(basename(request.url))) {
            request.url = request.url.slice(prefix.length);
            files(request, response);
        } else {
            response.writeHead(404).end();
        }
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(undefined)));
    const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
    return {
        url: `http://127.0.0.1:${port}${prefix}/`,
        withheld,
        hooks,
        close: () => server.close().closeAllConnections(),
    };
}
