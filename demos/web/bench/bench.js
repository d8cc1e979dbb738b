// scripts/bench [flow] [interpreter] [--count N] [--software] [--json FILE] [--screenshot FILE]

import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { measureFlow } from './flow.js';
import { measureInterpreter } from './interpreter.js';

const { values: options, positionals: chosen } = parseArgs({
    allowPositionals: true,
    options: {
        count: { type: 'string', default: '16000000' },
        software: { type: 'boolean', default: false },
        json: { type: 'string' },
        screenshot: { type: 'string' },
    },
});

/** @type {Record<string, () => Promise<{ name: string, ms: number, baseline_ms: number, adapter?: string }>>} */
const cases = { flow: () => measureFlow(options), interpreter: measureInterpreter };
const unknown = chosen.find((name) => !(name in cases));
if (unknown) {
    console.error(
        `error: there is no benchmark \`${unknown}\`; choose from ${Object.keys(cases).join(', ')}`,
    );
    process.exit(2);
}

const results = [];
for (const name of chosen.length > 0 ? chosen : Object.keys(cases)) {
    results.push(await cases[name]());
}
if (options.json) {
    const rows = results.map(({ name, ms, baseline_ms }) => ({ name, ms, baseline_ms }));
    writeFileSync(
        options.json,
        JSON.stringify({ adapter: results.find((result) => result.adapter)?.adapter, rows }),
    );
}
