// mdBook adds this classic script to every page. A custom element needs a JavaScript class; the
// rest is Rust.
(() => {
    // These scroll sideways on a narrow screen, which a keyboard can do only to what it can reach.
    document
        .querySelectorAll('main :is(pre > code, .table-wrapper, .katex-display)')
        .forEach((wide) => wide.setAttribute('tabindex', '0'));

    /**
     * mdBook turns the page on a sideways arrow, and moves its sidebar on a swipe, even where they
     * should scroll.
     * @param {Event} event
     */
    const keepForScroller = (event) => {
        const path = /** @type {Element[]} */ (event.composedPath());
        const inMain = path.slice(0, path.indexOf(/** @type {Element} */ (event.currentTarget)));
        if (inMain.some((element) => /auto|scroll/.test(getComputedStyle(element).overflowX))) {
            event.stopPropagation();
        }
    };
    const main = document.querySelector('main');
    main?.addEventListener('keydown', (event) => {
        if (event.key.startsWith('Arrow')) {
            keepForScroller(event);
        }
    });
    main?.addEventListener('touchstart', keepForScroller, { passive: true });

    const footer = document.querySelector('particle-work');
    // The print page holds every lab at once, and shows their stills.
    if (!footer || /\/print(\.html)?$/.test(location.pathname)) {
        for (const still of document.querySelectorAll('img')) {
            still.loading = 'eager';
        }
        return;
    }

    /** @param {string} file */
    const inBundle = (file) =>
        new URL(`${path_to_root}${footer.getAttribute('data-bundle')}/${file}`, location.href).href;

    /** @param {string} file */
    const load = async (file) => {
        const module = await import(inBundle(file));
        await module.default();
        return module;
    };

    /** @param {string | null} path From the site's root. */
    const download = async (path) => {
        const response = await fetch(`${path_to_root}${path}`);
        if (!response.ok) {
            throw new Error(`status ${response.status} for the shaders`);
        }
        return new Uint8Array(await response.arrayBuffer());
    };

    /** The book's shaders, which download alongside the wasm. */
    const shaders = download(footer.getAttribute('data-shaders'));
    // Whatever needs them reports a failure.
    shaders.catch(() => {});

    /** @param {unknown} error */
    const cause = (error) =>
        location.protocol === 'file:'
            ? 'labs need a web server, and this page was opened as a file'
            : `its code did not load (${error}). ` +
              'If the book has been updated, reloading will help';

    /**
     * @param {Element} lab
     * @param {string} reason
     */
    const fail = (lab, reason) => {
        lab.setAttribute('data-state', 'failed');
        lab.querySelector('.lab-message')?.replaceChildren(
            `This is a still picture, because ${reason}.`,
        );
    };

    /** @param {string} reason */
    const failEditor = (reason) => {
        for (const report of document.querySelectorAll('.editor-report')) {
            report.replaceChildren(`The editor is not available, because ${reason}.`);
        }
    };

    /**
     * Rust cannot go on after a panic or an exception, and so cannot report one.
     * @param {unknown} error
     */
    const crashed = (error) => {
        const stack = error instanceof Error ? (error.stack ?? '') : '';
        const reason =
            `its code stopped with an error (${error}). ` + 'Reload the page: your work is kept';
        if (/\/web(_bg\.wasm|\.js)/.test(stack)) {
            document.querySelectorAll('particle-lab').forEach((lab) => fail(lab, reason));
        } else if (/\/editor(_bg\.wasm|\.js)/.test(stack)) {
            failEditor(reason);
        }
    };
    addEventListener('error', ({ error }) => crashed(error));
    addEventListener('unhandledrejection', ({ reason }) => crashed(reason));

    /** @type {Promise<import('./bundle').Labs> | undefined} */
    let labs;

    /** The editor and the exercises wait until the first lab has had the connection to itself. */
    const loadEditor = async () => {
        await labs?.catch(() => {});
        /** @type {import('./bundle').Editor} */
        const module = await load('editor.js');
        module.start(
            footer,
            await shaders,
            () => import(inBundle('codemirror.js')),
            inBundle('start.js'),
            new URL(`${path_to_root}./`, location.href).href,
        );
        return module;
    };

    /** @type {Promise<import('./bundle').Editor | void>} */
    const editor = Promise.resolve()
        .then(loadEditor)
        .catch((error) => failEditor(cause(error)));

    class ParticleLab extends HTMLElement {
        /** @type {import('./bundle').Mounted | undefined} */
        #mounted;

        async connectedCallback() {
            try {
                labs ??= load('web.js');
                const path = this.getAttribute('data-program');
                const [{ Mounted }, library, program] = await Promise.all([
                    labs,
                    shaders,
                    path ? download(path) : undefined,
                ]);
                if (this.isConnected && !this.#mounted) {
                    const mounted = new Mounted(this, library, program, inBundle('start.js'));
                    this.#mounted = mounted;
                    editor.then((loaded) => {
                        if (loaded && mounted === this.#mounted) {
                            mounted.connect(
                                loaded.attachLab(this, (request) => mounted.receive(request)),
                            );
                        }
                    });
                }
            } catch (error) {
                fail(this, cause(error));
            }
        }

        disconnectedCallback() {
            this.#mounted?.release();
            this.#mounted = undefined;
        }
    }
    customElements.define('particle-lab', ParticleLab);
})();
