// What the `web` and `editor` crates export, and the one global that mdBook's page provides.

export interface Mounted {
    release(): void;
}

export interface Labs {
    Mounted: new (root: HTMLElement, library: Uint8Array, workerScript: string) => Mounted;
}

export interface Editor {
    start(
        footer: Element,
        library: Uint8Array,
        loadEditor: () => Promise<unknown>,
        workerScript: string,
        root: string,
    ): void;
    attachLab(root: HTMLElement, lab: Mounted): void;
}

declare global {
    const path_to_root: string;
}
