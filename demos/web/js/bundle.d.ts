// What the `web` and `editor` crates export, and the one global that mdBook's page provides.

/** Takes the bytes of a request of the `protocol` crate's, and gives those of its reply. */
type Receiver = (request: Uint8Array) => Uint8Array | Promise<Uint8Array>;

export interface Mounted {
    receive: Receiver;
    connect(editor: Receiver): void;
    release(): void;
}

export interface Labs {
    Mounted: new (
        root: HTMLElement,
        library: Uint8Array,
        program: Uint8Array | undefined,
        workerScript: string,
    ) => Mounted;
}

export interface Editor {
    start(
        footer: Element,
        library: Uint8Array,
        importCodeMirror: () => Promise<unknown>,
        workerScript: string,
        root: string,
    ): void;
    attachLab(root: HTMLElement, lab: Receiver): Receiver;
}

declare global {
    const path_to_root: string;
}
