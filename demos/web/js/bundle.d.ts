// What `src/lib.rs` exports, and the one global that mdBook's page provides.

export interface Mounted {
    free(): void;
}

export interface Bundle {
    default(): Promise<unknown>;
    Mounted: new (root: HTMLElement, workerScript: string) => Mounted;
}

declare global {
    const path_to_root: string;
}
