// The archive, hosted as docs/hosting.md says, and the book with no network.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { launchChromium, serveSite, SITE, SOFTWARE_WEBGPU } from './support/browser.js';
import { Editor } from './support/editor.js';
import { eventually, Lab, PAGES } from './support/lab.js';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'classroom-'));
const site = join(scratch, 'particle-lab');
const [LOCALHOST, HTTPS] = [
    ...readFileSync(join(root, 'docs/hosting.md'), 'utf8').matchAll(/```sh\n([^]*?)```/g),
].map(([, script]) => script);
const SERVER_AUTH = '1.3.6.1.5.5.7.3.1';
/** To a browser, any name but `localhost` is another machine. */
const CLASSROOM = '--host-resolver-rules=MAP classroom.test 127.0.0.1';

const ARCHIVE = join(scratch, 'first.zip');
const pack = (folder, archive) =>
    execFileSync('cargo', ['run', '--quiet', '--package', 'preprocessor', '--', 'package', folder, archive], {
        cwd: root,
    });
const unzip = (archive) => execFileSync('unzip', ['-oq', archive, '-d', scratch]);

before(() => {
    pack(SITE, ARCHIVE);
    unzip(ARCHIVE);
});
after(() => rmSync(scratch, { recursive: true }));

/** Runs a recipe on a free port, and on this machine's loopback only. */
async function host(context, recipe) {
    const probe = createServer();
    await new Promise((resolve) => probe.listen(0, '127.0.0.1', resolve));
    const { port } = probe.address();
    await new Promise((resolve) => probe.close(resolve));
    const script = recipe
        .replace(/8000|8443/, port)
        .replace('0.0.0.0', '127.0.0.1')
        .replace('IP:192.168.1.20', 'DNS:classroom.test');
    const server = spawn('sh', ['-c', script], { cwd: site, detached: true, stdio: 'ignore' });
    const stop = async () => {
        if (server.exitCode === null && server.signalCode === null) {
            process.kill(-server.pid);
            await once(server, 'exit');
        }
    };
    context.after(stop);
    return { port, stop };
}

async function open(context, url, flags = []) {
    const browser = await launchChromium([...SOFTWARE_WEBGPU, CLASSROOM, '--no-proxy-server', ...flags]);
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.setViewport({ width: 440, height: 800 });
    await eventually(() => page.goto(url));
    return page;
}

const footer = (page, pattern) =>
    eventually(async () =>
        assert.match(await page.$eval('.work-offline', (line) => line.textContent), pattern),
    );
const runsOn = async (page, tier) => (await Lab.open(page, 'groups')).runsOn(tier);

test('the archive has the licences of what is in it', () => {
    const licences = readFileSync(join(site, 'THIRD-PARTY-LICENCES.txt'), 'utf8');
    for (const name of ['wgpu', 'naga', '@codemirror/view', 'katex']) {
        assert.match(licences, new RegExp(`^${name} [\\d.]+: .*MIT.*\\n\\n`, 'm'));
    }
    assert.doesNotMatch(licences, /^(puppeteer|three|esbuild|preprocessor)/m);
});

test('on localhost there is WebGPU; over plain HTTP from elsewhere, the fallback and the reason', async (context) => {
    const { port } = await host(context, LOCALHOST);
    const page = await open(context, `http://classroom.test:${port}/workgroups.html`);
    await runsOn(page, 'webgl2');
    assert.match(await page.$eval('#groups .lab-tier', (badge) => badge.textContent), /HTTPS or localhost/);
    await footer(page, /plain HTTP/);
    await page.goto(`http://localhost:${port}/workgroups.html`);
    await runsOn(page, 'webgpu');
});

test('over HTTPS there is WebGPU, and an offline copy once the certificate is trusted', async (context) => {
    const { port } = await host(context, HTTPS);
    const url = `https://classroom.test:${port}/workgroups.html`;
    const { publicKey, keyUsage } = await eventually(
        () => new X509Certificate(readFileSync(join(scratch, 'class.crt'))),
    );
    // Apple's systems trust no certificate for a server without this.
    assert.deepEqual(keyUsage, [SERVER_AUTH]);
    const trusted = createHash('sha256')
        .update(publicKey.export({ type: 'spki', format: 'der' }))
        .digest('base64');
    const page = await open(context, url, [`--ignore-certificate-errors-spki-list=${trusted}`]);
    await runsOn(page, 'webgpu');
    await footer(page, /is saved/);
});

test('after one visit the whole book works offline', async (context) => {
    const server = await serveSite(site);
    context.after(server.close);
    const page = await open(context, `${server.url}glossary.html`);
    await footer(page, /is saved/);
    const failed = [];
    page.on(
        'requestfailed',
        (request) => !/ABORTED/.test(request.failure().errorText) && failed.push(request.url()),
    );

    server.hooks.before = ({ socket }) => Boolean(socket.destroy());
    await page.setCacheEnabled(false);
    for (const path of ['', ...PAGES]) {
        await page.goto(`${server.url}${path}?count=1`);
        assert.ok(await page.$('main h1'), path);
    }
    await page.goto(`${server.url}compute-stage.html?count=1000`);
    await (await Lab.open(page, 'swarm')).moves();
    const editor = await Editor.open(page, 'drift');
    await editor.press('check');
    await editor.reports(/should be/);
    await page.goto(`${server.url}glossary.html?search=barrier`);
    await page.waitForSelector('#mdbook-searchresults a');
    assert.deepEqual(failed, []);
});

test('a returning reader gets each archive that is unpacked, and then has it offline', async (context) => {
    const revised = join(scratch, 'revised');
    cpSync(SITE, revised, { recursive: true });
    for (const path of ['glossary.html', 'symptoms.html']) {
        appendFileSync(join(revised, path), '<p id="second-edition">');
    }
    const worker = join(revised, 'offline.js');
    writeFileSync(worker, readFileSync(worker, 'utf8').replace('"version":"', '$&2'));
    // A zip file's dates come in steps of two seconds.
    await sleep(Math.max(0, statSync(ARCHIVE).mtimeMs + 2000 - Date.now()));
    const second = join(scratch, 'second.zip');
    pack(revised, second);

    const { port, stop } = await host(context, LOCALHOST);
    const url = `http://127.0.0.1:${port}/`;
    const page = await open(context, `${url}glossary.html`);
    await footer(page, /is saved/);
    const isSecondEdition = async (path) => {
        await page.goto('about:blank');
        await page.goto(url + path);
        return Boolean(await page.$('#second-edition'));
    };

    const since = (await fetch(`${url}glossary.html`, { method: 'HEAD' })).headers.get('Last-Modified');
    const askIfChanged = async () =>
        (await fetch(`${url}glossary.html`, { method: 'HEAD', headers: { 'If-Modified-Since': since } }))
            .status;
    assert.equal(await askIfChanged(), 304);
    unzip(second);
    assert.equal(await askIfChanged(), 200);
    assert.equal(await isSecondEdition('glossary.html'), true);
    await footer(page, /is saved/);

    // To the server, an older archive is no change at all.
    unzip(ARCHIVE);
    await page.goto(`${url}index.html`);
    await footer(page, /is saved/);
    assert.equal(await isSecondEdition('glossary.html'), false);

    unzip(second);
    await page.goto(`${url}glossary.html`);
    await footer(page, /is saved/);
    await stop();
    await page.setCacheEnabled(false);
    assert.equal(await isSecondEdition('symptoms.html'), true);
});
