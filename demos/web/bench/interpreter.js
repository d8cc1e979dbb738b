// Times the `flow` step on the shipped wasm interpreter and on wgsl_reflect's, after checking that they agree.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WgslExec, WgslParser } from 'wgsl_reflect/wgsl_reflect.module.js';
import { SITE } from '../tests/support/browser.js';
import { median } from './statistics.js';

const LANES = 64;
const OURS = 102_400;
const THEIRS = 2048;

/**
 * The uniforms and particles of one ordinary frame.
 * @param {number} count
 * @returns {Record<string, Uint32Array>}
 */
function buffers(count) {
    /** @param {number[]} values */
    const floats = (values) => [...new Uint32Array(Float32Array.from(values).buffer)];
    const particles = Float32Array.from(
        { length: 4 * count },
        (_, at) => ((at * 0.618034) % 1) * [750, 420, 40, -40][at % 4],
    );
    return {
        command: Uint32Array.from([
            ...floats([750, 420, 750, 420, 300, 200, 1, 2, 0.04, 1]),
            count,
            count,
            ...floats([0.2]),
            0,
            1,
            0,
        ]),
        particles: new Uint32Array(particles.buffer),
        // No spread of phases: the peer multiplies integers as doubles, so its hashes differ from WGSL's.
        look: Uint32Array.from([1, 0, ...floats([0, 4]), 1, 1]),
        chunk: Uint32Array.from([0, count]),
    };
}

/** @returns {Promise<{ name: string, ms: number, baseline_ms: number }>} The milliseconds for 50,000 particles. */
export async function measureInterpreter() {
    const bundles = join(SITE, 'generated/labs');
    const bundle = join(bundles, readdirSync(bundles)[0]);
    const worker = await import(
        `data:text/javascript,${encodeURIComponent(readFileSync(join(bundle, 'worker.js'), 'utf8'))}`
    );
    worker.initSync({ module: readFileSync(join(bundle, 'worker_bg.wasm')) });
    const shaders = join(SITE, 'generated/shaders');
    const library = readFileSync(join(shaders, readdirSync(shaders)[0]));
    // The peer cannot take a struct of built-in values, an override as the workgroup size, or a bare condition.
    const source = worker
        .assemble(library, 'flow/step.wgsl')
        .replace('@workgroup_size(WORKGROUP_SIZE)', `@workgroup_size(${LANES}, 1, 1)`)
        .replace('main(ids: Ids)', 'main(@builtin(global_invocation_id) id: vec3u)')
        .replace('cohort_member(invocation(ids))', 'cohort_member(id.x)')
        .replace(/\bif (.+) \{$/gm, 'if ($1) {');

    const kernel = new worker.Kernel(source);
    Object.entries(buffers(OURS)).forEach(([name, words]) => kernel.write(name, words));
    const { command, particles, look, chunk } = buffers(THEIRS);
    const peer = new WgslExec(WgslParser.Parse(source));
    const bindings = {
        0: {
            0: { uniform: command.buffer },
            1: particles.buffer,
            2: { uniform: look.buffer },
            3: { uniform: chunk.buffer },
        },
    };
    /** @param {number} count @param {() => void} step */
    const time = (count, step) => {
        const start = performance.now();
        step();
        return ((performance.now() - start) / count) * 50_000;
    };
    const round = () => [
        time(OURS, () => kernel.dispatch(OURS / LANES)),
        time(THEIRS, () => peer.dispatchWorkgroups('main', THEIRS / LANES, bindings)),
    ];

    round();
    const ours = new Float32Array(kernel.read('particles').buffer);
    new Float32Array(particles.buffer).forEach((value, at) =>
        assert.ok(Math.abs(value - ours[at]) < 0.01, `word ${at}: ${value} and ${ours[at]}`),
    );
    const rounds = Array.from({ length: 12 }, round).slice(3);
    const [ms, baseline] = [0, 1].map((side) => median(rounds.map((times) => times[side])));
    console.log(
        `interpreter\n  ${(ms * 20).toFixed(1)} ns a particle; wgsl_reflect ${(baseline * 20).toFixed(0)} ns; ${(baseline / ms).toFixed(0)} times as fast`,
    );
    return { name: 'interpreter-step', ms, baseline_ms: baseline };
}
