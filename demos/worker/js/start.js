// A worker must start from a script. The rest is Rust.
import load, { receive } from './worker.js';

const loading = load();
self.onmessage = ({ data }) => loading.then(() => receive(data)).catch(reportError);
