// The `flow` field at its defaults, in three.js: a TSL compute step, one point a particle, and the same trails.
// Points are the cheapest thing that it draws. The benchmark holds its states and picture against ours.

import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';

/** TSL's nodes are typed too finely for arithmetic that mixes them. */
const {
    Fn,
    instancedArray,
    instanceIndex,
    vertexIndex,
    uniform,
    texture,
    float,
    uint,
    vec2,
    vec3,
    vec4,
    mix,
    max,
} = /** @type {any} */ (TSL);

const [STEP, SPREAD, PADDING, FADE] = [2.5 / 60, 0.06, 4, 0.2];

/** @param {any} input */
const hash = (input) => {
    const first = input.bitXor(input.shiftRight(16)).mul(uint(0x85ebca6b)).toVar();
    const second = first.bitXor(first.shiftRight(13)).mul(uint(0xc2b2ae35)).toVar();
    return second.bitXor(second.shiftRight(16)).toVar();
};

/** The same hash on the CPU, for the numbers that are the same for every particle. @param {number} input */
function constantHash(input) {
    const first = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
    const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
    return uint((second ^ (second >>> 16)) >>> 0);
}

/** @param {any} bits */
const fraction = (bits) => float(bits.shiftRight(8)).div(16777216);
/** @param {any} index */
const traitBits = (index) => hash(index.bitXor(constantHash(1)).toVar());

/**
 * @param {any} particles
 * @param {number} count
 * @param {any} size
 */
function kernels(particles, count, size) {
    const phases = uniform(new THREE.Vector2());
    const span = size.add(2 * PADDING);
    const seed = Fn(() => {
        const own = hash(instanceIndex);
        const [x, y, u, v] = [5, 6, 7, 8].map((stream) =>
            fraction(hash(own.add(constantHash(stream)).toVar())),
        );
        particles
            .element(instanceIndex)
            .assign(vec4(vec2(x, y).mul(span).sub(PADDING), vec2(u, v).mul(18).sub(9)));
    })().compute(count, [256]);
    const step = Fn(() => {
        const particle = particles.element(instanceIndex).toVar();
        const phase = fraction(traitBits(instanceIndex)).mul(SPREAD).toVar();
        const current = vec2(
            particle.y.mul(0.009).add(phases.x).add(phase).sin(),
            particle.x.mul(0.007).sub(phases.y).add(phase).cos(),
        );
        const velocity = particle.zw
            .add(current.mul(24 * STEP))
            .mul(0.992 ** (60 * STEP))
            .toVar();
        const moved = particle.xy.add(velocity.mul(STEP)).toVar();
        particles
            .element(instanceIndex)
            .assign(vec4(moved.sub(span.mul(moved.add(PADDING).div(span).floor())), velocity));
    })().compute(count, [256]);
    return { phases, seed, step };
}

/** @param {any} light */
const toneMap = (light) =>
    Fn(() => {
        const ink = light.toVar();
        const amount = ink.x.add(ink.y);
        const along = ink.y.mul(2).div(max(amount, 1e-6));
        const lower = mix(vec3(0, 0.42, 1), vec3(0.55, 0.1, 0.8), along.saturate());
        const colour = mix(lower, vec3(1, 0.4, 0.03), along.sub(1).saturate())
            .mul(amount)
            .toVar();
        const peak = max(colour.r, max(colour.g, colour.b)).toVar();
        const squeezed = mix(colour, vec3(peak), peak.div(peak.add(9))).div(peak.mul(peak).add(1).sqrt());
        return vec4(mix(vec3(5, 7, 13).div(255), vec3(1), squeezed.add(1e-9).pow(0.72)), 1);
    })();

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
export async function makeFlow(count, width, height) {
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) {
        throw new Error('three.js found no adapter');
    }
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const device = await adapter.requestDevice({
        requiredFeatures: /** @type {GPUFeatureName[]} */ ([...adapter.features]),
        requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
    });
    const renderer = await new THREE.WebGPURenderer({ device, depth: false }).init();
    renderer.autoClear = false;

    const size = vec2(width, height);
    const particles = instancedArray(count, 'vec4');
    const { phases, seed, step } = kernels(particles, count, size);
    renderer.compute(seed);

    // One texture is enough, since blending can do the fade in the same pass as the points.
    const light = new THREE.RenderTarget(width, height, { type: THREE.HalfFloatType, depthBuffer: false });
    const target = new THREE.RenderTarget(width, height, { depthBuffer: false });
    const blended = {
        transparent: true,
        depthTest: false,
        blending: THREE.CustomBlending,
        blendSrc: THREE.OneFactor,
    };
    const fade = new THREE.NodeMaterial();
    Object.assign(fade, blended, {
        blendDst: THREE.OneMinusSrcAlphaFactor,
        fragmentNode: vec4(0, 0, 0, FADE),
    });
    fade.vertexNode = vec4(/** @type {any} */ (TSL.positionGeometry).xy, 0, 1);

    const own = /** @type {any} */ (TSL)
        .storage(particles.value, 'vec4', count)
        .toReadOnly()
        .element(vertexIndex);
    const ink = Fn(() => {
        const warmth = own.zw
            .dot(vec2(0.28, -0.96))
            .mul(own.zw.dot(own.zw).add(1).inverseSqrt())
            .mul(0.5)
            .add(0.5)
            .toVar();
        const opacity = float(traitBits(vertexIndex).shiftRight(4).bitAnd(15)).div(15).add(0.5);
        return vec2(warmth.oneMinus(), warmth).mul(opacity.mul((FADE * 0.34 * width * height) / count));
    })();
    const dots = new THREE.NodeMaterial();
    Object.assign(dots, blended, { blendDst: THREE.OneFactor, fragmentNode: vec4(ink.toVarying(), 0, 0) });
    dots.vertexNode = vec4(own.xy.div(size).mul(2).sub(1).mul(vec2(1, -1)), 0, 1);
    const cloud = new THREE.BufferGeometry();
    cloud.setDrawRange(0, count);

    const scene = new THREE.Scene();
    for (const [renderOrder, object] of [
        new THREE.Mesh(new THREE.PlaneGeometry(2, 2), fade),
        new THREE.Points(cloud, dots),
    ].entries()) {
        scene.add(Object.assign(object, { renderOrder, frustumCulled: false }));
    }
    const composite = new THREE.QuadMesh(
        Object.assign(new THREE.NodeMaterial(), { fragmentNode: toneMap(texture(light.texture)) }),
    );
    const camera = new THREE.OrthographicCamera();

    let time = 0;
    return {
        /** @param {number} frames */
        async advance(frames) {
            for (let frame = 0; frame < frames; frame++) {
                time += STEP;
                phases.value.set((0.28 * time) % (2 * Math.PI), (0.22 * time) % (2 * Math.PI));
                renderer.compute(step);
                renderer.setRenderTarget(light);
                renderer.render(scene, camera);
                renderer.setRenderTarget(target);
                composite.render(renderer);
            }
            await device.queue.onSubmittedWorkDone();
        },
        /** @param {number} length */
        first: async (length) =>
            new Float32Array(await renderer.getArrayBufferAsync(particles.value)).slice(0, 4 * length),
        /** Red, green and blue. */
        pixels: async () =>
            (await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height)).filter(
                (_, at) => at % 4 < 3,
            ),
    };
}
