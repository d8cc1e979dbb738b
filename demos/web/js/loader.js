// mdBook adds this classic script to every page. A custom element needs a JavaScript class; the rest is Rust.
(() => {
    const bundle = document.querySelector('particle-lab')?.getAttribute('data-bundle');
    // The print page holds every lab at once, and shows their stills.
    if (!bundle || /\/print(\.html)?$/.test(location.pathname)) {
        return;
    }

    /** @param {string} file */
    const inBundle = (file) => new URL(`${path_to_root}${bundle}/${file}`, location.href).href;

    /** @returns {Promise<import('./bundle').Bundle>} */
    const load = async () => {
        /** @type {import('./bundle').Bundle} */
        const module = await import(inBundle('web.js'));
        await module.default();
        return module;
    };
    const loading = load();

    class ParticleLab extends HTMLElement {
        /** @type {import('./bundle').Mounted | undefined} */
        #mounted;

        async connectedCallback() {
            try {
                const { Mounted } = await loading;
                if (this.isConnected) {
                    this.#mounted ??= new Mounted(this, inBundle('start.js'));
                }
            } catch (error) {
                const cause =
                    location.protocol === 'file:'
                        ? 'labs need a web server, and this page was opened as a file'
                        : `its code did not load (${error})`;
                this.dataset.state = 'failed';
                this.querySelector('.lab-message')?.replaceChildren(
                    `This is a still picture, because ${cause}.`,
                );
            }
        }

        disconnectedCallback() {
            this.#mounted?.free();
            this.#mounted = undefined;
        }
    }
    customElements.define('particle-lab', ParticleLab);
})();
