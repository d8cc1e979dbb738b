// What `src/lib.rs` exports.

export default function load(): Promise<unknown>;
export function receive(message: Uint8Array): void;
